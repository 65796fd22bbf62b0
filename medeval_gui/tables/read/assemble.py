"""From rows of text, whichever format they came in, to a table."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import cast

import numpy as np

from medeval_gui.problems import Problem
from medeval_gui.stats.ranking import Integers
from medeval_gui.tables.cells.column import Cells, as_cells, end_to_end
from medeval_gui.tables.limits import check_shape
from medeval_gui.tables.read.header import SEARCHED_ROWS, column_names, find_header
from medeval_gui.tables.read.stray_quotes import swallows_cells
from medeval_gui.tables.read.summary_rows import summary_rows
from medeval_gui.tables.read.two_headers import whole_header
from medeval_gui.tables.table import Source, Table

Rows = list[str] | tuple[Cells, ...]
"""One row, or the columns of many."""
_CELLS_PER_BATCH = 100_000


def assemble(rows: Iterator[Rows], source: Source) -> Table:
    """Return the table. Titles, empty rows and empty unnamed columns are dropped; nothing else is."""
    return _assemble(rows, source, is_typed=True)


def assemble_named(rows: Iterator[Rows], source: Source) -> Table:
    """Return the table of a format that names its columns. The names come first but are no row: cases count from 1."""
    table = _assemble(rows, replace(source, header_row=1), is_typed=False)
    return replace(table, source=replace(table.source, header_row=None), row_numbers=table.row_numbers - 1)


def _assemble(rows: Iterator[Rows], source: Source, *, is_typed: bool) -> Table:
    first, top, rows = _top(rows, skips_blank=is_typed)
    check_shape(0, max(map(len, top), default=0))
    at = find_header(top) if source.header_row is None else source.header_row - first if source.header_row else None
    if at is not None and not 0 <= at < len(top):
        raise Problem("header_row_empty", row=str(source.header_row))
    if at is None:
        header, last = [""] * max(map(len, top), default=0), -1
    else:
        header, last = whole_header(top, at) if is_typed else (top[at], at)
    header_row, skipped = 0 if at is None else first + at, last + 1
    first += skipped
    width = len(header)
    parts: list[list[Cells]] = [[] for _ in header]
    numbers, short = [], list[int]()
    number, kept = first, 0
    for batch in _batches(itertools.chain(top[skipped:], rows), width) if width else ():
        columns = batch if isinstance(batch, tuple) else _columns(batch, width, number, short)
        filled = _filled_rows(columns)
        for part, cells in zip(parts, columns, strict=True):
            part.append(cells if len(filled) == len(cells) else cells[filled])
        numbers.append(filled + number)
        number, kept = number + len(columns[0]), kept + len(filled)
        check_shape(kept, width)
    if not kept:
        raise Problem("no_rows", file=source.name)
    whole = zip(column_names(header), header, map(end_to_end, parts), strict=True)
    named = {name: cells for name, typed, cells in whole if typed.strip() or not cells.are_blank().all()}
    source = replace(source, header_row=header_row, short_rows=tuple(short[:10]))
    return Table(source, named, np.concatenate(numbers), summary_rows(named))


def _top(rows: Iterator[Rows], *, skips_blank: bool) -> tuple[int, list[list[str]], Iterator[Rows]]:
    """Return the number of the first filled row, the rows in which a header is sought, and the others."""
    first, top = 1, list[list[str]]()
    for item in rows:
        if isinstance(item, list):
            if top or not skips_blank or any(map(str.strip, item)):
                top.append(item)
            else:
                first += 1
        else:
            blank = 0 if top or not skips_blank else int(min(_filled_rows(item)[:1], default=len(item[0])))
            end = blank + SEARCHED_ROWS + 1 - len(top)
            first += blank
            top += map(list, zip(*(cells[blank:end] for cells in item), strict=True))
            if end < len(item[0]):
                return first, top, itertools.chain([tuple(cells[end:] for cells in item)], rows)
        if len(top) > SEARCHED_ROWS:
            break
    return first, top, rows


def _batches(rows: Iterator[Rows], width: int) -> Iterator[list[list[str]] | tuple[Cells, ...]]:
    for kind, run in itertools.groupby(rows, type):
        if kind is list:
            while batch := list(itertools.islice(run, max(_CELLS_PER_BATCH // width, 1))):
                yield cast(list[list[str]], batch)
        else:
            for columns in cast(Iterator[tuple[Cells, ...]], run):
                if len(columns) >= width and all(cells.are_blank().all() for cells in columns[width:]):
                    yield columns[:width]
                else:
                    yield list(map(list, zip(*columns, strict=True)))


def _columns(batch: list[list[str]], width: int, number: int, short: list[int]) -> tuple[Cells, ...]:
    """Return them. `number` is the first row's, and those of rows with too few cells are added to `short`."""
    if set(map(len, batch)) != {width}:
        regular = 2 * sum(len(row) == width for row in batch) > len(batch)
        if regular:
            short += [number + offset for offset, row in enumerate(batch) if any(row) and len(row) < width]
        batch = [_fit(row, width, number + offset, regular) for offset, row in enumerate(batch)]
    flat = list(itertools.chain.from_iterable(batch))
    return tuple(as_cells(flat[index::width]) for index in range(width))


def _fit(row: list[str], width: int, number: int, among_regular: bool) -> list[str]:
    """Return the row at that width. One with too many cells may have them all moved, as by an unquoted 1,250."""
    if len(row) > width and any(map(str.strip, row)):
        split_number = among_regular and width > 1 and row[width - 1].isdigit() and row[width - 2].isdigit()
        if split_number or any(map(str.strip, row[width:])):
            raise Problem("row_too_long", row=str(number), found=len(row), expected=width)
    if len(row) < width and swallows_cells(row):
        raise Problem("quote_unbalanced", row=str(number))
    return row[:width] + [""] * (width - len(row))


def _filled_rows(columns: Sequence[Cells]) -> Integers:
    blank = np.ones(len(columns[0]), dtype=bool)
    for cells in columns:
        if not blank.any():
            break
        blank &= cells.are_blank()
    return np.flatnonzero(~blank)
