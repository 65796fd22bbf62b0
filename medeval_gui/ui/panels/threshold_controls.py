"""Typing a threshold and declaring it, on whichever page."""

from PySide6.QtWidgets import QCheckBox

from medeval_gui.analysis.result import ModelResult
from medeval_gui.analysis.threshold import Origin
from medeval_gui.present.sentences import threshold_text
from medeval_gui.study.evaluation import typed_threshold
from medeval_gui.ui.controls import as_tooltip
from medeval_gui.ui.naming_dialogs import declare_threshold
from medeval_gui.ui.number_field import TypedField
from medeval_gui.ui.workspace import Workspace


class ThresholdField(TypedField):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.say("Threshold"), workspace.say, self._take_text)
        self._workspace = workspace
        workspace.result_changed.connect(self._show_result)

    def _show_result(self, result: ModelResult) -> None:
        self.show_text(threshold_text(result))
        self.setReadOnly(result.threshold.origin is Origin.DECLARED)

    def _take_text(self, text: str) -> None:
        result, model = self._workspace.result, self._workspace.model
        if result and model:
            self._workspace.change_model(threshold=typed_threshold(text, result.scored, model.score.decimal_mark))


class DeclaredBox(QCheckBox):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.say("Fixed beforehand"))
        self._workspace = workspace
        self.setToolTip(
            as_tooltip(workspace.say("Only a threshold that you typed can be declared as fixed beforehand."))
        )
        self.clicked.connect(self._declare)
        workspace.result_changed.connect(self._show_result)

    def _show_result(self, result: ModelResult) -> None:
        self.setChecked(result.threshold.origin is Origin.DECLARED)
        self.setEnabled(result.threshold.origin in (Origin.GIVEN, Origin.DECLARED))

    def _declare(self, checked: bool) -> None:
        self.setChecked(not checked)  # until the workspace says so
        declare_threshold(self, self._workspace, declared=checked)
