"""Lengths of time, as plain numbers or as a stopwatch shows them."""

import numpy as np

from medeval_gui.stats.ranking import Floats
from medeval_gui.tables.cells.column import Cells
from medeval_gui.tables.cells.numbers import DecimalMark, read_numbers

_CLOCK = r"^\s*(?P<first>\d{1,3})[:：](?P<second>[0-5]\d)(?:[:：](?P<third>[0-5]\d))?(?P<part>\.\d+)?\s*$"


def read_durations(cells: Cells, column: str, mark: DecimalMark | None) -> Floats:
    """Return them, with NaN for what is no length above 0. `1:05` and `0:01:05` are both 65 seconds."""
    on_a_clock, parts = cells.parts(_CLOCK)
    values = read_numbers(cells.only_where(~on_a_clock), column, mark).values
    texts = zip(*(parts[name] for name in ("first", "second", "third", "part")), strict=True)
    values[on_a_clock] = [
        (60 * int(first) + int(second)) * (60 if third else 1) + int(third or 0) + float(part or 0)
        for first, second, third, part in texts
    ]
    return np.where(values > 0, values, np.nan)
