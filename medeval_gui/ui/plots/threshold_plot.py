"""The measures against the threshold. Dragging in it moves the threshold."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from medeval_gui.analyses.threshold.section import score_axis, threshold_figure
from medeval_gui.results.result import ModelResult
from medeval_gui.ui.plots.figure_view import FigureView
from medeval_gui.ui.plots.threshold_keys import step_by_key
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.overrides import reporting_faults


class ThresholdPlot(FigureView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.setMinimumSize(360, 150)
        self.viewport().setCursor(Qt.CursorShape.SizeHorCursor)
        self.setAccessibleName(workspace.say("The measures at every threshold"))

    def show_result(self, result: ModelResult) -> None:
        if view := self._workspace.view:
            self.show_figure(threshold_figure(result, view.scale, self._workspace.say))

    @reporting_faults
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        result, view = self._workspace.result, self._workspace.view
        if event.buttons() & Qt.MouseButton.LeftButton and result and view:
            axis = score_axis(result.scored, view.scale)
            position = min(max(self.units(event.position())[0], axis.low), axis.high)
            threshold = axis.threshold_at(position, (axis.high - axis.low) / self.area.width(), result.scored.rule)
            self._workspace.move_threshold(threshold, dragging=True)

    mousePressEvent = mouseDoubleClickEvent = mouseMoveEvent

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        self._workspace.history.end_drag()

    @reporting_faults
    def keyPressEvent(self, event: QKeyEvent) -> None:
        step_by_key(event, self._workspace)
