"""The cases of a cohort one by one, for the analyses that pair, split or fit them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from medeval_gui.results.scored import Scored, score_cases
from medeval_gui.stats.clusters import Clusters, cluster
from medeval_gui.stats.ranking import Floats, Integers, Ranking, Rule, rank_rows


@dataclass(frozen=True, eq=False, repr=False)
class Rows:
    """The diseased come first."""

    scores: Floats
    """NaN where the model gave none."""
    diseased: NDArray[np.bool]
    patient: Integers | None

    @property
    def present(self) -> NDArray[np.bool]:
        return ~np.isnan(self.scores)

    def only(self, kept: NDArray[np.bool]) -> "Rows":
        if kept.all():
            return self
        rows = np.flatnonzero(kept)
        return Rows(self.scores[rows], self.diseased[rows], None if self.patient is None else self.patient[rows])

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

    def filled(self, rule: Rule) -> dict[str, tuple[Ranking, Clusters]]:
        """Return all cases, with those that lack a score ranked for the worst case and for the best."""
        if self.present.all() or (patient := self.clustered()) is None:
            return {}
        right, found = np.where(self.diseased == rule.high_is_positive, np.inf, -np.inf), {}
        for case, stand_ins in (("worst", -right), ("best", right)):
            scores = np.where(self.present, self.scores, stand_ins)
            ranking = rank_rows(scores, self.diseased)
            found[case] = ranking, cluster(ranking, scores, self.diseased, patient)
        return found

    def scored(self, name: str, rule: Rule) -> Scored:
        """Return these rows ranked. All must have a score."""
        return score_cases(name, rule, self.scores, self.diseased, self.patient)
