"""Work that is slower than a frame, done on another thread and on plain data."""

import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from shiboken6 import isValid

from medeval_gui.problems import THREAD_TURN, Cancelled, Problem, Progress
from medeval_gui.ui.shell.preloading import wait_for_preloading

Outcome = TypeVar("Outcome")
Refused = Callable[[Problem], None]


@dataclass(eq=False)
class Job:
    work: Callable[[Progress], Any]
    share: float = 0.0
    cancelled: bool = False
    outcome: Any = None
    error: Exception | None = None

    def run(self) -> None:
        try:
            self._report(0.0)
            self.outcome = self.work(self._report)
        except MemoryError:
            self.error = Problem("out_of_memory")
        except Exception as error:
            self.error = error

    def _report(self, share: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.share = share


class _Running(NamedTuple):
    owner: QObject
    lane: str
    job: Job
    thread: threading.Thread
    done: Callable[[Any], object]
    refused: Refused


class Jobs(QObject):
    """A lane runs one job at a time; a newer one cancels the older, whose outcome is dropped."""

    changed = Signal()
    _ended = Signal(int)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        sys.setswitchinterval(THREAD_TURN)
        self.current: dict[str, Job] = {}
        self._running: dict[int, _Running] = {}
        self._started = 0
        # A job waits until the window has done what it is in the middle of, which would take twice as long beside it.
        self._starter = QTimer(self, singleShot=True, interval=0)
        self._starter.timeout.connect(self._start_threads)
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        owner: QObject,
        lane: str,
        work: Callable[[Progress], Outcome],
        done: Callable[[Outcome], object],
        refused: Refused,
    ) -> None:
        """Start the work. Its outcome is dropped if `owner` is gone by then, as a closed dialog is."""
        self.cancel(lane)
        self._started += 1
        job, number = Job(work), self._started

        def run() -> None:
            job.run()
            self._ended.emit(number)

        thread = threading.Thread(target=run, name=f"medeval-{lane}")
        self.current[lane], self._running[number] = job, _Running(owner, lane, job, thread, done, refused)
        self._starter.start()
        self.changed.emit()

    def cancel(self, lane: str) -> None:
        if job := self.current.pop(lane, None):
            job.cancelled = True
            self.changed.emit()

    def wait(self) -> None:
        """Wait for all threads, as before the program ends, so that none outlives the objects it signals."""
        self._start_threads()
        for each in list(self._running.values()):
            each.thread.join()
        wait_for_preloading()

    def _start_threads(self) -> None:
        self._starter.stop()
        for each in list(self._running.values()):
            if each.thread.ident is None:
                each.thread.start()

    def _deliver(self, number: int) -> None:
        owner, lane, job, thread, done, refused = self._running.pop(number)
        thread.join()
        if job.cancelled:
            return
        del self.current[lane]
        self.changed.emit()
        problem = job.error if isinstance(job.error, Problem) else None
        if isValid(owner):
            if job.error is None:
                done(job.outcome)
            else:
                refused(problem or Problem("own_fault"))
        if job.error and not problem:
            raise job.error
