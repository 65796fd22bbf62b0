"""The keys that move the threshold, in either plot."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from medeval_gui.ui.shell.workspace import Workspace


def step_by_key(event: QKeyEvent, workspace: Workspace, arrows: int = 1) -> None:
    """`arrows` is -1 where right and up should lower the threshold."""
    scores = len(workspace.result.scored.ranking.values) if workspace.result else 0
    page = max(scores // 20, 1)
    steps: dict[int, int] = {
        Qt.Key.Key_Right: arrows,
        Qt.Key.Key_Up: arrows,
        Qt.Key.Key_Left: -arrows,
        Qt.Key.Key_Down: -arrows,
        Qt.Key.Key_PageUp: page * arrows,
        Qt.Key.Key_PageDown: -page * arrows,
        Qt.Key.Key_End: scores * arrows,
        Qt.Key.Key_Home: -scores * arrows,
    }
    if event.key() in steps:
        workspace.step_threshold(steps[event.key()])
    else:
        event.ignore()
