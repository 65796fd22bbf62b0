"""Many numbers such as `-0.873` at once, bit for bit as `float` reads them.

Up to 15 digits make a whole number that a double holds exactly, as it does the power of ten. Their quotient is rounded
once, and so correctly.
"""

import numpy as np

from medeval_gui.stats.ranking import Floats
from medeval_gui.tables.table import Cells

_LONGEST = 15
_POWERS = np.array([10**exponent for exponent in range(_LONGEST + 1)], np.float64)


def short_decimals(cells: Cells) -> Floats | None:
    """Return the numbers, with NaN for an empty cell; `None` unless all are digits, a point and a minus at most."""
    longest = int(np.strings.str_len(cells).max(initial=0))
    if not 0 < longest <= _LONGEST:
        return None
    try:
        places = cells.astype(f"S{longest}").view(np.uint8).reshape(-1, longest).T.copy()
    except UnicodeError:
        return None
    digits = places - np.uint8(ord("0"))
    is_digit, is_point, is_past_end, negative = digits < 10, places == ord("."), places == 0, places[0] == ord("-")
    known = is_digit | is_point | is_past_end
    known[0] |= negative
    if not known.all() or (is_past_end[:-1] > is_past_end[1:]).any() or is_point.sum(axis=0, dtype=np.uint8).max() > 1:
        return None
    whole, decimals, after_point = np.zeros(len(cells)), np.zeros(len(cells), np.uint8), np.zeros(len(cells), bool)
    for digit, counts, point in zip(digits * is_digit, is_digit, is_point, strict=True):
        whole *= counts * np.uint8(9) + np.uint8(1)
        whole += digit
        decimals += counts & after_point
        after_point |= point
    whole /= _POWERS.take(decimals)
    np.negative(whole, out=whole, where=negative)
    whole[~is_digit.any(axis=0)] = np.nan
    return whole
