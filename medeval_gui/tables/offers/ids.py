"""Telling the columns that name a case, or date it, from the first rows of a table."""

import numpy as np

from medeval_gui.tables.cells.keys import by_id
from medeval_gui.tables.roles.column_names import name_words
from medeval_gui.tables.roles.dates import BIRTH_WORDS, looks_like_dates
from medeval_gui.tables.roles.patients import holds_ids, is_named_like_an_exam, is_named_like_an_id
from medeval_gui.tables.steps.change import key_codes
from medeval_gui.tables.steps.matching import looks_measured
from medeval_gui.tables.table import OF_THE_STACK, Table

_ROWS, _COLUMNS = 20_000, 40


def top_of(table: Table) -> Table:
    """Return its first rows, without totals."""
    return table.taking(np.arange(min(table.case_rows, _ROWS)))


def own_columns(table: Table) -> list[str]:
    """Return its first columns, without those that a stack added."""
    return [name for name in table.columns if name not in OF_THE_STACK][:_COLUMNS]


def date_columns(table: Table) -> list[str]:
    """Return those that hold dates, but not of birth."""
    dates = (name for name in own_columns(table) if looks_like_dates(name, table.columns[name]))
    return [name for name in dates if not BIRTH_WORDS.search(name_words(name))]


def could_be_ids(table: Table) -> list[str]:
    """Return the columns that hold neither measurements nor dates. A date can only be part of a key."""
    cells = table.columns
    plain = (name for name in own_columns(table) if not looks_measured(cells[name]))
    return [name for name in plain if holds_ids(table, name) or not looks_like_dates(name, cells[name])]


def named_ids(table: Table) -> list[str]:
    """Return the columns that are named as ids, the one with the most different values first."""
    ids = (name for name in own_columns(table) if holds_ids(table, name))
    return sorted(ids, key=lambda name: -distinct(table, name))


def names_an_exam(column: str) -> bool:
    """Return whether the id is an exam's by its name. A patient's may rightly repeat."""
    return is_named_like_an_exam(column) or not is_named_like_an_id(column)


def distinct(table: Table, *columns: str) -> int:
    """Return the number of different values, or of their combinations."""
    if len(columns) == 1:
        return len(by_id(table.columns[columns[0]]).keys)
    return int(key_codes(table, columns).max()) + 1


def repeats(table: Table, *columns: str) -> int:
    """Return the number of rows that have the key of an earlier row."""
    return len(table) - int(key_codes(table, columns).max()) - 1
