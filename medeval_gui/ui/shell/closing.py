"""Closing the window while a file is being written."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from medeval_gui.ui.dialogs.frames import message_box
from medeval_gui.ui.shell.exports import Exports
from medeval_gui.ui.shell.workspace import Workspace


def close_when_written(window: QWidget, workspace: Workspace, exports: Exports) -> None:
    """Say what the window waits for, and offer not to wait. If the writing fails, the window stays to say so."""
    say, buttons = workspace.say, QMessageBox.StandardButton
    text = say("A file is still being written. MedEval will close when it is done.")
    box = message_box(window, text, QMessageBox.Icon.Information)
    box.setStandardButtons(buttons.Discard | buttons.Cancel)
    box.button(buttons.Discard).setText(say("Close without the file"))
    box.setDefaultButton(buttons.Cancel)

    def written() -> None:
        if not workspace.is_writing:
            QTimer.singleShot(0, window, window.close)

    def withdraw() -> None:
        if not workspace.is_writing:
            QTimer.singleShot(0, box, box.reject)  # after the outcome has been delivered

    def answered(answer: int) -> None:
        exports.written.disconnect(written)
        workspace.jobs.changed.disconnect(withdraw)
        if answer == buttons.Discard:
            workspace.cancel()
            QTimer.singleShot(0, window, window.close)

    exports.written.connect(written)
    workspace.jobs.changed.connect(withdraw)
    box.finished.connect(answered)
    box.open()
