"""A chart: shares in an era's periods, their baseline, and the periods that leave its limits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from medeval_gui.analyses.monitoring.periods import Era, Period
from medeval_gui.stats.control_limits import Pool, Reference, Tally
from medeval_gui.stats.ranking import Floats, Integers
from medeval_gui.study.monitoring.counted import Mix
from medeval_gui.study.monitoring.periods import Span


class Measure(StrEnum):
    """In the order in which the signals of one period are listed."""

    NO_RESULT = "no_result_rate"
    POSITIVE = "positive_rate"
    SENSITIVITY = "sensitivity"
    SPECIFICITY = "specificity"
    PPV = "ppv"
    NPV = "npv"
    SCORES = "score_distribution"
    CASES = "cases"
    MIX = "case_mix"

    @property
    def needs_truth(self) -> bool:
        return self in WITH_TRUTH


WITH_TRUTH = Measure.SENSITIVITY, Measure.SPECIFICITY, Measure.PPV, Measure.NPV
_YEARLY_CHANCE = {
    Measure.NO_RESULT: 0.02,
    Measure.POSITIVE: 0.035,
    Measure.SENSITIVITY: 0.075,
    Measure.SPECIFICITY: 0.015,
    Measure.PPV: 0.02,
    Measure.SCORES: 0.015,
    Measure.CASES: 0.008,
    Measure.MIX: 0.012,
}
_WITHIN_GROUPS = {False: 0.4, True: 0.25}
"""Of a measure's chance, without truth and with it, for all its charts of single scanners or wards together.

The chances add up to more than a tenth, since the charts overlap and their tests are cautious with few cases. They were
chosen by tests/benchmarks/signals.py, which measures the whole.
"""
_MONTHS_WITH_TRUTH = 1, 2, 3, 4, 6, 9, 12
_MOST_LOOKS_AT_TRUTH = 18
"""In a year. Those of neighbouring weeks pool nearly the same cases."""
_PERIODS_WITHOUT = {Span.WEEK: (1, 2, 4, 8), Span.MONTH: (1, 2, 4), Span.QUARTER: (1, 2)}


@dataclass(frozen=True, eq=False, repr=False)
class Chart:
    """Its series, on the first axis, share the measure's yearly chance of a false signal.

    With truth, a hit is an error, so that a fall in sensitivity is a rise here.
    """

    measure: Measure
    era: Era
    tally: Tally
    reference: Reference | None
    by_value: Callable[[Mix, Sequence[Period], int], Tally] | None = None
    """Returns one series in these periods, for each value of a column."""
    mix: Mix | None = None
    """The column whose values are its series."""
    sharing: int = 1
    """The number of columns that have such a chart."""
    judged: NDArray[np.bool] | bool = True
    """Which series, or which periods, may raise a signal."""
    set_aside: Sequence[Period] = ()
    """Those of the baseline's periods that lie too far from the others for the reference to rest on them."""
    restarts: tuple[date, ...] = ()
    """Periods up to one of these dates were dealt with, and are not pooled with later ones."""

    @property
    def directions(self) -> tuple[int, ...]:
        return (1,) if self.measure.needs_truth or self.measure is Measure.NO_RESULT else (1, -1)

    @property
    def is_within_groups(self) -> bool:
        return self.mix is not None and self.measure is not Measure.MIX

    @property
    def baseline_periods(self) -> list[Period]:
        """Those that its reference rests on."""
        own = self.era.periods[self.era.start : self.era.stop] if self.measure.needs_truth else self.era.units
        return [each for each in own if each not in self.set_aside]

    @cached_property
    def lengths(self) -> Sequence[int]:
        """The numbers of latest periods that are pooled at each look."""
        if self.measure.needs_truth:
            return sorted({1, *(max(round(months * self.era.span.in_a_year / 12), 1) for months in _MONTHS_WITH_TRUTH)})
        return _PERIODS_WITHOUT[self.era.span]

    def allowed(self, length: Integers | int = 1) -> Floats:
        """Return the chance below which a pool of so many periods is a signal."""
        series = float(len(self.tally.hits) * self.sharing)
        series /= 2 if self.measure is Measure.MIX and len(self.tally.hits) == 2 else 1  # one is the other's rest
        yearly = _YEARLY_CHANCE[self.measure] * (
            _WITHIN_GROUPS[self.measure.needs_truth] if self.is_within_groups else 1
        )
        looks = min(self.era.span.in_a_year, _MOST_LOOKS_AT_TRUTH if self.measure.needs_truth else 52)
        of_a_look = yearly / (looks * len(self.directions) * series)
        # Pools overlap, so each may have more than its even part.
        if self.measure.needs_truth:
            return np.full(np.shape(length), of_a_look / 2)
        return np.where(np.equal(length, 1), 0.7, 0.35) * of_a_look

    def restart(self, place: int) -> int:
        """Return the first period after those that were dealt with before this one."""
        periods = self.era.periods
        done = [when for when in self.restarts if when < periods[place].first]
        return sum(each.first <= max(done) for each in periods) if done else 0

    def earliest(self, place: int) -> int:
        """Return the first period that may be pooled with this one."""
        return max(self.era.stop, self.restart(place))

    @cached_property
    def windows(self) -> tuple[Integers, Integers]:
        """The starts and stops of the pools of every period after the baseline."""
        places = range(self.era.stop, len(self.era.periods))
        ends = [
            (start, place + 1)
            for place, earliest in zip(places, map(self.earliest, places), strict=True)
            for start in dict.fromkeys(max(place + 1 - length, earliest) for length in self.lengths)
        ]
        starts, stops = np.array(ends, np.int64).reshape(-1, 2).T
        return starts, stops

    def pools(self, starts: Integers, stops: Integers) -> Pool:
        return self.tally.pooled(starts, stops, self.era.run)

    @cached_property
    def flags(self) -> NDArray[np.int8]:
        """For each series and period: 1 or -1 where a pool that ends with it is beyond a limit, and else 0."""
        flags, (starts, stops) = np.zeros(self.tally.hits.shape, np.int8), self.windows
        if self.reference is None or not len(starts):
            return flags
        pools, centre = self.pools(starts, stops), self.reference.share[:, None]
        latest = self.tally.share[:, stops - 1] - centre
        for direction in self.directions:
            beyond = self.reference.chance(pools, direction) < self.allowed(stops - starts)
            # The period itself must take part, or one bad month would also flag the next three.
            part = -np.inf if self.measure.needs_truth else direction * (pools.tally.share - centre) / 2
            series, window = np.nonzero(beyond & (direction * latest >= part))
            flags[series, stops[window] - 1] = direction
        return (flags * self.judged).astype(np.int8)

    @cached_property
    def limits(self) -> tuple[Floats, Floats]:
        """The lower and upper of each single period, and NaN where there is none."""
        places = np.arange(len(self.era.periods))
        lower, upper = (
            self.reference.limit(self.pools(places, places + 1), self.allowed(), direction)
            if self.reference and direction in self.directions
            else np.full(self.tally.hits.shape, np.nan)
            for direction in (-1, 1)
        )
        lower[:, : self.era.start] = upper[:, : self.era.start] = np.nan
        return lower, upper

    @cached_property
    def excess(self) -> Floats:
        """For each period, the first series' hits since the baseline beyond those that its share would give."""
        assert self.reference
        extra = self.tally.hits[0] - self.reference.share[0] * self.tally.size[0]
        return np.where(np.arange(len(extra)) < self.era.stop, 0, extra).cumsum()

    @cached_property
    def excess_limit(self) -> Floats:
        """For each period, the least excess at which one of its pools is a signal; NaN where none could be."""
        assert self.reference
        (starts, stops), least = self.windows, np.full(len(self.era.periods), np.nan)
        pools = self.pools(starts, stops)
        room = (self.reference.limit(pools, self.allowed(stops - starts), 1) - self.reference.share) * pools.tally.size
        np.fmin.at(least, stops - 1, np.append(0, self.excess)[starts] + room[0])
        return np.where(self.tally.size[0] > 0, least, np.nan)
