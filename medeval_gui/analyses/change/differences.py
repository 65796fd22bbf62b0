"""One model now, against the same model in an earlier study."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from medeval_gui.problems import Notice, Severity
from medeval_gui.results.measures import CELLS
from medeval_gui.results.result import ModelResult, evaluate_model
from medeval_gui.results.rows import Rows
from medeval_gui.results.scored import Scored
from medeval_gui.results.verdict import Doubt, Outcome, Verdict, decide
from medeval_gui.stats.cautious import cautious_tail
from medeval_gui.stats.clustered_auc import area_influence
from medeval_gui.stats.clusters import CELL_ORDER
from medeval_gui.stats.estimate import Bounded, Estimate, normal_p, normal_quantile
from medeval_gui.stats.mover import bounded_difference, difference
from medeval_gui.stats.proportion import ProportionMethod
from medeval_gui.stats.ranking import Floats, Integers

FOLLOWED = ("auc", "sensitivity", "specificity", "ppv", "npv", "prevalence")
"""The measures that are followed from study to study, and from period to period."""
PERFORMANCE = FOLLOWED[:3]
"""Those that do not depend on the prevalence. A fall in any of them is a fall of the model's performance."""
_OPTIMISM = 0.7
"""In standard errors: the most by which a threshold chosen on a sample flatters it there, as simulation finds."""


@dataclass(frozen=True, eq=False, repr=False)
class Returning:
    """The rows of patients who are in both studies. Each `Rows` has scores throughout, and their shared code."""

    now: Rows
    then: Rows


@dataclass(frozen=True, eq=False, repr=False)
class Change:
    now: ModelResult
    then: ModelResult
    verdicts: Mapping[str, Verdict]
    """On the difference in each measure, now less then."""
    same_threshold: bool
    allows_for_returning: bool

    @property
    def differences(self) -> dict[str, Estimate]:
        return {key: verdict.estimate for key, verdict in self.verdicts.items()}

    @property
    def fallen(self) -> list[str]:
        """The measures of performance that were shown to be lower, where a new threshold cannot be the cause."""
        return [
            key
            for key in ("sensitivity", "specificity", "auc")
            if self.verdicts[key].outcome is Outcome.BELOW and (self.same_threshold or key == "auc")
        ]

    @property
    def notices(self) -> tuple[Notice, ...]:
        return tuple(_notices(self))


def change(now: ModelResult, then: ModelResult, returning: Returning | None, *, same_data: bool = False) -> Change:
    """Return the differences, each study at its own threshold. The very same data give none an interval."""
    sides = [_with_usable_intervals(each) for each in (now, then)]
    verdicts = {}
    for key in (key for key in FOLLOWED if key in now.measures and key in then.measures):
        correlation = _correlation(key, now, then, returning) if returning else 0.0
        estimate = replace(difference(sides[0][key], sides[1][key], correlation), judged_against=(0.0,))
        if same_data and estimate.value is not None:
            estimate = replace(estimate, lower=None, upper=None, note="not_independent")
        verdicts[key] = _verdict(key, estimate, now, then, correlation)
    return Change(now, then, verdicts, _same_threshold(now, then), returning is not None)


def scale_differs(now: Scored, then: Scored) -> bool:
    """One has probabilities, and the other mostly scores above 1."""
    small, large = sorted((now.ranking.values, then.ranking.values), key=lambda values: values[-1])
    return bool(small[-1] <= 1 < large[len(large) // 2])


def _with_usable_intervals(model: ModelResult) -> Mapping[str, Estimate]:
    """Return its measures with no resampled interval, and none of Wald's, which has no width at 0 and 1."""
    usable = model.intervals.without_resampling()
    if usable.proportions is ProportionMethod.WALD:
        usable = replace(usable, proportions=ProportionMethod.WILSON)
    return (
        model.measures if usable == model.intervals else evaluate_model(model.scored, model.threshold, usable).measures
    )


def _verdict(key: str, estimate: Estimate, now: ModelResult, then: ModelResult, correlation: float) -> Verdict:
    """Return the verdict on one difference. Those of performance also allow for being three."""
    level = now.intervals.level

    def cautious(growth: float, tail: float = cautious_tail(level), optimism: float = 0.0) -> Bounded:
        earlier_tail = normal_p(normal_quantile(1 - 2 * tail) + optimism) / 2
        value, _, upper = then.sample.evidence(key).limits(tail)
        earlier = value, then.sample.evidence(key).limits(earlier_tail)[1], upper
        return bounded_difference(now.sample.evidence(key).limits(tail, growth), earlier, correlation)

    verdict = decide(estimate, 0.0, cautious)
    if key == "auc" and (now.is_call or then.is_call):
        return verdict.withheld(Doubt.CALL)
    if not (verdict.is_shown and key in PERFORMANCE):
        return verdict
    one_of_three = (1 - level) / 4
    if not decide(estimate, 0.0, lambda growth: cautious(growth, one_of_three)).is_shown:
        return verdict.withheld(Doubt.MULTIPLICITY)
    flattered = key != "auc" and then.threshold.origin.is_from_data and then.exploratory
    if flattered and not decide(estimate, 0.0, lambda growth: cautious(growth, one_of_three, _OPTIMISM)).is_shown:
        return verdict.withheld(Doubt.EARLIER_OPTIMISM)
    return verdict


def _correlation(key: str, now: ModelResult, then: ModelResult, returning: Returning) -> float:
    """Return that of the two studies' estimates, through the patients whom they share."""
    sides = ((now, returning.now), (then, returning.then))
    if any(model.measures[key].value is None for model, _ in sides):
        return 0.0
    patients = 1 + max(int(rows.patient.max(initial=0)) for _, rows in sides if rows.patient is not None)
    totals, variances = [], []
    for model, rows in sides:
        pulls, variance = _pulls(key, model, rows)
        assert rows.patient is not None
        totals.append(np.bincount(rows.patient, pulls, patients))
        variances.append(max(variance, float(totals[-1] @ totals[-1])))
    return float(totals[0] @ totals[1] / np.sqrt(variances[0] * variances[1])) if min(variances) > 1e-20 else 0.0


def _pulls(key: str, model: ModelResult, rows: Rows) -> tuple[Floats, float]:
    """Return how far each of these rows pulls the model's estimate, and the variance of that estimate."""
    scored = model.scored
    value: Integers = scored.ranking.values.searchsorted(rows.scores)
    if key == "auc":
        assert scored.discrimination
        return area_influence(
            scored.ranking, scored.rule, value, rows.diseased
        ), scored.discrimination.area.variance or 0.0
    (numerator, denominator), (right, cases) = CELLS[key], model.measures[key].fraction or (0, 1)
    by_cell = [((cell in numerator) - right / cases * (cell in denominator)) / cases for cell in CELL_ORDER]
    spread = model.sample.spread
    variance = spread.covariance(by_cell, by_cell) if spread else right * (cases - right) / cases**3
    negative = (value >= model.cut) != scored.rule.high_is_positive
    return np.array(by_cell)[2 * ~rows.diseased + negative], variance


def _same_threshold(now: ModelResult, then: ModelResult) -> bool:
    if now.takes_calls_as_made and then.takes_calls_as_made:
        return now.scored.rule.high_is_positive == then.scored.rule.high_is_positive
    used = now.scored.names.get(now.printed_threshold, now.printed_threshold)
    before = (then.scored.names.get(value, value) for value in (then.threshold.value, then.printed_threshold))
    return now.scored.rule is then.scored.rule and used in before


def _notices(found: Change) -> Iterator[Notice]:
    if fallen := found.fallen:
        falls = {key: (found.then.measures[key], found.now.measures[key], found.differences[key]) for key in fallen}
        yield Notice("performance_fell", Severity.SERIOUS, {"falls": falls, "level": found.now.intervals.level})
    if not found.same_threshold:
        yield Notice("threshold_changed", Severity.CAUTION)
    if found.then.threshold.origin.is_from_data and found.then.exploratory and not fallen:
        yield Notice("earlier_was_optimistic", Severity.CAUTION)
