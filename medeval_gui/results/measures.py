"""The measures of a confusion matrix, each with its interval."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from medeval_gui.problems import Problem
from medeval_gui.stats.auc import AucMethod
from medeval_gui.stats.clusters import Spread
from medeval_gui.stats.counts import Cases, Counts
from medeval_gui.stats.estimate import Estimate, complement
from medeval_gui.stats.likelihood_ratio import likelihood_ratio
from medeval_gui.stats.odds_ratio import odds_ratio
from medeval_gui.stats.predictive_values import predictive_value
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
FOLLOWED = ("auc", "sensitivity", "specificity", "ppv", "npv", "prevalence")
"""The measures that are followed from study to study, and from period to period."""
RATIOS = ("lr_positive", "lr_negative", "diagnostic_odds_ratio")


@dataclass(frozen=True)
class Intervals:
    """How confidence intervals are made."""

    level: float = 0.95
    proportions: ProportionMethod = ProportionMethod.WILSON
    auc: AucMethod = AucMethod.LOGIT
    band: bool = False
    """Around the ROC curve, by resampling."""
    seed: int = 1

    def __post_init__(self) -> None:
        if not 0.5 <= self.level <= 0.9999:
            raise Problem("level_out_of_range", level=self.level)
        if not 0 <= self.seed < 2**31:
            raise Problem("seed_out_of_range")

    def without_resampling(self) -> "Intervals":
        return replace(self, band=False, auc=AucMethod.LOGIT if self.auc is AucMethod.BOOTSTRAP else self.auc)


def fraction_of(proportion: str, counts: Counts) -> tuple[Cases, Cases]:
    """Return its numerator and denominator."""
    right, cases = (sum(getattr(counts, cell) for cell in part) for part in CELLS[proportion])
    return right, cases


def measures(
    counts: Counts, intervals: Intervals, spread: Spread | None = None, only: Iterable[str] = (*PROPORTIONS, *RATIOS)
) -> dict[str, Estimate]:
    """Return every proportion and ratio of a matrix with at least one case. `spread` is how patients share it."""
    obstacles = obstacles_of(counts)
    found: dict[str, Estimate] = {}
    for name in only:
        if obstacle := obstacles.get(name):
            method = intervals.proportions.value if name in CELLS else "log" if name.startswith("lr") else "woolf"
            found[name] = Estimate.undefined(method, obstacle)
        else:
            found[name] = measure(name, counts, intervals, spread)
    return {name: replace(each, method=each.method + "_clustered") for name, each in found.items()} if spread else found


def obstacles_of(counts: Counts) -> dict[str, str | None]:
    """Return why a measure of this matrix has no value, by its name."""
    # With one class, a predictive value is 0 or 1 whatever the model does, so it is withheld.
    without_positives = counts.missing_class or (None if counts.tp + counts.fp else "no_positive_calls")
    without_negatives = counts.missing_class or (None if counts.fn + counts.tn else "no_negative_calls")
    obstacles: dict[str, str | None] = dict.fromkeys(("ppv", "lr_positive"), without_positives)
    obstacles |= dict.fromkeys(("npv", "lr_negative"), without_negatives)
    obstacles["diagnostic_odds_ratio"] = without_positives or without_negatives
    obstacles["sensitivity"] = None if counts.diseased else "no_diseased"
    obstacles["specificity"] = None if counts.healthy else "no_healthy"
    return obstacles


def at_prevalence(found: Mapping[str, Estimate], prevalence: float | None) -> dict[str, Estimate]:
    if prevalence is None:
        return {}
    ratios = {"ppv": found["lr_positive"], "npv": found["lr_negative"]}
    return {name: predictive_value(ratio, prevalence, positive=name == "ppv") for name, ratio in ratios.items()}


def per_thousand(found: Mapping[str, Estimate], prevalence: float) -> dict[str, Estimate]:
    """Return the misses and the false alarms to expect among 1,000 patients who get a result."""
    return {
        "misses_per_1000": expected_in_thousand(complement(found["sensitivity"]), prevalence),
        "false_alarms_per_1000": expected_in_thousand(complement(found["specificity"]), 1 - prevalence),
    }


def expected_in_thousand(share: Estimate, of: float) -> Estimate:
    """Return how many of 1,000 patients make up that share of a class, which is itself the share `of` them."""
    value, lower, upper = (
        None if each is None else 1000 * of * each for each in (share.value, share.lower, share.upper)
    )
    return Estimate(value, lower, upper, share.method, share.note)


def measure(name: str, counts: Counts, intervals: Intervals, spread: Spread | None) -> Estimate:
    """Return one that has no obstacle."""
    design_effect = _design_effect(name, counts, intervals.level, spread)
    if name in CELLS:
        return proportion(*fraction_of(name, counts), intervals.proportions, intervals.level, design_effect)
    if name == "diagnostic_odds_ratio":
        return odds_ratio(counts, intervals.level, design_effect)
    diseased, healthy = (counts.tp, counts.fp) if name == "lr_positive" else (counts.fn, counts.tn)
    return likelihood_ratio(diseased, counts.diseased, healthy, counts.healthy, intervals.level, design_effect)


def _design_effect(name: str, counts: Counts, level: float, spread: Spread | None) -> float:
    if spread is None:
        return 1.0
    if name in CELLS:
        return spread.of_proportion(counts, *CELLS[name], level)
    tp, fn, fp, tn, ill, well = counts.tp, counts.fn, counts.fp, counts.tn, counts.diseased, counts.healthy
    if not min(tp, fn, fp, tn):
        return max(spread.of_proportion(counts, *CELLS[each], level) for each in PROPORTIONS[:2])
    gradients = {
        "lr_positive": (1 / tp - 1 / ill, -1 / ill, 1 / well - 1 / fp, 1 / well),
        "lr_negative": (-1 / ill, 1 / fn - 1 / ill, 1 / well, 1 / well - 1 / tn),
        "diagnostic_odds_ratio": (1 / tp, -1 / fn, -1 / fp, 1 / tn),
    }
    return spread.of_log_ratio(counts, gradients[name], level)
