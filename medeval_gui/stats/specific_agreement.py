"""Agreement on one category: where a rater chose it, how often another did too.

Cicchetti DV, Feinstein AR (1990), J Clin Epidemiol 43:551-558. For two raters it is s = 2a / (2a + b + c). Then
s / (2 - s) is the proportion a of a + b + c, so Wilson's interval is found on that scale and carried back.
"""

import numpy as np

from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.percent_agreement import effective_limits
from medeval_gui.stats.ratings import Ratings


def specific_agreement(ratings: Ratings, category: int, level: float) -> Estimate:
    """Return the share of the other raters who chose this category too, over all ratings of it."""
    votes = ratings.votes[category]
    confirmed, possible = votes * (votes - 1), votes * (ratings.read_by - 1)
    if not (pairs := float(possible.sum())):
        return Estimate.undefined("specific_agreement", "category_unused")
    share = float(confirmed.sum()) / pairs
    pull, chosen = (confirmed - share * possible) / pairs, np.asarray(votes > 0)
    limits = effective_limits(share / (2 - share), pull * 2 / (2 - share) ** 2, ratings, level, chosen)
    lower, upper = (2 * limit / (1 + limit) for limit in limits)
    return Estimate(share, min(lower, share), max(upper, share), "specific_agreement", se=ratings.standard_error(pull))
