"""The report's page, which is the same in every job: its author's texts, its exports and its real pages."""

from collections.abc import Callable, Iterable
from enum import Enum

from PySide6.QtWidgets import QWidget

from medeval_gui.present.words.wording import LANGUAGES
from medeval_gui.report.details import DETAIL_NAMES, ON_PAGE_ONE
from medeval_gui.study.report_settings import ReportKind, ReportSettings
from medeval_gui.ui.dialogs.figures import FigureDialog
from medeval_gui.ui.panels.details import KIND_NAMES, DetailFields
from medeval_gui.ui.panels.preview import Preview
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.tabbed import Waiting
from medeval_gui.ui.shell.work import AnyWork
from medeval_gui.ui.widgets.controls import Choice, button, captioned, hint
from medeval_gui.ui.widgets.fold import Fold
from medeval_gui.ui.widgets.layout import Card, Title, arrange, column, holding, row, scrolling, stack

_OF_THE_STUDY = [name for name in DETAIL_NAMES if name not in ON_PAGE_ONE]


class ReportView(QWidget):
    """The texts on the left, then the exports, then the pages. `more` goes below the kind of report."""

    def __init__(self, work: AnyWork, files: Files, is_in_view: Callable[[], bool], *more: QWidget) -> None:
        super().__init__()
        self._work, self._is_in_view, say, exports = work, is_in_view, work.say, files.exports
        self._details = DetailFields(work)
        self.fields = self._details.edits
        optional = hint(say("All are optional. Do not name any patient."))
        form = Card(Title(say("Report details")), optional, *self._fields_for(ON_PAGE_ONE))
        self.described = Fold(say("Describe the study"), *self._fields_for(_OF_THE_STUDY))
        arrange(form.body, 4, self.described, None)
        self.kind = Choice(self._choose_kind, prompt=say("Your own sections"), narrow=True)
        self.language = Choice(lambda code: work.change_settings(report_language=code), narrow=True)
        self.pdf, self.word = button(say("PDF report…"), exports.pdf), button(say("Word report…"), exports.word)
        self.workbook = button(say("All tables for Excel…"), exports.workbook)
        self.figures = button(say("Figures…"), lambda: FigureDialog(self, work, files))
        self.exports = [self.pdf, self.word, self.workbook, self.figures]
        options = Card(Title(say("Export")), *self.exports, 4, *captioned(say("Report language"), self.language))
        arrange(options.body, 4, *captioned(say("Kind of report"), self.kind), 4, *more, None)
        self.preview = Preview(work, is_in_view)
        self.left = column((form, 1), spacing=8)
        sides = scrolling(holding(self.left), 280), scrolling(stack(options), 226)
        self.setLayout(row(*sides, stack(Waiting(work), self.preview), spacing=8))
        self.setFocusProxy(self.fields["title"])
        for changed in (work.navigation.changed, work.data_changed, work.result_changed, work.settings_changed):
            changed.connect(self._refresh)

    def _fields_for(self, names: Iterable[str]) -> list[QWidget]:
        say = self._work.say
        return [part for name in names for part in captioned(say(DETAIL_NAMES[name]), self._details.add(name))]

    def _refresh(self, _result: object = None) -> None:
        if self._work.study and self._is_in_view():
            self.fill(self._work.study.report)

    def fill(self, report: ReportSettings) -> None:
        work, say = self._work, self._work.say
        self._details.refresh()
        self.described.open_if(any(getattr(report.details, name) for name in _OF_THE_STUDY))
        self.preview.setVisible(work.can_report)
        self.kind.offer([(say(name), kind) for kind, name in KIND_NAMES.items()], report.kind)
        languages = [(say("Same as the window"), ""), *((name, code) for code, name in LANGUAGES.items())]
        self.language.offer(languages, work.settings.report_language)
        for each in self.exports:
            each.setEnabled(work.can_report)

    def _choose_kind(self, kind: ReportKind) -> None:
        if study := self._work.study:
            self._work.change_report(study.report.of_kind(kind))


class ReportTab(ReportView):
    """That of a kind of work whose tabs are one page each."""

    def __init__(self, work: AnyWork, files: Files, tab: Enum, *more: QWidget) -> None:
        super().__init__(work, files, lambda: work.navigation.tab is tab and work.study is not None, *more)
