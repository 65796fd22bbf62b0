"""Choices as the JSON of a saved study. docs/files.md describes it; every released form must keep opening."""

import math
from typing import Any, TypeVar

from medeval_gui.analysis.measures import Intervals
from medeval_gui.analysis.threshold import Origin, Threshold
from medeval_gui.stats.auc import AucMethod
from medeval_gui.stats.proportion import ProportionMethod
from medeval_gui.stats.ranking import Rule
from medeval_gui.study.choices import Choices, Details, Model
from medeval_gui.tables.filters import Filter
from medeval_gui.tables.numbers import DecimalMark
from medeval_gui.tables.scores import Score
from medeval_gui.tables.truth import Truth

Json = dict[str, Any]
Kind = TypeVar("Kind")


def typed(kind: type[Kind], value: object) -> Kind:
    if type(value) is not kind:
        raise TypeError
    if isinstance(value, str):
        value.encode()  # JSON can spell half a surrogate pair, which no output could hold
    return value


def optional(kind: type[Kind], value: object) -> Kind | None:
    return None if value is None else typed(kind, value)


def each(kind: type[Kind], values: object) -> tuple[Kind, ...]:
    return tuple(typed(kind, value) for value in typed(list, values))


def choices_to_json(choices: Choices) -> Json:
    intervals, truth, details = choices.intervals, choices.truth, choices.details
    stored_truth = truth and {
        "column": truth.column,
        "positive": truth.positive,
        "negative": truth.negative,
        "others_negative": truth.others_negative,
        "separator": truth.separator,
    }
    return {
        "report": {"title": details.title, "author": details.author, "institution": details.institution},
        "intervals": {"level": intervals.level, "proportions": intervals.proportions, "auc": intervals.auc},
        "filters": [filter_to_json(kept) for kept in choices.filters],
        "findings": [{"truth": stored_truth, "models": [_model_to_json(model) for model in choices.models]}],
    }


def filter_to_json(kept: Filter) -> Json:
    bounds = [{"rule": rule.value, "value": value} for rule, value in kept.bounds]
    return {"column": kept.column, "values": list(kept.values), "bounds": bounds}


def choices_from_json(stored: Json) -> Choices:
    (finding,), intervals = stored["findings"], stored["intervals"]
    return Choices(
        truth=None if finding["truth"] is None else _truth(finding["truth"]),
        models=tuple(map(_model, finding["models"])),
        intervals=Intervals(
            _number(intervals["level"]), ProportionMethod(intervals["proportions"]), AucMethod(intervals["auc"])
        ),
        filters=tuple(map(_filter, stored["filters"])),
        details=Details(*(typed(str, stored["report"][name]) for name in ("title", "author", "institution"))),
    )


def _model_to_json(model: Model) -> Json:
    score, threshold = model.score, model.threshold
    return {
        "column": score.column,
        "decimal_mark": score.decimal_mark,
        "text_is_missing": score.text_is_missing,
        "levels": score.levels,
        "name": model.name,
        "unit": model.unit,
        "rule": model.rule,
        "threshold": threshold and {"value": threshold.value, "origin": threshold.origin},
    }


def _model(stored: Json) -> Model:
    mark, threshold = stored["decimal_mark"], stored["threshold"]
    score = Score(
        typed(str, stored["column"]),
        None if mark is None else DecimalMark(mark),
        typed(bool, stored["text_is_missing"]),
        tuple(each(str, level) for level in stored["levels"]),
    )
    return Model(
        score,
        Rule(stored["rule"]),
        None if threshold is None else Threshold(_number(threshold["value"]), Origin(threshold["origin"])),
        typed(str, stored["name"]),
        typed(str, stored["unit"]),
    )


def _truth(stored: Json) -> Truth:
    return Truth(
        typed(str, stored["column"]),
        each(str, stored["positive"]),
        each(str, stored["negative"]),
        typed(bool, stored["others_negative"]),
        optional(str, stored["separator"]),
    )


def _filter(stored: Json) -> Filter:
    bounds = tuple((Rule(bound["rule"]), _number(bound["value"])) for bound in stored["bounds"])
    return Filter(typed(str, stored["column"]), each(str, stored["values"]), bounds)


def _number(value: Any) -> float:
    if not math.isfinite(value):
        raise ValueError
    return float(value)
