"""Adding another table's columns, by id or by row order. A join never adds rows."""

import operator
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import PurePath

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from medeval_gui.problems import Problem, Progress, no_progress
from medeval_gui.stats.ranking import Integers
from medeval_gui.tables.cells.column import Cells
from medeval_gui.tables.cells.spelling import fold, is_missing
from medeval_gui.tables.limits import check_shape
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.table import BLOCK, Join, Joined, Source, Table

_AS_NUMBER = re.compile(r"(\d+)\.0")
_SAMPLE = 20_000
_NO_MATCH, _CONFLICT = -1, -2


@dataclass(frozen=True, eq=False, repr=False)
class Matching:
    """What a join would do. The lists hold ids as typed, each once."""

    partner: Integers
    """For each row of the first table, its row in the other; negative where there is none."""
    unmatched: list[str]
    unused: list[str]
    """In the other table only."""
    repeated: list[str]
    """In the first table more than once, which is no obstacle: each of those rows gets the same cells."""
    conflicting: list[str]
    """In the other table more than once, with different cells."""
    unused_rows: int
    only_zeros_differ: int
    """Rows that would match if leading zeros were ignored."""
    disagreeing: str | None
    """Another id that both tables have, and that differs on most paired rows."""

    @property
    def matched(self) -> int:
        return int((self.partner >= 0).sum())


def join_tables(table: Table, other: Table, join: Join, progress: Progress = no_progress) -> Table:
    if join.column is not None and join.other_column is not None:
        join = replace(join, column=table.find(join.column), other_column=other.find(join.other_column))
    found, file = match(table, other, join, progress), other.source.name
    if found.only_zeros_differ and join.ignore_zeros is None:
        raise Problem("join_leading_zeros", file=file, count=found.only_zeros_differ)
    if found.conflicting and not join.drop_conflicts:
        raise Problem("join_conflict", file=file, ids=found.conflicting)
    if not found.matched:
        raise Problem("join_no_match", file=file)
    check_shape(len(table), len(table.columns) + len(other.columns))
    columns, labels, added = dict(table.columns), dict(table.value_labels), []
    count_column = table.count_column
    for name, cells in other.columns.items():
        if name == join.other_column == join.column:
            continue
        progress(0.9)
        distinct = name
        while distinct in columns:
            distinct += f" ({PurePath(file).stem})"
        columns[distinct] = cells.picked(found.partner)
        if name in other.value_labels:
            labels[distinct] = other.value_labels[name]
        if name == other.count_column:
            count_column = count_column or distinct
        added.append(distinct)
    gaps = np.zeros(len(table), np.int8)
    gaps[found.partner == _NO_MATCH], gaps[found.partner == _CONFLICT] = Reason.UNMATCHED, Reason.DUPLICATE_ID
    gaps[list(table.not_cases)] = 0
    joined = Joined(other.source, join, tuple(added), gaps, found.matched, found.unused_rows, found.disagreeing)
    hidden, joins = _hidden_in_either(table, other, found.partner), (*table.joins, joined)
    wider = replace(table, columns=columns, value_labels=labels, hidden=hidden, count_column=count_column)
    return replace(wider, joins=joins, before_join=table)


def _hidden_in_either(table: Table, other: Table, partner: Integers) -> NDArray[np.bool] | None:
    """Return, for each row, whether it or its partner is hidden; `None` if none is."""
    if other.hidden is None:
        return table.hidden
    hidden = other.hidden[np.maximum(partner, 0)] & (partner >= 0)
    if table.hidden is not None:
        hidden |= table.hidden
    return hidden if hidden.any() else None


def match(table: Table, other: Table, join: Join, progress: Progress = no_progress) -> Matching:
    partner = np.full(len(table), _NO_MATCH)
    if join.column is None or join.other_column is None:
        rows, other_rows = (len(each) - len(each.not_cases) for each in (table, other))
        if rows != other_rows:
            raise Problem("join_lengths", first=table.source.name, rows=rows, file=other.source.name, other=other_rows)
        if not np.array_equal(np.diff(table.row_numbers[:rows]), np.diff(other.row_numbers[:rows])):
            raise Problem("join_gaps", file=other.source.name)
        partner[:rows] = np.arange(rows)
        return Matching(partner, [], [], [], [], 0, 0, _disagreeing(table, other, partner))
    typed, other_typed = table.columns[join.column], other.columns[join.other_column]
    ids = id_keys(typed[: len(table) - len(table.not_cases)], bool(join.ignore_zeros), progress)
    other_ids = id_keys(other_typed[: len(other) - len(other.not_cases)], bool(join.ignore_zeros), progress)
    row_of = _rows_by_id(other, other_ids, join.other_column, progress)
    partner[: len(ids)] = [row_of.get(key, _NO_MATCH) for key in ids]
    uses = Counter(ids)
    unmatched = np.flatnonzero(partner[: len(ids)] == _NO_MATCH).tolist()
    unused = [row for row, key in enumerate(other_ids) if not key or key not in uses]
    bare = {_without_zeros(other_ids[row]) for row in unused} - {""}

    def listed(cells: Cells, rows: list[int]) -> list[str]:
        return list(dict.fromkeys(cells[rows].tolist()))

    return Matching(
        partner,
        unmatched=listed(typed, unmatched),
        unused=listed(other_typed, unused),
        repeated=listed(typed, [row for row, key in enumerate(ids) if key and uses[key] > 1]),
        conflicting=listed(typed, np.flatnonzero(partner == _CONFLICT).tolist()),
        unused_rows=len(unused),
        only_zeros_differ=sum(_without_zeros(ids[row]) in bare for row in unmatched),
        disagreeing=_disagreeing(table, other, partner),
    )


def propose_join(table: Table, other: Table) -> Join:
    """Return the join by the columns that share the most distinct values, or by row order if none look like ids."""

    def candidates(each: Table) -> dict[str, set[str]]:
        samples = {name: cells[:_SAMPLE] for name, cells in list(each.columns.items())[:30]}
        varied = {name: cells for name, cells in samples.items() if not _looks_measured(cells[:50].tolist())}
        return {name: set(id_keys(cells, True, no_progress)) - {""} for name, cells in varied.items()}

    others = candidates(other)
    shared = {
        (name, other_name): (len(ids & other_ids), fold(name) == fold(other_name))
        for name, ids in candidates(table).items()
        for other_name, other_ids in others.items()
        if 2 * len(other_ids) > min(len(other), _SAMPLE)
    }
    # Two files that each number their rows share all those numbers, and no patient.
    real = {
        pair: merit
        for pair, merit in shared.items()
        if 2 * merit[0] > len(others[pair[1]]) and not counts_rows(other.columns[pair[1]])
    }
    best = max(real or shared, key=shared.__getitem__, default=None)
    return Join(*best) if best and any(shared[best]) else Join()


def counts_rows(cells: Cells) -> bool:
    top = id_keys(cells[:200], True, no_progress)
    return any(top == list(map(str, range(first, first + len(top)))) for first in (0, 1))


def _disagreeing(table: Table, other: Table, partner: Integers) -> str | None:
    rows = np.flatnonzero(partner >= 0)[:500]
    for name in (name for name in table.columns if name in other.columns and len(rows) > 2):
        if not (_looks_measured(table.columns[name][:50].tolist()) or counts_rows(other.columns[name])):
            here, there = (
                id_keys(cells, True, no_progress)
                for cells in (table.columns[name][rows], other.columns[name][partner[rows]])
            )
            same = sum(map(operator.eq, here, there))
            elsewhere = set(here) & set(id_keys(other.columns[name][:_SAMPLE], True, no_progress))
            if len(elsewhere) > 0.8 * len(rows) and 2 * same < len(rows):
                return name
    return None


def _looks_measured(texts: list[str]) -> bool:
    return 2 * sum(bool(re.fullmatch(r"\s*-?\d*\.\d*[1-9]\d*\s*", text)) for text in texts) > len(texts)


def id_keys(cells: Cells, ignore_zeros: bool, progress: Progress) -> list[str]:
    """Return comparable ids; a missing one is empty. A workbook or a script may have written 1221 as 1221.0."""
    ids: list[str] = []
    for start in range(0, len(cells), BLOCK):
        progress(0.5 * start / len(cells))
        for key in map(fold, cells[start : start + BLOCK].tolist()):
            key = "" if is_missing(key) else key[:-2] if _AS_NUMBER.fullmatch(key) else key
            ids.append(_without_zeros(key) if ignore_zeros else key)
    return ids


def _without_zeros(key: str) -> str:
    return key.lstrip("0") or key[:1]


def _rows_by_id(other: Table, ids: list[str], id_column: str, progress: Progress) -> dict[str, int]:
    """Return each id's row. One that merely stands twice is no conflict, and is hidden only if each copy is."""
    row_of: dict[str, int] = {}
    first = np.array([row_of.setdefault(key, row) for row, key in enumerate(ids)], np.int64)
    again = np.flatnonzero(first != np.arange(len(ids)))
    for name, cells in other.columns.items():
        progress(0.7)
        for row in again[~cells[again].same_as(cells[first[again]])].tolist() if name != id_column else ():
            if fold(cells[row]) != fold(cells[first[row]]):
                row_of[ids[row]] = _CONFLICT
    if other.hidden is not None:
        for row in again[other.hidden[first[again]] & ~other.hidden[again]].tolist():
            if row_of[ids[row]] != _CONFLICT:
                row_of[ids[row]] = row
    row_of.pop("", None)
    return row_of


class JoinFile(Struct, frozen=True, tag="join", tag_field="step"):
    """The step that adds another file's columns."""

    source: Source
    join: Join

    def apply(self, table: Table, read: Callable[[Source], Table], progress: Progress) -> Table:
        return join_tables(table, read(self.source), self.join, progress)
