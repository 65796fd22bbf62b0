"""A reader study with its reads sorted: all that depends on no threshold."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from medeval_gui.analyses.readers.design import Design, design_of
from medeval_gui.cache import Cache
from medeval_gui.problems import Problem, Progress, no_progress
from medeval_gui.results.scored import Scored, score_cases
from medeval_gui.stats.codes import patients_among
from medeval_gui.stats.mean_roc import mean_roc
from medeval_gui.stats.ranking import Floats, Integers, Rule
from medeval_gui.stats.reader_jackknife import Measured, reader_areas, reader_means
from medeval_gui.study.readers.study import ReadsBasis
from medeval_gui.tables.cohort import Exclusion, exclusions_of
from medeval_gui.tables.reads.building import build_reads
from medeval_gui.tables.reads.reads import Reads
from medeval_gui.tables.reads.units import counted, one_case_each
from medeval_gui.tables.roles.counts import read_counts
from medeval_gui.tables.roles.scores import ScoreColumn
from medeval_gui.tables.scope import out_of_scope

MEASURES = ("auc", "sensitivity", "specificity")
KEPT = 100
"""Outcomes in a cache: enough for every arm, and for both sides of every pair."""


@dataclass(frozen=True, eq=False, repr=False)
class Arm:
    """The readers in one arm, or the model by itself."""

    name: str
    ratings: Floats
    """Readers by cases. The model has one row."""
    rule: Rule
    place: int | None
    """Among the arms of the reads, or `None` for the model."""

    @property
    def is_model(self) -> bool:
        return self.place is None

    @cached_property
    def is_read(self) -> NDArray[np.bool]:
        return ~np.isnan(self.ratings)

    @cached_property
    def has_case(self) -> NDArray[np.bool]:
        return np.asarray(self.is_read.any(axis=0))

    @property
    def suspicion(self) -> Floats:
        """The ratings, turned so that high means disease."""
        return self.ratings if self.rule.high_is_positive else -self.ratings

    def only(self, reads: NDArray[np.bool]) -> "Arm":
        """Return it with these reads alone. The model then has a row for each reader."""
        return replace(self, ratings=np.where(reads, self.ratings, np.nan))


@dataclass(frozen=True, eq=False, repr=False)
class RankedReads:
    basis: ReadsBasis
    reads: Reads
    reasons: NDArray[np.int8]
    exclusions: tuple[Exclusion, ...]
    design: Design
    arms: tuple[Arm, ...]
    pooled: Scored
    """All reads as one table. It places and names thresholds, and no measure is taken from it."""
    model: Scored | None
    cache: Cache = field(default_factory=Cache, init=False)

    @cached_property
    def model_arm(self) -> Arm | None:
        if self.model is None or self.reads.model_by_case is None:
            return None
        return Arm(self.model.name, self.reads.model_by_case[None], self.model.rule, None)

    def areas(self, arm: Arm) -> Measured:
        """Return each reader's AUC in one of its own arms, computed once."""
        return self.cache.get(_areas, self, arm, most=KEPT)

    def curve(self, arm: Arm) -> tuple[Floats, Floats]:
        """Return the mean ROC curve of an arm in which some reader has an AUC."""
        return self.cache.get(_curve, self, arm, most=KEPT)

    def shares_right(self, right: Floats, measure: str) -> Measured:
        """Return each reader's sensitivity or specificity, from 1 for a right read and 0 for a wrong one."""
        cases, patient = self.cases_of(measure), self.reads.patient
        return reader_means(right[:, cases], None if patient is None else patient[cases])

    def cases_of(self, measure: str) -> NDArray[np.bool]:
        return self.reads.diseased if measure == "sensitivity" else ~self.reads.diseased

    def independent_cases(self, arm: Arm, measure: str) -> int:
        """Return the cases, or patients, of the class that the measure is about; for the AUC, of the smaller."""
        if measure == "auc":
            return min(self.independent_cases(arm, each) for each in MEASURES[1:])
        return patients_among(arm.has_case & self.cases_of(measure), self.reads.patient)


def ranked_reads(basis: ReadsBasis, progress: Progress = no_progress) -> RankedReads:
    table, recipe, roles, rule, model_rule = basis
    reasons = out_of_scope(table, recipe.filters, recipe.hidden_rows)
    counts = _counts(basis, reasons)
    reads = build_reads(table, roles, recipe.patients, reasons)
    progress(0.6)
    if counts is not None:
        reads = counted(reads, counts)
    if recipe.patients and recipe.patients.one_row:
        reads = one_case_each(reads, recipe.patients.one_row, rule, model_rule)
    arms = tuple(Arm(name, reads.ratings[place], rule, place) for place, name in enumerate(reads.arms))
    results, model = reads.model if reads.model_by_case is None else reads.model_by_case, None
    if reads.model_scale and results is not None:
        if np.isnan(results).all():
            raise Problem("score_without_numbers", column=reads.model_scale.column)
        model = _scored(results, reads, reads.model_scale, model_rule)
        model = replace(model, name=roles.model_reader, column=roles.model_reader) if roles.model_reader else model
    pooled, design = _scored(reads.ratings, reads, reads.scale, rule), design_of(~np.isnan(reads.ratings))
    return RankedReads(basis, reads, reasons, exclusions_of(table, reasons, counts), design, arms, pooled, model)


def right_reads(ratings: Floats, threshold: float, rule: Rule, diseased: NDArray[np.bool]) -> Floats:
    """Return 1 for each right call, 0 for each wrong one, and NaN where there is no read."""
    is_positive = rule.is_high(ratings, threshold) == rule.high_is_positive
    return np.where(np.isnan(ratings), np.nan, is_positive == diseased)


def _counts(basis: ReadsBasis, reasons: NDArray[np.int8]) -> Integers | None:
    """Return each row's number of cases. Only a row that is a whole case can stand for several."""
    table, recipe, roles = basis[:3]
    if recipe.count is None:
        return None
    column = table.find(recipe.count.column)
    if column in map(table.find, roles.columns()):
        raise Problem("column_two_roles", column=column)
    if roles.reader or roles.arm or roles.case:
        raise Problem("count_needs_cases", column=column)
    return read_counts(table, column, reasons)


def _scored(ratings: Floats, reads: Reads, scale: ScoreColumn, rule: Rule) -> Scored:
    is_read = ~np.isnan(ratings)
    scored = score_cases(scale.column, rule, ratings[is_read], np.broadcast_to(reads.diseased, ratings.shape)[is_read])
    return replace(scored, column=scale.column, levels=scale.levels, limits=scale.limits, unit=scale.unit)


def _areas(ranked: RankedReads, arm: Arm, _progress: Progress) -> Measured:
    return reader_areas(arm.suspicion, ranked.reads.diseased, ranked.reads.patient)


def _curve(ranked: RankedReads, arm: Arm, _progress: Progress) -> tuple[Floats, Floats]:
    return mean_roc(arm.suspicion[ranked.areas(arm).known], ranked.reads.diseased)
