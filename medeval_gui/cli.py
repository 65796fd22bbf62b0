"""The `medeval` command. Qt is loaded only to open the window."""

import argparse
import contextlib
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from medeval_gui.arguments import parse_arguments
from medeval_gui.faults import describe_fault
from medeval_gui.present.wording import Wording
from medeval_gui.problems import Problem

DONE, FAULT, REFUSED = 0, 1, 2


def main(words: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    arguments = parse_arguments(list(sys.argv[1:] if words is None else words))
    if arguments.command == "window":
        from medeval_gui.ui.app import run

        return run(arguments.file)
    from medeval_gui.present.problems import command_problem_text

    say = Wording(arguments.lang)
    try:
        _analyse(arguments, say)
    except (Problem, MemoryError) as error:
        problem = error if isinstance(error, Problem) else Problem("out_of_memory")
        print(f"medeval: {command_problem_text(problem, say)}", file=sys.stderr)
        return REFUSED
    except Exception as error:
        print(f"medeval: {say('MedEval met an error of its own.')}\n{describe_fault(error)}", file=sys.stderr)
        return FAULT
    return DONE


def _analyse(arguments: argparse.Namespace, say: Wording) -> None:
    from dataclasses import fields

    from medeval_gui.export.atomic import refuse_overwriting, write_files
    from medeval_gui.export.pdf import pdf_bytes
    from medeval_gui.export.result_json import json_bytes, result_document
    from medeval_gui.options import Options, run_counts, run_table
    from medeval_gui.present.summary import summary
    from medeval_gui.stats.counts import Counts

    json_file = None if arguments.json in (None, "-") else Path(arguments.json)
    from_table = arguments.command == "evaluate"
    refuse_overwriting([path for path in (json_file, arguments.pdf) if path], [arguments.table] if from_table else [])
    subject = (
        run_table(Options(**{field.name: getattr(arguments, field.name) for field in fields(Options)}))
        if from_table
        else run_counts(Counts(arguments.tp, arguments.fn, arguments.fp, arguments.tn), arguments.ci, arguments.level)
    )
    document = json_bytes(result_document(subject, say))
    files = {json_file: document} if json_file else {}
    if arguments.pdf:
        files[arguments.pdf] = pdf_bytes(subject, say)
    write_files(files)
    _print(document.decode() if arguments.json == "-" else summary(subject, say))


def _print(text: str) -> None:
    try:
        print(text, end="", flush=True)
    except OSError as error:
        with contextlib.suppress(OSError):
            sys.stdout.close()  # or Python would try again at exit
        if not isinstance(error, BrokenPipeError):
            raise Problem("output_unwritable", file="-") from None
