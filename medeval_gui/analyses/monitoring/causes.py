"""Where a change lies among the scanners, sites or wards, and how much of it their shares explain."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from medeval_gui.analyses.monitoring.charts import Chart, Measure
from medeval_gui.analyses.monitoring.periods import Period
from medeval_gui.stats.control_limits import Tally, log_odds
from medeval_gui.stats.estimate import normal_quantile
from medeval_gui.stats.ranking import Floats, Integers
from medeval_gui.study.monitoring.counted import Mix

MOSTLY, PARTLY = 0.75, 0.25
"""Shares of a change that the case mix explains."""
_CHANCE = 0.02
"""Of naming a place where the change is the same everywhere."""
_OWN_SPREAD = 0.05
"""By which one value's log odds may ordinarily move apart from the others'."""
_NEW = 0.2
"""A value is new if its share of the baseline's cases was less than this of its present one, and they were few."""
_FEW = 20
_AS_WELL = 0.85


@dataclass(frozen=True)
class Shift:
    before: float
    now: float


@dataclass(frozen=True)
class Place:
    column: str
    values: tuple[str, ...]
    inside: Shift
    elsewhere: Shift | None
    is_new: bool
    """The baseline had hardly any of its cases, so `inside.before` is that of all."""
    strength: float

    def holds(self, other: "Place") -> bool:
        return self.column == other.column and {*other.values} <= {*self.values}


@dataclass(frozen=True)
class MixEffect:
    column: str
    expected: float
    """The share that the present cases would have if each value had kept its baseline's."""
    explained: float
    """Of the change."""
    unseen: float
    """The share of the present cases whose values are new, and which were given the whole baseline's rate."""


def causes(
    chart: Chart, series: int, periods: Sequence[Period], direction: int, mixes: Sequence[Mix]
) -> tuple[list[Place], list[MixEffect]]:
    """Return where the change in these periods lies, and each column's effect, the largest first.

    There are several places where another column's values fit about as well, as where one ward has its own scanner.
    """
    if chart.by_value is None or not chart.baseline_periods:
        return [], []
    places, effects = list[Place](), list[MixEffect]()
    for mix in mixes:
        then, now = (chart.by_value(mix, own, series).whole().tally[:, 0] for own in (chart.baseline_periods, periods))
        if not (then.size.any() and now.size.any()):
            continue
        is_count = chart.measure is Measure.CASES
        is_new = (then.size < _FEW) & (then.size / then.size.sum() < _NEW * now.size / now.size.sum())
        found = _places(mix, then, now, direction, is_new, is_count=is_count)
        least = normal_quantile(1 - 2 * _CHANCE / (len(mixes) * len(mix.labels)))
        places += sorted((each for each in found if each.strength > least), key=lambda each: each.strength)[-1:]
        if not is_count:
            effects.append(_mix_effect(mix, then, now, is_new))
    effects.sort(key=lambda each: -each.explained)
    is_explained = effects and effects[0].explained >= MOSTLY  # another column's values would then only echo it
    places.sort(key=lambda each: -each.strength)
    return [each for each in places if each.strength >= _AS_WELL * places[0].strength and not is_explained], effects


def place_of(chart: Chart, series: int, periods: Sequence[Period]) -> Place:
    """Return the one value whose own chart raised a signal."""
    assert chart.mix
    assert chart.by_value
    then, now = (chart.by_value(chart.mix, own, 0).whole().tally[:, 0] for own in (chart.baseline_periods, periods))
    rest = np.flatnonzero(np.arange(len(now.hits)) != series)
    return Place(chart.mix.column, (chart.mix.labels[series],), *_shifts(then, now, np.array([series]), rest), False, 0)


def _places(
    mix: Mix, then: Tally, now: Tally, direction: int, is_new: np.typing.NDArray[np.bool], *, is_count: bool
) -> Iterator[Place]:
    """Yield the values that changed most, one more each time, where the rest changed by less than half as much."""
    present = np.flatnonzero((now.size > 0) & ((now.hits + then.hits > 0) | (not is_count)))
    overall = _sum(then, np.arange(len(then.hits)))
    # Several values together would else seem to change where only their shares did.
    factor = np.where(
        is_count | (then.size == 0), 1, now.size / now.size.sum() * then.size.sum() / then.size.clip(1e-9)
    )
    weighed = Tally(
        then.hits * factor, then.others * factor, then.hit_variance * factor**2, then.other_variance * factor**2
    )
    for among, are_new in ((present[is_new[present]], True), (present[~is_new[present]], False)):
        (before, earlier), (after, variance) = log_odds(overall if are_new else then[among]), log_odds(now[among])
        least = direction * (after - before) - 2 * np.sqrt(variance + earlier)
        order = among[np.argsort(-least)][: np.count_nonzero(least > 0)]  # each must itself have changed
        for count in range(1, min(len(order) + 1, len(present))):
            chosen, rest = order[:count], np.setdiff1d(present, order[:count])
            was = overall if are_new else _sum(weighed, chosen)
            own, own_variance = _change(was, _sum(now, chosen), direction)
            other, other_variance = _change(_sum(weighed, rest), _sum(now, rest), direction)
            if own > 0 and other < own / 2 and _sum(then, rest).size > 0:
                strength = (own - other) / np.sqrt(own_variance + other_variance + 2 * _OWN_SPREAD**2)
                inside, elsewhere = _shifts(then, now, chosen, rest, is_count=is_count)
                inside = Shift(float(overall.share), inside.now) if are_new else inside
                yield Place(
                    mix.column, tuple(mix.labels[each] for each in chosen), inside, elsewhere, are_new, strength
                )


def _shifts(
    then: Tally, now: Tally, chosen: Integers, rest: Integers, *, is_count: bool = False
) -> tuple[Shift, Shift | None]:
    """Return that of the chosen values, and of the rest. For a count, each value has the same days beside it."""
    inside, elsewhere = (
        Shift(*(float(_sum(tally, values).share) * (len(values) if is_count else 1) for tally in (then, now)))
        for values in (chosen, rest)
    )
    return inside, None if np.isnan(elsewhere.before + elsewhere.now) else elsewhere


def _change(then: Tally, now: Tally, direction: int) -> tuple[float, float]:
    """Return that of the log odds in this direction, with its variance."""
    (before, first), (after, second) = log_odds(then), log_odds(now)
    return float(direction * (after - before)), float(first + second)


def _sum(tally: Tally, values: Integers) -> Tally:
    return Tally(*(np.asarray(part[values].sum()) for part in tally.parts))


def _mix_effect(mix: Mix, then: Tally, now: Tally, is_new: np.typing.NDArray[np.bool]) -> MixEffect:
    before, after = (float(each.hits.sum() / each.size.sum()) for each in (then, now))
    shares: Floats = np.where(is_new | (then.size == 0), before, then.share)
    expected = float(shares @ now.size / now.size.sum())
    explained = (expected - before) / (after - before) if after != before else 0.0
    return MixEffect(mix.column, expected, explained, float(now.size[is_new].sum() / now.size.sum()))
