"""Logistic regression by Newton's method. With patients, the covariance is the sandwich over them."""

from dataclasses import dataclass

import numpy as np

from medeval_gui.stats.ranking import Floats, Integers


@dataclass(frozen=True, eq=False)
class Fit:
    coefficients: Floats
    covariance: Floats
    """With weights it is only the inverse of the information, which the sample's design has to correct."""


def expit(log_odds: Floats) -> Floats:
    return np.exp(-np.logaddexp(0, -log_odds))


def fit_logistic(
    design: Floats, outcome: Floats, offset: Floats | float, patient: Integers | None, weight: Floats | float = 1.0
) -> Fit | None:
    """Return the fit, or `None` where it is not finite, as with separated classes. Patients count 0, 1, 2 …"""

    def loss(coefficients: Floats) -> float:
        log_odds = design @ coefficients + offset
        return float((weight * (np.logaddexp(0, log_odds) - outcome * log_odds)).sum())

    coefficients = np.zeros(design.shape[1])
    least = loss(coefficients)
    for _ in range(60):
        fitted = expit(design @ coefficients + offset)
        information = (design.T * (weight * fitted * (1 - fitted))) @ design
        if information.diagonal().min() < 1e-200 or np.linalg.cond(information) > 1e12:
            return None
        step = np.linalg.solve(information, design.T @ (weight * (outcome - fitted)))
        if abs(step).max() < 1e-8 * (1 + abs(coefficients).max()):
            return Fit(coefficients + step, _covariance(information, design, outcome - fitted, patient))
        step *= min(1, 50 / abs(step).max())
        while (tried := loss(coefficients + step)) > least * (1 + 1e-12):
            step /= 2
        coefficients, least = coefficients + step, tried
    return None


def _covariance(information: Floats, design: Floats, residual: Floats, patient: Integers | None) -> Floats:
    bread = np.linalg.inv(information).astype(np.float64)
    if patient is None:
        return bread
    scores = np.array([np.bincount(patient, column * residual) for column in design.T])
    patients = scores.shape[1]
    sandwich: Floats = bread @ (scores @ scores.T) @ bread * patients / max(patients - 1, 1)
    return sandwich
