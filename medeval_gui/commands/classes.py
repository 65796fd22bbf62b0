"""`medeval classes` and `api.classes`: a model that grades, or chooses among several classes."""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path

from medeval_gui.analyses.classes.listing import Part, Which, listed_cases
from medeval_gui.analyses.classes.notices import repeated_id
from medeval_gui.analyses.classes.result import ClassResult, class_result
from medeval_gui.analyses.classes.words import named_in_class_report
from medeval_gui.commands.class_options import (
    ClassOutputs,
    MeaningOptions,
    NewDataOptions,
    QuestionOptions,
    RoleOptions,
)
from medeval_gui.commands.delivery import DONE, check_study_names, deliver, inputs_of, warn_of_patient_data
from medeval_gui.commands.grammar import add_options
from medeval_gui.commands.new_data import new_files, renamed_columns
from medeval_gui.commands.report_options import ReportOptions, with_texts
from medeval_gui.commands.table_options import TableOptions
from medeval_gui.export.atomic import Output
from medeval_gui.export.classes import classes_json, classes_workbook
from medeval_gui.export.lists import rows_bytes
from medeval_gui.export.outputs import Wanted, check_suffixes, report_outputs
from medeval_gui.options import Given, Option, check_together, flag, options_given, options_of, read_options
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem, no_progress
from medeval_gui.report.classes import classes_report, classes_summary
from medeval_gui.study.classes.decision import decision_study
from medeval_gui.study.classes.new_data import carried_classes
from medeval_gui.study.classes.saved import class_study_bytes, files_to_spare, opened_with_its_columns, read_class_study
from medeval_gui.study.classes.study import ClassStudy
from medeval_gui.study.new_table import columns_of_steps
from medeval_gui.study.question import Accuracy
from medeval_gui.study.report_settings import DETAILS
from medeval_gui.study.saved import study_bytes
from medeval_gui.study.study import new_study
from medeval_gui.tables.read.places import shown_name

PURPOSE = "evaluate a model that grades, or chooses among several classes"
_REWORDED = {"report": "full adds what the measures mean, and why the notices matter (default: committee)"}
OPTIONS = [
    replace(each, purpose=_REWORDED.get(each.name, each.purpose))
    for each in (
        *options_of(
            RoleOptions, MeaningOptions, QuestionOptions, TableOptions, NewDataOptions, ReportOptions, ClassOutputs
        ),
        *(Option("for the report", "TEXT", name=name) for name in DETAILS),
    )
]
_WITH_A_STUDY = {*DETAILS, *(each.name for each in options_of(QuestionOptions, ReportOptions, ClassOutputs))}
_WITH_DATA = {
    *(each.name for each in options_of(MeaningOptions, NewDataOptions)),
    *(each.name for each in options_of(TableOptions) if each.with_data),
}
_OUTPUTS = [each for each in options_of(Wanted) if each.name not in ("list", "thresholds")]


def declare(parser: argparse.ArgumentParser) -> None:
    kinds = "a table or a saved study of classes; several tables, a folder, a zip or a pattern with * are stacked"
    parser.add_argument("table", nargs="+", type=Path, metavar="TABLE", help=kinds)
    add_options(parser, [*OPTIONS, *_OUTPUTS])


def run(given: Given, say: Wording) -> int:
    result = analysed(given)
    deliver(given, lambda: classes_json(result, say), classes_summary(result, say), *outputs(result, given, say))
    if given.get("save") or given.get("save_decision"):
        warn_of_patient_data(say)
    return DONE


def analysed(given: Given) -> ClassResult:
    """Return the result of a table, of a saved study, or of that on new data."""
    files, of_report = read_options(TableOptions, given), read_options(ReportOptions, given)
    check_suffixes(_wanted(given))
    check_study_names(given.get("save"), given.get("save_decision"))
    if saved := files.study_file:
        study = _of_saved(saved, files, given)
    elif new := options_given(options_of(NewDataOptions), given):
        raise Problem("option_needs_study", option=flag(new[0].name))
    else:
        check_together(OPTIONS, given)
        study = read_options(RoleOptions, given).study(files.choosing_rows(new_study(files.read(), Accuracy())))
    study = read_options(QuestionOptions, given).asked_of(read_options(MeaningOptions, given).applied(study))
    if given.get("save_decision") and not study.question.decision:
        raise Problem("option_needed", first="--save-decision", second="--decision")
    result = class_result(study)
    report = with_texts(of_report.applied(study.report), given)
    return result.reported_as(report.labelling(of_report.labels(named_in_class_report(result))))


def outputs(result: ClassResult, given: Given, say: Wording) -> tuple[list[Output], list[Path], list[Path]]:
    """Return the files to write, those to spare, and the folders to make."""
    wanted, own, study = _wanted(given), read_options(ClassOutputs, given), result.study
    report, workbook = partial(classes_report, result, say), partial(classes_workbook, result, say)
    files = report_outputs(
        report, workbook, study.plain, partial(class_study_bytes, study, repeated_id(result)), wanted
    )
    if path := wanted.cases:
        if own.list in (Which.TOO_HIGH, Which.TOO_LOW) and not result.scale.is_ordered:
            raise Problem("option_needed", first=f"--list {own.list}", second="--order")
        listed = listed_cases(result, 0, Part(own.list or Which.ALL), say)
        files.append((path, partial(rows_bytes, listed, study.question.roles.output_columns(), path, say)))
    if path := own.save_decision:
        decided = decision_study(study, result.cases, result.decisions[0][0].places)
        files.append((path, partial(study_bytes, decided, repeated_id(result))))
    saved = read_options(TableOptions, given).study_file
    paths = [Path(each) for each in (*(path for path, _ in files), wanted.json) if each]
    spared = [each for path in paths for each in files_to_spare(study, saved, path)]
    return files, [*inputs_of(given), *spared], list(wanted.folders)


def _wanted(given: Given) -> Wanted:
    return read_options(Wanted, {**given, "list": None})  # its lists are its own


def _of_saved(saved: Path, files: TableOptions, given: Given) -> ClassStudy:
    new = read_options(NewDataOptions, given)
    allowed = _WITH_A_STUDY | (_WITH_DATA if new.data else set())
    if unfit := next((each for each in options_given(OPTIONS, given) if each.name not in allowed), None):
        raise Problem("study_with_options", option=flag(unfit.name))
    study = opened_with_its_columns(saved, no_progress) if new.data or given.get("group") else read_class_study(saved)
    if new.data:
        tables, answers = new_files(new.data, study.table, files)
        known = (*columns_of_steps(study.recipe.steps), *map(study.table.find, study.columns()))
        answers = replace(answers, columns=renamed_columns(known, new.rename, tables[0]))
        study = carried_classes(study, shown_name(saved), saved, tables, answers)
    return study.on(files.choosing_rows(study.plain))
