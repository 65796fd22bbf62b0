"""Running choices on a table: a slow step that sorts, and a fast one that applies thresholds."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from medeval_gui.cache import Cache
from medeval_gui.names import named
from medeval_gui.problems import Notice, Problem, Progress, Severity, no_progress, within
from medeval_gui.results.evaluating import evaluate_model
from medeval_gui.results.result import ModelResult
from medeval_gui.results.rows import Rows
from medeval_gui.results.scored import Scored, scale_differs
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.results.zones import ZoneBounds, Zones, evaluate_zones
from medeval_gui.stats.counts import UNKNOWN
from medeval_gui.stats.threshold_search import Aim
from medeval_gui.study.data_notices import MANY_RETURNING, data_notices, merged_patient_notices, new_data_notices
from medeval_gui.study.design_notices import conduct_notices, design_notices, weighting_doubts
from medeval_gui.study.question import Accuracy, Finding, Model
from medeval_gui.study.readers.pooled import pooled_reads_notices
from medeval_gui.study.reading_notices import reading_notices, unit_notices
from medeval_gui.study.review.notices import review_biases
from medeval_gui.study.selection import selection_notices
from medeval_gui.study.step_notices import score_notices
from medeval_gui.study.study import Basis, Study
from medeval_gui.tables.cells.categories import category_key
from medeval_gui.tables.cells.numbers import DecimalMark, typed_score
from medeval_gui.tables.cohort import Cohort, build_cohort
from medeval_gui.tables.overlap import Overlap, overlap
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.steps.merge_rows import unsettled_problem
from medeval_gui.tables.table import Table

Chosen = TypeVar("Chosen", bound=Threshold | Aim | None)


@dataclass(frozen=True, eq=False, repr=False)
class Prepared:
    """One finding with its scores sorted: all that does not depend on thresholds or on how intervals are made."""

    basis: Basis
    cohort: Cohort
    scored: tuple[Scored, ...]
    notices: tuple[Notice, ...]
    then: "Prepared | None" = None
    """The same finding in the latest earlier study."""
    overlaps: Mapping[str, Overlap] = field(default_factory=dict)
    """With each earlier study that had this finding, by its name."""
    cache: Cache = field(default_factory=Cache, init=False)

    @cached_property
    def returning_rows(self) -> NDArray[np.bool]:
        """For each row of the table, whether its patient's id was in an earlier study."""
        marked = [shared.codes[0] >= 0 for shared in self.overlaps.values() if shared.codes]
        rows: NDArray[np.bool] = np.any([self.cohort.reasons == Reason.RETURNING, *marked], axis=0)
        return rows

    @cached_property
    def class_sizes(self) -> tuple[int, int]:
        """The diseased and the healthy among the cases in use, which at least one model has scored."""
        diseased = int(np.count_nonzero(self.rows(0).diseased[self.cohort.reasons[self.cohort.cases] == 0]))
        return diseased, self.cohort.cases_used - diseased

    def rows(self, index: int) -> Rows:
        """Return the cohort's cases with the scores of that model."""
        return self.cohort.rows(self.cohort.scores[index])

    def earlier_index(self, index: int) -> int | None:
        """Return which of the models of `then` has that model's column."""
        columns = [score.column for score in self.then.cohort.scores] if self.then else []
        column = self.cohort.scores[index].column
        return columns.index(column) if column in columns else None


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """One finding of a study, with the result of each of its models."""

    prepared: Prepared
    study: Study
    place: int
    models: tuple[ModelResult, ...]
    cache: Cache = field(default_factory=Cache, init=False)

    @property
    def table(self) -> Table:
        return self.study.table

    @property
    def question(self) -> Accuracy:
        return self.study.question

    @property
    def finding(self) -> Finding:
        return self.question.findings[self.place]

    @property
    def name(self) -> str:
        names = self.question.names
        return named(names[self.place], names)

    @property
    def cohort(self) -> Cohort:
        return self.prepared.cohort

    @property
    def notices(self) -> tuple[Notice, ...]:
        """Those that concern every model."""
        unchosen = (model.scored for model in self.models if model.threshold.origin is Origin.MIDDLE)
        lacking = (
            Notice(
                "no_threshold_unreviewed" if each.obstacle == UNKNOWN else "no_threshold",
                Severity.CAUTION,
                {"column": each.name},
            )
            for each in unchosen
        )
        return *self.prepared.notices, *lacking

    def zones(self, index: int) -> Zones | None:
        """Return those of that model, if they are wanted and can be had."""
        return found if isinstance(found := self._zones_or_obstacle(index), Zones) else None

    def why_no_zones(self, index: int) -> Problem | None:
        """Return why that model has none, though they are wanted."""
        return found if isinstance(found := self._zones_or_obstacle(index), Problem) else None

    def _zones_or_obstacle(self, index: int) -> Zones | Problem | None:
        return self.cache.get(_zones, self, index) if self.finding.models[index].zones else None

    @property
    def repeated_id(self) -> str | None:
        return next((str(notice.details["column"]) for notice in self.notices if notice.code == "repeated_ids"), None)


def prepare(basis: Basis, progress: Progress = no_progress) -> Prepared:
    """Return the finding, ready for any threshold."""
    prepared = _prepare(basis, None, progress)
    if basis.recipe.new_patients_only and (returning := prepared.returning_rows).any():
        if returning[prepared.cohort.reasons == 0].all():
            raise Problem("all_patients_returning")
        return _prepare(basis, returning, progress)
    return prepared


def _prepare(basis: Basis, returning: NDArray[np.bool] | None, progress: Progress) -> Prepared:
    table, recipe = basis.table, basis.recipe
    if basis.truth is None:
        raise Problem("truth_not_chosen")
    if basis.review and not basis.review.has_a_truth:
        raise Problem("review_unanswered", count=len(basis.review.cases))
    if basis.unsettled:
        raise unsettled_problem(table, basis.unsettled)
    scores, rules = [model.score for model in basis.models], [model.rule for model in basis.models]
    chosen = recipe.filters, recipe.patients, rules, recipe.hidden_rows, recipe.count, returning, recipe.sampling
    cohort = build_cohort(table, basis.truth, scores, *chosen)
    names = [model.name or score.column for model, score in zip(basis.models, cohort.scores, strict=True)]
    of_all_models = (*weighting_doubts(basis, cohort), *basis.conduct.notices(), *merged_patient_notices(basis))
    scored = []
    for model, score in zip(basis.models, cohort.scores, strict=True):
        progress(0.7)
        rows = cohort.rows(score)
        present, failed = rows.only(rows.present), rows.failed
        ranked = present.scored(named(model.name or score.column, names), model.rule)
        ranked = replace(
            ranked,
            column=score.column,
            no_result=int(np.count_nonzero(cohort.in_use & failed)),
            lacking=int(np.count_nonzero(failed)),
            unscored=rows.unscored(),
            filled=rows.filled(model.rule),
            selection=(
                *selection_notices(basis, cohort, model, score, ranked),
                *of_all_models,
                *pooled_reads_notices(table, score),
                *review_biases(basis, score),
                *score_notices(table, cohort.classes.column, score.column),
            ),
        )
        scored.append(replace(ranked, limits=score.limits, levels=score.levels, unit=model.unit or score.unit))
    notices = (
        *data_notices(basis, cohort),
        *reading_notices(basis.table, cohort.scores),
        *design_notices(cohort),
        *conduct_notices(basis.conduct, cohort),
    )
    prepared = Prepared(basis, cohort, tuple(scored), notices)
    return _against_earlier(prepared, progress) if basis.earlier else prepared


def evaluate(prepared: Prepared, study: Study, place: int = 0, *, lenient: bool = False) -> Evaluation:
    """Return the finding's results, without deferred parts that are not computed yet; `completed` adds those.

    With one class there is no best threshold. If lenient, such a model starts at its middle score.
    """
    finding = study.question.findings[place]
    if lenient and (started := tuple(map(with_a_threshold, finding.models, prepared.scored))) != finding.models:
        finding = replace(finding, models=started)
        study = study.asking(study.question.with_finding(place, finding))
    intervals, context = study.question.intervals, study.question.context(place)
    models = tuple(
        evaluate_model(scored, _as_it_counts(model.threshold, prepared), intervals, context)
        for scored, model in zip(prepared.scored, finding.models, strict=True)
    )
    return Evaluation(prepared, study, place, models)


def with_a_threshold(model: Model, scored: Scored) -> Model:
    """Return the model at its middle score if it has one class and no threshold, and otherwise as it is."""
    if isinstance(model.threshold, Threshold) or scored.discrimination or scored.call_threshold is not None:
        return model
    values = scored.ranking.values
    return replace(model, threshold=Threshold(float(values[len(values) // 2]), Origin.MIDDLE))


def completed(evaluation: Evaluation, progress: Progress = no_progress) -> Evaluation:
    """Return the evaluation with its deferred parts."""
    parts = [(model.scored, *part) for model in evaluation.models for part in model.pending]
    for done, (scored, compute, arguments) in enumerate(parts):
        scored.cache.get(compute, *arguments, progress=within(progress, done, len(parts)))
    return evaluate(evaluation.prepared, evaluation.study, evaluation.place)


def typed_threshold(text: str, scored: Scored, mark: DecimalMark | None, in_place_of: Model | None = None) -> Threshold:
    """Return a number, or the name of a level, as a threshold.

    Where it gives the same table as the model's found or moved one, it keeps that origin: rounding proves nothing.
    """
    spellings = {value: map(category_key, (name, *name.split(" / "))) for value, name in scored.names.items()}
    levels = (value for value, keys in spellings.items() if category_key(text) in keys)
    value = next(levels, None) if scored.levels else typed_score(text, mark, scored.unit, scored.limits)
    if value is None:
        raise Problem("threshold_not_a_level", text=text, values=scored.levels)
    before = None if in_place_of is None else in_place_of.threshold or Aim()
    if isinstance(before, Threshold):
        moved = before.value if before.origin is Origin.MOVED else before.typed_over
        return Threshold(value, Origin.GIVEN, typed_over=moved)
    return Threshold(value, Origin.GIVEN, typed_over=before)


def _zones(evaluation: Evaluation, index: int, _progress: Progress) -> Zones | Problem:
    model, chosen = evaluation.models[index], evaluation.finding.models[index].zones
    assert chosen
    bounds = ZoneBounds(*(_as_it_counts(each, evaluation.prepared) for each in (chosen.rule_out, chosen.rule_in)))
    try:
        return evaluate_zones(model.scored, bounds, model.intervals, model.context, evaluation.prepared.cache)
    except Problem as obstacle:
        return obstacle.with_traceback(None)


def _against_earlier(prepared: Prepared, progress: Progress) -> Prepared:
    """Return the finding with its counterpart in the latest earlier study, and the patients that it shares with any."""
    basis, cohort, overlaps = prepared.basis, prepared.cohort, dict[str, Overlap]()
    patient = basis.table.find(basis.recipe.patients.column) if basis.recipe.patients else None
    for earlier in basis.earlier:
        if (place := earlier.place_of(basis.truth)) is not None:
            then = _prepare(earlier.study.basis(place), earlier.returning, progress)
            overlaps[earlier.name] = overlap((basis.table, cohort), (then.basis.table, then.cohort), patient, progress)
            prepared = replace(prepared, then=then) if earlier is basis.earlier[0] else prepared
    notices = [*prepared.notices, *new_data_notices(basis, cohort, overlaps)]
    for index, (model, scored) in enumerate(zip(basis.models, prepared.scored, strict=True)):
        if prepared.then and (then_index := prepared.earlier_index(index)) is not None:
            was = prepared.then.scored[then_index]
            if scored.levels and not (model.score.levels or was.levels):
                raise Problem("score_became_text", column=model.score.column)
            if not scored.levels and scale_differs(scored, was):
                notices.append(Notice("scale_changed", Severity.SERIOUS, {"column": model.score.column}))
            notices += unit_notices(cohort.scores[index], prepared.then.cohort.scores[then_index])
    return replace(prepared, notices=tuple(notices), overlaps=overlaps)


def _as_it_counts(threshold: Chosen, prepared: Prepared) -> Chosen | Threshold:
    """Return a carried threshold as pre-specified only for its own finding, and while most patients are new."""
    if isinstance(threshold, Threshold) and threshold.origin is Origin.CARRIED:
        if threshold.source not in prepared.overlaps:
            return Threshold(threshold.value, Origin.GIVEN)
        share = prepared.overlaps[threshold.source].share
        origin = Origin.REUSED if share > MANY_RETURNING else Origin.CARRIED
        return structs.replace(threshold, origin=origin, returning=share)
    return threshold
