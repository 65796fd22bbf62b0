"""The area under a part of the ROC curve, and its standardised form: McClish DK (1989), Med Decis Making 9:190-195."""

from dataclasses import dataclass

import numpy as np

from medeval_gui.problems import Problem
from medeval_gui.stats.ranking import Ranking, Rule

FOCUSES = ("specificity", "sensitivity")


@dataclass(frozen=True)
class PartialAucRange:
    """Where the specificity, or the sensitivity, lies between two values."""

    focus: str
    low: float
    high: float

    def __post_init__(self) -> None:
        if self.focus not in FOCUSES or not (self.low >= 0 and self.low + 1e-6 < self.high <= 1):
            raise Problem("part_impossible")

    def standardised(self, area: float) -> float:
        """Return the area scaled so that guessing gives 0.5 and a perfect score 1, as for the whole AUC."""
        width = self.high - self.low
        guessing = width * (1 - (self.low + self.high) / 2)
        return min((1 + (area - guessing) / (width - guessing)) / 2, 1.0)


def partial_area(ranking: Ranking, rule: Rule, part: PartialAucRange) -> float:
    """Return the area over that range, for a ranking with both classes. A tie is a straight segment."""
    tp, fp = ranking.positives(rule)
    x, y = 1 - fp / ranking.healthy, tp / ranking.diseased
    if part.focus == "sensitivity":
        x, y = y, x
    steps = np.flatnonzero(x[1:] != x[:-1])
    start, end = x[steps].clip(part.low, part.high), x[steps + 1].clip(part.low, part.high)
    slope = (y[steps + 1] - y[steps]) / (x[steps + 1] - x[steps])
    return float((abs(end - start) * (y[steps] + slope * ((start + end) / 2 - x[steps]))).sum())
