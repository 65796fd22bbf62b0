"""The window's contents for a monitoring study: a page for each tab."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPushButton, QWidget

from medeval_gui.ui.dialogs.figures import FigureDialog
from medeval_gui.ui.monitoring import notes
from medeval_gui.ui.monitoring.baselines import ask_for_baseline
from medeval_gui.ui.monitoring.charts_page import ChartsPage
from medeval_gui.ui.monitoring.notes_page import NotesPage
from medeval_gui.ui.monitoring.overview_page import OverviewPage
from medeval_gui.ui.monitoring.report_page import ReportPage
from medeval_gui.ui.monitoring.watching import Watching, WatchTab
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.screen import Command, Commands
from medeval_gui.ui.shell.tabbed import TabbedScreen
from medeval_gui.ui.widgets.controls import button

_PAGES: dict[Enum, Callable[[Watching, Files], QWidget]] = {
    WatchTab.OVERVIEW: OverviewPage,
    WatchTab.CHARTS: ChartsPage,
    WatchTab.NOTES: NotesPage,
    WatchTab.REPORT: ReportPage,
}


class MonitoringScreen(TabbedScreen):
    def __init__(self, watching: Watching, files: Files) -> None:
        super().__init__(watching, lambda tab: _PAGES[tab](watching, files))
        self._watching, self._files = watching, files
        self.add = button(watching.say("Add files…"), files.monitoring.choose_new, "primary")

    def bar_buttons(self) -> list[QPushButton]:
        return [self.add]

    def take_dropped(self, paths: Sequence[Path]) -> None:
        self._files.monitoring.take_dropped(paths)

    def guide_page(self) -> str:
        return "monitoring"

    def commands(self) -> Commands:
        watching, files, say = self._watching, self._files.monitoring, self._watching.say

        def result() -> bool:
            return watching.watch is not None

        return Commands(
            adding=[
                Command(say("Add &files…"), files.choose_new, keys="Ctrl+N"),
                Command(say("Add a fo&lder…"), files.choose_new_folder),
            ],
            exporting=[Command(say("Export fi&gures…"), partial(FigureDialog, self, watching, self._files), result)],
            editing=[
                Command(say("Note an &event…"), partial(notes.ask_for_event, self, watching)),
                Command(say("Start a new &baseline…"), partial(ask_for_baseline, self, watching), result),
                Command(say("Draw a sample for re&view…"), files.sampling.ask, result),
            ],
        )
