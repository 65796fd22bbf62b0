"""Keeping or dropping the rows with some values, some text, or within a range of numbers or dates."""

import math
import re
from collections.abc import Sequence
from typing import ClassVar

import numpy as np
from msgspec import field, structs

from medeval_gui.problems import Problem, Progress, within
from medeval_gui.stats.ranking import Floats, Rule
from medeval_gui.tables.cells.bounds import rule_holds
from medeval_gui.tables.cells.categories import Category
from medeval_gui.tables.cells.column import Cells, Mask, as_cells
from medeval_gui.tables.cells.date_forms import Order
from medeval_gui.tables.cells.dates import DAY, Days, read_days
from medeval_gui.tables.cells.numbers import DecimalMark, readings
from medeval_gui.tables.cells.rare_values import may_be_quoted
from medeval_gui.tables.cells.spelling import fold
from medeval_gui.tables.ledger import Outcome, Scale
from medeval_gui.tables.roles.patients import identifies_people
from medeval_gui.tables.steps.change import Change, Changed, days_of, numbers_or_days, rows_with, tally_of
from medeval_gui.tables.steps.measured import as_written
from medeval_gui.tables.table import BLOCK, Table

Value = str | int | float
"""A cell's text, which JSON may give as a number."""


class Selection(Change, frozen=True):
    """A row fits if it meets all that is given. One without a number or date is not known to lie in a range."""

    column: str
    values: tuple[Value, ...] = ()
    contains: str | None = None
    start: Value | None = field(default=None, name="from")
    end: Value | None = field(default=None, name="to")
    date_order: Order | None = None
    decimal: DecimalMark | None = None
    percent: bool | None = None
    """Its bare numbers are percentages, where the cells are shares."""
    COLUMNS = ("column",)
    KEEPS: ClassVar[bool]

    @property
    def bounds(self) -> list[Value]:
        return [bound for bound in (self.start, self.end) if bound is not None]

    def apply(self, table: Table, progress: Progress) -> Changed:
        if not (self.values or self.contains or self.bounds):
            raise Problem("step_selects_nothing")
        fits, unknown, absent = np.ones(len(table), bool), np.zeros(len(table), bool), 0
        private = [self.contains or "", *map(str, self.bounds)] if identifies_people(table, self.column) else []
        scale = None
        if self.values:
            place, unquoted, absent = rows_with(table, self.column, list(map(str, self.values)))
            fits, private = place >= 0, [*private, *unquoted]
        if self.contains:
            codes, texts = table.labelled(self.column).distinct
            wanted = fold(self.contains)
            having = _containing(texts, wanted, within(progress, 0, 4))[codes]
            fits &= having
            if not may_be_quoted(Category(wanted, self.contains, int(having.sum())), expected=False):
                private.append(self.contains)
        if self.bounds:
            progress(0.3)
            values, (low, high), scale = self._range(table)
            if low > high:
                raise Problem("range_reversed", low=str(self.start), high=str(self.end))
            cells, ends = table.measured(self.column), ((Rule.GE, low), (Rule.LE, high))
            holds = np.array([rule_holds(cells, values, rule, end) for rule, end in ends if math.isfinite(end)])
            unknown = fits & np.isnan(holds).any(axis=0) & (holds != 0).all(axis=0)
            fits &= (holds == 1).all(axis=0)
        kept: Mask = fits == self.KEEPS
        if not kept.any():
            raise Problem("step_leaves_nothing")
        tally = tally_of(unknown=unknown, absent_values=absent)
        return table.taking(np.flatnonzero(kept)), Outcome(tally, unquoted=tuple(filter(None, private)), scale=scale)

    def _range(self, table: Table) -> tuple[Floats, tuple[float, float], Scale | None]:
        """Return the column's numbers or seconds, the ends of the range, and the scale of numbers."""
        if _are_numbers(self.bounds):
            found = numbers_or_days(table, self.column, self.decimal, self.date_order)
        else:
            found = days_of(table, self.column, self.date_order, "date_order")
        if isinstance(found, Days):
            first = -math.inf if self.start is None else self._moment(self.start, is_last=False)
            return (
                found.seconds(),
                (first, math.inf if self.end is None else self._moment(self.end, is_last=True)),
                None,
            )
        measured = as_written(table.measured(self.column), found)
        low = -math.inf if self.start is None else measured.limit(self.start, self.decimal, self.percent)
        high = math.inf if self.end is None else measured.limit(self.end, self.decimal, self.percent)
        return measured.values, (low, high), measured.scale

    def _moment(self, bound: Value, *, is_last: bool) -> float:
        """Return its seconds. A last day lasts until midnight."""
        day = _typed_day(str(bound), self.date_order)
        return float(day.seconds()[0]) + (DAY - 1e-3) * bool(is_last and np.isnan(day.clock[0]))

    def opposite(self) -> "Selection":
        """Return the step that keeps just the rows which this one leaves out."""
        return (Drop if self.KEEPS else Keep)(**structs.asdict(self))


class Keep(Selection, frozen=True, tag="keep"):
    KEEPS = True


class Drop(Selection, frozen=True, tag="drop"):
    KEEPS = False


def _containing(texts: Cells, folded: str, progress: Progress) -> Mask:
    found = np.zeros(len(texts), bool)
    for start in range(0, len(texts), BLOCK):
        progress(start / len(texts))
        found[start : start + BLOCK] = [folded in fold(text) for text in texts[start : start + BLOCK]]
    return found


def _are_numbers(bounds: Sequence[Value]) -> bool:
    return all(readings(str(bound)) for bound in bounds)


def _typed_day(text: str, order: Order | None) -> Days:
    if re.fullmatch(r"[0-9]{5}", text.strip()):  # 11403 is meant as a month, and not as a spreadsheet's day in 1931
        raise Problem("not_a_date", text=text)
    try:
        return read_days(as_cells([text]), "", order)
    except Problem:
        raise Problem("not_a_date", text=text) from None
