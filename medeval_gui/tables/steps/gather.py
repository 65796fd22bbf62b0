"""From wide to long: a row for each filled cell of some columns."""

from collections.abc import Sequence

import numpy as np

from medeval_gui.problems import Problem, Progress
from medeval_gui.tables.cells.column import as_cells, end_to_end, number_cells
from medeval_gui.tables.cells.keys import by_id
from medeval_gui.tables.cells.spelling import fold
from medeval_gui.tables.ledger import Outcome, common_end, common_start
from medeval_gui.tables.limits import check_shape
from medeval_gui.tables.roles.patients import holds_ids
from medeval_gui.tables.steps.change import Change, Changed, asking, new_name, tally_of
from medeval_gui.tables.steps.matching import counts_rows
from medeval_gui.tables.table import OF_THE_STACK, ROW, Table


class Gather(Change, frozen=True, tag="gather", rename={"gathered": "columns"}):
    gathered: tuple[str, ...]
    names: str
    values: str
    paired: bool | None = None
    """They belong, one by one, to those of an earlier such step, as each eye's score does to each eye's truth."""
    COLUMNS = ("gathered",)
    MAKES = ("names", "values")

    def apply(self, table: Table, progress: Progress) -> Changed:
        earlier, filled = self._paired_with(table), np.zeros((len(table), len(self.gathered)), bool)
        partners = _partners(self.gathered, earlier.gathered) if earlier else []
        for at, name in enumerate(self.gathered):
            progress(0.5 * at / len(self.gathered))
            if earlier:
                filled[:, at] = table.columns[earlier.names.strip()].that_are([partners[at]])
            else:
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
        taken, gaps = place * len(table) + rows, np.concatenate([table.gaps(name) for name in self.gathered])
        long = long.with_column(values, cells[taken], gaps[taken], labels[0] if same_labels else None)
        tally = tally_of(empty_cells=0 if earlier else ~filled, empty_rows=filled.sum(axis=1) == 0)
        pairs = tuple(zip(partners, self.gathered, strict=False))
        return long, Outcome(tally, {names: (), values: self.gathered}, pairs=pairs)

    def _paired_with(self, table: Table) -> "Gather | None":
        """Return the earlier step to whose columns these belong. Where they might, that is asked."""
        steps = [step for step in table.steps if isinstance(step, Gather) and not step.paired]
        fitting = [step for step in steps if len(step.gathered) == len(self.gathered)]
        earlier = next((step for step in reversed(fitting) if step.names.strip() in table.columns), None)
        if earlier and self.paired is None:
            pairs = zip(_partners(self.gathered, earlier.gathered), self.gathered, strict=True)
            raise asking(Problem("gather_again", names=list(map(" ↔ ".join, pairs))), "paired", True, False)
        if self.paired and not earlier:
            raise Problem("gather_unpaired")
        if earlier and self.paired and not table.columns[earlier.names.strip()].that_are(earlier.gathered).all():
            raise Problem("gather_unpaired")
        return earlier if self.paired else None

    def _needs_an_id(self, table: Table) -> bool:
        """Return whether a row is a patient without an id. Two groups' scores merely happen to stand side by side."""
        others = [name for name in table.columns if name not in (*self.gathered, *OF_THE_STACK)]
        describe_it = not all(counts_rows(table.columns[name]) for name in others)
        return describe_it and not any(holds_ids(table, name) for name in others)


def _partners(columns: Sequence[str], earlier: Sequence[str]) -> list[str]:
    """Return the earlier column of each: by what tells their names apart, as L does from R, or else by their order."""
    for length in (None, 1):
        ours, theirs = ([mark[:length] for mark in _marks(names)] for names in (columns, earlier))
        if set(ours) == set(theirs) and len(set(ours)) == len(ours):
            return [earlier[theirs.index(mark)] for mark in ours]
    return list(earlier)


def _marks(columns: Sequence[str]) -> list[str]:
    """Return their names without the start and the end that all share."""
    names = list(map(fold, columns))
    start = common_start(names)
    rests = [name.removeprefix(start) for name in names]
    end = common_end(rests)
    return [rest.removesuffix(end) for rest in rests]
