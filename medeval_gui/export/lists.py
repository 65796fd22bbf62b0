"""Cases or thresholds as a workbook or a CSV file. No cell becomes a formula, and no id loses its zeros."""

import contextlib
import csv
import io
import itertools
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from medeval_gui.analyses.threshold.section import threshold_headings, threshold_row
from medeval_gui.export.workbook import workbook_bytes
from medeval_gui.present.sheet_rows import Cell
from medeval_gui.present.words.cases import column_texts, headings
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem, Progress, no_progress
from medeval_gui.results.result import ModelResult
from medeval_gui.study.cases import Cases
from medeval_gui.study.question import Accuracy

_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,10})(\.[0-9]+)?([eE][-+]?[0-9]{1,2})?")
_SHEET_ROWS, _SHEET_CELLS = 1_048_575, 6_000_000
_STEP = 2_000


def case_list_bytes(
    cases: Cases, question: Accuracy, path: Path, say: Wording, progress: Progress = no_progress
) -> bytes:
    """Return the list, in which only row numbers and scores are numbers: 23E10 may be an id, and 250.10 a code."""
    scores = {model.score.column for finding in question.findings for model in finding.models}
    return rows_bytes(cases, scores, path, say, progress)


def rows_bytes(cases: Cases, scores: set[str], path: Path, say: Wording, progress: Progress = no_progress) -> bytes:
    """Return the same, given the columns of scores."""
    with contextlib.suppress(Problem):  # a column that is missing is not in the list either
        scores = set(map(cases.table.find, scores))
    numeric = [True, False, *(column in scores for column in cases.columns)]
    return _list_bytes(_rows(cases, say, progress), len(cases.rows), numeric, path)


def threshold_list_bytes(model: ModelResult, path: Path, say: Wording, progress: Progress = no_progress) -> bytes:
    head, count = threshold_headings(model, say), len(model.scored.ranking.values) + 1

    def rows() -> Iterator[Sequence[str]]:
        yield head
        for cut in range(count):
            progress(cut / count)
            yield threshold_row(model, cut, say, rounded=False)

    return _list_bytes(rows(), count, [True] * len(head), path)


def _list_bytes(rows: Iterator[Sequence[str]], count: int, numeric: Sequence[bool], path: Path) -> bytes:
    """Return the rows in the format that the path's extension names. `numeric` marks the columns of numbers."""
    if path.suffix.lower() == ".csv":
        return _csv(rows)
    if path.suffix.lower() != ".xlsx":
        raise Problem("list_format", file=path.name)
    if count > _SHEET_ROWS or count * len(numeric) > _SHEET_CELLS:
        raise Problem("list_too_long")
    head = next(rows)

    def typed(text: str, is_numeric: bool) -> Cell:
        return float(text) if is_numeric and _NUMBER.fullmatch(text) else text

    return workbook_bytes({"Sheet1": itertools.chain([head], (list(map(typed, row, numeric)) for row in rows))})


def _rows(cases: Cases, say: Wording, progress: Progress) -> Iterator[Sequence[str]]:
    head = headings(cases, say)
    yield head
    for start in range(0, len(cases.rows), _STEP):
        progress(start / len(cases.rows))
        rows = cases.rows[start : start + _STEP]
        yield from zip(*(column_texts(cases, column, rows, say) for column in range(len(head))), strict=True)


def _csv(rows: Iterator[Sequence[str]]) -> bytes:
    """Return the file. CSV has no types, so text that Excel would run gets the apostrophe that marks text."""

    def safe(text: str) -> str:
        runs = text.lstrip()[:1] in ("=", "+", "-", "@") and len(text) > 1 and not _NUMBER.fullmatch(text)
        return f"'{text}" if runs else text

    written = io.StringIO()
    csv.writer(written).writerows(map(safe, row) for row in rows)
    return written.getvalue().encode("utf-8-sig")  # without the mark, Excel reads it as Big5
