"""The difference of two proportions on the same cases.

Its score interval: Tango T (1998), Stat Med 17:891-908. The exact test: McNemar Q (1947), Psychometrika 12:153-157.
"""

import math

from medeval_gui.stats.estimate import Estimate, normal_quantile, score_bound


def tango(only_first: float, only_second: float, n: float, level: float) -> Estimate:
    """Of n cases, so many are called rightly by only the first model, and by only the second."""
    z, gap = normal_quantile(level), only_first - only_second

    def rejects(true: float) -> bool:
        b, c = (2 * n - gap) * true - only_first - only_second, -only_second * true * (1 - true)
        likeliest = (math.sqrt(max(b * b - 8 * n * c, 0.0)) - b) / (4 * n)  # the chance of "only the second"
        return (gap - n * true) ** 2 > z * z * n * (2 * likeliest + true * (1 - true))

    return Estimate(gap / n, score_bound(rejects, gap / n, -1.0), score_bound(rejects, gap / n, 1.0), "tango")


def mcnemar(only_first: int, only_second: int) -> float:
    """Two-sided."""
    from scipy.special import betainc

    fewer, more = sorted((only_first, only_second))
    return 1.0 if more - fewer < 2 else min(2 * float(betainc(more, fewer + 1, 0.5)), 1.0)
