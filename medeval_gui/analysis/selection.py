"""Whether the scores decided which cases have a truth, which biases every measure (Begg and Greenes 1983)."""

import math

import numpy as np

from medeval_gui.problems import Notice, Severity
from medeval_gui.stats.ranking import Floats, Ranking, Rule

_CRITICAL = 1.73
"""Of Kolmogorov and Smirnov's statistic: truths that are missing at random pass it in 1 of 200 tables."""
_LEAST_RATIO = 1.05
"""Of the two shares with a truth. A smaller one hardly moves a measure, however sure it is."""


def verification_notice(verified: Ranking, unverified: Floats, rule: Rule) -> Notice | None:
    """Return a notice where the scores of cases without a truth differ from those of cases with one.

    It does not depend on the threshold in view, which need not be the one that chose the cases.
    """
    if not len(unverified):
        return None
    unverified, known_below = np.sort(unverified), verified.diseased_below + verified.healthy_below
    known, unknown = int(known_below[-1]), len(unverified)
    # The two distributions are farthest apart just below or just above a verified score.
    with_truth = np.concatenate([known_below[:-1], known_below[1:]])
    without = np.concatenate([unverified.searchsorted(verified.values, side) for side in ("left", "right")])
    gaps = abs(with_truth / known - without / unknown)
    at = int(gaps.argmax())
    if gaps[at] * math.sqrt(known * unknown / (known + unknown)) < _CRITICAL:
        return None
    below = int(with_truth[at]), int(without[at])
    low, high = (have / (have + lack) for have, lack in (below, (known - below[0], unknown - below[1])))
    if max(low, high) < _LEAST_RATIO * min(low, high):
        return None
    shares = dict(zip(("suspicious", "others"), (high, low) if rule.high_is_positive else (low, high), strict=True))
    return Notice("verification_depends_on_call", Severity.SERIOUS, {"shares": shares})
