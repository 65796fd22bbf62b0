"""The distinct values of a column, with all spellings of one value taken together."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from medeval_gui.tables.spelling import fold, tidy
from medeval_gui.tables.table import Cells

_WHOLE = re.compile(r"(-?)0*(\d+?)(?:[.,]0{1,2}|\.0+)?")
_STEP = 200_000


@dataclass(frozen=True)
class Category:
    key: str
    label: str
    """Its commonest spelling."""
    count: int


@dataclass(frozen=True, eq=False, repr=False)
class Categories:
    values: tuple[Category, ...]
    codes: NDArray[np.int32]
    """For each row, its index in `values`."""


def category_key(text: str) -> str:
    """`1`, `1.0` and `１` are one value, and so are `Yes` and ` yes`."""
    folded = fold(text)
    whole = _WHOLE.fullmatch(folded)
    return whole[1] + whole[2] if whole else folded


def categories(cells: Cells) -> Categories:
    import pandas as pd

    spellings: dict[str, int] = {}
    codes = np.empty(len(cells), np.int32)
    for start in range(0, len(cells), _STEP):
        local, distinct = pd.factorize(cells[start : start + _STEP].astype(object))
        known = np.array([spellings.setdefault(text, len(spellings)) for text in distinct], np.int32)
        codes[start : start + _STEP] = known[local]
    texts, uses = list(spellings), np.bincount(codes).tolist()
    groups: dict[str, list[int]] = {}
    for index, text in enumerate(texts):
        groups.setdefault(category_key(text), []).append(index)
    merged = np.empty(len(texts), np.int32)
    values = []
    for code, (key, members) in enumerate(groups.items()):
        merged[members] = code
        label = tidy(texts[max(members, key=uses.__getitem__)])
        values.append(Category(key, label, sum(uses[member] for member in members)))
    return Categories(tuple(values), merged[codes])
