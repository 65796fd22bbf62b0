"""Whether predicted probabilities can be believed.

Intercept and slope: Cox DR (1958), Biometrika 45:562-565. The intercept is fitted with the slope held at 1.
The mean squared error: Brier GW (1950), Mon Weather Rev 78:1-3.
The smooth curve is a logistic regression on a natural cubic spline of the logit.
Throughout, `patient` counts from 0 without gaps, and is `None` for independent rows.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from medeval_gui.stats.estimate import Estimate, around_ratio, normal_quantile, t_quantile
from medeval_gui.stats.logistic import expit, fit_logistic
from medeval_gui.stats.ranking import Floats, Integers

_NEAREST_TO_CERTAIN = 0.005
_NEXT_TO_NOTHING = 1e-9


@dataclass(frozen=True, eq=False)
class SmoothCurve:
    predicted: Floats
    observed: Floats
    lower: Floats
    upper: Floats


def stand_ins(risk: Floats) -> tuple[float, float]:
    """Return what takes the place of 0 and of 1, which have no logit: half-way to the next score, or nearer."""
    others = risk[(risk > 0) & (risk < 1)]
    low, high = (min(float(gap.min(initial=1)) / 2, _NEAREST_TO_CERTAIN) for gap in (others, 1 - others))
    return max(low, 1e-300), 1 - max(high, 2e-16)


def logits(risk: Floats) -> Floats:
    inside = risk.clip(*stand_ins(risk))
    logit: Floats = np.log(inside) - np.log1p(-inside)
    return logit


def brier(risk: Floats, outcome: Floats, patient: Integers | None, level: float) -> Estimate:
    errors = (risk - outcome) ** 2
    return mean_on_logit_scale(float(errors.mean()), half_width(errors - errors.mean(), patient, level))


def observed_expected(risk: Floats, outcome: Floats, patient: Integers | None, level: float) -> Estimate:
    """Return the diseased over the sum of the risks, for both classes."""
    observed, expected = float(outcome.mean()), float(risk.mean())
    half = half_width(outcome / observed - risk / max(expected, 1e-300), patient, level)
    return ratio_on_log_scale(observed, expected, half)


def mean_on_logit_scale(value: float, half: float) -> Estimate:
    """Return a mean between 0 and 1, with the interval of this half-width carried to the logit scale."""
    if not 0 < value < 1:
        return Estimate(value, None, None, "logit_mean", "no_variance")
    reach = half / (value * (1 - value))
    lower, upper = expit(math.log(value / (1 - value)) + np.array([-reach, reach])).tolist()
    return Estimate(value, lower, upper, "logit_mean")


def ratio_on_log_scale(observed: float, expected: float, half: float) -> Estimate:
    """Return their ratio, with an interval of this half-width on the log scale."""
    if expected < observed * _NEXT_TO_NOTHING:
        return Estimate.undefined("log_ratio", "no_disease_expected")
    return around_ratio(observed / expected, half, "log_ratio")


def classes_overlap(logit: Floats, outcome: Floats) -> bool:
    ill, well = logit[outcome == 1], logit[outcome == 0]
    return bool(ill.min() < well.max() and well.min() < ill.max())


def intercept_and_slope(logit: Floats, outcome: Floats, patient: Integers | None, level: float) -> list[Estimate]:
    ones, overlap = np.ones((len(logit), 1)), classes_overlap(logit, outcome)
    fits = (
        fit_logistic(ones, outcome, logit, patient),
        fit_logistic(np.column_stack([ones, logit - logit.mean()]), outcome, 0.0, patient) if overlap else None,
    )
    estimates = []
    for fit in fits:
        if fit is None:
            estimates.append(Estimate.undefined("logistic", "separated"))
        else:
            value, half = float(fit.coefficients[-1]), _quantile(patient, level) * math.sqrt(fit.covariance[-1, -1])
            estimates.append(Estimate(value, value - half, value + half, "logistic"))
    return estimates


def smooth_curve(
    logit: Floats, outcome: Floats, patient: Integers | None, level: float, shift: float = 0.0
) -> SmoothCurve | None:
    """Return the curve with four knots, or fewer where the smaller class or the distinct scores do not support them.

    `shift` is added to its log odds, to move it to another prevalence.
    """
    at = curve_points(logit)
    for knots in spline_knots(logit, outcome):
        if fit := fit_logistic(spline(logit, knots), outcome, 0.0, patient):
            design = spline(at, knots)
            centre = design @ fit.coefficients + shift
            half = _quantile(patient, level) * np.sqrt(((design @ fit.covariance) * design).sum(axis=1).clip(0))
            return SmoothCurve(expit(at), expit(centre), expit(centre - half), expit(centre + half))
    return None


def curve_points(logit: Floats) -> Floats:
    """Return the logits at which a curve is drawn: evenly in risk, and closely where the cases lie."""
    ends = expit(np.array([logit.min(), logit.max()]))
    even = np.linspace(ends[0], ends[1], 101)[1:-1].clip(1e-12, 1 - 1e-12)
    return np.sort(np.concatenate([np.quantile(logit, np.linspace(0, 1, 41)), np.log(even / (1 - even))]))


def spline_knots(logit: Floats, outcome: Floats) -> Iterator[Floats]:
    """Yield the sets of knots that these cases support, the richest first."""
    smaller = min(outcome.sum(), len(outcome) - outcome.sum())
    for least, places in ((50, (0.05, 0.35, 0.65, 0.95)), (10, (0.1, 0.5, 0.9))):
        if smaller >= least and len(knots := np.unique(np.quantile(logit, places))) > 2:
            yield knots


def half_width(deviation: Floats, patient: Integers | None, level: float) -> float:
    """Return that of the t interval of a mean, from each row's deviation from it."""
    totals = deviation if patient is None else np.bincount(patient, deviation)
    units = len(totals)
    return t_quantile(level, units) * math.sqrt(totals @ totals * units / max(units - 1, 1)) / len(deviation)


def _quantile(patient: Integers | None, level: float) -> float:
    return normal_quantile(level) if patient is None else t_quantile(level, int(patient.max()) + 1)


def spline(x: Floats, knots: Floats) -> Floats:
    """Return the basis of a curve that is cubic between the knots, and straight beyond the outer ones."""
    x, knots = ((each - knots[0]) / (knots[-1] - knots[0]) for each in (x, knots))
    bends = [((x - knot).clip(0) ** 3 - (x - 1).clip(0) ** 3) / (1 - knot) for knot in knots[:-1]]
    return np.column_stack([np.ones(len(x)), x, *(bend - bends[-1] for bend in bends[:-1])])
