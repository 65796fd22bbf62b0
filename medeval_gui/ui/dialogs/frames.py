"""Messages, file pickers and the frame of other dialogs."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSize, QStandardPaths, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QMessageBox, QPushButton, QVBoxLayout, QWidget

from medeval_gui.present.words.wording import Wording
from medeval_gui.ui.widgets.layout import arrange


def message_box(parent: QWidget | None, text: str, icon: QMessageBox.Icon = QMessageBox.Icon.Warning) -> QMessageBox:
    box = QMessageBox(icon, "MedEval", "", QMessageBox.StandardButton.Ok, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


Buttons = QDialogButtonBox.StandardButton


def open_dialog(
    parent: QWidget, heading: str, content: QWidget, size: tuple[int, int], buttons: Buttons = Buttons.Close
) -> tuple[QDialog, QDialogButtonBox]:
    dialog, box = QDialog(parent.window()), QDialogButtonBox(buttons)
    dialog.setWindowTitle(heading)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.accepted.connect(dialog.accept)
    box.rejected.connect(dialog.reject)
    arrange(QVBoxLayout(dialog), content, box)
    dialog.resize(QSize(*size).boundedTo(parent.screen().availableSize() * 0.9))
    dialog.open()
    return dialog, box


def open_form(
    parent: QWidget, heading: str, content: QWidget, size: tuple[int, int], accept: Callable[[], None]
) -> tuple[QDialog, QPushButton]:
    """Return a dialog with OK and Cancel, which is now open, and its OK."""
    dialog, box = open_dialog(parent, heading, content, size, Buttons.Ok | Buttons.Cancel)
    dialog.accepted.connect(accept)
    return dialog, box.button(Buttons.Ok)


def ask_file_to_open(parent: QWidget, say: Wording, heading: str, folder: str, kinds: str) -> Path | None:
    dialog = QFileDialog(parent, heading, str(_start_folder(folder)), kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _ask(dialog, say)


def ask_file_to_save(parent: QWidget, say: Wording, heading: str, folder: str, name: str, kinds: str) -> Path | None:
    dialog = QFileDialog(parent, heading, str(_start_folder(folder) / name), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(kind.rstrip(")").rpartition(".")[2]))
    return _ask(dialog, say)


def ask_folder(parent: QWidget, say: Wording, heading: str, folder: str) -> Path | None:
    dialog = QFileDialog(parent, heading, str(_start_folder(folder)))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    return _ask(dialog, say)


def _ask(dialog: QFileDialog, say: Wording) -> Path | None:
    # Qt's own translation lacks these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, say("Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, say("Files of type:"))
    chosen = dialog.selectedFiles() if dialog.exec() else []
    dialog.deleteLater()
    return Path(chosen[0]) if chosen else None


def _start_folder(folder: str) -> Path:
    return Path(folder or QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
