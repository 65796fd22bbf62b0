"""The subgroup in which a model does worst. Among many, one is lowest by chance, so this is only a pointer."""

from collections.abc import Sequence
from dataclasses import dataclass

from medeval_gui.analyses.subgroups.groups import FEW_TO_TEST, lagging
from medeval_gui.names import each_named
from medeval_gui.results.result import ModelResult
from medeval_gui.results.split import Split, group_results
from medeval_gui.results.verdict import Outcome
from medeval_gui.stats.estimate import Estimate


@dataclass(frozen=True)
class Weakness:
    column: str
    label: str
    measure: str
    estimate: Estimate
    is_below_goal: bool
    """Its whole interval is."""


def weaknesses(model: ModelResult, splits: Sequence[Split]) -> list[Weakness]:
    """Return the sensitivity and specificity of each subgroup that can tell, the lowest first.

    One with few patients of that class counts only where it clearly lags, or clearly misses the goal.
    """
    found = []
    for groups in splits:
        results, labels = group_results(groups, model, with_goals=True), each_named(groups.labels)
        for side, measure in enumerate(("sensitivity", "specificity")):
            having = [place for place, scored in enumerate(groups.scored) if scored.class_sizes[side]]
            behind = lagging(groups, model, measure, having)
            for place in having if len(having) > 1 else ():
                result = results[place]
                is_below = any(each.measure == measure and each.outcome is Outcome.BELOW for each in result.verdicts)
                if is_below or place in behind or result.scored.class_sizes[side] >= FEW_TO_TEST:
                    found.append(Weakness(groups.column, labels[place], measure, result.measures[measure], is_below))
    return sorted(found, key=lambda each: each.estimate.bounded()[:2])


def weakest(model: ModelResult, splits: Sequence[Split]) -> dict[str, Weakness]:
    """Return the lowest by measure. None is named for a measure in which they are all alike."""
    found, lowest = weaknesses(model, splits), {}
    for measure in ("sensitivity", "specificity"):
        own, overall = [each for each in found if each.measure == measure], model.measures[measure].value
        if own and overall is not None and own[0].estimate.bounded()[0] < overall:
            lowest[measure] = own[0]
    return lowest
