"""Columns that lead each row back to its files and to its rows there."""

from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from medeval_gui.tables.cells.column import as_cells, number_cells
from medeval_gui.tables.read.stack import with_file_columns
from medeval_gui.tables.steps.change import free_name
from medeval_gui.tables.steps.join import is_prepared, joins_of, mark_of
from medeval_gui.tables.table import FILE, OF_THE_STACK, ROW, Table

_FIRST_ROW = "(first row)"
"""Where a step made one row of several, a cell may stand in any of them."""
_MADE = WeakKeyDictionary[Table, tuple[Table, list[str]]]()


def with_origins(table: Table) -> tuple[Table, list[str]]:
    """Return the table with its rows' files, and with their files and rows in each joined table; and those columns.

    A study that was opened without its files knows only the first.
    """
    if not is_prepared(table):
        return table, []
    if table not in _MADE:
        wider = with_file_columns(table)
        names = [name for name in OF_THE_STACK if table.stacked and name in wider.columns]
        joins = joins_of(table)
        for joined, (other, partner) in zip(joins[len(joins) - len(table.partners) :], table.partners, strict=True):
            is_merged = any(step.kind in ("spread", "merge_rows") for step in other.steps)
            found = {
                _FIRST_ROW if is_merged else ROW: number_cells(other.row_numbers.astype(np.float64)).picked(partner)
            }
            if other.file_of_row is not None:
                found = {FILE: as_cells(other.file_names)[other.file_of_row].picked(partner), **found}
            for name, cells in found.items():
                names.append(free_name(name + mark_of(joined.ledger), wider))
                wider = wider.with_column(names[-1], cells)
        _MADE[table] = replace(wider), names  # a copy, or it might keep its own key alive
    return _MADE[table]
