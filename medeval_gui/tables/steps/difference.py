"""A score from two columns of numbers, such as a network's two logits."""

import numpy as np

from medeval_gui.problems import Problem, Progress
from medeval_gui.stats.ranking import Floats
from medeval_gui.tables.cells.column import number_cells
from medeval_gui.tables.cells.numbers import DecimalMark
from medeval_gui.tables.cells.one_number import ABOVE_A_LIMIT, BELOW_A_LIMIT
from medeval_gui.tables.ledger import Outcome
from medeval_gui.tables.steps.change import Change, Changed, less, new_name, numbers_of, tally_of
from medeval_gui.tables.table import Table


class Difference(Change, frozen=True, tag="difference"):
    name: str
    first: str
    second: str
    decimal: DecimalMark | None = None
    COLUMNS = ("first", "second")
    MAKES = ("name",)

    def apply(self, table: Table, progress: Progress) -> Changed:
        name, columns = new_name(table, self.name), (self.first, self.second)
        score = less(*(exact_numbers(table, column, self.decimal) for column in columns))
        changed = table.with_column(name, number_cells(score), table.gaps(*columns))
        return changed, Outcome(tally_of(without_number=np.isnan(score)), {name: columns})


def exact_numbers(table: Table, column: str, mark: DecimalMark | None) -> Floats:
    """Return the column's numbers, with NaN also for a limit such as `<0.01`, with which nothing can be reckoned."""
    values = numbers_of(table, column, mark).values
    if np.isnan(values).all():
        raise Problem("step_needs_numbers", column=column)
    return np.where(table.measured(column).matching(f"{BELOW_A_LIMIT}|{ABOVE_A_LIMIT}"), np.nan, values)
