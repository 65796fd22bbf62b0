"""The diagnostic odds ratio.

Woolf B (1955), Ann Hum Genet 19:251-253. At a zero cell the ratio is 0 or infinite, and
its other bound comes from adding 0.5 to every cell: Haldane JBS (1956), Ann Hum Genet 20:309-311.
"""

import math
from dataclasses import replace

from medeval_gui.stats.counts import Counts
from medeval_gui.stats.estimate import Estimate, around_ratio, normal_quantile


def odds_ratio(counts: Counts, level: float, design_effect: float = 1.0) -> Estimate:
    """Return the diagnostic odds ratio of a matrix with no empty row or column."""
    right, wrong = counts.tp * counts.tn, counts.fp * counts.fn
    added = 0.0 if right and wrong else 0.5
    tp, fn, fp, tn = (cell + added for cell in (counts.tp, counts.fn, counts.fp, counts.tn))
    centre = tp * tn / (fp * fn)
    half = normal_quantile(level) * math.sqrt((1 / tp + 1 / fn + 1 / fp + 1 / tn) * design_effect)
    found = around_ratio(centre, half, "woolf" if right and wrong else "woolf_haldane")
    if not wrong:
        return replace(found, value=math.inf, upper=found.upper and math.inf, note=found.note or "infinite")
    return found if right else replace(found, value=0.0, lower=found.lower and 0.0)
