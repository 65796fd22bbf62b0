"""The subgroup of each case, and the tests of whether a model differs between them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from medeval_gui.analyses.subgroups.weighted import weighted_test
from medeval_gui.present.words.notice_texts import POOLED_ROWS, UNREVIEWED_GROUP
from medeval_gui.present.words.notices import NoticeKind
from medeval_gui.present.words.problems import WordedProblem
from medeval_gui.present.words.topics import Topic
from medeval_gui.present.words.wording import later
from medeval_gui.problems import Notice, Problem, Progress, Severity, no_progress
from medeval_gui.results.measures import fraction_of
from medeval_gui.results.result import ModelResult
from medeval_gui.results.split import Split, group_results, is_small, split
from medeval_gui.stats import homogeneity
from medeval_gui.stats.clustered_auc import area_influence
from medeval_gui.stats.homogeneity import GroupTest
from medeval_gui.study.evaluation import Prepared
from medeval_gui.tables.case_columns import case_groups
from medeval_gui.tables.cells.column import release_memory
from medeval_gui.tables.roles.groups import Grouping, Groups

FEW_TO_TEST = 10
SMALL_GROUPS = NoticeKind(
    "small_groups",
    Severity.CAUTION,
    "Small subgroups of {column}, marked †: {count}. Rely on their intervals, not on the single values.",
    "With fewer than 30 diseased or healthy patients, a subgroup can look much better or worse by chance.",
    Topic.INTERVALS,
)
GROUPS_UNREVIEWED = NoticeKind(
    "groups_unreviewed",
    Severity.CAUTION,
    "Subgroups of {column} in which no case was reviewed, and which are not shown: {count}.",
    UNREVIEWED_GROUP,
    Topic.INTERVALS,
)
RARE_GROUPS = NoticeKind(
    "rare_groups",
    Severity.NOTE,
    "Subgroups of {column} that are numbered, because their values are too rare to quote: {labels}.",
    "A rare value may be a note about a patient. Sort the list of cases by this column to find it.",
    Topic.INTERVALS,
)
GROUP_VARIES = NoticeKind(
    "group_varies_within_patient",
    Severity.CAUTION,
    "Patients whose rows differ in {column}, and who are therefore in its subgroup of missing values: {count}.",
    POOLED_ROWS,
    Topic.THRESHOLD,
)


def groups_of(prepared: Prepared, grouping: Grouping, progress: Progress = no_progress) -> Groups:
    """Return the subgroup of each case in the cohort."""
    table, cohort, patients = prepared.basis.table, prepared.cohort, prepared.basis.recipe.patients
    column = table.find(grouping.column)
    if column == cohort.classes.column and cohort.classes.separator is None:
        cause = later("The column {column} is the truth, so it cannot form subgroups.")
        raise WordedProblem("group_is_truth", cause, column=column)
    if patients and column == table.find(patients.column):
        raise Problem("group_is_id", column=column)
    groups = prepared.cache.get(_groups, prepared, grouping, progress=progress, most=32)
    as_stored = replace(grouping, edges=groups.edges)
    prepared.cache.keep(_groups, prepared, as_stored, outcome=groups)
    return groups


def split_by(prepared: Prepared, index: int, groups: Groups, progress: Progress) -> Split:
    return split(groups.column, groups.labels, groups.codes, prepared.rows(index), prepared.scored[index], progress)


def group_tests(groups: Split, overall: ModelResult, progress: Progress = no_progress) -> Mapping[str, GroupTest]:
    """Return the test of each measure."""
    results = group_results(groups, overall)
    test_of = weighted_test if overall.is_weighted else _share_test
    shares = {name: test_of(groups, results, overall, name) for name in ("sensitivity", "specificity")}
    if overall.is_call:
        auc = GroupTest(None, "call")
    elif overall.is_weighted:
        auc = weighted_test(groups, results, overall, "auc")
    else:
        auc = groups.cache.get(_auc_test, groups, progress=progress)
    tests = {"auc": auc, **shares}
    alpha = 1 - overall.intervals.level
    return {name: test if test.p is None else replace(test, differs=test.p < alpha) for name, test in tests.items()}


def lagging(groups: Split, overall: ModelResult, measure: str, among: Sequence[int]) -> list[int]:
    """Return those of these groups whose whole interval lies below the overall one."""
    results, least = group_results(groups, overall) if among else (), overall.measures[measure].lower
    highest = ((place, results[place].measures[measure].upper) for place in among)
    return [place for place, upper in highest if upper is not None and least is not None and upper < least]


def subgroup_notices(groups: Split) -> Iterator[Notice]:
    if small := sum(map(is_small, groups.scored)):
        yield SMALL_GROUPS(column=groups.column, count=small)
    if groups.unreviewed:
        yield GROUPS_UNREVIEWED(column=groups.column, count=groups.unreviewed)


def _groups(prepared: Prepared, grouping: Grouping, _progress: Progress) -> Groups:
    groups = case_groups(prepared.basis.table, grouping, prepared.cohort)
    release_memory()
    return groups


def _share_test(groups: Split, results: Sequence[ModelResult], overall: ModelResult, name: str) -> GroupTest:
    side, clustered = int(name == "specificity"), overall.scored.clusters is not None
    sizes = np.array([scored.class_sizes[side] for scored in groups.scored])
    tested = sizes >= (FEW_TO_TEST if clustered else 1)
    left_out = tuple(np.flatnonzero(~tested & (sizes > 0)).tolist())
    if tested.sum() < 2:
        return GroupTest(None, "too_few_groups", left_out)
    if not clustered:
        k, n = np.array([fraction_of(name, each.counts) for each in results])[tested].T
        return homogeneity.independent_proportions(k, n, overall.intervals.seed)
    kept = tested[groups.group] & (groups.rows.diseased == (side == 0))
    rows, threshold = groups.rows.only(kept), overall.threshold.value
    high = overall.scored.rule.is_high(rows.scores, threshold)
    group = (np.cumsum(tested) - 1)[groups.group[kept]]
    return replace(homogeneity.clustered_proportions(high.astype(np.float64), group, rows.units()), left_out=left_out)


def _auc_test(groups: Split, _progress: Progress) -> GroupTest:
    scored, rows, group = groups.scored, groups.rows, groups.group
    areas = {index: each.discrimination.area for index, each in enumerate(scored) if each.discrimination}
    smaller_class = {index: min(area.diseased, area.healthy) for index, area in areas.items()}
    tested = {index: area for index, area in areas.items() if area.variance and smaller_class[index] >= FEW_TO_TEST}
    left_out = tuple(index for index in areas if index not in tested)
    if len(tested) < 2:
        return GroupTest(None, "too_few_groups", left_out)
    correlation, patient = np.eye(len(tested)), rows.clustered()
    if patient is not None:
        influence, place = np.zeros(len(group)), np.full(len(group), -1)
        for at, index in enumerate(tested):
            inside, ranking = np.flatnonzero(group == index), scored[index].ranking
            inside, value = inside[rows.scores[inside].argsort()], ranking.places()
            influence[inside], place[inside] = area_influence(ranking, scored[0].rule, value, rows.diseased[inside]), at
        correlation = homogeneity.patient_correlation(influence[place >= 0], place[place >= 0], patient[place >= 0])
    summaries = [(area.value, area.variance, smaller_class[index]) for index, area in tested.items()]
    values, variances, smaller = np.array(summaries).T
    p = homogeneity.areas(values, correlation * np.sqrt(np.outer(variances, variances)), smaller)
    return GroupTest(p, "wald" if patient is None else "wald_clustered", left_out)
