"""The migration of a study of format 1. Whatever it lacks takes the value under which it was evaluated then."""

from operator import itemgetter
from typing import Any

Stored = dict[str, Any]
_KEYS = {
    "study": "intervals case_control agreement by_finding",
    "intervals": "level proportions auc band seed",
    "findings": "truth prevalence goals",
    "truth": "positive negative others_negative separator known",
    "models": "decimal_mark text_is_missing levels no_result name unit rule",
    "joins": "column other_column ignore_zeros drop_conflicts",
    "filters": "values decimal_mark",
    "groups": "edges decimal_mark",
    "patients": "one_row",
    "dates": "period order",
}
"""Format 1 always had these, so where one is missing the file is damaged, and today's default must not stand in."""


def migrated(old: Stored) -> Stored:
    """Return its `study.json`, or an entry of its `earlier`, as format 2 has it. Other keys are ignored."""
    _check("study", old)
    table, omitted = old["table"], set(old["report"]["omitted"])
    recipe = {"source": table["source"], "patients": old["patients"], "hidden_rows": "include"}
    recipe["steps"] = [{"step": "join", "source": join["source"], "join": join} for join in table["joins"]]
    as_pair = itemgetter("rule", "value")
    recipe["filters"] = [kept | {"bounds": list(map(as_pair, kept["bounds"]))} for kept in old["filters"]]
    on_request = {"calibration", "precision-recall"}  # these were computed only if they were printed
    analyses = [
        {"analysis": "comparison", "margin": old["margin"]},
        {"analysis": "time", "dates": old["dates"]},
        {"analysis": "subgroups", "groupings": old["groups"]},
        {"analysis": "calibration", "wanted": "calibration" not in omitted},
        {"analysis": "areas", "wanted": "precision-recall" not in omitted, "partial": old["partial_auc"]},
    ]
    analyses = [each for each in analyses if any(each[key] for key in each if key != "analysis")]
    findings = [finding | {"models": list(map(_model, finding["models"]))} for finding in old["findings"]]
    return old | {
        "recipe": recipe,
        "question": old | {"findings": findings, "analyses": analyses, "carries_observed_scores": True},
        "report": {"details": old["report"], "omitted": list(omitted - on_request)},
        "earlier": list(map(migrated, () if "paths" in old else old["earlier"])),
    }


def _model(old: Stored) -> Stored:
    threshold = old["threshold"]
    if threshold is not None:
        threshold = threshold | {"kind": "rule" if "search" in threshold else "value"}
    return old | {"score": old, "threshold": threshold}


def _check(name: str, value: object) -> None:
    """Raise a `KeyError` where anything within it lacks one of its keys."""
    for part in value if isinstance(value, list) else [value]:
        if isinstance(part, dict):
            for key in {*_KEYS.get(name, "").split(), *part}:
                _check(key, part[key])
