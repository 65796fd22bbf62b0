"""The confusion matrix of one period, from as much truth as it has."""

from collections.abc import Sequence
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
from medeval_gui.tables.roles.truth import HEALTHY, MISSING

TP, FN, FP, TN = range(4)
"""A cell is its call, plus 2 for the healthy."""
_NEARLY_ALL, _UNFINISHED = 0.95, 0.2
_UNREACHED = 8
"""In heaviest weights. So many cases in a row go undrawn once in 3,000 times."""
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
    lacking_weight: tuple[float, float]
    """The cases that those stand for."""
    is_drawn: bool = False
    """It is this period's part of a drawn sample, and has that sample's own weights."""
    is_of_some_days: bool = False
    """That sample was drawn from a part of the period, and `called` counts only that."""
    unanswered: int = 0
    """Drawn cases without an answer."""
    passed_over: int = 0
    """Other cases with a truth, in whose place the sample stands."""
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
        of_each = (self.weights[self.cells % 2 == call] for call in (POSITIVE, NEGATIVE))
        return np.array([own.max() if len(own) else size for own, size in zip(of_each, self.called, strict=True)]).clip(
            1
        )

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


def period_truth(
    cases: CountedCases, finding: int, outcomes: NDArray[np.int8], rows: slice, *, by_sample: bool = True
) -> PeriodTruth:
    """Return it from nearly all cases, or else from a drawn sample, or else from those that have a truth.

    A sample gives way to more numerous other truths while it is far from answered, and where not `by_sample`.
    """
    truths = cases.truths[finding]
    assert truths is not None
    truth, call = truths[rows], outcomes[rows]
    given = cases.weights[finding][rows] if finding in cases.weights else None
    scored = call <= NEGATIVE
    sought, decided = scored & (truth != MISSING), scored & (truth <= HEALTHY)
    drawn = np.zeros(len(call), bool) if given is None else scored & (given > 0)

    def by_call(chosen: NDArray[np.bool]) -> tuple[int, int]:
        return int(np.count_nonzero(chosen & (call == POSITIVE))), int(np.count_nonzero(chosen & (call == NEGATIVE)))

    def of(used: NDArray[np.bool], expected: NDArray[np.bool], basis: Basis) -> PeriodTruth:
        own, undecided = np.flatnonzero(used), int(np.count_nonzero(expected & sought & ~decided))
        cells, lacking = call[own] + np.int8(2) * truth[own], by_call(expected & ~used)
        return PeriodTruth(
            own + rows.start, cells, np.ones(len(own)), called, (True, True), basis, undecided, lacking, lacking
        )

    called, others = by_call(scored), int(np.count_nonzero(decided & ~drawn))
    has_all = all(own >= _NEARLY_ALL * size for own, size in zip(by_call(sought), called, strict=True))
    unanswered, size = (int(np.count_nonzero(each)) for each in (drawn & ~sought, drawn))
    is_only_the_sample = given is not None and has_all and size and not others and np.ptp(given[drawn]) > 0
    if has_all and not is_only_the_sample:
        return of(decided, scored, Basis.COMPLETE)
    gives_way = others > size - unanswered and (not by_sample or unanswered > _UNFINISHED * size)
    if given is not None and size and not gives_way:
        frame = _days_drawn_from(cases.days[rows], drawn, max(float(given[drawn].max()), len(call) / size))
        called = by_call(scored & frame)
        if is_only_the_sample:  # its own calls are then not those that the weights lead to
            called = round(given[drawn & (call == POSITIVE)].sum()), round(given[drawn & (call == NEGATIVE)].sum())
        sample = replace(of(decided & drawn, drawn, Basis.SAMPLED), is_drawn=True, unanswered=unanswered)
        positives, negatives = (float(given[drawn & ~decided & (call == each)].sum()) for each in (POSITIVE, NEGATIVE))
        sample = replace(sample, lacking_weight=(positives, negatives), is_of_some_days=not frame.all())
        return replace(sample, weights=given[decided & drawn].astype(np.float64), passed_over=others)
    found = replace(of(decided & ~drawn, sought & ~drawn, Basis.ASSUMED), unanswered=unanswered)
    if cases.strata is None:
        return _scaled(found)
    strata, used = 2 * cases.strata[rows] + call, found.rows - rows.start
    sizes = np.bincount(strata[scored], minlength=2)
    reviewed = np.bincount(strata[used], minlength=len(sizes))
    unreached = [int((sizes * (reviewed == 0))[each::2].sum()) for each in (POSITIVE, NEGATIVE)]
    return _scaled(replace(found, weights=(sizes / reviewed.clip(1))[strata[used]], basis=Basis.SAMPLED), unreached)


def _days_drawn_from(days: NDArray[np.int32], drawn: NDArray[np.bool], heaviest: float) -> NDArray[np.bool]:
    """Return the rows but for a start or end that is too long to have no drawn case by chance."""
    ends = days < days[drawn][0], days > days[drawn][-1]
    return np.asarray(~np.any([end & (np.count_nonzero(end) > _UNREACHED * heaviest) for end in ends], axis=0))


def with_samples_joined(truths: Sequence[PeriodTruth]) -> list[PeriodTruth]:
    """Return them with the drawn ones as one, since a sample is not drawn period by period."""
    if not (drawn := [each for each in truths if each.is_drawn]):
        return list(truths)
    arrays = (np.concatenate([getattr(each, name) for each in drawn]) for name in ("rows", "cells", "weights"))
    called, lacking = (
        np.sum([getattr(each, name) for each in drawn], axis=0).tolist() for name in ("called", "lacking")
    )
    rows, cells, weights = arrays
    joined = replace(drawn[0], rows=rows, cells=cells, weights=weights, called=tuple(called), lacking=tuple(lacking))
    return [_scaled(joined), *(each for each in truths if not each.is_drawn)]


def _scaled(truth: PeriodTruth, unreached: Sequence[int] = (0, 0)) -> PeriodTruth:
    """Return it with weights that add up to the cases of each call. So many of those lie in strata without a truth."""
    sums = np.bincount(truth.cells % 2, truth.weights, 2)
    positives, negatives = (
        bool(not size or (total and apart <= _FEW_UNREACHED * size))
        for size, total, apart in zip(truth.called, sums, unreached, strict=True)
    )
    weights = truth.weights * (truth.called / sums.clip(1e-12))[truth.cells % 2]
    first, second = (truth.lacking * (truth.called / np.bincount(truth.cells % 2, minlength=2).clip(1))).tolist()
    return replace(truth, weights=weights, known=(positives, negatives), lacking_weight=(first, second))
