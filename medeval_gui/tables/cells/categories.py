"""The distinct values of a column, with all spellings of one value taken together."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from medeval_gui.tables.cells.spelling import fold, tidy
from medeval_gui.tables.table import Cells, as_cells

_WHOLE = re.compile(r"(-?)0*(\d+?)(?:[.,]0{1,2}|\.0+)?")
_STEP = 200_000
_FEW = 6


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
    """Return the same key for `1`, `1.0` and `１`, and for `Yes` and ` yes`."""
    folded = fold(text)
    whole = _WHOLE.fullmatch(folded)
    return whole[1] + whole[2] if whole else folded


def categories(cells: Cells) -> Categories:
    spellings: dict[str, int] = {}
    codes = np.empty(len(cells), np.int32)
    for start in range(0, len(cells), _STEP):
        local, distinct = _distinct(cells[start : start + _STEP])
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


def _distinct(cells: Cells) -> tuple[NDArray[np.intp], Sequence[str]]:
    """Return each cell's place among the distinct texts, and those. With few, comparing is quicker than hashing."""
    few = list(dict.fromkeys(cells[:500].tolist()))
    if len(few) <= _FEW and "\0" not in "".join(few):  # numpy stops comparing at that character
        places = np.full(len(cells), -1)
        for place, text in enumerate(few):
            places += (cells == as_cells([text])) * (place + 1)
        if places.min() >= 0:
            return places, few
    import pandas as pd

    places, distinct = pd.factorize(cells.astype(object))
    return places, distinct.tolist()
