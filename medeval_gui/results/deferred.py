"""The parts of a result that take longer than a frame.

Each is described by a frozen value, computed on request, and remembered under that value by its `Scored`.
"""

from dataclasses import dataclass, replace

from medeval_gui.problems import Progress
from medeval_gui.results.context import Context
from medeval_gui.results.goals import CutRanges, Sample, judge, passing_ranges
from medeval_gui.results.measures import Intervals, at_prevalence, measures
from medeval_gui.results.scored import Scored
from medeval_gui.stats.bootstrap import (
    RocBootstrap,
    SearchBootstrap,
    bootstrap_auc,
    bootstrap_roc,
    bootstrap_search,
    search_resamples,
)
from medeval_gui.stats.threshold_search import Aim


@dataclass(frozen=True)
class ResampledCurve:
    level: float
    seed: int

    def compute(self, scored: Scored, progress: Progress) -> RocBootstrap:
        return bootstrap_roc(scored.ranking, scored.rule, scored.clusters, self.level, self.seed, progress)


@dataclass(frozen=True)
class ResampledAuc:
    level: float
    seed: int

    def compute(self, scored: Scored, progress: Progress) -> tuple[float, float]:
        return bootstrap_auc(scored.ranking, scored.rule, scored.clusters, self.level, self.seed, progress)


@dataclass(frozen=True)
class ResampledSearch:
    aim: Aim
    prevalence: float | None
    level: float
    seed: int

    def compute(self, scored: Scored, progress: Progress) -> SearchBootstrap:
        ranking = scored.ranking
        count = search_resamples(ranking.diseased + ranking.healthy)
        return bootstrap_search(
            ranking, scored.rule, scored.clusters, self.aim, self.prevalence, self.level, self.seed, count, progress
        )


@dataclass(frozen=True)
class CutsMeetingGoals:
    """The goals that depend on the threshold."""

    intervals: Intervals
    context: Context

    def compute(self, scored: Scored, progress: Progress) -> CutRanges:
        ranking, rule = scored.ranking, scored.rule
        context = replace(self.context, goals=tuple(goal for goal in self.context.goals if goal.measure != "auc"))

        def passes(cut: int) -> bool:
            progress(cut / len(ranking.values))
            sample = Sample(ranking.counts_at(cut, rule), self.intervals.level, scored.spread(cut))
            found = measures(sample.counts, self.intervals, sample.spread)
            verdicts = judge(context, found | at_prevalence(found, context.prevalence), sample)
            return all(verdict.met for verdict in verdicts)

        assert scored.discrimination
        return passing_ranges(scored.discrimination.curve.cuts.tolist(), passes)


SlowPart = ResampledAuc | ResampledCurve | ResampledSearch | CutsMeetingGoals
