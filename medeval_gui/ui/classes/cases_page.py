"""The rows behind the matrix, the worst errors first, to be chosen, searched, sorted and exported."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer

from medeval_gui.analyses.classes.listing import WHICH_NAMES, Which, listed_cases
from medeval_gui.analyses.classes.words import class_names
from medeval_gui.problems import Progress
from medeval_gui.study.cases import Cases, Listing, arranged
from medeval_gui.ui.classes.model_choice import ModelChoice
from medeval_gui.ui.classes.work import ClassTab, ClassWork
from medeval_gui.ui.panels.case_table import CaseTable
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.tabbed import TabPage, Waiting
from medeval_gui.ui.widgets.controls import Choice, Line, button, field
from medeval_gui.ui.widgets.layout import Card, column, row


class CasesPage(TabPage):
    def __init__(self, work: ClassWork, files: Files) -> None:
        super().__init__(work, ClassTab.CASES)
        self._classes, self._files, say = work, files, work.say
        self._listing = Listing()
        self.which = Choice(lambda which: self._choose(which=which), say("Which rows"))
        self.truth = Choice(lambda place: self._choose(truth=place), say("True class"), narrow=True)
        self.call = Choice(lambda place: self._choose(call=place), say("The model's call"), narrow=True)
        self.model, self.count, self.table = ModelChoice(work), Line(), CaseTable(say)
        self.search = field(say("Search"), hint=say("Search"), width=150)
        self._typing = QTimer(self, singleShot=True, interval=250)
        self._typing.timeout.connect(lambda: self._arrange(search=self.search.text()))
        self.search.textEdited.connect(lambda: self._typing.start())
        self.export = button(say("Export this list…"), self._export)
        self.table.horizontalHeader().sectionClicked.connect(self._sort)
        self.table.horizontalHeader().setSortIndicatorShown(True)
        header = row(self.model, self.which, (self.truth, 1), (self.call, 1), self.search, self.export, spacing=8)
        card = Card(header, self.count, Waiting(work), (self.table, 1))
        card.body.setContentsMargins(12, 12, 12, 8)
        self.setLayout(column(card))
        self.setFocusProxy(self.table)
        work.navigation.changed.connect(self._forget_arrangement)
        work.cancelled.connect(self._show_cancelled)

    def fill(self) -> None:
        work, say, analysis = self._classes, self.say, self._classes.analysis
        work.jobs.cancel("list")
        self.table.show_cases(None)  # old rows must not stand under a new heading
        self.export.setEnabled(False)
        self.count.set_text(say("Calculating…") if analysis else "")
        self.model.refresh()
        if analysis is None:
            return
        part, model, listing, names = work.part, work.shown, self._listing, class_names(analysis, say)
        kinds = (
            each for each in WHICH_NAMES if analysis.scale.is_ordered or each not in (Which.TOO_HIGH, Which.TOO_LOW)
        )
        self.which.offer([(say(WHICH_NAMES[each]), each) for each in kinds], part.which)
        for choice, caption, current in (
            (self.truth, say("True class"), part.truth),
            (self.call, say("Call"), part.call),
        ):
            options = ((say.named(caption, name), place) for place, name in enumerate(names))
            choice.offer([(say.named(caption, say("any")), None), *options], current)

        def listed(progress: Progress) -> Cases:
            return arranged(listed_cases(analysis, model, part, say), listing, progress)

        work.compute(self, "list", listed, self._show)

    def _choose(self, **changes: Any) -> None:
        self._listing = replace(self._listing, sort=None)
        self._classes.list_cases(replace(self._classes.part, **changes))

    def _arrange(self, **changes: Any) -> None:
        self._listing = replace(self._listing, **changes)
        self._refresh()

    def _sort(self, column: int) -> None:
        self._arrange(sort=column, descending=self._listing.sort == column and not self._listing.descending)

    def _forget_arrangement(self) -> None:
        """Forget the search and the sorting, which would hide or reorder the cases of the next cell that is clicked."""
        if not self.is_in_view:
            self._typing.stop()
            self._listing = Listing()
            self.search.clear()

    def _show(self, cases: Cases) -> None:
        say, listing, analysis = self.say, self._listing, self._classes.analysis
        self.table.show_cases(cases if analysis else None)
        order = Qt.SortOrder.DescendingOrder if listing.descending else Qt.SortOrder.AscendingOrder
        self.table.horizontalHeader().setSortIndicator(-1 if listing.sort is None else listing.sort, order)
        count = say.plural("{count} row", "{count} rows", len(cases.rows))
        is_ranked = analysis and (analysis.scale.is_ordered or analysis.cases.models[self._classes.shown].outputs)
        self.count.set_text(
            say("{rows}, the worst errors first", rows=count) if is_ranked and listing.sort is None else count
        )
        self.export.setEnabled(len(cases.rows) > 0)

    def _show_cancelled(self) -> None:
        if self.table.cases is None:
            self.count.set_text(self.say("The calculation was cancelled."))

    def _export(self) -> None:
        from medeval_gui.export.lists import rows_bytes

        exports, say, cases = self._files.exports, self.say, self.table.cases
        if cases and (path := exports.ask_for_a_list(say(WHICH_NAMES[self._classes.part.which]))):
            exports.write(
                path, partial(rows_bytes, cases, self._classes.roles.output_columns(), path, say), patient_data=True
            )
