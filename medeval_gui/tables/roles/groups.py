"""Sorting rows into subgroups, by a column's values or by bands of its numbers."""

import itertools
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

import numpy as np

from medeval_gui.problems import Problem
from medeval_gui.stats.ranking import Floats, Integers
from medeval_gui.tables.cells.bounds import span_an_edge
from medeval_gui.tables.cells.categories import Categories, Category, categories, category_key
from medeval_gui.tables.cells.column import Cells, as_cells
from medeval_gui.tables.cells.numbers import DecimalMark, read_numbers, readings
from medeval_gui.tables.cells.percentages import typed_limits
from medeval_gui.tables.cells.rare_values import may_be_quoted
from medeval_gui.tables.cells.spelling import fold, is_missing, is_missing_number
from medeval_gui.tables.roles.column_names import SCORE_WORDS
from medeval_gui.tables.roles.patients import holds_ids
from medeval_gui.tables.table import OF_THE_STACK, Table

MOST_GROUPS = 40
_FEW_NUMBERS = 12
_MANY_CASES = 30
"""Among this many, a value that stands only once is not expected."""
_MANY_TEXTS = 2_000
_LONGEST_TEXTS = 200


@dataclass(frozen=True)
class Grouping:
    column: str
    edges: tuple[float, ...] | None = None
    """Where each band but the first begins. Empty groups by value; `None` makes bands of a column of many numbers."""
    decimal_mark: DecimalMark | None = None

    def __post_init__(self) -> None:
        if self.edges and (len(self.edges) >= MOST_GROUPS or list(self.edges) != sorted(set(self.edges))):
            raise Problem("edges_unclear", limit=MOST_GROUPS - 1)


@dataclass(frozen=True, eq=False, repr=False)
class Groups:
    column: str
    labels: tuple[str, ...]
    """The last is empty, and stands for a missing value."""
    codes: Integers
    """For each of the rows that were asked about, its index in `labels`."""
    edges: tuple[float, ...]
    numbers: Floats | None
    """For each row, where there are bands."""
    varying: int = 0
    """Pooled patients whose rows lie in several groups, and who count as missing."""
    unquoted: tuple[str, ...] = ()
    """The labels, `#1` and so on, that stand in place of rare values."""


def typed_edges(text: str, table: Table, column: str) -> tuple[float, ...]:
    """Return the numbers in a text such as `40, 60` or `40、60`. A comma always separates."""
    parts = [part for part in re.split(r"[,;、\s]+", fold(text)) if part]
    return tuple(sorted(set(typed_limits(parts, table.measured(table.find(column))))))


def parse_grouping(text: str, table: Table, mark: DecimalMark | None) -> Grouping:
    """Return that of `site`, `age=40,60`, or `ward=` for numbers that are names."""
    if text in table.columns or "=" not in text:
        return Grouping(table.find(text), None, mark)
    column, _, edges = text.rpartition("=")
    return Grouping(table.find(column), typed_edges(edges, table, column), mark)


def holds_numbers(table: Table, column: str) -> bool:
    """Return whether it does, by a sample of its cells."""
    sample = table.columns[table.find(column)][:: len(table) // 50 + 1].tolist()
    return any(readings(table.label(column, text)) for text in sample)


def group_rows(table: Table, grouping: Grouping, rows: Integers, in_use: Integers, most: int = MOST_GROUPS) -> Groups:
    """Return each row's subgroup. Bands and values are found among `in_use`; any other value counts as missing."""
    column = table.find(grouping.column)
    cells = table.labelled(column)
    _refuse_free_text(cells, in_use, column, banded=bool(grouping.edges))
    found = categories(cells[rows])
    counts = np.bincount(found.codes[np.isin(rows, in_use, kind="table")], minlength=len(found.values))
    present = [index for index, value in enumerate(found.values) if counts[index] and not is_missing(value.key)]
    edges, numbers = grouping.edges or (), None
    if edges or (grouping.edges is None and len(present) > _FEW_NUMBERS):
        try:
            numbers = _numbers(found, column, grouping.decimal_mark)
        except Problem as problem:
            if edges or problem.code != "units_mixed":
                raise
            numbers = np.full(len(found.values), np.nan)  # "3 months" and "2 years" are names
        known = ~np.isnan(numbers) & (counts > 0)
        if edges and not known.any():
            raise Problem("bands_need_numbers", column=column)
        if not edges and 2 * known.sum() > len(present):
            edges = _round_quartiles(np.repeat(numbers[known], counts[known]))
    bands, codes = band_labels(edges), np.full(len(found.values), -1)
    if edges and numbers is not None:  # words among the numbers keep groups of their own, and so may `>60`
        spanning = span_an_edge(as_cells([value.label for value in found.values]), numbers, edges)
        numbers, known = np.where(spanning, np.nan, numbers), known & ~spanning
        codes[known] = np.searchsorted(edges, numbers[known], "right")
        present = [index for index in present if not (known[index] or is_missing_number(found.values[index].key))]
    if len(bands) + len(present) > most:
        raise Problem("group_many_values", column=column, count=len(present), limit=most)
    if (edges and holds_ids(table, column)) or len(present) > max(counts.sum() // 2, 3):
        raise Problem("group_is_id", column=column)
    present.sort(key=lambda index: natural_key(found.values[index].key))
    codes[present] = len(bands) + np.arange(len(present))
    values = [replace(found.values[index], count=int(counts[index])) for index in present]
    unquoted = stand_ins(values, int(counts.sum()))
    labels = (*bands, *(unquoted.get(value.key, value.label) for value in values), "")
    by_row = numbers[found.codes] if edges and numbers is not None else None
    return Groups(column, labels, (codes % len(labels))[found.codes], edges, by_row, unquoted=tuple(unquoted.values()))


def _refuse_free_text(cells: Cells, in_use: Integers, column: str, *, banded: bool) -> None:
    """Refuse thousands of different texts by a look at the longest, before each is folded and tried as a number."""
    codes, spellings = cells.distinct
    if len(spellings) <= _MANY_TEXTS:
        return
    used = (np.bincount(codes[in_use], minlength=len(spellings)) > 0) & ~spellings.are_blank()
    places = np.flatnonzero(used)
    if len(places) <= _MANY_TEXTS:
        return
    longest = places[np.argsort(spellings.lengths()[places])[-_LONGEST_TEXTS:]]
    keys = {category_key(text) for text in spellings[longest] if not readings(text)}
    if sum(not is_missing_number(key) for key in keys) <= MOST_GROUPS:
        return
    if banded and not (spellings.matching(r"^\PL*\pN\PL*$") & used).any():
        raise Problem("bands_need_numbers", column=column)
    raise Problem("group_many_values", column=column, count=len(places), limit=MOST_GROUPS)


def stand_ins(values: Sequence[Category], cases: int) -> dict[str, str]:
    """Return, by its key, a label for each value that a report must not quote."""
    rare = [each.key for each in values if not may_be_quoted(each, expected=each.count > 1 or cases < _MANY_CASES)]
    taken = {value.key for value in values}
    free = (label for number in itertools.count(1) if (label := f"#{number}") not in taken)
    return dict(zip(rare, free, strict=False))


def _numbers(found: Categories, column: str, mark: DecimalMark | None) -> Floats:
    return read_numbers(as_cells([value.label for value in found.values]), column, mark).values


def _round_quartiles(numbers: Floats) -> tuple[float, ...]:
    """Return them as round as the spread allows: ages get tens or fives."""
    quartiles = np.quantile(numbers, (0.25, 0.5, 0.75))
    spread = float(quartiles[2] - quartiles[0]) or float(numbers.std()) or 1.0
    power = Decimal(10) ** math.floor(math.log10(spread / 2))
    step = power * (5 if 5 * power <= spread / 2 else 1)
    edges = {float(round(Decimal(float(each)) / step) * step) + 0.0 for each in quartiles}
    above_least = np.append(numbers[numbers > numbers.min()], numbers.max()).min()
    return tuple(sorted(edge for edge in edges if numbers.min() < edge <= numbers.max())) or (float(above_least),)


def band_labels(edges: tuple[float, ...]) -> list[str]:
    texts = [f"{edge:.15g}" for edge in edges]
    between = (f"{low} – <{high}" for low, high in itertools.pairwise(texts))
    return [f"<{texts[0]}", *between, f"≥{texts[-1]}"] if edges else []


def natural_key(key: str) -> list[tuple[float, str]]:
    """Return a key by which ward 2 comes before ward 10."""
    parts = re.findall(r"(\d+\.?\d*)|(\D+)", key)
    return [(float(number), "") if number else (math.inf, word) for number, word in parts]


def as_subgroups(name: str, sample: list[str]) -> int:
    """Return a column's merit as subgroups: an age, or a few values that repeat."""
    values = {key for key in map(category_key, set(sample)) if not is_missing(key)}
    if re.search(r"\bage\b|年齡|年紀", name):
        return 2 * (len(values) > 1)
    if name in OF_THE_STACK:
        return 2 * (1 < len(values) <= MOST_GROUPS)
    is_usual = re.search(r"site|hospital|ward|sex|gender|scanner|device|countr|院|性別|病房|科別|機", name)
    has_few_values = 1 < len(values) <= min(_FEW_NUMBERS, len(sample) / 3)
    return 0 if not has_few_values or SCORE_WORDS.search(name) else 2 if is_usual else 1
