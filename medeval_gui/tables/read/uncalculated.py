"""Formulas that a program wrote into a workbook and nothing ever calculated. They must not pass for missing values."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from medeval_gui.stats.ranking import Integers
from medeval_gui.tables.cells.column import Cells, as_cells
from medeval_gui.tables.table import Table

_MARK = "#NOT CALCULATED"
"""Stands in such a cell until the columns have their names."""
Batches = Iterator[tuple[Cells, ...]]


def marked(batches: Batches, formulas: Mapping[int, Integers]) -> Batches:
    """Yield a sheet's batches with a mark in the rows of these columns, which may lie beyond its other cells."""
    done, width = 0, max(formulas) + 1
    for batch in batches:
        yield _with_marks(batch, done, width, formulas)
        done += len(batch[0])
    if (rest := max(int(rows.max()) for rows in formulas.values()) + 1 - done) > 0:
        yield _with_marks((as_cells([""] * rest),), done, width, formulas)


def without_marks(table: Table) -> Table:
    """Return the table with those cells empty, and their columns named in its source unless only a total is lost."""
    columns, names = dict(table.columns), []
    for name, cells in table.columns.items():
        if (marks := cells.that_are([_MARK])).any():
            columns[name] = cells.only_where(~marks)
            marks[list(table.not_cases)] = False
            names += [name] if marks.any() else []
    return replace(table, columns=columns, source=replace(table.source, uncalculated=tuple(names)))


def _with_marks(
    batch: tuple[Cells, ...], start: int, width: int, formulas: Mapping[int, Integers]
) -> tuple[Cells, ...]:
    height = len(batch[0])
    columns = [*batch, *[as_cells([""] * height)] * (width - len(batch))]
    for column, rows in formulas.items():
        here = np.zeros(height, bool)
        here[rows[rows.searchsorted(start) : rows.searchsorted(start + height)] - start] = True
        columns[column] = columns[column].replaced(here, as_cells([_MARK] * int(here.sum())))
    return tuple(columns)
