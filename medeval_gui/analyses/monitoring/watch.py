"""A monitoring study with all its charts and signals: the one result that the window, report and JSON show."""

import itertools
from collections.abc import Sequence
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
from medeval_gui.analyses.monitoring.signals import (
    Signal,
    chart_signals,
)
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
    shared = [
        restarting(chart, question, None)
        for era in eras
        for chart in (cases_chart(era), *(mix_chart(mix, era, len(cases.mixes)) for mix in cases.mixes))
    ]
    signals = [signal for chart in shared for signal in chart_signals([chart], None, cases.mixes)]
    models = []
    for index, name in enumerate(_names(question)):
        progress(index / len(question.models))
        models.append(model_watch(question, cases, eras, index, name))
        signals += model_signals(models[-1], index, question)
    ends = {era: later.baseline for era, later in itertools.pairwise(eras)}
    signals = [replace(each.answered(question.responses), ended_by=ends.get(each.era)) for each in signals]
    signals.sort(key=lambda each: (each.raised.first, list(Measure).index(each.measure), each.model or 0))
    return Watch(study, cases, eras, shared, models, signals)


def _names(question: Monitoring) -> list[str]:
    names = []
    for place, model in question.models:
        finding, own = question.findings[place], model.name or model.score.column
        is_needed = len(question.findings) > 1 and finding.name.casefold() not in own.casefold()
        names.append(f"{finding.name} · {own}" if is_needed else own)
    return [named(name, names) for name in names]
