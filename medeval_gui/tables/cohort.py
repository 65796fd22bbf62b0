"""The rows that can be evaluated, and the reason for each that cannot."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from medeval_gui.problems import Problem
from medeval_gui.stats.ranking import Floats
from medeval_gui.tables.filters import Filter, filtered_out
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.scores import Score, ScoreColumn, read_score
from medeval_gui.tables.table import Table
from medeval_gui.tables.truth import DISEASED, HEALTHY, MISSING, OTHER, Classes, Truth, classify

_ROWS_NAMED = 40


@dataclass(frozen=True)
class Exclusion:
    reason: Reason
    count: int
    first_rows: tuple[int, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Cohort:
    classes: Classes
    scores: tuple[ScoreColumn, ...]
    reasons: NDArray[np.int8]
    exclusions: tuple[Exclusion, ...]

    @property
    def read(self) -> int:
        return len(self.reasons)

    @property
    def left_out(self) -> int:
        return sum(exclusion.count for exclusion in self.exclusions)

    @property
    def used(self) -> int:
        return self.read - self.left_out

    def by_class(self, score: ScoreColumn) -> tuple[Floats, Floats]:
        """The scores of the diseased, and of the healthy."""
        present, classes = ~np.isnan(score.values), self.classes.of_row
        return score.values[present & (classes == DISEASED)], score.values[present & (classes == HEALTHY)]


def build_cohort(table: Table, truth: Truth, scores: Sequence[Score], filters: Sequence[Filter] = ()) -> Cohort:
    """A row is used if the filters keep it and it has a truth and at least one of the scores."""
    reasons = filtered_out(table, filters)
    reasons[list(table.not_cases)] = Reason.SUMMARY_ROW
    truth_gaps = table.gaps(table.find(truth.column))
    reasons = np.where(reasons, reasons, truth_gaps)
    classes = classify(table, truth, reasons == 0)
    if not scores:
        raise Problem("score_not_chosen")
    if classes.column in (table.find(score.column) for score in scores):
        raise Problem("score_is_truth", column=classes.column)
    reasons[(classes.of_row == MISSING) & (reasons == 0)] = Reason.TRUTH_MISSING
    reasons[classes.of_row == OTHER] = Reason.TRUTH_OTHER
    rows = np.flatnonzero(reasons == 0)
    if not len(rows):
        raise Problem("truth_empty", column=classes.column)
    columns = tuple(read_score(table, score, rows) for score in scores)
    reasons[rows] = Reason.SCORE_MISSING
    for column in columns:
        gaps = table.gaps(column.column)[rows]
        reasons[rows[gaps != 0]] = gaps[gaps != 0]
        reasons[column.text_rows] = Reason.SCORE_TEXT
    for column in columns:
        reasons[~np.isnan(column.values)] = 0
    left_out = {reason: table.row_numbers[reasons == reason] for reason in Reason}
    exclusions = (
        Exclusion(reason, len(numbered), tuple(numbered[:_ROWS_NAMED].tolist()))
        for reason, numbered in left_out.items()
        if len(numbered)
    )
    return Cohort(classes, columns, reasons, tuple(exclusions))
