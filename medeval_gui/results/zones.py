"""Two thresholds, which part the cases into those ruled out, a grey zone, and those ruled in."""

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

from medeval_gui.cache import Cache
from medeval_gui.problems import Problem, Progress
from medeval_gui.results.context import Context
from medeval_gui.results.evaluating import evaluate_model
from medeval_gui.results.measures import Intervals
from medeval_gui.results.result import ModelResult
from medeval_gui.results.sample import Sample
from medeval_gui.results.scored import Scored
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.stats.clusters import CELL_ORDER, Spread
from medeval_gui.stats.counts import UNKNOWN, Cases
from medeval_gui.stats.estimate import Estimate, complement
from medeval_gui.stats.predictive_values import predictive_value
from medeval_gui.stats.proportion import proportion
from medeval_gui.stats.ranking import Rule
from medeval_gui.stats.threshold_search import Aim, Search

ZONES = ("rule_out", "grey", "rule_in")
BOUNDS = ("rule_out", "rule_in")
BOUND_SEARCHES = (Search.SENSITIVITY, Search.SPECIFICITY)
"""Either can find either bound. They stand in the order of the bounds that they usually find."""
_OF_A_ZONE = ("sensitivity", "specificity", "ppv", "lr_positive")
_KEPT = 64


@dataclass(frozen=True)
class ZoneBounds:
    """A case is ruled out where the rule calls it negative at the first, and in where positive at the second."""

    rule_out: Threshold | Aim
    rule_in: Threshold | Aim


def first_bounds(scored: Scored) -> ZoneBounds:
    """Return those to start from. With one class none can be found, and two middling scores stand in."""
    if scored.discrimination:
        return ZoneBounds(Aim(Search.SENSITIVITY, 0.95), Aim(Search.SPECIFICITY, 0.95))
    values = scored.ranking.values if scored.rule.high_is_positive else scored.ranking.values[::-1]
    return ZoneBounds(*(Threshold(float(values[len(values) * part // 3]), Origin.MIDDLE) for part in (1, 2)))


@dataclass(frozen=True, eq=False)
class Zone:
    diseased: Cases
    healthy: Cases
    cases: Cases
    """Counted wherever all have a score, and so not always the sum of two estimated classes."""
    estimates: Mapping[str, Estimate]
    """`share` of all cases, `risk` within it, `likelihood_ratio`, `share_of_diseased` and `share_of_healthy`."""
    at_prevalence: Mapping[str, Estimate]
    """The first two, where a prevalence is stated."""


@dataclass(frozen=True, eq=False)
class Zones:
    bounds: Mapping[str, ModelResult]
    """The result at each of the two thresholds by itself."""
    zones: Mapping[str, Zone]
    have_met: bool
    """A threshold that a rule found would have passed the other, and stands at it."""

    def kept_in_order(self, bound: str, value: float) -> float:
        """Return the value for that bound, or the other's where it would pass that."""
        other = self.bounds[BOUNDS[bound == "rule_out"]]
        is_lower = (bound == "rule_out") == other.scored.rule.high_is_positive
        return (min if is_lower else max)(value, other.threshold.value)


def zones_obstacle(scored: Scored, context: Context) -> Problem | None:
    """Return why this score can have no zones at all."""
    if context.agreement:
        return Problem("zones_need_a_reference")
    if scored.obstacle == UNKNOWN:
        return Problem("zones_need_review")
    return Problem("zones_need_a_score", column=scored.name) if scored.is_call else None


def evaluate_zones(
    scored: Scored, chosen: ZoneBounds, intervals: Intervals, context: Context, cache: Cache | None = None
) -> Zones:
    """Return the zones, quickly enough for a drag. A cache keeps the bound and zone that it leaves alone."""
    kept = cache or Cache()
    if obstacle := zones_obstacle(scored, context):
        raise obstacle

    def at(bound: Threshold | Aim) -> ModelResult:
        return kept.get(_at_bound, scored, bound, intervals, context, most=_KEPT)

    def stopped(found: ModelResult, other: ModelResult) -> ModelResult:
        """Return a found threshold at the other one, where it still has its required value."""
        there = at(Threshold(other.threshold.value, Origin.FOUND))
        return replace(there, aim=found.aim, target=found.target, printed_threshold=other.printed_threshold)

    out, into = at(chosen.rule_out), at(chosen.rule_in)
    if have_met := out.cut > into.cut if scored.rule.high_is_positive else out.cut < into.cut:
        if into.aim and into.aim.search is Search.SPECIFICITY:
            into = stopped(into, out)
        elif out.aim and out.aim.search is Search.SENSITIVITY:
            out = stopped(out, into)
        else:
            raise Problem("zones_cross", column=scored.name)
    cuts = [0, *sorted((out.cut, into.cut)), len(scored.ranking.values)]
    zones = [
        kept.get(_zone, scored, *ends, intervals, context.prevalence, most=_KEPT) for ends in itertools.pairwise(cuts)
    ]
    ordered = zones if scored.rule.high_is_positive else zones[::-1]
    return Zones({"rule_out": out, "rule_in": into}, dict(zip(ZONES, ordered, strict=True)), have_met)


def _at_bound(
    scored: Scored, bound: Threshold | Aim, intervals: Intervals, context: Context, _progress: Progress
) -> ModelResult:
    return evaluate_model(scored, bound, intervals.without_resampling(), replace(context, goals=()))


def _zone(
    scored: Scored, low: int, high: int, intervals: Intervals, prevalence: float | None, _progress: Progress
) -> Zone:
    """Return the zone between two cuts. Its measures are those of a test that calls just this zone positive."""
    counts, level = scored.ranking.counts_between(low, high), intervals.level
    if scored.weighted:
        sample = Sample(counts, level, weighted=scored.weighted.between(low, high))
    else:
        sample = Sample(counts, level, _spread(scored, low, high))
    found = {
        key: replace(each, note="empty_zone") if each.note == "no_positive_calls" else each
        for key, each in sample.measures(intervals, _OF_A_ZONE).items()
    }
    cases = sample.totals.tp + sample.totals.fp
    if scored.weighted and (counted := scored.weighted.share_between(low, high, level)):
        cases, share = counted
    elif sample.weighted:
        share = sample.weighted.share(("tp", "fp"), CELL_ORDER, level)
    else:
        effect = sample.spread.of_proportion(counts, ("tp", "fp"), CELL_ORDER, level) if sample.spread else 1.0
        share = proportion(counts.tp + counts.fp, counts.total, intervals.proportions, level, effect)
        share = replace(share, method=found["ppv"].method)
    of_diseased, of_healthy = found["sensitivity"], complement(found["specificity"])
    estimates = {"share": share, "risk": found["ppv"], "likelihood_ratio": found["lr_positive"]}
    estimates |= {"share_of_diseased": of_diseased, "share_of_healthy": of_healthy}
    converted = {}
    if prevalence and not counts.missing_class:
        converted["share"] = _mixture(of_diseased, of_healthy, prevalence)
        converted["risk"] = predictive_value(found["lr_positive"], prevalence, positive=True)
    return Zone(sample.totals.tp, sample.totals.fp, cases, estimates, converted)


def _spread(scored: Scored, low: int, high: int) -> Spread | None:
    clusters = scored.clusters
    if clusters is None:
        return None
    if low == 0:
        return clusters.spread(high, Rule.LT)
    return clusters.spread(low, Rule.GE) if high == len(scored.ranking.values) else clusters.spread_between(low, high)


def _mixture(of_diseased: Estimate, of_healthy: Estimate, prevalence: float) -> Estimate:
    """Return the share of all patients at that prevalence, with limits recovered from those of the two classes."""
    ill = [prevalence * each for each in of_diseased.bounded()]
    well = [(1 - prevalence) * each for each in of_healthy.bounded()]
    value, (down, up) = ill[0] + well[0], (math.hypot(ill[0] - ill[side], well[0] - well[side]) for side in (1, 2))
    return Estimate(min(value, 1.0), max(value - down, 0.0), min(value + up, 1.0), "mover")
