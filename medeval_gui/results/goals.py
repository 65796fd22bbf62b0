"""Whether goals are met, and at which thresholds they would be."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from medeval_gui.problems import Progress
from medeval_gui.results.context import Context, Goal
from medeval_gui.results.measures import RATIOS, Intervals, at_prevalence, fraction_of
from medeval_gui.results.sample import Sample
from medeval_gui.results.scored import Scored
from medeval_gui.results.verdict import Doubt, Outcome, Verdict, decide
from medeval_gui.stats.estimate import Estimate

CutRanges = tuple[tuple[int, int], ...]
"""The first and last cut of each."""


@dataclass(frozen=True)
class GoalVerdict(Verdict):
    measure: str = ""

    @property
    def goal(self) -> Goal:
        return Goal(self.measure, self.bound)

    @property
    def met(self) -> bool:
        return self.outcome is Outcome.ABOVE


def judge(context: Context, estimates: Mapping[str, Estimate], sample: Sample) -> tuple[GoalVerdict, ...]:
    """Return the verdict on each goal. `estimates` holds predictive values at any stated prevalence."""
    verdicts = []
    for goal in context.goals:
        estimate = replace(estimates[goal.measure], judged_against=(goal.minimum,))
        cautious = partial(sample.cautious_limits, goal.measure, context.prevalence)
        verdict = decide(estimate, goal.minimum, cautious, reaching=True)
        if context.lacks_prevalence and goal.measure in ("ppv", "npv"):
            verdict = verdict.withheld(Doubt.NEEDS_PREVALENCE)
        verdicts.append(GoalVerdict(**vars(verdict), measure=goal.measure))
    return tuple(verdicts)


def cuts_meeting_goals(scored: Scored, intervals: Intervals, context: Context, progress: Progress) -> CutRanges:
    """Return the cuts at which every goal that depends on the threshold is met."""
    context = replace(context, goals=tuple(goal for goal in context.goals if goal.measure != "auc"))

    is_converted = context.prevalence and any(goal.measure in ("ppv", "npv") for goal in context.goals)
    needed = [*(goal.measure for goal in context.goals), *(RATIOS[:2] if is_converted else ())]
    shares = [goal for goal in context.goals if goal.measure in ("sensitivity", "specificity")]

    def passes(cut: int) -> bool:
        progress(cut / len(scored.ranking.values))
        counts = scored.totals_at(cut)
        fractions = ((*fraction_of(goal.measure, counts), goal.minimum) for goal in shares)
        if any(right / cases < minimum for right, cases, minimum in fractions):  # then so is its lower limit
            return False
        sample = scored.sample_at(cut, intervals.level)
        estimates = sample.measures(intervals, needed)
        estimates |= at_prevalence(estimates, context.prevalence) if is_converted else {}
        return all(verdict.met for verdict in judge(context, estimates, sample))

    assert scored.discrimination
    return passing_ranges(scored.discrimination.curve.cuts.tolist(), passes)


def passing_ranges(stations: Sequence[int], passes: Callable[[int], bool]) -> CutRanges:
    """Return the runs of cuts that pass. Between two stations that differ, the exact edge is searched."""

    def edge(inside: int, outside: int) -> int:
        while abs(inside - outside) > 1:
            middle = (inside + outside) // 2
            inside, outside = (middle, outside) if passes(middle) else (inside, middle)
        return inside

    ranges = []
    for passing, run in itertools.groupby(range(len(stations)), lambda index: passes(stations[index])):
        if passing:
            indices = list(run)
            before, after = stations[max(indices[0] - 1, 0)], stations[min(indices[-1] + 1, len(stations) - 1)]
            ranges.append((edge(stations[indices[0]], before), edge(stations[indices[-1]], after)))
    return tuple(ranges)


def agreeing_at(ranges: CutRanges, cut: int, *, passes: bool) -> CutRanges:
    """Return the ranges with the cut in use inside them or not, as it was judged. It may lie between two stations."""
    if passes == any(first <= cut <= last for first, last in ranges):
        return ranges
    if passes:
        return tuple(sorted((*ranges, (cut, cut))))
    parts = (part for first, last in ranges for part in ((first, min(last, cut - 1)), (max(first, cut + 1), last)))
    return tuple((first, last) for first, last in parts if first <= last)
