"""A study as one file: a zip of JSON and plain arrays, with only the columns in use. docs/files.md describes it.

The JSON is the study's own types, so a field that is added with a default needs no new format.
"""

import io
import json
import operator
import re
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from medeval_gui import __version__
from medeval_gui.problems import Problem, Progress, no_progress, within
from medeval_gui.study import format_1, format_2
from medeval_gui.study.data_notices import unused_count_column
from medeval_gui.study.old_orders import with_unranked_set_aside
from medeval_gui.study.question import Accuracy, AnalysisSettings
from medeval_gui.study.recipe import Recipe
from medeval_gui.study.report_settings import ReportSettings
from medeval_gui.study.study import Earlier, Study
from medeval_gui.tables import limits
from medeval_gui.tables.cells.column import Cells, as_cells, end_to_end
from medeval_gui.tables.ledger import FileRead, Outcome, Step
from medeval_gui.tables.overlap import id_columns
from medeval_gui.tables.read.files import read_file, shown_name
from medeval_gui.tables.reasons import GAPS
from medeval_gui.tables.steps.join import Join, id_columns_of
from medeval_gui.tables.table import BLOCK, OF_THE_STACK, Gaps, Table

FORMAT = 3
SUFFIX = ".medeval"
_DAMAGED_BYTES = (msgspec.MsgspecError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)
_DAMAGE = (*_DAMAGED_BYTES, LookupError, TypeError, ValueError, AttributeError, OverflowError)


@dataclass(frozen=True)
class _StoredColumn:
    name: str
    value_labels: dict[str, str]
    gaps: str | None = None
    """The entry that says why steps left some of its cells empty."""


@dataclass(frozen=True)
class _StoredTable:
    rows: int
    columns: list[_StoredColumn]
    outcomes: tuple[Outcome, ...]
    not_cases: tuple[int, ...]
    repeated_id: str | None
    count_column: str | None = None
    has_hidden: bool = False
    stacked: tuple[FileRead, ...] = ()


@dataclass(frozen=True)
class _Stored:
    """A study or, with the last three fields, an earlier one."""

    recipe: Recipe
    question: Accuracy
    report: ReportSettings
    table: _StoredTable
    name: str = ""
    paths: tuple[Path, ...] = ()
    returning: Sequence[int] = ()


def is_study(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def study_bytes(study: Study, repeated_id: str | None, progress: Progress = no_progress) -> bytes:
    """Return the file. `repeated_id` names a column that is warned of, so that the warning outlives the column."""
    table, patients = study.table, study.recipe.patients
    patient = table.find(patients.column) if patients else None
    shared = [id_columns(table, earlier.study.table, patient) for earlier in study.earlier]
    warned = replace(table, repeated_id=repeated_id, count_column=unused_count_column(study.basis(0)))
    packed, steps, before = io.BytesIO(), 1 + len(shared), []
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        ids = [name for names in shared for name in names]
        stored = _write(archive, "", replace(study, table=warned), ids, within(progress, 0, steps))
        for index, earlier in enumerate(study.earlier):
            own = _write(archive, f"earlier/{index}/", earlier.study, shared[index], within(progress, index + 1, steps))
            returning = [] if earlier.returning is None else np.flatnonzero(earlier.returning).tolist()
            before.append(replace(own, name=earlier.name, paths=earlier.paths, returning=returning))
        described = {"format": FORMAT, "program": __version__, **_entry(stored), "earlier": list(map(_entry, before))}
        text = json.dumps(described, indent=1, ensure_ascii=False, allow_nan=False)
        archive.writestr("study.json", text.encode(errors="replace"))  # a path's bytes need not be text
        _check_size(archive)  # never write what could not be opened again
    return packed.getvalue()


def read_study(path: Path, kinds: Sequence[type[AnalysisSettings]], progress: Progress = no_progress) -> Study:
    """Return the study in this file, of any format. `kinds` are the settings of all analyses."""
    data, name, is_newer = read_file(path), shown_name(path), False

    def as_it_was(study: Study) -> Study:
        return study if is_current else with_unranked_set_aside(study)

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_size(archive)
            described = msgspec.json.decode(archive.read("study.json"))
            if described["format"] > FORMAT:
                raise Problem("study_newer", file=name)
            is_newer = _version(described["program"]) > _version(__version__)
            is_current = described["format"] == FORMAT
            if not is_current:
                described = format_2.migrated(described if described["format"] == 2 else format_1.migrated(described))
            earlier = []
            for index, entry in enumerate(described["earlier"]):
                stored = _decoded(entry, kinds, whole=is_current)
                study = as_it_was(_study(archive, f"earlier/{index}/", stored, progress))
                returning = np.isin(np.arange(len(study.table)), stored.returning) if stored.returning else None
                earlier.append(Earlier(stored.name, study, stored.paths, returning))
            study = as_it_was(_study(archive, "", _decoded(described, kinds, whole=is_current), progress))
            return replace(study, earlier=tuple(earlier))
    except _DAMAGE:
        raise Problem("study_newer" if is_newer else "study_damaged", file=name) from None


def _write(archive: zipfile.ZipFile, folder: str, study: Study, ids: Sequence[str], progress: Progress) -> _Stored:
    """Write the study's arrays, with the columns that have a role and these ids, and return the rest of it."""
    table = study.table
    if not (used := {*map(table.find, study.columns()), *ids, *id_columns_of(table)} & table.columns.keys()):
        raise Problem("truth_not_chosen")
    names = [name for name in table.columns if name in used or (table.stacked and name in OF_THE_STACK)]
    archive.writestr(f"{folder}row_numbers.bin", table.row_numbers.astype("<i4").tobytes())
    if table.hidden is not None:
        archive.writestr(f"{folder}hidden.bin", table.hidden.tobytes())
    if table.file_of_row is not None:
        archive.writestr(f"{folder}files.bin", table.file_of_row.astype("<i4").tobytes())
    gaps = {name: f"gaps/{index}.bin" for index, name in enumerate(names) if name in table.column_gaps}
    for name, place in gaps.items():
        archive.writestr(folder + place, table.column_gaps[name].tobytes())
    for index, name in enumerate(names):
        with archive.open(f"{folder}columns/{index}.jsonl", "w", force_zip64=True) as entry:
            for start in range(0, len(table), BLOCK):
                progress((index + start / len(table)) / len(names))
                entry.write(msgspec.json.encode(table.columns[name][start : start + BLOCK].tolist()) + b"\n")
    columns = [_StoredColumn(name, dict(table.value_labels.get(name, {})), gaps.get(name)) for name in names]
    described = _StoredTable(len(table), columns, table.outcomes, table.not_cases, table.repeated_id)
    described = replace(
        described, count_column=table.count_column, has_hidden=table.hidden is not None, stacked=table.stacked
    )
    return _Stored(study.recipe, study.question, study.report, described)


def _decoded(entry: dict[str, Any], kinds: Sequence[type[AnalysisSettings]], *, whole: bool) -> _Stored:
    """Return the entry with every type checked. If `whole`, a choice that this program does not know is an error."""
    bare = entry | {"question": entry["question"] | {"analyses": []}}
    stored = msgspec.convert(bare, _Stored, dec_hook=lambda kind, text: kind(text))
    settings = [msgspec.convert(each, reduce(operator.or_, kinds)) for each in entry["question"]["analyses"]]
    question = structs.replace(stored.question, analyses=tuple(settings))
    known = _plain(replace(stored, question=question))
    if whole and any(_has_more(entry[part], known[part]) for part in ("recipe", "question", "report", "table")):
        raise ValueError
    return replace(stored, question=question.with_settings().with_findings(question.findings))


def _has_more(written: Any, known: Any) -> bool:
    """Return whether the file sets anything that reading it has dropped."""
    if isinstance(written, dict):
        return any(_has_more(part, known[key]) if key in known else part for key, part in written.items())
    return isinstance(written, list) and any(map(_has_more, written, known))


def _study(archive: zipfile.ZipFile, folder: str, stored: _Stored, progress: Progress) -> Study:
    described, recipe = stored.table, stored.recipe
    rows, count, not_cases = described.rows, len(described.columns), described.not_cases
    limits.check_shape(rows, count)
    if rows < 1 or not count or not_cases != tuple(range(rows)[rows - len(not_cases) :]):
        raise ValueError

    def array(entry: str, kind: str) -> NDArray[Any]:
        return np.frombuffer(archive.read(folder + entry), kind).reshape(rows)

    def cells(index: int) -> Cells:
        blocks, done = [], 0
        with archive.open(f"{folder}columns/{index}.jsonl") as entry:
            for line in entry:
                progress((index + done / rows) / count)
                blocks.append(as_cells(msgspec.json.decode(line, type=list[str])))
                if (done := done + len(blocks[-1])) > rows:
                    break
        if done != rows:
            raise ValueError
        return end_to_end(blocks)

    def gaps(entry: str) -> Gaps:
        if not np.isin(found := array(entry, "i1"), (0, *GAPS)).all():
            raise ValueError
        return found

    _check_outcomes(recipe.steps, described.outcomes)
    file_of_row = array("files.bin", "<i4").astype(np.int64) if described.stacked else None
    if file_of_row is not None and not 0 <= file_of_row.min() <= file_of_row.max() < len(described.stacked):
        raise ValueError
    table = Table(
        recipe.source,
        {column.name: cells(index) for index, column in enumerate(described.columns)},
        array("row_numbers.bin", "<i4").astype(np.int64),
        not_cases,
        {column.name: column.value_labels for column in described.columns if column.value_labels},
        partial=True,
        repeated_id=described.repeated_id,
        hidden=array("hidden.bin", "i1") != 0 if described.has_hidden else None,
        count_column=described.count_column,
        column_gaps={column.name: gaps(column.gaps) for column in described.columns if column.gaps},
        stacked=described.stacked,
        file_of_row=file_of_row,
        steps=recipe.steps,
        outcomes=described.outcomes,
    )
    return Study(recipe, stored.question, stored.report, table)


def _check_outcomes(steps: Sequence[Step], outcomes: Sequence[Outcome]) -> None:
    """Raise a `ValueError` unless each step has its outcome, and each join its files."""
    for step, outcome in zip(steps, outcomes, strict=True):
        if isinstance(step, Join) != bool(outcome.added and outcome.added.files):
            raise ValueError
        if step.kind in ("join", "spread") and any(len(columns) != 1 for columns in outcome.made.values()):
            raise ValueError
        if isinstance(step, Join) and outcome.added:
            _check_outcomes(step.steps, outcome.added.outcomes)


def _plain(value: object) -> Any:
    """Return the value as JSON's types. Paths and names are text."""
    return msgspec.to_builtins(value, enc_hook=str, order="deterministic")


def _entry(stored: _Stored) -> Any:
    """Return the same, with the mappings of steps left in their order, in which a report lists their columns."""
    entry = _plain(stored)
    entry["recipe"]["steps"] = msgspec.to_builtins(stored.recipe.steps, enc_hook=str)
    entry["table"]["outcomes"] = msgspec.to_builtins(stored.table.outcomes, enc_hook=str)
    return entry


def _version(text: str) -> list[int]:
    return list(map(int, re.findall(r"\d+", text)))


def _check_size(archive: zipfile.ZipFile) -> None:
    if sum(entry.file_size for entry in archive.infolist()) > limits.UNPACKED_BYTES:
        raise Problem("study_too_large", limit=limits.UNPACKED_BYTES // 1024**3)
