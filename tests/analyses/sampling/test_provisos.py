"""What a sample's verdicts rest on. Expected values are counted in the tables that the tests write."""

import json

import pytest

from medeval_gui import api
from medeval_gui.present.words.wording import Wording
from medeval_gui.report.summary import summary
from tests.cohorts import overview_from

FIXED = {"truth": "dx", "score": "score", "threshold": 0.5, "prespecified": "the manual"}
BY_CALL = FIXED | {"sampled_by": "score=0.5"}
NAMED = {"positive": "1", "negative": "0"}
POSITIVES, NEGATIVES = ((300, 0.9, 1), (100, 0.9, 0)), ((4, 0.2, 1), (396, 0.2, 0), (3_600, 0.2, ""))


@pytest.fixture
def table(tmp_path):
    def write(*parts, name="t.csv"):
        """Each part is so many rows with that score, truth and perhaps one more cell."""
        rows = [
            f"{score},{truth},{''.join(map(str, more))}" for count, score, truth, *more in parts for _ in range(count)
        ]
        (tmp_path / name).write_text("\n".join(["score,dx,more", *rows]) + "\n")
        return tmp_path / name

    return write


def codes(result):
    return {notice["code"] for notice in result["notices"]}


def provisos(result):
    (goal,) = result["models"][0]["goals"]
    assert goal["met"]
    return goal["verdict"]["provisos"]


@pytest.mark.parametrize(("unreviewed_too", "expected"), [(0, ["reviewed_left_out"]), (360, [])])
def test_dropping_what_only_the_review_found_qualifies_the_verdict(table, tmp_path, unreviewed_too, expected):
    path = table(*POSITIVES, *NEGATIVES, (40, 0.9, 0, "poor"), (40, 0.2, 0, "poor"), (unreviewed_too, 0.2, "", "poor"))
    (steps := tmp_path / "steps.json").write_text(json.dumps([{"step": "drop", "column": "more", "values": ["poor"]}]))
    result = api.evaluate(path, **BY_CALL, steps=steps, goal="sensitivity=0.6", save=tmp_path / "s.medeval")
    path.unlink()
    assert provisos(result) == expected == provisos(api.evaluate(tmp_path / "s.medeval"))


def test_leaving_out_a_stratum_that_was_reviewed_whole_is_no_bias(table):
    parts = [(*part, "north") for part in (*POSITIVES, *NEGATIVES)]
    path = table(*parts, (50, 0.9, 1, "south"), (400, 0.2, 0, "south"))
    choices = BY_CALL | {"sampled_by": ["score=0.5", "more"], "where": "more=north"}
    assert provisos(api.evaluate(path, **choices, goal="sensitivity=0.6")) == []


def test_weights_that_reach_no_negative_call_leave_sensitivity_unknown(table):
    path = table((60, 0.9, 1, 4), (40, 0.7, 0, 4), (300, 0.8, ""), (3_600, 0.2, ""))
    result = api.evaluate(path, **FIXED, weight="more", goal="sensitivity=0.8")
    (model,) = result["models"]
    assert model["estimated_counts"] == {"tp": 240, "fn": None, "fp": 160, "tn": None}
    assert model["metrics"]["auc"]["value"] is None and model["metrics"]["ppv"]["value"] == 0.6
    assert model["goals"][0]["verdict"]["outcome"] == "withheld" and "beyond_the_weights" in codes(result)


def test_weights_that_pass_over_a_middle_band_are_noticed(table):
    path = table((60, 0.9, 1, 1), (40, 0.9, 0, 1), (100, 0.1, 0, 5), (400, 0.1, ""), (3_000, 0.3, ""))
    assert "sample_not_random" in provisos(api.evaluate(path, **FIXED, weight="more", goal="sensitivity=0.5"))


def test_weights_with_a_mean_of_one_are_not_taken_to_miss_a_part(table):
    parts = (30, 0.9, 1, 0.2), (20, 0.7, 0, 0.2), (450, 0.8, ""), (50, 0.2, 0, 1.8), (4_400, 0.2, ""), (90, 0.1, "")
    assert not codes(api.evaluate(table(*parts), **FIXED, weight="more")) & {"beyond_the_weights", "sample_not_random"}
    assert "weights_rescaled" in codes(api.evaluate(table(*parts[:2], parts[3]), **FIXED, weight="more"))


@pytest.mark.parametrize(("goal", "expected"), [("ppv=0.69", ["undecided_cases"]), ("ppv=0.6", [])])
def test_cases_without_a_verdict_can_undo_a_predictive_value(table, goal, expected):
    """The PPV is 0.75 with a lower limit near 0.705, and 300 / 415 = 0.72 at worst."""
    path = table(*POSITIVES, (15, 0.9, "unclear"), *NEGATIVES)
    result = api.evaluate(path, **BY_CALL, **NAMED, goal=goal)
    assert result["models"][0]["undecided"]["worst"]["ppv"] == pytest.approx(300 / 415)
    assert provisos(result) == expected
    assert ("PPV 0.72" in summary(overview_from(path, **BY_CALL, **NAMED, goal=goal), Wording())) == bool(expected)


def test_a_predictive_value_at_a_stated_prevalence_is_bounded_there(table):
    path = table(*POSITIVES, (15, 0.9, "unclear"), *NEGATIVES)
    (model,) = overview_from(path, **BY_CALL, **NAMED, prevalence="0.01").models
    found, alarms = 0.01 * 300 / 340, 0.99 * 115 / (115 + 3_960)
    assert model.worst_if_decided("ppv") == pytest.approx(found / (found + alarms))


def test_a_drawn_case_without_an_answer_qualifies_the_verdict(table):
    path = table((300, 0.9, 1, 1), (100, 0.9, 0, 1), (396, 0.2, 0, 10), (4, 0.2, "", 10), (3_600, 0.2, ""))
    assert provisos(api.evaluate(path, **FIXED, weight="more", goal="sensitivity=0.8")) == ["weight_without_truth"]


@pytest.mark.parametrize(("failures", "expected"), [(150, ["unscored_cases"]), (3, [])])
def test_failures_that_no_one_reviewed_may_all_be_diseased(table, failures, expected):
    result = api.evaluate(
        table(*POSITIVES, *NEGATIVES, (failures, "", "", "failed")), **BY_CALL, goal="sensitivity=0.7"
    )
    assert provisos(result) == expected and "unscored_unreviewed" in codes(result)


def test_the_work_that_zones_save_is_counted_and_not_estimated(table):
    """The review met 100 of 400 below 0.1, which would make 1,000 of the 4,000 negative calls."""
    path = table(*POSITIVES, (4, 0.2, 1), (296, 0.2, 0), (100, 0.05, 0), (2_620, 0.2, ""), (980, 0.05, ""))
    text = summary(overview_from(path, **BY_CALL, rule_out=0.1, rule_in=0.5), Wording())
    assert "save the work on 1,080 of the 4,400 cases: 25% (95% CI 23%, 26%)" in text


@pytest.fixture
def earlier(table, tmp_path):
    def save(*parts, **choices):
        api.evaluate(table(*parts, name="then.csv"), **choices, save=tmp_path / "then.medeval")
        return tmp_path / "then.medeval"

    return save


def change(result, measure):
    return result["models"][0]["change"]["verdicts"][measure]


WHOLE, WORSE = (
    (*POSITIVES, (40, 0.2, 1), (3_960, 0.2, 0)),
    ((200, 0.8, 1), (100, 0.8, 0), (140, 0.1, 1), (3_960, 0.1, 0)),
)


def test_a_fall_says_what_either_study_rests_on(table, earlier):
    result = api.evaluate(earlier(*WHOLE, **FIXED, trained_on_these="yes"), data=table(*WORSE), reviewers_saw_ai="yes")
    assert change(result, "sensitivity")["provisos"] == ["trained_on_these", "reviewers_saw_ai"]
    (fall,) = (each["message"] for each in result["notices"] if each["code"] == "performance_fell")
    assert "the earlier result was found with patients on whom the model was trained or tuned" in fall
    assert "the new result was found against a truth from reviewers who saw" in fall


def test_a_correction_is_not_taken_for_a_fall(table, earlier):
    """Unweighted, the first sample has a sensitivity of 300 / 304. Weighted, the same one has 300 / 340."""
    sample = (300, 0.8, 1), (100, 0.8, 0), (4, 0.1, 1), (396, 0.1, 0), (3_600, 0.1, "")
    result = api.evaluate(earlier(*POSITIVES, *NEGATIVES, **FIXED), data=table(*sample), sampled_by="score=0.5")
    assert change(result, "sensitivity")["reason"] == "other_sampling" and "performance_fell" not in codes(result)


def test_the_bounds_of_unscored_cases_are_not_their_limits(table):
    """The 10 reviewed failures stand for 50, so 10 of those are diseased."""
    path = table(*POSITIVES, *NEGATIVES, (2, "", 1), (8, "", 0), (40, "", "", "failed"))
    result = api.evaluate(path, **BY_CALL)
    (message,) = (each["message"] for each in result["notices"] if each["code"] == "unscored_cases")
    lowest = result["models"][0]["unscored"]["worst"]["sensitivity"]["lower"]
    assert f"between {300 / 350:.2f} and {310 / 350:.2f}" in message and f"is {lowest:.2f} in the worst" in message


def test_cases_without_a_verdict_can_undo_non_inferiority(table):
    """The 8 are flagged by the second model alone. If diseased, they make a gap of 8 in 312, beyond the margin."""
    parts = [(*part, part[1]) for part in (*POSITIVES, (4, 0.2, 1), (3_000, 0.2, 0), (200, 0.2, ""))]
    choices = BY_CALL | NAMED | {"score": ["score", "more"], "non_inferiority": 0.02, "comparator": "more"}
    for doubted, expected in ((8, ["undecided_cases"]), (0, [])):
        path = table(*parts, (doubted, 0.2, "unclear", 0.9))
        verdict = api.evaluate(path, **choices)["comparisons"][0]["sensitivity"]["margin_verdict"]
        assert (verdict["outcome"], verdict["provisos"]) == ("above", expected)
        assert ("found only without the cases" in summary(overview_from(path, **choices), Wording())) == bool(doubted)


def test_a_subgroup_whose_negatives_had_no_chance_has_no_specificity(tmp_path):
    parts = {"0.9,1,1,A": 200, "0.9,0,1,A": 100, "0.2,0,5,A": 400, "0.2,,,A": 1_600}
    parts |= {"0.9,1,1,B": 10, "0.9,0,1,B": 30, "0.2,,,B": 200}
    rows = [row for row, count in parts.items() for _ in range(count)]
    (tmp_path / "t.csv").write_text("\n".join(["score,dx,w,site", *rows]))
    groups = api.evaluate(tmp_path / "t.csv", **FIXED, weight="w", group="site")["models"][0]["groups"]["site"]
    assert [groups[name]["metrics"]["specificity"]["value"] for name in "AB"] == [pytest.approx(2_000 / 2_100), None]


def test_reviewed_cases_without_a_patient_are_left_out_with_a_proviso(table):
    path = table(*POSITIVES, *NEGATIVES, (60, 0.2, 0))
    head, *rows = path.read_text().splitlines()
    path.write_text("\n".join([head, *(f"{row}P{at}" for at, row in enumerate(rows[:-60])), *rows[-60:]]))
    assert provisos(api.evaluate(path, **BY_CALL, patient="more", goal="sensitivity=0.6")) == ["reviewed_left_out"]


def test_many_unreviewed_failures_are_no_tail_of_the_scores(table):
    parts = (300, 0.9, 1, 1), (100, 0.9, 0, 1), (400, 0.2, 0, 10), (3_600, 0.2, ""), (1, "", 0, 10), (400, "", "", "")
    path = table(*parts)
    path.write_text(path.read_text().replace("\n", ",x\n"))  # or the rows without any cell would be no rows
    (model,) = api.evaluate(path, **FIXED, weight="more")["models"]
    assert model["unscored"]["worst"]["specificity"]["value"] == pytest.approx(4_000 / 4_110)
