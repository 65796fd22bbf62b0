"""From files to cases: the first file, the steps that change its table, and which rows then count as what."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from medeval_gui.study.review.review import Review
from medeval_gui.tables.roles.counts import Count
from medeval_gui.tables.roles.dates import Dates
from medeval_gui.tables.roles.filters import Filter
from medeval_gui.tables.roles.groups import Grouping
from medeval_gui.tables.roles.patients import Patients, PerPatient
from medeval_gui.tables.roles.sampling import Sampling
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.roles.truth import Truth
from medeval_gui.tables.steps.join import AnyStep
from medeval_gui.tables.steps.running import steps_of
from medeval_gui.tables.table import HiddenRows, Source, Table

Renaming = Callable[[str], str | None]
"""Returns a column's new name, or `None` where it is gone."""
Role = TypeVar("Role", Truth, Score, Filter, Grouping, Patients, Dates, Count)


@dataclass(frozen=True)
class Recipe:
    source: Source
    """The first of its files. The table's ledger has them all."""
    steps: tuple[AnyStep, ...] = ()
    filters: tuple[Filter, ...] = ()
    patients: Patients | None = None
    count: Count | None = None
    hidden_rows: HiddenRows | None = None
    """`None` until a table has had any, and the user has been asked."""
    new_patients_only: bool = False
    """On new data: those who were in an earlier study are left out."""
    sampling: Sampling | None = None
    review: Review | None = None
    """A sample that was drawn here, whose answers add a truth to the table."""

    def giving(self, table: Table) -> "Recipe":
        """Return the recipe with the first file and the steps that made this table."""
        return replace(self, source=table.source, steps=steps_of(table))

    @property
    def pooling(self) -> PerPatient | None:
        """How a patient's rows are pooled into one case, if they are."""
        one_row = self.patients.one_row if self.patients else None
        return one_row if one_row and one_row.pools_rows else None

    def columns(self) -> list[str]:
        roles = [role.column for role in (*self.filters, self.patients, self.count) if role]
        roles += self.review.columns() if self.review else []
        return roles + (self.sampling.columns() if self.sampling else [])

    def with_columns(self, name_of: Renaming) -> "Recipe":
        filters = tuple(filter(None, (renamed(each, name_of) for each in self.filters)))
        patients, count = renamed(self.patients, name_of), renamed(self.count, name_of)
        review = self.review and self.review.with_columns(name_of)
        sampling = self.sampling and _renamed_sampling(self.sampling, name_of)
        return replace(self, filters=filters, patients=patients, count=count, sampling=sampling, review=review)


def renamed(role: Role | None, name_of: Renaming) -> Role | None:
    """Return the role with its column's new name, or `None` where that column is gone."""
    name = None if role is None else name_of(role.column)
    return None if role is None or name is None else replace(role, column=name)


def _renamed_sampling(sampling: Sampling, name_of: Renaming) -> Sampling | None:
    """Return it renamed, or `None` where any of its columns is gone: fewer strata would give other weights."""
    strata = tuple(filter(None, (renamed(each, name_of) for each in sampling.strata)))
    moved = Sampling(strata, sampling.weight and name_of(sampling.weight))
    return moved if len(moved.columns()) == len(sampling.columns()) else None
