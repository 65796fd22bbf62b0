"""Predictive values at a stated prevalence.

Mercaldo ND, Lau KF, Zhou XH (2007), Stat Med 26:2170-2183. Their logit interval is the likelihood ratio's log
interval carried through Bayes' rule, so that ratio's score interval at a zero cell carries through as well.
"""

import math

from medeval_gui.stats.estimate import Estimate


def disease_after(ratio: float, prevalence: float) -> float:
    """Return the probability of disease after a call with this likelihood ratio."""
    return 1.0 if math.isinf(ratio) else ratio * prevalence / (ratio * prevalence + 1 - prevalence)


def predictive_value(ratio: Estimate, prevalence: float, *, positive: bool) -> Estimate:
    """Return the PPV from the positive likelihood ratio, or the NPV from the negative one."""
    method = ratio.method.replace("log", "mercaldo")
    if ratio.value is None:
        return Estimate.undefined(method, str(ratio.note))
    if ratio.lower is None:
        after = disease_after(ratio.value, prevalence)
        return Estimate(after if positive else 1 - after, None, None, method, ratio.note)
    value, lower, upper = (disease_after(each, prevalence) for each in ratio.bounded())
    return Estimate(value, lower, upper, method) if positive else Estimate(1 - value, 1 - upper, 1 - lower, method)
