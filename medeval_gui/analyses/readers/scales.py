"""Noticing readers or arms that do not share a scale of ratings."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from medeval_gui.analyses.readers.ranked import RankedReads
from medeval_gui.problems import Progress

_TIMES = 6
"""Readers on one scale use different parts of it, but not ranges that differ so many times."""


@dataclass(frozen=True, eq=False, repr=False)
class Scales:
    are_mixed: bool
    """No one threshold can serve all reads."""
    has_calls: NDArray[np.bool]
    """For each arm: whether it has only two values, while others have ratings. Its AUC is then too low."""


def scales_of(ranked: RankedReads, _progress: Progress) -> Scales:
    ratings = ranked.reads.ratings
    low, high = np.fmin.reduce(ratings, axis=2), np.fmax.reduce(ratings, axis=2)
    is_an_end = (ratings == low[..., None]) | (ratings == high[..., None]) | np.isnan(ratings)
    has_two_values = is_an_end.all(axis=(1, 2)) & (not ranked.pooled.is_call)
    varied = (high > low) & (ranked.design.is_read.sum(axis=2) >= 10)
    if np.count_nonzero(varied) < 2:
        return Scales(False, has_two_values)
    spans, are_apart = (high - low)[varied], low[varied].max() >= high[varied].min()
    are_calls = is_an_end.all(axis=2) & (low == 0) & (high == 1) & varied
    beside_grades = are_calls.any() and high[varied].max() > 2 and low[varied & ~are_calls].min() >= 1
    return Scales(bool(spans.max() > _TIMES * spans.min() or are_apart or beside_grades), has_two_values)
