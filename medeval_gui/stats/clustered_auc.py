"""The variance of the AUC where patients have several rows: Obuchowski NA (1997), Biometrics 53:567-578."""

import numpy as np

from medeval_gui.stats.auc import Area, area
from medeval_gui.stats.clusters import Clusters
from medeval_gui.stats.ranking import Ranking, Rule


def clustered_area(ranking: Ranking, rule: Rule, clusters: Clusters) -> Area:
    """Its class sizes are patients, so that the score interval, where it is needed, counts those."""
    found, m, n = area(ranking, rule), ranking.diseased, ranking.healthy
    patients, with_ill, with_well = clusters.patients, clusters.with_diseased, clusters.with_healthy
    variance = 0.0
    if found.variance is not None and min(with_ill, with_well) > 1:
        upward = found.value if rule.high_is_positive else 1 - found.value
        healthy_under = (ranking.healthy_below[:-1] + ranking.healthy_below[1:]) / (2 * n)
        diseased_over = 1 - (ranking.diseased_below[:-1] + ranking.diseased_below[1:]) / (2 * m)
        ill, well = (
            np.bincount(clusters.patient[rows], placed[clusters.value[rows]] - upward, patients) / size
            for rows, placed, size in ((clusters.diseased, healthy_under, m), (~clusters.diseased, diseased_over, n))
        )
        variance = float(
            with_ill / (with_ill - 1) * (ill * ill).sum()
            + with_well / (with_well - 1) * (well * well).sum()
            + 2 * patients / (patients - 1) * (ill * well).sum()
        )
    return Area(found.value, variance if variance > 1e-20 else None, with_ill, with_well)
