"""What can be offered for the tables that are open."""

from dataclasses import dataclass, field
from typing import NamedTuple

from medeval_gui.tables.steps.editing import Place
from medeval_gui.tables.steps.join import AnyStep
from medeval_gui.tables.table import Table

Tables = tuple[Table, ...]
"""The one that is evaluated, and then those that wait to be stacked or joined."""


class Target(NamedTuple):
    """One of the tables, or one that was joined to it."""

    table: int = 0
    place: Place = ()


@dataclass(frozen=True)
class StackOffer:
    target: Target
    added: tuple[Table, ...] = field(repr=False)
    """Waiting tables, or other sheets of its workbook."""
    name: str
    """That of the whole stack."""
    count: int
    are_sheets: bool
    is_exact: bool
    """All have the very same columns."""


@dataclass(frozen=True)
class StepOffer:
    table: int
    step: AnyStep
    """The name of a column that it makes is empty, as that depends on the language."""
    count: int = 0
    """Of what its sentence counts."""
    other: int | None = None
    """For a join: the waiting table."""
    needs_choices: bool = False
    """Only the user knows a part of it, such as a range of days."""
    otherwise: "StepOffer | None" = None
    """What is offered once this is declined."""


Offer = StackOffer | StepOffer
