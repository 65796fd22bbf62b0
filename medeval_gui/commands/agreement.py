"""`medeval agreement` and `api.agreement`: how far raters agree, with no truth and no score."""

import argparse
from dataclasses import replace
from pathlib import Path

from medeval_gui.analyses.accuracy.options import DesignOptions
from medeval_gui.analyses.agreement.analysis import RaterOptions
from medeval_gui.analyses.catalogue import SETTINGS
from medeval_gui.cache import Cache
from medeval_gui.commands.delivery import deliver_result
from medeval_gui.commands.grammar import add_options
from medeval_gui.commands.report_options import with_texts
from medeval_gui.commands.table_options import TableOptions
from medeval_gui.export.outputs import Wanted
from medeval_gui.options import Given, Option, check_together, flag, options_given, options_of, read_options
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem
from medeval_gui.report.details import ON_PAGE_ONE
from medeval_gui.study.question import Accuracy
from medeval_gui.study.raters import RaterStudy, panels_of, rater_study
from medeval_gui.study.saved import read_study
from medeval_gui.study.study import Study, new_study

PURPOSE = "measure how far raters agree with one another"
_OUTPUTS = ("json", "pdf", "docx", "xlsx", "save", "save_steps")
OPTIONS = [
    *options_of(RaterOptions, TableOptions),
    *(each for each in options_of(DesignOptions) if each.name == "level"),
    *(Option("for the report", "TEXT", with_study=True, name=name) for name in ON_PAGE_ONE),
]


def declare(parser: argparse.ArgumentParser) -> None:
    kinds = "a table with a column for each rater, or a saved study; several tables are stacked"
    parser.add_argument("table", nargs="+", type=Path, metavar="TABLE", help=kinds)
    listed = Option("write the rows on which the raters disagree, as .xlsx or .csv", "FILE", name="cases", kind=Path)
    add_options(parser, [*OPTIONS, *(each for each in options_of(Wanted) if each.name in _OUTPUTS), listed])


def run(given: Given, say: Wording) -> int:
    return deliver_result(compared(given), given, say)


def compared(given: Given) -> RaterStudy:
    """Return the agreement of the raters that are given or saved, or else of the first consensus's readers."""
    files = read_options(TableOptions, given)
    if saved := files.study_file:
        if unfit := next((each for each in options_given(OPTIONS, given) if not each.with_study), None):
            raise Problem("study_with_options", option=flag(unfit.name))
        return of_first_panel(files.choosing_rows(read_study(saved, SETTINGS)), given)
    check_together(OPTIONS, given)
    if files.per_patient and files.per_patient.pools_rows:
        raise Problem("unknown_choice", text=files.per_patient, option="--per-patient", choices=["first", "last"])
    study = new_study(files.read(), Accuracy(intervals=read_options(DesignOptions, given).intervals))
    return of_first_panel(read_options(RaterOptions, given).asked_of(files.choosing_rows(study)), given)


def of_first_panel(study: Study, given: Given) -> RaterStudy:
    """Return the agreement of the study's first panel, with any texts that are given for its report."""
    if not (panels := panels_of(study)):
        raise Problem("agreement_needs_two")
    return rater_study(replace(study, report=with_texts(study.report, given)), panels[0], Cache())
