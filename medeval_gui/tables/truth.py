"""Which values of the truth column mean diseased, and which healthy."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from medeval_gui.problems import Problem
from medeval_gui.tables.categories import Category, categories, category_key
from medeval_gui.tables.spelling import is_missing
from medeval_gui.tables.table import Table

DISEASED, HEALTHY, MISSING, OTHER = range(4)
MOST_VALUES = 1_000

_PAIRS = (
    ("1", "0"), ("yes", "no"), ("y", "n"), ("true", "false"), ("t", "f"), ("positive", "negative"),
    ("pos", "neg"), ("+", "-"), ("(+)", "(-)"), ("present", "absent"), ("abnormal", "normal"),
    ("malignant", "benign"), ("diseased", "healthy"), ("case", "control"), ("detected", "not detected"),
    ("陽性", "陰性"), ("陽", "陰"), ("阳性", "阴性"), ("有", "無"), ("有", "无"), ("是", "否"),
    ("異常", "正常"), ("惡性", "良性"), ("有病", "沒病"), ("有病", "無病"),
)  # fmt: skip


@dataclass(frozen=True)
class Truth:
    """With both classes named, further values are left out. With neither, a well-known pair is used."""

    column: str
    positive: tuple[str, ...] = ()
    negative: tuple[str, ...] = ()
    others_negative: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class Classes:
    column: str
    of_row: NDArray[np.int8]
    """DISEASED, HEALTHY, MISSING or OTHER for each row."""
    positive: tuple[Category, ...]
    negative: tuple[Category, ...]
    other: tuple[Category, ...]


def well_known_pair(keys: set[str]) -> tuple[str, str] | None:
    """The pair that holds all these values. 1 and 2 are never one: either may mean diseased."""
    return next((pair for pair in _PAIRS if keys and keys <= set(pair)), None)


def known_class(key: str) -> int | None:
    """DISEASED or HEALTHY for a word that cannot mean the other, as a suggestion. Digits are only codes."""
    return next((pair.index(key) for pair in _PAIRS if key in pair and len(key.encode()) > 1), None)


def classify(table: Table, truth: Truth, considered: NDArray[np.bool]) -> Classes:
    """Only the values of the rows that are considered are looked at; other rows count as missing."""
    column = table.find(truth.column)
    found = categories(table.columns[column] if considered.all() else table.columns[column][considered])
    positive, negative = _sort_values(column, found.values, truth)
    classes = [
        DISEASED if value.key in positive else HEALTHY if value.key in negative else
        MISSING if is_missing(value.key) else OTHER
        for value in found.values
    ]  # fmt: skip

    def values_in(wanted: int) -> tuple[Category, ...]:
        return tuple(value for value, given in zip(found.values, classes, strict=True) if given == wanted)

    of_row = np.full(len(table), MISSING, np.int8)
    of_row[considered] = np.array(classes, np.int8)[found.codes]
    return Classes(column, of_row, values_in(DISEASED), values_in(HEALTHY), values_in(OTHER))


def _sort_values(column: str, values: Sequence[Category], truth: Truth) -> tuple[set[str], set[str]]:
    positive, negative = (set(map(category_key, named)) for named in (truth.positive, truth.negative))
    present = [value for value in values if not is_missing(value.key) or value.key in positive | negative]
    present.sort(key=lambda value: -value.count)
    keys = {value.key for value in present}
    if not keys:
        raise Problem("truth_empty", column=column)
    if len(keys) > MOST_VALUES:
        raise Problem("truth_many_values", column=column, count=len(keys))
    if positive & negative:
        raise Problem("truth_value_twice", values=sorted(positive & negative))
    rest = keys - positive - negative
    for name in (*truth.positive, *truth.negative):
        # A class may be absent from a file, but not while a value that might be it goes unnamed.
        if category_key(name) not in keys and rest and not well_known_pair(keys | positive | negative):
            raise Problem("truth_value_not_found", column=column, value=name, values=present)
    if not positive and not negative:
        pair = well_known_pair(keys)
        if pair is None:
            code = "truth_unknown_pair" if len(keys) <= 2 else "truth_third_value"
            raise Problem(code, column=column, values=present)
        return {pair[0]}, {pair[1]}
    if positive and truth.others_negative:
        return positive, negative | rest
    if positive and negative:
        return positive, negative
    if len(rest) > 1:
        raise Problem("truth_third_value", column=column, values=present)
    return positive or rest, negative or rest
