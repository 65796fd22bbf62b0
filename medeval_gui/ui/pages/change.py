"""The page that sets new data against the earlier study."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox

from medeval_gui.analyses.change.section import change_section, falls_box
from medeval_gui.present.blocks import Paragraph
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Progress
from medeval_gui.study.cases import Group, Listing
from medeval_gui.study.choices import Section
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.pages.section_page import SectionPage, Stages
from medeval_gui.ui.panels.section_box import SectionBox
from medeval_gui.ui.panels.threshold_controls import ThresholdSlider
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Title, arrange, button, column, hint, holding, label, row


class ChangePage(SectionPage):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, Page.CHANGE)
        say = workspace.say
        self.included = SectionBox(workspace, Section.CHANGE, say("Include in the report"))
        self.threshold = ThresholdSlider(workspace)
        meaning = say("The other pages show the new data alone. This is a new study; the earlier one is not changed.")
        self.leave_out = QCheckBox(say("Leave them out"))
        self.leave_out.clicked.connect(lambda chosen: workspace.choose(new_patients_only=chosen))
        self.list = button(say("List them"), partial(workspace.show_page, Page.CASES, Listing(Group.RETURNING)), "link")
        self._count = hint("")
        self._returning = holding(
            column(
                label(say("Returning patients"), bold=True),
                self._count,
                row(self.leave_out, self.list, None),
                spacing=4,
            )
        )
        arrange(self.side.body, Title(say("Now and then")), hint(meaning), self.included, 12, self.threshold)
        arrange(self.side.body, 12, self._returning, None)
        self.setFocusProxy(self.included)

    def show_controls(self, evaluation: Evaluation) -> None:
        self.threshold.show_result(evaluation.models[self.workspace.shown])
        rows, chosen = int(evaluation.prepared.returning_rows.sum()), evaluation.choices.new_patients_only
        self._returning.setVisible(bool(rows) or chosen)
        self._count.setText(self.workspace.say("Rows of patients who were in an earlier study: {count}.", count=rows))
        self.leave_out.setChecked(chosen)

    def stages(self, evaluation: Evaluation) -> Callable[[Progress], Stages]:
        return partial(_stages, evaluation, self.workspace.shown, self.workspace.say)


def _stages(evaluation: Evaluation, index: int, say: Wording, _progress: Progress) -> Stages:
    if found := evaluation.changes[index]:
        yield lambda: [*falls_box([evaluation], say, besides=found.now), *change_section(evaluation, found, say)]
    else:
        yield lambda: [
            Paragraph(say("The earlier study did not have this truth and score, so there is nothing to compare."))
        ]
