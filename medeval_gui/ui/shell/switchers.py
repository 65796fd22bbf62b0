"""Which of several findings and models the pages show. With only one, nothing is seen."""

from PySide6.QtWidgets import QWidget

from medeval_gui.names import each_named
from medeval_gui.present.words.wording import shorten
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, row


class Switchers(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.model = Choice(workspace.show_model, workspace.say("The model on screen"))
        self.finding = Choice(workspace.show_finding, workspace.say("The finding on screen"))
        self.setStyleSheet("QComboBox { padding-top: 0; padding-bottom: 0; }")
        self.setLayout(row(self.finding, self.model))
        workspace.data_changed.connect(self._show_data)
        self._show_data()

    def _show_data(self) -> None:
        workspace, say = self._workspace, self._workspace.say
        findings = (
            say("{name}: {value}", name=say("Finding"), value=shorten(name, 30))
            for name in each_named(workspace.choices.names)
        )
        self.finding.offer([(text, place) for place, text in enumerate(findings)], workspace.choices.place)
        self.finding.setVisible(workspace.choices.has_several)
        names = each_named(model.name or model.score.column for model in workspace.choices.models)
        texts = (say("{name}: {value}", name=say("Model"), value=shorten(name, 30)) for name in names)
        self.model.offer([(text, index) for index, text in enumerate(texts)], workspace.shown)
        self.model.setVisible(len(names) > 1)
