"""Step-wise average precision: the PPV at each score, weighted by the sensitivity gained there.

Trapezoids under the precision-recall curve would be optimistic.
"""

import numpy as np

from medeval_gui.stats.ranking import Ranking, Rule


def average_precision(ranking: Ranking, rule: Rule) -> float:
    """Return the step-wise area under the precision-recall curve, for a ranking with both classes."""
    ill, well = ranking.diseased_below, ranking.healthy_below
    gaining = np.flatnonzero(ill[1:] != ill[:-1])
    before, after = ill[gaining], ill[gaining + 1]
    if rule.high_is_positive:
        tp, fp = ranking.diseased - before, ranking.healthy - well[gaining]
    else:
        tp, fp = after, well[gaining + 1]
    return float(((after - before) * (tp / (tp + fp))).sum() / ranking.diseased)
