"""One model in each month, quarter or year."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from medeval_gui.present.words.notice_texts import POOLED_ROWS, UNREVIEWED_GROUP
from medeval_gui.present.words.notices import NoticeKind
from medeval_gui.present.words.problems import WordedProblem
from medeval_gui.present.words.topics import Topic
from medeval_gui.present.words.wording import later
from medeval_gui.problems import Notice, Problem, Progress, Severity, no_progress
from medeval_gui.results.measures import FOLLOWED
from medeval_gui.results.result import Result
from medeval_gui.results.split import Split, is_small, split
from medeval_gui.stats.codes import without_gaps
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.ranking import Integers
from medeval_gui.study.evaluation import Prepared
from medeval_gui.tables.case_columns import range_by_case
from medeval_gui.tables.cells.column import release_memory
from medeval_gui.tables.cohort import Cohort
from medeval_gui.tables.roles.dates import NO_DATE, Dates, Order, read_months
from medeval_gui.tables.table import Table

MOST_PERIODS = 120
UNDATED_CASES = NoticeKind(
    "undated_cases",
    Severity.CAUTION,
    "Cases without a readable date in {column}, which are in no period: {count}.",
    "They count in the overall result. Their cells are empty, or hold no possible date from 1950 to 2099.",
    Topic.SENSITIVITY,
)
SMALL_PERIODS = NoticeKind(
    "small_periods",
    Severity.CAUTION,
    "Periods with few cases, marked †: {count}. Rely on their intervals, or choose longer periods.",
    "With fewer than 30 diseased or healthy patients, a period can look much better or worse by chance.",
    Topic.INTERVALS,
)
PERIODS_UNREVIEWED = NoticeKind(
    "groups_unreviewed",
    Severity.CAUTION,
    "Periods in which no case was reviewed, and which are not shown: {count}.",
    UNREVIEWED_GROUP,
    Topic.INTERVALS,
)
PERIOD_VARIES = NoticeKind(
    "group_varies_within_patient",
    Severity.CAUTION,
    "Patients whose rows lie in several periods of {column}, and who count in the earliest: {count}.",
    POOLED_ROWS,
    Topic.THRESHOLD,
)


@dataclass(frozen=True, eq=False, repr=False)
class Timeline:
    groups: Split
    periods: tuple[int, ...]
    """The number of each. One without cases is not among them."""
    undated: int

    @property
    def notices(self) -> list[Notice]:
        notices = [UNDATED_CASES(count=self.undated, column=self.groups.column)] if self.undated else []
        notices += [PERIODS_UNREVIEWED(count=self.groups.unreviewed)] if self.groups.unreviewed else []
        small = sum(map(is_small, self.groups.scored))
        return [*notices, SMALL_PERIODS(count=small)] if small else notices


def timeline(prepared: Prepared, index: int, dates: Dates, progress: Progress = no_progress) -> Timeline:
    """Return that model's cases split into periods."""
    return prepared.scored[index].cache.get(_timeline, prepared, index, dates, progress=progress, most=3)


def case_months(
    table: Table, cohort: Cohort, column: str, order: Order | None, progress: Progress = no_progress
) -> tuple[Integers, Integers]:
    """Return the earliest and the latest month of each of the cohort's cases. They differ only for a pooled patient."""
    rows = cohort.cases if cohort.pooled_rows is None else cohort.pooled_rows
    column = table.find(column)
    if cohort.counts is None and len(rows) == len(table):  # they are all rows, so no copy of their cells is needed
        months = read_months(table.columns[column], column, order, progress)[rows]
    else:
        months = read_months(table.columns[column][rows], column, order, progress)
    release_memory()
    if cohort.pooled_rows is None:
        return months, months
    ends = range_by_case(cohort, np.where(months == NO_DATE, np.nan, months))
    earliest, latest = np.nan_to_num(ends, nan=NO_DATE).astype(np.int64)
    return earliest, latest


def followed(result: Result) -> Mapping[str, Estimate]:
    """Return its measures as goals are judged: predictive values at the stated prevalence, if there is one."""
    estimates = {**result.measures, **result.at_prevalence}
    return {key: estimates[key] for key in FOLLOWED if key in estimates}


def _timeline(prepared: Prepared, index: int, dates: Dates, progress: Progress) -> Timeline:
    cases = prepared.basis.table, prepared.cohort
    months, _ = prepared.cache.get(case_months, *cases, dates.column, dates.order, progress=progress, most=2)
    rows, period = prepared.rows(index), months // dates.period.months
    dated = rows.present & (period >= 0)
    numbers, group = without_gaps(period[dated])
    if not rows.weight[dated].any():
        raise Problem("not_dates", column=dates.column)
    if len(numbers) > MOST_PERIODS:
        cause = later("There are {count} periods, and at most {limit} can be shown. Choose longer ones.")
        raise WordedProblem("too_many_periods", cause, count=len(numbers), limit=MOST_PERIODS)
    labels = list(map(dates.period.label, numbers.tolist()))
    groups = split(dates.column, labels, group, rows.only(dated), prepared.scored[index], progress)
    shown = tuple(number for number, label in zip(numbers.tolist(), labels, strict=True) if label in groups.labels)
    return Timeline(groups, shown, int(np.count_nonzero(rows.present & ~dated)))
