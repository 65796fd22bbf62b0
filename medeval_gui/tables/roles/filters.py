"""Keeping only some rows, by a column's values or range."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from medeval_gui.problems import Problem
from medeval_gui.stats.ranking import Rule
from medeval_gui.tables.cells.bounds import rule_holds
from medeval_gui.tables.cells.categories import categories, category_key
from medeval_gui.tables.cells.numbers import DecimalMark, read_numbers
from medeval_gui.tables.cells.percentages import typed_limits
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.table import Table

_SIGNS = {">=": Rule.GE, ">": Rule.GT, "<=": Rule.LE, "<": Rule.LT}


@dataclass(frozen=True)
class Filter:
    """A row is kept if it has one of the values, where any are named, and lies within every bound."""

    column: str
    values: tuple[str, ...] = ()
    bounds: tuple[tuple[Rule, float], ...] = ()
    decimal_mark: DecimalMark | None = None
    bare_numbers_only: bool = False
    """As in an older study, which could not read such as `3 mg` or `[0.9]`."""


def parse_filters(texts: Sequence[str], table: Table, mark: DecimalMark | None) -> tuple[Filter, ...]:
    """Return those of texts such as `site=North` or `age>=18`. Several values of one column are alternatives."""
    filters: dict[str, Filter] = {}
    typed: dict[str, list[tuple[Rule, str]]] = {}
    for text in texts:
        signs = list(re.finditer("[<>]=?|=", text))
        if not signs:
            raise Problem("filter_unclear", text=text)
        # A column's name may itself hold a sign, as in "age>65".
        sign = next((sign for sign in reversed(signs) if text[: sign.start()].strip() in table.columns), signs[0])
        column, value = table.find(text[: sign.start()]), text[sign.end() :].strip()
        kept = filters.get(column, Filter(column, decimal_mark=mark))
        if sign[0] == "=":
            filters[column] = replace(kept, values=(*kept.values, value))
        else:
            typed.setdefault(column, []).append((_SIGNS[sign[0]], value))
            rules, limits = zip(*typed[column], strict=True)
            bounds = zip(rules, typed_limits(limits, table.measured(column), mark), strict=True)
            filters[column] = replace(kept, bounds=tuple(bounds))
    for each in filters.values():
        found = categories(table.labelled(each.column)).values if each.values else ()
        keys = {value.key for value in found}
        if absent := [text for text in each.values if category_key(table.typed_label(each.column, text)) not in keys]:
            raise Problem("value_not_found", column=each.column, value=absent[0], values=found)
    return tuple(filters.values())


def filtered_out(table: Table, filters: Sequence[Filter]) -> NDArray[np.int8]:
    """Return, for each row, 0 or its reason. A row without a number is not known to be outside a range."""
    outside, unknown = np.zeros(len(table), bool), np.zeros(len(table), bool)
    for each in filters:
        column = table.find(each.column)
        gaps = table.gaps(column) != 0
        if each.values:
            found = categories(table.labelled(column))
            keys = [value.key for value in found.values]
            wanted = {category_key(table.typed_label(column, value)): value for value in each.values}
            if wanted.keys().isdisjoint(keys):
                raise Problem("filter_value_absent", column=column, value=each.values[0], values=found.values)
            outside |= ~np.array([key in wanted for key in keys])[found.codes] & ~gaps
            unknown |= gaps
        if each.bounds:
            cells = table.measured(column)
            numbers = read_numbers(cells, column, each.decimal_mark, bare_only=each.bare_numbers_only).values
            for rule, bound in each.bounds:
                holds = rule_holds(cells, numbers, rule, bound)
                outside, unknown = outside | (holds == 0), unknown | np.isnan(holds)
    if (outside | unknown).all():
        raise Problem("filter_leaves_nothing")
    return np.select([outside, unknown], [Reason.FILTERED, Reason.FILTER_UNKNOWN], 0).astype(np.int8)
