"""The analyses beyond one model at one threshold. Each is computed when first asked for, and its latest is kept.

`progress` is called before any work, so a caller can learn whether there is any.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import TypeVar

from medeval_gui.analyses.areas.resampling import area_notices, resampled_areas
from medeval_gui.analyses.calibration.fit import Calibration, calibrate, obstacle
from medeval_gui.analyses.comparison.pairs import Comparison, compare, comparison_notices
from medeval_gui.analyses.subgroups.groups import Split, group_tests, split, subgroup_notices
from medeval_gui.analyses.time.periods import Timeline, over_time
from medeval_gui.problems import Notice, Problem, Progress, Severity, no_progress, within
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.homogeneity import GroupTest
from medeval_gui.stats.ranking import Integers
from medeval_gui.study.choices import Section
from medeval_gui.study.evaluation import Evaluation, completed
from medeval_gui.tables.case_columns import case_groups, case_months
from medeval_gui.tables.roles.dates import Dates
from medeval_gui.tables.roles.groups import Grouping, Groups

Outcome = TypeVar("Outcome")


def comparisons(evaluation: Evaluation, progress: Progress = no_progress) -> tuple[Comparison, ...]:
    choices, cohort = evaluation.choices, evaluation.cohort
    if len(evaluation.models) < 2:
        return ()
    thresholds = [(model.threshold, model.aim) for model in evaluation.models]
    key = thresholds, choices.intervals.level, choices.intervals.seed, choices.context.prevalence

    def make() -> tuple[Comparison, ...]:
        used = cohort.reasons[cohort.cases] == 0
        return compare(evaluation.models, [cohort.rows(score).only(used) for score in cohort.scores], progress)

    return _kept(evaluation, "comparisons", key, make, progress)


def groups(evaluation: Evaluation, grouping: Grouping, progress: Progress = no_progress) -> Groups:
    """Of the cohort's `cases`."""
    table, cohort, patients = evaluation.table, evaluation.cohort, evaluation.choices.patients
    column = table.find(grouping.column)
    if column == cohort.classes.column and cohort.classes.separator is None:
        raise Problem("group_is_truth", column=column)
    if patients and column == table.find(patients.column):
        raise Problem("group_is_id", column=column)

    def make() -> Groups:
        return case_groups(table, grouping, cohort)

    return _kept(evaluation, ("groups", column), grouping, make, progress)


def bands_kept(evaluation: Evaluation) -> tuple[Grouping, ...]:
    """Bands that were proposed become a choice, so that all findings, and new data, have the same ones."""
    return tuple(replace(each, edges=groups(evaluation, each).edges) for each in evaluation.choices.groups)


def subgroups(evaluation: Evaluation, model: int, grouping: Grouping, progress: Progress = no_progress) -> Split:
    def make() -> Split:
        found, rows = groups(evaluation, grouping, progress), evaluation.cohort.rows(evaluation.cohort.scores[model])
        return split(found.column, found.labels, found.codes, rows, evaluation.models[model].scored, progress)

    return _kept(evaluation, ("subgroups", model, grouping.column), grouping, make, progress)


def subgroup_tests(
    evaluation: Evaluation, model: int, grouping: Grouping, progress: Progress = no_progress
) -> Mapping[str, GroupTest]:
    result, found = evaluation.models[model], subgroups(evaluation, model, grouping, progress)
    key = grouping, result.counts, result.intervals.seed, result.intervals.level
    return _kept(evaluation, ("tests", model, grouping.column), key, partial(group_tests, found, result), progress)


def calibration(evaluation: Evaluation, model: int, progress: Progress = no_progress) -> Calibration | Problem:
    result, cohort = evaluation.models[model], evaluation.cohort

    def make() -> Calibration:
        return calibrate(result, cohort.rows(cohort.scores[model]), progress)

    key = result.intervals, result.context.case_control, result.context.prevalence
    return obstacle(result) or _kept(evaluation, ("calibration", model), key, make, progress)


def areas(evaluation: Evaluation, model: int, progress: Progress = no_progress) -> Mapping[str, Estimate]:
    """Average precision needs a reference standard."""
    choices = evaluation.choices
    part, intervals, designed = choices.part, choices.intervals, choices.context.case_control
    make = partial(resampled_areas, evaluation.models[model].scored, part, intervals, progress, case_control=designed)
    found = _kept(evaluation, ("areas", model), (part, intervals.level, intervals.seed, designed), make, progress)
    withheld = "average_precision" if evaluation.choices.context.agreement else None
    return {name: estimate for name, estimate in found.items() if name != withheld}


def months(evaluation: Evaluation, dates: Dates, progress: Progress = no_progress) -> Integers:
    """Of the cohort's `cases`."""
    column = evaluation.table.find(dates.column)

    def make() -> Integers:
        return case_months(evaluation.table, dates, evaluation.cohort, progress).of_case

    return _kept(evaluation, "months", (column, dates.order), make, progress)


def timeline(evaluation: Evaluation, model: int, dates: Dates, progress: Progress = no_progress) -> Timeline:
    def make() -> Timeline:
        found, rows = months(evaluation, dates, progress), evaluation.cohort.rows(evaluation.cohort.scores[model])
        periods = found // dates.period.months
        return over_time(dates.column, periods, dates.period.label, rows, evaluation.models[model].scored, progress)

    return _kept(evaluation, ("timeline", model), dates, make, progress)


def rare_group_notices(evaluation: Evaluation) -> Iterator[Notice]:
    """Yield one for each column in which a number stands in place of a subgroup's value."""
    for grouping in evaluation.choices.groups:
        if (found := groups(evaluation, grouping)).unquoted:
            yield Notice("rare_groups", Severity.NOTE, {"column": found.column, "labels": ", ".join(found.unquoted)})


def further_notices(evaluation: Evaluation) -> Iterator[tuple[Notice, str | None]]:
    """Each with the name of the model that it concerns, if only one."""
    compared = comparison_notices(evaluation.models, comparisons(evaluation))
    yield from ((notice, None) for notice in (*compared, *rare_group_notices(evaluation)))
    for index, model in enumerate(evaluation.models):
        notices = [
            notice
            for grouping in evaluation.choices.groups
            for notice in subgroup_notices(subgroups(evaluation, index, grouping))
        ]
        found = calibration(evaluation, index) if evaluation.choices.wants(Section.CALIBRATION) else None
        notices += found.notices if isinstance(found, Calibration) else ()
        if evaluation.choices.wants(Section.PRECISION_RECALL):
            notices += area_notices(model.scored, evaluation.choices.part)
        notices += changed.notices if (changed := evaluation.changes[index]) else ()
        notices += timeline(evaluation, index, dates).notices if (dates := evaluation.choices.dates) else ()
        yield from ((notice, model.scored.name) for notice in notices)


def finished(evaluation: Evaluation, progress: Progress = no_progress) -> Evaluation:
    """With all that its choices ask for computed, so that a report finds it ready."""
    evaluation = completed(evaluation, within(progress, 0, 2))
    choices = evaluation.choices
    steps: list[Callable[[Progress], object]] = [partial(comparisons, evaluation)]
    for model in range(len(evaluation.models)):
        steps += (partial(subgroup_tests, evaluation, model, grouping) for grouping in choices.groups)
        steps += [partial(calibration, evaluation, model)] * choices.wants(Section.CALIBRATION)
        steps += [partial(areas, evaluation, model)] * choices.wants(Section.PRECISION_RECALL)
        steps += [partial(timeline, evaluation, model, choices.dates)] if choices.dates else []
    for done, step in enumerate(steps):
        step(within(within(progress, 1, 2), done, len(steps)))
    return evaluation


def _kept(
    evaluation: Evaluation, slot: Hashable, key: object, make: Callable[[], Outcome], progress: Progress
) -> Outcome:
    kept: tuple[object, Outcome] | None = evaluation.prepared.remembered.get(slot)
    if kept is None or kept[0] != key:
        progress(0.0)
        kept = evaluation.prepared.remembered[slot] = key, make()
    return kept[1]
