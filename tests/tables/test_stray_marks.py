"""Quotation marks and zero bytes that would swallow rows. Row numbers are counted in the texts, the header as 1."""

import csv
import io

import pytest

from medeval_gui.problems import Problem
from medeval_gui.tables.read.files import read_table


def refusal(path):
    with pytest.raises(Problem) as caught:
        read_table(path)
    return caught.value.code, caught.value.details.get("row") or caught.value.details.get("line")


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("before", [1, 30_000])
@pytest.mark.parametrize(
    "rows",
    [
        'B,no,0.2,"|C,yes,,ok|D,no,0.4,"',  # a score is missing between them
        'B,no,0.2,"|C,yes,0.3,"',
        'B,no,0.2,"|C,yes||D,no,0.1,a,b|E,no,0.4,"',  # ragged and empty rows between them
        'B,",0.2,ok|C,yes,0.3,ok|D,no,0.4,"',  # in different columns
        '",no,0.2,ok|C,yes,,ok|",no,0.4,ok',
        'B,no,low,"5 mm|C,yes,high,ok|D,no,low,about 2"',  # no ditto marks, and no numbers
        'B,no,0.2,"|",yes,0.3,ok',  # from the end of one row to the start of the next
        'B,",",ok|C,yes,0.3,ok',  # both in one row
        'B,",0.2,"|C,yes,0.3,ok',
    ],
)
def test_stray_quotation_marks_are_refused_with_their_row(write, separator, line_end, before, rows):
    text = "id,truth,score,note|" + "A,yes,0.9,ok|" * before + rows + "|Z,no,0.1,ok|"
    path = write(text.replace(",", separator).replace("|", line_end))
    assert refusal(path) == ("quote_unbalanced", str(before + 2))


@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize(
    "report",
    [
        "FINDINGS:\nNo effusion, mass, or nodule.\nIMPRESSION:\n1. Normal.",
        "\nHeart, lungs, and pleura are clear.\n",
        "Nodules, in mm:\n4, 6, 11\n\nStable.",
        'A "tree-in-bud" pattern,\nleft, and right.',
        "所見：\n右肺結節, 8 mm, 邊緣規則\n建議追蹤",
        ",",
    ],
)
def test_reports_of_several_lines_are_one_cell(write, report, place):
    rows = [["truth", "score"], ["1", "0.9"], ["0", "0.2"], ["0", "0.4"]]
    for row, cell in zip(rows, ("report", "clear", report, report), strict=True):
        row.insert(place, cell)
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    assert read_table(write(text.getvalue())).columns["report"].tolist() == ["clear", report, report]


@pytest.mark.parametrize("rows", [1, 3, 30_000])
@pytest.mark.parametrize(
    "report", ["No effusion\nNormal heart", "Clear, no mass\nStable, as before", "右肺結節\n\n建議追蹤"]
)
def test_a_report_in_the_middle_column_is_not_taken_for_two_rows(write, rows, report):
    text = io.StringIO()
    csv.writer(text).writerows([["id", "age", "report", "score", "truth"], *[[7, 61, report, 0.9, 1]] * rows])
    assert read_table(write(text.getvalue())).columns["report"].tolist() == [report] * rows


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp950"])
@pytest.mark.parametrize("before", [0, 5, 300, 60_000])
@pytest.mark.parametrize("after", ["7,陰性,0.2\n", ""])
def test_a_block_of_zero_bytes_is_refused_with_its_line(write, encoding, before, after):
    text = "id,truth,分數\n" + "1,陽性,0.9\n" * before + "\0" * 4096 + after
    assert refusal(write(text, encoding=encoding)) == ("zero_bytes", str(before + 2))
