"""The cases of a cohort one by one, for the analyses that pair, split or fit them."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from medeval_gui.results.scored import Scored, score_cases, score_sample
from medeval_gui.stats.clusters import Clusters, cluster
from medeval_gui.stats.counts import Cases
from medeval_gui.stats.ranking import Floats, Integers, Ranking, Rule, rank_rows
from medeval_gui.stats.sampling_design import Design
from medeval_gui.stats.weighted_ranking import WeightedRanking


@dataclass(frozen=True, eq=False, repr=False)
class Rows:
    """The diseased come first. With a design, the cases without a truth come last, and are not diseased."""

    scores: Floats
    """NaN where the model gave none."""
    diseased: NDArray[np.bool]
    patient: Integers | None
    design: Design | None = None
    case: Integers | None = None
    """With a design: each row's place in it."""

    @property
    def weight(self) -> Floats:
        """The cases of the cohort that each row stands for."""
        return np.ones(len(self.scores)) if self.design is None else self.design.weight[self.case]

    @property
    def reviewed(self) -> "Rows":
        """Those with a truth."""
        return self if self.design is None else self.only(self.weight > 0)

    @property
    def present(self) -> NDArray[np.bool]:
        return ~np.isnan(self.scores)

    def only(self, kept: NDArray[np.bool]) -> "Rows":
        if kept.all():
            return self
        rows = np.flatnonzero(kept)
        patient, case = (None if each is None else each[rows] for each in (self.patient, self.case))
        return Rows(self.scores[rows], self.diseased[rows], patient, self.design, case)

    def clustered(self) -> Integers | None:
        """Return the patients counted from 0 without gaps, unless each has only one row."""
        if self.patient is None:
            return None
        rows = np.bincount(self.patient)
        return (np.cumsum(rows > 0) - 1)[self.patient] if rows.max(initial=0) > 1 else None

    def units(self) -> Integers:
        """Return what is independent: each row's patient, or else the row."""
        patient = self.clustered()
        return np.arange(len(self.scores)) if patient is None else patient

    @property
    def failed(self) -> NDArray[np.bool]:
        """Of all the cohort's: those without a score, less the unreviewed if only the sample was given to the model."""
        if self.design and self.design.stands_for_unscored(self.present):
            return np.asarray(~self.present & (self.design.drawn_weight > 0))
        return ~self.present

    def unscored(self) -> tuple[Cases, Cases]:
        """Return the diseased and the healthy without a score; NaN where no reviewed case stands for some."""
        lacking = self.only(self.failed)
        if self.design is None:
            return int(np.count_nonzero(lacking.diseased)), int(np.count_nonzero(~lacking.diseased))
        if (self.design.is_counted & (self.design.reviewed == 0))[self.design.stratum[lacking.case]].any():
            return math.nan, math.nan
        return float(lacking.weight @ lacking.diseased), float(lacking.weight @ ~lacking.diseased)

    def filled(self, rule: Rule) -> dict[str, tuple[Ranking, Clusters] | WeightedRanking]:
        """Return all cases, with those that lack a score ranked for the worst case and for the best."""
        if self.present.all() or ((patient := self.clustered()) is None and self.design is None):
            return {}
        # An unreviewed case could be of either class, so the limits must find some on each side.
        may_be_ill = self.diseased | ((self.weight == 0) & (np.cumsum(~self.present) % 2 == 0))
        right = np.where(may_be_ill == rule.high_is_positive, np.inf, -np.inf)
        found: dict[str, tuple[Ranking, Clusters] | WeightedRanking] = {}
        for case, stand_ins in (("worst", -right), ("best", right)):
            scores = np.where(self.present, self.scores, stand_ins)
            if self.design:
                found[case] = replace(self, scores=scores).weighted()
            elif patient is not None:
                ranking = rank_rows(scores, self.diseased)
                found[case] = ranking, cluster(ranking, scores, self.diseased, patient)
        return found

    def weighted(self) -> WeightedRanking:
        """Return these rows of a design ranked. All must have a score, and one a truth."""
        assert self.design and self.case is not None
        return WeightedRanking(self.design, self.case, self.scores, self.diseased)

    def scored(self, name: str, rule: Rule) -> Scored:
        """Return these rows ranked. All must have a score, and one a truth."""
        if self.design:
            return score_sample(name, rule, self.weighted())
        return score_cases(name, rule, self.scores, self.diseased, self.patient)
