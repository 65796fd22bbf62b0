"""Everything that shapes a result, apart from the data."""

from dataclasses import dataclass, field

from medeval_gui.analysis.measures import Intervals
from medeval_gui.analysis.threshold import Threshold
from medeval_gui.stats.ranking import Rule
from medeval_gui.tables.cohort import Score
from medeval_gui.tables.truth import Truth


@dataclass(frozen=True)
class Model:
    score: Score
    rule: Rule = Rule.GE
    threshold: Threshold | None = None
    """`None` asks for Youden's best."""


@dataclass(frozen=True)
class Choices:
    truth: Truth | None = None
    models: tuple[Model, ...] = ()
    intervals: Intervals = field(default_factory=Intervals)
