"""The area under the ROC curve, with ties counted as half.

Its variance: DeLong ER, DeLong DM, Clarke-Pearson DL (1988), Biometrics 44:837-845.
That variance is zero for a constant score or perfectly separated classes, and undefined for
a class of one. There the score interval is used: Newcombe RG (2006), Stat Med 25:559-573.
"""

import math
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from medeval_gui.stats.estimate import Estimate, normal_quantile, score_bound
from medeval_gui.stats.ranking import Floats, Ranking, Rule

_BLOCK = 8_192  # small enough to stay in the processor's cache
_FAR = 600.0  # a logit at which the limits are 0 and 1


class AucMethod(StrEnum):
    LOGIT = "logit"
    DELONG = "delong"
    BOOTSTRAP = "bootstrap"


@dataclass(frozen=True)
class Area:
    value: float
    variance: float | None
    """`None` where DeLong's variance is zero or undefined."""
    diseased: int
    healthy: int


def area_value(ranking: Ranking, rule: Rule) -> float:
    """Return the AUC without its variance, as a resample needs it."""
    wins = (np.diff(ranking.diseased_below) @ (ranking.healthy_below[:-1] + ranking.healthy_below[1:])).item()
    pairs = 2 * ranking.diseased * ranking.healthy
    return float((wins if rule.high_is_positive else pairs - wins) / pairs)


def area(ranking: Ranking, rule: Rule) -> Area:
    """Return the AUC with DeLong's variance, for a ranking with both classes."""
    m, n = ranking.diseased, ranking.healthy
    ill, well = _placements(ranking)
    wins = float(ill[:, 1].sum())
    value = (wins if rule.high_is_positive else 2 * m * n - wins) / (2 * m * n)
    if m == 1 or n == 1 or value in (0, 1) or len(ranking.values) == 1:
        return Area(value, None, m, n)
    variance = _squares(ill) / (4 * n * n * m * (m - 1)) + _squares(well) / (4 * m * m * n * (n - 1))
    return Area(value, variance, m, n)


def _placements(ranking: Ranking) -> Floats:
    """A case's placement is twice the number of the other class below it, ties counting half: a whole number.

    For each class and each block of scores: the count, sum and centred sum of squares of its placements.
    """
    starts = range(0, len(ranking.values), _BLOCK)
    found = np.zeros((2, len(starts), 3))
    for block, start in enumerate(starts):
        ill, well = (
            each[start : start + _BLOCK + 1].astype(np.float64)
            for each in (ranking.diseased_below, ranking.healthy_below)
        )
        for side, (own, other) in enumerate(((ill, well), (well, ill))):
            if count := own[-1] - own[0]:
                cases, placement = own[1:] - own[:-1], other[1:] + other[:-1]
                total = cases @ placement
                placement -= total / count
                placement *= placement
                found[side, block] = count, total, cases @ placement
    return found


def _squares(blocks: Floats) -> float:
    counts, totals, squares = blocks[blocks[:, 0] > 0].T
    return float(squares.sum() + counts @ (totals / counts - totals.sum() / counts.sum()) ** 2)


def auc_interval(found: Area, method: AucMethod, level: float) -> Estimate:
    z, auc = normal_quantile(level), found.value
    if found.variance is None:
        return _newcombe(found, z)
    se = math.sqrt(found.variance)
    if method is AucMethod.DELONG:
        return Estimate(auc, max(auc - z * se, 0.0), min(auc + z * se, 1.0), method.value, se=se)
    return Estimate(auc, *logit_limits(auc, z * se), method.value, se=se)


def logit_limits(value: float, reach: float) -> tuple[float, float]:
    """Return the limits of a value between 0 and 1, whose plain interval would reach so far to either side."""
    factor = math.exp(min(reach / (value * (1 - value)), _FAR))
    return value / (value + (1 - value) * factor), value / (value + (1 - value) / factor)


def _newcombe(found: Area, z: float) -> Estimate:
    m, n, auc = found.diseased, found.healthy, found.value

    def rejects(true: float) -> bool:
        shape = 1 + ((m + n) / 2 - 1) * ((1 - true) / (2 - true) + true / (1 + true))
        return (auc - true) ** 2 > z * z * true * (1 - true) * shape / (m * n)

    return Estimate(auc, score_bound(rejects, auc, 0.0), score_bound(rejects, auc, 1.0), "newcombe")
