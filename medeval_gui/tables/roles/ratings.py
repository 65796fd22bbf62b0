"""Columns in which raters put the same cases into categories: finding them, and reading them on one scale."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from medeval_gui.problems import Problem
from medeval_gui.stats.ranking import Integers
from medeval_gui.tables.cells.categories import Category, categories, category_key
from medeval_gui.tables.cells.column import as_cells, end_to_end
from medeval_gui.tables.cells.spelling import is_missing
from medeval_gui.tables.roles.column_names import is_clerical
from medeval_gui.tables.roles.readers import reading_panels
from medeval_gui.tables.roles.samples import Sample, samples_of
from medeval_gui.tables.roles.truth import well_known_pair
from medeval_gui.tables.roles.value_order import in_known_order, in_listing_order
from medeval_gui.tables.table import OF_THE_STACK, Table

MOST_CATEGORIES = 50
_FEW_CATEGORIES = 12
_ENOUGH_TO_TELL = 10
_LONGEST_SCALE = 10
"""Whole numbers within this span are steps of one scale, also those that no rater used."""
_NUMBER = re.compile(r"-?[0-9]{1,9}([.,][0-9]+)?")
_SYNONYMS = (
    ("1", "yes", "y", "true", "t", "positive", "pos", "陽性", "陽", "阳性", "阳", "有", "是"),
    ("0", "no", "n", "false", "f", "negative", "neg", "陰性", "陰", "阴性", "阴", "無", "无", "否"),
)


@dataclass(frozen=True)
class Raters:
    columns: tuple[str, ...]
    order: tuple[str, ...] = ()
    """The grades from one end to the other. Without it, only numbers and common grades have an order."""
    unrated: tuple[str, ...] = ()
    """Values that mean no rating, as an empty cell does."""
    rated: tuple[str, ...] = ()
    """Marks that usually mean none, but are a rating here."""


@dataclass(frozen=True, eq=False, repr=False)
class Scale:
    """The categories of some raters, and which of them each rater gave each case."""

    categories: tuple[Category, ...]
    ratings: Integers
    """Raters × cases, with -1 for no rating."""
    is_ordered: bool

    @property
    def positive(self) -> int | None:
        """The place of the positive category, where the two are a well-known pair."""
        keys = [each.key for each in self.categories]
        pair = well_known_pair(set(keys))
        return keys.index(pair[0]) if pair and pair[0] in keys else None

    @property
    def synonyms(self) -> list[int]:
        """The places of categories that seem to be spellings of one, as `Y` and `yes` are."""
        groups = ([at for at, each in enumerate(self.categories) if each.key in words] for words in _SYNONYMS)
        return next((group for group in groups if len(group) > 1), [])


def read_ratings(table: Table, raters: Raters, cases: Integers) -> Scale:
    """Return the ratings of these cases, each given by its row. The raters' columns are named as the table has them."""
    values, codes = values_given(table, raters.columns, cases)
    order, unrated = (
        {_key(table.typed_label(raters.columns[0], text)): text for text in texts}
        for texts in (raters.order, raters.unrated)
    )
    if len(order) < len(raters.order) or order.keys() & unrated.keys():
        raise Problem("grade_twice", values=[*raters.order, *raters.unrated])
    lacking = {each.key for each in values if is_missing(each.key) and each.label not in raters.rated}
    given = [each for each in values if each.key in order or not (each.key in lacking or each.key in unrated)]
    if len(given) > MOST_CATEGORIES or len(given) > max(_FEW_CATEGORIES, sum(each.count for each in given) / 4):
        raise Problem("ratings_many_values", count=len(given))
    _refuse_different_codes(_places(values, given)[codes], raters.columns)
    known = {each.key: each for each in given}
    if unplaced := [each for each in given if order and each.key not in order]:
        raise Problem("rating_not_in_order", values=unplaced)
    grades = order or {key: key for key in own_order(list(known))}
    listed = [known.get(key, Category(key, text, 0)) for key, text in grades.items()] or in_listing_order(given)
    return Scale(tuple(listed), _places(values, listed)[codes], bool(order) or len(grades) > 2)


def values_given(table: Table, columns: Sequence[str], cases: Integers) -> tuple[tuple[Category, ...], Integers]:
    """Return the distinct values of these raters, and raters × cases: the place of each cell's among them."""
    found = categories(end_to_end([table.labelled(column)[cases] for column in columns]))
    values, codes = found.values, found.codes
    if len(values) <= 10 * MOST_CATEGORIES and any(_key(each.key) != each.key for each in values):
        merged = categories(
            as_cells([_key(each.key) if _NUMBER.fullmatch(each.key) else each.label for each in values])[codes]
        )
        values, codes = merged.values, merged.codes
    return values, codes.reshape(len(columns), -1)


def _key(text: str) -> str:
    """Return its `category_key`, which is one for 1.5, 1.50 and 1,5."""
    key = category_key(text)
    is_decimal = (number := _NUMBER.fullmatch(key)) and number[1]
    return key.replace(",", ".").rstrip("0").rstrip(".") if is_decimal else key


def _places(values: Sequence[Category], listed: Sequence[Category]) -> Integers:
    """Return each value's place in the list, or -1."""
    places = {each.key: place for place, each in enumerate(listed)}
    return np.array([places.get(each.key, -1) for each in values], np.int64)


def own_order(keys: Sequence[str]) -> list[str]:
    """Return the keys from the lowest, if all are numbers or common grades. Other words get no order."""
    if not keys or not all(map(_NUMBER.fullmatch, keys)):
        return in_known_order(keys)
    rising = sorted(keys, key=float)
    if len(keys) > 2 and "." not in "".join(keys) and int(rising[-1]) - int(rising[0]) <= _LONGEST_SCALE:
        rising = list(map(str, range(int(rising[0]), int(rising[-1]) + 1)))
    return rising


def _refuse_different_codes(ratings: Integers, names: Sequence[str]) -> None:
    """Raise as a consensus does; and also for a few cases, if each of two raters has several values of their own."""
    refuse_different_codes(ratings, names)
    refuse_different_codes(ratings, names, cases=2, values=2)


def refuse_different_codes(
    ratings: Integers, names: Sequence[str], cases: int = _ENOUGH_TO_TELL, values: int = 1
) -> None:
    """Raise where one reader writes Y and N, and another 1 and 0, given so many shared cases and values each."""
    used = [set(np.flatnonzero(np.bincount(own + 1)[1:]).tolist()) for own in ratings]
    for first, second in itertools.combinations(range(len(ratings)), 2):
        are_apart = not used[first] & used[second] and min(len(used[first]), len(used[second])) >= values
        if are_apart and (ratings[[first, second]] >= 0).all(axis=0).sum() >= cases:
            raise Problem("readers_differ_in_codes", names=[names[first], names[second]])


def named_raters(table: Table) -> list[tuple[str, ...]]:
    """Return each group of columns that are named as readers of one thing, the largest first."""
    return sorted((panel.readers for panel in reading_panels(table, samples_of(table))), key=len, reverse=True)


def likely_raters(table: Table) -> list[tuple[str, ...]]:
    """Return the `named_raters`, or else the groups of columns that have the same few values."""
    if named := named_raters(table):
        return named
    groups: list[list[Sample]] = []
    for sample in samples_of(table):
        if 1 < len(sample.keys) <= _FEW_CATEGORIES and not (is_clerical(sample.name) or sample.column in OF_THE_STACK):
            alike = (each for each in groups if 2 * len(each[0].keys & sample.keys) > len(each[0].keys | sample.keys))
            if group := next(alike, None):
                group.append(sample)
            else:
                groups.append([sample])
    return [tuple(sample.column for sample in group) for group in groups if len(group) > 1]
