"""A study of several classes as one frozen value."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import Struct, structs

from medeval_gui.problems import Progress, no_progress
from medeval_gui.results.measures import Intervals
from medeval_gui.study.question import Accuracy
from medeval_gui.study.recipe import Recipe, Renaming, renamed
from medeval_gui.study.report_settings import ReportSettings
from medeval_gui.study.study import Study
from medeval_gui.tables.classes.cases import ClassCases, class_cases
from medeval_gui.tables.classes.guess import likely_patient
from medeval_gui.tables.overlap import exam_id_in_two_files
from medeval_gui.tables.roles.classes import ClassRoles
from medeval_gui.tables.roles.groups import Grouping
from medeval_gui.tables.scope import out_of_scope
from medeval_gui.tables.table import Table


class Classes(Struct, frozen=True, tag="classes", tag_field="kind"):
    """How well models put cases into their true classes."""

    roles: ClassRoles = ClassRoles()
    is_confirmed: bool = True
    """False for roles that were guessed, until the user has seen them and said whether the classes have an order."""
    groups: tuple[Grouping, ...] = ()
    decision: tuple[str, ...] = ()
    """Classes that together count as diseased."""
    level: float = 0.95

    def __post_init__(self) -> None:
        Intervals(self.level)  # which checks it


@dataclass(frozen=True, eq=False, repr=False)
class EarlierClasses:
    """The study that was applied to these data."""

    name: str
    study: "ClassStudy"
    paths: tuple[Path, ...]
    """Its saved file and those of the studies before it, which are never written over."""


@dataclass(frozen=True, repr=False)
class ClassStudy:
    recipe: Recipe
    question: Classes
    report: ReportSettings
    table: Table
    earlier: EarlierClasses | None = None

    @property
    def plain(self) -> Study:
        """Its table, recipe and report with no question, for what all kinds of study share."""
        return Study(self.recipe, Accuracy(), self.report, self.table)

    def on(self, plain: Study) -> "ClassStudy":
        """Return it with that study's table and recipe."""
        return replace(self, recipe=replace(plain.recipe, review=None, sampling=None), table=plain.table)

    def asking(self, **changes: Any) -> "ClassStudy":
        question = structs.replace(self.question, **changes)
        question.__post_init__()
        return replace(self, question=question)

    def with_roles(self, **changes: Any) -> "ClassStudy":
        return self.asking(roles=replace(self.question.roles, **changes))

    def with_table(self, table: Table, name_of: Renaming) -> "ClassStudy":
        """Return the study on that table, renamed, and without what rests on a column that is gone."""
        groups = tuple(filter(None, (renamed(each, name_of) for each in self.question.groups)))
        report = self.report.with_columns(lambda name: name_of(name) if name in self.columns() else None)
        moved = replace(self, recipe=self.recipe.giving(table).with_columns(name_of), report=report, table=table)
        return moved.asking(roles=self.question.roles.with_columns(name_of), groups=groups)

    def columns(self) -> list[str]:
        """Return every column that has a role."""
        groups = (each.column for each in self.question.groups)
        return list(dict.fromkeys((*self.question.roles.columns(), *groups, *self.recipe.columns())))

    def repeated_id(self, cases: ClassCases) -> str | None:
        """Return a column whose ids repeat among its cases, unless patients are named."""
        if self.recipe.patients:
            return None
        table, count = self.table, self.recipe.count
        used = list(map(table.find, (*self.question.roles.columns(), *([count.column] if count else []))))
        return likely_patient(table, used, np.flatnonzero(cases.reasons == 0)) or exam_id_in_two_files(table)

    def cases(self, progress: Progress = no_progress) -> ClassCases:
        recipe = self.recipe
        reasons = out_of_scope(self.table, recipe.filters, recipe.hidden_rows)
        return class_cases(self.table, self.question.roles, recipe.patients, recipe.count, reasons, progress)
