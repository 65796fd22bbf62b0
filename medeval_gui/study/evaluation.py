"""Running choices on a table: a slow step that sorts, and a fast one that applies thresholds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from medeval_gui.analysis.result import ModelResult, evaluate_model
from medeval_gui.analysis.scored import Scored, score_cases
from medeval_gui.analysis.threshold import Origin, Threshold
from medeval_gui.problems import Notice, Problem, Progress, Severity, no_progress
from medeval_gui.study.choices import Choices
from medeval_gui.tables.categories import category_key
from medeval_gui.tables.cohort import Cohort, build_cohort
from medeval_gui.tables.numbers import DecimalMark, typed_number
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.table import Table


@dataclass(frozen=True, eq=False, repr=False)
class Prepared:
    """All that does not depend on thresholds or on how intervals are made."""

    table: Table
    cohort: Cohort
    scored: tuple[Scored, ...]
    notices: tuple[Notice, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    table: Table
    cohort: Cohort
    choices: Choices
    models: tuple[ModelResult, ...]
    notices: tuple[Notice, ...]
    """Those that concern every model."""

    def notices_for(self, model: ModelResult) -> list[Notice]:
        """The most serious first."""
        return sorted((*self.notices, *model.notices), key=lambda notice: notice.severity)


def prepare(table: Table, choices: Choices, progress: Progress = no_progress) -> Prepared:
    if choices.truth is None:
        raise Problem("truth_not_chosen")
    cohort = build_cohort(table, choices.truth, [model.score for model in choices.models], choices.filters)
    scored = []
    for model, score in zip(choices.models, cohort.scores, strict=True):
        progress(0.7)
        diseased, healthy = cohort.by_class(score)
        no_result = cohort.used - len(diseased) - len(healthy)
        cases = score_cases(model.name or score.column, model.rule, diseased, healthy)
        scored.append(replace(cases, no_result=no_result, limits=score.limits, levels=score.levels, unit=model.unit))
    return Prepared(table, cohort, tuple(scored), tuple(_data_notices(table, cohort)))


def evaluate(prepared: Prepared, choices: Choices) -> Evaluation:
    cohort = prepared.cohort
    models = tuple(
        evaluate_model(scored, model.threshold, choices.intervals)
        for scored, model in zip(prepared.scored, choices.models, strict=True)
    )
    return Evaluation(prepared.table, cohort, choices, models, prepared.notices)


def typed_threshold(text: str, scored: Scored, mark: DecimalMark | None) -> Threshold:
    """A number, or the name of a level."""
    if not scored.levels:
        return Threshold(typed_number(text, mark), Origin.GIVEN)
    for value, name in scored.names.items():
        if category_key(text) in map(category_key, (name, *name.split(" / "))):
            return Threshold(value, Origin.GIVEN)
    raise Problem("threshold_not_a_level", text=text, values=scored.levels)


def _data_notices(table: Table, cohort: Cohort) -> Iterator[Notice]:
    by_intent = sum(part.count for part in cohort.exclusions if part.reason in (Reason.FILTERED, Reason.SUMMARY_ROW))
    if lost := cohort.left_out - by_intent:
        yield Notice("rows_left_out", _by_share(lost, cohort.used), {"count": lost, "read": cohort.read - by_intent})
    for joined in table.joins:
        if joined.unused:
            details = {"file": joined.source.name, "count": joined.unused}
            yield Notice("rows_not_joined", _by_share(joined.unused, joined.matched), details)
        if joined.join.column is None:
            yield Notice("joined_by_order", Severity.NOTE, {"file": joined.source.name})
    for source in table.sources:
        if source.short_rows:
            details = {"file": source.name, "rows": ", ".join(map(str, source.short_rows))}
            yield Notice("short_rows", Severity.CAUTION, details)


def _by_share(lost: int, kept: int) -> Severity:
    share = lost / (lost + kept)
    return Severity.SERIOUS if share > 0.2 else Severity.CAUTION if share > 0.05 else Severity.NOTE
