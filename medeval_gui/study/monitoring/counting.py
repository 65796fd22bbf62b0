"""From the log to the cases that the charts take."""

from dataclasses import replace
from datetime import date
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from medeval_gui.problems import Notice, Severity, severity_of
from medeval_gui.stats.codes import without_gaps
from medeval_gui.stats.ranking import Floats, Integers
from medeval_gui.study.monitoring.counted import NOT_GIVEN, CountedCases, Mix
from medeval_gui.study.monitoring.log import CLASSES, PATIENT, YES, Kind, Log
from medeval_gui.study.monitoring.parts import score_columns
from medeval_gui.study.monitoring.standing import Standing, Standings, covered, standing_of
from medeval_gui.study.monitoring.study import MonitoringStudy
from medeval_gui.tables.cells.categories import Category, category_key
from medeval_gui.tables.roles.groups import MOST_GROUPS, Grouping, band_labels, natural_key, stand_ins

_COUNTED = WeakKeyDictionary[Log, tuple[object, CountedCases]]()
_OTHERS = "…"
_NOTICES = {
    Standing.UNDATED: "cases_undated",
    Standing.STRAY_DATE: "dates_stray",
    Standing.UNMATCHED: "exams_unlisted",
    Standing.WAITING: "rows_waiting",
}


def counted(study: MonitoringStudy) -> CountedCases:
    """Return the study's cases, which are worked out once for as long as what they rest on stays the same."""
    question, known = study.question, _COUNTED.get(study.log)
    truths = [each.truth is not None for each in question.findings]
    basis = study.recipe, score_columns(study), truths, question.groups, study.additions, study.remarks
    if known is None or known[0] != basis:
        known = _COUNTED[study.log] = basis, _counted(study)
    return known[1]


def standings(study: MonitoringStudy) -> Standings:
    return standing_of(study, study.additions[-1].when if study.additions else date.today())


def _counted(study: MonitoringStudy) -> CountedCases:
    found, question = standings(study), study.question
    sizes = np.bincount(found.reasons, minlength=len(Standing)) if found.reasons.any() else [len(study.log)]
    rows = np.flatnonzero(found.reasons == 0) if len(sizes) > 1 else slice(None)
    log, provisional = replace(study.log, texts={}).taking(rows), found.provisional[rows]
    awaited = {}
    for name in score_columns(study):
        if not (given := log.array((Kind.SCORED, name)) == YES).all():
            awaited[name] = ~given & ~covered(log.days, given)
    truths = [_truth(log, place) if each.truth else None for place, each in enumerate(question.findings)]
    left_out = {Standing(code): int(count) for code, count in enumerate(sizes) if code and count}
    return CountedCases(
        log.days,
        {name: log.array((Kind.SCORE, name)) for name in score_columns(study)},
        tuple(None if each is None else each[0] for each in truths),
        tuple(_mix(log, each) for each in question.groups),
        {name: rows for name, rows in awaited.items() if rows.any()},
        provisional if provisional.any() else None,
        np.maximum(log.array(PATIENT).astype(np.int64) - 1, -1) if study.recipe.patients else None,
        _strata(study, log),
        {place: each[1] for place, each in enumerate(truths) if each is not None and each[1] is not None},
        {reason.name.lower(): count for reason, count in left_out.items()},
        _notices(study, left_out),
    )


def _truth(log: Log, place: int) -> tuple[NDArray[np.int8], Floats | None]:
    """Return the classes and any weights. A review's answers stand in place of what the files said."""
    codes, weights = log.array((Kind.TRUTH, str(place))), log.arrays.get((Kind.WEIGHT, ""))
    if (drawn := log.arrays.get((Kind.DRAWN, str(place)))) is not None:
        is_drawn = ~np.isnan(drawn)
        codes = np.where(is_drawn, log.array((Kind.ANSWER, str(place))), codes)
        weights = drawn if weights is None else np.where(is_drawn, drawn, weights)
    return CLASSES[codes], weights


def _mix(log: Log, grouping: Grouping) -> Mix:
    """Return the column with its bands first and the empty label last. A rare value is not quoted."""
    key = Kind.GROUP, grouping.column
    codes, texts = log.array(key), log.values[key].tolist() if key in log.values else [""]
    counts = np.bincount(codes + 1, minlength=len(texts) + 1)[1:].tolist()
    bands = band_labels(grouping.edges or ())
    words = {
        at: Category(category_key(text), text, counts[at])
        for at, text in enumerate(texts)
        if at and counts[at] and text not in bands
    }
    common = sorted(words, key=lambda at: -counts[at])[: MOST_GROUPS - len(bands)]
    common.sort(key=lambda at: natural_key(words[at].key))
    unquoted = stand_ins([words[at] for at in common], sum(counts))
    labels = [
        *bands,
        *(unquoted.get(words[at].key, texts[at]) for at in common),
        *[_OTHERS][: len(words) - len(common)],
        "",
    ]
    places = {0: len(labels) - 1} | {at: bands.index(text) for at, text in enumerate(texts) if text in bands}
    places |= {at: len(bands) + turn for turn, at in enumerate(common)}
    new = np.array([*(places.get(at, len(labels) - 2) for at in range(len(texts))), NOT_GIVEN], np.int16)
    return Mix(grouping.column, tuple(labels), new[codes])


def _strata(study: MonitoringStudy, log: Log) -> Integers | None:
    sampling = study.recipe.sampling
    if not (sampling and sampling.strata):
        return None
    codes: NDArray[Any] = np.zeros(len(log), np.int64)
    for each in sampling.strata if len(log) else ():
        own = np.maximum(log.array((Kind.STRATUM, each.column)), 0).astype(np.int64)
        codes = without_gaps(codes * (own.max() + 1) + own)[1]
    return codes


def _notices(study: MonitoringStudy, left_out: dict[Standing, int]) -> tuple[Notice, ...]:
    notices = [Notice(each.code, Severity.CAUTION, {"names": each.names}) for each in study.remarks]
    for reason, code in _NOTICES.items():
        if count := left_out.get(reason):
            notices.append(Notice(code, severity_of(count / len(study.log), 0.2), {"count": count}))
    if count := sum(each.tally.get("sent_again", 0) for each in study.additions):
        notices.append(Notice("exams_sent_again", severity_of(count / max(len(study.log), 1), 0.2), {"count": count}))
    if (
        (latest := next(reversed(study.additions), None))
        and latest.last is None
        and {"filtered", "none_kept"} & {*latest.tally}
    ):
        notices.append(Notice("latest_files_left_out", Severity.SERIOUS))
    waiting = {*study.layout.unfinished}
    open_ones = (each for each in study.additions if any(file.sha256 in waiting for file in each.files))
    if skipped := list(dict.fromkeys(name for each in open_ones for name in each.skipped)):
        notices.append(Notice("steps_skipped", Severity.CAUTION, {"names": skipped}))
    return tuple(notices)
