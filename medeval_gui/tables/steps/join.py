"""Adding another table's columns. A join never adds rows."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Annotated, Literal, Self

import numpy as np
from msgspec import Meta, Struct, field, structs
from numpy.typing import NDArray

from medeval_gui.problems import Problem, Progress, no_progress
from medeval_gui.stats.ranking import Integers
from medeval_gui.tables.cells.column import Mask
from medeval_gui.tables.cells.date_forms import Order
from medeval_gui.tables.ledger import Ledger, Outcome, Step
from medeval_gui.tables.limits import check_shape
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.roles.rounded_ids import refuse_rounded_ids
from medeval_gui.tables.steps import matching
from medeval_gui.tables.steps.add_up import AddUp
from medeval_gui.tables.steps.age import Age
from medeval_gui.tables.steps.change import Changed, asking, days_of, tally_of
from medeval_gui.tables.steps.confidence import Confidence
from medeval_gui.tables.steps.consensus import Consensus
from medeval_gui.tables.steps.cut import Cut
from medeval_gui.tables.steps.difference import Difference
from medeval_gui.tables.steps.gather import Gather
from medeval_gui.tables.steps.keep import Drop, Keep
from medeval_gui.tables.steps.merge_rows import MergeRows
from medeval_gui.tables.steps.one_row import OneRow
from medeval_gui.tables.steps.replace import Replace
from medeval_gui.tables.steps.spread import Spread
from medeval_gui.tables.steps.unfold import Unfold
from medeval_gui.tables.table import OF_THE_STACK, Table

_Days = Annotated[int, Meta(ge=-40_000, le=40_000)]
_FEWEST_RECORDS = 13
"""With fewer partners, or 50 rows to each, the other table lists sites or months, which are meant to be shared."""
_GAPS = {
    matching.NO_MATCH: Reason.UNMATCHED,
    matching.CONFLICT: Reason.DUPLICATE_ID,
    matching.TIED: Reason.DUPLICATE_ID,
    matching.NO_DATE_NEAR: Reason.NO_DATE_NEAR,
}


class Window(Struct, frozen=True, forbid_unknown_fields=True):
    ours: str
    theirs: str
    days: tuple[_Days, _Days]
    """The range of their date less ours, ends included."""


class Join(Step, frozen=True, tag="join"):
    table: str | tuple[str, ...]
    """A file, folder, zip or pattern, or several."""
    on: dict[str, str] = field(default_factory=dict)
    """From our id columns to theirs. Without any, rows are paired in their order."""
    steps: tuple["AnyStep", ...] = ()
    """What is done to their table first."""
    within: Window | None = None
    sheet: str | None = None
    encoding: str | None = None
    header_row: int | None = None
    same_columns: dict[str, str] = field(default_factory=dict)
    missing_columns: Literal["empty"] | None = None
    leading_zeros: Literal["ignore", "keep"] | None = None
    duplicates: Literal["leave-out"] | None = None
    ties: Literal["earlier", "later", "leave-out"] | None = None
    our_date_order: Order | None = None
    their_date_order: Order | None = None

    @property
    def paths(self) -> tuple[str, ...]:
        return (self.table,) if isinstance(self.table, str) else self.table

    def columns(self) -> list[str]:
        return [*self.on, *([self.within.ours] if self.within else ())]

    def their_columns(self) -> list[str]:
        return [*self.on.values(), *([self.within.theirs] if self.within else ())]

    def with_columns(self, name_of: Callable[[str], str]) -> Self:
        within = self.within and structs.replace(self.within, ours=name_of(self.within.ours))
        return structs.replace(self, on={name_of(ours): theirs for ours, theirs in self.on.items()}, within=within)

    def with_their_columns(self, name_of: Callable[[str], str]) -> Self:
        within = self.within and structs.replace(self.within, theirs=name_of(self.within.theirs))
        return structs.replace(self, on={ours: name_of(theirs) for ours, theirs in self.on.items()}, within=within)


AnyStep = (
    Join
    | OneRow
    | Spread
    | Gather
    | MergeRows
    | Keep
    | Drop
    | Consensus
    | Age
    | Cut
    | Replace
    | Difference
    | Confidence
    | AddUp
    | Unfold
)
"""Every kind. It stands here because a join holds steps of its own."""


@dataclass(frozen=True)
class Joined:
    """A join that was done."""

    step: Join
    outcome: Outcome

    @property
    def ledger(self) -> Ledger:
        assert self.outcome.added
        return self.outcome.added

    @property
    def is_plain(self) -> bool:
        """It adds one file as it is, by one id or by row order."""
        step = self.step
        return len(self.ledger.files) == 1 and len(step.on) < 2 and not (step.steps or step.within)

    def count(self, code: str) -> int:
        return self.outcome.tally.get(code, 0)


def joins_of(table: Table) -> list[Joined]:
    done = zip(table.steps, table.outcomes, strict=True)
    return [Joined(step, outcome) for step, outcome in done if isinstance(step, Join)]


def joined_from(table: Table, column: str) -> Joined | None:
    """Return the join that gave this column, if one did."""
    return next((each for each in reversed(joins_of(table)) if column in each.outcome.made), None)


def id_columns_of(table: Table) -> set[str]:
    """Return those by which, alone, something was joined to it."""
    return {name for joined in joins_of(table) for name in joined.step.on if len(joined.step.on) == 1}


def is_prepared(table: Table) -> bool:
    """Return whether more was done than reading a file and adding others as they are."""
    return bool(table.stacked) or sum(joined.is_plain for joined in joins_of(table)) < len(table.steps)


@dataclass(frozen=True, eq=False, repr=False)
class Matching:
    """What a join would do."""

    partner: Integers
    """For each row of the first table, its row in the other; negative where there is none."""
    unused: Mask
    """For each row of the other, whether no row has its id or, with a window, takes it."""
    repeated: Mask
    """Rows whose id stands more than once in the first table, which is no obstacle."""
    tied: Mask
    only_zeros_differ: int
    """Rows that would match if leading zeros were ignored."""
    disagreeing: str | None
    undated: int = 0
    """With a window: rows of either table that have an id of the other's, and no date."""

    @property
    def matched(self) -> int:
        return int(np.count_nonzero(self.partner >= 0))


def match(table: Table, other: Table, join: Join, progress: Progress = no_progress) -> Matching:
    none, undated = np.zeros(len(table), bool), 0
    if not join.on:
        if join.within:
            raise Problem("window_needs_id")
        partner = matching.by_order(table, other)
        return Matching(
            partner, np.zeros(len(other), bool), none, none, 0, matching.disagreeing_id(table, other, partner)
        )
    refuse_rounded_ids(table, list(join.on))
    refuse_rounded_ids(other, list(join.on.values()))
    ids = matching.shared_ids(table, other, join.on, ignore_zeros=join.leading_zeros == "ignore")
    progress(0.4)
    is_case = np.arange(len(other)) < other.case_rows
    unmatched, unused = ~ids.ours_found() & (ids.ours >= 0), ~ids.theirs_found() & is_case
    only_zeros = 0
    if join.leading_zeros != "ignore" and unmatched.any() and unused.any():
        lone = table.taking(np.flatnonzero(unmatched)), other.taking(np.flatnonzero(unused))
        only_zeros = int(matching.shared_ids(*lone, join.on, ignore_zeros=True).ours_found().sum())
    progress(0.5)
    if window := join.within:
        if window.days[0] > window.days[1]:
            raise Problem("range_reversed", low=str(window.days[0]), high=str(window.days[1]))
        ours = days_of(table, window.ours, join.our_date_order, "our_date_order")
        theirs = days_of(other, window.theirs, join.their_date_order, "their_date_order")
        besides = tuple(join.their_columns())
        partner, tied = matching.by_nearest_date(ids, other, besides, (ours, theirs), window.days, join.ties)
        unused = (np.bincount(partner[partner >= 0], minlength=len(other)) == 0) & is_case
        undated = int(np.count_nonzero(ids.ours_found() & ~ours.known) + (ids.theirs_found() & ~theirs.known).sum())
    else:
        partner, tied = matching.by_ids(ids, other, tuple(join.on.values())), none
    repeated = (np.bincount(ids.ours + 1)[ids.ours + 1] > 1) & (ids.ours >= 0)
    disagreeing = None if window else matching.disagreeing_id(table, other, partner)
    return Matching(partner, unused, repeated, tied, only_zeros, disagreeing, undated)


def typed_ids(table: Table, columns: list[str], rows: Mask) -> list[str]:
    """Return the ids of these rows as they were typed, each once."""
    typed = zip(*(table.columns[name][rows] for name in columns), strict=True)
    return list(dict.fromkeys(map(" / ".join, typed)))


def check_matching(found: Matching, table: Table, other: Table, join: Join) -> None:
    """Raise what a join has to ask first, or why it cannot be done."""
    file = other.name
    if found.only_zeros_differ and join.leading_zeros is None:
        problem = Problem("join_leading_zeros", file=file, count=found.only_zeros_differ)
        raise asking(problem, "leading_zeros", "ignore", "keep")
    if found.tied.any() and join.ties is None:
        problem = Problem("join_tied", file=file, ids=typed_ids(table, list(join.on), found.tied))
        raise asking(problem, "ties", "earlier", "later", "leave-out")
    if (conflicting := found.partner == matching.CONFLICT).any() and not join.duplicates:
        problem = Problem("join_conflict", file=file, ids=typed_ids(table, list(join.on), conflicting))
        raise asking(problem, "duplicates", "leave-out")
    if not found.matched:
        is_far = (found.partner == matching.NO_DATE_NEAR).any()
        raise Problem("join_no_date_near", file=file) if is_far else Problem("join_no_match", file=file)


def join_tables(table: Table, other: Table, join: Join, progress: Progress = no_progress) -> Changed:
    """Return the table with the other's columns. A name that is taken gets that of the other's file added."""
    check_shape(len(table), len(table.columns) + len(other.columns))
    found = match(table, other, join, progress)
    check_matching(found, table, other, join)
    partner, gaps = found.partner, np.zeros(len(table), np.int8)
    for lack, reason in _GAPS.items():
        gaps[partner == lack] = reason
    gaps[(gaps == Reason.UNMATCHED) & _were_there(table, other, join)] = Reason.LEFT_OUT_OF_JOIN
    gaps[list(table.not_cases)] = 0
    wider, made = table, dict[str, tuple[str, ...]]()
    for name, cells in other.columns.items():
        if join.on.get(name) == name or (name in OF_THE_STACK and other.stacked and table.stacked):
            continue
        progress(0.9)
        distinct = name
        while distinct in wider.columns:
            distinct += mark_of(other.ledger)
        own_gaps = (
            np.where(partner >= 0, other.gaps(name)[partner.clip(0)], gaps) if name in other.column_gaps else gaps
        )
        wider = wider.with_column(distinct, cells.picked(partner), own_gaps, other.value_labels.get(name))
        if name == other.count_column:
            wider = replace(wider, count_column=wider.count_column or distinct)
        made[distinct] = (name,)
    uses = np.bincount(partner[partner >= 0])
    tally = {"matched": found.matched, "unmatched": int(np.count_nonzero(gaps)), "unused": int(found.unused.sum())}
    tally |= tally_of(conflicting=partner == matching.CONFLICT, left_out=gaps == Reason.LEFT_OUT_OF_JOIN)
    tally |= tally_of(total_rows=len(table.not_cases))
    if join.within:
        tally |= tally_of(no_date_near=gaps == Reason.NO_DATE_NEAR, tied=found.tied, undated=found.undated)
    if join.within or np.count_nonzero(uses) >= max(_FEWEST_RECORDS, found.matched / 50):
        tally |= tally_of(shared=uses[uses > 1].sum())
    wider = replace(
        wider, hidden=_hidden_in_either(table, other, partner), partners=(*table.partners, (other, partner))
    )
    return wider, Outcome(tally, made, added=other.ledger, disagreeing=found.disagreeing)


def _were_there(table: Table, other: Table, join: Join) -> Mask:
    """Return which rows have an id that the other table had before its steps left rows out."""
    first = other.stages[0]
    if (
        join.on
        and any(isinstance(step, Keep | Drop) for step in other.steps)
        and first.columns.keys() >= {*join.on.values()}
    ):
        return matching.shared_ids(table, first, join.on, ignore_zeros=join.leading_zeros == "ignore").ours_found()
    return np.zeros(len(table), bool)


def mark_of(ledger: Ledger) -> str:
    """Return what a join adds to a name that is taken."""
    stem = PurePath(ledger.name).stem
    return f" ({stem if len(ledger.files) == 1 else re.sub(r'[ _-]*[*]', '', stem) or '2'})"


def _hidden_in_either(table: Table, other: Table, partner: Integers) -> NDArray[np.bool] | None:
    """Return, for each row, whether it or its partner is hidden; `None` if none is."""
    if other.hidden is None:
        return table.hidden
    hidden = other.hidden[np.maximum(partner, 0)] & (partner >= 0)
    if table.hidden is not None:
        hidden |= table.hidden
    return hidden if hidden.any() else None
