"""Which columns of the files a column was made from, and which of those decided what rows are left."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from medeval_gui.tables.ledger import Outcome, Step
from medeval_gui.tables.steps.join import Join
from medeval_gui.tables.steps.keep import Selection
from medeval_gui.tables.steps.one_row import OneRow
from medeval_gui.tables.steps.spread import Spread
from medeval_gui.tables.table import OF_THE_STACK

Root = tuple[int | str, ...]
"""A column as it was read, after the places of the steps through which it came."""


@dataclass
class Lineage:
    made: dict[str, frozenset[Root]] = field(default_factory=dict)
    selecting: set[Root] = field(default_factory=set)
    shaping: dict[str, tuple[Step, ...]] = field(default_factory=dict)
    """By column: the steps that computed or changed its values."""

    def roots(self, column: str) -> frozenset[Root]:
        return self.made.get(column, frozenset({(column,)}))

    def meaning(self, column: str) -> list[Step]:
        """Return the steps that computed or changed its values, without their answers."""
        return [step.without_answers() for step in self.shaping.get(column, ())]

    def chose_rows(self, column: str) -> bool:
        """Return whether a step left rows out by this column, or by something of which it was made."""
        return not self.selecting.isdisjoint(self.roots(column))

    def are_related(self, column: str, other: str) -> bool:
        return not self.roots(column).isdisjoint(self.roots(other))


def lineage_of(steps: Sequence[Step], outcomes: Sequence[Outcome]) -> Lineage:
    lineage = Lineage()
    for place, (step, outcome) in enumerate(zip(steps, outcomes, strict=True)):
        by = step.column if isinstance(step, Selection) else step.by if isinstance(step, OneRow) else None
        if by and outcome.rows_out < outcome.rows_in - outcome.tally.get("totals", 0):
            lineage.selecting |= lineage.roots(by)
        if isinstance(step, Join) and outcome.added:
            theirs = lineage_of(step.steps, outcome.added.outcomes)
            lineage.selecting |= {(place, *root) for root in theirs.selecting}
            for name, (own,) in outcome.made.items():
                lineage.made[name] = frozenset((place, *root) for root in theirs.roots(own))
                lineage.shaping[name] = theirs.shaping.get(own, ())
        elif isinstance(step, Spread):  # each finding's or test's values are a column in their own right
            before = Lineage(dict(lineage.made), set(lineage.selecting), dict(lineage.shaping))
            for name, (long,) in outcome.made.items():
                label, roots = name.removeprefix(f"{long}_"), before.roots(long)
                lineage.selecting |= {(place, label, *root) for root in roots & before.selecting}
                lineage.made[name] = frozenset((place, label, *root) for root in roots)
                lineage.shaping[name] = before.shaping.get(long, ())
        elif step.kind != "merge_rows":
            for name, columns in outcome.made.items():
                roots = frozenset(root for column in columns for root in lineage.roots(column))
                earlier = tuple(each for column in columns for each in lineage.shaping.get(column, ()))
                lineage.made[name], lineage.shaping[name] = roots or frozenset({(place, name)}), (*earlier, step)
    return lineage


def columns_read(steps: Sequence[Step], outcomes: Sequence[Outcome], wanted: set[str]) -> list[set[str]]:
    """Return the columns that each of the tables must have as it is read, for the steps to give the wanted ones."""
    joined: list[set[str]] = []
    for step, outcome in reversed(list(zip(steps, outcomes, strict=True))):
        if isinstance(step, Join) and outcome.added:
            theirs = {outcome.made[name][0] for name in wanted & outcome.made.keys()} | set(step.their_columns())
            joined[:0] = columns_read(step.steps, outcome.added.outcomes, theirs)
        made = set() if step.kind == "merge_rows" else outcome.made.keys()
        wanted = (wanted - made) | set(step.columns())
    return [wanted - set(OF_THE_STACK), *joined]
