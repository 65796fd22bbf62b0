"""Which values a report may quote. A rare one may be a note about a patient, typed in the wrong cell."""

import re

from medeval_gui.tables.cells.categories import Category

_FEW_ROWS = 5
_LONGEST_LABEL = 60
"""In bytes of UTF-8, which is 20 Chinese characters."""
_CHART_NUMBER = re.compile(r"\d{5}")
_NAMES_NOBODY = re.compile(
    r"[ -~]{0,3}|-?\d{1,4}(\.\d+)?|yes|true|false|positive|negative|present|absent|(ab)?normal|malignant|benign"
    r"|unknown|others?|none|unclear|uncertain|indeterminate|equivocal|inconclusive|invalid|pending|(fe)?male"
    r"|.|陽性|陰性|惡性|良性|正常|異常|有病|無病|其他|不詳|不明|未知|不確定|無法判[定讀]"
)


def may_be_quoted(value: Category, *, expected: bool) -> bool:
    """Return whether the value can stand in a report, or is only to be counted.

    An expected value, such as one that the user named, is withheld only if it is rare and reads like a note.
    """
    if _NAMES_NOBODY.fullmatch(value.key):
        return True
    numbered, common = bool(_CHART_NUMBER.search(value.key)), value.count >= _FEW_ROWS
    if expected:
        return common or not (numbered or len(value.key.encode()) > _LONGEST_LABEL)
    return common and not numbered
