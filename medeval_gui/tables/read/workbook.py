"""Workbooks (xlsx, xls, ods) and the files of SPSS, Stata and SAS, read by a child process.

The reader holds the interpreter's lock while it works, and aborts its process when a stray cell
makes a sheet too large. A child can be capped and cancelled, and takes nothing down with it.
"""

import contextlib
import functools
import io
import json
import os
import queue
import subprocess
import sys
import threading
import zipfile
from collections.abc import Generator, Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import numpy as np

from medeval_gui.problems import Problem, Progress
from medeval_gui.stats.ranking import Integers
from medeval_gui.tables import limits
from medeval_gui.tables.cells.column import as_cells
from medeval_gui.tables.cells.value_labels import replace_their_codes
from medeval_gui.tables.read import workbook_reader
from medeval_gui.tables.read.assemble import assemble, assemble_named
from medeval_gui.tables.read.sheet_layout import Span, hidden_spans, ods_merges, uncalculated_cells
from medeval_gui.tables.read.signatures import package_of
from medeval_gui.tables.read.uncalculated import Batches, marked, without_marks
from medeval_gui.tables.table import Source, Table

_ROOT = str(Path(__file__).parents[3])
"""The folder that holds the package."""


def read_workbook(data: bytes, source: Source, progress: Progress) -> Table:
    _check_unpacked_size(data, source)

    @functools.cache
    def layout(place: int) -> tuple[list[Span], dict[int, Integers]]:
        return hidden_spans(data, place, source.name, progress), uncalculated_cells(data, place, source.name, progress)

    with contextlib.closing(_messages(data, source, progress)) as messages:
        while "opening" in (head := next(messages)):
            layout(head["opening"])  # while the child reads the cells
        limits.check_shape(head["cases"], 1)
        spans, formulas = layout(head["place"])
        source = replace(source, encoding=None, sheet=head["sheet"], sheets=tuple(head["sheets"]))
        source, batches = replace(source, hidden_sheets=tuple(head["hidden"])), _batches(messages, progress)
        table = without_marks(assemble(marked(batches, formulas), source)) if formulas else assemble(batches, source)
    return _with_hidden(table, spans)


def read_statistics(data: bytes, source: Source, progress: Progress) -> Table:
    """Return the table of an SPSS, Stata or SAS file."""
    with contextlib.closing(_messages(data, source, progress)) as messages:
        head = next(messages)
        table = assemble_named(_batches(messages, progress), replace(source, encoding=head["encoding"]))
    weight = head["weight"]
    weighs = weight in table.columns and not table.columns[weight].that_are(["1"]).all()
    table = replace(table, value_labels=head["labels"], count_column=weight if weighs else None)
    for name, labels in head["labels"].items():
        if name in table.columns and replace_their_codes(labels):
            table = table.with_column(name, table.labelled(name))
    return table


def _batches(messages: Iterator[dict[str, Any]], progress: Progress) -> Batches:
    for message in messages:
        if message["share"] is None:
            return
        progress(message["share"])
        yield tuple(map(as_cells, message["columns"]))


def _with_hidden(table: Table, spans: list[Span]) -> Table:
    """Return the table with its rows in these spans marked as hidden. A title or a total may be hidden unremarked."""
    hidden = np.zeros(len(table), bool)
    for first, last in spans:
        hidden[table.row_numbers.searchsorted(first) : table.row_numbers.searchsorted(last, "right")] = True
    hidden[list(table.not_cases)] = False
    count = int(np.count_nonzero(hidden))
    return replace(table, source=replace(table.source, hidden_rows=count), hidden=hidden if count else None)


def _check_unpacked_size(data: bytes, source: Source) -> None:
    if data.startswith(b"PK"):
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                size = sum(entry.file_size for entry in archive.infolist())
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            raise Problem("workbook_damaged", file=source.name) from None
        if size > limits.UNPACKED_BYTES:
            raise Problem("workbook_too_large", file=source.name)


def _messages(data: bytes, source: Source, progress: Progress) -> Generator[dict[str, Any], None, None]:
    lines: queue.Queue[bytes] = queue.Queue(maxsize=8)
    wanted = {"sheet": source.sheet, "encoding": source.encoding, "memory": limits.READER_MEMORY}
    request = json.dumps(wanted | {"merges": ods_merges(data, source.name, progress)}).encode() + b"\n"
    with subprocess.Popen(
        _command(),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=_environment(),
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as child:
        pump = threading.Thread(target=_pump, args=(child.stdin, child.stdout, request + data, lines))
        pump.start()
        try:
            while True:
                try:
                    line = lines.get(timeout=0.1)
                except queue.Empty:
                    progress(0.0)
                    continue
                if not line.endswith(b"\n"):  # it died, and a sheet read in part must not pass for whole
                    package = package_of(data)
                    raise Problem(package.problem if package else "workbook_too_large", file=source.name)
                message = json.loads(line)
                if "problem" in message:
                    raise Problem(message.pop("problem"), file=source.name, **message)
                yield message
        finally:
            child.kill()
            while pump.is_alive():
                with contextlib.suppress(queue.Empty):
                    lines.get(timeout=0.01)


def _pump(to_child: IO[bytes], from_child: IO[bytes], request: bytes, lines: "queue.Queue[bytes]") -> None:
    with contextlib.suppress(OSError), to_child:
        to_child.write(request)
    for line in from_child:
        lines.put(line)
    lines.put(b"")


def _environment() -> dict[str, str]:
    """Return one in which the child finds this very package, and starts no threads that count against its cap."""
    folders = os.pathsep.join(filter(None, (_ROOT, os.environ.get("PYTHONPATH"))))
    return os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": folders}


def _command() -> list[str]:
    if getattr(sys, "frozen", False):
        return [sys.executable, workbook_reader.ARGUMENT]
    return [sys.executable, "-P", "-m", workbook_reader.__name__]  # -P keeps the user's folder off the path
