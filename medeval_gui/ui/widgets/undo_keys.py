"""Ctrl+Z and Ctrl+Y in a text field that has no typing of its own to undo."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit


class UndoKeys(QObject):
    """Leaves them to the study. Qt would have the field swallow them, and a page often opens in one."""

    def __init__(self, field: QLineEdit | QPlainTextEdit) -> None:
        super().__init__(field)
        field.installEventFilter(self)

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() is QEvent.Type.ShortcutOverride):
            return False
        assert isinstance(field, QLineEdit | QPlainTextEdit)
        typing, keys = field if isinstance(field, QLineEdit) else field.document(), QKeySequence.StandardKey
        is_undo = event.matches(keys.Undo) and not typing.isUndoAvailable()
        return is_undo or (event.matches(keys.Redo) and not typing.isRedoAvailable())
