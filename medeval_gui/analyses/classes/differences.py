"""Differences between two models on the same cases, or between two studies, and which of them are shown."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from medeval_gui.results.classes import OF_AREAS, WEIGHTED, Calls, ClassMeasures, class_sensitivity
from medeval_gui.results.verdict import Doubt, Outcome, Verdict, decide
from medeval_gui.stats.estimate import Bounded, Estimate, normal_p, normal_quantile
from medeval_gui.stats.holm import holm
from medeval_gui.stats.mean_share import Pulled
from medeval_gui.stats.mover import difference
from medeval_gui.stats.paired_pulls import UNSEEN, UNSEEN_FOR_A_CLAIM, UNSEEN_WHERE_WEIGHTED, paired_difference

Key = str | int
"""A measure over all classes, or the place of the class whose sensitivity is meant."""
_FREE_OF_THE_MIX = ("macro_sensitivity", "hand_till_auc")
"""The measures over all classes that do not change with how common each class is."""
_NEITHER_BETTER_NOR_WORSE = ("over_grading", "under_grading")


@dataclass(frozen=True)
class Difference:
    sides: tuple[Estimate, Estimate]
    estimate: Estimate
    """The first less the second."""
    verdict: Verdict | None
    """`None` for a measure that is only described."""
    p: float | None = None
    p_adjusted: float | None = None


Differences = Mapping[Key, Difference]


def main_measure(*, ordered: bool) -> str:
    """Return the one by which models are ranked. It follows from the kind of study, and never from the results."""
    return "quadratic_kappa" if ordered else "macro_sensitivity"


def paired(calls: tuple[Calls, Calls], found: tuple[ClassMeasures, ClassMeasures], level: float) -> Differences:
    """Return those of two models on the very same cases."""
    first, second = found
    pairs: dict[Key, tuple[Pulled, Pulled]] = {
        key: (own, second.pulled[key]) for key, own in first.pulled.items() if key in second.pulled
    }
    for place in first.sizes.nonzero()[0].tolist():
        pairs[place] = class_sensitivity(calls[0], place, level), class_sensitivity(calls[1], place, level)
    differences = {}
    for key, (one, other) in pairs.items():
        unseen = UNSEEN_WHERE_WEIGHTED if key in WEIGHTED else UNSEEN
        if (estimate := paired_difference(one, other, level, first.patients, unseen)).value is None:
            continue
        sides = (one.estimate, other.estimate)
        cautious = paired_difference(one, other, level, first.patients, UNSEEN_FOR_A_CLAIM)
        differences[key] = _judged(sides, estimate, level, cautious, is_judged=key not in _NEITHER_BETTER_NOR_WORSE)
    return differences


def changed(now: ClassMeasures, then: ClassMeasures, places_then: Sequence[int | None], level: float) -> Differences:
    """Return those of one model in two studies. `places_then` has each class's place in the earlier one."""
    in_both = {
        place: earlier
        for place, earlier in enumerate(places_then)
        if earlier is not None and now.sizes[place] and then.sizes[earlier]
    }
    has_the_same = len(in_both) == (now.sizes > 0).sum() == (then.sizes > 0).sum()
    pairs: dict[Key, tuple[Estimate, Estimate]] = {
        key: (own, then.measures[key])
        for key, own in now.measures.items()
        if key in then.measures and (has_the_same or key not in (*_FREE_OF_THE_MIX, "macro_f1", *OF_AREAS))
    }
    for place, earlier in in_both.items():
        pairs[place] = now.per_class[place].measures["sensitivity"], then.per_class[earlier].measures["sensitivity"]
    return {
        key: _judged(sides, estimate, level, estimate, is_judged=isinstance(key, int) or key in _FREE_OF_THE_MIX)
        for key, sides in pairs.items()
        if (estimate := difference(*sides)).value is not None
    }


def adjusted(comparisons: Sequence[Differences], main: str, level: float) -> list[Differences]:
    """Return them with Holm's adjustment: over the comparisons for the main measure, and over all else together."""
    found = [dict(each) for each in comparisons]
    for is_main in (True, False):
        family = [(own, key) for own in found for key in own if (key == main) == is_main and own[key].p is not None]
        for (own, key), p in zip(family, holm([own[key].p for own, key in family]), strict=True):
            verdict = own[key].verdict
            assert verdict and p is not None
            if verdict.outcome is not Outcome.OPEN and p >= 1 - level and len(family) > 1:
                verdict = verdict.withheld(Doubt.MULTIPLICITY)
            own[key] = replace(own[key], verdict=verdict, p_adjusted=p if len(family) > 1 else None)
    return list(found)


def _judged(
    sides: tuple[Estimate, Estimate], estimate: Estimate, level: float, cautious: Estimate, *, is_judged: bool
) -> Difference:
    if not is_judged:
        return Difference(sides, estimate, None)

    def cautious_limits(growth: float) -> Bounded:
        value, lower, upper = cautious.bounded()
        return value, value - (value - lower) / math.sqrt(growth), value + (upper - value) / math.sqrt(growth)

    estimate = replace(estimate, judged_against=(0.0,))
    return Difference(sides, estimate, decide(estimate, 0.0, cautious_limits), _p(estimate, level))


def _p(estimate: Estimate, level: float) -> float | None:
    """Return the p that the limit on the side of 0 implies, so that the two never disagree."""
    if estimate.lower is None:
        return None
    value, lower, upper = estimate.bounded()
    reach = value - lower if value > 0 else upper - value
    return 1.0 if abs(value) < 1e-12 else normal_p(value / max(reach, 1e-12) * normal_quantile(level))
