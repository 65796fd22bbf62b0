"""Raters who were called in where others had disagreed.

A tie-breaker sides with one of two raters who differ, and never gets the chance to spoil a case on which they agree.
Counting those ratings would raise every measure of agreement.
"""

import numpy as np
from numpy.typing import NDArray

from medeval_gui.stats.ranking import Integers

_TIMES_AS_OFTEN = 1.5
_BEYOND_CHANCE = 0.001
_BEYOND_CHANCE_IF_EXACT = 0.05
"""For one who rated no case on which the others agree, and of whom a few disputed cases can show no more."""
_NEARLY_ALL = 0.9
_MOST_CASES = 0.8


def tie_breakers(given: Integers) -> tuple[int, ...] | None:
    """Return their places among `given`, which is raters × cases with -1 for no rating.

    Return `None` where ties were broken by raters who also read first, so that first readings cannot be told apart.
    """
    if len(given) < 3 or (given >= 0).all():
        return ()
    called = tuple(place for place in range(len(given)) if _is_called_in(given[place] >= 0, np.delete(given, place, 0)))
    first = np.delete(given, called, 0)
    if len(first) < 2 or _disputes_got_more_ratings(first):
        return None
    were_needed = called and _shared(first).sum() < _MOST_CASES * _shared(given).sum()
    return None if were_needed and (len(called) > 1 or _disputes_got_more_ratings(given)) else called


def _shared(given: Integers) -> NDArray[np.bool]:
    return np.asarray(np.count_nonzero(given >= 0, axis=0) > 1)


def _is_called_in(has_rated: NDArray[np.bool], others: Integers) -> bool:
    """Return whether a rater rated far more often where the others differ.

    Only a case's first two other ratings are compared, since more would differ more often by their number alone.
    """
    shared = _shared(others)
    others, rated = others[:, shared], has_rated[shared]
    so_far, cases = np.cumsum(others >= 0, axis=0), np.arange(len(rated))
    differ = others[(so_far == 1).argmax(axis=0), cases] != others[(so_far == 2).argmax(axis=0), cases]
    if differ.all() or not differ.any() or rated[differ].mean() <= _TIMES_AS_OFTEN * rated[~differ].mean():
        return False
    is_exact = has_rated.sum() == rated[differ].sum()
    return _chance_of_overlap(rated, differ) < (_BEYOND_CHANCE_IF_EXACT if is_exact else _BEYOND_CHANCE)


def _disputes_got_more_ratings(given: Integers) -> bool:
    """Return whether nearly all cases with the fewest ratings are unanimous, and nearly all the others are not."""
    given = given[:, _shared(given)]
    read_by = np.count_nonzero(given >= 0, axis=0)
    if not len(read_by) or not (extra := read_by > read_by.min()).any():
        return False
    differ = are_disputed(given)
    is_pattern = min(differ[extra].mean(), 1 - differ[~extra].mean()) >= _NEARLY_ALL
    return bool(is_pattern) and _chance_of_overlap(extra, differ) < _BEYOND_CHANCE


def are_disputed(given: Integers) -> NDArray[np.bool]:
    """Return, for each case, whether its ratings are not all the same."""
    return np.asarray(((given >= 0) & (given != given.max(axis=0))).any(axis=0))


def _chance_of_overlap(some: NDArray[np.bool], others: NDArray[np.bool]) -> float:
    """Return the one-sided p of Fisher's exact test that these two kinds of cases overlap so much."""
    from scipy.special import gammaln, logsumexp

    cases, first, second = len(some), int(some.sum()), int(others.sum())
    both = np.arange(max(first + second - cases, 0), min(first, second) + 1)
    cells = np.array([both, first - both, second - both, cases - first - second + both])
    ways = -gammaln(cells + 1).sum(axis=0)
    return float(np.exp(logsumexp(ways[both >= np.count_nonzero(some & others)]) - logsumexp(ways)))
