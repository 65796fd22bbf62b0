"""A column's value for each case of a cohort, where a case may be pooled from rows that differ in it."""

from dataclasses import replace

import numpy as np

from medeval_gui.stats.ranking import Floats, Integers
from medeval_gui.tables.cells.categories import categories
from medeval_gui.tables.cells.spelling import is_missing_number
from medeval_gui.tables.cohort import Cohort
from medeval_gui.tables.roles.groups import Grouping, Groups, group_rows
from medeval_gui.tables.roles.patients import representatives
from medeval_gui.tables.table import Table


def case_groups(table: Table, grouping: Grouping, cohort: Cohort) -> Groups:
    """Return the subgroup of each of the cohort's cases. A pooled patient whose rows differ in it has none."""
    cases, used = cohort.cases, cohort.in_use
    if cohort.pooled_rows is None or cohort.patient is None:
        return group_rows(table, grouping, cases, cases[used])
    rows, patient = cohort.pooled_rows, cohort.patient
    rows_used = rows[np.isin(patient[rows], patient[cases[used]])]
    # Bands are proposed from one value for each patient, so that those with many rows do not weigh more.
    one_each = _rows_with_first_value(table, table.find(grouping.column), patient, rows_used)
    edges = group_rows(table, grouping, one_each, one_each).edges
    found = group_rows(table, replace(grouping, edges=edges), rows, rows_used)
    missing = len(found.labels) - 1
    lowest, highest = range_by_case(cohort, np.where(found.codes == missing, np.nan, found.codes))
    codes = np.where(lowest == highest, lowest, missing).astype(np.int64)
    numbers = None
    if found.numbers is not None:
        numbers = np.where(codes == missing, np.nan, range_by_case(cohort, found.numbers)[0])
    return replace(found, codes=codes, numbers=numbers, varying=int(np.count_nonzero(used & (lowest < highest))))


def _rows_with_first_value(table: Table, column: str, patient: Integers, rows: Integers) -> Integers:
    """Return each patient's row whose value sorts first, which no order of the rows can change."""
    found = categories(table.labelled(column)[rows])
    keys = [(is_missing_number(value.key), len(value.key), value.key) for value in found.values]
    rank, preference = np.argsort(sorted(range(len(keys)), key=keys.__getitem__)), np.zeros(len(table))
    preference[rows] = -rank[found.codes]
    return representatives(patient, rows, preference)


def range_by_case(cohort: Cohort, values: Floats) -> tuple[Floats, Floats]:
    """Return each case's lowest and highest of the values, which are those of the pooled rows. NaN is passed over."""
    assert cohort.patient is not None and cohort.pooled_rows is not None
    lowest, highest = np.full((2, int(cohort.patient.max()) + 1), np.nan)
    np.fmin.at(lowest, cohort.patient[cohort.pooled_rows], values)
    np.fmax.at(highest, cohort.patient[cohort.pooled_rows], values)
    return lowest[cohort.patient[cohort.cases]], highest[cohort.patient[cohort.cases]]
