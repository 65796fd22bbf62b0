"""Average precision and the partial AUC, with intervals by resampling."""

from collections.abc import Iterator, Mapping

import numpy as np

from medeval_gui.present.words.measures import name_in_sentence
from medeval_gui.present.words.notices import NoticeKind
from medeval_gui.present.words.topics import Topic
from medeval_gui.problems import Notice, Progress, Severity
from medeval_gui.results.measures import Intervals
from medeval_gui.results.scored import Scored
from medeval_gui.stats.average_precision import average_precision
from medeval_gui.stats.bootstrap import bootstrap_statistics
from medeval_gui.stats.cautious import independent_cases
from medeval_gui.stats.estimate import Bounded, Estimate
from medeval_gui.stats.partial_auc import PartialAucRange, partial_area
from medeval_gui.stats.proportion import ProportionMethod, expected_limits
from medeval_gui.stats.ranking import Floats, Ranking
from medeval_gui.stats.weighted_counts import WEIGHTED

_NAMES = ("average_precision", "partial_auc", "standardised_partial_auc")
FEW_IN_RANGE = 5
FEW_FOR_PARTIAL_AUC = NoticeKind(
    "few_for_partial_auc",
    Severity.CAUTION,
    "Few cases lie in this range of {measure}, so the partial AUC may be too high and its interval too narrow.",
    "It rests on the few most difficult cases. Widen the range, or add cases until five or more lie in it.",
    Topic.THRESHOLD,
    lambda details, say: {"measure": name_in_sentence(details["measure"], say)},
)


def resampled_areas(
    scored: Scored, part: PartialAucRange | None, intervals: Intervals, case_control: bool, progress: Progress
) -> Mapping[str, Estimate]:
    """Return each area. Average precision follows the prevalence, which varies in resamples unless it was designed."""
    method, names = "bootstrap_clustered" if scored.clusters else "bootstrap", _NAMES if part else _NAMES[:1]
    if scored.discrimination is None:
        return dict.fromkeys(names, Estimate.undefined(method, str(scored.obstacle)))

    def shares(ranking: Ranking) -> list[float]:
        partial = [partial_area(ranking, scored.rule, part) / (part.high - part.low)] if part else []
        return [average_precision(ranking, scored.rule), *partial]

    if scored.weighted:  # resamples cannot show the misses that the sample lacks
        values = [min(each, 1.0) for each in shares(scored.totals)]
        if part:
            values[1:] = [area := values[1] * (part.high - part.low), part.standardised(area)]
        return {
            name: Estimate(value, None, None, WEIGHTED, WEIGHTED) for name, value in zip(names, values, strict=True)
        }
    cases = scored.ranking, scored.clusters
    resamples = bootstrap_statistics(*cases, shares, intervals.seed, progress, stratified=case_control)
    worst_case = min(scored.clusters.copies if scored.clusters else scored.class_sizes)
    drawn = zip(shares(scored.ranking), resamples.T, strict=True)
    areas = [_limits(min(value, 1.0), own, worst_case, intervals.level) for value, own in drawn]
    if part:
        value, lower, upper = (each * (part.high - part.low) for each in areas.pop())
        areas += [(value, lower, upper), (part.standardised(value), part.standardised(lower), part.standardised(upper))]
    named = dict(zip(names, areas, strict=True))
    if not scored.discrimination.area.variance:
        return {name: Estimate(value, None, None, method, "no_variance") for name, (value, _, _) in named.items()}
    return {name: Estimate(*each, method) for name, each in named.items()}


def area_notices(scored: Scored, part: PartialAucRange | None) -> Iterator[Notice]:
    if part and scored.discrimination and not scored.is_call:
        patients = scored.class_sizes[part.focus == "specificity"]
        if patients * (part.high - part.low) < FEW_IN_RANGE - 1e-9:
            yield FEW_FOR_PARTIAL_AUC(measure=part.focus)


def _limits(share: float, resamples: Floats, worst_case: float, level: float) -> Bounded:
    """Return a share with the outer of two pairs of limits: the resamples' percentiles, and Wilson's at their variance.

    Resamples cannot show errors that the sample lacks, and Wilson's limits reach towards them.
    """
    low, high = np.quantile(resamples, (0.5 - level / 2, 0.5 + level / 2)).tolist()
    cases = independent_cases(share, float(resamples.var()), worst_case)
    lower, upper = expected_limits(share, cases, ProportionMethod.WILSON, level)
    return share, min(low, lower, share), min(max(high, upper, share), 1.0)
