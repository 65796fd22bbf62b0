"""What an analysis provides. The report, summary, JSON, workbook, methods, record and options loop over these."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Protocol, Self

from medeval_gui.present.blocks import Block, Fact
from medeval_gui.present.figures.distribution import View, Views, first_view
from medeval_gui.present.json_values import Json
from medeval_gui.present.sheet_rows import SheetRows
from medeval_gui.present.words.method_texts import Method
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Notice, Problem, Progress
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.study.overview import Overview
from medeval_gui.study.question import AnalysisSettings, Finding
from medeval_gui.study.study import Study


class AnalysisOptions(Protocol):
    """A dataclass of an analysis's options, as `options.py` describes."""

    def settings(self, overview: Overview) -> AnalysisSettings:
        """Return the analysis's settings in this study, with what was given in place of what it had."""


class ModelOptions(Protocol):
    """Such a dataclass, whose choices belong to single models."""

    def finding(self, evaluation: Evaluation, overview: Overview) -> Finding:
        """Return one of the study's findings with what was given for its models."""


class Analysis:
    """One analysis of one model. A subclass overrides what it has, and takes its numbers from a `Cache`.

    Whatever `applies` is computed, and is in every output. Only the report can leave it out, by its `NAME`.
    """

    NAME = ""
    """Of its section, for `--omit`. One without a name cannot be left out."""
    TITLE = ""
    SETTINGS: ClassVar[type[AnalysisSettings] | None] = None
    OPTIONS: ClassVar[type[AnalysisOptions] | None] = None
    MODEL_OPTIONS: ClassVar[type[ModelOptions] | None] = None
    METHODS: ClassVar[Mapping[str, Method]] = {}
    """Its own, in the order in which a report states them."""
    IS_OF_ALL_MODELS = False
    """There is then one for each finding, and its JSON is the finding's."""
    IS_ON_FIRST_PAGE = False
    """Its sentences stand with the model's result, and its section only adds figures and tables."""

    def __init__(self, evaluation: Evaluation, index: int = 0, views: Views | None = None) -> None:
        self.evaluation, self.index, self.model = evaluation, index, evaluation.models[index]
        self._views = views or {}

    @property
    def view(self) -> View:
        """How the model's scores are drawn: as in the window, if it shows them."""
        return self._views.get(self.model.scored) or first_view(self.model.scored)

    @classmethod
    def applies(cls, study: Study) -> bool:
        return True

    @classmethod
    def json_choices(cls, evaluation: Evaluation) -> Json:
        """Return its keys of the JSON's `choices`, which are there whether it applies or not."""
        return {}

    @classmethod
    def shared_notices(cls, evaluation: Evaluation) -> Iterable[Notice]:
        """Return those that concern all models alike."""
        return ()

    def compute(self, progress: Progress) -> object:
        """Do all that is slow, so that the other methods find it in the cache."""
        return None

    def obstacle(self) -> Problem | None:
        """Return why this model can have no such analysis."""
        return None

    def notices(self) -> Iterable[Notice]:
        return ()

    def section(self, say: Wording) -> list[Block]:
        return []

    @classmethod
    def side_by_side(cls, of_each: Sequence[Self], say: Wording) -> list[Block]:
        """Return the one section that a report of several models has in place of a section for each."""
        return []

    def own_pages(self, say: Wording) -> list[Block]:
        """Return what follows the model's own page in such a report, because `side_by_side` has no room for it."""
        return []

    def section_methods(self) -> Iterable[str]:
        """Return the keys of the methods behind its section: its own, and those of `SHARED_METHODS`."""
        return ()

    def first_page_methods(self) -> Iterable[str]:
        """Return those behind what the first page says of it, also where its section is left out."""
        return ()

    def facts(self, say: Wording) -> Iterable[Fact]:
        """Return what a reader needs to repeat it."""
        return ()

    def json(self) -> Json:
        return {}

    def sheet_rows(self, say: Wording) -> SheetRows:
        """Yield its rows of the workbook. The finding's and the model's names are put before each."""
        yield from ()


class Requested(AnalysisSettings, frozen=True):
    """The settings of an analysis that suits few studies, and so is made only on request."""

    wanted: bool = False
