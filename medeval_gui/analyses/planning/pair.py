"""How many cases a study of two products needs, to show that one is superior or non-inferior to the other."""

import bisect
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from medeval_gui.analyses.planning.size import Assumptions, Size, classes, size_of, widening
from medeval_gui.present.words.numbers import exact_text
from medeval_gui.present.words.problems import WordedProblem
from medeval_gui.stats.paired_power import disagreement_range, paired_power, unrelated_disagreement
from medeval_gui.stats.paired_power_auc import PairedAreas, area_correlation

MOST_COUNTED = 200_000
"""Of the class that counts. The exact sum grows slow beyond it."""
_SCORE_CORRELATIONS = (0.0, 0.3, 0.6, 0.9)
_SAW_TOOTH = 30
"""So many sizes after the one that is given have the power too."""
_SMOOTH = 5_000
"""From so many cases on, the next sizes are not tried: each takes long, and hardly differs."""


@dataclass(frozen=True)
class PairPlan(Assumptions):
    """`expected` is the value of the product under test."""

    comparator: float
    non_inferiority: float | None = None
    """The margin, or `None` for superiority."""
    likeness: float | None = None
    """For a proportion, the share of its class on which the two disagree; for the AUC, the correlation of their scores
    within each class. `None` takes their errors as unrelated."""

    def _faults_of_aim(self) -> dict[str, bool]:
        return {"margin_out_of_range": self.non_inferiority is not None and not 0 < self.non_inferiority <= 0.5}

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.is_possible(self.comparator):
            raise WordedProblem(
                "comparator_out_of_range",
                "The comparator's value lies between 0 and 1, and an AUC above 0.5. Write it as 0.85 or 85%.",
            )
        if self.gap <= 0 and not self.non_inferiority:
            raise WordedProblem(
                "not_above_comparator",
                "To show superiority, the value that you expect must lie above the comparator's. If they are about "
                "equal, plan for non-inferiority.",
            )
        if _tidy(self.gap + self.margin) <= 0:
            raise WordedProblem(
                "not_within_margin",
                "To show non-inferiority, the value that you expect must lie above {least}: the comparator's less "
                "the margin.",
                least=exact_text(_tidy(self.comparator - self.margin)),
            )
        least, most = self.likeness_range
        if least <= self.assumed <= most:
            return
        if self.measure == "auc":
            raise WordedProblem("score_correlation_out_of_range", "The scores' correlation lies from 0 to 0.99.")
        raise WordedProblem(
            "disagreement_impossible",
            "With values of {first} and {second}, the share of cases on which the two disagree lies from {least} to "
            "{most}. Write it as 0.1 or 10%.",
            first=self.expected,
            second=self.comparator,
            least=least,
            most=most,
        )

    @property
    def gap(self) -> float:
        return _tidy(self.expected - self.comparator)

    @property
    def margin(self) -> float:
        return self.non_inferiority or 0.0

    @property
    def likeness_range(self) -> tuple[float, float]:
        least, most = (0.0, 0.99) if self.measure == "auc" else disagreement_range(self.expected, self.comparator)
        return _tidy(least), _tidy(most)

    @property
    def unrelated(self) -> float:
        """The likeness of products whose errors have nothing to do with each other."""
        return 0.0 if self.measure == "auc" else _tidy(unrelated_disagreement(self.expected, self.comparator))

    @property
    def assumed(self) -> float:
        return self.unrelated if self.likeness is None else self.likeness

    @property
    def method(self) -> str:
        """That of the difference, as an evaluation names it."""
        if self.rows_per_patient > 1:
            return "delong_clustered" if self.measure == "auc" else "bootstrap_clustered"
        return "delong" if self.measure == "auc" else "tango"

    @cached_property
    def correlation_of_areas(self) -> float:
        return area_correlation(self.expected, self.comparator, self.assumed)


@dataclass(frozen=True)
class PairAnswer:
    plan: PairPlan
    needed: Size
    by_likeness: dict[float, Size | None]
    """From the least alike to the most, with the plan's own. `None` is more than `MOST_COUNTED`."""


def pair_answer(plan: PairPlan) -> PairAnswer:
    if (needed := pair_size(plan)) is None:
        raise WordedProblem(
            "plan_too_large",
            "This would take more than {limit} cases. It needs a larger difference between the two, or a wider margin "
            "of non-inferiority.",
            limit=MOST_COUNTED,
        )
    likenesses = sorted({plan.assumed, *_other_likenesses(plan)}, reverse=plan.measure != "auc")
    sizes = {each: needed if each == plan.assumed else pair_size(replace(plan, likeness=each)) for each in likenesses}
    return PairAnswer(plan, needed, sizes)


def pair_size(plan: PairPlan) -> Size | None:
    """Return the study that has the power, or `None` where that takes more than `MOST_COUNTED`."""
    level = plan.intervals.level
    if plan.measure == "auc":
        rows = _fewest(lambda each: _areas(plan, each).has_power(plan.power, plan.margin, level))
        return size_of(plan, rows) if rows <= MOST_COUNTED else None

    def is_enough(units: int) -> bool:
        return paired_power(plan.gap, plan.assumed, units, plan.margin, level) >= plan.power

    units = probe = _fewest(is_enough)
    while probe < units + _SAW_TOOTH and units < _SMOOTH:
        probe += 1
        units = units if is_enough(probe) else probe + 1
    rows = _fewest(lambda each: _independent(plan, each) >= units)
    return size_of(plan, rows) if rows <= MOST_COUNTED else None


def pair_power(plan: PairPlan, rows: int) -> float:
    """Return the chance of the verdict, with so many rows of the class that counts."""
    if plan.measure == "auc":
        return _areas(plan, rows).power(plan.margin, plan.intervals.level)
    return paired_power(plan.gap, plan.assumed, max(_independent(plan, rows), 1), plan.margin, plan.intervals.level)


def _other_likenesses(plan: PairPlan) -> tuple[float, ...]:
    if plan.measure == "auc":
        return _SCORE_CORRELATIONS
    least, most = plan.likeness_range
    between = (float(f"{least + (plan.unrelated - least) * part:.2g}") for part in (1 / 3, 2 / 3))
    return most, plan.unrelated, *(each for each in between if least <= each < plan.unrelated)


def _fewest(is_enough: Callable[[int], bool]) -> int:
    """Return the least number from 2 that is enough, or one more than `MOST_COUNTED`."""
    low, high = 2, 2
    while not is_enough(high):
        if high == MOST_COUNTED:
            return high + 1
        low, high = high + 1, min(2 * high, MOST_COUNTED)
    return bisect.bisect_left(range(high), True, low, key=is_enough)


def _independent(plan: PairPlan, rows: int) -> int:
    """Return how many independent cases these rows are worth for a difference of proportions.

    The analysis counts half a patient more on whom the two wholly disagree, and estimates its variance from patients.
    """
    each = plan.rows_per_patient
    if each == 1:
        return int(rows / plan.design_effect)
    squares, patients = rows * (plan.assumed - plan.gap**2), rows / each
    effect = max((plan.design_effect * squares + each**2 / 2) / (squares + each / 2), plan.design_effect)
    return int(rows / effect / widening(plan, rows) * max(patients - 1, 0) / patients)


def _areas(plan: PairPlan, rows: int) -> PairedAreas:
    units = rows / plan.design_effect
    patients = max(min(rows / plan.rows_per_patient, units), 1)
    return PairedAreas((plan.expected, plan.comparator), plan.correlation_of_areas, classes(plan, units), patients)


def _tidy(number: float) -> float:
    """Return it without the dust of binary fractions, so that 0.9 less 0.85 is 0.05."""
    return round(number, 12)
