"""The share of pairs of ratings that agree, with Wilson's interval on the effective number of cases."""

import numpy as np
from numpy.typing import NDArray

from medeval_gui.stats.clusters import t_over_z_squared
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.proportion import ProportionMethod, expected_limits
from medeval_gui.stats.ranking import Floats
from medeval_gui.stats.ratings import NO_VARIANCE, Ratings


def percent_agreement(ratings: Ratings, level: float) -> Estimate:
    """Return the mean over cases of the share of a case's pairs of raters who agree."""
    agreeing = ratings.agreeing()
    share = float(agreeing.mean())
    pull = (agreeing - share) / ratings.cases
    fraction = (round(agreeing.sum()), ratings.cases) if ratings.raters == 2 else None
    limits = effective_limits(share, pull, ratings, level)
    return Estimate(share, *limits, "percent_agreement", fraction=fraction, se=ratings.standard_error(pull))


def effective_limits(
    share: float, pull: Floats, ratings: Ratings, level: float, among: NDArray[np.bool] | None = None
) -> tuple[float, float]:
    """Return Wilson's limits for the number of independent trials that would give a share the variance of its pulls.

    A case counts as at most one trial for every two of its raters. `among` marks the cases that the share rests on.
    """
    read_by = ratings.read_by if among is None else ratings.read_by[among]
    trials = float(len(read_by))
    if (variance := float(pull @ pull)) > NO_VARIANCE and 0 < share < 1:
        trials = min(share * (1 - share) / variance, float(read_by.sum()) / 2)
    if ratings.raters > 2 and ratings.patient is None:  # that variance is an estimate, and no longer a binomial one
        trials /= t_over_z_squared(len(read_by), level)
    trials /= ratings.design_effect(pull, level, among)
    lower, upper = expected_limits(share, trials, ProportionMethod.WILSON, level)
    return min(lower, share), max(upper, share)
