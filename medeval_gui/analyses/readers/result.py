"""A reader study at one threshold: each reader, each arm's mean, and the differences between arms."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from medeval_gui.analyses.readers.differences import Difference, Gap, adjusted, gap_of_arms, judged
from medeval_gui.analyses.readers.estimates import mean_estimate, own_estimate
from medeval_gui.analyses.readers.missing import missing_between
from medeval_gui.analyses.readers.ranked import KEPT, MEASURES, Arm, RankedReads, ranked_reads, right_reads
from medeval_gui.analyses.readers.scales import Scales, scales_of
from medeval_gui.analyses.readers.thresholds import ModelPoint, at_threshold, model_point
from medeval_gui.cache import Cache
from medeval_gui.problems import Problem, Progress, no_progress
from medeval_gui.results.result import ModelResult
from medeval_gui.results.threshold import Origin
from medeval_gui.results.verdict import Doubt, Verdict, decide
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.ranking import Floats
from medeval_gui.stats.reader_jackknife import Measured
from medeval_gui.study.readers.study import Readers, ReaderStudy
from medeval_gui.tables.cells.categories import category_key
from medeval_gui.tables.roles.reader_names import unaided_arm

_FAR_BELOW_GUESSING = 0.4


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
    """The one that is said to be so, or is called so, or else the comparator of arms with the model's help."""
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
        found = *self._compared(pairs), *self._compared(alone)
        return tuple(sorted(found, key=lambda each: not each.differences))

    @property
    def between_arms(self) -> list[Comparison]:
        """The comparisons of readers with readers, and not of the model with them."""
        return [each for each in self.comparisons if not each.first.is_model]

    @property
    def measures(self) -> list[str]:
        """Those that some arm has."""
        return [key for key in MEASURES if any(key in self.measured(arm) for arm in self.arms)]

    def _cache_of(self, key: str) -> Cache:
        """Return where that measure's outcomes are kept. Those of the AUC outlast a drag."""
        return self.ranked.cache if key == "auc" else self.cache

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
        if (gap := self._cache_of(key).get(_gap, ours[key], theirs[key], question.fixed_readers, most=KEPT)) is None:
            return None
        found = judged(gap, question.level, key, self.independent_cases(key, first, second), question.margin)
        if doubt := self.doubt_about(key, first, second):
            return found.doubted(doubt)
        missing = missing_between(self.ranked, first, second)

        def rests_on_missing_reads(verdict: Verdict) -> bool:
            if missing.is_selective and missing.could_undo(verdict, gap, key):
                return True
            sides = self.matched_measures(first, second, key)
            return bool(sides) and not self.confirms(gap_of_arms(*sides, fixed=question.fixed_readers), verdict)

        return found.doubted(Doubt.MISSING_READS, rests_on_missing_reads)

    def independent_cases(self, key: str, *arms: Arm) -> int:
        return min(self.ranked.independent_cases(arm, key) for arm in arms)

    def doubt_about(self, key: str, *arms: Arm) -> Doubt | None:
        """Return why this measure of these arms cannot be judged, whatever its interval."""
        if any(map(self._is_reversed, arms)):
            return Doubt.REVERSED
        if key == "auc":
            has_calls = {arm.place is not None and bool(self.scales.has_calls[arm.place]) for arm in arms}
            return Doubt.OTHER_SCALE if len(has_calls) > 1 else None
        if any(self.point_of(arm).threshold.origin is Origin.MIDDLE for arm in arms):
            return Doubt.NO_THRESHOLD
        return Doubt.OTHER_SCALE if self.scales.are_mixed else None

    def matched_measures(self, first: Arm, second: Arm, key: str) -> list[Measured]:
        """Return the two arms' on the cases that each reader read in both, or nothing where that tells no more."""
        matched = missing_between(self.ranked, first, second).matched
        if key == "auc":
            return list(map(self.ranked.areas, matched))
        return [self.ranked.shares_right(self.right(arm), key) for arm in matched]

    def confirms(self, gap: Gap | None, verdict: Verdict) -> bool:
        """Return whether that gap's interval lies on the same side of the verdict's bound."""
        estimate = gap.mean.estimate(self.question.level) if gap else None
        return estimate is not None and decide(estimate, verdict.bound, None).outcome is verdict.outcome

    def _is_reversed(self, arm: Arm) -> bool:
        """Return whether its mean is far below guessing. The area is taken of calls too."""
        areas = self.ranked.areas(arm)
        return bool(areas.known.any() and areas.values[areas.known].mean() < _FAR_BELOW_GUESSING)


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
    unaided = _arm_called(question.unaided, ranked) or (None if called is None else ranked.arms[called])
    unaided = unaided or (comparator if question.was_shown else None)
    return ReaderResult(study, ranked, at, model, arms, comparator, unaided)


def _arm_called(name: str | None, ranked: RankedReads) -> Arm | None:
    if name is None:
        return None
    if found := next((arm for arm in ranked.arms if category_key(arm.name) == category_key(name)), None):
        return found
    raise Problem("arm_unknown", text=name, choices=[name for name in ranked.reads.arms if name] or ["—"])


def _gap(first: Measured, second: Measured, fixed: bool, _progress: Progress) -> Gap | None:
    return gap_of_arms(first, second, fixed=fixed)


def _measured(result: ReaderResult, arm: Arm, _progress: Progress) -> dict[str, Measured]:
    ranked, right = result.ranked, result.right(arm)
    found = {} if result.point_of(arm).is_call else {"auc": ranked.areas(arm)}
    found |= {key: ranked.shares_right(right, key) for key in MEASURES[1:]}
    return {key: measured for key, measured in found.items() if measured.known.any()}
