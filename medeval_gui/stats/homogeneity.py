"""Whether a measure differs between groups.

Proportions of independent rows: Pearson's chi-square, or where an expected count is below 5 the exact test of
Freeman GH, Halton JH (1951), Biometrika 38:141-149, which for two groups is Fisher's.
With patients, Pearson's covariance gains the correlation of a patient's rows, after Donner A (1989), Biometrics
45:605-611. It is estimated apart for rows in one group and in two, so a patient may be in several.
AUCs: a Wald test on the logit scale, with the small-sample correction of Welch BL (1951), Biometrika 38:330-336.
"""

from dataclasses import dataclass

import numpy as np

from medeval_gui.stats.ranking import Floats, Integers

_TABLES = 20_000
_MOST_TOTALS = 4_000_000
"""Patients times groups, up to which all their totals are held at once."""


@dataclass(frozen=True)
class GroupTest:
    p: float | None
    method: str
    left_out: tuple[int, ...] = ()
    """Groups that have cases, but too few for this test."""
    differs: bool | None = None
    """The verdict at the study's level; `None` without a test."""


def independent_proportions(k: Integers, n: Integers, seed: int) -> GroupTest:
    """Return the test of k of n in each of at least two groups, none empty."""
    from scipy.special import chdtrc

    k = min(k, n - k, key=np.sum)
    if not k.any():
        return GroupTest(1.0, "fisher")
    expected = n * (k.sum() / n.sum())
    if expected.min() < 5:
        return _exact(k, n, seed)
    statistic = ((k - expected) ** 2 / (expected * (1 - expected / n))).sum()
    return GroupTest(float(chdtrc(len(n) - 1, statistic)), "chi_square")


def clustered_proportions(outcome: Floats, group: Integers, patient: Integers) -> GroupTest:
    """Return the test from each row's 0 or 1. Groups count from 0 without gaps."""
    from scipy.special import chdtrc

    residual, n = outcome - outcome.mean(), np.bincount(group)
    if not residual.any():
        return GroupTest(1.0, "chi_square_clustered")
    variance, apart = float((residual**2).mean()), ~np.eye(len(n), dtype=bool)
    pairs = _patient_products(np.ones(len(group)), group, patient) - np.diag(n)
    products = _patient_products(residual, group, patient) / variance
    within = np.clip((products.trace() - n.sum()) / max(pairs.trace(), 1), 0, 1)
    between = np.clip(products[apart].sum() / max(pairs[apart].sum(), 1), 0, within if pairs.trace() else 1)
    covariance = variance * (np.diag(n) + pairs * np.where(apart, between, within))
    centring = (np.eye(len(n)) - n[:, None] / n.sum())[1:]
    statistic = _quadratic(np.bincount(group, residual).astype(np.float64), covariance, centring)
    return GroupTest(float(chdtrc(len(n) - 1, statistic)), "chi_square_clustered")


def areas(values: Floats, covariance: Floats, smaller_class: Integers) -> float:
    """Return the p of equal AUCs, none of them 0 or 1."""
    from scipy.special import fdtrc

    groups, slope = len(values), 1 / (values * (1 - values))
    covariance = covariance * np.outer(slope, slope)
    statistic = _quadratic(np.log(values / (1 - values)), covariance, np.diff(np.eye(groups), axis=0))
    weights = 1 / covariance.diagonal()
    unsure = ((1 - weights / weights.sum()) ** 2 / (smaller_class - 1)).sum() / (groups**2 - 1)
    return float(fdtrc(groups - 1, 1 / (3 * unsure), statistic / (groups - 1) / (1 + 2 * (groups - 2) * unsure)))


def from_limits(limits: Floats, correlation: Floats, z: float) -> float:
    """Return the p of equal values, from a row for each group with its estimate and its limits at that z.

    Each has the standard error that its limit implies on the side of the common value, which is the one that fits best.
    """
    from scipy.special import chdtrc

    values, lower, upper = limits.T

    def errors_toward(common: Floats) -> Floats:
        return np.asarray(np.where(common < values, values - lower, upper - values) / z).clip(1e-12)

    tried = np.linspace(values.min(), values.max(), 201)[:, None]
    errors = errors_toward(tried[(((values - tried) / errors_toward(tried)) ** 2).sum(axis=1).argmin()])
    statistic = _quadratic(values, correlation * np.outer(errors, errors), np.diff(np.eye(len(values)), axis=0))
    return float(chdtrc(len(values) - 1, statistic))


def patient_correlation(influence: Floats, group: Integers, patient: Integers) -> Floats:
    """Return that between the groups' estimates, through the patients that they share."""
    products = _patient_products(influence, group, patient)
    return products / np.sqrt(np.outer(products.diagonal(), products.diagonal()))


def _patient_products(weight: Floats, group: Integers, patient: Integers) -> Floats:
    """Return, for each two groups, a patient's total in one times that in the other, summed over patients."""
    groups, patients = int(group.max()) + 1, int(patient.max()) + 1
    if groups * patients <= _MOST_TOTALS:
        table = np.bincount(patient * groups + group, weight, patients * groups).reshape(patients, groups)
        return np.asarray(table.T @ table, np.float64)
    totals = (np.bincount(patient[group == each], weight[group == each], patients) for each in range(groups))
    return np.array([np.bincount(group, weight * total[patient], groups) for total in totals])


def _quadratic(estimates: Floats, covariance: Floats, contrasts: Floats) -> float:
    gaps = contrasts @ estimates
    return float(gaps @ np.linalg.pinv(contrasts @ covariance @ contrasts.T, 1e-10, hermitian=True) @ gaps)


def _exact(k: Integers, n: Integers, seed: int) -> GroupTest:
    """Return the chance of a table no likelier than this. With more than two groups, tables are drawn at random."""
    from scipy.special import gammaln

    def log_chance(tables: Integers) -> Floats:
        chance: Floats = -(gammaln(tables + 1) + gammaln(n - tables + 1)).sum(axis=-1)
        return chance

    total, observed = int(k.sum()), log_chance(k) + 1e-7
    if len(n) > 2:
        drawn = np.random.default_rng(seed).multivariate_hypergeometric(n, total, _TABLES)
        return GroupTest((int(np.count_nonzero(log_chance(drawn) <= observed)) + 1) / (_TABLES + 1), "fisher_simulated")
    first = np.arange(max(total - n[1], 0), min(total, n[0]) + 1)
    chances = log_chance(np.stack([first, total - first], axis=1))
    weights = np.exp(chances - chances.max())
    return GroupTest(min(float(weights[chances <= observed].sum() / weights.sum()), 1.0), "fisher")
