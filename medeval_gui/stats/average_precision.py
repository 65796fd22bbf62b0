"""Step-wise average precision: the PPV at each score, weighted by the sensitivity gained there.

Trapezoids under the precision-recall curve would be optimistic.
"""

import numpy as np

from medeval_gui.stats.ranking import Ranking, Rule


def average_precision(ranking: Ranking, rule: Rule) -> float:
    """For a ranking with both classes."""
    tp, fp = ranking.positives(rule)
    if rule.high_is_positive:
        tp, fp = tp[::-1], fp[::-1]
    gains = np.flatnonzero(tp[1:] != tp[:-1]) + 1
    precision = tp[gains] / (tp[gains] + fp[gains])
    return float(((tp[gains] - tp[gains - 1]) * precision).sum()) / ranking.diseased
