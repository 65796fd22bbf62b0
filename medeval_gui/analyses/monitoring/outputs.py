"""A monitoring study's result as JSON, and as the rows of a workbook."""

from collections.abc import Iterator

from medeval_gui.analyses.monitoring.accuracy import Accuracy, Pooled
from medeval_gui.analyses.monitoring.calls import AWAITED, NEGATIVE, NO_RESULT, POSITIVE, TICKS_IN_A_DAY
from medeval_gui.analyses.monitoring.causes import Shift
from medeval_gui.analyses.monitoring.charts import Chart, Measure
from medeval_gui.analyses.monitoring.model import ModelEra, ModelWatch
from medeval_gui.analyses.monitoring.sentences import signal_sentences, signal_title
from medeval_gui.analyses.monitoring.signals import Signal
from medeval_gui.analyses.monitoring.truth import Basis
from medeval_gui.analyses.monitoring.watch import Watch
from medeval_gui.analyses.monitoring.words import chart_name
from medeval_gui.present.json_values import Json, estimate_json, finite, verdict_json
from medeval_gui.present.sheet_rows import Cell
from medeval_gui.present.words.measures import CELL_NAMES
from medeval_gui.present.words.wording import Wording
from medeval_gui.results.verdict import Outcome
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.proportion import proportion


def model_json(model: ModelWatch, watch: Watch) -> Json:
    finding, latest = watch.question.findings[model.finding], model.eras[-1] if model.eras else None
    return {
        "name": str(model.name),
        "finding": finding.name or (finding.truth and finding.truth.column),
        "score": model.model.score.column,
        "rule": model.model.rule.value,
        "threshold": (latest.threshold if latest else model.model.threshold).value,
        "periods": {label: found for own in model.eras for label, found in _periods(model, own, watch)},
        "accuracy": {key.value: _accuracy(own) for key, own in (latest.accuracy if latest else {}).items()},
    }


def mix_json(watch: Watch) -> Json:
    """Return the cases by column, period and value."""
    found: Json = {mix.column: {} for mix in watch.cases.mixes}
    for chart in watch.shared:
        for place, period in enumerate(chart.era.periods):
            if chart.mix and chart.tally.hits[:, place].any():
                counts = map(int, chart.tally.hits[:, place])
                found[chart.mix.column][period.label] = dict(zip(chart.mix.labels, counts, strict=True))
    return found


def signal_json(signal: Signal, watch: Watch, say: Wording) -> Json:
    place, scale = signal.place, TICKS_IN_A_DAY if signal.measure is Measure.CASES else 1

    def shift(own: Shift | None) -> Json | None:
        return {"before": finite(own.before * scale), "now": finite(own.now * scale)} if own else None

    where = place and {
        "column": place.column,
        "values": list(place.values),
        "new": place.is_new,
        "or": [{"column": each.column, "values": list(each.values)} for each in signal.other_places],
        "only_there": signal.is_local,
        "inside": shift(place.inside),
        "elsewhere": shift(place.elsewhere),
    }
    return {
        "number": watch.signals.index(signal) + 1,
        "period": signal.raised.label,
        "measure": signal.measure.value,
        "model": None if signal.model is None else str(watch.models[signal.model].name),
        "against": signal.against,
        "since": signal.periods[0].label,
        "until": signal.periods[-1].label,
        "goes_on": signal.goes_on,
        "open": signal.is_open,
        **(shift(signal.shift) or {}),
        "estimate": _pooled(signal.pooled),
        "column": signal.column,
        "value": signal.value,
        "where": where,
        "case_mix": [
            {"column": each.column, "expected": each.expected, "explained": each.explained} for each in signal.effects
        ],
        "message": say.sentences(say.sentence(signal_title(signal, watch, say)), *signal_sentences(signal, watch, say)),
    }


def period_rows(watch: Watch, say: Wording) -> Iterator[list[Cell]]:
    limits = [say("Lower limit"), say("Upper limit")]
    yield [
        *(say("Model"), say("Period"), say("Baseline"), say("Cases"), *limits),
        *(
            chart_name(Measure.POSITIVE, say),
            *limits,
            chart_name(Measure.NO_RESULT, say),
            limits[1],
            say("Median score"),
        ),
        *map(say, CELL_NAMES.values()),
    ]
    for model in watch.models:
        for label, own in model_json(model, watch)["periods"].items():
            limits_of = own["limits"]
            yield [
                *(str(model.name), label, int(own["baseline"]), own["rows"], *limits_of["cases"]),
                *(own["positive_rate"]["value"], *limits_of["positive_rate"]),
                *(own["no_result_rate"]["value"], limits_of["no_result_rate"][1], own["quartiles"][1]),
                *own.get("counts", {}).values(),
            ]


def mix_rows(watch: Watch, say: Wording) -> Iterator[list[Cell]]:
    yield [say("Column"), say("Period"), say("Value"), say("Cases")]
    for column, periods in mix_json(watch).items():
        yield from ([column, label, value, count] for label, own in periods.items() for value, count in own.items())


def _periods(model: ModelWatch, own: ModelEra, watch: Watch) -> Iterator[tuple[str, Json]]:
    era, intervals = own.era, watch.question.intervals
    cases = next(chart for chart in watch.shared if chart.era is era)

    def share(hits: int, size: int) -> Json:
        method = intervals.proportions
        return estimate_json(
            proportion(hits, size, method, intervals.level) if size else Estimate.undefined(method, "no_cases")
        )

    def limits(chart: Chart | None, place: int, scale: float = 1) -> list[float | None]:
        return [finite(float(side[0, place]) * scale) for side in chart.limits] if chart else [None, None]

    for place, period in enumerate(era.periods):
        counts = model.counts[:, era.offset + place].tolist()
        found: Json = {
            "rows": period.cases,
            "no_result": counts[NO_RESULT],
            "awaited": counts[AWAITED],
            "positive_rate": share(counts[POSITIVE], counts[POSITIVE] + counts[NEGATIVE]),
            "no_result_rate": share(counts[NO_RESULT], sum(counts[:AWAITED])),
            "quartiles": list(map(finite, own.scores.quartiles(period).tolist())),
            "limits": {
                "cases": limits(cases, place, TICKS_IN_A_DAY * period.days),
                **{each.value: limits(own.chart(each), place) for each in (Measure.POSITIVE, Measure.NO_RESULT)},
            },
            "baseline": era.start <= place < era.stop,
            "unfinished": period.is_unfinished,
            "provisional": period.is_provisional,
            "small": period.is_small,
        }
        if own.truths:
            found["counts"] = dict(zip(CELL_NAMES, own.truths[place].counts.tolist(), strict=True))
        yield period.label, found


def _accuracy(accuracy: Accuracy) -> Json:
    found: Json = {"baseline": _pooled(accuracy.baseline), "latest": _pooled(accuracy.latest), "goal": None}
    if accuracy.goal and (latest := accuracy.latest):
        verdict = latest.against(accuracy.goal, accuracy.intervals.level)
        provisos = ["truth_not_sampled"] if latest.basis is Basis.ASSUMED else []
        provisos += ["truth_lacking"] if verdict.outcome is Outcome.ABOVE and latest.worst < accuracy.goal else []
        found["goal"] = {"minimum": accuracy.goal, **verdict_json(verdict, provisos)}
    return found


def _pooled(pooled: Pooled | None) -> Json | None:
    if pooled is None:
        return None
    ends = [pooled.periods[0].label, pooled.periods[-1].label] if pooled.periods else None
    return estimate_json(pooled.estimate) | {"periods": ends, "cases": pooled.cases, "truth": pooled.basis.name.lower()}
