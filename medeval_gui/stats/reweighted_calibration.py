"""Calibration at a stated prevalence, from a sample whose class sizes were set by design.

Each class is weighted to that prevalence, and the variances take the class sizes as fixed. The slope needs no weights.
`patient` counts from 0 without gaps, and is `None` for independent rows.
"""

import numpy as np

from medeval_gui.stats.calibration import half_width, mean_on_logit_scale, ratio_on_log_scale
from medeval_gui.stats.estimate import Estimate, score_bound
from medeval_gui.stats.logistic import expit
from medeval_gui.stats.ranking import Floats, Integers

_FAR = 800.0  # beyond the logit of any number


def class_weights(outcome: Floats, prevalence: float) -> Floats:
    """Return each row's weight. Their mean is 1."""
    share = float(outcome.mean())
    return np.where(outcome == 1, prevalence / share, (1 - prevalence) / (1 - share))


def log_odds_shift(outcome: Floats, prevalence: float) -> float:
    """Return what turns the log odds of disease in the sample into those at the prevalence."""
    return float(np.log(prevalence / (1 - prevalence) * (1 - outcome.mean()) / outcome.mean()))


def reweighted_measures(
    risk: Floats, logit: Floats, outcome: Floats, patient: Integers | None, prevalence: float, level: float
) -> dict[str, Estimate]:
    """Return observed / expected, the intercept with the slope held at 1, and the Brier score."""
    weight = class_weights(outcome, prevalence)

    def mean(values: Floats) -> float:
        return float(weight @ values) / len(values)

    def reach(values: Floats) -> float:
        within_class = values - np.where(outcome == 1, values[outcome == 1].mean(), values[outcome == 0].mean())
        return half_width(weight * within_class, patient, level)

    intercept = score_bound(lambda shift: mean(expit(logit + shift)) > prevalence, -_FAR, _FAR)
    fitted, errors = expit(logit + intercept), (risk - outcome) ** 2
    half = reach(fitted) / max(mean(fitted * (1 - fitted)), 1e-300)
    return {
        "observed_expected": ratio_on_log_scale(prevalence, mean(risk), reach(risk / max(mean(risk), 1e-300))),
        "intercept": Estimate(intercept, intercept - half, intercept + half, "logistic"),
        "brier": mean_on_logit_scale(mean(errors), reach(errors)),
    }
