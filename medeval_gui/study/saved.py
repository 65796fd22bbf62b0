"""A study as one file: a zip of JSON and plain arrays, with only the columns in use. docs/files.md describes it."""

import io
import json
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from medeval_gui import __version__
from medeval_gui.problems import Problem, Progress, no_progress, within
from medeval_gui.study.choices import Choices
from medeval_gui.study.data_notices import unused_count_column
from medeval_gui.study.stored_choices import Json, choices_from_json, choices_to_json, each, optional, typed
from medeval_gui.study.study import Earlier, Study
from medeval_gui.tables import limits
from medeval_gui.tables.overlap import id_columns
from medeval_gui.tables.read.files import read_file, shown_name
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.table import BLOCK, Cells, Join, Joined, Source, Table, as_cells

FORMAT = 2
SUFFIX = ".medeval"
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
    RuntimeError,
    OverflowError,
    OSError,
)


def is_study(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def columns_in_use(table: Table, choices: Choices, ids: Sequence[str] = ()) -> list[str]:
    used = {*map(table.find, choices.columns()), *ids} | {joined.join.column for joined in table.joins}
    return [name for name in table.columns if name in used]


def study_bytes(study: Study, repeated_id: str | None, progress: Progress = no_progress) -> bytes:
    """`repeated_id` names a column that is warned of, so that the warning outlives the column."""
    table, patients = study.table, study.choices.patients
    shared = [
        id_columns(table, each.table, table.find(patients.column) if patients else None) for each in study.earlier
    ]
    names = columns_in_use(table, study.choices, [name for ids in shared for name in ids])
    if not names:
        raise Problem("truth_not_chosen")
    packed, steps = io.BytesIO(), 1 + len(shared)
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        warned = replace(table, repeated_id=repeated_id, count_column=unused_count_column(study))
        stored = _write_table(archive, "", warned, names, within(progress, 0, steps))
        described = {"format": FORMAT, "program": __version__, **choices_to_json(study.choices), "table": stored}
        described["earlier"] = [
            {
                "name": earlier.name,
                "paths": list(map(str, earlier.paths)),
                "returning": [] if earlier.returning is None else np.flatnonzero(earlier.returning).tolist(),
                **choices_to_json(earlier.choices),
                "table": _write_table(
                    archive,
                    f"earlier/{index}/",
                    earlier.table,
                    columns_in_use(earlier.table, earlier.choices, shared[index]),
                    within(progress, index + 1, steps),
                ),
            }
            for index, earlier in enumerate(study.earlier)
        ]
        archive.writestr("study.json", json.dumps(described, indent=1, allow_nan=False))
        _check_size(archive)  # never write what could not be opened again
    return packed.getvalue()


def _write_table(archive: zipfile.ZipFile, folder: str, table: Table, names: list[str], progress: Progress) -> Json:
    archive.writestr(f"{folder}row_numbers.bin", table.row_numbers.astype("<i4").tobytes())
    if table.hidden is not None:
        archive.writestr(f"{folder}hidden.bin", table.hidden.tobytes())
    for index, joined in enumerate(table.joins):
        archive.writestr(f"{folder}joins/{index}.bin", joined.gaps.tobytes())
    for index, name in enumerate(names):
        with archive.open(f"{folder}columns/{index}.jsonl", "w", force_zip64=True) as entry:
            for start in range(0, len(table), BLOCK):
                progress((index + start / len(table)) / len(names))
                cells = table.columns[name][start : start + BLOCK].tolist()
                entry.write(json.dumps(cells, ensure_ascii=False, separators=(",", ":")).encode() + b"\n")
    return {
        "source": _source_to_json(table.source),
        "rows": len(table),
        "repeated_id": table.repeated_id,
        "count_column": table.count_column,
        "has_hidden": table.hidden is not None,
        "not_cases": table.not_cases,
        "columns": [{"name": name, "value_labels": table.value_labels.get(name, {})} for name in names],
        "joins": [_join_to_json(joined) for joined in table.joins],
    }


def read_study(path: Path, progress: Progress = no_progress) -> Study:
    data, name = read_file(path), shown_name(path)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_size(archive)
            described = json.loads(archive.read("study.json"))
            if typed(int, described["format"]) > FORMAT:
                raise Problem("study_newer", file=name)
            earlier = tuple(
                _earlier(archive, f"earlier/{index}/", stored, progress)
                for index, stored in enumerate(described["earlier"])
            )
            return Study(_table(archive, "", described["table"], progress), choices_from_json(described), earlier)
    except _DAMAGE:
        raise Problem("study_damaged", file=name) from None


def _earlier(archive: zipfile.ZipFile, folder: str, stored: Json, progress: Progress) -> Earlier:
    table, left_out = _table(archive, folder, stored["table"], progress), each(int, stored.get("returning", []))
    returning = np.isin(np.arange(len(table)), left_out) if left_out else None
    paths = tuple(map(Path, each(str, stored["paths"])))
    return Earlier(typed(str, stored["name"]), table, choices_from_json(stored), paths, returning)


def _check_size(archive: zipfile.ZipFile) -> None:
    if sum(entry.file_size for entry in archive.infolist()) > limits.UNPACKED_BYTES:
        raise Problem("study_too_large", limit=limits.UNPACKED_BYTES // 1024**3)


def _table(archive: zipfile.ZipFile, folder: str, stored: Json, progress: Progress) -> Table:
    rows, count = typed(int, stored["rows"]), len(stored["columns"])
    limits.check_shape(rows, count)

    def array(entry: str, kind: str) -> NDArray[Any]:
        return np.frombuffer(archive.read(folder + entry), kind).reshape(rows)

    def cells(index: int) -> Cells:
        blocks, done = [], 0
        with archive.open(f"{folder}columns/{index}.jsonl") as entry:
            for line in entry:
                progress((index + done / rows) / count)
                blocks.append(as_cells(typed(list, json.loads(line))).reshape(-1))
                if (done := done + len(blocks[-1])) > rows:
                    break
        return np.concatenate(blocks).reshape(rows)

    not_cases = each(int, stored["not_cases"])
    if rows < 1 or not count or not_cases != tuple(range(rows)[rows - len(not_cases) :]):
        raise ValueError
    columns = {typed(str, column["name"]): cells(index) for index, column in enumerate(stored["columns"])}
    labels = {
        column["name"]: {code: typed(str, label) for code, label in column["value_labels"].items()}
        for column in stored["columns"]
        if column["value_labels"]
    }
    joins = tuple(_join(joined, array(f"joins/{index}.bin", "i1")) for index, joined in enumerate(stored["joins"]))
    numbers = array("row_numbers.bin", "<i4").astype(np.int64)
    source, repeated = _source(stored["source"]), optional(str, stored["repeated_id"])
    hidden = array("hidden.bin", "i1") != 0 if typed(bool, stored.get("has_hidden", False)) else None
    table = Table(source, columns, numbers, not_cases, labels, joins, partial=True, hidden=hidden)
    return replace(table, repeated_id=repeated, count_column=optional(str, stored.get("count_column")))


def _source_to_json(source: Source) -> Json:
    names = ("name", "sha256", "encoding", "sheet", "sheets", "header_row", "short_rows", "hidden_rows")
    return {name: getattr(source, name) for name in names} | {"path": source.path and str(source.path)}


def _source(stored: Json) -> Source:
    return Source(
        typed(str, stored["name"]),
        typed(str, stored["sha256"]),
        optional(str, stored["encoding"]),
        optional(str, stored["sheet"]),
        each(str, stored["sheets"]),
        optional(int, stored["header_row"]),
        each(int, stored["short_rows"]),
        None if stored["path"] is None else Path(stored["path"]),
        hidden_rows=typed(int, stored.get("hidden_rows", 0)),
    )


def _join_to_json(joined: Joined) -> Json:
    how = {name: getattr(joined.join, name) for name in ("column", "other_column", "ignore_zeros", "drop_conflicts")}
    counts = {"matched": joined.matched, "unused": joined.unused, "disagreeing": joined.disagreeing}
    return {"source": _source_to_json(joined.source), **how, "columns": joined.columns, **counts}


def _join(stored: Json, gaps: NDArray[np.int8]) -> Joined:
    if not np.isin(gaps, (0, Reason.UNMATCHED, Reason.DUPLICATE_ID)).all():
        raise ValueError
    join = Join(
        optional(str, stored["column"]),
        optional(str, stored["other_column"]),
        optional(bool, stored["ignore_zeros"]),
        typed(bool, stored["drop_conflicts"]),
    )
    counts = typed(int, stored["matched"]), typed(int, stored["unused"]), optional(str, stored["disagreeing"])
    return Joined(_source(stored["source"]), join, each(str, stored["columns"]), gaps, *counts)
