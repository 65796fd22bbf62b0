"""The tick that puts a section into the report. For an analysis that is made only on request, it is that request."""

from msgspec import structs
from PySide6.QtWidgets import QCheckBox

from medeval_gui.analyses.analysis import Analysis, Requested
from medeval_gui.analyses.catalogue import ANALYSES
from medeval_gui.study.study import Study
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import as_caption


class SectionBox(QCheckBox):
    def __init__(self, workspace: Workspace, section: str, text: str) -> None:
        super().__init__(as_caption(text))
        self._workspace, self._section = workspace, section
        self._analysis = next((kind for kind in ANALYSES if section == kind.NAME), Analysis)
        settings = self._analysis.SETTINGS
        self._request = settings if settings and issubclass(settings, Requested) else None
        self.clicked.connect(self._take)
        workspace.result_changed.connect(self._show)

    def is_of_use(self, study: Study) -> bool:
        return self._request is not None or self._analysis.applies(study)

    def _take(self, ticked: bool) -> None:
        if study := self._workspace.study:
            question = study.question
            report = study.report.printing([self._section], printed=ticked or bool(self._request))
            if self._request:
                question = question.with_settings(structs.replace(question.settings(self._request), wanted=ticked))
            self._workspace.change_study(question=question, report=report)

    def _show(self, _result: object) -> None:
        if study := self._workspace.study:
            self.setChecked(study.report.prints(self._section) and self._analysis.applies(study))
