"""Reading a command's large text file while the program is still loading, on the core that would be idle."""

import contextlib
import hashlib
import importlib
import threading
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from medeval_gui.problems import Cancelled, Problem
from medeval_gui.tables import limits

if TYPE_CHECKING:
    from medeval_gui.tables.table import Source, Table

_WORTH_IT = 1 << 23
_FOR_PARSING = "medeval_gui.tables.read.files", "medeval_gui.tables.read.delimited", "pyarrow.csv", "pyarrow.compute"


class _Reader(threading.Thread):
    """It reads as if no option were given. Whatever goes wrong is left for the usual reading to meet and report."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path, self.loaded = path, threading.Event()
        self.table: Table | None = None
        self.is_wanted = True

    def run(self) -> None:
        with contextlib.suppress(OSError, MemoryError, Problem, Cancelled):
            data = self._path.read_bytes()
            digest = hashlib.sha256(data).hexdigest()
            self.loaded.wait()
            self._go_on(0.0)
            from medeval_gui.tables.read.files import source_at, table_from_bytes

            self.table = table_from_bytes(data, source_at(self._path), self._go_on, digest)

    def _go_on(self, _share: float) -> None:
        if not self.is_wanted:
            raise Cancelled

    def abandon(self) -> None:
        self.is_wanted = False
        self.loaded.set()
        self.join()


_STARTED: dict[Path, _Reader] = {}


def start(path: Path) -> None:
    """Start on it, and load what parsing needs before all else."""
    with contextlib.suppress(OSError, ValueError):
        if path.suffix.lower() in (".csv", ".tsv", ".txt") and _WORTH_IT < path.stat().st_size <= limits.FILE_BYTES:
            _STARTED[path.absolute()] = reader = _Reader(path)
            reader.start()
            for module in _FOR_PARSING:
                importlib.import_module(module)
            reader.loaded.set()


def take(source: "Source") -> "Table | None":
    """Return its table, once, if that was read ahead and nothing was chosen about how to read it."""
    if source.path is None or (reader := _STARTED.get(source.path)) is None:
        return None
    if (source.sheet, source.encoding, source.header_row) != (None, None, None):
        stop()
        return None
    reader.join()
    _STARTED.pop(source.path, None)
    return replace(reader.table, source=replace(reader.table.source, name=source.name)) if reader.table else None


def stop() -> None:
    """End any reading that nothing took, as after a misspelt option."""
    while _STARTED:
        _STARTED.popitem()[1].abandon()
