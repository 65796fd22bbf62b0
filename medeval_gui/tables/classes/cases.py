"""The cases that have a true class and some model's choice, and the reason for each row that has not."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from medeval_gui.problems import Problem, Progress, no_progress
from medeval_gui.results.classes import Calls, Codes
from medeval_gui.stats.ranking import Floats, Integers
from medeval_gui.tables.cells.categories import Categories, Category, categories, category_key
from medeval_gui.tables.cells.column import Mask
from medeval_gui.tables.classes.scale import EMPTY, SET_ASIDE, ClassScale, Meanings, scale_of
from medeval_gui.tables.cohort import Exclusion, exclusions_of
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.roles.class_outputs import Outputs, read_outputs
from medeval_gui.tables.roles.classes import MOST_CLASSES, ClassModel, ClassRoles
from medeval_gui.tables.roles.counts import Count, read_counts
from medeval_gui.tables.roles.formulas import refuse_uncalculated
from medeval_gui.tables.roles.patients import (
    Patients,
    beside_the_first_or_last,
    patient_codes,
)
from medeval_gui.tables.steps.merge_rows import unsettled_problem
from medeval_gui.tables.table import Table

_Meant = list[Category | int]


@dataclass(frozen=True, eq=False, repr=False)
class ModelChoices:
    call: Codes
    """For each case, negative where the model chose no class."""
    values: tuple[tuple[str, int], ...]
    """Each value of its calls, or each of its columns of outputs, with the place of its class."""
    outputs: Outputs | None = None
    """For each case."""
    ties: int = 0
    """The cases in which several classes share the highest output."""

    def outputs_for(self, places: Sequence[int]) -> list[int]:
        """Return which of its columns belong to these classes."""
        return [at for at, (_, place) in enumerate(self.values) if place in places]

    def probability(self, places: Sequence[int]) -> Floats | None:
        """Return that of any of these classes, or `None` unless each has a column."""
        if self.outputs is None or not set(places) <= {place for _, place in self.values}:
            return None
        return self.outputs.summed(self.outputs_for(places))


@dataclass(frozen=True, eq=False, repr=False)
class ClassCases:
    scale: ClassScale
    rows: Integers
    """The row of each case that has a true class, chosen by a model or not. A counted row is repeated."""
    truth: Codes
    truth_values: tuple[tuple[str, int], ...]
    """Each value of the truth, with the place of its class."""
    patient: Integers | None
    models: tuple[ModelChoices, ...]
    reasons: NDArray[np.int8]
    exclusions: tuple[Exclusion, ...]

    def calls(self, model: int, among: Mask | None = None) -> Calls | None:
        """Return those of the cases, or of these, for which that model chose a class; `None` if there are none."""
        own, count = self.models[model], len(self.scale.classes)
        kept = own.call >= 0 if among is None else (own.call >= 0) & among
        probabilities = [own.probability([place]) for place in range(count)] if own.outputs else None
        return Calls(self.truth, own.call, count, self.patient, probabilities).only(kept) if kept.any() else None


def class_cases(
    table: Table,
    roles: ClassRoles,
    patients: Patients | None,
    count: Count | None,
    reasons: NDArray[np.int8],
    progress: Progress = no_progress,
) -> ClassCases:
    """Return the cases of the rows that have no reason yet. The others get theirs in place."""
    _check(table, roles, patients, count)
    column, meanings = table.find(str(roles.truth)), Meanings(table, roles)
    counts = read_counts(table, table.find(count.column), reasons) if count else None
    reasons[reasons == 0] = table.gaps(column)[reasons == 0]
    rows = np.flatnonzero(reasons == 0)
    values = _values(table, column, rows)
    true = [meanings.of(value) for value in values.values]
    why_not = {EMPTY: Reason.TRUTH_MISSING, SET_ASIDE: Reason.NOT_A_CLASS}
    reasons[rows] = np.array([why_not[each] if isinstance(each, int) else 0 for each in true], np.int8)[values.codes]
    if reasons.all():
        raise Problem("no_true_class", column=column)
    patient = _patients(table, patients, reasons) if patients else None
    codes, rows = values.codes[reasons[rows] == 0], np.flatnonzero(reasons == 0)
    read = []
    for done, model in enumerate(roles.models):
        progress(0.2 + 0.7 * done / len(roles.models))
        read.append(_read(table, roles, model, rows, meanings))
        _refuse_other_codes(model, true, read[-1][0])
    scale = scale_of(roles, meanings.order, _classes(true), [each for meant, _ in read for each in _classes(meant)])
    case = slice(None) if counts is None else np.repeat(np.arange(len(rows)), counts[rows])
    models = tuple(_choices(model, *own, scale, case) for model, own in zip(roles.models, read, strict=True))
    for model, own in zip(roles.models, models, strict=True):
        if (own.call < 0).all():
            raise Problem("no_calls", column=model.columns()[0])
    unchosen = rows[case][np.all([own.call < 0 for own in models], axis=0)]
    gaps = table.gaps(*map(table.find, roles.columns()))[unchosen]
    reasons[unchosen] = np.where(gaps, gaps, Reason.CALL_MISSING)
    places = list(map(scale.place, true))
    return ClassCases(
        scale,
        rows[case],
        np.array(places, np.int8)[codes[case]],
        tuple(zip((value.label for value in values.values), places, strict=True)),
        None if patient is None else patient[rows[case]],
        models,
        reasons,
        exclusions_of(table, reasons, counts),
    )


def _check(table: Table, roles: ClassRoles, patients: Patients | None, count: Count | None) -> None:
    if roles.truth is None:
        raise Problem("true_class_not_chosen")
    if not roles.models:
        raise Problem("class_model_not_chosen")
    others = [table.find(name) for name in (roles.truth, *(each.column for each in (patients, count) if each))]
    for model in roles.models:
        names = [*others, *map(table.find, model.columns())]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise Problem("column_two_roles", column=twice)
        if model.call is None and (len(model.outputs) < 2 or not all(own for own, _ in model.outputs)):
            raise Problem("outputs_unpaired", columns=model.columns())
        refuse_uncalculated(table, names)
        if unsettled := table.unsettled(names):
            raise unsettled_problem(table, unsettled)
    if patients and patients.one_row and (count or patients.one_row.pools_rows):
        raise Problem("count_with_one_row", column=count.column) if count else Problem("classes_cannot_be_pooled")


def _values(table: Table, column: str, rows: Integers) -> Categories:
    """Return its values in these rows. Ids, free text and measurements are refused before each is looked at."""
    cells = table.labelled(column)
    cells = cells if len(rows) == len(table) else cells[rows]
    if not len(rows):
        raise Problem("no_true_class", column=column)
    found = categories(cells) if len(cells.distinct[1]) <= 100 * MOST_CLASSES else None
    if found is None or len(found.values) > 2 * MOST_CLASSES:
        count = len(found.values if found else cells.distinct[1])
        raise Problem("column_many_classes", column=column, count=count, limit=MOST_CLASSES)
    return found


def _patients(table: Table, patients: Patients, reasons: NDArray[np.int8]) -> Integers:
    """Return each row's patient, and give a reason to the rows without one and to those that another stands for."""
    patient = patient_codes(table, table.find(patients.column))
    reasons[(patient < 0) & (reasons == 0)] = Reason.PATIENT_MISSING
    if reasons.all():
        raise Problem("patient_column_unusable", column=patients.column)
    if patients.one_row:
        reasons[beside_the_first_or_last(patient, np.flatnonzero(reasons == 0), patients.one_row)] = Reason.SAME_PATIENT
    return patient


def _read(
    table: Table, roles: ClassRoles, model: ClassModel, rows: Integers, meanings: Meanings
) -> tuple[_Meant, Categories | Outputs]:
    """Return the class of each of the model's values or columns, and what these rows hold."""
    if model.call:
        found = _values(table, table.find(model.call), rows)
        return [meanings.of(value, model) for value in found.values], found
    columns = list(map(table.find, model.columns()))
    outputs = read_outputs(
        table, columns, rows, model.are_logits, roles.decimal_mark, text_is_missing=roles.text_is_missing
    )
    return [meanings.of(Category(category_key(own), own, len(rows))) for own, _ in model.outputs], outputs


def _classes(meant: _Meant) -> list[Category]:
    return [each for each in meant if isinstance(each, Category)]


def _refuse_other_codes(model: ClassModel, true: _Meant, called: _Meant) -> None:
    """Refuse a model that has no class in common with the truth, as where one has words and the other numbers."""
    ours, theirs = _classes(called), _classes(true)
    if ours and len(theirs) > 1 and not {each.key for each in ours} & {each.key for each in theirs}:
        if len(ours) > MOST_CLASSES:
            raise Problem("column_many_classes", column=model.title, count=len(ours), limit=MOST_CLASSES)
        code = "calls_unmatched" if model.call else "outputs_unmatched"
        raise Problem(code, column=model.title, values=[each.label for each in ours], choices=theirs)


def _choices(
    model: ClassModel, meant: _Meant, found: Categories | Outputs, scale: ClassScale, case: slice | Integers
) -> ModelChoices:
    places = np.array(list(map(scale.place, meant)), np.int8)
    if isinstance(found, Categories):
        labels = (value.label for value in found.values)
        return ModelChoices(places[found.codes[case]], tuple(zip(labels, places.tolist(), strict=True)))
    outputs = Outputs(found.probabilities[:, case], found.are_logits, found.has_text[case])
    own = ModelChoices(places[:0], tuple(zip(model.columns(), places.tolist(), strict=True)), outputs)
    highest, call = np.full(len(outputs.has_text), -1.0), np.full(len(outputs.has_text), EMPTY, np.int8)
    is_tied = np.zeros(len(call), bool)
    for place in sorted(set(places.tolist()), key=lambda place: (place < 0, place)):  # the first of a tie stays
        probability = outputs.summed(own.outputs_for([place]))
        is_higher = probability > highest
        is_tied = (is_tied | (probability == highest)) & ~is_higher
        np.putmask(call, is_higher, place)
        np.fmax(highest, probability, out=highest)
    return ModelChoices(call, own.values, outputs, int(np.count_nonzero(is_tied)))
