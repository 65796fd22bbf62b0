"""One model's matrix, measures and goals in the JSON, the workbook and the methods. Four counts have them too."""

from collections.abc import Iterable, Iterator, Mapping

from medeval_gui.analyses.analysis import Analysis
from medeval_gui.present.json_values import Json, counts_json, estimates_json, metrics_json, verdict_json
from medeval_gui.present.sheet_rows import SheetRows, count_cells, estimate_rows
from medeval_gui.present.words.goals import goal_name, goal_outcome
from medeval_gui.present.words.measures import name_at_target, prevalence_condition, printed_measures
from medeval_gui.present.words.method_texts import methods_of_intervals
from medeval_gui.present.words.sampling import UNDECIDED_CASES
from medeval_gui.present.words.threshold import RULE_SIGNS, origin_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Notice
from medeval_gui.results.measures import RATIOS
from medeval_gui.results.result import ModelResult, Result
from medeval_gui.stats.bootstrap import BAND_RATES
from medeval_gui.stats.estimate import Estimate


class AccuracyAnalysis(Analysis):
    IS_ON_FIRST_PAGE = True

    def notices(self) -> Iterable[Notice]:
        return self.model.notices

    def first_page_methods(self) -> Iterable[str]:
        has_own_page = len(self.evaluation.models) == 1 or self.evaluation.study.report.prints("models")
        band = ["band"] if self.model.band and has_own_page else []
        return [*result_methods(self.model), *band, *(["per_thousand"] if self.model.expected_errors else [])]

    def json(self) -> Json:
        model, scored = self.model, self.model.scored
        entry = result_json(model) | {"name": scored.name, "threshold": model.threshold.value}
        entry |= {"rule": scored.rule.value, "no_result": scored.no_result, "exploratory": model.exploratory}
        if clusters := scored.clusters:
            diseased, healthy = scored.class_sizes
            entry["patients"] = {"all": clusters.patients, "diseased": diseased, "healthy": healthy}
        if scored.weighted and scored.weighted.undecided:
            entry["undecided"] = {"count": scored.weighted.undecided, **model.if_decided}
        if band := model.band:
            limits = {"lower": band.lower.tolist(), "upper": band.upper.tolist()}
            entry["roc_band"] = {"false_positive_rate": BAND_RATES.tolist(), **limits}
        return entry

    def sheet_rows(self, say: Wording) -> SheetRows:
        return result_rows(self.model, say)


def result_methods(result: Result) -> Iterator[str]:
    yield from methods_of_intervals(printed_measures(result, result).values())
    yield from methods_of_intervals(verdict.estimate for verdict in result.verdicts if result.shows(verdict.measure))
    if result.is_weighted and any(result.measures[key].lower is not None for key in RATIOS if result.shows(key)):
        yield "weighted_ratios"
    if any(estimate.value is not None for estimate in result.at_prevalence.values()):
        yield "mercaldo"
    if result.verdicts:
        yield from ("goals", "cautious")


def result_json(result: Result) -> Json:
    """Return an entry of `models`, as far as four counts can fill it."""
    entry: Json = {"name": "counts", "threshold": None, "rule": None, "no_result": 0}
    entry |= {**counts_json(result), "metrics": metrics_json(result), "goals": []}
    for verdict in result.verdicts:
        goal = {"metric": verdict.measure, "minimum": verdict.bound, "met": verdict.met}
        entry["goals"].append(goal | {"verdict": verdict_json(verdict, result.qualifications(verdict.measure))})
    entry |= estimates_json(result.expected_errors)
    if result.at_prevalence:
        entry["at_prevalence"] = {"prevalence": result.context.prevalence, **estimates_json(result.at_prevalence)}
    return entry


def result_rows(result: Result, say: Wording) -> SheetRows:
    variants: dict[str, Mapping[str, Estimate]] = {"": {**result.measures, **result.expected_errors}}
    if stated := result.context.prevalence:
        condition = prevalence_condition(stated, say)
        variants = {"": result.measures, condition: {**result.at_prevalence, **result.expected_errors}}
    matrix = count_cells(result, say)
    if isinstance(result, ModelResult):
        scored, value = result.scored, result.printed_threshold
        matrix |= {say("No result"): scored.lacking, say("Called positive"): RULE_SIGNS[scored.rule]}
        matrix |= {say("Threshold"): scored.names.get(value, value), say("Where"): origin_text(result, say)}
        if (expected := result.out_of_bag_mean) is not None:
            matrix[say("Mean of the two measures, out of bag")] = expected
        if target := result.target:
            variants[name_at_target(target, say)] = {target.measure: target.estimate}
        variants[say("If all were called wrongly")] = result.extremes.get("worst", {})
        variants[say("If all were called rightly")] = result.extremes.get("best", {})
        for case, name in UNDECIDED_CASES.items():
            bounds = result.if_decided.get(case, {}).items()
            variants[say(name)] = {key: Estimate(value, None, None, "bound") for key, value in bounds}
    for variant, estimates in variants.items():
        yield from ((say("Result"), row | {say("Condition"): variant}) for row in estimate_rows(estimates, result, say))
    yield say("Confusion matrix"), matrix
    for verdict in result.verdicts:
        (row,) = estimate_rows({verdict.goal.measure: verdict.estimate}, result, say)
        row |= {say("Measure"): goal_name(result, verdict.measure, say), say("Goal"): verdict.bound}
        yield say("Goals"), row | {say("Result"): goal_outcome(result, verdict, say)}
