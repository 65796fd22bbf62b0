import pytest
from hypothesis import given
from hypothesis import strategies as st

from medeval_gui import api
from medeval_gui.problems import Problem
from medeval_gui.tables.offers.joins import propose_join
from medeval_gui.tables.read.files import table_from_bytes
from medeval_gui.tables.steps.join import Join, match, typed_ids
from medeval_gui.tables.steps.running import applied
from medeval_gui.tables.table import Source

BY_ID = {"id": "id"}


def table(text, name="vendor.csv"):
    return table_from_bytes(text.encode(), Source(name, "", header_row=1))


def joined(first, other, on=BY_ID, **answers):
    return applied(first, Join(other.name, on, **answers), other)


def test_ids_match_across_spellings_and_repeats_get_the_same_cells():
    first = table("id,score\na1,0.1\n7,0.2\nA1 ,0.3\nzz,0.4\n,0.5\n")
    other = table("id,truth\n7.0,no\nＡ１,yes\nunused,no\n,yes\n7,no\n")
    found = match(first, other, Join(other.name, BY_ID))
    assert (found.matched, typed_ids(first, ["id"], found.partner < 0)) == (3, ["zz", ""])
    assert typed_ids(other, ["id"], found.unused) == ["unused", ""]
    assert typed_ids(first, ["id"], found.repeated) == ["a1", "A1 "]
    assert joined(first, other).columns["truth"].tolist() == ["yes", "no", "yes", "", ""]


@given(*[st.lists(st.tuples(st.integers(1, 6), st.integers(0, 1)), min_size=1, max_size=12)] * 2)
def test_a_join_never_adds_rows_and_never_picks_among_conflicts(left, right):
    first, other = (table("id,x\n" + "".join(f"{key},{x}\n" for key, x in rows)) for rows in (left, right))
    offered = [{str(x) for other_key, x in right if other_key == key} for key, _ in left]
    expected = [next(iter(values)) if len(values) == 1 else "" for values in offered]
    if any(expected):
        wider = joined(first, other, duplicates="leave-out")
        assert wider.columns["x (vendor)"].tolist() == expected
        assert wider.columns["x"].tolist() == [str(x) for _, x in left]


def test_leading_zeros_are_asked_about():
    first, other = table("id,score\n007,0.1\n12,0.2\n"), table("id,truth\n7,yes\n12,no\n")
    with pytest.raises(Problem, match="join_leading_zeros"):
        joined(first, other)
    truths = [joined(first, other, leading_zeros=each).columns["truth"].tolist() for each in ("ignore", "keep")]
    assert truths == [["yes", "no"], ["", "no"]]


def test_ids_that_only_their_zeros_tell_apart_conflict_once_those_are_ignored():
    with pytest.raises(Problem, match="join_conflict"):
        joined(table("id,score\n7,0.1\n"), table("id,truth\n07,yes\n007,no\n"), leading_zeros="ignore")


def test_the_id_columns_are_proposed_by_their_values():
    first = table("sex,ChartNo,score\nF,0031,0.11\nM,0032,0.25\nM,0035,0.25\n")
    assert propose_join(first, table("sex,病歷號\nM,35\nM,32\nF,31\n")) == Join("vendor.csv", {"ChartNo": "病歷號"})
    assert propose_join(first, table("truth\nyes\nno\nno\n")) == Join("vendor.csv")


def test_several_files_on_the_command_line(medeval, write, workbook):
    scores = write("ChartNo,score\n001,0.9\n002,0.2\n003,0.8\n004,0.6\n005,0.1\n", "a.csv")
    truth = workbook({"x": [["a", "b"], [1, 2]], "dx": [["id", "dx"], [1, 1], [2, 0], [4, 1], [4, 0], [5, 0], [9, 1]]})
    second = write("score\n0.3\n0.4\n0.5\n0.6\n0.7\n", "b.csv")
    words = ("evaluate", scores, "--join", truth, "--on", "ChartNo=id", "--join-sheet", "dx", "--join", second)
    words += ("--truth", "dx", "--score", "score (b)", "--name", "Vendor B", "--threshold", 0.35, "--json", "-")
    assert "--leading-zeros" in medeval(*words)[2]
    assert '"004"' in medeval(*words, "--leading-zeros", "ignore")[2]
    _, result, _ = medeval(*words, "--leading-zeros", "ignore", "--duplicates", "leave-out")
    assert result["rows"]["excluded"] == [{"reason": "unmatched", "count": 1}, {"reason": "duplicate_id", "count": 1}]
    assert [(join["matched"], join["unmatched"], join["unused"]) for join in result["joins"]] == [(3, 2, 1), (5, 0, 0)]
    assert (result["models"][0]["name"], result["models"][0]["counts"]) == (
        "Vendor B",
        {"tp": 0, "fn": 1, "fp": 2, "tn": 0},
    )
    assert {"rows_not_joined", "joined_by_order"} <= {notice["code"] for notice in result["notices"]}


def test_a_row_without_a_partner_is_still_used_where_nothing_is_needed_of_that_file(write):
    extra = {"table": write("id,site\n1,North\n", "sites.csv"), "on": "id"}
    table = write("id,truth,score\n1,1,0.9\n2,0,0.1\n")
    assert api.evaluate(table, join=[extra], truth="truth", score="score")["rows"]["used"] == 2


def test_row_numbers_are_not_taken_for_ids_and_a_join_by_them_is_doubted(write):
    first = "No,ChartNo,truth\n" + "".join(f"{row + 1},{500 + row},{row % 2}\n" for row in range(20))
    other = "No,ChartNo,score\n" + "".join(f"{row + 1},{520 - row},0.{row}1\n" for row in range(20))
    assert propose_join(table(first), table(other)) == Join("vendor.csv", {"ChartNo": "ChartNo"})
    result = api.evaluate(
        write(first), join=[{"table": write(other, "b.csv"), "on": "No"}], truth="truth", score="score"
    )
    assert result["notices"][0]["code"] == "join_disagrees"


def test_row_order_is_refused_where_empty_cells_would_shift_it():
    with pytest.raises(Problem, match="join_gaps"):
        joined(table("truth\n1\n\n0\n1\n"), table("score\n0.9\n0.5\n\n0.8\n"), {})


def test_one_column_of_decimal_commas_stays_one_column():
    assert table("score\n0,10\n0,25\n").columns["score"].tolist() == ["0,10", "0,25"]
