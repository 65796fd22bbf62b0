"""Which columns of a study of several classes hold what."""

from functools import partial

from PySide6.QtWidgets import QWidget

from medeval_gui.present.words.wording import Later
from medeval_gui.study.classes.proposal import is_unfolded, with_truth
from medeval_gui.tables.roles.classes import MOST_CLASS_MODELS, ClassModel
from medeval_gui.tables.steps.unfold import ACROSS, DOWN
from medeval_gui.ui.classes import dialogs
from medeval_gui.ui.classes.work import ClassWork
from medeval_gui.ui.panels.roles import (
    COLUMNS,
    COUNT,
    PATIENT,
    TRUTH,
    CountChoice,
    FileCard,
    Filters,
    OneRowChoice,
    PatientChoice,
)
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.widgets.controls import Choice, button, captioned, fine_print, sign_button
from medeval_gui.ui.widgets.fold import Fold
from medeval_gui.ui.widgets.layout import Card, Part, Title, arrange, column, row, stack

_SEVERAL = ("several",)
"""The entry that opens a dialog. It is no text, so no column is called so."""
_OF_A_MATRIX: Later[dict[str, str]] = {DOWN: "The matrix's rows", ACROSS: "The matrix's columns"}


def _named_columns(work: ClassWork) -> list[tuple[str, str]]:
    """Return each column after what it is called here. Of a printed matrix, only its two sides can be chosen."""
    if work.table and is_unfolded(work.table):
        return [(work.say(text), name) for name, text in _OF_A_MATRIX.items()]
    return [(name, name) for name in work.columns]


class RolesPanel(Card):
    def __init__(self, work: ClassWork, files: Files) -> None:
        super().__init__()
        self._work, say = work, work.say
        self.file, self.filters = FileCard(work), Filters(work)
        self.truth = Choice(self.choose_truth, prompt=say("Choose a column"), narrow=True)
        self.order = button(say("Classes and their order…"), partial(dialogs.order_classes, self, work), "link")
        self.models = [ModelRow(work, place) for place in range(MOST_CLASS_MODELS)]
        self.patient = PatientChoice(work)
        self.one_row = OneRowChoice(work, can_pool=False)
        self.count = CountChoice(work)
        self.more = Fold(say("More options"), *captioned(say(COUNT), self.count))
        self._of_rows = stack(*captioned(say(PATIENT), self.patient), self.one_row, self.more, spacing=4)
        parts: list[Part] = [
            self.file,
            Title(say(COLUMNS)),
            *captioned(say(TRUTH), self.truth),
            self.order,
            4,
            fine_print(say("The model's call, or its probabilities")),
            *self.models,
            4,
            self._of_rows,
            6,
            self.filters,
            self.filters.adding_link(),
            button("+ " + say("Add files or steps…"), files.classes.prepare, "link"),
            button(say("Evaluate as diseased or healthy"), files.classes.evaluate_as_one_table, "link"),
        ]
        arrange(self.body, *parts, None)

    def refresh(self) -> None:
        work = self._work
        self.truth.offer(_named_columns(work), work.roles.truth)
        self.order.setEnabled(work.roles.truth is not None)
        for shared in (self.file, self.filters, self.patient, self.one_row, self.count):
            shared.refresh()
        self.more.open_if(work.recipe.count is not None)
        self._of_rows.setVisible(not (work.table and is_unfolded(work.table)))
        for model in self.models:
            model.refresh()

    def choose_truth(self, name: str) -> None:
        if study := self._work.study:
            self._work.take(with_truth(study, name))


class ModelRow(QWidget):
    """That of the model in this place or, in the first free place, the way to add one."""

    def __init__(self, work: ClassWork, place: int) -> None:
        super().__init__()
        self._work, self._place, say = work, place, work.say
        self.choice = Choice(self._choose, f"{say('Model')} {place + 1}", narrow=True)
        self.pair = button(say("Pair with the classes…"), partial(dialogs.pair_model, self, work, place), "link")
        self.remove = sign_button("×", say("Remove this model"), partial(work.change_model, place, None))
        self.setLayout(column(row((self.choice, 1), self.remove), self.pair, spacing=2))

    def refresh(self) -> None:
        say, models = self._work.say, self._work.roles.models
        model = models[self._place] if self._place < len(models) else None
        several = say("A probability or logit for each class…")
        if model and model.outputs:
            several = say.bracketed(model.title, say("{count} columns…", count=len(model.outputs)))
        self.choice.setPlaceholderText("+ " + say("Add a model to compare") if models else say("Choose a column"))
        self.choice.offer([(several, _SEVERAL), *_named_columns(self._work)], model and (model.call or _SEVERAL))
        self.remove.setVisible(model is not None)
        self.pair.setVisible(model is not None and self._work.roles.truth is not None)
        self.setVisible(self._place <= len(models))

    def _choose(self, chosen: str | tuple[str]) -> None:
        if isinstance(chosen, str):
            self._work.change_model(self._place, ClassModel(chosen))
        else:
            self.refresh()
            dialogs.choose_outputs(self, self._work, self._place)
