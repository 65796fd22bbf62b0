"""Formulas without results, as XlsxWriter stores them: with 0 unless told, and with nothing as openpyxl does."""

import pytest

from medeval_gui.tables.read.files import read_table
from tests.tables.reading import cells

ROWS = [["raw", "truth", "score", "age"], [90, 1, 0.9, 50], [20, 0, 0.2, 60], [70, 0, 0.7, 70]]
USUAL = ("--truth", "truth", "--score", "score", "--threshold", 0.5)


@pytest.fixture
def with_formulas(workbook):
    """Writes ROWS with formulas in a column, which have these stored results."""

    def with_formulas(column, results):
        def edit(sheet):
            for row, result in enumerate(results, 1):
                sheet.write_formula(row, ROWS[0].index(column), f"=A{row + 1}/100", None, result)

        return workbook({"Data": ROWS}, edit=edit)

    return with_formulas


@pytest.mark.parametrize(("results", "row"), [((0, 0, 0), 2), (("", "", ""), 2), ((1, 0, ""), 4)])
@pytest.mark.parametrize(("column", "options"), [("score", ()), ("truth", ()), ("age", ("--where", "age>=0"))])
def test_they_are_refused_as_such(with_formulas, medeval, column, options, results, row):
    status, _, error = medeval("evaluate", with_formulas(column, results), *USUAL, *options)
    assert status == 2 and f'"{column}" holds formulas that were never calculated' in error and f"row {row}." in error


def test_in_a_joined_file_too(with_formulas, write, medeval):
    first = write("truth,score\n1,0.1\n0,0.2\n0,0.3\n")
    joined = ("--join", with_formulas("score", (0, 0, 0)), "--truth", "truth")
    status, _, error = medeval("evaluate", first, *joined, "--score", "score (book)")
    assert status == 2 and "never calculated" in error and "book.xlsx" in error
    assert medeval("evaluate", first, *joined, "--score", "score")[0] == 0


def test_stored_results_are_read_also_where_some_are_zero(with_formulas):
    table = read_table(with_formulas("score", (0.9, 0, 0.7)))
    assert (cells(table)["score"], table.source.uncalculated) == (["0.9", "0", "0.7"], ())


def test_in_another_column_they_are_only_pointed_out(with_formulas, medeval):
    _, result, _ = medeval("evaluate", with_formulas("age", (0, 0, 0)), *USUAL, "--json", "-")
    assert result["models"][0]["counts"] == {"tp": 1, "fn": 0, "fp": 1, "tn": 1}
    (notice,) = (each for each in result["notices"] if each["code"] == "formulas_uncalculated")
    assert '"age"' in notice["message"]


def test_a_total_under_the_table_needs_no_result(workbook):
    table = read_table(workbook({"Data": [*ROWS, ["Total", "=SUM(B2:B4)", "=SUM(C2:C4)"]]}))
    assert (table.not_cases, table.source.uncalculated) == ((3,), ())
