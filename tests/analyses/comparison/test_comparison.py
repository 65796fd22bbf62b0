import numpy as np
import pytest
from scipy import optimize, stats
from sklearn.metrics import roc_auc_score
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

from medeval_gui import api
from medeval_gui.stats.paired_proportions import tango
from medeval_gui.study.examples import CHEST_XRAY


@pytest.fixture
def cases(write):
    """Three scores, of which c lacks some; and the same rows each written three times."""
    random = np.random.default_rng(3)
    ill = np.arange(240) < 80
    scores = (random.normal(size=240) + random.normal(size=(3, 240)) + np.outer([2.2, 1.6, 2], ill)).round(1)
    scores[2, ::7] = np.nan
    rows = [f"p{n},{int(ill[n])},{','.join(map(str, scores[:, n]))},{-scores[1, n]}\n" for n in range(240)]
    head = "id,y,a,b,c,minus_b\n"
    return write(head + "".join(rows)), write(head + "".join(rows * 3), "copies.csv"), ill, scores


def test_paired_delong_is_that_of_proc():
    (pair,) = api.evaluate(CHEST_XRAY, truth="pneumonia_on_CT", score=["AI_score", "age"], threshold=[0.5, 60])[
        "comparisons"
    ]
    # pROC 1.18.0, roc.test on the rows that have both
    assert pair["n"] == 1182
    assert (pair["auc"]["lower"], pair["auc"]["upper"]) == pytest.approx((0.2901436589, 0.3893116613))


def test_each_pair_is_compared_on_its_shared_cases_and_adjusted(cases):
    path, _, ill, scores = cases
    pairs = api.evaluate(path, truth="y", score=["a", "b", "c"], threshold=1)["comparisons"]
    assert [(pair["first"], pair["second"], pair["n"]) for pair in pairs] == [
        ("a", "b", 240),
        ("a", "c", 205),
        ("b", "c", 205),
    ]
    shared = ~np.isnan(scores[2])
    areas = [roc_auc_score(ill[shared], each[shared]) for each in scores]
    assert pairs[1]["auc"]["value"] == pytest.approx(areas[0] - areas[2])
    first, second = (scores[[0, 2]] < 1)[:, shared & ~ill]
    table = [[0, (first & ~second).sum()], [(~first & second).sum(), 0]]
    assert pairs[1]["specificity"]["value"] == pytest.approx(first.mean() - second.mean())
    assert pairs[1]["specificity"]["p"] == pytest.approx(mcnemar(table).pvalue)
    for name in ("auc", "sensitivity", "specificity"):
        holm = multipletests([pair[name]["p"] for pair in pairs], method="holm")[1]
        assert [pair[name]["p_adjusted"] for pair in pairs] == pytest.approx(holm)


@pytest.mark.parametrize(("ahead", "behind", "n"), [(7, 2, 40), (0, 0, 30), (5, 0, 20), (1, 12, 13)])
def test_tangos_limits_are_where_the_score_test_rejects(ahead, behind, n):
    def statistic(gap):  # the likeliest chance of "only the second" is found numerically here
        def loss(q):
            return -stats.multinomial.logpmf([ahead, behind, n - ahead - behind], n, [q + gap, q, 1 - 2 * q - gap])

        q = optimize.minimize_scalar(loss, bounds=(max(0, -gap), (1 - gap) / 2), options={"xatol": 1e-12}).x
        return (ahead - behind - n * gap) / np.sqrt(n * (2 * q + gap * (1 - gap)))

    found = tango(ahead, behind, n, 0.95)
    assert [statistic(found.lower), statistic(found.upper)] == pytest.approx([1.959964, -1.959964], abs=1e-4)


@pytest.mark.parametrize("choice", [{"threshold": [1, -1]}, {"choose": "sensitivity=0.8"}])
def test_a_score_that_runs_the_other_way_gives_the_same_differences(cases, choice):
    upward = api.evaluate(
        cases[0], truth="y", score=["a", "b"], **{**choice, **({"threshold": 1} if "threshold" in choice else {})}
    )
    downward = api.evaluate(cases[0], truth="y", score=["a", "minus_b"], rule=["ge", "le"], **choice)
    for name in ("auc", "sensitivity", "specificity"):
        down, up = (each["comparisons"][0][name] for each in (downward, upward))
        assert down.pop("verdict") == up.pop("verdict") and down == pytest.approx(up)


def test_copies_of_a_patients_row_add_nothing(cases):
    once, thrice = (
        api.evaluate(path, truth="y", score=["a", "b"], threshold=1, patient="id")["comparisons"][0]
        for path in cases[:2]
    )
    assert (thrice["auc"]["lower"], thrice["auc"]["p"]) == pytest.approx((once["auc"]["lower"], once["auc"]["p"]))
    assert thrice["specificity"]["method"] == "bootstrap_clustered"
    assert thrice["specificity"]["lower"] == pytest.approx(once["specificity"]["lower"], abs=0.01)


def test_matched_thresholds_widen_the_interval_of_the_other_measure(cases):
    matched = api.evaluate(cases[0], truth="y", score=["a", "b"], choose="sensitivity=0.9", non_inferiority=0.05)
    found = [each["threshold"] for each in matched["models"]]
    as_fixed = api.evaluate(cases[0], truth="y", score=["a", "b"], threshold=found, prespecified="a protocol")
    wide, narrow = (each["comparisons"][0]["specificity"] for each in (matched, as_fixed))
    assert wide["value"] == pytest.approx(narrow["value"]) and wide["lower"] < narrow["lower"] - 0.03
    assert wide["non_inferior"] == (wide["lower"] > -0.05)
    assert matched["comparisons"][0]["sensitivity"]["non_inferior"] is None


def test_models_that_cannot_be_told_apart_are_not_called_equal_or_non_inferior(write, medeval):
    path = write("y,a,b\n1,9,90\n1,8,80\n1,7,70\n0,1,10\n0,2,20\n0,3,30\n")
    words = ("evaluate", path, "--truth", "y", "--score", "a", "--score", "b", "--non-inferiority", "0.1")
    (pair,) = medeval(*words, "--json", "-")[1]["comparisons"]
    assert (pair["auc"]["note"], pair["auc"]["p"]) == ("no_variance", None)
    assert not any(pair[name]["non_inferior"] for name in ("auc", "sensitivity", "specificity"))
    assert "does not mean that there is none" in medeval(*words)[1]


def test_scores_without_a_common_case_and_too_many_scores(write, medeval):
    path = write("y,a,b\n1,9,\n0,1,\n1,,8\n0,,2\n")
    assert "no case in common" in medeval("evaluate", path, "--truth", "y", "--score", "a", "--score", "b")[1]
    status, _, error = medeval("evaluate", path, "--truth", "y", *["--score", "a"] * 9)
    assert status == 2 and "At most 8" in error
