"""Days and times are read off the text. 114 in Taiwan's calendar is 2025, and Excel's day 45721 is 2025-03-05."""

import datetime

import numpy as np
import pytest

from medeval_gui.tables.cells.column import as_cells
from medeval_gui.tables.cells.date_forms import Order
from medeval_gui.tables.cells.dates import read_days
from medeval_gui.tables.read.files import read_table
from tests.steps import column, done, refusal


def moments(*texts, order=None):
    seconds = read_days(as_cells(texts), "date", order).seconds()
    return [
        None if np.isnan(each) else str(np.datetime64(int(each), "s")).removesuffix("T00:00:00") for each in seconds
    ]


@pytest.mark.parametrize(
    ("text", "time"),
    [
        *((text, "14:30:00") for text in ("2025-03-05T14:30:00+08:00", "2025/3/5 下午 02:30:00", "114/03/05 14:30")),
        *((text, "14:30:00") for text in ("2025年3月5日14時30分", "202503051430", "11403051430", "1140305 1430")),
        *((text, "14:30:00") for text in ("2025-03-05 2:30 PM", "Mar 5, 2025 2:30pm", "２０２５／３／５　１４：３０")),
        *((text, "09:05:07") for text in ("2025/3/5 9:05:07", "20250305090507", "2025-03-05 09:05:07.250")),
        *((text, "00:10:00") for text in ("2025/3/5 上午 12:10:00", "2025-03-05 12:10 AM", "2025-03-05 0:10")),
        *((text, "12:10:00") for text in ("2025/3/5 下午 12:10:00", "2025-03-05 12:10 PM", "2025/3/5 中午12:10")),
        *((text, "14:30:00") for text in ("2025-03-05 2:30 p.m.", "2025/3/5 02:30:00 下午")),
        *((text, "00:10:00") for text in ("2025-03-05 12:10 A.M.", "2025/3/5 12:10 上午")),
        ("45721.75", "18:00:00"),
    ],
)
def test_a_time(text, time):
    assert moments(text) == moments(text, "2025-01-01", "")[:1] == [f"2025-03-05T{time}"]


@pytest.mark.parametrize(
    ("texts", "days"),
    [
        (["14611", "9000", "45721"], ["1940-01-01", "1924-08-21", "2025-03-05"]),  # as Excel shows them
        (["029/01/01", "0290101", "民國29年1月1日"], ["1940-01-01"] * 3),
        (["80305", "450305", "1010305"], ["1919-03-05", "1956-03-05", "2012-03-05"]),
        (["0001-01-01 00:00:00", "0114-03-05", "1940-01-01"], [None, "2025-03-05", "1940-01-01"]),
        (["99/12/31", "100/1/1"], ["2010-12-31", "2011-01-01"]),
        (["05/03/2025", "25/03/2025"], ["2025-03-05", "2025-03-25"]),
        (["05/03/2025", "03/25/2025"], ["2025-05-03", "2025-03-25"]),
        (["2024-02-29", "2024-03-01", "2025-02-29", "NA", "-"], ["2024-02-29", "2024-03-01", None, None, None]),
    ],
)
def test_a_column_of_days(texts, days):
    assert moments(*texts) == days


def test_what_can_be_read_in_two_ways_is_asked_about():
    asked = refusal(moments, "05/03/2025", "06/03/2025")
    assert (asked.code, asked.details["orders"]) == ("date_order_unclear", [Order.DMY, Order.MDY])
    assert moments("05/03/2025", order=Order.MDY) == ["2025-05-03"]


@pytest.mark.parametrize("texts", [["1940", "1955"], ["2025-03", "2025-04"], ["", "NA"], ["a", "b", "2025-03-05"]])
def test_years_months_and_words_are_no_days(texts):
    assert refusal(moments, *texts).code == "not_dates"


def test_a_workbooks_own_dates_give_ages(tmp_path):
    import xlsxwriter

    with xlsxwriter.Workbook(tmp_path / "a.xlsx", {"default_date_format": "yy/m/d"}) as book:
        sheet, on = book.add_worksheet(), datetime.datetime(2025, 3, 5, 14, 30)
        for at, row in enumerate([("born", "on"), (datetime.date(1940, 1, 1), on), (14611, on)]):
            sheet.write_row(at, 0, row)
    assert column(done(read_table(tmp_path / "a.xlsx"), "age", name="age", born="born", on="on"), "age") == ["85", "85"]
