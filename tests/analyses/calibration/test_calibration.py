import numpy as np
import pytest
import statsmodels.api as sm
from scipy import special, stats
from sklearn.metrics import brier_score_loss

from medeval_gui import api
from medeval_gui.stats.calibration import logits, smooth_curve
from medeval_gui.study.examples import CHEST_XRAY


@pytest.fixture
def risks(write):
    random = np.random.default_rng(5)
    patient = random.integers(150, size=600)
    logit = random.normal(size=600) + random.normal(size=150)[patient]
    ill = (random.random(150)[patient] < special.expit(0.7 * logit - 0.4)).astype(int)
    risk = special.expit(logit)
    return (
        write("id,y,s\n" + "".join(f"p{a},{b},{c}\n" for a, b, c in zip(patient, ill, risk, strict=True))),
        patient,
        ill,
        risk,
    )


def calibration(path, **choices):
    return api.evaluate(path, truth="y", score="s", threshold=0.3, calibration=True, **choices)["models"][0][
        "calibration"
    ]


@pytest.mark.parametrize("clustered", [False, True])
def test_intercept_and_slope_are_those_of_statsmodels(risks, clustered):
    path, patient, ill, risk = risks
    found, logit, patients = (
        calibration(path, patient="id" if clustered else None),
        special.logit(risk),
        len(set(patient)),
    )
    how = {"cov_type": "cluster", "cov_kwds": {"groups": patient, "use_correction": False}} if clustered else {}
    quantile = (
        stats.t.ppf(0.975, patients - 1) * (patients / (patients - 1)) ** 0.5 if clustered else stats.norm.ppf(0.975)
    )
    for name, design, offset in (("intercept", np.ones(600), logit), ("slope", sm.add_constant(logit), None)):
        fit = sm.GLM(ill, design, sm.families.Binomial(), offset=offset).fit(tol=1e-12, **how)
        expected = fit.params[-1], fit.params[-1] - quantile * fit.bse[-1]
        assert (found[name]["value"], found[name]["lower"]) == pytest.approx(expected, abs=1e-6)


def test_the_other_measures_follow_their_definitions(risks):
    path, _, ill, risk = risks
    found = calibration(path)
    assert found["brier"]["value"] == pytest.approx(brier_score_loss(ill, risk))
    assert found["observed_expected"]["value"] == pytest.approx(ill.sum() / risk.sum())
    worth = (risk >= 0.3) * np.where(ill, 1, -0.3 / 0.7)
    benefit = found["net_benefit"]
    assert (benefit["lower"], benefit["upper"]) == pytest.approx(
        tuple(stats.ttest_1samp(worth, 0).confidence_interval()), abs=0.001
    )  # with 600 cases, the interval that is recovered from Wilson's is next to the t interval
    lowest = np.argsort(risk)[:60]
    assert len(found["points"]) == 10 and found["points"][0]["observed"]["value"] == pytest.approx(ill[lowest].mean())


def test_the_smooth_curve_finds_a_bend():
    random = np.random.default_rng(1)
    risk = random.uniform(0.02, 0.98, 40_000)
    curve = smooth_curve(logits(risk), (random.random(40_000) < risk**2) * 1.0, None, 0.95)
    assert curve.observed == pytest.approx(curve.predicted**2, abs=0.02)


def test_scores_of_0_and_1_are_kept_and_separation_is_said(write):
    path = write("y,s\n1,0\n0,0\n0,0.2\n1,0.6\n1,1\n0,0.4\n")
    result = api.evaluate(path, truth="y", score="s", calibration=True)
    assert result["models"][0]["calibration"]["brier"]["value"] == pytest.approx((1 + 0.04 + 0.16 + 0.16) / 6)
    assert "certain_probabilities" in {notice["code"] for notice in result["notices"]}
    slope = calibration(write("y,s\n0,0.1\n0,0.2\n1,0.6\n1,0.7\n"))["slope"]
    assert (slope["value"], slope["note"]) == (None, "separated")


@pytest.mark.parametrize(
    ("choices", "code"),
    [
        ({"score": "age"}, "not_probabilities"),
        ({"score": "AI_score", "rule": "le"}, "probability_points_down"),
        ({"score": "AI_score", "agreement": True}, "calibration_needs_truth"),
    ],
)
def test_what_is_no_probability_of_disease_is_refused(choices, code):
    with pytest.raises(api.InputError) as refusal:
        api.evaluate(CHEST_XRAY, truth="pneumonia_on_CT", calibration=True, **choices)
    assert refusal.value.code == code
