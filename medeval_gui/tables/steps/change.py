"""What the steps that change one table share: their base, their questions, and their columns as keys or numbers."""

import contextlib
import datetime
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

import numpy as np

from medeval_gui.problems import Answers, Problem, Progress, no_progress
from medeval_gui.stats.ranking import Floats, Integers
from medeval_gui.tables.cells.categories import Category, categories, category_key
from medeval_gui.tables.cells.column import Cells, Mask, end_to_end, to_arrow
from medeval_gui.tables.cells.date_forms import Calendar, Order
from medeval_gui.tables.cells.dates import Days, read_days
from medeval_gui.tables.cells.keys import by_id, by_value, without_zeros
from medeval_gui.tables.cells.numbers import DecimalMark, Numbers, read_numbers
from medeval_gui.tables.cells.rare_values import may_be_quoted
from medeval_gui.tables.cells.spelling import fold
from medeval_gui.tables.ledger import Outcome, Step
from medeval_gui.tables.limits import check_shape
from medeval_gui.tables.roles.column_names import name_words
from medeval_gui.tables.roles.dates import BIRTH_WORDS
from medeval_gui.tables.roles.patients import identifies_people
from medeval_gui.tables.roles.rounded_ids import refuse_rounded_ids
from medeval_gui.tables.table import OF_THE_STACK, Table

Changed = tuple[Table, Outcome]
LeadingZeros = Literal["ignore", "keep"]
_MANY_ROWS = 10
_SHORTEST_DATE = 1e6
"""As a number. A spreadsheet's day numbers lie below it, and are in order as they are."""


class Change(Step, frozen=True):
    def apply(self, table: Table, progress: Progress) -> Changed:
        """Return the changed table and how that came out. The table has no totals, and all columns that it names."""
        raise NotImplementedError


def asking(problem: Problem, key: str, *answers: object) -> Problem:
    """Return the problem as a question, which this key of the step answers."""
    problem.answers = Answers(key, answers)
    return problem


@contextlib.contextmanager
def _answered_by(order_key: str) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        if problem.code in ("date_order_unclear", "date_order_contradicted"):
            asking(problem, order_key, *map(str, problem.details["orders"]))
        elif problem.code == "decimal_mark_unclear":
            asking(problem, "decimal", *map(str, DecimalMark))
        raise


def days_of(table: Table, column: str, order: Order | None, key: str, calendar: Calendar | None = None) -> Days:
    """Return the column's dates. `key` is the step's field that says their order."""
    if calendar is None and BIRTH_WORDS.search(name_words(column)):  # 1/15/40 is then in 1940
        calendar = Calendar(last_short_year=datetime.date.today().year)
    with _answered_by(key):
        return read_days(table.columns[column], column, order, calendar, check_order=True)


def numbers_of(table: Table, column: str, mark: DecimalMark | None) -> Numbers:
    with _answered_by(""):
        return read_numbers(table.measured(column), column, mark)


def numbers_or_days(table: Table, column: str, mark: DecimalMark | None, order: Order | None) -> Numbers | Days:
    """Return the column as what it mostly holds. Bare numbers are dates only if every one of them can be."""
    cells = table.measured(column)
    filled = np.flatnonzero(cells.lengths())
    sample = read_numbers(cells[filled[:: len(filled) // 200 + 1]], column, mark or DecimalMark.POINT)
    if 2 * np.count_nonzero(~np.isnan(sample.values)) <= len(sample.text_rows) + np.isfinite(sample.values).sum():
        try:
            return days_of(table, column, order, "date_order")
        except Problem as problem:
            raise (
                Problem("neither_numbers_nor_dates", column=column) if problem.code == "not_dates" else problem
            ) from None
    if order or np.nanmin(sample.values) >= _SHORTEST_DATE:
        try:
            with _answered_by("date_order"):
                days = read_days(cells, column, order, check_order=True)
            if order or not days.unreadable.any():
                return days
        except Problem as problem:
            if problem.code == "date_order_contradicted":
                raise
    return numbers_of(table, column, mark)


def settled_key_codes(table: Table, columns: Sequence[str], zeros: LeadingZeros | None, progress: Progress) -> Integers:
    """Return the `key_codes`. Ids that differ only by leading zeros are asked about."""
    parts = _key_parts(table, columns, progress)
    refuse_rounded_ids(table, columns)
    for at, name in enumerate(columns if zeros != "keep" else ()):
        keys = by_id(table.columns[name]).keys
        if keys.matching("^0[^.]").any() and len((merged := without_zeros(keys).distinct)[1]) < len(keys):
            if zeros is None:
                problem = Problem("key_leading_zeros", column=name, count=len(keys) - len(merged[1]))
                raise asking(problem, "leading_zeros", "ignore", "keep")
            parts[at] = np.where(parts[at] < 0, -1, merged[0].astype(np.int64)[parts[at]])
    return codes_of(parts)[0]


def crowded_rows(codes: Integers) -> int:
    """Return the rows of the commonest key if they are far more than any other has, as under a code for no id."""
    sizes = np.bincount(codes)
    second, most = np.partition(sizes, -2)[-2:] if len(sizes) > _MANY_ROWS else (0, 0)
    return int(most) if most >= max(_MANY_ROWS, 4 * second) else 0


def key_codes(table: Table, columns: Sequence[str], progress: Progress = no_progress) -> Integers:
    """Return a number for each row's key, in the order of first use. A row that lacks part of it has its own."""
    return codes_of(_key_parts(table, columns, progress))[0]


def _key_parts(table: Table, columns: Sequence[str], progress: Progress = no_progress) -> list[Integers]:
    """Return each column's codes. A mark such as `-` is no id, but may well be a further part, as a finding's name."""
    if not columns:
        raise Problem("step_needs_columns")
    parts: list[Integers] = []
    for keyed in (by_id(table.columns[name]) for name in columns):
        parts.append(keyed.codes_of_filled() if parts else keyed.codes_of_ids())
        progress(len(parts) / (len(columns) + 1))
    return parts


def codes_of(parts: Sequence[Integers]) -> tuple[Integers, Mask]:
    """Return one number for each combination of these codes, as `key_codes` does, and which rows lack a part."""
    lacking: Mask = np.any([part < 0 for part in parts], axis=0)
    codes = parts[0]
    if len(parts) == 1 and not lacking.any():
        return codes, lacking
    for part in parts[1:]:
        codes = _numbered(codes * (int(part.max()) + 2) + part)
    if lacking.any():
        codes = _numbered(np.where(lacking, -1 - np.arange(len(codes)), codes))
    return codes.astype(np.int64, copy=False), lacking


def _numbered(keys: Integers) -> Integers:
    """Return each key's number in the order of first use. On numpy's arrays, pandas would keep the window waiting."""
    import pandas as pd

    return np.asarray(pd.arrays.ArrowExtensionArray(to_arrow(keys)).factorize()[0], np.int64)


def keyless_rows(table: Table, columns: Sequence[str]) -> int:
    return int(np.count_nonzero(np.any([part < 0 for part in _key_parts(table, columns)], axis=0)))


def first_rows(codes: Integers) -> Integers:
    """Return the first row of each code, or -1 for one that no row has."""
    first = np.full(int(codes.max(initial=-1)) + 1, len(codes))
    np.minimum.at(first, codes, np.arange(len(codes)))
    return np.where(first == len(codes), -1, first)


def differing(cells: Cells, rows: Integers, others: Integers) -> Mask:
    """Return, for each pair of rows, whether their cells differ by more than spelling."""
    ours, theirs = cells[rows], cells[others]
    differ = ~ours.same_as(theirs)
    if differ.any():
        keyed = by_id(end_to_end([ours[differ], theirs[differ]]))
        differ[differ] = np.not_equal(*keyed.codes_of_filled().reshape(2, -1))
    return differ


def rows_differing(table: Table, rows: Integers, others: Integers, besides: Sequence[str] = ()) -> Mask:
    """Return, for each pair of rows, whether they differ in anything but these columns and the files they came from."""
    differ = np.zeros(len(rows), bool)
    for name, cells in table.columns.items():
        if name not in (*besides, *OF_THE_STACK) and not differ.all():
            differ[~differ] = differing(cells, rows[~differ], others[~differ])
    return differ


def new_name(table: Table, name: str) -> str:
    """Return the name for a further column, which no other may have."""
    if not (name := name.strip()):
        raise Problem("step_name_empty")
    if fold(name) in map(fold, table.columns):
        raise Problem("step_name_taken", column=name)
    check_shape(len(table), len(table.columns) + 1)
    return name


def free_name(name: str, table: Table) -> str:
    """Return the name, marked if a column has it."""
    while fold(name) in map(fold, table.columns):
        name += "'"
    return name


def tally_of(**counts: int | np.integer | Mask) -> dict[str, int]:
    """Return those that are not 0. A mask counts its rows."""
    summed = {code: int(np.sum(count)) for code, count in counts.items()}
    return {code: count for code, count in summed.items() if count}


def rows_with(table: Table, column: str, values: Sequence[str]) -> tuple[Integers, tuple[str, ...], int]:
    """Return each row's place among the values or -1, those values that must not be quoted, and how many no row has."""
    keyed = by_value(table.labelled(column))
    keys = [category_key(table.typed_label(column, text)) for text in values]
    named = np.flatnonzero(keyed.keys.that_are(keys))
    place_of_key, counts = np.full(len(keyed.keys), -1), np.bincount(keyed.codes)
    place_of_key[named] = [keys.index(key) for key in keyed.keys[named]]
    uses = dict(zip(keyed.keys[named], counts[named].tolist(), strict=True))
    found = [Category(key, text, uses.get(key, 0)) for key, text in zip(keys, values, strict=True)]
    ids = identifies_people(table, column)
    unquoted = tuple(value.label for value in found if ids or not may_be_quoted(value, expected=False))
    return place_of_key[keyed.codes], unquoted, sum(not value.count for value in found)


def words_in(table: Table, column: str, rows: Integers) -> Mapping[str, object]:
    """Return the details of a problem with the text in these rows."""
    values = categories(table.measured(column)[rows[:10_000]]).values
    return {"column": column, "values": values, **table.place_of(int(rows[0]))}


def less(first: Floats, second: Floats) -> Floats:
    """Return the differences to 15 digits of the larger number, so that 1 less 0.7 is 0.3 and ties stay ties."""
    with np.errstate(divide="ignore"):
        decimals = 14 - np.floor(np.log10(np.maximum(np.abs(first), np.abs(second))))
    exact = (decimals >= 0) & (decimals <= 22)  # such a power of ten is held exactly
    scale = 10.0 ** np.where(exact, decimals, 0)
    return np.where(exact, np.rint((first - second) * scale) / scale, first - second) + 0.0
