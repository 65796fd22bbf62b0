"""Resampling with replacement: Efron B, Tibshirani RJ (1993), An Introduction to the Bootstrap.

It is stratified by class, unless the prevalence is to vary. With patients, whole patients are drawn, among those with
only diseased rows, only healthy rows, or both. A resample is new counts on the sorted scores; nothing is sorted again.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from medeval_gui.problems import Progress
from medeval_gui.stats.auc import area_value
from medeval_gui.stats.auc_bootstrap import resampled_aucs
from medeval_gui.stats.clusters import Clusters
from medeval_gui.stats.ranking import Floats, Integers, Ranking, Rule
from medeval_gui.stats.threshold_search import Aim, best_cut

RESAMPLES = 2_000
BAND_RATES = np.linspace(0, 1, 201)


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
    for sample, _ in _resamples(ranking, clusters, seed, RESAMPLES, progress):
        tp, fp = (side[::-1] if rule.high_is_positive else side for side in sample.positives(rule))
        curves.append(np.interp(BAND_RATES * sample.healthy, fp, tp) / sample.diseased)
        areas += [area_value(sample, rule)] if clusters else []
    lower, upper = np.quantile(curves, _tails(level), axis=0)
    return RocBootstrap(lower, upper, tuple(np.quantile(areas, _tails(level)).tolist()) if areas else None)


def bootstrap_auc(
    ranking: Ranking, rule: Rule, clusters: Clusters | None, level: float, seed: int, progress: Progress
) -> tuple[float, float]:
    if clusters:
        samples = _resamples(ranking, clusters, seed, RESAMPLES, progress)
        areas = np.array([area_value(sample, rule) for sample, _ in samples])
    else:
        areas = resampled_aucs(ranking, rule, RESAMPLES, seed, progress)
    low, high = np.quantile(areas, _tails(level)).tolist()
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
    return np.array([statistics(sample) for sample, _ in samples if sample.diseased and sample.healthy])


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
    thresholds, outside = [], []
    for sample, left_out in _resamples(ranking, clusters, seed, resamples, progress):
        cut = _at_drawn_score(sample, best_cut(sample, rule, aim, prevalence), rule)
        thresholds.append(ranking.threshold(cut, rule))
        ill_low, well_low = left_out(cut)
        outside.append((1 - ill_low, well_low) if rule.high_is_positive else (ill_low, 1 - well_low))
    first, last = np.quantile(thresholds, _tails(level), method="inverted_cdf").tolist()
    means = [float(np.nanmean(side)) if np.isfinite(side).any() else None for side in np.transpose(outside)]
    return SearchBootstrap(resamples, (first, last), (means[0], means[1]))


def _tails(level: float) -> list[float]:
    return [0.5 - level / 2, 0.5 + level / 2]


def _at_drawn_score(sample: Ranking, cut: int, rule: Rule) -> int:
    """Return, of the cuts that differ only by scores not drawn, the one whose threshold is a drawn score."""
    below = sample.diseased_below + sample.healthy_below
    return int(below.searchsorted(below[cut], "right") - 1 if rule.equal_goes_high else below.searchsorted(below[cut]))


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
) -> Iterator[tuple[Ranking, Callable[[int], list[float]]]]:
    """Yield each with a function that gives, for both classes, the share of the undrawn rows below a cut."""
    classes = (ranking.diseased_below, ranking.healthy_below)
    diseased = np.arange(ranking.diseased + ranking.healthy) < ranking.diseased
    patient = clusters.patient[(~clusters.diseased).argsort(kind="stable")] if clusters else None
    strata = diseased if stratified else np.ones_like(diseased)
    for done, times in zip(range(count), draws(strata, patient, seed), strict=False):
        progress(done / count)
        weights = [times[: ranking.diseased], times[ranking.diseased :]]

        def left_out(cut: int, weights: list[Integers] = weights) -> list[float]:
            undrawn = [(weight == 0, below[cut]) for weight, below in zip(weights, classes, strict=True)]
            return [
                np.count_nonzero(rows[:low]) / total if (total := np.count_nonzero(rows)) else np.nan
                for rows, low in undrawn
            ]

        sums = (np.append(0, weight.cumsum())[below] for weight, below in zip(weights, classes, strict=True))
        yield Ranking(ranking.values, *sums), left_out
