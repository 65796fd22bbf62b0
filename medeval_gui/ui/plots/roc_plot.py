"""The ROC curve. Dragging its point moves the threshold."""

from PySide6.QtCore import Qt

from medeval_gui.present.figures.roc import roc_figure
from medeval_gui.results.result import ModelResult
from medeval_gui.ui.plots.dragging import DraggablePlot
from medeval_gui.ui.shell.table_work import AnyTableWork


class RocPlot(DraggablePlot):
    def __init__(self, workspace: AnyTableWork) -> None:
        super().__init__(workspace, workspace.say("ROC curve. The arrow keys move the point."), (200, 140))
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)
        workspace.result_changed.connect(self._show_result)

    def drag_to(self, result: ModelResult, x: float, y: float) -> None:
        scored = result.scored
        if scored.discrimination and (cut := scored.discrimination.curve.nearest_cut(x, y)) != result.cut:
            self._workspace.move_threshold(scored.ranking.threshold(cut, scored.rule), dragging=True)

    def runs_backwards(self, result: ModelResult) -> bool:
        return result.scored.rule.high_is_positive

    def _show_result(self, result: ModelResult) -> None:
        self.show_figure(roc_figure(result, self._workspace.say))
