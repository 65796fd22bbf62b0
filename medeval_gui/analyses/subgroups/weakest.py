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
    patients: int
    """Of that measure's class."""
    is_lagging: bool
    """Its whole interval lies below the overall one."""
    is_below_goal: bool
    """Its whole interval does."""
    may_be_below_goal: bool
    """Its value does, though that of all cases does not."""

    @property
    def is_clear(self) -> bool:
        return self.is_lagging or self.is_below_goal


def weakest(model: ModelResult, splits: Sequence[Split]) -> dict[str, Weakness]:
    """Return the lowest by measure, if it is below the overall value. A handful of patients is never the weakest."""
    return _lowest(_below_overall(model, splits))


def worth_naming(model: ModelResult, splits: Sequence[Split]) -> list[Weakness]:
    """Return, for each measure, the weakest group, and the one of any size that most surely lags or misses the goal."""
    below = _below_overall(model, splits)
    clear = (each for each in below if each.is_clear)
    surest = {each.measure: each for each in sorted(clear, key=lambda each: -each.estimate.bounded()[2])}
    return sorted(dict.fromkeys([*_lowest(below).values(), *surest.values()]), key=lambda each: each.measure)


def _lowest(below: Sequence[Weakness]) -> dict[str, Weakness]:
    found = (each for each in reversed(below) if each.patients >= FEW_TO_TEST)
    return dict(sorted({each.measure: each for each in found}.items()))


def _below_overall(model: ModelResult, splits: Sequence[Split]) -> list[Weakness]:
    """Return each group's sensitivity and specificity that is below that of all cases, the lowest first."""
    found, goals = [], {goal.measure: goal.minimum for goal in model.context.goals}
    for groups in splits:
        results, labels = group_results(groups, model, with_goals=True), each_named(groups.labels)
        for side, measure in enumerate(("sensitivity", "specificity")):
            having = [place for place, scored in enumerate(groups.scored) if scored.class_sizes[side]]
            having = [
                place
                for place in having
                if all(each.measures[measure].value is not None for each in (model, results[place]))
            ]
            behind = lagging(groups, model, measure, having)
            for place in having:
                own, overall = results[place].measures[measure], model.measures[measure].bounded()[0]
                if (value := own.bounded()[0]) < overall:
                    missed = [each.measure for each in results[place].verdicts if each.outcome is Outcome.BELOW]
                    standing = place in behind, measure in missed, value < goals.get(measure, 0.0) <= overall
                    patients = groups.scored[place].class_sizes[side]
                    found.append(Weakness(groups.column, labels[place], measure, own, patients, *standing))
    return sorted(found, key=lambda each: each.estimate.bounded()[:2])
