"""The files or sheets of one table: how they are read, and leaving one out."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from medeval_gui.present.words.reading import reading_line
from medeval_gui.problems import Progress
from medeval_gui.study.table_changes import TableChange, parts_of, restacking, table_of
from medeval_gui.tables.offers.offer import Target
from medeval_gui.tables.read.many import ALL_SHEETS, read_anew
from medeval_gui.tables.table import Source, Table
from medeval_gui.ui.dialogs.frames import open_dialog
from medeval_gui.ui.dialogs.reading import ReadingLine
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Line, button, fine_print, sign_button
from medeval_gui.ui.widgets.layout import column, row, scrolling, stack


class StackDialog(QWidget):
    def __init__(
        self, parent: QWidget, workspace: Workspace, target: Target, accept: Callable[[TableChange], None]
    ) -> None:
        super().__init__()
        self._target, self._accept, say = target, accept, workspace.say
        first = table_of(workspace.tables, target).stages[0]
        parts, lines = parts_of(first), []
        self.remove = [
            sign_button("×", say("Remove this file"), partial(self._leave_out, each), "link") for each in parts
        ]
        for part, name, remove in zip(parts, first.file_names, self.remove, strict=True):
            facts = filter(None, (say.plural("{count} row", "{count} rows", len(part)), reading_line(part.source, say)))
            lines.append(
                row(Line(name, bold=True), fine_print(" · ".join(facts)), *([remove] if len(parts) > 1 else []))
            )
        can_read = all(part.source.path for part in parts)
        self.reading = ReadingLine(workspace, self._read_all_as)
        self.reading.show_source(first.source, can_change=can_read, with_sheets=can_read)
        every_sheet = partial(self._read_all_as, replace(first.source, sheet=ALL_SHEETS, header_row=None))
        self.all_sheets = button(say("Stack all sheets"), every_sheet)
        self.ask_again = button(say("Change my answers"), self._ask_again)
        self.setLayout(column(scrolling(stack(*lines, None)), row((self.reading, 1), self.ask_again, self.all_sheets)))
        self.ask_again.setVisible(any(file.lacks or file.renamed for file in first.stacked))
        self.all_sheets.setVisible(can_read and any(len(part.source.sheets) > 1 for part in parts))
        self._dialog, _ = open_dialog(parent, say("Files"), self, (720, min(130 + 26 * len(parts), 520)))

    def _leave_out(self, part: Table) -> None:
        self._change(lambda parts, _: [each for each in parts if each is not part])

    def _ask_again(self) -> None:
        self._dialog.accept()
        self._accept(restacking(self._target, lambda parts, _: parts, ask_again=True))

    def _read_all_as(self, how: Source) -> None:
        self._change(partial(read_anew, how))

    def _change(self, choose: Callable[[Sequence[Table], Progress], Sequence[Table]]) -> None:
        self._dialog.accept()
        self._accept(restacking(self._target, choose))
