"""One model within groups of cases, at the threshold that it has overall."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from medeval_gui.problems import Notice, Progress, Severity
from medeval_gui.results.measures import CELLS
from medeval_gui.results.notices import FEW_CASES
from medeval_gui.results.result import ModelResult, Result, evaluate_model
from medeval_gui.results.rows import Rows
from medeval_gui.results.scored import Scored
from medeval_gui.stats import homogeneity
from medeval_gui.stats.clustered_auc import area_influence
from medeval_gui.stats.homogeneity import GroupTest
from medeval_gui.stats.ranking import Integers

FEW_TO_TEST = 10


@dataclass(frozen=True, eq=False, repr=False)
class Split:
    """All that does not depend on the threshold."""

    column: str
    labels: tuple[str, ...]
    """Empty for the missing value."""
    scored: tuple[Scored, ...]
    rows: Rows
    group: Integers
    auc_test: GroupTest


def split(column: str, labels: Sequence[str], group: Integers, rows: Rows, whole: Scored, progress: Progress) -> Split:
    """`group` is each row's index in `labels`. A group in which no case has this score is dropped."""
    used, group = np.unique(group[rows.present], return_inverse=True)
    rows, scored = rows.only(rows.present), []
    for index in range(len(used)):
        progress(index / len(used))
        scored.append(rows.only(group == index).scored(whole.name, whole.rule))
    names = tuple(labels[index] for index in used)
    return Split(column, names, tuple(scored), rows, group, _auc_test(scored, rows, group))


def group_results(groups: Split, overall: ModelResult) -> tuple[ModelResult, ...]:
    """Return each group's result, in constant time. Its AUC is never resampled, and it has no goals of its own."""
    intervals, context = overall.intervals.without_resampling(), replace(overall.context, goals=())
    return tuple(evaluate_model(scored, overall.threshold, intervals, context) for scored in groups.scored)


def class_sizes(scored: Scored) -> tuple[int, int]:
    """The diseased and the healthy that are independent: patients, or else rows."""
    clusters, ranking = scored.clusters, scored.ranking
    return (clusters.with_diseased, clusters.with_healthy) if clusters else (ranking.diseased, ranking.healthy)


def is_small(scored: Scored) -> bool:
    return min(class_sizes(scored)) < FEW_CASES


def group_tests(groups: Split, overall: ModelResult) -> Mapping[str, GroupTest]:
    results = group_results(groups, overall)
    shares = {name: _share_test(groups, results, overall, name) for name in ("sensitivity", "specificity")}
    tests = {"auc": GroupTest(None, "call") if overall.is_call else groups.auc_test, **shares}
    alpha = 1 - overall.intervals.level
    return {name: test if test.p is None else replace(test, differs=test.p < alpha) for name, test in tests.items()}


def lagging(groups: Split, overall: ModelResult, measure: str, among: Sequence[int]) -> list[int]:
    """Return those of these groups whose whole interval lies below the overall one."""
    results, least = group_results(groups, overall) if among else (), overall.measures[measure].lower
    highest = ((place, results[place].measures[measure].upper) for place in among)
    return [place for place, upper in highest if upper is not None and least is not None and upper < least]


def subgroup_notices(groups: Split) -> Iterator[Notice]:
    if small := sum(map(is_small, groups.scored)):
        yield Notice("small_groups", Severity.CAUTION, {"column": groups.column, "count": small})


def _share_test(groups: Split, results: Sequence[Result], overall: ModelResult, name: str) -> GroupTest:
    side, clustered = int(name == "specificity"), overall.scored.clusters is not None
    sizes = np.array([class_sizes(scored)[side] for scored in groups.scored])
    tested = sizes >= (FEW_TO_TEST if clustered else 1)
    left_out = tuple(np.flatnonzero(~tested & (sizes > 0)).tolist())
    if tested.sum() < 2:
        return GroupTest(None, "too_few_groups", left_out)
    if not clustered:
        k, n = (
            np.array([sum(getattr(each.counts, cell) for cell in part) for each in results])[tested]
            for part in CELLS[name]
        )
        return homogeneity.independent_proportions(k, n, overall.intervals.seed)
    kept = tested[groups.group] & (groups.rows.diseased == (side == 0))
    rows, threshold = groups.rows.only(kept), overall.threshold.value
    high = rows.scores >= threshold if overall.scored.rule.equal_goes_high else rows.scores > threshold
    group = (np.cumsum(tested) - 1)[groups.group[kept]]
    return replace(homogeneity.clustered_proportions(high.astype(np.float64), group, rows.units()), left_out=left_out)


def _auc_test(scored: Sequence[Scored], rows: Rows, group: Integers) -> GroupTest:
    areas = {index: each.discrimination.area for index, each in enumerate(scored) if each.discrimination}
    tested = {
        index: area
        for index, area in areas.items()
        if area.variance and min(area.diseased, area.healthy) >= FEW_TO_TEST
    }
    left_out = tuple(index for index in areas if index not in tested)
    if len(tested) < 2:
        return GroupTest(None, "too_few_groups", left_out)
    correlation, patient = np.eye(len(tested)), rows.clustered()
    if patient is not None:
        influence, place = np.zeros(len(group)), np.full(len(group), -1)
        for at, index in enumerate(tested):
            inside, ranking = group == index, scored[index].ranking
            value = ranking.values.searchsorted(rows.scores[inside])
            influence[inside], place[inside] = area_influence(ranking, scored[0].rule, value, rows.diseased[inside]), at
        correlation = homogeneity.patient_correlation(influence[place >= 0], place[place >= 0], patient[place >= 0])
    values, variances, smaller = np.array(
        [(area.value, area.variance, min(area.diseased, area.healthy)) for area in tested.values()]
    ).T
    p = homogeneity.areas(values, correlation * np.sqrt(np.outer(variances, variances)), smaller)
    return GroupTest(p, "wald" if patient is None else "wald_clustered", left_out)
