"""The reads that two arms lack, and whether a claim about their difference may rest on that."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from medeval_gui.analyses.readers.differences import Gap
from medeval_gui.analyses.readers.ranked import KEPT, MEASURES, Arm, RankedReads
from medeval_gui.problems import Progress
from medeval_gui.results.verdict import Outcome, Verdict
from medeval_gui.stats.ranking import Floats

MANY_MISSING = 0.05
_BEYOND_CHANCE = 3.0
"""A z. Six are tried for a pair of arms."""


@dataclass(frozen=True, eq=False, repr=False)
class Missing:
    shares: Mapping[str, tuple[float, float]]
    """For sensitivity and specificity: the share of that class's reads which the first arm lacks, and the second."""
    is_selective: bool
    """More are missing in one class, or among the cases that the other arm found hard or easy, than chance explains."""
    matched: tuple[Arm, ...]
    """The two with only the reads that both have, or nothing where those are all, or fewer than half."""

    def are_many(self, measure: str) -> bool:
        return any(max(own) > MANY_MISSING for own in self._of(measure))

    def could_undo(self, verdict: Verdict, gap: Gap, measure: str) -> bool:
        """Return whether a claim would be lost if every missing read had gone against it."""
        first, second = gap.sides if verdict.outcome is Outcome.ABOVE else (1 - side for side in gap.sides)
        return verdict.slack < sum(ours * first + theirs * (1 - second) for ours, theirs in self._of(measure))

    def _of(self, measure: str) -> list[tuple[float, float]]:
        return [own for key, own in self.shares.items() if measure in (key, "auc")]


def missing_between(ranked: RankedReads, first: Arm, second: Arm) -> Missing:
    return ranked.cache.get(_missing, ranked, first, second, most=KEPT)


def share_missing(ranked: RankedReads, arm: Arm, measure: str) -> float:
    """Return the share of the diseased's, or of the healthy's, reads that this arm lacks."""
    cases = ranked.cases_of(measure)
    lacking, read = (int(np.count_nonzero(each[:, cases])) for each in (_lacking(ranked, arm), arm.is_read))
    return lacking / max(lacking + read, 1)


def _lacking(ranked: RankedReads, arm: Arm) -> NDArray[np.bool]:
    return ~arm.is_read if arm.place is None else ranked.design.is_missing[arm.place]


def _missing(ranked: RankedReads, first: Arm, second: Arm, _progress: Progress) -> Missing:
    shares = {key: (share_missing(ranked, first, key), share_missing(ranked, second, key)) for key in MEASURES[1:]}
    ours, theirs = np.broadcast_arrays(first.is_read, second.is_read)
    readers, both = ours.any(axis=1) & theirs.any(axis=1), ours & theirs
    sizes = [np.count_nonzero(side[readers]) for side in (ours, theirs)]
    matched = (first.only(both), second.only(both)) if min(sizes) / 2 <= np.count_nonzero(both) < max(sizes) else ()
    return Missing(shares, _is_selective(ranked, first, second) or _is_selective(ranked, second, first), matched)


def _is_selective(ranked: RankedReads, arm: Arm, other: Arm) -> bool:
    """Return it for one arm. The tests are over cases, since a case that all readers skip is one event."""
    lacking, diseased = _lacking(ranked, arm), ranked.reads.diseased
    if not lacking.any():
        return False
    share = lacking.sum(axis=0) / np.maximum((lacking | arm.is_read).sum(axis=0), 1)
    reads = other.is_read.sum(axis=0)
    rating = np.where(other.is_read, other.ratings, 0.0).sum(axis=0) / np.maximum(reads, 1)
    within = ((share[cases], rating[cases]) for side in (diseased, ~diseased) for cases in [side & (reads > 0)])
    return any(_goes_with(*pair) for pair in ((share, diseased.astype(np.float64)), *within))


def _goes_with(one: Floats, other: Floats) -> bool:
    if len(one) < 3 or not (np.ptp(one) > 1e-12 and np.ptp(other) > 1e-12):
        return False
    return bool(abs(np.corrcoef(one, other / abs(other).max())[0, 1]) * math.sqrt(len(one) - 1) > _BEYOND_CHANCE)
