"""The chance that a study shows one proportion to be above another on the same cases, or within a margin of it.

It is summed over the numbers of cases that only the first, and only the second, calls rightly. The verdict is that of
`paired_proportions`: Tango's lower limit and, without a margin, the exact McNemar test too.
"""

import math

import numpy as np
from numpy.typing import NDArray

from medeval_gui.stats.estimate import normal_quantile
from medeval_gui.stats.ranking import Floats


def disagreement_range(first: float, second: float) -> tuple[float, float]:
    """Return the least and the greatest share of cases on which two tests that are right so often can disagree."""
    return abs(first - second), min(first + second, 2 - first - second)


def unrelated_disagreement(first: float, second: float) -> float:
    """Return the share of cases on which they disagree if their errors are independent."""
    return first * (1 - second) + second * (1 - first)


def paired_power(gap: float, disagreement: float, n: int, margin: float, level: float) -> float:
    """Return the exact chance with n cases, where the first is truly `gap` higher. A margin of 0 is superiority."""
    from scipy.special import betainc

    discordant, chances = _likely_counts(n, disagreement)
    # For each number of discordant cases, close in on the fewest in the first's favour that give the verdict.
    too_few, enough = np.full_like(discordant, -1), discordant + 1
    while (is_open := enough - too_few > 1).any():
        ahead = np.maximum((too_few + enough) // 2, 0)
        shown = _is_shown(ahead, discordant - ahead, n, margin, level)
        too_few, enough = np.where(is_open & ~shown, ahead, too_few), np.where(is_open & shown, ahead, enough)
    favour = min(max((1 + gap / disagreement) / 2, 0.0), 1.0) if disagreement else 0.5
    reached = betainc(np.maximum(enough, 1), np.maximum(discordant - enough + 1, 1), favour)
    return min(float(chances @ np.where(enough > discordant, 0.0, np.where(enough == 0, 1.0, reached))), 1.0)


def _likely_counts(n: int, share: float) -> tuple[Floats, Floats]:
    """Return the values of a binomial count, but for tails of less than one in a million, and their chances."""
    from scipy.special import gammaln, xlog1py, xlogy

    reach = 5 * math.sqrt(n * share * (1 - share)) + 8
    counts = np.arange(max(math.floor(n * share - reach), 0), min(math.ceil(n * share + reach), n) + 1, dtype=float)
    ways = gammaln(n + 1) - gammaln(counts + 1) - gammaln(n - counts + 1)
    return counts, np.exp(ways + xlogy(counts, share) + xlog1py(n - counts, -share))


def _is_shown(ahead: Floats, behind: Floats, n: int, margin: float, level: float) -> NDArray[np.bool]:
    from scipy.special import betainc

    gap = ahead - behind
    b, c = -(2 * n - gap) * margin - ahead - behind, behind * margin * (1 + margin)
    likeliest = (np.sqrt(np.maximum(b * b - 8 * n * c, 0.0)) - b) / (4 * n)
    spread = np.sqrt(np.maximum(n * (2 * likeliest - margin * (1 + margin)), 0.0))
    shown: NDArray[np.bool] = gap + n * margin > normal_quantile(level) * spread
    if not margin:
        # The exact test is slow, and can only differ near the limit of the other.
        near = shown & (gap < normal_quantile(level) * spread + 4)
        shown[near] = (gap[near] > 1) & (2 * betainc(ahead[near], behind[near] + 1, 0.5) < 1 - level)
    return shown
