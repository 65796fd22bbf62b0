"""One model in each month, quarter or year."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from medeval_gui.analyses.change.differences import FOLLOWED
from medeval_gui.analyses.subgroups.groups import Split, is_small, split
from medeval_gui.problems import Notice, Problem, Progress, Severity
from medeval_gui.results.result import ModelResult, Result, evaluate_model
from medeval_gui.results.rows import Rows
from medeval_gui.results.scored import Scored
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.ranking import Integers

MOST_PERIODS = 120


@dataclass(frozen=True, eq=False, repr=False)
class Timeline:
    groups: Split
    periods: tuple[int, ...]
    """The number of each. One without cases is not among them."""
    undated: int
    notices: tuple[Notice, ...]


def over_time(
    column: str, period: Integers, label: Callable[[int], str], rows: Rows, whole: Scored, progress: Progress
) -> Timeline:
    """`period` is each row's number of it, and negative without a date."""
    dated = rows.present & (period >= 0)
    numbers, group = np.unique(period[dated], return_inverse=True)
    if not len(numbers):
        raise Problem("not_dates", column=column)
    if len(numbers) > MOST_PERIODS:
        raise Problem("too_many_periods", count=len(numbers), limit=MOST_PERIODS)
    groups = split(column, list(map(label, numbers.tolist())), group, rows.only(dated), whole, progress)
    undated, small = int(np.count_nonzero(rows.present & ~dated)), sum(map(is_small, groups.scored))
    notices = [Notice("undated_cases", Severity.CAUTION, {"count": undated, "column": column})] * bool(undated)
    notices += [Notice("small_periods", Severity.CAUTION, {"count": small})] * bool(small)
    return Timeline(groups, tuple(numbers.tolist()), undated, tuple(notices))


def period_results(found: Timeline, overall: ModelResult) -> tuple[ModelResult, ...]:
    """Return each period's result, with the goals judged in it at the one overall threshold."""
    intervals = overall.intervals.without_resampling()
    return tuple(evaluate_model(each, overall.threshold, intervals, overall.context) for each in found.groups.scored)


def followed(result: Result) -> Mapping[str, Estimate]:
    """Return its measures as goals are judged: predictive values at the stated prevalence, if there is one."""
    found = {**result.measures, **result.at_prevalence}
    return {key: found[key] for key in FOLLOWED if key in found}
