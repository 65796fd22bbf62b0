"""Keeping one of the rows that have the same key, such as the later of an exam that was sent twice."""

from typing import Literal

import numpy as np

from medeval_gui.problems import Problem, Progress, within
from medeval_gui.stats.ranking import Floats, Integers
from medeval_gui.tables.cells.date_forms import Order
from medeval_gui.tables.cells.dates import Days
from medeval_gui.tables.cells.numbers import DecimalMark
from medeval_gui.tables.ledger import Outcome
from medeval_gui.tables.steps.change import (
    Change,
    Changed,
    asking,
    key_codes,
    keyless_rows,
    numbers_or_days,
    rows_differing,
    tally_of,
)
from medeval_gui.tables.table import Table


class OneRow(Change, frozen=True, tag="one_row"):
    key: tuple[str, ...]
    keep: Literal["first", "last"]
    by: str | None = None
    """A time or a number. Without it the order is that of the files."""
    ties: Literal["file-order"] | None = None
    date_order: Order | None = None
    decimal: DecimalMark | None = None
    COLUMNS = ("key", "by")

    def apply(self, table: Table, progress: Progress) -> Changed:
        codes = key_codes(table, self.key, within(progress, 0, 4))
        progress(0.4)
        repeated = np.flatnonzero(np.bincount(codes)[codes] > 1)
        when = self._order_of(table)[repeated] if self.by and len(repeated) else np.zeros(len(repeated))
        progress(0.7)
        group, sign = codes[repeated], 1 if self.keep == "last" else -1
        undated = np.isin(group, group[np.isnan(when)])  # one row without a time leaves the whole key in doubt
        when = np.where(undated, 0.0, when)
        order = np.lexsort((sign * repeated, sign * when, group))
        repeated, group, when = repeated[order], group[order], when[order]
        is_kept = np.diff(group, append=-1) != 0
        kept_place = np.flatnonzero(is_kept)[np.cumsum(is_kept) - is_kept]
        level = ~is_kept & (when == when[kept_place])
        tied = self._tied(table, repeated[level], repeated[kept_place][level]) if self.by else 0
        keep = np.ones(len(table), bool)
        keep[repeated[~is_kept]] = False
        tally = tally_of(repeated=is_kept, tied=tied, keyless=keyless_rows(table, self.key))
        progress(0.8)
        return table.taking(np.flatnonzero(keep)), Outcome(tally)

    def _order_of(self, table: Table) -> Floats:
        assert self.by
        found = numbers_or_days(table, self.by, self.decimal, self.date_order)
        return found.seconds() if isinstance(found, Days) else found.values

    def _tied(self, table: Table, rows: Integers, kept: Integers) -> int:
        """Return the number of keys whose kept row differs from one that `by` cannot tell from it, or ask."""
        tied = np.unique(kept[rows_differing(table, rows, kept)])
        if len(tied) and not self.ties:
            problem = Problem("rows_tied", column=self.by, count=len(tied), **table.place_of(int(tied[0])))
            raise asking(problem, "ties", "file-order")
        return len(tied)
