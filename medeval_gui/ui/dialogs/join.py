"""Adding a table: how its rows find their partners, and what that would match, before anything changes."""

from collections.abc import Callable
from functools import partial

from msgspec import structs
from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from medeval_gui.present.words.joins import matching_lists, matching_text
from medeval_gui.present.words.problems import problem_text
from medeval_gui.present.words.step_problems import answer_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem, Progress
from medeval_gui.study.cases import plain_cases
from medeval_gui.tables.offers.ids import date_columns
from medeval_gui.tables.offers.joins import USUAL_DAYS
from medeval_gui.tables.steps.join import Join, Matching, Window, match
from medeval_gui.tables.steps.matching import CONFLICT
from medeval_gui.tables.steps.running import fitted_join
from medeval_gui.tables.table import Source, Table
from medeval_gui.ui.dialogs.frames import open_form
from medeval_gui.ui.dialogs.reading import ReadingLine
from medeval_gui.ui.dialogs.replies import AnswerButtons
from medeval_gui.ui.panels.case_table import CaseTable
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, button, fine_print, hint, label, text_box
from medeval_gui.ui.widgets.layout import arrange, column, row, stack

_LONGEST_RANGE = 36_500


class JoinDialog(QWidget):
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        tables: tuple[Table, Table],
        proposal: Join,
        accept: Callable[[Join], None],
        read_again: Callable[[Source], None] | None = None,
    ) -> None:
        super().__init__()
        self._workspace, self._tables, self._answered, say = workspace, tables, proposal, workspace.say
        other = tables[1]
        self.ids, self._id_rows = list[tuple[Choice, Choice]](), column()
        for pair in proposal.on.items() or [(None, next(iter(other.columns)))]:
            self._add_ids(*pair)
        self.column, self.other_column = self.ids[0]
        self.more = button("+ " + say("A further id column, such as the side"), self._add_ids, "link")
        self.nearest = _NearestDate(tables, proposal.within, say, self._match)
        self.zeros = QCheckBox(say("Ignore leading zeros (007 is 7)"))
        self.conflicts = QCheckBox(say("Leave out the ids whose rows conflict"))
        self.ties = Choice(self._match, say("Two rows are equally near"), say("Two rows are equally near: take which?"))
        self.ties.offer(
            [(answer_text("ties", how, say), how) for how in ("earlier", "later", "leave-out")], proposal.ties
        )
        self.summary, self.answers, self.lists = label(bold=True, wrap=True), AnswerButtons(), text_box(say("Ids"))
        self.lists.setMaximumHeight(110)
        preview = CaseTable(say)
        preview.show_cases(plain_cases(other))
        self.reading = ReadingLine(workspace, partial(self._start_over, read_again))
        self.reading.show_source(other.source, can_change=other.source.path is not None)
        self.reading.setHidden(read_again is None)
        files = row(*(fine_print(say("Id column in {file}", file=each.name)) for each in tables), spacing=12)
        asked = self.summary, self.answers, self.zeros, self.conflicts, row(self.ties, None), self.lists
        self.setLayout(column(files, self._id_rows, self.more, self.nearest, *asked, self.reading, (preview, 1)))
        for option, is_set in ((self.zeros, proposal.leading_zeros == "ignore"), (self.conflicts, proposal.duplicates)):
            option.hide()
            option.setChecked(bool(is_set))
            option.toggled.connect(self._match)
        self.ties.hide()
        self._dialog, self._ok = open_form(
            parent, say("Add another file"), self, (780, 620), lambda: accept(self._join())
        )
        self._dialog.finished.connect(lambda: workspace.jobs.cancel("match"))
        self._match()

    def _add_ids(self, ours: str | None = None, theirs: str | None = None) -> None:
        say, (table, other) = self._workspace.say, self._tables
        names = (say("Id column in {file}", file=each.name) for each in self._tables)
        mine, others = (Choice(self._match, name, say("Choose a column"), narrow=True) for name in names)
        none = say("(none)") if self.ids else say("No id: join by row order")
        mine.offer([*((name, name) for name in table.columns), (none, None)], ours)
        others.offer_names(other.columns, theirs)
        self.ids.append((mine, others))
        arrange(self._id_rows, row(mine, others, spacing=12))

    def _start_over(self, read_again: Callable[[Source], None] | None, source: Source) -> None:
        self._dialog.reject()
        if read_again:
            read_again(source)

    def _join(self) -> Join:
        if self.column.value() is None:
            return Join(self._answered.table)
        on = {ours.value(): theirs.value() for ours, theirs in self.ids if ours.value() and theirs.value()}
        within = self.nearest.value()
        if _dates_of(within) != _dates_of(self._answered.within):
            self._answered = Join(self._answered.table, within=within)
        return structs.replace(
            self._answered,
            on=on,
            within=within,
            leading_zeros="ignore" if self.zeros.isChecked() else None if self.zeros.isHidden() else "keep",
            duplicates="leave-out" if self.conflicts.isChecked() else None,
            ties=self.ties.value() if within else None,
        )

    def _answer(self, key: str, answer: object) -> None:
        self._answered = self._answered.answered(key, answer)
        self._match()

    def _ask_again(self) -> None:
        self._answered = self._answered.without_answers()
        self._match()

    def _match(self, _changed: object = None) -> None:
        join, (table, other) = self._join(), self._tables
        for part in (self.other_column, self.more, self.nearest, *(each for pair in self.ids[1:] for each in pair)):
            part.setEnabled(bool(join.on))
        self._ok.setEnabled(False)
        self.answers.offer([])
        self.summary.setText(self._workspace.say("Calculating…"))

        def work(progress: Progress) -> Matching:
            return match(table, other, fitted_join(table, other, join), progress)

        self._workspace.jobs.start(self, "match", work, self._show, self._show_problem)

    def _show_problem(self, problem: Problem) -> None:
        say = self._workspace.say
        self.summary.setText(problem_text(problem, say))
        self.lists.hide()
        if problem.answers and problem.code != "cells_disagree":
            key, values = problem.answers
            self.answers.offer([(answer_text(key, each, say), partial(self._answer, key, each)) for each in values])

    def _show(self, found: Matching) -> None:
        say, join, (table, other) = self._workspace.say, self._join(), self._tables
        conflicting, tied = bool((found.partner == CONFLICT).any()), bool(found.tied.any())
        self.summary.setText(matching_text(found, join, table, say))
        self.lists.setPlainText("\n".join(matching_lists(found, join, table, other, say)))
        self.lists.setVisible(bool(self.lists.toPlainText()))
        self.zeros.setVisible(bool(found.only_zeros_differ or self.zeros.isChecked()))
        self.conflicts.setVisible(conflicting)
        self.ties.setVisible(tied)
        if join.our_date_order or join.their_date_order:
            self.answers.offer([(say("Change my answers"), self._ask_again)])
        self._ok.setEnabled(bool(found.matched and (join.duplicates or not conflicting) and (join.ties or not tied)))


def _dates_of(window: Window | None) -> tuple[str, str] | None:
    return (window.ours, window.theirs) if window else None


class _NearestDate(QWidget):
    def __init__(
        self, tables: tuple[Table, Table], given: Window | None, say: Wording, changed: Callable[..., None]
    ) -> None:
        super().__init__()
        self.wanted = QCheckBox(say("Of an id's rows, take the one with the nearest date"))
        self.wanted.setChecked(given is not None)
        self.dates: list[Choice] = []
        for table, name in zip(tables, _dates_of(given) or (None, None), strict=True):
            self.dates.append(Choice(changed, say("Date in {file}", file=table.name), narrow=True))
            self.dates[-1].offer_names(table.columns, name or next(iter([*date_columns(table), *table.columns])))
        self.days = [QSpinBox(minimum=-_LONGEST_RANGE, maximum=_LONGEST_RANGE) for _ in range(2)]
        captions = say("From day"), say("To day")
        for box, caption, days in zip(self.days, captions, given.days if given else USUAL_DAYS, strict=True):
            box.setAccessibleName(caption)
            box.setValue(days)
            box.valueChanged.connect(changed)
        meaning = hint(say("Day 0 is the date on the left; negative days are before it."))
        span = row(label(captions[0]), self.days[0], label(captions[1]), self.days[1], 6, (meaning, 1))
        details = stack(row(*self.dates, spacing=12), span)
        self.setLayout(column(self.wanted, details))
        details.setHidden(given is None)
        self.wanted.toggled.connect(details.setVisible)
        self.wanted.toggled.connect(changed)

    def value(self) -> Window | None:
        if not self.wanted.isChecked():
            return None
        return Window(self.dates[0].value(), self.dates[1].value(), (self.days[0].value(), self.days[1].value()))
