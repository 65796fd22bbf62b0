"""Telling two stray quotation marks, such as ditto marks, from the marks around a cell.

To the `csv` module both are one quoted cell, and all that stands between stray ones would be lost in it.
"""

import re
from collections.abc import Sequence

import numpy as np

from medeval_gui.tables.cells.column import Cells, Mask, compute, to_numpy
from medeval_gui.tables.cells.numbers import is_bare_number
from medeval_gui.tables.cells.spelling import fold
from medeval_gui.tables.roles.truth import known_class

_LINE_END = re.compile(r"\r\n?|\n")
_BETWEEN_DITTO_MARKS = re.compile(r"([,;|\t])(.*\1)?")


def swallows_rows(row: Sequence[str], separator: str, width: int) -> bool:
    """Return whether a cell of several lines is really the rows between two stray marks. Most rows have that width."""
    return any(_is_rows(row, at, separator, width) for at, cell in enumerate(row) if "\n" in cell or "\r" in cell)


def any_swallows_rows(columns: Sequence[Cells], separator: str) -> bool:
    """Return whether `swallows_rows` holds for any row of these columns. Few rows need a look of their own."""
    suspect = np.zeros(len(columns[0]), bool)
    for at, cells in enumerate(columns):
        if (several := cells.containing("\n")).any():
            suspect[several] |= _may_be_rows(cells[several], at, len(columns), separator)
    rows = zip(*(cells[suspect] for cells in columns), strict=True)
    return any(swallows_rows(row, separator, len(columns)) for row in rows)


def _may_be_rows(cells: Cells, at: int, width: int, separator: str) -> Mask:
    """Return which cells of several lines pass the tests of `_is_rows` that only count separators."""
    split = compute("split_pattern", cells.array, pattern="\n")
    lines, bounds = Cells(split.flatten()), to_numpy(split.offsets)
    firsts, lasts = bounds[:-1], bounds[1:] - 1
    widths = to_numpy(compute("count_substring", lines.array, pattern=separator)) + 1
    widths[firsts] += at
    widths[lasts] += width - at - 1
    alike = widths == np.repeat(widths[firsts], np.diff(bounds))
    filled = lines.matching(r"[0-9A-Za-z\p{Han}]")
    alike[firsts] = filled[firsts] = False
    lined_up = 2 * np.add.reduceat(alike, firsts, dtype=int) > np.add.reduceat(filled, firsts, dtype=int)
    opens_alone = cells.matching(rf"^[\s\p{{Z}}]*[\r\n{separator}]")
    suspect: Mask = lined_up | (opens_alone & (widths[lasts] > 1))
    return suspect


def swallows_cells(short_row: Sequence[str]) -> bool:
    """Return whether a row lacks cells because two ditto marks in it have quoted the separators between them."""
    return any(map(_BETWEEN_DITTO_MARKS.fullmatch, short_row))


def _is_rows(row: Sequence[str], at: int, separator: str, width: int) -> bool:
    """Return whether the lines of that cell line up as rows once its marks are taken as plain text."""
    first, *later = (line.split(separator) for line in _LINE_END.split(row[at]))
    opens_alone, closes_alone = not first[0].strip(), not later[-1][-1].strip()
    if opens_alone and closes_alone and len(later[-1]) > 1 and separator != " ":
        return True  # a report does not begin with nothing and end on a separator
    first, later[-1] = [*row[:at], *first], [*later[-1], *row[at + 1 :]]
    if len(row) == width > max(len(first), len(later[-1])):
        return False  # the two halves of a row, which are alike where the cell is the middle one
    filled = [line for line in later if any(map(str.strip, line))]
    alike = [line for line in filled if len(line) == len(first)]
    if opens_alone and closes_alone and at == 0 and len(first) > 1 and len(later[-1]) == len(first):
        return True  # both stand in the first column
    if 2 * len(alike) <= len(filled):
        return False
    return any(2 * sum(map(_is_datum, cells)) > len(cells) for cells in zip(first, *alike, strict=True))


def _is_datum(cell: str) -> bool:
    return is_bare_number(cell) or known_class(fold(cell)) is not None
