"""Adding a file: how its rows find their partners, and what that would match, before anything changes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from medeval_gui.present.words.joins import matching_lists, matching_text
from medeval_gui.present.words.problems import problem_text
from medeval_gui.problems import Problem
from medeval_gui.study.cases import plain_cases
from medeval_gui.tables.steps.join import Matching, join_tables, match
from medeval_gui.tables.table import Join, Source, Table
from medeval_gui.ui.dialogs.frames import open_form
from medeval_gui.ui.dialogs.reading import ReadingLine
from medeval_gui.ui.panels.case_table import CaseTable
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, captioned, label, text_box
from medeval_gui.ui.widgets.layout import column, row


class JoinDialog(QWidget):
    def __init__(
        self, parent: QWidget, workspace: Workspace, other: Table, proposal: Join, read_again: Callable[[Source], None]
    ) -> None:
        super().__init__()
        table = workspace.table
        assert table
        self._workspace, self._tables, self._read_again = workspace, (table, other), read_again
        say, source = workspace.say, other.source
        self.column, self.other_column = (Choice(self._match, narrow=True) for _ in range(2))
        by_order = say("No id: join by row order"), None
        self.column.offer([*((name, name) for name in table.columns), by_order], proposal.column)
        self.other_column.offer_names(other.columns, proposal.other_column or next(iter(other.columns)))
        self.zeros = QCheckBox(say("Ignore leading zeros (007 is 7)"))
        self.conflicts = QCheckBox(say("Leave out the ids whose rows conflict"))
        self.summary = label(bold=True, wrap=True)
        self.lists = text_box(say("Ids"))
        self.lists.setMaximumHeight(130)
        preview = CaseTable(say)
        preview.show_cases(plain_cases(other))
        self.reading = ReadingLine(workspace, self._start_over)
        self.reading.show_source(source, can_change=source.path is not None)
        ids = row(spacing=12)
        for file, choice in ((table.source.name, self.column), (source.name, self.other_column)):
            ids.addLayout(column(*captioned(say("Id column in {file}", file=file), choice), spacing=2))
        self.setLayout(column(ids, self.summary, self.zeros, self.conflicts, self.lists, self.reading, preview))
        for option in (self.zeros, self.conflicts):
            option.hide()
            option.toggled.connect(self._match)
        self._dialog, self._ok = open_form(parent, say("Add another file"), self, (780, 580), self._accept)
        self._dialog.finished.connect(lambda: workspace.jobs.cancel("match"))
        self._match()

    def _accept(self) -> None:
        self._workspace.change_table(partial(join_tables, *self._tables, self._join()), self._workspace.refused.emit)

    def _start_over(self, source: Source) -> None:
        self._dialog.reject()
        self._read_again(source)

    def _join(self) -> Join:
        if self.column.value() is None:
            return Join()
        return Join(self.column.value(), self.other_column.value(), self.zeros.isChecked(), self.conflicts.isChecked())

    def _match(self, _changed: object = None) -> None:
        join = self._join()
        self.other_column.setEnabled(join.column is not None)
        self._ok.setEnabled(False)
        self.summary.setText(self._workspace.say("Calculating…"))
        self._workspace.jobs.start(self, "match", partial(match, *self._tables, join), self._show, self._show)

    def _show(self, found: Matching | Problem) -> None:
        say, join, (table, other) = self._workspace.say, self._join(), self._tables
        if isinstance(found, Problem):
            self.summary.setText(problem_text(found, say))
            self.lists.hide()
            return
        self.summary.setText(matching_text(found, join, table, say))
        self.lists.setPlainText("\n".join(matching_lists(found, table, other, say)))
        self.lists.setVisible(bool(self.lists.toPlainText()))
        self.zeros.setVisible(bool(found.only_zeros_differ or join.ignore_zeros))
        self.conflicts.setVisible(bool(found.conflicting))
        self._ok.setEnabled(bool(found.matched) and (join.drop_conflicts or not found.conflicting))
