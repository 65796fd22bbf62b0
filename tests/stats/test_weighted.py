"""Weighted estimates, each held against a direct computation from its definition."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import beta, binom

from medeval_gui.results.measures import CELLS
from medeval_gui.stats.ranking import Rule
from medeval_gui.stats.weighted_counts import stratified_counts
from tests.sampled_cohorts import Population, sampled_rows


def drawn(rows_per_patient, *, weights_only=False):
    random, population = np.random.default_rng(5), Population(0.3, 0.8, 0.7, rows_per_patient, size=3_000)
    diseased, patient, (scores,) = population.draw(random)
    scores = scores.round(1)
    stratum = np.searchsorted([0.0, 1.0], scores)
    return sampled_rows(random, diseased, patient, [scores], stratum, [200, 300, 700], weights_only=weights_only)[0][0]


def sandwich(rows, values):
    """The covariance of weighted sums: every case of the cohort has an influence, and a patient's are added up.

    Within a stratum the draw of the sample has the variance N (N - n) s² / n, in which s² is over n - 1, and not over n
    (Cochran, Sampling Techniques, section 5.4).
    """
    design, influence, short = rows.design, values * rows.weight[:, None], 0
    for stratum in np.unique(design.stratum) if design.is_stratified else ():
        inside = design.stratum == stratum
        influence[inside] += np.outer(1 - rows.weight[inside], values[inside & (rows.weight > 0)].mean(axis=0))
        own, size = values[inside & (rows.weight > 0)].T, inside.sum()
        short += size * (size / own.shape[1] - 1) * (np.cov(own) - np.cov(own, bias=True))
    totals = np.array([np.bincount(rows.units(), each) for each in influence.T])
    return totals @ totals.T + short


@pytest.mark.parametrize("rows_per_patient", [1, 3])
@pytest.mark.parametrize("weights_only", [False, True])
@pytest.mark.parametrize(("low", "high"), [(0.5, 99), (-99, 0.5), (-0.4, 1.3), (99, 99)])
def test_the_matrix_and_its_covariance_at_any_cut(rows_per_patient, weights_only, low, high):
    rows = drawn(rows_per_patient, weights_only=weights_only)
    ranked, positive = rows.weighted(), (rows.scores >= low) & (rows.scores < high)
    found = ranked.between(*(ranked.ranking.cut(each, Rule.GE) for each in (low, high)))
    cells = np.eye(4)[2 * ~rows.diseased + ~positive] * (rows.weight > 0)[:, None]
    assert found.totals == pytest.approx(rows.weight @ cells)
    covariance = found.covariance if rows_per_patient == 1 else found.by_patient
    assert covariance == pytest.approx(sandwich(rows, cells), rel=1e-9, abs=1e-6)


@pytest.mark.parametrize("rule", [Rule.GE, Rule.LT])
def test_the_auc_counts_weighted_pairs(rule):
    rows = drawn(1)
    ill, well = rows.only(rows.diseased), rows.only(~rows.diseased & (rows.weight > 0))
    wins = (np.sign(ill.scores[:, None] - well.scores) * (1 if rule.high_is_positive else -1) + 1) / 2
    value = ill.weight @ wins @ well.weight / ill.weight.sum() / well.weight.sum()
    pulls = np.zeros(len(rows.scores))
    pulls[: len(ill.scores)] = (wins @ well.weight / well.weight.sum() - value) / ill.weight.sum()
    pulls[len(ill.scores) : len(ill.scores) + len(well.scores)] = (
        ill.weight @ wins / ill.weight.sum() - value
    ) / well.weight.sum()
    area = rows.scored("", rule).discrimination.area
    assert (area.value, area.variance) == pytest.approx((value, sandwich(rows, pulls[:, None]).item()))


@pytest.mark.parametrize(("right", "wrong"), [(10, 2), (40, 0), (0, 12), (300, 90)])
def test_without_weights_the_limits_are_near_mid_p_and_the_cautious_ones_exact(right, wrong):
    counts = stratified_counts(np.array([[right, wrong, 5.0, 5.0]]), np.array([right + wrong + 10.0]), np.zeros((1, 2)))
    _, lower, upper = counts.share(*CELLS["sensitivity"], 0.95).bounded()
    cases = right + wrong
    if right:
        assert binom.sf(right, cases, lower) + binom.pmf(right, cases, lower) / 2 == pytest.approx(0.025, abs=0.003)
        assert counts.limits([CELLS["sensitivity"]], 0.025, 1.0)[0][1] == pytest.approx(
            beta.ppf(0.025, right, wrong + 1)
        )
    if wrong:
        assert binom.cdf(right - 1, cases, upper) + binom.pmf(right, cases, upper) / 2 == pytest.approx(
            0.025, abs=0.004
        )
    assert (lower == 0, upper == 1) == (not right, not wrong)


def test_a_sample_without_a_miss_leaves_room_for_those_that_it_could_hide():
    """None in 100 of 10,000 negatives allows about 300 misses (the rule of three), beside 200 that were found."""
    counts = stratified_counts(
        np.array([[200.0, 0, 300, 0], [0, 0, 0, 100]]), np.array([500.0, 10_000]), np.array([[0.0, 0], [0, 9_900]])
    )
    assert counts.share(*CELLS["sensitivity"], 0.95).bounded() == pytest.approx((1, 200 / 500, 1), abs=0.02)
    assert counts.share(*CELLS["npv"], 0.95).lower == pytest.approx(0.97, abs=0.003)


def test_strata_with_one_reviewed_case_each_vary_as_much_as_a_simple_sample():
    random = np.random.default_rng(1)
    diseased, scores, stratum = random.random(10_000) < 0.5, random.random(10_000), np.arange(10_000) % 100
    (rows,) = sampled_rows(random, diseased, None, [scores], stratum, [1] * 100)[0]
    prevalence = rows.weighted().at(0, Rule.GE).share(*CELLS["prevalence"], 0.95)
    assert prevalence.upper - prevalence.lower == pytest.approx(2 * 1.96 * (0.25 / 100) ** 0.5, rel=0.1)


@pytest.mark.filterwarnings("error")
def test_two_patients_who_are_all_called_positive_give_a_wide_interval_and_no_overflow():
    """Four reviewed rows stand for 4,000. The exact lower limit of 2 / 2 is the square root of 0.025."""
    counts = stratified_counts(np.array([[2.0, 0, 2, 0]]), np.array([4000.0]), np.array([[3996.0, 0]]))
    sensitivity = replace(counts, by_patient=counts.covariance, patients=(2, 2)).share(("tp",), ("tp", "fn"), 0.95)
    assert sensitivity.value == sensitivity.upper == 1 and 0 <= sensitivity.lower <= 0.025**0.5
