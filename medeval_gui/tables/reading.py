"""Opening a file. Its first bytes decide how it is read; its extension does not."""

import hashlib
from pathlib import Path

from medeval_gui.problems import Problem, Progress, no_progress
from medeval_gui.tables import limits
from medeval_gui.tables.delimited import read_delimited
from medeval_gui.tables.table import Source, Table
from medeval_gui.tables.workbook import read_workbook

_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_FILES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"\x1f\x8b", b"Rar!", b"7z\xbc\xaf")


def read_table(
    path: Path,
    sheet: str | None = None,
    encoding: str | None = None,
    header_row: int | None = None,
    progress: Progress = no_progress,
) -> Table:
    data = read_file(path)
    source = Source(shown_name(path), hashlib.sha256(data).hexdigest(), encoding, sheet, header_row=header_row)
    if not data:
        raise Problem("no_rows", file=source.name)
    if data.startswith(_WORKBOOK):
        return read_workbook(data, source, progress)
    if data.startswith(_OTHER_FILES) or data[128:132] == b"DICM":
        raise Problem("not_a_table", file=source.name)
    if sheet is not None:
        raise Problem("sheet_in_text_file", file=source.name)
    return read_delimited(data, source, progress)


def shown_name(path: Path) -> str:
    """The file's name, safe to write as UTF-8 even where the file system's bytes are not."""
    return path.name.encode(errors="replace").decode()


def read_file(path: Path) -> bytes:
    name = shown_name(path)
    try:
        if path.is_dir():
            raise Problem("not_a_table", file=name)
        if path.stat().st_size > limits.FILE_BYTES:
            raise Problem("file_too_large", file=name, limit=limits.FILE_BYTES // 1024**3)
        return path.read_bytes()
    except FileNotFoundError:
        raise Problem("file_not_found", file=name) from None
    except OSError:
        raise Problem("file_unreadable", file=name) from None
