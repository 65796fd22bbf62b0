"""CSV and other text with one row a line.

Arrow reads the text piece by piece. The first rows, and any piece with ragged rows or cells of several lines, go to
the `csv` module, which can say exactly what is wrong and where.
"""

import codecs
import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from medeval_gui.problems import Problem, Progress
from medeval_gui.tables import limits
from medeval_gui.tables.cells.column import Cells
from medeval_gui.tables.read.assemble import Rows, assemble
from medeval_gui.tables.read.encoding import as_utf_8
from medeval_gui.tables.read.header import SEARCHED_ROWS
from medeval_gui.tables.read.stray_quotes import swallows_rows
from medeval_gui.tables.table import Source, Table

_SEPARATORS = "\t;,|"
_MARKUP = re.compile(r"\s*(<(!doctype|html|\?xml|table|meta|head|style|body|div)\b|mime-version:)", re.IGNORECASE)
_LINE = re.compile(rb"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_FIRST_PIECE, _PIECE = 1 << 14, 1 << 23

csv.field_size_limit(2**31 - 1)  # a cell may hold a whole report


def read_delimited(data: bytes, source: Source, progress: Progress) -> Table:
    text, encoding = as_utf_8(data, source)
    try:
        top = [line[0].decode() for line in itertools.islice(_LINE.finditer(text), SEARCHED_ROWS)]
        if _MARKUP.match("".join(top[:20])):
            raise Problem("web_page", file=source.name)
        _refuse_zero_bytes(text, source)
        separator = source.separator or _separator(top)
        _refuse_too_much(text, separator, progress)
        return assemble(_rows(text, separator, progress), replace(source, encoding=encoding))
    except UnicodeError:
        raise Problem("encoding_wrong", file=source.name, encoding=encoding) from None


def _refuse_zero_bytes(text: bytes, source: Source) -> None:
    """Refuse the block of them that a crash or broken copy leaves where rows were, though the rest may fit."""
    if (at := text.find(b"\0")) >= 0:
        line = max(text.count(b"\n", 0, at), text.count(b"\r", 0, at)) + 1
        if line == 1:
            raise Problem("not_a_table", file=source.name)
        raise Problem("zero_bytes", file=source.name, line=str(line))


def _refuse_too_much(text: bytes, separator: str, progress: Progress) -> None:
    """Refuse a huge table by its line ends and separators outside quotation marks, before it takes up memory."""
    if len(text) <= limits.CELLS or separator == " ":
        return
    rows, separators, quoted = 0, 0, np.zeros(1, bool)
    for start in range(0, len(text), _PIECE):
        progress(0.0)
        letters = np.frombuffer(text[start : start + _PIECE], np.uint8)
        quoted = np.logical_xor.accumulate(letters == ord('"')) ^ quoted[-1]
        rows += int(np.count_nonzero((letters == ord("\n")) & ~quoted))
        separators += int(np.count_nonzero((letters == ord(separator)) & ~quoted))
        limits.check_shape(rows - SEARCHED_ROWS, separators // (rows + 1) + 1)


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
        end = text.find(b"\n", start + size) + 1 or len(text)
        if filled > SEARCHED_ROWS and (columns := _even_columns(memoryview(text)[start:end], separator)):
            start, done, size = end, done + len(columns[0]), min(8 * size, _PIECE)
            yield columns
        elif filled > SEARCHED_ROWS and size > _PIECE // 64:
            size //= 8  # the odd rows may be few, as in a footer
        else:
            rows, start = _single_rows(text, start, end, separator, done)
            if filled <= SEARCHED_ROWS:
                filled += sum(any(map(str.strip, row)) for row in rows)
            done += len(rows)
            yield from rows


def _even_columns(piece: memoryview, separator: str) -> tuple[Cells, ...] | None:
    """Return its columns; `None` unless every line is one row, and all are equally wide."""
    import pyarrow as pa
    from pyarrow import csv as arrow_csv

    if separator == " " or piece[-1] != ord("\n") or bytes(piece[:3]) == codecs.BOM_UTF8:
        return None
    try:
        table = arrow_csv.read_csv(
            pa.BufferReader(piece),
            arrow_csv.ReadOptions(autogenerate_column_names=True),
            arrow_csv.ParseOptions(delimiter=separator, ignore_empty_lines=False),
            arrow_csv.ConvertOptions(default_column_type=pa.large_string()),
        )
    except pa.ArrowInvalid:
        return None
    chunks = [[_without_indent(Cells(chunk)) for chunk in column.chunks if len(chunk)] for column in table.columns]
    if table.num_columns < 2 or any(cells is None for column in chunks for cells in column):
        return None
    return tuple(Cells(*(cells.array for cells in column if cells is not None)) for column in chunks)


def _without_indent(cells: Cells) -> Cells | None:
    """Return the cells without leading spaces; `None` if one has a line end, or a quotation mark after its indent."""
    letters = bytes(cells.array.buffers()[2])
    if b"\n" in letters or b"\r" in letters or (b'"' in letters and cells.matching('^ +"').any()):
        return None
    return cells.changed("ascii_ltrim", characters=" ") if b" " in letters else cells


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
    while (line := reader.line_num) < len(lines):
        try:
            row: list[str] | None = next(reader)
        except csv.Error:
            row = _with_quoted_word(lines[line], separator) if reader.line_num == line + 1 else None
        if row is None or (reader.line_num > line + 1 and swallows_rows(row, separator)):
            raise Problem("quote_unbalanced", row=str(done + len(rows) + 1))
        rows.append(row)
    return rows, end


def _with_quoted_word(line: str, separator: str) -> list[str] | None:
    """Return the cells of a line such as `1,"tree-in-bud" pattern` as Excel reads it, unless a mark is left open."""
    row = next(csv.reader([line.rstrip("\r\n") + "\n"], delimiter=separator, skipinitialspace=True))
    return None if "\n" in row[-1] or line.count('"') % 2 else row
