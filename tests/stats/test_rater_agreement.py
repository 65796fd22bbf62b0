"""The measures of agreement between raters, against published answers and their definitions."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from medeval_gui.present.rater_agreement import agreement_blocks
from medeval_gui.present.words.raters import rater_lines, rater_notices
from medeval_gui.present.words.wording import Wording
from medeval_gui.results.agreement import rater_agreement
from tests.benchmarks import rater_coverage

# Landis and Koch (1977), Biometrics 33:159, the Winnipeg patients.
NEUROLOGISTS = [[38, 5, 0, 1], [33, 11, 3, 0], [10, 14, 5, 6], [3, 7, 3, 10]]


def of_table(table):
    counts = np.array(table)
    return np.repeat(np.indices(counts.shape).reshape(2, -1), counts.ravel(), axis=1)


def drawn(raters, cases, seed=1):
    random = np.random.default_rng(seed)
    ratings = np.digitize(random.normal(size=cases) + 0.6 * random.normal(size=(raters, cases)), [-0.3, 0.9])
    return np.where(random.random(ratings.shape) < 0.15, -1, ratings)


def test_kappas_have_the_published_values_and_the_variance_of_fleiss_cohen_and_everitt():
    found = rater_agreement(of_table(NEUROLOGISTS), 4, 0.95, ordered=True)
    assert found.cross_table.tolist() == NEUROLOGISTS and found.measures["agreement"].fraction == (64, 149)
    assert round(found.measures["kappa"].value, 3) == 0.208  # as they print it
    cells, apart = np.array(NEUROLOGISTS) / 149, np.abs(np.arange(4)[:, None] - np.arange(4)) / 3
    rows, columns = cells.sum(axis=1), cells.sum(axis=0)
    for key, weights in {"kappa": np.eye(4), "linear_kappa": 1 - apart, "quadratic_kappa": 1 - apart**2}.items():
        observed, chance = (weights * cells).sum(), rows @ weights @ columns  # Psychol Bull 72:323
        term = weights * (1 - chance) - ((weights @ columns)[:, None] + rows @ weights) * (1 - observed)
        variance = ((cells * term**2).sum() - (observed * chance - 2 * chance + observed) ** 2) / (1 - chance) ** 4
        assert found.measures[key].value == pytest.approx((observed - chance) / (1 - chance))
        assert found.measures[key].se == pytest.approx((variance / 149) ** 0.5)


def test_a_rare_finding_has_high_agreement_and_no_kappa():
    found = rater_agreement(of_table([[118, 5], [2, 0]]), 2, 0.95, positive=1)  # Gwet (2008), his example
    values = {key: round(each.value, 3) for key, each in found.measures.items()}
    assert (values["agreement"], values["kappa"], values["ac1"]) == (0.944, -0.023, 0.941)
    assert (values["positive_agreement"], values["negative_agreement"]) == (0, round(236 / 243, 3))
    assert [each.code for each in rater_notices(found, "ny")] == ["raters_few_in_category", "raters_rare_category"]


def test_two_raters_shares_have_wilsons_interval():
    measures = rater_agreement(of_table([[70, 4], [6, 20]]), 2, 0.9, positive=1).measures
    assert measures["agreement"].bounded()[1:] == pytest.approx(stats.binomtest(90, 100).proportion_ci(0.9, "wilson"))
    of_either = np.array([20 / 30, *stats.binomtest(20, 30).proportion_ci(0.9, "wilson")])
    assert measures["positive_agreement"].bounded() == pytest.approx(2 * of_either / (1 + of_either))


def test_fleiss_kappa_counts_the_pairs_of_each_case_that_has_two_ratings():
    # By hand: the cases' pairs agree in 1, 1/3, 0 and 1; their shares of the second category are 0, 1/3, 1/2 and 1.
    found = rater_agreement(np.array([[0, 0, 0, 1, 1, -1], [0, 0, 1, 1, -1, -1], [0, 1, -1, 1, -1, -1]]), 2, 0.95)
    observed, share = 7 / 12, 11 / 24
    chance = share**2 + (1 - share) ** 2
    assert found.measures["kappa"].value == pytest.approx((observed - chance) / (1 - chance))
    assert found.measures["ac1"].value == pytest.approx((observed - (1 - chance)) / chance)
    assert (found.cases, found.incomplete, found.rated_once, found.unrated) == (4, 1, 1, 1)
    assert found.disagreeing.tolist() == [1, 2]


@pytest.mark.parametrize("raters", [2, 5])
@pytest.mark.parametrize("rows", [1, 3])
def test_standard_errors_are_near_those_of_a_jackknife_over_patients(raters, rows):
    ratings, patient = drawn(raters, 200 * rows), np.arange(200 * rows) // rows

    def estimates(kept):
        found = rater_agreement(ratings[:, kept], 3, 0.95, ordered=True, patient=patient[kept])
        return [*found.measures.values(), *found.by_category]

    without = [[each.value for each in estimates(patient != left_out)] for left_out in range(200)]
    jackknife = np.std(without, axis=0) * 199**0.5
    assert [each.se for each in estimates(patient >= 0)] == pytest.approx(jackknife, rel=0.05)


def test_copies_of_a_patients_row_tell_nothing_more():
    ratings = of_table([[50, 6], [4, 40]])
    copies = np.repeat(ratings, 20, axis=1)
    once, by_rows = (rater_agreement(each, 2, 0.95).measures for each in (ratings, copies))
    by_patient = rater_agreement(copies, 2, 0.95, patient=np.arange(2000) // 20).measures
    for key, estimate in by_patient.items():
        assert estimate.se == pytest.approx(once[key].se * (100 / 99) ** 0.5)
        assert estimate.lower == pytest.approx(once[key].lower, abs=0.01) and by_rows[key].lower > estimate.lower + 0.04


def test_intervals_hold_where_a_few_patients_have_most_rows():
    random, held = np.random.default_rng(3), []
    truth = rater_coverage.drawn(random, "40% positive", 0.9, 2, 200_000, "one").measures
    for _ in range(300):
        found = rater_coverage.drawn(random, "40% positive", 0.9, 2, 300, "uneven")
        if found.patients >= 5:
            held.append([each.lower <= truth[key].value <= each.upper for key, each in found.measures.items()])
    assert np.mean(held, axis=0).min() > 0.92
    uneven = rater_agreement(of_table([[90, 10], [10, 90]]), 2, 0.95, patient=np.minimum(np.arange(200) * 7 % 200, 99))
    assert [each.code for each in rater_notices(uneven, "ny")] == ["raters_uneven_patients"]


@pytest.mark.parametrize(("first", "called_in", "also"), [(2, 1, 0), (2, 1, 0.3), (2, 2, 0), (3, 1, 0)])
def test_those_who_rate_mostly_the_disputed_cases_are_left_out(first, called_in, also):
    random = np.random.default_rng(2)
    ratings = (random.normal(size=400) + 0.6 * random.normal(size=(first + called_in, 400)) > 0.5).astype(int)
    is_read = (np.ptp(ratings[:first], axis=0) > 0) | (random.random(400) < also)
    for turn in range(called_in):
        ratings[first + turn, ~is_read | (np.arange(400) % called_in != turn)] = -1
    found = rater_agreement(ratings, 2, 0.95)
    assert found.tie_breakers == tuple(range(first, first + called_in))
    assert found.measures == rater_agreement(ratings[:first], 2, 0.95).measures


def test_ratings_that_are_missing_by_design_or_by_chance_all_count():
    for seed in range(20):
        random = np.random.default_rng(seed)
        ratings = (random.normal(size=300) + 0.6 * random.normal(size=(6, 300)) > 0.5).astype(int)
        two_of_them = random.random((6, 300)).argsort(axis=0) < 2
        for is_read in (random.random((6, 300)) < 0.5, two_of_them, two_of_them | (np.arange(300) < 100)):
            found = rater_agreement(np.where(is_read, ratings, -1), 2, 0.95)
            assert found.raters == 6 and not found.is_withheld


def test_perfect_agreement_has_an_interval_that_narrows_with_the_patients():
    few, many = (rater_agreement(of_table([[100, 0], [0, ill]]), 2, 0.95).measures["kappa"] for ill in (2, 50))
    assert (few.value, few.upper, few.se) == (1, 1, None) and few.lower < 0.4 and 0.9 < many.lower < 1
    copies = rater_agreement(of_table([[100, 0], [0, 50]]), 2, 0.95, patient=np.arange(150) // 10)
    assert copies.measures["kappa"].lower < 0.6


def test_what_cannot_be_estimated_says_why():
    def readings(ratings, **patients):
        found = rater_agreement(np.array(ratings), 2, 0.95, positive=1, **patients)
        return {line.name: line.reading for line in rater_lines(found, "ny", Wording())}

    alike = readings([[0] * 20] * 2)
    assert alike["Cohen's kappa"] == "— (not estimable: all ratings are the same)"
    assert alike["Agreement on positives"] == "— (not estimable: no rater chose it)"
    assert alike["Percent agreement"] == "1.00 (0.84, 1.00)"  # Wilson's, of 20 in 20
    three = readings(of_table([[40, 5], [5, 40]]), patient=np.arange(90) % 3)
    assert three["Cohen's kappa"] == "0.78 (too few patients for an interval)"
    assert readings([[0, -1], [-1, 1]])["Gwet's AC1"] == "— (not estimable: no case has two ratings)"


def test_a_category_that_no_one_chose_changes_nothing():
    three, four = (rater_agreement(drawn(3, 80), categories, 0.95).measures for categories in (3, 4))
    assert all(four[key].bounded() == pytest.approx(estimate.bounded()) for key, estimate in three.items())


@given(st.integers(2, 4), st.integers(1, 3), st.lists(st.integers(-1, 2), max_size=80))
def test_no_interval_is_empty_or_misses_its_estimate(raters, rows, cells):
    ratings = np.array(cells[: len(cells) // raters * raters], np.int64).reshape(-1, raters).T
    found = rater_agreement(ratings, 3, 0.95, ordered=True, patient=np.arange(ratings.shape[1]) // rows, positive=0)
    for estimate in (*found.measures.values(), *found.by_category):
        if estimate.lower is None:
            assert estimate.note
        else:
            assert estimate.lower - 1e-12 <= estimate.value <= estimate.upper + 1e-12 <= 1 + 1e-11
            assert estimate.upper - estimate.lower > 0.01
    assert agreement_blocks(found, "abc", Wording(), "wxyz"[:raters])
