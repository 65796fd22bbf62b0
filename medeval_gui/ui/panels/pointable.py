"""A measure that can be pointed at, with the mouse or by giving it the focus."""

from PySide6.QtCore import QEvent, QRect, QRectF, Qt
from PySide6.QtGui import QEnterEvent, QFocusEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QPushButton, QWidget

from medeval_gui.present.figures import colours
from medeval_gui.present.words.measures import MEANINGS, Line
from medeval_gui.present.words.topics import LESSON_OF, Topic
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import as_tooltip, sign_button
from medeval_gui.ui.widgets.layout import on_paper
from medeval_gui.ui.widgets.theme import colour


class Pointable(QWidget):
    def __init__(self, key: str, workspace: Workspace) -> None:
        super().__init__()
        self.key, self._workspace = key, workspace
        self.line: Line | None = None
        self._lit = False
        on_paper(self)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if not workspace.is_lesson:  # there it would cover the lesson's own words
            self.setCursor(Qt.CursorShape.WhatsThisCursor)
            say = workspace.say
            self.setToolTip(as_tooltip(say.sentences(say(MEANINGS[key]), say("Click for a short lesson."))))
        self.setAccessibleDescription(workspace.say(MEANINGS[key]))
        workspace.pointed_at.connect(self._light)

    def show_line(self, line: Line) -> None:
        if line != self.line:
            renamed, self.line = self.line is None or self.line.name != line.name, line
            self.setAccessibleName(f"{line.name} {line.reading} {line.fraction}".strip())
            self.update(self.rect() if renamed else self.room_of_numbers())

    def room_of_numbers(self) -> QRect:
        return self.rect()

    def paint_backing(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self._lit or self.hasFocus():
            painter.setPen(colour(colours.ACCENT if self.hasFocus() else colours.ACCENT_PALE))
            painter.setBrush(colour(colours.ACCENT_PALE))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint()):
            self._ask_for_lesson()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._ask_for_lesson()
        else:
            event.ignore()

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

    def _ask_for_lesson(self) -> None:
        if not self._workspace.is_lesson:
            self._workspace.topic_wanted.emit(LESSON_OF[self.key])

    def _light(self, key: str) -> None:
        if self._lit != (key == self.key):
            self._lit = not self._lit
            self.update()


def lesson_link(workspace: Workspace, topic: Topic) -> QPushButton:
    name = workspace.say("Lesson: {title}", title=workspace.say(topic.value))
    return sign_button("?", name, lambda: workspace.topic_wanted.emit(topic), "link")
