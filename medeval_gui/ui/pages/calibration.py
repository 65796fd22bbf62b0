"""The Calibration page: the scores as probabilities, and the decision curve."""

from medeval_gui.analyses.calibration.analysis import CalibrationAnalysis
from medeval_gui.analyses.calibration.fit import obstacle
from medeval_gui.present.words.problems import problem_text
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.tables.roles.proposal import as_probabilities
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.pages.section_page import Invitation, SectionPage
from medeval_gui.ui.panels.section_box import SectionBox
from medeval_gui.ui.panels.threshold_controls import ThresholdSlider
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import hint
from medeval_gui.ui.widgets.layout import Title, arrange


class CalibrationPage(SectionPage):
    ANALYSIS = CalibrationAnalysis

    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__(workspace, files, Page.CALIBRATION)
        say = workspace.say
        self.included = SectionBox(workspace, CalibrationAnalysis.NAME, say("Include in the report"))
        self.threshold = ThresholdSlider(workspace)
        meaning = say("This matters only where a score is meant as the probability of disease, and many are not.")
        arrange(self.side.body, Title(say("Calibration")), hint(meaning), self.included, 12, self.threshold, None)
        self.setFocusProxy(self.included)

    def show_controls(self, evaluation: Evaluation) -> None:
        self.threshold.show_result(evaluation.models[self.workspace.shown])

    def invitation(self, evaluation: Evaluation) -> Invitation | None:
        workspace, say = self.workspace, self.workspace.say
        if not (problem := obstacle(evaluation.models[workspace.shown])):
            return None
        offers = self.other_models(evaluation, lambda model: not obstacle(model))
        offers |= self.offering(evaluation, as_probabilities, workspace.choose_score)
        text = say.sentences(problem_text(problem, say), say("Choose a score that is a probability."))
        return Invitation(text, offers)
