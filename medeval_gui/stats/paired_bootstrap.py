"""How much the differences between models at their thresholds vary, when all see the same resamples.

A threshold that a rule found is found again in each resample, on the rows where its model has a score. One that was
matched to another model's own point is matched to that model's point in each resample.
"""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from medeval_gui.stats.bootstrap import sums_below
from medeval_gui.stats.counts import Cases
from medeval_gui.stats.ranking import Floats, Integers, Ranking, Rule
from medeval_gui.stats.threshold_search import Aim, Search, best_cuts, possible_cuts


@dataclass(frozen=True, eq=False)
class Contender:
    ranking: Ranking
    rule: Rule
    value: Integers
    """For each row, its index in the ranking's values; -1 where it has no score."""
    cut: int
    aim: Aim | None = None
    prevalence: float | None = None
    follows: "Contender | None" = None
    """With a fixed cut. Its sensitivity or specificity in each resample takes the place of the aim's value."""

    def positive(self, cuts: Integers | int) -> NDArray[np.bool]:
        """Return each row's call at a cut, or at a column of cuts. That of a row without a score means nothing."""
        calls: NDArray[np.bool] = (self.value >= cuts) == self.rule.high_is_positive
        return calls


@dataclass(frozen=True)
class DifferenceSpread:
    """How the first model's value of a measure, less the second's, varies between resamples."""

    downward: float
    """Its standard deviation, or more where resamples fall further below the sample's value than that implies."""
    upward: float
    correlation: float
    """Of the two models' own values."""


def difference_spreads(
    pairs: Sequence[tuple[Contender, Contender]],
    diseased: NDArray[np.bool],
    resamples: Iterable[NDArray[Cases]],
    prevalence: float | None,
    weight: Floats | None = None,
) -> list[list[DifferenceSpread | None]]:
    """Return those of each pair in sensitivity, specificity, PPV and NPV. The diseased rows must come first.

    The last two are at the prevalence, or else at the resample's own. `resamples` come in batches, and say how often
    each row counts; `weight` says so for the sample itself.
    """
    ill = np.count_nonzero(diseased)
    classes = (slice(ill), slice(ill, None))
    orders = {each: [_by_score(each.value[rows]) for rows in classes] for each in set(itertools.chain(*pairs))}
    shared = [((first.value >= 0) & (second.value >= 0)).astype(np.float64) for first, second in pairs]

    def measures(times: NDArray[Cases], cuts: Mapping[Contender, Integers | int]) -> Floats:
        """Return them by resample, pair, measure and model, on the rows that the pair shares."""
        right = {each: times * (each.positive(cut) == diseased) for each, cut in cuts.items()}
        found = np.empty((len(times), len(pairs), 4, 2))
        for index, (pair, both) in enumerate(zip(pairs, shared, strict=True)):
            drawn = [times[:, rows] @ both[rows] for rows in classes]
            weights = (prevalence, 1 - prevalence) if prevalence else drawn
            for place, each in enumerate(pair):
                sensitivity, specificity = (
                    _share(right[each][:, rows] @ both[rows], cases) for rows, cases in zip(classes, drawn, strict=True)
                )
                tp, tn = weights[0] * sensitivity, weights[1] * specificity
                ppv, npv = _share(tp, tp + weights[1] - tn), _share(tn, tn + weights[0] - tp)
                found[:, index, :, place] = np.transpose([sensitivity, specificity, ppv, npv])
        return found

    resampled = [
        measures(times, {each: _cuts(each, times, classes, order) for each, order in orders.items()})
        for times in resamples
    ]
    once = np.ones((1, len(diseased)), np.int64) if weight is None else weight[None]
    (observed,) = measures(once, {each: each.cut for each in orders})
    moves = np.concatenate(resampled) - observed
    return [[_spread(moves[:, index, side]) for side in range(4)] for index in range(len(pairs))]


def _share(part: Floats, whole: Floats) -> Floats:
    return part / np.where(whole, whole, np.nan)


def _spread(moves: Floats) -> DifferenceSpread | None:
    """Return the spread from how far each resample moves the two models; `None` if hardly any has a case."""
    moves = moves[~np.isnan(moves).any(axis=1)]
    if len(moves) < 2:
        return None
    gaps, ((first, both), (_, second)) = moves[:, 0] - moves[:, 1], np.cov(moves.T)
    down, up = (
        max(float(gaps.std(ddof=1)), math.sqrt(2 * np.mean(each**2))) for each in (gaps.clip(max=0), gaps.clip(0))
    )
    return DifferenceSpread(down, up, float(both / math.sqrt(first * second)) if min(first, second) > 1e-20 else 0.0)


def _by_score(value: Integers) -> Integers:
    return value.argsort(kind="stable")[np.count_nonzero(value < 0) :]


def _cuts(contender: Contender, times: Integers, classes: Sequence[slice], orders: Sequence[Integers]) -> Integers:
    """Return a column with the cut in each resample. `orders` holds each class's rows in the order of their scores."""
    aim, ranking, required = contender.aim, contender.ranking, None
    if aim is None:
        return np.array([[contender.cut]])
    if anchor := contender.follows:
        of_diseased = aim.search is Search.SENSITIVITY
        rows, scored = classes[not of_diseased], anchor.value >= 0
        right = scored & (anchor.positive(anchor.cut) == of_diseased)
        required = (times[:, rows] @ right[rows] / np.maximum(times[:, rows] @ scored[rows], 1))[:, None]
    worth = possible_cuts(ranking)
    ill, well = (
        sums_below(times[:, rows].take(order, axis=1), below[worth])
        for rows, order, below in zip(classes, orders, (ranking.diseased_below, ranking.healthy_below), strict=True)
    )
    return worth[best_cuts(ill, well, contender.rule, aim, contender.prevalence, required)][:, None]
