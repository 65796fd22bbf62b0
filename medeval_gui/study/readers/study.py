"""A reader study as one frozen value."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from msgspec import Struct, structs

from medeval_gui.problems import Problem
from medeval_gui.results.measures import Intervals
from medeval_gui.results.threshold import Threshold
from medeval_gui.stats.ranking import Rule
from medeval_gui.study.question import Accuracy
from medeval_gui.study.recipe import Recipe
from medeval_gui.study.report_settings import ReportSettings
from medeval_gui.study.study import Study
from medeval_gui.tables.cells.numbers import typed_number
from medeval_gui.tables.roles.reads import MOST_READERS, ReadRoles
from medeval_gui.tables.table import Table

Measure = Literal["auc", "sensitivity", "specificity"]


@dataclass(frozen=True)
class ReaderPlan:
    """A study to come, for which this one is the pilot."""

    difference: float = 0.05
    power: float = 0.8
    measure: Measure | None = None
    """`None` is the AUC or, of calls, sensitivity."""
    readers: tuple[int, ...] = (4, 5, 6, 8, 10, 12, 15, 20, 30)

    def __post_init__(self) -> None:
        if not 0 < self.difference <= 0.5:
            raise Problem("plan_difference_out_of_range")
        if not 0.5 <= self.power <= 0.999:
            raise Problem("power_out_of_range")
        if not (self.readers and all(2 <= count <= MOST_READERS for count in self.readers)):
            raise Problem("plan_readers_out_of_range", limit=MOST_READERS)


def typed_readers(texts: Iterable[str]) -> tuple[int, ...]:
    """Return these numbers of readers, or the usual ones for none. One that is not whole is 0, which no plan takes."""
    return tuple(int(count) if count.is_integer() else 0 for count in map(typed_number, texts)) or ReaderPlan.readers


class Readers(Struct, frozen=True, tag="readers", tag_field="kind"):
    """How well readers do in each arm, and against a model."""

    roles: ReadRoles = ReadRoles()
    rule: Rule = Rule.GE
    threshold: Threshold | None = None
    """`None` is Youden's best over all reads, which favours no arm."""
    comparator: str | None = None
    """The arm with which the others are compared. `None` compares all pairs."""
    unaided: str | None = None
    """The arm without the model. `None` leaves that to the arms' names."""
    stands_alone: bool = False
    """The model is compared with the readers."""
    was_shown: bool = False
    """The readers saw the model's result in every arm but the unaided one."""
    model_rule: Rule = Rule.GE
    model_threshold: Threshold | None = None
    fixed_readers: bool = False
    margin: float | None = None
    level: float = 0.95
    plan: ReaderPlan | None = None

    def __post_init__(self) -> None:
        Intervals(self.level)  # which checks it
        if self.margin is not None and not 0 < self.margin <= 0.5:
            raise Problem("margin_out_of_range")


class ReadsBasis(NamedTuple):
    """All of a study that the sorting of its reads depends on."""

    table: Table
    recipe: Recipe
    roles: ReadRoles
    rule: Rule
    model_rule: Rule


@dataclass(frozen=True, repr=False)
class ReaderStudy:
    recipe: Recipe
    question: Readers
    report: ReportSettings
    table: Table

    @property
    def basis(self) -> ReadsBasis:
        question = self.question
        return ReadsBasis(self.table, self.recipe, question.roles, question.rule, question.model_rule)

    @property
    def plain(self) -> Study:
        """Its table, recipe and report with no question, for what all kinds of study share."""
        return Study(self.recipe, Accuracy(), self.report, self.table)

    def on(self, plain: Study) -> "ReaderStudy":
        """Return it with that study's table and recipe."""
        return replace(self, recipe=replace(plain.recipe, review=None, sampling=None), table=plain.table)

    def asking(self, **changes: Any) -> "ReaderStudy":
        question = structs.replace(self.question, **changes)
        question.__post_init__()
        return replace(self, question=question)

    def with_roles(self, **changes: Any) -> "ReaderStudy":
        return self.asking(roles=replace(self.question.roles, **changes))

    def columns(self) -> list[str]:
        """Return every column that has a role."""
        return list(dict.fromkeys((*self.question.roles.columns(), *self.recipe.columns())))
