"""Every way of keeping one study gives the result of its plain table of reads, or a message that names the cause."""

import numpy as np
import pytest

from medeval_gui import api
from tests.analyses.readers.shapes import (
    DISEASED,
    RATINGS,
    ROWS,
    in_a_file_for_each_reader,
    in_columns,
)
from tests.reader_studies import ARMS, analysed, codes, long_rows, wide_rows, written


@pytest.fixture
def plain(tmp_path):
    return pytest.approx(numbers(analysed(tmp_path, ROWS)))


def numbers(document):
    own = document["comparisons"][0]
    return [own[key][part] for key in ("auc", "sensitivity", "specificity") for part in ("value", "se", "p")]


def refusal(folder, rows, **choices):
    with pytest.raises(api.InputError) as caught:
        analysed(folder, rows, **choices)
    return caught.value.code, str(caught.value)


def test_the_shapes_on_the_command_line(tmp_path, plain):
    (wide,) = in_columns(tmp_path)
    columns = [f"R{j}_{arm}" for j in range(1, 5) for arm in ARMS]
    assert numbers(api.readers(wide, truth="truth", score=columns, threshold=3)) == plain
    coded = written(tmp_path / "coded.csv", wide_rows(RATINGS, DISEASED, lambda t, j: f"x{2 * j + t}"))
    read_by = {f"x{at}": f"R{at // 2}:{ARMS[at % 2]}" for at in range(8)}
    assert numbers(api.readers(coded, truth="truth", score=list(read_by), read_by=read_by, threshold=3)) == plain
    *files, key = in_a_file_for_each_reader(tmp_path)
    choices = {"reader": "(file)", "case": "case", "score": ["without AI", "with AI"], "threshold": 3}
    stacked = api.readers(files, join=[{"table": key, "on": "case"}], truth="truth", **choices)
    assert numbers(stacked) == plain and list(stacked["arms"][0]["readers"]) == ["Chen", "Lin", "Wang", "Wu"]


def test_untidy_cells_change_nothing(tmp_path, plain):
    grades = ["1", "2", "3", "4A", "4B"]
    rows = [
        row
        | {"reader": row["reader"].lower() + " " if at % 3 else row["reader"], "rating": grades[int(row["rating"]) - 1]}
        | {"truth": row["truth"] if row["reader"] == "R2" else "", "arm": "none" if row["arm"] == "unaided" else "AI"}
        for at, row in enumerate(ROWS)
    ]
    shuffled = [rows[0], *(rows[at] for at in np.random.default_rng(0).permutation(np.arange(1, len(rows))))]
    assert numbers(analysed(tmp_path, shuffled, score_order=grades)) == plain


def test_a_scale_that_runs_downwards(tmp_path, plain):
    rows = [row | {"rating": 6 - int(row["rating"])} for row in ROWS]
    assert numbers(analysed(tmp_path, rows, rule="le")) == plain
    assert "reader_below_half" in codes(analysed(tmp_path, rows))


def test_calls_in_words_and_in_numbers_are_one_scale(tmp_path):
    rows = wide_rows((RATINGS[:1] >= 3).astype(float), DISEASED, lambda _, j: f"R{j + 1}")
    worded = [row | {"R2": ("no", "yes")[int(row["R2"])], "R3": ("陰性", "陽性")[int(row["R3"])]} for row in rows]
    one, other = (
        api.readers(written(tmp_path / "calls.csv", own), truth="truth", score=["R1", "R2", "R3", "R4"])
        for own in (rows, worded)
    )
    assert one["arms"][0]["metrics"] == other["arms"][0]["metrics"] and "auc" not in one["arms"][0]["metrics"]
    assert one["arms"][0]["metrics"]["sensitivity"]["value"] == pytest.approx((RATINGS[0, :, :30] >= 3).mean())


def test_a_case_with_two_truths_is_named_and_can_be_left_out(tmp_path):
    rows = [*ROWS[:64], ROWS[64] | {"truth": 0}, *ROWS[65:]]
    code, message = refusal(tmp_path, rows)
    assert code == "case_two_truths" and '"C5"' in message and "6, 66" in message
    left = analysed(tmp_path, rows, conflicts="leave-out")
    assert left["rows"]["excluded"] == [{"reason": "read_conflict", "count": 8}]
    assert numbers(left) == pytest.approx(numbers(analysed(tmp_path, [row for row in ROWS if row["case"] != "C5"])))


def test_a_read_given_twice_is_named(tmp_path, plain):
    again = analysed(tmp_path, [*ROWS, ROWS[7]])
    assert numbers(again) == plain and "row 482" in again["notices"][0]["message"] + again["notices"][1]["message"]
    other = [*ROWS, ROWS[7] | {"rating": 9}]
    code, message = refusal(tmp_path, other)
    assert code == "read_twice" and all(part in message for part in ('"R1"', '"C8"', "9, 482"))
    assert analysed(tmp_path, other, conflicts="leave-out")["design"]["missing_reads"] == 1
    assert (
        refusal(tmp_path, ROWS, arm=None)[0]
        == refusal(tmp_path, ROWS, arm=None, conflicts="leave-out")[0]
        == "reads_not_told_apart"
    )


def test_rows_add_up(tmp_path):
    rows = [ROWS[0] | {"reader": ""}, ROWS[1] | {"rating": ""}, ROWS[2] | {"rating": "unclear"}, *ROWS[3:]]
    assert refusal(tmp_path, rows)[0] == "score_has_text"
    found = analysed(tmp_path, rows, text_is_missing=True)
    assert {each["reason"]: each["count"] for each in found["rows"]["excluded"]} == dict.fromkeys(
        ("score_missing", "score_text", "read_unplaced"), 1
    )
    assert found["rows"]["used"] == found["design"]["reads"] == 477 and found["design"]["missing_reads"] == 3


def test_a_side_tells_a_patients_cases_apart(tmp_path):
    rows = long_rows(RATINGS, DISEASED, patient=[k // 2 for k in range(60)], side=["L", "R"] * 30)
    by_side, by_id = (analysed(tmp_path, rows, case=case, patient="patient") for case in ("side", "case"))
    assert numbers(by_side) == pytest.approx(numbers(by_id)) and by_side["design"]["patients"] == 30
    assert "repeated_ids" in codes(analysed(tmp_path, rows))


def test_a_table_of_counts_and_one_case_for_each_patient(tmp_path):
    readers = {"truth": "truth", "score": ["R1", "R2", "R3", "R4"], "threshold": 3}
    rows = wide_rows(RATINGS[:1], DISEASED, lambda _, j: f"R{j + 1}", n=[2] * 60, patient=[k // 2 for k in range(60)])

    def means(own, **choices):
        return api.readers(written(tmp_path / "own.csv", own), **readers, **choices)["arms"][0]["metrics"]

    assert means(rows, count="n")["auc"] == pytest.approx(means(rows * 2)["auc"])
    assert means(rows, patient="patient", per_patient="last") == means(rows[1::2])
    highest = wide_rows(RATINGS[:1].reshape(1, 4, 30, 2).max(axis=3), DISEASED[::2], lambda _, j: f"R{j + 1}")
    assert means(rows, patient="patient", per_patient="highest") == means(highest)


@pytest.mark.parametrize(
    ("choices", "code"),
    [
        ({"case": None}, "case_not_chosen"),
        ({"case": "reader"}, "column_two_roles"),
        ({"comparator": "CT"}, "arm_unknown"),
        ({"reader_group": "R9=resident"}, "reader_unknown"),
        ({"reader_group": "truth"}, "column_two_roles"),
        ({"threshold": [2, 3]}, "one_for_all_readers"),
        ({"model_threshold": 0.5}, "option_needed"),
        ({"non_inferiority": 0.9}, "margin_out_of_range"),
        ({"plan": 0}, "plan_difference_out_of_range"),
        ({"plan": 0.05, "plan_readers": 1}, "plan_readers_out_of_range"),
        ({"plan": 0.05, "where": "arm=aided"}, "plan_needs_pairs"),
    ],
)
def test_choices_that_do_not_fit_are_refused(tmp_path, choices, code):
    assert refusal(tmp_path, ROWS, **choices)[0] == code


def test_a_missing_first_read_does_not_change_the_arms_order(tmp_path):
    rows = sorted(ROWS, key=lambda row: (row["reader"], row["case"]))
    assert analysed(tmp_path, [rows[0] | {"rating": ""}, *rows[1:]])["comparisons"][0]["first"] == "unaided"
