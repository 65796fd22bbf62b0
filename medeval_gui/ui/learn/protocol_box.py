"""A plan's paragraph for the protocol, shown just as it is copied: in the report's language."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QToolTip, QWidget

from medeval_gui.analyses.planning.pair import PairAnswer
from medeval_gui.analyses.planning.protocol import protocol_paragraph
from medeval_gui.analyses.planning.size import Answer
from medeval_gui.present.words.wording import Wording
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import button, hint, label
from medeval_gui.ui.widgets.layout import column, row


class ProtocolBox(QWidget):
    def __init__(self, workspace: Workspace, say: Wording) -> None:
        super().__init__()
        self._workspace, self._say = workspace, say
        self._answer: Answer | PairAnswer | None = None
        self.paragraph, self.copy = label(wrap=True), button(say("Copy"), self._copy)
        self.paragraph.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        title = label(say("For the protocol and the ethics board"), size=14, bold=True)
        top = row(title, self.copy, (hint(say("It is in the report's language.")), 1), spacing=12)
        self.setLayout(column(top, self.paragraph))
        workspace.settings_changed.connect(self._word)

    def show_answer(self, answer: Answer | PairAnswer | None) -> None:
        """Show its paragraph. Without an answer nothing is left to copy."""
        self._answer = answer
        self.setVisible(answer is not None)
        self._word()

    def _word(self) -> None:
        say = self._workspace.settings.report_wording
        self.paragraph.setText(protocol_paragraph(self._answer, say) if self._answer else "")

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.paragraph.text())
        QToolTip.showText(self.copy.mapToGlobal(self.copy.rect().topLeft()), self._say("Copied"), self.copy)
