"""Wald and Wolfowitz's runs test: whether two kinds stand together more than they would in a random order."""

import itertools
import math
from collections.abc import Sequence

_RARE = 1e-5


def has_too_few_runs(kinds: Sequence[bool]) -> bool:
    """Return whether fewer than 1 in 100,000 orders of these have so few runs, by the exact count."""
    first = sum(kinds)
    second, runs = len(kinds) - first, sum(1 for _ in itertools.groupby(kinds))
    if not (first and second) or runs > 2 * first * second / len(kinds):  # which is about the mean
        return False

    def orders(own: int, other: int) -> float:
        """Return the share of all orders with so many runs of the kind that comes first, and of the other."""
        return sum(
            math.exp(_log_choose(a - 1, own - 1) + _log_choose(b - 1, other - 1) - _log_choose(a + b, a))
            for a, b in ((first, second), (second, first))
            if own <= a and other <= b
        )

    return sum(orders((count + 1) // 2, count // 2) for count in range(2, runs + 1)) < _RARE


def _log_choose(count: int, chosen: int) -> float:
    return math.lgamma(count + 1) - math.lgamma(chosen + 1) - math.lgamma(count - chosen + 1)
