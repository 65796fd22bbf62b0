"""Scores sorted once, with ties grouped, so that any threshold costs one binary search.

With k distinct scores there are k + 1 *cuts*. Cut i has `values[:i]` on its low side.
"""

import math
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from medeval_gui.stats.counts import Cases, Counts

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
_BLOCK = 16_384  # small enough to stay in the processor's cache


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

    def is_high(self, scores: Floats, threshold: float) -> NDArray[np.bool]:
        """Return which scores lie on the threshold's high side. NaN does not."""
        return scores >= threshold if self.equal_goes_high else scores > threshold

    @property
    def mirrored(self) -> "Rule":
        return {Rule.GE: Rule.LE, Rule.LE: Rule.GE, Rule.GT: Rule.LT, Rule.LT: Rule.GT}[self]


@dataclass(frozen=True, eq=False)
class Ranking:
    values: Floats
    """The distinct scores, ascending."""
    diseased_below: NDArray[Cases]
    """For each cut, the diseased cases on its low side."""
    healthy_below: NDArray[Cases]

    @property
    def diseased(self) -> Cases:
        return self.diseased_below.item(-1)

    @property
    def healthy(self) -> Cases:
        return self.healthy_below.item(-1)

    def cut(self, threshold: float, rule: Rule) -> int:
        # numpy's search lets go of the interpreter's lock so briefly that, in a job's loop, the window never gets it.
        return (bisect_left if rule.equal_goes_high else bisect_right)(self.values.data, threshold)

    def places(self) -> Integers:
        """Return, for each case in the order of the scores, its index in `values`. Each of those must have a case."""
        places = np.arange(len(self.values))
        if len(places) == self.diseased + self.healthy:
            return places
        return np.repeat(places, np.diff(self.diseased_below + self.healthy_below))

    def counts(self, threshold: float, rule: Rule) -> Counts:
        return self.counts_at(self.cut(threshold, rule), rule)

    def counts_at(self, cut: int, rule: Rule) -> Counts:
        tp, fp = self.diseased_below.item(cut), self.healthy_below.item(cut)
        if rule.high_is_positive:
            tp, fp = self.diseased - tp, self.healthy - fp
        return Counts(tp, self.diseased - tp, fp, self.healthy - fp)

    def counts_between(self, low: int, high: int) -> Counts:
        """Return the matrix of calling the cases between two cuts positive."""
        ill, well = (below.item(high) - below.item(low) for below in (self.diseased_below, self.healthy_below))
        return Counts(ill, self.diseased - ill, well, self.healthy - well)

    def positives(self, rule: Rule) -> tuple[Integers, Integers]:
        """Return the true and the false positives at every cut."""
        if rule.high_is_positive:
            return self.diseased - self.diseased_below, self.healthy - self.healthy_below
        return self.diseased_below, self.healthy_below

    def threshold(self, cut: int, rule: Rule) -> float:
        """Return the observed score that makes this cut, or a round number past the end if none does."""
        index = cut if rule.equal_goes_high else cut - 1
        if 0 <= index < len(self.values):
            return float(self.values[index])
        return self.past_end(upward=index > 0)

    def next_threshold(self, threshold: float, rule: Rule, steps: int) -> float:
        """Return the threshold that many observed scores further up, or down if `steps` is negative."""
        return self.threshold(min(max(self.cut(threshold, rule) + steps, 0), len(self.values)), rule)

    def past_end(self, *, upward: bool) -> float:
        """Return a round number a little above the highest score, or below the lowest."""
        low, high = float(self.values[0]), float(self.values[-1])
        exponent = math.floor(math.log10(high - low or abs(high) or 1) - math.log10(20))
        if low.is_integer() and high.is_integer() and (high - low > 1 or len(self.values) <= 2):
            exponent = max(exponent, 0)
        step = Decimal(10) ** exponent
        sign, end = (1, high) if upward else (-1, -low)
        rounded = float((math.floor(Decimal(repr(end)) / step) + 1) * step)
        return sign * max(rounded, math.nextafter(end, math.inf)) + 0.0


def rank(diseased: Floats, healthy: Floats) -> Ranking:
    """Return the ranking of the scores of each class, at least one in all."""
    return rank_rows(np.concatenate([diseased, healthy]), np.arange(len(diseased) + len(healthy)) < len(diseased))


def rank_rows(scores: Floats, is_diseased: NDArray[np.bool]) -> Ranking:
    if scores.min() >= 0:
        return _rank_magnitudes(scores, is_diseased)
    negative = scores < 0
    low, high = (_rank_magnitudes(scores[side], is_diseased[side]) for side in (negative, ~negative))
    return Ranking(
        np.append(-low.values[::-1], high.values),
        np.append(low.diseased - low.diseased_below[:0:-1], low.diseased + high.diseased_below),
        np.append(low.healthy - low.healthy_below[:0:-1], low.healthy + high.healthy_below),
    )


def _rank_magnitudes(scores: Floats, is_diseased: NDArray[np.bool]) -> Ranking:
    """Without their sign, numbers sort as their bits do. So the class takes the spare bit, and one plain sort does."""
    keys = np.asarray(scores, np.float64).view(np.uint64) << 1
    keys |= is_diseased
    keys.sort()
    diseased_below, healthy_below = np.zeros((2, len(keys) + 1), np.int64)
    distinct = diseased = 0
    for start in range(0, len(keys), _BLOCK):
        block = keys[start : start + _BLOCK]
        ill = block.view(np.int64) & 1
        ill[0] += diseased
        diseased = int(ill.cumsum(out=ill)[-1])
        bits = keys[start : start + _BLOCK + 1] >> 1
        is_last = np.ones(len(block), bool)  # of the rows with its score
        np.not_equal(bits[1:], bits[:-1], out=is_last[: len(bits) - 1])
        last = np.flatnonzero(is_last)
        cuts = slice(distinct + 1, distinct + 1 + len(last))
        bits.take(last, out=keys[distinct : distinct + len(last)], mode="clip")  # over keys that are done with
        ill.take(last, out=diseased_below[cuts], mode="clip")
        last += start + 1
        np.subtract(last, diseased_below[cuts], out=healthy_below[cuts])
        distinct += len(last)
    parts = keys[:distinct].view(np.float64), diseased_below[: distinct + 1], healthy_below[: distinct + 1]
    return Ranking(*(parts if 2 * distinct > len(keys) else map(np.copy, parts)))  # copies let the long arrays go
