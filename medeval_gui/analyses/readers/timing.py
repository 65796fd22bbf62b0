"""Reading times, as geometric means, so that a read during which the doctor was called away counts for little."""

import math
from dataclasses import dataclass, replace

import numpy as np

from medeval_gui.analyses.readers.differences import Difference, adjusted, gap_of_arms, judged
from medeval_gui.analyses.readers.ranked import Arm
from medeval_gui.analyses.readers.result import Comparison, ReaderResult
from medeval_gui.problems import Progress
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.obuchowski_rockette import reader_mean
from medeval_gui.stats.reader_jackknife import reader_means

_LONGEST = 700.0
"""A logarithm beyond which no float follows."""


@dataclass(frozen=True, eq=False, repr=False)
class ArmTime:
    arm: Arm
    reads: int
    median: float
    typical: Estimate


@dataclass(frozen=True, eq=False, repr=False)
class TimeRatio:
    comparison: Comparison
    ratio: Estimate
    of_logarithms: Difference


@dataclass(frozen=True, eq=False, repr=False)
class Timing:
    arms: tuple[ArmTime, ...]
    ratios: tuple[TimeRatio, ...]


def timing(result: ReaderResult) -> Timing | None:
    return None if result.ranked.reads.times is None else result.cache.get(_timing, result)


def _timing(result: ReaderResult, _progress: Progress) -> Timing:
    times, level, fixed = result.ranked.reads.times, result.question.level, result.question.fixed_readers
    assert times is not None
    logs = {arm: reader_means(np.log(times[arm.place]), result.ranked.reads.patient) for arm in result.ranked.arms}
    arms = tuple(
        ArmTime(
            arm,
            int(np.count_nonzero(~np.isnan(times[arm.place]))),
            float(np.nanmedian(times[arm.place])),
            _raised(reader_mean(own.only(own.known), fixed=fixed).estimate(level)),
        )
        for arm, own in logs.items()
        if own.known.any()
    )
    gaps = {
        each: gap
        for each in result.comparisons
        if not each.first.is_model and (gap := gap_of_arms(logs[each.first], logs[each.second], fixed=fixed))
    }
    tested = zip(gaps, adjusted([judged(gap, level, 0.0) for gap in gaps.values()], level), strict=True)
    ratios = (TimeRatio(pair, replace(_raised(each.estimate), judged_against=(1.0,)), each) for pair, each in tested)
    return Timing(arms, tuple(ratios))


def _raised(logarithm: Estimate) -> Estimate:
    value, lower, upper = (
        None if each is None else math.exp(min(each, _LONGEST))
        for each in (logarithm.value, logarithm.lower, logarithm.upper)
    )
    return Estimate(value, lower, upper, logarithm.method, logarithm.note)
