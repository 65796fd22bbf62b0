"""A monitoring study with all its charts and signals: the one result that the window, report and JSON show."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from medeval_gui.analyses.monitoring.calls import (
    cases_chart,
    mix_chart,
)
from medeval_gui.analyses.monitoring.charts import Chart, Measure
from medeval_gui.analyses.monitoring.model import ModelWatch, model_signals, model_watch, restarting
from medeval_gui.analyses.monitoring.notices import monitoring_notices
from medeval_gui.analyses.monitoring.periods import Era, Period, baselines_of, eras_of
from medeval_gui.analyses.monitoring.raising import chart_signals
from medeval_gui.analyses.monitoring.signals import Signal
from medeval_gui.names import named
from medeval_gui.problems import Notice, Progress, no_progress
from medeval_gui.study.monitoring.counted import CountedCases
from medeval_gui.study.monitoring.counting import counted
from medeval_gui.study.monitoring.periods import Span
from medeval_gui.study.monitoring.question import Baseline, Monitoring
from medeval_gui.study.monitoring.study import MonitoringStudy


@dataclass(frozen=True, eq=False, repr=False)
class Watch:
    study: MonitoringStudy
    cases: CountedCases
    eras: Sequence[Era]
    shared: Sequence[Chart]
    """Of the number of cases and the case mix, era after era."""
    models: Sequence[ModelWatch]
    signals: Sequence[Signal]
    """Earliest first."""

    @property
    def question(self) -> Monitoring:
        return self.study.question

    @property
    def span(self) -> Span:
        """The question's, unless the dates cannot give it."""
        return self.eras[0].span if self.eras else self.question.period

    @property
    def baselines(self) -> list[Baseline]:
        return [era.baseline for era in self.eras]

    @cached_property
    def periods(self) -> list[Period]:
        return [period for era in self.eras for period in era.periods]

    @property
    def open_signals(self) -> list[Signal]:
        return [signal for signal in self.signals if signal.is_open]

    @cached_property
    def notices(self) -> list[Notice]:
        """The most serious first."""
        found = (*monitoring_notices(self.question, self.cases, self.eras, self.models), *self.cases.notices)
        return sorted(found, key=lambda notice: notice.severity)

    def dates_to_review(self, signal: Signal | None = None) -> tuple[date, date]:
        """Return those of that signal, or else of the latest open one, or else of the last three months."""
        if signal := signal or next(reversed(self.open_signals), None):
            return signal.first, signal.last
        latest = self.periods[-(self.span.in_a_year // 4) :]
        return (latest[0].first, latest[-1].last) if latest else (date.today(), date.today())


def watched(study: MonitoringStudy, progress: Progress = no_progress) -> Watch:
    return watch_of(study, counted(study), progress)


def watch_of(study: MonitoringStudy, cases: CountedCases, progress: Progress = no_progress) -> Watch:
    """Return the study's result on these cases."""
    question = study.question
    eras = eras_of(cases, question.period, baselines_of(question, cases))
    shared, models = _charted(question, cases, eras, progress)
    signals = list[Signal]()
    for era, later in itertools.zip_longest(eras, eras[1:]):
        if later and (seen := _periods_seen(later)):  # which were held against the baseline before it until then
            longer = [*eras[: era.place], replace(era, periods=[*era.periods, *seen])]
            found = _signals(question, cases, era.place, *_charted(question, cases, longer, progress))
        else:
            found = _signals(question, cases, era.place, shared, models)
        ended_by = later.baseline if later else None
        signals += (replace(each.answered(question.responses), ended_by=ended_by) for each in found)
    signals.sort(key=lambda each: (each.raised.first, list(Measure).index(each.measure), each.model or 0))
    for place, signal in enumerate(signals):
        signals[place] = replace(signal, continues=next(filter(signal.follows, reversed(signals[:place])), None))
    return Watch(study, cases, eras, shared, models, signals)


def _charted(
    question: Monitoring, cases: CountedCases, eras: Sequence[Era], progress: Progress
) -> tuple[list[Chart], list[ModelWatch]]:
    """Return the charts that all models share, and each model."""
    shared = [
        restarting(chart, question, None)
        for era in eras
        for chart in (cases_chart(era), *(mix_chart(mix, era, len(cases.mixes)) for mix in cases.mixes))
    ]
    models = []
    for index, name in enumerate(_names(question)):
        progress(index / len(question.models))
        models.append(model_watch(question, cases, eras, index, name))
    return shared, models


def _signals(
    question: Monitoring, cases: CountedCases, era: int, shared: Sequence[Chart], models: Sequence[ModelWatch]
) -> Iterator[Signal]:
    for chart in (each for each in shared if each.era.place == era):
        yield from chart_signals([chart], None, cases.mixes)
    for index, model in enumerate(models):
        yield from model_signals(model.eras[era], index, question)


def _periods_seen(era: Era) -> list[Period]:
    """Return those that had cases already when its baseline was started."""
    until = era.baseline.set_after
    return [each for each in era.periods if until and each.first <= until]


def _names(question: Monitoring) -> list[str]:
    names = []
    for place, model in question.models:
        finding, own = question.findings[place], model.name or model.score.column
        is_needed = len(question.findings) > 1 and finding.name.casefold() not in own.casefold()
        names.append(f"{finding.name} · {own}" if is_needed else own)
    return [named(name, names) for name in names]
