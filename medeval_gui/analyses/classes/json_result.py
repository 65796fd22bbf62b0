"""The result of several classes as JSON's values. docs/command-line.md describes them; they are a promise."""

from collections.abc import Mapping
from dataclasses import asdict

from medeval_gui.analyses.classes.differences import Difference, Differences
from medeval_gui.analyses.classes.notices import provisos, provisos_of_the_change, small_classes
from medeval_gui.analyses.classes.result import ClassResult
from medeval_gui.analyses.classes.sentences import confusions
from medeval_gui.present.json_values import Json, estimate_json, verdict_json
from medeval_gui.results.classes import ClassMeasures
from medeval_gui.stats.estimate import Estimate


def results_json(result: ClassResult) -> Json:
    """Return them with the first model's `matrix`, `per_class` and `metrics` at the top as well."""
    titles, names = result.question.roles.titles, result.scale.names
    models = [_model(result, model) for model in range(len(result.models))]
    comparisons = [
        {"first": titles[each.first], "second": titles[each.second], "cases": each.cases, "main": result.main}
        | dict(zip(("first_only", "second_only"), each.only_right, strict=True))
        | _differences(result, each.differences, provisos(result))
        for each in result.comparisons
    ]
    return {
        "classes": list(names),
        "ordered": result.scale.is_ordered,
        **{key: models[0][key] for key in ("matrix", "per_class", "metrics")},
        "models": models,
        "comparisons": comparisons,
    }


def _metrics(estimates: Mapping[str, Estimate]) -> Json:
    return {key: estimate_json(each) | {"se": each.se} for key, each in estimates.items()}


def _measures(result: ClassResult, found: ClassMeasures) -> Json:
    small = small_classes(found)
    per_class = {
        name: {
            "counts": asdict(own.counts),
            "patients": own.patients,
            "small": at in small,
            "metrics": _metrics(own.measures),
        }
        for at, (name, own) in enumerate(zip(result.scale.names, found.per_class, strict=True))
    }
    sizes = {"cases": found.cases, "patients": found.patients, "largest_class_share": found.largest_share}
    return sizes | {"matrix": found.matrix.tolist(), "per_class": per_class, "metrics": _metrics(found.measures)}


def _model(result: ClassResult, model: int) -> Json:
    found, names = result.models[model], result.scale.names
    decisions = [
        {
            "classes": [names[at] for at in own.places],
            "counts": asdict(own.counts),
            "small": own.is_small,
            "metrics": _metrics(own.measures),
        }
        for own in (each[model] for each in result.decisions)
    ]
    subgroups = {
        each.groups.column: {label: _measures(result, own) for label, models in each.found if (own := models[model])}
        for each in result.subgroups
    }
    change = result.change.models.get(model) if result.change else None
    return {
        "name": result.question.roles.titles[model],
        **_measures(result, found),
        "confusions": [
            {"truth": names[own], "call": names[call], "cases": count} for own, call, count in confusions(found)
        ],
        "decisions": decisions,
        "subgroups": subgroups,
        "change": None if change is None else _differences(result, change, provisos_of_the_change(result)),
    }


def _differences(result: ClassResult, differences: Differences, basis: list[str]) -> Json:
    names = result.scale.names

    def entry(own: Difference) -> Json:
        tests = {"se": own.estimate.se, "p": own.p, "p_adjusted": own.p_adjusted}
        verdict = own.verdict and verdict_json(own.verdict, basis)
        return estimate_json(own.estimate) | tests | {"values": [each.value for each in own.sides], "verdict": verdict}

    return {
        "metrics": {key: entry(own) for key, own in differences.items() if isinstance(key, str)},
        "sensitivity": {names[key]: entry(own) for key, own in differences.items() if isinstance(key, int)},
    }
