"""What follows from one score and the truth, whatever the threshold. Computed once."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from medeval_gui.problems import Notice, Problem, Progress
from medeval_gui.results.cache import Cache
from medeval_gui.stats.auc import Area, area
from medeval_gui.stats.average_precision import average_precision
from medeval_gui.stats.clustered_auc import clustered_area
from medeval_gui.stats.clusters import Clusters, Spread, cluster
from medeval_gui.stats.ranking import Floats, Integers, Ranking, Rule, rank_rows
from medeval_gui.stats.roc import RocCurve, roc_curve
from medeval_gui.stats.short_threshold import short_threshold
from medeval_gui.stats.threshold_search import Aim, best_cut


@dataclass(frozen=True, eq=False)
class Discrimination:
    area: Area
    curve: RocCurve
    average_precision: float


@dataclass(frozen=True, eq=False)
class Scored:
    name: str
    rule: Rule
    ranking: Ranking
    discrimination: Discrimination | None
    """`None` where there is only one class."""
    clusters: Clusters | None = None
    """`None` where no patient has two rows."""
    no_result: int = 0
    """Rows in use that lack this score."""
    limits: Mapping[float, str] = field(default_factory=dict)
    """Scores such as `<0.01`: the number that ranks them, and their text."""
    levels: tuple[str, ...] = ()
    """Where the score is text: what 1, 2, 3 … stand for."""
    unit: str = ""
    column: str = ""
    """The table's, where `name` may be one that the user gave."""
    unscored: tuple[int, int] = (0, 0)
    """The diseased and the healthy for whom the model gave no usable score."""
    filled: Mapping[str, tuple[Ranking, Clusters]] = field(default_factory=dict)
    """With patients: all cases, those without a score being ranked for the worst case and for the best."""
    selection: tuple[Notice, ...] = ()
    """Signs that the scores decided which cases are in use, which biases every measure."""
    cache: Cache = field(default_factory=Cache, init=False)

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

    def printed_at(self, cut: int) -> float:
        return self.printed(self.ranking.threshold(cut, self.rule))

    def spread(self, cut: int) -> Spread | None:
        return self.clusters.spread(cut, self.rule) if self.clusters else None

    def filled_spreads(self, threshold: float) -> dict[str, Spread]:
        return {
            case: clusters.spread(ranking.cut(threshold, self.rule), self.rule)
            for case, (ranking, clusters) in self.filled.items()
        }

    def best_threshold(self, aim: Aim, prevalence: float | None) -> float:
        if self.discrimination is None:
            raise Problem("threshold_needed", column=self.name)
        return self.cache.get(_best_threshold, self.ranking, self.rule, aim, prevalence)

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


def _best_threshold(ranking: Ranking, rule: Rule, aim: Aim, prevalence: float | None, _progress: Progress) -> float:
    return ranking.threshold(best_cut(ranking, rule, aim, prevalence), rule)


def scale_differs(now: Scored, then: Scored) -> bool:
    """Return whether one has probabilities, and the other mostly scores above 1."""
    small, large = sorted((now.ranking.values, then.ranking.values), key=lambda values: values[-1])
    return bool(small[-1] <= 1 < large[len(large) // 2])
