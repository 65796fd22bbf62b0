"""The options of `medeval classes`, and the study that they make."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from medeval_gui.analyses.classes.listing import Which
from medeval_gui.options import option
from medeval_gui.problems import Problem
from medeval_gui.study.classes.proposal import cross_table_column, listing_of
from medeval_gui.study.classes.study import Classes, ClassStudy
from medeval_gui.study.study import Study
from medeval_gui.tables.cells.categories import category_key
from medeval_gui.tables.cells.numbers import DecimalMark
from medeval_gui.tables.roles.classes import MOST_CLASSES, ClassModel, ClassRoles, Pairs
from medeval_gui.tables.roles.counts import Count
from medeval_gui.tables.roles.groups import parse_grouping
from medeval_gui.tables.steps.running import applied
from medeval_gui.tables.steps.unfold import ACROSS, CASES, DOWN, Unfold
from medeval_gui.tables.table import Table


@dataclass(frozen=True)
class RoleOptions:
    """Those that say what the table holds."""

    truth: str | None = option("COLUMN", "each case's true class")
    call: Sequence[str] = option("COLUMN", "the class that a model chose; repeat it to compare models")
    probability: Sequence[str] = option(
        "CLASS=COLUMN",
        "a model's probability or logit for each class; a class that is named again begins another model",
    )
    outputs: Literal["probabilities", "logits"] | None = option(
        "", "what those columns hold (default: as their numbers tell)", needs="probability"
    )
    matrix_rows: Literal["truth", "calls"] | None = option(
        "",
        "the table is a confusion matrix, whose rows are these",
        excludes=["truth", "call", "probability", "count", "patient"],
    )
    name: Sequence[str] = option("TEXT", "of each model in turn: those of --call, then those of --probability")

    def study(self, plain: Study) -> ClassStudy:
        table, recipe = plain.table, plain.recipe
        if self.matrix_rows:
            if (column := cross_table_column(table)) is None:
                raise Problem("not_a_cross_table", limit=MOST_CLASSES)
            table = applied(table, Unfold(column))
            truth, call = (DOWN, ACROSS) if self.matrix_rows == "truth" else (ACROSS, DOWN)
            roles = ClassRoles(truth, (ClassModel(call),), order=listing_of(table))
            recipe = replace(recipe.giving(table), count=Count(CASES))
        else:
            models = (*(ClassModel(table.find(name)) for name in self.call), *self._with_outputs(table))
            roles = ClassRoles(self.truth and table.find(self.truth), models)
        if len(self.name) > len(roles.models):
            raise Problem("option_count", option="--name", given=len(self.name), scores=len(roles.models))
        names = [*self.name, *[""] * len(roles.models)]
        roles = replace(
            roles, models=tuple(replace(each, name=name) for each, name in zip(roles.models, names, strict=False))
        )
        return ClassStudy(recipe, Classes(roles), plain.report, table)

    def _with_outputs(self, table: Table) -> list[ClassModel]:
        """Return a model for each time that the classes are named."""
        models: list[dict[str, tuple[str, str]]] = []
        for text in self.probability:
            signs = [at for at, sign in enumerate(text) if sign == "="]  # a class such as >=3 holds one too
            at = next((at for at in signs if text[at + 1 :].strip() in table.columns), signs[-1] if signs else 0)
            if not (own := text[:at].strip()):
                raise Problem("pair_unclear", text=text, option="--probability")
            if (model := next((each for each in models if category_key(own) not in each), None)) is None:
                models.append(model := {})
            model[category_key(own)] = own, table.find(text[at + 1 :].strip())
        are_logits = None if self.outputs is None else self.outputs == "logits"
        return [ClassModel(outputs=tuple(each.values()), are_logits=are_logits) for each in models]


@dataclass(frozen=True)
class MeaningOptions:
    """Those that say what its values mean. A saved study takes them for new data."""

    decimal: DecimalMark | None
    order: Sequence[str] = option(
        "VALUE", "each grade, from the lowest (default: numbers have theirs, words have none)"
    )
    unordered: bool = option("", "the classes are no grades, though they are numbers", excludes=["order"])
    same_class: Sequence[str] = option("VALUE=CLASS", "a value is only another name for that class")
    call_means: Sequence[str] = option(
        "VALUE=CLASS", "the class that a call stands for, where the truth is written otherwise"
    )
    left_out: Sequence[str] = option("VALUE", "a value that is no class, such as ungradable")
    text_is_missing: bool = option("", "a row with text or an impossible number among its outputs has no result")

    def applied(self, study: ClassStudy) -> ClassStudy:
        roles, same, meanings = (
            study.question.roles,
            _pairs(self.same_class, "--same-class"),
            _pairs(self.call_means, "--call-means"),
        )
        no_classes = set(map(category_key, (*self.left_out, *dict(same))))
        return study.with_roles(
            models=tuple(
                replace(each, meanings=(*each.meanings, *meanings)) if each.call else each for each in roles.models
            ),
            is_ordered=True if self.order else False if self.unordered else roles.is_ordered,
            order=tuple(self.order) or tuple(text for text in roles.order if category_key(text) not in no_classes),
            same=(*roles.same, *same),
            left_out=(*roles.left_out, *self.left_out),
            text_is_missing=roles.text_is_missing or self.text_is_missing,
            decimal_mark=self.decimal or roles.decimal_mark,
        )


@dataclass(frozen=True)
class QuestionOptions:
    """Those that say what is asked. Any saved study takes them."""

    decimal: DecimalMark | None
    level: float | None = option("L", "of the confidence intervals (default: 0.95)")
    group: Sequence[str] = option("COLUMN[=EDGES]", "subgroups; age=40,60 cuts numbers into bands there")
    decision: Sequence[str] = option("CLASS", "a class that counts as diseased in a yes-or-no decision")

    def asked_of(self, study: ClassStudy) -> ClassStudy:
        groups = {
            each.column: each for each in (parse_grouping(text, study.table, self.decimal) for text in self.group)
        }
        wanted = {
            "level": self.level,
            "groups": tuple(groups.values()) or None,
            "decision": tuple(self.decision) or None,
        }
        return study.asking(**{name: value for name, value in wanted.items() if value is not None})


@dataclass(frozen=True)
class NewDataOptions:
    data: Sequence[Path] = option("TABLE", "apply the saved study to this table, folder, zip or pattern; repeatable")
    rename: Sequence[str] = option("OLD=NEW", "with --data: a column's new name; OLD= goes without the column")


@dataclass(frozen=True)
class ClassOutputs:
    list: Which | None = option("", "which rows --cases holds, the worst errors first (default: all)", needs="cases")
    save_decision: Path | None = option(
        "STUDY.medeval", "save the --decision as a study of accuracy, with the summed probability as its score"
    )


def _pairs(texts: Sequence[str], name: str) -> Pairs:
    parts = [tuple(part.strip() for part in text.rpartition("=")) for text in texts]
    if unclear := [text for text, own in zip(texts, parts, strict=True) if not all(own)]:
        raise Problem("pair_unclear", text=unclear[0], option=name)
    return tuple((value, meant) for value, _, meant in parts)
