"""The measures of a whole cohort from its weighted sample, each with its interval."""

import math
from collections.abc import Iterable

from medeval_gui.results.measures import CELLS, PROPORTIONS, RATIOS, fraction_of, obstacles_of
from medeval_gui.stats.counts import Counts
from medeval_gui.stats.estimate import Bounded, Estimate, complement
from medeval_gui.stats.mover import bounded_ratio
from medeval_gui.stats.weighted_counts import WeightedCounts


def weighted_measures(weighted: WeightedCounts, level: float, only: Iterable[str]) -> dict[str, Estimate]:
    """Return these proportions and ratios. A predictive value needs only the reviewed cases with its call."""
    names, totals = list(only), weighted.counts
    obstacles = obstacles_of(totals) | {
        "ppv": "no_positive_reviewed" if totals.tp + totals.fp == 0 else None,
        "npv": "no_negative_reviewed" if totals.fn + totals.tn == 0 else None,
    }
    wanted = {*names, *(PROPORTIONS[:2] if set(names) & set(RATIOS) else ())}
    shares = [name for name in PROPORTIONS if name in wanted and not obstacles.get(name)]
    found = dict(zip(shares, weighted.shares([CELLS[name] for name in shares], level), strict=True))
    if ratios := [name for name in RATIOS if name in wanted and not obstacles[name]]:
        correlation = weighted.correlation(CELLS["sensitivity"], CELLS["specificity"])
        found |= {name: _ratio(name, found["sensitivity"], found["specificity"], -correlation) for name in ratios}
    return {name: found.get(name) or Estimate.undefined(weighted.method, str(obstacles[name])) for name in names}


def if_decided(cases: dict[str, Counts]) -> dict[str, dict[str, float]]:
    """Return sensitivity, specificity and any PPV and NPV in the worst and the best case, if each has both classes."""
    if any(counts.missing_class for counts in cases.values()):
        return {}
    fractions = {case: {name: fraction_of(name, counts) for name in PROPORTIONS[:4]} for case, counts in cases.items()}
    return {
        case: {name: right / all_ for name, (right, all_) in own.items() if all_} for case, own in fractions.items()
    }


def _ratio(name: str, sensitivity: Estimate, specificity: Estimate, correlation: float) -> Estimate:
    """Return it from the two classes' shares that have a call, which correlate so."""
    sides = (complement(sensitivity), specificity) if name == "lr_negative" else (sensitivity, complement(specificity))
    top, bottom = (_odds(each.bounded()) if name == "diagnostic_odds_ratio" else each.bounded() for each in sides)
    value, lower, upper = bounded_ratio(top, bottom, correlation)
    return Estimate(value, lower, upper, sensitivity.method, "infinite" if math.isinf(value) else None)


def _odds(share: Bounded) -> Bounded:
    value, lower, upper = (each / (1 - each) if each < 1 else math.inf for each in share)
    return value, lower, upper
