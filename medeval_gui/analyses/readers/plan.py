"""How many readers and cases the next study needs, with this one as its pilot."""

import math
from dataclasses import dataclass
from itertools import islice

import numpy as np

from medeval_gui.analyses.readers.ranked import MEASURES
from medeval_gui.analyses.readers.result import Comparison, ReaderResult
from medeval_gui.problems import Problem
from medeval_gui.stats.reader_power import Pilot, pilot_of
from medeval_gui.study.readers.study import ReaderPlan
from medeval_gui.tables.roles.reads import MOST_READERS

_FEASIBLE = 1_000


@dataclass(frozen=True)
class Size:
    readers: int
    cases: int | None
    """`None` where so few readers cannot reach the power with any number."""
    diseased: int | None
    """Of those, at the pilot's share."""


@dataclass(frozen=True, eq=False, repr=False)
class Planned:
    plan: ReaderPlan
    comparison: Comparison
    measure: str
    pilot: Pilot
    pilot_readers: int
    sizes: tuple[Size, ...]


def planned(result: ReaderResult, plan: ReaderPlan) -> Planned:
    """Return the sizes of a study in which all readers read all cases in both arms of the first comparison."""
    comparison = next(iter(result.comparisons), None)
    if comparison is None or not comparison.differences:
        raise Problem("plan_needs_pairs")
    measure: str = plan.measure or min(comparison.differences, key=MEASURES.index)
    if measure not in comparison.differences:
        raise Problem("unknown_choice", text=measure, option="--plan-measure", choices=list(comparison.differences))
    gap, question = comparison.differences[measure].gap, result.question
    readers = gap.readers[0]
    if (
        gap.by_reader is None
        or gap.fewest_readers < 2
        or result.doubt_about(measure, comparison.first, comparison.second)
    ):
        raise Problem("plan_needs_pairs")
    shared = comparison.shared_reads[readers]
    pilot = pilot_of(gap.by_reader.only(readers), shared)
    if pilot is None or 2 * np.count_nonzero(shared) < np.count_nonzero(comparison.second.is_read[readers]):
        raise Problem("plan_needs_pairs")
    share = float(result.ranked.reads.diseased.mean())

    def size(count: int) -> Size:
        cases = pilot.cases_needed(count, plan.difference, plan.power, question.level, fixed=question.fixed_readers)
        return Size(count, cases, cases and math.ceil(share * cases - 1e-9))

    sizes = list(map(size, sorted(set(plan.readers))))
    if not any(each.cases for each in sizes):  # so that the user need not search for a number that can do
        more = map(size, range(sizes[-1].readers + 1, MOST_READERS + 1))
        sizes += islice((each for each in more if each.cases and each.cases <= _FEASIBLE), 1)
    return Planned(plan, comparison, measure, pilot, gap.fewest_readers, tuple(sizes))


def plan_or_obstacle(result: ReaderResult, plan: ReaderPlan) -> Planned | Problem:
    try:
        return planned(result, plan)
    except Problem as obstacle:
        return obstacle.with_traceback(None)
