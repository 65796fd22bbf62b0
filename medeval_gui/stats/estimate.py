"""A number with its confidence interval."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from statistics import NormalDist

Bounded = tuple[float, float, float]
"""A value, its lower limit and its upper limit."""
_WIDEST_LOG_REACH = math.log(1e6)


@dataclass(frozen=True, slots=True)
class Estimate:
    """`None` is undefined and `math.inf` is infinite; `note` then gives the reason as a code."""

    value: float | None
    lower: float | None
    upper: float | None
    method: str
    note: str | None = None
    fraction: tuple[int, int] | None = None
    se: float | None = None
    judged_against: tuple[float, ...] = ()
    """Goals or margins. Its limits are printed with the digits that show on which side of these they lie."""

    @classmethod
    def undefined(cls, method: str, note: str) -> "Estimate":
        return cls(None, None, None, method, note)

    def bounded(self) -> Bounded:
        """Return value, lower and upper, for a caller that knows them to be defined."""
        if self.value is None or self.lower is None or self.upper is None:
            raise ValueError(self.note)
        return self.value, self.lower, self.upper


def complement(share: Estimate) -> Estimate:
    """Return 1 less a proportion, such as the share that is missed from the share that is found."""
    if share.value is None:
        return share
    value, lower, upper = share.bounded()
    if share.fraction is None:
        return Estimate(1 - value, 1 - upper, 1 - lower, share.method)
    right, cases = share.fraction
    return Estimate((cases - right) / cases, 1 - upper, 1 - lower, share.method, fraction=(cases - right, cases))


def around_ratio(value: float, log_half_width: float, method: str) -> Estimate:
    """Return a ratio with its interval. Limits a million times from it, as of two patients, are no interval."""
    if log_half_width > _WIDEST_LOG_REACH:
        return Estimate(value, None, None, method, "too_few_cases")
    factor = math.exp(log_half_width)
    return Estimate(value, value / factor, value * factor, method)


@lru_cache(maxsize=16)
def normal_quantile(level: float) -> float:
    """Return the z of a two-sided interval."""
    return NormalDist().inv_cdf(0.5 + level / 2)


def score_bound(rejects: Callable[[float], bool], inside: float, outside: float) -> float:
    """Return where a test begins to reject, between a value that it accepts and one that it rejects."""
    for _ in range(52):
        middle = (inside + outside) / 2
        if rejects(middle):
            outside = middle
        else:
            inside = middle
    return inside


@lru_cache(maxsize=4096)
def t_quantile(level: float, units: int) -> float:
    """Return the t of a two-sided interval whose variance is estimated from so many independent units."""
    from scipy.special import stdtrit

    return float(stdtrit(max(units - 1, 1), 0.5 + level / 2))


def normal_p(z: float) -> float:
    """Return the two-sided p."""
    return math.erfc(abs(z) / math.sqrt(2))


def t_p(t: float, units: int) -> float:
    from scipy.special import stdtr

    return 2 * float(stdtr(max(units - 1, 1), -abs(t)))
