"""Rows that belong to one patient: telling them, noticing them, and making one row of them."""

import re
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from medeval_gui.stats.ranking import Floats, Integers
from medeval_gui.tables.categories import categories
from medeval_gui.tables.proposal import name_words
from medeval_gui.tables.spelling import is_missing
from medeval_gui.tables.table import Table

_ID_NAME = re.compile(
    r"\b(id|pid|mrn|patient|subject|participant|chart|pt)\b|patientid|病歷|病人|病患|患者|受試者|身分證"
)
_OTHER_NAME = re.compile(
    r"age|sex|gender|type|class|site|reader|modality|hospital|eight|bmi|date|體重|身高|日期|年齡|性別|類別|來源"
)
_SAMPLE = 50_000


class PerPatient(StrEnum):
    FIRST = "first"
    LAST = "last"
    HIGHEST = "highest"
    """The most suspicious, which is the lowest under a rule that calls low scores positive."""
    MEAN = "mean"

    @property
    def pools_rows(self) -> bool:
        """The patient is then diseased if any row is."""
        return self in (PerPatient.HIGHEST, PerPatient.MEAN)


@dataclass(frozen=True)
class Patients:
    column: str
    one_row: PerPatient | None = None


_CODES = WeakKeyDictionary[Table, tuple[str, Integers]]()
"""Of the column that was last asked for, because every finding of a study asks."""


def patient_codes(table: Table, column: str) -> Integers:
    """-1 where the id is missing."""
    if (known := _CODES.get(table)) and known[0] == column:
        return known[1]
    found = categories(table.columns[column])
    missing = np.array([is_missing(value.key) for value in found.values])
    codes = np.where(missing[found.codes], -1, found.codes).astype(np.int64)
    codes.setflags(write=False)
    _CODES[table] = column, codes
    return codes


def is_named_like_an_id(column: str) -> bool:
    words = name_words(column)
    return bool(_ID_NAME.search(words) and not _OTHER_NAME.search(words.replace("image", "")))


def repeated_id_column(table: Table, rows: Integers) -> str | None:
    """A column that is named like a patient's id, and in which these rows repeat ids."""
    for name, cells in table.columns.items():
        if is_named_like_an_id(name):
            uses = Counter(map(str.strip, cells[rows[:_SAMPLE]].tolist()))
            ids = [count for text, count in uses.items() if not is_missing(text.lower())]
            if max(sum(ids) / 50, 3) <= len(ids) < sum(ids):
                return name
    return table.repeated_id


def representatives(patient: Integers, rows: Integers, *preferences: Floats) -> Integers:
    """Return each patient's row with the highest preference. Later ones break ties, then order does; NaN is lowest."""
    order: Integers = rows[np.lexsort((*(-preference[rows] for preference in reversed(preferences)), patient[rows]))]
    return order[np.flatnonzero(np.diff(patient[order], prepend=-1))]


def pooled(patient: Integers, values: Floats, how: PerPatient, *, high_is_positive: bool) -> Floats:
    """For each patient's code, the pooled score; NaN for one with none."""
    present, size = ~np.isnan(values), int(patient.max()) + 1
    if how is PerPatient.MEAN:
        rising = np.flatnonzero(present)[values[present].argsort()]  # a sum's last bits depend on its order
        counts = np.bincount(patient[rising], minlength=size)
        means = np.bincount(patient[rising], values[rising], size) / np.where(counts, counts, np.nan)
        return np.array([float(f"{mean:.13g}") for mean in means.tolist()])  # the mean of 0.1 and 0.7 is 0.4
    result = np.full(size, np.nan)
    (np.fmax if high_is_positive else np.fmin).at(result, patient[present], values[present])
    return result


def any_row(patient: Integers, rows: NDArray[np.bool]) -> NDArray[np.bool]:
    return np.bincount(patient[rows], minlength=int(patient.max()) + 1) > 0
