"""One model now, against the same model in an earlier study."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from medeval_gui.analysis.result import ModelResult, evaluate_model
from medeval_gui.analysis.scored import Scored
from medeval_gui.analysis.threshold import Origin, Threshold
from medeval_gui.problems import Notice, Severity
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.independent_difference import independent_difference
from medeval_gui.stats.proportion import ProportionMethod

FOLLOWED = ("auc", "sensitivity", "specificity", "ppv", "npv", "prevalence")
"""The measures that are followed from study to study, and from period to period."""


@dataclass(frozen=True, eq=False, repr=False)
class Change:
    now: ModelResult
    then: ModelResult
    differences: Mapping[str, Estimate]
    notices: tuple[Notice, ...]


def change(model: ModelResult, earlier: Scored, threshold: Threshold, *, independent: bool) -> Change:
    """Each at its own threshold. Samples that share patients get differences without intervals."""
    intervals, context = model.intervals.without_resampling(), replace(model.context, goals=())
    if intervals.proportions is ProportionMethod.WALD:  # it has no width at 0 and 1, and nor would a difference
        intervals = replace(intervals, proportions=ProportionMethod.WILSON)
    now, then = (
        evaluate_model(*each, intervals, context) for each in ((model.scored, model.threshold), (earlier, threshold))
    )
    differences = {
        key: independent_difference(now.measures[key], then.measures[key]) for key in FOLLOWED if key in now.measures
    }
    if not independent:
        differences = {
            key: each if each.value is None else replace(each, lower=None, upper=None, note="not_independent")
            for key, each in differences.items()
        }
    return Change(now, then, differences, tuple(_notices(now, then)))


def scale_differs(now: Scored, then: Scored) -> bool:
    """One has probabilities, and the other mostly scores above 1."""
    small, large = sorted((now.ranking.values, then.ranking.values), key=lambda values: values[-1])
    return bool(small[-1] <= 1 < large[len(large) // 2])


def _notices(now: ModelResult, then: ModelResult) -> Iterator[Notice]:
    if now.scored.is_call:
        return
    rules = [
        (each.scored.names.get(each.threshold.value, each.threshold.value), each.scored.rule) for each in (now, then)
    ]
    if rules[0] != rules[1]:
        yield Notice("threshold_changed", Severity.CAUTION)
    if then.threshold.origin in (Origin.FOUND, Origin.MOVED):
        yield Notice("earlier_was_optimistic", Severity.CAUTION)
