"""Signs that a model's scores decided which cases are evaluated."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from medeval_gui.analysis.selection import verification_notice
from medeval_gui.problems import Notice, Problem, Severity
from medeval_gui.stats.ranking import Floats, Ranking, rank
from medeval_gui.study.choices import Model
from medeval_gui.study.study import Study
from medeval_gui.tables.cohort import Cohort
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.scores import ScoreColumn, read_score
from medeval_gui.tables.table import Table

_WITHOUT_A_TRUTH = (Reason.TRUTH_MISSING, Reason.TRUTH_OTHER, Reason.UNMATCHED)


def selection_notices(
    study: Study, cohort: Cohort, model: Model, column: ScoreColumn, verified: Ranking
) -> Iterator[Notice]:
    """Yield a notice of a filter on any of the scores, and of truths that are known mostly for some of this one's."""
    table, columns = study.table, {score.column for score in cohort.scores}
    filtered = [name for kept in study.choices.filters if (name := table.find(kept.column)) in columns]
    if filtered and (cohort.reasons == Reason.FILTERED).any():
        yield Notice("filter_on_score", Severity.SERIOUS, {"column": filtered[0]})
    patients = study.choices.patients
    if patients and patients.one_row:  # rows are held against rows, not against what was made of a patient's rows
        scores = _scores_of(table, cohort, model, column, (0, Reason.SAME_PATIENT))
        verified = rank(scores, scores[:0]) if len(scores) else verified
    unverified = _scores_of(table, cohort, model, column, _WITHOUT_A_TRUTH)
    if notice := verification_notice(verified, unverified, model.rule):
        yield notice


def _scores_of(table: Table, cohort: Cohort, model: Model, column: ScoreColumn, reasons: tuple[int, ...]) -> Floats:
    """Return the usable scores of the cases with these reasons. Nothing about them is asked or refused."""
    rows = np.flatnonzero(np.isin(cohort.reasons, reasons))
    score = replace(model.score, text_is_missing=True, levels=model.score.levels or tuple(zip(column.levels)))
    if len(rows):
        with contextlib.suppress(Problem):
            values = read_score(table, score, rows).values[rows]
            values = values if cohort.counts is None else np.repeat(values, cohort.counts[rows])
            return values[~np.isnan(values)]
    return np.zeros(0)
