"""Which columns of a study of several classes hold what."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from medeval_gui.present.words.cohort import ONE_ROW_NAMES, filter_sentence
from medeval_gui.report.record import study_filters
from medeval_gui.study.classes.proposal import with_truth
from medeval_gui.tables.roles.classes import MOST_CLASS_MODELS, ClassModel
from medeval_gui.tables.roles.counts import Count
from medeval_gui.tables.roles.patients import Patients, PerPatient
from medeval_gui.ui.classes import dialogs
from medeval_gui.ui.classes.work import ClassWork
from medeval_gui.ui.dialogs.filter import FilterDialog
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.widgets.controls import Choice, Line, button, captioned, fine_print, hint, sign_button
from medeval_gui.ui.widgets.layout import Card, Part, arrange, column, row

_SEVERAL = ("several",)
"""The entry that opens a dialog. It is no text, so no column is called so."""


class RolesPanel(Card):
    def __init__(self, work: ClassWork, files: Files) -> None:
        super().__init__()
        self._work, say = work, work.say
        choice = partial(Choice, prompt=say("Choose a column"), narrow=True)
        self.file, self.filters = Line(size=14, bold=True), hint()
        self.truth = choice(self.choose_truth)
        self.order = button(say("Classes and their order…"), partial(dialogs.order_classes, self, work), "link")
        self.models = [ModelRow(work, place) for place in range(MOST_CLASS_MODELS)]
        self.patient = choice(lambda name: work.change_recipe(patients=name and Patients(name)))
        self.one_row = choice(self._choose_one_row, say("Rows of a patient"))
        self.count = choice(lambda name: work.change_recipe(count=name and Count(name)))
        parts: list[Part] = [
            self.file,
            *captioned(say("The true class"), self.truth),
            self.order,
            4,
            fine_print(say("The model's call, or its probabilities")),
            *self.models,
            4,
            *captioned(say("Patient's id"), self.patient),
            self.one_row,
            *captioned(say("Cases in each row"), self.count),
            6,
            self.filters,
            button(say("Filter rows…"), partial(FilterDialog, self, work), "link"),
            button(say("Add files or steps…"), files.classes.prepare, "link"),
            button(say("Evaluate as diseased or healthy instead"), files.classes.evaluate_as_one_table, "link"),
        ]
        arrange(self.body, *parts, None)

    def refresh(self) -> None:
        work, say, study = self._work, self._work.say, self._work.study
        assert study
        patients, count, columns = study.recipe.patients, study.recipe.count, work.columns
        self.file.set_text(say("Invented example data, not real patients") if work.is_invented else work.name)
        self.filters.setText(filter_sentence(study_filters(study.plain, say), say))
        self.filters.setVisible(bool(study.recipe.filters))
        self.truth.offer_names(columns, work.roles.truth)
        self.order.setEnabled(work.roles.truth is not None)
        for each in self.models:
            each.refresh()
        self.patient.offer_names(columns, patients.column if patients else None, say("(none)"))
        ways = [(say(name), how) for how, name in ONE_ROW_NAMES.items() if not (how and how.pools_rows)]
        self.one_row.offer(ways, patients and patients.one_row)
        self.one_row.setVisible(patients is not None)
        self.count.offer_names(columns, count.column if count else None, say("One"))

    def choose_truth(self, name: str) -> None:
        if study := self._work.study:
            self._work.take(with_truth(study, name))

    def _choose_one_row(self, how: PerPatient | None) -> None:
        if patients := self._work.recipe.patients:
            self._work.change_recipe(patients=replace(patients, one_row=how))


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
        self.choice.offer(
            [(several, _SEVERAL), *((name, name) for name in self._work.columns)], model and (model.call or _SEVERAL)
        )
        self.remove.setVisible(model is not None)
        self.pair.setVisible(model is not None and self._work.roles.truth is not None)
        self.setVisible(self._place <= len(models))

    def _choose(self, chosen: str | tuple[str]) -> None:
        if isinstance(chosen, str):
            self._work.change_model(self._place, ClassModel(chosen))
        else:
            self.refresh()
            dialogs.choose_outputs(self, self._work, self._place)
