"""The difference between two estimates on the same cases, from how far each patient pulls it.

Two models can agree on every case at hand and still differ on a kind of case that the sample lacks. So the variance
counts half a trial more on which they differ, in the class where that matters most. That is in the manner of
Agresti A, Min Y (2005), Stat Med 24:729-740, whose whole trial makes the intervals of means too wide in simulation.
"""

import math

from medeval_gui.stats.estimate import Estimate, normal_quantile, t_quantile
from medeval_gui.stats.mean_share import Pulled
from medeval_gui.stats.ratings import NO_VARIANCE

UNSEEN, UNSEEN_WHERE_WEIGHTED = 0.5, 1.0
"""A weighted kappa turns on its rare far errors, and so needs the whole trial."""
UNSEEN_FOR_A_CLAIM = 2.0
"""With so many such trials, the fewest cases that show a difference in accuracy are those of McNemar's exact test."""


def paired_difference(first: Pulled, second: Pulled, level: float, patients: int | None, unseen: float) -> Estimate:
    """Return the first less the second. `patients` is their number, where some have several cases."""
    one, other = first.estimate.value, second.estimate.value
    if one is None or other is None:
        return Estimate.undefined("paired", str(first.estimate.note if one is None else second.estimate.note))
    if first.pull is None or second.pull is None:
        return Estimate(one - other, None, None, "paired", "too_few_cases")
    gaps = first.pull - second.pull
    variance, quantile = float(gaps @ gaps), t_quantile(level, patients) if patients else normal_quantile(level)
    reach = quantile * math.sqrt(variance + unseen * max(first.one_trial, second.one_trial) ** 2)
    se, value = math.sqrt(variance) if variance > NO_VARIANCE else None, one - other
    return Estimate(value, max(value - reach, min(value, -1.0)), min(value + reach, max(value, 1.0)), "paired", se=se)
