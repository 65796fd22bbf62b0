"""Putting other values in place of some of a column's."""

from medeval_gui.problems import Problem, Progress
from medeval_gui.tables.cells.categories import category_key
from medeval_gui.tables.cells.column import as_cells
from medeval_gui.tables.ledger import Outcome
from medeval_gui.tables.steps.change import Change, Changed, rows_with, tally_of
from medeval_gui.tables.steps.keep import Value
from medeval_gui.tables.table import Table


class Replace(Change, frozen=True, tag="replace"):
    """All at once, so two values can change places. A cell that a join left empty stays so."""

    column: str
    values: dict[str, Value]
    COLUMNS = ("column",)

    def apply(self, table: Table, progress: Progress) -> Changed:
        if not self.values:
            raise Problem("step_selects_nothing")
        meanings = {(category_key(old), str(new)) for old, new in self.values.items()}
        if len(dict(meanings)) < len(meanings):
            raise Problem("replaced_twice", column=self.column)
        place, unquoted, absent = rows_with(table, self.column, list(self.values))
        gaps = table.gaps(self.column)
        rows = (place >= 0) & (gaps == 0)
        cells, labels = table.columns[self.column], table.value_labels.get(self.column, {})
        if any(old in labels.values() and new != "" for old, new in self.values.items()):
            cells, labels = table.labelled(self.column), {}  # a new 1 must not take the label of the code 1
        cells = cells.replaced(rows, as_cells(list(map(str, self.values.values())))[place[rows]])
        changed = table.with_column(self.column, cells, gaps, labels)
        unquoted += rows_with(changed, self.column, [str(new) for new in self.values.values() if new != ""])[1]
        tally = tally_of(replaced=rows, absent_values=absent)
        return changed, Outcome(tally, {self.column: (self.column,)}, unquoted=unquoted)
