"""Which columns and values of a study of accuracy mean what."""

from PySide6.QtWidgets import QWidget

from medeval_gui.present.figures import colours
from medeval_gui.present.words.cohort import class_texts
from medeval_gui.stats.ranking import Rule
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.study.review.review import Answer
from medeval_gui.tables.roles.truth import Truth
from medeval_gui.tables.steps.join import joined_from, joins_of
from medeval_gui.ui.dialogs.design import describe_design
from medeval_gui.ui.dialogs.naming import name_model
from medeval_gui.ui.dialogs.score import rank_score
from medeval_gui.ui.dialogs.truth import assign_truth
from medeval_gui.ui.panels.roles import (
    COUNT,
    PATIENT,
    RULE,
    SCORE,
    TRUTH,
    CountChoice,
    Filters,
    OneRowChoice,
    PatientChoice,
    RuleChoice,
)
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, Line, button, captioned, fine_print, label
from medeval_gui.ui.widgets.layout import Part, column, row, stack


class ColumnChoices(QWidget):
    """They stand on the Data page, as in every job, and beside the results of the Evaluate page."""

    def __init__(self, workspace: Workspace, *, in_pairs: bool = False) -> None:
        super().__init__()
        self._workspace, say = workspace, workspace.say
        self.truth = Choice(self._choose_truth, prompt=say("Choose a column"), narrow=True)
        self.diseased, self.healthy = Line(), Line()
        self._counts = (label(), label())
        self.swap = button(say("Swap"), lambda: swap_classes(workspace), "link")
        self.assign = button(say("Assign values…"), lambda: assign_truth(self, workspace), "link")
        ill = row(label("●", colours.DISEASED, 11), self.diseased, self._counts[0])
        well = row(label("●", colours.HEALTHY, 11), self.healthy, self._counts[1])
        self._classes = stack(ill, well, row(self.swap, self.assign, None), spacing=3)
        self.score = Choice(workspace.choose_score, prompt=say("Choose a column"), narrow=True)
        self.score_file = fine_print()
        self.name = button(say("Name…"), lambda: name_model(self, workspace), "link")
        self.order = button(
            say("Put the values in order…"), lambda: rank_score(self, workspace, as_calls=False), "link"
        )
        self.calls = button(say("Positive or negative…"), lambda: rank_score(self, workspace, as_calls=True), "link")
        self.rule = RuleChoice(say, lambda rule: workspace.change_model(rule=rule))
        self.patients, self.one_row = PatientChoice(workspace), OneRowChoice(workspace)
        self.count, self.filters = CountChoice(workspace), Filters(workspace)
        self._count_part = stack(*captioned(say(COUNT), self.count), 2, spacing=3)
        self.filter = self.filters.adding_link()
        design = button(say("Design…"), lambda: describe_design(self, workspace), "link")
        truth: list[Part] = [*captioned(say(TRUTH), self.truth), self._classes]
        caption, _ = captioned(say(SCORE), self.score)
        score: list[Part] = [caption, self.score, self.name] if in_pairs else [row(caption, self.name), self.score]
        score += [self.score_file, self.order, self.calls, *captioned(say(RULE), self.rule)]
        rows: list[Part] = [*captioned(say(PATIENT), self.patients), self.one_row, self._count_part, self.filters]
        rows.append(row(self.filter, None, design, spacing=0))
        if in_pairs:
            sides = ((column(*side, None, spacing=3), 1) for side in ([*truth, *rows], score))
            self.setLayout(row(*sides, spacing=16))
        else:
            self.setLayout(column(*truth, *score, *rows, spacing=3))

    def refresh(self) -> None:
        workspace = self._workspace
        truth, model, evaluation = workspace.finding.truth, workspace.model, workspace.evaluation
        self.truth.offer_names(workspace.columns, truth.column if truth else None)
        self.score.offer_names(workspace.columns, model.score.column if model else None)
        self._show_score_file()
        self.rule.show_rule(model.rule if model else Rule.GE)
        for choice in (self.patients, self.one_row, self.count, self.filters):
            choice.refresh()
        self._count_part.setVisible(workspace.recipe.count is not None)  # first chosen from its notice, or under Design
        self.rule.setEnabled(model is not None)
        for part in (self._classes, self.name):
            part.setVisible(evaluation is not None)
        for link in (self.order, self.calls):
            link.setVisible(bool(workspace.result and workspace.result.scored.levels))
        if evaluation:
            self._show_classes(evaluation)

    def _show_score_file(self) -> None:
        """Name it where several files were joined, since their columns may have one name."""
        table, model = self._workspace.table, self._workspace.model
        joined = joined_from(table, model.score.column) if table and model and len(joins_of(table)) > 1 else None
        self.score_file.set_text(self._workspace.say("From {file}", file=joined.ledger.name) if joined else "")
        self.score_file.setVisible(joined is not None)

    def _show_classes(self, evaluation: Evaluation) -> None:
        say, classes, model = self._workspace.say, evaluation.cohort.classes, evaluation.models[self._workspace.shown]
        (positive, negative), counts = class_texts(classes, say, 20), model.counts
        if (
            (review := self._workspace.recipe.review)
            and classes.column == review.column
            and positive == Answer.POSITIVE
        ):
            positive, negative = say("positive"), say("negative")  # as they were answered
        self.diseased.set_text(say("Diseased = {values}", values=positive))
        self.healthy.set_text(say("Healthy = {values}", values=negative))
        self.swap.setVisible(classes.separator is None)
        for shown, count in zip(self._counts, (counts.diseased, counts.healthy), strict=True):
            shown.setText(f"{count:,}")

    def _choose_truth(self, name: str) -> None:
        truth = self._workspace.finding.truth
        if truth is None or truth.column != name:
            self._workspace.change_finding(truth=Truth(name))


def swap_classes(workspace: Workspace) -> None:
    evaluation, truth = workspace.evaluation, workspace.finding.truth
    if evaluation and truth:
        classes = evaluation.cohort.classes
        # Named values stay named, even those that a filter hides.
        positive = truth.negative or tuple(value.label for value in classes.negative)
        negative = truth.positive or tuple(value.label for value in classes.positive)
        workspace.change_finding(truth=Truth(classes.column, positive, negative, known=truth.known))
