"""A score from a model's outputs for several classes: its probability of any of some of them."""

from typing import Any, Literal

import numpy as np

from medeval_gui.problems import Problem, Progress
from medeval_gui.tables.cells.column import number_cells
from medeval_gui.tables.cells.numbers import DecimalMark
from medeval_gui.tables.ledger import Outcome
from medeval_gui.tables.roles.class_outputs import read_outputs
from medeval_gui.tables.steps.change import Change, Changed, asking, new_name, tally_of
from medeval_gui.tables.table import Table

_ANSWERS: dict[str, tuple[Any, ...]] = {
    "output_unusable": ("words", "leave-out"),
    "outputs_unclear": ("logits", True, False),
    "decimal_mark_unclear": ("decimal", *map(str, DecimalMark)),
}


class AddUp(Change, frozen=True, tag="add_up", rename={"added": "columns"}):
    name: str
    added: tuple[str, ...]
    others: tuple[str, ...]
    """The outputs for the other classes, without which logits give no probability."""
    logits: bool | None = None
    words: Literal["leave-out"] | None = None
    decimal: DecimalMark | None = None
    COLUMNS = ("added", "others")
    MAKES = ("name",)

    def apply(self, table: Table, progress: Progress) -> Changed:
        if not (self.added and self.others):
            raise Problem("step_needs_columns")
        name, columns, rows = new_name(table, self.name), self.columns(), np.arange(len(table))
        try:
            outputs = read_outputs(table, columns, rows, self.logits, self.decimal, text_is_missing=bool(self.words))
        except Problem as problem:
            raise asking(problem, *_ANSWERS[problem.code]) if problem.code in _ANSWERS else problem from None
        score = outputs.summed(range(len(self.added)))
        tally = tally_of(without_number=np.isnan(score), logits=outputs.are_logits)
        changed = table.with_column(name, number_cells(score), table.gaps(*columns))
        return changed, Outcome(tally, {name: tuple(columns)})
