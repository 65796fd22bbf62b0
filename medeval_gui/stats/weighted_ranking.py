"""A cohort's scores sorted once, with the weights of its reviewed cases, so that any threshold costs one look-up.

The cuts lie between the scores of all cases, reviewed or not, so a cut says which cases are called positive.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from medeval_gui.stats.clusters import TO_CELLS
from medeval_gui.stats.counts import Counts
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.ranking import Floats, Integers, Ranking, Rule
from medeval_gui.stats.sampling_design import WEIGHTS_FIT, Design
from medeval_gui.stats.weighted_counts import WeightedCounts, stratified_covariance, unseen_cases

_BLOCK = 512
_MOST_UNREPRESENTED = 0.1
"""The share of a subgroup that may lie in strata whose reviewed cases are all outside it."""


class WeightedRanking:
    """Some cases of a design, such as those with a score or those of a subgroup. At least one is reviewed."""

    def __init__(self, design: Design, cases: Integers, scores: Floats, diseased: NDArray[np.bool]) -> None:
        values, place = np.unique(scores, return_inverse=True)
        weight, stratum, strata = design.weight[cases], design.stratum[cases], len(design.heaviest)
        classes = diseased, ~diseased & (weight > 0)

        def below(amounts: Floats | None, rows: NDArray[np.bool]) -> Floats:
            return np.append(
                0, np.bincount(place[rows], None if amounts is None else amounts[rows], len(values)).cumsum()
            )

        self.design, self.size = design, len(cases)
        self.reviewed = Ranking(values, *(below(None, rows) for rows in classes))
        self.ranking = Ranking(values, *(below(weight, rows).astype(np.float64) for rows in classes))
        """The estimated cases of the cohort."""
        self._squares = np.array([below(weight**2, rows) for rows in classes])
        kind = np.where(diseased, 0, np.where(weight > 0, 1, 2))
        self._keys = np.sort((kind * strata + stratum) * (len(values) + 1) + place)
        self._starts = np.arange(3 * strata).reshape(3, strata, 1) * (len(values) + 1)
        order = np.flatnonzero(weight > 0)[place[weight > 0].argsort(kind="stable")]
        self.cases, self.diseased, self.place = cases[order], diseased[order], place[order]
        """Of the reviewed, in the order of their scores."""
        undecided = design.undecided[cases]
        self.undecided, self._if_decided = int(np.count_nonzero(undecided)), None
        if self.undecided:
            self._if_decided = np.array([below(design.drawn_weight[cases], rows) for rows in (*classes, undecided)])
        beyond = () if design.is_stratified else stratum[design.beyond_the_draw(cases, scores)]
        self._unreached = np.isin(np.arange(strata), beyond)
        """With weights alone: the strata of a tail in which none was drawn, though other subgroups' were."""
        self._sums = None if design.patient is None else _patient_sums(design, self.cases, self.diseased)

    @cached_property
    def tally(self) -> Integers:
        """Each stratum's diseased, healthy and unreviewed cases."""
        return self._between(0, len(self.ranking.values))[0, :].T

    @cached_property
    def unknown(self) -> NDArray[np.bool]:
        """For each stratum, whether it has cases here for which no reviewed one stands."""
        lacking = self.tally[:, 2] * (self.tally[:, :2].sum(axis=1) == 0) * self.design.is_counted
        too_many = lacking.sum() > _MOST_UNREPRESENTED * self.size
        unknown: NDArray[np.bool] = (lacking > 0) & (too_many | (self.design.reviewed == 0)) | self._unreached
        return unknown

    @cached_property
    def lacks_unreviewed(self) -> NDArray[np.bool]:
        """For each stratum, whether its reviewed cases here stand for more than are here.

        So it is where only they have the score, or the column of a subgroup, and where the table holds only them.
        """
        design = self.design
        if not design.is_stratified:
            total = self.ranking.diseased + self.ranking.healthy
            return np.full(len(design.heaviest), not design.has_all_cases or total > WEIGHTS_FIT * self.size)
        return np.asarray(design.heaviest * self.tally[:, :2].sum(axis=1) > WEIGHTS_FIT * self.tally.sum(axis=1))

    @cached_property
    def _may_have_any_score(self) -> NDArray[np.bool]:
        """For each stratum, whether its scores mingle with another's: then it was not drawn by them."""
        stratum, strata = self.design.stratum[self.cases], len(self.design.heaviest)
        lowest, highest = np.full(strata, len(self.ranking.values)), np.full(strata, -1)
        np.minimum.at(lowest, stratum, self.place)
        np.maximum.at(highest, stratum, self.place)
        overlaps = (lowest[:, None] <= highest) & (lowest <= highest[:, None])
        return np.asarray((overlaps.sum(axis=1) > 1) | ((highest < 0) & (self.design.reviewed > 0)))

    def totals_at(self, cut: int, rule: Rule) -> Counts:
        """Return the estimated matrix. Cells that would hold cases for which no reviewed one stands are NaN."""
        totals = self.ranking.counts_at(cut, rule)
        return self._known(totals, self._between(*self._positive(cut, rule))) if self.unknown.any() else totals

    def at(self, cut: int, rule: Rule) -> WeightedCounts:
        low, high = self._positive(cut, rule)
        return self._counts(self.ranking.counts_at(cut, rule), low, high)

    def between(self, low: int, high: int) -> WeightedCounts:
        """Return the matrix of calling the cases between two cuts positive."""
        return self._counts(self.ranking.counts_between(low, high), low, high)

    def share_between(self, low: int, high: int, level: float) -> tuple[int, Estimate] | None:
        """Return the number and share of all cases between two cuts, which needs no truth, if all are here.

        A patient's rows count as copies of one.
        """
        if not self.design.is_stratified or self.lacks_unreviewed.any():
            return None
        inside, outside = self._between(low, high).sum(axis=(1, 2)).tolist()
        covariance = np.diag([inside, 0.0, 0.0, outside]) * self.design.rows_per_patient
        counted = WeightedCounts(Counts(inside, 0, 0, outside), covariance, np.eye(4) * self.design.rows_per_patient)
        return inside, counted.share(("tp",), ("tp", "tn"), level)

    def if_decided(self, cut: int, rule: Rule) -> dict[str, Counts]:
        """Return the matrix if every undecided case were called wrongly, and rightly; nothing where there are none."""
        if self._if_decided is None or self.unknown.any():
            return {}
        sides = self._if_decided[:, cut], self._if_decided[:, -1] - self._if_decided[:, cut]
        (fn, tn, cleared), (tp, fp, flagged) = (
            each.tolist() for each in (sides if rule.high_is_positive else sides[::-1])
        )
        return {"worst": Counts(tp, fn + cleared, fp + flagged, tn), "best": Counts(tp + flagged, fn, fp, tn + cleared)}

    def _positive(self, cut: int, rule: Rule) -> tuple[int, int]:
        return (cut, len(self.ranking.values)) if rule.high_is_positive else (0, cut)

    def _between(self, low: int, high: int) -> Integers:
        """Return the cases inside these cuts and those outside, by kind and stratum."""
        ends = self._keys.searchsorted(self._starts + np.array([0, low, high, len(self.ranking.values)]))
        inside = ends[..., 2] - ends[..., 1]
        return np.array([inside, ends[..., 3] - ends[..., 0] - inside])

    def _known(self, totals: Counts, sides: Integers) -> Counts:
        positive, negative = (math.nan if count else 0.0 for count in (sides[:, 2] @ self.unknown).tolist())
        return Counts(totals.tp + positive, totals.fn + negative, totals.fp + positive, totals.tn + negative)

    def _counts(self, totals: Counts, low: int, high: int) -> WeightedCounts:
        design, sides = self.design, self._between(low, high)
        cells = sides[:, :2].transpose(2, 1, 0).reshape(-1, 4).astype(np.float64)
        reviewed, means = cells[:, :2] + cells[:, 2:], design.means(cells)
        inside = self._squares[:, high] - self._squares[:, low]
        squares = np.column_stack([inside, self._squares[:, -1] - inside]).ravel()
        covariance = stratified_covariance(squares, design.heaviest, design.sizes.astype(np.float64), means)
        lacking = design.shortfall(means, np.diag(design.scarcity @ cells))
        unreviewed = sides[:, 2].T.astype(np.float64)
        if not design.is_stratified or self.lacks_unreviewed.any():
            may_have_the_call = (reviewed > 0) | self._may_have_any_score[:, None]
            if not design.is_stratified:  # the unreviewed could belong to any class of weights
                unreviewed = may_have_the_call * unreviewed.sum(axis=0)
            unreviewed = np.where(may_have_the_call & self.lacks_unreviewed[:, None], np.inf, unreviewed)
        unseen = unseen_cases(design.heaviest, means, unreviewed, reviewed, design.copies)
        totals = self._known(totals, sides)
        if self._sums is None:
            return WeightedCounts(totals, covariance + lacking, unseen)
        by_patient = self._by_patient(low, high, means, lacking)
        return WeightedCounts(totals, covariance + lacking, unseen, by_patient, self._sums.patients)

    def _by_patient(self, low: int, high: int, means: Floats, lacking: Floats) -> Floats:
        """Return the covariance. For a band in the middle, it takes time in proportion to the reviewed."""
        assert self._sums
        if low and high < len(self.ranking.values):
            cell = 2 * ~self.diseased + ((self.place < low) | (self.place >= high))
            covariance: Floats = self.design.covariances(self.cases, np.eye(4)[cell])[1]
            return covariance
        cut, to_cells = (low, TO_CELLS) if low else (high, TO_CELLS[[1, 0, 3, 2]])
        products, with_imbalance = self._sums.below(int(self.place.searchsorted(cut)))
        return self.design.over_patients(to_cells @ products @ to_cells.T, to_cells @ with_imbalance, means) + lacking


@dataclass(frozen=True, eq=False, repr=False)
class _PatientSums:
    """A patient has four weighted sums: of the diseased and the healthy rows below a cut, and of all such rows.

    Their products change by one term as the cut passes a row, so they are accumulated once, block by block.
    """

    weights: Floats
    """Each row's, under its class."""
    partners: Floats
    """What that is multiplied by: its patient's four sums half-way through the row, and imbalance."""
    blocks: Floats
    """Those products, of the rows before each block."""
    patients: tuple[int, int]

    def below(self, rows: int) -> tuple[Floats, Floats]:
        """Return the products of the four sums with each other, and with the imbalance."""
        low, whole = self._first(rows), self._whole
        products = np.empty((4, 4))
        products[:2, :2], products[2:, 2:] = low[:, :2] + low[:, :2].T, whole[:, 2:4]
        products[:2, 2:], products[2:, :2] = low[:, 2:4], low[:, 2:4].T
        return products, np.vstack([low[:, 4:], whole[:, 4:]])

    @cached_property
    def _whole(self) -> Floats:
        return self._first(len(self.weights))

    def _first(self, rows: int) -> Floats:
        rest = slice(rows // _BLOCK * _BLOCK, rows)
        sums: Floats = self.blocks[rows // _BLOCK] + self.weights[rest].T @ self.partners[rest]
        return sums


def _patient_sums(design: Design, cases: Integers, diseased: NDArray[np.bool]) -> _PatientSums:
    assert design.patient is not None
    patient = design.patient[cases]
    weights = np.column_stack([diseased, ~diseased]) * design.weight[cases, None]
    totals = np.transpose([np.bincount(patient, each) for each in weights.T])
    together, running = patient.argsort(kind="stable"), np.empty_like(weights)
    running[together] = weights[together].cumsum(axis=0) - (totals.cumsum(axis=0) - totals)[patient[together]]
    partners = np.column_stack([running - weights / 2, totals[patient], design.imbalance[0][cases]])
    whole = len(cases) // _BLOCK * _BLOCK
    each_block = weights[:whole].reshape(-1, _BLOCK, 2).transpose(0, 2, 1) @ partners[:whole].reshape(
        -1, _BLOCK, partners.shape[1]
    )
    blocks = np.concatenate([np.zeros((1, 2, partners.shape[1])), each_block.cumsum(axis=0)])
    ill, well = np.count_nonzero(totals, axis=0).tolist()
    return _PatientSums(weights, partners, blocks, (ill, well))
