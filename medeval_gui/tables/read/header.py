"""Finding the row of column names under any titles, and making the names distinct."""

import statistics
from collections.abc import Sequence

from medeval_gui.tables.cells.numbers import is_bare_number
from medeval_gui.tables.cells.spelling import fold, is_missing_number, tidy

SEARCHED_ROWS = 200
_CANDIDATES = 40
_SEARCHED_COLUMNS = 60


def find_header(top: Sequence[Sequence[str]]) -> int | None:
    """Return, among the first rows, the fullest that reads as names before the data begin, if any does."""
    rows = {
        index: filled
        for index, row in enumerate(top)
        if (filled := {at: fold(cell) for at, cell in enumerate(row[:_SEARCHED_COLUMNS]) if tidy(cell)})
    }
    if not rows:
        return None
    typical = statistics.median_high(map(len, rows.values()))
    numeric = set(filter(is_bare_number, {cell for row in rows.values() for cell in row.values()}))
    best, width, overhang = None, 0, 0
    for index in list(rows)[:_CANDIDATES]:
        row = rows[index]
        below = [other for at, other in rows.items() if at > index and other != row]
        heads = sum(any(at in other for other in below) for at in row) if below else len(row)
        over_numbers = any(
            cell not in numeric
            and not is_missing_number(cell)
            and 2 * sum(other.get(at) in numeric for other in below) > sum(at in other for other in below)
            for at, cell in row.items()
        )
        # Values recur down a column and names seldom do, though a column "TB" may hold the value TB.
        recurring = sum(any(other.get(at) == cell for other in below) for at, cell in row.items())
        if (over_numbers or numeric.isdisjoint(row.values())) and recurring <= (len(row) // 2 if width < 2 else 0):
            # An equally full row right under the names is their units or a first case, not a better header.
            after_title = over_numbers and (index - 1 not in rows or len(row) - heads < overhang)
            if heads > width or (heads == width and after_title):
                best, width, overhang = index, heads, len(row) - heads
        elif len(row) >= typical and len(row) == heads:
            break
    return best if 2 * width >= typical and width >= min(typical, 2) else None


def column_names(header: Sequence[str]) -> list[str]:
    """Return them. An unnamed column is called by its letter, and a repeated name has the letter added."""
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
