"""A study as one frozen value. Which finding, model or page is in view is no part of it."""

from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from medeval_gui.results.conduct import Conduct
from medeval_gui.study.question import MOST_MODELS, Accuracy, AnalysisSettings, Finding, Model
from medeval_gui.study.recipe import Recipe, Renaming
from medeval_gui.study.report_settings import LONG_FOR_EACH_FINDING, ReportSettings
from medeval_gui.study.review.columns import made_columns, with_answers
from medeval_gui.study.review.review import Review
from medeval_gui.tables.roles.pairs import Pairs, propose_pairs
from medeval_gui.tables.roles.proposal import propose, score_named_for
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.roles.truth import Truth
from medeval_gui.tables.table import Table


@dataclass(frozen=True, eq=False, repr=False)
class Earlier:
    """A study that was applied to new data. Its columns have the names that they have there."""

    name: str
    study: "Study"
    paths: tuple[Path, ...]
    """Its saved file and those of the studies before it, which are never written over."""
    returning: NDArray[np.bool] | None = None
    """The rows that it left out, because their patients were in a study before it."""

    def place_of(self, truth: Truth | None) -> int | None:
        """Return the place of that finding among its own, if it had it."""
        truths = (finding.truth for finding in self.study.question.findings)
        return next((place for place, own in enumerate(truths) if truth and own and truth.extends(own)), None)


@dataclass(frozen=True, repr=False)
class Basis:
    """All of a study that the sorting of one finding's scores depends on."""

    table: Table
    recipe: Recipe
    truth: Truth | None
    models: tuple[Model, ...]
    """Without their thresholds, and none as the comparator."""
    pooled: tuple[AnalysisSettings, ...]
    """Where a patient's rows are pooled: the settings that name columns, in which those rows may differ."""
    earlier: tuple[Earlier, ...]
    evaluated: list[str] = field(compare=False)
    """The columns of every finding. None of them is taken for a count of cases."""
    unsettled: str | None = None
    """A column with a role in which merged rows disagree, which has to be asked about first."""
    conduct: Conduct = field(default_factory=Conduct)

    @property
    def review(self) -> Review | None:
        """The one that gives this finding's truth."""
        review = self.recipe.review
        return review if review and self.truth and self.truth.column == review.column else None


@dataclass(frozen=True, repr=False)
class Study:
    recipe: Recipe
    question: Accuracy
    report: ReportSettings
    table: Table
    """What the recipe gave."""
    earlier: tuple[Earlier, ...] = ()
    """The latest, and then those that a threshold still comes from."""
    waiting: tuple[Table, ...] = ()
    """Tables that were opened with it, and are neither stacked nor joined yet. Their cells are not saved."""
    unreviewed: Table | None = None
    """Where a review has added its columns to the table: the table without them, which is all that steps know."""

    def basis(self, place: int) -> Basis:
        question, finding = self.question, self.question.findings[place]
        models = tuple(replace(model, threshold=None, zones=None, is_comparator=False) for model in finding.models)
        pooled = tuple(each for each in question.analyses if each.columns()) if self.recipe.pooling else ()
        evaluated, unsettled = question.truths_and_scores(), self.tables[0].unsettled(self.columns())
        return Basis(
            self.table, self.recipe, finding.truth, models, pooled, self.earlier, evaluated, unsettled, question.conduct
        )

    def bases(self) -> list[Basis]:
        return list(map(self.basis, range(len(self.question.findings))))

    def columns(self) -> list[str]:
        """Return every column that has a role."""
        return list(dict.fromkeys((*self.question.columns(), *self.recipe.columns())))

    @property
    def tables(self) -> tuple[Table, ...]:
        return self.unreviewed or self.table, *self.waiting

    def asking(self, question: Accuracy) -> "Study":
        return replace(self, question=question)

    def with_table(self, table: Table, name_of: Renaming) -> "Study":
        """Return the study on that table, renamed, and without what rests on a column that is gone."""
        made = made_columns(self.recipe.review) if self.recipe.review else {}

        def named(name: str) -> str | None:
            return name if name in made else name_of(name)

        recipe = self.recipe.giving(table).with_columns(named)
        report = self.report.with_columns(lambda name: named(name) if name in self.columns() else None)
        return replace(self, recipe=recipe, question=self.question.with_columns(named), report=report).on(table)

    def on(self, table: Table) -> "Study":
        """Return the study with this table, to which any review adds its columns."""
        if review := self.recipe.review:
            return replace(self, table=with_answers(table, review), unreviewed=table)
        return replace(self, table=table, unreviewed=None)

    def with_review(self, review: Review) -> "Study":
        return replace(self, recipe=replace(self.recipe, review=review)).on(self.tables[0])

    def without_review(self) -> "Study":
        """Return the study without its sample, the answers, and all that rests on them."""
        table, recipe = self.tables[0], replace(self.recipe, review=None, sampling=None)
        made = self.table.columns.keys() - table.columns.keys()
        return replace(self, recipe=recipe).with_table(table, lambda name: None if name in made else name)


def new_study(table: Table, question: Accuracy) -> Study:
    return Study(Recipe(table.source).giving(table), question, ReportSettings(), table)


def proposed(study: Study) -> Study:
    """Return the study with a guess at any truth or score that it lacks."""
    table, finding = study.table, study.question.findings[0]
    truth, models = finding.truth, finding.models
    if not (truth and models):
        truth_column, score_column = propose(table, truth.column if truth else None)
        score_column = score_named_for(table, truth) or score_column
        # Among columns for several findings, the likeliest truth and the likeliest score need not belong together.
        pairs = {} if models else propose_pairs(table, truth, quick=True).pairs
        fitting = [each for each in pairs if not each.separator and (truth is None or each.column == truth.column)]
        if fitting and len(pairs) > 1:
            truth_column, score_column = fitting[0].column, pairs[fitting[0]][0]
        truth = truth or (Truth(truth_column) if truth_column else None)
        models = models or ((Model(Score(score_column)),) if score_column else ())
    return study.asking(study.question.with_finding(0, replace(finding, truth=truth, models=models)))


def with_pairs(study: Study, pairs: Pairs) -> Study:
    """Return the study with these findings. What is already set for one of them stays."""
    known = {finding.truth: finding for finding in study.question.findings}
    findings = []
    for truth, columns in pairs.items():
        finding = known.get(truth, Finding(truth))
        models = {model.score.column: model for model in finding.models}
        chosen = (models.get(column, Model(Score(column))) for column in columns[:MOST_MODELS])
        findings.append(replace(finding, models=tuple(chosen)))
    question, report = study.question.with_findings(findings), study.report
    if question.has_several != study.question.has_several:
        report = report.printing(LONG_FOR_EACH_FINDING, printed=not question.has_several)
    return replace(study, question=question, report=report)
