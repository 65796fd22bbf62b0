"""Short runs of tests/benchmarks/verdicts.py, where each verdict is most easily wrong, and where it should be given."""

from dataclasses import replace

import pytest
from scipy.stats import binom

from medeval_gui import api
from medeval_gui.stats.threshold_search import Aim
from tests.benchmarks.claims import ahead, differs, fell, met
from tests.benchmarks.populations import CALL, RATINGS, Design, with_auc, with_sensitivity
from tests.benchmarks.verdicts import claims, rate, required, with_point

SAMPLES = 300
RATED, FIXED = with_sensitivity(0.91, RATINGS), [1.0, 1.0]
BLIND = replace(with_auc(0.85), blind=0.06)
JUST_FALSE = {
    "met AUC, a few undetectable": (
        met,
        Design(100, 100, True),
        replace(with_auc(0.98), blind=0.05),
        1.0,
        "auc",
        0.931,
    ),
    "non-inferior version": (ahead, Design(100, 100, True, 0.98), [BLIND, with_auc(0.85)], FIXED, "auc", 0.051),
    "met, few patients with many rows": (met, Design(40, 20, True), with_sensitivity(0.9), 1.0, "sensitivity", 0.9),
    "met at 0.95 from 100": (met, Design(100, 200), with_point(0.95, 0.6), required(0.95), "specificity", 0.6),
    "met at 0.98 from 50": (met, Design(50, 200), with_point(0.98, 0.4), required(0.98), "specificity", 0.4),
    "non-inferior AUC": (ahead, Design(30, 60), [with_auc(0.93, 2), with_auc(0.98, 2)], FIXED, "auc", 0.05),
    "non-inferior, several rows": (
        *(ahead, Design(40, 10, True), [with_sensitivity(each, CALL) for each in (0.9, 0.95)]),
        *(FIXED, "sensitivity", 0.05),
    ),
    "higher than equal grades": (
        *(ahead, Design(100, 100), [with_sensitivity(0.91), RATED]),
        *([required(0.92)] * 2, "specificity"),
    ),
    "differs": (differs, Design(50, 50, True), [with_sensitivity(0.8)] * 2, 1.0, "sensitivity", True),
    "fell from Youden's threshold": (fell, [Design(30, 30), Design(300, 300)], [with_auc(0.9)] * 2, Aim(), 0.1),
}


@pytest.mark.parametrize("name", JUST_FALSE)
def test_a_claim_that_is_just_false_is_rarely_made(name):
    """The limit is 4%, or twice that for a two-sided test. 2% more allows for so few samples."""
    trial, *arguments = JUST_FALSE[name]
    assert rate(trial, arguments, most=SAMPLES) <= (0.08 if trial is differs else 0.04) + 0.02


@pytest.mark.parametrize("claim", [each for each in claims(several=False) if each.true], ids=lambda each: each.name)
def test_a_true_claim_is_mostly_made(claim):
    assert rate(claim.trial, claim.true, most=40) > 0.5


@pytest.mark.parametrize("method", ["wilson", "exact", "wald"])
@pytest.mark.parametrize("cases", [20, 33, 60])
def test_a_goal_for_a_proportion_keeps_its_level_exactly(method, cases):
    """By the binomial distribution."""
    for goal in (0.02, 0.3, 0.5, 0.7, 0.9, 0.99):
        results = (
            api.counts(tp=found, fn=cases - found, fp=1, tn=1, ci=method, goal=f"sensitivity={goal}")
            for found in range(cases + 1)
        )
        is_met = [result["models"][0]["goals"][0]["met"] for result in results]
        assert binom.pmf(range(cases + 1), cases, goal) @ is_met <= 0.04
