"""Telling two stray quotation marks, such as ditto marks, from the marks around a cell.

To the `csv` module both are one quoted cell, and all that stands between stray ones would be lost in it.
"""

import re
from collections.abc import Sequence

from medeval_gui.tables.cells.numbers import readings
from medeval_gui.tables.cells.spelling import fold
from medeval_gui.tables.roles.truth import known_class

_LINE_END = re.compile(r"\r\n?|\n")
_BETWEEN_DITTO_MARKS = re.compile(r"([,;|\t])(.*\1)?")


def swallows_rows(row: Sequence[str], separator: str) -> bool:
    """Return whether a cell of several lines is really the rows between two stray marks."""
    return any(_is_rows(row, at, separator) for at, cell in enumerate(row) if "\n" in cell or "\r" in cell)


def swallows_cells(short_row: Sequence[str]) -> bool:
    """Return whether a row lacks cells because two ditto marks in it have quoted the separators between them."""
    return any(map(_BETWEEN_DITTO_MARKS.fullmatch, short_row))


def _is_rows(row: Sequence[str], at: int, separator: str) -> bool:
    """Return whether the lines of that cell line up as rows once its marks are taken as plain text."""
    first, *later = (line.split(separator) for line in _LINE_END.split(row[at]))
    opens_alone, closes_alone = not first[0].strip(), not later[-1][-1].strip()
    if opens_alone and closes_alone and len(later[-1]) > 1 and separator != " ":
        return True  # a report does not begin with nothing and end on a separator
    first, later[-1] = [*row[:at], *first], [*later[-1], *row[at + 1 :]]
    filled = [line for line in later if any(map(str.strip, line))]
    alike = [line for line in filled if len(line) == len(first)]
    if opens_alone and closes_alone and at == 0 and len(first) > 1 and len(later[-1]) == len(first):
        return True  # both stand in the first column
    if 2 * len(alike) <= len(filled):
        return False
    return any(2 * sum(map(_is_datum, cells)) > len(cells) for cells in zip(first, *alike, strict=True))


def _is_datum(cell: str) -> bool:
    return bool(readings(cell)) or known_class(fold(cell)) is not None
