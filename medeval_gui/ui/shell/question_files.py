"""Starting and opening a `QuestionWork`'s study, and the way to its table's steps and back."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from medeval_gui.problems import Progress
from medeval_gui.study.question import Accuracy
from medeval_gui.study.restoring import file_digest
from medeval_gui.study.study import Study, proposed
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell.desk import Detour, Errand
from medeval_gui.ui.shell.new_tables import load_study
from medeval_gui.ui.shell.question_work import Kept, QuestionWork
from medeval_gui.ui.shell.workspace import Workspace

if TYPE_CHECKING:
    from medeval_gui.ui.shell.files import Files


class QuestionFiles(QObject, Generic[Kept]):
    work: QuestionWork[Kept, Any]
    ON_THE_DATA_PAGE: str
    WAY_BACK: str
    """The line above that page, and its button."""

    def __init__(self, window: QWidget, workspace: Workspace, files: "Files") -> None:
        super().__init__(window)
        self._window, self._workspace, self._files = window, workspace, files

    def proposal(self, study: Study, progress: Progress) -> Kept:
        """Return the study of this kind that the tables seem to be."""
        raise NotImplementedError

    def example(self, progress: Progress) -> Kept:
        raise NotImplementedError

    def read(self, path: Path, progress: Progress) -> Kept:
        raise NotImplementedError

    def on_prepared_table(self, study: Kept, prepared: Study, progress: Progress) -> Kept:
        raise NotImplementedError

    def as_accuracy(self, study: Kept) -> Accuracy:
        """Return what the pages of a study of accuracy start from."""
        return Accuracy()

    def start(self) -> None:
        """Take the open tables for such a study. Their steps go along, so only more than those is asked about."""
        workspace = self._workspace

        def go_on() -> None:
            if study := workspace.study:
                is_as_opened = not (workspace.unsaved or workspace.study_path or study.waiting)
                take = partial(self.work.start_afresh, path=None, is_as_opened=is_as_opened)
                self.work.load(self, partial(self.proposal, study), take)

        if (errand := workspace.desk.errand) and errand.owner is self:
            errand.act()
        elif workspace.desk.waiting or workspace.study_path or workspace.question.analyses or workspace.recipe.review:
            self._files.saving.unless_work_is_lost(go_on)
        else:
            go_on()

    def open_example(self) -> None:
        take = partial(self.work.start_afresh, path=None, tab=self.work.navigation.tabs[1])
        self._files.saving.unless_work_is_lost(partial(self.work.load, self, self.example, take))

    def open(self, path: Path) -> None:
        seen: set[str | None] = set()

        def study(progress: Progress) -> Kept:
            seen.add(file_digest(path))
            return self.read(path, progress)

        def take(opened: Kept) -> None:
            self._files.saving.seen = seen
            self.work.start_afresh(opened, path.absolute(), self.work.navigation.tabs[1])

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
            def take(on_its_table: Kept) -> None:
                self.work.resume(study, standing, on_its_table)
                then()

            if prepared := workspace.study:
                self.work.load(self, partial(self.on_prepared_table, study, prepared), take)

        errand = Errand(
            lambda say: say(self.ON_THE_DATA_PAGE),
            lambda say: say(self.WAY_BACK),
            come_back,
            tuple(filter(None, [standing.path])),
            Detour(is_unsaved, come_back),
            owner=self,
        )
        ask = partial(QTimer.singleShot, 0, self, self._files.add)
        self._leave_for(study, Page.DATA, errand, ask if asks_for_a_file else lambda: None)

    def evaluate_as_one_table(self) -> None:
        if study := self.work.study:
            self._files.saving.unless_work_is_lost(partial(self._leave_for, study, Page.EVALUATE, None))

    def _leave_for(
        self, study: Kept, page: Page, errand: Errand | None, taken: Callable[[], None] = lambda: None
    ) -> None:
        def plain(_progress: Progress) -> Study:
            return proposed(study.plain.asking(self.as_accuracy(study)))

        load_study(self._workspace, plain, self.work.refused.emit, None, taken, page, errand)
