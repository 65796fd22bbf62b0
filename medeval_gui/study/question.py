"""What a study asks of its cases. Each kind of question is a tagged struct. `Accuracy` has binary truths."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from msgspec import Struct, structs

from medeval_gui.problems import Notice, Problem
from medeval_gui.results.conduct import Conduct
from medeval_gui.results.context import Context, Goal
from medeval_gui.results.measures import Intervals
from medeval_gui.results.threshold import Threshold
from medeval_gui.results.zones import ZoneBounds
from medeval_gui.stats.ranking import Rule
from medeval_gui.stats.threshold_search import Aim
from medeval_gui.study.recipe import Renaming, renamed
from medeval_gui.tables.cohort import Cohort
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.roles.truth import Truth
from medeval_gui.tables.table import Table

MOST_MODELS, MOST_FINDINGS = 8, 200


@dataclass(frozen=True)
class Model:
    score: Score
    rule: Rule = Rule.GE
    threshold: Threshold | Aim | None = None
    """An aim finds one, and `None` is Youden's best. A reader's calls are taken as they are by either."""
    name: str = ""
    """Shown in place of the column's."""
    unit: str = ""
    zones: ZoneBounds | None = None
    is_comparator: bool = False
    """The finding's other models are compared with it, and not with each other."""

    def threshold_of(self, bound: str) -> Threshold | Aim | None:
        """Return that bound of its zones or, for an empty name, its own."""
        return getattr(self.zones, bound, None) if bound else self.threshold

    @property
    def thresholds(self) -> tuple[Threshold | Aim | None, ...]:
        """Its own, and those of any zones."""
        return self.threshold, *((self.zones.rule_out, self.zones.rule_in) if self.zones else ())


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
        Context(self.prevalence, goals=self.goals)  # which checks them

    @property
    def comparator(self) -> int | None:
        """Its place among the models, where there is one and another to compare with it."""
        places = (place for place, model in enumerate(self.models) if model.is_comparator)
        return next(places, None) if len(self.models) > 1 else None

    def comparing_with(self, place: int | None) -> "Finding":
        """Return the finding with that model as its comparator, or with none."""
        return replace(
            self, models=tuple(replace(each, is_comparator=at == place) for at, each in enumerate(self.models))
        )


class AnalysisSettings(Struct, frozen=True, tag_field="analysis"):
    """What the user chose for one analysis, tagged with its name. Every field has a default.

    Settings that name columns override the methods, so that a study keeps, renames and checks those columns.
    """

    def columns(self) -> list[str]:
        return []

    def with_columns(self, name_of: Renaming) -> Self:
        return self

    def on_new_data(self, table: Table) -> Self:
        return self

    def pooling_notices(self, table: Table, cohort: Cohort) -> Iterable[Notice]:
        """Return a notice for each of its columns in which the rows of a pooled patient differ."""
        return ()


Kind = TypeVar("Kind", bound=AnalysisSettings)


class Accuracy(Struct, frozen=True, tag="accuracy", tag_field="kind"):
    """How well scores tell the diseased from the healthy."""

    findings: tuple[Finding, ...] = (Finding(),)
    intervals: Intervals = Intervals()
    case_control: bool = False
    agreement: bool = False
    analyses: tuple[AnalysisSettings, ...] = ()
    """Those that differ from their defaults."""
    by_finding: bool = False
    """The JSON lists findings even if there is only one."""
    carries_observed_scores: bool = False
    """From a study of format 1: a found or moved threshold goes to new data unrounded, as it always did."""
    conduct: Conduct = Conduct()

    @property
    def has_several(self) -> bool:
        return len(self.findings) > 1

    @property
    def names(self) -> list[str]:
        """The name of each finding: its label or the column, and where that is not enough, both."""
        truths = [finding.truth or Truth("?") for finding in self.findings]
        short, long = [], []
        for truth in truths:
            label = " + ".join(truth.positive)
            short.append(label if label and truth.separator else truth.column)
            long.append(f"{truth.column} = {label}" if label else truth.column)
        names = [both if short.count(name) > 1 else name for name, both in zip(short, long, strict=True)]
        return [f"{name} ({at + 1})" if names.count(name) > 1 else name for at, name in enumerate(names)]

    def context(self, place: int) -> Context:
        finding = self.findings[place]
        return Context(finding.prevalence, self.case_control, self.agreement, finding.goals)

    def settings(self, kind: type[Kind]) -> Kind:
        return next((each for each in self.analyses if isinstance(each, kind)), None) or kind()

    def with_settings(self, *changed: AnalysisSettings) -> "Accuracy":
        latest = {type(each).__name__: each for each in (*self.analyses, *changed)}
        return structs.replace(self, analyses=tuple(each for _, each in sorted(latest.items()) if each != type(each)()))

    def with_findings(self, findings: Sequence[Finding]) -> "Accuracy":
        """Return the question with these. Agreement has no prevalence or predictive values, so those are dropped."""
        if not 0 < len(findings) <= MOST_FINDINGS:
            raise Problem("too_many_findings", limit=MOST_FINDINGS)
        if self.agreement:
            kept = (tuple(goal for goal in each.goals if goal.measure not in ("ppv", "npv")) for each in findings)
            findings = [replace(each, prevalence=None, goals=goals) for each, goals in zip(findings, kept, strict=True)]
        return structs.replace(self, findings=tuple(findings))

    def with_finding(self, place: int, finding: Finding) -> "Accuracy":
        return self.with_findings([*self.findings[:place], finding, *self.findings[place + 1 :]])

    def with_each(self, change: Callable[[Finding], Finding]) -> "Accuracy":
        return self.with_findings(list(map(change, self.findings)))

    def with_models(self, change: Callable[[Model], Model]) -> "Accuracy":
        """Return the question with every model of every finding changed."""
        return self.with_each(lambda finding: replace(finding, models=tuple(map(change, finding.models))))

    def with_scores(self, change: Callable[[Score], Score]) -> "Accuracy":
        return self.with_models(lambda model: replace(model, score=change(model.score)))

    def truths_and_scores(self) -> list[str]:
        """Return the columns of every finding."""
        roles = (role for each in self.findings for role in (each.truth, *(model.score for model in each.models)))
        return [role.column for role in roles if role]

    def columns(self) -> list[str]:
        return [*self.truths_and_scores(), *(name for settings in self.analyses for name in settings.columns())]

    def with_columns(self, name_of: Renaming) -> "Accuracy":
        """Return it renamed, and without what rests on a column that is gone. One finding stays, however incomplete."""
        findings = []
        for finding in self.findings:
            models = (replace(each, score=score) for each in finding.models if (score := renamed(each.score, name_of)))
            findings.append(replace(finding, truth=renamed(finding.truth, name_of), models=tuple(models)))
        whole = [each for each in findings if each.truth and each.models] or findings[:1]
        return self.with_findings(whole).with_settings(*(each.with_columns(name_of) for each in self.analyses))
