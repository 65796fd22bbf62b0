"""Hidden rows and merged cells. Row numbers are those that each test hides, as a spreadsheet counts them."""

import struct
import zipfile
from pathlib import Path

import pytest

from medeval_gui.problems import Problem, no_progress
from medeval_gui.tables.read.compound_file import workbook_stream
from medeval_gui.tables.read.files import read_table
from medeval_gui.tables.read.sheet_layout import hidden_spans

ROWS = [["truth", "score"], *([number % 2, number / 10] for number in range(1, 7))]
HIDDEN_XLS = Path(__file__).with_name("hidden.xls")
"""Written by xlwt: a sheet of notes that hides row 2, and then ROWS with rows 3 and 4 hidden."""


def hidden(table):
    return [] if table.hidden is None else table.row_numbers[table.hidden].tolist()


def cell(text, attributes=""):
    return f'<table:table-cell office:value-type="string" {attributes}><text:p>{text}</text:p></table:table-cell>'


def row(*cells, attributes=""):
    return f"<table:table-row {attributes}>{''.join(cells)}</table:table-row>"


def ods(path, *sheets):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    tables = "".join(
        f'<table:table table:name="S>{at}">{"".join(rows)}</table:table>' for at, rows in enumerate(sheets)
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>{tables}"
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return path


def test_an_xlsx_tells_the_hidden_rows_of_the_sheet_that_is_read(workbook):
    def hide(sheet):
        for index in (0, 4, 5, 9, 20):  # also the title, the total and an empty row
            sheet.set_row(index, options={"hidden": True})
        sheet.set_row(7, 0)
        sheet.set_row(6, 0.75)
        sheet.set_column(3, 3, options={"hidden": True})

    path = workbook({"Shown": ROWS, "R&D": [["Title"], [], *ROWS, ["Total", 2.1]]}, edit=hide)
    table = read_table(path, sheet="R&D")
    assert (hidden(table), table.source.hidden_rows, len(table)) == ([5, 6, 8], 3, 7)
    assert read_table(path, sheet="Shown").hidden is None


def test_an_xlsx_of_another_writer_has_prefixes_and_no_row_numbers(workbook, tmp_path):
    path = workbook({"Data": ROWS})
    rows = "".join(
        f"<x:row hidden='{str(at == 2).lower()}'>"
        + "".join(f'<x:c t="inlineStr"><x:is><x:t>{text}</x:t></x:is></x:c>' for text in cells)
        + "</x:row>"
        for at, cells in enumerate(ROWS)
    )
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(tmp_path / "other.xlsx", "w") as new:
        for name in set(old.namelist()) - {"xl/worksheets/sheet1.xml"}:
            new.writestr(name, old.read(name).replace(b'Target="worksheets', b'Target="/xl/worksheets'))
        new.writestr(
            "xl/worksheets/sheet1.xml", f'<x:worksheet xmlns:x="x"><x:sheetData>{rows}</x:sheetData></x:worksheet>'
        )
    assert hidden(read_table(tmp_path / "other.xlsx")) == [3]


def test_a_long_sheet_tells_every_hidden_row(workbook):
    def hide(sheet):
        for index in range(1, 30_001, 2):
            sheet.set_row(index, options={"hidden": True})

    path = workbook({"Data": [ROWS[0], *[ROWS[1]] * 30_000]}, edit=hide)
    assert hidden(read_table(path)) == list(range(2, 30_001, 2))


def test_an_xls_tells_its_hidden_rows():
    assert hidden(read_table(HIDDEN_XLS)) == [3, 4]
    assert read_table(HIDDEN_XLS.with_stem("fifteen")).hidden is None


def test_a_short_stream_of_an_xls_is_found_in_its_small_sectors():
    """Laid out as in MS-CFB: the table, the directory, the small table, and the small sectors, which run 1, 0."""
    end = 0xFFFFFFFE
    header = bytes(30) + struct.pack("<H16xI8xI4xIII", 9, 1, 2, end, 0, 0)
    entries = (("Root Entry", 3, 128), ("Workbook", 1, 70))
    directory = b"".join(struct.pack("<64s52xII4x", name.encode("utf-16-le"), *rest) for name, *rest in entries)
    small = b"b" * 64 + b"a" * 64
    parts = (header, struct.pack("<4I", end, end, end, end), directory, struct.pack("<2I", end, 0), small)
    assert workbook_stream(b"".join(part.ljust(512, b"\xff") for part in parts)) == b"a" * 64 + b"b" * 6


def test_a_layout_that_cannot_be_read_is_not_taken_to_hide_nothing():
    with pytest.raises(Problem, match="workbook_damaged"):
        hidden_spans(HIDDEN_XLS.read_bytes()[:2000], 1, "cut.xls", no_progress)


def test_an_ods_tells_its_filtered_and_collapsed_rows(tmp_path):
    case = (cell(1), cell(0.5))
    rows = [
        row("<table:table-cell/>", attributes='table:number-rows-repeated="2"'),
        row(cell("truth"), cell("score")),
        row(*case, attributes='table:visibility="filter" table:number-rows-repeated="2"'),
        row(*case),
        row(*case, attributes='table:visibility="collapse"'),
        row(*case, attributes='table:visibility="visible"'),
    ]
    notes = [row(cell("Read me"), attributes='table:visibility="collapse" table:number-rows-repeated="9"')]
    assert hidden(read_table(ods(tmp_path / "book.ods", notes, rows))) == [4, 5, 7]


def test_a_merged_cell_of_an_ods_stands_in_each_of_its_rows(tmp_path):
    margin, merged = '<table:table-cell table:number-columns-repeated="2"/>', 'table:number-rows-spanned="2"'
    rows = [
        row("<table:table-cell/>", attributes='table:number-rows-repeated="2"'),
        row(margin, cell("id"), cell("truth"), cell("score")),
        row(margin, cell("A", merged), cell(1, merged), cell(0.9)),
        row(margin, '<table:covered-table-cell table:number-columns-repeated="2"/>', cell(0.8)),
        row(margin, cell("B"), "<table:table-cell/>", cell(0.1)),
    ]
    columns = read_table(ods(tmp_path / "book.ods", [row(cell("Read me"))], rows)).columns
    assert (columns["id"].tolist(), columns["truth"].tolist()) == (["A", "A", "B"], ["1", "1", ""])
