"""Values among grades that seem to say that there is none."""

import re
from collections.abc import Collection

_WORDS = re.compile(
    r"(un|in|non[ -]?|not )(grade?able|graded|readable|assessable|evaluable|interpretable|diagnostic|determinate"
    r"|determined|adequate|satisfactory|known|scored|scorable)|(poor|low|bad|insufficient) (image )?quality"
    r"|error|fail(ed|ure)?|artie?fact|[無无]法.+|不[可能].+|.*([質质]不[佳良]|失[敗败])|不[詳详明]|未知"
)
_CODE = re.compile(r"-1|-?9+|8+|98")


def marks_of_no_grade(keys: Collection[str]) -> set[str]:
    """Return words such as "ungradable", and numbers such as -1 or 9 that stand apart from the other grades."""
    words = {key for key in keys if _WORDS.fullmatch(key)}
    numbers = {key: int(key) for key in keys if re.fullmatch(r"-?\d{1,4}", key)}
    usual = [number for key, number in numbers.items() if not _CODE.fullmatch(key)]
    if len(usual) < 2 or min(usual) < 0:
        return words
    return words | {key for key, number in numbers.items() if number < 0 or number > max(usual) + 2}
