"""The window's contents for a study of several classes: a page for each tab."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from medeval_gui.ui.classes.cases_page import CasesPage
from medeval_gui.ui.classes.report_page import ReportPage
from medeval_gui.ui.classes.results_page import ResultsPage
from medeval_gui.ui.classes.roles_page import RolesPage
from medeval_gui.ui.classes.section_pages import ComparePage, EachClassPage, SubgroupsPage
from medeval_gui.ui.classes.work import ClassTab, ClassWork
from medeval_gui.ui.dialogs.figures import FigureDialog
from medeval_gui.ui.dialogs.filter import FilterDialog
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.screen import Command, Commands
from medeval_gui.ui.shell.tabbed import TabbedScreen


class ClassScreen(TabbedScreen):
    def __init__(self, work: ClassWork, files: Files) -> None:
        super().__init__(work, self._page)
        self._classes, self._files = work, files

    def take_dropped(self, paths: Sequence[Path]) -> None:
        self._files.open(*paths)

    def guide_page(self) -> str:
        return "grades"

    def commands(self) -> Commands:
        work, files, say = self._classes, self._files.classes, self._classes.say

        def result() -> bool:
            return work.can_report

        return Commands(
            adding=[
                Command(say("Add &files or steps…"), files.prepare),
                Command(say("Apply to &new data…"), files.apply, result),
            ],
            other_jobs=[Command(say("Evaluate as diseased or healt&hy"), files.evaluate_as_one_table)],
            exporting=[Command(say("Export fi&gures…"), partial(FigureDialog, self, work, self._files), result)],
            editing=[Command(say("&Filter rows…"), partial(FilterDialog, self, work))],
        )

    def _page(self, tab: Enum) -> QWidget:
        work, files = self._classes, self._files
        pages: dict[Enum, Callable[[], QWidget]] = {
            ClassTab.ROLES: partial(RolesPage, work, files),
            ClassTab.RESULTS: partial(ResultsPage, work, files),
            ClassTab.EACH_CLASS: partial(EachClassPage, work),
            ClassTab.COMPARE: partial(ComparePage, work, files),
            ClassTab.SUBGROUPS: partial(SubgroupsPage, work),
            ClassTab.CASES: partial(CasesPage, work, files),
            ClassTab.REPORT: partial(ReportPage, work, files),
        }
        return pages[tab]()
