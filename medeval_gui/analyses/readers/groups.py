"""Groups of readers, such as residents and attendings: each one's results, and whether those differ."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from medeval_gui.analyses.readers.differences import Difference, Gap, adjusted, gap_of_groups, judged
from medeval_gui.analyses.readers.estimates import possible
from medeval_gui.analyses.readers.missing import missing_between
from medeval_gui.analyses.readers.ranked import Arm
from medeval_gui.analyses.readers.result import Comparison, ReaderResult
from medeval_gui.problems import Progress
from medeval_gui.results.verdict import Doubt, Verdict
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.obuchowski_rockette import reader_mean
from medeval_gui.stats.reader_jackknife import Measured


@dataclass(frozen=True, eq=False, repr=False)
class ReaderGroup:
    name: str
    readers: NDArray[np.bool]
    gains: Mapping[str, Estimate]
    """Its readers' mean differences in the comparison, if there is one."""


@dataclass(frozen=True, eq=False, repr=False)
class ReaderGroups:
    groups: tuple[ReaderGroup, ...]
    comparison: Comparison | None
    """The first one between two arms of the same readers."""
    gaps: tuple[tuple[ReaderGroup, ReaderGroup, str, Difference], ...]
    """Between two groups' gains in a measure or, in a study of one arm, between their means."""


def reader_groups(result: ReaderResult) -> ReaderGroups | None:
    return result.cache.get(_reader_groups, result) if result.ranked.reads.groups else None


def _reader_groups(result: ReaderResult, _progress: Progress) -> ReaderGroups:
    question, of_reader, arms = result.question, np.array(result.ranked.reads.groups), result.ranked.arms
    level, fixed = question.level, question.fixed_readers
    comparison = next(filter(_gains, result.between_arms), None)
    gains = _gains(comparison) if comparison else {}

    def group(name: str) -> ReaderGroup:
        readers = of_reader == name
        own = {key: each.only(each.known & readers) for key, each in gains.items() if (each.known & readers).any()}
        return ReaderGroup(
            name, readers, {key: possible(reader_mean(each, fixed=fixed).estimate(level)) for key, each in own.items()}
        )

    groups = tuple(map(group, dict.fromkeys(filter(None, result.ranked.reads.groups))))
    compared = (comparison.first, comparison.second) if comparison else arms
    gaps: list[tuple[ReaderGroup, ReaderGroup, str, Difference]] = []
    for key, own in (result.measured(arms[0]) if len(arms) == 1 else gains).items():
        testable = [each for each in groups if np.count_nonzero(each.readers & own.known) > (0 if fixed else 1)]
        pairs = list(itertools.combinations(testable, 2))
        tested = adjusted([_between(result, *pair, own, key, compared) for pair in pairs], level)
        gaps += ((*pair, key, each) for pair, each in zip(pairs, tested, strict=True))
    return ReaderGroups(groups, comparison, tuple(gaps))


def _between(
    result: ReaderResult, one: ReaderGroup, other: ReaderGroup, own: Measured, key: str, arms: Sequence[Arm]
) -> Difference:
    """Return the gap between two groups' values in one arm, or their differences between two."""

    def gap_in(values: Measured) -> Gap | None:
        ours, theirs = one.readers & values.known, other.readers & values.known
        return (
            gap_of_groups(values, ours, values, theirs, fixed=result.question.fixed_readers)
            if ours.any() and theirs.any()
            else None
        )

    def rests_on_missing_reads(verdict: Verdict) -> bool:
        sides = result.matched_measures(arms[0], arms[-1], key)
        is_selective = missing_between(result.ranked, arms[0], arms[-1]).is_selective
        return is_selective or (bool(sides) and not result.confirms(gap_in(sides[0] - sides[1]), verdict))

    gap = gap_in(own)
    assert gap
    found = judged(gap, result.question.level, key, result.independent_cases(key, *arms), widest=len(arms))
    doubt = result.doubt_about(key, *arms)
    return found.doubted(doubt) if doubt else found.doubted(Doubt.MISSING_READS, rests_on_missing_reads)


def _gains(comparison: Comparison) -> dict[str, Measured]:
    return {key: each.gap.by_reader for key, each in comparison.differences.items() if each.gap.by_reader}
