"""The pages' tabs, the work under way, and the buttons to save and export."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFrame, QProgressBar

from medeval_gui.present import colours
from medeval_gui.present.wording import later
from medeval_gui.study.saved import is_study
from medeval_gui.ui.controls import RIGHT, Line, button, label, row
from medeval_gui.ui.files import Files
from medeval_gui.ui.workspace import Workspace

_DOING = {
    "open": later("Reading the file…"),
    "export": later("Writing…"),
    "save": later("Writing…"),
    "prepare": later("Calculating…"),
    "self-test": later("Checking this installation…"),
}


class TopBar(QFrame):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__()
        self._workspace, say = workspace, workspace.say
        self._saved: Path | None = None
        self.status = Line(ink=colours.MUTED, align=RIGHT)
        self.progress = QProgressBar()
        self.progress.setFixedSize(140, 8)
        self.progress.setTextVisible(False)
        self.cancel = button(say("Cancel"), workspace.cancel, "link")
        self.open_saved = button(say("Open it"), self._open_saved, "link")
        self.save = button(say("Save study"), files.save)
        self.export = button(say("Export PDF report"), files.export_pdf, "primary")
        self.tabs = [
            button(name, partial(workspace.show_cases, cases), "tab")
            for name, cases in ((say("Evaluate"), False), (say("Case list"), True))
        ]
        for tab in self.tabs:
            tab.setCheckable(True)
        name = label("MedEval", colours.ACCENT, 17, bold=True)
        work = (self.status, self.progress, self.cancel, self.open_saved)
        layout = row(name, 24, *self.tabs, 10, *work, self.save, self.export, spacing=8)
        layout.setContentsMargins(16, 0, 10, 5)
        self.setLayout(layout)
        self.setObjectName("bar")
        self._ticker = QTimer(self, interval=100)
        self._ticker.timeout.connect(self._refresh)
        workspace.jobs.changed.connect(self._refresh)
        workspace.data_changed.connect(self._forget_saved)
        workspace.result_changed.connect(self._forget_saved)
        workspace.listing_changed.connect(self._refresh)
        files.written.connect(self._show_saved)
        self._refresh()

    def _refresh(self) -> None:
        workspace, say = self._workspace, self._workspace.say
        running = workspace.jobs.current
        self.export.setEnabled(workspace.result is not None and "export" not in running)
        for control in (*self.tabs, self.save):
            control.setVisible(workspace.table is not None)
        for index, tab in enumerate(self.tabs):
            tab.setChecked(index == workspace.showing_cases)
        self.progress.setVisible(bool(running))
        self.cancel.setVisible(bool(running))
        self.open_saved.setVisible(self._saved is not None and not is_study(self._saved) and not running)
        if running:
            lane, job = next(iter(running.items()))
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
        self._saved = path
        self._refresh()

    def _forget_saved(self) -> None:
        """The saved file no longer shows what the window shows."""
        self._saved = None
        self._refresh()

    def _open_saved(self) -> None:
        if self._saved:
            QDesktopServices.openUrl(QUrl.fromLocalFile(self._saved.absolute()))
