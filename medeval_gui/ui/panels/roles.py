"""The choices that several jobs ask for. Each has the same name and the same options wherever it stands."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from medeval_gui.present.figures import colours
from medeval_gui.present.words.cohort import ONE_ROW_NAMES, filter_text
from medeval_gui.present.words.threshold import RULE_SIGNS
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.stats.ranking import Rule
from medeval_gui.tables.roles.counts import Count
from medeval_gui.tables.roles.filters import Filter
from medeval_gui.tables.roles.patients import PerPatient
from medeval_gui.ui.dialogs.filter import FilterDialog
from medeval_gui.ui.shell.table_work import AnyTableWork
from medeval_gui.ui.widgets.controls import Choice, Line, button, label, sign_button
from medeval_gui.ui.widgets.layout import Card, Slot, holding, row

TRUTH, SCORE, RULE = later("Reference standard (the truth)"), later("Model's score"), later("Called positive where")
PATIENT, COUNT, CASE_ID = later("Patient's id"), later("Cases in each row"), later("The id of a case")
COLUMNS, DATE, CASE_MIX = later("Columns"), later("Date column"), later("Case mix")
INVENTED = later("Invented example data, not real patients")


def remark_label() -> QLabel:
    """Return the label for what a user must not overlook about the files."""
    return label(ink=colours.WARNING, size=12, wrap=True)


class RuleChoice(Choice):
    def __init__(self, say: Wording, chosen: Callable[[Rule], object]) -> None:
        super().__init__(chosen, narrow=True)
        self._rules = [(say("score {sign} threshold", sign=sign), rule) for rule, sign in RULE_SIGNS.items()]

    def show_rule(self, rule: Rule) -> None:
        self.offer(self._rules, rule)


class PatientChoice(Choice):
    def __init__(self, work: AnyTableWork) -> None:
        super().__init__(work.choose_patients, narrow=True)
        self._work = work

    def refresh(self) -> None:
        patients = self._work.recipe.patients
        none = self._work.say("(one case a patient)")
        self.offer_names(self._work.columns, patients.column if patients else None, none)


class OneRowChoice(Choice):
    """It is there only where patients are named."""

    def __init__(self, work: AnyTableWork, *, can_pool: bool = True) -> None:
        super().__init__(self._choose, work.say("Rows of a patient"), narrow=True)
        self._work = work
        self._ways = [how for how in ONE_ROW_NAMES if can_pool or not (how and how.pools_rows)]

    def refresh(self) -> None:
        patients, say = self._work.recipe.patients, self._work.say
        self.offer([(say(ONE_ROW_NAMES[how]), how) for how in self._ways], patients and patients.one_row)
        self.setVisible(patients is not None)

    def _choose(self, how: PerPatient | None) -> None:
        if patients := self._work.recipe.patients:
            self._work.change_recipe(patients=replace(patients, one_row=how))


class CountChoice(Choice):
    def __init__(self, work: AnyTableWork) -> None:
        super().__init__(lambda name: work.change_recipe(count=name and Count(name)), narrow=True)
        self._work = work

    def refresh(self) -> None:
        count = self._work.recipe.count
        self.offer_names(self._work.columns, count.column if count else None, self._work.say("(one each)"))


class Filters(Slot):
    """A line for each."""

    def __init__(self, work: AnyTableWork) -> None:
        super().__init__()
        self._work = work

    def adding_link(self) -> QPushButton:
        return button("+ " + self._work.say("Filter rows") + "…", partial(FilterDialog, self, self._work), "link")

    def refresh(self) -> None:
        say, parts = self._work.say, list[QWidget]()
        for kept in self._work.recipe.filters:
            edit = button(say("Edit"), partial(FilterDialog, self, self._work, kept.column), "link")
            remove = sign_button("×", say("Remove this filter"), partial(self._remove, kept), "link")
            parts.append(holding(row(Line(filter_text(kept, say, 20), size=12), edit, remove, spacing=0)))
        self.fill(parts)

    def _remove(self, kept: Filter) -> None:
        self._work.change_recipe(filters=tuple(each for each in self._work.recipe.filters if each != kept))


class FileCard(Card):
    """The name of a reader study's or a study of classes' table, as the Evaluate page has it."""

    def __init__(self, work: AnyTableWork) -> None:
        self._work, self._name, self.remark = work, Line(bold=True), remark_label()
        super().__init__(self._name, self.remark)
        self.fill = colours.SHADE
        self.body.setContentsMargins(9, 4, 7, 4)
        self.body.setSpacing(0)

    def refresh(self) -> None:
        self._name.set_text(self._work.name)
        self.remark.setText(self._work.say(INVENTED))
        self.remark.setVisible(self._work.is_invented)
