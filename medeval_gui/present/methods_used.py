"""Which statistical methods stand behind the numbers that a report prints, read off those numbers."""

from collections.abc import Iterable, Iterator

from medeval_gui.analyses.calibration.fit import Calibration
from medeval_gui.analyses.subgroups.groups import group_results
from medeval_gui.analyses.threshold.sentences import out_of_bag_mean
from medeval_gui.analyses.time.periods import followed
from medeval_gui.present.figures.forest import MEASURES
from medeval_gui.present.words.measures import printed_measures
from medeval_gui.results.result import ModelResult, Result
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.threshold_search import Search
from medeval_gui.study import further
from medeval_gui.study.choices import Section
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.study.overview import Subject

_OWN_BY_PATIENT = ("logit_clustered", "delong_clustered")
"""Other methods keep their sentence where patients have several rows, and one more says how that is allowed for."""


def methods_used(subject: Subject) -> set[str]:
    """Return keys of `method_texts.METHODS`."""
    if isinstance(subject, Result):
        return set(_of_result(subject))
    used: set[str] = set()
    for evaluation in subject.findings:
        own = set(_of_comparisons(evaluation))
        for index, model in enumerate(evaluation.models):
            own.update(_of_result(model), _of_threshold(evaluation, model), _of_sections(evaluation, index))
        resampled = own & {"bootstrap", "band", "search", "out_of_bag", "paired_bootstrap", "areas"}
        used |= own | ({"whole_patients"} if resampled and "clustered" in own else set())
    return used


def _of_intervals(estimates: Iterable[Estimate]) -> Iterator[str]:
    for method in (each.method for each in estimates if each.lower is not None):
        yield method if method in _OWN_BY_PATIENT else method.removesuffix("_clustered")
        if method.endswith("_clustered"):
            yield "clustered"


def _of_result(result: Result) -> Iterator[str]:
    yield from _of_intervals(printed_measures(result, result).values())
    yield from _of_intervals(verdict.estimate for verdict in result.verdicts if result.shows(verdict.measure))
    if any(each.value is not None for each in result.at_prevalence.values()):
        yield "mercaldo"
    if result.verdicts:
        yield from ("goals", "cautious")


def _of_threshold(evaluation: Evaluation, model: ModelResult) -> Iterator[str]:
    uses = {
        "youden": model.aim and model.aim.search is Search.YOUDEN,
        "search": model.search and evaluation.choices.wants(Section.THRESHOLD),
        "out_of_bag": out_of_bag_mean(model) is not None,
        "order_statistics": model.target,
        "band": model.band,
        "extremes": model.extremes,
    }
    return (method for method, applies in uses.items() if applies)


def _of_comparisons(evaluation: Evaluation) -> Iterator[str]:
    for pair in further.comparisons(evaluation) if evaluation.choices.wants(Section.COMPARISON) else ():
        for key, found in pair.differences.items():
            if found.caveat is None and found.p is not None:
                method = found.tested.estimate.method
                yield "paired_" + (method if key == "auc" else method.removesuffix("_clustered"))
                yield from ["holm"] if len(evaluation.models) > 2 else []
                yield from ["cautious"] if found.tested.cautious else []
                yield from ["anchored"] if key != "auc" and pair.match and pair.match.anchor is not None else []


def _of_sections(evaluation: Evaluation, index: int) -> Iterator[str]:
    choices, model = evaluation.choices, evaluation.models[index]
    for grouping in choices.groups if choices.wants(Section.SUBGROUPS) else ():
        for result in group_results(further.subgroups(evaluation, index, grouping), model):
            yield from _of_intervals(result.measures[key] for key in MEASURES if model.shows(key))
        for key, test in further.subgroup_tests(evaluation, index, grouping).items():
            if test.p is not None:
                yield "groups_auc" if key == "auc" else "groups_clustered" if model.scored.clusters else "groups"
    if choices.dates and choices.wants(Section.TIME):
        for result in group_results(further.timeline(evaluation, index, choices.dates).groups, model):
            yield from _of_intervals(each for key, each in followed(result).items() if model.shows(key))
    if changed := evaluation.changes[index]:
        if choices.wants(Section.CHANGE):
            yield from _of_intervals(changed.then.measures[key] for key in changed.verdicts if model.shows(key))
        has_intervals = any(each.lower is not None for each in changed.differences.values())
        if has_intervals and (choices.wants(Section.CHANGE) or changed.fallen):
            yield from ("change", "cautious", *(["returning"] if changed.allows_for_returning else []))
    if choices.wants(Section.CALIBRATION) and isinstance(fit := further.calibration(evaluation, index), Calibration):
        yield from _of_calibration(fit, model)
    if choices.wants(Section.PRECISION_RECALL) and not model.is_call:
        areas = further.areas(evaluation, index)
        yield from (
            name for name in ("average_precision", "partial_auc") if name in areas and areas[name].value is not None
        )
        yield from ["areas"] if any(each.lower is not None for each in areas.values()) else []


def _of_calibration(fit: Calibration, model: ModelResult) -> Iterator[str]:
    given = {name for name, each in fit.measures_at(model).items() if each.lower is not None}
    uses = {
        "calibration": "intercept" in given,
        "calibration_slope": "slope" in given and "intercept" not in given,
        "smooth_curve": fit.curve,
        "calibration_means": given & {"observed_expected", "brier"},
        "calibration_clustered": model.scored.clusters,
        "reweighted": fit.prevalence,
        "net_benefit": "net_benefit" in given,
    }
    return (method for method, applies in uses.items() if applies)
