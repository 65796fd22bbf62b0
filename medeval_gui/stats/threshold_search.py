"""Rules that find a threshold in the data.

Youden's maximises sensitivity + specificity: Youden WJ (1950), Cancer 3:32-35.
"""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from medeval_gui.stats.ranking import Ranking, Rule

_TIE = 1e-12


class Search(StrEnum):
    YOUDEN = "youden"
    CLOSEST = "closest"
    SENSITIVITY = "sensitivity"
    SPECIFICITY = "specificity"
    COST = "cost"


@dataclass(frozen=True)
class Aim:
    search: Search = Search.YOUDEN
    value: float = 0.0
    """The required sensitivity or specificity, or what a miss costs in false alarms."""

    @property
    def is_possible(self) -> bool:
        if self.search in (Search.SENSITIVITY, Search.SPECIFICITY):
            return 0 < self.value <= 1
        return self.search is not Search.COST or 1e-6 <= self.value <= 1e6


def best_cut(ranking: Ranking, rule: Rule, aim: Aim, prevalence: float | None = None) -> int:
    """For a ranking with both classes. Costs are weighed at the prevalence, or without one at the sample's."""
    (tp, fp), ill, well = ranking.positives(rule), ranking.diseased, ranking.healthy
    match aim.search:
        case Search.YOUDEN:  # in whole numbers, so that rounding cannot break a tie
            index = tp * well - fp * ill
            best = index == index.max()
        case Search.SENSITIVITY:
            enough = tp >= aim.value * ill * (1 - _TIE)
            best = enough & (fp == fp[enough].min())
        case Search.SPECIFICITY:
            enough = well - fp >= aim.value * well * (1 - _TIE)
            best = enough & (tp == tp[enough].max())
        case Search.CLOSEST:
            distance = ((ill - tp) / ill) ** 2 + (fp / well) ** 2
            best = distance <= distance.min() * (1 + _TIE)
        case Search.COST:
            share = ill / (ill + well) if prevalence is None else prevalence
            cost = aim.value * share * (ill - tp) / ill + (1 - share) * fp / well
            best = cost <= cost.min() * (1 + _TIE)
    cuts = np.flatnonzero(best)
    cuts = cuts[tp[cuts] == tp[cuts].max()]  # ties go to the higher sensitivity, and then specificity
    return int(cuts[np.argmin(fp[cuts])])
