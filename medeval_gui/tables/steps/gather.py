"""From wide to long: a row for each filled cell of some columns."""

import numpy as np

from medeval_gui.problems import Problem, Progress
from medeval_gui.tables.cells.column import as_cells, end_to_end, number_cells
from medeval_gui.tables.cells.keys import by_id
from medeval_gui.tables.ledger import Outcome
from medeval_gui.tables.limits import check_shape
from medeval_gui.tables.roles.patients import holds_ids
from medeval_gui.tables.steps.change import Change, Changed, new_name, tally_of
from medeval_gui.tables.steps.matching import counts_rows
from medeval_gui.tables.table import OF_THE_STACK, ROW, Table


class Gather(Change, frozen=True, tag="gather", rename={"gathered": "columns"}):
    gathered: tuple[str, ...]
    names: str
    values: str
    COLUMNS = ("gathered",)
    MAKES = ("names", "values")

    def apply(self, table: Table, progress: Progress) -> Changed:
        filled = np.zeros((len(table), len(self.gathered)), bool)
        for at, name in enumerate(self.gathered):
            progress(0.5 * at / len(self.gathered))
            filled[:, at] = ~by_id(table.columns[name]).missing()
        if not filled.any():
            raise Problem("step_leaves_nothing")
        check_shape(int(filled.sum()), len(table.columns) - len(self.gathered) + 2)
        progress(0.5)
        rows, place = np.nonzero(filled)
        long = table.without(self.gathered).taking(rows)
        if self._needs_an_id(table) and filled.sum(axis=1).max() > 1:
            long = long.with_column(ROW, number_cells(rows + 1.0))
        progress(0.8)
        long = long.with_column(names := new_name(long, self.names), as_cells(self.gathered)[place])
        labels = [table.value_labels.get(name) for name in self.gathered]
        same_labels = labels.count(labels[0]) == len(labels)
        cells = end_to_end([table.columns[name] if same_labels else table.labelled(name) for name in self.gathered])
        values = new_name(long, self.values)
        long = long.with_column(values, cells[place * len(table) + rows], None, labels[0] if same_labels else None)
        tally = tally_of(empty_cells=~filled, empty_rows=filled.sum(axis=1) == 0)
        return long, Outcome(tally, {names: (), values: self.gathered})

    def _needs_an_id(self, table: Table) -> bool:
        """Return whether a row is a patient without an id. Two groups' scores merely happen to stand side by side."""
        others = [name for name in table.columns if name not in (*self.gathered, *OF_THE_STACK)]
        describe_it = not all(counts_rows(table.columns[name]) for name in others)
        return describe_it and not any(holds_ids(table, name) for name in others)
