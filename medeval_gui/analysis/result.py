"""One model at one threshold: what the window, the command line and the PDF all show."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from medeval_gui.analysis.context import Context
from medeval_gui.analysis.goals import Verdict, judge
from medeval_gui.analysis.measures import Intervals, at_prevalence, extremes, measures
from medeval_gui.analysis.notices import context_notices, matrix_notices, score_notices
from medeval_gui.analysis.scored import Scored
from medeval_gui.analysis.slow import CutsMeetingGoals, ResampledAuc, ResampledCurve, ResampledSearch, SlowPart
from medeval_gui.analysis.threshold import Origin, Threshold
from medeval_gui.problems import Notice, Problem, Severity
from medeval_gui.stats.auc import AucMethod, auc_interval
from medeval_gui.stats.bootstrap import RocBootstrap, SearchBootstrap
from medeval_gui.stats.counts import Counts
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.threshold_search import Aim, Search

_MOST_CASES = 10**12
_FEW_TO_RESAMPLE = 10
_NEED_A_REFERENCE = (
    "ppv",
    "npv",
    "prevalence",
    "lr_positive",
    "lr_negative",
    "diagnostic_odds_ratio",
    "average_precision",
)
_NO_CONTEXT, _YOUDEN = Context(), Aim()


@dataclass(frozen=True, eq=False)
class Result:
    """All that four counts can tell."""

    counts: Counts
    measures: Mapping[str, Estimate]
    intervals: Intervals
    context: Context
    at_prevalence: Mapping[str, Estimate]
    verdicts: tuple[Verdict, ...]
    notices: tuple[Notice, ...]


@dataclass(frozen=True, eq=False)
class ModelResult(Result):
    scored: Scored
    threshold: Threshold
    aim: Aim | None
    """The rule that found the threshold, if one did."""
    extremes: Mapping[str, Mapping[str, Estimate]]
    """The best and the worst case, with the cases that have no score counted."""
    search: SearchBootstrap | None
    at_target: tuple[str, Estimate] | None
    """Specificity at a required sensitivity, or the reverse, allowing for the search. A goal is judged on this."""
    band: RocBootstrap | None
    meeting_goals: tuple[tuple[int, int], ...] | None
    pending: tuple[SlowPart, ...]
    """What is still to be computed; those fields are `None` until then."""

    @property
    def exploratory(self) -> bool:
        return not (self.threshold.origin.is_prespecified or self.threshold.origin is Origin.CALL)


def evaluate_counts(counts: Counts, intervals: Intervals, context: Context = _NO_CONTEXT) -> Result:
    if min(counts.tp, counts.fn, counts.fp, counts.tn) < 0 or not 0 < counts.total <= _MOST_CASES:
        raise Problem("impossible_counts")
    if any(goal.measure == "auc" for goal in context.goals):
        raise Problem("goal_needs_scores")
    return _result(counts, measures(counts, intervals), intervals, context, {})


def evaluate_model(
    scored: Scored, threshold: Threshold | Aim | None, intervals: Intervals, context: Context = _NO_CONTEXT
) -> ModelResult:
    """At a given threshold it takes constant time, so it runs on every frame of a drag."""
    both, pending = scored.discrimination, list[SlowPart]()

    def slow(part: SlowPart) -> Any:
        if both and part not in scored.remembered:
            pending.append(part)
        return scored.remembered.get(part)

    aim, cost_prevalence, search, unused_aim = None, None, None, list[Notice]()
    if not isinstance(threshold, Threshold) and len(scored.levels) == 2:
        unused_aim = [Notice("call_has_no_threshold", Severity.NOTE)] if threshold else []
        threshold = Threshold(2.0 if scored.rule.equal_goes_high else 1.0, Origin.CALL)
    if not isinstance(threshold, Threshold):
        aim = threshold or _YOUDEN
        cost_prevalence = context.prevalence if aim.search is Search.COST else None
        threshold = Threshold(scored.best_threshold(aim, cost_prevalence), Origin.FOUND)
        search = slow(ResampledSearch(aim, cost_prevalence, intervals.level, intervals.seed))
    cut = scored.ranking.cut(threshold.value, scored.rule)
    counts, spread = scored.ranking.counts_at(cut, scored.rule), scored.spread(cut)
    resampled = slow(ResampledAuc(intervals.level, intervals.seed)) if intervals.auc is AucMethod.BOOTSTRAP else None
    band = slow(ResampledCurve(intervals.level, intervals.seed)) if intervals.band else None
    found = measures(counts, intervals, spread) | _over_all_thresholds(scored, intervals, resampled)
    at_target = _at_target(aim, search, found)
    result = _result(counts, found, intervals, context, dict([at_target] if at_target else []))
    meeting = (
        slow(CutsMeetingGoals(intervals, context)) if any(goal.measure != "auc" for goal in context.goals) else None
    )
    if meeting and not all(verdict.met for verdict in result.verdicts if verdict.goal.measure == "auc"):
        meeting = ()
    worst_and_best = extremes(counts, scored.unscored, intervals, scored.filled_spreads(threshold.value))
    notices = (*score_notices(scored, threshold, worst_and_best), *unused_aim, *result.notices)
    return ModelResult(
        **{**vars(result), "notices": notices},
        scored=scored,
        threshold=threshold,
        aim=aim,
        extremes=worst_and_best,
        search=search,
        at_target=at_target,
        band=band,
        meeting_goals=meeting,
        pending=tuple(pending),
    )


def _at_target(
    aim: Aim | None, search: SearchBootstrap | None, found: Mapping[str, Estimate]
) -> tuple[str, Estimate] | None:
    if not (aim and aim.search in (Search.SENSITIVITY, Search.SPECIFICITY)):
        return None
    index = int(aim.search is Search.SENSITIVITY)
    name = ("sensitivity", "specificity")[index]
    value, lower, upper = found[name].bounded()
    if search is None:
        return name, Estimate(value, None, None, "bootstrap_search", "pending")
    # Resamples cannot show errors that the sample lacks, so the fixed-threshold interval is the least width.
    return name, Estimate(value, min(lower, search.lower[index]), max(upper, search.upper[index]), "bootstrap_search")


def _result(
    counts: Counts, found: dict[str, Estimate], intervals: Intervals, context: Context, searched: dict[str, Estimate]
) -> Result:
    converted = at_prevalence(found, context.prevalence)
    verdicts = judge(context.goals, found | converted | searched)
    if context.agreement:
        found = {name: estimate for name, estimate in found.items() if name not in _NEED_A_REFERENCE}
    notices = (*context_notices(context, verdicts), *matrix_notices(counts, intervals))
    return Result(counts, found, intervals, context, converted, verdicts, notices)


def _over_all_thresholds(
    scored: Scored, intervals: Intervals, resampled: tuple[float, float] | None
) -> dict[str, Estimate]:
    both, method = scored.discrimination, intervals.auc
    if both is None:
        note = "no_healthy" if scored.ranking.diseased else "no_diseased"
        return {
            "auc": Estimate.undefined(method.value, note),
            "average_precision": Estimate.undefined("stepwise", note),
        }
    # Resamples of a few patients hardly vary, however little those patients tell.
    few = scored.clusters and min(both.area.diseased, both.area.healthy) < _FEW_TO_RESAMPLE
    if method is AucMethod.BOOTSTRAP and (few or (resampled and resampled[0] == resampled[1])):
        method = AucMethod.LOGIT
    auc = auc_interval(both.area, method, intervals.level)
    if method is AucMethod.BOOTSTRAP and both.area.variance is not None:
        lower, upper = resampled or (None, None)
        auc = replace(auc, lower=lower, upper=upper, note=None if resampled else "pending")
    if scored.clusters:
        auc = replace(auc, method=auc.method + "_clustered")
    return {"auc": auc, "average_precision": Estimate(both.average_precision, None, None, "stepwise", "no_interval")}
