"""The tick that puts a section into the report."""

from PySide6.QtWidgets import QCheckBox

from medeval_gui.study.choices import Section
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import as_caption


class SectionBox(QCheckBox):
    def __init__(self, workspace: Workspace, section: Section, text: str) -> None:
        super().__init__(as_caption(text))
        self._workspace, self._section = workspace, section
        self.clicked.connect(lambda: workspace.choose(omitted=workspace.choices.omitted ^ {section}))
        workspace.result_changed.connect(self._show)

    def _show(self, _result: object) -> None:
        self.setChecked(self._workspace.choices.wants(self._section))
