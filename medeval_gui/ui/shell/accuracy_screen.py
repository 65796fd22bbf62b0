"""The window's contents for a study of accuracy, and before any study: the welcome, then a page at a time."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from medeval_gui.present.figures import colours
from medeval_gui.ui.dialogs.design import describe_design
from medeval_gui.ui.dialogs.findings import choose_findings
from medeval_gui.ui.dialogs.naming import Unlocking
from medeval_gui.ui.pages.catalogue import Page, Tab
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.job_offers import ClassOffer, ReaderOffer
from medeval_gui.ui.shell.page_strip import PageStrip
from medeval_gui.ui.shell.screen import Command, Commands, Screen, discard_pages
from medeval_gui.ui.shell.welcome import Welcome
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Line, as_caption, button
from medeval_gui.ui.widgets.layout import Card, column, row

if TYPE_CHECKING:
    from medeval_gui.ui.pages.accuracy import EvaluatePage

_GUIDE_PAGES: dict[Page | Tab, str] = {
    Tab.DATA: "raw-exports",
    Page.REVIEW: "review",
    Tab.EVALUATE: "one-test",
    Page.FINDINGS: "tables",
    Tab.THRESHOLD: "thresholds",
    Tab.COMPARE: "products",
    Page.CHANGE: "new-data",
    Page.RATERS: "raters",
    Tab.CHECKS: "checks",
    Tab.CASES: "one-test",
    Tab.REPORT: "report",
    Page.ANSWER: "products",
}


class AccuracyScreen(Screen):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__()
        self._workspace, self._files = workspace, files
        self.page: EvaluatePage | None = None
        self.pages: dict[Page, QWidget] = {}
        self.welcome = None if workspace.study else Welcome(workspace, files)
        self.errand, self.strip = ErrandLine(workspace), PageStrip(workspace)
        self.reader_offer, self.class_offer = ReaderOffer(workspace, files), ClassOffer(workspace, files)
        self._body = column(self.welcome or 0, self.errand, self.reader_offer, self.class_offer, self.strip)
        self._body.setContentsMargins(8, 8, 8, 8)
        self.setLayout(self._body)
        workspace.data_changed.connect(self._show_data)
        self._next_bit = QTimer(self, singleShot=True, interval=0)
        self._next_bit.timeout.connect(self._build_ahead)
        workspace.jobs.changed.connect(self._next_bit.start)
        workspace.navigation.changed.connect(self._turn_page)
        Unlocking(self, workspace)
        workspace.opened.connect(self._start_afresh)

    def start(self) -> None:
        if self.welcome:
            self.welcome.open.setFocus()
        self._show_data()

    def take_dropped(self, paths: Sequence[Path]) -> None:
        self._files.take_dropped(paths)

    def guide_page(self) -> str:
        page = self._workspace.navigation.page
        return _GUIDE_PAGES.get(page) or _GUIDE_PAGES[page.tab] if self._workspace.study else ""

    def commands(self) -> Commands:
        workspace, files, say = self._workspace, self._files, self._workspace.say

        def table() -> bool:
            return workspace.table is not None

        def result() -> bool:
            return workspace.result is not None

        def several() -> bool:
            return workspace.question.has_several

        return Commands(
            adding=[
                Command(say("Add &files…"), files.add, table),
                Command(say("Add pasted &cells…"), files.add_pasted, table),
                Command(say("Apply to &new data…"), files.apply, result),
            ],
            other_jobs=[
                Command(say("Evaluate several f&indings…"), partial(choose_findings, self, workspace), table),
                Command(say("Sample and re&view"), partial(workspace.navigation.show_page, Page.REVIEW), table),
                Command(say("Start &monitoring…"), files.start_monitoring, table),
                Command(say("Analyse as a reader stud&y"), files.start_reader_study, table),
                Command(say("Evaluate a&ll classes"), files.start_class_study, table),
            ],
            exporting=[Command(say("Export fi&gures…"), self._export_figures, result)],
            editing=[
                Command(say("&Copy the table of intervals"), self._copy_table, result, "Ctrl+Shift+C"),
                Command(say("&Type a threshold"), self.focus_threshold, result, "Ctrl+T"),
                Command(say("Go to &Youden's best"), partial(workspace.change_model, threshold=None), result, "Ctrl+B"),
                Command(say("&Filter rows…"), self._filter_rows, table),
                Command(say("&Design…"), partial(describe_design, self, workspace), table),
            ],
            viewing=[
                Command(say("&Next finding"), partial(self._turn_finding, 1), several, "Ctrl+PgDown"),
                Command(say("&Previous finding"), partial(self._turn_finding, -1), several, "Ctrl+PgUp"),
            ],
        )

    def _build_ahead(self) -> None:
        """Build the first page bit by bit while a table is being read, so that showing it is not one long wait."""
        if self.page is None and "open" in self._workspace.jobs.current and next(self._first_page().building, False):
            self._next_bit.start()

    def _first_page(self) -> "EvaluatePage":
        return cast("EvaluatePage", self.pages.get(Page.EVALUATE) or self._add_page(Page.EVALUATE))

    def _show_data(self) -> None:
        if self._workspace.table is not None and self.page is None:
            self.page = self._first_page()
            for _ in self.page.building:
                pass
            if self.welcome:
                self.welcome.hide()
            self._workspace.announce()
            self._workspace.navigation.changed.emit()

    def _add_page(self, name: Page) -> QWidget:
        page = self.pages[name] = name.load()(self._workspace, self._files)
        self._body.addWidget(page)
        page.hide()
        return page

    def _turn_page(self) -> None:
        workspace = self._workspace
        if self.page is None:
            return
        if workspace.navigation.page not in self.pages:
            self._add_page(workspace.navigation.page)
            workspace.announce()
        if self.pages[workspace.navigation.page].isHidden():
            for page in self.pages.values():
                page.hide()
            self.pages[workspace.navigation.page].show()
            self._focus_page()

    def _start_afresh(self) -> None:
        discard_pages(self.pages, Page.EVALUATE, self._workspace.navigation.page)
        self._focus_page()

    def _focus_page(self) -> None:
        if self.page and self._workspace.navigation.page is Page.EVALUATE:
            self.page.take_focus()
        elif page := self.pages.get(self._workspace.navigation.page):
            page.setFocus()

    def focus_threshold(self) -> None:
        if self.page:
            self._workspace.navigation.show_page(Page.EVALUATE)
            self.page.distribution.field.setFocus()
            self.page.distribution.field.selectAll()

    def _turn_finding(self, steps: int) -> None:
        self._workspace.show_finding((self._workspace.place + steps) % len(self._workspace.question.findings))

    def _copy_table(self) -> None:
        from medeval_gui.ui.panels.intervals import copy_table

        copy_table(self._workspace)

    def _filter_rows(self) -> None:
        from medeval_gui.ui.dialogs.filter import FilterDialog

        FilterDialog(self.window(), self._workspace)

    def _export_figures(self) -> None:
        from medeval_gui.ui.dialogs.figures import FigureDialog

        FigureDialog(self.window(), self._workspace, self._files)


class ErrandLine(Card):
    """Above every page: what the study was opened for, and the button that goes on with that."""

    def __init__(self, workspace: Workspace) -> None:
        self.text, self.go = Line(), button("", self._go, "primary")
        super().__init__(row(self.text, self.go))
        self._workspace = workspace
        self.fill, self.edge = colours.ACCENT_PALE, colours.ACCENT
        self.body.setContentsMargins(12, 4, 6, 4)
        workspace.data_changed.connect(self._refresh)
        workspace.navigation.changed.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        if errand := self._workspace.desk.errand:
            self.text.set_text(errand.text(self._workspace.say))
            self.go.setText(as_caption(errand.action(self._workspace.say)))
            self.go.setVisible(bool(self.go.text()))
        self.setVisible(errand is not None)

    def _go(self) -> None:
        if errand := self._workspace.desk.errand:
            errand.act()
