"""The difference in one measure between two arms or two groups of readers, and the verdicts on it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from medeval_gui.analyses.readers.estimates import possible
from medeval_gui.results.verdict import Doubt, Verdict, decide
from medeval_gui.stats.cautious import UNSEEN_BY_ONE, cautious_tail
from medeval_gui.stats.estimate import Bounded, Estimate
from medeval_gui.stats.holm import holm
from medeval_gui.stats.obuchowski_rockette import ReaderMean, gap_between, reader_mean
from medeval_gui.stats.reader_jackknife import Measured

_OF_A_CASE_IN_AN_AUC = 0.25
"""A case that is rated otherwise seldom passes all of the other class."""


@dataclass(frozen=True, eq=False, repr=False)
class Gap:
    """First less second."""

    mean: ReaderMean
    sides: tuple[float, float]
    """The two means, over the readers who count here."""
    readers: tuple[NDArray[np.bool], NDArray[np.bool]]
    by_reader: Measured | None
    """Each one's own difference, where the same readers are on both sides."""

    @property
    def fewest_readers(self) -> int:
        return min(int(np.count_nonzero(side)) for side in self.readers)


@dataclass(frozen=True, eq=False, repr=False)
class Difference:
    gap: Gap
    estimate: Estimate
    verdict: Verdict
    within_margin: Verdict | None = None
    """Above, where the first was shown to be non-inferior."""
    p_adjusted: float | None = None
    """Where several pairs are compared."""

    @property
    def p(self) -> float | None:
        return self.gap.mean.p()

    @property
    def claims(self) -> list[Verdict]:
        return [each for each in (self.verdict, self.within_margin) if each and each.is_shown]

    def doubted(self, doubt: Doubt, applies: Callable[[Verdict], bool] = lambda _: True) -> "Difference":
        """Return it with those of its verdicts withheld that are shown, and to which the doubt applies."""

        def checked(verdict: Verdict) -> Verdict:
            return verdict.withheld(doubt) if verdict.is_shown and applies(verdict) else verdict

        margin = self.within_margin and checked(self.within_margin)
        return replace(self, verdict=checked(self.verdict), within_margin=margin)


def gap_of_arms(first: Measured, second: Measured, *, fixed: bool) -> Gap | None:
    """Return that of the readers who were in both arms or, where those are few, of the readers who were in one.

    A single row is a model's, which is held against each reader. `None` where a side has no value.
    """
    ours, theirs = np.broadcast_arrays(first.known, second.known)
    both = ours & theirs
    fewest = min(np.count_nonzero(ours), np.count_nonzero(theirs))
    if not fewest:
        return None
    shared, is_of_a_model = np.count_nonzero(both), len(first.values) != len(second.values)
    if is_of_a_model or (2 * shared >= fewest and (shared > 1 or fewest < 3)):
        by_reader = first - second
        one, other = (float(np.broadcast_to(side.values, both.shape)[both].mean()) for side in (first, second))
        return Gap(reader_mean(by_reader.only(both), fixed=fixed), (one, other), (both, both), by_reader)
    return gap_of_groups(first, ours & ~both, second, theirs & ~both, fixed=fixed)


def gap_of_groups(
    first: Measured, ours: NDArray[np.bool], second: Measured, theirs: NDArray[np.bool], *, fixed: bool
) -> Gap:
    """Return that between these readers of the first and other readers of the second, who all have a value."""
    one, other = first.only(ours), second.only(theirs)
    sides = float(one.values.mean()), float(other.values.mean())
    return Gap(gap_between(one, other, fixed=fixed), sides, (ours, theirs), None)


def judged(
    gap: Gap, level: float, measure: str, cases: float, margin: float | None = None, widest: float = 1.0
) -> Difference:
    """Return the gap with its verdicts, which must also hold for these very readers on other cases.

    Readers who happen to agree give too short an interval. So does a sample of so many independent `cases` on which
    the arms hardly ever differ: no claim rests on less than a case, and a margin allows for cases that the sample
    lacks, in which only the first arm goes wholly wrong. No such gap can be beyond the `widest`.
    """
    estimate = replace(possible(gap.mean.estimate(level), widest), judged_against=(0.0, -margin) if margin else (0.0,))
    z, value = NormalDist().inv_cdf(1 - cautious_tail(level)), gap.mean.value

    def cautious(unseen: float, growth: float) -> Bounded:
        one_case = 1 / (cases * growth)
        least = one_case * (_OF_A_CASE_IN_AN_AUC if measure == "auc" else 1.0)
        reach = z * max(math.sqrt(gap.mean.fixed_variance / growth + unseen * one_case**2), least)
        return value, value - reach, value + reach

    within = decide(estimate, -margin, partial(cautious, UNSEEN_BY_ONE)) if margin else None
    return Difference(gap, estimate, decide(estimate, 0.0, partial(cautious, 0.0)), within)


def adjusted(differences: Sequence[Difference], level: float) -> list[Difference]:
    """Return several pairs' differences in one measure, with Holm's adjustment of both kinds of verdict."""
    if len(differences) < 2:
        return list(differences)
    equal = holm([each.p for each in differences])
    worse = holm([each.gap.mean.p(each.within_margin.bound) if each.within_margin else None for each in differences])

    def checked(difference: Difference, p: float | None, p_of_margin: float | None) -> Difference:
        def could_be_chance(verdict: Verdict) -> bool:
            return ((p_of_margin if verdict.bound else p) or 0.0) >= 1 - level

        return replace(difference, p_adjusted=p).doubted(Doubt.MULTIPLICITY, could_be_chance)

    return list(map(checked, differences, equal, worse))
