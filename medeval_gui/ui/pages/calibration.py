"""The Calibration page: the scores as probabilities, and the decision curve."""

from medeval_gui.analyses.calibration.analysis import CalibrationAnalysis
from medeval_gui.analyses.calibration.fit import obstacle
from medeval_gui.present.words.problems import problem_text
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.tables.roles.proposal import as_probabilities
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.pages.section_page import Invitation, SectionPage
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import hint


class CalibrationPage(SectionPage):
    ANALYSIS = CalibrationAnalysis

    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__(workspace, files, Page.CALIBRATION)
        say = workspace.say
        meaning = say("This matters only where a score is meant as the probability of disease, and many are not.")
        self.fill_side(say("Calibration"), hint(meaning), self.included)
        self.setFocusProxy(self.included)

    def invitation(self, evaluation: Evaluation) -> Invitation | None:
        workspace, say = self.workspace, self.workspace.say
        if not (problem := obstacle(evaluation.models[workspace.shown])):
            return None
        offers = self.fitting_scores(evaluation, lambda model: not obstacle(model), as_probabilities)
        text = say.sentences(problem_text(problem, say), say("Choose a score that is a probability."))
        return Invitation(text, offers)
