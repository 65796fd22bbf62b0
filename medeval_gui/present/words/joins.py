"""What a join would do, in words."""

from collections.abc import Sequence

from medeval_gui.present.words.wording import Wording, later
from medeval_gui.tables.steps.join import Matching
from medeval_gui.tables.table import Join, Table

_IDS_SHOWN = 300


def matching_text(found: Matching, join: Join, table: Table, say: Wording) -> str:
    doubt, rows = "", len(table) - len(table.not_cases)
    if column := found.disagreeing:
        doubt = say("But {column} differs on most paired rows: join by that instead?", column=say.quote(column))
    if join.column is None:
        order = say("The rows will be paired in their order. That is right only if both files list the cases alike.")
        return say.sentences(order, doubt)
    matched = say("Rows that find their id in the added file: {matched} of {rows}.", matched=found.matched, rows=rows)
    zeros = say("Ignoring leading zeros would match {count} more.", count=found.only_zeros_differ)
    return say.sentences(matched, zeros if found.only_zeros_differ else "", doubt)


def matching_lists(found: Matching, table: Table, other: Table, say: Wording) -> list[str]:
    lists = (
        (later("Ids with rows that conflict in {file} ({count}): {ids}"), other, found.conflicting),
        (later("Ids only in {file} ({count}): {ids}"), table, found.unmatched),
        (later("Ids only in {file} ({count}): {ids}"), other, found.unused),
        (later("Ids on several rows of {file}, which each get the same cells ({count}): {ids}"), table, found.repeated),
    )

    def listed(ids: Sequence[str]) -> str:
        return say.join((key or say("(empty)") for key in ids[: _IDS_SHOWN + 1]), _IDS_SHOWN)

    return [say(text, file=each.source.name, count=len(ids), ids=listed(ids)) for text, each, ids in lists if ids]
