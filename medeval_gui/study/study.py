"""A table and the choices made about it, as one value."""

from dataclasses import dataclass, replace

from medeval_gui.study.choices import Choices, Model
from medeval_gui.tables.proposal import propose, score_named_for
from medeval_gui.tables.scores import Score
from medeval_gui.tables.table import Table
from medeval_gui.tables.truth import Truth


@dataclass(frozen=True, repr=False)
class Study:
    table: Table
    choices: Choices

    @property
    def basis(self) -> tuple[object, ...]:
        """All that the slow step of an evaluation depends on."""
        models = [(model.score, model.rule, model.name, model.unit) for model in self.choices.models]
        return self.table, self.choices.truth, self.choices.filters, self.choices.patients, models


def proposed(table: Table, choices: Choices) -> Study:
    """Keeps the choices that fit this table, and guesses at a truth and a score where none is left."""
    truth = choices.truth if choices.truth and choices.truth.column in table.columns else None
    models = tuple(model for model in choices.models if model.score.column in table.columns)
    filters = tuple(each for each in choices.filters if each.column in table.columns)
    patients = choices.patients if choices.patients and choices.patients.column in table.columns else None
    groups = tuple(each for each in choices.groups if each.column in table.columns)
    if not (truth and models):
        truth_column, score_column = propose(table, truth.column if truth else None)
        score_column = score_named_for(table, truth) or score_column
        truth = truth or (Truth(truth_column) if truth_column else None)
        models = models or ((Model(Score(score_column)),) if score_column else ())
    return Study(table, replace(choices, truth=truth, models=models, filters=filters, patients=patients, groups=groups))
