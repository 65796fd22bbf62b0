"""A monitoring study as one file: the same zip as any study's, with its log as typed arrays."""

import io
import math
import zipfile
from dataclasses import dataclass, fields
from itertools import pairwise
from pathlib import Path
from typing import Any

import msgspec

from medeval_gui.problems import Progress, no_progress
from medeval_gui.study.monitoring.log import Log
from medeval_gui.study.monitoring.parts import lookups_in
from medeval_gui.study.monitoring.question import Monitoring
from medeval_gui.study.monitoring.saved_log import StoredLog, stored_log, write_log
from medeval_gui.study.monitoring.study import Addition, Layout, MonitoringStudy, Remark
from medeval_gui.study.recipe import Recipe
from medeval_gui.study.report_settings import ReportSettings
from medeval_gui.study.restoring import spared_of
from medeval_gui.study.saved import has_more, opened, plain, write_description
from medeval_gui.study.saved import is_monitoring as is_monitoring
from medeval_gui.study.saved_table import check_outcomes

REMARKS = (
    "ids_given_up",
    "dates_not_selected",
    "results_not_selected",
    "all_rows_watched",
    "agreement_not_watched",
    "one_row_each_time",
)


@dataclass(frozen=True)
class _Stored:
    recipe: Recipe
    question: Monitoring
    report: ReportSettings
    log: StoredLog
    additions: tuple[Addition, ...]
    layout: Layout
    validated: str = ""
    remarks: tuple[Remark, ...] = ()
    earlier_paths: tuple[Path, ...] = ()


def monitoring_bytes(study: MonitoringStudy, progress: Progress = no_progress) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        entry = plain(_Stored(**_parts(study, write_log(archive, study.log, progress))))
        entry["recipe"]["steps"] = msgspec.to_builtins(study.recipe.steps, enc_hook=str)  # in their own order
        write_description(archive, entry)
    return packed.getvalue()


def read_monitoring(path: Path, progress: Progress = no_progress) -> MonitoringStudy:
    with opened(path) as (archive, described):
        stored = msgspec.convert(described, _Stored, dec_hook=lambda kind, text: kind(text))
        known = plain(stored)
        if any(has_more(described[part], known[part]) for part in described.keys() & known.keys()):
            raise ValueError  # saving it again would lose a choice
        return _checked(stored, stored_log(archive, stored.log, progress))


def files_to_spare(study: MonitoringStudy, saved: Path | None, output: Path) -> list[Path]:
    """Return the files that this output must not replace: those that it was made of. `saved` is its own."""
    first = [file.source for ledger in study.layout.ledger.walk() for file in ledger.files]
    later = [source for each in study.additions for source in each.files]
    return spared_of([*first, *later], study.earlier_paths, saved, output)


def _parts(study: MonitoringStudy | _Stored, log: Log | StoredLog) -> dict[str, Any]:
    return {each.name: getattr(study, each.name) for each in fields(_Stored)} | {"log": log}


def _checked(stored: _Stored, log: Log) -> MonitoringStudy:
    """Return the study. Whatever does not fit together raises a `ValueError`."""
    study = MonitoringStudy(**_parts(stored, log))
    question, layout, models = study.question, study.layout, [model for _, model in study.question.models]
    check_outcomes(study.recipe.steps, layout.ledger.outcomes)
    cutoffs = [*(each.threshold for each in models), *(each for own in question.baselines for each in own.thresholds)]
    matrices = [each.validation.totals + each.validation.variances for each in models if each.validation]
    lookups = lookups_in(study)
    fits = (
        question.findings and all(each.models for each in question.findings),
        layout.ledger.files and len(layout.headers) == len(list(layout.ledger.walk())),
        all(math.isfinite(each.value) for each in cutoffs),
        all(0 <= number < 1e15 for each in matrices for number in each),
        all(len(each.thresholds) in (0, len(models)) for each in question.baselines),
        all(1900 < each.first.year <= each.last.year < 9000 for each in question.baselines),
        all(earlier.last < later.first for earlier, later in pairwise(question.baselines)),
        all(each.model is None or 0 <= each.model < len(models) for each in question.responses),
        all(at in lookups and {*lookups[at].their_columns()} <= own.keys() for at, own in log.lookups.items()),
        all(each.code in REMARKS for each in study.remarks),
        study.recipe.review is None,
    )
    if not all(fits):
        raise ValueError
    return study
