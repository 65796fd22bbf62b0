"""The difference between two independent estimates, with an interval recovered from theirs (MOVER).

From Wilson's intervals this is Newcombe's method 10 (Stat Med 1998;17:873); Zou and Donner generalised it (Stat Med
2008;27:1693). Whatever the two intervals allow for, such as several rows of a patient, carries over.
"""

import math

from medeval_gui.stats.estimate import Estimate


def independent_difference(first: Estimate, second: Estimate) -> Estimate:
    if first.value is None or second.value is None:
        return Estimate.undefined("mover", str(first.note if first.value is None else second.note))
    difference = first.value - second.value
    if first.lower is None or second.lower is None:
        return Estimate(difference, None, None, "mover", "no_interval")
    (a, a_lower, a_upper), (b, b_lower, b_upper) = first.bounded(), second.bounded()
    below, above = math.hypot(a - a_lower, b_upper - b), math.hypot(a_upper - a, b - b_lower)
    return Estimate(difference, difference - below, difference + above, "mover")
