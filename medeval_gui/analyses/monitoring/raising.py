"""Raising signals: from the flagged periods of charts and goals to runs, with their dates, sizes and places."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

import numpy as np

from medeval_gui.analyses.monitoring.accuracy import Accuracy
from medeval_gui.analyses.monitoring.causes import Place, Shift, causes, place_of
from medeval_gui.analyses.monitoring.charts import Chart, Measure
from medeval_gui.analyses.monitoring.signals import GOAL, Signal
from medeval_gui.stats.ranking import Integers
from medeval_gui.study.monitoring.counted import Mix

_LONGEST_PAUSE = 2
"""Periods within the limits that do not end a signal."""
_TELLING = 20
"""Cases after a signal's last period that can show its end."""


class _Stretch(NamedTuple):
    chance: float
    raised: int
    start: int
    last: int
    chart: Chart
    series: int
    direction: int


def chart_signals(charts: Sequence[Chart], model: int | None, mixes: Sequence[Mix]) -> Iterator[Signal]:
    """Yield those of one measure. The first chart is of all cases, and any others are within a column's values."""
    main, *within = charts
    for directions in [main.directions] if main.measure in (Measure.SCORES, Measure.MIX) else zip(main.directions):
        local = [
            _stretch(chart, series, direction, places)
            for chart in within
            for direction in directions
            for series in np.flatnonzero((chart.flags == direction).any(axis=1)).tolist()
            for places in _runs(chart, np.flatnonzero(chart.flags[series] == direction).tolist())
        ]
        signals = [
            _overall(main, places, directions, local, model, mixes)
            for places in _runs(main, np.flatnonzero(np.isin(main.flags, directions).any(axis=0)).tolist())
        ]
        for stretch in sorted(local, key=lambda each: each.chance):
            if own := _local(main, stretch, signals, model, mixes):
                signals.append(own)
        yield from signals


def accuracy_signals(accuracy: Accuracy, charts: Sequence[Chart], model: int, mixes: Sequence[Mix]) -> Iterator[Signal]:
    """Yield those of its charts, with the measure itself in place of its errors."""
    for signal in chart_signals(charts, model, mixes):
        start = accuracy.era.periods.index(signal.periods[0])
        if not (pooled := accuracy.pooled(start, start + len(signal.periods))):
            continue  # a sample has no case of one call in these periods
        assert accuracy.baseline
        shift = Shift(accuracy.baseline.estimate.bounded()[0], pooled.estimate.bounded()[0])
        if place := signal.place:
            place = replace(place, inside=_rest(place.inside), elsewhere=place.elsewhere and _rest(place.elsewhere))
        effects = [replace(each, expected=_right_share(each.expected)) for each in signal.effects]
        signal = replace(signal, afterwards=None if signal.afterwards is None else _right_share(signal.afterwards))
        yield replace(signal, era=accuracy.era, shift=shift, pooled=pooled, place=place, effects=effects)


def goal_signals(accuracy: Accuracy, chart: Chart, model: int) -> Iterator[Signal]:
    """Yield the runs of periods whose pooled interval lies below the goal.

    A baseline is also judged as a whole, and on any worse periods at its end.
    """
    era, goal, usable = accuracy.judged, accuracy.goal, accuracy.usable
    if goal is None:
        return
    pools = {place: accuracy.up_to(place, chart.restart(place)) for place in usable if place >= era.start}
    if in_baseline := [place for place in usable if era.start <= place < era.stop]:
        last, whole = in_baseline[-1], accuracy.pooled(era.start, era.stop)
        if not chart.restart(last):
            pools[last] = next(filter(accuracy.is_below, (whole, pools[last], accuracy.worse_end)), None)
    below = {place: pooled for place, pooled in pools.items() if pooled and accuracy.is_below(pooled)}
    for places in _runs(chart, list(below)):
        whole = accuracy.pooled(era.periods.index(below[places[0]].periods[0]), places[-1] + 1)
        pooled = whole if whole and accuracy.is_below(whole) else below[places[-1]]  # better periods lie between
        shift, raised = Shift(goal, pooled.estimate.bounded()[0]), era.periods[places[0]]
        signal = Signal(accuracy.measure, model, accuracy.era, pooled.periods, raised, shift, True, GOAL, pooled=pooled)
        later = accuracy.pooled(places[-1] + 1, len(era.periods))
        yield _with_its_sequel(signal, later.estimate.value if later and later.cases >= _TELLING else None)


def _runs(chart: Chart, flagged: Sequence[int]) -> list[list[int]]:
    """Return these periods in runs. A long pause ends one, and so does a response."""
    runs: list[list[int]] = []
    has_cases = chart.tally.size.sum(axis=0) > 0
    for place in flagged:
        last = runs[-1][-1] if runs else None
        if last is not None and has_cases[last + 1 : place].sum() <= _LONGEST_PAUSE and chart.restart(place) <= last:
            runs[-1].append(place)
        else:
            runs.append([place])
    return runs


def _overall(
    main: Chart,
    places: list[int],
    directions: Sequence[int],
    local: Sequence[_Stretch],
    model: int | None,
    mixes: Sequence[Mix],
) -> Signal:
    """Return the signal of a run on the chart of all cases. Its dates are those of the series that is furthest out."""
    stretches = (
        _stretch(main, series, direction, places)
        for direction in directions
        for series in np.flatnonzero((main.flags[:, places] == direction).any(axis=1)).tolist()
    )
    own = min(stretches, key=lambda each: each.chance)
    signal = _signal(main, own, model)
    if main.mix:
        return replace(signal, column=main.mix.column, value=main.mix.labels[own.series])
    found, effects = causes(main, own.series, signal.periods, own.direction, mixes)
    # A scanner's own chart may have shown it first.
    raised = min([own.raised, *(each.raised for each in local if own.start <= each.raised <= own.last)])
    signal = replace(signal, raised=main.era.periods[raised], effects=effects)
    return replace(signal, place=next(iter(found), None), other_places=found[1:])


def _local(
    main: Chart, stretch: _Stretch, others: Sequence[Signal], model: int | None, mixes: Sequence[Mix]
) -> Signal | None:
    """Return the signal of one value's chart, unless one of the others has told of it."""
    periods = main.era.periods[stretch.start : stretch.last + 1]
    place = place_of(stretch.chart, stretch.series, periods)
    found, _ = causes(main, 0, periods, stretch.direction, mixes)
    if meanwhile := [each for each in others if each.first <= periods[-1].last and periods[0].first <= each.last]:
        is_named = any(own.holds(place) for each in meanwhile for own in (each.place, *each.other_places) if own)
        if is_named or not (found and found[0].holds(place)):
            return None
    also = [each for each in found if each.column != place.column]
    return _signal(main, stretch, model, place, also)


def _signal(
    main: Chart, stretch: _Stretch, model: int | None, place: Place | None = None, also: Sequence[Place] = ()
) -> Signal:
    """Return that of a stretch. It has a `place` where it is of that value's own chart."""
    assert main.reference
    era, shown, own = main.era, 0 if place else stretch.series, slice(stretch.start, stretch.last + 1)
    shift = Shift(float(main.reference.share[shown]), float(main.tally[shown, own].whole().tally.share[0]))
    signal = Signal(main.measure, model, era, era.periods[own], era.periods[stretch.raised], shift, True, series=shown)
    signal = replace(signal, place=place, other_places=also, is_local=place is not None)
    if stretch.start == era.stop and not place:
        kept = max((each.first for each in main.baseline_periods), default=date.min)
        signal = replace(signal, foreshadowed=next((each for each in main.set_aside if each.first > kept), None))
    later = stretch.chart.tally[stretch.series, stretch.last + 1 :].whole().tally
    return _with_its_sequel(signal, float(later.share[0]) if sum(later.as_cases[:2]) >= _TELLING else None)


def _with_its_sequel(signal: Signal, afterwards: float | None) -> Signal:
    """Return it with what followed. It has ended if less than half of its change is left."""
    if afterwards is None:
        return signal
    before, now = signal.own_shift.before, signal.own_shift.now
    return replace(
        signal, afterwards=afterwards, goes_on=(afterwards - before) * (now - before) >= (now - before) ** 2 / 2
    )


def _stretch(chart: Chart, series: int, direction: int, places: Sequence[int]) -> _Stretch:
    """Return the likeliest first and last period of the change that raised this run."""
    reference, raised, last = chart.reference, places[0], places[-1]
    assert reference

    def furthest(starts: Integers, stops: Integers) -> tuple[int, int]:
        starts, stops = (each.ravel() for each in np.meshgrid(starts, stops))
        has_ends = (chart.tally.size[series, starts] > 0) & (chart.tally.size[series, stops - 1] > 0)
        best = np.where(has_ends, direction * reference.distance(chart.pools(starts, stops))[series], -np.inf).argmax()
        return int(starts[best]), int(stops[best]) - 1

    earliest = max(chart.earliest(raised), raised + 1 - max(chart.lengths))
    start, _ = furthest(np.arange(earliest, raised + 1), np.array([last + 1]))
    if chart.measure.needs_truth:  # its pools stay beyond the limit for a while after the errors have stopped
        start, last = furthest(np.arange(earliest, raised + 1), np.array(places) + 1)
        while later := [place for place in places if place > last]:
            anew = replace(chart, restarts=(*chart.restarts, chart.era.periods[last].last))
            if not anew.flags[series, later].any():
                break
            _, last = furthest(np.array([last + 1]), np.array(later) + 1)
    chance = reference.chance(chart.pools(np.array([start]), np.array([last + 1])), direction)[series, 0]
    return _Stretch(float(chance), raised, start, last, chart, series, direction)


def _rest(shift: Shift) -> Shift:
    return Shift(_right_share(shift.before), _right_share(shift.now))


def _right_share(errors: float) -> float:
    """Return the measure for that share of errors, without the trace by which an empty cell keeps its weight."""
    return round(1 - errors, 6)
