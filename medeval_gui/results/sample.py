"""One model's cases at one threshold, from which its measures and their cautious limits are taken."""

from collections.abc import Iterable
from dataclasses import dataclass

from medeval_gui.results.evidence import predictive_limits, proportion_evidence
from medeval_gui.results.measures import CELLS, PROPORTIONS, RATIOS, Intervals, fraction_of, measures
from medeval_gui.results.weighted_measures import weighted_measures
from medeval_gui.stats.cautious import Evidence, WeightedEvidence, cautious_tail
from medeval_gui.stats.clusters import Spread
from medeval_gui.stats.counts import Counts
from medeval_gui.stats.estimate import Bounded, Estimate
from medeval_gui.stats.weighted_counts import WeightedCounts


@dataclass(frozen=True, eq=False)
class Sample:
    counts: Counts
    """Of the cases with a truth."""
    level: float
    spread: Spread | None = None
    auc: Evidence | None = None
    weighted: WeightedCounts | None = None
    """Where those stand for a larger cohort. It allows for patients itself, so there is then no `spread`."""

    @property
    def totals(self) -> Counts:
        """The matrix that the measures describe: the counts, or the estimate for the whole cohort."""
        return self.weighted.counts if self.weighted else self.counts

    def measures(self, intervals: Intervals, only: Iterable[str] = (*PROPORTIONS, *RATIOS)) -> dict[str, Estimate]:
        if self.weighted:
            return weighted_measures(self.weighted, intervals.level, only)
        return measures(self.counts, intervals, self.spread, only)

    def evidence(self, name: str) -> Evidence:
        """Return the evidence for a measure that has a value."""
        if name == "auc" and self.auc:
            return self.auc
        if not (weighted := self.weighted):
            return proportion_evidence(name, self.counts, self.spread)
        (right, cases), reviewed = fraction_of(name, self.totals), fraction_of(name, self.counts)[1]
        return WeightedEvidence(right / cases, reviewed, lambda *how: weighted.limits([CELLS[name]], *how)[0])

    def cautious_limits(self, name: str, prevalence: float | None, growth: float) -> Bounded:
        """Return those of a measure that has a value; of a predictive value, at the prevalence if one is stated."""
        tail = cautious_tail(self.level)
        if prevalence and name in ("ppv", "npv"):
            found, cleared = (self.evidence(each).limits(tail, growth) for each in ("sensitivity", "specificity"))
            return predictive_limits(name, found, cleared, prevalence)
        return self.evidence(name).limits(tail, growth)
