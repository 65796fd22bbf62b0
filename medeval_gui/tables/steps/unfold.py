"""A confusion matrix as it is printed, with classes down and across, becomes a row for each of its cells."""

import re

import numpy as np

from medeval_gui.problems import Problem, Progress
from medeval_gui.stats.ranking import Floats
from medeval_gui.tables.cells.categories import category_key
from medeval_gui.tables.cells.column import as_cells, number_cells
from medeval_gui.tables.cells.numbers import DecimalMark, is_bare_number, readings
from medeval_gui.tables.ledger import Outcome
from medeval_gui.tables.roles.classes import MOST_CLASSES
from medeval_gui.tables.steps.change import Change, Changed, tally_of
from medeval_gui.tables.table import OF_THE_STACK, Table

DOWN, ACROSS, CASES = "(rows)", "(columns)", "(cases)"
"""The columns that it makes."""
MOST_LINES = MOST_CLASSES + 8
"""Rows or columns, with room for totals and measures."""
_MARGIN = re.compile(
    r"(grand |row |column |sub)?totals?|sum|all|n|support|overall|.*%.*|(sens|spec|prec|recall|accura|ppv|npv|f1).*"
    r"|[合總总共小][計计和數数]|全部|敏感.*|特[異异].*|.*[預预][測测]值|.*率"
)
_SHARE_AFTER = re.compile(r"(?<=\d)\s*[(（][\d.,]+\s*[%％]?[)）]\s*$")
_NO_CASE = ("", "-", "--", ".", "·")
_ROLE = re.compile(
    r"^(?:(?:pred(?:icted|iction)?|true|truth|actual|ai|model|ref(?:erence)?)[\s:_=.-]+|(?:[預预][測测]|[實实][際际]|真[實实])[\s:為为]*)"
)


class Unfold(Change, frozen=True, tag="unfold"):
    column: str
    """The one that names each row's class. All others hold counts, but for totals and measures."""
    COLUMNS = ("column",)

    def apply(self, table: Table, progress: Progress) -> Changed:
        if max(len(table), len(table.columns)) > MOST_LINES:
            raise Problem("not_a_cross_table", limit=MOST_CLASSES)
        down, across = class_lines(table, self.column)
        counts = np.array([_counts(table, name, [*down]) for name in across]).T
        if (wrong := np.argwhere(np.isnan(counts))).size:
            row, name = [*down][wrong[0, 0]], [*across][wrong[0, 1]]
            raise Problem("count_not_whole", column=name, text=table.columns[name][row], row=table.row_name(row))
        if not counts.any():
            raise Problem("not_a_cross_table", limit=MOST_CLASSES)
        rows, places = np.nonzero(counts)
        long = table.without(name for name in table.columns if name not in OF_THE_STACK).taking(np.array([*down])[rows])
        long = long.with_column(DOWN, as_cells([*down.values()])[rows])
        long = long.with_column(ACROSS, as_cells([*across.values()])[places])
        long = long.with_column(CASES, number_cells(counts[rows, places]))
        unused = [name for name in table.columns if name not in (self.column, *across, *OF_THE_STACK)]
        made = {DOWN: (self.column,), ACROSS: (), CASES: tuple(across)}
        return long, Outcome(tally_of(other_rows=len(table) - len(down)), made, dropped=tuple(unused))


def class_lines(table: Table, column: str) -> tuple[dict[int, str], dict[str, str]]:
    """Return the class of each row and of each column that has one. A total or a measure has none.

    Numbers at the head of the columns were not taken for their names, and so stand in the first row.
    """
    down = dict(enumerate(table.columns[column][: table.case_rows].tolist()))
    across = {name: name for name in table.columns if name not in (column, *OF_THE_STACK)}
    if table.source.header_row == 0 and down:
        across = {name: table.columns[name][0] for name in across}
        del down[0]
    sides = [{_bare(text) for text in side.values()} for side in (down, across)]

    def is_a_class(text: str) -> bool:
        return bool(key := _bare(text)) and (
            not _MARGIN.fullmatch(key) or (key == "n" and all(key in each for each in sides))
        )

    def named(text: str) -> str:
        """Return it without a word such as "predicted", so that a row and a column of one class are named alike."""
        return text.strip()[-len(_bare(text)) :] if _bare(text) != category_key(text) else text

    rows = {row: named(text) for row, text in down.items() if is_a_class(text)}
    columns = {name: named(text) for name, text in across.items() if is_a_class(text)}
    return _without_sums(
        table, rows, {name: text for name, text in columns.items() if not _is_unnamed(name, text, table)}
    )


def _without_sums(table: Table, rows: dict[int, str], columns: dict[str, str]) -> tuple[dict[int, str], dict[str, str]]:
    """Return them without a column of remarks, and without a row or column that adds up the others."""
    counts = {name: _counts(table, name, [*rows]) for name in columns}
    classes = set(map(category_key, rows.values()))
    for name, text in columns.items():
        if category_key(text) not in classes and not (counts[name] > 0).any() and np.isnan(counts[name]).any():
            del counts[name]
    if min(len(rows), len(counts)) < 3:
        return rows, {name: columns[name] for name in counts}
    cells = np.nan_to_num(np.array([*counts.values()]))
    down, across = ((2 * side == side.sum(axis=0)).all(axis=1) for side in (cells.T, cells))
    return (
        {row: text for (row, text), is_a_sum in zip(rows.items(), down, strict=True) if not is_a_sum},
        {name: columns[name] for name, is_a_sum in zip(counts, across, strict=True) if not is_a_sum},
    )


def _bare(text: str) -> str:
    return _ROLE.sub("", key := category_key(text)) or key


def _is_unnamed(name: str, text: str, table: Table) -> bool:
    return name == text and bool(re.fullmatch(r"\([A-Z]+\)", name)) and table.source.header_row != 0


def _counts(table: Table, column: str, rows: list[int]) -> Floats:
    """Return those of these rows: 0 for a blank or a dash, and NaN for anything else that is no number of cases."""

    def count(text: str) -> float:
        text = _SHARE_AFTER.sub("", text)
        if category_key(text) in _NO_CASE:
            return 0.0
        value = readings(text).get(DecimalMark.POINT, -1.0) if is_bare_number(text) and "%" not in text else -1.0
        return value if 0 <= value < 1e9 and value.is_integer() else np.nan

    return np.array([count(table.columns[column][row]) for row in rows])
