"""The measures against the threshold. Dragging in it moves the threshold."""

from PySide6.QtCore import Qt

from medeval_gui.analyses.threshold.section import score_axis, threshold_figure
from medeval_gui.results.result import ModelResult
from medeval_gui.ui.plots.dragging import DraggablePlot
from medeval_gui.ui.shell.workspace import Workspace


class ThresholdPlot(DraggablePlot):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.say("The measures at every threshold"), (360, 150))
        self.viewport().setCursor(Qt.CursorShape.SizeHorCursor)

    def show_result(self, result: ModelResult) -> None:
        if view := self._workspace.view:
            self.show_figure(threshold_figure(result, view.scale, self._workspace.say))

    def drag_to(self, result: ModelResult, x: float, y: float) -> None:
        if view := self._workspace.view:
            axis = score_axis(result.scored, view.scale)
            position, per_pixel = min(max(x, axis.low), axis.high), (axis.high - axis.low) / self.area.width()
            self._workspace.move_threshold(axis.threshold_at(position, per_pixel, result.scored.rule), dragging=True)
