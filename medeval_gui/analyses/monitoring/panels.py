"""Each figure with its title, and laying them out in rows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from medeval_gui.analyses.monitoring.charts import Chart, Measure
from medeval_gui.analyses.monitoring.figures import (
    accuracy_figure,
    cases_figure,
    cumulative_figure,
    scores_figure,
    share_figure,
)
from medeval_gui.analyses.monitoring.signals import GOAL, Signal
from medeval_gui.analyses.monitoring.watch import Watch
from medeval_gui.analyses.monitoring.words import chart_name, value_name
from medeval_gui.present.blocks import Block, Heading, Picture, SideBySide
from medeval_gui.present.figures.figure import Figure
from medeval_gui.present.words.wording import Later, Wording

_CUMULATIVE: Later[dict[Measure, str]] = {
    Measure.SENSITIVITY: "Sensitivity: extra misses, added up",
    Measure.SPECIFICITY: "Specificity: extra false alarms, added up",
    Measure.PPV: "PPV: shortfall of true alarms, added up",
}
_ERRORS: Later[dict[Measure, str]] = {
    Measure.SENSITIVITY: "Diseased who were missed",
    Measure.SPECIFICITY: "Healthy who were called positive",
}
_VALUES_SHOWN = 3
_WIDTH, _GUTTER = 180, 6


@dataclass(frozen=True, eq=False)
class Panel:
    title: str
    draw: Callable[[], Figure]
    measure: Measure
    model: int | None
    subject: tuple[str, str] | None = None
    """The column and value whose cases it is of."""
    is_of_errors: bool = False
    """It is a chart of errors against their limits, and not one of the measure with its goal."""

    def shows(self, signal: Signal) -> bool:
        """Return whether that signal is seen on it, among all cases or where it lies."""
        subjects = [(signal.column, signal.value) if signal.column else None] * (not signal.is_local)
        subjects += [(signal.place.column, signal.place.values[0])] if signal.place else []
        is_of_errors = signal.measure.needs_truth and signal.against != GOAL
        is_its_kind = (self.measure, self.model, self.is_of_errors) == (signal.measure, signal.model, is_of_errors)
        return is_its_kind and self.subject in subjects


def call_panels(watch: Watch, index: int, say: Wording) -> Iterator[Panel]:
    """Yield a model's charts without truth, and that of each scanner or ward in which a signal lies."""
    model = watch.models[index]
    for measure in (Measure.POSITIVE, Measure.NO_RESULT):
        charts = [chart for own in model.eras for chart in own.charts if chart.measure is measure]
        name, of_all = chart_name(measure, say), [chart for chart in charts if chart.mix is None]
        yield Panel(name, partial(share_figure, watch, of_all, 0, say), measure, index)
        yield from _place_panels(watch, index, measure, name, say)
    if len(model.model.score.levels) != 2 and any(len(own.scores.cuts) or not own.era.units for own in model.eras):
        yield Panel(
            say("Scores: median and quartiles"), partial(scores_figure, watch, model, say), Measure.SCORES, index
        )


def shared_panels(watch: Watch, say: Wording, most: int = _VALUES_SHOWN) -> Iterator[Panel]:
    """Yield the number of cases and, of each column, the values with a signal and those whose share moved most."""
    yield Panel(chart_name(Measure.CASES, say), partial(cases_figure, watch, say), Measure.CASES, None)
    for mix in watch.cases.mixes:
        charts = [chart for chart in watch.shared if chart.mix is mix]
        signalled = [
            mix.labels.index(each.value or "") for each in reversed(watch.signals) if each.column == mix.column
        ]
        present = np.flatnonzero(np.any([chart.tally.hits.any(axis=1) for chart in charts], axis=0))
        moved = present[np.argsort(-_movement(charts[-1])[present], kind="stable")].tolist()
        for series in dict.fromkeys([*signalled, *moved[: most if len(moved) > 2 else 1]]):
            title = say("Share of {value}", value=value_name(mix.column, mix.labels[series], say))
            draw = partial(share_figure, watch, charts, series, say)
            yield Panel(title, draw, Measure.MIX, None, (mix.column, mix.labels[series]))


def truth_panels(watch: Watch, index: int, say: Wording) -> Iterator[Panel]:
    model = watch.models[index]
    for measure in model.eras[-1].accuracy:
        eras = [own.accuracy[measure] for own in model.eras]
        if any(own.usable for own in eras):
            yield Panel(chart_name(measure, say), partial(accuracy_figure, watch, index, eras, say), measure, index)
        charts = [chart for own in model.eras if (chart := own.chart(measure)) and chart.reference]
        if any(chart.tally.size[0, chart.era.stop :].any() for chart in charts):
            title = say(_CUMULATIVE[measure])
            yield Panel(title, partial(cumulative_figure, watch, charts, title), measure, index, is_of_errors=True)
        if measure in _ERRORS:
            yield from _place_panels(watch, index, measure, say(_ERRORS[measure]), say)


def _place_panels(watch: Watch, index: int, measure: Measure, name: str, say: Wording) -> Iterator[Panel]:
    """Yield the measure's chart for each scanner or ward in which one of its signals lies."""
    charts = [chart for own in watch.models[index].eras for chart in own.charts if chart.measure is measure]
    places = [each.place for each in watch.signals if (each.model, each.measure) == (index, measure) and each.place]
    for column, value in dict.fromkeys((place.column, place.values[0]) for place in places if not place.is_new):
        if own := [chart for chart in charts if chart.mix and chart.mix.column == column]:
            draw = partial(share_figure, watch, own, _labels(own[0]).index(value), say)
            title = say.named(name, value_name(column, value, say))
            yield Panel(title, draw, measure, index, (column, value), measure.needs_truth)


def in_rows(
    panels: Sequence[Panel], across: int, height: float, heading: Callable[[str], Block] = Heading
) -> list[Block]:
    width = (_WIDTH - _GUTTER * (across - 1)) / across
    columns = [[heading(each.title), Picture(each.title, each.draw(), (width, height))] for each in panels]
    columns += [[] for _ in range(-len(columns) % across)]
    return [SideBySide([width] * across, columns[start : start + across]) for start in range(0, len(columns), across)]


def _labels(chart: Chart) -> tuple[str, ...]:
    return chart.mix.labels if chart.mix else ()


def _movement(chart: Chart) -> np.typing.NDArray[np.float64]:
    """Return how far each value's share since the baseline lies from that in it; without any, its share."""
    later, shares = chart.tally[:, chart.era.stop :], chart.tally.whole().tally.share[:, 0]
    if chart.reference and later.size.any():
        shares = np.abs(later.whole().tally.share[:, 0] - chart.reference.share)
    return np.nan_to_num(shares)
