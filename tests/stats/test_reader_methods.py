"""Expected values come from brute force over scikit-learn's AUC, from the two-way ANOVA of the papers, and by hand."""

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score

from medeval_gui.stats.mean_roc import mean_roc
from medeval_gui.stats.obuchowski_rockette import gap_between, reader_mean
from medeval_gui.stats.reader_jackknife import Measured, pooled_mean, reader_areas, reader_means
from medeval_gui.stats.reader_power import Pilot, pilot_of
from tests.reader_studies import invented


def jackknife(measure, ratings, unit):
    """Each reader's value, and their covariance matrix, by really leaving out each unit."""

    def of_all(kept):
        return [measure(own[kept & ~np.isnan(own)], kept & ~np.isnan(own)) for own in ratings]

    left_out = np.array([of_all(unit != each) for each in np.unique(unit)])
    return of_all(unit >= 0), np.cov(left_out.T, bias=True) * (len(left_out) - 1)


@pytest.mark.parametrize("missing", [0, 0.25])
@pytest.mark.parametrize("clustered", [False, True])
@pytest.mark.parametrize("grades", [False, True])
def test_the_jackknife_is_that_of_leaving_each_patient_out(missing, clustered, grades):
    (ratings, _), diseased = invented(3, 20, grades=grades)
    random = np.random.default_rng(3)
    ratings[random.random(ratings.shape) < missing] = np.nan
    patient = np.unique(random.integers(0, 14, 40), return_inverse=True)[1] if clustered else None  # mixed truths
    unit = np.arange(40) if patient is None else patient
    areas = reader_areas(ratings, diseased, patient)
    values, covariances = jackknife(lambda own, kept: roc_auc_score(diseased[kept], own), ratings, unit)
    assert areas.values == pytest.approx(values) and areas.shifts @ areas.shifts.T == pytest.approx(covariances)
    found = np.where(np.isnan(ratings), np.nan, ratings >= np.nanmedian(ratings))[:, diseased]
    shares = reader_means(found, None if patient is None else patient[diseased])
    values, covariances = jackknife(lambda own, _: own.mean(), found, unit[diseased])
    assert shares.values == pytest.approx(values) and shares.shifts @ shares.shifts.T == pytest.approx(covariances)


def test_a_reader_with_one_case_of_a_class_has_no_value():
    ratings = np.array([[3, np.nan, 1, 2], [3, 4, 1, 2], [np.nan] * 4])
    assert reader_areas(ratings, np.array([True, True, False, False]), None).known.tolist() == [False, True, False]
    assert reader_means(ratings[:, :2], None).known.tolist() == [False, True, False]


@pytest.mark.parametrize("seed", range(6))
def test_the_difference_is_the_f_test_of_obuchowski_and_rockette(seed):
    ratings, diseased = invented(5, 25, seed=seed)
    arms = [reader_areas(own, diseased, None) for own in ratings]
    values, shifts = np.array([each.values for each in arms]), np.vstack([each.shifts for each in arms])
    covariance, (arm, reader) = shifts @ shifts.T, np.indices((2, 5)).reshape(2, -1)
    same_arm, same_reader = arm[:, None] == arm, reader[:, None] == reader
    cov2, cov3 = covariance[same_arm & ~same_reader].mean(), covariance[~same_arm & ~same_reader].mean()
    of_arms = 5 * values.mean(axis=1).var(ddof=1)
    interaction = ((values - values.mean(axis=0) - values.mean(axis=1)[:, None] + values.mean()) ** 2).sum() / 4
    error = interaction + 5 * max(cov2 - cov3, 0)
    df = error**2 / (interaction**2 / 4)
    found = reader_mean(arms[0] - arms[1], fixed=False)
    assert (found.df, found.p()) == pytest.approx((df, stats.f.sf(of_arms / error, 1, df)))
    variance, cov1 = covariance.diagonal().mean(), covariance[~same_arm & same_reader].mean()
    chi_square = of_arms / (variance - cov1 + 4 * max(cov2 - cov3, 0))
    assert reader_mean(arms[0] - arms[1], fixed=True).p() == pytest.approx(stats.chi2.sf(chi_square, 1))


def test_without_covariance_they_are_students_and_welchs_tests():
    one, other = np.array([0.8, 0.85, 0.95, 0.7]), np.array([0.6, 0.75, 0.72])
    first, second = Measured(one, np.eye(4, 7) / 50), Measured(other, np.eye(3, 7, 4) / 50)
    assert reader_mean(first, fixed=False).p(0.5) == pytest.approx(stats.ttest_1samp(one, 0.5).pvalue)
    assert gap_between(first, second, fixed=False).p() == pytest.approx(
        stats.ttest_ind(one, other, equal_var=False).pvalue
    )


def test_arms_that_never_differ_have_no_interval():
    (ratings, _), diseased = invented()
    areas = reader_areas(ratings, diseased, None)
    same = reader_mean(areas - areas, fixed=False)
    assert (same.value, same.p(), same.estimate(0.95).note) == (0, None, "no_variance")


def test_a_pooled_mean_weighs_reads_and_is_the_plain_one_where_all_read_all():
    reads = (np.random.default_rng(1).random((4, 30)) < 0.7).astype(float)
    assert pooled_mean(reads, None).shifts == pytest.approx(reader_means(reads, None).shifts)
    reads[0, 2:] = np.nan
    assert pooled_mean(reads, None).values.mean() == pytest.approx(np.nanmean(reads))


def test_the_area_under_the_mean_curve_is_the_mean_auc():
    (ratings, _), diseased = invented()
    across, up = mean_roc(ratings, diseased)
    assert np.trapezoid(up, across) == pytest.approx(
        np.mean([roc_auc_score(diseased, own) for own in ratings]), abs=1e-4
    )


def test_the_plan_for_van_dykes_study():
    """Its published variance components, for 114 cases, and the sizes that RJafroc gives from them."""
    error, cov1, cov2, cov3, interaction = 0.00080229, 0.00034661, 0.00034407, 0.00023903, 0.00020040
    pilot = Pilot(2 * interaction, 2 * 114 * (error - cov1), 2 * 114 * (cov2 - cov3))
    sizes = [pilot.cases_needed(readers, 0.05, 0.8, 0.95, fixed=False) for readers in (3, 5, 6, 8, 10, 15)]
    assert sizes == [None, 213, 170, 134, 119, 102]


def test_a_split_plot_is_as_good_a_pilot_as_the_whole_study():
    ratings, diseased = invented(24, 1500, grades=False)
    is_read = np.arange(24)[:, None] % 3 == np.arange(3000) % 3

    def pilot(kept):
        aided, unaided = (reader_areas(np.where(kept, own, np.nan), diseased, None) for own in ratings)
        found = pilot_of(aided - unaided, kept)
        return found.within, found.covariance

    assert pilot(is_read) == pytest.approx(pilot(np.ones_like(is_read)), rel=0.1)
    assert pilot_of(reader_areas(np.where(is_read, ratings[0], np.nan)[:3], diseased, None), is_read[:3]) is None
