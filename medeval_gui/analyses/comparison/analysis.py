"""The comparison of models: its settings and options, and its part of every output."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from medeval_gui.analyses.analysis import Analysis
from medeval_gui.analyses.comparison.beside import RULES, beside_section
from medeval_gui.analyses.comparison.pairs import Comparison, Together, compare, comparison_notices
from medeval_gui.analyses.comparison.section import comparison_section
from medeval_gui.analyses.comparison.sentences import MAY_BE_A_TRADE, non_inferiority_text
from medeval_gui.options import option
from medeval_gui.present.blocks import Block, Fact
from medeval_gui.present.json_values import (
    Json,
    counts_json,
    estimate_json,
    estimates_json,
    finite,
    metrics_json,
    verdict_json,
)
from medeval_gui.present.sheet_rows import Row, SheetRows, count_cells, estimate_rows
from medeval_gui.present.words.method_texts import SOURCES, Method, methods_of_intervals
from medeval_gui.present.words.numbers import exact_text
from medeval_gui.present.words.problems import WordedProblem
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.problems import Notice, Problem, Progress, no_progress
from medeval_gui.results.result import ModelResult, Result
from medeval_gui.results.verdict import Doubt, Outcome, Verdict
from medeval_gui.study.evaluation import Evaluation, Prepared
from medeval_gui.study.overview import Overview
from medeval_gui.study.question import AnalysisSettings, Finding
from medeval_gui.study.study import Study
from medeval_gui.tables.cells.categories import category_key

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
    "paired_mover": Method(
        "Differences in PPV and NPV have intervals recovered from the two models' own {source}, with the correlation "
        "that their shared cases give them.",
        SOURCES["zou"],
    ),
    "paired_mover_bootstrap": Method(
        "With thresholds found by a rule, differences in PPV and NPV have the wider of a paired bootstrap interval and "
        "one recovered from the two models' own {source}.",
        SOURCES["zou"],
        resamples=True,
    ),
    "paired_weighted_mover": Method(
        "Differences between models have intervals recovered from the two models' own {source}, with the correlation "
        "of the errors that the sample shows; errors that it may lack were not taken to be shared.",
        SOURCES["zou"],
    ),
    "paired_weighted_mover_bootstrap": Method(
        "With thresholds found by a rule, a difference has the wider of an interval recovered from the two models' own "
        "{source} and that of a paired bootstrap, which found the weights and the thresholds again in each resample.",
        SOURCES["zou"],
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


@dataclass(frozen=True)
class ComparatorOptions:
    comparator: str | None = option("SCORE", "compare each other score with this one, such as a reader's")

    def finding(self, evaluation: Evaluation, overview: Overview) -> Finding:
        if self.comparator is None:
            return evaluation.finding
        having = [each for each in overview.findings if self._place(each) is not None]
        if not having:
            names = list(dict.fromkeys(model.scored.name for model in overview.models))
            raise Problem("unknown_choice", text=self.comparator, option="--comparator", choices=names)
        if all(len(each.models) == 1 for each in having):
            raise WordedProblem("comparator_needs_two", "A comparator needs at least one other score.")
        return evaluation.finding.comparing_with(self._place(evaluation))

    def _place(self, evaluation: Evaluation) -> int | None:
        """Return that of the first model with this name or, failing that, with this column."""
        wanted, scores = category_key(self.comparator or ""), [model.scored for model in evaluation.models]
        names = [*(each.name for each in scores), *(each.column for each in scores)]
        return next((at % len(scores) for at, name in enumerate(names) if category_key(name) == wanted), None)


class ComparisonAnalysis(Analysis):
    NAME, TITLE, METHODS = "comparison", later("Comparison of models"), METHODS
    SETTINGS, OPTIONS, MODEL_OPTIONS = ComparisonSettings, ComparisonOptions, ComparatorOptions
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
        comparator = self.evaluation.finding.comparator
        return prepared.cache.get(_pairs, prepared, models, comparator, progress=progress) if len(models) > 1 else ()

    def section(self, say: Wording) -> list[Block]:
        """Return it for the report and the summary, which state each model's own result before it."""
        if not (pairs := self.compute()):
            return []
        compared = comparison_section(self.evaluation, pairs, self.margin, say, alone=False)
        return compared + beside_section(self.evaluation.models, pairs, say)

    def section_methods(self) -> Iterator[str]:
        for pair in self.compute():
            if pair.is_with_comparator and pair.together:
                combined = pair.together.either, pair.together.both
                yield from methods_of_intervals(each.measures["sensitivity"] for each in combined)
            for key, difference in pair.printed.items():
                if difference.caveat is None and difference.p is not None:
                    method = difference.tested.estimate.method
                    yield "paired_" + (method if method.startswith("delong") else method.removesuffix("_clustered"))
                    if len(self.compute()) > 1:
                        yield "holm"
                    if difference.tested.cautious:
                        yield "cautious"
                    if key != "auc" and pair.match and pair.match.anchor is not None:
                        yield "anchored"

    def facts(self, say: Wording) -> Iterable[Fact]:
        return [(say("Non-inferiority margin"), exact_text(self.margin))] if self.margin else []

    def json(self) -> Json:
        place = self.evaluation.finding.comparator
        comparator = {} if place is None else {"comparator": self.evaluation.models[place].scored.name}
        return {"comparisons": list(map(self._pair_json, self.compute())), **comparator}

    def sheet_rows(self, say: Wording) -> SheetRows:
        for pair in self.compute():
            first, second = models = self._models(pair)
            which: Row = {say("First model"): first.scored.name, say("Second model"): second.scored.name}
            for key, difference in pair.printed.items():
                (row,) = estimate_rows({key: difference.estimate(self.margin)}, first, say)
                p_values = {"p": difference.p, say("Adjusted p"): difference.p_adjusted}
                row |= dict.fromkeys(p_values) if difference.caveat else p_values
                if self.margin and difference.takes_a_margin:
                    within = difference.non_inferior(self.margin)
                    row[say("Non-inferior")] = non_inferiority_text(within, models, key, say)
                row[say("No conclusion, because")] = difference.caveat or difference.higher().doubt
                if key != "auc" and difference.higher().is_shown and pair.may_be_a_trade(self.evaluation.models):
                    row[say("Caution")] = say(MAY_BE_A_TRADE)
                yield say("Comparison of models"), which | {say("Cases"): pair.shared} | row
            if pair.is_with_comparator and pair.together:
                yield from ((sheet, which | row) for sheet, row in _together_rows(pair.together, say))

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
            entry[key] |= {"caveat": caveat and caveat.value, "verdict": _gap_json(higher, models, key)}
            if margin and difference.takes_a_margin:
                within = difference.non_inferior(margin)
                judged = within.doubt in (None, Doubt.NO_INTERVAL, Doubt.UNREVIEWED)
                entry[key]["non_inferior"] = within.outcome is Outcome.ABOVE if judged else None
                entry[key]["margin_verdict"] = _gap_json(within, models, key)
        if together := pair.together:
            alone = together.disagreements().items()
            entry["disagreements"] = {kind: {"first_only": one, "second_only": other} for kind, (one, other) in alone}
            entry |= {rule: _combined_json(getattr(together, rule)) for rule in RULES}
        return entry


def _combined_json(result: Result) -> Json:
    converted = {"at_prevalence": estimates_json(result.at_prevalence)} if result.at_prevalence else {}
    return {**counts_json(result), "metrics": metrics_json(result), **converted}


def _together_rows(together: Together, say: Wording) -> SheetRows:
    for kind, name in (("diseased", say("Diseased")), ("healthy", say("Healthy"))):
        heads = say("Only the first is positive"), say("Only the second is positive")
        yield (
            say("Disagreements"),
            {
                say("Cases"): name,
                **dict(zip(heads, map(finite, together.disagreements(estimated=True)[kind]), strict=True)),
            },
        )
    for rule, name in RULES.items():
        result = getattr(together, rule)
        for row in estimate_rows(result.measures, result, say):
            yield say("Combined calls"), {say("Condition"): say(name), **count_cells(result, say), **row}


def _pairs(
    prepared: Prepared, models: tuple[ModelResult, ...], comparator: int | None, progress: Progress
) -> tuple[Comparison, ...]:
    used = prepared.cohort.in_use
    return compare(
        models, [prepared.rows(index).only(used) for index in range(len(models))], progress, comparator=comparator
    )


def _gap_json(verdict: Verdict, models: Sequence[ModelResult], key: str) -> Json:
    return verdict_json(verdict, (code for model in models for code in model.qualifications(key, verdict)))
