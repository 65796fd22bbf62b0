"""The ROC curve. Dragging its point moves the threshold."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from medeval_gui.present.figures.roc import roc_figure
from medeval_gui.results.result import ModelResult
from medeval_gui.ui.plots.figure_view import FigureView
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

    def _show_result(self, result: ModelResult) -> None:
        self.show_figure(roc_figure(result, self._workspace.say))
