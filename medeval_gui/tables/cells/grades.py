"""Grades in signs, as a dipstick or a stain is read: `-`, `±`, `1+`, `++`."""

import re

MAY_BE_LOWEST = frozenset({"-", "none", "nil", "無"})
"""Marks for a missing number that among grades may as well be the lowest."""
_TRACE = frozenset({"±", "+/-", "+-", "-/+", "trace", "tr", "微量"})
_PLUSES = re.compile(r"(\d) ?\+|\+(\d)|\++")


def plus_grade(key: str) -> float | None:
    """Return how many pluses the value stands for, a trace being half of one; `None` if it is no such grade."""
    bare = key.strip("() ")
    if bare == "-":
        return 0
    if bare in _TRACE:
        return 0.5
    pluses = _PLUSES.fullmatch(bare)
    return int(pluses[1] or pluses[2] or len(bare)) if pluses else None
