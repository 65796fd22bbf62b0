"""The main window. A change of language or number format builds its contents again from the workspace."""

from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QMimeData, QSettings, QSize, Qt, QTimer, QTranslator
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QMessageBox, QWidget

from medeval_gui.present.words.problems import problem_text
from medeval_gui.present.words.topics import Topic
from medeval_gui.problems import Problem
from medeval_gui.ui.dialogs.frames import message_box
from medeval_gui.ui.dialogs.naming import ask_to_withdraw
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell.closing import close_when_written
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.menus import Menus
from medeval_gui.ui.shell.page_strip import PageStrip
from medeval_gui.ui.shell.top_bar import TopBar
from medeval_gui.ui.shell.welcome import Welcome
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.layout import column, stack

if TYPE_CHECKING:
    from medeval_gui.ui.learn.window import LearnWindow
    from medeval_gui.ui.pages.accuracy import EvaluatePage


class Window(QMainWindow):
    def __init__(self, store: QSettings) -> None:
        super().__init__()
        self.workspace = Workspace(store, self)
        self.files = Files(self, self.workspace)
        self.page: EvaluatePage | None = None
        self.pages: dict[Page, QWidget] = {}
        self.learning: LearnWindow | None = None
        self._asking = False
        self._may_close = False
        self._translator = QTranslator(self)
        self.workspace.data_changed.connect(self._show_data)
        # Queued: the menu that asked for the change is among what is rebuilt.
        self.workspace.wording_changed.connect(self._build, Qt.ConnectionType.QueuedConnection)
        self.workspace.navigation.changed.connect(self._turn_page)
        for changed in (self.workspace.data_changed, self.workspace.result_changed, self.workspace.saved):
            changed.connect(self._show_title)
        self.workspace.locked.connect(self._ask_to_unlock)
        self.workspace.table_leaving.connect(self._withdraw_questions)
        self.workspace.opened.connect(self._focus_page)
        self.workspace.refused.connect(self._show_refusal)
        self.workspace.topic_wanted.connect(self._show_topic)
        self.setAcceptDrops(True)
        self.setWindowTitle("MedEval")
        self.resize(QSize(1366, 760).boundedTo(self.screen().availableSize()))
        self._build()

    def focus_threshold(self) -> None:
        if self.page:
            self.workspace.navigation.show_page(Page.EVALUATE)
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
        self.files.take_dropped(files)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.workspace.is_writing:
            event.ignore()
            self._may_close = False
            close_when_written(self, self.workspace, self.files.exports)
        elif self.workspace.unsaved and not self._may_close:
            event.ignore()
            self.files.saving.unless_work_is_lost(self._close_now)
        else:
            if self.learning:
                self.learning.close()
            self.workspace.stop()  # its threads are waited for once the window is gone

    def _close_now(self) -> None:
        self._may_close = True
        QTimer.singleShot(0, self, self.close)  # once the question has left the screen

    def _build(self) -> None:
        QCoreApplication.removeTranslator(self._translator)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if self.workspace.say.language == "zh-TW" and self._translator.load("qtbase_zh_TW", folder):
            QCoreApplication.installTranslator(self._translator)
        self.menus = Menus(self, self.workspace, self.files, self.focus_threshold)
        self.bar, self.welcome = TopBar(self.workspace, self.files, self.menus), Welcome(self.workspace, self.files)
        self.page, self.pages = None, {}
        self.strip = PageStrip(self.workspace)
        self._body = column(self.welcome, self.strip)
        self._body.setContentsMargins(8, 8, 8, 8)
        self.setCentralWidget(stack(self.bar, (self._body, 1), spacing=0))
        self.welcome.open.setFocus()
        self._show_data()

    def _show_data(self) -> None:
        if self.workspace.table is not None and self.page is None:
            self.page = cast("EvaluatePage", self._add_page(Page.EVALUATE))
            self.welcome.hide()
            self.workspace.announce()
            self.workspace.navigation.changed.emit()

    def _add_page(self, name: Page) -> QWidget:
        page = self.pages[name] = name.load()(self.workspace, self.files)
        self._body.addWidget(page)
        page.hide()
        return page

    def _turn_page(self) -> None:
        workspace = self.workspace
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

    def _show_topic(self, topic: Topic) -> None:
        from medeval_gui.ui.learn.window import LearnWindow

        self.learning = self.learning or LearnWindow(self, self.workspace)
        self.learning.show_topic(topic)

    def _withdraw_questions(self) -> None:
        """Close those that were opened while another table was being read: they are about the one that leaves."""
        for dialog in self.findChildren(QDialog):
            if dialog.isVisible() and not (isinstance(dialog, QMessageBox) and len(dialog.buttons()) == 1):
                dialog.reject()

    def _ask_to_unlock(self, bound: str) -> None:
        if not self._asking:  # a drag asks on every move
            self._asking = True
            ask_to_withdraw(self, self.workspace, bound).finished.connect(lambda: setattr(self, "_asking", False))

    def _show_title(self, _result: object = None) -> None:
        workspace = self.workspace
        if workspace.table:
            name = workspace.study_path.name if workspace.study_path else workspace.table.name
            self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] — MedEval")
            if self.isWindowModified() != workspace.unsaved:  # setting it goes to the window system every time
                self.setWindowModified(workspace.unsaved)

    def _focus_page(self) -> None:
        if self.page and self.workspace.navigation.page is Page.EVALUATE:
            self.page.take_focus()
        elif page := self.pages.get(self.workspace.navigation.page):
            page.setFocus()

    def _show_refusal(self, problem: Problem) -> None:
        if problem.code != "own_fault":  # that one has a dialog of its own
            message_box(self, problem_text(problem, self.workspace.say)).open()


def _dropped_files(content: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]
