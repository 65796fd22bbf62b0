"""A field whose text is taken when the user is done with it, or refused with the reason beside it."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit, QToolTip

from medeval_gui.present.words.problems import problem_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem
from medeval_gui.tables.cells.numbers import typed_number
from medeval_gui.ui.widgets.controls import as_tooltip
from medeval_gui.ui.widgets.undo_keys import UndoKeys

TakeNumber = Callable[[float | None], None]


class TypedField(QLineEdit):
    KEEPS_A_REFUSED_TEXT = False
    """Also once the focus has left it."""

    def __init__(self, name: str, say: Wording, take: Callable[[str], None], hint: str = "", width: int = 110) -> None:
        super().__init__(placeholderText=hint)
        self._say, self._take, self._shown = say, take, ""
        self.setAccessibleName(name)
        self.setAcceptDrops(False)
        self.setFixedWidth(width)
        UndoKeys(self)
        self.editingFinished.connect(self._finish)

    def show_text(self, text: str) -> None:
        """Show it, unless the user is in the middle of typing and the value behind that has not changed."""
        if text != self._shown or not self.isModified():
            self._shown = text
            self.setText(text)
            self.setCursorPosition(0)
            self._mark_wrong(False)

    def _finish(self) -> None:
        if not self.isModified():
            return
        try:
            self._take(self.text())
        except Problem as problem:
            below = self.mapToGlobal(self.rect().bottomLeft())
            reason = as_tooltip(problem_text(problem, self._say))
            QToolTip.showText(below, reason, self)
            QTimer.singleShot(0, self, lambda: QToolTip.showText(below, reason, self))  # a change of focus hides it
            if self.hasFocus() or self.KEEPS_A_REFUSED_TEXT:
                self._mark_wrong(True)
                self.setToolTip(reason)
                return
        else:
            QToolTip.hideText()
        self.setModified(False)
        self.show_text(self._shown)

    def _mark_wrong(self, wrong: bool) -> None:
        if bool(self.property("wrong")) != wrong:
            self.setProperty("wrong", wrong)
            self.setToolTip("")
            self.style().polish(self)


class NumberField(TypedField):
    """An empty one gives `None`. If a refused text just vanished, its hint could pass for what was typed."""

    KEEPS_A_REFUSED_TEXT = True

    def __init__(self, name: str, say: Wording, take: TakeNumber, hint: str = "", width: int = 110) -> None:
        super().__init__(name, say, lambda text: take(typed_number(text) if text.strip() else None), hint, width)
