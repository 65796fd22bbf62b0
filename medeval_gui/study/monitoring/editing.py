"""Changing what a monitoring study asks, and reading the dates and thresholds that are typed for that."""

import contextlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

import numpy as np
from msgspec import structs

from medeval_gui.problems import Problem
from medeval_gui.results.context import Goal
from medeval_gui.study.monitoring.counting import counted
from medeval_gui.study.monitoring.log import EMPTY, Kind
from medeval_gui.study.monitoring.parts import score_columns, vital_columns
from medeval_gui.study.monitoring.periods import Span, as_date
from medeval_gui.study.monitoring.question import Baseline, Cutoff, Event, Response, WatchedFinding, first_year
from medeval_gui.study.monitoring.study import MonitoringStudy
from medeval_gui.tables.cells.categories import category_key
from medeval_gui.tables.cells.column import as_cells
from medeval_gui.tables.cells.date_forms import Calendar
from medeval_gui.tables.cells.dates import read_days
from medeval_gui.tables.cells.numbers import DecimalMark, typed_score
from medeval_gui.tables.cells.spelling import fold, tidy
from medeval_gui.tables.roles.truth import Truth

_FIRST_YEAR, _LAST_YEAR, _ROC_ZERO = 1950, 2199, 1911
_YEAR = r"(?:民國 ?)?(?P<year>(?:19|2[01])\d\d|1\d\d)"
_PERIOD = re.compile(
    rf"{_YEAR} ?年?(?:[-/. ]? ?(?:[q第](?P<quarter>[1-4])季?|w(?P<week>\d\d?))"
    r"|(?:(?:[-/.]|(?<=年)) ?|(?=\d\d$))(?P<month>\d\d?)月?)?"
)
_TO = re.compile(r" ?(?::|~|至|到|\.\.| to | - ) ?")


def typed_dates(text: str) -> tuple[date, date]:
    """Return the first and the last day of a year, quarter, month, week or day, also in Taiwan's years."""
    with contextlib.suppress(Problem, ValueError):
        if not (found := _PERIOD.fullmatch(fold(text))):
            if len(text.strip()) < len("1130101"):  # it would pass for a spreadsheet's number of a day
                raise ValueError
            first = last = as_date(read_days(as_cells([text]), "", None, Calendar(_FIRST_YEAR)).days[0])
        else:
            year = int(found["year"]) + _ROC_ZERO * (len(found["year"]) == 3)
            first, last, span = date(year, 1, 1), date(year, 12, 31), None
            if found["week"]:
                first, span = date.fromisocalendar(year, int(found["week"]), 1), Span.WEEK
            elif found["quarter"]:
                first, span = date(year, 3 * int(found["quarter"]) - 2, 1), Span.QUARTER
            elif found["month"]:
                first, span = date(year, int(found["month"]), 1), Span.MONTH
            last = span.last_date(span.number_of(first)) if span else last
        if _FIRST_YEAR <= first.year <= _LAST_YEAR:
            return first, last
    raise Problem("period_unclear", text=text)


def typed_date(text: str) -> date:
    """Return that day, or the first of that period."""
    return typed_dates(text)[0]


def typed_baseline(text: str) -> Baseline:
    """Return the dates of `FROM:TO`, or of one period alone."""
    ends = _TO.split(tidy(text).replace("：", ":").replace("～", "~").replace(" – ", ":"))
    if len(ends) > 2 or not all(ends):
        raise Problem("period_unclear", text=text)
    return Baseline(typed_dates(ends[0])[0], typed_dates(ends[-1])[1])


def cutoff_at(value: float, levels: Sequence[str] = (), limits: Mapping[float, str] | None = None) -> Cutoff:
    """Return the threshold with its text: the number, or the name of that level or limit."""
    names = dict(enumerate((f"<{levels[0]}", *levels, f">{levels[-1]}"))) if levels else {}
    name = names.get(int(value)) if value == int(value) else None
    return Cutoff(value, name or (limits or {}).get(value) or np.format_float_positional(value, trim="-"))


def cutoff_from(
    text: str,
    levels: Sequence[str],
    mark: DecimalMark | None,
    unit: str = "",
    limits: Mapping[float, str] | None = None,
) -> Cutoff:
    if not levels:
        return cutoff_at(typed_score(text, mark, unit, limits or {}), limits=limits)
    for rank, name in enumerate(levels, 1):
        if category_key(text) in map(category_key, (name, *name.split(" / "))):
            return cutoff_at(float(rank), levels)
    raise Problem("threshold_not_a_level", text=text, values=list(levels))


def typed_cutoff(study: MonitoringStudy, model: int, text: str) -> Cutoff:
    """Return a number, or the name of a level, as a threshold of the model at that place."""
    own = study.question.models[model][1]
    used = (own.threshold, *(each.thresholds[model] for each in study.question.baselines if each.thresholds))
    same = next((each for each in used if fold(each.text) == fold(text)), None)
    return same or cutoff_from(text, [" / ".join(level) for level in own.score.levels], own.score.decimal_mark)


def with_baseline(study: MonitoringStudy, baseline: Baseline, *, replacing: bool) -> MonitoringStudy:
    """Return the study with a further baseline, which ends the one before it, or with its latest one corrected."""
    earlier = list(study.question.baselines or (first_year(as_date(day)) for day in counted(study).days[:1]))
    if baseline.thresholds and len(baseline.thresholds) != len(study.question.models):
        raise Problem(
            "option_count", option="--threshold", given=len(baseline.thresholds), scores=len(study.question.models)
        )
    if earlier and (replacing or (len(earlier) > 1 and earlier[-1].first == baseline.first)):
        was = earlier.pop()
        baseline = replace(
            baseline,
            set_after=was.set_after,
            reason=baseline.reason or was.reason,
            thresholds=baseline.thresholds or was.thresholds,
        )
    if earlier:
        days = counted(study).days
        baseline = replace(baseline, set_after=baseline.set_after or (as_date(days[-1]) if len(days) else None))
        if baseline.first <= earlier[-1].first:
            raise Problem("baseline_too_early", text=str(earlier[-1].first))
        earlier[-1] = replace(earlier[-1], last=min(earlier[-1].last, date.fromordinal(baseline.first.toordinal() - 1)))
    return study.asking(structs.replace(study.question, baselines=(*earlier, baseline)))


def with_period(study: MonitoringStudy, period: Span) -> MonitoringStudy:
    return study.asking(structs.replace(study.question, period=period))


def with_goals(study: MonitoringStudy, finding: int, goals: Sequence[Goal]) -> MonitoringStudy:
    """Return the study with these goals in place of that finding's."""
    return _with_finding(study, finding, replace(study.question.findings[finding], goals=tuple(goals)))


def with_truth(study: MonitoringStudy, finding: int, truth: Truth) -> MonitoringStudy:
    """Return the study that takes that finding's truth from this column. Files that it has had are then read again."""
    own, truth = study.question.findings[finding], replace(truth, column=truth.column.strip())
    if not truth.column:
        raise Problem("truth_not_chosen")
    if fold(truth.column) in map(fold, vital_columns(study)):
        raise Problem("score_is_truth" if truth.column in score_columns(study) else "column_taken", column=truth.column)
    if own.truth and has_read_truths(study, finding):
        if fold(own.truth.column) == fold(truth.column):
            return study
        layout = replace(study.layout, aliases=(*study.layout.aliases, (own.truth.column, truth.column)))
        return replace(study, layout=layout)  # the meanings of its values stay, and new ones are asked about
    if own.truth == truth:
        return study
    files = {each.sha256 for addition in study.additions if not addition.review for each in addition.files}
    study = replace(study, layout=replace(study.layout, unfinished=tuple(sorted(files))))
    return _with_finding(study, finding, replace(own, truth=truth))


def has_read_truths(study: MonitoringStudy, finding: int) -> bool:
    """Return whether so. Another truth column is then only that column's name in new files."""
    return bool((study.log.array((Kind.TRUTH, str(finding))) > EMPTY).any())


def with_event(study: MonitoringStudy, event: Event) -> MonitoringStudy:
    if not tidy(event.text):
        raise Problem("note_empty")
    return study.asking(study.question.noting(replace(event, text=event.text.strip())))


def with_response(study: MonitoringStudy, response: Response) -> MonitoringStudy:
    if not tidy(response.text):
        raise Problem("note_empty")
    responses = dict.fromkeys((*study.question.responses, replace(response, text=response.text.strip())))
    return study.asking(structs.replace(study.question, responses=tuple(responses)))


def _with_finding(study: MonitoringStudy, place: int, finding: WatchedFinding) -> MonitoringStudy:
    findings = (finding if at == place else each for at, each in enumerate(study.question.findings))
    return study.asking(structs.replace(study.question, findings=tuple(findings)))
