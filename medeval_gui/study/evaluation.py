"""Running choices on a table: a slow step that sorts, and a fast one that applies thresholds."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from medeval_gui.analysis.result import ModelResult, evaluate_model
from medeval_gui.analysis.scored import Scored
from medeval_gui.analysis.threshold import Origin, Threshold
from medeval_gui.problems import Notice, Problem, Progress, Severity, no_progress, within
from medeval_gui.study.choices import Choices
from medeval_gui.tables.categories import category_key
from medeval_gui.tables.cohort import Cohort, build_cohort
from medeval_gui.tables.numbers import DecimalMark, typed_number
from medeval_gui.tables.patients import repeated_id_column
from medeval_gui.tables.proposal import is_named_for
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.table import Table

_BY_INTENT = (Reason.FILTERED, Reason.SUMMARY_ROW, Reason.SAME_PATIENT)


@dataclass(frozen=True, eq=False, repr=False)
class Prepared:
    """All that does not depend on thresholds or on how intervals are made."""

    table: Table
    cohort: Cohort
    scored: tuple[Scored, ...]
    notices: tuple[Notice, ...]
    remembered: dict[Hashable, tuple[object, Any]] = field(default_factory=dict)
    """By `further`."""


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    prepared: Prepared
    choices: Choices
    models: tuple[ModelResult, ...]

    @property
    def table(self) -> Table:
        return self.prepared.table

    @property
    def cohort(self) -> Cohort:
        return self.prepared.cohort

    @property
    def notices(self) -> tuple[Notice, ...]:
        """Those that concern every model."""
        return self.prepared.notices

    @property
    def repeated_id(self) -> str | None:
        return next((str(notice.details["column"]) for notice in self.notices if notice.code == "repeated_ids"), None)

    def notices_for(self, model: ModelResult) -> list[Notice]:
        """The most serious first."""
        return sorted((*self.notices, *model.notices), key=lambda notice: notice.severity)


def prepare(table: Table, choices: Choices, progress: Progress = no_progress) -> Prepared:
    if choices.truth is None:
        raise Problem("truth_not_chosen")
    scores, rules = [model.score for model in choices.models], [model.rule for model in choices.models]
    cohort = build_cohort(table, choices.truth, scores, choices.filters, choices.patients, rules)
    scored = []
    for model, score in zip(choices.models, cohort.scores, strict=True):
        progress(0.7)
        rows = cohort.rows(score)
        present, lacking = rows.only(rows.present), rows.diseased[~rows.present]
        scored.append(
            replace(
                present.scored(model.name or score.column, model.rule),
                no_result=cohort.used - len(present.scores),
                unscored=(int(np.count_nonzero(lacking)), int(np.count_nonzero(~lacking))),
                filled=rows.filled(model.rule),
                limits=score.limits,
                levels=score.levels,
                unit=model.unit,
            )
        )
    return Prepared(table, cohort, tuple(scored), tuple(_data_notices(table, cohort)))


def evaluate(prepared: Prepared, choices: Choices) -> Evaluation:
    """Slow parts that have not been computed yet are missing from it; `completed` adds them."""
    models = tuple(
        evaluate_model(scored, model.threshold, choices.intervals, choices.context)
        for scored, model in zip(prepared.scored, choices.models, strict=True)
    )
    return Evaluation(prepared, choices, models)


def completed(evaluation: Evaluation, progress: Progress = no_progress) -> Evaluation:
    parts = [(model.scored, part) for model in evaluation.models for part in model.pending]

    for done, (scored, part) in enumerate(parts):
        if part not in scored.remembered:
            scored.remembered[part] = part.compute(scored, within(progress, done, len(parts)))
    return evaluate(evaluation.prepared, evaluation.choices)


def typed_threshold(text: str, scored: Scored, mark: DecimalMark | None) -> Threshold:
    """A number, or the name of a level."""
    if not scored.levels:
        return Threshold(typed_number(text, mark), Origin.GIVEN)
    for value, name in scored.names.items():
        if category_key(text) in map(category_key, (name, *name.split(" / "))):
            return Threshold(value, Origin.GIVEN)
    raise Problem("threshold_not_a_level", text=text, values=scored.levels)


def _data_notices(table: Table, cohort: Cohort) -> Iterator[Notice]:
    by_intent = sum(part.count for part in cohort.exclusions if part.reason in _BY_INTENT)
    if lost := cohort.left_out - by_intent:
        yield Notice("rows_left_out", _by_share(lost, cohort.used), {"count": lost, "read": cohort.read - by_intent})
    if cohort.patient is None and (column := repeated_id_column(table, np.flatnonzero(cohort.reasons == 0))):
        yield Notice("repeated_ids", Severity.SERIOUS, {"column": column})
    if (means := cohort.rows_per_patient) and max(means) > 1.25 * min(means):
        yield Notice(
            "rows_differ_by_class", Severity.SERIOUS, {"diseased": round(means[0], 1), "healthy": round(means[1], 1)}
        )
    classes = cohort.classes
    for score in cohort.scores if classes.separator else ():
        named = [each for each in (*classes.positive, *classes.other) if is_named_for(score.column, each.label)]
        if named and named[0] not in classes.positive:
            yield Notice(
                "score_for_other_finding", Severity.SERIOUS, {"column": score.column, "finding": named[0].label}
            )
    for joined in table.joins:
        if joined.unused:
            details = {"file": joined.source.name, "count": joined.unused}
            yield Notice("rows_not_joined", _by_share(joined.unused, joined.matched), details)
        if joined.disagreeing:
            yield Notice("join_disagrees", Severity.SERIOUS, {"file": joined.source.name, "column": joined.disagreeing})
        if joined.join.column is None:
            yield Notice("joined_by_order", Severity.NOTE, {"file": joined.source.name})
    for source in table.sources:
        if source.short_rows:
            details = {"file": source.name, "rows": ", ".join(map(str, source.short_rows))}
            yield Notice("short_rows", Severity.CAUTION, details)


def _by_share(lost: int, kept: int) -> Severity:
    share = lost / (lost + kept)
    return Severity.SERIOUS if share > 0.2 else Severity.CAUTION if share > 0.05 else Severity.NOTE
