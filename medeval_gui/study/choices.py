"""Everything that shapes a result, apart from the data."""

from dataclasses import dataclass, field

from medeval_gui.analysis.context import Context
from medeval_gui.analysis.measures import Intervals
from medeval_gui.analysis.threshold import Threshold
from medeval_gui.stats.ranking import Rule
from medeval_gui.stats.threshold_search import Aim
from medeval_gui.tables.filters import Filter
from medeval_gui.tables.patients import Patients
from medeval_gui.tables.scores import Score
from medeval_gui.tables.truth import Truth


@dataclass(frozen=True)
class Model:
    score: Score
    rule: Rule = Rule.GE
    threshold: Threshold | Aim | None = None
    """An aim finds one, and `None` is Youden's best. A reader's calls are taken as they are by either."""
    name: str = ""
    """Shown in place of the column's."""
    unit: str = ""


@dataclass(frozen=True)
class Details:
    """What the report says that the data cannot tell."""

    title: str = ""
    author: str = ""
    institution: str = ""


@dataclass(frozen=True)
class Choices:
    truth: Truth | None = None
    models: tuple[Model, ...] = ()
    intervals: Intervals = field(default_factory=Intervals)
    filters: tuple[Filter, ...] = ()
    details: Details = field(default_factory=Details)
    patients: Patients | None = None
    context: Context = field(default_factory=Context)
