"""A threshold that was found for a required sensitivity or specificity, and the other measure at that value."""

from collections.abc import Mapping
from dataclasses import dataclass

from medeval_gui.problems import Progress
from medeval_gui.results.measures import CELLS
from medeval_gui.results.sample import Sample
from medeval_gui.results.scored import Scored
from medeval_gui.stats.estimate import Bounded, Estimate
from medeval_gui.stats.ranking import Integers
from medeval_gui.stats.required_point import cases_to_reach, limits_at_required
from medeval_gui.stats.threshold_search import Aim
from medeval_gui.stats.weighted_search import weighted_limits_at_required

OTHER_MEASURE = {"sensitivity": "specificity", "specificity": "sensitivity"}


@dataclass(frozen=True)
class Target:
    held: str
    """The measure whose value is required."""
    required: float
    estimate: Estimate
    """The other measure where the first truly has that value. A goal for it is judged on this."""
    needed: float | None
    """Where the sample is too small to reach the required value: the cases of that class that it would take."""

    @property
    def measure(self) -> str:
        return OTHER_MEASURE[self.held]


def right_calls(scored: Scored, held: str) -> tuple[Integers, Integers]:
    """Return the right calls of that measure's class at each cut, rising from none to all, and those of the other."""
    tp, fp = scored.totals.positives(scored.rule)
    tn = scored.totals.healthy - fp
    own, other = (tp, tn) if held == "sensitivity" else (tn, tp)
    return (own, other) if own[0] == 0 else (own[::-1], other[::-1])


def cases_needed(held: str, required: float, sample: Sample) -> float | None:
    """Return the rows of that measure's class that could show the required value, unless the sample has them.

    No number is given for a weighted sample, whose interval then simply reaches 0.
    """
    if sample.weighted:
        return None
    rows = sample.counts.diseased if held == "sensitivity" else sample.counts.healthy
    cases, least = sample.evidence(held).cases, cases_to_reach(required, sample.level)
    return None if cases >= least else least * rows / cases


def at_target(scored: Scored, aim: Aim, fixed: Mapping[str, Estimate], sample: Sample) -> Target:
    """Return the target of a rule that requires a value. `fixed` holds the measures at the threshold that it found."""
    held = aim.search.value
    if scored.weighted:
        own = fixed[OTHER_MEASURE[held]]
        limits = scored.cache.get(_weighted_limits, scored, aim, own.bounded(), sample.level)
        return Target(held, aim.value, Estimate(own.value, *limits, own.method), None)
    cases = sample.evidence(held).cases, sample.evidence(OTHER_MEASURE[held]).cases
    lower, upper = scored.cache.get(_limits, scored, aim, cases, sample.level)
    value, fixed_lower, fixed_upper = fixed[OTHER_MEASURE[held]].bounded()
    method = "order_statistics_clustered" if scored.clusters else "order_statistics"
    estimate = Estimate(value, min(lower, fixed_lower), max(upper, fixed_upper), method)
    return Target(held, aim.value, estimate, cases_needed(held, aim.value, sample))


def _limits(scored: Scored, aim: Aim, cases: tuple[float, float], level: float, _: Progress) -> tuple[float, float]:
    """Return the other measure's limits. `cases` are the independent cases that the two classes are worth."""
    own, other = right_calls(scored, aim.search.value)
    return limits_at_required(own, other, aim.value, (int(own[-1]) / cases[0], int(other[0]) / cases[1]), level)


def _weighted_limits(scored: Scored, aim: Aim, fixed: Bounded, level: float, _: Progress) -> tuple[float, float]:
    assert scored.weighted
    held, other = CELLS[aim.search.value], CELLS[OTHER_MEASURE[aim.search.value]]
    return weighted_limits_at_required(scored.weighted, scored.rule, held, other, aim.value, fixed, (1 - level) / 2)
