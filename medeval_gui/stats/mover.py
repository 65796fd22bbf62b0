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


def youden_index(sensitivity: Estimate, specificity: Estimate) -> Estimate:
    """Return their sum less 1, which is 0 for guessing."""
    value, upper, lower = (
        None if each is None else 1 - each for each in (specificity.value, specificity.lower, specificity.upper)
    )
    return difference(sensitivity, Estimate(value, lower, upper, specificity.method, specificity.note))


def bounded_difference(first: Bounded, second: Bounded, correlation: float = 0.0) -> Bounded:
    """Return the first less the second, and the lower and upper limit of that."""
    (a, a_lower, a_upper), (b, b_lower, b_upper) = first, second
    down, up = _reach(a - a_lower, b_upper - b, correlation), _reach(a_upper - a, b - b_lower, correlation)
    return a - b, a - b - down, a - b + up


def bounded_ratio(top: Bounded, bottom: Bounded, correlation: float = 0.0) -> Bounded:
    """Return the first over the second, with limits recovered on the log scale. They are not both 0, or both infinite.

    Where either is 0 or infinite, the limits are simply divided.
    """

    def divided(one: float, other: float) -> float:
        return one / other if other else math.inf

    def lower(one: Bounded, other: Bounded) -> float:
        if not all(0 < each < math.inf for each in (one[0], one[1], other[0], other[2])):
            return divided(one[1], other[2])
        down, up = math.log(one[0] / one[1]), math.log(other[2] / other[0])
        return one[0] / other[0] * math.exp(-_reach(down, up, correlation))

    return divided(top[0], bottom[0]), lower(top, bottom), divided(1.0, lower(bottom, top))


def _reach(one: float, other: float, correlation: float) -> float:
    return math.sqrt(max(one * one + other * other - 2 * correlation * one * other, 0.0))
