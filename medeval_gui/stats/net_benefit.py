"""True positives less weighted false positives, per case: Vickers AJ, Elkin EB (2006), Med Decis Making 26:565-574.

Acting at a probability t says that a false positive costs t / (1 − t) true positives. The interval is recovered from
Wilson's intervals of the two shares. With a stated prevalence, each class is weighted to it.
"""

import math

import numpy as np

from medeval_gui.stats.cautious import independent_cases
from medeval_gui.stats.clusters import CELL_ORDER, Spread
from medeval_gui.stats.counts import Counts
from medeval_gui.stats.estimate import Bounded, Estimate
from medeval_gui.stats.mover import bounded_difference
from medeval_gui.stats.proportion import ProportionMethod, expected_limits
from medeval_gui.stats.ranking import Floats, Ranking, Rule


def net_benefit(
    counts: Counts, threshold: float, spread: Spread | None, level: float, prevalence: float | None = None
) -> Estimate:
    """Return that of following the model, for a matrix with both classes."""
    if not 0 <= threshold < 1:
        return Estimate.undefined("mover", "threshold_not_a_probability")
    cells = np.array([getattr(counts, cell) for cell in CELL_ORDER])
    products = spread.products if spread else np.diag(cells)

    def share(cell: str, among: tuple[str, ...], worth: float) -> tuple[Bounded, Floats]:
        """Return the worth of that cell's share with its limits, and how far a row in each cell pulls the share."""
        inside = np.isin(CELL_ORDER, among)
        rows = int(cells @ inside)
        value = getattr(counts, cell) / rows
        pulls = (np.equal(CELL_ORDER, cell) - value * inside) / rows
        cases: float = rows
        if spread:
            cases = min(independent_cases(value, float(pulls @ products @ pulls), spread.copies(counts, among)), rows)
        lower, upper = expected_limits(value, cases, ProportionMethod.WILSON, level)
        return (worth * value, worth * min(lower, value), worth * max(upper, value)), pulls

    cost = threshold / (1 - threshold)
    if prevalence is None:
        (gain, up), (loss, down) = share("tp", CELL_ORDER, 1.0), share("fp", CELL_ORDER, cost)
    else:
        (gain, up), (loss, down) = (
            share("tp", ("tp", "fn"), prevalence),
            share("fp", ("fp", "tn"), cost * (1 - prevalence)),
        )
    scale = math.sqrt((up @ products @ up) * (down @ products @ down))
    return Estimate(*bounded_difference(gain, loss, float(up @ products @ down) / scale if scale > 0 else 0.0), "mover")


def decision_curve(
    ranking: Ranking, rule: Rule, thresholds: Floats, prevalence: float | None = None
) -> tuple[Floats, Floats]:
    """Return the net benefit of following the model, and of treating everyone. That of treating no one is zero."""
    cuts = ranking.values.searchsorted(thresholds, "left" if rule.equal_goes_high else "right")
    ill = ranking.diseased / (ranking.diseased + ranking.healthy) if prevalence is None else prevalence
    (tp, fp), harm = ranking.positives(rule), (1 - ill) * thresholds / (1 - thresholds)
    return ill * tp[cuts] / ranking.diseased - harm * fp[cuts] / ranking.healthy, ill - harm
