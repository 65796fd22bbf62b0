"""The confusion matrix of one period, from as much truth as it has."""

from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from medeval_gui.analyses.monitoring.calls import NEGATIVE, POSITIVE
from medeval_gui.stats.proportion import ProportionMethod, expected_limits
from medeval_gui.stats.ranking import Floats, Integers
from medeval_gui.stats.weighted_counts import unseen_cases
from medeval_gui.study.monitoring.counted import CountedCases, Mix
from medeval_gui.tables.roles.truth import HEALTHY, MISSING, OTHER

TP, FN, FP, TN = range(4)
"""A cell is its call, plus 2 for the healthy."""
_NEARLY_ALL = 0.95
_FEW_UNREACHED = 0.02
"""Of a call's cases: so many may lie in strata without a truth, and the rest still stand for them."""


class Basis(IntEnum):
    """How the cases with a truth stand for all. A pool has the greatest of its periods'."""

    COMPLETE = 0
    SAMPLED = 1
    ASSUMED = 2
    """No one has said how they were chosen, so they are taken for a random part of the cases with their call."""


@dataclass(frozen=True, eq=False, repr=False)
class PeriodTruth:
    rows: Integers
    cells: NDArray[np.int8]
    weights: Floats
    """These three have an entry for each case with a score and a truth."""
    called: tuple[int, int]
    """All cases that were called positive, and negative."""
    known: tuple[bool, bool]
    """For each call, whether those with a truth can stand for the rest."""
    basis: Basis
    undecided: int
    lacking: tuple[int, int]
    """For each call, the cases that should have a verdict and do not: of all, or of those that were drawn."""
    is_doubted: bool = False
    """Truth was set aside, because it seems to have come for the diseased above all."""
    _by_value: dict[Mix, Floats] = field(default_factory=dict, init=False)

    def by_value(self, mix: Mix | None) -> Floats:
        """Return the `totals` and the `squares`, each with a row for each cell and a column for each value."""
        if mix is None:
            return np.array([self.totals, self.squares])[:, :, None]
        if mix not in self._by_value:
            kinds, size = 4 * (mix.codes[self.rows] + 1) + self.cells, 4 * len(mix.labels) + 4
            if self.basis is Basis.COMPLETE:
                sums = [np.bincount(kinds, minlength=size)] * 2
            else:
                sums = [np.bincount(kinds, self.weights**power, size) for power in (1, 2)]
            self._by_value[mix] = np.array(sums, np.float64).reshape(2, -1, 4)[:, 1:].transpose(0, 2, 1)
        return self._by_value[mix]

    @cached_property
    def counts(self) -> Integers:
        return np.bincount(self.cells, minlength=4)

    @cached_property
    def totals(self) -> Floats:
        return self._sums(1)

    @cached_property
    def squares(self) -> Floats:
        return self._sums(2)

    def _sums(self, power: int) -> Floats:
        if self.basis is Basis.COMPLETE:
            return self.counts.astype(np.float64)
        return np.bincount(self.cells, self.weights**power, 4).astype(np.float64)

    @cached_property
    def heaviest(self) -> Floats:
        """For each call, the largest weight, which a case that did not turn up might have had."""
        if self.basis is Basis.COMPLETE:
            return np.ones(2)
        return np.array([self.weights[self.cells % 2 == call].max(initial=1) for call in (POSITIVE, NEGATIVE)])

    @cached_property
    def _means(self) -> Floats:
        """A row for each call, with its shares of the cells."""
        own = np.tile(np.eye(2), 2) * self.totals
        return np.asarray(own / own.sum(axis=1, keepdims=True).clip(1e-12))

    @cached_property
    def covariance(self) -> Floats:
        """Of the totals: that of the draw within each call, whose number is known, and that of the cohort."""
        if self.basis is Basis.COMPLETE:
            return np.diag(self.totals)
        covariance = np.zeros((4, 4))
        for call, means in enumerate(self._means):
            reviewed, away = int(self.counts[call::2].sum()), np.eye(4)[call::2] - means
            covariance += (away.T * self.squares[call::2]) @ away * reviewed / max(reviewed - 1, 1)
            covariance += self.called[call] * np.outer(means, means)
        return covariance

    @cached_property
    def unseen(self) -> Floats:
        """What one more case would add to the totals, for each kind that the sample may lack."""
        reviewed = self.counts[:2] + self.counts[2:]
        unreviewed = (np.array(self.called) - reviewed) * (self.basis is not Basis.COMPLETE)
        return unseen_cases(self.heaviest, self._means, np.diag(unreviewed * 1.0), np.diag(reviewed * 1.0))

    def doubting(self, prevalence: float | None) -> "PeriodTruth":
        """Return it without truth that cannot be a random part. `prevalence` is the baseline's, if that is known.

        Pathology comes first for the ill, and a registry has only them. Negative calls are then more often diseased
        than they would be if the model missed everyone.
        """
        counts = self.counts.tolist()
        if self.basis is not Basis.ASSUMED:
            return self
        if len(self.cells) and not counts[FP] + counts[TN]:
            return replace(self, known=(False, False), is_doubted=True)
        if 0 < (negatives := counts[FN] + counts[TN]) < self.called[NEGATIVE] / 2:
            least, _ = expected_limits(counts[FN] / negatives, negatives, ProportionMethod.EXACT, 0.95)
            if least > (0.5 if prevalence is None else prevalence):
                return replace(self, known=(self.known[POSITIVE], False), is_doubted=True)
        return self


def period_truth(cases: CountedCases, finding: int, outcomes: NDArray[np.int8], rows: slice) -> PeriodTruth:
    """Return it with weights that add up to the period's cases of each call, unless nearly all have a truth."""
    truths = cases.truths[finding]
    assert truths is not None
    truth, call = truths[rows], outcomes[rows]
    of_call = call == POSITIVE, call == NEGATIVE
    called = int(np.count_nonzero(of_call[0])), int(np.count_nonzero(of_call[1]))
    sought, scored = truth != MISSING, call <= NEGATIVE
    undecided, decided = int(np.count_nonzero(scored & (truth == OTHER))), scored & (truth <= HEALTHY)
    given = cases.weights[finding][rows] if finding in cases.weights else None
    is_drawn = given is not None and bool((decided & (given > 0)).any())
    has_all = all(
        np.count_nonzero(sought & own) >= _NEARLY_ALL * size for own, size in zip(of_call, called, strict=True)
    )
    if given is not None and is_drawn and has_all and (given[decided] > 0).all() and np.ptp(given[decided]):
        # The log holds only the sample, so its own calls are not those that the weights lead to.
        positives, negatives = (round(float(given[decided & own].sum())) for own in of_call)
        has_all, called = False, (positives, negatives)
    if given is not None and is_drawn and not has_all:
        decided &= given > 0
    used = np.flatnonzero(decided)
    cells, weights = call[used] + np.int8(2) * truth[used], np.ones(len(used))
    expected = scored if has_all else given > 0 if given is not None and is_drawn else sought
    unsettled = np.bincount(call[scored & expected & ~decided], minlength=2)
    lacking = int(unsettled[POSITIVE]), int(unsettled[NEGATIVE])
    if has_all:
        return PeriodTruth(used + rows.start, cells, weights, called, (True, True), Basis.COMPLETE, undecided, lacking)
    basis, unreached = Basis.SAMPLED, [0, 0]
    if given is not None and is_drawn:
        weights = given[used].astype(np.float64)
    elif cases.strata is not None:
        strata = 2 * cases.strata[rows] + call
        sizes = np.bincount(strata[scored], minlength=2)
        reviewed = np.bincount(strata[used], minlength=len(sizes))
        weights = (sizes / reviewed.clip(1))[strata[used]]
        unreached = [int((sizes * (reviewed == 0))[each::2].sum()) for each in (POSITIVE, NEGATIVE)]
    else:
        basis = Basis.ASSUMED
    sums = np.bincount(call[used], weights, 2)
    weights = weights * (called / sums.clip(1e-12))[call[used]]
    known = [
        bool(not size or (total and apart <= _FEW_UNREACHED * size))
        for size, total, apart in zip(called, sums, unreached, strict=True)
    ]
    return PeriodTruth(used + rows.start, cells, weights, called, (known[0], known[1]), basis, undecided, lacking)
