"""Confidence intervals of a proportion.

Wilson EB (1927), J Am Stat Assoc 22:209-212, without continuity correction.
Clopper CJ, Pearson ES (1934), Biometrika 26:404-413 ("exact").
Wald's interval is p ± z·se, cut to [0, 1].
"""

import math
from enum import StrEnum

from medeval_gui.stats.estimate import Estimate, normal_quantile


class ProportionMethod(StrEnum):
    WILSON = "wilson"
    EXACT = "exact"
    WALD = "wald"


def proportion(k: int, n: int, method: ProportionMethod, level: float, design_effect: float = 1.0) -> Estimate:
    """Return k of n, for n > 0. The interval is that of counts divided by the design effect."""
    lower, upper = _INTERVALS[method](k / design_effect, n / design_effect, level)
    limits = 0.0 if k == 0 else max(lower, 0.0), 1.0 if k == n else min(upper, 1.0)
    return Estimate(k / n, *limits, method.value, fraction=(k, n))


def expected_limits(share: float, n: float, method: ProportionMethod, level: float) -> tuple[float, float]:
    """Return those of a sample that has just this share, though its counts need not be whole."""
    lower, upper = _INTERVALS[method](share * n, n, level)
    return max(lower, 0.0), min(upper, 1.0)


def _wilson(k: float, n: float, level: float) -> tuple[float, float]:
    z = normal_quantile(level)
    centre = k + z * z / 2
    half = z * math.sqrt(k * (n - k) / n + z * z / 4)
    return (centre - half) / (n + z * z), (centre + half) / (n + z * z)


def _exact(k: float, n: float, level: float) -> tuple[float, float]:
    from scipy.special import betaincinv

    tail = (1 - level) / 2
    return (
        0.0 if k == 0 else float(betaincinv(k, n - k + 1, tail)),
        1.0 if k == n else float(betaincinv(k + 1, n - k, 1 - tail)),
    )


def _wald(k: float, n: float, level: float) -> tuple[float, float]:
    p = k / n
    half = normal_quantile(level) * math.sqrt(p * (1 - p) / n)
    return p - half, p + half


_INTERVALS = {
    ProportionMethod.WILSON: _wilson,
    ProportionMethod.EXACT: _exact,
    ProportionMethod.WALD: _wald,
}
