"""Sensitivity, specificity and the predictive values in an era: pooled, against the baseline, and against goals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from medeval_gui.analyses.monitoring.charts import Chart, Measure
from medeval_gui.analyses.monitoring.periods import Era, Period
from medeval_gui.analyses.monitoring.truth import FN, FP, TN, TP, Basis, PeriodTruth
from medeval_gui.results.measures import CELLS, Intervals
from medeval_gui.results.verdict import Doubt, Outcome, Verdict, decide
from medeval_gui.stats.cautious import Evidence, WeightedEvidence, cautious_tail
from medeval_gui.stats.control_limits import Tally, reference
from medeval_gui.stats.counts import Counts
from medeval_gui.stats.estimate import Bounded, Estimate
from medeval_gui.stats.proportion import expected_limits, proportion
from medeval_gui.stats.ranking import Floats
from medeval_gui.stats.weighted_counts import WeightedCounts
from medeval_gui.study.monitoring.counted import CountedCases, Mix
from medeval_gui.study.monitoring.question import Validation

ENOUGH = 50
"""Cases with a truth in a measure's denominator. Periods are pooled until there are so many, for a year at most."""
LEAST_IN_A_BASELINE = 20
_WRONG_AND_RIGHT = {
    Measure.SENSITIVITY: (FN, TP),
    Measure.SPECIFICITY: (FP, TN),
    Measure.PPV: (FP, TP),
    Measure.NPV: (FN, TN),
}
_TRACE = 1e-6
"""Of a case. It carries a cell's weight where no case turned up in it."""


@dataclass(frozen=True, eq=False)
class Pooled:
    """A measure over some periods or, without any, in the validated study."""

    periods: Sequence[Period]
    estimate: Estimate
    cases: int
    """Those with a truth in its denominator."""
    basis: Basis
    evidence: Evidence

    def against(self, goal: float, level: float) -> Verdict:
        """Return the verdict. A goal is never met on truth of which no one has said how it was chosen."""
        estimate = replace(self.estimate, judged_against=(goal,))
        verdict = decide(
            estimate, goal, lambda growth: self.evidence.limits(cautious_tail(level), growth), reaching=True
        )
        is_unfounded = verdict.outcome is Outcome.ABOVE and self.basis is Basis.ASSUMED
        return verdict.withheld(Doubt.OTHER_SAMPLING) if is_unfounded else verdict


@dataclass(frozen=True, eq=False, repr=False)
class Accuracy:
    """One measure of one model in one era."""

    measure: Measure
    era: Era
    truths: Sequence[PeriodTruth]
    """One for each of the era's periods."""
    cases: CountedCases
    intervals: Intervals
    goal: float | None
    validation: Validation | None

    @cached_property
    def judged(self) -> Era:
        """Its era or, where the validated study is the baseline, that with all its periods to be judged."""
        return replace(self.era, stop=self.era.start) if self._validation else self.era

    @cached_property
    def usable(self) -> list[int]:
        """The periods whose truth tells of this measure."""
        cells = _WRONG_AND_RIGHT[self.measure]
        return [
            place
            for place, truth in enumerate(self.truths)
            if all(truth.known[cell % 2] for cell in cells) and truth.counts[list(cells)].any()
        ]

    @cached_property
    def design_effect(self) -> float:
        """How much patients with several rows widen a variance, as if one more were wholly wrong."""
        if self.cases.patient is None or not self.usable:
            return 1.0
        wrong, right = _WRONG_AND_RIGHT[self.measure]
        cells, rows = (
            np.concatenate([getattr(self.truths[at], name) for at in self.usable]) for name in ("cells", "rows")
        )
        own = (cells == wrong) | (cells == right)
        patient, errors = self.cases.patient[rows[own]], cells[own] == wrong
        named, away = patient >= 0, errors - errors.mean()
        if not named.any():
            return 1.0
        copies = float(np.bincount(patient[named])[patient[named]].mean())
        clustered = np.square(np.bincount(patient[named], away[named])).sum() + np.square(away[~named]).sum()
        return float(np.clip((clustered + copies**2) / (np.square(away).sum() + copies), 1, None))

    def pooled(self, start: int, stop: int) -> Pooled | None:
        """Return the measure over these of the era's periods, if any of them tells of it."""
        if not (places := [place for place in self.usable if start <= place < stop]):
            return None
        truths, periods = [self.truths[place] for place in places], self.era.periods[places[0] : places[-1] + 1]
        basis, effect, level = max(each.basis for each in truths), self.design_effect, self.intervals.level
        wrong, right = np.sum([each.counts for each in truths], axis=0)[list(_WRONG_AND_RIGHT[self.measure])].tolist()
        if basis is Basis.COMPLETE:
            estimate = proportion(right, wrong + right, self.intervals.proportions, level, effect)
            estimate = replace(estimate, method=f"{estimate.method}_clustered") if effect > 1 else estimate
            return Pooled(
                periods, estimate, wrong + right, basis, Evidence(right / (wrong + right), (wrong + right) / effect)
            )
        counts = WeightedCounts(
            Counts(*np.sum([each.totals for each in truths], axis=0).tolist()),
            effect * np.sum([each.covariance for each in truths], axis=0),
            effect * np.vstack([each.unseen for each in truths]),
        )

        def limits(tail: float, added: float, growth: float) -> Bounded:
            return counts.limits([CELLS[self.measure]], tail, added, growth)[0]

        estimate = counts.share(*CELLS[self.measure], level)
        return Pooled(periods, estimate, wrong + right, basis, WeightedEvidence(estimate.bounded()[0], 0, limits))

    def up_to(self, place: int, earliest: int = 0) -> Pooled | None:
        """Return it over that period and enough before it. The baseline is not pooled with what follows it."""
        era, cells = self.judged, list(_WRONG_AND_RIGHT[self.measure])
        first = next(edge for edge in (era.stop, era.start, 0) if edge <= place)
        first, cases = max(first, earliest, place + 1 - era.span.in_a_year), 0
        for start in (each for each in reversed(self.usable) if first <= each <= place):
            if (cases := cases + int(self.truths[start].counts[cells].sum())) >= ENOUGH:
                return self.pooled(start, place + 1)
        return self.pooled(first, place + 1)

    @cached_property
    def baseline(self) -> Pooled | None:
        if not (validation := self._validation):
            return self.pooled(self.era.start, self.era.stop)
        wrong, right, _ = (float(each[0, 0]) for each in self._validated(validation).as_cases)
        value, level = 1 - float(self._validated(validation).share[0, 0]), self.intervals.level
        if validation.totals == validation.variances:
            estimate = proportion(round(right), round(wrong + right), self.intervals.proportions, level)
            return Pooled((), estimate, round(wrong + right), Basis.COMPLETE, Evidence(value, wrong + right))
        errors, rights = (validation.variances[cell] for cell in _WRONG_AND_RIGHT[self.measure])
        size, variance = float(self._validated(validation).size[0, 0]), errors * value**2 + rights * (1 - value) ** 2
        worth = min(size**2 * value * (1 - value) / variance, wrong + right) if variance else wrong + right
        limits = expected_limits(value, worth, self.intervals.proportions, level)
        return Pooled(
            (), Estimate(value, *limits, "weighted"), round(wrong + right), Basis.SAMPLED, Evidence(value, worth)
        )

    @cached_property
    def latest(self) -> Pooled | None:
        """Up to the last period with truth. While that is in the baseline, it is all of the baseline so far."""
        if not self.usable or (last := self.usable[-1]) < self.era.start:
            return None
        return self.pooled(self.era.start, self.era.stop) if last < self.judged.stop else self.up_to(last)

    @cached_property
    def chart(self) -> Chart:
        """Of its errors. It has no reference where the baseline has too little truth; NPV has only its goal."""
        era, tally = self.judged, self._tally(None, range(len(self.truths)))
        if self.measure is Measure.NPV or not (self.baseline and self.baseline.cases >= LEAST_IN_A_BASELINE):
            return Chart(self.measure, era, tally, None)
        if validation := self._validation:
            return Chart(self.measure, era, tally, reference(self._validated(validation)))

        def by_value(mix: Mix, periods: Sequence[Period], _series: int) -> Tally:
            return self._tally(
                mix, [at for at, each in enumerate(era.periods) if periods[0].first <= each.first <= periods[-1].last]
            )

        return Chart(
            self.measure, era, tally, reference(tally[:, era.start : era.stop], era.run, alike=era.alike), by_value
        )

    @property
    def _validation(self) -> Validation | None:
        """The validated study, where it tells of this measure."""
        found, is_predictive = self.validation, self.measure in (Measure.PPV, Measure.NPV)
        if found is None or (is_predictive and found.case_control):
            return None
        return found if sum(found.totals[cell] for cell in _WRONG_AND_RIGHT[self.measure]) > 0 else None

    def _validated(self, validation: Validation) -> Tally:
        cells = _WRONG_AND_RIGHT[self.measure]
        parts = (values[cell] for values in (validation.totals, validation.variances) for cell in cells)
        return Tally(*(np.array([[part]], np.float64) for part in parts))

    def _tally(self, mix: Mix | None, places: Sequence[int]) -> Tally:
        """Return the errors and the right calls in these periods, of all cases or for each value of a column."""
        cells, values = list(_WRONG_AND_RIGHT[self.measure]), len(mix.labels) if mix else 1
        sums = np.zeros((2, 2, values, len(places)))
        for at, truth in ((at, self.truths[place]) for at, place in enumerate(places) if place in self.usable):
            for power, of_all in ((1, truth.totals), (2, truth.squares)):
                own: Floats = of_all[:, None]
                if mix:
                    kinds = 4 * (mix.codes[truth.rows] + 1) + truth.cells
                    own = (
                        np.bincount(kinds, truth.weights**power, 4 * values + 4).astype(np.float64).reshape(-1, 4)[1:].T
                    )
                trace = _TRACE * (own[cells].sum(axis=0) > 0) * np.tile(truth.heaviest, 2)[cells, None] ** power
                sums[power - 1, :, :, at] = (own[cells] + trace) * self.design_effect ** (power - 1)
        return Tally(*sums.reshape(4, values, len(places)))
