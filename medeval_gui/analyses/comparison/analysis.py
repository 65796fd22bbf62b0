"""The comparison of models: its settings and options, and its part of every output."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from medeval_gui.analyses.analysis import Analysis
from medeval_gui.analyses.comparison.pairs import Comparison, compare, comparison_notices
from medeval_gui.analyses.comparison.section import comparison_section
from medeval_gui.analyses.comparison.sentences import non_inferiority_text
from medeval_gui.options import option
from medeval_gui.present.blocks import Block, Fact
from medeval_gui.present.json_values import Json, estimate_json, verdict_json
from medeval_gui.present.sheet_rows import Row, SheetRows, estimate_rows
from medeval_gui.present.words.method_texts import SOURCES, Method
from medeval_gui.present.words.numbers import exact_text
from medeval_gui.present.words.problems import WordedProblem
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.problems import Notice, Problem, Progress, no_progress
from medeval_gui.results.result import ModelResult
from medeval_gui.results.verdict import Doubt, Outcome
from medeval_gui.study.evaluation import Evaluation, Prepared
from medeval_gui.study.overview import Overview
from medeval_gui.study.question import AnalysisSettings
from medeval_gui.study.study import Study

METHODS = {
    "paired_delong": Method(
        "AUCs were compared by DeLong's paired test, on the cases that each pair shares {source}.",
        SOURCES["delong"],
    ),
    "paired_delong_clustered": Method(
        "AUCs were compared by Obuchowski's paired test over patients, on the cases that each pair shares {source}.",
        SOURCES["obuchowski"],
    ),
    "paired_tango": Method(
        "At fixed thresholds, differences in sensitivity and specificity have Tango's interval {source} and the exact "
        "McNemar test.",
        "Tango T. Equivalence test and confidence interval for the difference in proportions for the "
        "paired-sample design. Stat Med 1998;17:891–908.",
    ),
    "paired_bootstrap": Method(
        "With thresholds found by a rule, or several rows of a patient, differences in sensitivity and specificity "
        "have a t interval and test with the standard error of a paired bootstrap {source}, which found any such "
        "threshold again in each resample; neither is less cautious than Tango's score interval and test.",
        SOURCES["efron"],
        resamples=True,
    ),
    "anchored": Method("A score that was matched to a call or a grade was matched to it again in each resample."),
    "holm": Method(
        "For each measure, p-values were adjusted over the pairs by Holm's method {source}.",
        "Holm S. A simple sequentially rejective multiple test procedure. Scand J Stat 1979;6:65–70.",
    ),
}


class ComparisonSettings(AnalysisSettings, frozen=True, tag="comparison"):
    margin: float | None = None
    """Of non-inferiority."""

    def __post_init__(self) -> None:
        if self.margin is not None and not 0 < self.margin <= 0.5:
            raise Problem("margin_out_of_range")


@dataclass(frozen=True)
class ComparisonOptions:
    non_inferiority: float | None = option("MARGIN", "is the first of each pair of scores at most this much worse?")

    def settings(self, overview: Overview) -> ComparisonSettings:
        if self.non_inferiority is None:
            return overview.question.settings(ComparisonSettings)
        settings = ComparisonSettings(self.non_inferiority)
        if not ComparisonAnalysis.applies(overview.study):
            raise WordedProblem("margin_needs_two", "A margin of non-inferiority needs at least two scores.")
        return settings


class ComparisonAnalysis(Analysis):
    NAME, TITLE, METHODS = "comparison", later("Comparison of models"), METHODS
    SETTINGS, OPTIONS = ComparisonSettings, ComparisonOptions
    IS_OF_ALL_MODELS = True

    @classmethod
    def applies(cls, study: Study) -> bool:
        return any(len(finding.models) > 1 for finding in study.question.findings)

    @classmethod
    def json_choices(cls, evaluation: Evaluation) -> Json:
        return {"non_inferiority": cls(evaluation).margin}

    @classmethod
    def shared_notices(cls, evaluation: Evaluation) -> Iterable[Notice]:
        return comparison_notices(evaluation.models, cls(evaluation).compute())

    @property
    def margin(self) -> float | None:
        return self.evaluation.question.settings(ComparisonSettings).margin

    def compute(self, progress: Progress = no_progress) -> tuple[Comparison, ...]:
        """Return the comparison of each pair of models."""
        prepared, models = self.evaluation.prepared, self.evaluation.models
        return prepared.cache.get(_pairs, prepared, models, progress=progress) if len(models) > 1 else ()

    def section(self, say: Wording) -> list[Block]:
        return comparison_section(self.evaluation, pairs, self.margin, say) if (pairs := self.compute()) else []

    def section_methods(self) -> Iterator[str]:
        for pair in self.compute():
            for key, difference in pair.differences.items():
                if difference.caveat is None and difference.p is not None:
                    method = difference.tested.estimate.method
                    yield "paired_" + (method if key == "auc" else method.removesuffix("_clustered"))
                    if len(self.evaluation.models) > 2:
                        yield "holm"
                    if difference.tested.cautious:
                        yield "cautious"
                    if key != "auc" and pair.match and pair.match.anchor is not None:
                        yield "anchored"

    def facts(self, say: Wording) -> Iterable[Fact]:
        return [(say("Non-inferiority margin"), exact_text(self.margin))] if self.margin else []

    def json(self) -> Json:
        return {"comparisons": list(map(self._pair_json, self.compute()))}

    def sheet_rows(self, say: Wording) -> SheetRows:
        for pair in self.compute():
            first, second = models = self._models(pair)
            which: Row = {say("First model"): first.scored.name, say("Second model"): second.scored.name}
            for key, difference in pair.differences.items():
                (row,) = estimate_rows({key: difference.estimate(self.margin)}, first, say)
                p_values = {"p": difference.p, say("Adjusted p"): difference.p_adjusted}
                row |= dict.fromkeys(p_values) if difference.caveat else p_values
                if self.margin:
                    within = difference.non_inferior(self.margin)
                    row[say("Non-inferior")] = non_inferiority_text(within, models, key, say)
                row[say("No conclusion, because")] = difference.caveat or difference.higher().doubt
                yield say("Comparison of models"), which | {say("Cases"): pair.shared} | row

    def _models(self, pair: Comparison) -> tuple[ModelResult, ModelResult]:
        return self.evaluation.models[pair.first], self.evaluation.models[pair.second]

    def _pair_json(self, pair: Comparison) -> Json:
        models, margin = self._models(pair), self.margin
        entry: Json = {"first": models[0].scored.name, "second": models[1].scored.name, "n": pair.shared}
        for key, difference in pair.differences.items():
            higher = difference.higher()
            caveat = difference.caveat or (higher.doubt if higher.doubt is Doubt.TOO_FEW_CASES else None)
            entry[key] = estimate_json(difference.estimate(margin))
            entry[key] |= {"p": difference.p, "p_adjusted": difference.p_adjusted}
            entry[key] |= {"caveat": caveat and caveat.value, "verdict": verdict_json(higher, models, key)}
            if margin:
                within = difference.non_inferior(margin)
                judged = within.doubt in (None, Doubt.NO_INTERVAL)
                entry[key]["non_inferior"] = within.outcome is Outcome.ABOVE if judged else None
                entry[key]["margin_verdict"] = verdict_json(within, models, key)
        return entry


def _pairs(prepared: Prepared, models: tuple[ModelResult, ...], progress: Progress) -> tuple[Comparison, ...]:
    used = prepared.cohort.reasons[prepared.cohort.cases] == 0
    return compare(models, [prepared.rows(index).only(used) for index in range(len(models))], progress)
