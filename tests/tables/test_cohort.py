import numpy as np
import pytest

from medeval_gui.problems import Problem
from medeval_gui.tables.cohort import build_cohort
from medeval_gui.tables.read.files import read_table
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.roles.truth import Truth, classify


@pytest.fixture
def classes(write):
    """One letter a row: diseased, healthy, missing or other."""

    def classes(values, **named):
        table = read_table(write("truth\tscore\n" + "".join(f"{value}\t0.5\n" for value in values)))
        return "".join(
            "dhmo"[code] for code in classify(table, Truth("truth", **named), np.ones(len(table), bool)).of_row
        )

    return classes


@pytest.mark.parametrize(
    "values",
    [
        ["1", "0", "1.0", "０", "NA"],
        ["Yes", " no", "YES ", "No　", ""],
        ["陽性", "陰性", "陽性", "陰性", "#N/A"],
        ["有", "無", "有", "無", "n/a"],
        ["+", "-", "＋", "−", "."],
        ["TRUE", "FALSE", "True", "false", "NULL"],
    ],
)
def test_well_known_pairs_need_no_question(classes, values):
    assert classes(values) == "dhdhm"


@pytest.mark.parametrize(
    ("values", "named", "code"),
    [
        (["1", "2"], {}, "truth_unknown_pair"),
        (["1", "0", "9"], {}, "truth_third_value"),
        (["a", "b", "c"], {"positive": ("a",)}, "truth_third_value"),
        (["Poor", "Good"], {"positive": ("Por",)}, "value_not_found"),
        (["Good", "Good"], {"positive": ("Por",)}, "value_not_found"),
        (["a", "b"], {"positive": ("a",), "negative": ("A",)}, "truth_value_twice"),
        (["", "NA"], {}, "truth_empty"),
    ],
)
def test_a_doubtful_truth_is_not_guessed(classes, values, named, code):
    with pytest.raises(Problem, match=code):
        classes(values, **named)


def test_named_values(classes):
    assert classes(["1", "2"], positive=("2",)) == "hd"
    assert classes(["1", "2"], negative=("2",)) == "dh"
    assert classes(["a", "b", "c", ""], positive=("a",), negative=("b",)) == "dhom"
    assert classes(["a", "b", "c", ""], positive=("a",), others_negative=True) == "dhhm"
    assert classes(["0", "0"], positive=("1",)) == "hh"


def test_every_row_is_used_or_left_out_with_its_reason_and_number(write):
    table = read_table(write("truth,score\n1,0.9\n,note\n0,NA\n2,0.3\n0,failed\n0,0.1\n"))
    truth = Truth("truth", ("1",), ("0",))
    with pytest.raises(Problem, match="score_has_text") as caught:
        build_cohort(table, truth, [Score("score")])
    assert caught.value.details["row"] == "6"  # text in a row that is left out anyway raises no question
    cohort = build_cohort(table, truth, [Score("score", text_is_missing=True)])
    assert (cohort.read, cohort.used) == (6, 2)
    assert {part.reason: part.first_rows for part in cohort.exclusions} == {
        Reason.TRUTH_MISSING: (3,), Reason.SCORE_MISSING: (4,), Reason.TRUTH_OTHER: (5,), Reason.SCORE_TEXT: (6,),
    }  # fmt: skip


@pytest.mark.parametrize("foot", ["合計,2,1.7\n", "Total:,1,1.7\n最小值,0,0.2\n", ",Mean,0.57\n"])
def test_totals_at_the_foot_are_left_out_and_counted(write, foot):
    table = read_table(write("id,truth,score\nA,1,0.9\nB,0,0.2\nC,1,0.6\n" + foot))
    cohort = build_cohort(table, Truth("truth"), [Score("score")])
    assert cohort.used == 3 and [part.reason for part in cohort.exclusions] == [Reason.SUMMARY_ROW]
