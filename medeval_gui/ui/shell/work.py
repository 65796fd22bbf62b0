"""A kind of work, as the window's frame knows it: a study to name, undo, save and report, under tabs of its own."""

from collections.abc import Callable
from enum import Enum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

from PySide6.QtCore import QObject, Signal

from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem, Progress
from medeval_gui.study.report_settings import ReportSettings
from medeval_gui.ui.shell.desk import Desk
from medeval_gui.ui.shell.history import History
from medeval_gui.ui.shell.navigation import TabChoice
from medeval_gui.ui.shell.settings import Settings

if TYPE_CHECKING:
    from medeval_gui.present.blocks import Document, Picture
    from medeval_gui.ui.shell.files import Files
    from medeval_gui.ui.shell.screen import Screen

Content = Callable[[Progress], bytes]
"""Work for any thread that gives a file's bytes."""


class Output(Enum):
    PDF, WORD, WORKBOOK = ".pdf", ".docx", ".xlsx"


class Reported(Protocol):
    @property
    def report(self) -> ReportSettings: ...


Kept = TypeVar("Kept", bound=Reported)


class Standing(NamedTuple, Generic[Kept]):
    """A study's file, what that holds, and the steps that can be undone."""

    path: Path | None
    on_disk: Kept | None
    history: History[Kept]


class Work(QObject, Generic[Kept]):
    """The only owner of its kind's state. A method makes a new frozen study, computes, and emits a signal."""

    data_changed = Signal()
    """Anything may have changed. There may be no result."""
    result_changed = Signal(object)
    """A new result: after `data_changed`, and alone for a change as small as a frame of a drag."""
    opened = Signal()
    saved = Signal()

    navigation: TabChoice

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.desk, self.jobs, self.say = desk, desk.jobs, desk.settings.window_wording
        self.refused, self.cancelled, self.topic_wanted = desk.refused, desk.cancelled, desk.topic_wanted
        self.wording_changed, self.settings_changed = desk.wording_changed, desk.settings_changed
        self.change_settings = desk.change_settings
        self.study: Kept | None = None
        self.study_path: Path | None = None
        self.history = History[Kept]()
        self.obstacle: Problem | None = None
        """Why there is no result. With a study, and neither this nor a result, work is under way."""
        self._on_disk: Kept | None = None
        self.opened.connect(desk.file_changed)
        self.saved.connect(desk.file_changed)
        desk.settings_changed.connect(self.reword)

    @property
    def settings(self) -> Settings:
        return self.desk.settings

    @property
    def name(self) -> str:
        """What the study is called until it has a file."""
        raise NotImplementedError

    @property
    def is_invented(self) -> bool:
        """Return whether it is an example, which is no loss."""
        raise NotImplementedError

    @property
    def source_path(self) -> Path | None:
        """The one file that would open it again, until it is saved."""
        return None

    @property
    def can_report(self) -> bool:
        raise NotImplementedError

    @property
    def views(self) -> object:
        """What the report takes from the screen, and not from the study."""
        return None

    @property
    def unsaved(self) -> bool:
        if self.study and (detour := self.desk.detour):
            return detour.is_unsaved()
        return self.study is not None and self.would_be_lost(self.study)

    def would_be_lost(self, study: Kept) -> bool:
        """Return whether this form of the open study is in no file, and is more than an example."""
        return study != self._on_disk and (self.study_path is not None or not self.is_invented)

    @property
    def standing(self) -> Standing[Kept]:
        return Standing(self.study_path, self._on_disk, self.history)

    def screen(self, files: "Files") -> "Screen":
        """Return its pages, newly built."""
        raise NotImplementedError

    def saved_form(self) -> Content:
        raise NotImplementedError

    def output(self, kind: Output) -> Content | None:
        """Return the work that gives it, or `None` while there is nothing to report."""
        raise NotImplementedError

    def document(self) -> Callable[[Progress], "Document"] | None:
        """Return the work that gives the report, for its preview."""
        raise NotImplementedError

    def figures(self) -> Callable[[Progress], list["Picture"]] | None:
        """Return the work that gives the report's figures."""
        raise NotImplementedError

    def files_to_spare(self) -> Callable[[Path], list[Path]]:
        """Return what tells, on any thread, which files an output must not replace."""
        raise NotImplementedError

    def change_report(self, report: ReportSettings, *, continuing: bool = False) -> None:
        raise NotImplementedError

    def undo(self, *, back: bool = True) -> None:
        raise NotImplementedError

    def side_effect(self) -> str:
        """Return what the last change did besides what was asked for, if the user might overlook it."""
        return ""

    def announce(self) -> None:
        """Tell every panel the whole state, as a newly built one needs."""
        self.data_changed.emit()

    def prepare_again(self) -> None:
        """Start on the result. The old one must not stand beside a study that has changed."""
        raise NotImplementedError

    def load(self, owner: QObject, make: Callable[[Progress], Kept], take: Callable[[Kept], object]) -> None:
        """Make a study to start afresh with. If the open one is edited meanwhile, that is asked about."""
        desk, before = self.desk, self.desk.work.study

        def done(study: Kept) -> None:
            if desk.work.study == before:
                take(study)
            else:
                desk.before_losing_work(partial(take, study))

        desk.jobs.start(owner, "open", make, done, desk.refused.emit)

    def mark_saved(self, study: Kept, path: Path) -> None:
        if self.study and study in (self.study, *(step.study for step in (*self.history.past, *self.history.future))):
            self._on_disk, self.study_path = study, path
            self.saved.emit()

    def forget(self) -> None:
        """Let go of the study, without a signal: its pages are leaving too."""
        self.study, self._on_disk, self.study_path, self.history = None, None, None, History()

    def wording(self) -> Wording:
        return self.settings.window_wording

    def reword(self) -> None:
        if (say := self.wording()) != self.say:
            self.say = say
            self.wording_changed.emit()

    def cancel(self) -> None:
        lanes = list(self.jobs.current)
        for lane in lanes:
            self.jobs.cancel(lane)
        if "prepare" in lanes:
            self._give_up()
        self.cancelled.emit()

    def close(self) -> None:
        """End all jobs. A file that is being written is finished first."""
        self.desk.stop()
        self.jobs.wait()

    def _give_up(self) -> None:
        """Say that the result, which the lane `prepare` was computing, is not coming."""
        raise NotImplementedError


AnyWork = Work[Any]
