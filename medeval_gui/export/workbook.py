"""Rows as an Excel workbook. Text is never a formula or a link, and numbers are numbers."""

import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from medeval_gui.present.sheet_rows import Cell
from medeval_gui.present.words.wording import text_width
from medeval_gui.problems import Problem

CELL_LENGTH = 32_767
_ROWS_MEASURED = 200


def workbook_bytes(sheets: Mapping[str, Iterable[Sequence[Cell]]]) -> bytes:
    """Return the file. The first row of each sheet is its headings."""
    import xlsxwriter

    written = io.BytesIO()
    book = xlsxwriter.Workbook(written, {"in_memory": True})  # otherwise patient data pass through temporary files
    bold = book.add_format({"bold": True})
    for name, rows in sheets.items():
        sheet, widths = book.add_worksheet(name), dict[int, int]()
        for index, row in enumerate(rows):
            style = [] if index else [bold]
            for column, cell in enumerate(row):
                if not isinstance(cell, str):
                    if cell is not None:
                        sheet.write_number(index, column, cell)
                    continue
                if len(cell) > CELL_LENGTH:
                    raise Problem("list_too_long")
                write_text(sheet, index, column, cell, *style)
                if index < _ROWS_MEASURED:
                    widths[column] = max(widths.get(column, 11), min(text_width(cell), 70))
        sheet.freeze_panes(1, 0)
        for column, width in widths.items():
            sheet.set_column(column, column, width + 2)
    book.close()
    return written.getvalue()


def write_text(sheet: Any, row: int, column: int, text: str, *style: object) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):  # the library would take it for its own markup
        sheet.write_rich_string(row, column, text[:1], text[1:2], text[2:], *style)
    elif text:
        sheet.write_string(row, column, text, *style)
    else:
        sheet.write_blank(row, column, None, *style)
