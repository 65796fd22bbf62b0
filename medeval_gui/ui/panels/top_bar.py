"""The pages' tabs, the work under way, and the buttons to save and export."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFrame, QProgressBar

from medeval_gui.present import colours
from medeval_gui.present.marking import later
from medeval_gui.study.saved import is_study
from medeval_gui.ui.controls import RIGHT, Line, button, label, row
from medeval_gui.ui.files import Files
from medeval_gui.ui.workspace import Page, Workspace

_DOING = {
    "open": later("Reading the file…"),
    "export": later("Writing…"),
    "slow": later("Resampling…"),
    "save": later("Writing…"),
    "prepare": later("Calculating…"),
    "self-test": later("Checking this installation…"),
}


class TopBar(QFrame):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__()
        self._workspace, say = workspace, workspace.say
        self._saved: Path | None = None
        self._saved_study = workspace.study
        self.status = Line(ink=colours.MUTED, align=RIGHT)
        self.progress = QProgressBar()
        self.progress.setFixedSize(90, 8)
        self.progress.setTextVisible(False)
        self.cancel = button(say("Cancel"), workspace.cancel, "link")
        self.open_saved = button(say("Open it"), self._open_saved, "link")
        self.save = button(say("Save study"), files.save)
        self.export = button(say("Export PDF report"), files.export_pdf, "primary")
        self.tabs = {page: button(say(page.value), partial(workspace.show_page, page), "tab") for page in Page}
        for tab in self.tabs.values():
            tab.setCheckable(True)
        name = label("MedEval", colours.ACCENT, 17, bold=True)
        work = (self.status, self.progress, self.cancel, self.open_saved)
        layout = row(name, 12, *self.tabs.values(), 10, *work, self.save, self.export, spacing=8)
        layout.setContentsMargins(16, 0, 10, 5)
        self.setLayout(layout)
        self.setObjectName("bar")
        self._ticker = QTimer(self, interval=100)
        self._ticker.timeout.connect(self._refresh)
        workspace.jobs.changed.connect(self._refresh)
        workspace.data_changed.connect(self._forget_saved)
        workspace.result_changed.connect(self._forget_saved)
        workspace.page_changed.connect(self._refresh)
        files.written.connect(self._show_saved)
        self._refresh()

    def _refresh(self) -> None:
        workspace, say = self._workspace, self._workspace.say
        running = workspace.jobs.current
        self.export.setEnabled(workspace.result is not None and "export" not in running)
        self.save.setVisible(workspace.table is not None)
        for page, tab in self.tabs.items():
            tab.setVisible(workspace.can_show(page))
            tab.setChecked(page is workspace.page)
        self.progress.setVisible(bool(running))
        self.cancel.setVisible(bool(running))
        self.open_saved.setVisible(self._saved is not None and not is_study(self._saved) and not running)
        if running:
            lane, job = list(running.items())[-1]
            self.status.set_text(say(_DOING.get(lane, _DOING["prepare"])))
            self.progress.setRange(0, 100 if job.share else 0)
            self.progress.setValue(round(100 * job.share))
            self._ticker.start()
        else:
            self.status.set_text(self._saved_text())
            self._ticker.stop()

    def _saved_text(self) -> str:
        say = self._workspace.say
        if self._saved is None:
            return ""
        if self._saved.suffix.lower() == ".pdf":
            return say("Saved {file}", file=self._saved.name)
        return say("Saved {file}. It holds patient data.", file=self._saved.name)

    def _show_saved(self, path: Path) -> None:
        self._saved, self._saved_study = path, self._workspace.study
        self._refresh()

    def _forget_saved(self) -> None:
        """The saved file no longer shows what the window shows."""
        if self._workspace.study != self._saved_study:
            self._saved = None
        self._refresh()

    def _open_saved(self) -> None:
        if self._saved:
            QDesktopServices.openUrl(QUrl.fromLocalFile(self._saved.absolute()))
