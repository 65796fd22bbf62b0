"""What real exports hold beside their cases is asked about, refused or pointed out. Expected values are by eye."""

import json

import pandas as pd
import pyreadstat
import pytest
import xlsxwriter

from medeval_gui import api
from medeval_gui.tables.read.stack import Stacking, stacked
from tests.hospital import write_rows
from tests.steps import column, done, gaps, refusal, rows, table, tally

CALLS = "call,sure\nabnormal,0.9\nnormal,0.8\nerror,0.99\nerror,0.7\n"
SURE = {"name": "p", "call": "call", "confidence": "sure", "positive": "abnormal"}
EYES = "who,truth_L,truth_R,p_L,p_R\nA,1,0,0.9,0.2\nB,,1,0.5,\n"


def codes(result):
    return {notice["code"] for notice in result["notices"]}


def evaluated(path, steps=(), **choices):
    (steps_file := path.parent / "steps.json").write_text(json.dumps(steps), encoding="utf-8")
    return api.evaluate(path, steps=steps_file, **{"truth": "truth", "score": "p", "threshold": 0.5} | choices)


def test_a_third_call_is_asked_about():
    assert refusal(done, table(CALLS), "confidence", **SURE).code == "confidence_other_calls"
    scores = [
        column(done(table(CALLS), "confidence", **SURE, other_calls=way), "p") for way in ("leave-out", "negative")
    ]
    assert scores == [["0.9", "0.2", "", ""], ["0.9", "0.2", "0.01", "0.3"]]


def test_a_second_gather_can_pair_each_eyes_score_with_its_truth():
    first = done(table(EYES), "gather", columns=["truth_L", "truth_R"], names="eye", values="truth")
    second = {"columns": ["p_L", "p_R"], "names": "of", "values": "p"}
    assert refusal(done, first, "gather", **second).code == "gather_again"
    paired = done(first, "gather", **second, paired=True)
    assert rows(paired, "who", "truth", "p") == [("A", "1", "0.9"), ("A", "0", "0.2"), ("B", "1", "")]
    assert len(done(first, "gather", **second, paired=False)) == 5
    assert refusal(done, table(EYES), "gather", **second, paired=True).code == "gather_unpaired"


def test_readers_with_other_codes_are_refused():
    read = table([("A", "B"), *(("YN"[n % 2], 1 - n % 2) for n in range(10))])
    assert refusal(done, read, "consensus", name="y", readers=["A", "B"]).code == "readers_differ_in_codes"


@pytest.mark.parametrize(
    ("by", "earlier", "later"),
    [
        ("model_version", "1.9", "1.10"),
        ("版本", "v2.1.9", "v2.10.0"),
        ("score", "1.10", "1.9"),
        ("sent", "2025-03-05T10:00:00+08:00", "2025-03-05T03:00:00Z"),
        ("sent", "2025-03-05 12:00 +0530", "2025-03-05 02:00 -05"),
        ("sent", "01MAY2024:09:00:00", "01MAY2024:10:00:00"),
    ],
)
def test_the_later_row_is_the_later_as_its_column_means_it(by, earlier, later):
    for sent in ((earlier, later), (later, earlier)):
        kept = done(table([("id", by), *(("a", each) for each in sent)]), "one_row", key=["id"], by=by, keep="last")
        assert column(kept, by) == [later]


def test_an_order_of_dates_that_the_files_contradict_is_asked_again():
    def kept(*days):
        exams = table([("id", "day"), *enumerate(("03/04/2025", "04/05/2025", "05/06/2025", *days))])
        return done(exams, "keep", column="day", from_="2025-04-01", date_order="dmy")

    problem = refusal(kept, "03/25/2025", "03/26/2025")
    assert (problem.code, problem.answers.values) == ("date_order_contradicted", ("mdy",))
    assert tally(kept("03/25/2025")) == {"unknown": 1}


def test_ids_that_excel_has_rounded_are_refused():
    rounded, whole = table("id,p\n2.02403E+14,1\n2.02403E+14,2\n"), table("id,q\n202403000000001,1\n", "u.csv")
    assert refusal(done, rounded, "one_row", key=["id"], keep="last").code == "ids_rounded"
    assert refusal(done, whole, "join", rounded, on={"id": "id"}).code == "ids_rounded"
    assert len(done(table("id\n2.02403000000001E+14\n2.02403000000002E+14\n"), "merge_rows", key=["id"])) == 2


def test_an_unknown_id_is_no_ones_but_an_unknown_kind_is_a_kind():
    exams = table([("id", "p"), *((f"E{n}", n) for n in range(30)), ("不詳", 1), ("不詳", 2)])
    assert len(done(exams, "one_row", key=["id"], keep="last")) == 32
    assert tally(done(exams, "join", table("id,y\nE1,1\n不詳,1\n", "u.csv"), on={"id": "id"}))["matched"] == 1
    kinds = table("device,y\nGE,1\nunknown,2\n", "u.csv")
    assert column(done(table("device\nunknown\nGE\n"), "join", kinds, on={"device": "device"}), "y") == ["2", "1"]


def test_a_code_for_no_id_is_pointed_out(tmp_path):
    exams = [("id", "truth", "p"), *((f"E{n}" if n % 4 else 999999, n % 3 % 2, n / 80) for n in range(80))]
    result = evaluated(write_rows(tmp_path / "a.csv", exams), [{"step": "one_row", "key": ["id"], "keep": "last"}])
    assert result["steps"][0]["tally"]["crowded"] == 20 and "key_stands_out" in codes(result)


def test_results_without_a_date_are_pointed_out(tmp_path):
    days = [("who", "at", "truth"), *((f"P{n}", "2025-03-05" if n else "", n % 2) for n in range(8)), ("Q", "", 1)]
    write_rows(tmp_path / "echo.csv", days)
    exams = [("who", "day", "p"), *((f"P{n}", "2025-03-04" if n != 1 else "pending", n / 8) for n in range(8))]
    window = {"ours": "day", "theirs": "at", "days": [0, 7]}
    join = {"step": "join", "table": "echo.csv", "on": {"who": "who"}, "within": window}
    result = evaluated(write_rows(tmp_path / "a.csv", exams), [join])
    assert result["steps"][0]["tally"]["undated"] == 2 and "undated_partners" in codes(result)


@pytest.mark.parametrize(("gives", "noticed"), [("truth", True), ("ward", False)])
def test_rows_that_share_a_truth_by_any_key_are_not_independent(tmp_path, gives, noticed):
    write_rows(tmp_path / "b.csv", [("k", gives), *((f"K{n}", n % 2) for n in range(20))])
    exams = [("k", "p", "own"), *((f"K{n % 20}", n / 60, n % 2) for n in range(60))]
    join = {"step": "join", "table": "b.csv", "on": {"k": "k"}}
    result = evaluated(write_rows(tmp_path / "a.csv", exams), [join], truth="truth" if noticed else "own")
    assert ("partner_shared" in codes(result)) == noticed


def month(number):
    return [("truth", "p"), *((n % 2, (n + 20 * number) / 100) for n in range(20))]


def test_sheets_and_subfolders_that_were_not_read_are_pointed_out(tmp_path):
    (folder := tmp_path / "ris").mkdir()
    (folder / "late").mkdir()
    for name, sheets in (("1.xlsx", [0]), ("2.xlsx", [1, 2]), ("late/3.xlsx", [3])):
        with xlsxwriter.Workbook(folder / name) as book:
            for sheet, number in ((book.add_worksheet(), number) for number in sheets):
                for at, row in enumerate(month(number)):
                    sheet.write_row(at, 0, row)
    result = evaluated(folder, save=tmp_path / "s.medeval")
    assert codes(result) >= {"sheets_not_read", "subfolders_not_read"}
    assert api.evaluate(tmp_path / "s.medeval") == result
    whole = api.evaluate([folder, folder / "late"], sheet="*", truth="truth", score="p")
    assert whole["rows"]["used"] == 80 and not {"sheets_not_read", "subfolders_not_read"} & codes(whole)


def test_a_typed_number_means_a_label_that_is_a_number(tmp_path):
    grades = pd.DataFrame({"birads": [1, 2, 3, 4] * 5, "p": [n / 20 for n in range(20)]})
    labels = {"birads": {1: "0", 2: "1", 3: "2", 4: "3"}}
    pyreadstat.write_sav(grades, path := tmp_path / "a.sav", variable_value_labels=labels)
    result = evaluated(path, [{"step": "cut", "name": "truth", "column": "birads", "rule": "ge", "value": 3}])
    assert result["steps"][0]["tally"] == {"ones": 5, "zeros": 15}
    assert evaluated(path, truth="birads", positive="3", negative="2")["rows"]["used"] == 10


def test_a_limit_is_kept_only_where_it_decides_the_range():
    kept = done(table("ef\n<20\n<60\n>55\n30\n"), "keep", column="ef", to=40)
    assert column(kept, "ef") == ["<20", "30"] and tally(kept) == {"unknown": 1}


def test_a_report_names_no_file_that_holds_one_patient(tmp_path, pdf_pages):
    (folder := tmp_path / "cases").mkdir()
    for n in range(20):
        write_rows(
            folder / f"{chr(65 + n)}_Wang.{chr(65 + n)}x.csv",
            [("id", "truth", "p"), (f"E{n}", n % 2 if n else "", n / 20)],
        )
    evaluated(folder, pdf=tmp_path / "r.pdf")
    text = " ".join(pdf_pages(tmp_path / "r.pdf"))
    assert "20 small files" in text and "_Wang" not in text


@pytest.mark.parametrize(
    ("truths", "scores"), [(["右眼診斷", "左眼診斷"], ["AI左眼", "AI右眼"]), (["dx_R", "dx_L"], ["p left", "p right"])]
)
def test_sides_are_paired_by_their_names_in_any_order(truths, scores):
    first = done(table([(*truths, *scores), (1, 0, 0.1, 0.9)]), "gather", columns=truths, names="eye", values="truth")
    second = {"columns": scores, "names": "of", "values": "p"}
    assert f"{truths[0]} ↔ {scores[1]}" in refusal(done, first, "gather", **second).details["names"]
    assert rows(done(first, "gather", **second, paired=True), "truth", "p") == [("1", "0.9"), ("0", "0.1")]


def test_a_cut_counts_the_rows_that_a_join_left_empty():
    joined = done(table("id\na\nb\nc\n"), "join", table("id,ef\na,30\nb,\n", "u.csv"), on={"id": "id"})
    cut = done(joined, "cut", name="y", column="ef", rule="le", value=40, empty=0)
    assert tally(cut) == {"ones": 1, "zeros": 1, "empty": 1, "not_given": 1}


def test_a_month_without_a_readers_column_is_no_disagreement():
    months = table("id,A,B\na,1,1\nb,1,0\n", "1.csv"), table("id,A\nc,1\n", "2.csv")
    read = done(stacked(months, Stacking(any_may_lack=True)), "consensus", name="y", readers=["A", "B"])
    assert gaps(read, "y") == ["", "unresolved", "column_absent"]
    assert tally(read) == {"agreed": 1, "unresolved": 1, "not_given": 1}
