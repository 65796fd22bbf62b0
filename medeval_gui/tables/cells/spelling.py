"""The many ways in which people type one thing."""

import re
import unicodedata

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad"))
_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-")
_FORCED_TEXT = re.compile(r'="(.*)"|\'([-+\d.].*)')  # how exports keep Excel from reading a number

MISSING = frozenset(
    {"", ".", "?", "na", "n/a", "n.a.", "<na>", "nan", "null", "(null)", "\\n", "missing", "(blank)"}
    | {"#n/a", "#value!", "#div/0!", "#ref!", "#name?", "#num!", "#null!", "缺", "缺值", "缺失", "遺漏", "遺漏值"}
)
# As a truth, these could mean "no disease". As a score they cannot be anything but absent.
_NO_NUMBER = frozenset({"-", "--", "---", "/", "none", "nil", "無", "無資料", "未測", "未做", "未驗"})
_INFINITE = frozenset(sign + word for sign in ("", "+", "-") for word in ("inf", "infinity", "∞"))
NO_VALUE = MISSING | _NO_NUMBER | _INFINITE
"""The marks for a missing number or date."""


def tidy(text: str) -> str:
    """Return it fit to show: without invisible characters and stray spaces."""
    return " ".join(text.translate(_INVISIBLE).split())


def fold(text: str) -> str:
    """Return one form for all spellings that differ by width, case, spaces or kind of dash."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_DASHES)
    text = tidy(text).casefold()
    forced = _FORCED_TEXT.fullmatch(text)
    return (forced[1] or forced[2] or "") if forced else text


def is_missing(folded: str) -> bool:
    return folded in MISSING


def is_missing_number(folded: str) -> bool:
    return folded in NO_VALUE
