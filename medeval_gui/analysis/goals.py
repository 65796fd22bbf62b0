"""Whether goals are met, and at which thresholds they would be."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from medeval_gui.analysis.context import Goal
from medeval_gui.stats.estimate import Estimate


@dataclass(frozen=True)
class Verdict:
    goal: Goal
    estimate: Estimate

    @property
    def met(self) -> bool:
        return self.estimate.lower is not None and self.estimate.lower >= self.goal.minimum


def judge(goals: Sequence[Goal], estimates: Mapping[str, Estimate]) -> tuple[Verdict, ...]:
    return tuple(Verdict(goal, estimates[goal.measure]) for goal in goals)


def passing_ranges(stations: Sequence[int], passes: Callable[[int], bool]) -> tuple[tuple[int, int], ...]:
    """First and last cut of each run that passes. Between two stations that differ, the exact edge is searched."""

    def edge(inside: int, outside: int) -> int:
        while abs(inside - outside) > 1:
            middle = (inside + outside) // 2
            inside, outside = (middle, outside) if passes(middle) else (inside, middle)
        return inside

    ranges = []
    for passing, run in itertools.groupby(range(len(stations)), lambda index: passes(stations[index])):
        if passing:
            indices = list(run)
            before, after = stations[max(indices[0] - 1, 0)], stations[min(indices[-1] + 1, len(stations) - 1)]
            ranges.append((edge(stations[indices[0]], before), edge(stations[indices[-1]], after)))
    return tuple(ranges)
