"""One column of a new file, as the log holds it."""

import contextlib
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from medeval_gui.problems import Problem
from medeval_gui.study.monitoring.counted import NOT_GIVEN
from medeval_gui.study.monitoring.log import CLASS_CODES, EMPTY, Kind, id_texts
from medeval_gui.tables.cells.bounds import span_an_edge
from medeval_gui.tables.cells.categories import categories, category_key
from medeval_gui.tables.cells.column import Cells, Mask, as_cells, to_arrow
from medeval_gui.tables.cells.date_forms import Calendar, Order
from medeval_gui.tables.cells.dates import NO_DAY, read_days
from medeval_gui.tables.cells.keys import by_value
from medeval_gui.tables.cells.numbers import read_numbers
from medeval_gui.tables.cells.spelling import is_missing, is_missing_number
from medeval_gui.tables.reasons import UNDECIDED, UNVERIFIED
from medeval_gui.tables.roles.groups import MOST_GROUPS, Grouping, band_labels, group_rows
from medeval_gui.tables.roles.rounded_ids import refuse_rounded_ids
from medeval_gui.tables.roles.truth import DISEASED, HEALTHY, MISSING, OTHER, Classes, Truth, classify, pinned
from medeval_gui.tables.strata import marked_undecided
from medeval_gui.tables.table import Table

OF_CASES = Calendar(first_year=1950, months=True)
_SAMPLE = 500
_MONTHS, _SHORTEST_MONTH = 12, 28


def has_cell(table: Table, column: str) -> Mask:
    """Return the rows for which some file had this column, though its cell may be empty."""
    if column not in table.column_gaps:
        return np.ones(len(table), bool)
    return ~np.isin(table.column_gaps[column], UNVERIFIED)


def days_in(cells: Cells, column: str, order: Order | None) -> NDArray[np.int32]:
    if not cells.lengths().any():
        return np.full(len(cells), NO_DAY, np.int32)
    return read_days(cells, column, order, OF_CASES, check_order=True).days.astype(np.int32)


def learnt_order(cells: Cells, days: NDArray[np.int32]) -> Order | None:
    """Return whether the day or the month came first, if that mattered: the next file alone may not show it."""
    step, fitting = len(cells) // _SAMPLE + 1, []
    for order in (Order.DMY, Order.MDY):
        with contextlib.suppress(Problem):
            fitting += (
                [order] if np.array_equal(read_days(cells[::step], "", order, OF_CASES).days, days[::step]) else []
            )
    return fitting[0] if len(fitting) == 1 else None


def is_scattered(cells: Cells, days: NDArray[np.int32], order: Order) -> bool:
    """Return whether these days lie months apart, but would be one short stretch with day and month exchanged."""
    known = days != NO_DAY
    if not 1 < len(own := np.unique(days[known])) <= _MONTHS or np.ptp(own) < _SHORTEST_MONTH:
        return False
    with contextlib.suppress(Problem):
        others = read_days(cells[known], "", Order.MDY if order is Order.DMY else Order.DMY, OF_CASES)
        return bool(others.known.all() and np.ptp(others.days) < _MONTHS)
    return False


def key_texts(table: Table, column: str, date_orders: Mapping[str, Order | None]) -> Cells:
    """Return a column that rows are matched by, in one form however a file writes its ids or dates."""
    cells = table.columns[column]
    if column not in date_orders or not cells.lengths().any():
        refuse_rounded_ids(table, [column])
        return id_texts(cells)
    found = read_days(cells, column, date_orders[column], OF_CASES, check_order=True)
    moments = to_arrow(np.nan_to_num(found.seconds()).astype(np.int64)).cast("timestamp[s]")
    return Cells(moments.cast("large_string")).only_where(found.known)


def truth_codes(table: Table, truth: Truth, kept: Mask, *, is_proven: bool) -> tuple[NDArray[np.int8], Truth]:
    """Return each row's code, and the truth with its values pinned once both classes have been seen.

    It `is_proven` if earlier files have had both, so that a class which is absent here is no slip of the pen.
    """
    column, gaps = truth.column, table.gaps(truth.column)
    considered, classes = kept & (gaps == 0), np.full(len(table), MISSING, np.int8)
    cells = table.columns[column]
    if not by_value(cells).missing()[considered].all():
        found = _classes(table, truth, considered, is_proven=is_proven)
        classes = found.of_row
        if (classes == DISEASED).any() and (classes == HEALTHY).any():
            is_open = truth.others_negative or truth.others_positive  # which says what any new value means
            truth = truth if is_open else pinned(truth, found)
    marked = considered & (classes == MISSING)
    if (marked & (cells.lengths() > 0)).any():
        classes[marked_undecided(table, column, np.flatnonzero(marked), int((classes < MISSING).sum()))] = OTHER
        classes[marked & cells.matching(r"^\s*[?？]\s*$")] = OTHER
    if gaps.any():
        classes[kept & np.isin(gaps, UNDECIDED)] = OTHER
    return CLASS_CODES[classes], truth


def _classes(table: Table, truth: Truth, considered: Mask, *, is_proven: bool) -> Classes:
    try:
        return classify(table, truth, considered)
    except Problem as problem:
        if problem.code != "value_not_found" or not is_proven or not (truth.others_negative or truth.others_positive):
            raise
        named = set(map(category_key, (*truth.positive, *truth.negative)))
        rest = [value.label for value in problem.details["values"] if value.key not in named]
        positive, negative = ((), rest) if truth.others_negative else (rest, ())
        return classify(table, replace(truth, known=()).placing(positive, negative, ()), considered)


def fixed_bands(table: Table, grouping: Grouping, rows: NDArray[np.int64]) -> Grouping:
    """Return the grouping with the bands of these rows, if they have a value. Ids and free text are refused."""
    if by_value(table.columns[grouping.column]).missing()[rows].all():
        return grouping
    return replace(grouping, edges=group_rows(table, grouping, rows, rows).edges)


def group_codes(table: Table, grouping: Grouping, kept: Mask) -> tuple[NDArray[np.int16], Cells, Grouping]:
    """Return each row's place among the labels, those, and the grouping with its bands fixed."""
    column = grouping.column
    rows = np.flatnonzero(kept & has_cell(table, column))
    codes = Kind.GROUP.unknown(len(table))
    if not len(rows):
        return codes, as_cells([""]), grouping
    grouping = fixed_bands(table, grouping, rows) if grouping.edges is None else grouping
    cells, edges = table.labelled(column), grouping.edges or ()
    found = categories(cells if len(rows) == len(table) else cells[rows])
    is_empty = is_missing_number if edges else is_missing
    of_value = np.array([EMPTY if is_empty(value.key) else NOT_GIVEN for value in found.values])
    if edges:
        texts = as_cells([value.label for value in found.values])
        numbers = read_numbers(texts, column, grouping.decimal_mark).values
        banded = ~np.isnan(numbers) & ~span_an_edge(texts, numbers, edges)
        of_value[banded] = 1 + np.searchsorted(edges, numbers[banded], "right")
    labels, words = ["", *band_labels(edges)], np.flatnonzero(of_value == NOT_GIVEN)
    if len(words) > MOST_GROUPS:
        raise Problem("group_many_values", column=column, count=len(words), limit=MOST_GROUPS)
    of_value[words] = len(labels) + np.arange(len(words))
    codes[rows] = of_value[found.codes]
    return codes, as_cells([*labels, *(found.values[at].label for at in words)]), grouping
