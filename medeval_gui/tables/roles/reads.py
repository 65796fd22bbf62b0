"""Which columns hold a reader study, in any of its shapes.

A row is a read, or has a column for each arm, or for each reader, or for each reader in each arm.
"""

from dataclasses import dataclass

from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.roles.truth import Truth

MOST_READERS, MOST_ARMS = 200, 8
FEW_SITES = 20
"""A column of cases with no more values, such as the side, only tells one patient's cases apart."""


@dataclass(frozen=True)
class Naming:
    """Who read a column of ratings, or the rows with this value of the reader's column, and in which arm."""

    source: str
    reader: str = ""
    arm: str = ""


@dataclass(frozen=True)
class ReadRoles:
    truth: Truth | None = None
    ratings: tuple[str, ...] = ()
    """Several are the arms where there is a column of readers, and otherwise the readers."""
    scale: Score = Score("")  # noqa: RUF009
    """How all of them are read. Its column is not used."""
    reader: str | None = None
    case: str | None = None
    arm: str | None = None
    names: tuple[Naming, ...] = ()
    model: str | None = None
    """The column of the model's own result."""
    model_reader: str | None = None
    """Or else the value of the reader's column whose rows are the model's."""
    times: tuple[str, ...] = ()
    """One for each column of ratings."""
    group: str | None = None
    groups: tuple[tuple[str, str], ...] = ()
    """In place of that column: each reader with their group."""
    leaves_conflicts_out: bool = False

    @property
    def has_model(self) -> bool:
        return self.model is not None or self.model_reader is not None

    def columns(self) -> list[str]:
        """Return every column that has a role, once for each role."""
        single = self.truth.column if self.truth else None, self.reader, self.case, self.arm, self.model, self.group
        return [*filter(None, single), *self.ratings, *self.times]
