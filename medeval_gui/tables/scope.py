"""The rows that a study is about, whatever their truths, scores and ratings."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from medeval_gui.problems import Problem
from medeval_gui.stats.ranking import Integers
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.roles.filters import Filter, filtered_out
from medeval_gui.tables.table import HiddenRows, Table


def out_of_scope(table: Table, filters: Sequence[Filter], hidden_rows: HiddenRows | None) -> NDArray[np.int8]:
    """Return, for each row, 0 or why it is filtered out, hidden or a total. Undecided hidden rows are asked about."""
    reasons = filtered_out(table, filters)
    if table.hidden is not None and hidden_rows is not HiddenRows.INCLUDE:
        if hidden_rows is None:
            count = int(np.count_nonzero(table.hidden))
            raise Problem("hidden_rows_unanswered", files=table.hiding_files, count=count, rows=len(table))
        reasons[table.hidden] = Reason.HIDDEN
        if reasons[: table.case_rows].all():
            raise Problem("all_rows_hidden")
    reasons[list(table.not_cases)] = Reason.SUMMARY_ROW
    return reasons


def rows_in_scope(table: Table, filters: Sequence[Filter], hidden_rows: HiddenRows | None) -> Integers:
    """Return the positions of the rows that have no such reason."""
    return np.flatnonzero(out_of_scope(table, filters, hidden_rows) == 0)
