"""The `medeval` command. Qt is loaded only for `window` and `self-test`, and numpy only once `_run` is under way."""

import argparse
import contextlib
import gc
import importlib
import io
import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from types import ModuleType

from medeval_gui import __version__
from medeval_gui.faults import describe_fault
from medeval_gui.problems import THREAD_TURN, Problem
from medeval_gui.tables.read import ahead

INTERRUPTED = 130
"""What a shell reports of a program that Ctrl-C ended."""


def main(words: Sequence[str] | None = None) -> int:
    try:
        return _run(words)
    except KeyboardInterrupt:  # on its way here it removed the drafts and ended the child processes
        return INTERRUPTED
    finally:
        ahead.stop()


def _run(words: Sequence[str] | None) -> int:
    # Before numpy loads. Our matrices are small, and idle threads of its library spin on the cores that we need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    given = _with_its_command(list(sys.argv[1:] if words is None else words))
    with _loading():
        if given[0] in ("evaluate", "monitor") and given[1:]:
            ahead.start(Path(given[1]))
        commands = _commands(given[0])
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    arguments = _parsed(given, commands)
    if arguments.command == "window":
        with _loading():
            # Most of what needs no Qt comes first: once PySide6 is loaded, it reads the source of every further module.
            importlib.import_module("medeval_gui.study.examples")
            from medeval_gui.ui.shell.app import run

        return run(arguments.file)
    from medeval_gui.commands.delivery import FAULT, REFUSED
    from medeval_gui.present.words.command_hints import command_problem_text
    from medeval_gui.present.words.wording import Wording

    say = Wording(arguments.lang)
    try:
        return int(commands[arguments.command].run(vars(arguments), say))
    except (Problem, MemoryError) as error:
        problem = error if isinstance(error, Problem) else Problem("out_of_memory")
        print(f"medeval: {command_problem_text(problem, say)}", file=sys.stderr)
        return REFUSED
    except Exception as error:
        print(f"medeval: {say('MedEval met an error of its own.')}\n{describe_fault(error)}", file=sys.stderr)
        return FAULT


def _with_its_command(words: list[str]) -> list[str]:
    """Return the words. With no command, or with only a file or folder, the command is `window`."""
    is_a_place = len(words) == 1 and (Path(words[0]).suffix or Path(words[0]).is_absolute())
    return ["window", *words] if is_a_place or not words else words


def _commands(first_word: str) -> dict[str, ModuleType]:
    """Return them by name. The window, `evaluate` and `monitor`, whose speed matters, go without the others."""
    if first_word == "window":
        return {}
    if first_word == "monitor":
        from medeval_gui.commands import monitor

        return {"monitor": monitor}
    from medeval_gui.commands import evaluate

    if first_word == "evaluate":
        return {"evaluate": evaluate}
    from medeval_gui.commands import agreement, classes, counts, monitor, plan, readers, review, sample, self_test

    of_tables = {"evaluate": evaluate, "sample": sample, "review": review, "agreement": agreement, "monitor": monitor}
    return of_tables | {"readers": readers, "classes": classes, "counts": counts, "plan": plan, "self-test": self_test}


@contextlib.contextmanager
def _loading() -> Iterator[None]:
    """Load without the cycle collector, since modules stay to the end, and let a thread that reads ahead take turns."""
    was_on, turn = gc.isenabled(), sys.getswitchinterval()
    gc.disable()
    sys.setswitchinterval(THREAD_TURN)
    try:
        yield
    finally:
        sys.setswitchinterval(turn)
        gc.freeze()
        if was_on:
            gc.enable()


def _parsed(words: list[str], commands: Mapping[str, ModuleType]) -> argparse.Namespace:
    from medeval_gui.present.words.wording import LANGUAGES, system_language

    parser = argparse.ArgumentParser(prog="medeval", description="Evaluate a medical AI model or diagnostic test.")
    parser.add_argument("--version", action="version", version=f"MedEval {__version__}")
    parsers = parser.add_subparsers(dest="command", required=True)
    parsers.add_parser("window", help="open the window").add_argument("file", nargs="?", type=Path, metavar="FILE")
    for name, command in commands.items():
        # No abbreviations: an option added later must not change what an old command means.
        own = parsers.add_parser(name, help=command.PURPOSE, description=command.PURPOSE, allow_abbrev=False)
        command.declare(own)
        own.add_argument("--lang", choices=LANGUAGES, default=system_language(), help="default: the system's language")
    return parser.parse_args(_attach_negative_numbers(words))


def _attach_negative_numbers(words: list[str]) -> list[str]:
    """Return them with `=` before a threshold such as `-1e-05` or `-5%`, which argparse takes for an option."""
    joined: list[str] = []
    for word in words:
        if joined and joined[-1] in ("--threshold", "--rule-out", "--rule-in") and re.match(r"-[\d.]", word):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined
