"""The difference between two estimates, with an interval recovered from theirs (MOVER).

From Wilson's intervals this is Newcombe's method 10 (Stat Med 1998;17:873); Zou and Donner generalised it, also to
estimates that correlate (Stat Med 2008;27:1693). Whatever the two intervals allow for, such as several rows of a
patient, carries over.
"""

import math

from medeval_gui.stats.estimate import Bounded, Estimate


def difference(first: Estimate, second: Estimate, correlation: float = 0.0) -> Estimate:
    """Return the first less the second, with an interval where both have one."""
    if first.value is None or second.value is None:
        return Estimate.undefined("mover", str(first.note if first.value is None else second.note))
    if first.lower is None or second.lower is None:
        return Estimate(first.value - second.value, None, None, "mover", "no_interval")
    return Estimate(*bounded_difference(first.bounded(), second.bounded(), correlation), "mover")


def bounded_difference(first: Bounded, second: Bounded, correlation: float = 0.0) -> Bounded:
    """Return the first less the second, and the lower and upper limit of that."""
    (a, a_lower, a_upper), (b, b_lower, b_upper) = first, second

    def reach(one: float, other: float) -> float:
        return math.sqrt(max(one * one + other * other - 2 * correlation * one * other, 0.0))

    return a - b, a - b - reach(a - a_lower, b_upper - b), a - b + reach(a_upper - a, b - b_lower)
