"""What the user says about the study that the data cannot."""

from dataclasses import dataclass

from medeval_gui.problems import Problem

GOAL_MEASURES = ("sensitivity", "specificity", "ppv", "npv", "auc")


@dataclass(frozen=True)
class Goal:
    """It can be met only where the lower limit of the measure's interval is at least the minimum."""

    measure: str
    minimum: float


@dataclass(frozen=True)
class Context:
    prevalence: float | None = None
    """Where the model will be used."""
    case_control: bool = False
    agreement: bool = False
    """The truth column is another test, not a reference standard."""
    goals: tuple[Goal, ...] = ()

    def __post_init__(self) -> None:
        if self.prevalence is not None and not 0 < self.prevalence < 1:
            raise Problem("prevalence_out_of_range")
        for goal in self.goals:
            if goal.measure not in GOAL_MEASURES:
                raise Problem("unknown_choice", text=goal.measure, option="--goal", choices=GOAL_MEASURES)
            if not 0 < goal.minimum < 1:
                raise Problem("goal_out_of_range")
        if self.agreement and (self.prevalence or any(goal.measure in ("ppv", "npv") for goal in self.goals)):
            raise Problem("agreement_has_no_predictive_values")

    @property
    def lacks_prevalence(self) -> bool:
        """Whether the sample's prevalence was set by its design, and no other is stated."""
        return self.case_control and self.prevalence is None


def with_goal(goals: tuple[Goal, ...], measure: str, minimum: float | None) -> tuple[Goal, ...]:
    """Return the goals with this minimum in place of any for that measure; `None` removes it."""
    kept = [goal for goal in goals if goal.measure != measure] + ([] if minimum is None else [Goal(measure, minimum)])
    return tuple(sorted(kept, key=lambda goal: GOAL_MEASURES.index(goal.measure)))
