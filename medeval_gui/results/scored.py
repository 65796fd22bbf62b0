"""What follows from one score and the truth, whatever the threshold. Computed once."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from medeval_gui.cache import Cache
from medeval_gui.problems import Notice, Problem, Progress
from medeval_gui.results.evidence import auc_evidence
from medeval_gui.results.measures import PROPORTIONS, Intervals, measure
from medeval_gui.results.sample import Sample
from medeval_gui.results.weighted_measures import weighted_measures
from medeval_gui.stats.auc import Area, area
from medeval_gui.stats.average_precision import average_precision
from medeval_gui.stats.cautious import Evidence, WeightedEvidence
from medeval_gui.stats.clustered_auc import clustered_area
from medeval_gui.stats.clusters import Clusters, cluster
from medeval_gui.stats.codes import in_score_order
from medeval_gui.stats.counts import UNKNOWN, Cases, Counts
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.ranking import Floats, Integers, Ranking, Rule, rank_rows
from medeval_gui.stats.roc import RocCurve, roc_curve
from medeval_gui.stats.short_threshold import short_threshold
from medeval_gui.stats.threshold_search import Aim, best_cut
from medeval_gui.stats.weighted_auc import WeightedArea, weighted_area
from medeval_gui.stats.weighted_ranking import WeightedRanking
from medeval_gui.stats.weighted_search import best_weighted_cut


@dataclass(frozen=True, eq=False)
class Discrimination:
    area: Area
    curve: RocCurve
    average_precision: float
    weighted: WeightedArea | None = None


@dataclass(frozen=True, eq=False)
class Scored:
    name: str
    rule: Rule
    ranking: Ranking
    """Of the cases with a truth. What describes the cohort is taken from `totals`."""
    discrimination: Discrimination | None
    """`None` where there is only one class, or no reviewed case stands for some of the cohort."""
    clusters: Clusters | None = None
    """`None` where no patient has two rows."""
    weighted: WeightedRanking | None = None
    """Where the cases with a truth stand for a larger cohort. `clusters` then only count the patients."""
    no_result: int = 0
    """Rows in use that lack this score."""
    limits: Mapping[float, str] = field(default_factory=dict)
    """Scores such as `<0.01`: the number that ranks them, and their text."""
    levels: tuple[str, ...] = ()
    """Where the score is text: what 1, 2, 3 … stand for."""
    unit: str = ""
    column: str = ""
    """The table's, where `name` may be one that the user gave."""
    lacking: int = 0
    """The cases for which the model gave no usable score."""
    unscored: tuple[Cases, Cases] = (0, 0)
    """The diseased and the healthy among them."""
    filled: Mapping[str, tuple[Ranking, Clusters] | WeightedRanking] = field(default_factory=dict)
    """With patients or weights: all cases, those without a score being ranked for the worst case and for the best."""
    selection: tuple[Notice, ...] = ()
    """Signs that the scores decided which cases are in use, which biases every measure."""
    cache: Cache = field(default_factory=Cache, init=False)

    @property
    def totals(self) -> Ranking:
        """The cases that the measures describe: those with a truth, or the estimate for the whole cohort."""
        return self.weighted.ranking if self.weighted else self.ranking

    @property
    def size(self) -> int:
        """The cases with a score, reviewed or not."""
        return self.weighted.size if self.weighted else int(self.ranking.diseased + self.ranking.healthy)

    @property
    def hides_unscored_classes(self) -> bool:
        """Whether there are cases without a score, and no reviewed ones tell how many of them are diseased."""
        return self.lacking > 0 and not sum(self.unscored) > 0

    @property
    def obstacle(self) -> str | None:
        """The note for what needs the whole of both classes, where there is no `discrimination`."""
        return self.totals_at(0).missing_class

    @cached_property
    def auc_evidence(self) -> Evidence | None:
        if (both := self.discrimination) and both.weighted:
            return WeightedEvidence(both.area.value, min(self.class_sizes), both.weighted.limits)
        return auc_evidence(both.area, self.clusters) if both else None

    @property
    def is_call(self) -> bool:
        """A yes or no, which is a point in the ROC plot and has no curve."""
        return len(self.levels) == 2 or len(self.ranking.values) <= 2

    @property
    def call_threshold(self) -> float | None:
        """The threshold that takes a two-valued score as it is, also where 0 or 1 is the only value."""
        values = self.ranking.values
        if len(self.levels) == 2:
            pair = [1.0, 2.0]
        elif len(values) == 2:
            pair = values.tolist()
        elif len(values) == 1 and values[0] in (0, 1) and not self.levels:
            pair = [0.0, 1.0]
        else:
            return None
        return pair[self.rule.equal_goes_high]

    def printed(self, threshold: float) -> float:
        """Return the shortest number that gives the same table. A grade, a limit or a call stays as it is."""
        stays = threshold in self.names or self.is_call
        return threshold if stays else short_threshold(self.ranking, threshold, self.rule)

    @property
    def class_sizes(self) -> tuple[int, int]:
        """The diseased and the healthy that are independent: patients, or else rows."""
        clusters, ranking = self.clusters, self.ranking
        return (clusters.with_diseased, clusters.with_healthy) if clusters else (ranking.diseased, ranking.healthy)

    def placed(self, scores: Floats) -> tuple[NDArray[np.signedinteger], Integers]:
        """Return the order of the scores that it ranked, and each one's index in the ranking's values."""
        order = self.clusters.order if self.clusters and not self.weighted else in_score_order(scores)
        value = np.empty(len(scores), np.int64)
        value[order] = self.ranking.values.searchsorted(scores[order]) if self.weighted else self.ranking.places()
        return order, value

    def printed_at(self, cut: int) -> float:
        return self.printed(self.ranking.threshold(cut, self.rule))

    def totals_at(self, cut: int) -> Counts:
        return self.weighted.totals_at(cut, self.rule) if self.weighted else self.ranking.counts_at(cut, self.rule)

    def sample_at(self, cut: int, level: float) -> Sample:
        counts = self.ranking.counts_at(cut, self.rule)
        if self.weighted:
            return Sample(counts, level, None, self.auc_evidence, self.weighted.at(cut, self.rule))
        return Sample(counts, level, self.clusters.spread(cut, self.rule) if self.clusters else None, self.auc_evidence)

    def extremes(self, counts: Counts, threshold: float, intervals: Intervals) -> dict[str, dict[str, Estimate]]:
        """Return sensitivity and specificity if every case without a score were called wrongly, or rightly."""
        (ill, well), found = self.unscored, {}
        if not ill + well > 0 or self.obstacle:  # NaN where none of them was reviewed
            return {}
        worst = replace(counts, fn=counts.fn + ill, fp=counts.fp + well)
        for case, filled in (("worst", worst), ("best", replace(counts, tp=counts.tp + ill, tn=counts.tn + well))):
            ranked = self.filled.get(case)
            if isinstance(ranked, WeightedRanking):
                weighted = ranked.at(ranked.ranking.cut(threshold, self.rule), self.rule)
                found[case] = weighted_measures(weighted, intervals.level, PROPORTIONS[:2])
            else:
                spread = ranked[1].spread(ranked[0].cut(threshold, self.rule), self.rule) if ranked else None
                found[case] = {name: measure(name, filled, intervals, spread) for name in PROPORTIONS[:2]}
        return found

    def best_threshold(self, aim: Aim, prevalence: float | None) -> float:
        if self.discrimination is None:
            raise Problem(
                "threshold_needs_review" if self.obstacle == UNKNOWN else "threshold_needed", column=self.name
            )
        return self.cache.get(_best_threshold, self, aim, prevalence)

    @cached_property
    def names(self) -> Mapping[float, str]:
        """The thresholds that are written in words. Past either end of the levels, they read like limits."""
        if not self.levels:
            return self.limits
        return dict(zip(itertools.count(0.0), (f"<{self.levels[0]}", *self.levels, f">{self.levels[-1]}")))


def score_cases(
    name: str, rule: Rule, scores: Floats, diseased: NDArray[np.bool], patients: Integers | None = None
) -> Scored:
    """Return the cases ranked, with their AUC and ROC curve where there are both classes."""
    ranking, clusters, discrimination = rank_rows(scores, diseased), None, None
    if patients is not None and np.bincount(patients).max() > 1:
        clusters = cluster(ranking, scores, diseased, patients)
    if ranking.diseased and ranking.healthy:
        auc = clustered_area(ranking, rule, clusters) if clusters else area(ranking, rule)
        discrimination = Discrimination(auc, roc_curve(ranking, rule), average_precision(ranking, rule))
    return Scored(name, rule, ranking, discrimination, clusters)


def score_sample(name: str, rule: Rule, weighted: WeightedRanking) -> Scored:
    """Return the same for cases of which only a sample has a truth."""
    ranking, patient, clusters = weighted.ranking, weighted.design.patient, None
    if patient is not None:
        scores = ranking.values[weighted.place]
        clusters = cluster(rank_rows(scores, weighted.diseased), scores, weighted.diseased, patient[weighted.cases])
    scored = Scored(name, rule, weighted.reviewed, None, clusters, weighted)
    if scored.obstacle:
        return scored
    found = weighted_area(weighted, rule, min(scored.class_sizes) if clusters else None)
    auc = Area(found.value, found.variance or None, *scored.class_sizes)
    return replace(
        scored, discrimination=Discrimination(auc, roc_curve(ranking, rule), average_precision(ranking, rule), found)
    )


def _best_threshold(scored: Scored, aim: Aim, prevalence: float | None, _progress: Progress) -> float:
    search = best_weighted_cut if scored.weighted else best_cut
    return scored.ranking.threshold(search(scored.totals, scored.rule, aim, prevalence), scored.rule)


def scale_differs(now: Scored, then: Scored) -> bool:
    """Return whether one has probabilities, and the other mostly scores above 1."""
    small, large = sorted((now.ranking.values, then.ranking.values), key=lambda values: values[-1])
    return bool(small[-1] <= 1 < large[len(large) // 2])
