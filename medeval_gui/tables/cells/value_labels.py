"""Value labels that are themselves numbers, as where Stata's `encode` has stored "1" to "5" as 0 to 4."""

import re
from collections.abc import Mapping

from medeval_gui.tables.cells.spelling import fold, is_missing_number

_NUMBER = re.compile(r"-?[0-9]*\.?[0-9]+%?")


def belie_their_codes(labels: Mapping[str, str]) -> bool:
    """Return whether a label is another number than its code. Whoever types a number then means the label."""
    return any(_NUMBER.fullmatch(label.strip()) and label.strip() != code for code, label in labels.items())


def replace_their_codes(labels: Mapping[str, str]) -> bool:
    """Return whether they do, and are all numbers, so that the codes say nothing that the labels do not."""
    texts = map(fold, labels.values())
    return belie_their_codes(labels) and all(_NUMBER.fullmatch(text) or is_missing_number(text) for text in texts)
