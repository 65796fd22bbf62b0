"""What stays in memory of studies and windows that are gone."""

import contextlib
import ctypes
import gc
import os
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from medeval_gui.results.scored import Scored
from medeval_gui.study.monitoring.log import Log
from medeval_gui.tables.table import Table


@contextlib.contextmanager
def collecting_by_hand():
    """As in the program, the collector does not run by itself. What other tests hold is set aside, and not seen."""
    gc.disable()
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()
        gc.enable()


def collect():
    """Free all that can be, also the last few figures: their caches cannot grow."""
    for module in [each for name, each in sys.modules.items() if name.startswith("medeval_gui")]:
        for each in vars(module).values():
            if hasattr(each, "cache_clear") and each.cache_info().maxsize:
                each.cache_clear()
    while gc.collect():  # a collected widget lets go of what its connections held
        pass


def data_left():
    """Return the kinds of table, log and ranked scores that something still holds."""
    collect()
    return [type(each).__name__ for each in gc.get_objects() if type(each) in (Table, Log, Scored)]


def widgets_left():
    """Return the names of those without a parent."""
    new = set(map(id, gc.get_objects()))
    alone = (each for each in QApplication.topLevelWidgets() if each.parent() is None and id(each) in new)
    return [f"{type(each).__name__} {each.accessibleName()}" for each in alone]


def megabytes():
    """Return the process's resident memory, where that is known, without what glibc keeps of freed memory."""
    if sys.platform != "linux":
        return 0
    ctypes.CDLL(None).malloc_trim(0)
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
