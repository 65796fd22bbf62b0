"""The rows from which a sample is drawn, with their scores."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from medeval_gui.problems import Problem
from medeval_gui.results.scored import Scored, score_cases
from medeval_gui.stats.ranking import Integers, Rule
from medeval_gui.study.recipe import Recipe
from medeval_gui.tables.roles.formulas import refuse_uncalculated
from medeval_gui.tables.roles.patients import patient_codes
from medeval_gui.tables.roles.scores import Score, ScoreColumn, read_score
from medeval_gui.tables.scope import rows_in_scope
from medeval_gui.tables.table import Table


@dataclass(frozen=True, eq=False, repr=False)
class Frame:
    table: Table
    rows: Integers
    score: ScoreColumn
    rows_per_patient: float
    """Of the patient of an average row."""

    @cached_property
    def scored(self) -> Scored:
        """Its scores in order, as if all were healthy."""
        values = self.score.values[self.rows]
        values = values[~np.isnan(values)]
        ranked = score_cases(self.score.column, Rule.GE, values, np.zeros(len(values), bool), None)
        return replace(ranked, limits=self.score.limits, levels=self.score.levels, unit=self.score.unit)


def frame_of(table: Table, recipe: Recipe, score: Score) -> Frame:
    """Return the cohort's rows. Choices under which a row is not one case are refused."""
    if recipe.count or (recipe.patients and recipe.patients.one_row):
        raise Problem("review_needs_rows")
    refuse_uncalculated(table, [score.column, *(each.column for each in recipe.filters)])
    rows, rows_per_patient = rows_in_scope(table, recipe.filters, recipe.hidden_rows), 1.0
    if not len(rows):
        raise Problem("filter_leaves_nothing")
    if recipe.patients:
        patient = patient_codes(table, name := table.find(recipe.patients.column))[rows]
        if (patient < 0).all():
            raise Problem("patient_column_unusable", column=name)
        counts = np.bincount(patient[patient >= 0])
        rows_per_patient = float(counts @ counts / counts.sum())
    return Frame(table, rows, read_score(table, score, rows), rows_per_patient)
