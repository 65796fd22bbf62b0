"""The values that the JSON of every analysis is made of. docs/command-line.md describes them; they are a promise."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

from medeval_gui.results.result import ModelResult, Result
from medeval_gui.results.split import is_small
from medeval_gui.results.verdict import Verdict
from medeval_gui.stats.estimate import Estimate

Json = dict[str, Any]


def finite(number: float | None) -> float | None:
    return number if number is not None and math.isfinite(number) else None


def counts_json(result: Result) -> Json:
    """Return the matrix of the cases with a truth and, where they stand for a cohort, the estimate of its own."""
    estimated = {cell: finite(cases) for cell, cases in asdict(result.totals).items()}
    return {"counts": asdict(result.counts), **({"estimated_counts": estimated} if result.is_weighted else {})}


def estimate_json(estimate: Estimate) -> Json:
    numbers = {"value": estimate.value, "lower": estimate.lower, "upper": estimate.upper}
    found: Json = {key: finite(x) for key, x in numbers.items()}
    return found | {"method": estimate.method} | ({"note": estimate.note} if estimate.note else {})


def estimates_json(estimates: Mapping[str, Estimate]) -> Json:
    return {name: estimate_json(estimate) for name, estimate in estimates.items()}


def metrics_json(result: Result) -> Json:
    metrics = estimates_json(result.measures)
    if "auc" in metrics:
        metrics["auc"]["se"] = result.measures["auc"].se
    return metrics


def group_json(result: ModelResult) -> Json:
    return {**counts_json(result), "metrics": metrics_json(result), "small": is_small(result.scored)}


def verdict_json(verdict: Verdict, provisos: Iterable[str]) -> Json:
    """Return it with the codes of what it rests on, if it makes a claim."""
    return {
        "outcome": verdict.outcome.value,
        "reason": verdict.doubt and verdict.doubt.value,
        "times_as_many_cases": verdict.growth,
        "provisos": list(dict.fromkeys(provisos)) if verdict.is_shown else [],
    }
