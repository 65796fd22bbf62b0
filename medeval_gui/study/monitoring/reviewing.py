"""Reviewing a sample of the watched cases: the study to draw it from, and attaching its answers."""

import hashlib
from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np
from msgspec import structs

from medeval_gui.problems import Problem
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.stats.ranking import Floats, Integers
from medeval_gui.study.monitoring.counting import counted, standings
from medeval_gui.study.monitoring.log import CLASS_CODES, EMPTY, ID_JOINT, PATIENT, Kind, Log, id_texts, places_in
from medeval_gui.study.monitoring.partners import table_of
from medeval_gui.study.monitoring.parts import ignores_zeros
from medeval_gui.study.monitoring.periods import as_date, as_day
from medeval_gui.study.monitoring.study import Addition, MonitoringStudy
from medeval_gui.study.question import Accuracy, Finding, Model
from medeval_gui.study.restoring import file_digest
from medeval_gui.study.review.columns import drawn_rows
from medeval_gui.study.review.drawing import drawn_from
from medeval_gui.study.review.journal import journal_of, replayed
from medeval_gui.study.review.plan import layout_of
from medeval_gui.study.review.review import Answer, Review
from medeval_gui.study.saved import read_study
from medeval_gui.study.study import Study, new_study
from medeval_gui.tables.cells.column import Cells, as_cells, number_cells, to_arrow
from medeval_gui.tables.cells.keys import without_zeros
from medeval_gui.tables.cells.spelling import fold
from medeval_gui.tables.read.places import source_at
from medeval_gui.tables.roles.patients import Patients
from medeval_gui.tables.roles.truth import DISEASED, HEALTHY, MISSING, OTHER, Truth
from medeval_gui.tables.source import Source

_NEARLY_ALL = 0.95
_CLASS_OF = {Answer.POSITIVE: DISEASED, Answer.NEGATIVE: HEALTHY, Answer.CANNOT_TELL: OTHER, Answer.NONE: OTHER}


def review_id_column(study: MonitoringStudy) -> str:
    """Return the column of a `study_to_review` by which its sample has to name the cases."""
    if not study.question.id_columns:
        raise Problem("review_needs_exam_ids")
    return ID_JOINT.join(study.question.id_columns)


def study_to_review(study: MonitoringStudy, model: int, first: date, last: date, saved: Path, called: str) -> Study:
    """Return an ordinary study, without a truth, of that model's cases between these dates.

    `saved` is the monitoring study's file, and `called` names it as the source of the threshold.
    """
    question, id_column, cases = study.question, review_id_column(study), counted(study)
    watched, every = question.models[model][1], np.flatnonzero(standings(study).reasons == 0)
    score, places = watched.score, _reviewable(study, watched.score.column, every, first, last)
    if not len(places):
        raise Problem("no_cases_between", low=str(first), high=str(last))
    rows, values = study.log.taking(every[places]), cases.scores[score.column][places]
    names = as_cells([level[0] for level in score.levels])
    columns = {
        id_column: rows.ids(question.id_columns),
        question.date_column: Cells(to_arrow(rows.days).cast("date32").cast("large_string")),
        score.column: names.picked(np.nan_to_num(values).astype(np.int64) - 1)
        if score.levels
        else number_cells(values),
    }
    columns = columns | {mix.column: as_cells(mix.labels).picked(mix.codes[places]) for mix in cases.mixes} | columns
    patients = study.recipe.patients if (rows.array(PATIENT) > EMPTY).any() else None
    if patients and patients.column not in columns:
        columns[patients.column] = rows.values[PATIENT].changed("ascii_upper").picked(rows.array(PATIENT))
    digest = hashlib.sha256("\n".join(columns[id_column]).encode(errors="replace")).hexdigest()
    table = table_of(columns, Source(f"{study.name} {first} – {last}", digest, monitoring=saved.absolute()))
    changes = (
        each.thresholds[model] for each in reversed(question.baselines) if each.thresholds and each.first <= last
    )
    threshold = Threshold(next(changes, watched.threshold).value, Origin.DECLARED, called)
    asked = Model(replace(score, decimal_mark=None), watched.rule, threshold, watched.name)
    drawn = new_study(table, Accuracy((Finding(None, (asked,)),), question.intervals))
    return replace(drawn, recipe=replace(drawn.recipe, patients=patients and Patients(patients.column)))


def drawn_weights(reviewed: Study) -> Floats:
    """Return, for each row of its table, the number of cases that it was drawn for, or NaN."""
    review = reviewed.recipe.review
    assert review
    layout, weights = layout_of(drawn_from(reviewed), review.design), np.full(len(reviewed.table), np.nan)
    is_drawn = np.isin(layout.frame.rows, drawn_rows(reviewed.table, review))
    codes = layout.codes[is_drawn]
    weights[layout.frame.rows[is_drawn]] = layout.sizes[codes] / np.bincount(codes)[codes]
    return weights


def with_saved_review(study: MonitoringStudy, path: Path) -> MonitoringStudy:
    """Return the study with the review in this file, unless it has had that very file."""
    source, journal = replace(source_at(path), sha256=file_digest(path) or ""), journal_of(path)
    if not journal and source.sha256 and source.sha256 in {each.sha256 for each in study.sources}:
        return study
    reviewed = replayed(read_study(path, None), journal)
    return _attached(study, reviewed, source)


def with_review(study: MonitoringStudy, reviewed: Study, name: str, path: Path | None = None) -> MonitoringStudy:
    """Return the study with the review's answers and weights in place of any for those dates."""
    return _attached(study, reviewed, Source(name, "", path=path))


def _attached(study: MonitoringStudy, reviewed: Study, source: Source) -> MonitoringStudy:
    review, log = reviewed.recipe.review, study.log
    if review is None:
        raise Problem("study_without_review", file=source.name)
    review_id_column(study)
    if review.id_column is None:
        raise Problem("review_by_row_numbers", file=source.name)
    place, column = _finding_of(study, review, source.name)
    frame, bare = drawn_from(reviewed).rows, ignores_zeros(study)
    theirs = id_texts(reviewed.table.columns[reviewed.table.find(review.id_column)])
    codes, distinct = (without_zeros(theirs) if bare else theirs).distinct
    ours = log.ids(study.question.id_columns)
    row_of = places_in(without_zeros(ours) if bare else ours, distinct)[codes]
    first, last, between = _checked_frame(study, column, row_of[frame], source.name)
    drawn = drawn_rows(reviewed.table, review)
    pairs = zip(review.readings, review.settled, strict=True)
    classes = np.array([_CLASS_OF[Answer(settled)] if readings else MISSING for readings, settled in pairs])
    is_known = row_of[drawn] >= 0
    new = _with_answers(
        log, place, between, row_of[drawn][is_known], classes[is_known], drawn_weights(reviewed)[drawn][is_known]
    )
    if all(
        np.array_equal(new.arrays[key], log.array(key), equal_nan=True)
        for key in new.arrays
        if key[0] in (Kind.ANSWER, Kind.DRAWN)
    ):
        return study
    tally = {
        "drawn": len(drawn),
        "answered": int((classes < MISSING).sum()),
        "undecided": int((classes == OTHER).sum()),
    }
    before = next((each.tally for each in reversed(study.additions) if each.review == review.mark), {})
    if (then := before.get("answered", 0) + before.get("undecided", 0)) > (now := int((classes != MISSING).sum())):
        raise Problem("review_older", file=source.name, count=now, rows=then)
    addition = Addition(
        date.today(), (source,), {code: n for code, n in tally.items() if n}, first, last, review=review.mark
    )
    findings = list(study.question.findings)
    findings[place] = replace(findings[place], truth=findings[place].truth or Truth(review.column))
    question = structs.replace(study.question, findings=tuple(findings))
    return replace(study, question=question, log=new, additions=(*study.additions, addition))


def _with_answers(log: Log, place: int, between: slice, rows: Integers, classes: Integers, weights: Floats) -> Log:
    """Return the log with this sample. The answers of another sample of those dates stay, as truths without weights."""
    keys = [(kind, str(place)) for kind in (Kind.TRUTH, Kind.ANSWER, Kind.DRAWN)]
    truths, answers, drawn = (log.array(key).copy() for key in keys)
    answers[rows] = EMPTY
    truths[between] = np.where(answers[between] > EMPTY, answers[between], truths[between])
    answers[between], drawn[between] = Kind.ANSWER.unknown(1), np.nan
    answers[rows], drawn[rows] = CLASS_CODES[classes], weights
    return log.with_arrays(dict(zip(keys, (truths, answers, drawn), strict=True)))


def _finding_of(study: MonitoringStudy, review: Review, file: str) -> tuple[int, str]:
    """Return the place of the finding whose score the sample was drawn by, and that score."""
    drawn_by, findings = fold(review.design.score.column), study.question.findings
    names = {drawn_by, *(fold(old) for old, new in study.layout.aliases if fold(new) == drawn_by)}
    found = {place: model.score.column for place, model in study.question.models if fold(model.score.column) in names}
    if len(found) > 1:
        found = {place: name for place, name in found.items() if fold(findings[place].name) == fold(review.finding)}
    if len(found) != 1:
        raise Problem("review_of_other_score", file=file, column=review.design.score.column)
    return next(iter(found.items()))


def _checked_frame(study: MonitoringStudy, score: str, rows: Integers, file: str) -> tuple[date, date, slice]:
    """Return the dates and the rows of the log that a sample stands for, if it was drawn from nearly just those."""
    log, every = study.log, np.flatnonzero(standings(study).reasons == 0)
    known = rows[np.isin(rows, every)]
    if len(known) < _NEARLY_ALL * len(rows):
        raise Problem("review_of_other_cases", file=file, count=len(rows) - len(known), rows=len(rows))
    first, last = as_date(log.days[known].min()), as_date(log.days[known].max())
    if len(known) < _NEARLY_ALL * (cases := len(_reviewable(study, score, every, first, last))):
        raise Problem("review_of_some_cases", file=file, count=len(known), rows=cases, low=str(first), high=str(last))
    return first, last, slice(*log.days.searchsorted([as_day(first), as_day(last) + 1]))


def _reviewable(study: MonitoringStudy, score: str, every: Integers, first: date, last: date) -> Integers:
    """Return the places, among the counted cases, of those between the dates that have an id and await no score."""
    cases = counted(study)
    places = np.arange(*cases.days.searchsorted([as_day(first), as_day(last) + 1]))
    places = places[~cases.awaited[score][places]] if score in cases.awaited else places
    return places[study.log.ids(study.question.id_columns).lengths()[every[places]] > 0]
