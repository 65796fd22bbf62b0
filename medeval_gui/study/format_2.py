"""The migration of a study of format 2, whose only steps were joins of one file."""

from pathlib import PurePath
from typing import Any

Stored = dict[str, Any]
_LEADING_ZEROS = {None: None, True: "ignore", False: "keep"}


def migrated(old: Stored, *, with_earlier: bool = True) -> Stored:
    """Return its `study.json`, or an entry of its `earlier`, in today's form."""
    table = dict(old["table"])
    joins = list(zip(old["recipe"].get("steps", ()), table.pop("joins"), strict=True))
    gaps = {name: f"joins/{index}.bin" for index, (_, joined) in enumerate(joins) for name in joined["columns"]}
    table["columns"] = [column | {"gaps": gaps.get(column["name"])} for column in table["columns"]]
    table["outcomes"] = [_outcome(step["source"], joined, table) for step, joined in joins]
    recipe = old["recipe"] | {"steps": [_step(step["source"], step["join"]) for step, _ in joins]}
    earlier = [migrated(each, with_earlier=False) for each in (old["earlier"] if with_earlier else ())]
    return old | {"recipe": recipe, "table": table, "earlier": earlier}


def _step(source: Stored, join: Stored) -> Stored:
    return {
        "step": "join",
        "table": source.get("path") or source["name"],
        "on": {join["column"]: join["other_column"]} if join.get("column") and join.get("other_column") else {},
        "leading_zeros": _LEADING_ZEROS[join.get("ignore_zeros")],
        "duplicates": "leave-out" if join.get("drop_conflicts") else None,
    }


def _outcome(source: Stored, joined: Stored, table: Stored) -> Stored:
    """Return how the join came out. Its file's number of rows was not kept, and stands as 0."""
    mark, rows = f" ({PurePath(source['name']).stem})", table["rows"]
    unmatched = rows - len(table["not_cases"]) - joined["matched"]
    return {
        "tally": {"matched": joined["matched"], "unmatched": unmatched, "unused": joined["unused"]},
        "made": {name: [name.removesuffix(mark)] for name in joined["columns"]},
        "added": {"files": [{"source": source, "rows": 0}]},
        "disagreeing": joined["disagreeing"],
        "rows_in": rows,
        "rows_out": rows,
    }
