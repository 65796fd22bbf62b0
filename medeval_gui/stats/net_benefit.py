"""True positives less weighted false positives, per case: Vickers AJ, Elkin EB (2006), Med Decis Making 26:565-574.

Acting at a probability t says that a false positive costs t / (1 − t) true positives.
"""

import math

import numpy as np

from medeval_gui.stats.clusters import Spread
from medeval_gui.stats.counts import Counts
from medeval_gui.stats.estimate import Estimate, t_quantile
from medeval_gui.stats.ranking import Floats, Ranking, Rule


def net_benefit(counts: Counts, threshold: float, spread: Spread | None, level: float) -> Estimate:
    if not 0 <= threshold < 1:
        return Estimate.undefined("mean", "threshold_not_a_probability")
    cells = np.array([counts.tp, counts.fn, counts.fp, counts.tn])
    worth = np.array([1, 0, -threshold / (1 - threshold), 0])
    value = float(worth @ cells) / counts.total
    products, units = (spread.products, max(spread.patients.values())) if spread else (np.diag(cells), counts.total)
    variance = float((worth - value) @ products @ (worth - value)) * units / max(units - 1, 1)
    if variance < 1e-12:
        return Estimate(value, None, None, "mean", "no_variance")
    half = t_quantile(level, units) * math.sqrt(variance) / counts.total
    return Estimate(value, value - half, min(value + half, 1.0), "mean")


def decision_curve(ranking: Ranking, rule: Rule, thresholds: Floats) -> tuple[Floats, Floats]:
    """The net benefit of following the model, and of treating everyone. That of treating no one is zero."""
    cuts = ranking.values.searchsorted(thresholds, "left" if rule.equal_goes_high else "right")
    (tp, fp), cost, total = ranking.positives(rule), thresholds / (1 - thresholds), ranking.diseased + ranking.healthy
    return (tp[cuts] - fp[cuts] * cost) / total, (ranking.diseased - ranking.healthy * cost) / total
