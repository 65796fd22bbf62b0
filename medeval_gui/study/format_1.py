"""The migration of a study of format 1. Whatever it lacks takes the value under which it was evaluated then."""

from operator import itemgetter
from typing import Any

Stored = dict[str, Any]


def migrated(old: Stored) -> Stored:
    """Return its `study.json`, or an entry of its `earlier`, in today's form. Keys that are left over are ignored."""
    table, omitted = old["table"], set(old["report"]["omitted"])
    recipe = {
        "source": table["source"],
        "steps": [{"step": "join", "source": join["source"], "join": join} for join in table["joins"]],
        "filters": [
            kept | {"bounds": list(map(itemgetter("rule", "value"), kept["bounds"]))} for kept in old["filters"]
        ],
        "patients": old["patients"],
        "hidden_rows": "include",
    }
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
        "earlier": list(map(migrated, old.get("earlier", ()))),
    }


def _model(old: Stored) -> Stored:
    threshold = old["threshold"]
    if threshold is not None:
        threshold = threshold | {"kind": "rule" if "search" in threshold else "value"}
    return old | {"score": old, "threshold": threshold}
