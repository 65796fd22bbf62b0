"""Limits typed for a column of percentages. A cell `55%` is held as 0.55, and people type 40 for 40%."""

from collections.abc import Sequence

import numpy as np

from medeval_gui.tables.cells.column import Cells
from medeval_gui.tables.cells.numbers import DecimalMark, typed_number
from medeval_gui.tables.cells.one_number import PERCENT, written

_SAMPLE = 500


def largest_percentage(cells: Cells) -> float | None:
    """Return it as a share, by a sample of the cells; `None` if those have no percent sign."""
    filled = np.flatnonzero(cells.lengths())
    sample = map(written, cells[filled[:: len(filled) // _SAMPLE + 1]].tolist())
    return max((min(each.values.values()) for each in sample if each.form == PERCENT), default=None)


def typed_percentage(text: str, mark: DecimalMark | None = None) -> float:
    """Return 0.4 for `40` as for `40%`."""
    number = typed_number(text, mark)
    return number if written(text).form == PERCENT else typed_number(f"{text.strip()}%", mark)


def typed_limits(texts: Sequence[str], cells: Cells, mark: DecimalMark | None = None) -> list[float]:
    """Return the numbers on the cells' scale. Bare ones are percentages if one is too large to be a share of these."""
    numbers = [typed_number(text, mark) for text in texts]
    bare = max((number for number, text in zip(numbers, texts, strict=True) if not written(text).form), default=0)
    if bare > 1 and (largest := largest_percentage(cells)) is not None and bare > largest:
        return [typed_percentage(text, mark) for text in texts]
    return numbers
