"""A table after the study's steps, as rows for the log."""

import contextlib
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from medeval_gui.problems import Problem, no_progress
from medeval_gui.stats.ranking import Integers
from medeval_gui.study.monitoring.cells import (
    days_in,
    group_codes,
    has_cell,
    is_scattered,
    key_texts,
    learnt_order,
    truth_codes,
)
from medeval_gui.study.monitoring.counted import NOT_GIVEN
from medeval_gui.study.monitoring.log import DATED, EMPTY, LISTED, NO, PATIENT, YES, Key, Kind, Log
from medeval_gui.study.monitoring.parts import gates_of, lookups_in, origins, respelled, truth_columns
from medeval_gui.study.monitoring.study import MonitoringStudy
from medeval_gui.tables.cells.column import Cells, Mask, as_cells, end_to_end
from medeval_gui.tables.cells.date_forms import Order
from medeval_gui.tables.cells.dates import NO_DAY
from medeval_gui.tables.cells.keys import by_bare_id, by_value
from medeval_gui.tables.roles.counts import read_counts
from medeval_gui.tables.roles.filters import Filter, filtered_out
from medeval_gui.tables.roles.formulas import refuse_uncalculated
from medeval_gui.tables.roles.groups import Grouping
from medeval_gui.tables.roles.rounded_ids import misleading_row, refuse_rounded_id
from medeval_gui.tables.roles.scores import Score, read_score
from medeval_gui.tables.steps.keep import Selection
from medeval_gui.tables.steps.merge_rows import unsettled_problem
from medeval_gui.tables.strata import read_weights
from medeval_gui.tables.table import HiddenRows, Table

PROVISIONAL, STORED = "(provisional date)", "(stored row)"
"""Columns that a table may gain on its way: a date to go by for now, and each row's place in the log."""
_NONE_KEPT = ("step_leaves_nothing", "filter_leaves_nothing", "filter_value_absent")


@dataclass(frozen=True, eq=False, repr=False)
class Entries:
    rows: Log
    """In the order of their files."""
    files: Integers
    """Each row's file, as a number that rises."""
    stored: Integers | None = None
    """Each row's place in the log, where it was taken from there."""


@dataclass
class Reader:
    """Reads tables for a study, which thereby learns its bands, its order of dates and its truths' values."""

    study: MonitoringStudy
    may_lack: Collection[str] = ()
    text_is_missing: bool = False
    doubts_order: bool = False
    """The order of day and month was not given for these very files."""
    tally: Counter[str] = field(default_factory=Counter)

    def entries(self, table: Table, *, listed: bool, selected: bool = False) -> Entries:
        """Return the rows. They are `listed` if they are the first table's, and `selected` if all steps were done."""
        table = self._visible(respelled(table.without_totals(), truth_columns(self.study), self.study))
        recipe = self.study.recipe
        used = [*truth_columns(self.study), *(model.score.column for _, model in self.study.question.models)]
        refuse_uncalculated(table, [name for name in used if name in table.columns])
        if column := table.unsettled(used):
            raise unsettled_problem(table, column)
        if recipe.count and recipe.count.column in table.columns:
            counts = read_counts(table, recipe.count.column, np.zeros(len(table), np.int8))
            table = table.taking(np.repeat(np.arange(len(table)), counts))
        if not len(table):
            return Entries(Log(), np.zeros(0, np.int64))
        days, arrays = self._dates(table)
        arrays |= {LISTED: np.full(len(table), YES, np.int8)} if listed else {}
        gates = self._gates(table, listed=listed, selected=selected)
        kept = np.all([np.ones(len(table), bool), *(gate != NO for gate in gates.values())], axis=0)
        arrays |= gates | self._scores(table, kept) | self._truths(table, kept)
        coded = self._coded(table, kept)
        arrays |= {key: codes for key, (codes, _) in coded.items()}
        values = {key: texts for key, (_, texts) in coded.items()}
        stored = table.columns[STORED].floats().astype(np.int64) if STORED in table.columns else None
        texts = {} if stored is not None else self._texts(table)
        files = np.zeros(len(table), np.int64) if table.file_of_row is None else table.file_of_row
        return Entries(Log(days, arrays, values, texts), files, stored)

    def _learn(self, **changes: Any) -> None:
        self.study = self.study.asking(structs.replace(self.study.question, **changes))

    def _visible(self, table: Table) -> Table:
        choice = self.study.recipe.hidden_rows
        if table.hidden is None or choice is HiddenRows.INCLUDE:
            return table
        count = int(table.hidden.sum())
        if choice is None:
            raise Problem("hidden_rows_unanswered", files=table.hiding_files, count=count, rows=len(table))
        self.tally["hidden"] += count
        return table.taking(np.flatnonzero(~table.hidden))

    def _dates(self, table: Table) -> tuple[NDArray[np.int32], dict[Key, NDArray[Any]]]:
        question, days = self.study.question, np.full(len(table), NO_DAY, np.int32)
        column, arrays = question.date_column, dict[Key, NDArray[Any]]()
        if PROVISIONAL in table.columns:
            with contextlib.suppress(Problem):  # those rows then wait for their date
                days = self._days(table, PROVISIONAL)
        if column in table.columns and STORED not in table.columns:
            own, cells = self._days(table, column), table.columns[column]
            self._learn(date_order=question.date_order or learnt_order(cells, own))
            given = has_cell(table, column)
            arrays[DATED] = np.where(given, np.where(own == NO_DAY, EMPTY, YES), NOT_GIVEN).astype(np.int8)
            days = np.where(given, own, days)
        return days, arrays

    def _days(self, table: Table, column: str) -> NDArray[np.int32]:
        """Return its days in the study's order, unless a file seems to have the other one."""
        cells, order = table.columns[column], self.study.question.date_order
        try:
            days = days_in(cells, column, order)
        except Problem as problem:
            if problem.code == "date_order_contradicted":
                raise Problem("date_order_changed", **problem.details) from None
            raise
        if not (self.doubts_order and order in (Order.DMY, Order.MDY)):
            return days
        files = np.zeros(len(table), np.int64) if table.file_of_row is None else table.file_of_row
        for at in np.unique(files).tolist():
            if is_scattered(cells[rows := np.flatnonzero(files == at)], days[rows], order):
                file = table.stacked[at].source.name if table.stacked else table.name
                if len(rows) < len(table):  # an answer would hold for the other files too
                    raise Problem("dates_of_one_file_scattered", file=file)
                raise Problem(
                    "dates_scattered", file=file, text=cells[int(days.argmax())], orders=[Order.DMY, Order.MDY]
                )
        return days

    def _gates(self, table: Table, *, listed: bool, selected: bool) -> dict[Key, NDArray[Any]]:
        gates = {}
        for key, gate in gates_of(self.study).items():
            is_given_up = gate.column in self.may_lack and (listed or None not in origins(self.study, gate.column))
            if (selected and isinstance(gate, Selection)) or (gate.column not in table.columns and is_given_up):
                gates[key] = np.full(len(table), YES, np.int8)
            elif gate.column in table.columns:
                codes = np.where(table.columns[gate.column].are_blank(), EMPTY, np.where(_kept(table, gate), YES, NO))
                absent = YES if is_given_up and origins(self.study, gate.column) == {None} else NOT_GIVEN
                gates[key] = np.where(has_cell(table, gate.column), codes, absent).astype(np.int8)
        return gates

    def _scores(self, table: Table, kept: Mask) -> dict[Key, NDArray[Any]]:
        arrays: dict[Key, NDArray[Any]] = {}
        for column, score in {model.score.column: model.score for _, model in self.study.question.models}.items():
            if column in table.columns:
                given = kept & has_cell(table, column)
                arrays[Kind.SCORED, column] = np.where(given, np.int8(YES), np.int8(NOT_GIVEN))
                arrays[Kind.SCORE, column] = self._values(table, score, np.flatnonzero(given))
        return arrays

    def _values(self, table: Table, score: Score, rows: Integers) -> NDArray[Any]:
        """Return the scores. Text among numbers is no result, and so is a column without anything else."""
        try:
            found = (
                read_score(table, score if score.levels else replace(score, text_is_missing=True), rows)
                if len(rows)
                else None
            )
        except Problem as problem:
            if problem.code not in ("score_without_numbers", "score_is_text"):
                raise
            if problem.code == "score_is_text" and not self.text_is_missing:
                raise Problem("score_became_words", column=score.column, values=problem.details["values"]) from None
            self.tally["text"] += int(np.count_nonzero(~by_value(table.columns[score.column][rows]).missing()))
            found = None
        if found and found.levels and not score.levels:
            raise Problem("score_became_text", column=score.column)
        self.tally["text"] += len(found.text_rows) if found else 0
        return found.values if found else Kind.SCORE.unknown(len(table))

    def _truths(self, table: Table, kept: Mask) -> dict[Key, NDArray[Any]]:
        arrays: dict[Key, NDArray[Any]] = {}
        findings, sampling = list(self.study.question.findings), self.study.recipe.sampling
        for place, finding in enumerate(findings):
            if finding.truth and finding.truth.column in table.columns:
                known = self.study.log.array((Kind.TRUTH, str(place)))
                is_proven = bool((known == YES).any() and (known == NO).any())
                codes, truth = truth_codes(table, finding.truth, kept, is_proven=is_proven)
                arrays[Kind.TRUTH, str(place)], findings[place] = codes, replace(finding, truth=truth)
        self._learn(findings=tuple(findings))
        if sampling and (column := sampling.weight):
            weights, truths = Kind.WEIGHT.unknown(len(table)), list(arrays.values())
            if column in table.columns:
                weights[kept] = read_weights(table, column, np.flatnonzero(kept))
                arrays[Kind.WEIGHT, ""] = weights
            for codes in truths:
                if (lacking := ((codes == YES) | (codes == NO)) & np.isnan(weights)).any():
                    raise Problem("weight_missing", column=column, row=table.row_name(int(lacking.argmax())))
        return arrays

    def _coded(self, table: Table, kept: Mask) -> dict[Key, tuple[NDArray[Any], Cells]]:
        coded, recipe = dict[Key, tuple[NDArray[Any], Cells]](), self.study.recipe

        def read(kind: Kind, grouping: Grouping) -> Grouping:
            if grouping.column in table.columns:
                codes, labels, grouping = group_codes(table, grouping, kept)
                coded[kind, grouping.column] = codes, labels
            return grouping

        self._learn(groups=tuple(read(Kind.GROUP, each) for each in self.study.question.groups))
        for each in recipe.sampling.strata if recipe.sampling else ():
            read(Kind.STRATUM, each)
        if recipe.patients and recipe.patients.column in table.columns:
            keyed = by_bare_id(table.columns[recipe.patients.column])
            refuse_rounded_id(table, recipe.patients.column, misleading_row(keyed))
            coded[PATIENT] = (keyed.codes_of_filled() + 1).astype(np.int32), end_to_end([as_cells([""]), keyed.keys])
        return coded

    def _texts(self, table: Table) -> dict[str, Cells]:
        question, joins = self.study.question, lookups_in(self.study).values()
        orders = {join.within.ours: join.our_date_order for join in joins if join.within}
        orders |= {question.date_column: question.date_order}
        names = dict.fromkeys((*question.id_columns, *(name for join in joins for name in join.columns())))
        return {name: key_texts(table, name, orders) for name in names if name in table.columns}


def _kept(table: Table, gate: Filter | Selection) -> Mask:
    kept = np.zeros(len(table), bool)
    try:
        if isinstance(gate, Filter):
            return np.asarray(filtered_out(table, [gate]) == 0)
        bare = table.without(table.columns.keys() - {gate.column})
        kept[gate.apply(replace(bare, row_numbers=np.arange(len(table))), no_progress)[0].row_numbers] = True
    except Problem as problem:
        if problem.code not in _NONE_KEPT and not table.columns[gate.column].are_blank().all():
            raise
    return kept
