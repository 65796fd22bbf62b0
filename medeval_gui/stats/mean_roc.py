"""The readers' mean ROC curve, for drawing.

Curves are averaged along lines on which sensitivity and 1 − specificity have one sum, so that the area under the mean
curve is the mean AUC (Chen W, Samuelson FW 2014, Br J Radiol 87:20140016).
"""

import numpy as np
from numpy.typing import NDArray

from medeval_gui.stats.ranking import Floats, Rule, rank_rows

_SUMS = np.linspace(0, 2, 601)


def mean_roc(scores: Floats, diseased: NDArray[np.bool]) -> tuple[Floats, Floats]:
    """Return 1 − specificity and sensitivity. Each row is a reader's, with both classes and NaN for unread cases."""
    heights = []
    for own in scores:
        ranking = rank_rows(own[is_read := ~np.isnan(own)], diseased[is_read])
        found, alarms = ranking.positives(Rule.GE)
        sensitivity = found[::-1] / ranking.diseased
        heights.append(np.interp(_SUMS, sensitivity + alarms[::-1] / ranking.healthy, sensitivity))
    mean = np.mean(heights, axis=0)
    return _SUMS - mean, mean
