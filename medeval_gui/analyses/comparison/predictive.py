"""The difference between two models in PPV or NPV, on the same cases.

Its interval is recovered from the two models' own (`stats/mover.py`). Their correlation comes from how far each
patient pulls each estimate, as in Leisenring W, Alonzo T, Pepe MS (2000), Biometrics 56:345-351.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from medeval_gui.analyses.comparison.differences import Tested
from medeval_gui.results.result import Result
from medeval_gui.results.rows import Rows
from medeval_gui.stats import mover
from medeval_gui.stats.estimate import Bounded, Estimate, normal_p, normal_quantile, t_quantile
from medeval_gui.stats.paired_bootstrap import DifferenceSpread
from medeval_gui.stats.ranking import Floats

PREDICTIVE = ("ppv", "npv")
_UNSEEN_BY_ONE, _UNSEEN_WITH_CAUTION = 1.0, 3.0
"""Patients whom the sample may lack, and whom only one of the two calls wrongly. Chosen by simulation."""


def predictive_difference(
    name: str, results: Sequence[Result], calls: Sequence[NDArray[np.bool]], rows: Rows, spread: DifferenceSpread | None
) -> Tested:
    """Return the first less the second, at the stated prevalence if there is one.

    `results` are those of the `calls` on these rows. `spread` is that of resamples that found a threshold again.
    """
    prevalence, level = results[0].context.prevalence, results[0].intervals.level
    own = [(each.at_prevalence or each.measures)[name] for each in results]
    if any(each.lower is None for each in own):
        return Tested(mover.difference(own[0], own[1]))
    is_ppv = name == "ppv"
    pulls = [_pulls(each == is_ppv, rows.diseased == is_ppv, rows, at_prevalence=bool(prevalence)) for each in calls]
    (first, first_unseen), (second, second_unseen) = pulls

    def correlation(unseen: float) -> float:
        variances = float(first @ first) + unseen * first_unseen, float(second @ second) + unseen * second_unseen
        return float(first @ second) / math.sqrt(math.prod(variances))

    value, lower, upper = mover.bounded_difference(own[0].bounded(), own[1].bounded(), correlation(_UNSEEN_BY_ONE))
    if spread:
        reach = t_quantile(level, len(first))
        lower, upper = min(lower, value - reach * spread.downward), max(upper, value + reach * spread.upward)
    toward_zero = value - lower if value > 0 else upper - value

    def cautious(growth: float) -> Bounded:
        one, other = (each.sample.cautious_limits(name, prevalence, growth) for each in results)
        return mover.bounded_difference(one, other, correlation(_UNSEEN_WITH_CAUTION / growth))

    method = ("mover_bootstrap" if spread else "mover") + ("_clustered" if results[0].sample.spread else "")
    p = normal_p(normal_quantile(level) * value / max(toward_zero, 1e-12))
    return Tested(Estimate(value, max(lower, -1.0), min(upper, 1.0), method), p, cautious)


def _pulls(
    called: NDArray[np.bool], rightly: NDArray[np.bool], rows: Rows, *, at_prevalence: bool
) -> tuple[Floats, float]:
    """Return how far each patient pulls the share of these calls that is right, and the square of an unseen one's.

    At a stated prevalence that share follows from the likelihood ratio, and the size of each class is fixed.
    """
    right, wrong = (max(int(np.count_nonzero(called & side)), 0.5) for side in (rightly, ~rightly))
    by_row = np.where(rightly, called / right, -1 * called / wrong)
    if at_prevalence:
        by_row -= np.where(rightly, by_row[rightly].mean(), by_row[~rightly].mean())
    else:
        by_row -= called * by_row[called].mean()
    sizes = np.bincount(units := rows.units())
    by_patient, typical_rows = np.bincount(units, by_row).astype(np.float64), float(sizes @ sizes) / len(units)
    return by_patient, (typical_rows / right) ** 2 + (typical_rows / wrong) ** 2
