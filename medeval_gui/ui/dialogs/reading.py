"""How a file is read: its text encoding, judged by a preview, and its row of column names."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QPlainTextEdit, QSpinBox, QWidget

from medeval_gui.present.words.marking import later
from medeval_gui.problems import Problem
from medeval_gui.tables.read.files import opening_text
from medeval_gui.tables.read.header import SEARCHED_ROWS
from medeval_gui.tables.table import Source
from medeval_gui.ui.dialogs.frames import open_form
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, captioned, column, holding, label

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
    parent: QWidget,
    workspace: Workspace,
    source: Source,
    read: Callable[[Source], None],
    problem: Problem | None = None,
) -> None:
    say = workspace.say
    preview = QPlainTextEdit(readOnly=True, tabChangesFocus=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
    encoding = Choice(lambda name: preview.setPlainText(opening_text(source, name)))
    encoding.offer(
        [(say(text), name) for name, text in ENCODINGS.items()], source.encoding or workspace.settings.encoding
    )
    header = QSpinBox(minimum=-1, maximum=SEARCHED_ROWS)
    header.setSpecialValueText(say("Automatic"))
    header.setValue(-1 if source.header_row is None else source.header_row)
    parts = captioned(say("Row of the column names (0 for none)"), header)
    if is_text := source.sheet is None:
        preview.setPlainText(opening_text(source, encoding.value() or "utf-8"))
        parts += [*captioned(say("Text encoding"), encoding), *captioned(say("The file begins"), preview)]
    if problem:
        unread = say(
            "The text encoding of {file} is not known. Choose the one that shows it right.", file=say.quote(source.name)
        )
        parts.insert(0, label(unread, bold=True, wrap=True))

    def accept() -> None:
        picked = encoding.value() if is_text else None
        if picked and picked != source.encoding:
            workspace.change_settings(encoding=picked)
        unchanged = header.value() == source.header_row and picked != source.encoding  # found anew in the right letters
        read(replace(source, encoding=picked, header_row=None if header.value() < 0 or unchanged else header.value()))

    open_form(parent, say("How the file is read"), holding(column(*parts)), (620, 460 if is_text else 130), accept)


def asking_encoding(
    parent: QWidget, workspace: Workspace, source: Source, again: Callable[[Source], None]
) -> Callable[[Problem], None]:
    """What to do with a file that was refused."""

    def refused(problem: Problem) -> None:
        if problem.code in ("encoding_unknown", "encoding_wrong"):
            ask_how_to_read(parent, workspace, replace(source, encoding=None), again, problem)
        else:
            workspace.refused.emit(problem)

    return refused
