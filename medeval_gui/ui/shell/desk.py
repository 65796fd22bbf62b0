"""What all kinds of work share in one window: the settings, the jobs, and which of them is in view."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QObject, QSettings, Signal

from medeval_gui.present.words.wording import Wording
from medeval_gui.ui.shell.jobs import Jobs
from medeval_gui.ui.shell.settings import load_settings, save_settings

if TYPE_CHECKING:
    from medeval_gui.ui.shell.work import AnyWork

_WRITING = frozenset({"export", "save"})


class Detour(NamedTuple):
    """Another kind of study waits while its table is prepared, and it is that one which can be saved or lost."""

    is_unsaved: Callable[[], bool]
    come_back: Callable[[Callable[[], object]], None]
    """Returns to it, and then calls its argument."""


class Errand(NamedTuple):
    """What the open study was opened for, where that lies in another kind of work, and the button that leads there."""

    text: Callable[[Wording], str]
    action: Callable[[Wording], str]
    act: Callable[[], object]
    files: tuple[Path, ...] = ()
    """Those that it needs, and that no output may replace."""
    detour: Detour | None = None
    left_behind: Detour | None = None
    """A study that waits while this one, which is saved by itself, is open. Either can be lost."""
    owner: object = None
    """Whatever made the errand, and knows the way back."""
    file_name: Callable[[Wording, str], str] = lambda _, stem: stem
    """What its files are called, so that they do not take the names of the other study's."""
    acts_at_once: bool = False
    """Whether files that are already one table need no press of the button."""


def _go_on(go_on: Callable[[], object]) -> None:
    go_on()


class Desk(QObject):
    work_changed = Signal()
    """Another kind of work is in view."""
    study_leaving = Signal()
    """The study, or its table, is about to be replaced."""
    file_changed = Signal()
    """The study in view was opened or saved."""
    wording_changed = Signal()
    settings_changed = Signal()
    topic_wanted = Signal(object)
    """A `Topic` to open."""
    cancelled = Signal()
    """The user stopped all work, so nothing may go on saying that it is under way."""
    refused = Signal(object)
    """A `Problem` that changed nothing."""

    work: "AnyWork"
    """The one in view. Only it holds a study."""

    def __init__(self, store: QSettings, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.store, self.settings, self.jobs = store, load_settings(store), Jobs(self)
        self.errand: Errand | None = None
        self.before_losing_work: Callable[[Callable[[], object]], None] = _go_on
        """Asks the user, and calls its argument unless the answer is to stay."""

    @contextlib.contextmanager
    def turning_to(self, work: "AnyWork") -> Iterator[None]:
        """Let go of another kind's study and, once this kind has taken its own, show that."""
        is_other = work is not self.work
        if is_other:
            self.stop()
            self.work.forget()
            self.work = work
        yield
        if is_other:
            self.work_changed.emit()

    def clear(self, empty: "AnyWork") -> None:
        """Let go of the study, and show that kind of work without one."""
        self.study_leaving.emit()
        self.stop()
        self.work.forget()
        self.work, self.errand = empty, None
        empty.reword()
        self.work_changed.emit()

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        save_settings(self.settings, self.store)
        self.settings_changed.emit()

    @property
    def detour(self) -> Detour | None:
        return self.errand.detour if self.errand else None

    @property
    def waiting(self) -> Detour | None:
        """The study of another kind that is held meanwhile, in either way."""
        return (self.errand.detour or self.errand.left_behind) if self.errand else None

    @property
    def unsaved(self) -> bool:
        """Whether closing would lose anything, of the study in view or of one that waits."""
        return self.work.unsaved or (self.waiting is not None and self.waiting.is_unsaved())

    @property
    def is_writing(self) -> bool:
        return not _WRITING.isdisjoint(self.jobs.current)

    def stop(self) -> None:
        """Cancel all jobs but the writing of files, without waiting for them to end."""
        for lane in self.jobs.current.keys() - _WRITING:
            self.jobs.cancel(lane)
