"""Everything that shapes a result, apart from the data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from typing import TypeVar

from medeval_gui.analyses.comparison.pairs import MOST_MODELS
from medeval_gui.problems import Problem
from medeval_gui.results.context import Context, Goal
from medeval_gui.results.measures import Intervals
from medeval_gui.results.threshold import Threshold
from medeval_gui.stats.partial_auc import PartialAucRange
from medeval_gui.stats.ranking import Rule
from medeval_gui.stats.threshold_search import Aim
from medeval_gui.tables.roles.counts import Count
from medeval_gui.tables.roles.dates import Dates
from medeval_gui.tables.roles.filters import Filter
from medeval_gui.tables.roles.groups import Grouping
from medeval_gui.tables.roles.patients import Patients
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.roles.truth import Truth
from medeval_gui.tables.table import HiddenRows

Named = TypeVar("Named", Truth, Score, Filter, Grouping, Patients, Dates, Count)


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
class Finding:
    """What each finding of a study has of its own."""

    truth: Truth | None = None
    models: tuple[Model, ...] = ()
    prevalence: float | None = None
    goals: tuple[Goal, ...] = ()

    def __post_init__(self) -> None:
        if len(self.models) > MOST_MODELS:
            raise Problem("too_many_models", limit=MOST_MODELS)


@dataclass(frozen=True)
class Details:
    """What the report says that the data cannot tell."""

    title: str = ""
    author: str = ""
    institution: str = ""
    model: str = ""
    intended_use: str = ""
    design: str = ""
    sites: str = ""
    reference_standard: str = ""
    limitations: str = ""


DETAILS = tuple(each.name for each in fields(Details))


class Section(StrEnum):
    """Those of the report that can be left out."""

    COMPARISON = "comparison"
    FLOW = "flow"
    COHORT = "cohort"
    THRESHOLD = "threshold"
    PREVALENCE = "prevalence"
    SUBGROUPS = "subgroups"
    CALIBRATION = "calibration"
    PRECISION_RECALL = "precision-recall"
    CHANGE = "change"
    TIME = "time"
    STARD = "stard"
    SIGNATURES = "signatures"


ON_REQUEST = frozenset({Section.CALIBRATION, Section.PRECISION_RECALL})
LONG_FOR_EACH_FINDING = frozenset({Section.FLOW, Section.COHORT, Section.THRESHOLD})
"""Left out at first where there are several, so that each has one page."""
MOST_FINDINGS = 200


@dataclass(frozen=True)
class Choices:
    """`truth`, `models`, and the context's prevalence and goals are those of the finding in view."""

    truth: Truth | None = None
    models: tuple[Model, ...] = ()
    intervals: Intervals = field(default_factory=Intervals)
    filters: tuple[Filter, ...] = ()
    details: Details = field(default_factory=Details)
    patients: Patients | None = None
    count: Count | None = None
    hidden_rows: HiddenRows | None = None
    """`None` until a table has had any, and the user has been asked."""
    context: Context = field(default_factory=Context)
    groups: tuple[Grouping, ...] = ()
    margin: float | None = None
    """Of non-inferiority."""
    part: PartialAucRange | None = None
    """Of the ROC curve, for a partial AUC."""
    omitted: frozenset[Section] = ON_REQUEST
    dates: Dates | None = None
    before: tuple[Finding, ...] = ()
    after: tuple[Finding, ...] = ()
    by_finding: bool = False
    """The JSON lists findings even if there is only one."""
    new_patients_only: bool = False
    """On new data: those who were in an earlier study are left out."""
    carries_observed_scores: bool = False
    """From a study of format 1: a found or moved threshold goes to new data unrounded, as it always did."""

    def __post_init__(self) -> None:
        if len(self.models) > MOST_MODELS:
            raise Problem("too_many_models", limit=MOST_MODELS)
        if self.margin is not None and not 0 < self.margin <= 0.5:
            raise Problem("margin_out_of_range")
        if len(self.before) + len(self.after) >= MOST_FINDINGS:
            raise Problem("too_many_findings", limit=MOST_FINDINGS)

    @property
    def findings(self) -> tuple[Finding, ...]:
        return *self.before, Finding(self.truth, self.models, self.context.prevalence, self.context.goals), *self.after

    @property
    def place(self) -> int:
        return len(self.before)

    @property
    def has_several(self) -> bool:
        return bool(self.before or self.after)

    @property
    def names(self) -> list[str]:
        """Of the findings: the label or the column, and where that is not enough, both."""
        truths = [finding.truth or Truth("?") for finding in self.findings]
        labels = [" + ".join(truth.positive) for truth in truths]
        short = [
            label if label and truth.separator else truth.column for truth, label in zip(truths, labels, strict=True)
        ]
        names = [
            f"{truth.column} = {label}" if label and short.count(name) > 1 else name
            for truth, label, name in zip(truths, labels, short, strict=True)
        ]
        return [f"{name} ({at + 1})" if names.count(name) > 1 else name for at, name in enumerate(names)]

    def at(self, place: int) -> "Choices":
        return self.with_findings(self.findings, place)

    def with_findings(self, findings: Sequence[Finding], place: int = 0) -> "Choices":
        """Agreement has no prevalence or predictive values, so there those are dropped."""
        if self.context.agreement:
            kept = (tuple(goal for goal in each.goals if goal.measure not in ("ppv", "npv")) for each in findings)
            findings = [
                Finding(each.truth, each.models, None, goals) for each, goals in zip(findings, kept, strict=True)
            ]
        shown = findings[place]
        context = replace(self.context, prevalence=shown.prevalence, goals=shown.goals)
        before, after = tuple(findings[:place]), tuple(findings[place + 1 :])
        return replace(self, truth=shown.truth, models=shown.models, context=context, before=before, after=after)

    def with_each(self, change: Callable[[Finding], Finding]) -> "Choices":
        return self.with_findings([change(finding) for finding in self.findings], self.place)

    def with_models(self, change: Callable[[Model], Model]) -> "Choices":
        """Those of every finding."""
        return self.with_each(lambda finding: replace(finding, models=tuple(map(change, finding.models))))

    def truths_and_scores(self) -> list[Truth | Score]:
        """Return those of every finding."""
        parts = (each for finding in self.findings for each in (finding.truth, *(m.score for m in finding.models)))
        return [each for each in parts if each]

    def columns(self) -> list[str]:
        """All that are named."""
        named = (*self.truths_and_scores(), *self.filters, *self.groups, self.patients, self.dates, self.count)
        return list(dict.fromkeys(each.column for each in named if each))

    def with_columns(self, name_of: Callable[[str], str | None]) -> "Choices":
        """Renamed, and without what rests on a column that has no name. The last finding stays, however incomplete."""

        def moved(part: Named | None) -> Named | None:
            name = None if part is None else name_of(part.column)
            return None if part is None or name is None else replace(part, column=name)

        findings = [
            replace(
                finding,
                truth=moved(finding.truth),
                models=tuple(replace(each, score=score) for each in finding.models if (score := moved(each.score))),
            )
            for finding in self.findings
        ]
        whole = [at for at, each in enumerate(findings) if each.truth and each.models] or [self.place]
        place = whole.index(self.place) if self.place in whole else 0
        return replace(
            self.with_findings([findings[at] for at in whole], place),
            filters=tuple(filter(None, map(moved, self.filters))),
            groups=tuple(filter(None, map(moved, self.groups))),
            patients=moved(self.patients),
            dates=moved(self.dates),
            count=moved(self.count),
        )

    def wants(self, section: Section) -> bool:
        return section not in self.omitted
