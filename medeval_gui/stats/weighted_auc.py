"""The AUC of a cohort from its weighted sample, with ties counted as half.

A sample without a miss gives an AUC that is too high and hardly varies. So, as for a share in `weighted_counts.py`,
each limit first adds part of an unseen case, and is then a beta quantile at that mean and variance. The unseen case is
the one that would do most harm.
"""

import math
from dataclasses import dataclass

import numpy as np

from medeval_gui.stats.auc import area_value
from medeval_gui.stats.clustered_auc import area_influence
from medeval_gui.stats.clusters import t_over_z_squared
from medeval_gui.stats.estimate import Bounded, Estimate
from medeval_gui.stats.ranking import Floats, Rule
from medeval_gui.stats.weighted_counts import UNSEEN, WEIGHTED, least_share
from medeval_gui.stats.weighted_ranking import WeightedRanking


@dataclass(frozen=True, eq=False)
class WeightedArea:
    value: float
    variance: float
    unseen: Floats
    """A column for each stratum and class: one more case's share of its class, and the mean and variance of its AUC."""
    patients: int | None
    """In the smaller class, where patients have several rows."""

    def estimate(self, level: float) -> Estimate:
        method = WEIGHTED if self.patients is None else f"{WEIGHTED}_clustered"
        return Estimate(*self.limits((1 - level) / 2), method, se=math.sqrt(self.variance))

    def limits(self, tail: float, added: float = UNSEEN, growth: float = 1.0) -> Bounded:
        """Return it with its limits. The arguments are those of `WeightedCounts.limits`."""
        scale = (t_over_z_squared(self.patients, 1 - 2 * tail) if self.patients else 1.0) / growth
        share, own, spread = self.unseen[0] * scale, *self.unseen[1:]

        def lower(value: float, own: Floats) -> float:
            after = ((value + added * share * own) / (1 + added * share)).clip(1e-12, 1 - 1e-12)
            unseen = added * share**2 * ((own - after) ** 2 + spread)
            variance = ((self.variance * scale + unseen) / (1 + added * share) ** 2).clip(1e-30)
            means = np.column_stack([after, 1 - after])
            return min(
                float(least_share(means, means * (after * (1 - after) / variance)[:, None], tail, 1 - added).min()),
                value,
            )

        return self.value, lower(self.value, own), max(1 - lower(1 - self.value, 1 - own), self.value)


def weighted_area(weighted: WeightedRanking, rule: Rule, patients: int | None) -> WeightedArea:
    """Return it for cases of both classes, for all of which reviewed ones stand."""
    ranking, design, cases = weighted.ranking, weighted.design, weighted.cases
    value = min(max(area_value(ranking, rule), 0.0), 1.0)
    pulls = area_influence(ranking, rule, weighted.place, weighted.diseased)
    variance = max(float(design.covariances(cases, pulls[:, None]).max()), 0.0)
    reviewed = weighted.tally[:, :2].sum(axis=1)
    has_unreviewed = ~weighted.lacks_unreviewed & design.is_stratified
    stands_for = np.where(has_unreviewed, np.minimum(design.heaviest, 1 + weighted.tally[:, 2]), design.heaviest)
    unseen = []
    for is_diseased, total in ((True, ranking.diseased), (False, ranking.healthy)):
        own = value + total * area_influence(ranking, rule, weighted.place, np.full(len(cases), is_diseased))
        mean, square = design.sums_by_stratum(cases, np.column_stack([own, own**2])).T / np.maximum(reviewed, 1)
        unseen.append(np.array([stands_for * design.copies / total, mean, (square - mean**2).clip(0)])[:, reviewed > 0])
    return WeightedArea(value, variance, np.hstack(unseen), patients)
