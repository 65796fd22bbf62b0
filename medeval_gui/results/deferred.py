"""The parts of a result that take longer than a frame. A result lists those that its score's cache still lacks."""

from dataclasses import replace
from typing import Any

from medeval_gui.problems import Progress
from medeval_gui.results.context import Context
from medeval_gui.results.goals import CutRanges, Sample, judge, passing_ranges
from medeval_gui.results.measures import Intervals, at_prevalence, measures
from medeval_gui.results.scored import Scored

Deferred = tuple[Any, tuple[Any, ...]]
"""A computation, and its arguments but for the progress."""


def cuts_meeting_goals(scored: Scored, intervals: Intervals, context: Context, progress: Progress) -> CutRanges:
    """Return the cuts at which every goal that depends on the threshold is met."""
    ranking, rule = scored.ranking, scored.rule
    context = replace(context, goals=tuple(goal for goal in context.goals if goal.measure != "auc"))

    def passes(cut: int) -> bool:
        progress(cut / len(ranking.values))
        sample = Sample(ranking.counts_at(cut, rule), intervals.level, scored.spread(cut))
        estimates = measures(sample.counts, intervals, sample.spread)
        verdicts = judge(context, estimates | at_prevalence(estimates, context.prevalence), sample)
        return all(verdict.met for verdict in verdicts)

    assert scored.discrimination
    return passing_ranges(scored.discrimination.curve.cuts.tolist(), passes)
