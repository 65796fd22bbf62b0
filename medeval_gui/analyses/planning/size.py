"""How many cases a study needs: for a measure within a margin, or to show that it meets a goal."""

import math
from dataclasses import KW_ONLY, dataclass, field
from statistics import NormalDist

from medeval_gui.problems import Problem
from medeval_gui.results.evidence import auc_evidence
from medeval_gui.results.measures import CELLS, Intervals
from medeval_gui.results.result import ModelResult
from medeval_gui.stats.auc import Area, area, auc_interval
from medeval_gui.stats.cautious import Evidence, cautious_tail, independent_cases
from medeval_gui.stats.clusters import t_over_z_squared
from medeval_gui.stats.estimate import score_bound
from medeval_gui.stats.proportion import expected_limits, proportion
from medeval_gui.stats.sample_size import auc_variance, buderer, chance_of_reaching, smallest, whole

PLANNED = ("sensitivity", "specificity", "auc")
USUAL_CORRELATION = 0.5


@dataclass(frozen=True)
class Assumptions:
    """What every plan states, whatever its aim."""

    measure: str
    expected: float
    prevalence: float
    _: KW_ONLY
    power: float = 0.8
    intervals: Intervals = field(default_factory=Intervals)
    rows_per_patient: float = 1.0
    design_effect: float = 1.0
    """How many rows tell as much as one independent case."""

    def __post_init__(self) -> None:
        faults = {
            "expected_out_of_range": not self.is_possible(self.expected),
            "prevalence_out_of_range": not 1e-6 <= self.prevalence <= 1 - 1e-6,
            **self._faults_of_aim(),
            "power_out_of_range": not 0.5 <= self.power <= 0.999,
            "rows_per_patient_impossible": not (1 <= self.rows_per_patient <= 1000 and 1 <= self.design_effect <= 1e4),
        }
        if fault := next((code for code, found in faults.items() if found), None):
            raise Problem(fault)

    def _faults_of_aim(self) -> dict[str, bool]:
        return {}

    def is_possible(self, value: float) -> bool:
        return (0.5 if self.measure == "auc" else 0) < value < 1

    @property
    def counts_diseased(self) -> bool:
        """Whether it is they who must reach a number: for an AUC, the smaller class."""
        return self.prevalence <= 0.5 if self.measure == "auc" else self.measure == "sensitivity"

    @property
    def share(self) -> float:
        return self.prevalence if self.counts_diseased else 1 - self.prevalence


@dataclass(frozen=True)
class Plan(Assumptions):
    """For one test, with a margin or with a goal."""

    margin: float | None = None
    goal: float | None = None

    def _faults_of_aim(self) -> dict[str, bool]:
        return {
            "margin_out_of_range": self.goal is None and not (self.margin and 0 < self.margin <= 0.5),
            "goal_not_below_expected": self.goal is not None and not 0 < self.goal < self.expected,
        }


@dataclass(frozen=True)
class Size:
    total: int
    positives: int
    negatives: int
    patients: int

    def counted(self, plan: Assumptions) -> int:
        """Return the cases of the class that must reach its number."""
        return self.positives if plan.counts_diseased else self.negatives


@dataclass(frozen=True)
class Answer:
    plan: Plan
    needed: Size
    """By the interval in use."""
    buderer: Size | None
    """For a proportion within a margin."""


def design_effect(rows_per_patient: float, correlation: float) -> float:
    if not 0 <= correlation <= 1:
        raise Problem("rows_per_patient_impossible")
    return 1 + (rows_per_patient - 1) * correlation


def answer(plan: Plan) -> Answer:
    if plan.goal is not None:
        units = smallest(lambda n: _power(plan, n) >= plan.power, lasting=plan.measure != "auc")
        return Answer(plan, size_of(plan, whole(units * plan.design_effect)), None)
    margin, level = plan.margin or 0, plan.intervals.level
    needed = size_of(plan, smallest(lambda rows: reach(plan, rows) <= margin))
    simple = buderer(plan.expected, margin, level) * plan.design_effect
    return Answer(plan, needed, None if plan.measure == "auc" else size_of(plan, simple))


def limits(plan: Plan, rows: float) -> tuple[float, float]:
    """Return those of a sample with so many rows of the class that counts, and just the expected value."""
    units, intervals = rows / plan.design_effect, plan.intervals.without_resampling()
    if plan.measure != "auc":
        return expected_limits(plan.expected, units / widening(plan, rows), intervals.proportions, intervals.level)
    return auc_interval(Area(plan.expected, _variance(plan, units), 0, 0), intervals.auc, intervals.level).bounded()[1:]


def reach(plan: Plan, rows: float) -> float:
    """Return the distance from the expected value to the farther limit."""
    lower, upper = limits(plan, rows)
    return max(plan.expected - lower, upper - plan.expected)


def lacking(found: Answer, model: ModelResult) -> int:
    """Return how many more cases of both classes, at the planned prevalence, bring that study to the number needed."""
    plan, counts = found.plan, model.counts
    by_class = {
        True: (found.needed.positives - counts.diseased) / plan.prevalence,
        False: (found.needed.negatives - counts.healthy) / (1 - plan.prevalence),
    }
    return max(whole(max(by_class.values()) if plan.measure == "auc" else by_class[plan.counts_diseased]), 0)


def figures_of(model: ModelResult, measure: str) -> tuple[float, float, float] | None:
    """Return a study's value of the measure, rows per patient and design effect. 0 and 1 are moved inwards.

    A weighted sample gives none: its cases would be held against the number that a simple sample needs.
    """
    value, counts, scored = model.measures[measure].value, model.counts, model.scored
    if value is None or counts.missing_class or model.is_weighted:
        return None
    sizes = {"sensitivity": counts.diseased, "specificity": counts.healthy}
    cases = sizes.get(measure, min(sizes.values()))
    expected = value if 0 < value < 1 else (value * cases + 2) / (cases + 4)
    spread = model.sample.spread
    if not (scored.clusters and spread and scored.discrimination):
        return expected, 1.0, 1.0
    if measure == "auc":
        clustered, plain = scored.discrimination.area.variance, area(scored.ranking, scored.rule).variance
        effect = clustered / plain if clustered and plain else counts.total / scored.clusters.patients
    else:
        level, patients = model.intervals.level, spread.patients[CELLS[measure][1]]
        effect = spread.of_proportion(counts, *CELLS[measure], level) / t_over_z_squared(patients, level)
    return expected, counts.total / scored.clusters.patients, max(effect, 1.0)


def _power(plan: Plan, units: int) -> float:
    """Return the chance that the goal is met, with so many independent cases of the class that counts."""
    expected, goal, intervals, rows = plan.expected, plan.goal or 0, plan.intervals, units * plan.design_effect
    tail, worst_case = cautious_tail(intervals.level), rows / plan.rows_per_patient
    if plan.measure != "auc":

        def is_met(right: int) -> bool:
            share, cases = right / units, float(units)
            if plan.rows_per_patient > 1:
                cases = independent_cases(share, share * (1 - share) / units, min(worst_case, units))
            printed = proportion(right, units, intervals.proportions, intervals.level, widening(plan, rows))
            return printed.bounded()[1] >= goal and Evidence(share, cases).limits(tail)[1] >= goal

        return chance_of_reaching(is_met, expected, units)

    def would_be_met(auc: float) -> bool:
        observed = Area(auc, auc_variance(auc, *classes(plan, units)), units, units)
        printed = auc_interval(observed, intervals.without_resampling().auc, intervals.level)
        return printed.bounded()[1] >= goal and auc_evidence(observed, None).limits(tail)[1] >= goal

    # The estimate is nearer to normal on the logit scale.
    least = score_bound(lambda auc: not would_be_met(auc), 1 - 1e-9, goal)
    gap = math.log(expected * (1 - least) / (least * (1 - expected))) * expected * (1 - expected)
    return NormalDist().cdf(gap / math.sqrt(_variance(plan, units)))


def _variance(plan: Plan, units: float) -> float:
    return auc_variance(plan.expected, *classes(plan, units))


def classes(plan: Assumptions, units: float) -> tuple[float, float]:
    """Return the size of the smaller class, and of the larger.

    Hanley and McNeil's formula has the first class's scores spread more. Which do is not known, so it is the smaller.
    """
    return max(units, 1), max(units * (1 - plan.share) / plan.share, 1)


def widening(plan: Assumptions, rows: float) -> float:
    """Return the factor by which the variance grows because the design effect is estimated from the patients."""
    patients = whole(rows / plan.rows_per_patient)
    return t_over_z_squared(patients, plan.intervals.level) if plan.rows_per_patient > 1 else 1.0


def size_of(plan: Assumptions, rows: float) -> Size:
    """Return the study that has so many rows of the class that counts."""
    total, counted = whole(rows / plan.share), whole(rows)
    sides = (counted, total - counted) if plan.counts_diseased else (total - counted, counted)
    return Size(total, *sides, whole(total / plan.rows_per_patient))
