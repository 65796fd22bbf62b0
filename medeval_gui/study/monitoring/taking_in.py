"""One addition: its tables go into the log, and it gets a receipt."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import date

import numpy as np
from msgspec import structs

from medeval_gui.problems import Problem
from medeval_gui.study.monitoring.entries import PROVISIONAL, Entries, Reader
from medeval_gui.study.monitoring.log import EMPTY, LISTED, NO, YES, Kind, blank_cells, places_in
from medeval_gui.study.monitoring.merging import TOUCHED, WAS_A_CASE, in_order, merged
from medeval_gui.study.monitoring.partners import (
    date_to_go_by,
    from_the_last_file,
    ids_of,
    lone_exams,
    stored_cases,
    table_of,
    with_lookup,
)
from medeval_gui.study.monitoring.parts import is_by_exam, joins_in, lookups_in, origins, score_columns
from medeval_gui.study.monitoring.passage import Passage
from medeval_gui.study.monitoring.periods import as_date, as_day
from medeval_gui.study.monitoring.standing import Standing, standing_of
from medeval_gui.study.monitoring.study import Addition, MonitoringStudy, Remark
from medeval_gui.tables import limits
from medeval_gui.tables.cells.column import Mask
from medeval_gui.tables.cells.dates import NO_DAY
from medeval_gui.tables.source import Source
from medeval_gui.tables.steps.change import first_rows
from medeval_gui.tables.table import Table


class Intake:
    """Give it the joins' tables, then the first table's, and then `finish`."""

    def __init__(
        self,
        study: MonitoringStudy,
        came: Collection[int | None],
        may_lack: Collection[str] = (),
        *,
        text_is_missing: bool = False,
        fills_only: bool = False,
        doubts_order: bool = False,
    ) -> None:
        counted = (standing_of(study, date.today()).reasons == 0).view(np.int8)
        study = replace(study, log=study.log.with_arrays({WAS_A_CASE: counted}))
        self.reader = Reader(study, may_lack, text_is_missing, doubts_order)
        self.passage = Passage(study, may_lack, came)
        self._fills_only, self._taken = fills_only, blank_cells(0)
        self._others: dict[int, Table] = {}
        self._new: dict[int, Table] = {}
        self._concerned = np.zeros(0, np.int64)

    @property
    def study(self) -> MonitoringStudy:
        return self.reader.study

    def take_joined(self, tables: Mapping[int, Table]) -> None:
        """Hold these tables, which have been through their own steps, for the rows that they belong to."""
        joins, parts = joins_in(self.study), self.passage.parts
        for at, table in tables.items():
            if at in lookups_in(self.study):
                log, concerned = with_lookup(self.study, at, joins[at], table, parts[at,])
                self.reader.tally["looked_up"] += len(table)
                self.reader.study, self._concerned = (
                    replace(self.study, log=log),
                    np.union1d(self._concerned, concerned),
                )
            elif is_by_exam(joins[at], self.study):
                self._new[at] = from_the_last_file(table.without_totals(), joins[at], parts[at,], self.study)
            elif None not in self.passage.came:
                raise Problem("file_needs_partner", file=table.name, earlier=self.passage.name_of(()))
            else:
                self._others[at] = table
        for at, columns in self.study.log.lookups.items():
            if len(held := table_of(columns, parts[at,].ledger.files[0].source)):
                self._others[at] = held
        self._others |= self._new
        if len(self._concerned):
            self._look_up_again()

    def _look_up_again(self) -> None:
        """Join the earlier cases anew. Those of a saved study keep what they have: its joined rows are not at hand."""
        study, rows = self.study, self._concerned
        lookups = {at: table for at, table in self._others.items() if at in study.log.lookups}
        last = study.additions[0].last if study.additions and not study.layout.headers[0] else None
        is_settled = study.log.days[rows] <= (as_day(last) if last else NO_DAY)
        for own, fills_only in ((rows[is_settled], True), (rows[~is_settled], self._fills_only)):
            cases = stored_cases(study.log, own, study.recipe.source)
            if len(own) and (done := self.passage.through(cases, lookups, start=min(study.log.lookups))):
                self._merge(self.reader.entries(done, listed=False), fills_only=fills_only)

    def take_first(self, table: Table) -> None:
        """Take in files of the first table, as they were read."""
        study, name = self.study, self.study.question.date_column
        if origins(study, name) != {None} and (own := date_to_go_by(table, study)):
            table = table.with_column(PROVISIONAL, table.columns[own])
        done = self.passage.through(table, self._others)
        self._put(done, listed=True)
        self._leave_out(table, done)

    def take_finished(self, table: Table) -> None:
        """Take in a table that has been through all steps."""
        self._put(table, listed=True, selected=True)
        self._leave_out(table.stages[0], table)

    def take_list(self, table: Table) -> None:
        """Take in ids with their truths, or with what a step makes those of."""
        self._put(Passage(self.study).through(table, {}), listed=False)

    def take_lone(self, *, may_ask: bool) -> None:
        """Take in the exams that only a joined table has."""
        joins, parts = joins_in(self.study), self.passage.parts
        joined = [
            (joins[at], table, parts[at,])
            for at, table in self._new.items()
            if {*joins[at].on.values()} <= table.columns.keys()
        ]
        if joined and (lone := lone_exams(self.study, joined, self._taken, may_ask=may_ask)):
            self._put(self.passage.through(lone, self._new, start=min(self._new)), listed=False)

    def finish(self, sources: Sequence[Source], **told: tuple[str, ...]) -> MonitoringStudy:
        """Return the study with its log in order, and with the receipt."""
        log, today = in_order(self.study.log), date.today()
        limits.check_shape(len(log), 1)
        touched, study = log.array(TOUCHED), replace(self.study, log=log.without(TOUCHED, WAS_A_CASE))
        standing, tally = standing_of(study, today).reasons, self.reader.tally
        was_a_case = log.array(WAS_A_CASE) == YES
        tally["new"] = int(np.count_nonzero((standing == 0) & ~was_a_case))
        for code, count in enumerate(np.bincount(standing[(touched > 0) | was_a_case & (standing > 0)]).tolist()):
            tally[Standing(code).name.lower()] += count if code else 0
        days = log.days[rows := np.flatnonzero((touched > 0) & (standing == 0))]
        first, last = (as_date(days[0]), as_date(days[-1])) if len(days) else (None, None)
        findings = ((each.truth, log.array((Kind.TRUTH, str(at)))) for at, each in enumerate(study.question.findings))
        no_truth = [truth.column for truth, codes in findings if truth and len(rows) and codes[rows].max() <= EMPTY]
        keys = [(Kind.SCORED, name) for name in score_columns(study)]
        keys += ((Kind.GROUP, each.column) for each in study.question.groups if each.column not in self.reader.may_lack)
        awaited = tuple(key[1] for key in keys if len(rows) and log.array(key)[rows].max() < EMPTY)
        addition = Addition(
            today,
            tuple(sources),
            dict(+tally),
            first,
            last,
            told.get("without", ()),
            tuple(dict.fromkeys(no_truth)),
            tuple(sorted(self.passage.skipped)),
            told.get("passed_over", ()),
            awaited=awaited,
        )
        return replace(study, additions=(*study.additions, addition))

    def _leave_out(self, read: Table, done: Table | None) -> None:
        """Note the exams that the steps have left out, so that no other file makes cases of them."""
        study, ids = self.study, self.study.question.id_columns
        if done is not None and len(done) >= len(read):
            return
        if not ids or not all({*ids} <= each.columns.keys() for each in (read, done or read)):
            self.reader.tally["none_kept"] += 0 if done else len(read)
            return
        codes, own = ids_of(read, ids, study).distinct
        is_gone = (own.lengths() > 0) & (places_in(ids_of(done, ids, study) if done else own[:0], own) < 0)
        if is_gone.any() and (done is None or not is_gone.all()):  # else a step has changed the ids themselves
            gone, name = read.taking(first_rows(codes.astype(np.int64))[is_gone]), date_to_go_by(read, study)
            columns = {each: gone.columns[each] for each in ids} | ({PROVISIONAL: gone.columns[name]} if name else {})
            entries = self.reader.entries(table_of(columns, read.source), listed=False)
            rows = entries.rows.with_arrays({LISTED: np.full(len(gone), NO, np.int8)})
            self._merge(replace(entries, rows=rows))

    def _put(self, table: Table | None, *, listed: bool, selected: bool = False) -> None:
        if table is None:
            return
        entries, ids = self.reader.entries(table, listed=listed, selected=selected), self.study.question.id_columns
        if listed and self._new and {*ids} <= table.columns.keys():
            self._taken = ids_of(table, ids, self.study)
        again = np.array([file.source.sha256 in self.study.layout.unfinished for file in table.ledger.files])
        self._merge(entries, fills_only=again[entries.files] & listed)

    def _merge(self, entries: Entries, *, fills_only: Mask | bool = False) -> None:
        """Merge them into the log. A file that is read again must not undo what a later one has corrected."""
        log = merged(self.study, entries, self.reader.tally, np.full(len(entries.rows), self._fills_only) | fills_only)
        self.reader.study = replace(self.study, log=log)


def without_ids(study: MonitoringStudy) -> MonitoringStudy:
    """Return the study that no longer tells exams apart by the ids that it had guessed."""
    ids = study.question.id_columns
    texts = {name: cells for name, cells in study.log.texts.items() if name not in ids}
    return replace(
        study,
        question=structs.replace(study.question, id_columns=()),
        log=replace(study.log, texts=texts),
        layout=replace(study.layout, id_is_guessed=False),
        remarks=(*study.remarks, Remark("ids_given_up", ids)),
    )
