"""The empirical ROC curve, thinned for drawing. No reported number comes from it."""

from dataclasses import dataclass

import numpy as np

from medeval_gui.stats.ranking import Floats, Integers, Ranking, Rule

_STATIONS = 750


@dataclass(frozen=True, eq=False)
class RocCurve:
    """Corners of the curve in the order of their cuts; a tie is one straight segment."""

    cuts: Integers
    false_positive_rate: Floats
    sensitivity: Floats

    def nearest_cut(self, false_positive_rate: float, sensitivity: float) -> int:
        across, up = self.false_positive_rate - false_positive_rate, self.sensitivity - sensitivity
        return int(self.cuts[np.argmin(across * across + up * up)])


def roc_curve(ranking: Ranking, rule: Rule) -> RocCurve:
    """At most 1,500 corners, within 0.003 of the whole curve. Needs both classes."""
    cuts = np.arange(len(ranking.values) + 1)
    if len(cuts) > 2 * _STATIONS:
        travelled = ranking.diseased_below / ranking.diseased + ranking.healthy_below / ranking.healthy
        after = travelled.searchsorted(np.linspace(0, 2, _STATIONS)).clip(1, cuts[-1])
        cuts = np.union1d(after - 1, after)  # both ends of each segment, or a large tie would bend
    tp, fp = ranking.positives(rule)
    return RocCurve(cuts, fp[cuts] / ranking.healthy, tp[cuts] / ranking.diseased)
