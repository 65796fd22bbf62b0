"""Signals: runs of periods beyond a limit or below a goal, and whether anyone has dealt with them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from medeval_gui.analyses.monitoring.accuracy import Accuracy, Pooled
from medeval_gui.analyses.monitoring.causes import MixEffect, Place, Shift, causes, place_of
from medeval_gui.analyses.monitoring.charts import Chart, Measure
from medeval_gui.analyses.monitoring.periods import Era, Period
from medeval_gui.results.verdict import Outcome
from medeval_gui.study.monitoring.counted import Mix
from medeval_gui.study.monitoring.question import Baseline, Response

BASELINE, GOAL = "baseline", "goal"
_LONGEST_PAUSE = 2
"""Periods within the limits that do not end a signal."""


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
    """No later period has been judged."""
    against: str = BASELINE
    column: str | None = None
    value: str | None = None
    """These two name the share of the case mix that changed most."""
    series: int = 0
    place: Place | None = None
    is_local: bool = False
    """Only that place's own chart shows it."""
    effects: Sequence[MixEffect] = ()
    pooled: Pooled | None = None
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
        return self.answer is None and self.ended_by is None

    @property
    def rose(self) -> bool:
        shift = self.place.inside if self.place and self.is_local else self.shift
        return shift.now > shift.before

    def response(self, when: date, text: str) -> Response:
        """Return the record of what was done, which closes it."""
        return Response(when, text, self.measure.value, self.model, self.column, self.against, self.first, self.last)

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


def accuracy_signals(accuracy: Accuracy, chart: Chart, model: int, mixes: Sequence[Mix]) -> Iterator[Signal]:
    """Yield those of its chart, with the measure itself in place of its errors."""
    for signal in chart_signals([chart], model, mixes):
        start = list(chart.era.periods).index(signal.periods[0])
        pooled = accuracy.pooled(start, start + len(signal.periods))
        assert pooled
        assert accuracy.baseline
        shift = Shift(accuracy.baseline.estimate.bounded()[0], pooled.estimate.bounded()[0])
        if place := signal.place:
            place = replace(place, inside=_rest(place.inside), elsewhere=place.elsewhere and _rest(place.elsewhere))
        effects = [replace(each, expected=1 - each.expected) for each in signal.effects]
        yield replace(signal, era=accuracy.era, shift=shift, pooled=pooled, place=place, effects=effects)


def goal_signals(accuracy: Accuracy, chart: Chart, model: int) -> Iterator[Signal]:
    """Yield the runs of periods whose pooled interval lies below the goal. A baseline is judged once, as a whole."""
    era, goal, usable = accuracy.judged, accuracy.goal, accuracy.usable
    if goal is None:
        return
    pools = {place: accuracy.up_to(place, chart.earliest(place)) for place in usable if place >= era.stop}
    pools = pools or ({usable[-1]: accuracy.latest} if usable else {})
    below = {
        place: pooled
        for place, pooled in pools.items()
        if pooled and pooled.against(goal, accuracy.intervals.level).outcome is Outcome.BELOW
    }
    for places in _runs(chart, list(below)):
        pooled = accuracy.pooled(list(era.periods).index(below[places[0]].periods[0]), places[-1] + 1)
        assert pooled
        if pooled.against(goal, accuracy.intervals.level).outcome is not Outcome.BELOW:
            pooled = below[places[-1]]  # better periods lie between
        shift, raised = Shift(goal, pooled.estimate.bounded()[0]), era.periods[places[0]]
        yield Signal(
            accuracy.measure,
            model,
            accuracy.era,
            pooled.periods,
            raised,
            shift,
            places[-1] == usable[-1],
            GOAL,
            pooled=pooled,
        )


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
    main, raised, last = charts[0], places[0], places[-1]
    if main.measure.needs_truth:  # its pools stay beyond the limit for a while after the errors have stopped
        last = max(places, key=lambda place: main.excess[place])
    showing = [each for each in charts if np.isin(each.flags[:, places], directions).any()]
    starts = np.arange(max(main.earliest(raised), raised + 1 - max(main.lengths)), raised + 1)
    stops = np.full(len(starts), last + 1)
    candidates = []
    for chart in showing:
        assert chart.reference
        for direction in directions:
            chances = chart.reference.chance(chart.pools(starts, stops), direction)
            for series in np.flatnonzero((chart.flags[:, places] == direction).any(axis=1)).tolist():
                own = np.where(chart.tally.size[series, starts] > 0, chances[series], np.inf)
                at = len(starts) - 1 - int(own[::-1].argmin())
                candidates.append((float(own[at]), int(starts[at]), series, direction, chart))
    _, start, series, direction, chart = min(candidates, key=lambda each: each[0])
    is_local = main not in showing
    periods, shown = main.era.periods[start : last + 1], series if chart is main else 0
    assert main.reference
    shift = Shift(float(main.reference.share[shown]), float(main.tally[shown, start : last + 1].whole().tally.share[0]))
    place, effects = causes(main, shown, periods, direction, mixes)
    if is_local:
        place, effects = place_of(chart, series, periods), []
    goes_on = not (main.tally.size.any(axis=0) & np.any(np.atleast_2d(main.judged), axis=0))[last + 1 :].any()
    signal = Signal(main.measure, model, main.era, periods, main.era.periods[raised], shift, goes_on, series=shown)
    if main.mix:
        return replace(signal, column=main.mix.column, value=main.mix.labels[shown])
    return replace(signal, place=place, is_local=is_local, effects=effects)


def _rest(shift: Shift) -> Shift:
    return Shift(1 - shift.before, 1 - shift.now)
