"""Choosing new files for a study, and saying where the columns are that they lack by name."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QCheckBox, QWidget

from medeval_gui.present.words.cohort import join_text
from medeval_gui.present.words.problems import problem_text
from medeval_gui.problems import Problem, Progress, within
from medeval_gui.study.new_data import Answers, carried, read_like
from medeval_gui.study.study import Study
from medeval_gui.tables.read.files import shown_name, source_at
from medeval_gui.tables.table import Source, Table
from medeval_gui.ui.dialogs.frames import open_form
from medeval_gui.ui.dialogs.reading import ReadingLine, asking_encoding
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, Line, button, hint, label
from medeval_gui.ui.widgets.layout import arrange, column, holding, row, scrolling, stack

_GO_WITHOUT = ""


class ApplyDialog(QWidget):
    def __init__(self, parent: QWidget, workspace: Workspace, choose_file: Callable[[], Path | None]) -> None:
        super().__init__()
        assert workspace.table
        self._workspace, say, path = workspace, workspace.say, workspace.study_path
        self._overview, self._path = workspace.overview(), path
        self._name = shown_name(path) if path and not workspace.unsaved else workspace.table.source.name
        self._answers = Answers()
        self._study: Study | None = None
        self.files = [_NewFile(workspace, each, choose_file, self._start_over) for each in workspace.table.sources]
        self.columns: dict[str, Choice] = {}
        self._questions: list[QWidget] = []
        self._asked = column()
        self.zeros = Choice(lambda same: self._answer(ignore_zeros=same), say("Ids"), say("Are 007 and 7 the same id?"))
        self.zeros.offer([(say("Ignore leading zeros (007 is 7)"), True), (say("They are different ids"), False)], None)
        self.conflicts = QCheckBox(say("Leave out the ids whose rows conflict"))
        self.conflicts.clicked.connect(lambda drop: self._answer(drop_conflicts=drop))
        self.status = label(bold=True, wrap=True)
        intro = say(
            "The joins, findings, thresholds and goals of {study} stay. It becomes the earlier study, and its file "
            "is not changed.",
            study=say.quote(self._name),
        )
        body = stack(label(intro, wrap=True), 4, *self.files, 4, self._asked, self.zeros, self.conflicts)
        self.setLayout(column(scrolling(stack(body, self.status, None))))
        self.zeros.hide()
        self.conflicts.hide()
        size = (640, 260 + 80 * len(self.files))
        dialog, self.ok = open_form(parent, say("Apply to new data"), self, size, self._accept)
        dialog.finished.connect(self._cancel)
        self.files[0].choose.setFocus()
        self._try()

    def _cancel(self) -> None:
        for lane in ("match", *(each.lane for each in self.files)):
            self._workspace.jobs.cancel(lane)

    def _start_over(self) -> None:
        for each in (*self._questions, self.zeros, self.conflicts):
            each.hide()
        self.zeros.setCurrentIndex(-1)
        self.conflicts.setChecked(False)
        self._answers, self.columns, self._questions = Answers(), {}, []
        self._try()

    def _answer(self, **changes: Any) -> None:
        self._answers = replace(self._answers, **changes)
        self._try()

    def _try(self) -> None:
        workspace, tables = self._workspace, [each.table for each in self.files if each.table]
        overview, name, path, answers = self._overview, self._name, self._path, self._answers
        self.ok.setEnabled(False)
        self.status.setText(workspace.say("Calculating…") if tables else "")
        workspace.jobs.cancel("match")

        def work(progress: Progress) -> Study:
            return carried(overview(within(progress, 0, 2)), name, path, tables, answers, within(progress, 1, 2))

        if tables:
            workspace.jobs.start(self, "match", work, self._show, self._ask)

    def _show(self, study: Study) -> None:
        say, self._study = self._workspace.say, study
        rows = say.plural("{count} row", "{count} rows", len(study.table))
        lines = [say("Ready: {rows}.", rows=rows), *(join_text(each, say) for each in study.table.joins)]
        self.status.setText("\n".join(lines))
        self.ok.setEnabled(True)
        self.ok.setDefault(True)
        self.ok.setFocus()

    def _ask(self, problem: Problem) -> None:
        say = self._workspace.say
        self.status.setText(problem_text(problem, say))
        if problem.code == "join_leading_zeros":
            self.zeros.show()
        if problem.code == "join_conflict":
            self.conflicts.show()
        if problem.code == "column_missing" and (name := problem.details["column"]) not in self.columns:
            choice = self.columns[name] = Choice(partial(self._rename, name), name, say("Choose a column"), narrow=True)
            columns = ((each, each) for each in problem.details["columns"])
            choice.offer([(say("(go without it)"), _GO_WITHOUT), *columns], None)
            self._questions.append(holding(row(Line(say("{column} is now", column=say.quote(name, 40))), choice)))
            choice.setMinimumWidth(300)
            arrange(self._asked, self._questions[-1])
            self.status.setText(say("The new data have no column {column}. Which is it now?", column=say.quote(name)))
            choice.setFocus()

    def _rename(self, old: str, new: str) -> None:
        self._answer(columns={**self._answers.columns, old: new or None})

    def _accept(self) -> None:
        if study := self._study:
            self._workspace.load(lambda _: study, self._workspace.refused.emit, None, page=Page.CHANGE)


class _NewFile(QWidget):
    def __init__(
        self, workspace: Workspace, old: Source, choose_file: Callable[[], Path | None], changed: Callable[[], None]
    ) -> None:
        super().__init__()
        self._workspace, self._changed, say = workspace, changed, workspace.say
        self.lane = f"new file {id(self)}"
        self.table: Table | None = None
        self.name, self.reading = Line(bold=True), ReadingLine(workspace, self.read)
        self.choose = button(
            say("Choose a file…"), lambda: self.read(source_at(path)) if (path := choose_file()) else None
        )
        caption = hint(say("In place of {file}", file=old.name))
        self.setLayout(column(caption, row(self.choose, self.name), self.reading, spacing=2))

    def read(self, source: Source) -> None:
        workspace = self._workspace
        assert workspace.table

        refused = asking_encoding(self, workspace, source, self.read)
        self._take(None)
        workspace.jobs.start(self, self.lane, partial(read_like, source, workspace.table), self._take, refused)

    def _take(self, table: Table | None) -> None:
        self.table, source = table, table.source if table else Source("", "")
        self.name.set_text(source.name)
        self.reading.show_source(source, can_change=True)
        self._changed()
