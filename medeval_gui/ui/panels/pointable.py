"""A measure that can be pointed at, with the mouse or by giving it the focus."""

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QEnterEvent, QFocusEvent, QPainter
from PySide6.QtWidgets import QWidget

from medeval_gui.present import colours
from medeval_gui.present.measures import MEANINGS, Line
from medeval_gui.ui.controls import as_tooltip
from medeval_gui.ui.theme import colour
from medeval_gui.ui.workspace import Workspace


class Pointable(QWidget):
    def __init__(self, key: str, workspace: Workspace) -> None:
        super().__init__()
        self.key, self._workspace = key, workspace
        self.line: Line | None = None
        self._lit = False
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setToolTip(as_tooltip(workspace.say(MEANINGS[key])))
        self.setAccessibleDescription(workspace.say(MEANINGS[key]))
        workspace.pointed_at.connect(self._light)

    def show_line(self, line: Line) -> None:
        if line != self.line:
            self.line = line
            self.setAccessibleName(f"{line.name} {line.reading} {line.fraction}".strip())
            self.update()

    def paint_backing(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self._lit or self.hasFocus():
            painter.setPen(colour(colours.ACCENT if self.hasFocus() else colours.ACCENT_PALE))
            painter.setBrush(colour(colours.ACCENT_PALE))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)

    def enterEvent(self, _event: QEnterEvent) -> None:
        self._workspace.pointed_at.emit(self.key)

    def leaveEvent(self, _event: QEvent) -> None:
        self._workspace.pointed_at.emit("")

    def focusInEvent(self, _event: QFocusEvent) -> None:
        self._workspace.pointed_at.emit(self.key)
        self.update()

    def focusOutEvent(self, _event: QFocusEvent) -> None:
        self._workspace.pointed_at.emit("")
        self.update()

    def _light(self, key: str) -> None:
        if self._lit != (key == self.key):
            self._lit = not self._lit
            self.update()
