"""Scores with units, in brackets, as titres and as signs. Counts are made by eye from the four rows of each test."""

import pytest

from medeval_gui import api

PAIRS = ["[0.05 0.95]", "[0.73 0.27]", "[0.4 0.6]", "[0.78 0.22]"]
UNITS = ["12 ng/mL", "<0.5 ng/mL", "4.0ng/ml", "3.9 ng/mL"]
TITRES = ["1:1280", "1:20", "1:160", "1:80"]
SIGNS = ["3+", "-", "1+", "-"]
ONE_OF_EACH = {"tp": 1, "fn": 1, "fp": 1, "tn": 1}


@pytest.fixture
def table(write):
    """Writes two diseased and then two healthy cases with these scores."""

    def table(scores, name="table.csv"):
        return write("truth\tscore\n" + "".join(map("{}\t{}\n".format, "1100", scores)), name)

    return table


@pytest.fixture
def evaluate(table):
    return lambda scores, **options: api.evaluate(table(scores), truth="truth", score="score", **options)


def codes(result):
    return {notice["code"] for notice in result["notices"]}


@pytest.mark.parametrize(
    ("scores", "threshold"),
    [
        (["[0.95]", "[0.27]", "[0.6]", "[0.22]"], 0.6),
        (["tensor(0.9500)", "tensor(0.2700)", "tensor(0.6000)", "tensor(0.2200)"], 0.6),
        (PAIRS, 0.6),
        (UNITS, 4),
        (UNITS, "4 ng/ml"),
        (TITRES, "1:160"),
        (TITRES, 160),
    ],
)
def test_they_rank_as_their_numbers(evaluate, scores, threshold):
    result = evaluate(scores, threshold=threshold)
    assert result["models"][0]["counts"] == ONE_OF_EACH
    assert ("second_of_two" in codes(result)) == (scores is PAIRS)


@pytest.mark.parametrize(("scores", "printed"), [(UNITS, "≥ 4 ng/mL"), (TITRES, "≥ 1:160")])
def test_a_saved_study_prints_its_threshold_as_the_scores_are_written(evaluate, medeval, tmp_path, scores, printed):
    evaluate(scores, threshold=printed[2:], save=tmp_path / "a.medeval")
    assert printed in medeval("evaluate", tmp_path / "a.medeval")[1].replace("\xa0", " ")


@pytest.mark.parametrize(
    ("scores", "options", "code"),
    [
        (["12 ng/mL", "3 mg/L", "4 ng/mL", "2 ng/mL"], {}, "units_mixed"),
        (UNITS, {"threshold": "4 mg/L"}, "threshold_unit_differs"),
        (["1", "2", "3", "4"], {"threshold": "4 mg/L"}, "threshold_unit_unknown"),
        (["1", "2", "3", "4"], {"threshold": "1:2"}, "not_a_number"),
        (["[-1.2 2.3]", "[0.4 0.1]", "[1.0 0.3]", "[2.2 -1.0]"], {}, "score_pair_unclear"),
        ([*PAIRS[:3], "[0.9 0.9]"], {"text_is_missing": True}, "score_pair_unclear"),
        (["[0.1 0.2 0.7]"] * 4, {}, "score_is_list"),
        (TITRES, {"patient": "score", "per_patient": "mean"}, "mean_of_words"),
        (["1:1280", "-", "1:160", "-"], {}, "score_has_text"),
        (["+3", "-", "+1", "-"], {}, "score_has_text"),
        (SIGNS, {"score_order": ["1+", "3+"]}, "score_value_unplaced"),
        (["重度", "無", "輕度", "無"], {"score_order": ["輕度", "重度"]}, "score_value_unplaced"),
    ],
)
def test_what_could_give_a_wrong_number_is_refused(evaluate, scores, options, code):
    with pytest.raises(api.InputError) as caught:
        evaluate(scores, **options)
    assert caught.value.code == code


def test_a_dash_is_the_lowest_grade_or_no_result_as_the_user_says(evaluate):
    ranked = evaluate(SIGNS, score_order=["-", "1+", "3+"], threshold="1+")
    left_out = evaluate(SIGNS, score_order=["1+", "3+"], threshold="3+", text_is_missing=True)
    assert ranked["models"][0]["counts"] == ONE_OF_EACH
    assert left_out["models"][0]["counts"] == {"tp": 1, "fn": 0, "fp": 0, "tn": 1}


def test_a_dash_among_plain_numbers_is_missing(evaluate):
    assert evaluate(["0.9", "-", "0.6", "0.2"])["rows"]["excluded"] == [{"reason": "score_missing", "count": 1}]


@pytest.mark.parametrize(("unit", "is_noticed"), [("pg/mL", True), ("NG/ML", False)])
def test_new_data_in_another_unit_are_pointed_out(evaluate, table, tmp_path, unit, is_noticed):
    evaluate(UNITS, threshold=4, save=tmp_path / "a.medeval")
    result = api.evaluate(tmp_path / "a.medeval", data=table([f"{n} {unit}" for n in (9, 8, 2, 1)], "new.csv"))
    assert ("unit_changed" in codes(result)) == is_noticed
