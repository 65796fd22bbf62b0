"""A short form whose texts are checked as they are typed."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtWidgets import QLineEdit, QWidget

from medeval_gui.present.figures import colours
from medeval_gui.present.words.problems import problem_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem
from medeval_gui.ui.dialogs.frames import open_form
from medeval_gui.ui.widgets.controls import label
from medeval_gui.ui.widgets.layout import Part, column

Made = TypeVar("Made")


class CheckedForm(QWidget, Generic[Made]):
    """OK is possible while `make` gives something. A `Problem` that it raises is shown under the fields."""

    def __init__(self, say: Wording, parts: Sequence[Part], make: Callable[[], Made | None]) -> None:
        super().__init__()
        self._say, self._make = say, make
        self.objection = label(ink=colours.DISEASED, wrap=True)
        self.setLayout(column(*parts, self.objection, None))
        self.fields = {edit.accessibleName(): edit for edit in self.findChildren(QLineEdit)}

    def ask(self, parent: QWidget, heading: str, height: int, take: Callable[[Made], object]) -> None:
        def accept() -> None:
            if (made := self.check()) is not None:
                take(made)

        _, self.ok = open_form(parent, heading, self, (560, height), accept)
        for edit in self.fields.values():
            edit.textChanged.connect(self.check)
        self.check()

    def check(self, _text: object = None) -> Made | None:
        made = None
        try:
            made = self._make()
            self.objection.clear()
        except Problem as problem:
            self.objection.setText(problem_text(problem, self._say))
        self.ok.setEnabled(made is not None)
        return made
