"""One model's charts and signals under each baseline."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from medeval_gui.analyses.monitoring.accuracy import Accuracy
from medeval_gui.analyses.monitoring.calls import (
    Calls,
    ScoreShares,
    call_charts,
    calls_of,
    follows_the_call,
    score_chart,
    thresholds_of,
)
from medeval_gui.analyses.monitoring.charts import WITH_TRUTH, Chart, Measure
from medeval_gui.analyses.monitoring.periods import Era
from medeval_gui.analyses.monitoring.raising import accuracy_signals, chart_signals, goal_signals
from medeval_gui.analyses.monitoring.signals import (
    BASELINE,
    GOAL,
    Signal,
    responses_to,
)
from medeval_gui.analyses.monitoring.truth import FN, TP, PeriodTruth, period_truth
from medeval_gui.stats.ranking import Integers
from medeval_gui.study.monitoring.counted import CountedCases, Mix
from medeval_gui.study.monitoring.question import Cutoff, Monitoring, WatchedModel


@dataclass(frozen=True, eq=False, repr=False)
class ModelEra:
    """One model under one baseline."""

    era: Era
    threshold: Cutoff
    charts: Sequence[Chart]
    scores: ScoreShares
    mixes: Sequence[Mix]
    """The columns that can explain a change. One that repeats the model's own result cannot."""
    truths: Sequence[PeriodTruth]
    accuracy: Mapping[Measure, Accuracy]
    """These two are empty without a truth column."""
    unsampled: Mapping[Measure, Accuracy]
    """Where a drawn sample stands in place of other truths: the same from those."""

    def chart(self, measure: Measure) -> Chart | None:
        """Return that of all cases."""
        return next((each for each in self.charts if each.measure is measure), None)


@dataclass(frozen=True, eq=False, repr=False)
class ModelWatch:
    name: str
    """With its finding's, where there are several."""
    finding: int
    model: WatchedModel
    counts: Integers
    """A row for each outcome of a call, and a column for each of all periods."""
    eras: Sequence[ModelEra]

    @property
    def has_truth(self) -> bool:
        return any(len(truth.rows) for each in self.eras for truth in each.truths)


def model_watch(question: Monitoring, cases: CountedCases, eras: Sequence[Era], index: int, name: str) -> ModelWatch:
    (place, model), baselines = question.models[index], [era.baseline for era in eras]
    calls, own = calls_of(cases, model, index, baselines), []
    for era, threshold in zip(eras, thresholds_of(model, index, baselines), strict=True):
        shares = ScoreShares(calls, era, bool(model.score.levels))
        charts = [*call_charts(calls, era, cases.mixes), *filter(None, [score_chart(shares)])]
        echoes = [each.mix for each in charts if each.mix and follows_the_call(each)]
        mixes = [mix for mix in cases.mixes if mix not in echoes]
        truths = _truths(cases, place, calls, era)
        accuracy = _accuracy(question, cases, index, era, truths)
        charts += (chart for each in accuracy.values() for chart in (each.chart, *each.charts_within(mixes)))
        charts = [restarting(each, question, index) for each in charts if each.mix not in echoes]
        others = _truths(cases, place, calls, era, by_sample=False) if any(each.passed_over for each in truths) else []
        unsampled = _accuracy(question, cases, index, era, others)
        own.append(ModelEra(era, threshold, charts, shares, mixes, truths, accuracy, unsampled))
    return ModelWatch(name, place, model, calls.counts([each for era in eras for each in era.periods]), own)


def _truths(cases: CountedCases, finding: int, calls: Calls, era: Era, *, by_sample: bool = True) -> list[PeriodTruth]:
    if cases.truths[finding] is None:
        return []
    truths = [period_truth(cases, finding, calls.outcomes, each.rows, by_sample=by_sample) for each in era.periods]
    sound = [truth.totals for truth in truths[era.start : era.stop] if all(truth.doubting(None).known)]
    totals = np.sum([np.zeros(4), *sound], axis=0)
    prevalence = float((totals[TP] + totals[FN]) / totals.sum()) if totals[TP] + totals[FN] else None
    return [truth.doubting(prevalence) for truth in truths]


def _accuracy(
    question: Monitoring, cases: CountedCases, index: int, era: Era, truths: Sequence[PeriodTruth]
) -> dict[Measure, Accuracy]:
    place, model = question.models[index]
    goals = {goal.measure: goal.minimum for goal in question.findings[place].goals}
    validation = None if era.place else model.validation
    return {
        measure: Accuracy(measure, era, truths, cases, question.intervals, goals.get(measure), validation)
        for measure in WITH_TRUTH
        if truths and (measure is not Measure.NPV or measure in goals)
    }


def restarting(chart: Chart, question: Monitoring, model: int | None, against: str = BASELINE) -> Chart:
    column = chart.mix.column if chart.mix and chart.measure is Measure.MIX else None
    responses = responses_to(question.responses, chart.measure, model, column, against)
    return replace(chart, restarts=tuple(each.last for each in responses))


def model_signals(own: ModelEra, index: int, question: Monitoring) -> Iterator[Signal]:
    for measure in dict.fromkeys(chart.measure for chart in own.charts):
        charts = [chart for chart in own.charts if chart.measure is measure]
        if not (accuracy := own.accuracy.get(measure)):
            yield from chart_signals(charts, index, own.mixes)
            continue
        signals = list(_truth_signals(accuracy, charts, own.mixes, index, question))
        yield from signals
        if other := own.unsampled.get(measure):  # a small sample must not make a signal vanish unanswered
            charts = [restarting(each, question, index) for each in (other.chart, *other.charts_within(own.mixes))]
            for signal in _truth_signals(other, charts, own.mixes, index, question):
                alike = (each for each in signals if each.against == signal.against)
                if not any(each.first <= signal.last and signal.first <= each.last for each in alike):
                    start = own.era.periods.index(signal.periods[0])
                    yield replace(signal, by_sample=accuracy.pooled(start, start + len(signal.periods)))


def _truth_signals(
    accuracy: Accuracy, charts: Sequence[Chart], mixes: Sequence[Mix], index: int, question: Monitoring
) -> Iterator[Signal]:
    yield from accuracy_signals(accuracy, charts, index, mixes)
    yield from goal_signals(accuracy, restarting(charts[0], question, index, GOAL), index)
