"""What a reader must know to judge the charts."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from medeval_gui.analyses.monitoring import notice_texts as texts
from medeval_gui.analyses.monitoring.accuracy import LEAST_IN_A_BASELINE
from medeval_gui.analyses.monitoring.calls import AWAITED
from medeval_gui.analyses.monitoring.charts import Chart, Measure
from medeval_gui.analyses.monitoring.model import ModelWatch
from medeval_gui.analyses.monitoring.periods import FEW_CASES, Era
from medeval_gui.analyses.monitoring.truth import Basis
from medeval_gui.analyses.monitoring.words import periods_text
from medeval_gui.problems import Notice, Severity
from medeval_gui.stats.control_limits import Tally, reference
from medeval_gui.stats.mover import youden_index
from medeval_gui.study.monitoring.counted import CountedCases
from medeval_gui.study.monitoring.periods import Span
from medeval_gui.study.monitoring.question import Monitoring

_UNSTEADY, _UNSTEADY_ERRORS = 0.3, 0.45
"""Of the log odds: at the first, a tenth ranges from 6% to 17%. Errors and failures are fewer, and vary more."""
_OF_CALLS = Measure.POSITIVE, Measure.SCORES
_COMPARED = Measure.POSITIVE, Measure.NO_RESULT, Measure.SENSITIVITY, Measure.SPECIFICITY
_DIFFERS = 0.005
"""The chance below which a baseline is said to differ from what came before it."""
_COULD_FALL = 0.15
_NEARLY_A_YEAR = 330


def monitoring_notices(
    question: Monitoring, cases: CountedCases, eras: Sequence[Era], models: Sequence[ModelWatch]
) -> Iterator[Notice]:
    """Yield those of the latest baseline and its periods."""
    if any(goal.measure == "auc" for finding in question.findings for goal in finding.goals):
        yield texts.AUC_GOAL()
    if not eras:
        return
    era = eras[-1]
    if not era.has_limits:
        yield (texts.WEEKS_TOO_FEW if era.span is Span.WEEK else texts.MONTHS_TOO_FEW)(
            count=era.filled, needed=era.needed
        )
    elif era.stop < len(era.periods) and sum(each.days for each in era.units if each.cases) < _NEARLY_A_YEAR:
        yield texts.UNDER_A_YEAR()
    recent = era.periods[era.start :][-era.span.in_a_year :]
    if short := [each.label for each in recent if each.is_short and not each.is_unfinished]:
        yield texts.SHORT_PERIODS(periods=short[::-1])
    for kind, applies in (
        (texts.BLUNT, _is_blunt),
        (texts.ONE_CALL, _has_one_call),
        (texts.LIKE_CHANCE, _is_like_chance),
        (texts.OPTIMISTIC, _is_optimistic),
    ):
        if names := [model.name for model in models if applies(model)]:
            yield kind(models=names)
    if names := [model.name for model in models if _lacks_baseline_truth(model)]:
        yield texts.LITTLE_TRUTH(models=names, needed=LEAST_IN_A_BASELINE)
    if era.span is not question.period:
        yield texts.ONLY_MONTHS()
    if echoes := [mix.column for mix in cases.mixes if any(mix not in model.eras[-1].mixes for model in models)]:
        yield texts.ECHOES(columns=echoes)
    if scaled := [(model.name, label) for model in models for label in _on_another_scale(model)]:
        names, labels = (list(dict.fromkeys(each)) for each in zip(*scaled, strict=True))
        yield texts.OTHER_SCALE(models=names, periods=labels)
    yield from _baseline_notices(models)
    yield from _truth_notices(era, models)
    yield from _lacking_notices(era, cases, models)


def _baseline_notices(models: Sequence[ModelWatch]) -> Iterator[Notice]:
    """Yield what is unusual within the latest baseline, and how it differs from what came before it."""
    charts = [(model, each) for model in models for each in model.eras[-1].charts if each.reference and not each.mix]
    if unsteady := [(model.name, chart.measure) for model, chart in charts if _is_unsteady(chart)]:
        names, measures = (list(dict.fromkeys(each)) for each in zip(*unsteady, strict=True))
        yield texts.UNSTEADY(models=names, charts=measures)
    yield from (notice for model in models for notice in _worse_stray_notices(model))
    yield from _other_stray_notices(models)
    yield from (notice for model in models for notice in _fall_notices(model))
    changes = (_change_before(model, measure) for measure in _COMPARED for model in models)
    yield from sorted(filter(None, changes), key=lambda notice: notice.severity)[:4]


def _worse_stray_notices(model: ModelWatch) -> Iterator[Notice]:
    """Yield the worse accuracy that the baseline leaves out. It is serious until a later period shows that it ended."""
    for own in model.eras[-1].accuracy.values():
        if own.worse_strays and own.baseline:
            periods, value = own.worse_strays
            yield texts.WORSE_STRAYS(
                Severity.SERIOUS if own.era.periods[own.usable[-1]] in periods else Severity.CAUTION,
                measure=own.measure,
                models=[model.name],
                periods=[each.label for each in periods],
                before=own.baseline.estimate.bounded()[0],
                now=value,
            )


def _other_stray_notices(models: Sequence[ModelWatch]) -> Iterator[Notice]:
    """Yield one notice of the other periods that the baseline leaves out."""
    others, goes_on = list[tuple[str, Measure]](), False
    for model in models:
        latest = model.eras[-1]
        told = {measure: own.worse_strays[0] for measure, own in latest.accuracy.items() if own.worse_strays}
        for chart in (each for each in latest.charts if each.reference and not each.mix):
            left = [each for each in chart.set_aside if each not in told.get(chart.measure, ())]
            others += ((each.label, chart.measure) for each in left)
            goes_on |= not chart.measure.needs_truth and latest.era.periods[-1] in left
    if others:
        labels, measures = (list(dict.fromkeys(each)) for each in zip(*others, strict=True))
        yield texts.STRAYS(Severity.SERIOUS if goes_on else Severity.CAUTION, periods=sorted(labels), charts=measures)


def _fall_notices(model: ModelWatch) -> Iterator[Notice]:
    """Yield where the baseline's value blends a better time with a worse one that lasted to its end."""
    for measure in (Measure.SENSITIVITY, Measure.SPECIFICITY):
        if (own := model.eras[-1].accuracy.get(measure)) and own.fall_in_baseline:
            earlier, later = own.fall_in_baseline
            yield texts.FELL_IN_BASELINE(
                measure=measure,
                models=[model.name],
                periods=[periods_text(later.periods)],
                before=earlier.estimate.bounded()[0],
                now=later.estimate.bounded()[0],
            )


def _on_another_scale(model: ModelWatch) -> list[str]:
    own = model.eras[-1]
    if len(rising := own.scores.baseline) < FEW_CASES or own.scores.are_grades:
        return []
    medians = ((each, own.scores.quartiles(each)[1]) for each in own.era.periods[own.era.stop :] if not each.is_small)
    return [period.label for period, median in medians if median < rising[0] or median > rising[-1]]


def _is_like_chance(model: ModelWatch) -> bool:
    """Return whether the baseline has enough truth, and the interval of its Youden's index still reaches 0."""
    own = model.eras[-1]
    if not own.accuracy or _has_one_call(model):
        return False
    found, cleared = (
        own.accuracy[each].pooled(own.era.start, own.era.stop) for each in (Measure.SENSITIVITY, Measure.SPECIFICITY)
    )
    if not (found and cleared and min(found.cases, cleared.cases) >= LEAST_IN_A_BASELINE):
        return False
    return youden_index(found.estimate, cleared.estimate).bounded()[1] <= 0


def _is_unsteady(chart: Chart) -> bool:
    most = _UNSTEADY if chart.measure in _OF_CALLS else _UNSTEADY_ERRORS
    return bool(chart.reference and chart.reference.spread.max() > most)


def _change_before(model: ModelWatch, measure: Measure) -> Notice | None:
    """Return how the latest baseline so far differs from the one before it, or else from the periods before it."""
    if (chart := model.eras[-1].chart(measure)) is None:
        return None
    era, earlier = model.eras[-1].era, [each.chart(measure) for each in model.eras[:-1]]
    then = next((each.reference for each in reversed(earlier) if each and each.reference), None)
    if then is None and chart.tally.size[:, : era.start].any():
        then = reference(chart.tally[:, : era.start], era.run, alike=era.alike)
    now = chart.tally[:, era.start : era.stop].whole(era.run)
    if not (
        then and now.tally.size.any() and min(then.chance(now, each).min() for each in chart.directions) < _DIFFERS
    ):
        return None
    before, after = float(then.share[0]), float(now.tally.share[0, 0])
    if measure.needs_truth:
        return texts.ANOTHER_LEVEL(
            Severity.SERIOUS, measure=measure, models=[model.name], before=1 - before, now=1 - after
        )
    return texts.ANOTHER_LEVEL(measure=measure, models=[model.name], before=before, now=after)


def _lacking_notices(era: Era, cases: CountedCases, models: Sequence[ModelWatch]) -> Iterator[Notice]:
    """Yield where truth is missing in a way that could hide misses."""
    unchecked, lacking = dict[tuple[str, str], None](), list[Notice]()
    for model in models:
        if not ((own := model.eras[-1].accuracy.get(Measure.SENSITIVITY)) and (latest := own.latest)):
            continue
        if (value := latest.estimate.bounded()[0]) - latest.worst > _COULD_FALL and latest.lacking > 2:
            parts: dict[str, Any] = {
                "before": value,
                "now": latest.worst,
                "count": latest.lacking,
                "models": [model.name],
            }
            lacking.append(texts.TRUTH_LACKING(measure=own.measure, periods=[periods_text(latest.periods)], **parts))
        later = [place for place in own.usable if place >= own.judged.stop][-era.span.in_a_year // 2 :]
        for mix in cases.mixes if later else ():
            rows = slice(era.periods[later[0]].rows.start, era.periods[later[-1]].rows.stop)
            with_truth = np.concatenate([own.truths[place].rows for place in later])
            counts, found = (
                np.bincount(mix.codes[each] + 1, minlength=len(mix.labels) + 1)[1:] for each in (rows, with_truth)
            )
            expected = counts / max(counts.sum(), 1) * found.sum()
            is_unchecked = (counts >= 0.05 * counts.sum()) & (expected >= 10) & (found < expected / 10)
            unchecked |= {(mix.column, mix.labels[each]): None for each in np.flatnonzero(is_unchecked)}
    yield from lacking[:3]
    if unchecked:
        yield texts.UNCHECKED(values=list(unchecked))


def _is_blunt(model: ModelWatch) -> bool:
    """Return whether doubled odds, over the longest pool of periods like the baseline's, would be within the limits."""
    chart = model.eras[-1].chart(Measure.POSITIVE)
    if not (chart and chart.reference and chart.era.start < chart.era.stop < len(chart.era.periods)):
        return False
    share, length = chart.reference.share[0], max(chart.lengths)
    sizes = np.full((1, length), chart.tally.size[0, chart.era.start : chart.era.stop].mean())
    doubled = Tally.of_counts(sizes * 2 * share / (1 + share), sizes * (1 - share) / (1 + share))
    return bool(chart.reference.chance(doubled.whole(chart.era.run), 1)[0, 0] > chart.allowed(length))


def _has_one_call(model: ModelWatch) -> bool:
    era = model.eras[-1].era
    positive, negative, *_ = model.counts[:AWAITED, era.offset + era.start : era.offset + era.stop].sum(axis=1)
    return bool(positive + negative >= 100 and not (positive and negative))


def _is_optimistic(model: ModelWatch) -> bool:
    return model.model.is_optimistic and len(model.eras) == 1 and model.has_truth


def _lacks_baseline_truth(model: ModelWatch) -> bool:
    own = model.eras[-1].accuracy.get(Measure.SENSITIVITY)
    return bool(own and own.usable and own.usable[-1] >= own.era.stop and own.chart.reference is None)


def _truth_notices(era: Era, models: Sequence[ModelWatch]) -> Iterator[Notice]:
    of_models = [list(zip(era.periods, model.eras[-1].truths, strict=False))[era.start :] for model in models]
    pairs = [(period.label, truth) for own in of_models for period, truth in own if len(truth.rows)]
    chosen = (
        (texts.SOME_DAYS, [label for label, truth in pairs if truth.is_of_some_days]),
        (texts.NOT_SAMPLED, [label for label, truth in pairs if truth.basis is Basis.ASSUMED and any(truth.known)]),
        (texts.ONE_CALL_REVIEWED, [label for label, truth in pairs if not (all(truth.known) or truth.is_doubted)]),
    )
    yield from (kind(periods=sorted(set(labels), reverse=True)) for kind, labels in chosen if labels)
    if doubted := [label for label, truth in pairs if truth.is_doubted]:
        misses = max(sum(int(truth.counts[1]) for _, truth in own if truth.is_doubted) for own in of_models)
        yield texts.DISEASED_FIRST(periods=sorted(set(doubted), reverse=True), count=misses)
    for kind, name in ((texts.UNANSWERED, "unanswered"), (texts.PASSED_OVER, "passed_over")):
        counts = (
            [(period.label, count) for period, each in own if (count := getattr(each, name))] for own in of_models
        )
        if found := max(counts, key=len, default=[]):
            yield kind(periods=[label for label, _ in found], count=sum(count for _, count in found))
    tallies = [(sum(each.undecided for _, each in own), sum(len(each.rows) for _, each in own)) for own in of_models]
    undecided, decided = max(tallies, default=(0, 0))
    if undecided > 0.05 * (undecided + decided):
        yield texts.UNDECIDED(count=undecided, cases=undecided + decided)
