"""One measure where the other truly has a required value, such as the specificity at a sensitivity of 0.95.

The threshold that gives the required value in the population is not known. Its limits are order statistics of the
scores: those at which the exact binomial test does not reject that value. The other measure has Wilson's limits at each
of them, at the level that this test leaves over, as in a profile likelihood. The outermost are the interval.
"""

import math

import numpy as np

from medeval_gui.stats.estimate import normal_quantile
from medeval_gui.stats.ranking import Floats, Integers


def cases_to_reach(required: float, level: float) -> float:
    """Return the fewest independent cases, all called rightly, that show the required value; infinite for 1."""
    return math.ceil(math.log((1 - level) / 2) / math.log(required)) if required < 1 else math.inf


def limits_at_required(
    held: Integers, other: Integers, required: float, design_effects: tuple[float, float], level: float
) -> tuple[float, float]:
    """Return the lower and upper limit of the other measure.

    At each cut, `held` counts the right calls in the class with the required value, rising from none to all, and
    `other` those in the other class. Where the sample is too small to reach the required value, the lower limit is 0.
    """
    from scipy.special import betainc, ndtri

    cases, others, effect, z = int(held[-1]), int(other[0]), design_effects[0], normal_quantile(level)
    reach = (z + 1) * math.sqrt(cases * effect * required * (1 - required)) + 4 * z * effect
    first, last = max(math.floor(cases * required - reach), 0), min(math.ceil(cases * required + reach), cases)
    corners = np.unique(held.searchsorted(np.arange(first, last + 1)))  # the strictest cut with each count
    right, wrong = held[corners] / effect, (cases - held[corners]) / effect
    # As normal deviates: how surely each corner has at least the required value, and how surely it has less.
    above = -ndtri(np.where(right > 0, betainc(right.clip(1e-9), wrong + 1, required), 1.0)).clip(max=0)
    below = ndtri(np.where(wrong > 0, betainc(right + 1, wrong.clip(1e-9), required), 0.0)).clip(min=0)
    shares, size = other[corners] / others, others / design_effects[1]
    # A corner is the best that reaches the required value only if the stricter one before it does not.
    shares_after, stricter = np.append(shares, 0.0 if last == cases else shares[-1]), np.append(0.0, above)
    possible, enough = stricter < z, below < z
    lower = _wilson(shares_after[possible], size, -np.sqrt(z * z - stricter[possible] ** 2))
    upper = _wilson(shares[enough], size, np.sqrt(z * z - below[enough] ** 2))
    return max(float(lower.min()), 0.0), min(float(upper.max()), 1.0)


def _wilson(shares: Floats, cases: float, z: Floats) -> Floats:
    limits: Floats = (
        shares + z * z / (2 * cases) + z * np.sqrt(shares * (1 - shares) / cases + (z / cases) ** 2 / 4)
    ) / (1 + z * z / cases)
    return limits
