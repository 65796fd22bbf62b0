"""A study as one file: a zip of JSON and plain arrays, with only the columns in use. docs/files.md describes it.

The JSON is the study's own types, so a field that is added with a default needs no new format.
"""

import contextlib
import io
import json
import operator
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from functools import reduce
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from msgspec import structs

from medeval_gui import __version__
from medeval_gui.problems import Problem, Progress, no_progress, within
from medeval_gui.study import format_1, format_2
from medeval_gui.study.data_notices import unused_count_column
from medeval_gui.study.old_answers import with_old_answers
from medeval_gui.study.question import Accuracy, AnalysisSettings
from medeval_gui.study.raters import consensus_panels
from medeval_gui.study.recipe import Recipe
from medeval_gui.study.report_settings import ReportSettings
from medeval_gui.study.review.columns import made_columns
from medeval_gui.study.saved_table import StoredTable, stored_table, write_table
from medeval_gui.study.study import Earlier, Study
from medeval_gui.tables import limits
from medeval_gui.tables.cells.column import as_cells
from medeval_gui.tables.overlap import exam_id_in_two_files, id_columns
from medeval_gui.tables.read.files import read_file, shown_name
from medeval_gui.tables.roles.reader_layout import rows_of_reads
from medeval_gui.tables.steps.aside import rows_set_aside
from medeval_gui.tables.steps.join import AnyStep, id_columns_of
from medeval_gui.tables.steps.running import steps_of
from medeval_gui.tables.table import FILE, OF_THE_STACK, Source, Table

FORMAT = 3
SUFFIX = ".medeval"
OTHER_KINDS = ("monitoring", "readers", "classes")
_DAMAGED_BYTES = (msgspec.MsgspecError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)
_DAMAGE = (*_DAMAGED_BYTES, LookupError, TypeError, ValueError, AttributeError, OverflowError)
_Kinds = Sequence[type[AnalysisSettings]] | None


@dataclass(frozen=True)
class _Waiting:
    """A table that is not used yet. Only its files and steps are kept."""

    source: Source
    steps: tuple[AnyStep, ...]
    table: StoredTable


@dataclass(frozen=True)
class _Stored:
    """A study or, with the last three fields, an earlier one."""

    recipe: Recipe
    question: Accuracy
    report: ReportSettings
    table: StoredTable
    waiting: tuple[_Waiting, ...] = ()
    name: str = ""
    paths: tuple[Path, ...] = ()
    returning: Sequence[int] = ()


def is_study(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def is_monitoring(path: Path) -> bool:
    return kind_of(path) == "monitoring"


def kind_of(path: Path) -> str | None:
    """Return the tag of a saved study's question, by its description alone."""
    with contextlib.suppress(Problem, *_DAMAGE):
        if is_study(path) and path.is_file():
            with zipfile.ZipFile(path) as archive:
                check_size(archive)
                return str(msgspec.json.decode(archive.read("study.json"))["question"]["kind"])
    return None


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
        write_description(archive, entry_of(stored) | {"earlier": list(map(entry_of, before))})
        check_size(archive)  # never write what could not be opened again
    return packed.getvalue()


def write_description(archive: zipfile.ZipFile, entry: dict[str, Any]) -> None:
    described = {"format": FORMAT, "program": __version__, **entry}
    text = json.dumps(described, indent=1, ensure_ascii=False, allow_nan=False)
    archive.writestr("study.json", text.encode(errors="replace"))  # a path's bytes need not be text


@contextlib.contextmanager
def opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, Any]]:
    """Yield a study's zip and its description. Any damage that shows meanwhile is raised as a `Problem`."""
    data, name, is_newer = read_file(path), shown_name(path), False
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_size(archive)
            described = msgspec.json.decode(archive.read("study.json"))
            if described["format"] > FORMAT:
                raise Problem("study_newer", file=name)
            is_newer = _version(described["program"]) > _version(__version__)
            yield archive, described
    except _DAMAGE:
        raise Problem("study_newer" if is_newer else "study_damaged", file=name) from None


def read_study(path: Path, kinds: _Kinds, progress: Progress = no_progress) -> Study:
    """Return the study in this file, of any format. `kinds` are the settings of all analyses, or `None` for none."""

    def as_it_was(study: Study) -> Study:
        return study if is_current else with_old_answers(study)

    with opened(path) as (archive, described):
        if described["format"] == FORMAT and (kind := described["question"].get("kind")) in OTHER_KINDS:
            raise Problem(f"study_is_{kind}", file=shown_name(path))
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


def _write(archive: zipfile.ZipFile, folder: str, study: Study, ids: Sequence[str], progress: Progress) -> _Stored:
    """Write the study's arrays, with the columns that have a role and these ids, and return the rest of it."""
    table = study.table
    used = {*map(table.find, study.columns()), *ids, *id_columns_of(table), exam_id_in_two_files(table)}
    used |= {name for panel in consensus_panels(table) for name in panel.raters.columns}
    used |= set(astuple(reads) if (reads := rows_of_reads(table)) else ())  # so that the warning outlives the files
    used |= set(table.columns if table.source.monitoring else ())  # no file could give them back
    names = [name for name in table.columns if name in used or (table.stacked and name in OF_THE_STACK)]
    if not (names or table.steps or study.waiting):
        raise Problem("truth_not_chosen")
    if not names:
        table, names = _with_its_file(table), [FILE]
    evaluated = list(dict.fromkeys(map(table.find, study.question.truths_and_scores())))
    described = write_table(archive, folder, replace(table, aside=rows_set_aside(table, evaluated)), names, progress)
    waiting = (
        _Waiting(
            each.source,
            steps_of(each),
            write_table(archive, f"waiting/{at}/", _with_its_file(each), [FILE], no_progress),
        )
        for at, each in enumerate(study.waiting)
    )
    return _Stored(study.recipe, study.question, study.report, described, tuple(waiting))


def _with_its_file(table: Table) -> Table:
    """Return a table of which no column is in use yet, with one that can be stored in their place."""
    return table.with_column(FILE, as_cells([table.name])[np.zeros(len(table), np.int64)])


def _decoded(entry: dict[str, Any], kinds: _Kinds, *, whole: bool) -> _Stored:
    """Return the entry with every type checked. If `whole`, a choice that this program does not know is an error."""
    bare = entry | {"question": entry["question"] | {"analyses": []}}
    stored = msgspec.convert(bare, _Stored, dec_hook=lambda kind, text: kind(text))
    entry = entry if kinds else bare
    settings = [msgspec.convert(each, reduce(operator.or_, kinds or ())) for each in entry["question"]["analyses"]]
    question = structs.replace(stored.question, analyses=tuple(settings))
    known = plain(replace(stored, question=question))
    if whole and any(has_more(entry[part], known[part]) for part in ("recipe", "question", "report", "table")):
        raise ValueError
    return replace(stored, question=question.with_settings().with_findings(question.findings))


def has_more(written: Any, known: Any) -> bool:
    """Return whether the file sets anything that reading it has dropped."""
    if isinstance(written, dict):
        return any(has_more(part, known[key]) if key in known else part for key, part in written.items())
    return isinstance(written, list) and any(map(has_more, written, known))


def _study(archive: zipfile.ZipFile, folder: str, stored: _Stored, progress: Progress) -> Study:
    described, recipe = stored.table, stored.recipe
    table = stored_table(archive, folder, described, recipe.source, recipe.steps, progress)
    waiting = (
        stored_table(archive, f"waiting/{at}/", each.table, each.source, each.steps, no_progress)
        for at, each in enumerate(stored.waiting)
    )
    study = Study(recipe, stored.question, stored.report, table, waiting=tuple(waiting))
    if (review := recipe.review) is None:
        return study
    with contextlib.suppress(Problem):
        if review.cases and all(map(table.find, review.columns())):
            return study.on(table.without(made_columns(review)))
    raise ValueError


def plain(value: object) -> Any:
    """Return the value as JSON's types. Paths and names are text."""
    return msgspec.to_builtins(value, enc_hook=str, order="deterministic")


def entry_of(stored: Any) -> Any:
    """Return a stored study so, with its steps' mappings left in the order in which a report lists their columns."""
    entry = plain(stored)
    entry["recipe"]["steps"] = msgspec.to_builtins(stored.recipe.steps, enc_hook=str)
    entry["table"]["outcomes"] = msgspec.to_builtins(stored.table.outcomes, enc_hook=str)
    return entry


def _version(text: str) -> list[int]:
    return list(map(int, re.findall(r"\d+", text)))


def check_size(archive: zipfile.ZipFile) -> None:
    if sum(entry.file_size for entry in archive.infolist()) > limits.UNPACKED_BYTES:
        raise Problem("study_too_large", limit=limits.UNPACKED_BYTES // 1024**3)
