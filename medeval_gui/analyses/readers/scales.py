"""Noticing readers or arms that do not share a scale of ratings."""

import itertools
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from medeval_gui.analyses.readers.ranked import RankedReads
from medeval_gui.problems import Progress
from medeval_gui.stats.ranking import Floats

_TIMES = 6
"""Readers on one scale use different parts of it, but not ranges that differ so many times."""
_BEYOND_AN_ARM, _BEYOND_ALL_READERS = 0.15, 0.6
"""In ranges of the others' ratings: one more grade of five, and half a scale."""


@dataclass(frozen=True, eq=False, repr=False)
class Scales:
    are_mixed: bool
    """No one threshold can serve all reads."""
    has_calls: NDArray[np.bool]
    """For each arm: whether it has only two values, while others have ratings. Its AUC is then too low."""
    unlike: tuple[tuple[int, int], ...] = ()
    """If they are mixed, two arms and readers that show it: the oddest range, and one that is far from it."""


def scales_of(ranked: RankedReads, _progress: Progress) -> Scales:
    ratings, is_read = ranked.reads.ratings, ranked.design.is_read
    low, high = np.fmin.reduce(ratings, axis=2), np.fmax.reduce(ratings, axis=2)
    is_an_end = (ratings == low[..., None]) | (ratings == high[..., None]) | ~is_read
    has_two_values = is_an_end.all(axis=(1, 2)) & (not ranked.pooled.is_call)
    varied = (high > low) & (is_read.sum(axis=2) >= 10)
    if np.count_nonzero(varied) < 2:
        return Scales(False, has_two_values)
    spans, are_apart = (high - low)[varied], low[varied].max() >= high[varied].min()
    are_calls = is_an_end.all(axis=2) & (low == 0) & (high == 1) & varied
    beside_grades = are_calls.any() and high[varied].max() > 2 and low[varied & ~are_calls].min() >= 1

    def reaches_beyond(own: Floats, others: NDArray[np.bool], by: float) -> bool:
        """Return whether so many lie far outside those sessions' range that these would have had some too."""
        if not (others & varied).any():
            return False
        least, most = low[others & varied].min(), high[others & varied].max()
        outside = np.count_nonzero((own < least - by * (most - least)) | (own > most + by * (most - least)))
        share = outside / np.count_nonzero(~np.isnan(own))
        return bool(outside >= 5 and share >= 0.02 and share * is_read[others].sum() >= 10)

    arm, reader = np.indices(low.shape)
    pairs = itertools.permutations(range(len(ratings)), 2)
    of_arms = (reaches_beyond(ratings[one], arm == other, _BEYOND_AN_ARM) for one, other in pairs)
    of_readers = (reaches_beyond(ratings[:, one], reader != one, _BEYOND_ALL_READERS) for one in range(low.shape[1]))
    are_mixed = spans.max() > _TIMES * spans.min() or are_apart or beside_grades or any(of_arms) or any(of_readers)
    if not are_mixed:
        return Scales(False, has_two_values)
    ends = np.stack([low[varied], high[varied]], axis=1)
    oddest = abs(ends - np.median(ends, axis=0)).sum(axis=1).argmax()
    other = abs(ends - ends[oddest]).sum(axis=1).argsort()[3 * len(ends) // 4]
    return Scales(
        True, has_two_values, tuple((int(arm[varied][at]), int(reader[varied][at])) for at in (oddest, other))
    )
