"""Whether the scores decided which cases have a truth, which biases every measure (Begg and Greenes 1983)."""

import math

import numpy as np
from numpy.typing import NDArray

from medeval_gui.problems import Notice, Severity
from medeval_gui.results.rows import Rows
from medeval_gui.stats.ranking import Floats, Integers, Ranking, Rule, rank
from medeval_gui.stats.sampling_design import WEIGHTS_FIT
from medeval_gui.stats.short_threshold import short_threshold

_CRITICAL = 1.73
"""Of Kolmogorov and Smirnov's statistic: truths that are missing at random pass it in 1 of 200 tables."""
_LEAST_RATIO = 1.05
"""Of the two shares with a truth. A smaller one hardly moves a measure, however sure it is."""
_LEAST_RATIO_WITH_A_FILTER = 2.0
_FALSE_ALARMS, _LEAST_DISTANCE = 0.002, 0.02
_SURELY_MORE = 4
"""In cases, and in standard errors."""
_NEARLY_APART, _FAR_APART, _ENOUGH_TO_TELL = 0.9, 0.5, 10


def verification_notice(verified: Ranking, unverified: Floats, rule: Rule, *, filtered: bool = False) -> Notice | None:
    """Return a notice where the scores of cases without a truth differ from those of cases with one.

    It does not depend on the threshold in view, which need not be the one that chose the cases. Cases that
    a filter leaves out may simply be of another kind, so with those the difference must be larger.
    """
    if not len(unverified):
        return None
    known, unknown = verified.diseased + verified.healthy, len(unverified)
    distance, below = _farthest_apart(verified, unverified)
    if not _is_beyond_chance(distance, known, unknown):
        return None
    low, high = (have / (have + lack) for have, lack in (below, (known - below[0], unknown - below[1])))
    if max(low, high) < (_LEAST_RATIO_WITH_A_FILTER if filtered else _LEAST_RATIO) * min(low, high):
        return None
    shares = dict(zip(("suspicious", "others"), (high, low) if rule.high_is_positive else (low, high), strict=True))
    return Notice(
        "verification_depends_on_call",
        Severity.SERIOUS,
        {"shares": shares, "edge": _likeliest_edge(verified, unverified)},
    )


def randomness_notice(rows: Rows) -> Notice | None:
    """Return a notice where, in spite of their weights, the scores of the reviewed differ from those of all.

    The reviewed of each stratum are held against it. With weights alone, all are held against the table's rows, if
    that has the others too. A random sample gets it in fewer than 1 of 500 tables.
    """
    assert rows.design
    rows = rows.only(rows.present & (rows.design.stratum[rows.case] != rows.design.unreached))
    assert rows.design
    if not rows.design.is_stratified and rows.design.drawn_weight.sum() > WEIGHTS_FIT * len(rows.design.weight):
        return None
    stratum = rows.design.stratum[rows.case] * rows.design.is_stratified
    critical = math.sqrt(math.log(2 * (int(stratum.max()) + 1) / _FALSE_ALARMS) / 2)
    for own in (rows.only(stratum == each) for each in np.unique(stratum)):
        weight = np.where(
            rows.design.is_stratified, rows.design.drawn_weight[own.case] > 0, rows.design.drawn_weight[own.case]
        )
        if weight.all() or not weight.any():
            continue
        _, place = np.unique(own.scores, return_inverse=True)
        distance = float(abs(np.bincount(place, weight / weight.sum() - 1 / len(weight)).cumsum()).max())
        by_patient = np.bincount(own.units(), weight)  # whole patients may have been drawn
        variance = float(by_patient @ by_patient / weight.sum() ** 2) - 1 / len(weight)
        if distance >= max(critical * math.sqrt(variance), _LEAST_DISTANCE):
            return Notice("sample_not_random", Severity.SERIOUS)
    return None


def are_mostly_reviewed(kept: Rows, scores: Floats, has_truth: NDArray[np.bool]) -> bool:
    """Return whether far more of these cases, which were left out, have a truth than of the kept with such scores."""
    kept, known = kept.only(kept.present), ~np.isnan(scores)
    assert kept.design
    values, place = np.unique(kept.scores, return_inverse=True)
    chances = np.bincount(place, 1 / kept.design.heaviest[kept.design.stratum[kept.case]]) / np.bincount(place)
    chance = chances[values.searchsorted(scores[known]).clip(max=len(values) - 1)]
    excess, variance = float(has_truth[known].sum() - chance.sum()), float(chance @ (1 - chance))
    return excess >= max(_SURELY_MORE, _SURELY_MORE * math.sqrt(variance), variance / 2)


def are_split_by_score(kept: Ranking, filtered_out: Floats) -> bool:
    """Return whether one threshold or a band all but parts the two, as a filter on a flag of the score would."""
    if min(kept.diseased + kept.healthy, len(filtered_out)) < _ENOUGH_TO_TELL:
        return False
    own, theirs = _counts_below(kept.values, kept.diseased_below + kept.healthy_below, filtered_out)
    return bool(np.ptp(own / own[-1] - theirs / len(filtered_out)) >= _NEARLY_APART)  # Kuiper's distance


def are_mostly_errors(kept: Ranking, diseased: Floats, healthy: Floats, rule: Rule) -> bool:
    """Return whether, in a class, the scores that were left out lie far on the wrong side of those that were kept."""
    toward_miss = 1 if rule.high_is_positive else -1
    sides = ((kept.diseased_below, diseased, toward_miss), (kept.healthy_below, healthy, -toward_miss))
    for below, left_out, sign in sides:
        if below[-1] and len(left_out):
            own, theirs = _counts_below(kept.values, below, left_out)
            distance = float((sign * (theirs / len(left_out) - own / own[-1])).max())
            if distance >= _FAR_APART and _is_beyond_chance(distance, int(own[-1]), len(left_out)):
                return True
    return False


def _is_beyond_chance(distance: float, first: int, second: int) -> bool:
    return distance * math.sqrt(first * second / (first + second)) >= _CRITICAL


def _farthest_apart(ranking: Ranking, others: Floats) -> tuple[float, tuple[int, int]]:
    """Return the largest distance between the two distributions, and how many of each lie below it."""
    own, theirs = _counts_below(ranking.values, ranking.diseased_below + ranking.healthy_below, others)
    gaps = abs(own / own[-1] - theirs / len(others))
    at = int(gaps.argmax())
    return float(gaps[at]), (int(own[at]), int(theirs[at]))


def _likeliest_edge(verified: Ranking, unverified: Floats) -> float:
    """Return the shortest number at which one share with a truth below it, and another above, fit the cases best."""
    known = np.repeat(verified.values, np.diff(verified.diseased_below + verified.healthy_below))
    ranking = rank(known, unverified)
    below = np.array([ranking.diseased_below, ranking.healthy_below])
    sides = np.array([below, below[:, -1:] - below])
    fit = (sides * np.log(sides.clip(1) / sides.sum(axis=1, keepdims=True).clip(1))).sum(axis=(0, 1))
    return short_threshold(ranking, ranking.threshold(int(fit.argmax()), Rule.GE), Rule.GE)


def _counts_below(values: Floats, below: Integers, others: Floats) -> tuple[Integers, Integers]:
    """Return how many of each lie just below, and then just above, each ranked score. The extremes lie there."""
    others = np.sort(others)
    theirs = np.concatenate([others.searchsorted(values, side) for side in ("left", "right")])
    return np.concatenate([below[:-1], below[1:]]), theirs
