"""What a reader must know about the rows, the joins and an earlier study, whatever the model."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from medeval_gui.problems import Notice, Problem, Severity, severity_of
from medeval_gui.study.review.notices import review_notices
from medeval_gui.study.step_notices import (
    all_steps,
    rescaled_columns,
    shared_partner_notices,
    step_notices,
    steps_differ,
)
from medeval_gui.study.study import Basis
from medeval_gui.tables.cohort import Cohort
from medeval_gui.tables.overlap import Overlap, id_columns, rows_in_two_files
from medeval_gui.tables.reasons import FILTERED, UNDECIDED, Reason
from medeval_gui.tables.roles.counts import likely_count_column
from medeval_gui.tables.roles.filters import Filter
from medeval_gui.tables.roles.patients import (
    are_patients_merged,
    identifies_people,
    is_named_like_an_id,
    repeated_id_column,
)
from medeval_gui.tables.roles.proposal import is_named_for
from medeval_gui.tables.roles.truth import unknown_values
from medeval_gui.tables.steps.join import Join, id_columns_of
from medeval_gui.tables.table import Table

MANY_RETURNING = 0.2
"""Above this share of cases from an earlier study, its threshold no longer counts as fixed beforehand."""
BY_INTENT = (
    Reason.FILTERED,
    Reason.SUMMARY_ROW,
    Reason.SAME_PATIENT,
    Reason.HIDDEN,
    Reason.COUNT_ZERO,
    Reason.RETURNING,
)
_ABOUT_SHARED_CASES = ("same_data", "shared_patients", "shared_rows", "overlap_unchecked", "ids_not_saved")
ABOUT_NEW_DATA = (
    *_ABOUT_SHARED_CASES,
    "filter_value_changed",
    "filter_changed",
    "scale_changed",
    "steps_changed",
    "step_scale_changed",
)


def data_notices(basis: Basis, cohort: Cohort) -> Iterator[Notice]:
    table = basis.table
    yield from review_notices(basis, cohort)
    if column := unused_count_column(basis):
        yield Notice("count_column", Severity.SERIOUS, {"column": column})
    if twice := rows_in_two_files(table, cohort):
        yield Notice("rows_in_two_files", Severity.SERIOUS, {"count": twice.rows, "file": twice.file})
    yield from hidden_row_notices(table, cohort.reasons)
    yield from _lost_row_notices(cohort)
    evaluated = {cohort.classes.column, *(score.column for score in cohort.scores)}
    if cohort.patient is None and (column := repeated_id_column(table, np.flatnonzero(cohort.reasons == 0), evaluated)):
        yield Notice("repeated_ids", Severity.SERIOUS, {"column": column})
    elif cohort.patient is None:
        yield from shared_partner_notices(table, cohort)
    if (means := cohort.rows_per_patient) and max(means) > 1.25 * min(means):
        averages = {"diseased": round(means[0], 1), "healthy": round(means[1], 1)}
        yield Notice("rows_differ_by_class", Severity.SERIOUS, averages)
    for settings in basis.pooled:
        yield from settings.pooling_notices(table, cohort)
    classes = cohort.classes
    for score in cohort.scores if classes.separator else ():
        named = [each for each in (*classes.positive, *classes.other) if is_named_for(score.column, each.label)]
        if named and max(named, key=lambda each: len(each.label)) not in classes.positive:
            other = {"column": score.column, "finding": named[0].label}
            yield Notice("score_for_other_finding", Severity.SERIOUS, other)
    yield from join_notices(table)
    yield from _unresolved_notices(basis, cohort)
    yield from step_notices(table, classes.column, has_patients=cohort.patient is not None)
    yield from short_row_notices(table)


def merged_patient_notices(basis: Basis) -> Iterator[Notice]:
    patients = basis.recipe.patients
    if patients and patients.may_be_rounded and are_patients_merged(basis.table, patients.column):
        yield Notice("patients_merged", Severity.SERIOUS, {"column": patients.column})


def short_row_notices(table: Table) -> Iterator[Notice]:
    for source in table.sources:
        if source.short_rows:
            details = {"file": source.name, "rows": ", ".join(map(str, source.short_rows))}
            yield Notice("short_rows", Severity.CAUTION, details)


def new_data_notices(basis: Basis, cohort: Cohort, overlaps: Mapping[str, Overlap]) -> Iterator[Notice]:
    for name, found in overlaps.items():
        details = {"study": name, "count": found.shared, "column": found.column}
        if found:
            code = "same_data" if found.same_data else "shared_patients" if found.column else "shared_rows"
            yield Notice(code, severity_of(found.share, MANY_RETURNING), details | {"shares": {"share": found.share}})
        elif found.column is None and name == basis.earlier[0].name:
            ids = id_columns(basis.table, basis.table, None) if basis.earlier[0].study.table.partial else []
            unsaved = Notice("ids_not_saved", Severity.CAUTION, details | {"column": ids[0]}) if ids else None
            yield unsaved or Notice("overlap_unchecked", Severity.NOTE, details)
    if basis.earlier and steps_differ(basis.table, basis.earlier[0].study.table):
        yield Notice("steps_changed", Severity.CAUTION, {"study": basis.earlier[0].name})
    for column in rescaled_columns(basis.table, basis.earlier[0].study.table) if basis.earlier else ():
        yield Notice("step_scale_changed", Severity.SERIOUS, {"column": column})
    truth, filters = basis.truth, _as_chosen(basis.recipe.filters)
    if truth and truth.separator and (new := unknown_values(cohort.classes.other, truth)):
        names = [each.label for each in cohort.classes.quotable(new)]
        yield Notice("new_findings", Severity.CAUTION, {"names": names, "rare": len(new) - len(names)})
    if basis.earlier and (other := filters ^ _as_chosen(basis.earlier[0].study.recipe.filters)):
        private = {
            basis.recipe.patients and basis.recipe.patients.column,
            *id_columns_of(basis.table),
            *(name for name in basis.table.columns if identifies_people(basis.table, name)),
        }
        single = (each for each in other if len(each.values) == 1)
        public = [each for each in single if not (each.column in private or is_named_like_an_id(each.column))]
        then, now = ([each for each in public if (each in filters) == side] for side in (False, True))
        if len(other) == 2 and then and now and then[0].column == now[0].column:
            swap = {"column": now[0].column, "then": then[0].values[0], "now": now[0].values[0]}
            yield Notice("filter_value_changed", Severity.CAUTION, swap)
        else:
            yield Notice("filter_changed", Severity.CAUTION, {"names": sorted({each.column for each in other})})


def _as_chosen(filters: Iterable[Filter]) -> set[Filter]:
    """Return them without what opening an older study has added, which depends on its cells."""
    return {replace(each, bare_numbers_only=False) for each in filters}


def unused_count_column(basis: Basis) -> str | None:
    """Return a column that seems to count cases, while each row is taken as one."""
    if basis.recipe.count:
        return None
    try:
        return likely_count_column(basis.table, set(map(basis.table.find, basis.evaluated)))
    except Problem:  # the finding that names an absent column is refused for it
        return None


def join_notices(table: Table) -> Iterator[Notice]:
    for step, outcome in all_steps(table.steps, table.outcomes):
        if isinstance(step, Join) and outcome.added:
            file, unused = outcome.added.name, outcome.tally.get("unused", 0)
            if unused and not step.within:  # of a patient's dates, only the nearest is meant to be used
                severity = severity_by_share(unused, outcome.tally.get("matched", 0))
                is_reshaped = any(each.rows_in != each.rows_out for each in outcome.added.outcomes)
                yield Notice("rows_not_joined", severity, {"file": file, "count": unused, "reshaped": is_reshaped})
            if outcome.disagreeing:
                yield Notice("join_disagrees", Severity.SERIOUS, {"file": file, "column": outcome.disagreeing})
            if not step.on:
                yield Notice("joined_by_order", Severity.NOTE, {"file": file})


def _unresolved_notices(basis: Basis, cohort: Cohort) -> Iterator[Notice]:
    count = sum(part.cases for part in cohort.exclusions if part.reason is Reason.UNRESOLVED)
    if count and basis.review:
        yield Notice("review_unadjudicated", Severity.SERIOUS, {"count": count})
    elif count:
        severity = Severity.SERIOUS if count > 0.05 * cohort.cases_used else Severity.CAUTION
        yield Notice("truth_unresolved", severity, {"count": count})


def _lost_row_notices(cohort: Cohort) -> Iterator[Notice]:
    told_elsewhere = (Reason.NOT_SAMPLED, Reason.UNANSWERED, *UNDECIDED) if cohort.design else ()
    lost = [part for part in cohort.exclusions if part.reason not in (*BY_INTENT, *told_elsewhere)]
    rows, cases = sum(part.count for part in lost), sum(part.cases for part in lost)
    if not rows:
        return
    stood_for = [part for part in cohort.exclusions if part.reason in told_elsewhere]
    used, cases_used = (
        cohort.used + sum(part.count for part in stood_for),
        cohort.cases_used + sum(part.cases for part in stood_for),
    )
    details: dict[str, object] = {"count": rows, "read": used + rows}
    severity = severity_by_share(cases, cases_used)
    if any(part.cases < part.count for part in lost):  # a row without a count may stand for any number
        severity = min(severity, severity_by_share(rows, used))
    elif cohort.counts is not None:
        details |= {"cases": cases, "all_cases": cases_used + cases}
    yield Notice("rows_left_out", severity, details)


def hidden_row_notices(table: Table, reasons: NDArray[np.int8]) -> Iterator[Notice]:
    if table.hidden is None:
        return
    if left_out := int(np.count_nonzero(reasons == Reason.HIDDEN)):
        yield Notice("hidden_rows_left_out", Severity.CAUTION, {"names": table.hiding_files, "count": left_out})
    # A hidden row may also be pooled into its patient's score, or lack one and count in the worst case.
    elif included := int(np.count_nonzero(table.hidden & ~np.isin(reasons, FILTERED))):
        yield Notice("hidden_rows", Severity.CAUTION, {"names": table.hiding_files, "count": included})


def severity_by_share(lost: int, kept: int) -> Severity:
    return severity_of(lost / (lost + kept), 0.2)
