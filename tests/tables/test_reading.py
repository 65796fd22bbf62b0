import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from medeval_gui.problems import Cancelled, Problem
from medeval_gui.tables import limits
from medeval_gui.tables.read import delimited
from medeval_gui.tables.read.files import read_source, read_table, source_at
from medeval_gui.tables.roles.proposal import propose
from tests.tables.reading import cells, refusal

CLEAN = "病歷號,診斷,分數\n007,陽性,0.9\n008,陰性,0.2\n009,陰性,0.4\n"
COLUMNS = {"病歷號": ["007", "008", "009"], "診斷": ["陽性", "陰性", "陰性"], "分數": ["0.9", "0.2", "0.4"]}


@pytest.mark.parametrize(
    ("encoding", "named"), [("utf-8", "utf-8"), ("utf-8-sig", "utf-8"), ("utf-16", "utf-16"), ("cp950", "cp950")]
)
def test_encodings_are_found_and_named(write, encoding, named):
    table = read_table(write(CLEAN, encoding=encoding))
    assert (cells(table), table.source.encoding) == (COLUMNS, named)


def test_another_encoding_can_be_named(write):
    assert cells(read_table(write(CLEAN, encoding="gb18030"), encoding="gb18030")) == COLUMNS
    assert refusal(write(CLEAN, encoding="cp950"), encoding="utf-8").code == "encoding_wrong"
    assert refusal(write(CLEAN), encoding="rot13").code == "encoding_name_unknown"


@pytest.mark.parametrize(
    "text",
    [
        *(CLEAN.replace(",", separator) for separator in (";", "\t", "|", " ", ", ")),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("\n", "\n\n,,\n"),
        CLEAN.strip(),
        "胸部 X 光研究\n\n" + CLEAN,
        "胸部 X 光研究,,\n匯出日期,2025-03-05,\n筆數,3,\n" + CLEAN,
        "列印日期,2024/01/01,頁次,1\n" + CLEAN,
        "Hospital,NTUH,Dept,Radiology\n" + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        "".join(f",{line}\n" for line in CLEAN.split()),
        CLEAN.replace("診斷", '" 診斷　"'),
    ],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(write, text):
    assert cells(read_table(write(text))) == COLUMNS


def test_rows_keep_their_numbers_in_the_file(write):
    table = read_table(write('Title\n\ntruth,score,note\n1,0.9,"two\nlines"\n\n0,0.1\n'))
    assert (table.source.header_row, table.row_numbers.tolist()) == (3, [4, 6])


def test_repeated_and_missing_names_stay_apart(write):
    assert list(read_table(write(",truth,score,score\n0,1,0.2,0.3\n1,0,0.4,0.5\n")).columns) == [
        "(A)", "truth", "score (C)", "score (D)",
    ]  # fmt: skip


def test_without_a_header_no_row_is_lost(write):
    assert cells(read_table(write("1,0.9\n0,0.2\n1,0.7\n"))) == {"(A)": ["1", "0", "1"], "(B)": ["0.9", "0.2", "0.7"]}


@pytest.mark.parametrize(
    ("content", "code", "row"),
    [
        ("truth,score\n1,0.9\n0,0,2\n1,0.5\n", "row_too_long", "3"),
        ('truth,score,note\n1,0.9,ok\n0,0.2,"5 mm\n1,0.5,ok\n', "quote_unbalanced", "3"),
        ('truth,score,note\n1,0.9,"\n0,0.2,ok\n1,0.5,"\n', "quote_unbalanced", "2"),
        ("truth,score,note\n1,900,\n1,1,250,\n0,20,\n", "row_too_long", "3"),
        ("truth,score\n", "no_rows", None),
        ("", "no_rows", None),
        (b"%PDF-1.7 ...", "not_a_table", None),
        (b"PK\x03\x04 cut short", "workbook_damaged", None),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "workbook_password", None),
        ("<html><table><tr><td>1</td></tr></table></html>", "web_page", None),
    ],
)
def test_what_cannot_be_read_is_refused_by_its_cause(write, content, code, row):
    problem = refusal(write(content))
    assert (problem.code, problem.details.get("row")) == (code, row)


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    assert (refusal(tmp_path / "gone.csv").code, refusal(tmp_path).code) == ("file_not_found", "not_a_table")


def test_a_workbook_gives_its_first_sheet_with_a_table(workbook):
    rows = [[], ["", "Title"], ["", "id", "truth", "score"], ["", "007", True, 0.7 + 0.1], ["", 8, False, "0.2"]]
    path = workbook({"Notes": [["Read me"]], "Data": rows})
    table = read_table(path)
    assert cells(table) == {"id": ["007", "8"], "truth": ["TRUE", "FALSE"], "score": ["0.8", "0.2"]}
    assert (table.source.sheet, table.source.sheets, table.row_numbers.tolist()) == ("Data", ("Notes", "Data"), [4, 5])
    assert refusal(path, sheet="Other").code == "sheet_not_found"


def test_a_merged_cell_stands_in_each_of_its_rows(workbook):
    rows = [["id", "score"], ["", 0.1], ["", 0.2], ["B", 0.3], ["", 0.4]]
    path = workbook({"Data": rows}, edit=lambda sheet: sheet.merge_range(1, 0, 2, 0, "A"))
    assert cells(read_table(path))["id"] == ["A", "A", "B", ""]


def test_a_stray_cell_in_the_far_corner_is_refused_and_takes_nothing_down(workbook):
    path = workbook({"Data": [["truth", "score"], [1, 0.5]]}, edit=lambda sheet: sheet.write(1_048_575, 16_383, "x"))
    assert refusal(path).code == "workbook_too_large"


def test_a_zip_that_is_no_workbook_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "letter.docx", "w") as archive:
        archive.writestr("word/document.xml", "<w/>")
    assert refusal(tmp_path / "letter.docx").code == "workbook_damaged"


@pytest.mark.parametrize(
    ("limit", "code"),
    [
        ("ROWS", "too_many_rows"),
        ("COLUMNS", "too_many_columns"),
        ("CELLS", "too_many_cells"),
        ("FILE_BYTES", "file_too_large"),
    ],
)
def test_limits_are_refused_by_name(write, monkeypatch, limit, code):
    monkeypatch.setattr(limits, limit, 2)
    assert refusal(write(CLEAN)).code == code


def test_reading_can_be_cancelled(write, workbook):
    def cancel(_share):
        raise Cancelled

    for path in (write(CLEAN), workbook({"Data": [["truth", "score"], *[[1, 0.5]] * 50_000]})):
        with pytest.raises(Cancelled):
            read_source(source_at(path), cancel)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=200)
@given(st.binary(max_size=60) | st.text(',;\t"\n\r 01.a陽%<', max_size=80))
def test_any_content_gives_a_table_or_a_refusal(write, content):
    try:
        table = read_table(write(content))
    except Problem:
        return
    assert len(table) > 0 and all(len(column) == len(table) for column in table.columns.values())
    assert set(propose(table)) <= {None, *table.columns}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (CLEAN, ("診斷", "分數")),
        ("id,sex,age,pcr,ai\n1,0,40,1,0.9\n2,1,50,0,0.2\n", ("pcr", "ai")),
        ("y,Finding Labels,p\n0.14,A|B,0.3\n0.17,B,0.2\n0.19,C,0.4\n", ("Finding Labels", "p")),
        ("prediction,label\n1,1\n0,1\n0,0\n", ("label", "prediction")),
        ("name,city\nAnn,Taipei\nBo,Tainan\nCy,Hualien\n", (None, None)),
    ],
)
def test_columns_are_proposed(write, text, expected):
    assert propose(read_table(write(text))) == expected


@pytest.mark.parametrize("first", ["A0,不確定,失敗", "no.,(0/1),ng/mL", "A0,TB,0.5"])
def test_a_wordy_first_row_does_not_displace_the_header(write, first):
    table = read_table(write(f"id,TB,score\n{first}\n1,TB,0.9\n2,Normal,0.1\n3,Normal,0.2\n"))
    assert (list(table.columns), len(table)) == (["id", "TB", "score"], 4)


def test_the_header_row_can_be_named(write):
    path = write("\nsite,North\ntruth,score\n1,0.9\n")
    assert cells(read_table(path, header_row=3)) == {"truth": ["1"], "score": ["0.9"]}
    assert len(read_table(path, header_row=0)) == 3 and refusal(path, header_row=1).code == "header_row_empty"


def test_big5_with_masked_names_full_width_signs_and_a_hospitals_own_character(write):
    text = "姓名,診斷,分數\n" + "鄧○婷,陽性（＋）,0.9\n王○明,Ｎ,0.2\n" * 20
    assert cells(read_table(write(text, encoding="cp950")))["診斷"][:2] == ["陽性（＋）", "Ｎ"]
    own = write(text.encode("cp950") + b"\xfa\x40,N,0.3\n")
    assert cells(read_table(own, encoding="cp950"))["分數"][-1] == "0.3"


def test_a_short_row_among_full_ones_is_pointed_out(write):
    assert read_table(write("a,b,c\n1,2,3\n1,3\n4,5,6\n")).source.short_rows == (3,)


def test_a_case_merged_in_every_column_counts_once(workbook):
    def merge(sheet):
        for column, value in enumerate((1, 0.9)):
            sheet.merge_range(1, column, 2, column, value)

    assert len(read_table(workbook({"Data": [["truth", "score"], [], [], [0, 0.1]]}, edit=merge))) == 2


@pytest.mark.parametrize("named", [None, "cp950"])
@pytest.mark.parametrize("second_byte", [b"@", b"|", b"\\", b"\xfe"])
def test_a_hospitals_own_character_costs_one_letter_even_where_its_second_byte_is_the_separator(
    write, named, second_byte
):
    rows = "姓名|診斷|分數\n" + "陳大文|陰性|0.2\n" * 5 + "王?明|陽性|0.9\n"
    found = cells(read_table(write(rows.encode("cp950").replace(b"?", b"\xfa" + second_byte)), encoding=named))
    first, own, last = found["姓名"][-1]
    assert (first, last, found["診斷"][-1], found["分數"][-1]) == ("王", "明", "陽性", "0.9")
    assert "\ue000" <= own <= "\uf8ff"  # Unicode's private use area, where Windows puts them


def test_a_long_cell_and_a_quoted_word_are_no_unclosed_quotation_mark(write):
    report = "No effusion. " * 20_000  # twice what the csv module takes by default
    found = cells(read_table(write(f'truth,note\n1,"{report}"\n0,"tree-in-bud" pattern\n1,ok\n')))
    assert found == {"truth": ["1", "0", "1"], "note": [report, "tree-in-bud pattern", "ok"]}  # as Excel shows it


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_lines_of_reports_are_no_rows(write, monkeypatch, line_end):
    monkeypatch.setattr(limits, "ROWS", 3_000)
    monkeypatch.setattr(limits, "CELLS", 9_000)
    reports = [
        line_end.join([f'Case {at}, a 5" scar', "", "No effusion, no mass, no fracture."]) for at in range(3_000)
    ]
    rows = "".join(f'{at % 2},"{text.replace(chr(34), 2 * chr(34))}",{at}{line_end}' for at, text in enumerate(reports))
    table = read_table(write(f"truth,report,score{line_end}{rows}"))
    assert cells(table)["report"] == reports and cells(table)["score"] == list(map(str, range(3_000)))
    assert table.row_numbers.tolist() == list(range(2, 3_002))


def test_ditto_marks_far_down_a_file_are_refused_by_their_row(write):
    rows = ["1,0.9,ok"] * 30_000
    rows[20_000] = rows[20_003] = '0,0.2,"'
    problem = refusal(write("truth,score,note\n" + "\n".join(rows) + "\n"))
    assert (problem.code, problem.details["row"]) == ("quote_unbalanced", "20002")


@pytest.mark.parametrize(("separator", "line_end"), [(",", "\n"), ("\t", "\r\n"), ("   ", "\n"), (",", "\r")])
def test_too_many_cells_are_refused_before_any_is_read(write, monkeypatch, separator, line_end):
    path = write((separator.join("abcd") + line_end) + (separator.join("1234") + line_end) * 1_000)
    monkeypatch.setattr(limits, "CELLS", 4_000)
    assert len(read_table(path)) == 1_000
    monkeypatch.setattr(limits, "CELLS", 3_000)
    monkeypatch.delattr(delimited, "assemble")
    assert refusal(path).code == "too_many_cells"


def test_hidden_sheets_are_named_and_passed_over(workbook):
    sheets = {"Data": [["truth", "score"], [1, 0.9]], "Old": [["truth", "score"], [0, 0.1]]}
    path = workbook(sheets, edit=lambda sheet: sheet.hide())
    source = read_table(path).source
    assert (source.sheet, source.sheets, source.hidden_sheets) == ("Data", ("Data", "Old"), ("Old",))
    assert read_table(path, sheet="Old").source.hidden_sheets == ("Old",)
    assert read_table(workbook(sheets)).source.hidden_sheets == ()


def test_a_long_sheet_keeps_each_cell_in_its_row(workbook):
    rows = [[f"P{at}", at / 8 if at % 7 else "failed", at] for at in range(40_000)]  # eighths are exact in binary
    found = cells(read_table(workbook({"Data": [["id", "score", "age"], *rows]})))
    assert list(zip(*found.values(), strict=True)) == [
        tuple(str(cell).removesuffix(".0") for cell in row) for row in rows
    ]
