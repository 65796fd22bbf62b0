"""The number in one text. Whole columns are held to give exactly these values."""

import math
import re
import unicodedata
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np

from medeval_gui.tables.cells.titres import TITRE
from medeval_gui.tables.cells.units import UNIT, may_be_a_code, unit_key, unit_spelling
from medeval_gui.tables.cells.wrappers import are_two_classes, wrapped_numbers

LARGEST = 1e100
"""Beyond any measurement, and small enough that differences and axes cannot overflow."""
PERCENT, DILUTION, WRAPPED, SECOND_OF_TWO = "%", "1:", "[]", "[,]"
"""The forms of a number that are no unit."""
BELOW_A_LIMIT, ABOVE_A_LIMIT = r"^\s*[<＜≤≦]", r"^\s*[>＞≥≧]"
"""Patterns of cells such as `<0.01`, which give a bound and not the value."""


class DecimalMark(StrEnum):
    POINT = "point"
    COMMA = "comma"


_PARTS = re.compile(rf"(<=|>=|[<>≤≥≦≧])? ?([-+]?) ?([\d.,' ]*\d[.,]?)(?:e([-+]?\d{{1,3}}))?(?: ?(%)|({UNIT}))?")
_DIGITS = {
    DecimalMark.POINT: re.compile(r"(\d*|[1-9]\d{0,2}([,' ])\d{3}(?:\2\d{3})*)(?:\.(\d*))?"),
    DecimalMark.COMMA: re.compile(r"(\d*|[1-9]\d{0,2}([.' ])\d{3}(?:\2\d{3})*)(?:,(\d*))?"),
}
_RAISED_DIGITS = frozenset("⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Written:
    values: dict[DecimalMark, float] = field(default_factory=dict)
    """Under each decimal mark that can read it; none for a text that is no number."""
    form: str = ""
    """Empty for a bare number; otherwise one of the forms above, or a unit's key."""
    limit: str = ""
    """For one such as `<0.01 mg/L`, its text without the unit."""


def written(text: str) -> Written:
    """Return what the text says as a number."""
    # Folding would turn ½ or ① into digits.
    if not text.isascii() and any(unicodedata.category(each) == "No" for each in set(text) - _RAISED_DIGITS):
        return Written()
    folded = unit_spelling(text)
    if parts := _PARTS.fullmatch(folded):
        return _typed(parts)
    if titre := TITRE.fullmatch(folded):
        value = _beyond(float(titre[2].replace(",", "")), titre[1])
        return Written(dict.fromkeys(DecimalMark, value), DILUTION, folded if titre[1] in ("<", ">") else "")
    return _unwrapped(wrapped_numbers(folded))


def _typed(parts: re.Match[str]) -> Written:
    limit, sign, digits, exponent, percent, unit = parts.groups("")
    if may_be_a_code(unit):
        return Written()
    values = {}
    for mark, pattern in _DIGITS.items():
        if match := pattern.fullmatch(digits):
            whole = match[1].replace(match[2], "") if match[2] else match[1]
            # Dividing by 100 can be off by one bit, and move a case across its own threshold.
            value = float(f"{sign}0{whole}.{match[3] or 0}e{int(exponent or 0) - 2 * len(percent)}")
            if abs(value) <= LARGEST:
                values[mark] = _beyond(value, limit)
    if not values:
        return Written()
    form = unit_key(unit) if unit else percent
    return Written(values, form, parts[0].removesuffix(unit) if limit in ("<", ">") else "")


def _beyond(value: float, limit: str) -> float:
    return math.nextafter(value, {"<": -math.inf, ">": math.inf}.get(limit, value))


def _unwrapped(numbers: list[float]) -> Written:
    if len(numbers) == 1 and abs(numbers[0]) <= LARGEST:
        return Written(dict.fromkeys(DecimalMark, numbers[0]), WRAPPED)
    if len(numbers) == 2 and are_two_classes(np.array(numbers[:1]), np.array(numbers[1:])).all():
        return Written(dict.fromkeys(DecimalMark, numbers[1]), SECOND_OF_TWO)
    return Written()
