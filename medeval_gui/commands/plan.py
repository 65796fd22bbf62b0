"""`medeval plan`: how many cases a study needs."""

import argparse
from typing import Any

from medeval_gui.analyses.accuracy.options import DesignOptions
from medeval_gui.analyses.planning.pair import PairPlan, pair_answer
from medeval_gui.analyses.planning.pair_section import pair_document, pair_section
from medeval_gui.analyses.planning.protocol import protocol_paragraph
from medeval_gui.analyses.planning.section import plan_document, plan_section
from medeval_gui.analyses.planning.size import PLANNED, USUAL_CORRELATION, Plan, answer, design_effect
from medeval_gui.commands.delivery import DONE, deliver
from medeval_gui.options import Given, flag, read_options
from medeval_gui.present.blocks import Heading, Paragraph
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem
from medeval_gui.report.summary import as_lines
from medeval_gui.tables.cells.numbers import typed_number

PURPOSE = "find how many cases a study needs"
_NEEDS = (
    ("non_inferiority", "comparator"),
    ("disagreement", "comparator"),
    ("score_correlation", "comparator"),
    ("score_correlation", "auc"),
    ("correlation", "rows_per_patient"),
)
_CONFLICTS = (("disagreement", "auc"), ("ci", "comparator"))
_NUMBERS = (*PLANNED, "prevalence", "margin", "goal", "power", "rows_per_patient", "correlation")
_NUMBERS_OF_PAIR = ("comparator", "non_inferiority", "disagreement", "score_correlation")


def declare(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    measure, aim = (parser.add_mutually_exclusive_group(required=True) for _ in range(2))
    for name in ("sensitivity", "specificity", "auc"):
        measure.add_argument(f"--{name}", metavar="P", help="the value to expect")
    aim.add_argument("--margin", metavar="D", help="how far the interval may reach from it")
    aim.add_argument("--goal", metavar="P", help="the value that the lower limit is to reach")
    aim.add_argument("--comparator", metavar="P", help="the value to expect of another product on the same cases")
    add("--prevalence", metavar="P", required=True)
    add("--power", metavar="P", help="the chance of showing the goal, superiority or non-inferiority (default: 0.8)")
    add("--rows-per-patient", metavar="N", help="on average (default: 1)")
    add("--correlation", metavar="R", help="of a patient's rows (default: 0.5)")
    add("--ci", metavar="wilson|exact|wald", help="the interval in use (default: wilson)")
    add("--level", metavar="L", help="confidence level (default: 0.95)")
    add("--json", nargs="?", const="-", metavar="FILE", help="write the result as JSON; default: to standard output")
    add = parser.add_argument_group("with --comparator").add_argument
    add("--non-inferiority", metavar="MARGIN", help="show that it is at most this much worse (default: superiority)")
    add(
        "--disagreement",
        metavar="P",
        help="the share of the diseased, or for specificity of the healthy, on whom the two give different results "
        "(default: as if their errors were unrelated)",
    )
    add("--score-correlation", metavar="R", help="for the AUC: of the two scores, within each class (default: 0)")


def run(given: Given, say: Wording) -> int:
    plan = _plan(given)
    if isinstance(plan, PairPlan):
        pair = pair_answer(plan)
        document, section, paragraph = pair_document(pair), pair_section(pair, say), protocol_paragraph(pair, say)
    else:
        one = answer(plan)
        document, section, paragraph = plan_document(one), plan_section(one, say), protocol_paragraph(one, say)
    lines = as_lines([*section, Heading(say("For the protocol and the ethics board")), Paragraph(paragraph)])
    deliver(given, lambda: document | {"paragraph": paragraph}, "\n".join(lines).strip() + "\n")
    return DONE


def _plan(texts: Given) -> Plan | PairPlan:
    _check_together({name for name, text in texts.items() if text is not None})
    given = {name: typed_number(text) for name in (*_NUMBERS, *_NUMBERS_OF_PAIR) if (text := texts[name]) is not None}
    measure, rows = next(name for name in PLANNED if name in given), given.get("rows_per_patient", 1.0)
    shared: dict[str, Any] = {
        "intervals": read_options(DesignOptions, {"level": texts["level"], "ci": texts["ci"]}).intervals,
        "design_effect": design_effect(rows, given.get("correlation", USUAL_CORRELATION)),
        "rows_per_patient": rows,
        "power": given.get("power", Plan.power),
    }
    expected = measure, given[measure], given["prevalence"]
    if "comparator" not in given:
        return Plan(*expected, given.get("margin"), given.get("goal"), **shared)
    likeness = given.get("score_correlation" if measure == "auc" else "disagreement")
    return PairPlan(*expected, given["comparator"], given.get("non_inferiority"), likeness, **shared)


def _check_together(names: set[str]) -> None:
    for first, second in _NEEDS if "comparator" in names else (("power", "goal"), *_NEEDS):
        if first in names and second not in names:
            raise Problem("option_needed", first=flag(first), second=flag(second))
    for first, second in _CONFLICTS:
        if first in names and second in names:
            raise Problem("options_conflict", first=flag(first), second=flag(second))
