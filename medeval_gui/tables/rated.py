"""The rows on which raters can be compared, and the reason for each on which they cannot."""

from dataclasses import dataclass

import numpy as np

from medeval_gui.problems import Problem
from medeval_gui.stats.ranking import Integers
from medeval_gui.stats.tie_breakers import tie_breakers
from medeval_gui.tables.cohort import Exclusion, exclusions_of
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.roles.counts import Count, read_counts
from medeval_gui.tables.roles.filters import Filter
from medeval_gui.tables.roles.formulas import refuse_uncalculated
from medeval_gui.tables.roles.patients import (
    Patients,
    beside_the_first_or_last,
    patient_codes,
)
from medeval_gui.tables.roles.ratings import Raters, Scale, read_ratings
from medeval_gui.tables.scope import out_of_scope
from medeval_gui.tables.steps.merge_rows import unsettled_problem
from medeval_gui.tables.table import HiddenRows, Table


@dataclass(frozen=True, eq=False, repr=False)
class RatedCases:
    rows: Integers
    """The row of each case that the filters keep, however few rated it. A row that stands for several is repeated."""
    scale: Scale
    patient: Integers | None
    """Each case's code."""
    used: Integers
    """The rows with two ratings or more."""
    exclusions: tuple[Exclusion, ...]


def rated_cases(
    table: Table,
    raters: Raters,
    filters: tuple[Filter, ...],
    patients: Patients | None,
    hidden_rows: HiddenRows | None,
    count: Count | None,
) -> RatedCases:
    """Return the cases. Ratings cannot be pooled as scores are, so a pooled patient keeps all rows."""
    roles = [table.find(role.column) for role in (patients, count) if role]
    if taken := next((name for name in roles if name in raters.columns), None):
        raise Problem("rater_has_role", column=taken)
    refuse_uncalculated(table, (*raters.columns, *roles, *(each.column for each in filters)))
    if unsettled := table.unsettled((*raters.columns, *roles)):
        raise unsettled_problem(table, unsettled)
    reasons = out_of_scope(table, filters, hidden_rows)
    if count and patients and patients.one_row:
        raise Problem("count_with_one_row", column=count.column)
    counts = read_counts(table, table.find(count.column), reasons) if count else None
    patient = patient_codes(table, table.find(patients.column)) if patients else None
    if patients and patient is not None:
        if (patient < 0).all():
            raise Problem("patient_column_unusable", column=patients.column)
        reasons[(patient < 0) & (reasons == 0)] = Reason.PATIENT_MISSING
        if patients.one_row and not patients.one_row.pools_rows:
            others = beside_the_first_or_last(patient, np.flatnonzero(reasons == 0), patients.one_row)
            reasons[others] = Reason.SAME_PATIENT
    rows = np.flatnonzero(reasons == 0)
    rows = rows if counts is None else np.repeat(rows, counts[rows])
    if not len(rows):
        raise Problem("no_shared_ratings")
    scale = read_ratings(table, raters, rows)
    compared = np.delete(scale.ratings, tie_breakers(scale.ratings) or (), axis=0)
    reasons[rows[np.count_nonzero(compared >= 0, axis=0) < 2]] = Reason.TOO_FEW_RATINGS
    if reasons.all():
        raise Problem("no_shared_ratings")
    of_cases = None if patient is None else patient[rows]
    return RatedCases(rows, scale, of_cases, np.flatnonzero(reasons == 0), exclusions_of(table, reasons, counts))
