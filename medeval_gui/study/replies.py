"""What the user has answered while files were stacked and steps were done again."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from medeval_gui.tables.read.stack import Stacking, stacked
from medeval_gui.tables.steps.editing import Place, StepReplies
from medeval_gui.tables.table import Table


@dataclass(frozen=True)
class Replies:
    steps: StepReplies = field(default_factory=StepReplies)
    stacking: Stacking = field(default_factory=Stacking)
    copies: frozenset[Table] = frozenset()
    """Files that are left out, because they repeat another or do not belong."""
    may_read_elsewhere: bool = False
    """Saved steps may read the files that they name in another folder."""

    def stack(self, tables: Sequence[Table], earlier: Stacking | None = None) -> Table:
        """Return the tables as one. `earlier` holds the answers by which some of them were stacked before."""
        known, own = earlier or Stacking(), self.stacking
        same, may_lack = {**known.same_columns, **own.same_columns}, known.may_lack | own.may_lack
        return stacked([each for each in tables if each not in self.copies], Stacking(same, may_lack, own.any_may_lack))

    def answering(self, place: Place, key: str, answer: object) -> "Replies":
        return replace(self, steps=replace(self.steps, given={**self.steps.given, (place, key): answer}))

    def with_conflicts_left_out(self) -> "Replies":
        """Return them with that answer for every merge of rows."""
        return replace(self, steps=replace(self.steps, conflicts_left_out=True))

    def with_same_columns(self, own: str, name: str) -> "Replies":
        return replace(self, stacking=replace(self.stacking, same_columns={**self.stacking.same_columns, own: name}))

    def with_lacking(self, column: str) -> "Replies":
        return replace(self, stacking=replace(self.stacking, may_lack=self.stacking.may_lack | {column}))

    def without_copy(self, copy: Table) -> "Replies":
        return replace(self, copies=self.copies | {copy})
