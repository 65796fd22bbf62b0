"""The choices of a study of accuracy: changing and undoing them, and which finding and model are in view."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from msgspec import structs
from PySide6.QtCore import Signal

from medeval_gui.study.prespecification import withdrew_a_claim, without_stale_claims
from medeval_gui.study.question import Accuracy, AnalysisSettings, Finding, Model
from medeval_gui.study.raters import RaterSettings
from medeval_gui.study.report_settings import ReportSettings
from medeval_gui.study.study import Study
from medeval_gui.tables.offers.offer import Tables
from medeval_gui.tables.roles.ratings import Raters
from medeval_gui.tables.roles.scores import Score
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell.desk import Desk
from medeval_gui.ui.shell.history import Moment
from medeval_gui.ui.shell.navigation import Navigation
from medeval_gui.ui.shell.table_work import TableWork


class AccuracyChoices(TableWork[Study]):
    """The half of `Workspace` that knows nothing of results."""

    answers_at_stake = Signal(int, object)
    """Undo or redo would take so many answers out of the review. The callable does it all the same."""

    navigation: Navigation

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.place = 0
        """Which of the findings is in view."""
        self._shown = 0
        self._chosen_models: dict[str, Model] = {}
        """By column: the scores that the user picked, as they were when last on screen."""

    @property
    def tables(self) -> Tables:
        return self.study.tables if self.study else ()

    @property
    def question(self) -> Accuracy:
        return self.study.question if self.study else Accuracy()

    @property
    def finding(self) -> Finding:
        """The one in view."""
        return self.question.findings[self.place]

    @property
    def shown(self) -> int:
        """Which of the models is on screen."""
        return min(self._shown, max(len(self.finding.models) - 1, 0))

    @property
    def model(self) -> Model | None:
        return self.finding.models[self.shown] if self.finding.models else None

    @property
    def is_score_guessed(self) -> bool:
        return bool(self.model and self.model == Model(Score(self.model.score.column)) and not self._chosen_models)

    def change_report(self, report: ReportSettings, *, continuing: bool = False) -> None:
        self.change_study(report=report, continuing=continuing)

    def change_study(self, *, continuing: bool = False, page: Page | None = None, **parts: Any) -> None:
        """Replace the recipe, question or report settings. Continuing changes, as in a drag, are undone as one.

        The page is turned to once there is a result for it.
        """
        if self.study:
            study = without_stale_claims(self.study, replace(self.study, **parts))
            self.navigation.wanted = page or self.navigation.wanted
            if study != self.study:
                self.history.record(Moment(self.study, self.place), dragging=continuing)
                self._show(study, self.place if len(study.question.findings) == len(self.question.findings) else 0)

    def side_effect(self) -> str:
        if self.study and self.history.past and withdrew_a_claim(self.history.past[-1].study, self.study):
            return self.say('That change removed "Fixed beforehand". Ctrl+Z undoes it.')
        return ""

    def take_study(self, study: Study) -> None:
        """Go on with a study that differs by its review, and so by the columns which that adds to the table."""
        self.change_study(**vars(study))

    def ask(self, question: Accuracy) -> None:
        self.change_study(question=question)

    def change_question(self, **changes: Any) -> None:
        self.ask(structs.replace(self.question, **changes))

    def change_recipe(self, **changes: Any) -> None:
        self.change_study(recipe=replace(self.recipe, **changes))

    def change_analysis(self, settings: AnalysisSettings) -> None:
        self.ask(self.question.with_settings(settings))

    def change_finding(self, *, continuing: bool = False, page: Page | None = None, **changes: Any) -> None:
        question = self.question.with_finding(self.place, replace(self.finding, **changes))
        self.change_study(question=question, continuing=continuing, page=page)

    def change_model(self, index: int | None = None, *, continuing: bool = False, **changes: Any) -> None:
        """Change the model at this index, or else the one on screen."""
        if models := list(self.finding.models):
            index = self.shown if index is None else index
            models[index] = replace(models[index], **changes)
            self.change_finding(models=tuple(models), continuing=continuing)

    def choose_score(self, column: str, *, adding: bool = False) -> None:
        """Show this score in place of the one on screen, or add it. A column is taken up as it was left."""
        models = list(self.finding.models)
        self._chosen_models |= {model.score.column: model for model in models}
        columns = [model.score.column for model in models]
        if column in columns:
            self.show_model(columns.index(column))
        else:
            place = len(models) if adding else self.shown
            models[place : place + 1] = [self._chosen_models.setdefault(column, Model(Score(column)))]
            self.change_finding(models=tuple(models))

    def reorder_models(self, order: Sequence[int]) -> None:
        """Put the models in this order, and remove those that are not in it."""
        models, shown = self.finding.models, self.shown
        self._chosen_models |= {model.score.column: model for model in models}
        self._shown = order.index(shown) if shown in order else 0
        self.change_finding(models=tuple(models[index] for index in order))

    def show_finding(self, place: int) -> None:
        """Turn to that finding. It is no change of the study, and so no step to undo."""
        if self.study and place != self.place:
            self.history.end_drag()
            self._show(self.study, place)

    def choose_raters(self, raters: Raters) -> None:
        """Compare these, and turn to their page."""
        self.navigation.consensus = None
        self.change_analysis(RaterSettings(raters.columns, raters.order, raters.unrated))
        self.navigation.show_page(Page.RATERS)

    def change_intervals(self, **changes: Any) -> None:
        self.change_question(intervals=replace(self.question.intervals, **changes))

    def undo(self, *, back: bool = True) -> None:
        """Go a step back or forth. One that would lose reviewers' answers is only offered."""
        study, review, steps = self.study, self.recipe.review, self.history.past if back else self.history.future

        def step() -> None:
            if study and self.study is study:
                self._show(*self.history.step(Moment(study, self.place), back=back))

        if review and steps and (lost := review.answers_lost_in(steps[-1].study.recipe.review)):
            self.answers_at_stake.emit(lost, step)
        else:
            step()

    def show_model(self, index: int) -> None:
        raise NotImplementedError

    def _show(self, study: Study, place: int) -> None:
        """Make it the study, with that finding in view, and bring the result up to date."""
        raise NotImplementedError
