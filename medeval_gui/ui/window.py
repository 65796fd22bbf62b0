"""The main window. A change of language or number format builds its contents again from the workspace."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QMimeData, QSettings, QSize, Qt, QTimer, QTranslator
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from medeval_gui.present.problems import problem_text
from medeval_gui.problems import Problem
from medeval_gui.ui.cases_page import CasesPage
from medeval_gui.ui.controls import column, holding
from medeval_gui.ui.dialogs import message_box
from medeval_gui.ui.files import Files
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
        self.files = Files(self, self.workspace)
        self.page: EvaluatePage | None = None
        self.cases: CasesPage | None = None
        self._may_close = False
        self._translator = QTranslator(self)
        self.workspace.data_changed.connect(self._show_data)
        # Queued: the menu that asked for the change is among what is rebuilt.
        self.workspace.wording_changed.connect(self._build, Qt.ConnectionType.QueuedConnection)
        self.workspace.listing_changed.connect(self._turn_page)
        for changed in (self.workspace.data_changed, self.workspace.result_changed, self.workspace.saved):
            changed.connect(self._show_title)
        self.workspace.opened.connect(self._focus_page)
        self.workspace.refused.connect(self._show_refusal)
        self.setAcceptDrops(True)
        self.setWindowTitle("MedEval")
        self.resize(QSize(1366, 760).boundedTo(self.screen().availableSize()))
        self._build()

    def focus_threshold(self) -> None:
        if self.page:
            self.workspace.show_cases(False)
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
            self.files.open(files[0])
        else:
            message_box(self, self.workspace.say("Drop one file, and then choose Add another file.")).open()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.workspace.unsaved and not self._may_close:
            event.ignore()
            self.files.unless_work_is_lost(self._close_now)
        else:
            self.workspace.close()

    def _close_now(self) -> None:
        self._may_close = True
        QTimer.singleShot(0, self, self.close)  # once the question has left the screen

    def _build(self) -> None:
        QCoreApplication.removeTranslator(self._translator)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if self.workspace.say.language == "zh-TW" and self._translator.load("qtbase_zh_TW", folder):
            QCoreApplication.installTranslator(self._translator)
        self.setMenuBar(Menus(self, self.workspace, self.files, self.focus_threshold))
        self.bar, self.welcome = TopBar(self.workspace, self.files), Welcome(self.workspace, self.files)
        self.page = self.cases = None
        self._body = column(self.welcome)
        self._body.setContentsMargins(8, 8, 8, 8)
        layout = column(self.bar, self._body, spacing=0)
        layout.setStretch(1, 1)
        self.setCentralWidget(holding(layout))
        self.welcome.open.setFocus()
        self._show_data()

    def _show_data(self) -> None:
        if self.workspace.table is not None and self.page is None:
            # It brings in pyqtgraph, which an empty window can do without.
            from medeval_gui.ui.evaluate_page import EvaluatePage

            self.page, self.cases = EvaluatePage(self.workspace, self.files), CasesPage(self.workspace, self.files)
            for page in (self.page, self.cases):
                self._body.addWidget(page)
                page.hide()
            self.welcome.hide()
            self.workspace.announce()
            self._turn_page()

    def _turn_page(self) -> None:
        if self.page and self.cases:
            shown, hidden = (self.cases, self.page) if self.workspace.showing_cases else (self.page, self.cases)
            if shown.isHidden():
                hidden.hide()
                shown.show()
                self._focus_page()

    def _show_title(self, _result: object = None) -> None:
        workspace = self.workspace
        if workspace.table:
            name = workspace.study_path.name if workspace.study_path else workspace.table.source.name
            self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] — MedEval")
            self.setWindowModified(workspace.unsaved)

    def _focus_page(self) -> None:
        if self.cases and self.workspace.showing_cases:
            self.cases.table.setFocus()
        elif self.page:
            self.page.take_focus()

    def _show_refusal(self, problem: Problem) -> None:
        if problem.code != "own_fault":  # that one has a dialog of its own
            message_box(self, problem_text(problem, self.workspace.say)).open()


def _dropped_files(content: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]
