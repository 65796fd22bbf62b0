"""`medeval monitor` and `api.monitor`: starting a monitoring study or adding to one, and its outputs."""

import argparse
import sys
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from medeval_gui.analyses.accuracy.options import AccuracyOptions
from medeval_gui.analyses.monitoring.watch import Watch, watched
from medeval_gui.commands.delivery import (
    DONE,
    GOAL_NOT_MET,
    check_study_names,
    deliver,
    inputs_of,
    warn_of_patient_data,
)
from medeval_gui.commands.grammar import add_options
from medeval_gui.commands.monitor_changes import ChangeOptions, changed
from medeval_gui.commands.monitor_start import StartOptions, from_tables, from_validated
from medeval_gui.commands.report_options import ReportOptions, with_texts
from medeval_gui.commands.table_options import TableOptions
from medeval_gui.commands.verification_options import VerificationOptions
from medeval_gui.export import monitoring as export
from medeval_gui.export.atomic import Output
from medeval_gui.export.outputs import OF_EVALUATIONS, Wanted, check_suffixes, figure_outputs
from medeval_gui.options import Given, Option, check_together, flag, options_given, options_of, read_options
from medeval_gui.present.json_values import Json
from medeval_gui.present.words.additions import addition_sentences
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem
from medeval_gui.report.monitoring import monitoring_summary
from medeval_gui.study.monitoring.saved import files_to_spare, is_monitoring, monitoring_bytes, read_monitoring
from medeval_gui.study.monitoring.study import Addition, MonitoringStudy
from medeval_gui.study.report_settings import DETAILS

PURPOSE = "watch a model that is in use, period after period"
_OF_SCORES = {"score", "all_findings", "others", "label_separator", "score_order", "score_positive", "score_negative"}
_OF_SCORES |= {"name", "rule", "ci", "level"}
_OF_FINDINGS = {"truth", "finding", "positive", "negative", "text_is_missing", "threshold", "goal"}
_OF_READING = {"sheet", "encoding", "header_row", "hidden_rows", "decimal", "leading_zeros", "duplicates"}
_OF_REPORT = {"report", "figure_style", "figure_width", "font_size"}
_REWORDED = {
    "threshold": "the one in use; once, or once per score",
    "goal": "a signal if sensitivity, specificity or ppv is shown to lie below P. FINDING:METRIC=P is for one finding",
    "text_is_missing": "words that are no level of a score mean no result",
    "report": "full adds closed signals, every chart and the methods (default: committee)",
}
OUTPUTS = [each for each in options_of(Wanted) if each.name not in OF_EVALUATIONS]
OPTIONS = [
    *(
        replace(each, purpose=_REWORDED.get(each.name, each.purpose), needs="" if each.name == "score" else each.needs)
        for each in options_of(AccuracyOptions)
        if each.name in _OF_SCORES | _OF_FINDINGS
    ),
    *options_of(StartOptions, ChangeOptions),
    *(replace(each, needs="") if each.name in _OF_READING else each for each in options_of(TableOptions)),
    *(each for each in options_of(VerificationOptions) if each.name in ("sampled_by", "weight")),
    *(
        replace(each, purpose=_REWORDED.get(each.name, each.purpose))
        for each in options_of(ReportOptions)
        if each.name in _OF_REPORT
    ),
    *(Option("for the report", "TEXT", name=name) for name in DETAILS),
]
_LATER = {*_OF_FINDINGS, *_OF_READING, *_OF_REPORT, *DETAILS, *(each.name for each in options_of(ChangeOptions))}
_LATER |= {"baseline", "period", "date_order"}
"""Those that a saved monitoring study takes. A validated one also takes the `StartOptions`."""


@dataclass(frozen=True)
class Monitored:
    watch: Watch
    before: MonitoringStudy | None = None
    """As it was read, where it is a saved monitoring study."""
    stamp: object = None
    """Of that file, before it was read."""

    @property
    def additions(self) -> tuple[Addition, ...]:
        return self.watch.study.additions[len(self.before.additions) if self.before else 0 :]

    def document(self, say: Wording) -> Json:
        receipts = [
            {
                "files": [{"name": source.name, "sha256": source.sha256} for source in each.files],
                "counts": dict(each.tally),
                "message": say.sentences(*addition_sentences(each, say)),
            }
            for each in self.additions
        ]
        return export.monitoring_json(self.watch, say) | {"added": receipts}


def declare(parser: argparse.ArgumentParser) -> None:
    kinds = "a log, as for evaluate; a validated study to start from; or a saved monitoring study"
    parser.add_argument("table", nargs="+", type=Path, metavar="TABLE", help=kinds)
    add = next(each for each in OPTIONS if each.name == "add")
    parser.add_argument("--add", nargs="+", action="extend", type=Path, metavar=add.metavar, help=add.purpose)
    add_options(parser, [*(each for each in OPTIONS if each is not add), *OUTPUTS])


def run(given: Given, say: Wording) -> int:
    outcome = monitored(given)
    lines = [say.sentences(*addition_sentences(each, say)) for each in outcome.additions]
    if given.get("add") and not lines:
        lines.append(say("Nothing was added: no file is both new and of this study's kinds."))
    unsaved = not given.get("save") and outcome.before and outcome.before != outcome.watch.study
    ending = ["", say("Nothing was saved. Add --save with the study's name to keep this.")] if unsaved else []
    text = "\n".join([*lines, "", monitoring_summary(outcome.watch, say).rstrip(), *ending]).lstrip() + "\n"
    deliver(given, lambda: outcome.document(say), text, *outputs(outcome, given, say))
    if unsaved and given["json"] == "-":
        print(ending[-1], file=sys.stderr)
    if given.get("save") and outcome.before is None:
        warn_of_patient_data(say)
    return GOAL_NOT_MET if outcome.watch.open_signals else DONE


def monitored(given: Given) -> Monitored:
    """Return the study that these options start or change, with its charts and signals."""
    saved, wanted = read_options(TableOptions, given).study_file, read_options(Wanted, given)
    check_together(OPTIONS, given)
    check_suffixes(wanted)
    is_continued = bool(saved and is_monitoring(saved))
    check_study_names(wanted.save)
    if wanted.save and _stamp(wanted.save) and not (is_continued and _is_same(wanted.save, saved)):
        raise Problem("monitoring_would_replace", file=wanted.save.name)
    allowed = _LATER if is_continued else _LATER | {each.name for each in options_of(StartOptions)}
    used = (each.name for each in options_given(OPTIONS, given))
    if saved and (unfit := next((name for name in used if name not in allowed), None)):
        raise Problem("option_only_at_start" if is_continued else "study_with_options", option=flag(unfit))
    stamp, before = None, None
    if saved and is_continued:
        stamp, before = _stamp(saved), read_monitoring(saved)
    study = before or (from_validated(saved, given) if saved else from_tables(given))
    study = changed(study, given, is_new=before is None)
    report = read_options(ReportOptions, {name: given.get(name) for name in _OF_REPORT}).applied(study.report)
    return Monitored(watched(replace(study, report=with_texts(report, given))), before, stamp)


def outputs(outcome: Monitored, given: Given, say: Wording) -> tuple[list[Output], list[Path], list[Path]]:
    """Return the files to write, those to spare, and the folders to make."""
    wanted, watch, study = read_options(Wanted, given), outcome.watch, outcome.watch.study
    saved = read_options(TableOptions, given).study_file
    is_own = bool(outcome.before and wanted.save and _is_same(wanted.save, saved))

    def study_file() -> bytes:
        content = monitoring_bytes(study)
        if wanted.save and _stamp(wanted.save) != (outcome.stamp if is_own else None):
            raise Problem("study_changed_on_disk", file=wanted.save.name)
        return content

    files: list[Output] = [
        (wanted.docx, partial(export.monitoring_docx, watch, say, dpi=int(wanted.dpi or 300))),
        (wanted.pdf, partial(export.monitoring_pdf, watch, say)),
        (wanted.xlsx, partial(export.monitoring_workbook, watch, say)),
        *(
            figure_outputs(export.monitoring_figures(watch, say), study.report.figures, wanted)
            if wanted.figures
            else ()
        ),
        *([] if is_own and study == outcome.before else [(wanted.save, study_file)]),
    ]
    paths = [Path(each) for each in (wanted.pdf, wanted.docx, wanted.xlsx, wanted.save, wanted.json) if each]
    read = [*inputs_of(given), *(given.get("add") or ())]
    is_saved_alone = is_own and sum(_is_same(each, saved) for each in paths) == 1
    spared = [each for each in read if not (is_saved_alone and _is_same(each, saved))]
    spared += (each for path in paths for each in files_to_spare(study, saved, path))
    return files, spared, list(wanted.folders)


def _is_same(path: Path, other: Path | None) -> bool:
    return other is not None and path.resolve() == other.resolve()


def _stamp(path: Path) -> tuple[int, int, int] | None:
    """Return what changes when the file is written again, or `None` where there is no such file."""
    try:
        found = path.stat()
    except (OSError, ValueError):
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns
