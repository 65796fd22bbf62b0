"""Cases or thresholds as a workbook or a CSV file. No cell becomes a formula, and no id loses its zeros."""

import csv
import io
import itertools
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from medeval_gui.analysis.result import ModelResult
from medeval_gui.export.workbook import workbook_bytes
from medeval_gui.present import threshold_table
from medeval_gui.present.cases import column_texts, headings
from medeval_gui.present.wording import Wording
from medeval_gui.problems import Problem, Progress, no_progress
from medeval_gui.study.cases import Cases

_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,10})(\.[0-9]+)?([eE][-+]?[0-9]{1,2})?")
_SHEET_ROWS, _SHEET_CELLS = 1_048_575, 6_000_000
_STEP = 2_000


def case_list_bytes(cases: Cases, path: Path, say: Wording, progress: Progress = no_progress) -> bytes:
    return _list_bytes(_rows(cases, say, progress), len(cases.rows), len(cases.columns) + 2, path)


def threshold_list_bytes(model: ModelResult, path: Path, say: Wording, progress: Progress = no_progress) -> bytes:
    head, count = threshold_table.headings(model, say), len(model.scored.ranking.values) + 1

    def rows() -> Iterator[Sequence[str]]:
        yield head
        for cut in range(count):
            progress(cut / count)
            yield threshold_table.row_texts(model, cut, say, rounded=False)

    return _list_bytes(rows(), count, len(head), path)


def _list_bytes(rows: Iterator[Sequence[str]], count: int, width: int, path: Path) -> bytes:
    """In the format that the path's extension names."""
    if path.suffix.lower() == ".csv":
        return _csv(rows)
    if path.suffix.lower() != ".xlsx":
        raise Problem("list_format", file=path.name)
    if count > _SHEET_ROWS or count * width > _SHEET_CELLS:
        raise Problem("list_too_long")
    head = next(rows)
    cells = ([float(text) if _NUMBER.fullmatch(text) else text for text in row] for row in rows)
    return workbook_bytes({"Sheet1": itertools.chain([head], cells)})


def _rows(cases: Cases, say: Wording, progress: Progress) -> Iterator[Sequence[str]]:
    head = headings(cases, say)
    yield head
    for start in range(0, len(cases.rows), _STEP):
        progress(start / len(cases.rows))
        rows = cases.rows[start : start + _STEP]
        yield from zip(*(column_texts(cases, column, rows, say) for column in range(len(head))), strict=True)


def _csv(rows: Iterator[Sequence[str]]) -> bytes:
    """CSV has no types, so text that Excel would run gets the apostrophe that marks text."""

    def safe(text: str) -> str:
        runs = text.lstrip()[:1] in ("=", "+", "-", "@") and len(text) > 1 and not _NUMBER.fullmatch(text)
        return f"'{text}" if runs else text

    written = io.StringIO()
    csv.writer(written).writerows(map(safe, row) for row in rows)
    return written.getvalue().encode("utf-8-sig")  # without the mark, Excel reads it as Big5
