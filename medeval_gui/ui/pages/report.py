"""The Report page: what the data cannot tell, the choice of sections, and the real pages."""

from PySide6.QtWidgets import QWidget

from medeval_gui.present.words.wording import LANGUAGES
from medeval_gui.report.details import DETAIL_NAMES
from medeval_gui.report.sections import SECTION_NAMES
from medeval_gui.study.report_settings import ReportKind
from medeval_gui.ui.dialogs.figures import FigureDialog
from medeval_gui.ui.dialogs.labels import label_columns
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.panels.details import KIND_NAMES, DetailFields
from medeval_gui.ui.panels.preview import Preview
from medeval_gui.ui.panels.section_box import SectionBox
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, button, captioned, hint
from medeval_gui.ui.widgets.layout import Card, Title, arrange, row, scrolling, stack


class ReportPage(QWidget):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__()
        self._workspace, say = workspace, workspace.say
        self._details = DetailFields(workspace)
        self.fields = self._details.edits
        form = Card(Title(say("Report details")), hint(say("All are optional. Do not name any patient.")))
        for name, caption in DETAIL_NAMES.items():
            arrange(form.body, *captioned(say(caption), self._details.add(name)))
        arrange(form.body, None)
        self.sections = {section: SectionBox(workspace, section, say(name)) for section, name in SECTION_NAMES.items()}
        self.language = Choice(lambda code: workspace.change_settings(report_language=code), narrow=True)
        self.workbook = button(say("All tables for Excel…"), files.exports.workbook)
        self.figures = button(say("Figures…"), lambda: FigureDialog(self, workspace, files))
        self.kind = Choice(self._choose_kind, say("Kind of report"), say("Your own sections"), narrow=True)
        self.labels = button(say("Labels…"), lambda: label_columns(self, workspace))
        self.word = button(say("Word report…"), files.exports.word)
        options = Card(Title(say("Export")), button(say("PDF report…"), files.exports.pdf), self.word)
        arrange(options.body, self.workbook, self.figures, 4, *captioned(say("Report language"), self.language))
        arrange(options.body, self.labels, 4, Title(say("Sections")), self.kind, *self.sections.values(), None)
        self.preview = Preview(workspace, lambda: workspace.navigation.page is Page.REPORT)
        self.setLayout(row(scrolling(stack(form), 300), scrolling(stack(options), 216), self.preview, spacing=8))
        self.setFocusProxy(self.fields["title"])
        for changed in (workspace.navigation.changed, workspace.result_changed, workspace.settings_changed):
            changed.connect(self._refresh)

    def _refresh(self, _result: object = None) -> None:
        workspace, study = self._workspace, self._workspace.study
        if workspace.navigation.page is not Page.REPORT or study is None:
            return
        self._details.refresh()
        self.kind.offer([(workspace.say(name), kind) for kind, name in KIND_NAMES.items()], study.report.kind)
        languages = [(workspace.say("Same as the window"), ""), *((name, code) for code, name in LANGUAGES.items())]
        self.language.offer(languages, workspace.settings.report_language)
        for box in self.sections.values():
            box.setVisible(box.is_of_use(study))

    def _choose_kind(self, kind: ReportKind) -> None:
        if study := self._workspace.study:
            self._workspace.change_study(report=study.report.of_kind(kind))
