"""The page on each model beside the comparator, with a click to the cases on which they differ."""

from functools import partial

from medeval_gui.analyses.comparison.analysis import ComparisonAnalysis
from medeval_gui.analyses.comparison.beside import beside_section
from medeval_gui.analyses.comparison.section import differences_section
from medeval_gui.present.blocks import Block
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Progress
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.tables.roles.proposal import as_score_or_call
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.pages.section_page import Invitation, SectionPage, Stages
from medeval_gui.ui.panels.comparator import ComparatorChoice
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import hint


class BesidePage(SectionPage):
    ANALYSIS = ComparisonAnalysis

    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__(workspace, files, Page.BESIDE)
        self.comparator = ComparatorChoice(workspace)
        clicking = hint(workspace.say("Click a count to list those cases."))
        self.fill_side(self.comparator.accessibleName(), self.comparator, clicking)
        self.setFocusProxy(self.comparator)

    def show_controls(self, evaluation: Evaluation) -> None:
        self.comparator.show_models(evaluation.models)

    def invitation(self, evaluation: Evaluation) -> Invitation | None:
        if evaluation.finding.comparator is not None:
            return None
        say = self.workspace.say
        if len(evaluation.models) == 1:
            text = say("Add another product's score, or a radiologist's call, to compare it on the same cases.")
            return Invitation(text, self.offering(evaluation, as_score_or_call, self.add_score))
        text = say("Which is the reader, or the test in use today? See what each of the others adds to it.")
        calls_first = sorted(enumerate(evaluation.models), key=lambda each: not each[1].is_call)
        return Invitation(
            text, {model.scored.name: partial(self.comparator.choose, place) for place, model in calls_first}
        )

    @staticmethod
    def stages(analysis: ComparisonAnalysis, say: Wording, progress: Progress) -> Stages:
        evaluation, pairs = analysis.evaluation, analysis.compute(progress)

        def section() -> list[Block]:
            return beside_section(evaluation.models, pairs, say) + differences_section(
                evaluation, pairs, analysis.margin, say
            )

        yield section
