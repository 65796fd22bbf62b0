"""Rows that belong to one patient: telling them, noticing them, and making one row of them."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from medeval_gui.stats.ranking import Floats, Integers
from medeval_gui.tables.cells.column import Cells, release_memory
from medeval_gui.tables.cells.keys import by_bare_id, by_id
from medeval_gui.tables.cells.spelling import NO_VALUE
from medeval_gui.tables.roles.proposal import name_words
from medeval_gui.tables.roles.rounded_ids import misleading_row, refuse_rounded_id
from medeval_gui.tables.table import ROW, Table

_ID_NAME = re.compile(
    r"\b(id|pid|mrn|patient|subject|participant|chart|pt)\b|patientid|病歷|病人|病患|患者|受試者|身分證"
)
_OTHER_NAME = re.compile(
    r"age|sex|gender|type|class|site|reader|modality|hospital|eight|bmi|date|體重|身高|日期|年齡|性別|類別|來源"
)
_CASE_NAME = re.compile(
    r"(case|accession|acc|study|image|img|exam|examination|series|sop|scan|slide|specimen|record|encounter|file)"
    r"( ?instance)?[ .-]?(id|uid|no|nr|num|number|#|name|index|code|key|path|file|filename)?\.?"
    r"|(檢查|檢驗|申請|報告|醫令|影像|檢體|病理|切片|個案|案例|病例|收案|研究|就診)(單|單號|號|號碼|編號|序號|代碼|名稱)"
    r"|單號|案號|編號|流水號|個案|病例|影像|檔名|檔案名稱"
)
_PERSON_NAME = re.compile(r"((first|last|full|family|given|sur|chinese|english) ?)?name|.*(姓名|名字).*")
_MEASUREMENT = re.compile(r"\s*-?\d*[.,]\d*[1-9]\d*(e-?\d+)?\s*", re.IGNORECASE)
_FEW_IDS = 13
"""More than there are months, or sources in most pooled studies."""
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
    may_be_rounded: bool = False
    """Only in an older study, which took ids that Excel seems to have rounded."""


class _Coded(NamedTuple):
    column: str
    codes: Integers
    misleading_row: int | None


_CODED = WeakKeyDictionary[Table, _Coded]()
"""Of the column that was last asked for, because every finding of a study asks."""


def patient_codes(table: Table, column: str, *, may_be_rounded: bool = False) -> Integers:
    """Return each row's patient as a number, and -1 where the id is missing."""
    coded = _coded(table, column)
    refuse_rounded_id(table, column, None if may_be_rounded else coded.misleading_row)
    return coded.codes


def are_patients_merged(table: Table, column: str) -> bool:
    """Return whether rounded ids may have merged several patients, or split one."""
    return _coded(table, table.find(column)).misleading_row is not None


def _coded(table: Table, column: str) -> _Coded:
    if (known := _CODED.get(table)) and known.column == column:
        return known
    keyed = by_bare_id(table.columns[column])
    coded = _CODED[table] = _Coded(column, keyed.codes_of_filled(), misleading_row(keyed))
    coded.codes.setflags(write=False)
    del keyed
    release_memory()
    return coded


def is_named_like_an_id(column: str) -> bool:
    words = name_words(column)
    return bool(_ID_NAME.search(words) and not _OTHER_NAME.search(words.replace("image", "")))


def is_named_like_an_exam(column: str) -> bool:
    return bool(_CASE_NAME.fullmatch(name_words(column).strip()))


def holds_ids(table: Table, column: str) -> bool:
    """Return whether a column seems to identify patients, or their examinations, by its name and its cells.

    `study` or `case` may as well name a few sources or classes, and `glcm_Id` is a measurement.
    """
    of_patients = is_named_like_an_id(column) or column == ROW
    if not (of_patients or is_named_like_an_exam(column)):
        return False
    cells = table.columns[column][:_SAMPLE]
    texts = [text for text in cells[:500].tolist() if text.strip()]
    measured = 2 * sum(bool(_MEASUREMENT.fullmatch(text)) for text in texts) > len(texts)
    return not measured and (of_patients or _are_many(cells))


def identifies_people(table: Table, column: str) -> bool:
    """Return whether a column seems to hold ids or patients' names. A few names are rather findings or doctors."""
    has_names = _PERSON_NAME.fullmatch(name_words(column).strip()) and _are_many(table.columns[column][:_SAMPLE])
    return bool(has_names) or holds_ids(table, column)


def _are_many(cells: Cells) -> bool:
    return len(cells.distinct[1]) >= min(_FEW_IDS, len(cells) / 2)


def repeated_id_column(table: Table, rows: Integers, evaluated: Collection[str]) -> str | None:
    """Return a column in which these rows repeat ids, a patient's before an examination's.

    `evaluated` names the truth and the scores, which are no ids whatever they are called.
    """
    names = [name for name in table.columns if name not in evaluated and holds_ids(table, name)]
    for name in sorted(names, key=is_named_like_an_id, reverse=True):
        found = by_id(table.columns[name][rows[:_SAMPLE]])
        uses = np.bincount(found.codes)[~found.keys.that_are(sorted(NO_VALUE))]
        if max(uses.sum() / 50, 3) <= len(uses) < uses.sum():
            return name
    return table.repeated_id


def representatives(patient: Integers, rows: Integers, *preferences: Floats) -> Integers:
    """Return each patient's row with the highest preference. Later ones break ties, then order does; NaN is lowest."""
    order: Integers = rows[np.lexsort((*(-preference[rows] for preference in reversed(preferences)), patient[rows]))]
    return order[np.flatnonzero(np.diff(patient[order], prepend=-1))]


def beside_the_first_or_last(patient: Integers, rows: Integers, how: PerPatient) -> Integers:
    """Return those of these rows that their patient's first or last stands for."""
    lateness = np.arange(len(patient), dtype=np.float64) * (1 if how is PerPatient.LAST else -1)
    return without_rows(rows, representatives(patient, rows, lateness))


def without_rows(rows: Integers, kept: Integers) -> Integers:
    return rows[~np.isin(rows, kept, kind="table")]


def pooled(patient: Integers, values: Floats, how: PerPatient, *, high_is_positive: bool) -> Floats:
    """Return the pooled score for each patient's code; NaN for one with none."""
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
