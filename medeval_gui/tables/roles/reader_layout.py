"""Noticing that a table's rows are several readers' reads of the same cases."""

from collections.abc import Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from medeval_gui.stats.codes import distinct_of
from medeval_gui.stats.ranking import Integers
from medeval_gui.tables.cells.keys import by_bare_id
from medeval_gui.tables.roles.column_names import any_of, is_reader, name_words
from medeval_gui.tables.roles.patients import holds_ids, is_named_like_an_exam
from medeval_gui.tables.roles.reader_names import speaks_of_help
from medeval_gui.tables.roles.reads import MOST_READERS
from medeval_gui.tables.table import OF_THE_STACK, Table

_MOST_ROWS, _FEWEST_CASES = 1_000_000, 5
_ALSO_READERS = any_of("user(name)? assessor evaluator examiner operator", "[評评]估[者員员] 使用者")
_ALSO_CASES = any_of("cases? lesion nodule eye item sample slide image", "病灶 [個个]案 病例 案例 [題题]")
_OF_A_READER = any_of(
    "level group type experience years rank role grade specialty rating score call result confidence diagnosis time",
    "年資 [職职][級级稱称] [組组][別别] [結结]果 分[數数] [評评]分$ 信心 [時时][間间] 判[讀读]$",
)
"""What is said of a reader or by one, and does not tell who it is."""


@dataclass(frozen=True)
class ReadRows:
    reader: str
    case: str


_FOUND = WeakKeyDictionary[Table, ReadRows | None]()


def rows_of_reads(table: Table) -> ReadRows | None:
    """Return the columns of readers and of cases, where most cases have the same number of rows by several readers.

    A hospital's log also has doctors and patients who return, but not so regularly.
    """
    if table not in _FOUND:
        readers = reader_columns(table) if len(table) <= _MOST_ROWS else []
        cases = case_columns(table) if readers else []
        pairs = (ReadRows(reader, case) for reader in readers for case in cases if case != reader)
        _FOUND[table] = next((each for each in pairs if _are_shared(table, each)), None)
    return _FOUND[table]


def holds_readers_files(table: Table) -> bool:
    """Return whether it is a stack whose files or sheets are each a reader's reads of the same cases."""
    return bool(table.stacked and (found := rows_of_reads(table)) and found.reader in OF_THE_STACK)


def may_hold_readers(tables: Sequence[Table]) -> bool:
    """Return whether their names or their number make a closer look worth its time."""
    first = tables[0]
    names = list(first.columns)[:MOST_READERS]
    readers = sum(is_reader(name_words(name)) or bool(speaks_of_help(name)) for name in names)
    return len(tables) > 1 or len(first.source.sheets) > 1 or readers > 1 or rows_of_reads(first) is not None


def reader_columns(table: Table) -> list[str]:
    """Return those that may say who read, with the stack's own last.

    Of `R1`, `R2` and so on none does, nor of three that hold the same values: those are ratings.
    """
    named = [name for name in table.columns if is_reader(words := name_words(name)) or _ALSO_READERS.search(words)]
    named = [name for name in named if not any(map(str.isdigit, name))]
    names = [*named, *(name for name in reversed(OF_THE_STACK) if name in table.columns)]
    sizes = {name: len(table.columns[name].distinct[1]) for name in names if len(table) <= _MOST_ROWS}
    few = [name for name, size in sizes.items() if 1 < size <= MOST_READERS]
    values = {name: set(table.columns[name].distinct[1]) for name in few[:MOST_READERS]}
    few = [
        name
        for name, own in values.items()
        if sum(2 * len(own & each) > len(own | each) for each in values.values()) < 3
    ]
    return sorted(few, key=lambda name: (name in OF_THE_STACK, bool(_OF_A_READER.search(name_words(name)))))


def case_columns(table: Table) -> list[str]:
    """Return those that may identify the cases: an examination's before a patient's, and the finest first."""
    names = [name for name in table.columns if holds_ids(table, name) or _ALSO_CASES.search(name_words(name))]
    sizes = {name: len(table.columns[name].distinct[1]) for name in names}
    many = [name for name in names if sizes[name] >= _FEWEST_CASES]
    return sorted(many, key=lambda name: (not is_named_like_an_exam(name), -sizes[name]))


def value_codes(table: Table, *columns: str) -> Integers:
    """Return a number for each combination of these columns' values, for the rows that are no totals."""
    codes = np.zeros(table.case_rows, np.int64)
    for column in columns:
        own = by_bare_id(table.columns[column])
        codes = np.unique(codes * len(own.keys) + own.codes[: table.case_rows], return_inverse=True)[1]
    return codes


def values_for_each(keys: Integers, values: Integers) -> Integers:
    """Return, for each key that has a row, the number of different values among its rows."""
    width = int(values.max(initial=0)) + 1
    counts = np.bincount(distinct_of(keys * width + values) // width)
    return counts[counts > 0]


def _are_shared(table: Table, found: ReadRows) -> bool:
    case = value_codes(table, found.case)
    if 1.5 * (case.max() + 1) > len(case):
        return False
    reader = value_codes(table, found.reader)
    readers, rows = values_for_each(case, reader), np.bincount(case)
    usual, of_a_reader = np.median(rows), np.bincount(value_codes(table, found.reader, found.case))
    are_regular = (abs(rows - usual) <= usual / 4).mean() >= 0.6
    are_overlapping_sets = (
        of_a_reader == np.median(of_a_reader)
    ).mean() >= 0.95 and 3 * readers.mean() > reader.max() + 1
    return bool((readers > 1).mean() >= 0.8 and (are_regular or are_overlapping_sets))
