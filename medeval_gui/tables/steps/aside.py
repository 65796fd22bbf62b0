"""The rows that `keep` and `drop` left out, with the truths and scores that they would have had.

They show whether a step went by the score in all but name, as a filter's rows do.
"""

import contextlib
from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from medeval_gui.problems import Problem
from medeval_gui.tables.cells.column import as_cells, end_to_end
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.steps.editing import moves_of
from medeval_gui.tables.steps.keep import Selection
from medeval_gui.tables.steps.running import applied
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
            for later, other in moves_of(table, len(stage.steps)):
                with contextlib.suppress(Problem):  # nothing is asked about rows that are not evaluated
                    part = part if isinstance(later, Selection) else applied(part, later, other)
            parts.append(part)
    return parts
