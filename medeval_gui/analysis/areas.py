"""Average precision and the partial AUC, with intervals by resampling."""

from collections.abc import Mapping

from medeval_gui.analysis.measures import Intervals
from medeval_gui.analysis.scored import Scored
from medeval_gui.problems import Progress
from medeval_gui.stats.average_precision import average_precision
from medeval_gui.stats.bootstrap import bootstrap_statistics
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.partial_auc import Part, partial_area
from medeval_gui.stats.ranking import Ranking

_NAMES = ("average_precision", "partial_auc", "standardised_partial_auc")


def resampled_areas(
    scored: Scored, part: Part | None, intervals: Intervals, progress: Progress
) -> Mapping[str, Estimate]:
    method = "bootstrap_clustered" if scored.clusters else "bootstrap"
    if scored.discrimination is None:
        note = "no_healthy" if scored.ranking.diseased else "no_diseased"
        return dict.fromkeys(_NAMES if part else _NAMES[:1], Estimate.undefined(method, note))

    def statistics(ranking: Ranking) -> list[float]:
        partial = [area := partial_area(ranking, scored.rule, part), part.standardised(area)] if part else []
        return [average_precision(ranking, scored.rule), *partial]

    limits = bootstrap_statistics(
        scored.ranking, scored.clusters, statistics, intervals.level, intervals.seed, progress
    )
    return {
        name: Estimate(value, min(lower, value), max(upper, value), method)
        if upper - lower > 1e-12 and scored.discrimination.area.variance
        else Estimate(value, None, None, method, "no_variance")
        for name, value, (lower, upper) in zip(_NAMES, statistics(scored.ranking), limits, strict=False)
    }
