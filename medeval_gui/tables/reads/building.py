"""Sorting a table's cells into the reads of a reader study."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from medeval_gui.problems import Problem
from medeval_gui.stats.codes import without_gaps
from medeval_gui.stats.ranking import Floats, Integers
from medeval_gui.tables.cells.categories import categories, category_key
from medeval_gui.tables.cells.durations import read_durations
from medeval_gui.tables.cells.keys import by_value
from medeval_gui.tables.cells.spelling import is_missing
from medeval_gui.tables.reads.cases import case_rows, conflict_details, value_of_each
from medeval_gui.tables.reads.placing import Placed, readers_and_arms
from medeval_gui.tables.reads.ratings import read_model, read_ratings, shared_scale
from medeval_gui.tables.reads.reads import MOST_PLACES, Reads
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.roles.formulas import refuse_uncalculated
from medeval_gui.tables.roles.patients import Patients
from medeval_gui.tables.roles.reads import MOST_ARMS, MOST_READERS, ReadRoles
from medeval_gui.tables.roles.scores import ScoreColumn
from medeval_gui.tables.steps.merge_rows import unsettled_problem
from medeval_gui.tables.table import Table


@dataclass(frozen=True, eq=False, repr=False)
class _Cells:
    """The cells that hold a rating, row by row."""

    row: Integers
    column: Integers
    arm: Integers
    reader: Integers
    case: Integers

    def only(self, kept: NDArray[np.bool]) -> "_Cells":
        return self if kept.all() else _Cells(*(each[kept] for each in vars(self).values()))


def build_reads(table: Table, roles: ReadRoles, patients: Patients | None, reasons: NDArray[np.int8]) -> Reads:
    """Return the reads of the rows that have no reason yet, and give one, in place, to each that gives none."""
    roles = _checked(table, roles)
    readers, arms = readers_and_arms(table, roles)
    is_model = _rows_of_the_model(table, roles)
    is_placed = (readers.codes[0] >= 0) & ((arms.codes[0] >= 0) | is_model)
    reasons[~is_placed & (reasons == 0)] = Reason.READ_UNPLACED
    cases = case_rows(table, roles, patients, reasons)
    usable = reasons == 0
    if not len(rows := np.flatnonzero(usable & ~is_model)):
        raise Problem("no_reads")
    columns = read_ratings(table, roles.ratings, roles.scale, rows)
    values = np.array([each.values for each in columns])
    row, column = np.nonzero(~np.isnan(values.T))
    cells = _Cells(row, column, arms.codes[column, row], readers.codes[column, row], cases.of_row[row])
    gaps = table.gaps(*roles.ratings)[rows]
    reasons[rows] = np.where(gaps, gaps, Reason.SCORE_MISSING)
    reasons[np.concatenate([each.text_rows for each in columns])] = Reason.SCORE_TEXT
    cells, conflicts = _each_read_once(table, roles, cells, values, readers, reasons)
    reasons[cells.row] = 0
    (in_arms, arm), (of_readers, reader), (of_cases, case) = map(without_gaps, (cells.arm, cells.reader, cells.case))
    shape = _checked_shape(len(in_arms), len(of_readers), len(of_cases))

    def by_read(of_cells: Floats) -> Floats:
        placed = np.full(shape, np.nan)
        placed[arm, reader, case] = of_cells
        return placed

    first_rows = np.zeros(shape[2], np.int64)
    first_rows[case[::-1]] = cells.row[::-1]
    names = tuple(readers.names[each] for each in of_readers)
    reads = Reads(
        tuple(arms.names[each] for each in in_arms),
        names,
        by_read(values[cells.column, cells.row]),
        cases.diseased[of_cases],
        None if cases.patient is None else cases.patient[of_cases],
        first_rows,
        shared_scale(columns),
        cases.classes,
        _groups(table, roles, names, reader, cells.row),
        conflicts=conflicts,
    )
    if len(reads.arms) > 1 and "" in reads.arms:
        raise Problem("arm_unnamed")
    if roles.times:
        reads = replace(reads, times=by_read(_times(table, roles, usable)[cells.column, cells.row]))
    if roles.has_model:
        own_rows = np.flatnonzero(usable & is_model if roles.model_reader else usable)
        model = read_model(table, roles.model or roles.ratings[0], roles.scale, own_rows)
        by_case = _model_by_case(table, roles, model, cases.of_row)
        by_case = None if by_case is None else by_case[of_cases]
        shown = _for_all_arms(by_read(model.values[cells.row])) if by_case is None else np.broadcast_to(by_case, shape)
        reads = replace(reads, model=shown, model_by_case=by_case, model_scale=model)
        is_idle = is_model & usable & (np.isnan(model.values) | ~np.isin(cases.of_row, of_cases))
        reasons[is_idle] = Reason.SCORE_MISSING
    return reads.with_cases(np.arange(shape[2])) if patients else reads


def _checked(table: Table, roles: ReadRoles) -> ReadRoles:
    """Return the roles with the columns of ratings as the table spells them."""
    if roles.truth is None:
        raise Problem("truth_not_chosen")
    if not roles.ratings:
        raise Problem("ratings_not_chosen")
    columns = list(map(table.find, roles.columns()))
    if twice := next((name for name in columns if columns.count(name) > 1), None):
        raise Problem("column_two_roles", column=twice)
    if roles.times and len(roles.times) != len(roles.ratings):
        raise Problem("times_count", count=len(roles.times), scores=len(roles.ratings))
    if roles.group and not roles.reader:
        raise Problem("group_needs_readers", column=roles.group)
    if unsettled := table.unsettled(columns):
        raise unsettled_problem(table, unsettled)
    refuse_uncalculated(table, columns)
    return replace(roles, ratings=tuple(map(table.find, roles.ratings)))


def _checked_shape(arms: int, readers: int, cases: int) -> tuple[int, int, int]:
    if not cases:
        raise Problem("no_reads")
    if readers > MOST_READERS:
        raise Problem("too_many_readers", count=readers, limit=MOST_READERS)
    if arms > MOST_ARMS:
        raise Problem("too_many_arms", count=arms, limit=MOST_ARMS)
    if arms * readers * cases > MOST_PLACES:
        raise Problem("too_many_reads", limit=MOST_PLACES)
    return arms, readers, cases


def _rows_of_the_model(table: Table, roles: ReadRoles) -> NDArray[np.bool]:
    if not (roles.reader and roles.model_reader):
        return np.zeros(len(table), bool)
    named = by_value(table.labelled(table.find(roles.reader)))
    return named.keys.that_are([category_key(roles.model_reader)])[named.codes]


def _each_read_once(
    table: Table, roles: ReadRoles, cells: _Cells, values: Floats, readers: Placed, reasons: NDArray[np.int8]
) -> tuple[_Cells, int]:
    """Return the cells without repeats and conflicts, and the number of reads that had a conflict."""
    keys = (cells.arm * len(readers.names) + cells.reader) * len(table) + cells.case
    if np.diff(np.sort(keys)).all():
        return cells, 0
    _, first, read = np.unique(keys, return_index=True, return_inverse=True)
    ratings = values[cells.column, cells.row]
    differing = np.flatnonzero(ratings != ratings[first[read]])
    torn = np.unique(read[differing])
    are_most_repeated = 2 * (len(keys) - len(first)) > len(first)  # to leave out their conflicts would keep the easy
    if len(torn) and (are_most_repeated or not roles.leaves_conflicts_out):
        pair = [first[read[differing[0]]], differing[0]]
        details = conflict_details(table, roles, cells.row[pair], roles.ratings[cells.column[pair[0]]])
        details["values"] = [table.labelled(roles.ratings[cells.column[at]])[cells.row[at]].strip() for at in pair]
        details |= {"value": readers.names[cells.reader[pair[0]]], "count": len(torn)}
        if are_most_repeated:
            raise Problem("reads_not_told_apart", **details)
        raise Problem("read_twice", **details)
    is_torn = np.isin(read, torn)
    reasons[cells.row] = np.where(is_torn, Reason.READ_CONFLICT, Reason.READ_REPEATED)
    return cells.only(~is_torn & (first[read] == np.arange(len(keys)))), len(torn)


def _times(table: Table, roles: ReadRoles, usable: NDArray[np.bool]) -> Floats:
    columns = list(map(table.find, roles.times))
    mark = roles.scale.decimal_mark
    times = np.array([read_durations(table.columns[name].only_where(usable), name, mark) for name in columns])
    if np.isnan(times).all():
        raise Problem("times_without_numbers", column=columns[0])
    return times


def _model_by_case(table: Table, roles: ReadRoles, model: ScoreColumn, case: Integers) -> Floats | None:
    """Return each case's result, or `None` where it differs between reads, as when each reader chose what it saw."""
    distinct, codes = np.unique(model.values, return_inverse=True)
    first, torn = value_of_each(case, np.where(np.isnan(model.values), -1, codes))
    if len(torn) and roles.model_reader:
        raise Problem("model_varies", **conflict_details(table, roles, torn[0], model.column))
    return None if len(torn) else np.where(first < 0, np.nan, distinct[first])


def _for_all_arms(results: Floats) -> Floats:
    """Return the model's results, also for the arms in whose rows a reader's result was not written."""
    filled: Floats = np.where(np.isnan(results), np.fmax.reduce(results), results)
    return filled


def _groups(table: Table, roles: ReadRoles, names: Sequence[str], reader: Integers, rows: Integers) -> tuple[str, ...]:
    if roles.group is None:
        given = {category_key(name): group for name, group in roles.groups}
        spelt = {category_key(group): group for group in reversed(given.values())}
        groups = tuple(spelt.get(category_key(given.get(category_key(name), "")), "") for name in names)
        return groups if any(groups) else ()
    column = table.find(roles.group)
    found = categories(table.labelled(column)[rows])
    is_filled = np.array([not is_missing(each.key) for each in found.values])
    group, torn = value_of_each(reader, np.where(is_filled[found.codes], found.codes, -1))
    if len(torn):
        details = conflict_details(table, roles, rows[torn[0]], column)
        raise Problem("reader_two_groups", **details, value=names[reader[torn[0, 0]]])
    return tuple("" if each < 0 else found.values[each].label for each in group)
