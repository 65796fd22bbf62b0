"""Limits typed for a column of percentages. A cell `55%` is held as 0.55, and people type 40 for 40%."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from medeval_gui.stats.ranking import Floats
from medeval_gui.tables.cells.column import Cells
from medeval_gui.tables.cells.numbers import DecimalMark, typed_number
from medeval_gui.tables.cells.one_number import PERCENT, Written, written

PERCENT_SIGN = "[%％]"
_SAMPLE = 500


def largest_percentage(cells: Cells) -> float | None:
    """Return it as a share, by a sample of the cells; `None` if those have no percent sign."""
    return max((min(each.values.values()) for each in _sample(cells) if each.form == PERCENT), default=None)


def typed_percentage(text: str, mark: DecimalMark | None = None) -> float:
    """Return 0.4 for `40` as for `40%`."""
    number = typed_number(text, mark)
    return number if written(text).form == PERCENT else typed_number(f"{text.strip()}%", mark)


def typed_limits(texts: Sequence[str], cells: Cells, mark: DecimalMark | None = None) -> list[float]:
    """Return the numbers on the cells' scale. Bare ones are percentages if one is too large to be a share of these."""
    largest = largest_percentage(cells)
    if largest is None:
        return [typed_among_bare_numbers(text, cells, mark) for text in texts]
    numbers = [typed_number(text, mark) for text in texts]
    bare = max((number for number, text in zip(numbers, texts, strict=True) if not written(text).form), default=0)
    return [typed_percentage(text, mark) for text in texts] if bare >= max(1, largest) else numbers


def typed_among_bare_numbers(text: str, cells: Cells, mark: DecimalMark | None = None) -> float:
    """Return the number. `40%` is 0.4 among shares, and 40 among percentages that were written without their sign."""
    if written(text).form != PERCENT:
        return typed_number(text, mark)
    values = np.array([min(each.values.values()) for each in _sample(cells) if each.values])
    is_share = (np.abs(values) <= 1).all() or may_be_shares(values)
    return typed_number(text if is_share else without_sign(text), mark)


def may_be_shares(values: Floats) -> bool:
    """Return whether they are as small as a spreadsheet's percentages, of which a few exceed 100%."""
    sizes = np.abs(values[~np.isnan(values)])
    return bool((sizes % 1 > 0).any() and sizes.max() <= 10 and np.median(sizes) <= 1.5)


def without_sign(text: str) -> str:
    return re.sub(rf"\s*{PERCENT_SIGN}\s*$", "", text)


def _sample(cells: Cells) -> Iterator[Written]:
    filled = np.flatnonzero(cells.lengths())
    return map(written, cells[filled[:: len(filled) // _SAMPLE + 1]].tolist())
