"""The test behind every chart, against scipy's tests and against simulation."""

import numpy as np
import pytest
from scipy import stats
from scipy.special import expit, logit

from medeval_gui.stats.control_limits import Tally, reference


def pool(hits, others):
    return Tally.of_counts(np.array([hits]), np.array([others])).whole()


def without_spread(tally):
    return reference(tally, least_spread=1e-9)


def test_without_variation_it_is_the_g_test_with_half_a_case_moved():
    baseline = without_spread(Tally.of_counts(np.full(12, 100), np.full(12, 900)))
    _, p, *_ = stats.chi2_contingency([[129.5, 870.5], [1200, 10800]], correction=False, lambda_="log-likelihood")
    assert baseline.chance(pool(130, 870), 1)[0] == pytest.approx(p / 2, rel=1e-5)


@pytest.mark.parametrize(("before", "now"), [(0, 1), (0, 3), (2, 3), (12, 6), (120, 22)])
def test_rare_cases_are_about_as_surprising_as_to_fishers_test(before, now):
    baseline = without_spread(Tally.of_counts(np.array([before]), np.array([12_000 - before])))
    exact = stats.fisher_exact([[now, 1000 - now], [before, 12_000 - before]], alternative="greater").pvalue
    assert 1 / 3 < baseline.chance(pool(now, 1000 - now), 1)[0] / exact < 3


def test_a_weight_does_not_enlarge_the_sample():
    """The same reviewed cases, each standing for 50 errors, tell what they tell without weights."""
    plain = without_spread(Tally.of_counts(np.array([10]), np.array([300]))).chance(pool(5, 40), 1)

    def weighted(errors, right):
        return Tally(*(np.array([each], float) for each in (50 * errors, right, 2500 * errors, right)))

    assert without_spread(weighted(10, 300)).chance(weighted(5, 40).whole(), 1) == pytest.approx(plain)


@pytest.mark.parametrize("direction", [1, -1])
def test_a_limit_has_the_chance_that_was_asked_for(direction):
    baseline = reference(Tally.of_counts(np.array([90, 120, 100, 85, 111, 97]), 900))
    limit = baseline.limit(pool(100, 900), 0.001, direction)[0]
    assert baseline.chance(pool(1000 * limit, 1000 * (1 - limit)), direction)[0] == pytest.approx(0.001, rel=1e-3)


def test_a_period_too_small_to_signal_has_no_limit():
    assert np.isnan(reference(Tally.of_counts(np.full(12, 100), 900)).limit(pool(0, 5), 0.001, -1)[0])


@pytest.mark.parametrize(("cases", "spread"), [(1000, 0.1), (100_000, 0.1), (1000, 0.3), (100, 0.1), (1000, 0)])
def test_a_steady_period_passes_a_limit_no_more_often_than_stated(cases, spread):
    """Of 20,000 baselines, 1% would be 200 ± 14. A p chart's 1% limit is passed by a fifth of the largest periods."""
    random = np.random.default_rng(1)
    hits = random.binomial(cases, expit(logit(0.1) + random.normal(0, spread, (20_000, 13))))
    tally = Tally.of_counts(hits, cases - hits)
    assert (reference(tally[:, :12]).chance(tally[:, 12:].whole(), 1) < 0.01).sum() < 280
