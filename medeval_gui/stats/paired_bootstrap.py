"""How much the differences in sensitivity and specificity between models vary, when all see the same resamples.

A threshold that a rule found is found again in each resample, on the rows where its model has a score.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from medeval_gui.problems import Progress
from medeval_gui.stats.bootstrap import draws
from medeval_gui.stats.ranking import Floats, Integers, Ranking, Rule
from medeval_gui.stats.threshold_search import Aim, best_cuts

_CELLS_AT_ONCE = 60_000


@dataclass(frozen=True, eq=False)
class Contender:
    ranking: Ranking
    rule: Rule
    value: Integers
    """For each row, its index in the ranking's values; -1 where it has no score."""
    cut: int
    aim: Aim | None
    prevalence: float | None


def difference_spread(
    contenders: Sequence[Contender],
    diseased: NDArray[np.bool],
    patient: Integers | None,
    seed: int,
    resamples: int,
    progress: Progress,
) -> Floats:
    """Standard deviations, by class (diseased, healthy), first model and second model. The diseased rows come first."""
    ill = np.count_nonzero(diseased)
    classes = (slice(ill), slice(ill, None))
    present = np.array([each.value >= 0 for each in contenders], np.float64)
    orders = [[_by_score(each.value[rows]) for rows in classes] for each in contenders]
    source, step, found = draws(diseased, patient, seed), max(_CELLS_AT_ONCE // len(diseased), 1), []
    for done in range(0, resamples, step):
        progress(done / resamples)
        times = np.array(list(itertools.islice(source, min(step, resamples - done))))
        shares = np.empty((len(times), 2, len(contenders), len(contenders)))
        for index, (each, order) in enumerate(zip(contenders, orders, strict=True)):
            cuts = _cuts(each, [times[:, rows][:, by_score] for rows, by_score in zip(classes, order, strict=True)])
            scored = times * present[index]
            positive = scored * ((each.value >= cuts[:, None]) == each.rule.high_is_positive)
            for side, rows in enumerate(classes):
                shared = scored[:, rows] @ present[:, rows].T
                shares[:, side, index] = positive[:, rows] @ present[:, rows].T / np.where(shared, shared, np.nan)
        found.append(shares - shares.swapaxes(2, 3))
    spread: Floats = np.ma.masked_invalid(np.concatenate(found)).std(axis=0, ddof=1).filled(np.nan)
    return spread


def _by_score(value: Integers) -> Integers:
    return value.argsort(kind="stable")[np.count_nonzero(value < 0) :]


def _cuts(contender: Contender, times: Sequence[Integers]) -> Integers:
    """`times` holds, for each class, how often each resample has its rows, in the order of their scores."""
    if contender.aim is None:
        return np.array([contender.cut])
    ranking = contender.ranking
    ill, well = (
        np.pad(drawn.cumsum(axis=1), ((0, 0), (1, 0)))[:, below]
        for drawn, below in zip(times, (ranking.diseased_below, ranking.healthy_below), strict=True)
    )
    return best_cuts(ill, well, contender.rule, contender.aim, contender.prevalence)
