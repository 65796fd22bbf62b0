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
        after = _cuts_reaching(ranking, np.linspace(0, 2, _STATIONS)).clip(1, last).tolist()
        cuts = np.array(sorted({*after, *(cut - 1 for cut in after)}))  # both ends, or a large tie would bend
    corners = Ranking(ranking.values[cuts[:-1]], ranking.diseased_below[cuts], ranking.healthy_below[cuts])
    tp, fp = corners.positives(rule)
    return RocCurve(cuts, fp / ranking.healthy, tp / ranking.diseased)


def _cuts_reaching(ranking: Ranking, stations: Floats) -> Integers:
    """Return, for each station, the first cut below which the two classes' shares add up to it, by bisection."""
    low, high = np.zeros(len(stations), np.int64), np.full(len(stations), len(ranking.values))
    while (low < high).any():
        middle = (low + high) // 2
        short = (
            ranking.diseased_below[middle] / ranking.diseased + ranking.healthy_below[middle] / ranking.healthy
            < stations
        )
        low, high = np.where(short, middle + 1, low), np.where(short, high, middle)
    return low
