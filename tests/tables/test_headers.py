"""R's row names, and headers of two rows. The expected cells are those that each test writes."""

import pytest

from medeval_gui.tables.read.files import read_table
from tests.tables.reading import cells, refusal

CASES = "1,1,0.9,1,0.8,1\n2,0,0.2,0,0.3,0\n"
BOTH_ROWS = ["id", "truth", "A score", "A call", "B score", "B call"]


@pytest.mark.parametrize(
    "text",
    [
        '"truth" "score"\n"1" 1 0.9\n"2" 0 0.2\n"3" 1 0.5\n',  # write.table
        '"truth","score"\n"1",1,0.9\n"2",0,0.2\n"3",1,0.5\n',  # with sep = ","
        "truth\tscore\n1\t1\t0.9\n2\t0\t0.2\n3\t1\t0.5\n",  # with quote = FALSE
        '"","truth","score"\n"1",1,0.9\n"2",0,0.2\n"3",1,0.5\n',  # write.csv
        "  truth score\n1     1   0.9\n2     0   0.2\n3     1   0.5\n",  # print
    ],
)
def test_rs_row_names_move_no_column(write, text):
    expected = {"(A)": ["1", "2", "3"], "truth": ["1", "0", "1"], "score": ["0.9", "0.2", "0.5"]}
    table = read_table(write(text))
    assert cells(table) == expected == cells(read_table(write(text), header_row=table.source.header_row))


@pytest.mark.parametrize("title", ["Chest X-ray\n", '"Chest X-ray"\n', "Chest X-ray\n\n"])
def test_a_title_over_two_columns_is_no_short_header(write, title):
    assert cells(read_table(write(f'{title}"id","score"\n"1",0.9\n"2",0.2\n'))) == {
        "id": ["1", "2"],
        "score": ["0.9", "0.2"],
    }


def test_a_short_header_is_pointed_out(write, medeval):
    path = write('"truth","grade"\n"1",1,5\n"2",0,2\n"3",1,3\n')
    _, result, _ = medeval("evaluate", path, "--truth", "truth", "--score", "grade", "--threshold", 4, "--json", "-")
    assert result["models"][0]["counts"] == {"tp": 1, "fn": 1, "fp": 0, "tn": 1}
    assert "row_names" in {notice["code"] for notice in result["notices"]}


@pytest.mark.parametrize(
    "text",
    [
        "id,truth,score\n1,1,0,9\n2,0,0,2\n3,1,0,5\n",
        '"id","truth","score"\n"1",1,0,9\n"2",0,0,2\n"3",1,0,5\n',
        '"image","truth","score"\n"a.png",1,0,9\n"b.png",0,0,2\n"c.png",1,0,5\n',
        "病歷號\ttruth\treader\n101\t1\t0\t1\n207\t0\t0\t1\n305\t1\t1\t0\n",
        "score\ttruth\n0.9\t1\tnew\n0.2\t0\told\n0.5\t1\tnew\n",
    ],
)
def test_a_decimal_comma_or_an_unnamed_last_column_is_no_row_name(write, text):
    assert refusal(write(text)).code == "row_too_long"


@pytest.mark.parametrize(
    ("header", "names"),
    [
        (",,A,,B,\nid,truth,score,call,score,call\n", BOTH_ROWS),
        (",,A,A,B,B\nid,truth,score,call,score,call\n", BOTH_ROWS),
        ("id,truth,A,,B,\n,,score,call,score,call\n", BOTH_ROWS),
        ("Chest X-ray\n\n,,A,,B,\nid,truth,score,call,score,call\n", BOTH_ROWS),
        (",A,,B,,\nid,call,score,call,score,truth\n", ["id", "A call", "A score", "B call", "B score", "truth"]),
        ("Title\nid,truth,score,a,score,b\n", ["id", "truth", "score (C)", "a", "score (E)", "b"]),
        (",,A,,B,\nid,truth,score,call,prob,flag\n", ["id", "truth", "score", "call", "prob", "flag"]),
    ],
)
def test_a_models_name_above_its_columns_tells_them_apart(write, header, names):
    table = read_table(write(header + CASES))
    assert list(table.columns) == names and table.columns[names[4]].tolist() == ["0.8", "0.3"]
    assert cells(read_table(write(header + CASES), header_row=table.source.header_row)) == cells(table)


def test_cells_merged_across_and_downwards_in_a_header(workbook):
    def merge(sheet):
        sheet.merge_range("A1:A2", "id")
        sheet.merge_range("B1:B2", "truth")
        sheet.merge_range("C1:D1", "A")
        sheet.merge_range("E1:F1", "B")

    rows = [[], ["", "", "score", "call", "score", "call"], [1, 1, 0.9, 1, 0.8, 1], [2, 0, 0.2, 0, 0.3, 0]]
    table = read_table(workbook({"Data": rows}, edit=merge))
    assert (list(table.columns), table.row_numbers.tolist()) == (BOTH_ROWS, [3, 4])


def test_a_first_case_of_words_is_no_second_header(write):
    assert len(read_table(write("id,truth,score,score\nP1,unsure,failed,error\nP2,1,0.2,0.3\nP3,0,0.4,0.3\n"))) == 3
