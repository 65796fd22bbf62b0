"""The charts as figures: each period's value, the baseline shaded, its limits as a band, and the events."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from medeval_gui.analyses.monitoring.accuracy import Accuracy
from medeval_gui.analyses.monitoring.calls import TICKS_IN_A_DAY, quantiles
from medeval_gui.analyses.monitoring.charts import Chart, Measure
from medeval_gui.analyses.monitoring.model import ModelWatch
from medeval_gui.analyses.monitoring.periods import Era
from medeval_gui.analyses.monitoring.watch import Watch
from medeval_gui.analyses.monitoring.words import chart_name, score_text
from medeval_gui.present.figures import colours
from medeval_gui.present.figures.figure import Axis, Boxes, Dots, Figure, Label, Layer, Line, multiples, round_step
from medeval_gui.present.words.numbers import exact_text, level_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.stats.ranking import Floats
from medeval_gui.study.monitoring.periods import Span

_SIGNAL = colours.MODELS[1]
_TICKS = {Span.WEEK: 2.8, Span.MONTH: 3.6, Span.QUARTER: 3.6}
"""How many steps between labels fit the narrowest chart."""


@dataclass(frozen=True, eq=False)
class _Stretch:
    """What is drawn for one era. Each array has an entry for each of its periods, and NaN where there is none."""

    era: Era
    values: Floats
    centre: Floats | float = np.nan
    band: tuple[Floats, Floats] | None = None
    """A side without a limit is NaN, and runs to the edge."""
    bars: tuple[Floats, Floats] | None = None
    flagged: np.typing.NDArray[np.bool] | bool = False

    @property
    def places(self) -> Floats:
        return self.era.offset + np.arange(len(self.values), dtype=np.float64)


def share_figure(watch: Watch, charts: Sequence[Chart], series: int, say: Wording) -> Figure:
    """Return one series of a measure, from its chart in each era."""
    stretches = [
        _Stretch(
            chart.era,
            chart.tally.share[series],
            chart.reference.share[series] if chart.reference else np.nan,
            _down_to_zero(chart.limits[0][series], chart.limits[1][series]),
            flagged=chart.flags[series] != 0,
        )
        for chart in charts
    ]
    return _figure(watch, stretches, chart_name(charts[0].measure, say), level_text, (0, 1), 0.02, include=[0])


def _down_to_zero(lower: Floats, upper: Floats) -> tuple[Floats, Floats]:
    """Return the limits of a share with 0 where there is only an upper one, so that the band has an even foot."""
    return np.where(np.isnan(lower) & ~np.isnan(upper), 0, lower), upper


def cases_figure(watch: Watch, say: Wording) -> Figure:
    stretches = []
    for chart in (each for each in watch.shared if each.measure is Measure.CASES):
        periods = chart.era.periods
        ticks = TICKS_IN_A_DAY * np.array([each.days for each in periods], np.float64)
        centre = chart.reference.share[0] * ticks if chart.reference else np.nan
        band, counts = (chart.limits[0][0] * ticks, chart.limits[1][0] * ticks), [each.cases for each in periods]
        stretches.append(_Stretch(chart.era, np.array(counts, np.float64), centre, band, flagged=chart.flags[0] != 0))
    return _figure(watch, stretches, chart_name(Measure.CASES, say), "{:,.0f}".format, (0, np.inf), 10, include=[0])


def scores_figure(watch: Watch, model: ModelWatch, say: Wording) -> Figure:
    """Return each period's median and quartiles. The limits of the share above the median become its own."""
    stretches, more = [], list[Layer]()
    for own in model.eras:
        lower, median, upper = np.array([own.scores.quartiles(each) for each in own.era.periods]).reshape(-1, 3).T
        chart, rising = own.chart(Measure.SCORES), own.scores.baseline
        if chart is None or chart.reference is None:
            stretches.append(_Stretch(own.era, median, bars=(lower, upper)))
            continue
        centre = float(quantiles(rising, np.array(0.5)))
        series = int(np.abs(own.scores.cuts - centre).argmin())
        least, most = (quantiles(rising, 0.5 + side[series] - chart.reference.share[series]) for side in chart.limits)
        stretch = _Stretch(own.era, median, centre, (least, most), (lower, upper), chart.flags[series] != 0)
        stretches.append(stretch)
        for other in set(range(len(chart.flags))) - {series}:
            flagged, ends = chart.flags[other] != 0, lower if other < series else upper
            more += [Dots(stretch.places[flagged], ends[flagged], _SIGNAL, 8, _SIGNAL)] if flagged.any() else []

    def text(value: float) -> str:
        if levels := model.model.score.levels:
            return score_text(value, model) if value in range(1, len(levels) + 1) else ""
        return exact_text(value)

    return _figure(watch, stretches, chart_name(Measure.SCORES, say), text, (-np.inf, np.inf), 0, more)


def accuracy_figure(watch: Watch, model: int, eras: Sequence[Accuracy], say: Wording) -> Figure:
    """Return the measure with its interval, at each period pooled with enough before it."""
    stretches, goal = [], eras[0].goal
    signals = [each for each in watch.signals if (each.model, each.measure) == (model, eras[0].measure)]
    for own in eras:
        found = np.full((3, len(own.era.periods)), np.nan)
        for place in own.usable:
            if pooled := own.up_to(place):
                found[:, place] = pooled.estimate.bounded()
        centre = own.baseline.estimate.bounded()[0] if own.baseline else np.nan
        flagged = [any(each.raised.first <= at.first <= each.last for each in signals) for at in own.era.periods]
        stretches.append(_Stretch(own.era, found[0], centre, None, (found[1], found[2]), np.array(flagged, bool)))
    more = [Line([-1, len(watch.periods)], [goal] * 2, colours.GOAL_INK, 2)] if goal else []
    text = level_text if say.style.percent else "{:g}".format
    return _figure(watch, stretches, chart_name(eras[0].measure, say), text, (0, 1), 0.1, more, [goal] if goal else [])


def cumulative_figure(watch: Watch, charts: Sequence[Chart], name: str) -> Figure:
    """Return the errors beyond the baseline's rate, added up, beneath the height at which they would be a signal."""
    stretches = []
    for chart in (each for each in charts if each.reference):
        is_judged = (np.arange(len(chart.excess)) >= chart.era.stop) & (chart.tally.size[0] > 0)
        values = np.where(is_judged | (np.arange(len(is_judged)) == chart.era.stop - 1), chart.excess, np.nan)
        band = np.full(len(values), np.nan), chart.excess_limit
        stretches.append(_Stretch(chart.era, values, 0.0, band, flagged=chart.flags[0] != 0))
    return _figure(
        watch, stretches, name, lambda value: f"{value:,.0f}".replace("-", "−"), (-np.inf, np.inf), 10, include=[0]
    )


def _figure(
    watch: Watch,
    stretches: Sequence[_Stretch],
    name: str,
    text: Callable[[float], str],
    possible: tuple[float, float],
    least_range: float,
    more: Sequence[Layer] = (),
    include: Sequence[float] = (),
) -> Figure:
    y = _axis(stretches, text, possible, least_range, include)
    count, layers = len(watch.periods), list[Layer]()
    for era in (era for era in watch.eras if era.start < era.stop):
        ends = [era.offset + era.start - 0.5], [era.offset + era.stop - 0.5]
        layers.append(Boxes(*ends, [y.low], [y.high], colours.GREY_ZONE))
    for stretch in stretches:
        layers += _limits(stretch, y)
    layers += [*more, *_events(watch, y)]
    for stretch in stretches:
        layers += _points(stretch, 7 if count <= 30 else 4)
    marked = sorted(range(count - 1, -1, -math.ceil(count / _TICKS[watch.span])))
    x = Axis("", -0.7, count - 0.3 + 0.04 * count, [(place, watch.periods[place].label) for place in marked])
    return Figure(x, y, (), layers, name)


def _axis(
    stretches: Sequence[_Stretch],
    text: Callable[[float], str],
    possible: tuple[float, float],
    least_range: float,
    include: Sequence[float],
) -> Axis:
    """Return one for all values and the usual limits. A small period's wide limits run off it."""
    heights = [np.array(include, np.float64)]
    for each in stretches:
        heights += [each.values, np.atleast_1d(each.centre), *(each.bars or ())]
        known = (side[np.isfinite(side)] for side in each.band or ())
        heights += (np.quantile(side, [0.25, 0.75]) for side in known if len(side))
    shown = np.concatenate(heights)
    low, high = (float(end(shown[np.isfinite(shown)])) if np.isfinite(shown).any() else 0.0 for end in (np.min, np.max))
    extent = max(high - low, least_range) or abs(high) or 1
    spare = (extent - (high - low)) / 2
    low = min(max(low - spare, possible[0]), possible[1] - extent)
    low, high = low - 0.07 * extent, low + 1.12 * extent
    marked = multiples(round_step(high - low, 5), max(low, possible[0]), min(high, possible[1]))
    return Axis("", low, high, [(at, text(at)) for at in marked])


def _limits(stretch: _Stretch, y: Axis) -> list[Layer]:
    places, layers = stretch.places, list[Layer]()
    if stretch.band and (known := np.isfinite(stretch.band).any(axis=0)).any():
        lower, upper = np.nan_to_num(stretch.band[0], nan=y.low), np.nan_to_num(stretch.band[1], nan=y.high)
        bottom, top = (each[known].clip(y.low, y.high) for each in (lower, upper))
        layers.append(Boxes(places[known] - 0.5, places[known] + 0.5, bottom, top, colours.BAND))
    centre = np.broadcast_to(stretch.centre, places.shape)[stretch.era.start :]
    if len(centre) and np.isfinite(centre).all():
        across = np.add.outer(places[stretch.era.start :], [-0.5, 0.5]).ravel()
        layers.append(Line(across, np.repeat(centre, 2), colours.MUTED, dashed=True))
    return layers


def _points(stretch: _Stretch, size: float) -> list[Layer]:
    places, values, layers = stretch.places, stretch.values, list[Layer]()
    known = np.isfinite(values)
    if stretch.bars:
        ends = zip(places[known], *(side[known] for side in stretch.bars), strict=True)
        layers += (Line([at, at], [lower, upper], colours.MUTED, 0.8) for at, lower, upper in ends)
    for is_known, run in itertools.groupby(range(len(values)), known.__getitem__):
        if is_known and len(own := list(run)) > 1:
            layers.append(Line(places[own], values[own], colours.ACCENT, 1.2))
    is_marked = np.array([each.is_small or not each.is_whole for each in stretch.era.periods], bool)
    flagged = np.broadcast_to(stretch.flagged, known.shape)
    for is_flagged, is_hollow in itertools.product((False, True), repeat=2):
        if (chosen := known & (flagged == is_flagged) & (is_marked == is_hollow)).any():
            ink = _SIGNAL if is_flagged else colours.ACCENT
            fill = colours.PAPER if is_hollow else ink
            layers.append(Dots(places[chosen], values[chosen], fill, size * (1.5 if is_flagged else 1), ink))
    return layers


def _events(watch: Watch, y: Axis) -> list[Layer]:
    """Return a line for each period with an event, with the number of its first among the notes."""
    layers: list[Layer] = []
    for place, period in enumerate(watch.periods):
        events = enumerate(watch.question.events, 1)
        if own := next(((number, each) for number, each in events if period.first <= each.when <= period.last), None):
            at, top = place - 0.5 + (own[1].when - period.first).days / period.days, y.high - 0.14 * (y.high - y.low)
            layers.append(Line([at, at], [y.low, top], colours.INK, 0.7, dashed=True))
            layers.append(Label(at, (top + y.high) / 2, str(own[0]), colours.INK, "center"))
    return layers
