"""What the plots share in which the mouse and the keys move the threshold."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from medeval_gui.results.result import ModelResult
from medeval_gui.ui.plots.figure_view import FigureView
from medeval_gui.ui.shell.table_work import AnyTableWork
from medeval_gui.ui.widgets.overrides import reporting_faults


class DraggablePlot(FigureView):
    def __init__(self, workspace: AnyTableWork, name: str, least_size: tuple[int, int]) -> None:
        super().__init__()
        self._workspace = workspace
        self.bound = ""
        """The bound of the zones that the mouse and the keys move; empty for the main threshold."""
        self.setAccessibleName(name)
        self.setMinimumSize(*least_size)

    def drag_to(self, result: ModelResult, x: float, y: float) -> None:
        """Move the threshold to this point, which is in the axes' units."""
        raise NotImplementedError

    def runs_backwards(self, result: ModelResult) -> bool:
        """Return whether right and up lower the threshold."""
        return False

    @reporting_faults
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton and (result := self._workspace.result):
            self.drag_to(result, *self.units(event.position()))

    mousePressEvent = mouseDoubleClickEvent = mouseMoveEvent

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        self._workspace.history.end_drag()

    @reporting_faults
    def keyPressEvent(self, event: QKeyEvent) -> None:
        result, key = self._workspace.result, Qt.Key
        scores = len(result.scored.ranking.values) if result else 0
        page = max(scores // 20, 1)
        steps: dict[int, int] = {key.Key_Right: 1, key.Key_Up: 1, key.Key_PageUp: page, key.Key_End: scores}
        steps |= {key.Key_Left: -1, key.Key_Down: -1, key.Key_PageDown: -page, key.Key_Home: -scores}
        if result and event.key() in steps:
            self._workspace.step_threshold(steps[event.key()] * (-1 if self.runs_backwards(result) else 1), self.bound)
        else:
            event.ignore()
