"""Samples drawn again and again from a known population, and how often their intervals hold its value."""

import math
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from medeval_gui.results.measures import Intervals
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.proportion import proportion


@dataclass(frozen=True)
class Draws:
    true: float
    size: int
    right: tuple[int, ...] = ()
    """The right calls in each sample."""

    def more(self, count: int, random: "np.random.Generator") -> "Draws":
        return replace(self, right=(*self.right, *random.binomial(self.size, self.true, count).tolist()))

    def interval(self, right: int, intervals: Intervals) -> Estimate:
        return proportion(right, self.size, intervals.proportions, intervals.level)

    def holds(self, right: int, intervals: Intervals) -> bool:
        _, lower, upper = self.interval(right, intervals).bounded()
        return lower <= self.true <= upper

    def held(self, intervals: Intervals) -> int:
        return sum(count for right, count in Counter(self.right).items() if self.holds(right, intervals))

    def coverage(self, intervals: Intervals) -> float:
        """Return the share of all possible samples whose interval holds the true value."""
        n, p = self.size, self.true
        return sum(math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1) if self.holds(k, intervals))
