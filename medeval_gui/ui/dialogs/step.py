"""Adding or changing a step: its form, and what it would do, before anything changes."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import msgspec
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from medeval_gui.present.words.problems import problem_text
from medeval_gui.present.words.steps import STEP_NAMES, StepLine, line_numbers, line_sentence
from medeval_gui.problems import Problem, Progress
from medeval_gui.study.cases import step_cases
from medeval_gui.study.replies import Replies
from medeval_gui.study.table_changes import Spot, TableChange, putting, table_of
from medeval_gui.tables.cells.categories import Category, categories
from medeval_gui.tables.ledger import Step
from medeval_gui.tables.offers.offer import Tables
from medeval_gui.tables.steps.editing import stage_at
from medeval_gui.tables.steps.join import AnyStep
from medeval_gui.ui.dialogs.frames import open_form
from medeval_gui.ui.dialogs.replies import AnswerButtons, answers_to
from medeval_gui.ui.dialogs.step_fields import Setting
from medeval_gui.ui.dialogs.step_forms import FORMS
from medeval_gui.ui.panels.case_table import CaseTable
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import hint, label
from medeval_gui.ui.widgets.layout import Part, column, row, stack

_PAUSE = 200
"""Milliseconds after the last key, before a large table's preview follows."""


class StepDialog(QWidget):
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        spot: Spot,
        given: Mapping[str, Any],
        accept: Callable[[TableChange], None],
    ) -> None:
        """`given` is the step as JSON, which may still lack some of its keys."""
        super().__init__()
        self._workspace, self._tables, self._spot, self._given, say = (
            workspace,
            workspace.tables,
            spot,
            given,
            workspace.say,
        )
        self._table = stage_at(table_of(self._tables, spot.target), spot.number)
        self._form, self._replies = FORMS[given["step"]], Replies()
        self._change: TableChange
        self._columns: list[str] | None = None
        """Those that the answers so far are about."""
        self._listed: object = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self._try)
        columns, parts = list(self._table.columns), list[Part]()
        self.fields = {
            key: make(Setting(say(caption), given.get(key), columns, say, self._edited))
            for key, caption, make in self._form.entries
        }
        for entry, field in zip(self._form.entries, self.fields.values(), strict=True):
            parts += [6, hint(say(entry.caption)), (field.widget, field.GROWS)]
        rest = [] if any(field.GROWS for field in self.fields.values()) else [None]
        form = stack(label(say(self._form.purpose), wrap=True), *parts, *rest, spacing=2)
        form.setFixedWidth(320)
        self.summary, self.numbers, self.answers = label(bold=True, wrap=True), hint(), AnswerButtons()
        self.preview = CaseTable(say)
        self.setLayout(row(form, column(self.summary, self.numbers, self.answers, (self.preview, 1)), spacing=18))
        title = say(STEP_NAMES[given["step"]])
        dialog, self.ok = open_form(parent, title, self, (980, 560), lambda: accept(self._change))
        dialog.finished.connect(self._stop)
        self.preview.show_cases(step_cases(self._table))
        self._try()

    def _stop(self) -> None:
        self._pause.stop()
        for lane in ("match", "values"):
            self._workspace.jobs.cancel(lane)

    def _edited(self, _what: object = None) -> None:
        self.ok.setEnabled(False)
        self._workspace.jobs.cancel("match")
        (self._pause.start if self._workspace.is_large else self._try)()

    def _try(self, replies: Replies | None = None) -> None:
        workspace, self._replies = self._workspace, replies or self._replies
        self.ok.setEnabled(False)
        self.answers.offer([])
        self.numbers.clear()
        self.summary.setText(workspace.say("Calculating…"))
        if self._lists_values_first():
            return
        try:
            change = putting(self._spot, self._step())
        except Problem as problem:
            self._show_problem(problem)
            return
        work = partial(change.make, self._tables, self._replies)
        workspace.jobs.start(self, "match", work, partial(self._show, change), self._show_problem)

    def _lists_values_first(self) -> bool:
        """Return whether the values of a newly chosen column are still being fetched, and start on that."""
        name = self.fields[self._form.values_of].value() if self._form.values_of else None
        if name == self._listed:
            return False
        table = self._table

        def values(_progress: Progress) -> list[Category]:
            return sorted(categories(table.labelled(str(name))).values, key=lambda value: -value.count)

        def show(found: Sequence[Category]) -> None:
            self._listed = name
            for field in self.fields.values():
                field.show_values(found)
            self._try()

        self._workspace.jobs.start(self, "values", values, show, self._show_problem)
        return True

    def _step(self) -> Step:
        """Return the step that the form describes. Answers about other columns are dropped."""
        typed = {key: field.value() for key, field in self.fields.items()}
        try:
            step: Step = msgspec.convert(
                {key: each for key, each in {**self._given, **typed}.items() if each is not None}, AnyStep
            )
        except msgspec.ValidationError:
            raise Problem("step_incomplete") from None
        if self._columns not in (None, step.columns()):
            step, self._given, self._replies = step.without_answers(), {"step": step.kind}, Replies()
        self._columns = step.columns()
        return step

    def _show(self, change: TableChange, tables: Tables) -> None:
        say, after = self._workspace.say, stage_at(table_of(tables, self._spot.target), self._spot.number + 1)
        line = StepLine(self._spot.place, after.steps[-1], after.outcomes[-1], after.ledger)
        self.summary.setText(line_sentence(line, say))
        self.numbers.setText(line_numbers(line, say))
        self.preview.show_cases(step_cases(after, line.step, line.outcome))
        self._change = change.giving(tables)
        if after.steps[-1] != after.steps[-1].without_answers():
            self.answers.offer([(say("Change my answers"), self._ask_again)])
        self.ok.setEnabled(True)

    def _ask_again(self) -> None:
        self._given = {"step": self._given["step"]}
        self._try(Replies())

    def _show_problem(self, problem: Problem) -> None:
        say = self._workspace.say
        self.summary.setText(problem_text(problem, say, with_step=problem.step != self._spot.place))
        self.answers.offer(answers_to(problem, self._replies, say, self._try))
        self.preview.show_cases(step_cases(self._table))
