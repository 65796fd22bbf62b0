"""The rows that can be evaluated, and the reason for each that cannot."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from medeval_gui.problems import Problem
from medeval_gui.results.rows import Rows
from medeval_gui.stats.ranking import Floats, Integers, Rule
from medeval_gui.stats.sampling_design import Design, stratified_design, weighted_design, with_unreached
from medeval_gui.tables.reasons import UNDECIDED, UNVERIFIED, Reason
from medeval_gui.tables.roles.counts import Count, read_counts
from medeval_gui.tables.roles.filters import Filter
from medeval_gui.tables.roles.formulas import refuse_uncalculated
from medeval_gui.tables.roles.patients import (
    Patients,
    PerPatient,
    any_row,
    patient_codes,
    pooled,
    representatives,
    without_rows,
)
from medeval_gui.tables.roles.sampling import Sampling
from medeval_gui.tables.roles.scores import Score, ScoreColumn, read_score
from medeval_gui.tables.roles.truth import DISEASED, HEALTHY, MISSING, OTHER, Classes, Truth, classify
from medeval_gui.tables.scope import out_of_scope
from medeval_gui.tables.strata import Strata, marked_undecided, read_weights, strata_of
from medeval_gui.tables.table import HiddenRows, Table

_ROWS_NAMED = 40


@dataclass(frozen=True)
class Exclusion:
    reason: Reason
    count: int
    first_rows: tuple[int, ...]
    cases: int
    """As many as the rows, unless a column counts them."""
    first_files: tuple[str, ...] = ()
    """The file of each of the first rows, where there are several."""


@dataclass(frozen=True, eq=False, repr=False)
class Cohort:
    """`read`, `used` and `left_out` count rows of the table, each of which may stand for several cases."""

    classes: Classes
    scores: tuple[ScoreColumn, ...]
    reasons: NDArray[np.int8]
    exclusions: tuple[Exclusion, ...]
    patient: Integers | None = None
    """Each row's code, where there is a patient column."""
    rows_per_patient: tuple[float, float] | None = None
    """Where a patient's rows were pooled: their mean number, for the diseased and for the healthy."""
    counts: Integers | None = None
    """Each row's number of cases, where a column gives it."""
    pooled_rows: Integers | None = None
    """Where a patient's rows were pooled: all that were."""
    unreviewed: NDArray[np.bool] | None = None
    """With sampling: the rows without a truth for which those with one stand."""
    design: Design | None = None
    """Of its `cases`, unless they all have a truth and one weight."""
    strata: Strata | None = None

    @property
    def read(self) -> int:
        return len(self.reasons)

    @property
    def left_out(self) -> int:
        return sum(exclusion.count for exclusion in self.exclusions)

    @property
    def used(self) -> int:
        return self.read - self.left_out

    def cases_in(self, rows: NDArray[np.bool]) -> int:
        """Return the number of cases that these rows of the table stand for."""
        return _cases_in(rows, self.counts)

    @cached_property
    def cases_used(self) -> int:
        return self.cases_in(self.reasons == 0)

    @cached_property
    def cases(self) -> Integers:
        """Return the row of each case that lacks nothing, or nothing but scores: the diseased, then the healthy.

        With sampling, those without a truth follow. A row that stands for several cases is repeated, so that no
        analysis needs to know of counts.
        """
        usable = (self.reasons != Reason.PATIENT_MISSING) & (self.reasons != Reason.SAME_PATIENT)
        rows = np.concatenate([np.flatnonzero(usable & (self.classes.of_row == each)) for each in (DISEASED, HEALTHY)])
        rows = rows if self.unreviewed is None else np.append(rows, np.flatnonzero(self.unreviewed))
        return rows if self.counts is None else np.repeat(rows, self.counts[rows])

    @cached_property
    def in_use(self) -> NDArray[np.bool]:
        """For each of the cases, whether any model has scored it, or only the sample that stands for it."""
        if self.unreviewed is None:
            return np.asarray(self.reasons[self.cases] == 0)
        of_each = [~np.isnan(score.values[self.cases]) for score in self.scores]
        has_score = np.any(of_each, axis=0)
        if self.design and any(map(self.design.stands_for_unscored, of_each)):
            return np.asarray(has_score | (self.design.drawn_weight == 0))
        return np.asarray(has_score)

    def rows(self, score: ScoreColumn) -> Rows:
        patient = None if self.patient is None else self.patient[self.cases]
        case = np.arange(len(self.cases)) if self.design else None
        return Rows(score.values[self.cases], self.classes.of_row[self.cases] == DISEASED, patient, self.design, case)


def build_cohort(
    table: Table,
    truth: Truth,
    scores: Sequence[Score],
    filters: Sequence[Filter] = (),
    patients: Patients | None = None,
    rules: Sequence[Rule] = (),
    hidden_rows: HiddenRows | None = HiddenRows.INCLUDE,
    count: Count | None = None,
    returning: NDArray[np.bool] | None = None,
    sampling: Sampling | None = None,
) -> Cohort:
    """Return the cohort. A row is used if the filters keep it and it has a truth and at least one of the scores.

    `rules` tell, for each score, which end is the suspicious one when a patient's rows are pooled.
    Hidden rows are asked about where `hidden_rows` is `None`. `returning` marks rows to leave out, of patients who were
    in an earlier study.
    """
    refuse_uncalculated(table, (role.column for role in (truth, *scores, *filters, patients, count) if role))
    reasons = out_of_scope(table, filters, hidden_rows)
    if returning is not None:
        reasons[returning & (reasons == 0)] = Reason.RETURNING
    counts = _counts(table, count, (truth, *scores), patients, reasons) if count else None
    truth_gaps = table.gaps(table.find(truth.column))
    reasons = np.where(reasons, reasons, truth_gaps)
    classes = classify(table, truth, reasons == 0)
    if not scores:
        raise Problem("score_not_chosen")
    if classes.column in (table.find(score.column) for score in scores):
        raise Problem("score_is_truth", column=classes.column)
    reasons[(classes.of_row == MISSING) & (reasons == 0)] = Reason.TRUTH_MISSING
    reasons[classes.of_row == OTHER] = Reason.TRUTH_OTHER
    patient, rows_per_patient = None, None
    unreviewed = _unreviewed(table, sampling, classes, patients, reasons) if sampling else np.zeros(len(table), bool)
    if patients:
        patient = patient_codes(table, name := table.find(patients.column), may_be_rounded=patients.may_be_rounded)
        if name == classes.column or (patient[reasons == 0] < 0).all():
            raise Problem("patient_column_unusable", column=name)
        reasons[(patient < 0) & (reasons == 0)] = Reason.PATIENT_MISSING
        if (unnamed := unreviewed & (patient < 0)).any():  # ids are often looked up only during the review
            patient = np.where(unnamed, patient.max() + unnamed.cumsum(), patient)
    rows = np.flatnonzero(reasons == 0)
    if not len(rows):
        raise Problem("truth_empty", column=classes.column)
    scored_rows = np.flatnonzero((reasons == 0) | unreviewed) if sampling else rows
    columns = tuple(read_score(table, score, scored_rows) for score in scores)
    gaps = np.max([table.gaps(column.column)[rows] for column in columns], axis=0)
    reasons[rows] = np.where(gaps, gaps, Reason.SCORE_MISSING)
    for column in columns:
        reasons[column.text_rows[~unreviewed[column.text_rows]]] = Reason.SCORE_TEXT
    pooled_rows = rows if patients and patients.one_row and patients.one_row.pools_rows else None
    if patients and patients.one_row and patient is not None:
        kept, rows_per_patient = _one_row_each(patient, rows, reasons, classes, columns, patients.one_row, rules)
        reasons[without_rows(rows, kept)] = Reason.SAME_PATIENT
    for column in columns:
        reasons[~(np.isnan(column.values) | unreviewed)] = 0
        if sampling and np.isnan(column.values[rows]).all():
            raise Problem("score_unreviewed", column=column.column)
    exclusions = exclusions_of(table, reasons, counts)
    cohort = Cohort(classes, columns, reasons, exclusions, patient, rows_per_patient, counts, pooled_rows)
    return _with_design(table, sampling, replace(cohort, unreviewed=unreviewed)) if sampling else cohort


def _unreviewed(
    table: Table, sampling: Sampling, classes: Classes, patients: Patients | None, reasons: NDArray[np.int8]
) -> NDArray[np.bool]:
    """Return the rows that lack only a truth, and give those for which none was sought their reason, in place."""
    refuse_uncalculated(table, sampling.columns())
    if classes.column in map(table.find, sampling.columns()):
        raise Problem("sampled_by_truth", column=classes.column)
    if patients and patients.one_row:
        raise Problem("sampled_with_one_row")
    rows = np.flatnonzero(np.isin(reasons, UNVERIFIED))
    reasons[rows] = Reason.NOT_SAMPLED
    reasons[marked_undecided(table, classes.column, rows, int(np.count_nonzero(reasons == 0)))] = Reason.TRUTH_OTHER
    rows = rows[reasons[rows] == Reason.NOT_SAMPLED]
    if sampling.weight and len(rows):
        reasons[rows[~np.isnan(read_weights(table, table.find(sampling.weight), rows))]] = Reason.UNANSWERED
    return np.isin(reasons, (Reason.NOT_SAMPLED, Reason.UNANSWERED, *UNDECIDED))


def _with_design(table: Table, sampling: Sampling, cohort: Cohort) -> Cohort:
    """Return the cohort with its weights, or as a plain one where they would change nothing."""
    assert cohort.unreviewed is not None
    cases = cohort.cases
    reviewed, undecided = int(np.count_nonzero(~cohort.unreviewed[cases])), np.isin(cohort.reasons[cases], UNDECIDED)
    patient, strata = None if cohort.patient is None else cohort.patient[cases], None
    if sampling.weight:
        given = read_weights(table, column := table.find(sampling.weight), cases)
        if len(lacking := np.flatnonzero(np.isnan(given[:reviewed]))):
            raise Problem("weight_missing", column=column, row=table.row_name(int(cases[lacking].min())))
        design = weighted_design(given, reviewed, undecided, patient)
        design = with_unreached(design, (score.values[cases] for score in cohort.scores))
    else:
        strata = strata_of(table, sampling, cases, cohort.scores)
        design = stratified_design(strata.codes, reviewed, undecided, patient)
    cohort = _with_unscored_left_out(table, replace(cohort, design=design, strata=strata))
    in_use = design.weight[cohort.in_use]
    are_alike = not np.ptp(design.weight) or (in_use == 1).all()
    return replace(cohort, unreviewed=None, design=None, strata=None) if are_alike else cohort


def _with_unscored_left_out(table: Table, cohort: Cohort) -> Cohort:
    """Return the cohort in which a case without any score has that reason, whether it was sampled or not."""
    rows, reasons = cohort.cases[~cohort.in_use], cohort.reasons.copy()
    if not len(rows := rows[reasons[rows] == Reason.NOT_SAMPLED]):
        return cohort
    reasons[rows] = Reason.SCORE_MISSING
    for column in cohort.scores:
        reasons[rows[np.isin(rows, column.text_rows)]] = Reason.SCORE_TEXT
    return replace(cohort, reasons=reasons, exclusions=exclusions_of(table, reasons, cohort.counts))


def exclusions_of(table: Table, reasons: NDArray[np.int8], counts: Integers | None) -> tuple[Exclusion, ...]:
    exclusions = []
    for reason in (Reason(int(number) + 1) for number in np.flatnonzero(np.bincount(reasons)[1:])):
        rows = reasons == reason
        first, names = np.flatnonzero(rows)[:_ROWS_NAMED], table.file_names
        files = () if table.file_of_row is None else tuple(names[place] for place in table.file_of_row[first])
        numbers = tuple(table.row_numbers[first].tolist())
        exclusions.append(Exclusion(reason, int(np.count_nonzero(rows)), numbers, _cases_in(rows, counts), files))
    return tuple(exclusions)


def _cases_in(rows: NDArray[np.bool], counts: Integers | None) -> int:
    return int(np.count_nonzero(rows) if counts is None else counts[rows].sum())


def _counts(
    table: Table, count: Count, evaluated: Sequence[Truth | Score], patients: Patients | None, reasons: NDArray[np.int8]
) -> Integers:
    """Return each row's number of cases, where the other choices leave room for one."""
    column = table.find(count.column)
    if column in (table.find(each.column) for each in (*evaluated, patients) if each):
        raise Problem("count_has_role", column=column)
    if patients and patients.one_row:
        raise Problem("count_with_one_row", column=column)
    return read_counts(table, column, reasons)


def _one_row_each(
    patient: Integers,
    rows: Integers,
    reasons: NDArray[np.int8],
    classes: Classes,
    columns: Sequence[ScoreColumn],
    how: PerPatient,
    rules: Sequence[Rule],
) -> tuple[Integers, tuple[float, float] | None]:
    """Return one row for each patient, and the mean numbers of pooled rows; put the patient's scores and class on it.

    The first or last row stands for its patient even without a score: taking the next would hide the failure.
    Which row carries a pooled score shows only in lists, and `reasons` keeps it from depending on the rows' order.
    """
    if how is PerPatient.MEAN and (worded := next((each for each in columns if each.levels or each.limits), None)):
        raise Problem("mean_of_words", column=worded.column)
    scored = ~np.isnan([column.values for column in columns]).all(axis=0)
    preferences: tuple[Floats, ...] = (
        np.arange(len(patient), dtype=np.float64) * (1 if how is PerPatient.LAST else -1),
    )
    if how.pools_rows:
        suspicion = columns[0].values * (1 if rules[0].high_is_positive else -1)
        preferences = (np.where(scored, np.inf, reasons), *([suspicion] if how is PerPatient.HIGHEST else []))
    kept, means = representatives(patient, rows, *preferences), None
    if how.pools_rows:
        ill = any_row(patient[rows], classes.of_row[rows] == DISEASED)[patient[kept]]
        classes.of_row[kept] = np.where(ill, DISEASED, HEALTHY)
        counts = np.bincount(patient[scored], minlength=int(patient.max()) + 1)[patient[kept]]
        means = (float(counts[ill].mean()), float(counts[~ill].mean())) if 0 < ill.sum() < len(ill) else None
    for column, rule in zip(columns, rules, strict=True):
        values = column.values[kept]
        if how.pools_rows:
            values = pooled(patient, column.values, how, high_is_positive=rule.high_is_positive)[patient[kept]]
        column.values[:] = np.nan
        column.values[kept] = values
        if np.isnan(values).all():
            raise Problem("one_row_unscored", column=column.column)
    return kept, means
