"""Finding the row of column names under any titles, and making the names distinct."""

import statistics
from collections.abc import Sequence

from medeval_gui.tables.numbers import readings
from medeval_gui.tables.spelling import fold, is_missing_number, tidy

SEARCHED_ROWS = 200
_CANDIDATES = 40
_SEARCHED_COLUMNS = 60


def find_header(top: Sequence[Sequence[str]]) -> int | None:
    """Among the first rows, the fullest that reads as names before the data begin. None if none does."""
    rows = {
        index: filled
        for index, row in enumerate(top)
        if (filled := {at: fold(cell) for at, cell in enumerate(row[:_SEARCHED_COLUMNS]) if tidy(cell)})
    }
    if not rows:
        return None
    typical = statistics.median_high(map(len, rows.values()))
    numeric = {cell for row in rows.values() for cell in row.values() if readings(cell)}
    best, width = None, 0
    for index in list(rows)[:_CANDIDATES]:
        row = rows[index]
        below = [other for at, other in rows.items() if at > index and other != row]
        over_numbers = any(
            cell not in numeric
            and not is_missing_number(cell)
            and 2 * sum(other.get(at) in numeric for other in below) > sum(at in other for other in below)
            for at, cell in row.items()
        )
        recurring = sum(any(other.get(at) == cell for other in below) for at, cell in row.items())
        reads_as_names = not recurring and (over_numbers or numeric.isdisjoint(row.values()))
        if reads_as_names and (len(row) > width or (len(row) == width and over_numbers)):
            best, width = index, len(row)
        elif not reads_as_names and len(row) >= typical:
            break
    return best if 2 * width >= typical and width >= min(typical, 2) else None


def column_names(header: Sequence[str]) -> list[str]:
    """An unnamed column is called by its letter, and a repeated name has the letter added."""
    names = [tidy(cell) for cell in header]
    distinct: list[str] = []
    for at, name in enumerate(names):
        if not name or names.count(name) > 1:
            name = f"{name} ({_letter(at)})".strip()
            while name in names:
                name += "'"
        distinct.append(name)
    return distinct


def _letter(index: int) -> str:
    return (_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
