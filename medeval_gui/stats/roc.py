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
    """Return at most 1,500 corners, within 0.003 of the whole curve. It needs both classes."""
    last = len(ranking.values)
    if last < 2 * _STATIONS:
        cuts = np.arange(last + 1)
    else:
        travelled = ranking.diseased_below / ranking.diseased
        travelled += ranking.healthy_below / ranking.healthy
        after = travelled.searchsorted(np.linspace(0, 2, _STATIONS)).clip(1, last).tolist()
        cuts = np.array(sorted({*after, *(cut - 1 for cut in after)}))  # both ends, or a large tie would bend
    corners = Ranking(ranking.values[cuts[:-1]], ranking.diseased_below[cuts], ranking.healthy_below[cuts])
    tp, fp = corners.positives(rule)
    return RocCurve(cuts, fp / ranking.healthy, tp / ranking.diseased)
