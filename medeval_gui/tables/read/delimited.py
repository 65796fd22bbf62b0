"""CSV and other text with one row a line.

Arrow reads the text piece by piece. The first rows, and any piece with ragged rows or doubtful quotation marks, go to
the `csv` module, which can say exactly what is wrong and where.
"""

import codecs
import csv
import io
import itertools
import re
from collections import Counter, deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from statistics import mode
from typing import cast

import numpy as np

from medeval_gui.problems import Problem, Progress
from medeval_gui.tables import limits
from medeval_gui.tables.cells.column import Cells
from medeval_gui.tables.read.assemble import Rows, assemble
from medeval_gui.tables.read.header import SEARCHED_ROWS
from medeval_gui.tables.read.row_names import has_row_names
from medeval_gui.tables.read.stray_quotes import any_swallows_rows, swallows_rows
from medeval_gui.tables.table import Source, Table

_SEPARATORS = "\t;,|"
_MARKUP = re.compile(r"\s*(<(!doctype|html|\?xml|table|meta|head|style|body|div)\b|mime-version:)", re.IGNORECASE)
_LINE = re.compile(rb"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_FIRST_PIECE, _PIECE = 1 << 14, 1 << 21
_PIECES_AHEAD = 4
_LONGEST_REPORT = 1_000
"""In lines. A longer one is read too, but not by Arrow."""

csv.field_size_limit(2**31 - 1)  # a cell may hold a whole report


def read_delimited(text: bytes, source: Source, progress: Progress) -> Table:
    """Return the table in this UTF-8."""
    lines = [line[0].decode() for line in itertools.islice(_LINE.finditer(text), SEARCHED_ROWS)]
    if _MARKUP.match("".join(lines[:20])):
        raise Problem("web_page", file=source.name)
    _refuse_zero_bytes(text, source)
    separator = source.separator or _separator(lines)
    _refuse_too_much(text, separator, progress)
    rows = _rows(text, separator, progress)
    top = cast(list[list[str]], list(itertools.islice(rows, SEARCHED_ROWS)))
    if source.header_row in (None, 1) and has_row_names(top, lines, separator):
        top[0], source = ["", *top[0]], replace(source, header_row=1, row_names=True)
    return assemble(itertools.chain(top, rows), source)


def _refuse_zero_bytes(text: bytes, source: Source) -> None:
    """Refuse the block of them that a crash or broken copy leaves where rows were, though the rest may fit."""
    if (at := text.find(b"\0")) >= 0:
        line = max(text.count(b"\n", 0, at), text.count(b"\r", 0, at)) + 1
        if line == 1:
            raise Problem("not_a_table", file=source.name)
        raise Problem("zero_bytes", file=source.name, line=str(line))


def _refuse_too_much(text: bytes, separator: str, progress: Progress) -> None:
    """Refuse a huge table by its line ends and separators outside quotation marks, before it takes up memory."""
    if len(text) <= limits.CELLS:
        return
    line_end = ord("\n" if b"\n" in text else "\r")
    rows, separators, quoted = 0, 0, np.zeros(1, bool)
    for start in range(0, len(text), _PIECE):
        progress(0.0)
        letters = np.frombuffer(text[start : start + _PIECE], np.uint8)
        quoted = np.logical_xor.accumulate(letters == ord('"')) ^ quoted[-1]
        separating = (letters == ord(separator)) & ~quoted
        if separator == " ":  # several are one, and an indent is none
            separating[1:] &= letters[:-1] > ord(" ")
        rows += int(np.count_nonzero((letters == line_end) & ~quoted))
        separators += int(np.count_nonzero(separating))
        limits.check_shape(rows - SEARCHED_ROWS, round(separators / (rows + 1)) + 1)


def _separator(lines: list[str]) -> str:
    """Return the one that splits the most lines into the same number of cells."""

    def agreement(separator: str) -> int:
        widths = Counter(len(row) for row in csv.reader(lines, delimiter=separator, skipinitialspace=True) if row)
        split = sum(count for width, count in widths.items() if width > 1)
        if 2 * split < widths.total() or not split:
            return 0
        return split + max(count for width, count in widths.items() if width > 1)

    if (
        len(lines) > 1
        and "," not in lines[0]
        and all(re.fullmatch(r"-?\d+,\d+%?|", line.strip()) for line in lines[1:])
    ):
        return "\t"  # one named column of decimal commas
    try:
        best = max(_SEPARATORS, key=agreement)
        return best if agreement(best) or not agreement(" ") else " "
    except csv.Error:
        return ","  # the reader meets the same fault and names its row


def _rows(text: bytes, separator: str, progress: Progress) -> Iterator[Rows]:
    """Yield the rows: singly while the header is sought, and then as columns wherever Arrow can read a piece."""
    start, done, filled, size = 0, 0, 0, _FIRST_PIECE
    while start < len(text):
        progress(start / len(text))
        if filled > SEARCHED_ROWS:
            before = start
            for end, columns in _even_pieces(text, start, size, separator):
                progress(start / len(text))
                start, done, size = end, done + len(columns[0]), min(8 * size, _PIECE)
                yield columns
            if start > before:
                continue
            if size > _PIECE // 16:
                size //= 8  # the odd rows may be few, as in a footer
                continue
        rows, start = _single_rows(text, start, _end_of_row(text, start, size), separator, done)
        if filled <= SEARCHED_ROWS:
            filled += sum(any(map(str.strip, row)) for row in rows)
        done += len(rows)
        yield from rows


def _even_pieces(text: bytes, start: int, size: int, separator: str) -> Iterator[tuple[int, tuple[Cells, ...]]]:
    """Yield the end and the columns of one small piece, or of full ones, two at a time, until Arrow cannot read one."""
    ends, ahead = [start], deque[Future[tuple[Cells, ...] | None]]()
    with ThreadPoolExecutor(2) as pool:
        for done in itertools.count(1) if size == _PIECE else (1,):
            while ends[-1] < len(text) and len(ahead) < min(done, _PIECES_AHEAD):
                ends.append(_end_of_row(text, ends[-1], size))
                ahead.append(pool.submit(_even_columns, memoryview(text)[ends[-2] : ends[-1]], separator))
            if not (ahead and (columns := ahead.popleft().result())):
                return
            yield ends[done], columns


def _end_of_row(text: bytes, start: int, size: int) -> int:
    """Return the first line end after so many bytes that seems to be outside quotation marks, if one is near."""
    first = end = text.find(b"\n", start + size) + 1 or len(text)
    marks = int(np.count_nonzero(np.frombuffer(text, np.uint8, end - start, start) == ord('"')))
    for _ in range(_LONGEST_REPORT):
        if marks % 2 == 0:
            return end
        start, end = end, text.find(b"\n", end) + 1 or len(text)
        marks += text.count(b'"', start, end)
    return first


def _even_columns(piece: memoryview, separator: str) -> tuple[Cells, ...] | None:
    """Return its columns; `None` unless all rows are equally wide, and the `csv` module would read them alike."""
    import pyarrow as pa
    from pyarrow import csv as arrow_csv

    if piece[-1] != ord("\n") or bytes(piece[:3]) == codecs.BOM_UTF8:
        return None
    try:
        table = arrow_csv.read_csv(
            pa.BufferReader(piece),
            arrow_csv.ReadOptions(autogenerate_column_names=True, use_threads=False, block_size=len(piece)),
            arrow_csv.ParseOptions(delimiter=separator, ignore_empty_lines=False, newlines_in_values=True),
            arrow_csv.ConvertOptions(default_column_type=pa.large_string()),
        )
    except pa.ArrowInvalid:
        return None
    columns = [Cells(*(chunk for chunk in column.chunks if len(chunk))) for column in table.columns]
    if len(columns) < 2 or (separator == " " and not all(cells.lengths().all() for cells in columns)):
        return None  # several spaces are one separator
    letters = [b"".join(chunk.buffers()[2] for chunk in cells.chunks) for cells in columns]
    if any(b"\n" in each or b"\r" in each for each in letters) and (
        not _is_well_quoted(piece, separator) or any_swallows_rows(columns, separator)
    ):
        return None
    if any(b'"' in each and cells.matching('^ +"').any() for each, cells in zip(letters, columns, strict=True)):
        return None  # Arrow takes a quotation mark after an indent for text
    pairs = zip(letters, columns, strict=True)
    return tuple(cells.changed("ascii_ltrim", characters=" ") if b" " in each else cells for each, cells in pairs)


def _is_well_quoted(piece: memoryview, separator: str) -> bool:
    """Return whether every cell that opens with a quotation mark ends with one. Arrow forgives any that does not."""
    import pyarrow as pa

    quoted = r'"(?:[^"\r]|""|\r\n)*"'
    cell = rf'(?:{quoted}|[^"\r\n{separator}][^\r\n{separator}]*|)'
    ends = pa.py_buffer(np.array([0, len(piece)], np.int64))
    whole = pa.Array.from_buffers(pa.large_binary(), 1, [None, ends, pa.py_buffer(piece)])
    return bool(Cells(whole).matching(rf"^(?:{cell}(?:[{separator}]|\r?\n))*$")[0])


def _single_rows(text: bytes, start: int, end: int, separator: str, done: int) -> tuple[list[list[str]], int]:
    """Return the rows that begin in that piece, and where the last of them ends. `done` rows came before."""
    lines = list(io.StringIO(text[start:end].decode(), newline=""))

    def further_lines() -> Iterator[str]:
        nonlocal end
        for line in _LINE.finditer(text, end):
            end = line.end()
            yield line[0].decode()

    # Strict, because a quotation mark that is never closed would swallow the rows after it.
    reader = csv.reader(
        itertools.chain(lines, further_lines()), delimiter=separator, skipinitialspace=True, strict=True
    )
    rows: list[list[str]] = []
    of_several_lines: list[int] = []
    while (line := reader.line_num) < len(lines):
        try:
            row: list[str] | None = next(reader)
        except csv.Error:
            row = _with_quoted_word(lines[line], separator) if reader.line_num == line + 1 else None
        if row is None:
            _refuse_swallowed(rows, of_several_lines, separator, done)
            raise Problem("quote_unbalanced", row=str(done + len(rows) + 1))
        if reader.line_num > line + 1:
            of_several_lines.append(len(rows))
        rows.append(row)
    _refuse_swallowed(rows, of_several_lines, separator, done)
    return rows, end


def _refuse_swallowed(rows: list[list[str]], of_several_lines: list[int], separator: str, done: int) -> None:
    """Refuse the first of the rows at those places that has other rows in one of its cells."""
    width = mode(len(row) for row in rows if row) if of_several_lines else 0
    for at in of_several_lines:
        if swallows_rows(rows[at], separator, width):
            raise Problem("quote_unbalanced", row=str(done + at + 1))


def _with_quoted_word(line: str, separator: str) -> list[str] | None:
    """Return the cells of a line such as `1,"tree-in-bud" pattern` as Excel reads it, unless a mark is left open."""
    row = next(csv.reader([line.rstrip("\r\n") + "\n"], delimiter=separator, skipinitialspace=True))
    return None if "\n" in row[-1] or line.count('"') % 2 else row
