"""What a monitoring study watches, against which baseline, and what its keeper has noted."""

from dataclasses import dataclass
from datetime import date

from msgspec import Struct, structs

from medeval_gui.problems import Problem
from medeval_gui.results.context import Context, Goal
from medeval_gui.results.measures import Intervals
from medeval_gui.stats.ranking import Rule
from medeval_gui.study.monitoring.periods import Span
from medeval_gui.tables.cells.date_forms import Order
from medeval_gui.tables.roles.groups import Grouping
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.roles.truth import Truth


@dataclass(frozen=True)
class Cutoff:
    value: float
    text: str
    """As it is printed: the number, or the name of a level."""


@dataclass(frozen=True)
class Validation:
    """A model's confusion matrix in a validated study whose cases are not in the log."""

    totals: tuple[float, float, float, float]
    """`tp`, `fn`, `fp` and `tn`, for the whole cohort where it was sampled."""
    variances: tuple[float, float, float, float]
    """Of those totals. They are the totals themselves for independent cases without weights."""
    case_control: bool = False
    """Its PPV is then no baseline."""


@dataclass(frozen=True)
class WatchedModel:
    score: Score
    threshold: Cutoff
    rule: Rule = Rule.GE
    name: str = ""
    """Shown in place of the column's."""
    validation: Validation | None = None
    """It stands in for the first baseline's truth."""
    is_optimistic: bool = False
    """The threshold was chosen on the very cases that give the first baseline its truth."""


@dataclass(frozen=True)
class WatchedFinding:
    models: tuple[WatchedModel, ...]
    truth: Truth | None = None
    goals: tuple[Goal, ...] = ()
    name: str = ""
    """Needed only among several."""

    def __post_init__(self) -> None:
        Context(goals=self.goals)  # which checks them


@dataclass(frozen=True)
class Baseline:
    """The dates that limits come from, ends included. They hold until the next baseline begins.

    Its last date may lie ahead, and it then fills as files are added.
    """

    first: date
    last: date
    reason: str = ""
    thresholds: tuple[Cutoff, ...] = ()
    """From its first date on, one for each of the study's `models`. Without any, those before it stay."""
    set_after: date | None = None
    """The date of the last case when it was started. Signals up to then were raised, and stay on record."""

    def __post_init__(self) -> None:
        if self.first > self.last:
            raise Problem("range_reversed", low=str(self.first), high=str(self.last))


def first_year(day: date) -> Baseline:
    """Return the twelve months from that day's, which are the baseline until one is chosen."""
    month = Span.MONTH.number_of(day)
    return Baseline(Span.MONTH.first_date(month), Span.MONTH.last_date(month + 11))


@dataclass(frozen=True)
class Event:
    """Something that happened, such as a new version or scanner."""

    when: date
    text: str


@dataclass(frozen=True)
class Response:
    """What was done about a signal. It closes that signal, until a later period raises it again."""

    when: date
    text: str
    measure: str
    model: int | None
    """Its place among the study's `models`; `None` for the number of cases and the case mix, which they share."""
    column: str | None
    against: str
    first: date
    last: date
    """The dates that the signal then covered."""
    seen: float | None = None
    """Its share or measure then. Where later files make it much worse, it is open again."""
    where: tuple[str, tuple[str, ...]] = ("", ())
    """The column and values in which it lay. A signal in other values of that column is another matter."""


class Monitoring(Struct, frozen=True, tag="monitoring", tag_field="kind"):
    """Whether models in use still behave as they did."""

    findings: tuple[WatchedFinding, ...]
    date_column: str
    baselines: tuple[Baseline, ...] = ()
    """By their first dates, and without overlap. Without any, it is the first twelve months of the cases."""
    period: Span = Span.MONTH
    date_order: Order | None = None
    id_columns: tuple[str, ...] = ()
    """What tells one examination from another."""
    groups: tuple[Grouping, ...] = ()
    """The columns of the case mix, with any bands fixed."""
    intervals: Intervals = Intervals()
    events: tuple[Event, ...] = ()
    responses: tuple[Response, ...] = ()

    @property
    def models(self) -> list[tuple[int, WatchedModel]]:
        """Those of all findings in one list, each with its finding's place."""
        return [(place, model) for place, finding in enumerate(self.findings) for model in finding.models]

    def noting(self, event: Event) -> "Monitoring":
        events = sorted(dict.fromkeys((*self.events, event)), key=lambda each: each.when)
        return structs.replace(self, events=tuple(events))
