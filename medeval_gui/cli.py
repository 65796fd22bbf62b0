"""The `medeval` command. Qt is loaded only for `window` and `self-test`."""

import argparse
import contextlib
import io
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import fields
from datetime import datetime
from pathlib import Path
from typing import Any

from medeval_gui.commands.grammar import parse_arguments
from medeval_gui.faults import describe_fault
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem

DONE, FAULT, REFUSED, GOAL_NOT_MET = range(4)
INTERRUPTED = 130
"""What a shell reports of a program that Ctrl-C ended."""


def main(words: Sequence[str] | None = None) -> int:
    try:
        return _run(words)
    except KeyboardInterrupt:  # on its way here it removed the drafts and ended the child processes
        return INTERRUPTED


def _run(words: Sequence[str] | None) -> int:
    # Before numpy loads. Our matrices are small, and idle threads of its library spin on the cores that we need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    arguments = parse_arguments(list(sys.argv[1:] if words is None else words))
    if arguments.command == "window":
        from medeval_gui.ui.shell.app import run

        return run(arguments.file)
    from medeval_gui.present.words.problems import command_problem_text

    say = Wording(arguments.lang)
    try:
        return {"self-test": _self_test, "plan": _plan}.get(arguments.command, _analyse)(arguments, say)
    except (Problem, MemoryError) as error:
        problem = error if isinstance(error, Problem) else Problem("out_of_memory")
        print(f"medeval: {command_problem_text(problem, say)}", file=sys.stderr)
        return REFUSED
    except Exception as error:
        print(f"medeval: {say('MedEval met an error of its own.')}\n{describe_fault(error)}", file=sys.stderr)
        return FAULT


def _analyse(arguments: argparse.Namespace, say: Wording) -> int:
    from medeval_gui.commands.evaluate import run_counts, run_table
    from medeval_gui.export.outputs import Wanted, outputs_of
    from medeval_gui.export.result_json import result_document
    from medeval_gui.options import JoinOptions, Options, typed_context
    from medeval_gui.report.summary import summary
    from medeval_gui.results.result import Result
    from medeval_gui.stats.counts import Counts
    from medeval_gui.study.overview import Subject

    given, inputs = vars(arguments), list[Path]()
    wanted = Wanted(**{field.name: given[field.name] for field in fields(Wanted) if field.name in given})
    subject: Subject
    if arguments.command == "counts":
        stated = arguments.prevalence[-1] if arguments.prevalence else None
        context = typed_context(stated, arguments.goal, arguments.case_control, arguments.agreement)
        counts = Counts(*(given[cell] for cell in ("tp", "fn", "fp", "tn")))
        subject = run_counts(counts, arguments.ci, arguments.level, context)
    else:
        given["join"] = [JoinOptions(**parts) for parts in arguments.join]
        options = Options(**{field.name: given[field.name] for field in fields(Options)})
        subject, inputs = run_table(options), options.inputs
    files = outputs_of(subject, say, wanted)
    _deliver(
        arguments,
        result_document(subject, say),
        summary(subject, say),
        files,
        wanted.spared(subject, inputs, arguments.json),
        wanted.folders,
    )
    if wanted.save:
        print(say("The saved study holds patient data: keep it as safe as the original file."), file=sys.stderr)
    results = (
        [subject] if isinstance(subject, Result) else [model for each in subject.findings for model in each.models]
    )
    return DONE if all(verdict.met for result in results for verdict in result.verdicts) else GOAL_NOT_MET


def _plan(arguments: argparse.Namespace, say: Wording) -> int:
    from medeval_gui.analyses.planning.section import plan_section
    from medeval_gui.analyses.planning.size import answer
    from medeval_gui.export.result_json import plan_document
    from medeval_gui.options import typed_plan
    from medeval_gui.report.summary import as_lines

    found = answer(typed_plan(vars(arguments)))
    _deliver(arguments, plan_document(found), "\n".join(as_lines(plan_section(found, say))).strip() + "\n", [], [])
    return DONE


def _self_test(arguments: argparse.Namespace, say: Wording) -> int:
    from medeval_gui.commands.self_test import run_self_test
    from medeval_gui.export.pdf import typeset
    from medeval_gui.report.self_test_record import record_pages, record_text

    record = run_self_test()
    files = [(arguments.pdf, lambda: typeset(record_pages(record, say), datetime.fromisoformat(record["date"])))]
    _deliver(arguments, dict(record), record_text(record, say), files, [])
    return DONE if record["passed"] else FAULT


def _deliver(
    arguments: argparse.Namespace,
    document: dict[str, Any],
    text: str,
    files: Sequence[tuple[Path | None, Callable[[], bytes]]],
    inputs: Sequence[Path],
    folders: Sequence[Path] = (),
) -> None:
    """Writes the files that were asked for, all or none, and then prints."""
    from medeval_gui.export.atomic import write_outputs
    from medeval_gui.export.result_json import json_bytes

    json_file = None if arguments.json in (None, "-") else Path(arguments.json)
    write_outputs([*files, (json_file, lambda: json_bytes(document))], inputs, folders)
    _print(json_bytes(document).decode() if arguments.json == "-" else text)


def _print(text: str) -> None:
    try:
        print(text, end="", flush=True)
    except OSError as error:
        with contextlib.suppress(OSError):
            sys.stdout.close()  # or Python would try again at exit
        if not isinstance(error, BrokenPipeError):
            raise Problem("output_unwritable", file="-") from None
