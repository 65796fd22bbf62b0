"""Rules that find a threshold in the data.

Youden's maximises sensitivity + specificity: Youden WJ (1950), Cancer 3:32-35.
"""

from enum import StrEnum

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from medeval_gui.problems import Problem
from medeval_gui.stats.ranking import Floats, Integers, Ranking, Rule

_TIE = 1e-12


class Search(StrEnum):
    YOUDEN = "youden"
    CLOSEST = "closest"
    SENSITIVITY = "sensitivity"
    SPECIFICITY = "specificity"
    COST = "cost"


class Aim(Struct, frozen=True, tag="rule", tag_field="kind"):
    search: Search = Search.YOUDEN
    value: float = 0.0
    """The required sensitivity or specificity, or what a miss costs in false alarms."""

    def __post_init__(self) -> None:
        is_share = self.search in (Search.SENSITIVITY, Search.SPECIFICITY)
        if (is_share and not 0 < self.value <= 1) or (self.search is Search.COST and not 1e-6 <= self.value <= 1e6):
            raise Problem("aim_impossible")


def best_cut(ranking: Ranking, rule: Rule, aim: Aim, prevalence: float | None = None) -> int:
    """Return the cut that the rule finds, given both classes. Costs are weighed at the prevalence, or the sample's."""
    return int(best_cuts(ranking.diseased_below, ranking.healthy_below, rule, aim, prevalence))


def possible_cuts(ranking: Ranking) -> Integers:
    """Return both ends, and the cuts beside a diseased score. In every resample, one of these is the best."""
    changes = np.diff(ranking.diseased_below) > 0
    return np.flatnonzero(np.append(changes, True) | np.append(True, changes))


def best_cuts(
    ill_below: Integers,
    well_below: Integers,
    rule: Rule,
    aim: Aim,
    prevalence: float | None,
    required: Floats | None = None,
) -> Integers:
    """Return the best cut of each resample; their cuts run along the last axis.

    `required` is a column with each one's own sensitivity or specificity, in place of the aim's.
    """
    least_share = aim.value if required is None else required
    ill, well = np.maximum(ill_below[..., -1:], 1), np.maximum(well_below[..., -1:], 1)
    tp, fp = (ill - ill_below, well - well_below) if rule.high_is_positive else (ill_below, well_below)

    def least(loss: Floats | Integers, tolerance: float = 0) -> NDArray[np.bool]:
        lowest = loss.min(axis=-1, keepdims=True)
        tied: NDArray[np.bool] = loss <= (lowest * (1 + tolerance) if tolerance else lowest)
        return tied

    match aim.search:
        case Search.YOUDEN:  # in whole numbers, so that rounding cannot break a tie
            best = least(fp * ill - tp * well)
        case Search.SENSITIVITY:
            best = least(np.where(tp >= least_share * ill * (1 - _TIE), fp, well + 1))
        case Search.SPECIFICITY:
            best = least(np.where(well - fp >= least_share * well * (1 - _TIE), -tp, 1))
        case Search.CLOSEST:
            best = least(((ill - tp) / ill) ** 2 + (fp / well) ** 2, _TIE)
        case Search.COST:
            share = ill / (ill + well) if prevalence is None else prevalence
            best = least(aim.value * share * (ill - tp) / ill + (1 - share) * fp / well, _TIE)
    # Ties go to the higher sensitivity, and then specificity.
    cuts: Integers = np.where(best, tp * (well + 1) + (well - fp), -1).argmax(axis=-1)
    return cuts
