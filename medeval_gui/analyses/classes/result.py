"""A study of several classes, computed: each model, their differences, subgroups, decisions and the earlier study."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from medeval_gui.analyses.classes.decisions import Decision, decision_at, offered_decisions
from medeval_gui.analyses.classes.differences import Differences, adjusted, changed, main_measure, paired
from medeval_gui.analyses.classes.earlier import Sharing, read_alike, sharing
from medeval_gui.cache import Cache
from medeval_gui.problems import Problem, Progress, no_progress, within
from medeval_gui.results.classes import MEANS, ClassMeasures, class_measures
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.mean_share import Pulled
from medeval_gui.study.classes.study import Classes, ClassStudy
from medeval_gui.study.report_settings import ReportSettings
from medeval_gui.tables.cells.column import Mask
from medeval_gui.tables.classes.cases import ClassCases
from medeval_gui.tables.classes.scale import ClassScale
from medeval_gui.tables.roles.groups import Groups, group_rows


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    first: int
    second: int
    cases: int
    """Those for which both chose a class."""
    only_right: tuple[int, int]
    """The cases that only the first, and only the second, put in the right class."""
    differences: Differences


@dataclass(frozen=True, eq=False, repr=False)
class Subgroups:
    groups: Groups
    found: tuple[tuple[str, tuple[ClassMeasures | None, ...]], ...]
    """Each group's label, with each model's measures in it."""


@dataclass(frozen=True, eq=False, repr=False)
class Change:
    """Now less the earlier study."""

    earlier: "ClassResult"
    """Read with the classes as they are now. It has its models' own measures alone."""
    sharing: Sharing
    models: dict[int, Differences]
    """Of each model that both studies have."""


@dataclass(frozen=True, eq=False, repr=False)
class ClassResult:
    study: ClassStudy
    cases: ClassCases
    models: tuple[ClassMeasures, ...]
    comparisons: tuple[Comparison, ...]
    subgroups: tuple[Subgroups, ...]
    decisions: tuple[tuple[Decision, ...], ...]
    """Each decision, for each model."""
    change: Change | None
    cache: Cache = field(default_factory=Cache)
    computed_as: "ClassResult | None" = None
    """The result from which it differs only by its report's settings, and whose notices it shares."""

    def reported_as(self, report: ReportSettings) -> "ClassResult":
        """Return the same result, of the study with these settings."""
        return replace(self, study=replace(self.study, report=report), computed_as=self.computed_as or self)

    @property
    def question(self) -> Classes:
        return self.study.question

    @property
    def scale(self) -> ClassScale:
        return self.cases.scale

    @property
    def main(self) -> str:
        return main_measure(ordered=self.scale.is_ordered)


def class_result(study: ClassStudy, progress: Progress = no_progress) -> ClassResult:
    """Return all of it. Roles that were only guessed give none until they are confirmed."""
    measured = _each_model(study, within(progress, 0, 2))
    question, cases, models = study.question, measured.cases, measured.models
    scale, places = cases.scale, range(len(models))
    pairs = [_compared(cases, models, pair, question.level) for pair in itertools.combinations(places, 2)]
    shown = adjusted([each.differences for each in pairs], main_measure(ordered=scale.is_ordered), question.level)
    subgroups = tuple(_subgroups(study, cases, models, within(progress, 2, 4)))
    decisions: list[tuple[Decision, ...]] = []
    for each in (offered := offered_decisions(scale, question.decision)):
        progress(0.75 + 0.25 * len(decisions) / len(offered))
        decisions.append(tuple(decision_at(cases, at, each, question.level) for at in places))
    comparisons = tuple(replace(pair, differences=own) for pair, own in zip(pairs, shown, strict=True))
    models = tuple(map(_without_pulls, models))
    return ClassResult(study, cases, models, comparisons, subgroups, tuple(decisions), _change(study, cases, models))


def _each_model(study: ClassStudy, progress: Progress = no_progress) -> ClassResult:
    """Return the models' own measures, and nothing that sets them against anything."""
    question, cases = study.question, study.cases(within(progress, 0, 2))
    scale, places = cases.scale, range(len(cases.models))
    if not question.is_confirmed:
        raise Problem(
            "classes_unconfirmed", values=[each.label for each in scale.classes], is_listed=scale.has_an_order_to_offer
        )
    models = (_measures(cases, at, question.level, within(within(progress, 1, 2), at, len(places))) for at in places)
    return ClassResult(study, cases, tuple(models), (), (), (), None)


def _measures(cases: ClassCases, model: int, level: float, progress: Progress = no_progress) -> ClassMeasures:
    calls = cases.calls(model)
    assert calls
    return class_measures(calls, level, ordered=cases.scale.is_ordered, progress=progress)


def _without_pulls(found: ClassMeasures) -> ClassMeasures:
    """Return them without the arrays that only a comparison needs, each of which is as long as the table."""
    return replace(found, pulled={key: Pulled(each.estimate) for key, each in found.pulled.items()})


def _compared(cases: ClassCases, models: tuple[ClassMeasures, ...], pair: tuple[int, int], level: float) -> Comparison:
    shared = (cases.models[pair[0]].call >= 0) & (cases.models[pair[1]].call >= 0)
    one, other = (cases.calls(at, shared) for at in pair)
    if one is None or other is None:
        return Comparison(*pair, 0, (0, 0), {})
    first, second = (
        models[at] if models[at].cases == len(own.truth) else class_measures(own, level, ordered=cases.scale.is_ordered)
        for at, own in zip(pair, (one, other), strict=True)
    )
    gain = (one.call == one.truth).astype(np.int8) - (other.call == other.truth)
    only_right = int(np.count_nonzero(gain > 0)), int(np.count_nonzero(gain < 0))
    return Comparison(*pair, first.cases, only_right, paired((one, other), (first, second), level))


def _subgroups(
    study: ClassStudy, cases: ClassCases, models: tuple[ClassMeasures, ...], progress: Progress
) -> Iterator[Subgroups]:
    def in_group(model: int, among: Mask) -> ClassMeasures | None:
        """Return its measures, without means if it lacks a class, since those would not be comparable."""
        if (calls := cases.calls(model, among)) is None:
            return None
        found = _without_pulls(class_measures(calls, study.question.level, ordered=cases.scale.is_ordered))
        if np.array_equal(found.sizes > 0, models[model].sizes > 0):
            return found
        lacking = Pulled(Estimate.undefined("none", "class_absent"))
        return replace(found, pulled={key: lacking if key in MEANS else own for key, own in found.pulled.items()})

    for grouping in study.question.groups:
        groups, found = group_rows(study.table, grouping, cases.rows, np.flatnonzero(cases.reasons == 0)), []
        for code, label in enumerate(groups.labels):
            progress(code / len(groups.labels))
            if any(own := tuple(in_group(model, groups.codes == code) for model in range(len(models)))):
                found.append((label, own))
        yield Subgroups(groups, tuple(found))


def _change(study: ClassStudy, cases: ClassCases, models: tuple[ClassMeasures, ...]) -> Change | None:
    if study.earlier is None:
        return None
    level, scale = study.question.level, cases.scale
    earlier = _each_model(read_alike(study.earlier.study, study))
    earlier = replace(earlier, models=tuple(map(_without_pulls, earlier.models)))
    titles = earlier.question.roles.titles
    keys = [each.key for each in earlier.scale.classes]
    places = [keys.index(each.key) if each.key in keys else None for each in scale.classes]
    shared, found = sharing((study, cases), (earlier.study, earlier.cases)), {}
    for model, title in enumerate(study.question.roles.titles):
        if title in titles and not shared.same_data:
            found[model] = changed(models[model], earlier.models[titles.index(title)], places, level)
    return Change(
        earlier, shared, dict(zip(found, adjusted(list(found.values()), "macro_sensitivity", level), strict=True))
    )
