"""Choosing new files for a study, and saying where the columns are that they lack by name."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Generic, NamedTuple

from PySide6.QtWidgets import QCheckBox, QWidget

from medeval_gui.present.words.cohort import join_text
from medeval_gui.present.words.problems import problem_text
from medeval_gui.present.words.wording import later
from medeval_gui.problems import Problem, Progress, within
from medeval_gui.report.preparation import numbered_lines
from medeval_gui.study.new_data import carried, reviewed_truth
from medeval_gui.study.new_table import Answers, read_like
from medeval_gui.study.review.draft import Draft
from medeval_gui.study.study import Study
from medeval_gui.tables.read.files import shown_name, source_at
from medeval_gui.tables.steps.join import is_prepared, joins_of
from medeval_gui.tables.table import Source, Table
from medeval_gui.ui.dialogs.batch import Batch, asking_about_files
from medeval_gui.ui.dialogs.frames import open_form
from medeval_gui.ui.dialogs.reading import ReadingLine, asking_encoding
from medeval_gui.ui.dialogs.replies import AnswerButtons, answers_to
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell.jobs import Refused
from medeval_gui.ui.shell.new_tables import load_study
from medeval_gui.ui.shell.table_work import AnyTableWork, Kept
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, Line, button, hint, label
from medeval_gui.ui.widgets.layout import arrange, column, holding, row, scrolling, stack

_GO_WITHOUT = ""


class Pickers(NamedTuple):
    files: Callable[[], Sequence[Path]]
    folder: Callable[[], Sequence[Path]]


class ApplyDialog(QWidget, Generic[Kept]):
    """A subclass says how its kind of study is carried to the new tables, and what then becomes of it."""

    INTRO: str

    def __init__(self, parent: QWidget, workspace: AnyTableWork, pickers: Pickers, paths: Sequence[Path] = ()) -> None:
        super().__init__()
        assert workspace.table
        self._workspace, say, path = workspace, workspace.say, workspace.study_path
        self._path = path
        self._name = shown_name(path) if path and not workspace.unsaved else workspace.table.name
        self._answers = Answers()
        self._study: Kept | None = None
        self.files = [
            _NewFiles(
                workspace, say("In place of {file}", file=each.name), say("Choose files…"), pickers.files, self._take
            )
            for each in workspace.table.ledger.walk()
        ]
        self.folder = _NewFiles(
            workspace, say("Or all new files at once"), say("Choose a folder…"), pickers.folder, self._take
        )
        self.zip = button(say("Choose a zip, or several files…"), lambda: self.folder.read_paths(pickers.files()))
        self.folder.buttons.insertWidget(1, self.zip)
        self.answers = AnswerButtons()
        self.columns: dict[str, Choice] = {}
        self._questions: list[QWidget] = []
        self._asked = column()
        self.zeros = Choice(lambda same: self._answer(ignore_zeros=same), say("Ids"), say("Are 007 and 7 the same id?"))
        self.zeros.offer([(say("Ignore leading zeros (007 is 7)"), True), (say("They are different ids"), False)], None)
        self.conflicts = QCheckBox(say("Leave out the ids whose rows conflict"))
        self.conflicts.clicked.connect(lambda drop: self._answer(drop_conflicts=drop))
        self.status, self.steps = label(bold=True, wrap=True), hint()
        intro = say(self.INTRO, study=say.quote(self._name))
        body = stack(label(intro, wrap=True), 4, *self.files, self.folder, 4, self._asked, self.zeros, self.conflicts)
        self.ask_again = button(say("Change my answers"), self._ask_again, "link")
        asked = self.status, self.answers, row(self.ask_again, None)
        self._area = scrolling(stack(body, *asked, self.steps, None))
        self._area.verticalScrollBar().rangeChanged.connect(self._show_the_question)
        self.setLayout(column(self._area))
        self.zeros.hide()
        self.conflicts.hide()
        size = (720, (440 if is_prepared(workspace.table) else 320) + 80 * len(self.files))
        dialog, self.ok = open_form(parent, say("Apply to new data"), self, size, self._accept)
        dialog.finished.connect(self._cancel)
        self.files[0].choose.setFocus()
        self._try()
        self.folder.read_paths(paths)

    def carry(self, tables: list[Table], answers: Answers, progress: Progress) -> Kept:
        """Return the study on these tables. It is called on another thread."""
        raise NotImplementedError

    def go_on_with(self, study: Kept) -> None:
        raise NotImplementedError

    def what_follows(self, study: Kept) -> str:
        return ""

    def awaits_a_review(self, column: str) -> bool:
        """Return whether new data go without this column until they are reviewed."""
        return False

    def _show_the_question(self) -> None:
        if self._questions:
            self._area.ensureWidgetVisible(self.status)

    def _cancel(self) -> None:
        for lane in ("match", *(each.lane for each in (*self.files, self.folder))):
            self._workspace.jobs.cancel(lane)

    def _take(self, changed: "_NewFiles") -> None:
        """Start over with its files. A folder stands in place of all that were chosen one by one."""
        for other in self.files if changed is self.folder else [self.folder]:
            other.clear()
        self._answers = Answers(in_order=changed is not self.folder)
        self._ask_again()

    def _ask_again(self) -> None:
        for each in (*self._questions, self.zeros, self.conflicts):
            each.hide()
        self.zeros.setCurrentIndex(-1)
        self.conflicts.setChecked(False)
        self._answers, self.columns, self._questions = Answers(in_order=self._answers.in_order), {}, []
        self._try()

    def _answer(self, **changes: Any) -> None:
        self._answers = replace(self._answers, **changes)
        self._try()

    def _try(self) -> None:
        workspace, tables = self._workspace, [table for each in (*self.files, self.folder) for table in each.tables]
        answers = self._answers
        self.ok.setEnabled(False)
        self.answers.offer([])
        self.ask_again.setVisible(answers != Answers(in_order=answers.in_order))
        self.steps.clear()
        self.status.setText(workspace.say("Calculating…") if tables else "")
        workspace.jobs.cancel("match")
        if tables:
            workspace.jobs.start(self, "match", partial(self.carry, tables, answers), self._show, self._ask)

    def _show(self, study: Kept) -> None:
        say, self._study = self._workspace.say, study
        rows = say.plural("{count} row", "{count} rows", len(study.table))
        joins = [] if is_prepared(study.table) else joins_of(study.table)
        self.status.setText("\n".join([say("Ready: {rows}.", rows=rows), *(join_text(each, say) for each in joins)]))
        self.status.setText(say.sentences(self.status.text(), self.what_follows(study)))
        self.steps.setText("\n".join(numbered_lines(study.table, say)))
        self.ok.setEnabled(True)
        self.ok.setDefault(True)
        self.ok.setFocus()

    def _ask(self, problem: Problem) -> None:
        say = self._workspace.say
        self.status.setText(problem_text(problem, say))
        if problem.code == "join_leading_zeros":
            self.zeros.show()
        elif problem.code == "join_conflict":
            self.conflicts.show()
        elif problem.code == "step_leaves_nothing" and problem.step:
            skip = partial(self._answer, skipped=self._answers.skipped | {problem.step})
            self.answers.offer([(say("Go without this step"), skip)])
        else:
            self.answers.offer(
                answers_to(problem, self._answers.replies, say, lambda given: self._answer(replies=given))
            )
        if problem.code == "column_missing" and (name := problem.details["column"]) not in self.columns:
            choice = self.columns[name] = Choice(partial(self._rename, name), name, say("Choose a column"), narrow=True)
            columns = ((each, each) for each in problem.details["columns"])
            is_reviewed = self.awaits_a_review(name)
            without = say("None yet: draw a new sample to review") if is_reviewed else say("(go without it)")
            caption = (
                say("The truth of the new data") if is_reviewed else say("{column} is now", column=say.quote(name, 40))
            )
            choice.offer([(without, _GO_WITHOUT), *columns], _GO_WITHOUT if is_reviewed else None)
            self._questions.append(holding(row(Line(caption), choice)))
            choice.setMinimumWidth(300)
            arrange(self._asked, self._questions[-1])
            self.status.setText(say("The new data have no column {column}. Which is it now?", column=say.quote(name)))
            choice.setFocus()
            if is_reviewed:
                self._rename(name, _GO_WITHOUT)

    def _rename(self, old: str, new: str) -> None:
        self._answer(columns={**self._answers.columns, old: new or None})

    def _accept(self) -> None:
        if self._study:
            self.go_on_with(self._study)


class ApplyAccuracy(ApplyDialog[Study]):
    INTRO = later(
        "The steps, findings, thresholds and goals of {study} stay. It becomes the earlier study, and its file "
        "is not changed."
    )

    def __init__(self, parent: QWidget, workspace: Workspace, pickers: Pickers, paths: Sequence[Path] = ()) -> None:
        self._accuracy, self._overview = workspace, workspace.overview()
        super().__init__(parent, workspace, pickers, paths)

    def carry(self, tables: list[Table], answers: Answers, progress: Progress) -> Study:
        done = self._overview(within(progress, 0, 2))
        return carried(done, self._name, self._path, tables, answers, within(progress, 1, 2))

    def what_follows(self, study: Study) -> str:
        after = later("Next you draw a sample of them to review. The result is then compared with this study.")
        return "" if study.question.findings[0].truth else self._accuracy.say(after)

    def awaits_a_review(self, column: str) -> bool:
        return bool(self._accuracy.study and column == reviewed_truth(self._accuracy.study))

    def go_on_with(self, study: Study) -> None:
        workspace, review = self._accuracy, self._accuracy.recipe.review
        to_review = review is not None and study.question.findings[0].truth is None
        if review and to_review:
            workspace.review_draft = Draft.like(review, study.recipe.source)
        load_study(
            workspace, lambda _: study, workspace.refused.emit, None, page=Page.REVIEW if to_review else Page.CHANGE
        )


class _NewFiles(QWidget):
    def __init__(
        self,
        workspace: AnyTableWork,
        caption: str,
        choosing: str,
        pick: Callable[[], Sequence[Path]],
        changed: Callable[["_NewFiles"], None],
    ) -> None:
        super().__init__()
        self._workspace, self._changed = workspace, changed
        self.lane = f"new files {id(self)}"
        self.tables: Sequence[Table] = ()
        self.name, self.reading = Line(bold=True), ReadingLine(workspace, self.read)
        self.choose = button(choosing, lambda: self.read_paths(pick()))
        self.buttons = row(self.choose, self.name)
        self.setLayout(column(hint(caption), self.buttons, self.reading, spacing=2))
        self.reading.hide()

    def read_paths(self, paths: Sequence[Path]) -> None:
        if (batch := Batch(tuple(paths))).is_one_file:
            self.read(source_at(paths[0]))
        elif paths:
            self._read_batch(batch)

    def read(self, source: Source) -> None:
        self._start(lambda: [source], asking_encoding(self, self._workspace, source, self.read))

    def clear(self) -> None:
        self._workspace.jobs.cancel(self.lane)
        self._show(())

    def _read_batch(self, batch: Batch) -> None:
        self._start(batch.sources, asking_about_files(self, self._workspace, batch, self._read_batch))

    def _start(self, sources: Callable[[], Sequence[Source]], refused: Refused) -> None:
        earlier = self._workspace.table
        assert earlier
        self._take(())
        self._workspace.jobs.start(
            self, self.lane, lambda progress: read_like(sources(), earlier, progress), self._take, refused
        )

    def _take(self, tables: Sequence[Table]) -> None:
        self._show(tables)
        self._changed(self)

    def _show(self, tables: Sequence[Table]) -> None:
        self.tables = tables
        self.name.set_text(self._workspace.say.join(dict.fromkeys(each.name for each in tables)))
        self.reading.setVisible(len(tables) == 1)
        if len(tables) == 1:
            self.reading.show_source(tables[0].source, can_change=True)
