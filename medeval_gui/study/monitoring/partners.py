"""The rows of joined files that no row of the first table came with: those of exams, and those to be looked up."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from medeval_gui.problems import Problem
from medeval_gui.stats.ranking import Integers
from medeval_gui.study.monitoring.cells import key_texts
from medeval_gui.study.monitoring.entries import PROVISIONAL, STORED
from medeval_gui.study.monitoring.log import Log, blank_cells, places_in
from medeval_gui.study.monitoring.parts import Part, column_for, ignores_zeros, respelled, truth_columns
from medeval_gui.study.monitoring.study import MonitoringStudy
from medeval_gui.tables.cells.column import Cells, Mask, end_to_end, number_cells
from medeval_gui.tables.cells.keys import by_id
from medeval_gui.tables.offers.ids import date_columns, names_an_exam
from medeval_gui.tables.roles.dates import looks_like_dates
from medeval_gui.tables.source import Source
from medeval_gui.tables.steps.change import first_rows
from medeval_gui.tables.steps.join import Join
from medeval_gui.tables.table import Table


def table_of(columns: Mapping[str, Cells], source: Source) -> Table:
    return Table(source, dict(columns), 2 + np.arange(len(next(iter(columns.values())))))


def ids_of(table: Table, columns: Sequence[str], study: MonitoringStudy) -> Cells:
    """Return the ids in these columns, which stand for the study's, as they are compared."""
    question = study.question
    orders = {own: None for own, name in zip(columns, question.id_columns, strict=True) if name == question.date_column}
    texts = {name: key_texts(table, name, orders) for name in columns}
    return Log(np.zeros(len(table), np.int32), texts=texts).ids(columns, bare=ignores_zeros(study))


def their_ids(table: Table, join: Join, study: MonitoringStudy) -> Cells:
    return ids_of(table, [join.on[name] for name in study.question.id_columns], study)


def from_the_last_file(table: Table, join: Join, part: Part, study: MonitoringStudy) -> Table:
    """Return the table in which an exam that several files have keeps the rows of the last that says anything."""
    if table.file_of_row is None or not {*join.their_columns()} <= table.columns.keys():
        return table
    codes, ids = their_ids(table, join, study).distinct
    if len(ids) == len(table):
        return table
    rank = table.file_of_row + len(table.stacked) * _says_anything(table, join, part)
    best = np.zeros(len(ids), np.int64)
    np.maximum.at(best, codes, rank)
    return table.taking(np.flatnonzero(rank == best[codes]))


def lone_exams(
    study: MonitoringStudy, joined: Sequence[tuple[Join, Table, Part]], taken: Cells, *, may_ask: bool
) -> Table | None:
    """Return the ids that these tables have and that are not `taken`, each once, with a date to go by for now."""
    ids = end_to_end([their_ids(table, join, study) for join, table, _ in joined])
    codes, distinct = ids.distinct
    lone = np.flatnonzero((distinct.lengths() > 0) & (places_in(taken, distinct) < 0))
    if not len(lone):
        return None
    rows, wanted = first_rows(codes.astype(np.int64))[lone], distinct[lone]
    names = study.question.id_columns
    columns = {name: end_to_end([table.columns[join.on[name]] for join, table, _ in joined])[rows] for name in names}
    dates = blank_cells(len(lone))
    for join, table, _ in (each for each in joined if each[2].scores):
        stages = (stage for stage in reversed(table.stages) if {*join.their_columns()} <= stage.columns.keys())
        if dated := next(((stage, name) for stage in stages if (name := date_to_go_by(stage, study))), None):
            own = dated[0].columns[dated[1]].picked(places_in(their_ids(dated[0], join, study), wanted))
            dates = dates.replaced(filled := own.lengths() > 0, own[filled])
        elif may_ask and 2 * np.sum(places_in(study.log.ids(names, bare=ignores_zeros(study)), wanted) < 0) > len(lone):
            details = {"columns": list(table.stages[0].columns), "file": table.name}
            raise Problem("column_missing", column=study.question.date_column, **details)
    return table_of({**columns, PROVISIONAL: dates}, joined[0][1].source)


def date_to_go_by(table: Table, study: MonitoringStudy) -> str | None:
    """Return the column that stands in for the study's date: one that was named for it, or the only one of dates."""
    if named := column_for(table, study.question.date_column, study):
        return named
    found = date_columns(table)
    return found[0] if len(found) == 1 else None


def with_lookup(study: MonitoringStudy, place: int, join: Join, table: Table, part: Part) -> tuple[Log, Integers]:
    """Return the log with these rows among that join's, and the places of the cases that may find one of them.

    A row takes the place of an earlier file's with its key, unless that is only a patient's id.
    """
    table = respelled(table.without_totals(), truth_columns(study), study)
    if lacking := [name for name in join.their_columns() if name not in table.columns]:
        raise Problem("join_needs_id", column=lacking[0])
    keys, log = join.their_columns(), study.log
    orders = {join.within.theirs: join.their_date_order} if join.within else {}
    orders |= {
        name: None for name in join.on.values() if len(join.on) > 1 and looks_like_dates(name, table.columns[name])
    }
    names = [name for name in table.columns if name in part.used or name in truth_columns(study)]
    texts = {name: key_texts(table, name, orders) if name in keys else table.labelled(name) for name in names}
    new = Log(np.zeros(len(table), np.int32), texts=texts)
    new = new.taking(np.flatnonzero(_says_anything(table, join, part, truth_columns(study))))
    held = log.lookups.get(place, {})
    old = Log(np.zeros(len(next(iter(held.values()), ())), np.int32), texts=held)
    same = keys if join.within or any(map(names_an_exam, join.on)) else list(texts)
    ours, theirs = (each.ids(same, bare=join.leading_zeros != "keep") for each in (old, new))
    old = old.taking(np.flatnonzero((ours.lengths() == 0) | ~_among(ours, theirs)))
    columns = {name: end_to_end([old.text(name), new.text(name)]) for name in {**held, **texts}}
    first, their_first = next(iter(join.on.items()))
    is_dated = their_first in orders
    concerned = _among(log.ids([first], bare=True), new.ids([their_first], bare=True)) | is_dated
    return replace(log, lookups={**log.lookups, place: columns}), np.flatnonzero(concerned)


def stored_cases(log: Log, rows: Integers, source: Source) -> Table:
    """Return these rows of the log as a table of what they are joined by."""
    return table_of(
        {name: cells[rows] for name, cells in log.texts.items()} | {STORED: number_cells(rows + 0.0)}, source
    )


def _among(cells: Cells, others: Cells) -> Mask:
    if not len(cells):
        return np.zeros(0, bool)
    codes, distinct = cells.distinct
    return np.asarray((places_in(others, distinct) >= 0)[codes])


def _says_anything(table: Table, join: Join, part: Part, also: Sequence[str] = ()) -> Mask:
    names = [name for name in {*part.used, *also} - {*join.their_columns()} if name in table.columns]
    filled = [~by_id(table.columns[name]).missing() for name in names]
    return np.asarray(np.any([np.zeros(len(table), bool), *filled], axis=0))
