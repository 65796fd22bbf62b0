"""The command line's grammar and help."""

import argparse
import re
from pathlib import Path

from medeval_gui import __version__
from medeval_gui.present.wording import LANGUAGES, system_language

COMMANDS = ("window", "evaluate", "counts", "self-test")


def parse_arguments(words: list[str]) -> argparse.Namespace:
    """With no command, or with only a file, the window opens."""
    if not words or (len(words) == 1 and words[0] not in COMMANDS and Path(words[0]).suffix):
        words = ["window", *words]
    parser = argparse.ArgumentParser(prog="medeval", description="Evaluate a medical AI model or diagnostic test.")
    parser.add_argument("--version", action="version", version=f"MedEval {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        # No abbreviations: an option added later must not change what an old command means.
        return commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)

    command("window", "open the window").add_argument("file", nargs="?", type=Path, metavar="FILE")
    evaluate = command("evaluate", "evaluate scores in a table against the truth")
    _add_table_options(evaluate)
    _add_shared_options(evaluate)
    counts = command("counts", "evaluate the four counts of a confusion matrix")
    for cell in ("tp", "fn", "fp", "tn"):
        counts.add_argument(f"--{cell}", type=int, required=True, metavar="N")
    _add_shared_options(counts)
    _add_outputs(command("self-test", "check this installation against published answers"))
    return parser.parse_args(_attach_negative_numbers(words))


def _attach_negative_numbers(words: list[str]) -> list[str]:
    """argparse takes `-1e-05` and `-5%` for options, though MedEval itself may print such a threshold."""
    joined: list[str] = []
    for word in words:
        if joined and joined[-1] == "--threshold" and re.match(r"-[\d.]", word):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _add_table_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument

    def repeatable(name: str, metavar: str, purpose: str) -> None:
        add(name, action="append", default=[], metavar=metavar, help=purpose)

    add("table", type=Path, metavar="TABLE", help="a CSV file or a workbook")
    add("--truth", required=True, metavar="COLUMN", help="what was true")
    add("--score", action="append", required=True, metavar="COLUMN", help="a model's score; repeat for several")
    repeatable("--positive", "VALUE", "a truth value that means diseased (default: a well-known pair such as 1/0)")
    repeatable("--negative", "VALUE", "a truth value that means healthy; with both named, others are left out")
    add("--others", metavar="negative", help="every value that is not positive is negative")
    repeatable("--threshold", "T", "once, or once per score (default: Youden's best)")
    add("--choose", metavar="youden", help="find the threshold in these data")
    repeatable("--rule", "ge|gt|le|lt", "positive where score >=, >, <= or < threshold (default: ge)")
    add("--auc-ci", default="logit", metavar="logit|delong", help="DeLong's variance on the logit or plain scale")
    add("--sheet", metavar="NAME", help="default: the first sheet with a table")
    add("--encoding", metavar="NAME", help="default: UTF-8, UTF-16 or Big5, as found")
    add("--header-row", type=int, metavar="N", help="the row of column names, or 0 for none (default: as found)")
    add("--decimal", metavar="point|comma", help="the decimal mark, where 1,234 could be read either way")
    add("--text-is-missing", action="store_true", help="leave out rows whose score is text")


def _add_shared_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--ci", default="wilson", metavar="wilson|exact|wald", help="intervals of proportions (default: wilson)")
    add("--level", default="0.95", metavar="L", help="confidence level (default: 0.95)")
    _add_outputs(parser)


def _add_outputs(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--json", metavar="FILE", help="write the result as JSON; - is standard output")
    add("--pdf", type=Path, metavar="FILE", help="write the report")
    add("--lang", choices=list(LANGUAGES), default=system_language(), help="default: the system's language")
