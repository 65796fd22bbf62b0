"""The report's tab of a kind of work: its author's texts, its exports and its real pages."""

from enum import Enum

from PySide6.QtWidgets import QWidget

from medeval_gui.present.words.wording import LANGUAGES
from medeval_gui.report.details import DETAIL_NAMES, ON_PAGE_ONE
from medeval_gui.study.report_settings import ReportKind
from medeval_gui.ui.dialogs.figures import FigureDialog
from medeval_gui.ui.panels.details import KIND_NAMES, DetailFields
from medeval_gui.ui.panels.preview import Preview
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.tabbed import TabPage, Waiting
from medeval_gui.ui.shell.work import AnyWork
from medeval_gui.ui.widgets.controls import Choice, button, captioned, hint
from medeval_gui.ui.widgets.layout import Card, Title, arrange, row, scrolling, stack


class ReportTab(TabPage):
    def __init__(self, work: AnyWork, files: Files, tab: Enum, *more: QWidget) -> None:
        super().__init__(work, tab)
        say, exports = work.say, files.exports
        self._details = DetailFields(work)
        self.fields = self._details.edits
        form = Card(Title(say("Report details")), hint(say("All are optional. Do not name any patient.")))
        for name in dict.fromkeys((*ON_PAGE_ONE, *DETAIL_NAMES)):
            arrange(form.body, *captioned(say(DETAIL_NAMES[name]), self._details.add(name)))
        arrange(form.body, None)
        self.kind = Choice(self._choose_kind, prompt=say("Your own sections"), narrow=True)
        self.language = Choice(lambda code: work.change_settings(report_language=code), narrow=True)
        self.exports = [
            button(say("PDF report…"), exports.pdf),
            button(say("Word report…"), exports.word),
            button(say("All tables for Excel…"), exports.workbook),
            button(say("Figures…"), lambda: FigureDialog(self, work, files)),
        ]
        options = Card(Title(say("Export")), *self.exports, 4, *captioned(say("Report language"), self.language))
        arrange(options.body, 4, *captioned(say("Kind of report"), self.kind), *more, None)
        self.preview = Preview(work, lambda: self.is_in_view)
        self.setLayout(
            row(
                scrolling(stack(form), 300),
                scrolling(stack(options), 216),
                stack(Waiting(work), self.preview),
                spacing=8,
            )
        )
        self.setFocusProxy(self.fields["title"])
        for changed in (work.result_changed, work.settings_changed):
            changed.connect(self._refresh)

    def fill(self) -> None:
        assert self._work.study
        self._details.refresh()
        self.preview.setVisible(self._work.can_report)
        self.kind.offer([(self.say(name), kind) for kind, name in KIND_NAMES.items()], self._work.study.report.kind)
        languages = [(self.say("Same as the window"), ""), *((name, code) for code, name in LANGUAGES.items())]
        self.language.offer(languages, self._work.settings.report_language)
        for each in self.exports:
            each.setEnabled(self._work.can_report)

    def _choose_kind(self, kind: ReportKind) -> None:
        if study := self._work.study:
            self._work.change_report(study.report.of_kind(kind))
