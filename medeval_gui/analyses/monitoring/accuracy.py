"""Sensitivity, specificity and the predictive values in an era: pooled, against the baseline, and against goals."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from medeval_gui.analyses.monitoring.charts import Chart, Measure
from medeval_gui.analyses.monitoring.periods import Era, Period
from medeval_gui.analyses.monitoring.truth import FN, FP, TN, TP, Basis, PeriodTruth, with_samples_joined
from medeval_gui.results.measures import CELLS, Intervals
from medeval_gui.results.verdict import Doubt, Outcome, Verdict, decide
from medeval_gui.stats.cautious import Evidence, WeightedEvidence, cautious_tail
from medeval_gui.stats.control_limits import Tally, reference, strays
from medeval_gui.stats.counts import Counts
from medeval_gui.stats.estimate import Bounded, Estimate
from medeval_gui.stats.proportion import expected_limits, proportion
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
_OF_A_YEAR = 1 / 12
"""A validated study is taken to be as little at the mercy of one month as a year of months is."""
_FALLS_BY_CHANCE = 0.025
"""The most often that a steady baseline may seem to fall, at any of its periods."""
_TRACE = 1e-8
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
    lacking: int = 0
    """Cases that should have a verdict and do not, and that might be errors."""
    worst: float = 1.0
    """The measure if they all were."""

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

    def design_effect(self, places: Sequence[int]) -> float:
        """Return how much patients with several rows widen a variance there, as if one more were wholly wrong."""
        if self.cases.patient is None:
            return 1.0
        wrong, right = _WRONG_AND_RIGHT[self.measure]
        cells, rows = (np.concatenate([getattr(self.truths[at], name) for at in places]) for name in ("cells", "rows"))
        own = (cells == wrong) | (cells == right)
        patient, errors = self.cases.patient[rows[own]], cells[own] == wrong
        named, away = patient >= 0, errors - errors.mean()
        if not named.any():
            return 1.0
        patient = np.unique(patient[named], return_inverse=True)[1]
        copies = float(np.bincount(patient)[patient].mean())
        clustered = np.square(np.bincount(patient, away[named])).sum() + np.square(away[~named]).sum()
        return float(np.clip((clustered + copies**2) / (np.square(away).sum() + copies), 1, None))

    @cached_property
    def _design_effects(self) -> dict[int, float]:
        return {place: self.design_effect([place]) for place in self.usable}

    def pooled(self, start: int, stop: int, but: Sequence[Period] = ()) -> Pooled | None:
        """Return the measure over these of the era's periods, if any of them tells of it."""
        within = [at for at in range(start, stop) if self.era.periods[at] not in but]
        places, (error, other) = [at for at in within if at in self.usable], _WRONG_AND_RIGHT[self.measure]
        own = [self.truths[at] for at in within if at in places or self.truths[at].is_drawn]
        truths = with_samples_joined(own)
        if not (places and (truths := [each for each in truths if each.known[error % 2] and each.known[other % 2]])):
            return None
        if not any(each.counts[[error, other]].any() for each in truths):
            return None
        basis, cases = max(each.basis for each in truths), sum(self._cases_in(place) for place in places)
        estimate, evidence = self._estimate(truths, basis, self.design_effect(places))
        wrong, right = np.sum([each.totals for each in own], axis=0)[[error, other]].tolist()
        lacking, unseen = (
            sum(getattr(each, name)[error % 2] for each in own) for name in ("lacking", "lacking_weight")
        )
        periods = self.era.periods[places[0] : places[-1] + 1]
        return Pooled(periods, estimate, cases, basis, evidence, lacking, right / (right + wrong + unseen))

    def _cases_in(self, place: int) -> int:
        return int(self.truths[place].counts[list(_WRONG_AND_RIGHT[self.measure])].sum())

    def _estimate(self, truths: Sequence[PeriodTruth], basis: Basis, effect: float) -> tuple[Estimate, Evidence]:
        level, cells = self.intervals.level, list(_WRONG_AND_RIGHT[self.measure])
        if basis is Basis.COMPLETE:
            wrong, right = np.sum([each.counts for each in truths], axis=0)[cells].tolist()
            estimate = proportion(right, wrong + right, self.intervals.proportions, level, effect)
            estimate = replace(estimate, method=f"{estimate.method}_clustered") if effect > 1 else estimate
            return estimate, Evidence(right / (wrong + right), (wrong + right) / effect)
        counts = WeightedCounts(
            Counts(*np.sum([each.totals for each in truths], axis=0).tolist()),
            effect * np.sum([each.covariance for each in truths], axis=0),
            effect * np.vstack([each.unseen for each in truths]),
        )

        def limits(tail: float, added: float, growth: float) -> Bounded:
            return counts.limits([CELLS[self.measure]], tail, added, growth)[0]

        estimate = counts.share(*CELLS[self.measure], level)
        return estimate, WeightedEvidence(estimate.bounded()[0], 0, limits)

    def up_to(self, place: int, earliest: int = 0) -> Pooled | None:
        """Return it over that period and enough before it. The baseline is not pooled with what follows it."""
        era = self.judged
        first = next(edge for edge in (era.stop, era.start, 0) if edge <= place)
        first, cases = max(first, earliest, place + 1 - era.span.in_a_year), 0
        for start in (each for each in reversed(self.usable) if first <= each <= place):
            if (cases := cases + self._cases_in(start)) >= ENOUGH and (pooled := self.pooled(start, place + 1)):
                return pooled
        return self.pooled(first, place + 1)

    @cached_property
    def baseline(self) -> Pooled | None:
        if not (validation := self._validation):
            return self.pooled(self.era.start, self.era.stop, but=self._strays)
        validated = self._validated(validation)
        wrong, right, _ = (float(each[0, 0]) for each in validated.as_cases)
        value, level = 1 - float(validated.share[0, 0]), self.intervals.level
        if validation.totals == validation.variances:
            estimate = proportion(round(right), round(wrong + right), self.intervals.proportions, level)
            return Pooled((), estimate, round(wrong + right), Basis.COMPLETE, Evidence(value, wrong + right))
        errors, rights = (validation.variances[cell] for cell in _WRONG_AND_RIGHT[self.measure])
        size, variance = float(validated.size[0, 0]), errors * value**2 + rights * (1 - value) ** 2
        worth = min(size**2 * value * (1 - value) / variance, wrong + right) if variance else wrong + right
        limits = expected_limits(value, worth, self.intervals.proportions, level)
        return Pooled(
            (), Estimate(value, *limits, "weighted"), round(wrong + right), Basis.SAMPLED, Evidence(value, worth)
        )

    @cached_property
    def latest(self) -> Pooled | None:
        """Up to the last period with truth. While that is in the baseline, it is all of the baseline so far.

        Then, too, it is the latest periods where those are below the goal, or worse than the rest.
        """
        if not self.usable or (last := self.usable[-1]) < self.era.start:
            return None
        recent = self.up_to(last)
        if last >= self.judged.stop or self.is_below(recent):
            return recent
        return self.worse_end or self.pooled(self.era.start, self.era.stop)

    @property
    def has_moved_on(self) -> bool:
        """Whether the `latest` is other than the baseline so far."""
        is_later = bool(self.usable) and self.usable[-1] >= self.judged.stop
        return is_later or self.is_below(self.latest) or self.worse_end is not None

    @cached_property
    def worse_end(self) -> Pooled | None:
        """The baseline's last periods with truth, where it fell in them or leaves them out as worse."""
        worse = self.worse_strays[0] if self.worse_strays else []
        backwards = (at for at in reversed(self.usable) if self.era.start <= at < self.era.stop)
        if last := list(itertools.takewhile(lambda at: self.era.periods[at] in worse, backwards)):
            return self.pooled(last[-1], last[0] + 1)
        return self.fall_in_baseline[1] if self.fall_in_baseline else None

    def is_below(self, pooled: Pooled | None) -> bool:
        """Return whether it was shown to lie below the goal."""
        return bool(self.goal and pooled and pooled.against(self.goal, self.intervals.level).outcome is Outcome.BELOW)

    @cached_property
    def _of_all_cases(self) -> Tally:
        return self._tally(None, self.era.periods)

    @cached_property
    def _strays(self) -> list[Period]:
        own = slice(self.era.start, self.era.stop)
        return list(itertools.compress(self.era.periods[own], strays(self._of_all_cases[0, own])))

    @cached_property
    def worse_strays(self) -> tuple[list[Period], float] | None:
        """Those of the periods set aside from the baseline that had more errors, with the measure in them."""
        if not (self.chart.reference and self.chart.set_aside):
            return None
        periods, errors = self.era.periods, self._of_all_cases.share[0]
        worse = [each for each in self.chart.set_aside if errors[periods.index(each)] > self.chart.reference.share[0]]
        pooled = self.pooled(self.era.start, self.era.stop, but=[each for each in periods if each not in worse])
        return (worse, pooled.estimate.bounded()[0]) if pooled else None

    @cached_property
    def fall_in_baseline(self) -> tuple[Pooled, Pooled] | None:
        """The baseline's earlier and later periods, if the later had more errors than ordinary variation gives."""
        era, strays = self.era, self._strays
        if self._validation or not self.chart.reference:
            return None
        errors = self._of_all_cases.without(np.array([each in strays for each in era.periods]))
        places = [at for at in self.usable if era.start <= at < era.stop and era.periods[at] not in strays]

        def chance(turn: int) -> float:
            before = reference(errors[:, era.start : turn], era.run, alike=era.alike)
            return float(before.chance(errors[:, turn : era.stop].whole(era.run), 1)[0, 0])

        so_far = itertools.accumulate(map(self._cases_in, places))
        chances = {
            at: chance(at) for cases, at in zip(so_far, places[1:], strict=False) if cases >= LEAST_IN_A_BASELINE
        }
        if not chances or chances[turn := min(chances, key=chances.__getitem__)] * len(chances) > _FALLS_BY_CHANCE:
            return None
        earlier, later = self.pooled(era.start, turn, but=strays), self.pooled(turn, era.stop, but=strays)
        return (earlier, later) if earlier and later else None

    @cached_property
    def chart(self) -> Chart:
        """Of its errors. It has no reference where the baseline has too little truth; NPV has only its goal."""
        if self.measure is Measure.NPV or not (self.baseline and self.baseline.cases >= LEAST_IN_A_BASELINE):
            return Chart(self.measure, self.judged, self._of_all_cases, None)
        if validation := self._validation:
            return Chart(
                self.measure, self.judged, self._of_all_cases, reference(self._validated(validation), _OF_A_YEAR)
            )
        return replace(self._against_baseline(self._of_all_cases), set_aside=self._strays)

    def charts_within(self, mixes: Sequence[Mix]) -> Iterator[Chart]:
        """Yield those of each column's values. PPV would only repeat what the other two show there."""
        for mix in mixes if self.chart.by_value and self.measure is not Measure.PPV else ():
            chart = self._against_baseline(self._tally(mix, self.era.periods))
            assert chart.reference
            hits, others, _ = chart.reference.pool.tally.as_cases
            yield replace(chart, mix=mix, sharing=len(mixes), judged=hits + others >= LEAST_IN_A_BASELINE)

    def _against_baseline(self, tally: Tally) -> Chart:
        era, baseline = self.era, tally[:, self.era.start : self.era.stop]
        aside = strays(baseline) | np.array([each in self._strays for each in era.periods[era.start : era.stop]])
        found = reference(baseline.without(aside), era.run, alike=era.alike)
        return Chart(self.measure, era, tally, found, lambda mix, periods, _series: self._tally(mix, periods))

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

    def _tally(self, mix: Mix | None, periods: Sequence[Period]) -> Tally:
        """Return the errors and the right calls in these periods, of all cases or for each value of a column."""
        cells, values = list(_WRONG_AND_RIGHT[self.measure]), len(mix.labels) if mix else 1
        sums, column_of = np.zeros((2, 2, values, len(periods))), {each.label: at for at, each in enumerate(periods)}
        for place, effect in self._design_effects.items():
            if (at := column_of.get(self.era.periods[place].label)) is not None:
                own, weight = self.truths[place].by_value(mix)[:, cells], np.tile(self.truths[place].heaviest, 2)[cells]
                traces = _TRACE * (own[0].sum(axis=0) > 0) * np.array([weight, weight**2])[:, :, None]
                sums[..., at] = (own + traces) * np.array([1, effect])[:, None, None]
        return Tally(*sums.reshape(4, values, len(periods)))
