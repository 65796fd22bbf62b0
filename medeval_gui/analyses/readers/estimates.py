"""The intervals of one reader's measures, and of a mean over readers."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from medeval_gui.stats.auc import Area, AucMethod, auc_interval, logit_limits
from medeval_gui.stats.codes import patients_among
from medeval_gui.stats.estimate import Estimate, normal_quantile
from medeval_gui.stats.obuchowski_rockette import NO_VARIANCE, reader_mean
from medeval_gui.stats.proportion import ProportionMethod, proportion
from medeval_gui.stats.ranking import Integers
from medeval_gui.stats.reader_jackknife import Measured

_WIDE, _AS_GOOD_AS_THE_END = 0.5, 1e-3
"""A limit of so wide an interval, so near 0 or 1, is given as that, and not with a row of zeros or nines."""


def mean_estimate(measured: Measured, level: float, *, fixed: bool) -> Estimate:
    """Return the mean of a share or an AUC over readers who all have one, with its interval on the logit scale.

    The plain one covers too seldom near 1.
    """
    found = reader_mean(measured, fixed=fixed).estimate(level)
    if found.value is None or found.upper is None or not 0 < found.value < 1:
        return replace(found, lower=None, upper=None, note="no_variance")
    lower, upper = logit_limits(found.value, found.upper - found.value)
    if upper - lower > _WIDE:
        lower, upper = (
            (0.0 if lower < _AS_GOOD_AS_THE_END else lower),
            (1.0 if upper > 1 - _AS_GOOD_AS_THE_END else upper),
        )
    return replace(found, lower=lower, upper=upper, method=found.method + "_logit")


def own_estimate(
    measure: str,
    value: float,
    variance: float,
    classes: tuple[NDArray[np.bool], NDArray[np.bool]],
    patient: Integers | None,
    level: float,
) -> Estimate:
    """Return one reader's measure. `classes` are the diseased and the healthy cases that they read."""
    if measure == "auc":
        known = variance if variance > NO_VARIANCE and 0 < value < 1 else None
        ill, well = (patients_among(each, patient) for each in classes)
        return auc_interval(Area(value, known, ill, well), AucMethod.LOGIT, level)
    cases = classes[measure == "specificity"]
    count, effect = int(np.count_nonzero(cases)), 1.0
    if patient is not None:  # without an error to go by, each patient counts once
        each_once = count / patients_among(cases, patient)
        effect = max(variance * count / (value * (1 - value)), 1.0) if 0 < value < 1 else each_once
    return proportion(round(value * count), count, ProportionMethod.WILSON, level, effect)


def own_difference(value: float, variance: float, level: float) -> Estimate:
    """Return one reader's difference between two arms, with the jackknife's interval."""
    if variance < NO_VARIANCE:
        return Estimate(value, None, None, "jackknife", "no_variance")
    reach = normal_quantile(level) * (se := math.sqrt(variance))
    return possible(Estimate(value, value - reach, value + reach, "jackknife", se=se))


def possible(difference: Estimate, widest: float = 1.0) -> Estimate:
    """Return it with its limits cut where such a difference ends. With two readers they can lie far beyond."""
    if difference.lower is None or difference.upper is None:
        return difference
    return replace(difference, lower=max(difference.lower, -widest), upper=min(difference.upper, widest))
