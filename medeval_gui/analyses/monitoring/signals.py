"""Signals: runs of periods beyond a limit or below a goal, and whether anyone has dealt with them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

import numpy as np

from medeval_gui.analyses.monitoring.accuracy import Accuracy, Pooled
from medeval_gui.analyses.monitoring.causes import MixEffect, Place, Shift, causes, place_of
from medeval_gui.analyses.monitoring.charts import Chart, Measure
from medeval_gui.analyses.monitoring.periods import Era, Period
from medeval_gui.stats.ranking import Integers
from medeval_gui.study.monitoring.counted import Mix
from medeval_gui.study.monitoring.question import Baseline, Response

BASELINE, GOAL = "baseline", "goal"
_LONGEST_PAUSE = 2
"""Periods within the limits that do not end a signal."""
_GROWN = 1.5
_SOON = 63
"""Days."""
_TELLING = 20
"""Cases after a signal's last period that can show its end."""


@dataclass(frozen=True, eq=False, repr=False)
class Signal:
    measure: Measure
    model: int | None
    """`None` for the number of cases and the case mix."""
    era: Era
    periods: Sequence[Period]
    """From where the change seems to begin to the last that shows it."""
    raised: Period
    shift: Shift
    """Of the chart's share over those periods, or of the measure where it needs truth. Against a goal, from that."""
    goes_on: bool
    """No later periods show that it has ended."""
    against: str = BASELINE
    column: str | None = None
    value: str | None = None
    """These two name the share of the case mix that changed most."""
    series: int = 0
    place: Place | None = None
    other_places: Sequence[Place] = ()
    """In other columns, which fit about as well."""
    is_local: bool = False
    """Only that place's own chart shows it."""
    effects: Sequence[MixEffect] = ()
    pooled: Pooled | None = None
    by_sample: Pooled | None = None
    """Where only the other truths of these periods raise it: what the drawn sample gives."""
    continues: "Signal | None" = None
    """The one just before it, which was dealt with."""
    afterwards: float | None = None
    """The share or measure in all later periods together, where they have enough cases."""
    answer: Response | None = None
    ended_by: Baseline | None = None

    @property
    def first(self) -> date:
        return self.periods[0].first

    @property
    def last(self) -> date:
        return self.periods[-1].last

    @property
    def is_open(self) -> bool:
        return (self.answer is None or self.has_grown) and self.ended_by is None

    @property
    def origin(self) -> "Signal":
        """The first of those that it continues, or itself."""
        return self.continues.origin if self.continues else self

    def follows(self, other: "Signal") -> bool:
        """Return whether it is the same change, seen again right after the other was dealt with."""
        same = all(
            getattr(self, name) == getattr(other, name)
            for name in ("measure", "model", "column", "against", "rose", "era")
        )
        return same and other.answer is not None and other.goes_on and 0 < (self.first - other.last).days < _SOON

    @property
    def has_grown(self) -> bool:
        """Whether files that came after its response have made it much larger than it then was."""
        before, seen = self.own_shift.before, self.answer.seen if self.answer else None
        return seen is not None and abs(self.own_shift.now - before) > _GROWN * abs(seen - before)

    @property
    def own_shift(self) -> Shift:
        """That of the chart which raised it."""
        return self.place.inside if self.place and self.is_local else self.shift

    @property
    def rose(self) -> bool:
        return self.own_shift.now > self.own_shift.before

    def response(self, when: date, text: str) -> Response:
        """Return the record of what was done, which closes it."""
        subject = self.measure.value, self.model, self.column, self.against
        return Response(when, text, *subject, self.first, self.last, self.own_shift.now)

    def answered(self, responses: Sequence[Response]) -> "Signal":
        own = responses_to(responses, self.measure, self.model, self.column, self.against)
        covering = [each for each in own if each.first <= self.last and self.periods[-1].first <= each.last]
        return replace(self, answer=covering[-1]) if covering else self


def responses_to(
    responses: Sequence[Response], measure: Measure, model: int | None, column: str | None, against: str = BASELINE
) -> list[Response]:
    return [
        each
        for each in responses
        if (each.measure, each.model, each.column, each.against) == (measure, model, column, against)
    ]


def chart_signals(charts: Sequence[Chart], model: int | None, mixes: Sequence[Mix]) -> Iterator[Signal]:
    """Yield those of one measure. The first chart is of all cases, and any others are within a column's values."""
    main = charts[0]
    has_one_series = main.measure not in (Measure.SCORES, Measure.MIX)
    for directions in zip(main.directions) if has_one_series else [main.directions]:
        flagged = np.any([np.isin(each.flags, directions).any(axis=0) for each in charts], axis=0)
        for places in _runs(main, np.flatnonzero(flagged).tolist()):
            yield _signal(charts, places, directions, model, mixes)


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
        effects = [replace(each, expected=1 - each.expected) for each in signal.effects]
        signal = replace(signal, afterwards=None if signal.afterwards is None else 1 - signal.afterwards)
        yield replace(signal, era=accuracy.era, shift=shift, pooled=pooled, place=place, effects=effects)


def goal_signals(accuracy: Accuracy, chart: Chart, model: int) -> Iterator[Signal]:
    """Yield the runs of periods whose pooled interval lies below the goal. A baseline is judged once, as a whole."""
    era, goal, usable = accuracy.judged, accuracy.goal, accuracy.usable
    if goal is None:
        return
    pools = {place: accuracy.up_to(place, chart.earliest(place)) for place in usable if place >= era.stop}
    if in_baseline := [place for place in usable if era.start <= place < era.stop]:
        pools = {in_baseline[-1]: accuracy.pooled(era.start, era.stop) if pools else accuracy.latest} | pools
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
        if last is not None and has_cases[last + 1 : place].sum() <= _LONGEST_PAUSE and chart.earliest(place) <= last:
            runs[-1].append(place)
        else:
            runs.append([place])
    return runs


def _signal(
    charts: Sequence[Chart], places: list[int], directions: Sequence[int], model: int | None, mixes: Sequence[Mix]
) -> Signal:
    """Return that of a run. Its dates are those of the series that is furthest out."""
    main = charts[0]
    flagged = (
        (chart, series, direction)
        for chart in charts
        for direction in directions
        for series in np.flatnonzero((chart.flags[:, places] == direction).any(axis=1)).tolist()
    )
    stretches = [_stretch(*each, places) for each in flagged]
    _, start, last, chart, series, direction = min(stretches, key=lambda each: each.chance)
    is_local = all(each.chart is not main for each in stretches)
    periods, shown = main.era.periods[start : last + 1], series if chart is main else 0
    assert main.reference
    shift = Shift(float(main.reference.share[shown]), float(main.tally[shown, start : last + 1].whole().tally.share[0]))
    signal = Signal(main.measure, model, main.era, periods, main.era.periods[places[0]], shift, True, series=shown)
    found, effects = causes(main, shown, periods, direction, mixes)
    if main.mix:
        signal = replace(signal, column=main.mix.column, value=main.mix.labels[shown])
    elif is_local:
        place = place_of(chart, series, periods)
        others = [each for each in found if each.column != place.column]
        signal = replace(signal, place=place, other_places=others, is_local=True)
    else:
        signal = replace(signal, place=next(iter(found), None), other_places=found[1:], effects=effects)
    later = (chart.tally[series] if is_local else main.tally[shown])[last + 1 :].whole().tally
    return _with_its_sequel(signal, float(later.share[0]) if sum(later.as_cases[:2]) >= _TELLING else None)


def _with_its_sequel(signal: Signal, afterwards: float | None) -> Signal:
    """Return it with what followed. It has ended if less than half of its change is left."""
    if afterwards is None:
        return signal
    before, now = signal.own_shift.before, signal.own_shift.now
    return replace(
        signal, afterwards=afterwards, goes_on=(afterwards - before) * (now - before) >= (now - before) ** 2 / 2
    )


class _Stretch(NamedTuple):
    chance: float
    start: int
    last: int
    chart: Chart
    series: int
    direction: int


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
    return _Stretch(float(chance), start, last, chart, series, direction)


def _rest(shift: Shift) -> Shift:
    return Shift(1 - shift.before, 1 - shift.now)
