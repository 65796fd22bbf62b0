"""The dialog that makes a monitoring study of the open table or the validated study."""

import contextlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtWidgets import QCheckBox, QDialogButtonBox, QWidget

from medeval_gui.analyses.monitoring.periods import LEAST_MONTHS
from medeval_gui.present.figures import colours
from medeval_gui.present.words.problems import problem_text
from medeval_gui.present.words.step_problems import ORDER_NAMES
from medeval_gui.present.words.threshold import RULE_SIGNS, threshold_text
from medeval_gui.problems import Problem, Progress
from medeval_gui.results.threshold import Origin
from medeval_gui.stats.ranking import Rule
from medeval_gui.study.monitoring.answers import Meanings
from medeval_gui.study.monitoring.cells import days_in
from medeval_gui.study.monitoring.periods import Span, as_date
from medeval_gui.study.monitoring.setup import as_origin
from medeval_gui.study.monitoring.starting import Setup, from_log, from_validation, proposed_setup
from medeval_gui.study.monitoring.study import MonitoringStudy
from medeval_gui.study.overview import Overview
from medeval_gui.study.question import Finding, Model
from medeval_gui.study.study import Study
from medeval_gui.tables.cells.date_forms import Order
from medeval_gui.tables.cells.dates import NO_DAY
from medeval_gui.tables.roles.groups import Grouping, as_subgroups
from medeval_gui.tables.roles.patients import holds_ids
from medeval_gui.tables.roles.proposal import likely_columns, likely_scores, possible_truths
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.roles.truth import Truth
from medeval_gui.tables.steps.lineage import lineage_of
from medeval_gui.tables.table import OF_THE_STACK
from medeval_gui.ui.dialogs.frames import Buttons, open_dialog
from medeval_gui.ui.monitoring.baselines import BaselineNote, DateRange, threshold_rows
from medeval_gui.ui.monitoring.charts_page import SPAN_NAMES
from medeval_gui.ui.monitoring.questions import OF_MEANINGS, ask_for_meanings
from medeval_gui.ui.panels.roles import CASE_ID, CASE_MIX, DATE, RULE, SCORE, TRUTH
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, captioned, field, fine_print, hint, label
from medeval_gui.ui.widgets.layout import Part, column, row
from medeval_gui.ui.widgets.tick_list import TickList

_OF_LATER_FILES = "date"
"""What a date column is called until the first new file is asked about it."""
_TICKED_AT_FIRST = 4


class Guess(NamedTuple):
    study: Study
    setup: Setup
    mixes: list[str]
    """The columns that could be a case mix, the likeliest first."""
    ticked: list[str]
    """The study's subgroups and those that are named like one. Any other might be the model's own call."""
    validation: Overview | None


def guess_for(study: Study, overview: Callable[[Progress], Overview] | None, progress: Progress) -> Guess:
    """Return what the dialog starts with. Without a result for every finding, the table is taken for a log."""
    table, setup, validation = study.table, proposed_setup(study), None
    with contextlib.suppress(Problem):
        validation = overview(progress) if overview else None
    lineage, roles = lineage_of(table.steps, table.outcomes), study.question.truths_and_scores()
    origins = likely_columns(table, as_origin)
    roles = [name for name in roles if validation or name not in origins]  # "patient class" may be a guessed truth
    mixes = [
        name
        for name in dict.fromkeys((*origins, *likely_columns(table, as_subgroups)))
        if name not in (*OF_THE_STACK, *roles, setup.date_column)
        and (name in origins or not holds_ids(table, name))
        and not any(lineage.are_related(name, each) for each in roles)
    ]
    usual = likely_columns(table, as_subgroups, least=2)
    others = [name for name in mixes if name in usual and name not in origins][:_TICKED_AT_FIRST]
    ticked = [*(name for name in mixes if name in origins), *([each.column for each in setup.groups] or others)]
    return Guess(study, setup, mixes, ticked, validation)


class StartDialog(QWidget):
    """It stays open until the study is made, so that what stands in the way can be mended."""

    def __init__(
        self, parent: QWidget, workspace: Workspace, guess: Guess, name: str, take: Callable[[MonitoringStudy], None]
    ) -> None:
        super().__init__()
        self._workspace, self._guess, self._name, self._take, say = workspace, guess, name, take, workspace.say
        setup, names = guess.setup, [name for name in guess.study.table.columns if name not in OF_THE_STACK]
        self._days: NDArray[np.int32] = np.zeros(0, np.int32)
        self._meanings: list[Meanings] = []
        self.date = Choice(self._choose_dates, prompt=say("Choose a column"), narrow=True)
        later = [(say("(only the files to come have it)"), _OF_LATER_FILES)] if guess.validation else []
        self.date.offer([*((name, name) for name in names), *later], setup.date_column or None)
        self.order = Choice(lambda _: self._read_dates(), say("Order of the date"), say("Order of the date"))
        self.period = Choice(self._check, narrow=True)
        self.period.offer([(say(text), span) for span, text in SPAN_NAMES.items()], setup.period)
        self.baseline, self.note, self.id = DateRange(say), BaselineNote(say), Choice(self._check, narrow=True)
        self.id.offer_names(names, next(iter(setup.id_columns), None), say("(none)"))
        self.mixes = TickList("")
        ticked = guess.ticked
        others = (name for name in names if name not in (setup.date_column, *setup.id_columns))
        self.mixes.list_lines((name, name, name in ticked) for name in dict.fromkeys((*ticked, *guess.mixes, *others)))
        self.with_cases = QCheckBox(say("These cases are the first of those to watch"))
        self.with_cases.setChecked(setup.with_cases)
        self.with_cases.clicked.connect(lambda: self._read_dates())
        self.objection = label(ink=colours.DISEASED, wrap=True)
        left = column(
            *self._models(names),
            6,
            row(column(*captioned(say(DATE), self.date)), column(*captioned(say("Period"), self.period))),
            self.order,
            6,
            *captioned(say("Baseline: a time in which the model worked as it should"), self.baseline),
            self.note,
            self.with_cases,
            None,
        )
        right = column(
            *captioned(say(CASE_ID), self.id),
            hint(say("By it, a repeated case counts once, and later truth finds its case.")),
            6,
            *captioned(say(CASE_MIX), self.mixes),
            hint(say("A change is traced in these columns, such as scanner or ward. They cannot be added later.")),
        )
        waiting = say.join((say.quote(table.name) for table in guess.study.waiting), 3)
        unused = say("These files are no part of the table yet, and are left out: {files}.", files=waiting)
        self.unused = label(unused, colours.WARNING, bold=True, wrap=True)
        self.setLayout(column(self.unused, row((left, 3), (right, 2), spacing=24), self.objection))
        self.unused.setVisible(bool(waiting))
        self.order.hide()
        self.with_cases.setVisible(guess.validation is not None)
        self.dialog, box = open_dialog(parent, say("Start monitoring"), self, (780, 480), Buttons.Cancel)
        self.ok = box.addButton(say("Start monitoring"), QDialogButtonBox.ButtonRole.ActionRole)
        self.ok.setDefault(True)
        self.ok.clicked.connect(self._start)
        self.dialog.finished.connect(self._cancel)
        for edit in (self.baseline.first, self.baseline.last, *self.thresholds):
            edit.textChanged.connect(self._check)
        (self.thresholds[0] if any(each.models for each in guess.study.question.findings) else self.score).setFocus()
        self._read_dates()

    def _models(self, names: list[str]) -> list[Part]:
        """Return the fields of the thresholds and, where there is only one model, the choice of its columns."""
        say, question, done = self._workspace.say, self._guess.study.question, self._guess.validation
        models = [model for finding in question.findings for model in finding.models]
        results = done.models if done else []
        self._printed = ["" if each.threshold.origin is Origin.MIDDLE else threshold_text(each) for each in results]
        self._printed = self._printed or [""] * max(len(models), 1)
        self.thresholds = [field(say("Threshold"), text, width=110) for text in self._printed]
        self.score = Choice(self._choose_score, prompt=say("Choose a column"), narrow=True)
        self.truth, self.rule = Choice(self._check, narrow=True), Choice(self._check, say("Rule"))
        meaning = hint(say("Give the threshold at which the model is really used."))
        if len(self.thresholds) > 1:
            signs = [label(RULE_SIGNS[model.rule], colours.MUTED) for model in models]
            rows = threshold_rows([model.name or model.score.column for model in models], signs, self.thresholds)
            return [*captioned(say(RULE), rows), meaning]
        truth, obstacle = question.findings[0].truth, self._workspace.obstacle
        is_doubted = obstacle is not None and obstacle.code.startswith("truth_") and obstacle.code != "truth_empty"
        scores = dict.fromkeys((*likely_scores(self._guess.study.table, truth.column if truth else None), *names))
        self.score.offer_names(scores, models[0].score.column if models else None)
        possible = possible_truths(self._guess.study.table)
        self.truth.offer_names(
            dict.fromkeys((*possible, *names)), truth.column if truth and not is_doubted else None, say("(none yet)")
        )
        if possible and self.truth.value() is None:  # to watch without a truth that is there must be a choice
            self.truth.setPlaceholderText(say("Choose: is it {column}?", column=say.quote(possible[0], 30)))
            self.truth.setCurrentIndex(-1)
        self.rule.offer([(sign, rule) for rule, sign in RULE_SIGNS.items()], models[0].rule if models else Rule.GE)
        score = (column(*captioned(say(SCORE), self.score)), 1)
        threshold = column(fine_print(say(RULE)), row(self.rule, self.thresholds[0]))
        return [*captioned(say(TRUTH), self.truth), 6, row(score, threshold), meaning]

    def _cancel(self) -> None:
        for lane in ("values", "match"):
            self._workspace.jobs.cancel(lane)

    def _choose_score(self, _column: str) -> None:
        if not self.thresholds[0].isModified():  # it was another score's
            self.thresholds[0].clear()
        self._check()

    def _choose_dates(self, _column: str) -> None:
        self.order.offer([], None)
        self.order.hide()
        self._read_dates()

    def _read_dates(self) -> None:
        table, name, order = self._guess.study.table, self.date.value(), self.order.value() or self._own_order

        def days(_progress: Progress) -> NDArray[np.int32]:
            found = np.unique(days_in(table.columns[name], name, order))
            return np.compress(found != NO_DAY, found)

        if name in table.columns and (self.with_cases.isChecked() or not self._guess.validation):
            self._workspace.jobs.start(self, "values", days, self._take_days, self._refuse)
        else:
            self._workspace.jobs.cancel("values")
            self._take_days(np.zeros(0, np.int32))

    @property
    def _own_order(self) -> Order | None:
        return self._guess.setup.date_order if self.date.value() == self._guess.setup.date_column else None

    def _take_days(self, days: NDArray[np.int32]) -> None:
        """Propose the first twelve months or, if they are enough for limits, those of the validated cases."""
        self._days, dates = days, self.baseline
        if not (dates.first.isModified() or dates.last.isModified()):
            dates.first.clear()
            dates.last.clear()
            if len(days):
                first, last = (Span.MONTH.number_of(as_date(days[end])) for end in (0, -1))
                last = last if self._guess.validation and LEAST_MONTHS <= last - first + 1 <= 12 else first + 11
                dates.show_dates(Span.MONTH.first_date(first), Span.MONTH.last_date(last))
        self._check()

    def _check(self, _changed: object = None) -> None:
        self._workspace.jobs.cancel("match")
        self.objection.clear()
        try:
            self.note.judge(baseline := self.baseline.dates(), self.period.value(), self._days)
        except Problem as problem:
            self.note.judge(None, self.period.value(), self._days)
            self.objection.setText(problem_text(problem, self._workspace.say))
            self.ok.setEnabled(False)
            return
        is_half = baseline is None and bool(self.baseline.first.text().strip() or self.baseline.last.text().strip())
        has_columns = len(self.thresholds) > 1 or (self.score.value() is not None and self.truth.currentIndex() >= 0)
        self.ok.setEnabled(has_columns and self.date.value() is not None and not is_half)

    def _study(self) -> Study:
        """Return the open one with the columns and the rule that are chosen here."""
        study = self._guess.study
        finding = study.question.findings[0]
        if len(self.thresholds) == 1:
            score, column = self.score.value(), self.truth.value()
            model = next((each for each in finding.models if each.score.column == score), Model(Score(score)))
            truth = finding.truth if finding.truth and finding.truth.column == column else column and Truth(column)
            finding = replace(finding, truth=truth, models=(replace(model, rule=self.rule.value()),))
        return study.asking(study.question.with_finding(0, finding).with_each(self._with_meanings))

    def _with_meanings(self, finding: Finding) -> Finding:
        for meanings in self._meanings:
            finding = replace(finding, truth=finding.truth and meanings.given_to(finding.truth))
        return finding

    def _start(self) -> None:
        guess, study, known = self._guess, self._study(), {each.column: each for each in self._guess.setup.groups}
        is_validated = guess.validation is not None and study == guess.study
        typed = [each.text().strip() for each in self.thresholds]
        setup = replace(
            guess.setup,
            date_column=self.date.value(),
            date_order=self.order.value() or self._own_order,
            period=self.period.value(),
            id_columns=(self.id.value(),) if self.id.value() else (),
            groups=tuple(known.get(name, Grouping(name)) for name in self.mixes.ticked()),
            baseline=self.baseline.dates(),
            thresholds=tuple(
                "" if is_validated and text == own else text for text, own in zip(typed, self._printed, strict=True)
            ),
            with_cases=self.with_cases.isChecked(),
        )
        work = partial(from_log, study, setup)
        if guess.validation and is_validated:
            work = partial(from_validation, guess.validation, self._name, setup)
        self.ok.setEnabled(False)
        self._workspace.jobs.start(self, "match", work, self._take, self._refuse)

    def _refuse(self, problem: Problem) -> None:
        say = self._workspace.say
        self._check()
        if problem.code in OF_MEANINGS:
            ask_for_meanings(self, say, problem, self._start_with)
            return
        self.objection.setText(problem_text(problem, say))
        if problem.code == "date_order_unclear":
            self.order.offer([(say(ORDER_NAMES[each]), each) for each in problem.details["orders"]], None)
            self.order.show()
        elif problem.code == "monitoring_needs_threshold":
            next((each for each in self.thresholds if not each.text().strip()), self.thresholds[0]).setFocus()

    def _start_with(self, meanings: Meanings) -> None:
        self._meanings.append(meanings)
        self._start()
