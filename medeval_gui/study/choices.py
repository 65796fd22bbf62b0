"""Everything that shapes a result, apart from the data."""

from dataclasses import dataclass, field, fields, replace
from enum import StrEnum

from medeval_gui.analysis.comparison import MOST_MODELS
from medeval_gui.analysis.context import Context
from medeval_gui.analysis.measures import Intervals
from medeval_gui.analysis.threshold import Origin, Threshold
from medeval_gui.problems import Problem
from medeval_gui.stats.partial_auc import Part
from medeval_gui.stats.ranking import Rule
from medeval_gui.stats.threshold_search import Aim
from medeval_gui.tables.filters import Filter
from medeval_gui.tables.groups import Grouping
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
    STARD = "stard"
    SIGNATURES = "signatures"


ON_REQUEST = frozenset({Section.CALIBRATION, Section.PRECISION_RECALL})


@dataclass(frozen=True)
class Choices:
    truth: Truth | None = None
    models: tuple[Model, ...] = ()
    intervals: Intervals = field(default_factory=Intervals)
    filters: tuple[Filter, ...] = ()
    details: Details = field(default_factory=Details)
    patients: Patients | None = None
    context: Context = field(default_factory=Context)
    groups: tuple[Grouping, ...] = ()
    margin: float | None = None
    """Of non-inferiority."""
    part: Part | None = None
    """Of the ROC curve, for a partial AUC."""
    omitted: frozenset[Section] = ON_REQUEST

    def __post_init__(self) -> None:
        if len(self.models) > MOST_MODELS:
            raise Problem("too_many_models", limit=MOST_MODELS)
        if self.margin is not None and not 0 < self.margin <= 0.5:
            raise Problem("margin_out_of_range")

    def wants(self, section: Section) -> bool:
        return section not in self.omitted


def without_stale_claims(before: Choices, after: Choices) -> Choices:
    """A threshold is declared for one truth, one rule and one kind of score. Changing any withdraws the claim."""

    def meaning(choices: Choices, model: Model) -> tuple[object, ...]:
        one_row = choices.patients and choices.patients.one_row
        return choices.truth, one_row if one_row and one_row.pools_rows else None, model.rule, model.score.levels

    earlier = {model.score.column: model for model in before.models}

    def checked(model: Model) -> Model:
        was, threshold = earlier.get(model.score.column), model.threshold
        kept = was and was.threshold == threshold and meaning(before, was) != meaning(after, model)
        if kept and isinstance(threshold, Threshold) and threshold.origin is Origin.DECLARED:
            return replace(model, threshold=Threshold(threshold.value, Origin.GIVEN))
        return model

    return replace(after, models=tuple(map(checked, after.models)))
