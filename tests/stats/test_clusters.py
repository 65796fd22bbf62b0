import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

from medeval_gui.results.measures import Intervals, measures
from medeval_gui.stats.ranking import Rule
from tests.benchmarks.coverage import coverage
from tests.cohorts import score_classes

rows = st.lists(st.tuples(st.integers(0, 7), st.booleans(), st.integers(0, 6)), min_size=9, max_size=40)


def scored(patient, ill, score, rule=Rule.GE):
    return score_classes("", rule, score[ill] * 1.0, score[~ill] * 1.0, np.concatenate([patient[ill], patient[~ill]]))


@given(rows, st.sampled_from([Rule.GE, Rule.LT]))
def test_the_accumulated_sums_are_those_of_counting_each_patient_at_every_cut(rows, rule):
    patient, ill, score = map(np.array, zip(*rows, strict=True))
    cases = scored(patient, ill, score, rule)
    for cut, threshold in enumerate([*cases.ranking.values, 99]):
        called = (score >= threshold) == rule.high_is_positive
        cells = np.array(
            [
                np.bincount(patient[each], minlength=8)
                for each in (ill & called, ill & ~called, ~ill & called, ~ill & ~called)
            ]
        )
        spread = cases.sample_at(cut, 0.95).spread
        assert np.array_equal(spread.products, cells @ cells.T)
        assert (spread.patients["tp", "fp"], spread.patients["fn", "tn"]) == (
            len(set(patient[called])),
            len(set(patient[~called])),
        )


@given(rows)
def test_obuchowskis_variance_is_that_of_her_formula_over_all_pairs(rows):
    patient, ill, score = map(np.array, zip(*rows, strict=True))
    with_ill, with_well, everyone = (len(set(each)) for each in (patient[ill], patient[~ill], patient))
    assume(min(with_ill, with_well) > 1)
    wins = (score[ill][:, None] > score[~ill]) + 0.5 * (score[ill][:, None] == score[~ill])
    x, y = (np.bincount(patient[side], wins.mean(axis) - wins.mean(), 8) for side, axis in ((ill, 1), (~ill, 0)))
    m, n = wins.shape
    s10, s01 = with_ill / ((with_ill - 1) * m) * x @ x, with_well / ((with_well - 1) * n) * y @ y
    expected = s10 / m + s01 / n + 2 * everyone / (everyone - 1) * (x @ y) / (m * n)
    assert (scored(patient, ill, score).discrimination.area.variance or 0) == pytest.approx(max(expected, 0))


def test_intervals_rest_on_statsmodels_cluster_robust_variance():
    random = np.random.default_rng(5)
    patient = np.repeat(np.arange(80), 4)
    ill = random.random(320) < np.repeat(random.random(80), 4)
    score = ill + np.repeat(random.normal(size=80), 4) + random.normal(size=320) / 2
    cases, called = scored(patient, ill, score), (score >= 0.5) * 1.0
    cut = cases.ranking.cut(0.5, Rule.GE)
    found = measures(cases.ranking.counts_at(cut, Rule.GE), Intervals(), cases.sample_at(cut, 0.95).spread)

    def robust(model, groups):
        return model.fit(cov_type="cluster", cov_kwds={"groups": groups, "use_correction": False}).bse[-1]

    patients, p = len(set(patient[ill])), called[ill].mean()
    variance = robust(sm.OLS(called[ill], np.ones(ill.sum())), patient[ill]) ** 2 * patients / (patients - 1)
    size = p * (1 - p) / variance * (stats.norm.ppf(0.975) / stats.t.ppf(0.975, patients - 1)) ** 2
    assert found["sensitivity"].bounded()[1:] == pytest.approx(proportion_confint(p * size, size, method="wilson"))
    patients = min(patients, len(set(patient[~ill])))
    widening = stats.t.ppf(0.975, patients - 1) * np.sqrt(patients / (patients - 1))
    for name, outcome, family in (
        ("lr_positive", called, sm.families.Poisson()),
        ("lr_negative", 1 - called, sm.families.Poisson()),
        ("diagnostic_odds_ratio", called, sm.families.Binomial()),
    ):
        se = robust(sm.GLM(outcome, sm.add_constant(ill * 1.0), family), patient)
        assert np.log(found[name].upper / found[name].value) == pytest.approx(widening * se, rel=1e-5)


def test_one_setting_of_the_simulation_with_repeated_rows_is_covered():
    # With 400 samples, a true 95% falls below 91% about once in 4,000 tries for each measure.
    assert all(0.91 <= covered <= 0.99 for covered, _ in coverage((50, 0.5, 0.8, True), samples=400).values())


@pytest.mark.parametrize("most_rows", [3, 63, 64, 127, 128, 1_000])
def test_the_sums_hold_across_blocks_and_for_a_patient_of_many_rows(most_rows):
    random = np.random.default_rng(most_rows)
    patient = np.concatenate([np.zeros(most_rows, int), 1 + np.arange(2_048 - most_rows) // 2])
    ill, score = (patient == 0) | (random.random(2_048) < 0.3), random.integers(1_500, size=2_048)
    cases = scored(patient, ill, score)
    for cut, threshold in enumerate([*cases.ranking.values, 9_999]):
        sides = score >= threshold, score < threshold
        cells = np.array([np.bincount(patient, truth & side) for truth in (ill, ~ill) for side in sides])
        assert np.array_equal(cases.sample_at(cut, 0.95).spread.products, cells @ cells.T)


def test_rows_of_one_score_keep_their_order_so_that_a_seed_resamples_alike_everywhere():
    score = np.random.default_rng(1).integers(5, size=3_000)
    patient = np.arange(3_000) // 2
    cases = scored(patient, np.ones(3_000, bool), score)
    assert np.array_equal(cases.clusters.patient, patient[score.argsort(kind="stable")])
