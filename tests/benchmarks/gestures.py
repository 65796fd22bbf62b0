"""Timing the real window, of this checkout or of a release: the frames of a drag, and the stalls during other work."""

import gc
import os
import sys
import tempfile
import time
import traceback
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QGraphicsView, QMainWindow, QSlider

_LEFT = Qt.MouseButton.LeftButton
_LONGEST_DRAG = 15
"""Ms for each move, after which a slow drag ends early."""
_BEHIND = {"slow", "offers", "readers", "classes"}
"""The lanes of jobs for which no one waits."""
_CALM = 0.1
"""Seconds without a job, after which the window has painted the outcome."""


class Wait(NamedTuple):
    seconds: float
    """Until the result is there. Resampling and the search for offers go on behind a usable window."""
    stall: float
    """The longest gap in ms between the ticks of a 1 ms timer, until every job has ended."""
    working: float
    """The ms of that gap for which the window's thread ran."""
    queued: float
    """Those for which it was ready, and no core was free. For the rest it was blocked, as by Python's lock."""


def in_the_program(run, use):
    """Start the program with its own `run` and settings that are thrown away, and call `use` with its window."""

    def fail(*fault):
        traceback.print_exception(*fault)
        os._exit(1)

    def start():
        sys.excepthook = fail
        (window,) = (each for each in app.topLevelWidgets() if isinstance(each, QMainWindow))
        window.showNormal()
        window.setGeometry(0, 0, 1366, 768)
        window.workspace.refused.connect(fail)
        QTest.qWait(100)
        use(window)
        app.exit()

    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"), home))
        app = QApplication(["MedEval"])
        QTimer.singleShot(1500, start)  # a user takes longer to choose a file
        gc.freeze()  # as the command does, once it has loaded
        run(None)


def waited(window, act, pause=0.0):
    """Return how long that took, and its longest stall. `pause` is how long the window may wait to start on it."""
    loop, timer, ticks = QEventLoop(), QTimer(interval=1), [time.perf_counter()]
    jobs, ready, busy, cpu = window.workspace.jobs.current, [], [], [_thread_clocks()]

    def tick():
        ticks.append(time.perf_counter())
        cpu.append(_thread_clocks())
        if jobs or not busy:
            busy.append(ticks[-1])
        if jobs.keys() <= _BEHIND:
            ready.append(ticks[-1])
        else:
            ready.clear()
        if ticks[-1] > max(busy[-1] + _CALM, ticks[1] + pause):
            loop.quit()

    timer.timeout.connect(tick)
    act()
    timer.start()
    loop.exec()
    timer.stop()
    gaps = 1000 * np.diff(np.column_stack([ticks, cpu]), axis=0)
    return Wait(ready[0] - ticks[0], *gaps[gaps[:, 0].argmax()].tolist())


def frames(control, moves=50):
    """Return the ms and CPU ms from each move of the mouse to the finished paint, where that repainted the control."""
    control.window().raise_()
    if isinstance(control, QSlider):
        control.setValue(control.maximum() // 2)
        surface, area, grip = control, control.rect(), control.rect().center()
    else:
        surface, area = control.viewport(), control.area
        grip = (control.handle_rect() if hasattr(control, "handle_rect") else area).center().toPoint()
    QTest.mousePress(surface, _LEFT, pos=grip)
    QTest.qWait(50)
    painted, times = _Painted(surface), []
    for move in range(moves):
        share = 0.1 + abs(move % 50 - 25) * 0.032
        painted.happened, start = False, _clocks()
        QTest.mouseMove(surface, QPoint(int(area.left() + area.width() * share), int(grip.y())))
        QApplication.processEvents()
        QApplication.processEvents()  # a scene posts its repaint from within the first round
        times += [(1000 * (_clocks() - start)).tolist()] if painted.happened else []
        if sum(wall for wall, _ in times) > _LONGEST_DRAG * moves:
            break
    QTest.mouseRelease(surface, _LEFT, pos=grip)
    surface.removeEventFilter(painted)
    assert times
    return times


def control_of(page, part):
    """Return the page's slider, or its plot of that name, or the plot of that panel."""
    if part == "slider":
        return next(each for each in page.findChildren(QSlider) if each.isVisible())
    found = getattr(page, part)
    return found if isinstance(found, QGraphicsView) else found.plot


def _clocks():
    return np.array([time.perf_counter(), time.process_time()])


def _thread_clocks():
    """Return the seconds for which this thread has run, and has waited for a core, as Linux counts them."""
    return time.thread_time(), int(Path("/proc/thread-self/schedstat").read_bytes().split()[1]) / 1e9


class _Painted(QObject):
    def __init__(self, widget):
        super().__init__()
        self.happened = False
        widget.installEventFilter(self)

    def eventFilter(self, _watched, event):
        self.happened |= event.type() == QEvent.Type.Paint
        return False
