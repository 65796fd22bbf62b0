"""Scores sorted once, with ties grouped, so that any threshold costs one binary search.

With k distinct scores there are k + 1 *cuts*. Cut i has `values[:i]` on its low side.
"""

import math
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from medeval_gui.stats.counts import Counts

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]


class Rule(StrEnum):
    """A case is called positive where its score is ≥, >, ≤ or < the threshold."""

    GE = "ge"
    GT = "gt"
    LE = "le"
    LT = "lt"

    @property
    def high_is_positive(self) -> bool:
        return self in (Rule.GE, Rule.GT)

    @property
    def equal_goes_high(self) -> bool:
        """Whether a score at the threshold is grouped with the scores above it."""
        return self in (Rule.GE, Rule.LT)

    @property
    def mirrored(self) -> "Rule":
        return {Rule.GE: Rule.LE, Rule.LE: Rule.GE, Rule.GT: Rule.LT, Rule.LT: Rule.GT}[self]


@dataclass(frozen=True, eq=False)
class Ranking:
    values: Floats
    """The distinct scores, ascending."""
    diseased_below: Integers
    """For each cut, the diseased cases on its low side."""
    healthy_below: Integers

    @property
    def diseased(self) -> int:
        return int(self.diseased_below[-1])

    @property
    def healthy(self) -> int:
        return int(self.healthy_below[-1])

    def cut(self, threshold: float, rule: Rule) -> int:
        return int(self.values.searchsorted(threshold, "left" if rule.equal_goes_high else "right"))

    def counts(self, threshold: float, rule: Rule) -> Counts:
        return self.counts_at(self.cut(threshold, rule), rule)

    def counts_at(self, cut: int, rule: Rule) -> Counts:
        tp, fp = int(self.diseased_below[cut]), int(self.healthy_below[cut])
        if rule.high_is_positive:
            tp, fp = self.diseased - tp, self.healthy - fp
        return Counts(tp, self.diseased - tp, fp, self.healthy - fp)

    def positives(self, rule: Rule) -> tuple[Integers, Integers]:
        """True and false positives at every cut."""
        if rule.high_is_positive:
            return self.diseased - self.diseased_below, self.healthy - self.healthy_below
        return self.diseased_below, self.healthy_below

    def threshold(self, cut: int, rule: Rule) -> float:
        """The observed score that makes this cut, or a round number past the end if none does."""
        index = cut if rule.equal_goes_high else cut - 1
        if 0 <= index < len(self.values):
            return float(self.values[index])
        return self.past_end(upward=index > 0)

    def next_threshold(self, threshold: float, rule: Rule, steps: int) -> float:
        """The threshold that many observed scores further up, or down if `steps` is negative."""
        return self.threshold(min(max(self.cut(threshold, rule) + steps, 0), len(self.values)), rule)

    def past_end(self, *, upward: bool) -> float:
        """A round number a little above the highest score, or below the lowest."""
        low, high = float(self.values[0]), float(self.values[-1])
        exponent = math.floor(math.log10(high - low or abs(high) or 1) - math.log10(20))
        if low.is_integer() and high.is_integer() and (high - low > 1 or len(self.values) <= 2):
            exponent = max(exponent, 0)
        step = Decimal(10) ** exponent
        sign, end = (1, high) if upward else (-1, -low)
        rounded = float((math.floor(Decimal(repr(end)) / step) + 1) * step)
        return sign * max(rounded, math.nextafter(end, math.inf)) + 0.0


def rank(diseased: Floats, healthy: Floats) -> Ranking:
    """From the scores of each class, at least one in all."""
    if min(diseased.min(initial=0), healthy.min(initial=0)) >= 0:
        scores, diseased_below = _sorted_together(diseased, healthy)
    else:
        low, low_marks = _sorted_together(-diseased[diseased < 0], -healthy[healthy < 0])
        high, high_marks = _sorted_together(diseased[diseased >= 0], healthy[healthy >= 0])
        scores, diseased_below = np.append(-low[::-1], high), np.concatenate([[0], low_marks[:0:-1], high_marks[1:]])
    diseased_below.cumsum(out=diseased_below)
    is_cut = np.ones(len(scores) + 1, bool)
    np.not_equal(scores[1:], scores[:-1], out=is_cut[1:-1])
    below = np.flatnonzero(is_cut)
    if len(below) < len(is_cut):
        scores, diseased_below = scores[is_cut[:-1]], diseased_below[is_cut]
    below -= diseased_below
    return Ranking(scores, diseased_below, below)


def _sorted_together(diseased: Floats, healthy: Floats) -> tuple[Floats, Integers]:
    """The scores, none of them negative; and after a leading 0, a 1 for each that is a diseased case's.

    Such numbers sort as their bits do, and their sign bit is spare. So the class rides along in one plain sort.
    """
    keys = np.empty(len(diseased) + len(healthy), np.uint64)
    np.left_shift(np.asarray(diseased, np.float64).view(np.uint64), 1, out=keys[: len(diseased)])
    np.left_shift(np.asarray(healthy, np.float64).view(np.uint64), 1, out=keys[len(diseased) :])
    keys[: len(diseased)] |= 1
    keys.sort()
    marks = np.zeros(len(keys) + 1, np.int64)
    np.bitwise_and(keys.view(np.int64), 1, out=marks[1:])
    keys >>= 1
    return keys.view(np.float64), marks
