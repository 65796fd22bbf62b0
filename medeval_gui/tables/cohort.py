"""The rows that can be evaluated, and the reason for each that cannot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from medeval_gui.problems import Problem
from medeval_gui.stats.ranking import Floats
from medeval_gui.tables.categories import categories
from medeval_gui.tables.numbers import DecimalMark, read_numbers
from medeval_gui.tables.table import Table
from medeval_gui.tables.truth import DISEASED, HEALTHY, MISSING, OTHER, Classes, Truth, classify

_ROWS_NAMED = 40


class Reason(IntEnum):
    """Why a row is left out; its lower-case name is the code in JSON. A row in use has 0."""

    TRUTH_MISSING = 1
    TRUTH_OTHER = 2
    SCORE_MISSING = 3
    SCORE_TEXT = 4
    SUMMARY_ROW = 5


@dataclass(frozen=True)
class Score:
    """A column, and the answers to what was unclear about it."""

    column: str
    decimal_mark: DecimalMark | None = None
    text_is_missing: bool = False


@dataclass(frozen=True)
class Exclusion:
    reason: Reason
    count: int
    first_rows: tuple[int, ...]


@dataclass(frozen=True, eq=False, repr=False)
class ScoreColumn:
    column: str
    values: Floats
    """For every row of the table; NaN where there is none or the row is left out."""
    limits: Mapping[float, str]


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


def build_cohort(table: Table, truth: Truth, scores: Sequence[Score]) -> Cohort:
    """A row is used if it has a truth and at least one of the scores."""
    reasons = np.zeros(len(table), np.int8)
    reasons[list(table.not_cases)] = Reason.SUMMARY_ROW
    classes = classify(table, truth, reasons == 0)
    if not scores:
        raise Problem("score_not_chosen")
    reasons[(classes.of_row == MISSING) & (reasons == 0)] = Reason.TRUTH_MISSING
    reasons[classes.of_row == OTHER] = Reason.TRUTH_OTHER
    rows = np.flatnonzero(reasons == 0)
    if not len(rows):
        raise Problem("truth_empty", column=classes.column)
    reasons[rows] = Reason.SCORE_MISSING
    columns = []
    for score in scores:
        column = table.find(score.column)
        if column == classes.column:
            raise Problem("score_is_truth", column=column)
        cells = table.columns[column] if len(rows) == len(table) else table.columns[column][rows]
        numbers = read_numbers(cells, column, score.decimal_mark)
        if np.isnan(numbers.values).all():
            raise Problem("score_without_numbers", column=column)
        if len(numbers.text_rows) and not score.text_is_missing:
            raise Problem(
                "score_has_text",
                column=column,
                values=categories(cells[numbers.text_rows]).values,
                row=str(table.row_numbers[rows[numbers.text_rows[0]]]),
            )
        reasons[rows[numbers.text_rows]] = Reason.SCORE_TEXT
        values = np.full(len(table), np.nan)
        values[rows] = numbers.values
        columns.append(ScoreColumn(column, values, numbers.limits))
    for read in columns:
        reasons[~np.isnan(read.values)] = 0
    left_out = {reason: table.row_numbers[reasons == reason] for reason in Reason}
    exclusions = (
        Exclusion(reason, len(numbered), tuple(numbered[:_ROWS_NAMED].tolist()))
        for reason, numbered in left_out.items()
        if len(numbered)
    )
    return Cohort(classes, tuple(columns), reasons, tuple(exclusions))
