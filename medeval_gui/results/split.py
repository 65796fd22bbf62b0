"""One model within groups of cases, such as subgroups or periods, at the threshold that it has overall."""

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace

import numpy as np

from medeval_gui.cache import Cache
from medeval_gui.problems import Progress
from medeval_gui.results.evaluating import evaluate_model
from medeval_gui.results.notices import FEW_CASES
from medeval_gui.results.result import ModelResult
from medeval_gui.results.rows import Rows
from medeval_gui.results.scored import Scored
from medeval_gui.stats.codes import without_gaps
from medeval_gui.stats.ranking import Integers

MANY_ROWS = 100_000
"""From here on, two groups are ranked, and two analyses computed, at a time."""
_RANKING = threading.Semaphore(2)
"""More at once would only take memory."""


@dataclass(frozen=True, eq=False, repr=False)
class Split:
    """All that does not depend on the threshold."""

    column: str
    labels: tuple[str, ...]
    """Empty for the missing value."""
    scored: tuple[Scored, ...]
    rows: Rows
    group: Integers
    """Each row's index in `labels`."""
    unreviewed: int = 0
    """The groups that were dropped though they have scores, because none of their cases has a truth."""
    cache: Cache = field(default_factory=Cache, init=False)


def split(column: str, labels: Sequence[str], group: Integers, rows: Rows, whole: Scored, progress: Progress) -> Split:
    """Return each group's rows, ranked. A group in which no case has this score is dropped."""
    kept, unreviewed = rows.present, 0
    if rows.design:
        has_score, has_truth = (
            np.bincount(group[each], minlength=len(labels)) > 0 for each in (kept, kept & (rows.weight > 0))
        )
        kept, unreviewed = kept & has_truth[group], int(np.count_nonzero(has_score & ~has_truth))
    used, group = without_gaps(group[kept])
    rows, scored = rows.only(kept), list[Scored]()

    def ranked(index: int) -> Scored:
        with _RANKING:
            return rows.only(group == index).scored(whole.name, whole.rule)

    with ThreadPoolExecutor(2) as pool:
        each = pool.map if len(group) >= MANY_ROWS else map
        for start in range(0, len(used), 2):
            progress(start / len(used))
            scored += each(ranked, range(len(used))[start : start + 2])
    return Split(column, tuple(labels[index] for index in used), tuple(scored), rows, group, unreviewed)


def group_results(groups: Split, overall: ModelResult, *, with_goals: bool = False) -> tuple[ModelResult, ...]:
    """Return each group's result, in constant time. Its AUC is never resampled."""
    intervals = overall.intervals.without_resampling()
    context = overall.context if with_goals else replace(overall.context, goals=())
    return tuple(evaluate_model(scored, overall.threshold, intervals, context) for scored in groups.scored)


def is_small(scored: Scored) -> bool:
    return min(scored.class_sizes) < FEW_CASES
