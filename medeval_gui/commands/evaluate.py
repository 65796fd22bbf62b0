"""`medeval evaluate` and `api.evaluate`: from options to an evaluated study."""

import argparse
from dataclasses import replace
from pathlib import Path

from medeval_gui.analyses.accuracy.options import AccuracyOptions
from medeval_gui.analyses.catalogue import ANALYSES, SETTINGS, finished
from medeval_gui.cache import Cache
from medeval_gui.commands.agreement import of_first_panel
from medeval_gui.commands.delivery import deliver_result
from medeval_gui.commands.grammar import add_options
from medeval_gui.commands.new_data import NewDataOptions, on_new_data
from medeval_gui.commands.report_options import ReportOptions, with_texts
from medeval_gui.commands.table_options import TableOptions
from medeval_gui.commands.verification_options import VerificationOptions
from medeval_gui.export.outputs import OF_EVALUATIONS, Wanted
from medeval_gui.options import Given, Option, check_together, flag, one_of, options_given, options_of, read_options
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem, no_progress
from medeval_gui.report.labelled import named_in_report
from medeval_gui.report.sections import SECTION_NAMES
from medeval_gui.study.overview import Overview, overview_of
from medeval_gui.study.raters import RaterStudy, is_of_raters_alone
from medeval_gui.study.report_settings import DETAILS, LONG_FOR_EACH_FINDING
from medeval_gui.study.restoring import with_other_columns
from medeval_gui.study.review.journal import journal_of, replayed
from medeval_gui.study.saved import is_monitoring, is_study, kind_of, read_study
from medeval_gui.study.study import new_study

PURPOSE = "evaluate scores in a table against the truth"


_OF_ANALYSES = [kind.OPTIONS for kind in ANALYSES if kind.OPTIONS]
_OF_MODELS = [kind.MODEL_OPTIONS for kind in ANALYSES if kind.MODEL_OPTIONS]
OPTIONS = [
    *options_of(
        AccuracyOptions, TableOptions, VerificationOptions, *_OF_ANALYSES, *_OF_MODELS, NewDataOptions, ReportOptions
    ),
    Option("leave it out of the report, such as stard or signatures", "SECTION", name="omit", repeats=True),
    Option("put it into the report, such as stard or threshold", "SECTION", name="include", repeats=True),
    *(Option("for the report", "TEXT", with_data=True, with_study=name == "conclusion", name=name) for name in DETAILS),
]
"""All that shape the result. Each is a flag of the command, and a keyword of the API."""
_AFTER_A_REVIEW = {"goal", "prevalence", *(each.name for each in options_of(*_OF_ANALYSES, *_OF_MODELS))}
"""A saved review takes these too, since it was saved before there was a truth to ask them of."""


def declare(parser: argparse.ArgumentParser) -> None:
    kinds = (
        "a table or saved study; several tables, a folder, a zip or a pattern with * are stacked; - is standard input"
    )
    parser.add_argument("table", nargs="+", type=Path, metavar="TABLE", help=kinds)
    add_options(parser, [*OPTIONS, *options_of(Wanted)])


def run(given: Given, say: Wording) -> int:
    if is_of_monitoring(given):
        from medeval_gui.commands import monitor

        return monitor.run(given, say)
    if kind := other_kind(given):
        from medeval_gui.commands import classes, readers

        return readers.run(given, say) if kind == "readers" else classes.run(given, say)
    return deliver_result(any_study(given), given, say)


def is_of_monitoring(given: Given) -> bool:
    """Return whether a monitoring study is given, with nothing that only an evaluation could do."""
    saved = read_options(TableOptions, given).study_file
    used = options_given(OPTIONS, given)
    asks_more = any(each.name not in DETAILS for each in used) or any(map(given.get, OF_EVALUATIONS))
    return bool(saved and not asks_more and is_monitoring(saved))


def other_kind(given: Given) -> str | None:
    """Return `readers` or `classes` for such a saved study, given with nothing but the options of its report."""
    saved = read_options(TableOptions, given).study_file
    of_report = {*DETAILS, *(each.name for each in options_of(ReportOptions))}
    asks_more = any(each.name not in of_report for each in options_given(OPTIONS, given))
    kind = kind_of(saved) if saved and not (asks_more or any(map(given.get, OF_EVALUATIONS))) else None
    return kind if kind in ("readers", "classes") else None


def any_study(given: Given) -> Overview | RaterStudy:
    """Return what is `evaluated` or, for a saved study of raters alone, their agreement."""
    try:
        return evaluated(given)
    except Problem:
        _check(given)
        files = read_options(TableOptions, given)
        saved = None if given.get("data") else files.study_file
        if saved and is_of_raters_alone(study := read_study(saved, SETTINGS)):
            return of_first_panel(files.choosing_rows(study), given)
        raise


def evaluated(given: Given) -> Overview:
    """Return the study of a table, a saved study, or that on new data, with all that it asks for computed."""
    _check(given)
    files, accuracy = read_options(TableOptions, given), read_options(AccuracyOptions, given)
    analyses, cache = [read_options(options, given) for options in _OF_ANALYSES], Cache()
    of_models, of_report = [read_options(options, given) for options in _OF_MODELS], read_options(ReportOptions, given)
    omit, include = (
        {one_of(list(SECTION_NAMES), text, flag(name)) for text in given.get(name) or ()}
        for name in ("omit", "include")
    )
    verification = read_options(VerificationOptions, given)
    if saved := files.study_file:
        study, new = replayed(read_study(saved, SETTINGS), journal_of(saved)), read_options(NewDataOptions, given)
        study = on_new_data(study, saved, new, files, accuracy) if new.data else study
        if not new.data and _AFTER_A_REVIEW & {each.name for each in options_given(OPTIONS, given)}:
            study = with_other_columns(study, saved.parent, no_progress)
            study = study.asking(accuracy.with_targets(study.question))
        study = verification.applied(files.choosing_rows(study))
    else:
        question = accuracy.bare_question()
        study = accuracy.with_findings(
            verification.applied(files.choosing_rows(new_study(files.read(), question))), cache
        )
        omit |= LONG_FOR_EACH_FINDING if study.question.has_several else set()
    report = with_texts(of_report.applied(study.report), given)
    study = replace(study, report=report.printing(omit, printed=False).printing(include, printed=True))
    # Among findings, one that lacks a class is reported as such, and does not hold back the others.
    plain = overview_of(study, cache, lenient=study.question.by_finding or study.question.has_several)
    study = plain.study.asking(plain.question.with_settings(*(options.settings(plain) for options in analyses)))
    asked = overview_of(study, cache)
    for options in of_models:
        findings = tuple(options.finding(each, asked) for each in asked.findings)
        if findings != study.question.findings:
            asked = overview_of(study := study.asking(study.question.with_findings(findings)), cache)
    if of_report.label:
        labels = of_report.labels(named_in_report(asked))
        asked = overview_of(replace(study, report=study.report.labelling(labels)), cache)
    return asked.changed(finished)


def _check(given: Given) -> None:
    """Refuse options that do not go with each other, with a table, or with a saved study."""
    used = options_given(OPTIONS, given)
    of_new_data = [each for each in used if each in options_of(NewDataOptions)]
    if not any(map(is_study, given["table"])):
        if of_new_data:
            raise Problem("option_needs_study", option=flag(of_new_data[0].name))
        check_together(OPTIONS, given)
    elif unfit := [
        each
        for each in used
        if not (each.with_study or (given.get("data") and (each.with_data or each in of_new_data)))
    ]:
        saved = None if given.get("data") else read_options(TableOptions, given).study_file
        if saved and any(each.name in _AFTER_A_REVIEW for each in unfit) and read_study(saved, SETTINGS).recipe.review:
            check_together(OPTIONS, given)
            unfit = [each for each in unfit if each.name not in _AFTER_A_REVIEW]
        if unfit:
            raise Problem("study_with_options", option=flag(unfit[0].name))
