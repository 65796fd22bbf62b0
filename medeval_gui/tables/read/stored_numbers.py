"""A statistics file's numbers as they were entered. Stored in few bytes, 0.7 would lie below the threshold 0.7."""

import math
from typing import Any

import numpy as np

_SINGLE_DIGITS = 6
"""Any decimal of so many digits survives being stored in four bytes."""


def as_typed(values: list[Any], *, single: bool, width: int) -> list[Any]:
    """Return the values with 0.143 for 0.14300000667.

    `single` marks Stata's float, and `width` is the number of bytes to which SAS has cut each. A column of full width
    is mended too if it shows that it was once a float. Whole numbers stay, since they may be ids.
    """
    fractions = (value for value in values if isinstance(value, float) and value % 1 > 0)
    if single:
        typed = {value: float(str(np.float32(value))) for value in set(fractions)}
    elif width < 8:
        typed = {value: _before_cutting(value, width) for value in set(fractions)}
    else:
        typed = {}
        for value in fractions:
            typed[value] = float(f"{value:.{_SINGLE_DIGITS}g}")
            if float(np.float32(typed[value])) != value:
                return values
    return [typed.get(value, value) for value in values] if typed else values


def _before_cutting(value: float, width: int) -> float:
    """Return the shortest decimal that gives this number when its last bytes are dropped."""
    low = abs(value)
    step = math.ulp(low) * 256 ** (8 - width)
    candidates = (float(f"{low + step / 2:.{digits}g}") for digits in range(1, 16))
    return math.copysign(next((each for each in candidates if low <= each < low + step), low), value)
