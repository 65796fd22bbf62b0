"""`medeval plan`: how many cases a study needs."""

import argparse

from medeval_gui.analyses.accuracy.options import DesignOptions
from medeval_gui.analyses.planning.section import plan_document, plan_section
from medeval_gui.analyses.planning.size import PLANNED, USUAL_CORRELATION, Plan, answer, design_effect
from medeval_gui.commands.delivery import DONE, deliver
from medeval_gui.options import Given, flag, read_options
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem
from medeval_gui.report.summary import as_lines
from medeval_gui.tables.cells.numbers import typed_number

PURPOSE = "find how many cases a study needs"


def declare(parser: argparse.ArgumentParser) -> None:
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


def run(given: Given, say: Wording) -> int:
    size = answer(_plan(given))
    deliver(given, plan_document(size), "\n".join(as_lines(plan_section(size, say))).strip() + "\n")
    return DONE


def _plan(texts: Given) -> Plan:
    for first, second in (("power", "goal"), ("correlation", "rows_per_patient")):
        if texts[first] is not None and texts[second] is None:
            raise Problem("option_needed", first=flag(first), second=flag(second))
    names = (*PLANNED, "prevalence", "margin", "goal", "power", "rows_per_patient", "correlation")
    given = {name: typed_number(text) for name in names if (text := texts[name]) is not None}
    measure, rows = next(name for name in PLANNED if name in given), given.get("rows_per_patient", 1.0)
    intervals = read_options(DesignOptions, {"level": texts["level"], "ci": texts["ci"]}).intervals
    aim = given.get("margin"), given.get("goal"), given.get("power", Plan.power)
    effect = design_effect(rows, given.get("correlation", USUAL_CORRELATION))
    return Plan(measure, given[measure], given["prevalence"], *aim, intervals, rows, effect)
