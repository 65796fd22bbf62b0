"""The diagnostic odds ratio.

Woolf B (1955), Ann Hum Genet 19:251-253. At a zero cell the ratio is 0 or infinite, and
its other bound comes from adding 0.5 to every cell: Haldane JBS (1956), Ann Hum Genet 20:309-311.
"""

import math

from medeval_gui.stats.counts import Counts
from medeval_gui.stats.estimate import Estimate, normal_quantile


def odds_ratio(counts: Counts, level: float, design_effect: float = 1.0) -> Estimate:
    """For a matrix with no empty row or column."""
    right, wrong = counts.tp * counts.tn, counts.fp * counts.fn
    added = 0.0 if right and wrong else 0.5
    tp, fn, fp, tn = (cell + added for cell in (counts.tp, counts.fn, counts.fp, counts.tn))
    centre = tp * tn / (fp * fn)
    factor = math.exp(normal_quantile(level) * math.sqrt((1 / tp + 1 / fn + 1 / fp + 1 / tn) * design_effect))
    if not wrong:
        return Estimate(math.inf, centre / factor, math.inf, "woolf_haldane", "infinite")
    if not right:
        return Estimate(0.0, 0.0, centre * factor, "woolf_haldane")
    return Estimate(centre, centre / factor, centre * factor, "woolf")
