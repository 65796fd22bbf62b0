"""What follows from one score and the truth, whatever the threshold. Computed once."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from medeval_gui.stats.auc import Area, area
from medeval_gui.stats.average_precision import average_precision
from medeval_gui.stats.ranking import Floats, Ranking, Rule, rank
from medeval_gui.stats.roc import RocCurve, roc_curve
from medeval_gui.stats.youden import youden_threshold


@dataclass(frozen=True, eq=False)
class Discrimination:
    area: Area
    curve: RocCurve
    average_precision: float
    youden: float


@dataclass(frozen=True, eq=False)
class Scored:
    name: str
    rule: Rule
    ranking: Ranking
    discrimination: Discrimination | None
    """`None` where there is only one class."""
    no_result: int = 0
    """Rows in use that lack this score."""
    limits: Mapping[float, str] = field(default_factory=dict)
    """Scores such as `<0.01`: the number that ranks them, and their text."""
    levels: tuple[str, ...] = ()
    """Where the score is text: what 1, 2, 3 … stand for."""
    unit: str = ""

    @cached_property
    def names(self) -> Mapping[float, str]:
        """The thresholds that are written in words. Past either end of the levels, they read like limits."""
        if not self.levels:
            return self.limits
        return dict(zip(itertools.count(0.0), (f"<{self.levels[0]}", *self.levels, f">{self.levels[-1]}")))


def score_cases(name: str, rule: Rule, diseased: Floats, healthy: Floats) -> Scored:
    ranking = rank(diseased, healthy)
    discrimination = None
    if ranking.diseased and ranking.healthy:
        discrimination = Discrimination(
            area(ranking, rule),
            roc_curve(ranking, rule),
            average_precision(ranking, rule),
            youden_threshold(ranking, rule),
        )
    return Scored(name, rule, ranking, discrimination)
