"""Telling a file that only lists exams with their truths."""

import numpy as np

from medeval_gui.problems import Problem
from medeval_gui.study.monitoring.log import LISTED, places_in
from medeval_gui.study.monitoring.partners import ids_of
from medeval_gui.study.monitoring.parts import (
    Part,
    column_for,
    ignores_zeros,
    is_by_exam,
    joins_in,
    respelled,
    truth_columns,
    vital_columns,
    with_copy,
)
from medeval_gui.study.monitoring.study import MonitoringStudy
from medeval_gui.tables.cells.spelling import fold
from medeval_gui.tables.table import Table

_NEARLY_ALL, _MOST = 0.9, 0.5


def as_list(study: MonitoringStudy, first: Part, table: Table, *, is_alike: bool, may_ask: bool) -> Table | None:
    """Return a table without scores as its ids and what gives a truth, if it is such a list.

    One that `is_alike` a kind of file may be that with a column lost, unless the study has its exams already.
    """
    ids, truths = study.question.id_columns, truth_columns(study)
    names, columns = {*truths, *first.truths}, list(table.columns)
    table = respelled(table, (*ids, *names), study)
    for join in (each for each in joins_in(study).values() if is_by_exam(each, study)):
        for ours, theirs in join.on.items():
            if ours not in table.columns and (own := column_for(table, theirs, study)):
                table = with_copy(table, own, ours)
    lacking = [name for name in ids if name not in table.columns]
    has_ids, has_truth = bool(ids) and not lacking, not names.isdisjoint(table.columns)
    if not has_truth:
        is_unnamed = not all(each.truth for each in study.question.findings)
        if may_ask and has_ids and is_unnamed and _are_known(study, table, _MOST):
            others = [name for name in columns if fold(name) not in map(fold, vital_columns(study))]
            raise Problem("truth_not_named", file=table.name, columns=others)
        if may_ask and has_ids and truths and truths[0] not in study.layout.without:
            raise Problem("column_missing", column=truths[0], columns=columns, file=table.name)
        return None
    if is_alike and not (has_ids and _are_known(study, table)):
        return None
    if not ids:
        raise Problem("truths_need_id", file=table.name)
    if lacking:
        raise Problem("column_missing", column=lacking[0], columns=columns, file=table.name)
    return table.without(table.columns.keys() - {*ids, *names})


def _are_known(study: MonitoringStudy, table: Table, share: float = _NEARLY_ALL) -> bool:
    log, ids = study.log, study.question.id_columns
    rows = places_in(log.ids(ids, bare=ignores_zeros(study)), ids_of(table, ids, study).distinct[1])
    return bool(np.count_nonzero(log.array(LISTED)[rows[rows >= 0]] > 0) >= share * len(rows))
