"""Studies from which a false conclusion is easily drawn, through the public API."""

import numpy as np
import pandas as pd
import pytest
from scipy import special, stats

from medeval_gui import api
from medeval_gui.stats.ranking import Rule, rank
from medeval_gui.stats.required_point import cases_to_reach
from medeval_gui.stats.short_threshold import short_threshold


@pytest.fixture
def table(write):
    def table(name="table.csv", **columns):
        rows = (
            ",".join("" if cell is None else str(cell) for cell in row) for row in zip(*columns.values(), strict=True)
        )
        return write("\n".join([",".join(columns), *rows]) + "\n", name)

    return table


@pytest.fixture
def reading(table):
    """150 diseased and 250 healthy: two scores, and a reader whose call and grade are cut from one impression."""
    random, ill = np.random.default_rng(5), np.arange(400) < 150
    ai, rival, impression = random.normal(size=400) * 0.7 + random.normal(size=(3, 400)) * 0.7 + 2 * ill
    grade = np.searchsorted([-0.6, 0.2, 1.1, 2.0], impression) + 1
    return table(y=ill * 1, ai=ai.round(7), rival=(rival - 0.5 * ill).round(7), reader=(grade > 3) * 1, grade=grade)


def codes(result):
    return {notice["code"] for notice in result["notices"]}


def summary(medeval, *words):
    status, text, error = medeval(*words)
    assert status in (0, 3), error
    return text


@pytest.mark.parametrize("rule", ["youden", "sensitivity=0.95", "specificity=0.99", "cost=100"])
def test_a_two_valued_score_is_never_searched(reading, rule):
    searched, typed = (
        api.evaluate(reading, truth="y", score="reader", **how)["models"][0]
        for how in ({"choose": rule}, {"threshold": 1})
    )
    assert searched["counts"] == typed["counts"] and not searched["exploratory"] and "out_of_bag" not in searched


def test_a_reader_who_calls_no_one_positive_is_not_turned_round(table):
    (model,) = api.evaluate(table(y=[1, 1, 0, 0], reader=[0] * 4), truth="y", score="reader")["models"]
    assert model["counts"] == {"tp": 0, "fn": 2, "fp": 0, "tn": 2}


@pytest.mark.parametrize("other", ["reader", "grade"])
def test_a_failed_match_concludes_nothing_and_its_offer_succeeds(reading, medeval, other):
    words = ("evaluate", reading, "--truth", "y", "--score", "ai", "--score", other, "--non-inferiority", 0.1)
    (pair,) = medeval(*words, "--choose", "sensitivity=0.9", "--json", "-")[1]["comparisons"]
    assert [(pair[key]["caveat"], pair[key]["non_inferior"]) for key in ("sensitivity", "specificity")] == [
        ("unmatched", None)
    ] * 2
    text = summary(medeval, *words, "--choose", "sensitivity=0.9")
    assert "has the higher s" not in text and "were matched" not in text
    offered = text.split("require a sensitivity of ")[1].split(". ")[0].split(".\n")[0]
    (pair,) = medeval(*words, "--choose", f"sensitivity={offered}", "--json", "-")[1]["comparisons"]
    assert (pair["sensitivity"]["caveat"], pair["specificity"]["caveat"]) == ("matched", None)


@pytest.mark.parametrize("rule", ["sensitivity=0.9", "specificity=0.8", "youden"])
def test_retyped_thresholds_are_compared_as_found_unless_they_are_declared(reading, rule):
    options = {"truth": "y", "score": ["ai", "rival"]}
    found = api.evaluate(reading, **options, choose=rule)
    printed = [each["threshold"] for each in found["choices"]["scores"]]
    typed, declared = (
        api.evaluate(reading, **options, threshold=printed, **more) for more in ({}, {"prespecified": "x"})
    )
    assert "compared_as_found" in codes(typed)
    for name in ("sensitivity", "specificity"):
        again, first = (each["comparisons"][0][name] for each in (typed, found))
        assert again["verdict"] == first["verdict"] and again["lower"] == pytest.approx(first["lower"], abs=0.02)
    assert declared["comparisons"][0]["specificity"]["method"] == "tango"


def test_a_threshold_that_was_set_to_the_others_sensitivity_is_compared_as_found(reading):
    fixed = api.evaluate(reading, truth="y", score="rival", threshold=0.3)["models"][0]["counts"]
    tuned = api.evaluate(reading, truth="y", score="ai", choose=f"sensitivity={fixed['tp'] / 150 - 1e-6}")
    options = {"truth": "y", "score": ["ai", "rival"], "threshold": [tuned["choices"]["scores"][0]["threshold"], 0.3]}
    typed, declared = api.evaluate(reading, **options), api.evaluate(reading, **options, prespecified="x")
    assert "compared_as_found" in codes(typed) and typed["comparisons"][0]["sensitivity"]["caveat"] == "matched"
    assert declared["comparisons"][0]["specificity"]["method"] == "tango"


def test_the_first_score_to_reach_it_counts_though_the_rule_would_take_one_more_case(table):
    ill, random = np.arange(240) < 40, np.random.default_rng(2)
    fixed, tuned = (random.normal(size=(2, 240)) + 1.5 * ill).round(4)
    found = int((fixed[ill] >= 0.5).sum())
    order = np.argsort(-tuned[ill])
    tuned[order[found]] = tuned[order[found - 1]] - 1e-6  # the next lower score is a diseased case's
    options = {"truth": "y", "score": ["fixed", "tuned"], "threshold": [0.5, tuned[order[found - 1]]]}
    result = api.evaluate(table(y=ill * 1, fixed=fixed, tuned=tuned), **options)
    assert [each["counts"]["tp"] for each in result["models"]] == [found, found]
    assert "compared_as_found" in codes(result)


def test_a_lead_that_a_threshold_could_buy_is_said_to_be_one(medeval, table, tmp_path):
    ill, random = np.arange(1030) < 30, np.random.default_rng(3)
    one, other = (random.normal(size=(2, 1030)) + 1.5 * ill).round(4)  # equally good
    words = ("evaluate", table(y=ill * 1, one=one, other=other), "--truth", "y", "--score", "one", "--score", "other")
    words += ("--threshold", 0.5, "--threshold", 0.9)
    typed = summary(medeval, *words, "--xlsx", tmp_path / "a.xlsx")
    declared = summary(medeval, *words, "--prespecified", "the makers")
    cautions = pd.read_excel(tmp_path / "a.xlsx", "Comparison of models", engine="calamine").dropna(subset="Caution")
    assert list(cautions["Measure"]) == ["Specificity"] and cautions["Caution"].item() in typed
    assert "other had a higher specificity than one. A lead in sensitivity or specificity alone may come" in typed
    assert "To tell, compare them at one sensitivity." in typed
    assert "other had a higher specificity than one." in declared and "A lead in" not in declared


def test_typed_thresholds_are_not_said_to_have_been_matched(medeval, reading):
    found = api.evaluate(reading, truth="y", score=["ai", "rival"], choose="sensitivity=0.9")
    scores = (("--score", each["column"], "--threshold", each["threshold"]) for each in found["choices"]["scores"])
    text = summary(medeval, "evaluate", reading, "--truth", "y", *(str(word) for each in scores for word in each))
    assert "happen to match them in sensitivity" in text and "were matched" not in text


@pytest.mark.parametrize(
    ("scores", "threshold", "rule", "shortest"),
    [
        ([0.2, 0.869887471, 0.9], 0.869887471, "gt", 0.87),
        ([0.85, 0.869887471, 0.9], 0.869887471, "ge", 0.86),
        ([0.869, 0.869887471, 0.9], 0.869887471, "ge", 0.8698),
        ([0.8, 0.869887471, 0.9], 0.869887471, "lt", 0.86),  # 0.8 itself would change sides
        ([0.2, 0.869887471, 0.95], 0.869887471, "le", 0.9),
        ([40, 53, 60], 53, "ge", 53),
        ([-3.21, -1.234, 5], -1.234, "ge", -2),
        ([1.1e-9, 3.456e-9, 9e-9], 3.456e-9, "ge", 3e-9),
        ([0.61234, 0.7, 0.9], 0.61234, "ge", 0.6),  # not 0, which is far from every score
    ],
)
def test_the_shortest_number_with_the_same_table(scores, threshold, rule, shortest):
    """Worked out by hand."""
    assert short_threshold(rank(np.array(scores, float), np.zeros(0)), float(threshold), Rule(rule)) == shortest


def test_the_limits_at_a_required_sensitivity_are_order_statistics(table):
    """With so many healthy cases that they add nothing, the limits are the specificities at two diseased scores."""
    ill, well = stats.norm.ppf((np.arange(100) + 0.5) / 100) + 2, stats.norm.ppf((np.arange(50_000) + 0.5) / 50_000)
    path = table(y=[1] * 100 + [0] * 50_000, s=np.append(ill, well).round(6))
    found = api.evaluate(path, truth="y", score="s", choose="sensitivity=0.9")["models"][0]["at_target"]["specificity"]
    # The distribution-free interval of a quantile: the 5th and the 17th lowest of 100 hold the tenth percentile.
    low, high = int(stats.binom.ppf(0.025, 100, 0.1)), int(stats.binom.ppf(0.975, 100, 0.1)) + 1
    assert (found["lower"], found["upper"]) == pytest.approx(stats.norm.cdf(ill[[low - 1, high - 1]]), abs=0.004)


def test_too_few_diseased_for_the_required_sensitivity_meet_no_goal(reading, medeval):
    assert [cases_to_reach(each, 0.95) for each in (0.9, 0.95, 0.98)] == [36, 72, 183]  # the least n with pⁿ ≤ 0.025
    words = (
        "evaluate",
        reading,
        "--truth",
        "y",
        "--score",
        "ai",
        "--choose",
        "sensitivity=0.98",
        "--goal",
        "specificity=0.01",
    )
    status, result, _ = medeval(*words, "--json", "-")
    assert status == 3 and "target_beyond_sample" in codes(result)
    assert result["models"][0]["goals"][0]["verdict"]["reason"] == "target_beyond_sample"
    text = summary(medeval, *words)
    assert "takes about 183 diseased" in text and "new patients, expect" not in text


def test_the_threshold_is_not_shaded_above_a_goal_that_is_not_met(reading):
    options = {"truth": "y", "score": "ai", "choose": "sensitivity=0.9"}
    (model,) = api.evaluate(reading, **options)["models"]
    between = (model["at_target"]["specificity"]["lower"] + model["metrics"]["specificity"]["lower"]) / 2
    (model,) = api.evaluate(reading, **options, goal=["sensitivity=0.8", f"specificity={between}"])["models"]
    assert [goal["met"] for goal in model["goals"]] == [True, False] and model["thresholds_meeting_goals"] == []


def test_five_disagreements_are_neither_a_difference_nor_none(table, medeval):
    """Tango's interval is (0.022, 0.214), and the exact p is 2 × 0.5⁵."""
    path = table(y=[1] * 50 + [0] * 50, a=[1] * 45 + [0] * 55, b=[1] * 40 + [0] * 60)
    text = summary(medeval, "evaluate", path, "--truth", "y", "--score", "a", "--score", "b")
    assert "0.100 (0.022, 0.214)" in text and "The exact test does not confirm" in text
    assert "higher sensitivity" not in text and "No difference was shown in specificity." in text


def test_a_model_that_is_far_worse_is_said_to_be(table, medeval):
    path = table(y=[1] * 50 + [0] * 50, a=[1] * 10 + [0] * 90, b=[1] * 45 + [0] * 55)
    text = summary(medeval, "evaluate", path, "--truth", "y", "--score", "a", "--score", "b", "--non-inferiority", 0.05)
    assert "a is more than 0.05 worse in sensitivity." in text and "one-sided test at 2.5%" in text


def test_a_limit_beside_a_goal_shows_its_side_everywhere(medeval):
    """Wilson's lower limit of 44 / 51 is 0.7428."""
    text = summary(medeval, "counts", "--tp", 44, "--fn", 7, "--fp", 1, "--tn", 168, "--goal", "sensitivity=0.74")
    assert "(95% CI 0.743, 0.932)" in text and "met (lower limit 0.743)" in text


def test_a_narrow_pass_on_few_cases_is_withheld_with_what_it_would_take(medeval):
    """Wald's interval of 20 / 20 has no width, but a sensitivity of 0.9 gives that in 12% of samples."""
    words = ("counts", "--tp", 20, "--fn", 0, "--fp", 5, "--tn", 50, "--ci", "wald", "--goal", "sensitivity=0.9")
    status, text, _ = medeval(*words)
    assert status == 3 and "cannot tell" in text and "about 2 times as many cases" in text  # 0.9⁴⁰ is 1.5%


def test_a_call_has_no_curve_and_is_no_model_on_any_page(reading, tmp_path, pdf_pages):
    api.evaluate(reading, truth="y", score="reader", group="grade", precision_recall=True, pdf=tmp_path / "r.pdf")
    text = " ".join(pdf_pages(tmp_path / "r.pdf"))
    assert "reader called" in text
    assert not any(phrase in text for phrase in ("The model found", "Model:", "under the ROC", "DeLong", "AUC ("))


def test_a_case_control_sample_meets_no_predictive_goal_without_a_prevalence():
    counts = {"tp": 90, "fn": 10, "fp": 8, "tn": 92, "case_control": True, "goal": "ppv=0.8"}
    unstated, stated = (api.counts(**counts, **more)["models"][0]["goals"][0] for more in ({}, {"prevalence": 0.6}))
    assert (unstated["met"], unstated["verdict"]["reason"], stated["met"]) == (False, "needs_prevalence", True)


def test_a_goal_that_cannot_be_judged_quotes_no_limit(medeval):
    counts = ("--tp", 90, "--fn", 10, "--fp", 8, "--tn", 92)
    assert "PPV ≥ 0.8: cannot tell. In a case" in medeval("counts", *counts, "--case-control", "--goal", "ppv=0.8")[1]


def test_a_case_control_sample_is_calibrated_at_the_stated_prevalence(table):
    """Its scores are the true risks at a prevalence of 5%: Bayes' rule for N(0, 1) against N(1.5, 1)."""
    marker, ill = np.random.default_rng(1).normal(size=4000) + 1.5 * (np.arange(4000) < 2000), np.arange(4000) < 2000
    risk = special.expit(special.logit(0.05) + 1.5 * marker - 1.5**2 / 2).round(6)
    options = {"truth": "y", "score": "risk", "threshold": 0.1, "case_control": True, "calibration": True}
    path = table(y=ill * 1, risk=risk)
    found = api.evaluate(path, **options, prevalence=0.05)["models"][0]["calibration"]
    for name, right in (("observed_expected", 1), ("intercept", 0), ("slope", 1)):
        assert found[name]["lower"] < right < found[name]["upper"]
    held = [point["observed"]["lower"] < point["predicted"] < point["observed"]["upper"] for point in found["points"]]
    assert len(held) == 10 and sum(held) >= 9
    benefit = 0.05 * (risk[ill] >= 0.1).mean() - 0.95 * (risk[~ill] >= 0.1).mean() / 9
    assert found["net_benefit"]["value"] == pytest.approx(benefit)
    withheld = api.evaluate(path, **options)["models"][0]["calibration"]
    assert withheld["slope"] == found["slope"] and withheld["points"] == []
    assert {withheld[name]["note"] for name in ("brier", "intercept", "net_benefit")} == {"needs_prevalence"}


def test_a_net_benefit_below_zero_is_no_number_of_cases(table, medeval):
    path = table(y=[1, 1, 0, 0, 0, 1, 0, 0], p=[0.95, 0.5, 0.2, 0.1, 0.3, 0.92, 0.6, 0.05])
    text = summary(medeval, "evaluate", path, "--truth", "y", "--score", "p", "--threshold", 0.9, "--calibration")
    assert "is worth 25.0 true positives per 100 cases, and treating everyone does more harm" in text  # 2 of 8


@pytest.mark.parametrize("joined", [False, True])
def test_truths_that_follow_the_call_are_noticed_and_qualify_a_goal(table, joined):
    random, ill = np.random.default_rng(2), np.arange(1000) < 200
    score = (random.normal(size=1000) + 1.7 * ill).round(4)

    def evaluated(known):
        options = {"truth": "y", "score": "s", "threshold": 1, "prespecified": "x", "goal": "sensitivity=0.6"}
        if not joined:
            return api.evaluate(table(y=np.where(known, ill * 1, None), s=score), **options)
        truths = table("truths.csv", case=[f"c{n}" for n in np.flatnonzero(known)], y=ill[known] * 1)
        return api.evaluate(
            table(case=[f"c{n}" for n in range(1000)], s=score), join=[{"table": truths, "on": "case"}], **options
        )

    biased, fair = evaluated((score >= 1) | (random.random(1000) < 0.1)), evaluated(random.random(1000) < 0.4)
    assert "verification_depends_on_call" in codes(biased) - codes(fair)
    provisos = [each["models"][0]["goals"][0]["verdict"]["provisos"] for each in (biased, fair)]
    assert provisos == [["verification_depends_on_call"], []]


def test_a_filter_on_the_score_is_noticed_and_qualifies_a_goal(reading, medeval):
    words = ("evaluate", reading, "--truth", "y", "--score", "ai", "--threshold", 1, "--goal", "sensitivity=0.7")
    text = summary(medeval, *words, "--prespecified", "x", "--where", "ai>=0.5")
    assert "filtered by the score ai" in text and "met, but among cases that were filtered by score" in text
    assert "filtered by" not in summary(medeval, *words, "--where", "grade>=2")


@pytest.mark.parametrize("level", [0.95, 0.9999])
@pytest.mark.parametrize("patients", ["AAAB", "AAAA", "ABCC"])
def test_one_or_two_patients_in_a_class_give_a_readable_result(table, medeval, tmp_path, patients, level):
    path = table(id=[*patients, *"DDEFGH"], y=[1] * 4 + [0] * 6, p=[0.9, 0.3, 0.8, 0.7, 0.6, 0.1, 0.2, 0.4, 0.75, 0.15])
    words = ("evaluate", path, "--truth", "y", "--score", "p", "--threshold", 0.5, "--patient", "id", "--level", level)
    more = ("--prevalence", 0.1, "--goal", "ppv=0.1", "--partial-auc", "specificity=0.5:1")
    more += ("--calibration",) if len(set(patients)) > 1 else ()
    assert max(map(len, summary(medeval, *words, *more, "--xlsx", tmp_path / "all.xlsx").split())) < 16


def test_scores_next_to_zero_have_a_calibration_with_its_reasons(table, medeval):
    path = table(y=[1, 1, 0, 0, 1, 0], p=[f"{n}e-320" for n in (4, 2, 3, 1, 6, 5)])
    assert "expect next to no disease" in summary(
        medeval, "evaluate", path, "--truth", "y", "--score", "p", "--calibration"
    )


def test_what_is_needed_to_repeat_a_study_is_in_its_report(table, tmp_path, pdf_pages):
    path = table(y=[1, 1, 0, 0, 1, 0], s=[0.9, 0.4, 0.5, 0.1, "failed", 0.2])
    options = {"goal": "sensitivity=0.77", "partial_auc": "specificity=0.65:1", "text_is_missing": True}
    api.evaluate(path, truth="y", score="s", **options, pdf=tmp_path / "r.pdf")
    record = " ".join(pdf_pages(tmp_path / "r.pdf")).split("To repeat this evaluation")[1]
    assert all(fact in record for fact in ("Sensitivity ≥ 0.77", "Specificity 0.65 – 1", "Other text among the scores"))


def test_the_middle_score_of_a_finding_with_one_class_meets_no_goal(table):
    path = table(Mass=[0] * 40, prob_Mass=np.arange(40) / 40, Edema=[0, 1] * 20, prob_Edema=np.arange(40) / 40)
    result = api.evaluate(path, finding=["Mass=prob_Mass", "Edema=prob_Edema"], goal="Mass:specificity=0.1")
    (goal,) = result["findings"][0]["models"][0]["goals"]
    assert (goal["met"], goal["verdict"]["reason"]) == (False, "no_threshold")


def test_a_model_that_fails_on_the_difficult_cases_is_not_better_than_its_copy(table):
    random, ill = np.random.default_rng(3), np.arange(600) < 300
    score = (random.normal(size=600) + 2 * ill).round(5)
    path = table(y=ill * 1, a=score, b=np.where(ill & (score < 1.5) & (random.random(600) < 0.8), None, score))
    result = api.evaluate(path, truth="y", score=["b", "a"], choose="sensitivity=0.9", goal="sensitivity=0.8")
    assert result["comparisons"][0]["specificity"]["caveat"] == "unmatched"
    assert "unscored_cases" in result["models"][0]["goals"][0]["verdict"]["provisos"]


def test_a_score_that_must_call_everyone_positive_is_not_matched(table):
    random, ill = np.random.default_rng(3), np.arange(200) < 100
    a, b = (random.normal(size=(2, 200)) + 3 * ill).round(5)
    path = table(y=ill * 1, a=np.where(np.arange(200) < 14, -9, a), b=b)
    (pair,) = api.evaluate(path, truth="y", score=["a", "b"], choose="sensitivity=0.9")["comparisons"]
    assert pair["specificity"]["caveat"] == "unmatched"


def test_forty_cases_cannot_exclude_that_one_in_twenty_is_undetectable(table):
    """They lack such a case in 13% of samples, and each would cost the AUC its whole share."""
    random, ill = np.random.default_rng(3), np.arange(80) < 40
    a, b = (random.normal(size=80) + 0.1 * random.normal(size=(2, 80)) + 2 * ill).round(5)
    narrow, wide = (
        api.evaluate(table(y=ill * 1, a=a, b=b), truth="y", score=["a", "b"], non_inferiority=margin)["comparisons"][0][
            "auc"
        ]
        for margin in (0.05, 0.1)
    )
    assert narrow["lower"] > -0.05 and (narrow["non_inferior"], wide["non_inferior"]) == (None, True)


def test_a_filter_that_follows_the_score_is_noticed_by_its_effect(table):
    random, ill = np.random.default_rng(2), np.arange(1000) < 200
    score = (random.normal(size=1000) + 1.7 * ill).round(4)
    biopsy = (score >= 1) | (random.random(1000) < 0.1)
    path = table(
        all=ill * 1,
        y=np.where(biopsy, ill * 1, None),
        s=score,
        flag=(score > 0) * 1,
        biopsy=biopsy * 1,
        site=np.arange(1000) % 2,
    )
    noticed = [
        codes(api.evaluate(path, truth=truth, score="s", where=f"{column}=1"))
        & {"filter_on_score", "verification_depends_on_call"}
        for truth, column in (("y", "biopsy"), ("all", "flag"), ("all", "site"))
    ]
    assert noticed == [{"verification_depends_on_call"}, {"filter_on_score"}, set()]


def test_a_group_that_is_too_small_to_test_is_named_if_it_clearly_lags(table, medeval):
    group, ill = ["A", "B"] * 100 + ["C"] * 18, np.append(np.arange(200) < 100, np.arange(18) < 9)
    found = np.where(ill, (np.arange(218) % 10 > 1) & (np.arange(218) < 200), 0)
    path = table(id=[0, 0, *range(1, 217)], g=group, y=ill * 1, s=found)
    text = summary(medeval, "evaluate", path, "--truth", "y", "--score", "s", "--group", "g", "--patient", "id")
    assert "By g: In C, the whole interval of sensitivity lies below" in text and "No difference was shown" not in text


def test_a_call_meets_no_goal_for_an_auc(reading):
    (goal,) = api.evaluate(reading, truth="y", score="reader", goal="auc=0.6")["models"][0]["goals"]
    assert (goal["met"], goal["verdict"]["reason"]) == (False, "call")


def test_page_one_gives_a_case_control_samples_ppv_only_as_recruited(tmp_path, pdf_pages):
    api.counts(tp=90, fn=10, fp=8, tn=92, case_control=True, prevalence=0.02, goal="ppv=0.8", pdf=tmp_path / "r.pdf")
    first = pdf_pages(tmp_path / "r.pdf")[0]
    assert "Disease was present" not in first and "PPV* as recruited 0.92" in first  # 90 / 98
    assert "Goal not met: PPV at a prevalence of 2%" in first
