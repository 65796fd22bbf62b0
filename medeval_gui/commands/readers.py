"""`medeval readers` and `api.readers`: several readers on the same cases, in several arms or against a model."""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path

from medeval_gui.analyses.accuracy.options import AccuracyOptions
from medeval_gui.analyses.readers.notices import repeated_id
from medeval_gui.analyses.readers.plan import planned
from medeval_gui.analyses.readers.ranked import ranked_reads
from medeval_gui.analyses.readers.result import ReaderResult, reader_result
from medeval_gui.analyses.readers.words import named_in_reader_report
from medeval_gui.commands.delivery import DONE, check_study_names, deliver, inputs_of, warn_of_patient_data
from medeval_gui.commands.grammar import add_options
from medeval_gui.commands.reader_options import QuestionOptions, RoleOptions
from medeval_gui.commands.report_options import ReportOptions, with_texts
from medeval_gui.commands.table_options import TableOptions
from medeval_gui.export import readers as export
from medeval_gui.export.atomic import Output
from medeval_gui.export.outputs import OF_EVALUATIONS, Wanted, check_suffixes, report_outputs
from medeval_gui.options import Given, Option, check_together, flag, options_given, options_of, read_options
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem
from medeval_gui.report.readers import readers_report, readers_summary
from medeval_gui.study.readers.saved import read_reader_study, reader_study_bytes
from medeval_gui.study.readers.study import Readers, ReaderStudy
from medeval_gui.study.report_settings import DETAILS
from medeval_gui.study.restoring import files_to_spare
from medeval_gui.study.study import new_study

PURPOSE = "analyse a reader study: readers with and without a model, or against it"
_OF_ROLES = {"truth", "score", "positive", "negative", "others", "score_order", "score_positive", "score_negative"}
_OF_ROLES |= {"text_is_missing"}
_OF_THE_QUESTION = {"threshold", "rule", "prespecified", "level"}
_REWORDED = {
    "score": "the ratings or calls; repeat it for a column for each reader or, with --reader, for each arm",
    "threshold": "on the ratings (default: Youden's best over all reads)",
    "report": "full adds each reader's changed reads, and why the notices matter (default: committee)",
}
OPTIONS = [
    replace(each, purpose=_REWORDED.get(each.name, each.purpose))
    for each in (
        *(each for each in options_of(AccuracyOptions) if each.name in _OF_ROLES | _OF_THE_QUESTION),
        *options_of(RoleOptions, QuestionOptions, TableOptions, ReportOptions),
        *(Option("for the report", "TEXT", name=name) for name in DETAILS),
    )
]
_WITH_A_STUDY = {*_OF_THE_QUESTION, *DETAILS, *(each.name for each in options_of(QuestionOptions, ReportOptions))}
_OUTPUTS = [each for each in options_of(Wanted) if each.name == "save_steps" or each.name not in OF_EVALUATIONS]


def declare(parser: argparse.ArgumentParser) -> None:
    kinds = "a table or a saved reader study; several tables, a folder, a zip or a pattern with * are stacked"
    parser.add_argument("table", nargs="+", type=Path, metavar="TABLE", help=kinds)
    add_options(parser, [*OPTIONS, *_OUTPUTS])


def run(given: Given, say: Wording) -> int:
    result = analysed(given)
    deliver(given, lambda: export.readers_json(result, say), readers_summary(result, say), *outputs(result, given, say))
    if given.get("save"):
        warn_of_patient_data(say)
    return DONE


def analysed(given: Given) -> ReaderResult:
    """Return the result of a table, or of a saved study with any other question."""
    files, asked = read_options(TableOptions, given), read_options(QuestionOptions, given)
    wanted, of_report = read_options(Wanted, given), read_options(ReportOptions, given)
    check_together(OPTIONS, given)
    check_suffixes(wanted)
    check_study_names(wanted.save)
    if saved := files.study_file:
        if unfit := next((each for each in options_given(OPTIONS, given) if each.name not in _WITH_A_STUDY), None):
            raise Problem("study_with_options", option=flag(unfit.name))
        study = read_reader_study(saved)
        study = study.on(files.choosing_rows(study.plain))
    else:
        study = _of_tables(files, given)
    study = asked.asked_of(study)
    ranked = ranked_reads(study.basis)
    study = asked.with_thresholds(study, ranked)
    result = reader_result(study, ranked)
    report = with_texts(of_report.applied(study.report), given)
    result = reader_result(
        replace(study, report=report.labelling(of_report.labels(named_in_reader_report(result)))), ranked
    )
    if asked.plan is not None and study.question.plan:
        planned(result, study.question.plan)  # which refuses one that cannot be made
    return result


def outputs(result: ReaderResult, given: Given, say: Wording) -> tuple[list[Output], list[Path], list[Path]]:
    """Return the files to write, those to spare, and the folders to make."""
    wanted, study, saved = read_options(Wanted, given), result.study, read_options(TableOptions, given).study_file
    report, workbook = partial(readers_report, result, say), partial(export.readers_workbook, result, say)
    saved_form = partial(reader_study_bytes, study, repeated_id(result))
    files = report_outputs(report, workbook, study.plain, saved_form, wanted)
    paths = [Path(each) for each in (*(path for path, _ in files), wanted.json) if each]
    spared = [each for path in paths for each in files_to_spare(study.plain, saved, path)]
    return files, [*inputs_of(given), *spared], list(wanted.folders)


def _of_tables(files: TableOptions, given: Given) -> ReaderStudy:
    scores, of_roles = read_options(AccuracyOptions, given), read_options(RoleOptions, given)
    bare = replace(scores, prespecified=None).bare_question()
    plain = files.choosing_rows(new_study(files.read(), bare))
    uses = {"stands_alone": bool(of_roles.standalone), "was_shown": bool(of_roles.aid)}
    study = ReaderStudy(plain.recipe, Readers(of_roles.roles(plain.table, scores)), plain.report, plain.table)
    return study.asking(**uses)
