"""The command line's grammar and help."""

import argparse
import re
from pathlib import Path
from typing import Any

from medeval_gui import __version__
from medeval_gui.present.words.wording import LANGUAGES, system_language

COMMANDS = ("window", "evaluate", "counts", "plan", "self-test")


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
    _add_plan_options(command("plan", "find how many cases a study needs"))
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

    add(
        "table",
        type=Path,
        metavar="TABLE",
        help="a text table, workbook, SPSS file or saved study; - is standard input",
    )
    add("--truth", metavar="COLUMN", help="what was true")
    repeatable("--score", "COLUMN", "a model's score; repeat for several")
    repeatable("--finding", "TRUTH=SCORE", "in place of --score; TRUTH is a column or, with --label-separator, a label")
    add("--all-findings", action="store_true", help="in place of --score: pair findings and scores by their names")
    repeatable("--positive", "VALUE", "a truth value that means diseased (default: a well-known pair such as 1/0)")
    repeatable("--negative", "VALUE", "a truth value that means healthy; with both named, others are left out")
    add("--others", metavar="negative", help="every value that is not positive is negative")
    add(
        "--label-separator",
        metavar="S",
        help="a truth cell lists findings; it is diseased if it lists a --positive one",
    )
    repeatable("--score-order", "VALUE", "the values of a text score, from the lowest")
    repeatable("--score-positive", "VALUE", "a text score's value that is a positive call")
    repeatable("--score-negative", "VALUE", "one that is a negative call; any other value is no result")
    repeatable("--name", "NAME", "a model's name in the results; once per score")
    repeatable("--unit", "UNIT", "a score's unit; once, or once per score")
    repeatable("--threshold", "T", "once, or once per score (default: Youden's best)")
    add("--choose", metavar="RULE", help="youden, closest, sensitivity=P, specificity=P or cost=RATIO")
    add("--prespecified", metavar="SOURCE", help="the thresholds were fixed beforehand, and where")
    add("--patient", metavar="COLUMN", help="rows of one patient are not independent")
    add("--per-patient", metavar="first|last|highest|mean", help="use one row for each patient instead")
    add("--count", metavar="COLUMN", help="each row stands for that many cases")
    add("--roc-band", action="store_true", help="a pointwise bootstrap band around the ROC curve")
    add("--seed", type=int, metavar="N", help="of all resampling (default: 1)")
    repeatable("--rule", "ge|gt|le|lt", "positive where score >=, >, <= or < threshold (default: ge)")
    add("--auc-ci", metavar="logit|delong|bootstrap", help="DeLong's on the logit or plain scale, or resampled")
    add("--sheet", metavar="NAME", help="default: the first sheet with a table")
    add("--encoding", metavar="NAME", help="default: UTF-8, UTF-16 or Big5, as found")
    add("--header-row", type=int, metavar="N", help="the row of column names, or 0 for none (default: as found)")
    add("--hidden-rows", metavar="include|leave-out", help="rows that a workbook hides (default: include)")
    add("--decimal", metavar="point|comma", help="the decimal mark, where 1,234 could be read either way")
    add("--text-is-missing", action="store_true", help="leave out rows whose score is text")
    repeatable("--where", "COLUMN=V", "keep only these rows; also COLUMN>=N, with >=, >, <= or <")

    def of_join(name: str, key: str, kind: type, metavar: str, purpose: str) -> None:
        add(name, dest="join", action=_JoinPart, const=key, type=kind, default=[], metavar=metavar, help=purpose)

    of_join("--join", "table", Path, "TABLE", "add this table's columns, by row order unless --on follows; repeatable")
    of_join("--on", "on", str, "COLUMN[=OTHER]", "the id column of the last --join")
    of_join("--join-sheet", "sheet", str, "NAME", "as --sheet, for the last --join")
    of_join("--join-encoding", "encoding", str, "NAME", "as --encoding, for the last --join")
    of_join("--join-header-row", "header_row", int, "N", "as --header-row, for the last --join")
    add("--leading-zeros", metavar="ignore|keep", help="whether the ids 007 and 7 are the same")
    add("--duplicates", metavar="leave-out", help="leave out ids that have conflicting rows in a joined table")
    repeatable("--group", "COLUMN[=EDGES]", "subgroups; age=40,60 cuts numbers into bands there")
    add("--date", metavar="COLUMN", help="follow the measures over time")
    add("--period", metavar="month|quarter|year", help="default: quarter")
    add("--date-order", metavar="dmy|mdy|ymd|roc|ym", help="where dates can be read in several ways")
    repeatable("--data", "TABLE", "apply the saved study to this table; once for each of its files")
    repeatable("--rename", "OLD=NEW", "with --data: a column's or finding's new name; OLD= goes without the column")
    repeatable("--left-out", "VALUE", "with --data: a new truth value that is neither diseased nor healthy")
    add("--returning", metavar="include|leave-out", help="with --data: patients who were in the earlier study")
    add("--non-inferiority", metavar="MARGIN", help="is the first of each pair of scores at most this much worse?")
    add("--calibration", action="store_true", help="the scores are probabilities: add calibration and net benefit")
    add("--precision-recall", action="store_true", help="add that curve, and an interval for average precision")
    add("--partial-auc", metavar="specificity=LOW:HIGH", help="or sensitivity=LOW:HIGH")
    for detail in (
        "title",
        "author",
        "institution",
        "model",
        "intended-use",
        "design",
        "sites",
        "reference-standard",
        "limitations",
    ):
        add(f"--{detail}", metavar="TEXT", help="for the report")
    repeatable("--omit", "SECTION", "leave it out of the report, such as stard or signatures")
    repeatable("--include", "SECTION", "add flow, cohort or threshold to a report of several findings")
    add("--save", type=Path, metavar="STUDY.medeval", help="save the study; it holds patient data")
    add("--cases", type=Path, metavar="FILE", help="write the rows with their outcomes, as .xlsx or .csv")
    add("--thresholds", type=Path, metavar="FILE", help="write the table of all thresholds, as .xlsx or .csv")
    add(
        "--list",
        default="all",
        choices=["all", "tp", "fn", "fp", "tn", "left-out", "returning"],
        help="which rows --cases holds",
    )


class _JoinPart(argparse.Action):
    """Gathers each --join with the options that follow it, as a dictionary."""

    def __call__(
        self, parser: argparse.ArgumentParser, found: argparse.Namespace, value: Any, flag: str | None = None
    ) -> None:
        if self.const == "table":
            found.join = [*found.join, {}]
        if not found.join or self.const in found.join[-1]:
            parser.error(f"{flag} must follow the --join that it belongs to")
        found.join[-1][self.const] = value


def _add_plan_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    measure, aim = (parser.add_mutually_exclusive_group(required=True) for _ in range(2))
    for name in ("sensitivity", "specificity", "auc"):
        measure.add_argument(f"--{name}", metavar="P", help="the value to expect")
    aim.add_argument("--margin", metavar="D", help="how far the interval may reach from it")
    aim.add_argument("--goal", metavar="P", help="the value that the lower limit is to reach")
    add("--prevalence", metavar="P", required=True)
    add("--power", metavar="P", help="the chance of showing the goal (default: 0.8)")
    add("--rows-per-patient", metavar="N", help="on average (default: 1)")
    add("--correlation", metavar="R", help="of a patient's rows (default: 0.5)")
    add("--ci", metavar="wilson|exact|wald", help="the interval in use (default: wilson)")
    add("--level", metavar="L", help="confidence level (default: 0.95)")
    add("--json", nargs="?", const="-", metavar="FILE", help="write the result as JSON; default: to standard output")
    add("--lang", choices=list(LANGUAGES), default=system_language(), help="default: the system's language")


def _add_shared_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--ci", metavar="wilson|exact|wald", help="intervals of proportions (default: wilson)")
    add("--level", metavar="L", help="confidence level (default: 0.95)")
    add("--prevalence", action="append", default=[], metavar="P", help="also give PPV and NPV at this prevalence")
    add(
        "--goal",
        action="append",
        default=[],
        metavar="METRIC=P",
        help="met if the lower limit is at least P; else exit 3. FINDING:METRIC=P is for one finding",
    )
    add("--case-control", action="store_true", help="the sample's prevalence was set by its design")
    add("--agreement", action="store_true", help="the truth column is another test, not a reference standard")
    add("--xlsx", type=Path, metavar="FILE", help="write all tables as one workbook")
    add("--figures", type=Path, metavar="DIR", help="write every figure into this folder")
    add("--figure-format", action="append", choices=["svg", "pdf", "png", "tiff"], help="default: svg and png")
    add("--dpi", type=int, default=300, choices=[300, 600], help="of png and tiff (default: 300)")
    _add_outputs(parser)


def _add_outputs(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--json", metavar="FILE", help="write the result as JSON; - is standard output")
    add("--pdf", type=Path, metavar="FILE", help="write the report")
    add("--lang", choices=list(LANGUAGES), default=system_language(), help="default: the system's language")
