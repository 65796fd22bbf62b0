import math

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from statsmodels.stats.contingency_tables import Table2x2
from statsmodels.stats.proportion import proportion_confint, score_test_proportions_2indep

from medeval_gui.stats.counts import Counts
from medeval_gui.stats.likelihood_ratio import likelihood_ratio
from medeval_gui.stats.odds_ratio import odds_ratio
from medeval_gui.stats.proportion import ProportionMethod, proportion

levels = st.sampled_from([0.8, 0.9, 0.95, 0.99])
cells = st.integers(1, 5000)


def bounds(estimate):
    return estimate.lower, estimate.upper


def test_proportions_match_r():
    # R 4.2.2: prop.test(81, 263, correct = FALSE) and binom.test(81, 263)
    assert bounds(proportion(81, 263, ProportionMethod.WILSON, 0.95)) == pytest.approx((0.255288519878, 0.366209576983))
    assert bounds(proportion(81, 263, ProportionMethod.EXACT, 0.95)) == pytest.approx((0.252736745585, 0.367621922601))


@given(st.integers(0, 3000), st.integers(0, 3000), st.sampled_from(ProportionMethod), levels)
def test_proportions_match_statsmodels(k, rest, method, level):
    assume(k + rest)
    name = {"wilson": "wilson", "exact": "beta", "wald": "normal"}[method]
    found = proportion(k, k + rest, method, level)
    assert bounds(found) == pytest.approx(proportion_confint(k, k + rest, 1 - level, name), abs=1e-9)
    assert 0 <= found.lower <= found.value <= found.upper <= 1


@pytest.mark.parametrize("method", ProportionMethod)
def test_the_ends_are_exactly_zero_and_one(method):
    assert proportion(0, 7, method, 0.95).lower == 0
    assert proportion(7, 7, method, 0.95).upper == 1


@given(cells, cells, cells, cells, levels)
def test_ratios_match_statsmodels(tp, fn, fp, tn, level):
    table = Table2x2([[tp, fn], [fp, tn]])
    ratio, odds = likelihood_ratio(tp, tp + fn, fp, fp + tn, level), odds_ratio(Counts(tp, fn, fp, tn), level)
    assert ratio.bounded() == pytest.approx((table.riskratio, *table.riskratio_confint(1 - level)))
    assert odds.bounded() == pytest.approx((table.oddsratio, *table.oddsratio_confint(1 - level)))


@pytest.mark.parametrize(
    "counts", [(20, 25, 0, 40), (0, 25, 30, 40), (25, 25, 40, 40), (1, 1, 0, 1), (10, 10, 500, 1000)]
)
def test_at_a_zero_count_each_finite_bound_is_where_the_score_test_turns(counts):
    found = likelihood_ratio(*counts, 0.95)
    finite = [bound for bound in bounds(found) if 0 < bound < math.inf]
    assert finite and found.lower <= found.value <= found.upper and found.method == "koopman"
    for bound in finite:  # statsmodels' score test is the second opinion
        test = score_test_proportions_2indep(*counts, value=bound, compare="ratio", correction=False)
        assert test.pvalue == pytest.approx(0.05, abs=1e-6)


def test_an_infinite_odds_ratio_keeps_a_lower_bound():
    found = odds_ratio(Counts(9, 0, 3, 20), 0.95)
    assert (found.value, found.upper, found.note) == (math.inf, math.inf, "infinite")
    assert found.lower == pytest.approx(Table2x2([[9.5, 0.5], [3.5, 20.5]]).oddsratio_confint()[0])
