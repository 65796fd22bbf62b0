"""Making one row of a record's rows, each of which fills some of the columns."""

from dataclasses import replace
from typing import Literal

import numpy as np

from medeval_gui.problems import Problem, Progress, within
from medeval_gui.tables.cells.keys import by_id
from medeval_gui.tables.ledger import Outcome
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.steps.change import (
    Change,
    Changed,
    LeadingZeros,
    asking,
    crowded_rows,
    first_rows,
    keyless_rows,
    settled_key_codes,
    tally_of,
)
from medeval_gui.tables.table import OF_THE_STACK, Table


class MergeRows(Change, frozen=True, tag="merge_rows"):
    """Cells that disagree are emptied. Some always do, as a visit's name, so that is asked about once one is needed."""

    key: tuple[str, ...]
    conflicts: Literal["leave-out"] | None = None
    leading_zeros: LeadingZeros | None = None
    COLUMNS = ("key",)

    def apply(self, table: Table, progress: Progress) -> Changed:
        codes = settled_key_codes(table, self.key, self.leading_zeros, within(progress, 0, 4))
        first = first_rows(codes)
        merged, clashing, cells_lost = table.taking(first), list[str](), 0
        others = [name for name in table.columns if name not in (*self.key, *OF_THE_STACK)]
        for done, name in enumerate(others):
            progress(0.25 + 0.75 * done / len(others))
            value = by_id(table.columns[name]).codes_of_filled()
            filled, chosen = np.flatnonzero(value >= 0), np.full(len(first), len(table))
            np.minimum.at(chosen, codes[filled], filled)
            chosen = np.where(chosen == len(table), first, chosen)
            conflict = np.zeros(len(first), bool)
            conflict[codes[filled][value[filled] != value[chosen[codes[filled]]]]] = True
            conflict[codes[np.isin(table.gaps(name), (Reason.CONFLICT, Reason.UNSETTLED))]] = True
            gaps = np.where(conflict, Reason.CONFLICT if self.conflicts else Reason.UNSETTLED, table.gaps(name)[chosen])
            cells = table.columns[name].picked(np.where(conflict, -1, chosen))
            merged = merged.with_column(name, cells, gaps.astype(np.int8), table.value_labels.get(name))
            if conflict.any():
                clashing.append(name)
                cells_lost += int(conflict.sum())
        if table.hidden is not None:
            merged = replace(merged, hidden=np.bincount(codes, table.hidden) > 0)
        tally = tally_of(conflicts=cells_lost, keyless=keyless_rows(table, self.key), crowded=crowded_rows(codes))
        return merged, Outcome(tally, {name: (name,) for name in clashing})


def unsettled_problem(table: Table, column: str) -> Problem:
    """Return the question about a column in which merged rows disagree."""
    rows = np.flatnonzero(table.gaps(column) == Reason.UNSETTLED)
    problem = Problem("cells_disagree", column=column, count=len(rows), **table.place_of(rows[0]))
    return asking(problem, "conflicts", "leave-out")
