"""One model at one threshold: what the window, the command line and the PDF all show."""

from collections.abc import Mapping
from dataclasses import dataclass

from medeval_gui.analysis.measures import Intervals, measures
from medeval_gui.analysis.notices import matrix_notices, score_notices
from medeval_gui.analysis.scored import Scored
from medeval_gui.analysis.threshold import Origin, Threshold
from medeval_gui.problems import Notice, Problem
from medeval_gui.stats.auc import auc_interval
from medeval_gui.stats.counts import Counts
from medeval_gui.stats.estimate import Estimate

_MOST_CASES = 10**12


@dataclass(frozen=True, eq=False)
class Result:
    """All that four counts can tell."""

    counts: Counts
    measures: Mapping[str, Estimate]
    intervals: Intervals
    notices: tuple[Notice, ...]


@dataclass(frozen=True, eq=False)
class ModelResult(Result):
    scored: Scored
    threshold: Threshold


def evaluate_counts(counts: Counts, intervals: Intervals) -> Result:
    if min(counts.tp, counts.fn, counts.fp, counts.tn) < 0 or not 0 < counts.total <= _MOST_CASES:
        raise Problem("impossible_counts")
    return Result(counts, measures(counts, intervals), intervals, tuple(matrix_notices(counts, intervals)))


def evaluate_model(scored: Scored, threshold: Threshold | None, intervals: Intervals) -> ModelResult:
    """Takes constant time, so it runs on every frame of a drag. No threshold means Youden's."""
    both = scored.discrimination
    if threshold is None and len(scored.levels) == 2:
        threshold = Threshold(2.0 if scored.rule.equal_goes_high else 1.0, Origin.CALL)
    if threshold is None:
        if both is None:
            raise Problem("threshold_needed", column=scored.name)
        threshold = Threshold(both.youden, Origin.YOUDEN)
    counts = scored.ranking.counts(threshold.value, scored.rule)
    found = measures(counts, intervals)
    if both is None:
        found["auc"] = Estimate.undefined(intervals.auc.value, str(counts.missing_class))
        found["average_precision"] = Estimate.undefined("stepwise", str(counts.missing_class))
    else:
        found["auc"] = auc_interval(both.area, intervals.auc, intervals.level)
        found["average_precision"] = Estimate(both.average_precision, None, None, "stepwise", "no_interval")
    notices = (*score_notices(scored, threshold), *matrix_notices(counts, intervals))
    return ModelResult(counts, found, intervals, notices, scored, threshold)
