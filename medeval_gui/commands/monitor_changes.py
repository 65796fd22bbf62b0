"""The options with which `monitor` adds to a study: files, notes, goals, a truth and a new baseline."""

import contextlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

import msgspec

from medeval_gui.analyses.accuracy.options import AccuracyOptions
from medeval_gui.analyses.monitoring.watch import watched
from medeval_gui.commands.monitor_start import StartOptions
from medeval_gui.commands.table_options import TableOptions
from medeval_gui.options import Given, for_each_score, one_of, option, read_options
from medeval_gui.present.words.steps import step_number
from medeval_gui.problems import Problem
from medeval_gui.study.monitoring import editing
from medeval_gui.study.monitoring.adding import AddAnswers, Meanings, added
from medeval_gui.study.monitoring.parts import joins_in, parts_of, truth_columns
from medeval_gui.study.monitoring.question import Event
from medeval_gui.study.monitoring.study import MonitoringStudy
from medeval_gui.study.question import Accuracy, Finding
from medeval_gui.study.replies import Replies
from medeval_gui.tables.cells.spelling import fold
from medeval_gui.tables.roles.truth import Truth
from medeval_gui.tables.table import HiddenRows

_WATCHED = ("sensitivity", "specificity", "ppv")
_STEP_ANSWER = re.compile(r"(\w+):(\w+)=(.+)")


@dataclass(frozen=True)
class ChangeOptions:
    add: Sequence[Path] = option("FILE", "tables, folders, zips, patterns or saved reviews; known files are skipped")
    rename: Sequence[str] = option("OLD=NEW", "a column's name in the new files; OLD= goes without it", needs="add")
    left_out: Sequence[str] = option("VALUE", "a new truth value that is neither diseased nor healthy", needs="add")
    step_answer: Sequence[str] = option("STEP:KEY=VALUE", "the answer to what a saved step asks", needs="add")
    event: Sequence[str] = option("DATE=TEXT", "note what happened, such as a new version")
    respond: Sequence[str] = option("N=TEXT", "record what was done about signal N, which closes it")
    new_baseline: str | None = option("FROM:TO", "take limits, and any --threshold, from these dates on")
    reason: str | None = option("TEXT", "why there is a new baseline", needs="new_baseline")


def changed(study: MonitoringStudy, given: Given, *, is_new: bool) -> MonitoringStudy:
    """Return the study with all that is given. Signals have the numbers that they had before."""
    asked, start = read_options(ChangeOptions, given), read_options(StartOptions, given)
    accuracy = read_options(AccuracyOptions, given)
    study = _with_responses(study, asked.respond)
    before = study
    if not is_new or study.validated:
        study = _with_truths(study, accuracy)
    other_names = study.layout.aliases[len(before.layout.aliases) :]
    if not is_new:
        if accuracy.threshold and asked.new_baseline is None:
            raise Problem("option_needed", first="--threshold", second="--new-baseline")
        study = editing.with_period(study, start.period or study.question.period)
        if start.baseline is not None:
            study = editing.with_baseline(study, editing.typed_baseline(start.baseline), replacing=True)
    for when, text in (_sides(each, "--event") for each in asked.event):
        study = editing.with_event(study, Event(editing.typed_date(when), text))
    study = _with_files(_with_goals(study, accuracy), asked, given)
    if other_names and len(study.additions) == len(before.additions):
        raise Problem("truth_already_read", column=other_names[0][0], text=other_names[0][1])
    if asked.new_baseline is None:
        return study
    texts = for_each_score(() if is_new else accuracy.threshold, len(study.question.models), "--threshold")
    cutoffs = tuple(editing.typed_cutoff(study, at, text) for at, text in enumerate(texts) if text is not None)
    baseline = replace(editing.typed_baseline(asked.new_baseline), reason=asked.reason or "", thresholds=cutoffs)
    return editing.with_baseline(study, baseline, replacing=False)


def _sides(text: str, flag: str) -> tuple[str, str]:
    name, sign, value = text.partition("=")
    if not (sign and name.strip()):
        raise Problem("pair_unclear", text=text, option=flag)
    return name.strip(), value.strip()


def _with_responses(study: MonitoringStudy, texts: Sequence[str]) -> MonitoringStudy:
    signals = {str(number): each for number, each in enumerate(watched(study).signals, 1)} if texts else {}
    for number, text in (_sides(each, "--respond") for each in texts):
        if number not in signals:
            raise Problem("signal_unknown", text=number, count=len(signals))
        study = editing.with_response(study, signals[number].response(date.today(), text))
    return study


def _with_truths(study: MonitoringStudy, accuracy: AccuracyOptions) -> MonitoringStudy:
    """Return the study with any truth columns that are named for its findings."""
    places = {model.score.column: place for place, model in study.question.models}
    named = [
        (truth, places[one_of(list(places), score, "--finding")])
        for truth, score in (_sides(each, "--finding") for each in accuracy.finding)
    ]
    if accuracy.truth is not None:
        if len(study.question.findings) > 1:
            raise Problem("option_needed", first="--truth", second="--finding")
        named = [(accuracy.truth, 0)]
    for column, place in named:
        study = editing.with_truth(study, place, Truth(column, tuple(accuracy.positive), tuple(accuracy.negative)))
    return study


def _with_goals(study: MonitoringStudy, accuracy: AccuracyOptions) -> MonitoringStudy:
    for text in accuracy.goal:
        one_of(_WATCHED, text.rpartition(":")[2].partition("=")[0].strip().lower(), "--goal")
    findings = study.question.findings
    alike = (
        Finding(Truth(each.name or (each.truth.column if each.truth else "")), goals=each.goals) for each in findings
    )
    for place, finding in enumerate(accuracy.with_targets(Accuracy(tuple(alike))).findings):
        study = editing.with_goals(study, place, finding.goals)
    return study


def _with_files(study: MonitoringStudy, asked: ChangeOptions, given: Given) -> MonitoringStudy:
    files, accuracy = read_options(TableOptions, given), read_options(AccuracyOptions, given)
    if not asked.add:
        return study
    known = {
        fold(name): name
        for name in (*truth_columns(study), *(name for each in parts_of(study) for name in sorted(each.used)))
    }
    if accuracy.positive and sum(bool(each.truth and each.truth.separator) for each in study.question.findings) > 1:
        raise Problem("positive_for_which")
    columns = {}
    for old, new in (_sides(each, "--rename") for each in asked.rename):
        if fold(old) not in known:
            raise Problem("unknown_choice", text=old, option="--rename", choices=list(known.values()))
        columns[known[fold(old)]] = new or None
    answers = AddAnswers(
        columns,
        (Meanings(None, tuple(accuracy.positive), tuple(accuracy.negative), tuple(asked.left_out)),),
        _replies(study, asked.step_answer, files),
        read_options(StartOptions, given).date_order,
        files.decimal,
        files.hidden_rows or study.recipe.hidden_rows or HiddenRows.INCLUDE,
        accuracy.text_is_missing,
        files.sheet,
        files.encoding,
        files.header_row,
    )
    try:
        return added(study, asked.add, answers)
    except Problem as problem:
        problem.answered_by = "--step-answer" if problem.step else ""
        raise


def _replies(study: MonitoringStudy, texts: Sequence[str], files: TableOptions) -> Replies:
    replies, parts = Replies(), parts_of(study)
    for key in ("leading_zeros", "duplicates"):
        for at in joins_in(study) if getattr(files, key) else ():
            replies = replies.answering((at,), key, getattr(files, key))
    steps = {
        step_number((*part.place, at)): ((*part.place, at), step)
        for part in parts
        for at, step in enumerate(part.steps)
    }
    for text in texts:
        number, key, typed = found.groups() if (found := _STEP_ANSWER.fullmatch(text.strip())) else ("", "", "")
        value = {"true": True, "false": False}.get(typed, typed)
        with contextlib.suppress(KeyError, msgspec.ValidationError):
            place, step = steps[number]
            if step.answered(key, value).without_answers() == step.without_answers():
                replies = replies.answering(place, key, value)
                continue
        raise Problem("step_answer_unclear", text=text)
    return replies
