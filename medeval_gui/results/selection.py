"""Whether the scores decided which cases have a truth, which biases every measure (Begg and Greenes 1983)."""

import math

import numpy as np

from medeval_gui.problems import Notice, Severity
from medeval_gui.stats.ranking import Floats, Ranking, Rule

_CRITICAL = 1.73
"""Of Kolmogorov and Smirnov's statistic: truths that are missing at random pass it in 1 of 200 tables."""
_LEAST_RATIO = 1.05
"""Of the two shares with a truth. A smaller one hardly moves a measure, however sure it is."""
_LEAST_RATIO_WITH_A_FILTER = 2.0
_NEARLY_APART, _ENOUGH_TO_TELL = 0.9, 10


def verification_notice(verified: Ranking, unverified: Floats, rule: Rule, *, filtered: bool = False) -> Notice | None:
    """Return a notice where the scores of cases without a truth differ from those of cases with one.

    It does not depend on the threshold in view, which need not be the one that chose the cases. Cases that
    a filter leaves out may simply be of another kind, so with those the difference must be larger.
    """
    if not len(unverified):
        return None
    known, unknown = verified.diseased + verified.healthy, len(unverified)
    distance, below = _farthest_apart(verified, unverified)
    if distance * math.sqrt(known * unknown / (known + unknown)) < _CRITICAL:
        return None
    low, high = (have / (have + lack) for have, lack in (below, (known - below[0], unknown - below[1])))
    if max(low, high) < (_LEAST_RATIO_WITH_A_FILTER if filtered else _LEAST_RATIO) * min(low, high):
        return None
    shares = dict(zip(("suspicious", "others"), (high, low) if rule.high_is_positive else (low, high), strict=True))
    return Notice("verification_depends_on_call", Severity.SERIOUS, {"shares": shares})


def are_split_by_score(kept: Ranking, filtered_out: Floats) -> bool:
    """Return whether one threshold all but parts the two, as a filter on a copy or a flag of the score would."""
    enough = min(kept.diseased + kept.healthy, len(filtered_out)) >= _ENOUGH_TO_TELL
    return enough and _farthest_apart(kept, filtered_out)[0] >= _NEARLY_APART


def _farthest_apart(ranking: Ranking, others: Floats) -> tuple[float, tuple[int, int]]:
    """Return the largest distance between the two distributions, and how many of each lie below it."""
    others, below = np.sort(others), ranking.diseased_below + ranking.healthy_below
    # It lies just below or just above a ranked score.
    own = np.concatenate([below[:-1], below[1:]])
    theirs = np.concatenate([others.searchsorted(ranking.values, side) for side in ("left", "right")])
    gaps = abs(own / below[-1] - theirs / len(others))
    at = int(gaps.argmax())
    return float(gaps[at]), (int(own[at]), int(theirs[at]))
