"""Choices as the JSON of a saved study. docs/files.md describes it; every released form must keep opening."""

import math
from dataclasses import asdict
from typing import Any, TypeVar

from medeval_gui.results.context import Context, Goal
from medeval_gui.results.measures import Intervals
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.stats.auc import AucMethod
from medeval_gui.stats.partial_auc import PartialAucRange
from medeval_gui.stats.proportion import ProportionMethod
from medeval_gui.stats.ranking import Rule
from medeval_gui.stats.threshold_search import Aim, Search
from medeval_gui.study.choices import DETAILS, Choices, Details, Finding, Model, Section
from medeval_gui.tables.cells.numbers import DecimalMark
from medeval_gui.tables.roles.counts import Count
from medeval_gui.tables.roles.dates import Dates, Order, Period
from medeval_gui.tables.roles.filters import Filter
from medeval_gui.tables.roles.groups import Grouping
from medeval_gui.tables.roles.patients import Patients, PerPatient
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.roles.truth import Truth
from medeval_gui.tables.table import HiddenRows

Json = dict[str, Any]
Kind = TypeVar("Kind")

_ABSENT_IN_FORMAT_1: Json = {
    "hidden_rows": "include",
    "count": None,
    "new_patients_only": False,
    "carries_observed_scores": True,
}
"""Later keys, with the values under which a study of format 1 was evaluated."""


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
    intervals, details, patients, context = choices.intervals, choices.details, choices.patients, choices.context
    return {
        "report": {**asdict(details), "omitted": sorted(choices.omitted)},
        "intervals": {
            "level": intervals.level,
            "proportions": intervals.proportions,
            "auc": intervals.auc,
            "band": intervals.band,
            "seed": intervals.seed,
        },
        "patients": patients and {"column": patients.column, "one_row": patients.one_row},
        "count": choices.count and choices.count.column,
        "hidden_rows": choices.hidden_rows,
        "case_control": context.case_control,
        "filters": [filter_to_json(kept) for kept in choices.filters],
        "groups": [asdict(grouping) for grouping in choices.groups],
        "margin": choices.margin,
        "partial_auc": choices.part and asdict(choices.part),
        "agreement": context.agreement,
        "dates": choices.dates and asdict(choices.dates),
        "by_finding": choices.by_finding,
        "new_patients_only": choices.new_patients_only,
        "carries_observed_scores": choices.carries_observed_scores,
        "findings": list(map(_finding_to_json, choices.findings)),
    }


def filter_to_json(kept: Filter) -> Json:
    bounds = [{"rule": rule.value, "value": value} for rule, value in kept.bounds]
    return {"column": kept.column, "values": list(kept.values), "bounds": bounds, "decimal_mark": kept.decimal_mark}


def choices_from_json(stored: Json) -> Choices:
    stored = _ABSENT_IN_FORMAT_1 | stored
    intervals, part = stored["intervals"], optional(dict, stored["partial_auc"])
    choices = Choices(
        intervals=Intervals(
            _number(intervals["level"]),
            ProportionMethod(intervals["proportions"]),
            AucMethod(intervals["auc"]),
            typed(bool, intervals["band"]),
            typed(int, intervals["seed"]),
        ),
        patients=None if stored["patients"] is None else _patients(stored["patients"]),
        count=None if stored["count"] is None else Count(typed(str, stored["count"])),
        hidden_rows=None if stored["hidden_rows"] is None else HiddenRows(stored["hidden_rows"]),
        context=Context(None, typed(bool, stored["case_control"]), typed(bool, stored["agreement"])),
        filters=tuple(map(_filter, stored["filters"])),
        details=Details(*(typed(str, stored["report"][name]) for name in DETAILS)),
        groups=tuple(map(_grouping, stored["groups"])),
        margin=None if stored["margin"] is None else _number(stored["margin"]),
        part=None
        if part is None
        else PartialAucRange(typed(str, part["focus"]), _number(part["low"]), _number(part["high"])),
        omitted=frozenset(map(Section, stored["report"]["omitted"])),
        dates=None if stored["dates"] is None else _dates(stored["dates"]),
        by_finding=typed(bool, stored["by_finding"]),
        carries_observed_scores=typed(bool, stored["carries_observed_scores"]),
        new_patients_only=typed(bool, stored["new_patients_only"]),
    )
    return choices.with_findings(list(map(_finding, stored["findings"])))


def _finding_to_json(finding: Finding) -> Json:
    return {
        "truth": finding.truth and asdict(finding.truth),
        "prevalence": finding.prevalence,
        "goals": list(map(asdict, finding.goals)),
        "models": list(map(_model_to_json, finding.models)),
    }


def _finding(stored: Json) -> Finding:
    context = Context(
        None if stored["prevalence"] is None else _number(stored["prevalence"]),
        goals=tuple(Goal(typed(str, goal["measure"]), _number(goal["minimum"])) for goal in stored["goals"]),
    )
    truth = None if stored["truth"] is None else _truth(stored["truth"])
    return Finding(truth, tuple(map(_model, stored["models"])), context.prevalence, context.goals)


def _dates(stored: Json) -> Dates:
    order = None if stored["order"] is None else Order(stored["order"])
    return Dates(typed(str, stored["column"]), Period(stored["period"]), order)


def _model_to_json(model: Model) -> Json:
    score, threshold = model.score, model.threshold
    return {
        "column": score.column,
        "decimal_mark": score.decimal_mark,
        "text_is_missing": score.text_is_missing,
        "levels": score.levels,
        "no_result": score.no_result,
        "name": model.name,
        "unit": model.unit,
        "rule": model.rule,
        "threshold": threshold and _threshold_to_json(threshold),
    }


def _model(stored: Json) -> Model:
    threshold = stored["threshold"]
    score = Score(
        typed(str, stored["column"]),
        _mark(stored["decimal_mark"]),
        typed(bool, stored["text_is_missing"]),
        tuple(each(str, level) for level in stored["levels"]),
        each(str, stored["no_result"]),
    )
    return Model(
        score,
        Rule(stored["rule"]),
        None if threshold is None else _threshold(threshold),
        typed(str, stored["name"]),
        typed(str, stored["unit"]),
    )


def _threshold_to_json(threshold: Threshold | Aim) -> Json:
    if isinstance(threshold, Aim):
        return {"search": threshold.search, "value": threshold.value}
    before = threshold.typed_over
    typed_over = _threshold_to_json(before) if isinstance(before, Aim) else before
    return {"value": threshold.value, "origin": threshold.origin, "source": threshold.source, "typed_over": typed_over}


def _threshold(stored: Json) -> Threshold | Aim:
    if "search" in stored:
        return _aim(stored)
    before = stored.get("typed_over")
    typed_over = None if before is None else _aim(before) if isinstance(before, dict) else _number(before)
    return Threshold(_number(stored["value"]), Origin(stored["origin"]), typed(str, stored["source"]), typed_over)


def _aim(stored: Json) -> Aim:
    aim = Aim(Search(stored["search"]), _number(stored["value"]))
    if not aim.is_possible:
        raise ValueError
    return aim


def _patients(stored: Json) -> Patients:
    return Patients(typed(str, stored["column"]), None if stored["one_row"] is None else PerPatient(stored["one_row"]))


def _truth(stored: Json) -> Truth:
    return Truth(
        typed(str, stored["column"]),
        each(str, stored["positive"]),
        each(str, stored["negative"]),
        typed(bool, stored["others_negative"]),
        optional(str, stored["separator"]),
        None if stored["known"] is None else each(str, stored["known"]),
    )


def _filter(stored: Json) -> Filter:
    bounds = tuple((Rule(bound["rule"]), _number(bound["value"])) for bound in stored["bounds"])
    return Filter(typed(str, stored["column"]), each(str, stored["values"]), bounds, _mark(stored["decimal_mark"]))


def _grouping(stored: Json) -> Grouping:
    edges = None if stored["edges"] is None else tuple(map(_number, stored["edges"]))
    return Grouping(typed(str, stored["column"]), edges, _mark(stored["decimal_mark"]))


def _mark(stored: Any) -> DecimalMark | None:
    return None if stored is None else DecimalMark(stored)


def _number(value: Any) -> float:
    if not math.isfinite(value):
        raise ValueError
    return float(value)
