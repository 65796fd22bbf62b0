"""How many independent cases each measure of a result is worth, for its cautious limits."""

from medeval_gui.results.measures import CELLS, fraction_of
from medeval_gui.stats.auc import Area
from medeval_gui.stats.cautious import Evidence, independent_cases
from medeval_gui.stats.clusters import CELL_ORDER, Clusters, Spread
from medeval_gui.stats.counts import Counts
from medeval_gui.stats.estimate import Bounded
from medeval_gui.stats.mover import bounded_ratio
from medeval_gui.stats.predictive_values import disease_after


def proportion_evidence(name: str, counts: Counts, spread: Spread | None) -> Evidence:
    """Return the evidence for a proportion that has at least one case."""
    numerator, denominator = CELLS[name]
    right, rows = fraction_of(name, counts)
    share = right / rows
    if spread is None or (worst_case := spread.copies(counts, denominator)) == rows:
        return Evidence(share, rows)
    pulls = [((cell in numerator) - share * (cell in denominator)) / rows for cell in CELL_ORDER]
    cases = independent_cases(share, spread.covariance(pulls, pulls), worst_case)
    return Evidence(share, min(cases, rows))


def auc_worst_case(area: Area, clusters: Clusters | None) -> float:
    """Return the fewest independent cases that an AUC can be worth: as a proportion of the smaller class."""
    return min(clusters.copies if clusters else (area.diseased, area.healthy))


def auc_evidence(area: Area, clusters: Clusters | None) -> Evidence:
    """Return the evidence for an AUC."""
    worst_case = auc_worst_case(area, clusters)
    if area.variance is None:
        return Evidence(area.value, worst_case)
    return Evidence(area.value, independent_cases(area.value, area.variance, worst_case))


def predictive_limits(name: str, sensitivity: Bounded, specificity: Bounded, prevalence: float) -> Bounded:
    """Return the PPV or NPV at a prevalence with its limits, recovered from these two on the log scale."""
    if name == "npv":  # the PPV of the opposite call, for the opposite class
        return predictive_limits("ppv", specificity, sensitivity, 1 - prevalence)
    cleared, cleared_low, cleared_high = specificity
    ratios = bounded_ratio(sensitivity, (1 - cleared, 1 - cleared_high, 1 - cleared_low))
    value, low, high = (disease_after(ratio, prevalence) for ratio in ratios)
    return value, low, high
