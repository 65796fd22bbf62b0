"""The Cases page: every row with its outcome, to be chosen, searched, sorted and exported."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut

from medeval_gui.present.words.cases import GROUP_NAMES
from medeval_gui.present.words.cohort import patient_sentence
from medeval_gui.present.words.threshold import decision_text
from medeval_gui.study.cases import DISAGREEMENTS, CaseGroup, Cases, list_cases
from medeval_gui.ui.dialogs.reading import TableReadingLine
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.panels.case_table import CaseTable
from medeval_gui.ui.panels.review_cover import ScoreCover
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, Line, button, field, fine_print
from medeval_gui.ui.widgets.layout import Card, arrange, row, stack


class CasesPage(Card):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__()
        self._workspace, self._files, say = workspace, files, workspace.say
        self.group = Choice(lambda group: self._change(group=group, sort=None), say("Which rows"))
        self.search = field(say("Search"), hint=say("Search"), width=220)
        self.search.setClearButtonEnabled(True)
        self._typing = QTimer(self, singleShot=True, interval=250)
        self._typing.timeout.connect(lambda: self._change(search=self.search.text()))
        self.search.textEdited.connect(lambda: self._typing.start())
        self.count, self._rule = Line(), fine_print()
        self.export = button(say("Export this list…"), self._export)
        self.calculate = button(say("Calculate"), self._list, "link")
        self.table = CaseTable(say)
        self.table.horizontalHeader().sectionClicked.connect(self._sort)
        self.table.horizontalHeader().setSortIndicatorShown(True)
        sort_key = QShortcut(QKeySequence("Ctrl+Down"), self.table, context=Qt.ShortcutContext.WidgetShortcut)
        sort_key.activated.connect(lambda: self._sort(max(self.table.currentIndex().column(), 0)))
        self.setFocusProxy(self.table)
        self.body.setContentsMargins(12, 12, 12, 8)
        self.body.setSpacing(8)
        header = row(self.group, self.search, self.count, self.calculate, self.export, spacing=10)
        listed = stack(
            header, (self.table, 1), row(self._rule, TableReadingLine(workspace, files.read_again)), spacing=8
        )
        self.cover = ScoreCover(workspace, listed)
        arrange(self.body, self.cover)
        for changed in (workspace.navigation.changed, workspace.data_changed, workspace.result_changed):
            changed.connect(self._list)
        workspace.jobs.changed.connect(self._show_waiting)

    def _change(self, **changes: Any) -> None:
        self._workspace.navigation.show_page(Page.CASES, replace(self._workspace.navigation.listing, **changes))

    def _sort(self, column: int) -> None:
        listing = self._workspace.navigation.listing
        self._change(sort=column, descending=listing.sort == column and not listing.descending)

    def _export(self) -> None:
        if self.table.cases:
            self._files.exports.cases(self.table.cases, self._workspace.say(GROUP_NAMES[self.group.value()]))

    def _list(self, _result: object = None) -> None:
        workspace, say = self._workspace, self._workspace.say
        table, evaluation = workspace.table, workspace.evaluation
        listing = replace(workspace.navigation.listing, model=workspace.shown)
        if workspace.navigation.page is not Page.CASES or table is None:
            self._typing.stop()  # or the search would turn back to this page
            return
        self._rule.set_text("")
        groups = dict(GROUP_NAMES) if evaluation else {CaseGroup.ALL: GROUP_NAMES[CaseGroup.ALL]}
        if evaluation and not evaluation.study.earlier:
            del groups[CaseGroup.RETURNING]
        if evaluation and evaluation.finding.comparator in (None, workspace.shown):
            groups = {group: name for group, name in groups.items() if group not in DISAGREEMENTS}
            listing = replace(listing, group=CaseGroup.ALL) if listing.group in DISAGREEMENTS else listing
        current = listing.group if evaluation else CaseGroup.ALL
        self.group.offer([(say(name), group) for group, name in groups.items()], current)
        if not self._typing.isActive() and self.search.text() != listing.search:
            self.search.setText(listing.search)
        if evaluation:
            model = evaluation.models[workspace.shown]
            self._rule.set_text(say.sentences(decision_text(model, say), patient_sentence(evaluation, model, say)))
        self.export.setEnabled(False)
        self.table.show_cases(None)  # old outcomes must not stand under a new heading
        workspace.compute(self, "list", lambda progress: list_cases(table, evaluation, listing, progress), self._show)

    def _show_waiting(self) -> None:
        """Say that the list is under way or, after the user cancelled, offer it again."""
        stopped = self.table.cases is None and "list" not in self._workspace.jobs.current
        self.calculate.setVisible(stopped)
        if self.table.cases is None:
            self.count.set_text("" if stopped else self._workspace.say("Calculating…"))

    def _show(self, cases: Cases) -> None:
        say, listing = self._workspace.say, self._workspace.navigation.listing
        self.table.show_cases(cases)
        self.calculate.hide()
        order = Qt.SortOrder.DescendingOrder if listing.descending else Qt.SortOrder.AscendingOrder
        self.table.horizontalHeader().setSortIndicator(-1 if listing.sort is None else listing.sort, order)
        if listing.sort is not None:
            self.table.setCurrentIndex(self.table.model().index(0, listing.sort))
        count = say.plural("{count} row", "{count} rows", len(cases.rows))
        if listing.sort is None and self.group.value() in (CaseGroup.FN, CaseGroup.FP):
            count = say("{rows}, the worst errors first", rows=count)
        elif listing.sort is None and self.group.value() in (CaseGroup.TP, CaseGroup.TN):
            count = say("{rows}, the closest to the threshold first", rows=count)
        self.count.set_text(count)
        self.export.setEnabled(len(cases.rows) > 0)
