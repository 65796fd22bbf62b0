"""`medeval self-test`: checks an installed copy, and gives a record of that. The checks are in `checks/`."""

import argparse
import importlib
import platform
import tempfile
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from medeval_gui import __version__
from medeval_gui.commands.checks.installation import INSTALLATION
from medeval_gui.commands.checks.published import PUBLISHED
from medeval_gui.commands.delivery import DONE, FAULT, deliver
from medeval_gui.commands.grammar import add_options
from medeval_gui.export.outputs import Wanted
from medeval_gui.export.pdf import typeset
from medeval_gui.options import Given, options_of
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem
from medeval_gui.report.self_test_record import Check, Record, record_pages, record_text

PURPOSE = "check this installation against published answers"
_LIBRARIES = ("numpy", "scipy", "pandas", "pyarrow", "matplotlib", "PySide6", "pyqtgraph", "typst", "docx")


def declare(parser: argparse.ArgumentParser) -> None:
    add_options(parser, [each for each in options_of(Wanted) if each.name in ("json", "pdf")])


def run(given: Given, say: Wording) -> int:
    record = run_self_test()
    files = [(given["pdf"], lambda: typeset(record_pages(record, say), datetime.fromisoformat(record["date"])))]
    deliver(given, lambda: dict(record), record_text(record, say), files)
    return DONE if record["passed"] else FAULT


def run_self_test() -> Record:
    with tempfile.TemporaryDirectory(prefix="medeval-self-test-") as folder:
        checks = [
            _check(name, expected, partial(measure, Path(folder)))
            for name, (expected, measure) in {**PUBLISHED, **INSTALLATION}.items()
        ]
    return Record(
        schema=1,
        version=__version__,
        date=datetime.now().astimezone().isoformat(timespec="seconds"),
        computer=platform.node(),
        system=platform.platform(),
        libraries={"Python": platform.python_version()} | {name: _version(name) for name in _LIBRARIES},
        checks=checks,
        passed=all(check["passed"] for check in checks),
    )


def _check(name: str, expected: str, measure: Callable[[], str]) -> Check:
    found = _attempt(measure)
    return Check(check=name, expected=expected, found=found, passed=found == expected)


def _attempt(measure: Callable[[], str]) -> str:
    """Return what it finds, or its error: a broken copy must still give its record. No patient's data are here."""
    try:
        return measure()
    except Exception as error:
        return error.code if isinstance(error, Problem) else f"{type(error).__name__}: {error}"[:200]


def _version(library: str) -> str:
    return _attempt(lambda: str(importlib.import_module(library).__version__))
