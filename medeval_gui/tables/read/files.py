"""Opening a file. Its first bytes decide how it is read; its extension does not.

A reader is loaded when a file needs it, so that the empty window waits for none.
"""

import contextlib
import hashlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from medeval_gui.problems import Problem, Progress, no_progress
from medeval_gui.tables import limits
from medeval_gui.tables.read import ahead
from medeval_gui.tables.read.encoding import as_utf_8
from medeval_gui.tables.read.json_text import is_json
from medeval_gui.tables.read.places import member_bytes
from medeval_gui.tables.read.places import shown_name as shown_name
from medeval_gui.tables.read.places import source_at as source_at
from medeval_gui.tables.read.signatures import package_of
from medeval_gui.tables.table import Source, Table

_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_FILES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"\x1f\x8b", b"Rar!", b"7z\xbc\xaf")


def read_table(
    path: Path, sheet: str | None = None, encoding: str | None = None, header_row: int | None = None
) -> Table:
    return read_source(replace(source_at(path), sheet=sheet, encoding=encoding, header_row=header_row))


def read_source(source: Source, progress: Progress = no_progress) -> Table:
    return ahead.take(source) or table_from_bytes(bytes_of(source), source, progress)


def bytes_of(source: Source) -> bytes:
    assert source.path is not None
    return member_bytes(source) if source.member else read_file(source.path)


def opening_text(source: Source, encoding: str) -> str:
    """Return the first lines, for a person to judge an encoding by."""
    with contextlib.suppress(Problem):
        if source.member:
            return member_bytes(source)[:4096].decode(encoding, "replace")
    with contextlib.suppress(OSError), (source.path or Path()).open("rb") as file:
        return file.read(4096).decode(encoding, "replace")
    return ""


def table_from_bytes(data: bytes, source: Source, progress: Progress = no_progress, digest: str | None = None) -> Table:
    """Return the table. `source` names the data, and says what the user chose about reading them."""
    unread = replace(source, hidden_rows=0, hidden_sheets=(), uncalculated=(), row_names=False)
    with ThreadPoolExecutor(1) as beside:
        hashing = beside.submit(lambda: digest or hashlib.sha256(data).hexdigest())
        table = _parsed(data, unread, progress)
    return replace(table, source=replace(table.source, sha256=hashing.result()))


def _parsed(data: bytes, source: Source, progress: Progress) -> Table:
    if not data:
        raise Problem("no_rows", file=source.name)
    if data.startswith(_WORKBOOK):
        from medeval_gui.tables.read.workbook import read_workbook

        return read_workbook(data, source, progress)
    if data.startswith(_OTHER_FILES) or data[128:132] == b"DICM":
        raise Problem("not_a_table", file=source.name)
    if source.sheet is not None:
        raise Problem("sheet_in_text_file", file=source.name)
    if package_of(data):
        from medeval_gui.tables.read.workbook import read_statistics

        return read_statistics(data, source, progress)
    return _read_text(data, source, progress)


def _read_text(data: bytes, source: Source, progress: Progress) -> Table:
    from medeval_gui.tables.read.delimited import read_delimited

    text, encoding = as_utf_8(data, source)
    source = replace(source, encoding=encoding)
    try:
        if is_json(text) and not source.separator and b"\0" not in text:
            from medeval_gui.tables.read.json_table import read_json

            return read_json(text, source, progress)
        return read_delimited(text, source, progress)
    except UnicodeError:
        raise Problem("encoding_wrong", file=source.name, encoding=encoding) from None


def read_file(path: Path) -> bytes:
    name = shown_name(path)
    try:
        if path.is_dir():
            raise Problem("not_a_table", file=name)
        _check_size(path.stat().st_size, name)
        with path.open("rb") as file:
            return file.read() if path.is_file() else read_stream(file, name)
    except FileNotFoundError:
        raise Problem("file_not_found", file=name) from None
    except OSError:
        raise Problem("file_unreadable", file=name) from None


def read_stream(stream: BinaryIO, name: str) -> bytes:
    """Return its bytes, whose number is not known beforehand."""
    data = bytearray()
    while block := stream.read(1 << 20):
        data += block
        _check_size(len(data), name)
    return bytes(data)


def _check_size(size: int, name: str) -> None:
    if size > limits.FILE_BYTES:
        raise Problem("file_too_large", file=name, limit=limits.FILE_BYTES // 1024**3)
