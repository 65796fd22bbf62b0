"""Adding files to a monitoring study."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from medeval_gui.problems import Problem, Progress, no_progress, within
from medeval_gui.study.monitoring.answers import AddAnswers as AddAnswers
from medeval_gui.study.monitoring.answers import Meanings as Meanings
from medeval_gui.study.monitoring.answers import answered
from medeval_gui.study.monitoring.arrivals import Arrivals, arrivals_of, unknown_sources
from medeval_gui.study.monitoring.parts import joins_in
from medeval_gui.study.monitoring.reviewing import with_saved_review
from medeval_gui.study.monitoring.study import MonitoringStudy
from medeval_gui.study.monitoring.taking_in import Intake, without_ids
from medeval_gui.study.saved import is_study

_NO_ANSWERS = AddAnswers()


def added(
    study: MonitoringStudy, paths: Sequence[Path], answers: AddAnswers = _NO_ANSWERS, progress: Progress = no_progress
) -> MonitoringStudy:
    """Return the study with these files, folders and saved reviews, or the very same study if none of them is new."""
    if files := [path for path in paths if not is_study(path)]:
        study = _with_files(study, files, answers, progress)
    for path in filter(is_study, paths):
        study = with_saved_review(study, path)
    return study


def _with_files(
    before: MonitoringStudy, paths: Sequence[Path], answers: AddAnswers, progress: Progress
) -> MonitoringStudy:
    study = answered(before, answers)
    sources = unknown_sources(study, paths, answers)
    arrivals = arrivals_of(study, sources, {path.absolute() for path in paths}, answers, within(progress, 0, 2))
    if not arrivals.sources:
        return before
    digests = {source.sha256 for source in arrivals.sources}
    are_known = digests <= {*study.layout.unfinished}
    try:
        study = _taken_in(study, arrivals, answers, within(progress, 1, 2), fills_only=are_known)
    except Problem as problem:
        if problem.code != "ids_not_of_exams" or not study.layout.id_is_guessed or joins_in(study) or arrivals.lists:
            raise
        study = _taken_in(without_ids(study), arrivals, answers, within(progress, 1, 2), fills_only=are_known)
    skipped, unfinished = study.additions[-1].skipped, {*study.layout.unfinished}
    if skipped and are_known:
        return before
    unfinished = unfinished | digests if skipped else unfinished - digests
    return replace(study, layout=replace(study.layout, unfinished=tuple(sorted(unfinished))))


def _taken_in(
    study: MonitoringStudy, arrivals: Arrivals, answers: AddAnswers, progress: Progress, *, fills_only: bool
) -> MonitoringStudy:
    given_up = {*study.layout.without, *(old for old, new in answers.columns.items() if not new)}
    came = {place[0] if place else None for place in arrivals.tables}
    intake = Intake(
        study,
        came,
        given_up,
        text_is_missing=answers.text_is_missing,
        fills_only=fills_only,
        doubts_order=not answers.date_order,
    )
    joined = {at: intake.passage.of_join((at,), arrivals.tables) for at in joins_in(study)}
    intake.take_joined({at: table for at, table in joined.items() if table is not None})
    progress(0.3)
    if () in arrivals.tables:
        intake.take_first(arrivals.tables[()])
    for table in arrivals.finished:
        intake.take_finished(table)
    progress(0.7)
    intake.take_lone(may_ask=None not in came and study.question.date_column not in given_up)
    for table in arrivals.lists:
        intake.take_list(table)
    told = {"without": tuple(sorted(arrivals.without)), "passed_over": tuple(arrivals.passed_over)}
    return intake.finish(arrivals.sources, **told)
