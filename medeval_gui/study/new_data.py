"""Putting new files under a study: its joins, meanings, thresholds and goals stay."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath

import numpy as np

from medeval_gui.problems import Problem, Progress, no_progress
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.study.choices import Choices, Finding, Model
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.study.overview import Overview
from medeval_gui.study.study import Earlier, Study
from medeval_gui.tables.cells.categories import categories, category_key
from medeval_gui.tables.cells.spelling import fold
from medeval_gui.tables.read.files import read_source
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.roles.dates import Dates, read_months
from medeval_gui.tables.roles.filters import Filter
from medeval_gui.tables.roles.truth import pinned
from medeval_gui.tables.steps.join import join_tables
from medeval_gui.tables.table import Source, Table


@dataclass(frozen=True)
class Answers:
    """To what the new files leave open."""

    columns: Mapping[str, str | None] = field(default_factory=dict)
    """The new name of a column; `None` goes without it."""
    ignore_zeros: bool | None = None
    drop_conflicts: bool = False


def read_like(source: Source, earlier: Table, progress: Progress = no_progress) -> Table:
    """Unless a sheet is named, one with the name of the earlier study's comes before the first."""
    table = read_source(source, progress)
    alike = [each.sheet for each in earlier.sources if each.sheet in table.source.sheets]
    if source.sheet is None and alike and table.source.sheet not in alike:
        return read_source(replace(source, sheet=alike[0]), progress)
    return table


def carried(
    done: Overview,
    name: str,
    path: Path | None,
    tables: Sequence[Table],
    answers: Answers,
    progress: Progress = no_progress,
) -> Study:
    """`name` is cited as the thresholds' source, and `path` is the saved file.

    A column that is neither found nor answered for is asked about.
    """
    study = done.study
    name = _own_name(name, study.earlier)
    then = study.choices.with_findings([_pinned(each) for each in done.findings]).with_columns(study.table.find)
    table, names = _joined(study.table, then.columns(), tables, answers, progress)
    findings = [
        replace(
            finding,
            models=tuple(_with_its_threshold(each, index, model, name) for index, model in enumerate(finding.models)),
        )
        for finding, each in zip(then.findings, done.findings, strict=True)
    ]
    now = then.with_findings(findings).with_columns(lambda column: names[column])
    if not (now.truth and now.models):
        raise Problem("nothing_to_carry")
    now = replace(
        now,
        filters=tuple(_fitted(each, table) for each in now.filters),
        details=replace(now.details, sites=""),
        carries_observed_scores=False,
        dates=now.dates and _dates_in(now.dates, table),
    )
    thresholds = [model.threshold for finding in now.findings for model in finding.models]
    sources = {each.source for each in thresholds if isinstance(each, Threshold) and each.origin is Origin.CARRIED}
    paths = (*([path.absolute()] if path else []), *(study.earlier[0].paths if study.earlier else ()))
    returning = np.any([each.cohort.reasons == Reason.RETURNING for each in done.findings], axis=0)
    latest = Earlier(name, replace(study.table, before_join=None), then, paths, returning if returning.any() else None)
    earlier = (latest, *(each for each in study.earlier if each.name in sources))
    return Study(table, now, tuple(_renamed(each, names) for each in earlier))


def _own_name(name: str, older: Sequence[Earlier]) -> str:
    """Each quarter's folder may hold a study of the same name."""
    taken = {each.name for each in older}
    return next(each for each in (name, *(f"{name} ({n + 2})" for n in range(len(taken)))) if each not in taken)


def _pinned(evaluation: Evaluation) -> Finding:
    """What was guessed or left to a default is spelt out, so that a new value is asked about."""
    table, finding = evaluation.table, evaluation.choices.findings[evaluation.choices.place]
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
    value = threshold.value if evaluation.choices.carries_observed_scores else result.printed_threshold
    return replace(model, threshold=Threshold(value, Origin.CARRIED, source))


def _joined(
    old: Table, needed: Sequence[str], tables: Sequence[Table], answers: Answers, progress: Progress
) -> tuple[Table, dict[str, str | None]]:
    """The new table, and the name in it of each column that is needed. One file that has them all needs no join."""

    def find(table: Table, name: str, *others: str) -> str | None:
        """An id may have been renamed in only one of the files that it joins."""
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
    table, *others = _in_their_roles(old, needed, tables)
    names: dict[str, str | None] = {}
    marked: dict[str, str] = {}
    for joined, other in zip(old.joins, others, strict=False):
        join = joined.join
        if join.column is not None and join.other_column is not None:
            ids = find(table, join.column), find(other, join.other_column)
            if ids[0] is None or ids[1] is None:
                raise Problem("join_needs_id", column=join.column)
            names[join.column], join = ids[0], replace(join, column=ids[0], other_column=ids[1])
        zeros = (join.ignore_zeros or None) if answers.ignore_zeros is None else answers.ignore_zeros
        join = replace(join, ignore_zeros=zeros, drop_conflicts=join.drop_conflicts or answers.drop_conflicts)
        table = join_tables(table, other, join, progress)
        marked |= {
            name: bare + _mark(other.source) for name in joined.columns if (bare := _bare(name, joined.source)) != name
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
    """By their columns. Files that those do not tell apart stay in the order in which they were given."""
    if len(tables) == 1:
        return list(tables)
    from scipy.optimize import linear_sum_assignment

    fit = [
        [
            sum(_column(table, _bare(name, source)) is not None for name in part if name in needed)
            + 0.01 * (role == at)
            for at, table in enumerate(tables)
        ]
        for role, (source, part) in enumerate(zip(old.sources, _parts(old), strict=True))
    ]
    return [tables[at] for at in linear_sum_assignment(fit, maximize=True)[1]]


def _parts(table: Table) -> list[Sequence[str]]:
    """The columns that came from each of its files."""
    added = [joined.columns for joined in table.joins]
    return [[name for name in table.columns if not any(name in part for part in added)], *added]


def _mark(source: Source) -> str:
    """What a join adds to a name that is taken."""
    return f" ({PurePath(source.name).stem})"


def _bare(name: str, source: Source) -> str:
    return name.removesuffix(_mark(source))


def _column(table: Table, name: str | None) -> str | None:
    alike = [column for column in table.columns if name and fold(column) == fold(name)]
    return name if name in alike else alike[0] if len(alike) == 1 else None


def _fitted(kept: Filter, table: Table) -> Filter:
    """A study of one site, given a file of one other site, is meant for that site."""
    cases = table.labelled(kept.column)[: len(table) - len(table.not_cases)]
    values = categories(cases).values if kept.values else ()
    other = len(values) == 1 and values[0].key not in map(category_key, kept.values)
    return replace(kept, values=(values[0].label,)) if other else kept


def _dates_in(dates: Dates, table: Table) -> Dates:
    """The earlier answer about the order stands only where the new cells leave the same doubt."""
    try:
        if dates.order:
            read_months(table.columns[dates.column], dates.column, None)
    except Problem:
        return dates
    return replace(dates, order=None)


def _renamed(earlier: Earlier, names: Mapping[str, str | None]) -> Earlier:
    """Names are swapped where the new one is taken, so that no column is lost."""
    moves = {old: new for old, new in names.items() if new and old in earlier.table.columns}
    displaced = [name for name in moves.values() if name in earlier.table.columns and name not in moves]
    moves |= dict(zip(displaced, (name for name in moves if name not in moves.values()), strict=False))
    table = earlier.table

    def moved(name: str) -> str:
        return moves.get(name, name)

    renamed = replace(
        table,
        columns={moved(name): cells for name, cells in table.columns.items()},
        value_labels={moved(name): labels for name, labels in table.value_labels.items()},
        joins=tuple(replace(each, columns=tuple(map(moved, each.columns))) for each in table.joins),
    )
    return replace(earlier, table=renamed, choices=earlier.choices.with_columns(moved))


def with_values_placed(
    choices: Choices, column: str | None, positive: Sequence[str], negative: Sequence[str], left_out: Sequence[str]
) -> Choices:
    """In every finding of that truth column, or of any."""

    def placed(finding: Finding) -> Finding:
        truth = finding.truth
        concerned = truth and truth.known is not None and column in (None, truth.column)
        return replace(finding, truth=truth.placing(positive, negative, left_out)) if truth and concerned else finding

    return choices.with_each(placed)
