"""The precision-recall curve and the partial AUC: their settings and options, and their part of every output."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Self

from medeval_gui.analyses.analysis import Analysis, Requested
from medeval_gui.analyses.areas.resampling import area_notices, resampled_areas
from medeval_gui.analyses.areas.section import areas_section, areas_side_by_side
from medeval_gui.options import option
from medeval_gui.present.blocks import Block, Fact
from medeval_gui.present.json_values import Json, estimates_json
from medeval_gui.present.sheet_rows import SheetRows, estimate_rows
from medeval_gui.present.words.measures import measure_name
from medeval_gui.present.words.method_texts import SOURCES, Method
from medeval_gui.present.words.numbers import exact_text
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.problems import Notice, Problem, Progress, no_progress
from medeval_gui.results.measures import Intervals
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.partial_auc import PartialAucRange
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.study.overview import Overview
from medeval_gui.study.study import Study
from medeval_gui.tables.cells.numbers import typed_number

METHODS = {
    "average_precision": Method("Average precision is step-wise."),
    "partial_auc": Method(
        "The partial AUC is standardised after McClish {source}.",
        "McClish DK. Analyzing a portion of the ROC curve. Med Decis Making 1989;9:190–195.",
    ),
    "areas": Method(
        "Such an area has the wider of a bootstrap's percentile limits {source} and Wilson's limits at the "
        "bootstrap's variance; the prevalence varied between resamples, unless it was set by design.",
        SOURCES["efron"],
        resamples=True,
    ),
}


class AreaSettings(Requested, frozen=True, tag="areas"):
    partial: PartialAucRange | None = None


@dataclass(frozen=True)
class AreaOptions:
    include: Sequence[str]
    precision_recall: bool = option("", "add that curve, and an interval for average precision")
    partial_auc: str | None = option("specificity=LOW:HIGH", "or sensitivity=LOW:HIGH")

    def settings(self, overview: Overview) -> AreaSettings:
        if self.partial_auc is None:
            kept = overview.question.settings(AreaSettings)
            return AreaSettings(kept.wanted or self.precision_recall or AreaAnalysis.NAME in self.include, kept.partial)
        focus, _, limits = self.partial_auc.partition("=")
        if limits.count(":") != 1:
            raise Problem("part_impossible")
        return AreaSettings(True, PartialAucRange(focus.strip().lower(), *map(typed_number, limits.split(":"))))


class AreaAnalysis(Analysis):
    NAME, TITLE, METHODS = "precision-recall", later("Precision-recall curve"), METHODS
    SETTINGS, OPTIONS = AreaSettings, AreaOptions

    @classmethod
    def applies(cls, study: Study) -> bool:
        return study.question.settings(AreaSettings).wanted

    @classmethod
    def json_choices(cls, evaluation: Evaluation) -> Json:
        part = cls(evaluation).part
        return {"partial_auc": part and asdict(part)}

    @property
    def part(self) -> PartialAucRange | None:
        return self.evaluation.question.settings(AreaSettings).partial

    def compute(self, progress: Progress = no_progress) -> dict[str, Estimate]:
        """Return each area. Average precision needs a reference standard."""
        scored, context, intervals = self.model.scored, self.model.context, self.model.intervals
        draws = Intervals(intervals.level, seed=intervals.seed)
        areas = scored.cache.get(resampled_areas, scored, self.part, draws, context.case_control, progress=progress)
        return {name: area for name, area in areas.items() if not (context.agreement and name == "average_precision")}

    def notices(self) -> Iterable[Notice]:
        return area_notices(self.model.scored, self.part)

    def section(self, say: Wording) -> list[Block]:
        return areas_section(self.model, self.part, self.compute(), say)

    @classmethod
    def side_by_side(cls, of_each: Sequence[Self], say: Wording) -> list[Block]:
        curves = (each for each in of_each if each.model.scored.discrimination and not each.model.is_call)
        found = [(each.model, areas) for each in curves if (areas := each.compute())]
        return areas_side_by_side(found, of_each[0].part, say) if found else []

    def section_methods(self) -> Iterator[str]:
        areas = {} if self.model.is_call else self.compute()
        yield from (name for name in METHODS if name in areas and areas[name].value is not None)
        if any(area.lower is not None for area in areas.values()):
            yield "areas"

    def facts(self, say: Wording) -> Iterator[Fact]:
        if part := self.part:
            limits = f"{exact_text(part.low)} – {exact_text(part.high)}"
            yield say("Partial AUC"), f"{measure_name(part.focus, say)} {limits}"

    def json(self) -> Json:
        return {"areas": estimates_json(self.compute())}

    def sheet_rows(self, say: Wording) -> SheetRows:
        return ((say("Precision-recall curve"), row) for row in estimate_rows(self.compute(), self.model, say))
