"""Counts are read off ROWS at a threshold of 0.5."""

import pytest

from medeval_gui import api

ROWS = [["id", "truth", "score"], ["A", 1, 0.9], ["B", 1, 0.2], ["C", 0, 0.8], ["D", 0, 0.1], ["E", 1, 0.7]]
CHOICES = {"truth": "truth", "score": "score", "threshold": 0.5}
ALL, WITHOUT_B_AND_C = (2, 1, 1, 1), (2, 0, 0, 1)


@pytest.fixture
def hiding(workbook):
    def hiding(rows, indices=(2, 3), name="book.xlsx"):
        return workbook(
            {"Data": rows}, name, lambda sheet: [sheet.set_row(at, options={"hidden": 1}) for at in indices]
        )

    return hiding


def counts(result):
    return tuple(result["models"][0]["counts"].values())


def notices(result):
    return {each["code"]: each["message"] for each in result["notices"]}


def test_they_are_included_with_a_notice_unless_they_are_left_out(hiding, medeval):
    included = api.evaluate(hiding(ROWS), **CHOICES)
    assert counts(included) == ALL and included["choices"]["hidden_rows"] == "include"
    assert notices(included)["hidden_rows"] == 'Rows that are hidden in "book.xlsx" are included: 2.'
    words = ("--truth", "truth", "--score", "score", "--threshold", 0.5, "--json", "-", "--hidden-rows")
    _, result, _ = medeval("evaluate", hiding(ROWS), *words, "leave-out")
    assert counts(result) == WITHOUT_B_AND_C and result["source"]["hidden_rows"] == 2
    assert result["rows"] == {"read": 5, "used": 3, "excluded": [{"reason": "hidden", "count": 2}]}
    assert {"hidden_rows", "hidden_rows_left_out", "rows_left_out"} & set(notices(result)) == {"hidden_rows_left_out"}
    assert "include, " in medeval("evaluate", hiding(ROWS), *words, "drop")[2].replace('"', "")
    assert "No row is left" in medeval("evaluate", hiding(ROWS, range(1, 6)), *words, "leave-out")[2]


def test_what_a_hidden_row_holds_raises_no_question_once_it_is_left_out(hiding):
    path = hiding([*ROWS, ["F", "redo", "failed"]], [6])
    assert counts(api.evaluate(path, **CHOICES, hidden_rows="leave-out")) == ALL


def test_a_row_hidden_in_a_joined_file_takes_its_case_along(hiding, write):
    scores = write("id,score\nE,0.7\nD,0.1\nC,0.8\nB,0.2\nA,0.9\nF,0.3\n")
    truths = [row[:2] for row in (*ROWS, ROWS[1])]  # A stands twice, and only its first row is hidden
    join = [{"table": hiding(truths, (1, 2, 3)), "on": "id"}]
    assert "book.xlsx" in notices(api.evaluate(scores, join=join, **CHOICES))["hidden_rows"]
    result = api.evaluate(scores, join=join, **CHOICES, hidden_rows="leave-out")
    assert counts(result) == WITHOUT_B_AND_C and result["joins"][0]["hidden_rows"] == 3
    assert result["rows"]["excluded"] == [{"reason": "unmatched", "count": 1}, {"reason": "hidden", "count": 2}]


@pytest.mark.parametrize(("answer", "on_new_data"), [(None, ALL), ("leave-out", (1, 1, 1, 1))])
def test_a_study_keeps_them_and_its_answer_holds_for_new_data(hiding, tmp_path, answer, on_new_data):
    study, path = tmp_path / "study.medeval", hiding(ROWS)
    result = api.evaluate(path, **CHOICES, hidden_rows=answer, save=study)
    path.unlink()
    assert api.evaluate(study) == result
    new = hiding(ROWS, [1], "new.xlsx")
    applied = api.evaluate(study, data=new, save=tmp_path / "applied.medeval")
    reopened = api.evaluate(tmp_path / "applied.medeval")
    assert counts(applied) == on_new_data and all(reopened[key] == applied[key] for key in ("rows", "models"))
    assert tuple(applied["models"][0]["change"]["then"]["counts"].values()) == counts(result)
    assert counts(api.evaluate(study, data=new, hidden_rows="include")) == ALL


def test_new_data_may_be_the_first_to_hide_rows(hiding, tmp_path):
    api.evaluate(hiding(ROWS, (), "old.xlsx"), **CHOICES, save=tmp_path / "study.medeval")
    assert "hidden_rows" in notices(api.evaluate(tmp_path / "study.medeval", data=hiding(ROWS)))


def test_the_report_says_what_became_of_them(hiding, tmp_path, pdf_pages):
    api.evaluate(hiding(ROWS), **CHOICES, hidden_rows="leave-out", pdf=tmp_path / "report.pdf")
    pages = pdf_pages(tmp_path / "report.pdf")
    assert "are left out: 2" in pages[0]
    for words in ("Hidden in the workbook: 2", "hidden in the workbook were left out", "Use of hidden rows Left out"):
        assert words in " ".join(pages)
