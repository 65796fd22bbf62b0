"""What a model made of each case, and the charts that need no truth."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from medeval_gui.analyses.monitoring.charts import Chart, Measure
from medeval_gui.analyses.monitoring.periods import FEW_CASES, Era, Period
from medeval_gui.stats.control_limits import Reference, Tally, reference, strays
from medeval_gui.stats.ranking import Floats, Integers, Rule
from medeval_gui.study.monitoring.counted import CountedCases, Mix
from medeval_gui.study.monitoring.periods import as_day
from medeval_gui.study.monitoring.question import Baseline, Cutoff, WatchedModel

POSITIVE, NEGATIVE, NO_RESULT, AWAITED = range(4)
QUARTILES = 0.25, 0.5, 0.75
TICKS_IN_A_DAY = 1e9
"""A number of cases is charted as a share of these, which makes it a Poisson count."""
_LEAST_SPREAD_OF_CASES = 0.05
"""Working days differ by that much from month to month."""
_NEARLY_SETTLED = 0.15
_COMPARISONS: dict[Rule, np.ufunc] = {
    Rule.GE: np.greater_equal,
    Rule.GT: np.greater,
    Rule.LE: np.less_equal,
    Rule.LT: np.less,
}


@dataclass(frozen=True, eq=False, repr=False)
class Calls:
    scores: Floats
    outcomes: NDArray[np.int8]

    def counts(self, periods: Sequence[Period]) -> Integers:
        """Return a row for each outcome, with a column for each period."""
        counts = [[np.count_nonzero(self.outcomes[each.rows] == outcome) for each in periods] for outcome in range(4)]
        return np.array(counts, np.int64)

    def rising(self, periods: Sequence[Period]) -> Floats:
        """Return the scores of these neighbouring periods, from the lowest."""
        scores = np.sort(self.scores[periods[0].rows.start : periods[-1].rows.stop] if periods else self.scores[:0])
        return scores[: scores.searchsorted(np.nan)]


@dataclass(frozen=True, eq=False, repr=False)
class ScoreShares:
    """An era's scores against its baseline's quartiles."""

    calls: Calls
    era: Era
    are_grades: bool

    @cached_property
    def baseline(self) -> Floats:
        return self.calls.rising(self.era.units)

    @cached_property
    def cuts(self) -> Floats:
        """Those that have scores above them. A call has none, since its share of positives says all."""
        if np.count_nonzero(np.diff(self.baseline)) < 2:
            return self.baseline[:0]
        cuts = np.unique(quantiles(self.baseline, np.array(QUARTILES)))
        return np.asarray(cuts[cuts < self.baseline[-1]])

    @cached_property
    def _of_periods(self) -> dict[str, tuple[Floats, Integers, int]]:
        found = {}
        for period in {each.label: each for each in (*self.era.periods, *self.era.units)}.values():
            rising = self.calls.rising([period])
            below = rising.searchsorted(self.cuts, "right")
            found[period.label] = self._quartiles_of(rising), below, len(rising)
        return found

    def _quartiles_of(self, rising: Floats) -> Floats:
        """Return them as a spreadsheet does. Between two grades there is none."""
        if self.are_grades or not len(rising):
            return quantiles(rising, np.array(QUARTILES))
        places = np.array(QUARTILES) * (len(rising) - 1)
        lower, upper = rising[np.floor(places).astype(np.int64)], rising[np.ceil(places).astype(np.int64)]
        return np.asarray(lower + places % 1 * (upper - lower))

    def quartiles(self, period: Period) -> Floats:
        return self._of_periods[period.label][0]

    def tally(self, periods: Sequence[Period]) -> Tally:
        """Return the scores above each cut."""
        below = np.array([self._of_periods[each.label][1] for each in periods]).reshape(-1, len(self.cuts)).T
        return Tally.of_counts(np.array([self._of_periods[each.label][2] for each in periods]) - below, below)

    def by_value(self, mix: Mix, periods: Sequence[Period], series: int) -> Tally:
        def kinds(rows: slice) -> NDArray[np.int8]:
            return np.asarray((self.calls.scores[rows] <= self.cuts[series]) + 2 * (self.calls.outcomes[rows] > 1))

        return Tally.of_counts(*_crossed(mix, periods, kinds)[:2])


def quantiles(rising: Floats, shares: Floats) -> Floats:
    """Return the scores at these shares, each one that was seen. Without any, and for a share of NaN, it is NaN."""
    if not len(rising):
        return np.full(shares.shape, np.nan)
    places = (np.ceil(np.nan_to_num(shares) * len(rising)).astype(np.int64) - 1).clip(0, len(rising) - 1)
    return np.where(np.isnan(shares), np.nan, rising[places])


def thresholds_of(model: WatchedModel, index: int, baselines: Sequence[Baseline]) -> list[Cutoff]:
    """Return the one in force from each baseline's start."""
    found = [model.threshold]
    for baseline in baselines:
        found.append(baseline.thresholds[index] if baseline.thresholds else found[-1])
    return found[1:]


def calls_of(cases: CountedCases, model: WatchedModel, index: int, baselines: Sequence[Baseline]) -> Calls:
    scores, outcomes = cases.scores[model.score.column], np.empty(len(cases.days), np.int8)
    starts = cases.days.searchsorted(np.array([as_day(each.first) for each in baselines], cases.days.dtype)).tolist()
    thresholds = model.threshold, *thresholds_of(model, index, baselines)
    for threshold, start, stop in zip(thresholds, [0, *starts], [*starts, len(scores)], strict=True):
        outcomes[start:stop] = ~_COMPARISONS[model.rule](scores[start:stop], threshold.value)
    outcomes[np.isnan(scores)] = NO_RESULT
    if (awaited := cases.awaited.get(model.score.column)) is not None:
        outcomes[awaited] = AWAITED
    return Calls(scores, outcomes)


def call_charts(calls: Calls, era: Era, mixes: Sequence[Mix]) -> Iterator[Chart]:
    """Yield the share called positive and that without a result: of all cases, and within each column's values."""

    def crossed(mix: Mix, periods: Sequence[Period]) -> Integers:
        return _crossed(mix, periods, calls.outcomes.__getitem__)

    def by_value(measure: Measure, mix: Mix, periods: Sequence[Period], _series: int) -> Tally:
        return _rate(measure, crossed(mix, periods))

    for mix in (None, *mixes):
        now, then = (crossed(mix, each) if mix else calls.counts(each)[:, None] for each in (era.periods, era.units))
        for measure in (Measure.NO_RESULT, Measure.POSITIVE):
            baseline, split = _rate(measure, then), partial(by_value, measure)
            judged = _has_enough(baseline, era)[:, None]
            aside = strays(baseline)
            found = _reference(baseline.without(aside), era) if judged.any() else None
            named = list(itertools.compress(era.units, aside[0])) if found and not mix else []
            yield Chart(measure, era, _rate(measure, now), found, split, mix, len(mixes) if mix else 1, judged, named)


def follows_the_call(chart: Chart) -> bool:
    """Return whether a column's values all but settle this chart's share, as a vendor's own risk class would."""
    hits, others = chart.tally.hits.sum(axis=1), chart.tally.others.sum(axis=1)
    fewer = min(hits.sum(), others.sum())
    return bool(fewer >= FEW_CASES and np.minimum(hits, others).sum() <= _NEARLY_SETTLED * fewer)


def score_chart(shares: ScoreShares) -> Chart | None:
    if not len(shares.cuts):
        return None
    era, baseline = shares.era, shares.tally(shares.era.units)
    aside = np.asarray(strays(baseline).any(axis=0))
    found = _reference(baseline.without(aside), era) if _has_enough(baseline, era).all() else None
    named = list(itertools.compress(era.units, aside)) if found else []
    return Chart(Measure.SCORES, era, shares.tally(era.periods), found, shares.by_value, set_aside=named)


def cases_chart(era: Era) -> Chart:
    """Return the number of cases for each period's length. Periods that may lack some say nothing about that."""

    def tally(counts: Integers, periods: Sequence[Period]) -> Tally:
        counted = np.array([each.is_whole for each in periods], bool)
        return Tally.of_counts(counts * counted, TICKS_IN_A_DAY * counted * [each.days for each in periods])

    def by_value(mix: Mix, periods: Sequence[Period], _series: int) -> Tally:
        return tally(_crossed(mix, periods)[0], periods)

    now, then = (tally(np.array([[each.cases for each in own]]), own) for own in (era.periods, era.units))
    enough = era.has_limits and np.count_nonzero(then.size) >= era.needed - 2  # its ends may be unfinished
    found = reference(then, era.run_of_units, _LEAST_SPREAD_OF_CASES, era.alike) if enough else None
    return Chart(Measure.CASES, era, now, found, by_value, judged=np.array([not each.is_small for each in era.periods]))


def mix_chart(mix: Mix, era: Era, columns: int) -> Chart:
    """Return each value's share of the cases, in the periods for which the column has come."""

    def tally(periods: Sequence[Period]) -> Tally:
        counts = _crossed(mix, periods)[0]
        counts *= counts.sum(axis=0) >= 0.8 * np.array([each.cases for each in periods])
        return Tally.of_counts(counts, counts.sum(axis=0) - counts)

    baseline = tally(era.units)
    found = _reference(baseline, era) if _has_enough(baseline, era).any() else None
    return Chart(Measure.MIX, era, tally(era.periods), found, None, mix, columns)


def _rate(measure: Measure, counts: Integers) -> Tally:
    if measure is Measure.POSITIVE:
        return Tally.of_counts(counts[POSITIVE], counts[NEGATIVE])
    return Tally.of_counts(counts[NO_RESULT], counts[POSITIVE] + counts[NEGATIVE])


def _crossed(mix: Mix, periods: Sequence[Period], kinds: Callable[[slice], NDArray[np.int8]] | None = None) -> Integers:
    """Return the cases by their kind, of which there are four, by their value and by their period."""
    counts = np.zeros((len(periods), len(mix.labels) + 1, 4), np.int64)
    for place, period in enumerate(periods):
        cells = 4 * (mix.codes[period.rows] + 1) + (kinds(period.rows) if kinds else 0)
        counts[place] = np.bincount(cells, minlength=counts[place].size).reshape(-1, 4)
    return counts[:, 1:].transpose()


def _has_enough(baseline: Tally, era: Era) -> NDArray[np.bool]:
    """Return which series have cases in enough of the baseline's periods."""
    periods, cases = np.count_nonzero(baseline.size, axis=-1), baseline.size.sum(axis=-1)
    return np.asarray((periods >= era.needed) & (cases >= FEW_CASES) & era.has_limits)


def _reference(baseline: Tally, era: Era) -> Reference:
    return reference(baseline, era.run_of_units, alike=era.alike)
