"""Opening tables and studies, and saving a study, with the questions that go before it."""

import hashlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox, QWidget

from medeval_gui.analyses.catalogue import SETTINGS
from medeval_gui.present.words.problems import problem_text
from medeval_gui.problems import Problem, Progress
from medeval_gui.study.examples import is_invented
from medeval_gui.study.question import Accuracy
from medeval_gui.study.restoring import file_digest, with_other_columns
from medeval_gui.study.saved import SUFFIX, is_study, read_study, study_bytes
from medeval_gui.study.study import Study, new_study, proposed
from medeval_gui.tables.read.files import SUFFIXES, read_source, source_at, table_from_bytes
from medeval_gui.tables.steps.join import propose_join
from medeval_gui.tables.table import Join, Source, Table
from medeval_gui.ui.dialogs.frames import ask_file_to_open, message_box
from medeval_gui.ui.dialogs.join import JoinDialog
from medeval_gui.ui.dialogs.new_data import ApplyDialog
from medeval_gui.ui.dialogs.reading import asking_encoding
from medeval_gui.ui.shell.examples import Example
from medeval_gui.ui.shell.exports import Exports
from medeval_gui.ui.shell.jobs import Refused
from medeval_gui.ui.shell.settings import MOST_RECENT
from medeval_gui.ui.shell.workspace import Workspace

_TABLES = " ".join(f"*{suffix}" for suffix in SUFFIXES)


class Files(QObject):
    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        super().__init__(window)
        self._window, self._workspace = window, workspace
        self.exports = Exports(window, workspace)
        self._seen: set[str | None] = set()
        """The SHA-256 of the study's file, each time that this window read or wrote it."""
        workspace.before_losing_work = self.unless_work_is_lost
        workspace.opened.connect(self._remember)
        workspace.saved.connect(self._remember)

    def choose(self) -> None:
        say = self._workspace.say
        kinds = f"{say('Tables and studies')} ({_TABLES} *{SUFFIX})"
        if path := self._ask_to_open(say("Open a table or a study"), kinds):
            self.open(path)

    def open(self, path: Path) -> None:
        read = partial(self._open_study, path) if is_study(path) else partial(self._open_table, source_at(path))
        self.unless_work_is_lost(read)

    def open_example(self, example: Example) -> None:
        load, refused = self._workspace.load, self._workspace.refused.emit
        self.unless_work_is_lost(partial(load, lambda _: example.make(), refused, None, page=example.page))

    def paste(self) -> None:
        if read := self._pasted():
            self.unless_work_is_lost(partial(self._load, read, self._workspace.refused.emit))

    def read_again(self, source: Source) -> None:
        """Read the same file with another sheet, encoding or header row."""
        self._workspace.change_table(*self._reading(source, self.read_again))

    def add(self) -> None:
        if self._workspace.table and (path := self._ask_to_open(self._workspace.say("Add another file"))):
            self.add_source(source_at(path))

    def add_source(self, source: Source) -> None:
        self._add(*self._reading(source, self.add_source))

    def add_pasted(self) -> None:
        if read := self._pasted():
            self._add(read, self._workspace.refused.emit)

    def apply(self) -> None:
        """Put new files under the study that is open."""
        choose = partial(self._ask_to_open, self._workspace.say("Choose the new data"))
        if self._workspace.evaluation:
            self.unless_work_is_lost(partial(ApplyDialog, self._window, self._workspace, choose))

    def save(self, then: Callable[[], object] | None = None, *, ask: bool = False) -> None:
        workspace, say, path = self._workspace, self._workspace.say, self._workspace.study_path
        if workspace.study is None:
            return
        if path and not ask:
            self.save_to(path, then, may_replace=False)
            return
        heading, kinds = say("Save the study (it holds patient data)"), f"{say('MedEval study')} (*{SUFFIX})"
        if path := self.exports.ask(heading, path.name if path else self.exports.stem + SUFFIX, kinds):
            target = path if is_study(path) else path.with_name(path.name + SUFFIX)
            if target != path and target.exists():  # the picker asked about another name
                workspace.refused.emit(Problem("output_exists", file=target.name))
            else:
                self.save_to(target, then, may_replace=True)

    def save_to(self, path: Path, then: Callable[[], object] | None = None, *, may_replace: bool) -> None:
        """Write the study. Unless it `may_replace`, a file that this window has not seen is asked about."""
        workspace, study, seen = self._workspace, self._workspace.study, self._seen
        repeated_id = workspace.evaluation.repeated_id if workspace.evaluation else None
        if study is None:
            return

        def content(progress: Progress) -> bytes:
            made = study_bytes(study, repeated_id, progress)
            if not may_replace and file_digest(path) not in {None, *seen}:
                raise Problem("study_changed_on_disk", file=path.name)
            seen.add(hashlib.sha256(made).hexdigest())
            return made

        def done() -> None:
            workspace.mark_saved(study, path)
            if then:
                self.unless_work_is_lost(then)  # it may have been edited while it was written

        def refused(problem: Problem) -> None:
            if problem.code == "study_changed_on_disk":
                self._ask_which_to_keep(problem, path, then)
            else:
                workspace.refused.emit(problem)

        self.exports.write(path, content, "save", done, patient_data=True, refused=refused)

    def unless_work_is_lost(self, then: Callable[[], object]) -> None:
        if not self._workspace.unsaved:
            then()
            return
        say, buttons = self._workspace.say, QMessageBox.StandardButton
        box = message_box(self._window, say("Save this study first?"), QMessageBox.Icon.Question)
        box.setInformativeText(say("A study keeps your choices and the columns in use, so it holds patient data."))
        box.setStandardButtons(buttons.Save | buttons.Discard | buttons.Cancel)
        box.button(buttons.Discard).setText(say("Do not save"))
        box.finished.connect(
            lambda answer: self.save(then) if answer == buttons.Save else answer == buttons.Discard and then()
        )
        box.open()

    def _ask_which_to_keep(self, problem: Problem, path: Path, then: Callable[[], object] | None) -> None:
        say, buttons = self._workspace.say, QMessageBox.StandardButton
        box = message_box(self._window, problem_text(problem, say))
        box.setInformativeText(say("Replacing it loses those changes. Save under another name to keep both."))
        box.setStandardButtons(buttons.Save | buttons.Discard | buttons.Cancel)
        box.button(buttons.Save).setText(say("Save under another name…"))
        box.button(buttons.Discard).setText(say("Replace it"))
        box.setDefaultButton(buttons.Save)

        def answered(answer: int) -> None:
            if answer == buttons.Save:
                self.save(then, ask=True)
            elif answer == buttons.Discard:
                self.save_to(path, then, may_replace=True)

        box.finished.connect(answered)
        box.open()

    def _open_study(self, path: Path) -> None:
        seen: set[str | None] = set()

        def study(progress: Progress) -> Study:
            seen.add(file_digest(path))
            return with_other_columns(read_study(path, SETTINGS, progress), path.parent, progress)

        def opened() -> None:
            self._seen = seen

        self._workspace.load(study, self._workspace.refused.emit, path.absolute(), opened)

    def _open_table(self, source: Source) -> None:
        self._load(*self._reading(source, self._open_table))

    def _reading(self, source: Source, again: Callable[[Source], None]) -> tuple[Callable[[Progress], Table], Refused]:
        """Return the work of reading that file, and what to do if it is refused."""
        return partial(read_source, source), asking_encoding(self._window, self._workspace, source, again)

    def _load(self, read: Callable[[Progress], Table], refused: Refused) -> None:
        question = Accuracy(intervals=self._workspace.question.intervals)
        self._workspace.load(lambda progress: proposed(new_study(read(progress), question)), refused, None)

    def _add(self, read: Callable[[Progress], Table], refused: Refused) -> None:
        workspace, table = self._workspace, self._workspace.table
        if table is None:
            return

        def work(progress: Progress) -> tuple[Table, Join]:
            other = read(progress)
            return other, propose_join(table, other)

        def ask(outcome: tuple[Table, Join]) -> None:
            JoinDialog(self._window, workspace, *outcome, self.add_source)

        workspace.jobs.start(workspace, "open", work, ask, refused)

    def _pasted(self) -> Callable[[Progress], Table] | None:
        text = QGuiApplication.clipboard().text()
        if len(text.strip().splitlines()) < 2:
            self._workspace.refused.emit(Problem("nothing_to_paste"))
            return None
        source = Source(self._workspace.say("Pasted cells"), "", "utf-8", separator="\t")  # as Excel copies them
        return partial(table_from_bytes, text.encode(errors="replace"), source)

    def _remember(self) -> None:
        workspace, table = self._workspace, self._workspace.table
        path = workspace.study_path or (table.source.path if table and not is_invented(table.source) else None)
        if path:
            recent = tuple(dict.fromkeys((str(path), *workspace.settings.recent)))[:MOST_RECENT]
            workspace.change_settings(folder=str(path.parent), recent=recent)

    def _ask_to_open(self, heading: str, kinds: str = "") -> Path | None:
        say, folder = self._workspace.say, self._workspace.settings.folder
        kinds = kinds or f"{say('Tables')} ({_TABLES})"
        return ask_file_to_open(self._window, say, heading, folder, f"{kinds};;{say('All files')} (*)")
