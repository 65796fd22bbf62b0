"""The rows that `keep` and `drop` left out, with the truths and scores that they would have had.

They show whether a step went by the score in all but name, as a filter's rows do.
"""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from medeval_gui.problems import Problem
from medeval_gui.tables.cells.column import as_cells, end_to_end
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.steps.join import Join
from medeval_gui.tables.steps.keep import Selection
from medeval_gui.tables.steps.matching import shared_ids
from medeval_gui.tables.steps.merge_rows import MergeRows
from medeval_gui.tables.steps.one_row import OneRow
from medeval_gui.tables.steps.running import applied
from medeval_gui.tables.steps.spread import Spread
from medeval_gui.tables.table import Table

_PARTS = WeakKeyDictionary[Table, list[Table]]()


def rows_set_aside(table: Table, columns: Sequence[str]) -> Table | None:
    """Return those rows with just these columns. A cell that later steps could not give has a gap."""
    if table not in _PARTS:
        _PARTS[table] = _parts(table)
    parts = [*([table.aside] if table.aside else []), *_PARTS[table]]
    if not parts:
        return None
    aside = Table(table.source, {}, np.concatenate([part.row_numbers for part in parts]))
    for name in columns:
        cells = [part.columns[name] if name in part.columns else as_cells([""] * len(part)) for part in parts]
        gaps = [part.gaps(name) if name in part.columns else np.full(len(part), Reason.COLUMN_ABSENT) for part in parts]
        aside = aside.with_column(
            name, end_to_end(cells), np.concatenate(gaps).astype(np.int8), table.value_labels.get(name)
        )
    return aside


def _parts(table: Table) -> list[Table]:
    """Return, for each such step, its rows after all later steps but others of its kind."""
    parts = []
    for stage in (stage for stage in table.stages[1:] if isinstance(stage.steps[-1], Selection)):
        step, before = stage.steps[-1], stage.before
        assert isinstance(step, Selection) and before
        if len(stage) < before.case_rows:
            part = applied(before, step.opposite())
            for later in (later for later in table.stages if len(later.steps) > len(stage.steps)):
                part = _following(part, later) if len(part) else part
            parts += [part] if len(part) else []
    return parts


def _following(part: Table, kept: Table) -> Table:
    """Return the rows after the last step that the kept ones went through. Nothing is asked about them."""
    step = kept.steps[-1]
    if isinstance(step, OneRow | Spread | MergeRows) and part.columns.keys() >= set(step.key):
        ids = shared_ids(part, kept, {name: name for name in step.key}, ignore_zeros=step.leading_zeros == "ignore")
        part = part.taking(np.flatnonzero(~ids.ours_found()))  # an exam that is still there was not left out
    if isinstance(step, Selection) or not len(part):
        return part
    try:
        part = applied(part, step, kept.partners[-1][0] if isinstance(step, Join) else None)
    except Problem as problem:
        if problem.code != "step_column_empty":  # as where failed runs name no finding
            return part
    for name in kept.outcomes[-1].made if isinstance(step, Spread) else ():
        part = part if name in part.columns else part.with_column(name, as_cells([""] * len(part)))
    return part
