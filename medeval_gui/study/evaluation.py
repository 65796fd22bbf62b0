"""Running choices on a table: a slow step that sorts, and a fast one that applies thresholds."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from medeval_gui.analyses.change.differences import Change, Returning, change, scale_differs
from medeval_gui.names import named
from medeval_gui.problems import Notice, Problem, Progress, Severity, no_progress, within
from medeval_gui.results.context import Context
from medeval_gui.results.result import ModelResult, evaluate_model
from medeval_gui.results.rows import Rows
from medeval_gui.results.scored import Scored
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.stats.ranking import Integers
from medeval_gui.stats.threshold_search import Aim
from medeval_gui.study.choices import Choices, Model
from medeval_gui.study.data_notices import MANY_RETURNING, data_notices, new_data_notices
from medeval_gui.study.selection import selection_notices
from medeval_gui.study.study import Study
from medeval_gui.tables.cells.categories import category_key
from medeval_gui.tables.cells.numbers import DecimalMark, typed_number
from medeval_gui.tables.cohort import Cohort, build_cohort
from medeval_gui.tables.overlap import Overlap, overlap
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.table import Table


@dataclass(frozen=True, eq=False, repr=False)
class Prepared:
    """All that does not depend on thresholds or on how intervals are made."""

    study: Study
    cohort: Cohort
    scored: tuple[Scored, ...]
    notices: tuple[Notice, ...]
    then: "Prepared | None" = None
    """The same finding in the latest earlier study."""
    overlaps: Mapping[str, Overlap] = field(default_factory=dict)
    """With each earlier study that had this finding, by its name."""
    returning: Mapping[int, Returning] = field(default_factory=dict)
    """By model: the rows of patients who were also in the latest earlier study."""
    remembered: dict[Hashable, tuple[object, Any]] = field(default_factory=dict)
    """By `further`."""

    @cached_property
    def returning_rows(self) -> NDArray[np.bool]:
        """For each row of the table, whether its patient's id was in an earlier study."""
        marked = [found.codes[0] >= 0 for found in self.overlaps.values() if found.codes]
        rows: NDArray[np.bool] = np.any([self.cohort.reasons == Reason.RETURNING, *marked], axis=0)
        return rows

    def earlier_place(self, index: int) -> int | None:
        """Of a model, among those of `then`."""
        columns = [score.column for score in self.then.cohort.scores] if self.then else []
        column = self.cohort.scores[index].column
        return columns.index(column) if column in columns else None


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    prepared: Prepared
    choices: Choices
    models: tuple[ModelResult, ...]

    @property
    def table(self) -> Table:
        return self.prepared.study.table

    @property
    def study(self) -> Study:
        return replace(self.prepared.study, choices=self.choices)

    @property
    def name(self) -> str:
        """Of its finding."""
        names = self.choices.names
        return named(names[self.choices.place], names)

    @property
    def cohort(self) -> Cohort:
        return self.prepared.cohort

    @property
    def notices(self) -> tuple[Notice, ...]:
        """Those that concern every model."""
        unchosen = (model.scored.name for model in self.models if model.threshold.origin is Origin.MIDDLE)
        return *self.prepared.notices, *(
            Notice("no_threshold", Severity.CAUTION, {"column": name}) for name in unchosen
        )

    @property
    def repeated_id(self) -> str | None:
        return next((str(notice.details["column"]) for notice in self.notices if notice.code == "repeated_ids"), None)

    @cached_property
    def changes(self) -> tuple[Change | None, ...]:
        """Each model against the latest earlier study, if that had this finding and this score."""
        return tuple(_change(self, index) for index in range(len(self.models)))

    def fall(self, model: ModelResult) -> list[Notice]:
        """Return the notice that this model's performance fell, if it did."""
        found = self.changes[self.models.index(model)]
        return [notice for notice in found.notices if notice.code == "performance_fell"] if found else []

    def notices_for(self, model: ModelResult) -> list[Notice]:
        """Return the most serious first: a fall before all, and then what biases every measure."""
        ordered = sorted(
            (*self.notices, *model.notices), key=lambda each: (each.severity, each not in model.scored.selection)
        )
        return [*self.fall(model), *ordered]


def prepare(study: Study, progress: Progress = no_progress) -> Prepared:
    """Return the finding in view, ready for any threshold."""
    prepared = _prepare(study, None, progress)
    if study.choices.new_patients_only and (returning := prepared.returning_rows).any():
        if returning[prepared.cohort.reasons == 0].all():
            raise Problem("all_patients_returning")
        return _prepare(study, returning, progress)
    return prepared


def _prepare(study: Study, returning: NDArray[np.bool] | None, progress: Progress) -> Prepared:
    table, choices = study.table, study.choices
    if choices.truth is None:
        raise Problem("truth_not_chosen")
    scores, rules = [model.score for model in choices.models], [model.rule for model in choices.models]
    cohort = build_cohort(
        table,
        choices.truth,
        scores,
        choices.filters,
        choices.patients,
        rules,
        choices.hidden_rows,
        choices.count,
        returning,
    )
    names = [model.name or score.column for model, score in zip(choices.models, cohort.scores, strict=True)]
    scored = []
    for model, score in zip(choices.models, cohort.scores, strict=True):
        progress(0.7)
        rows = cohort.rows(score)
        present, lacking = rows.only(rows.present), rows.diseased[~rows.present]
        ranked = present.scored(named(model.name or score.column, names), model.rule)
        scored.append(
            replace(
                ranked,
                no_result=cohort.cases_used - len(present.scores),
                unscored=(int(np.count_nonzero(lacking)), int(np.count_nonzero(~lacking))),
                filled=rows.filled(model.rule),
                limits=score.limits,
                levels=score.levels,
                unit=model.unit,
                selection=tuple(selection_notices(study, cohort, model, score, ranked.ranking)),
            )
        )
    prepared = Prepared(study, cohort, tuple(scored), tuple(data_notices(study, cohort)))
    return _against_earlier(prepared, progress) if study.earlier else prepared


def evaluate(prepared: Prepared, choices: Choices) -> Evaluation:
    """Slow parts that have not been computed yet are missing from it; `completed` adds them."""
    models = tuple(
        evaluate_model(scored, _as_it_counts(model.threshold, prepared), choices.intervals, choices.context)
        for scored, model in zip(prepared.scored, choices.models, strict=True)
    )
    return Evaluation(prepared, choices, models)


def with_starting_thresholds(prepared: Prepared, choices: Choices) -> Choices:
    """With one class there is no best threshold, and the window starts in the middle."""

    def started(model: Model, scored: Scored) -> Model:
        if isinstance(model.threshold, Threshold) or scored.discrimination or scored.call_threshold is not None:
            return model
        values = scored.ranking.values
        return replace(model, threshold=Threshold(float(values[len(values) // 2]), Origin.MIDDLE))

    return replace(choices, models=tuple(map(started, choices.models, prepared.scored)))


def completed(evaluation: Evaluation, progress: Progress = no_progress) -> Evaluation:
    parts = [(model.scored, part) for model in evaluation.models for part in model.pending]

    for done, (scored, part) in enumerate(parts):
        if part not in scored.remembered:
            scored.remembered[part] = part.compute(scored, within(progress, done, len(parts)))
    return evaluate(evaluation.prepared, evaluation.choices)


def typed_threshold(text: str, scored: Scored, mark: DecimalMark | None, in_place_of: Model | None = None) -> Threshold:
    """Return a number, or the name of a level, as a threshold.

    Where it gives the same table as the model's found or moved one, it keeps that origin: rounding proves nothing.
    """
    levels = (
        value
        for value, name in scored.names.items()
        if category_key(text) in map(category_key, (name, *name.split(" / ")))
    )
    value = next(levels, None) if scored.levels else typed_number(text, mark)
    if value is None:
        raise Problem("threshold_not_a_level", text=text, values=scored.levels)
    before = None if in_place_of is None else in_place_of.threshold or Aim()
    if isinstance(before, Threshold):
        return Threshold(
            value, Origin.GIVEN, typed_over=before.value if before.origin is Origin.MOVED else before.typed_over
        )
    return Threshold(value, Origin.GIVEN, typed_over=before)


def _against_earlier(prepared: Prepared, progress: Progress) -> Prepared:
    study, cohort, overlaps = prepared.study, prepared.cohort, dict[str, Overlap]()
    patient = study.table.find(study.choices.patients.column) if study.choices.patients else None
    for earlier in study.earlier:
        if counterpart := earlier.counterpart(study.choices.truth):
            then = _prepare(counterpart, earlier.returning, progress)
            overlaps[earlier.name] = overlap((study.table, cohort), (earlier.table, then.cohort), patient, progress)
            prepared = replace(prepared, then=then) if earlier is study.earlier[0] else prepared
    returning, codes = {}, overlaps[study.earlier[0].name].codes if prepared.then else None
    notices = [*prepared.notices, *new_data_notices(study, cohort, overlaps)]
    for index, (model, scored) in enumerate(zip(study.choices.models, prepared.scored, strict=True)):
        if prepared.then and (place := prepared.earlier_place(index)) is not None:
            was = prepared.then.scored[place]
            if scored.levels and not (model.score.levels or was.levels):
                raise Problem("score_became_text", column=model.score.column)
            if not scored.levels and scale_differs(scored, was):
                notices.append(Notice("scale_changed", Severity.SERIOUS, {"column": model.score.column}))
            if codes:
                returning[index] = Returning(
                    _rows_with(codes[0], cohort, index), _rows_with(codes[1], prepared.then.cohort, place)
                )
    return replace(prepared, notices=tuple(notices), overlaps=overlaps, returning=returning)


def _rows_with(codes: Integers, cohort: Cohort, model: int) -> Rows:
    """Return the cases that have a code and this model's score, with their codes as their patients."""
    rows = replace(cohort.rows(cohort.scores[model]), patient=codes[cohort.cases])
    return rows.only(rows.present & (codes[cohort.cases] >= 0))


def _change(evaluation: Evaluation, index: int) -> Change | None:
    prepared, now, place = evaluation.prepared, evaluation.models[index], evaluation.prepared.earlier_place(index)
    if prepared.then is None or place is None:
        return None
    before, agreement = with_starting_thresholds(prepared.then, prepared.then.study.choices), now.context.agreement
    context = Context(None if agreement else before.context.prevalence, agreement=agreement)
    scored, threshold = prepared.then.scored[place], before.models[place].threshold
    then = evaluate_model(scored, threshold, now.intervals.without_resampling(), context)
    same_data = prepared.overlaps[prepared.study.earlier[0].name].same_data
    return change(now, then, prepared.returning.get(index), same_data=same_data)


def _as_it_counts(threshold: Threshold | Aim | None, prepared: Prepared) -> Threshold | Aim | None:
    """Return a carried threshold as pre-specified only for its own finding, and while most patients are new."""
    if isinstance(threshold, Threshold) and threshold.origin is Origin.CARRIED:
        if threshold.source not in prepared.overlaps:
            return Threshold(threshold.value, Origin.GIVEN)
        share = prepared.overlaps[threshold.source].share
        return replace(threshold, origin=Origin.REUSED if share > MANY_RETURNING else Origin.CARRIED, returning=share)
    return threshold
