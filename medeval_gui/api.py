"""MedEval's public Python API. docs/python-api.md describes it."""

import operator
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from medeval_gui.analysis.result import Result
from medeval_gui.export.atomic import refuse_overwriting, write_files
from medeval_gui.export.pdf import pdf_bytes
from medeval_gui.export.result_json import result_document
from medeval_gui.options import Options, one_of, run_counts, run_table
from medeval_gui.present.problems import command_problem_text
from medeval_gui.present.wording import LANGUAGES, Wording
from medeval_gui.problems import Problem
from medeval_gui.stats.counts import Counts
from medeval_gui.study.evaluation import Evaluation

__all__ = ["InputError", "counts", "evaluate"]

_Value = str | float
_File = str | os.PathLike[str]


class InputError(ValueError):
    """The input cannot be used, or the PDF cannot be written. `code` is stable; the message is for people."""

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.code = code


def evaluate(
    table: _File,
    *,
    truth: str,
    score: str | Iterable[str],
    positive: _Value | Iterable[_Value] | None = None,
    negative: _Value | Iterable[_Value] | None = None,
    others: str | None = None,
    threshold: _Value | Iterable[_Value] | None = None,
    rule: str | Iterable[str] = "ge",
    ci: str = "wilson",
    auc_ci: str = "logit",
    level: float = 0.95,
    sheet: str | None = None,
    encoding: str | None = None,
    header_row: int | None = None,
    decimal: str | None = None,
    text_is_missing: bool = False,
    pdf: _File | None = None,
    lang: str = "en",
) -> dict[str, Any]:
    """What `medeval evaluate --json` gives, as a dictionary."""
    options = Options(
        table=Path(table),
        truth=truth,
        score=_texts(score),
        positive=_texts(positive),
        negative=_texts(negative),
        others=others,
        threshold=_texts(threshold),
        rule=_texts(rule),
        ci=ci,
        auc_ci=auc_ci,
        level=str(level),
        sheet=sheet,
        encoding=encoding,
        header_row=header_row,
        decimal=decimal,
        text_is_missing=text_is_missing,
    )
    return _finish(lambda: run_table(options), [options.table], pdf, lang)


def counts(
    *,
    tp: int,
    fn: int,
    fp: int,
    tn: int,
    ci: str = "wilson",
    level: float = 0.95,
    pdf: _File | None = None,
    lang: str = "en",
) -> dict[str, Any]:
    """What `medeval counts --json` gives, as a dictionary."""
    matrix = Counts(*map(operator.index, (tp, fn, fp, tn)))
    return _finish(lambda: run_counts(matrix, ci, str(level)), [], pdf, lang)


def _texts(given: _Value | Iterable[_Value] | None) -> list[str]:
    if given is None:
        return []
    return list(map(str, given)) if isinstance(given, Iterable) and not isinstance(given, str) else [str(given)]


def _finish(run: Callable[[], Evaluation | Result], inputs: list[Path], pdf: _File | None, lang: str) -> dict[str, Any]:
    say = Wording()
    try:
        say = Wording(one_of(list(LANGUAGES), lang, "--lang"))
        subject = run()
        if pdf is not None:
            refuse_overwriting([Path(pdf)], inputs)
            write_files({Path(pdf): pdf_bytes(subject, say)})
    except Problem as problem:
        raise InputError(command_problem_text(problem, say), problem.code) from None
    return result_document(subject, say)
