"""A reader study at one threshold: each reader, each arm's mean, and the differences between arms."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from medeval_gui.analyses.readers.differences import Difference, Gap, adjusted, gap_of_arms, judged
from medeval_gui.analyses.readers.estimates import mean_estimate, own_estimate
from medeval_gui.analyses.readers.ranked import KEPT, MEASURES, Arm, RankedReads, ranked_reads, right_reads
from medeval_gui.analyses.readers.scales import Scales, scales_of
from medeval_gui.analyses.readers.thresholds import ModelPoint, at_threshold, model_point
from medeval_gui.problems import Problem, Progress, no_progress
from medeval_gui.results.cache import Cache
from medeval_gui.results.result import ModelResult
from medeval_gui.results.threshold import Origin
from medeval_gui.results.verdict import Doubt, Verdict, decide
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.ranking import Floats
from medeval_gui.stats.reader_jackknife import Measured
from medeval_gui.study.readers.study import Readers, ReaderStudy
from medeval_gui.tables.cells.categories import category_key
from medeval_gui.tables.roles.reader_names import unaided_arm

ONE_CASE = {"auc": 0.25, "sensitivity": 1.0, "specificity": 1.0}
"""How much of a case's share of its class a claim must allow for. Chosen by simulation."""


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    first: Arm
    second: Arm
    """The comparator or the unaided arm, where the pair has one."""
    differences: Mapping[str, Difference]

    @property
    def shared_reads(self) -> NDArray[np.bool]:
        return np.asarray(self.first.is_read & self.second.is_read)


@dataclass(frozen=True, eq=False, repr=False)
class ReaderResult:
    study: ReaderStudy
    ranked: RankedReads
    at: ModelResult
    """All reads as one table. Only its threshold is reported."""
    model: ModelPoint | None
    arms: tuple[Arm, ...]
    """With a standalone model first."""
    comparator: Arm | None
    unaided: Arm | None
    """The one that is named as the comparator of arms with the model's help, or that is called so."""
    cache: Cache = field(default_factory=Cache, init=False)

    @property
    def question(self) -> Readers:
        return self.study.question

    @property
    def scales(self) -> Scales:
        return self.ranked.cache.get(scales_of, self.ranked)

    def point_of(self, arm: Arm) -> ModelResult:
        """Return the threshold that makes this arm's calls."""
        return self.model.at if arm.is_model and self.model else self.at

    def right(self, arm: Arm) -> Floats:
        """Return 1 for each right read, 0 for each wrong one, and NaN where there is none."""
        return right_reads(arm.ratings, self.point_of(arm).threshold.value, arm.rule, self.ranked.reads.diseased)

    def measured(self, arm: Arm) -> Mapping[str, Measured]:
        """Return the measures that some reader has in this arm. Calls have no AUC."""
        return self.cache.get(_measured, self, arm, most=KEPT)

    def means(self, arm: Arm, readers: NDArray[np.bool] | None = None) -> dict[str, Estimate]:
        """Return the measures of the model, or their means over all readers or these."""
        if arm.is_model:
            return self.of_reader(arm, 0)
        level, fixed, found = self.question.level, self.question.fixed_readers, {}
        for key, measured in self.measured(arm).items():
            if (chosen := measured.known if readers is None else measured.known & readers).sum() > 1:
                found[key] = mean_estimate(measured.only(chosen), level, fixed=fixed)
            elif chosen.any():
                found[key] = self.of_reader(arm, int(chosen.argmax()))[key]
        return found

    def of_reader(self, arm: Arm, reader: int) -> dict[str, Estimate]:
        reads, level = self.ranked.reads, self.question.level
        classes = arm.is_read[reader] & reads.diseased, arm.is_read[reader] & ~reads.diseased
        return {
            key: own_estimate(
                key, float(own.values[reader]), float(own.variances[reader]), classes, reads.patient, level
            )
            for key, own in self.measured(arm).items()
            if own.known[reader]
        }

    @cached_property
    def comparisons(self) -> tuple[Comparison, ...]:
        """Those between the readers' arms, and then the model's with each. The two kinds are adjusted apart."""
        own, last = self.ranked.arms, self.comparator or self.unaided
        pairs = [(other, one) if one is last else (one, other) for one, other in itertools.combinations(own, 2)]
        pairs = [pair for pair in pairs if self.comparator in (None, pair[1])]
        pairs.sort(key=lambda pair: pair[1] is not last)
        alone = [(self.arms[0], arm) for arm in own] if self.arms[0].is_model else []
        return *self._compared(pairs), *self._compared(alone)

    @property
    def measures(self) -> list[str]:
        """Those that some arm has."""
        return [key for key in MEASURES if any(key in self.measured(arm) for arm in self.arms)]

    def _compared(self, pairs: list[tuple[Arm, Arm]]) -> list[Comparison]:
        found: list[dict[str, Difference]] = [{} for _ in pairs]
        for key in MEASURES:
            known = {at: each for at, pair in enumerate(pairs) if (each := self._difference(*pair, key))}
            for at, difference in zip(known, adjusted(list(known.values()), self.question.level), strict=True):
                found[at][key] = difference
        return [Comparison(*pair, own) for pair, own in zip(pairs, found, strict=True)]

    def _difference(self, first: Arm, second: Arm, key: str) -> Difference | None:
        ours, theirs, question = self.measured(first), self.measured(second), self.question
        if key not in ours or key not in theirs:
            return None
        if (gap := gap_of_arms(ours[key], theirs[key], fixed=question.fixed_readers)) is None:
            return None
        found = judged(gap, question.level, self.one_case(key, first, second), question.margin)
        if doubt := self.doubt_about(key, first, second):
            return found.doubted(doubt)
        return found.doubted(Doubt.MISSING_READS, lambda verdict: self._fails_when_matched(verdict, first, second, key))

    def one_case(self, key: str, *arms: Arm) -> float:
        """Return the least standard error that a claim about these arms may rest on."""
        return ONE_CASE[key] / min(self.ranked.independent_cases(arm, key) for arm in arms)

    def doubt_about(self, key: str, *arms: Arm) -> Doubt | None:
        """Return why this measure of these arms cannot be judged, whatever its interval."""
        if key == "auc":
            has_calls = {arm.place is not None and bool(self.scales.has_calls[arm.place]) for arm in arms}
            return Doubt.OTHER_SCALE if len(has_calls) > 1 else None
        if any(self.point_of(arm).threshold.origin is Origin.MIDDLE for arm in arms):
            return Doubt.NO_THRESHOLD
        return Doubt.OTHER_SCALE if self.scales.are_mixed else None

    def _fails_when_matched(self, verdict: Verdict, first: Arm, second: Arm, key: str) -> bool:
        """Return whether a claim is lost on the cases that each reader read in both arms, where those are most."""
        if not (matched := self.ranked.cache.get(_matched, first, second, most=KEPT)):
            return False
        if key == "auc":
            sides = [self.ranked.areas(arm) for arm in matched]
        else:
            sides = [self.ranked.shares_right(self.right(arm), key) for arm in matched]
        gap: Gap | None = gap_of_arms(*sides, fixed=self.question.fixed_readers)
        return (
            gap is None
            or decide(gap.mean.estimate(self.question.level), verdict.bound, None).outcome != verdict.outcome
        )


def reader_result(
    study: ReaderStudy, ranked: RankedReads | None = None, progress: Progress = no_progress
) -> ReaderResult:
    """Return the study's result. With its reads already ranked, that is quick enough for a drag."""
    question, ranked = study.question, ranked or ranked_reads(study.basis, progress)
    at, arms = at_threshold(ranked.pooled, question.threshold), ranked.arms
    model = model_point(ranked.model, at, question) if ranked.model else None
    if question.stands_alone and ranked.model:
        if ranked.model_arm is None:
            raise Problem("model_not_alone", column=ranked.model.column)
        arms = (ranked.model_arm, *arms)
    comparator = _arm_called(question.comparator, ranked)
    called = unaided_arm(ranked.reads.arms, question.roles.arm)
    unaided = ranked.arms[called] if called is not None else comparator if question.was_shown else None
    return ReaderResult(study, ranked, at, model, arms, comparator, unaided)


def _arm_called(name: str | None, ranked: RankedReads) -> Arm | None:
    if name is None:
        return None
    if found := next((arm for arm in ranked.arms if category_key(arm.name) == category_key(name)), None):
        return found
    raise Problem("arm_unknown", text=name, choices=[name for name in ranked.reads.arms if name] or ["—"])


def _measured(result: ReaderResult, arm: Arm, _progress: Progress) -> dict[str, Measured]:
    ranked, right = result.ranked, result.right(arm)
    found = {} if result.point_of(arm).is_call else {"auc": ranked.areas(arm)}
    found |= {key: ranked.shares_right(right, key) for key in MEASURES[1:]}
    return {key: measured for key, measured in found.items() if measured.known.any()}


def _matched(first: Arm, second: Arm, _progress: Progress) -> tuple[Arm, ...]:
    """Return the two with only the reads that both have, or nothing where those are all, or fewer than half."""
    ours, theirs = np.broadcast_arrays(first.is_read, second.is_read)
    readers = ours.any(axis=1) & theirs.any(axis=1)
    shared, sizes = np.count_nonzero(ours & theirs), [np.count_nonzero(side[readers]) for side in (ours, theirs)]
    return (first.only(ours & theirs), second.only(ours & theirs)) if min(sizes) / 2 <= shared < max(sizes) else ()
