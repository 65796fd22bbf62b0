"""The ROC curve, kept square. Dragging its point moves the threshold."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent

from medeval_gui.present.figures.roc import roc_figure
from medeval_gui.results.result import ModelResult
from medeval_gui.ui.plots.figure_view import BOTTOM_AXIS, FigureView
from medeval_gui.ui.plots.threshold_keys import step_by_key
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.overrides import reporting_faults


class RocPlot(FigureView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.setMinimumSize(200, 140)
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)
        self.setAccessibleName(workspace.say("ROC curve. The arrow keys move the point."))
        workspace.result_changed.connect(self._show_result)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        if event is not None:  # pyqtgraph also calls this while it is being built
            self._keep_square()
        super().resizeEvent(event)

    @reporting_faults
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        result = self._workspace.result
        if event.buttons() & Qt.MouseButton.LeftButton and result and result.scored.discrimination:
            scored = result.scored
            cut = result.scored.discrimination.curve.nearest_cut(*self.units(event.position()))
            if cut != scored.ranking.cut(result.threshold.value, scored.rule):
                self._workspace.move_threshold(scored.ranking.threshold(cut, scored.rule), dragging=True)

    mousePressEvent = mouseDoubleClickEvent = mouseMoveEvent

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        self._workspace.history.end_drag()

    @reporting_faults
    def keyPressEvent(self, event: QKeyEvent) -> None:
        result = self._workspace.result
        step_by_key(event, self._workspace, -1 if result and result.scored.rule.high_is_positive else 1)

    def _keep_square(self) -> None:
        width, height = self.width() - self.left_axis - 10, self.height() - BOTTOM_AXIS - 4
        across, down = max(width - height, 0) / 2, max(height - width, 0) / 2
        self.getPlotItem().layout.setContentsMargins(across, 4 + down, 10 + across, down)

    def _show_result(self, result: ModelResult) -> None:
        left_axis = self.left_axis
        self.show_figure(roc_figure(result, self._workspace.say))
        if left_axis != self.left_axis:
            self._keep_square()
