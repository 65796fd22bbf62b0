"""Putting new files under a study: its steps, meanings, thresholds and goals stay."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from msgspec import structs

from medeval_gui.problems import Problem, Progress, no_progress
from medeval_gui.results.conduct import Conduct
from medeval_gui.results.result import ModelResult
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.results.zones import ZoneBounds
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.study.new_table import Answers, new_table
from medeval_gui.study.overview import Overview
from medeval_gui.study.question import Accuracy, Finding, Model
from medeval_gui.study.review.columns import made_columns
from medeval_gui.study.study import Earlier, Study
from medeval_gui.tables.cells.categories import categories, category_key
from medeval_gui.tables.ledger import Step
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.roles.filters import Filter
from medeval_gui.tables.roles.truth import pinned
from medeval_gui.tables.steps.join import Join
from medeval_gui.tables.table import Table


def carried(
    done: Overview,
    name: str,
    path: Path | None,
    tables: list[Table],
    answers: Answers,
    progress: Progress = no_progress,
) -> Study:
    """Return the study on these tables. A column that is neither found nor answered for is asked about.

    `name` is cited as the thresholds' source, and `path` is the saved file.
    """
    study, name = done.study, _own_name(name, done.study.earlier)
    then = study.asking(study.question.with_findings(list(map(pinned_finding, done.findings))))
    to_review = (truth := reviewed_truth(study)) is not None and answers.columns.get(truth, truth) is None
    if review := study.recipe.review:  # its answers stay behind as plain columns
        then = replace(then, recipe=replace(then.recipe, review=None), unreviewed=None)
        readings = made_columns(review).keys() - study.question.truths_and_scores()
        answers = replace(answers, columns={**dict.fromkeys(readings), **answers.columns})
    if to_review:  # as the next review will give it, so that the two are known for one finding
        same = replace(then.question.findings[0], truth=study.question.findings[0].truth)
        then = then.asking(then.question.with_finding(0, same))
    then = replace(
        then.with_table(replace(study.table, before=None, partners=(), parts=(), aside=None), study.table.find),
        earlier=(),
        waiting=(),
    )
    table, names = new_table(then.table, then.columns(), tables, answers, progress)
    findings = []
    for finding, each in zip(then.question.findings, done.findings, strict=True):
        models = (_with_its_thresholds(each, index, model, name) for index, model in enumerate(finding.models))
        findings.append(replace(finding, models=tuple(models)))
    now = then.asking(then.question.with_findings(findings)).with_table(table, names.__getitem__)
    now = replace(now, recipe=replace(now.recipe, sampling=None)) if study.recipe.review else now
    if not ((to_review or now.question.findings[0].truth) and now.question.findings[0].models):
        raise Problem("nothing_to_carry")
    question = now.question.with_settings(*(settings.on_new_data(table) for settings in now.question.analyses))
    thresholds = [each for finding in question.findings for model in finding.models for each in model.thresholds]
    sources = {each.source for each in thresholds if isinstance(each, Threshold) and each.origin is Origin.CARRIED}
    paths = (*([path.absolute()] if path else []), *(study.earlier[0].paths if study.earlier else ()))
    returning = np.any([each.cohort.reasons == Reason.RETURNING for each in done.findings], axis=0)
    latest = Earlier(name, then, paths, returning if returning.any() else None)
    return Study(
        replace(now.recipe, filters=tuple(fitted_filter(each, table) for each in now.recipe.filters)),
        structs.replace(question, carries_observed_scores=False, conduct=Conduct()),
        replace(now.report, details=replace(now.report.details, sites="", conclusion="")),
        table,
        tuple(_renamed(each, names) for each in (latest, *study.earlier) if each is latest or each.name in sources),
    )


def reviewed_truth(study: Study) -> str | None:
    """Return the truth column, if the study's own review made it. New data that go without it await a review."""
    review = None if study.question.has_several else study.basis(0).review
    return review.column if review else None


def _own_name(name: str, older: Sequence[Earlier]) -> str:
    """Return the name, numbered if an earlier study has it: each quarter's folder may hold one of the same name."""
    taken = {each.name for each in older}
    return next(each for each in (name, *(f"{name} ({n + 2})" for n in range(len(taken)))) if each not in taken)


def pinned_finding(evaluation: Evaluation) -> Finding:
    """Return the finding with what was guessed or left to a default spelt out, so that a new value is asked about."""
    table, finding = evaluation.table, evaluation.finding
    models = []
    for model, column in zip(finding.models, evaluation.cohort.scores, strict=True):
        score = model.score
        if score.levels and score.text_is_missing:
            unranked = (value.label for value in categories(table.labelled(column.column)[column.text_rows]).values)
            score = replace(score, text_is_missing=False, no_result=tuple(dict.fromkeys((*score.no_result, *unranked))))
        models.append(replace(model, score=score if score.levels else replace(score, levels=tuple(zip(column.levels)))))
    assert finding.truth
    return replace(finding, truth=pinned(finding.truth, evaluation.cohort.classes), models=tuple(models))


def _with_its_thresholds(evaluation: Evaluation, index: int, model: Model, name: str) -> Model:
    """Return the model with its thresholds as they were printed."""
    result, zones = evaluation.models[index], evaluation.zones(index)
    if zones:
        bounds = (_carried(each, each.printed_threshold, name) for each in zones.bounds.values())
        model = replace(model, zones=ZoneBounds(*bounds))
    if result.threshold.origin is Origin.MIDDLE or (result.threshold.origin is Origin.CALL and result.scored.levels):
        return replace(model, threshold=None)
    value = result.threshold.value if evaluation.question.carries_observed_scores else result.printed_threshold
    return replace(model, threshold=_carried(result, value, name))


def _carried(result: ModelResult, value: float, name: str) -> Threshold:
    """Return its threshold for new data. One that was already pre-specified keeps its source."""
    threshold = result.threshold
    if threshold.origin is Origin.DECLARED:
        return threshold
    source = threshold.source if threshold.origin in (Origin.CARRIED, Origin.REUSED) else name
    return Threshold(value, Origin.CARRIED, source)


def fitted_filter(kept: Filter, table: Table) -> Filter:
    """Return the filter for this table. A study of one site, given a file of one other site, is meant for that site."""
    cases = table.labelled(kept.column)[: table.case_rows]
    values = categories(cases).values if kept.values else ()
    other = len(values) == 1 and values[0].key not in map(category_key, kept.values)
    return replace(kept, values=(values[0].label,)) if other else kept


def _renamed(earlier: Earlier, names: Mapping[str, str | None]) -> Earlier:
    """Return the earlier study with the new names. Where one is taken the two are swapped, so no column is lost."""
    table = earlier.study.table
    moves = {old: new for old, new in names.items() if new and old in table.columns}
    displaced = [name for name in moves.values() if name in table.columns and name not in moves]
    moves |= dict(zip(displaced, (name for name in moves if name not in moves.values()), strict=False))

    def moved(name: str) -> str:
        return moves.get(name, name)

    renamed = replace(
        table,
        columns={moved(name): cells for name, cells in table.columns.items()},
        value_labels={moved(name): labels for name, labels in table.value_labels.items()},
        column_gaps={moved(name): gaps for name, gaps in table.column_gaps.items()},
        steps=tuple(_with_new_names(step, names) for step in table.steps),
    )
    return replace(earlier, study=replace(earlier.study.with_table(renamed, moved), waiting=()))


def _with_new_names(step: Step, names: Mapping[str, str | None]) -> Step:
    """Return the step as it would be written for the new files, so that the two studies' steps can be compared."""
    if isinstance(step, Join):
        return structs.replace(step, steps=tuple(_with_new_names(each, names) for each in step.steps))
    return step.with_columns(lambda name: names.get(name) or name)


def with_values_placed(
    question: Accuracy, column: str | None, positive: Sequence[str], negative: Sequence[str], left_out: Sequence[str]
) -> Accuracy:
    """Return the question with these new values placed, in every finding of that truth column or of any."""

    def placed(finding: Finding) -> Finding:
        truth = finding.truth
        concerned = truth and truth.known is not None and column in (None, truth.column)
        return replace(finding, truth=truth.placing(positive, negative, left_out)) if truth and concerned else finding

    return question.with_each(placed)
