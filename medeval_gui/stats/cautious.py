"""Cautious limits, which a claim must pass as well as its interval.

The usual intervals take their width from the errors that a sample happens to hold, so a lucky sample is both too good
and too sure. Here a measure counts as a proportion of so many independent cases, with the exact limits of Clopper and
Pearson (Biometrika 1934;26:404). That number is drawn towards the worst case, in which each patient is wholly right or
wholly wrong, the more strongly the fewer errors there are to show otherwise.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

from medeval_gui.stats.estimate import Bounded

_FOR_AN_ESTIMATED_VARIANCE = 1.2
"""Exact limits take the number of cases as known. Divided by this, an estimated one keeps their level in simulation."""
UNSEEN_BY_ONE = 1.5
"""Patients whom the sample may lack, and for whom only one of two models goes wholly wrong. Chosen by simulation."""


def cautious_tail(level: float) -> float:
    """Return the chance of a false one-sided claim that the cautious limits allow: 3.5% at a level of 95%.

    It is above the interval's own 2.5%, so that they decide only where that interval is clearly too short.
    """
    return 0.7 * (1 - level)


@dataclass(frozen=True)
class Evidence:
    """A measure between 0 and 1, and the number of independent cases that would tell as much about it."""

    value: float
    cases: float

    def limits(self, tail: float, growth: float = 1.0) -> Bounded:
        """Return the value with its exact limits, in a sample that is `growth` times as large."""
        from scipy.special import betaincinv

        right, wrong = self.value * self.cases * growth, (1 - self.value) * self.cases * growth
        lower = float(betaincinv(right, wrong + 1, tail)) if right > 1e-9 else 0.0
        upper = float(betaincinv(right + 1, wrong, 1 - tail)) if wrong > 1e-9 else 1.0
        return self.value, min(lower, self.value), max(upper, self.value)


@dataclass(frozen=True)
class WeightedEvidence(Evidence):
    """That of a weighted sample, whose exact limits are its usual ones with a whole unseen case added."""

    limits_adding: Callable[[float, float, float], Bounded]
    """Takes the tail, how much of a case is added, and the growth."""

    def limits(self, tail: float, growth: float = 1.0) -> Bounded:
        return self.limits_adding(tail, 1.0, growth)


def independent_cases(value: float, variance: float, worst_case: float) -> float:
    """Return the number of independent cases that an estimate with this variance is worth.

    `worst_case` is that number if each patient is wholly right or wholly wrong. It is the answer at 0 and 1.
    """
    unseen = max(value, 1 - value) ** 2 / worst_case  # one more patient, for whom the model goes wholly wrong
    cases = (value * (1 - value) + unseen) / (variance + unseen / worst_case)
    return max(cases / _FOR_AN_ESTIMATED_VARIANCE, min(cases, worst_case))


def seen_share(value: float, variance: float, worst_case: float) -> float:
    """Return the share of an estimate's error that the sample shows. Only that can cancel against another model's.

    Two versions of a model can agree on every case at hand, and still differ on a rare kind of case.
    """
    return math.sqrt(variance / (variance + UNSEEN_BY_ONE * (max(value, 1 - value) / worst_case) ** 2))
