"""Finding each row's partner in another table: by row order, by ids, or by ids and the nearest date."""

import contextlib
import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from medeval_gui.problems import Problem
from medeval_gui.stats.ranking import Integers
from medeval_gui.tables.cells.column import Cells, Mask, end_to_end
from medeval_gui.tables.cells.dates import DAY, Days, read_days
from medeval_gui.tables.cells.keys import by_id, without_zeros
from medeval_gui.tables.roles.dates import looks_like_dates
from medeval_gui.tables.steps.change import codes_of, first_rows, rows_differing
from medeval_gui.tables.table import Table

NO_MATCH, CONFLICT, NO_DATE_NEAR, TIED = -1, -2, -3, -4
"""Why a row has no partner."""
_SPAN = 2**35
"""More seconds than lie between any two dates, with any window around them."""
_SAMPLE = 20_000


@dataclass(frozen=True, eq=False, repr=False)
class Ids:
    """The ids of two tables as the same numbers, and -1 for a row that has none or is a total."""

    ours: Integers
    theirs: Integers

    def ours_found(self) -> Mask:
        return np.isin(self.ours, self.theirs[self.theirs >= 0], kind="table")

    def theirs_found(self) -> Mask:
        return np.isin(self.theirs, self.ours[self.ours >= 0], kind="table")


def shared_ids(table: Table, other: Table, on: Mapping[str, str], *, ignore_zeros: bool) -> Ids:
    """Return the ids that these pairs of columns make. Among several, dates are the same however they are written."""
    parts = []
    for ours, theirs in on.items():
        cells = table.columns[ours], other.columns[theirs]
        are_dates = len(on) > 1 and looks_like_dates(ours, cells[0]) and looks_like_dates(theirs, cells[1])
        dates = _date_codes(*cells) if are_dates else None
        parts.append(id_codes(*cells, ignore_zeros=ignore_zeros) if dates is None else dates)
    codes, lacking = codes_of(parts) if len(parts) > 1 else (parts[0], parts[0] < 0)
    lacking[[*table.not_cases, *(len(table) + row for row in other.not_cases)]] = True
    return Ids(*np.split(np.where(lacking, -1, codes), [len(table)]))


def id_codes(ours: Cells, theirs: Cells, *, ignore_zeros: bool) -> Integers:
    """Return a number for each id of the one column and then of the other, and -1 for a missing one."""
    keyed = by_id(ours), by_id(theirs)
    keys = end_to_end([each.keys for each in keyed])
    shared = (without_zeros(keys) if ignore_zeros else keys).distinct[0].astype(np.int64)
    owns = np.split(shared, [len(keyed[0].keys)])
    are_ids = any(each.are_many for each in keyed)
    codes = (each.codes_of_ids() if are_ids else each.codes_of_filled() for each in keyed)
    return np.concatenate([np.where(each < 0, -1, own[each]) for each, own in zip(codes, owns, strict=True)])


def _date_codes(ours: Cells, theirs: Cells) -> Integers | None:
    """Return the same for dates, by their times only if both have them; `None` where their order is in doubt."""
    with contextlib.suppress(Problem):
        dates = read_days(ours, "", None), read_days(theirs, "", None)
        moments = np.concatenate(_seconds(*dates))
        known = np.concatenate([each.known for each in dates])
        return np.where(known, np.unique(moments, return_inverse=True)[1], -1)
    return None


def _seconds(ours: Days, theirs: Days) -> tuple[Integers, Integers]:
    timed = ours.has_times and theirs.has_times
    mine, others = (
        np.where(each.known, each.days * DAY + np.nan_to_num(each.clock) * timed, 0).astype(np.int64)
        for each in (ours, theirs)
    )
    return mine, others


def by_order(table: Table, other: Table) -> Integers:
    """Return each row's partner where the two list the same cases in the same order."""
    rows = table.case_rows
    if rows != other.case_rows:
        raise Problem("join_lengths", first=table.name, rows=rows, file=other.name, other=other.case_rows)
    as_read = all(outcome.rows_in == outcome.rows_out for outcome in (*table.outcomes, *other.outcomes))
    if as_read and table.file_of_row is not None and other.file_of_row is not None:
        sizes = (np.bincount(each[:rows]).tolist() for each in (table.file_of_row, other.file_of_row))
        for first, file, own, others in zip(table.file_names, other.file_names, *sizes, strict=False):
            if own != others and len(table.stacked) == len(other.stacked):
                raise Problem("join_lengths", first=first, rows=own, file=file, other=others)
    ours, theirs = (np.maximum(np.diff(each.row_numbers[:rows]), 1) for each in (table, other))
    if as_read and not np.array_equal(ours, theirs):
        raise Problem("join_gaps", file=other.name)
    return np.append(np.arange(rows), np.full(len(table.not_cases), NO_MATCH))


def by_ids(ids: Ids, other: Table, id_columns: tuple[str, ...]) -> Integers:
    """Return each row's partner, or why it has none."""
    size = int(max(ids.ours.max(), ids.theirs.max())) + 2  # the last stands for a missing id
    row_of = np.full(size, NO_MATCH)
    found = _row_of_each(ids.theirs, other, id_columns)
    row_of[: len(found)] = found
    return row_of[ids.ours]


def by_nearest_date(
    ids: Ids, other: Table, id_columns: tuple[str, ...], dates: tuple[Days, Days], days: tuple[int, int], ties: object
) -> tuple[Integers, Mask]:
    """Return each row's partner or why it has none, and which rows had two that were equally near.

    The window is in calendar days. Within it nearness goes by the times, if both columns have them.
    """
    ours, theirs = _seconds(*dates)
    usable = (ids.theirs >= 0) & dates[1].known
    moments, slot = np.unique((ids.theirs * _SPAN + theirs)[usable], return_inverse=True)
    slots = np.full(len(other), -1)
    slots[usable] = slot
    row_of = np.concatenate([[NO_DATE_NEAR], _row_of_each(slots, other, id_columns), [NO_DATE_NEAR]])
    moments = np.concatenate([[-2 * _SPAN], moments, [2**62]])
    own, day = ids.ours * _SPAN + ours, ids.ours * _SPAN + ours // DAY * DAY
    first, last = day + days[0] * DAY, day + (days[1] + 1) * DAY - 1
    after = moments.searchsorted(np.clip(own, first, last + 1))
    to_before = np.where(moments[after - 1] >= first, np.abs(own - moments[after - 1]), _SPAN)
    to_after = np.where(moments[after] <= last, np.abs(moments[after] - own), _SPAN)
    near = (np.minimum(to_before, to_after) < _SPAN) & dates[0].known
    earlier, later = row_of[after - 1], row_of[after]
    tied = near & (to_before == to_after)
    both = tied & (earlier >= 0) & (later >= 0)
    tied[both] = rows_differing(other, earlier[both], later[both], id_columns)
    partner = np.where((to_before < to_after) | ((to_before == to_after) & (ties != "later")), earlier, later)
    partner = np.where(tied & (ties not in ("earlier", "later")), TIED, np.where(near, partner, NO_DATE_NEAR))
    found = ids.ours_found()
    return np.where(found, partner, NO_MATCH), tied & found


def _row_of_each(codes: Integers, other: Table, id_columns: tuple[str, ...]) -> Integers:
    """Return each code's row. One that merely stands twice is no conflict, and is hidden only if each copy is."""
    rows = np.flatnonzero(codes >= 0)
    if other.hidden is not None:
        rows = rows[other.hidden[rows].argsort(kind="stable")]
    first = first_rows(codes[rows])
    row_of = np.where(first < 0, NO_MATCH, rows[first])
    again = rows[row_of[codes[rows]] != rows]
    row_of[codes[again[rows_differing(other, again, row_of[codes[again]], id_columns)]]] = CONFLICT
    return row_of


def disagreeing_id(table: Table, other: Table, partner: Integers) -> str | None:
    """Return another id that both tables have, and that differs on most paired rows."""
    rows = np.flatnonzero(partner >= 0)[:500]
    for name in (name for name in table.columns if name in other.columns and len(rows) > 2):
        ours, theirs = table.columns[name], other.columns[name]
        if not (looks_measured(ours) or counts_rows(theirs)):
            here, there = bare_ids(ours[rows]), bare_ids(theirs[partner[rows]])
            elsewhere = set(here) & set(bare_ids(theirs[:_SAMPLE]))
            if len(elsewhere) > 0.8 * len(rows) and 2 * np.count_nonzero(here.same_as(there)) < len(rows):
                return name
    return None


def bare_ids(cells: Cells) -> Cells:
    """Return comparable ids without their leading zeros; a missing one is empty."""
    keyed = by_id(cells)
    return without_zeros(keyed.keys).picked(keyed.codes_of_filled())


def counts_rows(cells: Cells) -> bool:
    top = bare_ids(cells[:200]).tolist()
    return any(top == list(map(str, range(first, first + len(top)))) for first in (0, 1))


def looks_measured(cells: Cells) -> bool:
    texts = cells[:50].tolist()
    return 2 * sum(bool(re.fullmatch(r"\s*-?\d*\.\d*[1-9]\d*\s*", text)) for text in texts) > len(texts)
