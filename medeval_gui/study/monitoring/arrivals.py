"""New files: which of them are known, reading the others, and telling which kind each is."""

import contextlib
import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from medeval_gui.problems import Problem, Progress, within
from medeval_gui.study.inputs import sources_of
from medeval_gui.study.monitoring.answers import AddAnswers
from medeval_gui.study.monitoring.parts import (
    Part,
    column_for,
    joins_in,
    parts_of,
    respelled,
    score_columns,
    vital_columns,
)
from medeval_gui.study.monitoring.study import MonitoringStudy
from medeval_gui.study.monitoring.truth_lists import as_list
from medeval_gui.study.new_table import read_as
from medeval_gui.study.restoring import file_digest
from medeval_gui.tables.cells.column import as_cells
from medeval_gui.tables.cells.spelling import fold
from medeval_gui.tables.read.files import bytes_of
from medeval_gui.tables.read.many import ALL_SHEETS
from medeval_gui.tables.read.places import name_letters
from medeval_gui.tables.read.stack import Stacking, folded_columns, stacked
from medeval_gui.tables.source import Source
from medeval_gui.tables.steps.editing import Place
from medeval_gui.tables.table import FILE, SHEET, Table

_OF_A_SAMPLE = r"^S-[0-9A-F]{8}-[0-9A-F]{4}$"
"""The code in each row of a reviewer's workbook, whose answers would be wrong without their weights."""
_NO_TABLE = ("not_a_table", "web_page", "encoding_unknown", "row_too_long", "quote_unbalanced")


@dataclass
class Arrivals:
    tables: dict[Place, Table] = field(default_factory=dict)
    """The files of each part, stacked."""
    finished: list[Table] = field(default_factory=list)
    """Files that already have the columns which the steps would make."""
    lists: list[Table] = field(default_factory=list)
    """Files with ids and truths alone."""
    sources: list[Source] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    without: set[str] = field(default_factory=set)


def unknown_sources(study: MonitoringStudy, paths: Sequence[Path], answers: AddAnswers) -> list[Source]:
    """Return the files that the study has not had, each once. No file is parsed for that."""
    unfinished, found = set(study.layout.unfinished), dict[str, Source]()
    known = {(each.sha256, each.sheet) for addition in study.additions for each in addition.files}
    known |= {(digest, sheet) for digest, _ in known for sheet in (None, ALL_SHEETS)}
    for source in sources_of(paths, answers):
        digest = file_digest(source.path) if source.path and not source.member else None
        digest = digest or hashlib.sha256(bytes_of(source)).hexdigest()
        if digest in unfinished or (digest, source.sheet) not in known:
            found.setdefault(digest, source)
    return list(found.values())


def arrivals_of(
    study: MonitoringStudy, sources: Sequence[Source], named: Collection[Path], answers: AddAnswers, progress: Progress
) -> Arrivals:
    """Return the files by their kind. One of no kind is refused if it was `named`, and passed over in a folder."""
    parts, found, own = parts_of(study), Arrivals(), dict[Place, list[Table]]()
    series = {name_letters(file.source.name) for part in parts for file in part.ledger.files}
    left_out = {each.source.sha256 for each in answers.replies.copies}
    for at, source in enumerate(sources):
        is_named = source.path in named and not source.member
        is_meant = is_named or name_letters(source.name) in series
        try:
            tables = _read(study, source, within(progress, at, len(sources)))
        except Problem as problem:
            is_other = problem.code in _NO_TABLE or source.name.lower().endswith((".json", ".txt"))
            if is_named or not (problem.code == "no_rows" or (is_other and not is_meant)):
                problem.subject = source.name if len(sources) > 1 and "file" not in problem.details else ""
                raise
            found.passed_over.append(source.name)
            continue
        for table in (each.without_totals() for each in tables if each.source.sha256 not in left_out):
            if _take(study, parts, table, answers, found, own, is_meant=is_meant):
                found.sources.append(table.source)
            elif is_meant:
                raise Problem("file_fits_nothing", file=table.name, copy=table)
            else:
                found.passed_over.append(source.name)
    found.tables = {place: _stacked(tables) for place, tables in own.items()}
    return found


def _read(study: MonitoringStudy, source: Source, progress: Progress) -> list[Table]:
    """Return the file's tables, with the sheets and, where none is found, the encoding of the study's first files."""
    earlier = [file.source for ledger in study.layout.ledger.walk() for file in ledger.files]
    try:
        return read_as([source], earlier, progress)
    except Problem as problem:
        for encoding in {each.encoding for each in earlier} if problem.code == "encoding_unknown" else ():
            with contextlib.suppress(Problem):
                return read_as([replace(source, encoding=encoding)], earlier, progress)
        raise


def _take(
    study: MonitoringStudy,
    parts: Sequence[Part],
    table: Table,
    answers: AddAnswers,
    found: Arrivals,
    own: dict[Place, list[Table]],
    *,
    is_meant: bool,
) -> bool:
    """Put the table with those of its kind, and return whether it has one. A column that it lacks is asked about."""

    def has(name: str) -> bool:
        return column_for(table, name, study) is not None

    if any(cells[:1].matching(_OF_A_SAMPLE).all() for cells in table.columns.values()):
        if is_meant:
            raise Problem("workbook_of_reviewer", file=table.name)
        return False
    fits = sorted(((_fit(study, at, part, table), at) for at, part in enumerate(parts)), reverse=True)
    (is_whole, share, likeness, same_name), part = fits[0][0], parts[fits[0][1]]
    lacking = sorted(name for name in part.read & part.vital if not has(name))
    is_alike = likeness >= 2 / 3
    if lacking and study.recipe.steps and all(map(has, vital := vital_columns(study))):
        found.finished.append(respelled(table, vital, study))
        return True
    has_score = any(map(has, (*score_columns(study), *(name for each in parts for name in each.scores))))
    may_ask = is_meant and not (is_alike or same_name) and share <= 0.5
    listed = None if is_whole or has_score else as_list(study, parts[0], table, is_alike=is_alike, may_ask=may_ask)
    if listed:
        found.lists.append(listed)
        return True
    if not (is_whole or is_alike or share > 0.5 or (is_meant and (share or same_name))):
        return False
    if len(fits) > 1 and fits[0][0] == fits[1][0]:
        names = [parts[at].ledger.name for fit, at in reversed(fits) if fit == fits[0][0]]
        raise Problem("file_kind_unclear", file=table.name, files=names)
    if not (is_whole or lacking or part.read & part.vital - _keys(study, part)):
        lacking = sorted(name for name in part.truths if not has(name))[:1]  # all that this kind of file is for
    for name in sorted(lacking, key=lambda name: name not in part.scores):
        if name not in study.layout.without and answers.columns.get(name, name):
            raise Problem("column_missing", column=name, columns=list(table.columns), file=table.name)
    found.without.update(lacking)
    own.setdefault(part.place, []).append(_with_its_file(respelled(table, part.read, study), part))
    return True


def _keys(study: MonitoringStudy, part: Part) -> set[str]:
    return set(joins_in(study)[part.place[0]].their_columns()) if len(part.place) == 1 else set()


def _fit(study: MonitoringStudy, at: int, part: Part, table: Table) -> tuple[bool, float, float, bool]:
    """Return whether it has all that the part must bring, its share of that part's columns, and its likeness."""
    held = {name for name in part.read if column_for(table, name, study)}
    needed = part.read & part.vital
    is_whole = needed <= held and (bool(held - _keys(study, part)) or held == part.read)
    header, names = set(map(fold, study.layout.headers[at] or part.read)), folded_columns(table)
    likeness = len(header & names) / max(len(header), len(names))
    same_name = name_letters(table.source.name) in {name_letters(file.source.name) for file in part.ledger.files}
    return is_whole, len(held) / max(len(part.read), 1), likeness, same_name


def _with_its_file(table: Table, part: Part) -> Table:
    """Return the table with the columns of a stack, where they are used, though it may be the only file."""
    for name, text in ((FILE, table.source.name), (SHEET, table.source.sheet or "")):
        if name in part.used:
            table = table.with_column(name, as_cells([text] * len(table)))
    return table


def _stacked(tables: list[Table]) -> Table:
    """Return them as one table, without any that is another saved again."""
    while True:
        try:
            return stacked(tables, Stacking(any_may_lack=True))
        except Problem as problem:
            if problem.code != "file_twice":
                raise
            tables = [each for each in tables if each is not problem.details["copy"]]
