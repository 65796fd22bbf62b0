"""The threshold with the highest sensitivity + specificity: Youden WJ (1950), Cancer 3:32-35."""

import numpy as np

from medeval_gui.stats.ranking import Ranking, Rule


def youden_threshold(ranking: Ranking, rule: Rule) -> float:
    """Ties go to the higher sensitivity. Whole numbers keep rounding from breaking a tie."""
    tp, fp = ranking.positives(rule)
    index = tp * ranking.healthy - fp * ranking.diseased
    best = np.flatnonzero(index == index.max())
    return ranking.threshold(int(best[np.argmax(tp[best])]), rule)
