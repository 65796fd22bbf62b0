"""Signs that a model's scores decided which cases are evaluated."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from medeval_gui.problems import Notice, Problem, Severity
from medeval_gui.results.selection import are_split_by_score, verification_notice
from medeval_gui.stats.ranking import Floats, Integers, Ranking, rank
from medeval_gui.study.question import Model
from medeval_gui.study.study import Basis
from medeval_gui.tables.cells.categories import categories
from medeval_gui.tables.cells.spelling import is_missing
from medeval_gui.tables.cohort import Cohort
from medeval_gui.tables.reasons import FILTERED, Reason
from medeval_gui.tables.roles.scores import ScoreColumn, read_score
from medeval_gui.tables.steps.lineage import lineage_of
from medeval_gui.tables.table import Table

_WITHOUT_A_TRUTH = (Reason.TRUTH_MISSING, Reason.TRUTH_OTHER, Reason.UNMATCHED, Reason.NO_DATE_NEAR, Reason.UNRESOLVED)


def selection_notices(
    basis: Basis, cohort: Cohort, model: Model, column: ScoreColumn, verified: Ranking
) -> Iterator[Notice]:
    """Yield a notice of a filter that goes by a score, and of truths that are known mostly for some of this one's."""
    table, reasons, patients = basis.table, cohort.reasons, basis.recipe.patients
    filtered, columns = np.isin(reasons, FILTERED), {score.column for score in cohort.scores}
    lineage = lineage_of(table.steps, table.outcomes)

    def scores_of(rows: NDArray[np.bool]) -> Floats:
        return _usable_scores(table, cohort, model, column, np.flatnonzero(rows))

    if patients and patients.one_row:  # rows are held against rows, not against what was made of a patient's rows
        scores = scores_of(np.isin(reasons, (0, Reason.SAME_PATIENT)))
        verified = rank(scores, scores[:0]) if len(scores) else verified
    by_name = [name for kept in basis.recipe.filters if (name := table.find(kept.column)) in columns]
    if (by_name and (reasons == Reason.FILTERED).any()) or are_split_by_score(verified, scores_of(filtered)):
        yield Notice("filter_on_score", Severity.SERIOUS, {"column": by_name[0] if by_name else column.column})
    elif lineage.chose_rows(column.column):
        yield Notice("filter_on_score", Severity.SERIOUS, {"column": column.column})
    if lineage.are_related(cohort.classes.column, column.column):
        yield Notice("truth_uses_score", Severity.SERIOUS, {"column": column.column})
    unverified = np.isin(reasons, _WITHOUT_A_TRUTH)
    notice = verification_notice(verified, scores_of(unverified), model.rule)
    if notice is None and filtered.any():  # as where only the cases with a biopsy are kept
        truths = categories(table.columns[cohort.classes.column][filtered])
        unverified[filtered] = np.array([is_missing(value.key) for value in truths.values])[truths.codes]
        notice = verification_notice(verified, scores_of(unverified), model.rule, filtered=True)
    if notice:
        yield notice


def _usable_scores(table: Table, cohort: Cohort, model: Model, column: ScoreColumn, rows: Integers) -> Floats:
    """Return those of the cases in these rows. Nothing about them is asked or refused."""
    score = replace(model.score, text_is_missing=True, levels=model.score.levels or tuple(zip(column.levels)))
    if len(rows):
        with contextlib.suppress(Problem):
            values = read_score(table, score, rows).values[rows]
            values = values if cohort.counts is None else np.repeat(values, cohort.counts[rows])
            return values[~np.isnan(values)]
    return np.zeros(0)
