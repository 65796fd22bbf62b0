"""Closing the window while a file is being written."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from medeval_gui.ui.dialogs.frames import message_box
from medeval_gui.ui.shell.desk import Desk
from medeval_gui.ui.shell.exports import Exports


def close_when_written(window: QWidget, desk: Desk, exports: Exports) -> None:
    """Say what the window waits for, and offer not to wait. If the writing fails, the window stays to say so."""
    say, buttons = desk.work.say, QMessageBox.StandardButton
    text = say("A file is still being written. MedEval will close when it is done.")
    box = message_box(window, text, QMessageBox.Icon.Information)
    box.setStandardButtons(buttons.Discard | buttons.Cancel)
    box.button(buttons.Discard).setText(say("Close without the file"))
    box.setDefaultButton(buttons.Cancel)

    def written() -> None:
        if not desk.is_writing:
            QTimer.singleShot(0, window, window.close)

    def withdraw() -> None:
        if not desk.is_writing:
            QTimer.singleShot(0, box, box.reject)  # after the outcome has been delivered

    def answered(answer: int) -> None:
        exports.written.disconnect(written)
        desk.jobs.changed.disconnect(withdraw)
        if answer == buttons.Discard:
            desk.work.cancel()
            QTimer.singleShot(0, window, window.close)

    exports.written.connect(written)
    desk.jobs.changed.connect(withdraw)
    box.finished.connect(answered)
    box.open()
