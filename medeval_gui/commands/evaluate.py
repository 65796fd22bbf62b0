"""`medeval evaluate` and `api.evaluate`: from options to an evaluated study."""

import argparse
from dataclasses import replace
from pathlib import Path

from medeval_gui.analyses.accuracy.options import AccuracyOptions
from medeval_gui.analyses.catalogue import ANALYSES, SETTINGS, finished
from medeval_gui.commands.delivery import deliver_result
from medeval_gui.commands.grammar import add_options
from medeval_gui.commands.new_data import NewDataOptions, on_new_data
from medeval_gui.commands.table_options import TableOptions
from medeval_gui.export.outputs import Wanted
from medeval_gui.options import Given, Option, check_together, flag, one_of, options_of, read_options
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem
from medeval_gui.report.sections import SECTION_NAMES
from medeval_gui.results.cache import Cache
from medeval_gui.study.overview import Overview, overview_of
from medeval_gui.study.report_settings import DETAILS, LONG_FOR_EACH_FINDING
from medeval_gui.study.saved import is_study, read_study
from medeval_gui.study.study import new_study

PURPOSE = "evaluate scores in a table against the truth"


_OF_ANALYSES = [kind.OPTIONS for kind in ANALYSES if kind.OPTIONS]
OPTIONS = [
    *options_of(AccuracyOptions, TableOptions, *_OF_ANALYSES, NewDataOptions),
    Option("leave it out of the PDF report, such as stard or signatures", "SECTION", name="omit", repeats=True),
    Option("add flow, cohort or threshold to a report of several findings", "SECTION", name="include", repeats=True),
    *(Option("for the report", "TEXT", with_data=True, name=name) for name in DETAILS),
]
"""All that shape the result. Each is a flag of the command, and a keyword of the API."""


def declare(parser: argparse.ArgumentParser) -> None:
    kinds = "a text table, workbook, JSON, SPSS, Stata or SAS file, or saved study; - is standard input"
    parser.add_argument("table", type=Path, metavar="TABLE", help=kinds)
    add_options(parser, [*OPTIONS, *options_of(Wanted)])


def run(given: Given, say: Wording) -> int:
    return deliver_result(evaluated(given), given, say)


def evaluated(given: Given) -> Overview:
    """Return the study of a table, a saved study, or that on new data, with all that it asks for computed."""
    _check(given)
    files, accuracy = read_options(TableOptions, given), read_options(AccuracyOptions, given)
    analyses, cache = [read_options(options, given) for options in _OF_ANALYSES], Cache()
    omit, include = (
        {one_of(list(SECTION_NAMES), text, flag(name)) for text in given.get(name) or ()}
        for name in ("omit", "include")
    )
    if is_study(files.table):
        study, new = read_study(files.table, SETTINGS), read_options(NewDataOptions, given)
        study = files.choosing_rows(on_new_data(study, new, files, accuracy) if new.data else study)
    else:
        question = accuracy.bare_question()
        study = accuracy.with_findings(files.choosing_rows(new_study(files.read(), question)), cache)
        omit |= LONG_FOR_EACH_FINDING if study.question.has_several else set()
    details = replace(study.report.details, **{name: given[name] for name in DETAILS if given.get(name)})
    study = replace(study, report=replace(study.report, details=details).printing(omit - include, printed=False))
    # Among findings, one that lacks a class is reported as such, and does not hold back the others.
    plain = overview_of(study, cache, lenient=study.question.by_finding or study.question.has_several)
    question = plain.question.with_settings(*(options.settings(plain) for options in analyses))
    return overview_of(plain.study.asking(question), cache).changed(finished)


def _check(given: Given) -> None:
    """Refuse options that do not go with each other, with a table, or with a saved study."""
    # A seed or header row of 0 is given, though it equals `False`.
    used = [each for each in OPTIONS if (value := given.get(each.name)) not in (None, []) and value is not False]
    of_new_data = [each for each in used if each in options_of(NewDataOptions)]
    if not is_study(given["table"]):
        if of_new_data:
            raise Problem("option_needs_study", option=flag(of_new_data[0].name))
        check_together(OPTIONS, given)
    elif unfit := [each for each in used if not (given.get("data") and (each.with_data or each in of_new_data))]:
        raise Problem("study_with_options", option=flag(unfit[0].name))
