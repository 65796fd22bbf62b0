"""A table and the choices made about it, as one value."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from medeval_gui.analyses.comparison.pairs import MOST_MODELS
from medeval_gui.study.choices import LONG_FOR_EACH_FINDING, Choices, Finding, Model
from medeval_gui.tables.roles.pairs import Pairs, propose_pairs
from medeval_gui.tables.roles.proposal import propose, score_named_for
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.roles.truth import Truth
from medeval_gui.tables.table import Table


@dataclass(frozen=True, eq=False, repr=False)
class Earlier:
    """A study that was applied to new data. Its columns have the names that they have there."""

    name: str
    table: Table
    choices: Choices
    paths: tuple[Path, ...]
    """Its saved file and those of the studies before it, which are never written over."""
    returning: NDArray[np.bool] | None = None
    """The rows that it left out, because their patients were in a study before it."""

    def counterpart(self, truth: Truth | None) -> "Study | None":
        """With that finding in view, if it had it."""
        for place, finding in enumerate(self.choices.findings):
            if truth and finding.truth and truth.extends(finding.truth):
                return Study(self.table, self.choices.at(place))
        return None


@dataclass(frozen=True, repr=False)
class Study:
    table: Table
    choices: Choices
    earlier: tuple[Earlier, ...] = ()
    """The latest, and then those that a threshold still comes from."""

    @property
    def basis(self) -> Hashable:
        """All that the slow step of an evaluation depends on."""
        choices = self.choices
        models = tuple((model.score, model.rule, model.name, model.unit) for model in choices.models)
        rows = choices.filters, choices.patients, choices.hidden_rows, choices.count, choices.new_patients_only
        pools = choices.patients and choices.patients.one_row and choices.patients.one_row.pools_rows
        may_vary = (choices.groups, choices.dates) if pools else None  # within a patient, which is a notice
        return self.table, choices.truth, rows, may_vary, models, self.earlier

    def at(self, place: int) -> "Study":
        return replace(self, choices=self.choices.at(place))

    def each_finding(self) -> list["Study"]:
        return [self.at(place) for place in range(len(self.choices.findings))]

    def is_same(self, other: "Study | None") -> bool:
        """Whichever finding is in view."""
        return other is not None and self.at(0) == other.at(0)


def proposed(table: Table, choices: Choices) -> Study:
    """Keeps the choices that fit this table, and guesses at a truth and a score where none is left."""
    choices = choices.with_columns(lambda name: name if name in table.columns else None)
    truth, models = choices.truth, choices.models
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
    return Study(table, replace(choices, truth=truth, models=models))


def with_pairs(choices: Choices, pairs: Pairs) -> Choices:
    """These findings. What is already set for one of them stays."""
    known = {finding.truth: finding for finding in choices.findings}
    findings = []
    for truth, columns in pairs.items():
        finding = known.get(truth, Finding(truth))
        models = {model.score.column: model for model in finding.models}
        chosen = (models.get(column, Model(Score(column))) for column in columns[:MOST_MODELS])
        findings.append(replace(finding, models=tuple(chosen)))
    changed = choices.with_findings(findings)
    if changed.has_several == choices.has_several:
        return changed
    omitted = (
        choices.omitted | LONG_FOR_EACH_FINDING if changed.has_several else choices.omitted - LONG_FOR_EACH_FINDING
    )
    return replace(changed, omitted=omitted)
