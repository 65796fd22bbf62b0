"""The line that says how a file was read, and the way to change that."""

from PySide6.QtWidgets import QWidget

from medeval_gui.present.figures import colours
from medeval_gui.report.record import reading_line
from medeval_gui.ui.dialogs.reading import ask_how_to_read
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import RIGHT, Line, button, row


class ReadingLine(QWidget):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__()
        self._workspace, self._files = workspace, files
        self.facts = Line(ink=colours.MUTED, size=12, align=RIGHT)
        self.change = button(workspace.say("Change…"), self._ask, "link")
        self.setLayout(row(self.facts, self.change))
        workspace.data_changed.connect(self._show_data)

    def _show_data(self) -> None:
        if table := self._workspace.table:
            self.facts.set_text(reading_line(table.source, self._workspace.say))
            self.change.setVisible(table.can_be_read_again and table.source.header_row is not None)

    def _ask(self) -> None:
        if table := self._workspace.table:
            ask_how_to_read(self, self._workspace, table.source, self._files.read_again)
