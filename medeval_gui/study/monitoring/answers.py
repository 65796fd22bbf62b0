"""What the user has said about the doubts of new files, and the study that remembers it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from msgspec import structs

from medeval_gui.study.monitoring.editing import with_truth
from medeval_gui.study.monitoring.question import WatchedFinding, WatchedModel
from medeval_gui.study.monitoring.study import MonitoringStudy
from medeval_gui.study.replies import Replies
from medeval_gui.tables.cells.date_forms import Order
from medeval_gui.tables.cells.numbers import DecimalMark
from medeval_gui.tables.roles.truth import Truth
from medeval_gui.tables.steps.join import AnyStep
from medeval_gui.tables.table import HiddenRows


@dataclass(frozen=True)
class Meanings:
    """Of new values in one truth column or, without a column, in any."""

    column: str | None = None
    positive: tuple[str, ...] = ()
    negative: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()

    def given_to(self, truth: Truth) -> Truth:
        if self.column not in (None, truth.column):
            return truth
        if truth.known is not None:
            return truth.placing(self.positive, self.negative, self.left_out)
        positive, negative = dict.fromkeys((*truth.positive, *self.positive)), (*truth.negative, *self.negative)
        return replace(truth, positive=tuple(positive), negative=tuple(dict.fromkeys(negative)))


@dataclass(frozen=True)
class AddAnswers:
    columns: Mapping[str, str | None] = field(default_factory=dict)
    """To `column_missing`: the new name of a column, or `None` to go without it."""
    meanings: tuple[Meanings, ...] = ()
    """To `truth_new_value`, `truth_unknown_pair` and their like."""
    replies: Replies = field(default_factory=Replies)
    """To a step's own question, and to `file_fits_nothing`."""
    date_order: Order | None = None
    decimal: DecimalMark | None = None
    hidden_rows: HiddenRows | None = None
    text_is_missing: bool = False
    """To `score_value_unplaced` and `score_became_text`: those words mean no result."""
    sheet: str | None = None
    encoding: str | None = None
    header_row: int | None = None
    truths: Mapping[int, str] = field(default_factory=dict)
    """To `truth_not_named`: the column of a finding's truth, by its place."""


def with_truth_named(study: MonitoringStudy, finding: int, column: str) -> MonitoringStudy:
    """Return the study with that name for the finding's truth, whose values keep their meanings."""
    own = study.question.findings[finding].truth
    return with_truth(study, finding, replace(own, column=column) if own else Truth(column))


def answered(study: MonitoringStudy, answers: AddAnswers) -> MonitoringStudy:
    """Return the study with those of the answers that hold for later files too."""
    for place, column in answers.truths.items():
        study = with_truth_named(study, place, column)
    question, layout, recipe = study.question, study.layout, study.recipe

    def model(each: WatchedModel) -> WatchedModel:
        mark, missing = answers.decimal or each.score.decimal_mark, each.score.text_is_missing
        is_missing = missing or (answers.text_is_missing and bool(each.score.levels))
        return replace(each, score=replace(each.score, decimal_mark=mark, text_is_missing=is_missing))

    def finding(each: WatchedFinding) -> WatchedFinding:
        truth = each.truth
        for meanings in answers.meanings:
            truth = truth and meanings.given_to(truth)
        return replace(each, truth=truth, models=tuple(map(model, each.models)))

    vital = {question.date_column, *question.id_columns, *(each.score.column for _, each in question.models)}
    aliases = dict.fromkeys((*layout.aliases, *((old, new) for old, new in answers.columns.items() if new)))
    without = dict.fromkeys((*layout.without, *(old for old, new in answers.columns.items() if not new)))
    steps = tuple(each for each in answers.replies.steps.put_into_all(recipe.steps) if isinstance(each, AnyStep))
    order = answers.date_order or question.date_order
    return replace(
        study,
        question=structs.replace(question, findings=tuple(map(finding, question.findings)), date_order=order),
        layout=replace(layout, aliases=tuple(aliases), without=tuple(name for name in without if name not in vital)),
        recipe=replace(recipe, steps=steps, hidden_rows=answers.hidden_rows or recipe.hidden_rows),
    )
