"""Running choices on a table: a slow step that sorts, and a fast one that applies thresholds."""

from dataclasses import dataclass

from medeval_gui.analysis.result import ModelResult, evaluate_model
from medeval_gui.analysis.scored import Scored, score_cases
from medeval_gui.problems import Notice, Problem, Progress, Severity, no_progress
from medeval_gui.study.choices import Choices
from medeval_gui.tables.cohort import Cohort, build_cohort
from medeval_gui.tables.table import Table


@dataclass(frozen=True, eq=False, repr=False)
class Prepared:
    """All that does not depend on thresholds or on how intervals are made."""

    table: Table
    cohort: Cohort
    scored: tuple[Scored, ...]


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
    cohort = build_cohort(table, choices.truth, [model.score for model in choices.models])
    scored = []
    for model, score in zip(choices.models, cohort.scores, strict=True):
        progress(0.7)
        diseased, healthy = cohort.by_class(score)
        no_result = cohort.used - len(diseased) - len(healthy)
        scored.append(score_cases(score.column, model.rule, diseased, healthy, no_result, score.limits))
    return Prepared(table, cohort, tuple(scored))


def evaluate(prepared: Prepared, choices: Choices) -> Evaluation:
    cohort = prepared.cohort
    models = tuple(
        evaluate_model(scored, model.threshold, choices.intervals)
        for scored, model in zip(prepared.scored, choices.models, strict=True)
    )
    notices = []
    if cohort.left_out:
        share = cohort.left_out / cohort.read
        severity = Severity.SERIOUS if share > 0.2 else Severity.CAUTION if share > 0.05 else Severity.NOTE
        notices.append(Notice("rows_left_out", severity, {"count": cohort.left_out, "read": cohort.read}))
    if short := prepared.table.source.short_rows:
        notices.append(Notice("short_rows", Severity.CAUTION, {"rows": ", ".join(map(str, short))}))
    return Evaluation(prepared.table, cohort, choices, models, tuple(notices))
