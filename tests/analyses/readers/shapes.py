"""One invented reader study, written in each of the ways in which users keep one."""

import numpy as np
import xlsxwriter

from tests.reader_studies import ARMS, invented, long_rows, text, wide_rows, written

RATINGS, DISEASED = invented(4, 30)
ROWS = long_rows(RATINGS, DISEASED)


def by_arm(reader):
    return [
        {"case": f"C{k + 1}"} | {arm: text(RATINGS[t, reader, k]) for t, arm in enumerate(("without AI", "with AI"))}
        for k in range(len(DISEASED))
    ]


TURNS = ("1st", "2nd")
KEY = [{"case": f"C{k + 1}", "truth": int(ill)} for k, ill in enumerate(DISEASED)]


def in_rows(folder):
    rows = [
        {"判讀醫師": row["reader"], "模式": ("無AI", "有AI")[row["arm"] == "aided"], "檢查號": row["case"]}
        | {"參考標準": ("陰性", "陽性")[row["truth"]], "信心分數": row["rating"]}
        for row in ROWS
    ]
    return [written(folder / "判讀.csv", rows)]


def in_columns(folder):
    return [written(folder / "wide.csv", wide_rows(RATINGS, DISEASED))]


def in_columns_with_a_suffix(folder):
    return [written(folder / "wide.csv", wide_rows(RATINGS, DISEASED, lambda t, j: f"Reader{j + 1}" + "_AI" * t))]


def in_columns_with_an_arm(folder):
    rows = [
        row
        for t, arm in enumerate(ARMS)
        for row in wide_rows(RATINGS[t : t + 1], DISEASED, lambda _, j: f"R{j + 1}", arm=[arm] * 60)
    ]
    return [written(folder / "wide.csv", rows)]


def in_a_column_for_each_arm(folder):
    return [
        written(
            folder / "arms.csv",
            [{"reader": f"R{j}"} | row | own for j in range(4) for row, own in zip(by_arm(j), KEY, strict=True)],
        )
    ]


def in_a_file_for_each_reader(folder):
    return [
        *(written(folder / f"{name}.csv", by_arm(j)) for j, name in enumerate(("Chen", "Lin", "Wang", "Wu"))),
        written(folder / "key.csv", KEY),
    ]


def in_a_file_for_each_session(folder):
    return [
        written(
            folder / f"{name}醫師_{arm}.csv",
            [own | {"rating": text(x)} for own, x in zip(KEY, RATINGS[t, j], strict=True)],
        )
        for t, arm in enumerate(("無AI", "有AI"))
        for j, name in enumerate("陳林王吳")
    ]


def in_a_sheet_for_each_reader(folder):
    with xlsxwriter.Workbook(folder / "reads.xlsx") as book:
        for j in range(4):
            sheet, rows = (
                book.add_worksheet(f"Dr {'ABCD'[j]}"),
                [row | own for row, own in zip(by_arm(j), KEY, strict=True)],
            )
            for at, cells in enumerate([rows[0], *(row.values() for row in rows)]):
                sheet.write_row(at, 0, list(cells))
    return [folder / "reads.xlsx"]


def in_columns_of_a_first_and_a_second_reading(folder):
    def name(t, j):
        return "王李陳林"[j] + "醫師_" + ("第一次", "第二次(AI)")[t]

    return [written(folder / "wide.csv", wide_rows(RATINGS, DISEASED, name, AI分數=np.linspace(0, 1, 60).round(2)))]


def in_sheets_behind_an_answer_key(folder):
    sheets = {"答案": [{"case": row["case"], "標準答案": ("良性", "惡性")[row["truth"]]} for row in KEY]}
    with xlsxwriter.Workbook(folder / "reads.xlsx") as book:
        for name, rows in (sheets | {f"Dr {'ABCD'[j]}": by_arm(j) for j in range(4)}).items():
            sheet = book.add_worksheet(name)
            for down, cells in enumerate([rows[0], *(row.values() for row in rows)]):
                sheet.write_row(down, 0, list(cells))
    return [folder / "reads.xlsx"]


def in_files_that_differ_a_little(folder):
    def own(row, j):
        if j == 1:
            return {"case": row["case"], "unaided": row["without AI"], "aided": row["with AI"]}
        return row | ({"remark": "hard"} if j == 2 else {})

    files = [written(folder / f"Dr {'ABCD'[j]}.csv", [own(row, j) for row in by_arm(j)]) for j in range(4)]
    return [*files, written(folder / "key.csv", KEY)]


def in_columns_of_a_first_reading_without_a_word_of_help(folder):
    return [written(folder / "wide.csv", wide_rows(RATINGS, DISEASED, lambda t, j: f"Dr {'ABCD'[j]} {TURNS[t]} read"))]
