"""The parts of a sample size.

Buderer NMF (1996), Acad Emerg Med 3:895-900, for Wald's interval.
Hanley JA, McNeil BJ (1982), Radiology 143:29-36, for the variance of an AUC that has not been observed yet.
"""

import bisect
import math
from collections.abc import Callable

from medeval_gui.problems import Problem
from medeval_gui.stats.estimate import normal_quantile

MOST_CASES = 2**22


def buderer(share: float, margin: float, level: float) -> float:
    """Return the cases of one class, not yet rounded."""
    return (normal_quantile(level) / margin) ** 2 * share * (1 - share)


def auc_variance(auc: float, diseased: float, healthy: float) -> float:
    two_diseased, two_healthy = auc / (2 - auc), 2 * auc**2 / (1 + auc)
    spread = auc * (1 - auc) + (diseased - 1) * (two_diseased - auc**2) + (healthy - 1) * (two_healthy - auc**2)
    return spread / (diseased * healthy)


def chance_of_reaching(is_enough: Callable[[int], bool], share: float, n: int) -> float:
    """Return the exact chance that enough of n cases are called rightly, if that share of all such cases is."""
    from scipy.special import bdtrc

    least = bisect.bisect_left(range(n + 1), True, key=is_enough)
    return float(bdtrc(least - 1, n, share)) if least <= n else 0.0


def smallest(enough: Callable[[int], bool], *, lasting: bool = False) -> int:
    """Return the least number from 2 that is enough. Power rises in a saw-tooth; a lasting one does not fall back."""
    high = 2
    while not enough(high):
        if (high := 2 * high) > MOST_CASES:
            raise Problem("plan_too_large")
    found = probe = bisect.bisect_left(range(high), True, max(high // 2, 2), key=enough)
    while lasting and probe < found + 60 + 4 * math.isqrt(found):
        probe += 1
        found = found if enough(probe) else probe + 1
    return found


def whole(number: float) -> int:
    """Return it rounded up, where 100.00000000000001 is 100."""
    return math.ceil(number - 1e-9)
