"""Under a consensus step: how far its readers agree, and the way to their page."""

from functools import partial

from PySide6.QtWidgets import QWidget

from medeval_gui.analyses.agreement.section import panel_sentence
from medeval_gui.present.words.measures import brackets_note
from medeval_gui.problems import Problem, Progress
from medeval_gui.study.raters import panels_of
from medeval_gui.tables.steps.editing import Place
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import button, hint
from medeval_gui.ui.widgets.layout import column


class ReadersAgreement(QWidget):
    """It has the numbers of the raters' page, so it follows the filters and the patients."""

    def __init__(self, workspace: Workspace, step: Place) -> None:
        super().__init__()
        self._workspace, self._step, self._tables = workspace, step, workspace.tables
        self.text = hint()
        self.link = button(
            workspace.say("The readers' agreement…"), partial(workspace.navigation.show_raters, step), "link"
        )
        self.setLayout(column(self.text, self.link, spacing=0))
        for changed in (workspace.navigation.changed, workspace.data_changed, workspace.result_changed):
            changed.connect(self._refresh)
        self._refresh()

    def _refresh(self, _result: object = None) -> None:
        workspace, say, study = self._workspace, self._workspace.say, self._workspace.study
        if workspace.navigation.page is not Page.DATA or study is None:
            return
        if study.tables != self._tables:  # it is being replaced, and would cancel its successor's job
            return
        panel = next((each for each in panels_of(study) if each.step == self._step), None)
        self.link.setVisible(panel is not None)
        self.text.setText(
            "" if panel else say("The readers' columns are no longer in the table, so their agreement is not measured.")
        )
        if panel:
            rated = workspace.rated(panel)

            def sentence(progress: Progress) -> str:
                try:
                    compared = rated(progress).compared
                except Problem:  # their page gives the cause
                    return ""
                return say.sentences(
                    say.sentence(panel_sentence(compared, say)), brackets_note(compared.agreement.level, say)
                )

            workspace.compute(self, f"readers {self._step}", sentence, self.text.setText)
