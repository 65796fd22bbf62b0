"""Reading times, as geometric means, so that a read during which the doctor was called away counts for little."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from medeval_gui.analyses.readers.differences import Difference, Gap, adjusted, gap_of_arms, judged
from medeval_gui.analyses.readers.missing import MANY_MISSING
from medeval_gui.analyses.readers.ranked import Arm, RankedReads
from medeval_gui.analyses.readers.result import ReaderResult
from medeval_gui.problems import Progress
from medeval_gui.results.verdict import Doubt
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.obuchowski_rockette import reader_mean
from medeval_gui.stats.ranking import Floats
from medeval_gui.stats.reader_jackknife import reader_means

Pair = tuple[Arm, Arm]
_OTHER_UNIT = 10
"""No help makes reading so many times as quick or as slow, but minutes beside seconds do."""
_LONGEST = 700.0
"""A logarithm beyond which no float follows."""


@dataclass(frozen=True, eq=False, repr=False)
class ArmTime:
    arm: Arm
    reads: int
    median: float
    typical: Estimate
    untimed: int
    """Its other reads, whose time is empty, 0 or negative."""
    code: float | None
    """A longest time that stands far from the rest again and again, as 9999 does."""

    @property
    def doubt(self) -> Doubt | None:
        lacks_many = self.untimed > MANY_MISSING * (self.reads + self.untimed)
        return Doubt.OTHER_SCALE if self.code else Doubt.MISSING_READS if lacks_many else None


@dataclass(frozen=True, eq=False, repr=False)
class TimeRatio:
    first: Arm
    second: Arm
    ratio: Estimate
    of_logarithms: Difference


@dataclass(frozen=True, eq=False, repr=False)
class Timing:
    arms: tuple[ArmTime, ...]
    ratios: tuple[TimeRatio, ...]


def timing(result: ReaderResult) -> Timing | None:
    """Return it, computed once for all thresholds."""
    if result.ranked.reads.times is None:
        return None
    pairs = tuple((each.first, each.second) for each in result.between_arms)
    return result.ranked.cache.get(_timing, result.ranked, pairs, result.question.level, result.question.fixed_readers)


def _timing(ranked: RankedReads, pairs: tuple[Pair, ...], level: float, fixed: bool, _progress: Progress) -> Timing:
    times = ranked.reads.times
    assert times is not None
    logs = {arm: reader_means(np.log(times[arm.place]), ranked.reads.patient) for arm in ranked.arms}
    arms = tuple(
        ArmTime(
            arm,
            int(np.count_nonzero(~np.isnan(times[arm.place]))),
            float(np.nanmedian(times[arm.place])),
            _raised(reader_mean(own.only(own.known), fixed=fixed).estimate(level)),
            int(np.count_nonzero(arm.is_read & np.isnan(times[arm.place]))),
            _code_among(times[arm.place]),
        )
        for arm, own in logs.items()
        if own.known.any()
    )
    doubts = {each.arm: each.doubt for each in arms}
    gaps = {pair: gap for pair in pairs if (gap := gap_of_arms(logs[pair[0]], logs[pair[1]], fixed=fixed))}
    tested = zip(gaps, adjusted([_judged(gap, level, pair, doubts) for pair, gap in gaps.items()], level), strict=True)
    ratios = (TimeRatio(*pair, replace(_raised(each.estimate), judged_against=(1.0,)), each) for pair, each in tested)
    return Timing(arms, tuple(ratios))


def _judged(gap: Gap, level: float, pair: Pair, doubts: Mapping[Arm, Doubt | None]) -> Difference:
    found, doubt = judged(gap, level, "time", math.inf, widest=math.inf), doubts[pair[0]] or doubts[pair[1]]
    doubt = Doubt.OTHER_SCALE if abs(gap.mean.value) > math.log(_OTHER_UNIT) else doubt
    return replace(found, verdict=found.verdict.withheld(doubt)) if doubt else found


def _code_among(times: Floats) -> float | None:
    longest = float(np.nanmax(times))
    others = times[times < longest]
    is_repeated = np.count_nonzero(times == longest) > 2
    return (
        longest
        if is_repeated and len(others) and longest > 10 * np.median(others) and longest > 2 * others.max()
        else None
    )


def _raised(logarithm: Estimate) -> Estimate:
    value, lower, upper = (
        None if each is None else math.exp(min(each, _LONGEST))
        for each in (logarithm.value, logarithm.lower, logarithm.upper)
    )
    return Estimate(value, lower, upper, logarithm.method, logarithm.note)
