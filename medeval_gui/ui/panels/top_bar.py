"""The program's name, the work under way, and the export button."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QTimer, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFrame, QProgressBar

from medeval_gui.present import colours
from medeval_gui.present.wording import later
from medeval_gui.ui.controls import RIGHT, Line, button, label, row
from medeval_gui.ui.workspace import Workspace

_DOING = {
    "open": later("Reading the file…"),
    "export": later("Writing…"),
    "prepare": later("Calculating…"),
    "self-test": later("Checking this installation…"),
}


class TopBar(QFrame):
    def __init__(self, workspace: Workspace, export: Callable[[], None]) -> None:
        super().__init__()
        self._workspace, say = workspace, workspace.say
        self._saved: Path | None = None
        self.status = Line(ink=colours.MUTED, align=RIGHT)
        self.progress = QProgressBar()
        self.progress.setFixedSize(140, 8)
        self.progress.setTextVisible(False)
        self.cancel = button(say("Cancel"), workspace.cancel, "link")
        self.open_saved = button(say("Open it"), self._open_saved, "link")
        self.export = button(say("Export PDF report"), export, "primary")
        layout = row(label("MedEval", colours.ACCENT, 17, bold=True), 20, self.status, self.progress, spacing=10)
        for control in (self.cancel, self.open_saved, self.export):
            layout.addWidget(control)
        layout.setContentsMargins(16, 0, 10, 5)
        self.setLayout(layout)
        self.setObjectName("bar")
        self._ticker = QTimer(self, interval=100)
        self._ticker.timeout.connect(self._refresh)
        workspace.jobs.changed.connect(self._refresh)
        workspace.data_changed.connect(self._forget_saved)
        workspace.result_changed.connect(self._forget_saved)
        workspace.exported.connect(self._show_saved)
        self._refresh()

    def _refresh(self) -> None:
        workspace, say = self._workspace, self._workspace.say
        running = workspace.jobs.current
        self.export.setEnabled(workspace.result is not None and "export" not in running)
        self.progress.setVisible(bool(running))
        self.cancel.setVisible(bool(running))
        self.open_saved.setVisible(self._saved is not None and not running)
        if running:
            lane, job = next(iter(running.items()))
            self.status.set_text(say(_DOING[lane]))
            self.progress.setRange(0, 100 if job.share else 0)
            self.progress.setValue(round(100 * job.share))
            self._ticker.start()
        else:
            self.status.set_text(say("Saved {file}", file=self._saved.name) if self._saved else "")
            self._ticker.stop()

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
