"""Expected months are read off the text. 114 in Taiwan's calendar is 2025, and Excel's day 45721 is 2025-03-05."""

import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from medeval_gui.problems import Problem
from medeval_gui.tables.cells.column import as_cells
from medeval_gui.tables.read.files import read_table
from medeval_gui.tables.roles.dates import NO_DATE, Order, Period, read_months


def months(*texts, order=None):
    found = read_months(as_cells(list(texts)), "date", order).tolist()
    return [None if each == NO_DATE else Period.MONTH.label(each) for each in found]


@pytest.mark.parametrize(
    "text",
    [
        *(
            "2025-03-05",
            "2025/3/5",
            "2025.3.5",
            "20250305",
            "20250305.0",
            "２０２５／３／５",
            " 2025-03-05 ",
            "45721",
            "45721.75",
        ),
        *(
            "114/03/05",
            "1140305",
            "114.3.5",
            "114-03-05",
            "民國114年3月5日",
            "114年3月5日",
            "2025年3月5日",
            "2025年3月",
            "11403",
        ),
        *(
            "2025-03-05T14:30:00+08:00",
            "2025/3/5 下午 02:30:00",
            "114/03/05 14:30",
            "2025年3月5日14時30分",
            "2025/3/5(三)",
        ),
        *(
            "20250305143000",
            "202503051430",
            "11403051430",
            "1140305 1430",
            "2025-03",
            "3/2025",
            "5 March 2025",
            "Mar 5th, 2025",
            "05MAR2025",
        ),
        *("25/03/2025", "03/25/2025", "03/03/2025", "25032025"),
    ],
)
def test_a_date_as_people_write_it(text):
    assert months(text) == ["2025-03"]


@pytest.mark.parametrize(
    ("texts", "readings"),
    [
        (["03/05/2025", "04/06/2025"], {Order.DMY: ["2025-05", "2025-06"], Order.MDY: ["2025-03", "2025-04"]}),
        (["99/12/31"], {Order.YMD: ["1999-12"], Order.ROC: ["2010-12"]}),
        (["13/01/2025", "01/14/2025"], {Order.DMY: ["2025-01", None], Order.MDY: [None, "2025-01"]}),
    ],
)
def test_doubt_is_asked_about(texts, readings):
    with pytest.raises(Problem) as asked:
        months(*texts)
    assert asked.value.code == "date_order_unclear" and set(asked.value.details["orders"]) == set(readings)
    assert {order: months(*texts, "2020-01-01", order=order)[:-1] for order in readings} == readings


def test_other_cells_settle_the_order():
    assert months("03/05/2025", "25/05/2025") == ["2025-05", "2025-05"]
    assert months("03/05/2025", "05/25/2025") == ["2025-03", "2025-05"]
    assert months("99/12/31", "100/01/01") == ["2010-12", "2011-01"]
    assert months("991231", "1000101") == ["2010-12", "2011-01"]


def test_what_is_no_date_has_no_month():
    dates = ["2025-03-05"] * 5
    assert months("2025-02-30", "1900-01-01", "unknown", "2025.1", "", "NA", *dates)[:7] == [None] * 6 + ["2025-03"]
    with pytest.raises(Problem, match="not_dates"):
        months("63", "71", "2025-03-05")


def test_dates_that_a_spreadsheet_half_converted_are_refused():
    with pytest.raises(Problem, match="dates_half_converted"):
        months(*(f"2025-{day:02}-01" for day in range(1, 13)), *(f"{day}/01/2025" for day in range(13, 32)))


def test_a_workbooks_own_dates(tmp_path):
    import xlsxwriter

    with xlsxwriter.Workbook(tmp_path / "d.xlsx", {"default_date_format": "d/m/yy"}) as book:
        book.add_worksheet().write_column(0, 0, ["date", datetime.date(2025, 3, 5), datetime.datetime(2025, 4, 1, 8)])
    assert months(*read_table(tmp_path / "d.xlsx").columns["date"].tolist()) == ["2025-03", "2025-04"]


@given(st.text("0123456789/-.: 年月日民國marT", max_size=16), st.sampled_from([None, *Order]))
def test_any_text_gives_a_month_or_a_question(text, order):
    try:
        assert months(text, "2025-03-05", "2025-03-06", order=order)[1] == "2025-03"
    except Problem as problem:
        assert problem.code == "date_order_unclear"
