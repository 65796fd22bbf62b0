"""The result of four counts, of calls, or of one model at a threshold."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from medeval_gui.cache import Arguments, Computed
from medeval_gui.problems import Notice, Problem, Progress, Severity
from medeval_gui.results.context import GOAL_MEASURES, Context
from medeval_gui.results.goals import CutRanges, GoalVerdict, agreeing_at, cuts_meeting_goals, judge
from medeval_gui.results.measures import RATIOS, Intervals, at_prevalence, measures
from medeval_gui.results.notices import (
    chance_notices,
    context_notices,
    matrix_notices,
    sampling_notices,
    score_notices,
    target_notices,
)
from medeval_gui.results.result import Deferred, ModelResult, Result, is_unmet_at_target
from medeval_gui.results.rows import Rows
from medeval_gui.results.sample import Sample
from medeval_gui.results.scored import Scored
from medeval_gui.results.target import OTHER_MEASURE, Target, at_target
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.results.verdict import Doubt
from medeval_gui.results.weighted_measures import if_decided
from medeval_gui.stats.auc import AucMethod, auc_interval
from medeval_gui.stats.bootstrap import (
    bootstrap_auc,
    bootstrap_roc,
    bootstrap_search,
    search_resamples,
)
from medeval_gui.stats.clusters import spread_of_calls
from medeval_gui.stats.counts import Counts
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.ranking import Rule
from medeval_gui.stats.threshold_search import Aim, Search
from medeval_gui.stats.weighted_auc import WeightedArea
from medeval_gui.stats.weighted_counts import WEIGHTED
from medeval_gui.stats.weighted_search import weighted_search

_NO_CONTEXT, _YOUDEN = Context(), Aim()
_WHY_LIKE_CHANCE = ("constant_score", "threshold_outside_scores")
_MOST_CASES = 10**12
_FEW_TO_RESAMPLE = 10
_NEED_A_REFERENCE = ("ppv", "npv", "prevalence", *RATIOS, "average_precision")


def evaluate_counts(counts: Counts, intervals: Intervals, context: Context = _NO_CONTEXT) -> Result:
    if min(counts.tp, counts.fn, counts.fp, counts.tn) < 0 or not 0 < counts.total <= _MOST_CASES:
        raise Problem("impossible_counts")
    if any(goal.measure == "auc" for goal in context.goals):
        raise Problem("goal_needs_scores")
    result = _result(Sample(counts, intervals.level), measures(counts, intervals), intervals, context, None, {})
    return replace(result, notices=(*chance_notices(result, None), *result.notices))


def evaluate_calls(positive: NDArray[np.bool], rows: Rows, intervals: Intervals, context: Context) -> Result:
    """Return the result of calling these rows positive, of at least one. No goal is judged."""
    context = replace(context, goals=())
    if rows.design:
        calls = replace(rows, scores=positive.astype(np.float64)).weighted()
        cut = calls.ranking.cut(1.0, Rule.GE)
        sample = Sample(calls.reviewed.counts_at(cut, Rule.GE), intervals.level, weighted=calls.at(cut, Rule.GE))
        return _result(sample, sample.measures(intervals), intervals, context, None, {})
    ill, patient = rows.diseased, rows.clustered()
    cells = (ill & positive, ill & ~positive, ~ill & positive, ~ill & ~positive)
    counts = Counts(*(int(np.count_nonzero(cell)) for cell in cells))
    sample = Sample(counts, intervals.level, None if patient is None else spread_of_calls(positive, ill, patient))
    return _result(sample, sample.measures(intervals), intervals, context, None, {})


def evaluate_model(
    scored: Scored, chosen: Threshold | Aim | None, intervals: Intervals, context: Context = _NO_CONTEXT
) -> ModelResult:
    """Return the result. At a given threshold it takes constant time, so it runs on every frame of a drag."""
    both, pending = scored.discrimination, list[Deferred]()
    cases, draws = (scored.ranking, scored.rule, scored.clusters), (intervals.level, intervals.seed)

    def deferred(compute: Callable[[*Arguments, Progress], Computed], *arguments: *Arguments) -> Computed | None:
        if (outcome := scored.cache.ready(compute, *arguments)) is None and both:
            pending.append((compute, arguments))
        return outcome

    threshold, aim = _threshold_in_use(scored, chosen, context)
    count = search_resamples(scored.ranking.diseased + scored.ranking.healthy)
    search = None
    if aim and scored.weighted:
        search = deferred(
            weighted_search, scored.weighted, scored.rule, aim, _cost_prevalence(aim, context), *draws, count
        )
    elif aim:
        search = deferred(bootstrap_search, *cases, aim, _cost_prevalence(aim, context), *draws, count)
    cut = scored.ranking.cut(threshold.value, scored.rule)
    sample = scored.sample_at(cut, intervals.level)
    # Resamples of a weighted sample cannot show the misses that it lacks, so they give it no interval.
    has_band, resampled = intervals.band and not (scored.is_call or scored.weighted), None
    band = deferred(bootstrap_roc, *cases, *draws) if has_band else None
    if intervals.auc is AucMethod.BOOTSTRAP and has_band and scored.clusters:  # the very same resamples
        resampled = band.auc if band else None
    elif intervals.auc is AucMethod.BOOTSTRAP and not scored.weighted:
        resampled = deferred(bootstrap_auc, *cases, *draws)
    found = sample.measures(intervals) | _over_all_thresholds(scored, intervals, resampled)
    target = at_target(scored, aim, found, sample) if aim and aim.search.value in OTHER_MEASURE else None
    if target:
        minimums = tuple(goal.minimum for goal in context.goals if goal.measure == target.measure)
        target = replace(target, estimate=replace(target.estimate, judged_against=minimums))
    result = _result(sample, found, intervals, context, target, _unjudgeable(scored, threshold, target))
    has_goals = any(goal.measure != "auc" for goal in context.goals)
    meeting = deferred(cuts_meeting_goals, scored, intervals, context) if has_goals else None
    worst_and_best = scored.extremes(sample.counts, threshold.value, intervals)
    decided = if_decided(scored.weighted.if_decided(cut, scored.rule)) if scored.weighted else {}
    notices = [*score_notices(scored, threshold, worst_and_best), *target_notices(target), *result.notices]
    if not any(each.code in _WHY_LIKE_CHANCE for each in notices):
        notices[:0] = chance_notices(result, None if scored.is_call else found["auc"])
    notices += sampling_notices(scored, result.totals, found, decided, intervals)
    if isinstance(chosen, Aim) and aim is None:
        notices.append(Notice("call_has_no_threshold", Severity.NOTE))
    as_typed = isinstance(chosen, Threshold) and chosen.origin not in (Origin.FOUND, Origin.MOVED, Origin.MIDDLE)
    return ModelResult(
        **{**vars(result), "notices": tuple(notices)},
        scored=scored,
        threshold=threshold,
        printed_threshold=threshold.value if as_typed else scored.printed(threshold.value),
        aim=aim,
        extremes=worst_and_best,
        if_decided=decided,
        search=search,
        target=target,
        band=band,
        meeting_goals=None if meeting is None else _shaded(meeting, cut, result.verdicts, target),
        pending=tuple(pending),
    )


def _threshold_in_use(scored: Scored, chosen: Threshold | Aim | None, context: Context) -> tuple[Threshold, Aim | None]:
    """Return the threshold, and the rule that found it if one did. A two-valued score is never searched."""
    if not isinstance(chosen, Threshold):
        if (between := scored.call_threshold) is not None:
            return Threshold(between, Origin.CALL), None
        aim = chosen or _YOUDEN
        return Threshold(scored.best_threshold(aim, _cost_prevalence(aim, context)), Origin.FOUND), aim
    before, chosen = chosen.typed_over, structs.replace(chosen, typed_over=None)
    if before is None or scored.is_call or scored.discrimination is None:
        return chosen, None
    replaced = before if isinstance(before, Aim) else Threshold(before, Origin.MOVED)
    was, rule = _threshold_in_use(scored, replaced, context)
    if scored.ranking.cut(was.value, scored.rule) != scored.ranking.cut(chosen.value, scored.rule):
        return chosen, None
    return structs.replace(chosen, origin=was.origin), rule


def _cost_prevalence(aim: Aim, context: Context) -> float | None:
    return context.prevalence if aim.search is Search.COST else None


def _shaded(passing: CutRanges, cut: int, verdicts: Sequence[GoalVerdict], target: Target | None) -> CutRanges:
    """Return the cuts that meet all goals. The one in use is among them exactly where its own verdicts say so."""
    if is_unmet_at_target(verdicts, target) or not all(each.met for each in verdicts if each.measure == "auc"):
        return ()
    return agreeing_at(passing, cut, passes=all(each.met for each in verdicts))


def _unjudgeable(scored: Scored, threshold: Threshold, target: Target | None) -> dict[str, Doubt]:
    """Return the measures for which no goal can be judged, each with the reason."""
    doubts = dict.fromkeys(GOAL_MEASURES, Doubt.NO_THRESHOLD) if threshold.origin is Origin.MIDDLE else {}
    doubts |= {"auc": Doubt.CALL} if scored.call_threshold is not None else {}
    return doubts | ({target.measure: Doubt.TARGET_BEYOND_SAMPLE} if target and target.needed else {})


def _result(
    sample: Sample,
    found: dict[str, Estimate],
    intervals: Intervals,
    context: Context,
    target: Target | None,
    doubts: Mapping[str, Doubt],
) -> Result:
    converted = at_prevalence(found, context.prevalence)
    judged = judge(context, found | converted | ({target.measure: target.estimate} if target else {}), sample)
    verdicts = tuple(
        each.withheld(doubts[each.measure]) if each.measure in doubts and each.estimate.value is not None else each
        for each in judged
    )
    for goal in context.goals:
        printed = converted if goal.measure in converted else found
        printed[goal.measure] = replace(printed[goal.measure], judged_against=(goal.minimum,))
    if context.agreement:
        found = {name: estimate for name, estimate in found.items() if name not in _NEED_A_REFERENCE}
    notices = (*context_notices(context, verdicts), *matrix_notices(sample, intervals))
    return Result(sample.counts, found, intervals, context, converted, verdicts, notices, sample)


def _over_all_thresholds(
    scored: Scored, intervals: Intervals, resampled: tuple[float, float] | None
) -> dict[str, Estimate]:
    both, method = scored.discrimination, intervals.auc
    if both is None:
        methods = {"auc": WEIGHTED if scored.weighted else method.value, "average_precision": "stepwise"}
        return {name: Estimate.undefined(each, str(scored.obstacle)) for name, each in methods.items()}
    precision = {"average_precision": Estimate(both.average_precision, None, None, "stepwise", "no_interval")}
    if both.weighted:
        return {"auc": scored.cache.get(_weighted_auc, both.weighted, intervals.level), **precision}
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
    return {"auc": auc, **precision}


def _weighted_auc(area: WeightedArea, level: float, _progress: Progress) -> Estimate:
    return area.estimate(level)
