"""Starting and opening a reader study, and the way to its table's steps and back."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from medeval_gui.problems import Progress
from medeval_gui.study.examples import eight_doctors
from medeval_gui.study.question import Accuracy, Finding
from medeval_gui.study.readers.editing import on_prepared_table
from medeval_gui.study.readers.proposal import as_reader_study
from medeval_gui.study.readers.saved import opened_with_its_columns
from medeval_gui.study.readers.study import ReaderStudy
from medeval_gui.study.restoring import file_digest
from medeval_gui.study.study import Study, proposed
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.readers.work import ReaderTab, ReaderWork
from medeval_gui.ui.shell.desk import Detour, Errand
from medeval_gui.ui.shell.new_tables import load_study
from medeval_gui.ui.shell.workspace import Workspace

if TYPE_CHECKING:
    from medeval_gui.ui.shell.files import Files


class ReaderFiles(QObject):
    def __init__(self, window: QWidget, workspace: Workspace, files: "Files") -> None:
        super().__init__(window)
        self._workspace, self._files = workspace, files
        self.work = ReaderWork(workspace.desk)

    def start(self) -> None:
        """Take the open tables for a reader study. Their steps go along, so only more than those is asked about."""
        workspace = self._workspace

        def go_on() -> None:
            if study := workspace.study:
                is_as_opened = not (workspace.unsaved or workspace.study_path or study.waiting)
                take = partial(self.work.start_afresh, path=None, is_as_opened=is_as_opened)
                self.work.load(self, partial(as_reader_study, study), take)

        if detour := workspace.desk.detour:
            detour.come_back(lambda: None)
        elif workspace.study_path or workspace.question.analyses or workspace.recipe.review:
            self._files.saving.unless_work_is_lost(go_on)
        else:
            go_on()

    def open_example(self) -> None:
        take = partial(self.work.start_afresh, path=None, tab=ReaderTab.RESULTS)
        self._files.saving.unless_work_is_lost(partial(self.work.load, self, lambda _: eight_doctors(), take))

    def open(self, path: Path) -> None:
        seen: set[str | None] = set()

        def study(progress: Progress) -> ReaderStudy:
            seen.add(file_digest(path))
            return opened_with_its_columns(path, progress)

        def take(opened: ReaderStudy) -> None:
            self._files.saving.seen = seen
            self.work.start_afresh(opened, path.absolute(), ReaderTab.RESULTS)

        self.work.load(self, study, take)

    def prepare(self, *, asks_for_a_file: bool = False) -> None:
        """Turn to the Data page, to add files or steps. The study waits, with its file and its steps to undo."""
        if (study := self.work.study) is None:
            return
        workspace, standing, was_unsaved = self._workspace, self.work.standing, self.work.unsaved

        def is_unsaved() -> bool:
            return (
                was_unsaved or workspace.tables != (study.table,) or study.on(workspace.study or study.plain) != study
            )

        def come_back(then: Callable[[], object] = lambda: None) -> None:
            def take(on_its_table: ReaderStudy) -> None:
                self.work.resume(study, standing, on_its_table)
                then()

            if prepared := workspace.study:
                self.work.load(self, partial(on_prepared_table, study, prepared), take)

        errand = Errand(
            lambda say: say("Add files or steps here. The reader study's choices are kept."),
            lambda say: say("Back to the reader study"),
            come_back,
            tuple(filter(None, [standing.path])),
            Detour(is_unsaved, come_back),
        )
        ask = partial(QTimer.singleShot, 0, self, self._files.add)
        self._leave_for(study, Page.DATA, errand, ask if asks_for_a_file else lambda: None)

    def evaluate_as_one_table(self) -> None:
        if study := self.work.study:
            self._files.saving.unless_work_is_lost(partial(self._leave_for, study, Page.EVALUATE, None))

    def _leave_for(
        self, study: ReaderStudy, page: Page, errand: Errand | None, taken: Callable[[], None] = lambda: None
    ) -> None:
        def plain(_progress: Progress) -> Study:
            return proposed(study.plain.asking(Accuracy((Finding(study.question.roles.truth),))))

        load_study(self._workspace, plain, self.work.refused.emit, None, taken, page, errand)
