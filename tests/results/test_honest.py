"""Found and declared thresholds, prevalence, patients, goals and resampling, through the public API."""

import math
from collections import Counter

import numpy as np
import pytest
from scipy import special, stats
from sklearn.metrics import roc_auc_score
from statsmodels.stats.proportion import proportion_confint

from medeval_gui import api
from medeval_gui.study.examples import CHEST_XRAY, FIFTEEN_PATIENTS

VISITS = "patient_id,truth,score\nA,0,0.1\nA,1,0.7\nA,0,\nB,0,0.6\nB,0,0.2\nC,1,0.3\nD,0,\n,1,0.9\n"
XRAY = {"truth": "pneumonia_on_CT", "score": "AI_score"}
FIFTEEN = ("evaluate", FIFTEEN_PATIENTS, "--truth", "truth", "--score", "score")


def codes(result):
    return {notice["code"] for notice in result["notices"]}


def bounded(estimate):
    return estimate["value"], estimate["lower"], estimate["upper"]


def xray_rows():
    rows = [line.split(",")[-2:] for line in CHEST_XRAY.read_text().split()[1:]]
    return [(truth == "yes", float(score) if score else None) for truth, score in rows if truth]


def test_predictive_values_follow_mercaldos_logit_formulas():
    found, cleared, prevalence, z = 240 / 418, 288 / 375, 0.03, stats.norm.ppf(0.975)
    converted = api.counts(tp=240, fn=178, fp=87, tn=288, prevalence=prevalence)["models"][0]["at_prevalence"]
    for name, odds, variance in (
        (
            "ppv",
            found * prevalence / (1 - cleared) / (1 - prevalence),
            (1 - found) / found / 418 + cleared / (1 - cleared) / 375,
        ),
        (
            "npv",
            cleared * (1 - prevalence) / (1 - found) / prevalence,
            found / (1 - found) / 418 + (1 - cleared) / cleared / 375,
        ),
    ):
        assert bounded(converted[name]) == pytest.approx(
            special.expit(math.log(odds) + np.array([0, -z, z]) * variance**0.5)
        )


def test_a_zero_cell_leaves_the_predictive_value_uncertain():
    value, lower, upper = bounded(
        api.counts(tp=20, fn=5, fp=0, tn=40, prevalence=0.01)["models"][0]["at_prevalence"]["ppv"]
    )
    # 0 of 40 allows a false positive rate near 9%, at which 1% prevalence gives a PPV near 8%.
    assert value == upper == 1 and 0.05 < lower < 0.12


def test_a_found_threshold_gets_its_spread_and_a_lower_expectation_and_the_seed_fixes_them():
    first, again, other = (
        api.evaluate(FIFTEEN_PATIENTS, truth="truth", score="score", seed=seed)["models"][0] for seed in (3, 3, 4)
    )
    assert first == again and first["out_of_bag"] != other["out_of_bag"] and first["exploratory"]
    apparent, expected = (
        sum(part[name]["value"] for name in ("sensitivity", "specificity"))
        for part in (first["metrics"], first["out_of_bag"])
    )
    assert expected < apparent - 0.1 and first["threshold_spread"]["lower"] < first["threshold_spread"]["upper"]


def test_specificity_at_a_required_sensitivity_allows_for_the_search():
    (model,) = api.evaluate(CHEST_XRAY, **XRAY, choose="sensitivity=90%")["models"]
    fixed, searched = bounded(model["metrics"]["specificity"]), bounded(model["at_target"]["specificity"])
    assert model["metrics"]["sensitivity"]["value"] >= 0.9 and searched[0] == fixed[0]
    assert searched[2] - searched[1] > 2 * (fixed[2] - fixed[1])


def test_a_cost_is_weighed_at_the_stated_prevalence():
    rare, common = (
        api.evaluate(CHEST_XRAY, **XRAY, choose="cost=1", prevalence=share)["models"][0] for share in (0.01, 0.5)
    )
    assert rare["threshold"] > common["threshold"] == api.evaluate(CHEST_XRAY, **XRAY)["models"][0]["threshold"]


def test_the_bootstrap_agrees_with_scipys_and_its_band_holds_the_curve():
    ill, well = (
        np.array([score for truth, score in xray_rows() if truth == side and score is not None])
        for side in (True, False)
    )
    peer = stats.bootstrap(
        (ill, well),
        lambda a, b: roc_auc_score([1] * len(a) + [0] * len(b), [*a, *b]),
        n_resamples=500,
        method="percentile",
        rng=1,
    )
    (model,) = api.evaluate(CHEST_XRAY, **XRAY, threshold=0.5, auc_ci="bootstrap", roc_band=True)["models"]
    assert bounded(model["metrics"]["auc"])[1:] == pytest.approx(tuple(peer.confidence_interval), abs=0.004)
    band, at_a_tenth = model["roc_band"], (ill > np.quantile(well, 0.9)).mean()
    assert band["false_positive_rate"][20] == 0.1 and band["lower"][20] < at_a_tenth < band["upper"][20]


def test_copies_of_a_row_add_no_certainty_once_the_patient_is_named(write):
    lines = CHEST_XRAY.read_text().splitlines()
    copies = write("\n".join([lines[0], *lines[1:] * 4]))
    options = {**XRAY, "threshold": 0.5, "auc_ci": "bootstrap"}
    assert "repeated_ids" in codes(api.evaluate(copies, **XRAY, threshold=0.5))
    (once,), (named,) = (
        api.evaluate(CHEST_XRAY, **options)["models"],
        api.evaluate(copies, **options, patient="case_id")["models"],
    )
    assert named["patients"]["all"] == sum(once["counts"].values())
    for name in once["metrics"].keys() - {"average_precision"}:
        assert bounded(named["metrics"][name]) == pytest.approx(bounded(once["metrics"][name]), rel=0.01)


@pytest.mark.parametrize(
    ("how", "rule", "expected"),
    [
        ("first", "ge", (0, 1, 1, 1)),  # A healthy 0.1, B healthy 0.6, C diseased 0.3
        ("last", "ge", (0, 1, 0, 1)),  # A's last row has no score, B healthy 0.2
        ("highest", "ge", (1, 1, 1, 0)),  # A diseased 0.7, B 0.6
        ("highest", "le", (2, 0, 1, 0)),  # A diseased 0.1, B 0.2
        ("mean", "ge", (1, 1, 1, 0)),  # A and B both 0.4, at the threshold
    ],
)
def test_one_row_for_each_patient(write, how, rule, expected):
    result = api.evaluate(
        write(VISITS), truth="truth", score="score", threshold=0.4, rule=rule, patient="patient_id", per_patient=how
    )
    assert tuple(result["models"][0]["counts"].values()) == expected
    excluded = {part["reason"]: part["count"] for part in result["rows"]["excluded"]}
    assert excluded == {"score_missing": 2 if how == "last" else 1, "patient_missing": 1, "same_patient": 3}
    assert ("rows_differ_by_class" in codes(result)) == (how in ("highest", "mean"))


def test_cases_without_a_score_give_a_worst_and_a_best_case():
    (model,) = api.evaluate(CHEST_XRAY, **XRAY, threshold=0.5)["models"]
    seen = Counter((truth, None if score is None else score >= 0.5) for truth, score in xray_rows())
    healthy = sum(count for (truth, _), count in seen.items() if not truth)
    assert seen[False, None] and model["unscored"]["healthy"] == seen[False, None]
    assert model["unscored"]["worst"]["specificity"]["value"] == seen[False, False] / healthy
    assert model["unscored"]["best"]["specificity"]["value"] == 1 - seen[False, True] / healthy


def test_goals_are_judged_on_the_lower_limit_and_set_the_exit_status(medeval):
    words = ("counts", "--tp", 44, "--fn", 7, "--fp", 1, "--tn", 168, "--goal")  # sensitivity 0.86, lower limit 0.7428
    assert [medeval(*words, f"sensitivity={minimum}")[0] for minimum in (0.74, 0.75)] == [0, 3]
    assert "not proven (lower limit 0.74)" in medeval(*words, "sensitivity=0.743")[1]
    assert medeval(*words, "ppv=0.8")[0] == 0 and medeval(*words, "ppv=0.8", "--prevalence", "1%")[0] == 3


def test_the_shaded_thresholds_are_exactly_those_that_meet_all_goals(write):
    random = np.random.default_rng(2)
    ill, well = random.normal(2, 1, 2000).round(5), random.normal(0, 1, 2000).round(5)
    table = write("truth,score\n" + "".join(f"{truth},{x}\n" for truth, side in ((1, ill), (0, well)) for x in side))
    every = np.unique([*ill, *well])
    rights = (ill >= every[:, None]).sum(1), (well < every[:, None]).sum(1)
    passing = every[np.all([proportion_confint(k, 2000, method="wilson")[0] >= 0.75 for k in rights], axis=0)]
    result = api.evaluate(
        table, truth="truth", score="score", threshold=1, goal=["sensitivity=0.75", "specificity=0.75"]
    )
    assert result["models"][0]["thresholds_meeting_goals"] == [[passing[0], passing[-1]]]


def test_only_a_given_threshold_can_be_declared_and_the_report_says_by_whom(medeval, tmp_path, pdf_pages):
    assert (
        medeval(*FIFTEEN, "--prespecified", "x")[0]
        == medeval(*FIFTEEN, "--prespecified", "x", "--choose", "youden")[0]
        == 2
    )
    words = (
        *FIFTEEN,
        "--threshold",
        0.5,
        "--goal",
        "sensitivity=0.4",
        "--prevalence",
        "10%",
        "--pdf",
        tmp_path / "r.pdf",
    )
    medeval(*words)
    first, *rest = pdf_pages(tmp_path / "r.pdf")
    assert "with a proviso" in first and "is exploratory" in first and "At a prevalence of 10%" in first
    assert "Found: 86" in " ".join(rest) and "Falsely alarmed: 225" in " ".join(rest)  # 100 × 6/7 and 900 × 2/8
    medeval(*words, "--prespecified", "Protocol 2")
    first = pdf_pages(tmp_path / "r.pdf")[0]
    assert "declared by the author (source: Protocol 2)" in first and "exploratory" not in first


def test_agreement_is_not_called_accuracy(medeval, tmp_path, pdf_pages):
    _, result, _ = medeval(*FIFTEEN, "--agreement", "--json", "-", "--pdf", tmp_path / "r.pdf")
    assert set(result["models"][0]["metrics"]) == {"sensitivity", "specificity", "accuracy", "auc"}
    first = pdf_pages(tmp_path / "r.pdf")[0].lower()
    assert "positive % agreement" in first and not any(
        word in first for word in ("sensitivity", "ppv", "true positive")
    )


def test_a_case_control_samples_predictive_values_are_flagged():
    assert "case_control" in codes(api.counts(tp=80, fn=20, fp=30, tn=70, case_control=True))


def test_the_table_of_all_thresholds(medeval, tmp_path):
    medeval(*FIFTEEN, "--thresholds", tmp_path / "all.csv")
    rows = [line.split(",") for line in (tmp_path / "all.csv").read_text(encoding="utf-8-sig").splitlines()]
    assert len(rows) == 17 and rows[8][:3] + rows[8][5:] == ["0.5", repr(6 / 7), "0.75", "6", "1", "2", "6"]


@pytest.mark.parametrize(
    "words",
    [
        ("--choose", "sensitivity=90"),
        ("--choose", "cost"),
        ("--choose", "best"),
        ("--prevalence", "3"),
        ("--goal", "sensitivity"),
        ("--goal", "f1=0.5"),
        ("--goal", "npv=80"),
        ("--seed", "-1"),
        ("--patient", "truth"),
        ("--per-patient", "first"),
        ("--agreement", "--prevalence", "0.1"),
    ],
)
def test_impossible_options_are_refused(medeval, words):
    status, _, error = medeval(*FIFTEEN, *words)
    assert status == 2 and error.startswith("medeval: ")


def test_a_goal_is_judged_on_the_interval_that_allows_for_the_search():
    model = api.evaluate(CHEST_XRAY, **XRAY, choose="sensitivity=0.9")["models"][0]
    searched, fixed = model["at_target"]["specificity"]["lower"], model["metrics"]["specificity"]["lower"]
    assert searched < fixed
    between = f"specificity={(searched + fixed) / 2}"
    assert not api.evaluate(CHEST_XRAY, **XRAY, choose="sensitivity=0.9", goal=between)["models"][0]["goals"][0]["met"]


@pytest.mark.parametrize(("case", "score"), [("worst", "0"), ("best", "1")])
def test_the_worst_and_best_case_count_the_patients_of_unscored_rows(write, case, score):
    rows = "id,y,s\n" + "".join(f"p{n},{n % 2},0.{n % 7 + 2}\n" for n in range(80))
    choices = {"truth": "y", "score": "s", "patient": "id", "threshold": 0.5}
    lacking = "".join(f"q{n % 5},1,{{score}}\n" for n in range(60))
    found = api.evaluate(write(rows + lacking.format(score="")), **choices)["models"][0]["unscored"][case]
    filled = api.evaluate(write(rows + lacking.format(score=score)), **choices)["models"][0]["metrics"]
    assert bounded(found["sensitivity"]) == pytest.approx(bounded(filled["sensitivity"]))  # as if they were typed in


def test_resamples_of_a_few_patients_give_no_interval_of_their_own(write):
    path = write("id,y,s\na,1,.9\na,1,.4\nb,0,.5\nb,0,.1\nc,1,.7\nc,0,.3\nd,1,.2\nd,0,.6\n")
    auc = api.evaluate(path, truth="y", score="s", patient="id", auc_ci="bootstrap")["models"][0]["metrics"]["auc"]
    assert auc["method"] == "logit_clustered" and auc["lower"] < auc["value"] < auc["upper"]


def test_a_rule_that_cannot_apply_to_a_call_is_said(write):
    path = write("y,s\n1,positive\n1,negative\n0,negative\n")
    assert "call_has_no_threshold" in codes(api.evaluate(path, truth="y", score="s", choose="sensitivity=0.9"))


def test_a_small_predictive_value_prints_inside_its_interval(medeval):
    words = ("counts", "--tp", 92, "--fn", 28, "--fp", 38, "--tn", 82, "--prevalence", 0.0025)
    assert "PPV 0.006 (95% CI 0.005, 0.008)" in medeval(*words)[1]  # Mercaldo's formulas: 0.0060 (0.0046, 0.0080)


@pytest.mark.parametrize("as_calls", [False, True])
@pytest.mark.parametrize("shift", [0, 60])
def test_a_goal_that_guessing_would_meet_comes_with_a_caution(write, shift, as_calls):
    """Without a shift both classes have the very same scores, so the AUC is 0.5."""
    scores = [(ill, score + ill * shift) for ill in (0, 1) for score in range(200)]
    rows = "".join(f"{ill},{int(score >= 10) if as_calls else score}\n" for ill, score in scores)
    found = api.evaluate(write("y,s\n" + rows), truth="y", score="s", threshold=1, goal="sensitivity=0.9")
    assert ("like_chance" in codes(found)) == (not shift)


@pytest.mark.parametrize(("shift", "is_told"), [(1, False), (6, True)])
def test_few_cases_that_overlap_widely_are_not_said_to_overlap_little(write, shift, is_told):
    """Of eight and eight, the AUCs are 39.5 / 64 and 62 / 64."""
    rows = "".join(f"{ill},{score + ill * shift}\n" for ill in (0, 1) for score in range(8))
    assert ("auc_few_overlaps" in codes(api.evaluate(write("y,s\n" + rows), truth="y", score="s"))) == is_told


def test_a_goal_that_is_met_by_calling_nearly_everyone_positive_has_a_notice(write):
    rows = "".join(f"{ill},{score + ill * 60}\n" for ill in (0, 1) for score in range(200))
    scored = api.evaluate(write("y,s\n" + rows), truth="y", score="s", threshold=1, goal="sensitivity=0.9")
    counted = api.counts(tp=190, fn=10, fp=380, tn=20, goal="sensitivity=0.8")  # 0.95 + 0.05 = 1
    assert "threshold_like_chance" in codes(scored) and "like_chance" in codes(counted)


def test_the_notice_of_chance_is_on_page_one_however_many_models_meet_the_goal(write, tmp_path, pdf_pages):
    rows = "".join(f"{ill},{at},{at + 60 * ill},{at + 90 * ill},{at - ill}\n" for ill in (0, 1) for at in range(200))
    options = {"score": list("abcd"), "threshold": 1, "goal": "sensitivity=0.9", "pdf": tmp_path / "report.pdf"}
    api.evaluate(write("y,a,b,c,d\n" + rows), truth="y", **options)
    assert "better than chance at telling" in pdf_pages(tmp_path / "report.pdf")[0]
