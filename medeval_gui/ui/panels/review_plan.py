"""Planning a sample: two short forms, the proposal that follows them, and the button that draws it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QGridLayout, QSpinBox, QWidget

from medeval_gui.analyses.review.plan_section import expected_blocks, stratum_name
from medeval_gui.cache import Cache
from medeval_gui.present.words.problems import problem_text
from medeval_gui.present.words.wording import shorten
from medeval_gui.problems import Problem, Progress
from medeval_gui.study.question import Model
from medeval_gui.study.recipe import Recipe
from medeval_gui.study.review.draft import Draft
from medeval_gui.study.review.drawing import sampled_model, with_sample
from medeval_gui.study.review.frame import Frame, frame_of
from medeval_gui.study.review.plan import SamplePlan, plan_with
from medeval_gui.study.study import Study
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.table import Table
from medeval_gui.ui.panels.question import about_the_rows, about_the_score
from medeval_gui.ui.panels.review_briefing import BriefingForm
from medeval_gui.ui.panels.review_request import RequestForm
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.block_view import BlockView
from medeval_gui.ui.widgets.controls import button, fine_print, hint, label
from medeval_gui.ui.widgets.layout import RIGHT, Card, Slot, holding, row, scrolling, stack

_PAUSE = 300
"""Milliseconds after a key, so that half a number is not planned for."""
Planned = tuple[Model, SamplePlan] | None


class ReviewPlan(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, say = workspace, workspace.say
        self._cache = Cache()
        self._planned: Planned = None
        self._filled_from: Draft | None = None
        self._drafted_numbers: tuple[int, ...] = ()
        self._planned_for: tuple[Study | None, int] = (None, 0)
        self.form, self.briefing, self.numbers = RequestForm(workspace), BriefingForm(workspace), list[QSpinBox]()
        self.text, self._answers, self._strata, self.view = label(size=14, wrap=True), Slot(4), Slot(), BlockView()
        self.draw = button(say("Draw the sample"), self._draw, "primary")
        self._proposal = stack(self._strata, 6, self.view)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self._plan)
        sample = Card(
            label(say("3. The sample"), size=14, bold=True),
            (scrolling(stack(self.text, self._answers, self._proposal, None)), 1),
            row((hint(say("It can be enlarged later.")), 1), self.draw),
        )
        forms = (scrolling(stack(each)) for each in (self.form, self.briefing))
        self.setLayout(row(*((each, 25) for each in forms), (sample, 50), spacing=8))
        self.setFocusProxy(self.form.amount)
        self.form.changed.connect(self._wait_for_more)
        workspace.cancelled.connect(self._offer_to_go_on)
        workspace.wording_changed.connect(self._keep_draft)
        workspace.opened.connect(self._start_afresh)
        self.hide()

    def refresh(self) -> None:
        if (wanted := (self._workspace.study, self._workspace.shown)) != self._planned_for:
            self._planned_for = wanted
            self.form.refresh()
            self.briefing.refresh()
            self._take_draft()
            self._plan()

    def _keep_draft(self) -> None:
        """Leave the form's content for the one that is built in its place."""
        if (study := self._planned_for[0]) and study.recipe.source == self._workspace.recipe.source:
            people, numbers = self.briefing, [each.value() for each in self.numbers if self._proposal.isEnabled()]
            self._workspace.review_draft = Draft(
                study.recipe.source,
                people.reviewers.text(),
                people.finding.text(),
                people.id.value(),
                people.shown.list.ticked(),
                self.form.request.by_margin,
                self.form.texts,
                tuple(numbers),
            )

    def _take_draft(self) -> None:
        draft = self._workspace.review_draft
        if draft and draft is not self._filled_from and draft.source == self._workspace.recipe.source:
            self._filled_from, self._drafted_numbers = draft, draft.numbers
            self.form.restore(draft)
            self.briefing.restore(draft)

    def _start_afresh(self) -> None:
        """Have the draft fill the form again, which has just cleared itself."""
        self._filled_from, self._planned_for = None, (None, 0)
        if not self.isHidden():
            self.refresh()

    def _wait_for_more(self) -> None:
        self._workspace.jobs.cancel("plan")
        self._withhold()
        self._pause.start()

    def _withhold(self) -> None:
        """Grey out a proposal that no longer fits the form, so that it cannot be drawn."""
        self.draw.setEnabled(False)
        self._proposal.setEnabled(False)

    def _plan(self) -> None:
        study, shown, request, cache = self._workspace.study, self._workspace.shown, self.form.request, self._cache
        self._pause.stop()
        if study is None or study.recipe.review:
            return

        def work(progress: Progress) -> tuple[Frame, Planned]:
            frame = cache.get(_frame, study.table, study.recipe, sampled_model(study, shown).score, most=1)
            return frame, request.planned(study, shown, frame, progress) if request.is_complete else None

        self._withhold()
        self._workspace.jobs.start(self, "plan", work, lambda outcome: self._propose(*outcome), self._explain)

    def _propose(self, frame: Frame, planned: Planned) -> None:
        self.briefing.shown.judge_by(frame)
        if planned is None:
            self._tell(self._workspace.say("Say how many cases can be reviewed, and guess the prevalence."))
        else:
            self._strata.fill([self._strata_grid(planned[1])])
            self._show_plan(*planned)
            for each, number in zip(self.numbers, self._drafted_numbers, strict=False):
                each.setValue(number)
        self._drafted_numbers = ()

    def _show_plan(self, model: Model, plan: SamplePlan) -> None:
        say, self._planned = self._workspace.say, (model, plan)
        self._tell(say("The sample has {drawn} of {cases} cases.", drawn=plan.total, cases=len(plan.layout.codes)))
        self.view.show_blocks(expected_blocks(plan, say))
        self._proposal.setEnabled(True)
        self._proposal.show()
        self.draw.setEnabled(True)

    def _tell(self, text: str, answers: list[tuple[str, Callable[[], object]]] | None = None) -> None:
        self.text.setText(text)
        self._answers.fill([holding(row(button(words, act, "primary"), None)) for words, act in answers or ()])
        if not self._proposal.isEnabled():
            self._proposal.hide()

    def _explain(self, problem: Problem) -> None:
        workspace, model = self._workspace, self._workspace.model
        answers = about_the_rows(workspace, problem) + (
            about_the_score(self, workspace, problem, model) if model else []
        )
        self._tell(problem_text(problem, workspace.say), answers)

    def _offer_to_go_on(self) -> None:
        if not (self.draw.isEnabled() or self._workspace.recipe.review):
            self._withhold()
            self._tell(
                problem_text(Problem("cancelled"), self._workspace.say),
                [(self._workspace.say("Calculate"), self._plan)],
            )

    def _strata_grid(self, plan: SamplePlan) -> QWidget:
        say, grid, self.numbers = self._workspace.say, QGridLayout(), []
        heads = shorten(plan.layout.design.score.column, 40), say("Cases"), say("To review")
        for place, text in enumerate(heads):
            grid.addWidget(fine_print(text, RIGHT) if place else fine_print(text), 0, place)
            grid.setColumnStretch(place, 1 if place else 2)
        for line, stratum in enumerate(plan.strata, 1):
            name, size = stratum_name(stratum.label, say), label(f"{stratum.size:,}")
            number = QSpinBox(minimum=1, maximum=stratum.size, value=stratum.drawn)
            number.setAlignment(RIGHT)
            number.setAccessibleName(say.named(say("To review"), name))
            number.setFixedWidth(90)
            number.valueChanged.connect(lambda _value: self._reallocate())
            self.numbers.append(number)
            grid.addWidget(label(name), line, 0)
            grid.addWidget(size, line, 1, RIGHT)
            grid.addWidget(number, line, 2, RIGHT)
        grid.setVerticalSpacing(3)
        return holding(grid)

    def _reallocate(self) -> None:
        if self._planned:
            (model, plan), numbers = self._planned, [each.value() for each in self.numbers]
            self.draw.setEnabled(False)
            done, work = partial(self._show_plan, model), partial(plan_with, plan.layout, numbers, plan.level)
            self._workspace.jobs.start(self, "plan", lambda _: work(), done, self._explain)

    def _draw(self) -> None:
        workspace, study = self._workspace, self._workspace.study
        if not (study and self._planned):
            return
        (model, plan), models = self._planned, list(workspace.finding.models)
        models[workspace.shown] = model
        study = study.asking(study.question.with_finding(0, replace(workspace.finding, models=tuple(models))))
        workspace.draw_cases(partial(with_sample, study, plan, self.briefing.briefing, workspace.say("Review")))


def _frame(table: Table, recipe: Recipe, score: Score, _progress: Progress) -> Frame:
    return frame_of(table, recipe, score)
