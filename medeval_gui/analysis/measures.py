"""The measures of a confusion matrix, each with its interval."""

from dataclasses import dataclass

from medeval_gui.problems import Problem
from medeval_gui.stats.auc import AucMethod
from medeval_gui.stats.counts import Counts
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.likelihood_ratio import likelihood_ratio
from medeval_gui.stats.odds_ratio import odds_ratio
from medeval_gui.stats.proportion import ProportionMethod, proportion

CELLS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "sensitivity": (("tp",), ("tp", "fn")),
    "specificity": (("tn",), ("fp", "tn")),
    "ppv": (("tp",), ("tp", "fp")),
    "npv": (("tn",), ("fn", "tn")),
    "accuracy": (("tp", "tn"), ("tp", "fn", "fp", "tn")),
    "prevalence": (("tp", "fn"), ("tp", "fn", "fp", "tn")),
}
"""The cells in each proportion's numerator and denominator."""

PROPORTIONS = tuple(CELLS)
RATIOS = ("lr_positive", "lr_negative", "diagnostic_odds_ratio")


@dataclass(frozen=True)
class Intervals:
    """How confidence intervals are made."""

    level: float = 0.95
    proportions: ProportionMethod = ProportionMethod.WILSON
    auc: AucMethod = AucMethod.LOGIT

    def __post_init__(self) -> None:
        if not 0.5 <= self.level <= 0.9999:
            raise Problem("level_out_of_range", level=self.level)


def measures(counts: Counts, intervals: Intervals) -> dict[str, Estimate]:
    """Every proportion and ratio of a matrix that holds at least one case."""
    # With one class, a predictive value is 0 or 1 whatever the model does, so it is withheld.
    without_positives = counts.missing_class or (None if counts.tp + counts.fp else "no_positive_calls")
    without_negatives = counts.missing_class or (None if counts.fn + counts.tn else "no_negative_calls")
    obstacles = {
        "sensitivity": None if counts.diseased else "no_diseased",
        "specificity": None if counts.healthy else "no_healthy",
        "ppv": without_positives,
        "npv": without_negatives,
    }
    found: dict[str, Estimate] = {}
    for name, cells in CELLS.items():
        k, n = (sum(getattr(counts, cell) for cell in part) for part in cells)
        obstacle = obstacles.get(name)
        found[name] = (
            Estimate.undefined(intervals.proportions.value, obstacle)
            if obstacle
            else proportion(k, n, intervals.proportions, intervals.level)
        )
    for name, obstacle, diseased, healthy in (
        ("lr_positive", without_positives, counts.tp, counts.fp),
        ("lr_negative", without_negatives, counts.fn, counts.tn),
    ):
        found[name] = (
            Estimate.undefined("log", obstacle)
            if obstacle
            else likelihood_ratio(diseased, counts.diseased, healthy, counts.healthy, intervals.level)
        )
    obstacle = without_positives or without_negatives
    found["diagnostic_odds_ratio"] = (
        Estimate.undefined("woolf", obstacle) if obstacle else odds_ratio(counts, intervals.level)
    )
    return found
