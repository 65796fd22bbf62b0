"""On which side of a goal, a margin or zero a measure was shown to lie. Conclusions are worded from this."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from medeval_gui.stats.counts import UNKNOWN
from medeval_gui.stats.estimate import Bounded, Estimate

CautiousLimits = Callable[[float], Bounded]
"""Returns the estimate with its cautious limits, in a sample that is so many times as large."""
_GROWTHS = (1.1, 1.2, 1.3, 1.5, 2.0, 3.0, 5.0, 10.0, 20.0, 50.0, 100.0)


class Outcome(StrEnum):
    ABOVE = "above"
    BELOW = "below"
    OPEN = "open"
    """The interval holds the bound."""
    WITHHELD = "withheld"
    """MedEval declines to say; the verdict has the reason."""
    PENDING = "pending"


class Doubt(StrEnum):
    """Why a verdict is withheld."""

    NO_INTERVAL = "no_interval"
    UNREVIEWED = "stratum_unreviewed"
    TOO_FEW_CASES = "too_few_cases"
    """The interval lies on one side of the bound, but the cautious limits do not."""
    EXACT_TEST = "exact_test"
    """The interval lies on one side of zero, but the exact test beside it does not reach the level."""
    MULTIPLICITY = "multiplicity"
    """It would be shown if it were the only comparison."""
    EARLIER_OPTIMISM = "earlier_optimism"
    """A fall that is no more than choosing the threshold on the earlier data can explain."""
    OTHER_SCALE = "other_scale"
    """A change where a step's numbers, or one file's, seem to be on another scale."""
    OTHER_SAMPLING = "other_sampling"
    """A change where the weights of either study may not lead to its cohort."""
    NO_THRESHOLD = "no_threshold"
    """With one class none could be found, and the middle score stands in."""
    NEEDS_PREVALENCE = "needs_prevalence"
    TARGET_BEYOND_SAMPLE = "target_beyond_sample"
    MATCHED = "matched"
    UNMATCHED = "unmatched"
    CALL = "call"
    MISSING_READS = "missing_reads"
    """The reads that are missing could have decided it."""
    REVERSED = "reversed"
    """An arm does far worse than guessing, as when the scale runs the other way."""


@dataclass(frozen=True)
class Verdict:
    estimate: Estimate
    bound: float
    outcome: Outcome
    doubt: Doubt | None = None
    growth: float | None = None
    """With too few cases: about how many times as many would do, if they gave the same estimate."""

    def withheld(self, doubt: Doubt, growth: float | None = None) -> Self:
        return replace(self, outcome=Outcome.WITHHELD, doubt=doubt, growth=growth)

    @property
    def is_shown(self) -> bool:
        return self.outcome in (Outcome.ABOVE, Outcome.BELOW)

    @property
    def slack(self) -> float:
        """How far the interval of a verdict that is shown could move before it reached the bound."""
        return min(abs(limit - self.bound) for limit in self.estimate.bounded()[1:])


def decide(estimate: Estimate, bound: float, cautious: CautiousLimits | None, *, reaching: bool = False) -> Verdict:
    """Return the side of the bound on which the printed interval lies.

    The cautious limits can withhold that verdict, and never give another. With `reaching`, a lower limit that equals
    the bound is above it, as for a goal.
    """
    verdict = Verdict(estimate, bound, Outcome.OPEN)
    if estimate.note == "pending":
        return replace(verdict, outcome=Outcome.PENDING)
    if estimate.lower is None or estimate.upper is None:
        return verdict.withheld(Doubt.UNREVIEWED if estimate.note == UNKNOWN else Doubt.NO_INTERVAL)

    def side(limits: Bounded) -> Outcome:
        _, lower, upper = limits
        above = lower >= bound if reaching else lower > bound and not math.isclose(lower, bound, abs_tol=1e-12)
        return Outcome.ABOVE if above else Outcome.BELOW if upper < bound - 1e-12 else Outcome.OPEN

    outcome = side(estimate.bounded())
    if outcome is Outcome.OPEN or cautious is None or side(cautious(1.0)) is outcome:
        return replace(verdict, outcome=outcome)
    growth = next((each for each in _GROWTHS if side(cautious(each)) is outcome), None)
    return verdict.withheld(Doubt.TOO_FEW_CASES, growth)
