"""Reading and hashing a command's large file while the program is still loading, on the core that would be idle."""

import contextlib
import hashlib
import threading
from pathlib import Path

from medeval_gui.tables import limits

_WORTH_IT = 1 << 23


class ReadAhead(threading.Thread):
    def __init__(self, path: Path) -> None:
        super().__init__(daemon=True)
        self._path = path
        self.found: tuple[bytes, str] | None = None

    def run(self) -> None:
        with contextlib.suppress(OSError, MemoryError):  # the usual reading then says why
            data = self._path.read_bytes()
            self.found = data, hashlib.sha256(data).hexdigest()


_STARTED: dict[Path, ReadAhead] = {}


def start(path: Path) -> None:
    with contextlib.suppress(OSError, ValueError):
        if path.suffix.lower() in (".csv", ".tsv", ".txt") and _WORTH_IT < path.stat().st_size <= limits.FILE_BYTES:
            _STARTED[path.absolute()] = reader = ReadAhead(path)
            reader.start()


def take(path: Path | None) -> tuple[bytes, str] | None:
    """Return its bytes and their SHA-256, once, if they were read ahead."""
    if path is None or (reader := _STARTED.pop(path, None)) is None:
        return None
    reader.join()
    return reader.found
