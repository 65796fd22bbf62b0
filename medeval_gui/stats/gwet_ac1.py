"""Gwet's AC1 and its linearised variance: Gwet KL (2008), Br J Math Stat Psychol 61:29-48.

The interval is Wilson's for the observed agreement, on the number of cases that gives AC1's own variance, and is
corrected for chance as the estimate is.
"""

import numpy as np

from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.percent_agreement import effective_limits
from medeval_gui.stats.ratings import Ratings


def gwet_ac1(ratings: Ratings, level: float) -> Estimate:
    """Return AC1. Only categories that were used count, at least two, so that offering another does not raise it."""
    shares, agreeing = ratings.shares, ratings.agreeing()
    other_categories = max(int(np.count_nonzero(shares)) - 1, 1)
    by_chance = (1 - shares) @ ratings.votes / ratings.read_by / other_categories
    observed, chance = float(agreeing.mean()), float(by_chance.mean())
    value = (observed - chance) / (1 - chance)
    pull = (agreeing - observed - 2 * (1 - value) * (by_chance - chance)) / ratings.cases
    lower, upper = ((limit - chance) / (1 - chance) for limit in effective_limits(observed, pull, ratings, level))
    return Estimate(value, max(lower, -1.0), upper, "gwet_ac1", se=ratings.standard_error(pull / (1 - chance)))
