"""Truth cells that list several findings, such as `Effusion|Mass`."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from medeval_gui.tables.cells.categories import Category, category_key
from medeval_gui.tables.cells.spelling import is_missing, tidy

_SEPARATORS = "|;、,+/"


def listed(value: Category, separator: str) -> dict[str, str]:
    """Return the findings in a cell, from key to spelling."""
    text, mark = (unicodedata.normalize("NFKC", each) for each in (value.label, separator))
    return {category_key(part): tidy(part) for part in (text.split(mark) if mark else [text]) if tidy(part)}


def all_findings(values: Sequence[Category], separator: str) -> list[Category]:
    """Return each with the number of rows that list it, the commonest first."""
    counts: Counter[str] = Counter()
    labels: dict[str, str] = {}
    for value in values:
        for key, label in () if is_missing(value.key) else listed(value, separator).items():
            counts[key] += value.count
            labels.setdefault(key, label)
    return [Category(key, labels[key], count) for key, count in counts.most_common()]


def likely_separator(values: Sequence[Category]) -> str | None:
    """Return one that splits some cell into findings which all occur in other cells too."""
    for separator in _SEPARATORS:
        lists = [listed(value, separator) for value in values[:5_000]]
        uses = Counter(key for findings in lists for key in findings)
        if any(len(findings) > 1 and all(uses[key] > 1 for key in findings) for findings in lists):
            return separator
    return None


def hiding_separator(values: Sequence[Category], positive: set[str]) -> str | None:
    """Return one under which some of these cells would list a positive finding."""
    return next((mark for mark in _SEPARATORS if any(positive & listed(value, mark).keys() for value in values)), None)
