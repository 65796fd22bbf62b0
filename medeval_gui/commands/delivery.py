"""The end of a command: its files, what it prints, and its exit status."""

import contextlib
import json
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from medeval_gui.export.atomic import Output, write_outputs
from medeval_gui.export.outputs import Wanted, outputs_of
from medeval_gui.export.result_json import json_bytes, result_document
from medeval_gui.options import Given, options_of, read_options
from medeval_gui.present.json_values import Json
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem
from medeval_gui.report.summary import summary
from medeval_gui.results.result import Result
from medeval_gui.study.raters import RaterStudy, Reportable
from medeval_gui.study.saved import is_study

DONE, FAULT, REFUSED, GOAL_NOT_MET = range(4)
JSON = next(each for each in options_of(Wanted) if each.name == "json")


def deliver_result(subject: Reportable, given: Given, say: Wording) -> int:
    """Write and print what is wanted of a result, and return the exit status."""
    wanted = read_options(Wanted, given)
    files, spared = outputs_of(subject, say, wanted), wanted.spared(subject, inputs_of(given))
    deliver(given, lambda: result_document(subject, say), summary(subject, say), files, spared, wanted.folders)
    if wanted.save:
        warn_of_patient_data(say)
    if isinstance(subject, RaterStudy):
        return DONE
    results = [subject] if isinstance(subject, Result) else subject.models
    return DONE if all(verdict.met for result in results for verdict in result.verdicts) else GOAL_NOT_MET


def warn_of_patient_data(say: Wording) -> None:
    print(say("The saved study holds patient data: keep it as safe as the original file."), file=sys.stderr)


def check_study_names(*paths: Path | None) -> None:
    """Refuse to save a study under a name by which it could not be opened."""
    if unfit := next((path for path in paths if path and not is_study(path)), None):
        raise Problem("study_suffix", file=unfit.name)


def inputs_of(given: Given) -> list[Path]:
    """Return the files that these options have read."""
    joined = [join.table for join in given.get("join") or ()]
    steps = [given["steps"]] if given.get("steps") else []
    return [*given.get("table", ()), *joined, *steps, *(given.get("data") or ())]


def deliver(
    given: Given,
    document: Callable[[], Json],
    text: str,
    files: Sequence[Output] = (),
    spared: Sequence[Path] = (),
    folders: Sequence[Path] = (),
) -> None:
    """Write the files and the JSON that were asked for, all or none, and then print."""
    json_file = None if given["json"] in (None, "-") else Path(given["json"])
    write_outputs([*files, (json_file, lambda: json_bytes(document()))], spared, folders)
    _print(_in_ascii(json_bytes(document()).decode()) if given["json"] == "-" else text)


def _in_ascii(document: str) -> str:
    """Return the JSON with escapes for all other letters, which a shell would read in its own code page."""
    return re.sub(r"[^\0-\x7f]+", lambda letters: json.dumps(letters[0])[1:-1], document)


def _print(text: str) -> None:
    try:
        print(text, end="", flush=True)
    except OSError as error:
        with contextlib.suppress(OSError):
            sys.stdout.close()  # or Python would try again at exit
        if not isinstance(error, BrokenPipeError):
            raise Problem("output_unwritable", file="-") from None
