"""A field for one of the author's own texts."""

from dataclasses import replace

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from medeval_gui.present.words.wording import later
from medeval_gui.study.report_settings import ReportKind
from medeval_gui.ui.shell.work import AnyWork
from medeval_gui.ui.widgets.controls import field
from medeval_gui.ui.widgets.undo_keys import UndoKeys

KIND_NAMES = {ReportKind.COMMITTEE: later("For a committee"), ReportKind.FULL: later("Full")}
_LONG = ("intended_use", "design", "reference_standard", "limitations", "conclusion")


class DetailFields:
    """They take their text on every key, so that an export never lacks the last words."""

    def __init__(self, work: AnyWork) -> None:
        self._work, self._typed_in = work, ""
        self.edits: dict[str, QLineEdit | QPlainTextEdit] = {}

    def add(self, name: str, height: int = 58) -> QLineEdit | QPlainTextEdit:
        edit = self.edits[name] = QPlainTextEdit(tabChangesFocus=True) if name in _LONG else field("")
        if name in _LONG:
            edit.setFixedHeight(height)
            edit.setAcceptDrops(False)
            UndoKeys(edit)
        edit.textChanged.connect(lambda *_: self._take_text(name))
        return edit

    def refresh(self) -> None:
        study = self._work.study
        for name, edit in self.edits.items():
            if study and _text(edit) != (text := getattr(study.report.details, name)):
                edit.setText(text) if isinstance(edit, QLineEdit) else edit.setPlainText(text)

    def _take_text(self, name: str) -> None:
        """Change the study. A field's typing is undone as one."""
        work, study, edit = self._work, self._work.study, self.edits[name]
        if study and _text(edit) != getattr(study.report.details, name):
            if name != self._typed_in:
                self._typed_in = name
                work.history.end_drag()
            details = replace(study.report.details, **{name: _text(edit)})
            work.change_report(replace(study.report, details=details), continuing=True)


def _text(edit: QLineEdit | QPlainTextEdit) -> str:
    return edit.text() if isinstance(edit, QLineEdit) else edit.toPlainText()
