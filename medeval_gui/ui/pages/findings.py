"""The page of all findings: their overview, and thresholds and goals for all at once."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from medeval_gui.present.words.threshold import SEARCH_NAMES
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem, Progress
from medeval_gui.report.findings import overview_section
from medeval_gui.results.context import with_goal
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.stats.threshold_search import Aim, Search
from medeval_gui.study.evaluation import Evaluation, completed
from medeval_gui.study.mean_auc import mean_aucs
from medeval_gui.study.overview import Overview
from medeval_gui.study.question import Model
from medeval_gui.tables.cells.numbers import typed_number
from medeval_gui.tables.cells.spelling import tidy
from medeval_gui.tables.roles.groups import holds_numbers
from medeval_gui.tables.roles.patients import Patients
from medeval_gui.ui.dialogs.findings import choose_findings
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.pages.section_page import SectionPage, Stages
from medeval_gui.ui.panels.goals import GoalFields
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, button, field, hint
from medeval_gui.ui.widgets.layout import Title, arrange, row


class FindingsPage(SectionPage):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__(workspace, files, Page.FINDINGS)
        say, self._unanswered = workspace.say, ""
        self.choose = button(say("Choose the findings…"), lambda: choose_findings(self, workspace))
        self.answer = button(say("Go to that finding"), self._go_to_question, "primary")
        self.use_ids = button(say("Use the repeated ids as the patient's id"), self._use_ids, "link")
        self.how = Choice(self._show_fields, say("Threshold"), narrow=True)
        searches = (Search.YOUDEN, Search.SENSITIVITY, Search.SPECIFICITY)
        self.how.offer([(say("This value"), None), *((say(SEARCH_NAMES[each]), each) for each in searches)], None)
        self.value = field(say("Value"), width=62)
        self.value.returnPressed.connect(self._set_thresholds)
        self.source = field(say("Fixed beforehand"), hint=say("If fixed beforehand: where?"))
        self.set = button(say("Set all"), self._set_thresholds)
        self.goals = GoalFields(say, self._set_goal, 1)
        single = say("Every other page shows one finding, which you pick above it.")
        arrange(self.side.body, Title(say("Findings")), self.choose, self.answer, hint(single), self.use_ids, 10)
        arrange(self.side.body, Title(say("Thresholds of all")), row(self.how, self.value), self.source, self.set)
        arrange(self.side.body, hint(say("Thresholds that are fixed beforehand stay as they are.")), 10)
        arrange(self.side.body, Title(say("Goals of all")), self.goals, None)
        self.setFocusProxy(self.choose)

    def show_controls(self, evaluation: Evaluation) -> None:
        first, *others = (set(each.goals) for each in evaluation.question.findings)
        self.goals.show_goals(first.intersection(*others))
        self.answer.hide()
        self.use_ids.setVisible(evaluation.repeated_id in evaluation.table.columns)

    def work(self, evaluation: Evaluation) -> Callable[[Progress], Stages]:
        return partial(_stages, self.workspace.overview(), self.workspace.say)

    def show_problem(self, problem: Problem) -> None:
        super().show_problem(problem)
        self._unanswered = problem.subject
        self.answer.setVisible(bool(problem.subject))

    def _go_to_question(self) -> None:
        self.workspace.navigation.show_page(Page.EVALUATE)
        self.workspace.show_finding(self.workspace.question.names.index(self._unanswered))

    def _use_ids(self) -> None:
        if (evaluation := self.workspace.evaluation) and evaluation.repeated_id:
            self.workspace.change_recipe(patients=Patients(evaluation.repeated_id))

    def _show_fields(self, search: Search | None) -> None:
        self.value.setVisible(search is not Search.YOUDEN)
        self.source.setVisible(search is None)

    def _set_thresholds(self) -> None:
        table = self.workspace.table
        try:
            threshold = self._typed()
        except Problem as problem:
            self.workspace.refused.emit(problem)
            return

        def changed(model: Model) -> Model:
            fixed = isinstance(model.threshold, Threshold) and model.threshold.origin.is_prespecified
            worded = table and (model.score.levels or not holds_numbers(table, model.score.column))
            stays = fixed or (worded and isinstance(threshold, Threshold))
            return model if stays else replace(model, threshold=threshold)

        self.workspace.ask(self.workspace.question.with_models(changed))

    def _typed(self) -> Threshold | Aim:
        search, source = self.how.value(), tidy(self.source.text())
        if search is None:
            return Threshold(typed_number(self.value.text()), Origin.DECLARED if source else Origin.GIVEN, source)
        return Aim(search, 0.0 if search is Search.YOUDEN else typed_number(self.value.text()))

    def _set_goal(self, measure: str, minimum: float | None) -> None:
        question = self.workspace.question
        changed = question.with_each(lambda each: replace(each, goals=with_goal(each.goals, measure, minimum)))
        self.workspace.ask(changed)


def _stages(overview: Callable[[Progress], Overview], say: Wording, progress: Progress) -> Stages:
    found = overview(progress)
    mean_aucs(found)  # here, and not on the window's thread
    yield partial(overview_section, found, say)
    shown = [model.measures["auc"] for model in found.models]
    shown += (verdict.estimate for model in found.models for verdict in model.verdicts)
    if any(each.note == "pending" for each in shown):
        progress(0.0)
        mean_aucs(found := found.changed(completed, progress))
        yield partial(overview_section, found, say)
