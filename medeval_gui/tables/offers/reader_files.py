"""Making one table of the files or sheets that each hold a reader's reads, and of their answer key."""

import contextlib
from collections.abc import Sequence

from msgspec import structs

from medeval_gui.problems import Problem, Progress
from medeval_gui.tables.offers.joins import propose_join
from medeval_gui.tables.offers.offer import Tables
from medeval_gui.tables.offers.stacks import sheets_beside
from medeval_gui.tables.read.stack import Stacking, are_alike, kinds_of, stacked
from medeval_gui.tables.roles.reader_guess import likely_truth
from medeval_gui.tables.roles.reader_layout import rows_of_reads
from medeval_gui.tables.roles.reader_names import speaks_of_help
from medeval_gui.tables.steps.running import applied
from medeval_gui.tables.table import Table


def table_of_reads(tables: Tables, progress: Progress) -> Table | None:
    """Return those that hold reads as one table, with the truth that any other has for their cases."""
    is_as_read = not (tables[0].steps or tables[0].stacked)
    at_hand = [*tables, *(sheets_beside(tables[0], progress) if len(tables) == 1 and is_as_read else ())]
    as_read = [each for each in at_hand if not (each.steps or each.stacked or each.partial)]
    kinds = [kind for kind in kinds_of(as_read) if len(kind) > 1]
    for kind in (*sorted(kinds, key=len, reverse=True), *([each] for each in tables if len(tables) > 1)):
        renamed = {each: _same_columns(each, kind[0]) for each in as_read if len(kind) > 1}
        parts = [each for each in at_hand if each in kind or renamed.get(each)]
        answers = Stacking({own: name for each in renamed.values() for own, name in each.items()}, any_may_lack=True)
        with contextlib.suppress(Problem):  # the Data page asks what is unclear
            if rows_of_reads(table := stacked(parts, answers)):
                return _with_key(table, [each for each in at_hand if not (each in parts or are_alike(each, kind[0]))])
    return None


def _same_columns(table: Table, usual: Table) -> dict[str, str]:
    """Return the usual names of its columns, if it differs only in its words for with and without the model."""
    ours, theirs = (
        [name for name in one.columns if name not in other.columns] for one, other in ((table, usual), (usual, table))
    )
    by_help = {speaks_of_help(name): name for name in theirs}
    is_plain = None not in by_help and len(by_help) == len(theirs) == len(ours) < len(usual.columns)
    if not (is_plain and set(map(speaks_of_help, ours)) == set(by_help)):
        return {}
    return {name: by_help[speaks_of_help(name)] for name in ours}


def _with_key(table: Table, others: Sequence[Table]) -> Table:
    keys = list(filter(likely_truth, others))
    if len(keys) != 1 or likely_truth(table) or not (join := propose_join(table, keys[0])).on or join.within:
        return table
    source = keys[0].source
    join = structs.replace(
        join, table=str(source.path or join.table), sheet=source.sheet if source.sheets[1:] else None
    )
    with contextlib.suppress(Problem):
        return applied(table, join, keys[0])
    return table
