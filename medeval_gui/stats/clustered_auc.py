"""The variance of the AUC where patients have several rows: Obuchowski NA (1997), Biometrics 53:567-578.

With one row for each patient it is DeLong's. It serves for a paired difference too, given the difference of influences.
"""

import numpy as np
from numpy.typing import NDArray

from medeval_gui.stats.auc import Area, area, area_value
from medeval_gui.stats.clusters import Clusters
from medeval_gui.stats.ranking import Floats, Integers, Ranking, Rule


def clustered_area(ranking: Ranking, rule: Rule, clusters: Clusters) -> Area:
    """Return the AUC with Obuchowski's variance. Its class sizes are patients, which a score interval counts."""
    found, variance = area(ranking, rule), None
    if found.variance is not None:
        influence = area_influence(ranking, rule, ranking.places(), clusters.diseased)
        variance = area_variance(influence, clusters.diseased, clusters.patient)
    return Area(found.value, variance, clusters.with_diseased, clusters.with_healthy)


def area_influence(ranking: Ranking, rule: Rule, value: Integers, diseased: NDArray[np.bool]) -> Floats:
    """Return how far each row pulls the AUC from its value. `value` is the row's index in the ranking's values."""
    m, n, upward = ranking.diseased, ranking.healthy, area_value(ranking, Rule.GE)
    of_diseased = ((ranking.healthy_below[:-1] + ranking.healthy_below[1:]) / (2 * n) - upward) / m
    of_healthy = (1 - (ranking.diseased_below[:-1] + ranking.diseased_below[1:]) / (2 * m) - upward) / n
    pulls: Floats = np.where(diseased, of_diseased[value], of_healthy[value]) * (1 if rule.high_is_positive else -1)
    return pulls


def area_variance(influence: Floats, diseased: NDArray[np.bool], patient: Integers) -> float | None:
    """Return the variance over patients, or `None` where it is zero or a class has only one patient."""
    size = int(patient.max()) + 1
    ill, well = (np.bincount(patient[rows], influence[rows], size) for rows in (diseased, ~diseased))
    with_ill, with_well, patients = (
        np.count_nonzero(np.bincount(ids)) for ids in (patient[diseased], patient[~diseased], patient)
    )
    if min(with_ill, with_well) < 2:
        return None
    variance = float(
        with_ill / (with_ill - 1) * (ill * ill).sum()
        + with_well / (with_well - 1) * (well * well).sum()
        + 2 * patients / (patients - 1) * (ill * well).sum()
    )
    return variance if variance > 1e-20 else None
