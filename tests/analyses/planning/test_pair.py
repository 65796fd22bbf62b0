"""Plans of two products against a published example, a sum over every table, and the real comparison."""

import numpy as np
import pytest
from scipy.stats import multinomial, norm

from medeval_gui.analyses.comparison.differences import fixed_share_difference
from medeval_gui.analyses.comparison.pairs import Difference
from medeval_gui.analyses.planning.pair import pair_answer, pair_power, pair_size
from medeval_gui.results.verdict import Outcome
from medeval_gui.stats.paired_power import paired_power
from medeval_gui.stats.paired_power_auc import area_correlation, cautious_variance
from tests.benchmarks.planned_power import Setting, planned, reached

SAMPLES = 400
NOISE = 0.06  # three standard errors of a share near 0.8


def test_the_published_power_and_size_of_the_exact_mcnemar_test(medeval):
    """The example of `power.exact.mcnemar` in the R package pwrss: discordant shares of 0.2 and 0.1 have a power of
    0.373 with 100 pairs, and 80% takes 249 pairs, which have 0.801."""
    assert paired_power(0.1, 0.3, 100, 0, 0.95) == pytest.approx(0.373, abs=5e-4)
    words = "--sensitivity", 0.55, "--comparator", 0.45, "--disagreement", "30%", "--prevalence", 0.25
    status, result, _ = medeval("plan", *words, "--json")
    assert (status, result["positives"], result["total"], result["method"]) == (0, 249, 4 * 249, "tango")
    assert result["power_reached"] == pytest.approx(0.801, abs=5e-4)
    assert {"disagreement": 0.3, "total": 996, "positives": 249, "negatives": 747, "patients": 996} in result[
        "by_likeness"
    ]


@pytest.mark.parametrize("level", [0.5, 0.95, 0.9999])
@pytest.mark.parametrize("margin", [0, 0.1, 0.5])
def test_the_power_is_the_sum_over_every_table_that_gets_the_verdict(margin, level):
    n, shown = 45, []
    for ahead in range(n + 1):
        for behind in range(n + 1 - ahead):
            table = ahead, behind, n - ahead - behind
            tested = fixed_share_difference(np.repeat(np.int8([1, -1, 0]), table), level)
            found = Difference(tested, tested.p, None, 1 - level, True)
            if (found.non_inferior(margin) if margin else found.higher()).outcome is Outcome.ABOVE:
                shown.append(table)
    for first, second in ((0.3, 0.05), (0.2, 0), (0.04, 0.06), (0.7, 0.3), (0, 0.02), (0, 0)):
        expected = multinomial.pmf(shown, n, [first, second, 1 - first - second]).sum()
        assert paired_power(first - second, first + second, n, margin, level) == pytest.approx(expected, abs=1e-6)


def test_products_that_never_disagree():
    """Tango's lower limit is then −z² / (n + z²), which is above −0.05 from n > 19 z² = 72.99."""
    assert pair_size(planned("sensitivity", 0.9, 0.9, 0.05, 0.0)).positives == 73


def test_the_correlation_of_two_areas_is_that_of_their_placements():
    """A diseased case's placement is the share of the healthy below it; the diseased have 80% of the variance."""
    noise = np.random.default_rng(3).multivariate_normal([0, 0], [[1, 0.6], [0.6, 1]], 200_000)
    placements = norm.cdf((norm.ppf([0.9, 0.8]) + 0.8**0.5 * noise) / 0.2**0.5)
    assert area_correlation(0.9, 0.8, 0.6) == pytest.approx(np.corrcoef(placements.T)[0, 1], abs=0.01)


def test_the_variance_is_that_of_normal_scores_with_twice_the_spread():
    """Of 4,000 simulated AUCs, whose variance has a standard error of about 2%."""
    random = np.random.default_rng(3)
    diseased, healthy = random.normal(norm.ppf(0.8) * 5**0.5, 2, (4000, 30, 1)), random.normal(size=(4000, 1, 90))
    assert cautious_variance(0.8, 30, 90) == pytest.approx((diseased > healthy).mean(axis=(1, 2)).var(), rel=0.06)


@pytest.mark.parametrize(
    "setting",
    [
        Setting(planned("sensitivity", 0.9, 0.8, None, 0.12)),
        Setting(planned("specificity", 0.83, 0.85, 0.1, 0.15)),
        Setting(planned("sensitivity", 0.95, 0.7, rows=4)),
        Setting(planned("auc", 0.85, 0.8, None, 0.6), 2.0),
        Setting(planned("auc", 0.78, 0.8, 0.1, 0.5, 0.5, rows=2), "exponential"),
    ],
)
def test_studies_of_the_planned_size_reach_the_power(setting):
    assert 0.8 - NOISE < reached(setting, SAMPLES) < 0.88 + NOISE


@pytest.mark.parametrize("design", [("sensitivity", 0.9, 0.8), ("specificity", 0.9, 0.9, 0.05), ("auc", 0.9, 0.85)])
@pytest.mark.parametrize("rows", [1, 3])
def test_more_alike_products_need_fewer_cases_and_each_size_has_the_power(design, rows):
    plan = planned(*design, rows=rows)
    found = pair_answer(plan)
    totals = [size.total for size in found.by_likeness.values()]
    assert totals == sorted(set(totals), reverse=True) and found.by_likeness[plan.unrelated] == found.needed
    counted = found.needed.counted(plan)
    assert pair_power(plan, int(counted * 0.97)) < 0.8 <= min(pair_power(plan, counted + more) for more in range(20))


def test_the_default_is_stated(medeval):
    """Independent errors disagree on 0.9 × 0.2 + 0.1 × 0.8 = 26%."""
    words = "plan", "--specificity", 0.9, "--comparator", 0.8, "--prevalence", 0.2
    assert medeval(*words, "--json")[1] == medeval(*words, "--disagreement", 0.26, "--json")[1]
    assert "26%: unrelated errors, this plan" in medeval(*words)[1]


def test_a_size_beyond_the_limit_is_left_open(medeval):
    words = "plan", "--auc", 0.8, "--comparator", 0.799, "--score-correlation", 0.9, "--prevalence", 0.5
    words += ("--power", 0.5)
    assert medeval(*words, "--json")[1]["by_likeness"][0]["total"] is None and "A dash stands" in medeval(*words)[1]


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("--sensitivity 0.9 --comparator 85", "The comparator's value"),
        ("--auc 0.9 --comparator 0.5", "The comparator's value"),
        ("--sensitivity 0.9 --comparator 0.9", "plan for non-inferiority"),
        ("--sensitivity 0.8 --comparator 0.85 --non-inferiority 0.05", "must lie above 0.8:"),
        ("--sensitivity 0.9 --comparator 0.8 --non-inferiority 0", "A margin"),
        ("--sensitivity 0.9 --comparator 0.8 --disagreement 0.09", "from 0.1 to 0.3"),
        ("--sensitivity 0.9 --comparator 0.8 --disagreement 0.31", "from 0.1 to 0.3"),
        ("--auc 0.9 --comparator 0.8 --score-correlation 1", "from 0 to 0.99"),
        ("--sensitivity 0.9 --comparator 0.8999", "more than 200,000"),
        ("--sensitivity 0.9 --comparator 0.8 --power 1", "The power"),
        ("--sensitivity 0.9 --comparator 0.8 --score-correlation 0.5", "needs --auc"),
        ("--auc 0.9 --comparator 0.8 --disagreement 0.1", "cannot be used together"),
        ("--sensitivity 0.9 --comparator 0.8 --ci exact", "cannot be used together"),
        ("--sensitivity 0.9 --goal 0.8 --non-inferiority 0.05", "needs --comparator"),
    ],
)
def test_an_impossible_plan_is_refused(medeval, words, named):
    status, printed, error = medeval("plan", "--prevalence", 0.1, *words.split())
    assert (status, printed) == (2, "") and named in error
