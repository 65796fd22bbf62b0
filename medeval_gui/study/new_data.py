"""Putting new files under a study: its joins, meanings, thresholds and goals stay."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath

import numpy as np
from msgspec import structs

from medeval_gui.problems import Problem, Progress, no_progress
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.study.overview import Overview
from medeval_gui.study.question import Accuracy, Finding, Model
from medeval_gui.study.recipe import Recipe, Step
from medeval_gui.study.study import Earlier, Study
from medeval_gui.tables.cells.categories import categories, category_key
from medeval_gui.tables.cells.spelling import fold
from medeval_gui.tables.read.files import read_source
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.roles.filters import Filter
from medeval_gui.tables.roles.truth import pinned
from medeval_gui.tables.steps.join import JoinFile
from medeval_gui.tables.table import Source, Table


@dataclass(frozen=True)
class Answers:
    """To what the new files leave open."""

    columns: Mapping[str, str | None] = field(default_factory=dict)
    """The new name of a column; `None` goes without it."""
    ignore_zeros: bool | None = None
    drop_conflicts: bool = False


def read_like(source: Source, earlier: Table, progress: Progress = no_progress) -> Table:
    """Return the new file's table. Unless a sheet is named, one with the name of the earlier study's comes first."""
    table = read_source(source, progress)
    alike = [each.sheet for each in earlier.sources if each.sheet in table.source.sheets]
    if source.sheet is None and alike and table.source.sheet not in alike:
        return read_source(replace(source, sheet=alike[0]), progress)
    return table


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
    then = study.asking(study.question.with_findings(list(map(_pinned, done.findings))))
    then = replace(then.with_table(replace(study.table, before_join=None), study.table.find), earlier=())
    table, names = _new_table(then, tables, answers, progress)
    findings = []
    for finding, each in zip(then.question.findings, done.findings, strict=True):
        models = (_with_its_threshold(each, index, model, name) for index, model in enumerate(finding.models))
        findings.append(replace(finding, models=tuple(models)))
    now = then.asking(then.question.with_findings(findings)).with_table(table, names.__getitem__)
    if not (now.question.findings[0].truth and now.question.findings[0].models):
        raise Problem("nothing_to_carry")
    question = now.question.with_settings(*(settings.on_new_data(table) for settings in now.question.analyses))
    thresholds = [model.threshold for finding in question.findings for model in finding.models]
    sources = {each.source for each in thresholds if isinstance(each, Threshold) and each.origin is Origin.CARRIED}
    paths = (*([path.absolute()] if path else []), *(study.earlier[0].paths if study.earlier else ()))
    returning = np.any([each.cohort.reasons == Reason.RETURNING for each in done.findings], axis=0)
    latest = Earlier(name, then, paths, returning if returning.any() else None)
    return Study(
        replace(now.recipe, filters=tuple(_fitted(each, table) for each in now.recipe.filters)),
        structs.replace(question, carries_observed_scores=False),
        replace(now.report, details=replace(now.report.details, sites="")),
        table,
        tuple(_renamed(each, names) for each in (latest, *study.earlier) if each is latest or each.name in sources),
    )


def _own_name(name: str, older: Sequence[Earlier]) -> str:
    """Return the name, numbered if an earlier study has it: each quarter's folder may hold one of the same name."""
    taken = {each.name for each in older}
    return next(each for each in (name, *(f"{name} ({n + 2})" for n in range(len(taken)))) if each not in taken)


def _pinned(evaluation: Evaluation) -> Finding:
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


def _with_its_threshold(evaluation: Evaluation, index: int, model: Model, name: str) -> Model:
    """Return the model with its threshold as it was printed. One that was already pre-specified keeps its source."""
    result = evaluation.models[index]
    threshold = result.threshold
    if threshold.origin is Origin.MIDDLE or (threshold.origin is Origin.CALL and result.scored.levels):
        return replace(model, threshold=None)
    if threshold.origin is Origin.DECLARED:
        return replace(model, threshold=threshold)
    source = threshold.source if threshold.origin in (Origin.CARRIED, Origin.REUSED) else name
    value = threshold.value if evaluation.question.carries_observed_scores else result.printed_threshold
    return replace(model, threshold=Threshold(value, Origin.CARRIED, source))


def _new_table(
    study: Study, tables: Sequence[Table], answers: Answers, progress: Progress
) -> tuple[Table, dict[str, str | None]]:
    """Return what the study's recipe makes of these files, and the name in it of each column that has a role.

    One file that has them all needs no step.
    """
    old, needed = study.table, study.columns()

    def find(table: Table, name: str, *others: str) -> str | None:
        """Return the column's name here. An id may have been renamed in only one of the files that it joins."""
        answer = answers.columns.get(name)
        if name in answers.columns and not answer:
            return None
        if answer and name not in join_ids:
            return table.find(answer)
        if found := next(filter(None, (_column(table, each) for each in (answer, *others, name))), None):
            return found
        raise Problem("column_missing", column=name, columns=list(table.columns), file=table.source.name)

    join_ids = {name for each in old.joins for name in (each.join.column, each.join.other_column)}
    if len(tables) not in (1, len(old.sources)):
        raise Problem("files_needed", count=len(old.sources), files=[source.name for source in old.sources])
    first, *others = _in_their_roles(old, needed, tables)
    files, names = {each.source: each for each in tables}, dict[str, str | None]()

    def fitted(step: Step, table: Table) -> Step:
        join, other = step.join, files[step.source]
        if join.column is not None and join.other_column is not None:
            ids = find(table, join.column), find(other, join.other_column)
            if ids[0] is None or ids[1] is None:
                raise Problem("join_needs_id", column=join.column)
            names[join.column], join = ids[0], replace(join, column=ids[0], other_column=ids[1])
        zeros = (join.ignore_zeros or None) if answers.ignore_zeros is None else answers.ignore_zeros
        join = replace(join, ignore_zeros=zeros, drop_conflicts=join.drop_conflicts or answers.drop_conflicts)
        return JoinFile(step.source, join)

    steps = tuple(JoinFile(other.source, step.join) for step, other in zip(study.recipe.steps, others, strict=False))
    table = Recipe(first.source, steps).apply(files.__getitem__, progress, fitted)
    marked = {
        name: bare + _mark(other.source)
        for joined, other in zip(old.joins, others, strict=False)
        for name in joined.columns
        if (bare := _bare(name, joined.source)) != name
    }
    if len(tables) < len(old.sources):
        own = [[name for name in needed if name in part] for part in _parts(old)]
        if any(part and not any(_column(table, answers.columns.get(name, name)) for name in part) for part in own):
            raise Problem("files_needed", count=len(old.sources), files=[source.name for source in old.sources])
    names |= {name: find(table, name, marked.get(name, name)) for name in needed}
    taken = [names[name] for name in needed if names[name]]
    if twice := next((name for name in taken if taken.count(name) > 1), None):
        raise Problem("column_taken", column=twice)
    return table, names


def _in_their_roles(old: Table, needed: Sequence[str], tables: Sequence[Table]) -> list[Table]:
    """Return the tables in the order of the study's files, told by their columns or else as they were given."""
    if len(tables) == 1:
        return list(tables)
    from scipy.optimize import linear_sum_assignment

    def fitting(source: Source, part: Sequence[str], table: Table) -> int:
        return sum(_column(table, _bare(name, source)) is not None for name in part if name in needed)

    roles = enumerate(zip(old.sources, _parts(old), strict=True))
    fit = [[fitting(*file, table) + 0.01 * (role == at) for at, table in enumerate(tables)] for role, file in roles]
    return [tables[at] for at in linear_sum_assignment(fit, maximize=True)[1]]


def _parts(table: Table) -> list[Sequence[str]]:
    """Return the columns that came from each of its files."""
    added = [joined.columns for joined in table.joins]
    return [[name for name in table.columns if not any(name in part for part in added)], *added]


def _mark(source: Source) -> str:
    """Return what a join adds to a name that is taken."""
    return f" ({PurePath(source.name).stem})"


def _bare(name: str, source: Source) -> str:
    return name.removesuffix(_mark(source))


def _column(table: Table, name: str | None) -> str | None:
    alike = [column for column in table.columns if name and fold(column) == fold(name)]
    return name if name in alike else alike[0] if len(alike) == 1 else None


def _fitted(kept: Filter, table: Table) -> Filter:
    """Return the filter for this table. A study of one site, given a file of one other site, is meant for that site."""
    cases = table.labelled(kept.column)[: len(table) - len(table.not_cases)]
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
        joins=tuple(replace(each, columns=tuple(map(moved, each.columns))) for each in table.joins),
    )
    return replace(earlier, study=earlier.study.with_table(renamed, moved))


def with_values_placed(
    question: Accuracy, column: str | None, positive: Sequence[str], negative: Sequence[str], left_out: Sequence[str]
) -> Accuracy:
    """Return the question with these new values placed, in every finding of that truth column or of any."""

    def placed(finding: Finding) -> Finding:
        truth = finding.truth
        concerned = truth and truth.known is not None and column in (None, truth.column)
        return replace(finding, truth=truth.placing(positive, negative, left_out)) if truth and concerned else finding

    return question.with_each(placed)
