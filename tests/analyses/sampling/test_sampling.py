"""A cohort of which only a sample has a truth. Expected values are counted in the tables that the tests write."""

import json

import numpy as np
import pytest

from medeval_gui import api
from medeval_gui.export.pdf import now
from medeval_gui.export.result_json import json_bytes, result_document
from medeval_gui.export.sheets import sheets
from medeval_gui.export.workbook import workbook_bytes
from medeval_gui.present.blocks import NoticeBox
from medeval_gui.present.words.wording import Wording
from medeval_gui.report.document import report
from medeval_gui.report.methods import methods
from medeval_gui.report.summary import summary
from tests.cohorts import overview_from
from tests.random_studies import random_sampled_study

PLAIN = {"truth": "dx", "score": "score", "threshold": 0.5}
BY_CALL = PLAIN | {"sampled_by": "score=0.5"}
NAMED = {"positive": "1", "negative": "0"}


@pytest.fixture(autouse=True)
def few_resamples(monkeypatch):
    monkeypatch.setattr("medeval_gui.stats.bootstrap.RESAMPLES", 50)


@pytest.fixture
def table(tmp_path):
    def write(*parts):
        """Each part is so many rows with that score and truth."""
        rows = [f"{score},{truth},ER" for count, score, truth in parts for _ in range(count)]
        (tmp_path / "t.csv").write_text("\n".join(["score,dx,ward", *rows]) + "\n")
        return tmp_path / "t.csv"

    return write


POSITIVES, NEGATIVES = ((60, 0.9, 1), (40, 0.7, 0)), ((2, 0.3, 1), (88, 0.2, 0), (18, 0.3, ""), (792, 0.2, ""))


def values(estimates):
    return {name: each["value"] for name, each in estimates.items() if isinstance(each, dict)}


def codes(result):
    return {notice["code"] for notice in result["notices"]}


def test_the_liver_scans_of_begg_and_greenes(tmp_path):
    """Biometrics 1983;39:207: 0.90 and 0.63 among the verified become 0.84 and 0.74."""
    (tmp_path / "t.csv").write_text("scan,dx,n\n1,1,231\n1,0,32\n1,,166\n0,1,27\n0,0,54\n0,,140\n")
    result = api.evaluate(tmp_path / "t.csv", truth="dx", score="scan", count="n", sampled_by="scan")
    (model,) = result["models"]
    assert [round(model["metrics"][key]["value"], 2) for key in ("sensitivity", "specificity")] == [0.84, 0.74]
    assert model["counts"] == {"tp": 231, "fn": 27, "fp": 32, "tn": 54}
    assert [each["weight"] for each in result["sampling"]["strata"]] == [221 / 81, 429 / 263]


def test_the_notice_of_biased_verification_gives_way_to_the_correction(table):
    path = table(*POSITIVES, *NEGATIVES)
    biased, corrected = api.evaluate(path, **PLAIN), api.evaluate(path, **BY_CALL)
    assert {"verification_depends_on_call", "rows_left_out"} <= codes(biased) - codes(corrected)
    assert corrected["models"][0]["estimated_counts"] == {"tp": 60, "fn": 20, "fp": 40, "tn": 880}
    assert corrected["models"][0]["metrics"]["sensitivity"]["value"] == 0.75
    assert corrected["rows"] == {"read": 1000, "used": 190, "excluded": [{"reason": "not_sampled", "count": 810}]}


@pytest.mark.parametrize("choices", [{"threshold": 0.5}, {"choose": "youden"}, {"choose": "sensitivity=0.9"}])
def test_whole_weights_give_the_estimates_of_as_many_copies_but_not_their_precision(tmp_path, choices):
    random = np.random.default_rng(2)
    ill, weight = random.random(300) < 0.4, random.integers(1, 9, 300)
    a, b = (1 / (1 + np.exp(1 - random.normal(2 * ill))) for _ in range(2))
    rows = (f"{ill[at] * 1},{a[at]},{b[at]},{weight[at]},{at % 2},2025-{at % 12 + 1:02}-01" for at in range(300))
    (path := tmp_path / "t.csv").write_text("\n".join(["dx,a,b,w,site,day", *rows]))
    choices |= {"truth": "dx", "score": ["a", "b"], "group": "site", "date": "day", "calibration": True}
    choices |= {"partial_auc": "specificity=0.7:1", "rule_out": 0.2, "rule_in": 0.7, "prevalence": 0.1}
    weighted, copied = api.evaluate(path, weight="w", **choices), api.evaluate(path, count="w", **choices)

    def estimates(part, place=()):
        if isinstance(part, dict) and "lower" in part and "value" in part:
            yield place, part
        elif isinstance(part, dict | list):
            for key, each in part.items() if isinstance(part, dict) else enumerate(part):
                # Those groups are of reviewed cases, resamples differ, and a net benefit is at the printed threshold.
                yield from () if key in ("points", "out_of_bag") else estimates(each, (*place, key))

    own, theirs = dict(estimates(weighted)), dict(estimates(copied))
    assert own.keys() == theirs.keys() and len(own) > 200
    assert values(own) == pytest.approx(values(theirs), abs=1e-7)
    assert all(each["method"].startswith(("weighted", "mover")) for each in own.values() if each["lower"] is not None)
    narrower = [
        place
        for place, each in own.items()
        if each["lower"] is not None
        and each["upper"] is not None
        and theirs[place]["upper"] is not None
        and each["upper"] - each["lower"] < theirs[place]["upper"] - theirs[place]["lower"]
    ]
    assert narrower == []


def test_only_the_ratios_of_weights_matter(tmp_path):
    def evaluated(factor):
        rows = (f"{at % 3 == 0:d},{at % 7 + 3 * (at % 3 == 0)},{factor * (1 + at % 4)}" for at in range(90))
        (tmp_path / "t.csv").write_text("\n".join(["dx,score,w", *rows]))
        return api.evaluate(tmp_path / "t.csv", truth="dx", score="score", threshold=5, weight="w")["models"][0][
            "metrics"
        ]

    for name, estimate in evaluated(1).items():
        assert evaluated(0.01)[name] == pytest.approx(estimate) == evaluated(250)[name]


def test_a_cohort_that_was_reviewed_whole_is_evaluated_plainly(table):
    path = table(*POSITIVES, *NEGATIVES[:2])
    assert api.evaluate(path, **BY_CALL)["models"] == api.evaluate(path, **PLAIN)["models"]


def test_an_unreviewed_stratum_leaves_unknown_what_depends_on_it(table):
    path = table(*POSITIVES, *NEGATIVES[2:])
    result = api.evaluate(path, **BY_CALL, goal=["sensitivity=0.5", "ppv=0.4"], prevalence=None, include="calibration")
    (model,) = result["models"]
    assert {name: value for name, value in values(model["metrics"]).items() if value is not None} == {"ppv": 0.6}
    assert model["estimated_counts"] == {"tp": 60, "fn": None, "fp": 40, "tn": None}
    assert [goal["verdict"]["outcome"] for goal in model["goals"]] == ["withheld", "above"]
    assert {"stratum_unreviewed", "calibration_needs_review"} <= codes(result)
    lower = api.evaluate(path, **BY_CALL | {"threshold": 0.25})["models"][0]
    assert lower["metrics"]["ppv"]["value"] is None, "some of that stratum are now called positive"
    with pytest.raises(api.InputError, match="no reviewed case"):
        api.evaluate(path, **BY_CALL | {"threshold": None})


def test_cases_without_a_verdict_are_counted_and_bounded(table):
    path = table(*POSITIVES, (2, 0.3, 1), (88, 0.2, 0), (10, 0.2, "unclear"), (800, 0.2, ""))
    result = api.evaluate(path, **BY_CALL, **NAMED, goal="sensitivity=0.4")
    (model,) = result["models"]
    assert model["metrics"]["sensitivity"]["value"] == 0.75
    assert model["undecided"]["count"] == 10
    assert model["undecided"]["worst"]["sensitivity"] == pytest.approx(60 / (60 + 9 * 12))
    assert model["undecided"]["best"]["sensitivity"] == pytest.approx(60 / (60 + 9 * 2))
    assert "undecided_cases" in codes(result) and "undecided_cases" in model["goals"][0]["verdict"]["provisos"]


def test_no_goal_is_met_on_a_sample_that_merely_lacks_a_miss(table):
    result = api.evaluate(table(*POSITIVES, (50, 0.2, 0), (5000, 0.2, "")), **BY_CALL, goal="sensitivity=0.5")
    (model,) = result["models"]
    assert model["metrics"]["sensitivity"]["value"] == 1 and not model["goals"][0]["met"]
    assert model["metrics"]["auc"]["value"] == 1 and model["metrics"]["auc"]["lower"] < 0.7
    assert "no_miss_reviewed" in codes(result)


def test_cases_without_a_score_count_by_their_weights(table):
    path = table(*POSITIVES, *NEGATIVES, (2, "", 1), (8, "", 0), (40, "", ""))
    unscored = api.evaluate(path, **BY_CALL)["models"][0]["unscored"]
    assert (unscored["diseased"], unscored["healthy"]) == (10, 40)
    assert unscored["worst"]["sensitivity"]["value"] == pytest.approx(60 / 90)


def test_strata_that_are_not_those_of_the_draw_are_noticed(table):
    path = table(*POSITIVES, *NEGATIVES)
    assert "sample_not_random" in codes(api.evaluate(path, **PLAIN, sampled_by="score=0.25"))
    assert "sample_not_random" not in codes(api.evaluate(path, **BY_CALL))


def test_the_lists_hold_only_reviewed_cases(table, tmp_path, medeval):
    words = ["--truth", "dx", "--score", "score", "--threshold", "0.5", "--sampled-by", "score=0.5"]
    medeval("evaluate", table(*POSITIVES, *NEGATIVES), *words, "--cases", tmp_path / "c.csv", "--list", "tn")
    assert len((tmp_path / "c.csv").read_text(encoding="utf-8-sig").splitlines()) == 1 + 88


@pytest.mark.parametrize(
    ("text", "choices", "code"),
    [
        ("1,0.9,2\n0,0.2,\n", {"weight": "w"}, "weight_missing"),
        ("1,0.9,2\n0,0.2,0\n", {"weight": "w"}, "weight_not_positive"),
        ("1,0.9,2\n0,0.2,heavy\n", {"weight": "w"}, "weight_not_positive"),
        ("1,0.9,2\n0,0.2,1\n,0.1,1\n", {"sampled_by": "dx"}, "sampled_by_truth"),
        ("1,0.9,2\n0,0.2,1\n", {"sampled_by": "w", "weight": "w"}, "options_conflict"),
        (
            "1,0.9,2\n0,0.2,1\n",
            {"sampled_by": "score=0.5", "patient": "w", "per_patient": "first"},
            "sampled_with_one_row",
        ),
        ("1,,2\n0,,1\n,0.4,1\n", {"sampled_by": "w"}, "score_unreviewed"),
        ("".join(f"{at % 2},0.{at},1\n" for at in range(10, 60)), {"sampled_by": "score"}, "strata_need_edges"),
    ],
)
def test_refusals(tmp_path, text, choices, code):
    (tmp_path / "t.csv").write_text("dx,score,w\n" + text)
    with pytest.raises(api.InputError) as refusal:
        api.evaluate(tmp_path / "t.csv", **PLAIN, **choices)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        ({"verified": "suspected"}, "verified_on_suspicion"),
        ({"only_disagreements": "yes"}, "only_disagreements_reread"),
        ({"reviewers_saw_ai": "yes"}, "reviewers_saw_ai"),
        ({"trained_on_these": "yes"}, "trained_on_these"),
    ],
)
def test_a_harmful_answer_qualifies_the_verdict_and_reaches_page_one(table, tmp_path, answer, code):
    path, choices = table(*POSITIVES, *NEGATIVES[:2]), PLAIN | {"goal": "sensitivity=0.5"}
    result = api.evaluate(path, **choices, **answer, save=tmp_path / "s.medeval")
    assert code in result["models"][0]["goals"][0]["verdict"]["provisos"]
    (message,) = (each["message"] for each in result["notices"] if each["code"] == code)
    page = report(overview_from(tmp_path / "s.medeval"), Wording(), now()).blocks[0]
    assert any((message, True) in block.items for block in page.blocks if isinstance(block, NoticeBox))
    assert code not in codes(api.evaluate(tmp_path / "s.medeval", data=path)), "it was said of the earlier cases"


def test_harmless_answers_are_only_recorded(table):
    answers = {"verified": "all", "only_disagreements": "no", "reviewers_saw_ai": "no", "trained_on_these": "no"}
    path = table(*POSITIVES, *NEGATIVES[:2])
    assert api.evaluate(path, **PLAIN, **answers)["notices"] == api.evaluate(path, **PLAIN)["notices"]
    assert "neither trained nor tuned" in methods(overview_from(path, **PLAIN, **answers), Wording())[0][0]


def test_a_saved_study_keeps_its_design_without_its_file(table, tmp_path):
    path = table(*POSITIVES, *NEGATIVES)
    first = api.evaluate(path, **BY_CALL, save=tmp_path / "s.medeval")
    path.unlink()
    assert api.evaluate(tmp_path / "s.medeval") == first


def test_the_methods_state_the_assumption_and_no_unweighted_method(table):
    text = " ".join(methods(overview_from(table(*POSITIVES, *NEGATIVES), **BY_CALL, goal="ppv=0.4"), Wording())[0])
    assert 'chosen at random within the strata of "score"' in text
    assert not any(word in text for word in ("Wilson", "DeLong", "Woolf", "exact limits", "nothing was imputed"))


@pytest.mark.parametrize("seed", range(12))
def test_any_sampled_study_gives_every_output_or_a_refusal(seed, tmp_path):
    study, say = random_sampled_study(seed), Wording()
    given = {name: each for name, each in study.options.items() if name not in ("choose", "rule_out", "rule_in")}
    overview = overview_from(study.write(tmp_path / "t.csv"), **{"threshold": 0.5} | given)
    assert " nan" not in summary(overview, say) and report(overview, say, now()).blocks
    assert workbook_bytes(sheets(overview, say)).startswith(b"PK")
    for model in json.loads(json_bytes(result_document(overview, say)))["models"]:
        for estimate in model["metrics"].values():
            limits = [estimate[key] for key in ("lower", "value", "upper") if estimate[key] is not None]
            assert limits == sorted(limits)
            assert estimate["lower"] is None or estimate["method"].startswith("weighted")


@pytest.mark.parametrize("design", [{"weight": "w"}, {"sampled_by": "a"}])
def test_a_second_model_is_not_better_for_false_alarms_that_the_sample_lacks(tmp_path, design):
    """The draw followed the first model. The second raises as many false alarms, among its negatives."""
    rows = ["1,1,1,1"] * 100 + ["0,1,1,1"] * 400 + ["0,1,0,1"] * 100 + ["0,0,0,100"] * 50
    (tmp_path / "t.csv").write_text("\n".join(["dx,a,b,w", *rows, *[",0,0,"] * 4850, *[",0,1,"] * 100]))
    (pair,) = api.evaluate(tmp_path / "t.csv", truth="dx", score=["a", "b"], **design)["comparisons"]
    assert pair["specificity"]["value"] < 0 <= pair["specificity"]["upper"]


def test_a_model_that_scored_only_the_sample_has_the_limits_of_one_that_scored_all(tmp_path):
    def sensitivity(unreviewed_score):
        parts = ((60, 0.9, 1, "up"), (40, 0.7, 0, "up"), (90, 0.2, 0, "down"), (4_410, unreviewed_score, "", "down"))
        rows = [f"{score},{truth},{band}" for count, score, truth, band in parts for _ in range(count)]
        (tmp_path / "t.csv").write_text("\n".join(["score,dx,band", *rows]))
        result = api.evaluate(tmp_path / "t.csv", **PLAIN, sampled_by="band")
        assert not codes(result) & {"rows_left_out", "unscored_cases"}
        return [result["models"][0]["metrics"][key]["lower"] for key in ("sensitivity", "auc")]

    assert sensitivity("") == pytest.approx(sensitivity(0.2))
    assert sensitivity("")[0] < 0.35  # the rule of three allows 150 misses beside the 60 found


@pytest.mark.parametrize("rest", [(), ((800, "", ""),)])
def test_strata_without_the_rest_of_the_cohort_qualify_every_verdict(table, rest):
    path = table(*POSITIVES, *NEGATIVES[:2], *rest)
    result = api.evaluate(path, **BY_CALL, goal="sensitivity=0.8")
    assert "nothing_to_weight" in codes(result) and "sampling" not in result
    assert "nothing_to_weight" in json.dumps(result["models"][0]["goals"])
    assert "nothing_to_weight" not in codes(api.evaluate(path, **BY_CALL, verified="all"))


def test_that_all_were_checked_is_contradicted_by_a_sample(table):
    assert "not_all_verified" in codes(api.evaluate(table(*POSITIVES, *NEGATIVES), **BY_CALL, verified="all"))


def test_chances_of_being_drawn_are_not_taken_for_weights_in_silence(tmp_path):
    for weights, is_doubted in (((1, 0.1), True), ((1, 10), False), ((0.4, 4), False)):
        rows = [f"{score},{truth},{weights[score < 0.5]}" for score in (0.2, 0.8) for truth in (0, 1)] * 10
        (tmp_path / "t.csv").write_text("\n".join(["score,dx,w", *rows]))
        assert ("weights_like_chances" in codes(api.evaluate(tmp_path / "t.csv", **PLAIN, weight="w"))) == is_doubted


@pytest.mark.parametrize(
    ("unsought", "mark", "undecided"), [("", "?", 3), ("NA", "?", 3), ("NA", "", 0), ("?", "?", 0)]
)
def test_a_rare_mark_in_place_of_a_truth_was_reviewed_to_no_verdict(table, unsought, mark, undecided):
    path = table(*POSITIVES, *NEGATIVES[:2], (3, 0.2, mark), (800, 0.2, unsought))
    assert api.evaluate(path, **BY_CALL, **NAMED)["sampling"]["undecided"] == undecided


def test_unreviewed_rows_without_a_patient_still_count_in_their_stratum(tmp_path):
    rows = [
        f"{score},{truth},P{place // 2}" for place, (score, truth) in enumerate([(0.9, 1), (0.2, 0), (0.2, 1)] * 20)
    ]
    (tmp_path / "t.csv").write_text("\n".join(["score,dx,patient", *rows, *["0.2,,"] * 360]))
    result = api.evaluate(tmp_path / "t.csv", **BY_CALL, patient="patient")
    assert result["models"][0]["metrics"]["sensitivity"]["value"] == pytest.approx(20 / (20 + 20 * 10))


def test_unreviewed_cases_without_a_score_are_counted_as_such_and_may_be_diseased(table):
    path = table(*POSITIVES, *NEGATIVES[:2], (90, 0.2, ""), (10, "", 0), (290, "", ""))
    result = api.evaluate(path, **BY_CALL)
    (left_out,) = (each for each in result["notices"] if each["code"] == "rows_left_out")
    assert "300 of 580" in left_out["message"]
    (model,) = result["models"]
    # None diseased among 10 of 300 allows about 75, which would be misses beside the 60 found.
    assert model["unscored"]["worst"]["sensitivity"]["lower"] < 0.5 < model["metrics"]["sensitivity"]["lower"]


@pytest.mark.parametrize(("parting", "lowest"), [(0, -3.69 / (90 + 3.69)), (8, -8 / (90 + 8))])
def test_two_models_can_differ_only_on_the_unreviewed_cases_that_they_call_differently(tmp_path, parting, lowest):
    """A count of 0 allows 3.69 cases. There are 60 + 2 × 15 diseased, and all that part could be among the misses."""
    parts = [(60, 0.9, 0.9, 1), (40, 0.7, 0.7, 0), (2, 0.3, 0.3, 1), (88, 0.2, 0.2, 0)]
    parts += [(parting, 0.2, 0.8, ""), (1_260 - parting, 0.2, 0.2, "")]
    rows = [f"{score},{other},{truth}" for count, score, other, truth in parts for _ in range(count)]
    (tmp_path / "t.csv").write_text("\n".join(["score,other,dx", *rows]))
    (pair,) = api.evaluate(tmp_path / "t.csv", **BY_CALL | {"score": ["score", "other"]})["comparisons"]
    assert (pair["sensitivity"]["value"], pair["sensitivity"]["lower"]) == pytest.approx((0, lowest), abs=1e-4)
