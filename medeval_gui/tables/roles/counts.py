"""A table of counts, in which each row stands for several cases: reading its counts, and noticing that it is one."""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from medeval_gui.problems import Problem
from medeval_gui.stats.ranking import Floats, Integers
from medeval_gui.tables import limits
from medeval_gui.tables.cells.categories import categories
from medeval_gui.tables.cells.column import Cells
from medeval_gui.tables.cells.numbers import DecimalMark, read_numbers
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.roles.column_names import name_words
from medeval_gui.tables.table import Table

_PEOPLE = r"(cases?|patients?|subjects?|people|persons?|pts?|obs|observations?)"
_COUNTS_PEOPLE = re.compile(
    rf"(n|num|number|no\.|#|count) ?(of )?{_PEOPLE}|no of {_PEOPLE}|{_PEOPLE} (counts?|n)"
    r"|(總|個案|病人|病患|患者)?(人數|例數|人次)|(個案|病例|病人|病患|患者|案例)數"
)
_MAY_COUNT = re.compile(
    r"n|#|num|no\.?|number|counts?|cnt|freq|frequency|cases|patients|total|weight|wt|size|count of .+|計數.*"
    r"|個數|次數|筆數|件數|數量|數目|頻率|頻數|總數|合計|總計|權重"
)
_UNIT = re.compile(r" ?\((n|%?no\.?|人|例)\)$")
_MOST_ROWS = 50_000
_CELLS_PER_ROW = 8
"""A cross-table may leave out its empty cells, but a list of patients leaves far more of them empty."""


@dataclass(frozen=True)
class Count:
    """The column that says how many cases each row stands for."""

    column: str


def read_counts(table: Table, column: str, reasons: NDArray[np.int8]) -> Integers:
    """Return each row's number of cases, and give a reason, in place, to the rows that have none.

    A count that is no whole number is refused, unless its row already has a reason to be left out.
    """
    cells, gaps = table.columns[column], table.gaps(column)
    percent = cells.containing("%")
    numbers = read_numbers(cells.only_where(~percent), column, DecimalMark.POINT)  # so that 1,234 is whole
    whole = _is_whole(numbers.values)
    wrong = percent | (~whole & ~np.isnan(numbers.values))
    wrong[numbers.text_rows] = True
    if len(rows := np.flatnonzero(wrong & (reasons == 0))):
        raise Problem("count_not_whole", column=column, text=cells[rows[0]], row=table.row_name(rows[0]))
    counts = np.where(whole & (reasons != Reason.SUMMARY_ROW), numbers.values, 0)
    if counts.sum() > limits.ROWS:
        raise Problem("count_too_large", column=column, limit=limits.ROWS)
    lacking = (counts == 0) & (reasons == 0)
    reasons[lacking] = np.select([gaps != 0, whole], [gaps, Reason.COUNT_ZERO], Reason.COUNT_MISSING)[lacking]
    if lacking.any() and reasons.all():
        raise Problem("count_empty", column=column)
    return counts.astype(np.int64)


def likely_count_column(table: Table, evaluated: Collection[str]) -> str | None:
    """Return a column that seems to count each row's cases. `evaluated` names the truths and scores."""
    if table.count_column or table.partial or len(table) > _MOST_ROWS:
        return table.count_column
    rows = table.case_rows
    for name, cells in table.columns.items():
        words = _UNIT.sub("", name_words(name)).strip()
        certain = _COUNTS_PEOPLE.fullmatch(words)
        named = name not in evaluated and (certain or _MAY_COUNT.fullmatch(words))
        if named and _holds_counts(cells[:rows]) and (certain or _is_cross_table(table, rows, name, evaluated)):
            return name
    return None


def _is_whole(values: Floats) -> NDArray[np.bool]:
    return (values >= 0) & (np.floor(values) >= values)


def _holds_counts(cells: Cells) -> bool:
    """Return whether most cells are whole numbers, not all 0 or 1, and not the numbers of the rows."""
    try:
        values = read_numbers(cells, "", DecimalMark.POINT).values
    except Problem:
        return False
    whole = values[_is_whole(values)]
    return bool(2 * len(whole) > len(cells) and whole.max() > 1 and (np.diff(whole) != 1).any())


def _is_cross_table(table: Table, rows: int, count: str, evaluated: Collection[str]) -> bool:
    """Return whether each row is another combination of the few values of the truth, the score and the like."""
    columns = {name: categories(cells[:rows]) for name, cells in table.columns.items() if name != count}
    factors = {name: found for name, found in columns.items() if len(found.values) <= 0.75 * rows}
    if not factors or not factors.keys() >= set(evaluated):
        return False
    combinations = np.unique(np.column_stack([found.codes for found in factors.values()]), axis=0)
    cells = math.prod(len(found.values) for found in factors.values())
    return len(combinations) == rows and cells <= _CELLS_PER_ROW * rows
