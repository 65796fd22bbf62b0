"""Resampling with replacement: Efron B, Tibshirani RJ (1993), An Introduction to the Bootstrap.

It is stratified by class, unless the prevalence is to vary. With patients, whole patients are drawn, among those with
only diseased rows, only healthy rows, or both. A resample is new counts on the sorted scores; nothing is sorted again.
"""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from medeval_gui.problems import Progress
from medeval_gui.stats.auc import area_value
from medeval_gui.stats.auc_bootstrap import resampled_aucs
from medeval_gui.stats.clusters import Clusters
from medeval_gui.stats.counts import Cases
from medeval_gui.stats.ranking import Floats, Integers, Ranking, Rule
from medeval_gui.stats.threshold_search import Aim, best_cuts, possible_cuts

RESAMPLES = 2_000
BAND_RATES = np.linspace(0, 1, 201)
_CELLS_AT_ONCE, _MOST_KEPT = 60_000, 10_000_000
_KEPT: dict[tuple[int, int, int, int], list[NDArray[np.uint16]]] = {}
"""The latest draws, by the diseased, the rows, the seed and their number. They hold nothing of any patient."""


@dataclass(frozen=True, eq=False)
class RocBootstrap:
    lower: Floats
    """Sensitivity at each false positive rate of BAND_RATES."""
    upper: Floats
    auc: tuple[float, float] | None
    """With patients: the limits that `bootstrap_auc` would find, from these same resamples."""


@dataclass(frozen=True)
class SearchBootstrap:
    """What happens when the threshold is found again in each resample. Pairs are (sensitivity, specificity)."""

    resamples: int
    thresholds: tuple[float, float]
    out_of_bag: tuple[float | None, float | None]
    """The mean over the rows that each resample left out."""


def bootstrap_roc(
    ranking: Ranking, rule: Rule, clusters: Clusters | None, level: float, seed: int, progress: Progress
) -> RocBootstrap:
    curves, areas = [], []
    for sample in _resamples(ranking, clusters, seed, RESAMPLES, progress):
        tp, fp = (side[::-1] if rule.high_is_positive else side for side in sample.positives(rule))
        curves.append(np.interp(BAND_RATES * sample.healthy, fp, tp) / sample.diseased)
        areas += [area_value(sample, rule)] if clusters else []
    lower, upper = np.quantile(curves, tails(level), axis=0)
    return RocBootstrap(lower, upper, tuple(np.quantile(areas, tails(level)).tolist()) if areas else None)


def bootstrap_auc(
    ranking: Ranking, rule: Rule, clusters: Clusters | None, level: float, seed: int, progress: Progress
) -> tuple[float, float]:
    if clusters:
        samples = _resamples(ranking, clusters, seed, RESAMPLES, progress)
        areas = np.array([area_value(sample, rule) for sample in samples])
    else:
        areas = resampled_aucs(ranking, rule, RESAMPLES, seed, progress)
    low, high = np.quantile(areas, tails(level)).tolist()
    return low, high


def bootstrap_statistics(
    ranking: Ranking,
    clusters: Clusters | None,
    statistics: Callable[[Ranking], list[float]],
    seed: int,
    progress: Progress,
    *,
    stratified: bool,
) -> Floats:
    """Return a row of statistics for each resample that has both classes."""
    count = search_resamples(ranking.diseased + ranking.healthy)
    samples = _resamples(ranking, clusters, seed, count, progress, stratified=stratified)
    return np.array([statistics(sample) for sample in samples if sample.diseased and sample.healthy])


def search_resamples(rows: int) -> int:
    """Return how many to draw. It runs unasked, so a large cohort, whose threshold hardly varies, gets fewer."""
    return RESAMPLES if rows <= 10_000 else 500 if rows <= 100_000 else 200


def bootstrap_search(
    ranking: Ranking,
    rule: Rule,
    clusters: Clusters | None,
    aim: Aim,
    prevalence: float | None,
    level: float,
    seed: int,
    resamples: int,
    progress: Progress,
) -> SearchBootstrap:
    classes, cuts, outside = (ranking.diseased_below, ranking.healthy_below), list[int](), list[Floats]()
    (diseased, patient), worth = _rows(ranking, clusters), possible_cuts(ranking)
    for times in batches(diseased, patient, seed, resamples, progress):
        weights = times[:, : ranking.diseased], times[:, ranking.diseased :]
        ill, well = (sums_below(weight, below) for weight, below in zip(weights, classes, strict=True))
        cut = _at_drawn_score(ill + well, worth[best_cuts(ill[:, worth], well[:, worth], rule, aim, prevalence)], rule)
        ill_low, well_low = (
            _left_out_below(weight, below[cut]) for weight, below in zip(weights, classes, strict=True)
        )
        outside.append(np.array((1 - ill_low, well_low) if rule.high_is_positive else (ill_low, 1 - well_low)))
        cuts += cut.tolist()
    at_cut = {cut: ranking.threshold(cut, rule) for cut in set(cuts)}
    thresholds = [at_cut[cut] for cut in cuts]
    first, last = np.quantile(thresholds, tails(level), method="inverted_cdf").tolist()
    means = [float(np.nanmean(side)) if np.isfinite(side).any() else None for side in np.concatenate(outside, axis=1)]
    return SearchBootstrap(resamples, (first, last), (means[0], means[1]))


def tails(level: float) -> list[float]:
    """Return the two quantiles between which that share of the resamples lies."""
    return [0.5 - level / 2, 0.5 + level / 2]


def _at_drawn_score(below: Integers, cuts: Integers, rule: Rule) -> Integers:
    """Return, of each resample's cuts that differ only by scores not drawn, that whose threshold was drawn."""
    own = np.take_along_axis(below, cuts[:, None], axis=1)
    moved: Integers = (
        np.count_nonzero(below <= own, axis=1) - 1 if rule.equal_goes_high else np.count_nonzero(below < own, axis=1)
    )
    return moved


def _left_out_below(times: Integers, rows_below: Integers) -> Floats:
    """Return, for each resample, the share of the rows that it left out which are among so many first ones."""
    undrawn = times == 0
    total = np.count_nonzero(undrawn, axis=1)
    low = np.count_nonzero(undrawn & (np.arange(times.shape[1]) < rows_below[:, None]), axis=1)
    shares: Floats = low / np.where(total, total, np.nan)
    return shares


def sums_below(times: NDArray[Cases], rows_below: Integers) -> NDArray[Cases]:
    """Return, for each resample, how many draws are among each of these numbers of first rows."""
    sums = np.zeros((len(times), times.shape[1] + 1), times.dtype)
    np.cumsum(times, axis=1, out=sums[:, 1:])
    return sums.take(rows_below, axis=1)


def batches(
    diseased: NDArray[np.bool], patient: Integers | None, seed: int, count: int, progress: Progress
) -> Iterator[Integers]:
    """Yield so many of `draws`, some at a time. A small cohort's are kept, as each model needs the same."""
    step, source = max(_CELLS_AT_ONCE // len(diseased), 1), draws(diseased, patient, seed)
    key = (int(np.count_nonzero(diseased)), len(diseased), seed, count)
    if patient is None and (kept := _KEPT.get(key)):
        for done, times in enumerate(kept):
            progress(done / len(kept))
            yield times.astype(np.int64)
        return
    is_kept, made = patient is None and count * len(diseased) <= _MOST_KEPT, []
    for done in range(0, count, step):
        progress(done / count)
        drawn = np.array(list(itertools.islice(source, min(step, count - done))))
        made += [drawn.astype(np.uint16)] if is_kept else []
        yield drawn
    if is_kept:
        _KEPT.clear()
        _KEPT[key] = made


def _rows(ranking: Ranking, clusters: Clusters | None) -> tuple[NDArray[np.bool], Integers | None]:
    """Return each row's class and patient: the diseased first, and each class in the order of its scores."""
    diseased = np.arange(ranking.diseased + ranking.healthy) < ranking.diseased
    return diseased, clusters.patient[(~clusters.diseased).argsort(kind="stable")] if clusters else None


def draws(diseased: NDArray[np.bool], patient: Integers | None, seed: int) -> Iterator[Integers]:
    """Yield, without end, how often each row is in a resample. Without patients, the diseased must come first."""
    random = np.random.default_rng(seed)
    if patient is None:
        sizes = [size for rows in (diseased, ~diseased) if (size := np.count_nonzero(rows))]
        while True:
            yield np.concatenate([np.bincount(random.integers(size, size=size), minlength=size) for size in sizes])
    patients = int(patient.max()) + 1
    ill, well = (np.bincount(patient[rows], minlength=patients) > 0 for rows in (diseased, ~diseased))
    strata = [members for kind in (1, 2, 3) if len(members := np.flatnonzero(2 * ill + well == kind))]
    while True:
        drawn = np.concatenate([members[random.integers(len(members), size=len(members))] for members in strata])
        yield np.bincount(drawn, minlength=patients)[patient]


def _resamples(
    ranking: Ranking, clusters: Clusters | None, seed: int, count: int, progress: Progress, *, stratified: bool = True
) -> Iterator[Ranking]:
    classes, (diseased, patient) = (ranking.diseased_below, ranking.healthy_below), _rows(ranking, clusters)
    strata = diseased if stratified else np.ones_like(diseased)
    for done, times in zip(range(count), draws(strata, patient, seed), strict=False):
        progress(done / count)
        weights = [times[: ranking.diseased], times[ranking.diseased :]]
        sums = (np.append(0, weight.cumsum())[below] for weight, below in zip(weights, classes, strict=True))
        yield Ranking(ranking.values, *sums)
