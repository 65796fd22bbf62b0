"""What a join would do, in words."""

import numpy as np

from medeval_gui.present.words.wording import Wording, later
from medeval_gui.tables.cells.column import Mask
from medeval_gui.tables.steps import matching
from medeval_gui.tables.steps.join import Join, Matching, typed_ids
from medeval_gui.tables.table import Table

_IDS_SHOWN = 300


def matching_text(found: Matching, join: Join, table: Table, say: Wording) -> str:
    doubt, counts = "", {"matched": found.matched, "rows": table.case_rows}
    if column := found.disagreeing:
        doubt = say("But {column} differs on most paired rows: join by that instead?", column=say.quote(column))
    if not join.on:
        order = say("The rows will be paired in their order. That is right only if both files list the cases alike.")
        return say.sentences(order, doubt)
    matched = say("Rows that find their id in the added file: {matched} of {rows}.", **counts)
    if join.within:
        matched = say("Rows that find their id with a date near enough: {matched} of {rows}.", **counts)
    if 2 * np.count_nonzero(found.partner == matching.CONFLICT) > table.case_rows:
        doubt = say("Most ids have several rows there. If each is a finding, first give each its own column.")
    zeros = say("Ignoring leading zeros would find the id of {count} more.", count=found.only_zeros_differ)
    tied = say("Some have two rows equally near: choose below which to take.") if found.tied.any() else ""
    return say.sentences(matched, zeros if found.only_zeros_differ else "", "" if join.ties else tied, doubt)


def matching_lists(found: Matching, join: Join, table: Table, other: Table, say: Wording) -> list[str]:
    """Return a line for each kind of id that does not simply match."""

    def line(text: str, file: Table, ids: list[str]) -> str:
        listed = say.join((key or say("(empty)") for key in ids[: _IDS_SHOWN + 1]), _IDS_SHOWN)
        return say(text, file=file.name, count=len(ids), ids=listed) if ids else ""

    def ours(rows: Mask) -> list[str]:
        return typed_ids(table, list(join.on), rows & (np.arange(len(table)) < table.case_rows))

    if not join.on:
        return []
    only, partner = later("Ids only in {file} ({count}): {ids}"), found.partner
    lines = [
        line(
            later("Ids with rows that conflict in {file} ({count}): {ids}"), other, ours(partner == matching.CONFLICT)
        ),
        line(later("Ids with two dates equally near in {file} ({count}): {ids}"), other, ours(found.tied)),
        line(only, table, ours(partner == matching.NO_MATCH)),
        line(
            later("Ids without a date near enough in {file} ({count}): {ids}"),
            other,
            ours(partner == matching.NO_DATE_NEAR),
        ),
    ]
    if not join.within:
        several = later("Ids on several rows of {file}, which each get the same cells ({count}): {ids}")
        lines += (
            line(only, other, typed_ids(other, list(join.on.values()), found.unused)),
            line(several, table, ours(found.repeated)),
        )
    return list(filter(None, lines))
