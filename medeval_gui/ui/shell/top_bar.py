"""Above the pages: the menus, the work under way, the tabs, and the buttons to save and export."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QTimer, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFrame, QProgressBar, QPushButton, QSizePolicy, QWidget

from medeval_gui.present.figures import colours
from medeval_gui.present.words.wording import later
from medeval_gui.study.saved import is_study
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.tabs import Tabs
from medeval_gui.ui.shell.work import AnyWork
from medeval_gui.ui.widgets.controls import Line, button, label
from medeval_gui.ui.widgets.layout import RIGHT, column, row

_DOING = {
    "open": later("Reading the file…"),
    "steps": later("Preparing the table…"),
    "add": later("Adding the files…"),
    "export": later("Writing…"),
    "slow": later("Resampling…"),
    "save": later("Writing…"),
    "prepare": later("Calculating…"),
    "self-test": later("Checking this installation…"),
}


class TopBar(QFrame):
    def __init__(self, work: AnyWork, files: Files, menus: QWidget, buttons: Sequence[QPushButton]) -> None:
        super().__init__()
        self._work, say = work, work.say
        self._saved: Path | None = None
        self._saved_study: object = None
        self._patient_data = False
        self.status = Line(ink=colours.MUTED, align=RIGHT)
        self.side_effect = Line(ink=colours.WARNING, bold=True, align=RIGHT)
        self.progress = QProgressBar()
        self.progress.setFixedSize(90, 8)
        self.progress.setTextVisible(False)
        self.cancel = button(say("Cancel"), work.cancel, "link")
        self.open_saved = button(say("Open it"), self._open_saved, "link")
        self.save = button(say("Save study"), files.saving.save)
        self.export = button(say("Export PDF report"), files.exports.pdf, "" if buttons else "primary")
        self.tabs = Tabs(work)
        name = label("MedEval", colours.ACCENT, 17, bold=True)
        upper = row(menus, 12, self.side_effect, self.status, self.progress, self.cancel, self.open_saved, spacing=8)
        upper.setContentsMargins(0, 2, 10, 2)
        menus.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        lower = row(name, 8, (self.tabs, 1), *buttons, self.save, self.export, spacing=8)
        lower.setContentsMargins(16, 0, 10, 5)
        self.setLayout(column(upper, lower, spacing=0))
        self.setObjectName("bar")
        self._ticker = QTimer(self, interval=100)
        self._ticker.timeout.connect(self._refresh)
        work.jobs.changed.connect(self._refresh)
        work.data_changed.connect(self._forget_saved)
        work.result_changed.connect(self._forget_saved)
        files.exports.written.connect(self._show_saved)
        self._refresh()

    def _refresh(self) -> None:
        work, say = self._work, self._work.say
        running = work.jobs.current
        self.export.setEnabled(work.can_report and "export" not in running)
        for each in (self.save, self.export):
            each.setVisible(work.study is not None)
        self.progress.setVisible(bool(running))
        self.cancel.setVisible(bool(running))
        self.open_saved.setVisible(self._saved is not None and not is_study(self._saved) and not running)
        if running:
            lane, job = list(running.items())[-1]
            self.status.set_text(say(_DOING.get(lane, _DOING["prepare"])))
            self.progress.setUpdatesEnabled(False)  # or it paints the window at once, in the middle of a change
            self.progress.setRange(0, 100 if job.share else 0)
            self.progress.setValue(round(100 * job.share))
            self.progress.setUpdatesEnabled(True)
            self._ticker.start()
        else:
            self.status.set_text(self._saved_text())
            self._ticker.stop()
        side_effect = "" if running or self._saved else work.side_effect()
        self.side_effect.set_text(side_effect)
        self.side_effect.setVisible(bool(side_effect))
        self.status.setVisible(not side_effect)

    def _saved_text(self) -> str:
        say = self._work.say
        if self._saved is None:
            return ""
        if not self._patient_data:
            return say("Saved {file}", file=self._saved.name)
        return say("Saved {file}. It holds patient data.", file=self._saved.name)

    def _show_saved(self, path: Path, patient_data: bool) -> None:
        self._saved, self._patient_data, self._saved_study = path, patient_data, self._work.study
        self._refresh()

    def _forget_saved(self) -> None:
        """Stop naming a saved file that no longer shows what the window shows."""
        if self._work.study != self._saved_study:
            self._saved = self._saved_study = None
        self._refresh()

    def _open_saved(self) -> None:
        if self._saved:
            QDesktopServices.openUrl(QUrl.fromLocalFile(self._saved.absolute()))
