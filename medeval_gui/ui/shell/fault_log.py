"""An unexpected error is logged without patient data, and shown."""

import contextlib
import logging
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, QStandardPaths, Qt, Signal
from PySide6.QtWidgets import QMessageBox

from medeval_gui.faults import describe_fault
from medeval_gui.ui.dialogs.frames import message_box
from medeval_gui.ui.shell.window import Window


def log_file() -> Path:
    folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(folder, "MedEval", "medeval.log")


class FaultLog(QObject):
    _caught = Signal(str)

    def __init__(self, window: Window, file: Path) -> None:
        super().__init__(window)
        self._window, self._file = window, file
        self._showing = False
        self._caught.connect(self._show, Qt.ConnectionType.QueuedConnection)  # the fault may be inside a paint event

    def catch(self, _kind: type[BaseException], error: BaseException, _trace: TracebackType | None) -> None:
        """Log and show the error. It takes the place of `sys.excepthook`."""
        description = describe_fault(error)
        with contextlib.suppress(OSError):  # the dialog shows the same text
            self._file.parent.mkdir(parents=True, exist_ok=True)
            handler = RotatingFileHandler(self._file, maxBytes=500_000, backupCount=1, encoding="utf-8")
            handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            with contextlib.closing(handler):
                handler.emit(logging.makeLogRecord({"msg": description}))
        if not self._showing:
            self._showing = True
            self._caught.emit(description)

    def _show(self, description: str) -> None:
        say = self._window.workspace.say
        text = say.sentences(
            say("MedEval met an error of its own."),
            say("The screen may be out of date: start MedEval again before you rely on it."),
            say("A note without patient data was written to {file}", file=self._file),
        )
        box = message_box(self._window, text, QMessageBox.Icon.Critical)
        box.setDetailedText(description)
        box.finished.connect(self._closed)
        box.open()

    def _closed(self) -> None:
        self._showing = False
