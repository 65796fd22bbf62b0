"""The page that sets new data against the earlier study."""

from functools import partial

from PySide6.QtWidgets import QCheckBox

from medeval_gui.analyses.change.analysis import ChangeAnalysis
from medeval_gui.analyses.change.section import falls_box
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Progress
from medeval_gui.study.cases import CaseGroup, Listing
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.study.question import MOST_MODELS
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.pages.section_page import Invitation, Offers, SectionPage, Stages
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import button, hint, label
from medeval_gui.ui.widgets.layout import row, stack


class ChangePage(SectionPage):
    ANALYSIS = ChangeAnalysis

    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__(workspace, files, Page.CHANGE)
        say = workspace.say
        meaning = say("The other pages show the new data alone. This is a new study; the earlier one is not changed.")
        self.leave_out = QCheckBox(say("Leave them out"))
        self.leave_out.clicked.connect(lambda chosen: workspace.change_recipe(new_patients_only=chosen))
        returning = partial(workspace.navigation.show_page, Page.CASES, Listing(CaseGroup.RETURNING))
        self.list, self._count = button(say("List them"), returning, "link"), hint()
        heading = label(say("Returning patients"), bold=True)
        self._returning = stack(heading, self._count, row(self.leave_out, self.list, None), spacing=4)
        monitoring = self.invitation_to_monitor()
        self.fill_side(say("Now and then"), hint(meaning), self.included, 12, self._returning, 12, monitoring)
        self.setFocusProxy(self.included)

    def show_controls(self, evaluation: Evaluation) -> None:
        rows, chosen = int(evaluation.prepared.returning_rows.sum()), evaluation.study.recipe.new_patients_only
        self._returning.setVisible(bool(rows) or chosen)
        self._count.setText(self.workspace.say("Rows of patients who were in an earlier study: {count}.", count=rows))
        self.leave_out.setChecked(chosen)

    def invitation(self, evaluation: Evaluation) -> Invitation | None:
        workspace, say, then = self.workspace, self.workspace.say, evaluation.prepared.then
        if evaluation.prepared.earlier_index(workspace.shown) is not None:
            return None
        columns = [score.column for score in then.cohort.scores] if then else []
        present = [name for name in columns if name in workspace.columns and len(evaluation.models) < MOST_MODELS]
        offers: Offers = {name: partial(self.add_score, name) for name in present}
        text = say("The earlier study did not have this truth and score, so there is nothing to compare.")
        return Invitation(
            text, offers or {say("Change the truth"): partial(workspace.navigation.show_page, Page.EVALUATE)}
        )

    @staticmethod
    def stages(analysis: ChangeAnalysis, say: Wording, progress: Progress) -> Stages:
        yield lambda: [*falls_box([analysis.evaluation], say, besides=analysis.model), *analysis.section(say)]
