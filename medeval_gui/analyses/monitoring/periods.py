"""The periods of a log, which of them are unfinished or small, and the baseline that each is held against."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from medeval_gui.study.monitoring.counted import CountedCases
from medeval_gui.study.monitoring.periods import Span, as_date, as_day
from medeval_gui.study.monitoring.question import Baseline, Monitoring, first_year

FEW_CASES = 30
LEAST_MONTHS, LEAST_WEEKS = 6, 12
"""Of a baseline that gives limits."""
_SHORT = 0.25
"""Of the usual number of cases."""
_WEEKS_IN_A_MONTH = 52 / 12


@dataclass(frozen=True)
class Period:
    label: str
    first: date
    last: date
    rows: slice
    """Its cases."""
    is_unfinished: bool = False
    """The log begins or ends within it."""
    is_short: bool = False
    """It has far fewer cases than usual, as where a file is missing."""
    is_provisional: bool = False
    """Files for it are still to come."""

    @property
    def cases(self) -> int:
        return int(self.rows.stop - self.rows.start)

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    @property
    def middle(self) -> date:
        return self.first + (self.last - self.first) / 2

    @property
    def is_small(self) -> bool:
        return self.is_short or self.cases < FEW_CASES

    @property
    def is_whole(self) -> bool:
        """Whether its number of cases can be taken for all that there were."""
        return not (self.is_unfinished or self.is_short or self.is_provisional)


@dataclass(frozen=True, eq=False)
class Era:
    """A baseline with the periods from its start to the next one's. The first also has any before it."""

    baseline: Baseline
    place: int
    """Among the study's baselines."""
    span: Span
    offset: int
    """The place of its first period among all."""
    periods: Sequence[Period]
    start: int
    stop: int
    """Its periods from `start` to before `stop` are the baseline, and the later ones are judged."""
    units: Sequence[Period]
    """The baseline's periods or, for quarters, its months. They show how much is ordinary."""

    @property
    def needed(self) -> int:
        return LEAST_WEEKS if self.span is Span.WEEK else LEAST_MONTHS

    @property
    def filled(self) -> int:
        return sum(unit.cases > 0 and not unit.is_short for unit in self.units)

    @property
    def has_limits(self) -> bool:
        return self.filled >= self.needed

    @property
    def run(self) -> float:
        """How many of its periods may move together. What is ordinary, such as a wave of influenza, lasts a month."""
        return _WEEKS_IN_A_MONTH if self.span is Span.WEEK else 1

    @property
    def alike(self) -> float:
        """How many of its units tell as much of the ordinary variation as one month does. Chosen by simulation."""
        return 3 if self.span is Span.WEEK else 1

    @property
    def run_of_units(self) -> float:
        return 3 if self.span is Span.QUARTER else self.run


def periods_of(cases: CountedCases, span: Span) -> list[Period]:
    """Return every period from the first case's to the last one's, also those without a case."""
    if not len(days := cases.days):
        return []
    numbers = range(span.number_of(as_date(days[0])), span.number_of(as_date(days[-1])) + 2)
    edges = days.searchsorted(np.array([as_day(span.first_date(number)) for number in numbers], days.dtype)).tolist()
    periods = [
        Period(span.label(number), span.first_date(number), span.last_date(number), slice(*ends))
        for number, ends in zip(numbers, itertools.pairwise(edges), strict=False)
    ]
    for end in () if has_only_months(cases) else (0, -1):
        others = [_idle_days(each, cases, end) for each in (periods[1:] if end == 0 else periods[:-1]) if each.cases]
        usual = float(np.quantile(others, 0.9)) if len(others) > 3 else max([*others, 2 if span is Span.WEEK else 3])
        if _idle_days(periods[end], cases, end) > usual:
            periods[end] = replace(periods[end], is_unfinished=True)
    waiting = [mask for mask in (cases.provisional, *cases.awaited.values()) if mask is not None]
    return [
        replace(each, is_provisional=any(np.count_nonzero(mask[each.rows]) > 0.05 * each.cases for mask in waiting))
        for each in periods
    ]


def has_only_months(cases: CountedCases) -> bool:
    """Return whether every case is dated the first of a month, as where the dates name no day."""
    sample = cases.days[:: len(cases.days) // 1000 + 1].astype("datetime64[D]")
    return len(np.unique(sample)) > 1 and bool((sample == sample.astype("datetime64[M]")).all())


def baselines_of(question: Monitoring, cases: CountedCases) -> tuple[Baseline, ...]:
    """Return the study's or, where it has none, the twelve months from the first case's."""
    if question.baselines or not len(cases.days):
        return question.baselines
    return (first_year(as_date(cases.days[0])),)


def eras_of(cases: CountedCases, span: Span, baselines: Sequence[Baseline]) -> list[Era]:
    """Return one for each baseline, except those that begin after the next period. A period's middle places it."""
    span = Span.MONTH if span is Span.WEEK and has_only_months(cases) else span
    periods = periods_of(cases, span)
    months = periods_of(cases, Span.MONTH) if span is Span.QUARTER else periods
    following = span.last_date(span.number_of(periods[-1].first) + 1) if periods else date.min
    baselines = [each for place, each in enumerate(baselines) if not place or each.first <= following]
    starts = [0, *(sum(each.middle < baseline.first for each in periods) for baseline in baselines[1:]), len(periods)]
    eras: list[Era] = []
    for baseline, (offset, end) in zip(baselines, itertools.pairwise(starts), strict=False):
        own = periods[offset:end]
        start, stop = (
            sum(each.middle < baseline.first for each in own),
            sum(each.middle <= baseline.last for each in own),
        )
        units = [each for each in months if start < stop and own[start].first <= each.first <= own[stop - 1].last]
        daily = [each.cases / each.days for each in units or own if each.cases and not each.is_unfinished]
        usual = float(np.median(daily)) if daily else 0.0
        eras.append(Era(baseline, len(eras), span, offset, _marked(own, usual), start, stop, _marked(units, usual)))
    return eras


def _marked(periods: Sequence[Period], usual: float) -> list[Period]:
    return [replace(each, is_short=each.cases < _SHORT * usual * each.days or not each.cases) for each in periods]


def _idle_days(period: Period, cases: CountedCases, end: int) -> int:
    """Return the days without a case at its start or, for an `end` of -1, at its end."""
    return abs(int(cases.days[period.rows][end]) - as_day(period.last if end else period.first))
