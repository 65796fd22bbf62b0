"""A score from a model's call and its confidence in that call."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from medeval_gui.problems import Problem, Progress
from medeval_gui.tables.cells.categories import Category, categories, category_key
from medeval_gui.tables.cells.column import Mask, number_cells
from medeval_gui.tables.cells.numbers import DecimalMark
from medeval_gui.tables.cells.spelling import is_missing
from medeval_gui.tables.ledger import Outcome
from medeval_gui.tables.roles.truth import well_known_pair
from medeval_gui.tables.steps.change import Change, Changed, asking, less, new_name, tally_of
from medeval_gui.tables.steps.difference import exact_numbers
from medeval_gui.tables.steps.keep import Value
from medeval_gui.tables.table import Table


class Confidence(Change, frozen=True, tag="confidence"):
    name: str
    call: str
    confidence: str
    positive: Value
    decimal: DecimalMark | None = None
    other_calls: Literal["negative", "leave-out"] | None = None
    """What any call means but the positive and the usual negative one."""
    COLUMNS = ("call", "confidence")
    MAKES = ("name",)

    def apply(self, table: Table, progress: Progress) -> Changed:
        name, calls = new_name(table, self.name), categories(table.labelled(self.call))
        keys = [value.key for value in calls.values]
        wanted = category_key(table.typed_label(self.call, str(self.positive)))
        if wanted not in keys:
            raise Problem("value_not_found", column=self.call, value=str(self.positive), values=calls.values)
        is_other = self._other_calls(calls.values, wanted)[calls.codes]
        called = np.array([not is_missing(key) for key in keys])[calls.codes]
        called &= ~is_other | (self.other_calls == "negative")
        sure = np.where(called, exact_numbers(table, self.confidence, self.decimal), np.nan)
        sure[sure == 0] = np.nan  # no call is made without any confidence: this is a run that failed
        known = sure[~np.isnan(sure)]
        whole = 100.0 if len(known) and np.median(known) > 1 else 1.0
        if len(outside := np.flatnonzero((sure < 0) | (sure > whole))):
            text = table.columns[self.confidence][outside[0]]
            raise Problem("confidence_out_of_range", column=self.confidence, text=text, **table.place_of(outside[0]))
        positive = calls.codes == keys.index(wanted)
        negative, unsure = ~positive & ~np.isnan(sure), sure < whole / 2
        if not (is_other & called).any() and 2 * np.count_nonzero(unsure & negative) > np.count_nonzero(negative):
            raise Problem("confidence_is_a_score", column=self.confidence)
        score = np.where(positive, sure, less(np.full(len(table), whole), sure))
        tally = tally_of(without_number=np.isnan(score), percent=whole > 1, other_calls=is_other, unsure=unsure)
        changed = table.with_column(name, number_cells(score), table.gaps(self.call, self.confidence))
        return changed, Outcome(tally, {name: (self.call, self.confidence)})

    def _other_calls(self, calls: Sequence[Category], positive: str) -> Mask:
        """Return which are neither the positive call nor its opposite, or else the commonest. They are asked about."""
        rest = [call for call in calls if call.key != positive and not is_missing(call.key)]
        usual = max(rest, key=lambda call: (bool(well_known_pair({positive, call.key})), call.count), default=None)
        others = [call for call in rest if call is not usual]
        if others and usual and self.other_calls is None:
            problem = Problem("confidence_other_calls", column=self.call, text=usual.label, values=others)
            raise asking(problem, "other_calls", "negative", "leave-out")
        keys = {call.key for call in others}
        return np.array([call.key in keys for call in calls])
