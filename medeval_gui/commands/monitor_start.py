"""The options with which `monitor` begins a study, from tables or from a validated study."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from medeval_gui.analyses.accuracy.options import AccuracyOptions, places_by_truth
from medeval_gui.analyses.catalogue import SETTINGS
from medeval_gui.cache import Cache
from medeval_gui.commands.table_options import TableOptions
from medeval_gui.commands.verification_options import VerificationOptions
from medeval_gui.options import Given, for_each_score, option, read_options
from medeval_gui.problems import Problem, no_progress
from medeval_gui.study.monitoring.editing import typed_baseline
from medeval_gui.study.monitoring.periods import Span
from medeval_gui.study.monitoring.starting import Setup, from_log, from_validation, proposed_setup, sparing
from medeval_gui.study.monitoring.study import MonitoringStudy
from medeval_gui.study.overview import overview_of
from medeval_gui.study.question import Accuracy, Finding
from medeval_gui.study.restoring import with_other_columns
from medeval_gui.study.review.journal import journal_of, replayed
from medeval_gui.study.saved import read_study
from medeval_gui.study.study import Study, new_study
from medeval_gui.tables.cells.date_forms import Order
from medeval_gui.tables.cells.numbers import DecimalMark
from medeval_gui.tables.read.files import shown_name
from medeval_gui.tables.roles.groups import Grouping, parse_grouping


@dataclass(frozen=True)
class StartOptions:
    decimal: DecimalMark | None
    date: str | None = option("COLUMN", "the date of each case")
    date_order: Order | None = option("", "where dates can be read in several ways")
    period: Span | None = option("", "default: month")
    baseline: str | None = option(
        "FROM:TO", "the dates that limits come from (default: the validated cases, or the first twelve months)"
    )
    group: Sequence[str] = option("COLUMN[=EDGES]", "a column of the case mix; age=40,60 cuts numbers into bands there")
    id: Sequence[str] = option("COLUMN", "tells the exams apart (default: a column named so; empty for none)")
    validated_cases: Literal["include", "leave-out"] | None = option(
        "", "whether they are the first cases of the log (default: yes, if they have dates)"
    )

    def setup(self, study: Study, thresholds: Sequence[str | None]) -> Setup:
        setup = proposed_setup(study)
        ids = tuple(filter(None, self.id)) if self.id else setup.id_columns
        with_cases = setup.with_cases if self.validated_cases is None else self.validated_cases == "include"
        return Setup(
            setup.date_column if self.date is None else self.date,
            self.date_order or setup.date_order,
            self.period or setup.period,
            ids,
            tuple(self._grouping(text, study) for text in self.group) or setup.groups,
            None if self.baseline is None else typed_baseline(self.baseline),
            tuple(text or "" for text in thresholds),
            with_cases,
            () if self.id else ids,
        )

    def _grouping(self, text: str, study: Study) -> Grouping:
        try:
            return parse_grouping(text, study.table, self.decimal)
        except Problem as problem:
            if problem.code != "column_not_found" or "=" in text or not study.question.findings[0].truth:
                raise
            return Grouping(text, None, self.decimal)  # which only the files that are added will have


def from_tables(given: Given) -> MonitoringStudy:
    files, accuracy = read_options(TableOptions, given), read_options(AccuracyOptions, given)
    start = read_options(StartOptions, given)
    needs = {"--score": accuracy.score or accuracy.finding or accuracy.all_findings, "--date": start.date}
    if lacking := next((name for name, value in needs.items() if not value), None):
        raise Problem("option_needed", first="TABLE", second=lacking)
    if start.validated_cases:
        raise Problem("option_needs_study", option="--validated-cases")
    if files.per_patient:
        raise Problem("monitoring_needs_rows")
    if start.baseline is not None:
        typed_baseline(start.baseline)  # so that a slip is told before a long read
    question = Accuracy(intervals=accuracy.bare_question().intervals)
    study = read_options(VerificationOptions, given).applied(files.choosing_rows(new_study(files.read(), question)))
    pairs = accuracy.pairs(study.table)
    models, places = accuracy.models([column for _, column in pairs], study.table), places_by_truth(pairs)
    findings = [
        Finding(truth if truth.column else None, tuple(models[at] for at in own)) for truth, own in places.items()
    ]
    typed = for_each_score(accuracy.threshold, len(models), "--threshold")
    study = study.asking(study.question.with_findings(findings))
    return from_log(study, start.setup(study, [typed[at] for own in places.values() for at in own]))


def from_validated(saved: Path, given: Given) -> MonitoringStudy:
    start = read_options(StartOptions, given)
    study = with_other_columns(replayed(read_study(saved, SETTINGS), journal_of(saved)), saved.parent, no_progress)
    scores = sum(len(each.models) for each in study.question.findings)
    setup = start.setup(study, for_each_score(given.get("threshold") or (), scores, "--threshold"))
    started = from_validation(overview_of(study, Cache(), lenient=True), shown_name(saved), setup)
    if start.validated_cases == "include" and not len(started.log):
        study.table.find(setup.date_column)
    return sparing(started, study, saved)
