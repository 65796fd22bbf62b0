"""The main window. A change of language or number format builds its contents again from the workspace."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QMimeData, QSettings, QSize, Qt, QTranslator
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from medeval_gui.present.problems import problem_text
from medeval_gui.problems import Problem
from medeval_gui.ui.controls import column, holding
from medeval_gui.ui.dialogs import ask_file_to_open, ask_file_to_save, message_box
from medeval_gui.ui.menus import Menus
from medeval_gui.ui.panels.top_bar import TopBar
from medeval_gui.ui.panels.welcome import Welcome
from medeval_gui.ui.workspace import Workspace

if TYPE_CHECKING:
    from medeval_gui.ui.evaluate_page import EvaluatePage


class Window(QMainWindow):
    def __init__(self, store: QSettings) -> None:
        super().__init__()
        self.workspace = Workspace(store, self)
        self.page: EvaluatePage | None = None
        self._translator = QTranslator(self)
        self.workspace.data_changed.connect(self._show_data)
        # Queued: the menu that asked for the change is among what is rebuilt.
        self.workspace.wording_changed.connect(self._build, Qt.ConnectionType.QueuedConnection)
        self.workspace.opened.connect(self._focus_page)
        self.workspace.refused.connect(self._show_refusal)
        self.setAcceptDrops(True)
        self.setWindowTitle("MedEval")
        self.resize(QSize(1366, 760).boundedTo(self.screen().availableSize()))
        self._build()

    def choose_file(self) -> None:
        say = self.workspace.say
        kinds = f"{say('Tables')} (*.csv *.tsv *.txt *.xlsx *.xlsm *.xls *.ods);;{say('All files')} (*)"
        if path := ask_file_to_open(self, say, say("Open a table"), self.workspace.settings.folder, kinds):
            self.workspace.open(path)

    def export_pdf(self) -> None:
        workspace, say = self.workspace, self.workspace.say
        if workspace.result and workspace.table and "export" not in workspace.jobs.current:
            name = say("{file} report", file=Path(workspace.table.source.name).stem)
            if path := ask_file_to_save(
                self, say, say("Export PDF report"), workspace.settings.folder, f"{name}.pdf", "PDF (*.pdf)"
            ):
                workspace.export_pdf(path)

    def focus_threshold(self) -> None:
        if self.page:
            self.page.distribution.field.setFocus()
            self.page.distribution.field.selectAll()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_files(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        files = _dropped_files(event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)  # a move would have the source delete the file
        event.accept()
        if len(files) == 1:
            self.workspace.open(files[0])
        else:
            message_box(self, self.workspace.say("Drop one file at a time.")).open()

    def closeEvent(self, _event: QCloseEvent) -> None:
        self.workspace.close()

    def _build(self) -> None:
        QCoreApplication.removeTranslator(self._translator)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if self.workspace.say.language == "zh-TW" and self._translator.load("qtbase_zh_TW", folder):
            QCoreApplication.installTranslator(self._translator)
        self.setMenuBar(Menus(self))
        self.bar, self.welcome = TopBar(self.workspace, self.export_pdf), Welcome(self.workspace, self.choose_file)
        self.page = None
        self._body = column(self.welcome)
        self._body.setContentsMargins(8, 8, 8, 8)
        layout = column(self.bar, self._body, spacing=0)
        layout.setStretch(1, 1)
        self.setCentralWidget(holding(layout))
        self.welcome.open.setFocus()
        self._show_data()

    def _show_data(self) -> None:
        workspace = self.workspace
        if workspace.table is None:
            return
        self.setWindowTitle(f"{workspace.table.source.name.replace('[*]', '[*][*]')} — MedEval")
        if self.page is None:
            from medeval_gui.ui.evaluate_page import (
                EvaluatePage,
            )  # brings in pyqtgraph, which an empty window can do without

            self.page = EvaluatePage(workspace, self.choose_file)
            self.welcome.hide()
            workspace.announce()
            self._body.addWidget(self.page)
            self.page.show()
            self._focus_page()

    def _focus_page(self) -> None:
        if self.page:
            self.page.take_focus()

    def _show_refusal(self, problem: Problem) -> None:
        if problem.code != "own_fault":  # that one has a dialog of its own
            message_box(self, problem_text(problem, self.workspace.say)).open()


def _dropped_files(content: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]
