"""How much the differences in sensitivity and specificity between models vary, when all see the same resamples.

A threshold that a rule found is found again in each resample, on the rows where its model has a score. One that was
matched to another model's own point is matched to that model's point in each resample.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from medeval_gui.problems import Progress
from medeval_gui.stats.bootstrap import draws
from medeval_gui.stats.ranking import Floats, Integers, Ranking, Rule
from medeval_gui.stats.threshold_search import Aim, Search, best_cuts

_CELLS_AT_ONCE = 60_000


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


def difference_spread(
    pairs: Sequence[tuple[Contender, Contender]],
    diseased: NDArray[np.bool],
    patient: Integers | None,
    seed: int,
    resamples: int,
    progress: Progress,
) -> Floats:
    """Return the standard deviations, by pair and class (diseased, healthy). The diseased rows must come first."""
    ill = np.count_nonzero(diseased)
    classes = (slice(ill), slice(ill, None))
    orders = {each: [_by_score(each.value[rows]) for rows in classes] for each in set(itertools.chain(*pairs))}
    shared = [((first.value >= 0) & (second.value >= 0)).astype(np.float64) for first, second in pairs]
    source, step, found = draws(diseased, patient, seed), max(_CELLS_AT_ONCE // len(diseased), 1), []
    for done in range(0, resamples, step):
        progress(done / resamples)
        times = np.array(list(itertools.islice(source, min(step, resamples - done))))
        positives = {each: times * each.positive(_cuts(each, times, classes, order)) for each, order in orders.items()}
        gaps = np.empty((len(times), len(pairs), 2))
        for index, ((first, second), both) in enumerate(zip(pairs, shared, strict=True)):
            ahead = positives[first] - positives[second]
            for side, rows in enumerate(classes):
                drawn = times[:, rows] @ both[rows]
                gaps[:, index, side] = ahead[:, rows] @ both[rows] / np.where(drawn, drawn, np.nan)
        found.append(gaps)
    spread: Floats = np.ma.masked_invalid(np.concatenate(found)).std(axis=0, ddof=1).filled(np.nan)
    return spread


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
    ill, well = (
        np.pad(times[:, rows][:, order].cumsum(axis=1), ((0, 0), (1, 0)))[:, below]
        for rows, order, below in zip(classes, orders, (ranking.diseased_below, ranking.healthy_below), strict=True)
    )
    return best_cuts(ill, well, contender.rule, aim, contender.prevalence, required)[:, None]
