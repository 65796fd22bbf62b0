"""The Report page: what the data cannot tell, the choice of sections, and the real pages."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from medeval_gui.present.words.wording import LANGUAGES
from medeval_gui.report.details import DETAIL_NAMES
from medeval_gui.report.sections import SECTION_NAMES
from medeval_gui.ui.dialogs.figures import FigureDialog
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.panels.preview import Preview
from medeval_gui.ui.panels.section_box import SectionBox
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, button, captioned, field, hint
from medeval_gui.ui.widgets.layout import Card, Title, arrange, row, scrolling, stack

_LONG = ("intended_use", "design", "reference_standard", "limitations")


class ReportPage(QWidget):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__()
        self._workspace, say = workspace, workspace.say
        self._typed_in = ""
        self.fields: dict[str, QLineEdit | QPlainTextEdit] = {}
        form = Card(Title(say("Report details")), hint(say("All are optional. Do not name any patient.")))
        for name, caption in DETAIL_NAMES.items():
            edit = self.fields[name] = QPlainTextEdit(tabChangesFocus=True) if name in _LONG else field("")
            if name in _LONG:
                edit.setFixedHeight(58)
                edit.setAcceptDrops(False)
            edit.textChanged.connect(partial(self._take_text, name))
            arrange(form.body, *captioned(say(caption), edit))
        arrange(form.body, None)
        self.sections = {section: SectionBox(workspace, section, say(name)) for section, name in SECTION_NAMES.items()}
        self.language = Choice(lambda code: workspace.change_settings(report_language=code), narrow=True)
        self.workbook = button(say("All tables for Excel…"), files.exports.workbook)
        self.figures = button(say("Figures…"), lambda: FigureDialog(self, workspace, files))
        options = Card(Title(say("Sections")), *self.sections.values(), 8)
        arrange(options.body, *captioned(say("Report language"), self.language), 8, Title(say("Export")))
        arrange(options.body, button(say("PDF report…"), files.exports.pdf), self.workbook, self.figures, None)
        self.preview = Preview(workspace)
        self.setLayout(row(scrolling(stack(form), 300), scrolling(stack(options), 216), self.preview, spacing=8))
        self.setFocusProxy(self.fields["title"])
        for changed in (workspace.page_changed, workspace.result_changed, workspace.settings_changed):
            changed.connect(self._refresh)

    def _refresh(self, _result: object = None) -> None:
        workspace, study = self._workspace, self._workspace.study
        if workspace.page is not Page.REPORT or study is None:
            return
        for name, edit in self.fields.items():
            if _text(edit) != (text := getattr(study.report.details, name)):
                edit.setText(text) if isinstance(edit, QLineEdit) else edit.setPlainText(text)
        languages = [(workspace.say("Same as the window"), ""), *((name, code) for code, name in LANGUAGES.items())]
        self.language.offer(languages, workspace.settings.report_language)
        for box in self.sections.values():
            box.setVisible(box.is_of_use(study))

    def _take_text(self, name: str, _text_of_a_line: str = "") -> None:
        """Take it on every key, so that an export never lacks the last words. A field's typing is undone as one."""
        workspace, study, edit = self._workspace, self._workspace.study, self.fields[name]
        if study and _text(edit) != getattr(study.report.details, name):
            if name != self._typed_in:
                self._typed_in = name
                workspace.history.end_drag()
            details = replace(study.report.details, **{name: _text(edit)})
            workspace.change_study(report=replace(study.report, details=details), continuing=True)


def _text(edit: QLineEdit | QPlainTextEdit) -> str:
    return edit.text() if isinstance(edit, QLineEdit) else edit.toPlainText()
