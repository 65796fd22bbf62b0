"""The cases of a reader study: which rows are one case, and its truth and patient, which any of its rows may give."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from medeval_gui.problems import Problem
from medeval_gui.stats.ranking import Integers
from medeval_gui.tables.cells.keys import by_bare_id
from medeval_gui.tables.cells.spelling import tidy
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.roles.patients import Patients, patient_codes
from medeval_gui.tables.roles.reads import FEW_SITES, ReadRoles
from medeval_gui.tables.roles.truth import DISEASED, MISSING, OTHER, Classes, classify
from medeval_gui.tables.table import Table


@dataclass(frozen=True, eq=False, repr=False)
class CaseRows:
    of_row: Integers
    """Each row's case, or -1."""
    diseased: NDArray[np.bool]
    """For each case, as `patient` is."""
    patient: Integers | None
    classes: Classes


def case_rows(table: Table, roles: ReadRoles, patients: Patients | None, reasons: NDArray[np.int8]) -> CaseRows:
    """Return the cases, and give a reason, in place, to each row whose case cannot be used."""
    assert roles.truth
    patient = patient_codes(table, table.find(patients.column)) if patients else None
    case = _case_codes(table, roles, patient)
    reasons[(case < 0) & (reasons == 0)] = Reason.READ_UNPLACED
    classes = classify(table, roles.truth, reasons == 0)
    truth, torn = value_of_each(case, np.where(classes.of_row == MISSING, -1, classes.of_row))
    if len(torn) and not roles.leaves_conflicts_out:
        details = {"count": len(np.unique(case[torn[:, 0]])), **conflict_details(table, roles, torn[0], classes.column)}
        raise Problem("case_two_truths", **details)
    gaps = table.gaps(classes.column)
    for lacking, reason in (
        (np.isin(case, case[torn[:, 0]]), Reason.READ_CONFLICT),
        (truth[case] < 0, np.where(gaps, gaps, Reason.TRUTH_MISSING)),
        (truth[case] == OTHER, Reason.TRUTH_OTHER),
    ):
        reasons[:] = np.where(lacking & (reasons == 0), reason, reasons)
    if patients and patient is not None:
        column = table.find(patients.column)
        patient, torn = value_of_each(case, np.where(reasons == 0, patient, -1))
        if len(torn):
            raise Problem("case_two_patients", **conflict_details(table, roles, torn[0], column))
        if column == classes.column or (patient < 0).all():
            raise Problem("patient_column_unusable", column=column)
        reasons[(patient[case] < 0) & (reasons == 0)] = Reason.PATIENT_MISSING
    if reasons.all():
        raise Problem("truth_empty", column=classes.column)
    return CaseRows(case, truth == DISEASED, patient, classes)


def value_of_each(keys: Integers, values: NDArray[np.integer]) -> tuple[Integers, Integers]:
    """Return each key's first value or -1, and pairs of rows: the one with that value, and one with another.

    Negative keys and values are missing.
    """
    rows = np.flatnonzero((keys >= 0) & (values >= 0))
    first = np.full(int(keys.max(initial=0)) + 1, -1)
    first[keys[rows[::-1]]] = rows[::-1]
    differing = rows[values[rows] != values[first[keys[rows]]]]
    return np.where(first < 0, -1, values[first]), np.column_stack([first[keys[differing]], differing])


def conflict_details(table: Table, roles: ReadRoles, rows: Integers, column: str) -> dict[str, object]:
    """Return the case of two rows, their numbers, and what each has in this column."""
    cells = table.labelled(column)
    case = tidy(table.labelled(table.find(roles.case))[rows[0]]) if roles.case else table.row_name(rows[0])
    return {
        "text": case,
        "column": column,
        "values": [tidy(cells[row]) for row in rows],
        "rows": ", ".join(map(table.row_name, rows.tolist())),
    }


def _case_codes(table: Table, roles: ReadRoles, patient: Integers | None) -> Integers:
    if roles.case is None:
        if roles.reader or roles.arm:
            raise Problem("case_not_chosen")
        return np.arange(len(table))
    named = by_bare_id(table.columns[table.find(roles.case)])
    case = named.codes_of_filled()
    if patient is None or len(named.keys) > min(FEW_SITES, patient.max()):
        return case
    _, within = np.unique(patient * len(named.keys) + case, return_inverse=True)
    return np.where((case < 0) | (patient < 0), -1, within)
