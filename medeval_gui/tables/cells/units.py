"""The units that may follow a number. They are listed, so that a grade such as `4A` or an id is never a number."""

import re

from medeval_gui.tables.cells.spelling import fold

_MEASURES = (
    "[kdcmunpf]?(?:g|l|mol|iu|u|eq|osm|kat|gy|sv|bq|hz|pa|v|s)|mcg|gm|mbq|[kcmun]?m(?:\\^?[23])?|cc|mmhg|cmh2o"
    "|sec|msec|mins?|h|hrs?|hours?|days?|weeks?|months?|years?|yrs?|bpm|db|hu|ppm|ppb|kcal|°c?|°f"
    "|copies|cells|cfu|au|bau|ru|feu|ddu|coi|s/co|hpf|lpf|歲|天|週|個月|小時|分鐘|秒|分|次|度|公分|公釐|公斤|毫米|毫升"
)
_POWER = r"(?:[x×*] ?| )10\^\d{1,2}"
_PER = rf"(?: ?/ ?(?:(?:1\.73|24|100) ?)?(?:{_MEASURES}))"
UNIT = rf"(?: ?{_POWER} ?| )?(?:(?:{_MEASURES}){_PER}*|{_PER}+)(?: (?:feu|ddu))?"
"""A pattern for text that went through `unit_spelling`."""
_RAISED = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_ONE_LETTER = re.compile("[a-z]")


def with_carets(text: str) -> str:
    """Return `10^4` for `10⁴`, which folding would turn into 104."""
    return _RAISED.sub(r"^\g<0>", text)


def unit_spelling(text: str) -> str:
    """Return the text folded, with `u` for micro."""
    return fold(text if text.isascii() else with_carets(text)).replace("μ", "u")


def unit_key(unit: str) -> str:
    """Return the same key for `µg/L` and `ug / l`."""
    return re.sub(r"[ ^]|^[x×*]", "", unit_spelling(unit))


def may_be_a_code(unit: str) -> bool:
    """Return whether it is one letter right after the number, as in `45M` or `2L`."""
    return bool(_ONE_LETTER.fullmatch(unit))


def unit_as_typed(text: str, key: str) -> str:
    """Return the end of that text which spells the unit with this key."""
    ends = (text[start:].strip() for start in reversed(range(len(text))))
    return next((end for end in ends if unit_key(end) == key), key)
