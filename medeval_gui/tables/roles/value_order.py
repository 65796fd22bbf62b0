"""The order in which a column's values are listed for the user."""

import re
from collections.abc import Sequence

from medeval_gui.tables.cells.categories import Category
from medeval_gui.tables.cells.numbers import readings

_GRADES = (
    "none|no|absent|normal|negative|not detected|-|無|无|正常|陰性|阴性|未檢出|未检出",
    r"trace|minimal|trivial|±|\+/-|微量|極輕度|极轻度",
    "very low|極低|极低",
    r"mild|low|\+|[輕轻低]度?",
    r"moderate|medium|intermediate|\+\+|中度?",
    r"severe|high|\+\+\+|[重高]度?|嚴重|严重",
    r"very severe|very high|critical|proliferative|\+\+\+\+|[極极][重高]度?",
)
_NUMERALS = {
    numeral: number
    for numerals in (("i", "ii", "iii", "iv", "v", "vi"), "一二三四五六")
    for number, numeral in enumerate(numerals, 1)
}
_NUMERAL = re.compile(r"(?<![a-z])(iv|vi?|i{1,3})(?=[abc]?(?![a-z]))|[一二三四五六](?=[級级期度類类])")
_GRADE = re.compile(r"(\D{0,12}?)(\d{1,4})(.{0,20})")
_FEWEST_GRADES = 3


def in_listing_order(values: Sequence[Category]) -> list[Category]:
    """Return numbers and grades from the lowest, and any other values after them, the commonest first."""
    by_count = sorted(values, key=lambda value: -value.count)
    places = {value.key: place for value in values if (place := _place(value.key))}
    if len(places) < max(_FEWEST_GRADES, len(values) / 2):
        return by_count
    graded = sorted((value for value in values if value.key in places), key=lambda value: places[value.key])
    return graded + [value for value in by_count if value.key not in places]


def _place(key: str) -> tuple[int, float, str] | None:
    """Return what sorts `mild` before `severe`, -1 before 2, and 4a before 10; `None` for what is no grade."""
    if numbers := readings(key):
        return 1, next(iter(numbers.values())), ""
    for rank, words in enumerate(_GRADES):
        if re.fullmatch(words, key):
            return 0, rank, ""
    if grade := _GRADE.fullmatch(_NUMERAL.sub(lambda numeral: str(_NUMERALS[numeral[0]]), key)):
        return 1, int(grade[2]), grade[3]
    return None
