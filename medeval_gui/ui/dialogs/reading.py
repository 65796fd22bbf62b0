"""How a file is read: its text encoding, judged by a preview, and its row of column names."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit, QSpinBox, QWidget

from medeval_gui.present.words.reading import reading_line
from medeval_gui.present.words.wording import later
from medeval_gui.problems import Problem
from medeval_gui.tables.read.files import opening_text
from medeval_gui.tables.read.header import SEARCHED_ROWS
from medeval_gui.tables.table import Source
from medeval_gui.ui.dialogs.frames import open_form
from medeval_gui.ui.shell.work import AnyWork
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, button, captioned, fine_print, label
from medeval_gui.ui.widgets.layout import LEFT, RIGHT, row, stack

ENCODINGS = {
    "utf-8": later("Unicode (UTF-8)"),
    "utf-16": later("Unicode (UTF-16)"),
    "cp950": later("Traditional Chinese (Big5)"),
    "gb18030": later("Simplified Chinese (GB18030)"),
    "cp932": later("Japanese (Shift JIS)"),
    "cp949": later("Korean (Windows-949)"),
    "cp1252": later("Western European (Windows-1252)"),
    "cp1250": later("Central European (Windows-1250)"),
    "cp1251": later("Cyrillic (Windows-1251)"),
}


def ask_how_to_read(
    parent: QWidget, work: AnyWork, source: Source, read: Callable[[Source], None], *, refused: bool = False
) -> None:
    say = work.say
    preview = QPlainTextEdit(readOnly=True, tabChangesFocus=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
    encoding = Choice(lambda name: preview.setPlainText(opening_text(source, name)))
    known = [(say(text), name) for name, text in ENCODINGS.items()]
    encoding.offer(known, source.encoding or work.settings.encoding)
    header = QSpinBox(minimum=-1, maximum=SEARCHED_ROWS)
    header.setSpecialValueText(say("Automatic"))
    header.setValue(-1 if source.header_row is None else source.header_row)
    parts = captioned(say("Row of the column names (0 for none)"), header)
    if is_text := source.sheet is None:
        preview.setPlainText(opening_text(source, encoding.value() or "utf-8"))
        parts += [*captioned(say("Text encoding"), encoding), *captioned(say("The file begins"), preview)]
    if refused:
        file = say.quote(source.name)
        unread = say("The text encoding of {file} is not known. Choose the one that shows it right.", file=file)
        parts.insert(0, label(unread, bold=True, wrap=True))

    def accept() -> None:
        picked = encoding.value() if is_text else None
        if picked and picked != source.encoding:
            work.change_settings(encoding=picked)
        unchanged = header.value() == source.header_row and picked != source.encoding  # found anew in the right letters
        read(replace(source, encoding=picked, header_row=None if header.value() < 0 or unchanged else header.value()))

    open_form(parent, say("How the file is read"), stack(*parts), (620, 460 if is_text else 130), accept)


def asking_encoding(
    parent: QWidget, work: AnyWork, source: Source, again: Callable[[Source], None]
) -> Callable[[Problem], None]:
    """Return what to do with a file that is refused: ask for its encoding, where that is the cause."""

    def refused(problem: Problem) -> None:
        if problem.code in ("encoding_unknown", "encoding_wrong"):
            ask_how_to_read(parent, work, replace(source, encoding=None), again, refused=True)
        else:
            work.refused.emit(problem)

    return refused


class ReadingLine(QWidget):
    """Says how a file was read, and offers another sheet, encoding or header row."""

    def __init__(self, workspace: AnyWork, read: Callable[[Source], None], align: Qt.AlignmentFlag = LEFT) -> None:
        super().__init__()
        self._source, self._say = Source("", ""), workspace.say
        self.facts = fine_print(align=align)
        self.change = button(self._say("Change…"), lambda: ask_how_to_read(self, workspace, self._source, read), "link")
        self.sheet = Choice(lambda name: read(replace(self._source, sheet=name, header_row=None)), self._say("Sheet"))
        self.setLayout(row(self.facts, self.change, self.sheet))
        self.show_source(self._source, can_change=False)

    def show_source(self, source: Source, *, can_change: bool, with_sheets: bool = True) -> None:
        self._source = source
        self.facts.set_text(reading_line(source, self._say))
        self.change.setVisible(can_change and source.header_row is not None)
        self.sheet.offer_names(source.sheets, source.sheet)
        self.sheet.setVisible(with_sheets and len(source.sheets) > 1)


class TableReadingLine(ReadingLine):
    """That of the workspace's own table, whose sheet is chosen in the data panel."""

    def __init__(self, workspace: Workspace, read: Callable[[Source], None]) -> None:
        super().__init__(workspace, read, RIGHT)
        self._workspace = workspace
        workspace.data_changed.connect(self._show_data)

    def _show_data(self) -> None:
        if table := self._workspace.table:
            self.show_source(table.source, can_change=table.can_be_read_again, with_sheets=False)
