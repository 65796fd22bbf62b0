"""The chance that a study shows one AUC to be above another on the same cases, or within a margin of it.

Each has the larger of Hanley and McNeil's variance and that of normal scores which spread twice as much in the smaller
class. The two correlate as they would for such scores. The verdict needs both DeLong's lower limit and the cautious
one.
"""

import bisect
import math
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist

import numpy as np

from medeval_gui.stats.cautious import Evidence, cautious_tail, independent_cases, seen_share
from medeval_gui.stats.estimate import normal_quantile
from medeval_gui.stats.mover import bounded_difference
from medeval_gui.stats.sample_size import auc_variance

_WIDER_CLASS = 0.8
"""Its share of the sum of the two classes' variances."""
_POWER_STEPS = 10_000
_STEPS = (np.arange(200) + 0.5) / 200


def area_correlation(first: float, second: float, of_scores: float) -> float:
    """Return the correlation of two estimated AUCs, whose scores correlate so within each class.

    It is that in the wider class, where it is the lower.
    """
    own = (_placement_covariance(each, each, _WIDER_CLASS) for each in (first, second))
    return _placement_covariance(first, second, of_scores * _WIDER_CLASS) / math.sqrt(math.prod(own))


def cautious_variance(auc: float, smaller: float, larger: float) -> float:
    """Return the variance of an AUC with classes of these sizes."""
    wide, narrow = (_placement_covariance(auc, auc, share) for share in (_WIDER_CLASS, 1 - _WIDER_CLASS))
    of_normal_scores = (auc * (1 - auc) + (larger - 1) * wide + (smaller - 1) * narrow) / (smaller * larger)
    return max(of_normal_scores, auc_variance(auc, smaller, larger))


def _placement_covariance(first: float, second: float, correlation: float) -> float:
    """Return that of a case's placements under two AUCs: the bivariate normal density, integrated over correlation."""
    a, b, r = NormalDist().inv_cdf(first), NormalDist().inv_cdf(second), _STEPS * correlation
    density = np.exp((2 * r * a * b - a * a - b * b) / (2 * (1 - r * r))) / (2 * math.pi * np.sqrt(1 - r * r))
    return float(density.mean()) * correlation


@dataclass(frozen=True)
class PairedAreas:
    """A study of two true AUCs."""

    areas: tuple[float, float]
    correlation: float
    """Of their estimates."""
    classes: tuple[float, float]
    """The independent cases of the smaller class, and of the larger."""
    patients: float
    """Of the smaller class."""

    def power(self, margin: float, level: float) -> float:
        """Return the chance of the verdict, rounded down to four decimals. A margin of 0 is superiority."""
        steps = range(1, _POWER_STEPS)
        reached = bisect.bisect_left(steps, True, key=lambda at: not self.has_power(at / _POWER_STEPS, margin, level))
        return reached / _POWER_STEPS

    def has_power(self, power: float, margin: float, level: float) -> bool:
        return self._is_shown(NormalDist().inv_cdf(power), margin, level)

    def _is_shown(self, bad_luck: float, margin: float, level: float) -> bool:
        """Return the verdict on the likeliest sample whose difference is so many standard errors too low."""
        one, other = self._own_errors
        pulls = one * (one - self.correlation * other), other * (self.correlation * one - other)
        error = self._error(one, other)
        seen = [
            min(max(area - bad_luck * pull / error, 1e-9), 1 - 1e-9)
            for area, pull in zip(self.areas, pulls, strict=True)
        ]
        variances = [cautious_variance(each, *self.classes) for each in seen]
        printed = seen[0] - seen[1] - normal_quantile(level) * self._error(*map(math.sqrt, variances))
        own = list(zip(seen, variances, strict=True))
        first, second = (
            Evidence(area, independent_cases(area, variance, self.patients)).limits(cautious_tail(level))
            for area, variance in own
        )
        shared = self.correlation * math.prod(seen_share(area, variance, self.patients) for area, variance in own)
        return min(printed, bounded_difference(first, second, shared)[1]) > -margin

    @cached_property
    def _own_errors(self) -> list[float]:
        return [math.sqrt(cautious_variance(each, *self.classes)) for each in self.areas]

    def _error(self, one: float, other: float) -> float:
        """Return the standard error of the difference, from those of the two."""
        return math.sqrt(one * one + other * other - 2 * self.correlation * one * other)
