"""A table within a saved study: its cells and other arrays as entries of the zip, and the rest as plain data."""

import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from medeval_gui.problems import Problem, Progress, no_progress
from medeval_gui.tables import limits
from medeval_gui.tables.cells.column import Cells, as_cells, end_to_end
from medeval_gui.tables.ledger import FileRead, Outcome, Step
from medeval_gui.tables.reasons import GAPS
from medeval_gui.tables.source import Source
from medeval_gui.tables.steps.join import Join
from medeval_gui.tables.table import BLOCK, Gaps, Table


@dataclass(frozen=True)
class _StoredColumn:
    name: str
    value_labels: dict[str, str]
    gaps: str | None = None
    """The entry that says why steps left some of its cells empty."""


@dataclass(frozen=True)
class StoredTable:
    rows: int
    columns: list[_StoredColumn]
    outcomes: tuple[Outcome, ...]
    not_cases: tuple[int, ...]
    repeated_id: str | None
    count_column: str | None = None
    has_hidden: bool = False
    stacked: tuple[FileRead, ...] = ()
    aside: "StoredTable | None" = None


def write_table(
    archive: zipfile.ZipFile, folder: str, table: Table, names: Sequence[str], progress: Progress
) -> StoredTable:
    """Write these columns and the table's other arrays, and return the rest of it."""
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
    described = StoredTable(len(table), columns, table.outcomes, table.not_cases, table.repeated_id)
    described = replace(
        described, count_column=table.count_column, has_hidden=table.hidden is not None, stacked=table.stacked
    )
    if table.aside is None:
        return described
    return replace(
        described, aside=write_table(archive, f"{folder}aside/", table.aside, list(table.aside.columns), no_progress)
    )


def stored_table(
    archive: zipfile.ZipFile,
    folder: str,
    described: StoredTable,
    source: Source,
    steps: tuple[Step, ...],
    progress: Progress,
) -> Table:
    """Return the table. Whatever does not fit together raises a `ValueError`."""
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

    check_outcomes(steps, described.outcomes)
    aside = described.aside if described.aside and described.aside.columns else None  # no truth or score was chosen
    file_of_row = array("files.bin", "<i4").astype(np.int64) if described.stacked else None
    if file_of_row is not None and not 0 <= file_of_row.min() <= file_of_row.max() < len(described.stacked):
        raise ValueError
    return Table(
        source,
        {column.name: cells(index) for index, column in enumerate(described.columns)},
        array("row_numbers.bin", "<i4").astype(np.int64),
        not_cases,
        {column.name: column.value_labels for column in described.columns if column.value_labels},
        partial=bool(source.monitoring is None or steps or described.stacked),
        repeated_id=described.repeated_id,
        hidden=array("hidden.bin", "i1") != 0 if described.has_hidden else None,
        count_column=described.count_column,
        column_gaps={column.name: gaps(column.gaps) for column in described.columns if column.gaps},
        stacked=described.stacked,
        file_of_row=file_of_row,
        steps=steps,
        outcomes=described.outcomes,
        aside=None if aside is None else stored_table(archive, f"{folder}aside/", aside, source, (), no_progress),
    )


def check_columns(table: Table, names: Iterable[str]) -> None:
    """Raise a `ValueError` unless it has all these. A study is saved with every column that has a role."""
    try:
        for name in names:
            table.find(name)
    except Problem:
        raise ValueError from None


def check_outcomes(steps: Sequence[Step], outcomes: Sequence[Outcome]) -> None:
    """Raise a `ValueError` unless each step has its outcome, and each join its files."""
    for step, outcome in zip(steps, outcomes, strict=True):
        if isinstance(step, Join) != bool(outcome.added and outcome.added.files):
            raise ValueError
        if step.kind in ("join", "spread") and any(len(columns) != 1 for columns in outcome.made.values()):
            raise ValueError
        if isinstance(step, Join) and outcome.added:
            check_outcomes(step.steps, outcome.added.outcomes)
