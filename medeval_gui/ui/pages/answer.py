"""The Answer page: the report's first page, with the few choices that it rests on."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QToolTip

from medeval_gui.analyses.accuracy.analysis import AccuracyAnalysis
from medeval_gui.export.clipboard import blocks_for_pasting
from medeval_gui.present.blocks import Block
from medeval_gui.present.words.numbers import level_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Progress
from medeval_gui.report.answer import answer_with_conclusion, grounds_of
from medeval_gui.report.details import DETAIL_NAMES
from medeval_gui.results.context import with_goal
from medeval_gui.study.evaluation import Evaluation, completed
from medeval_gui.ui.dialogs.labels import label_columns
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.pages.section_page import SectionPage, Stages
from medeval_gui.ui.panels.comparator import ComparatorChoice
from medeval_gui.ui.panels.details import DetailFields
from medeval_gui.ui.panels.goals import GoalFields
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import button, captioned, copy_for_pasting, hint, label
from medeval_gui.ui.widgets.layout import Title, arrange, row, stack
from medeval_gui.ui.widgets.number_field import NumberField


class AnswerPage(SectionPage):
    ANALYSIS = AccuracyAnalysis

    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__(workspace, files, Page.ANSWER)
        say = workspace.say
        self.goals, self.comparator = GoalFields(say, self._set_goal, 1), ComparatorChoice(workspace)
        question = say("Prevalence among your own patients")
        self.prevalence = NumberField(
            question, say, lambda share: workspace.change_finding(prevalence=share), say("such as 3%")
        )
        self._stated = stack(label(question, bold=True, wrap=True), self.prevalence, spacing=4)
        self._compared = stack(label(self.comparator.accessibleName(), bold=True), self.comparator, spacing=4)
        self._details = DetailFields(workspace)
        self.conclusion = self._details.add("conclusion", 76)
        self.copy, self.word = button(say("Copy"), self._copy), button(say("Word report…"), files.exports.word)
        self.labels = button(say("Labels…"), lambda: label_columns(self, workspace))
        self._weak = button(
            say("Look for weak subgroups…"), partial(workspace.navigation.show_page, Page.SUBGROUPS), "link"
        )
        meaning = hint(say("Your own minimums, such as 0.8. Each is judged on the lower limit of its interval."))
        arrange(self.side.body, Title(say("Goals")), meaning, self.goals, 4, self._stated, 4, self._compared, 4)
        arrange(self.side.body, *captioned(say(DETAIL_NAMES["conclusion"]), self.conclusion), 4)
        arrange(self.side.body, row(self.copy, self.labels), self.word, self._weak, None)
        self.setFocusProxy(self.goals.fields["sensitivity"])

    def show_controls(self, evaluation: Evaluation) -> None:
        finding = evaluation.finding
        self.goals.show_goals(finding.goals)
        self.prevalence.show_text("" if finding.prevalence is None else level_text(finding.prevalence))
        self._stated.setVisible(not evaluation.question.agreement)
        self.comparator.show_models(evaluation.models)
        self._compared.setVisible(len(evaluation.models) > 1)
        self._details.refresh()

    def work(self, evaluation: Evaluation) -> Callable[[Progress], Stages]:
        return partial(_stages, evaluation, self.workspace.say.labelling(evaluation.study.report))

    def _set_goal(self, key: str, minimum: float | None) -> None:
        self.workspace.change_finding(goals=with_goal(self.workspace.finding.goals, key, minimum))

    def _copy(self) -> None:
        workspace, evaluation, say = self.workspace, self.workspace.evaluation, self.workspace.report_wording

        def work(progress: Progress) -> list[Block]:
            assert evaluation
            return next(_stages(completed(evaluation, progress), say, progress))()

        def done(blocks: list[Block]) -> None:
            copy_for_pasting(*blocks_for_pasting(blocks))
            QToolTip.showText(self.copy.mapToGlobal(self.copy.rect().bottomLeft()), workspace.say("Copied"), self.copy)

        if evaluation:
            workspace.jobs.start(self, "copy", work, done, workspace.refused.emit)


def _stages(evaluation: Evaluation, say: Wording, progress: Progress) -> Stages:
    yield partial(answer_with_conclusion, evaluation, grounds_of(evaluation, progress), say)
