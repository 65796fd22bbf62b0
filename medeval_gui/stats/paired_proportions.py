"""The difference of two proportions on the same cases.

Its score interval: Tango T (1998), Stat Med 17:891-908. The exact test: McNemar Q (1947), Psychometrika 12:153-157.
"""

import math

import numpy as np
from numpy.typing import NDArray

from medeval_gui.stats.estimate import Estimate, normal_quantile, score_bound
from medeval_gui.stats.ranking import Integers


def tango(only_first: float, only_second: float, n: float, level: float) -> Estimate:
    """Return the difference, where of n cases so many are called rightly by only the first, and by only the second."""
    z, gap = normal_quantile(level), only_first - only_second

    def rejects(true: float) -> bool:
        b, c = (2 * n - gap) * true - only_first - only_second, -only_second * true * (1 - true)
        likeliest = (math.sqrt(max(b * b - 8 * n * c, 0.0)) - b) / (4 * n)  # the chance of "only the second"
        return (gap - n * true) ** 2 > z * z * n * (2 * likeliest + true * (1 - true))

    return Estimate(gap / n, score_bound(rejects, gap / n, -1.0), score_bound(rejects, gap / n, 1.0), "tango")


def mcnemar(only_first: int, only_second: int) -> float:
    """Return the exact two-sided p."""
    from scipy.special import betainc

    fewer, more = sorted((only_first, only_second))
    return 1.0 if more - fewer < 2 else min(2 * float(betainc(more, fewer + 1, 0.5)), 1.0)


def paired_design_effect(gains: NDArray[np.int8], patient: Integers) -> float:
    """Return how many rows tell as much about the difference as one independent case.

    `gains` is 1, 0 or -1 for each row. Half a patient more is counted, on all of whose rows the models disagree: where
    they hardly ever do, nothing shows that disagreements do not come in whole patients.
    """
    deviation, sizes = gains - gains.mean(), np.bincount(patient)
    totals, typical_rows = np.bincount(patient, deviation), float(sizes @ sizes) / len(gains)
    return max(float((totals @ totals + typical_rows**2 / 2) / (deviation @ deviation + typical_rows / 2)), 1.0)
