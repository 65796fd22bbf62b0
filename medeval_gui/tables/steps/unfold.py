"""A confusion matrix as it is printed, with classes down and across, becomes a row for each of its cells."""

import re

import numpy as np

from medeval_gui.problems import Problem, Progress
from medeval_gui.tables.cells.categories import category_key
from medeval_gui.tables.cells.column import as_cells, number_cells
from medeval_gui.tables.cells.spelling import is_missing_number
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
_COUNT = re.compile(r"\d{1,3}(,\d{3})+|\d{1,9}")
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
        counts = np.array([[_count(table, name, row) for name in across] for row in down], np.int64)
        if not counts.any():
            raise Problem("not_a_cross_table", limit=MOST_CLASSES)
        rows, places = np.nonzero(counts)
        long = table.without(name for name in table.columns if name not in OF_THE_STACK).taking(np.array([*down])[rows])
        long = long.with_column(DOWN, as_cells([*down.values()])[rows])
        long = long.with_column(ACROSS, as_cells([*across.values()])[places])
        long = long.with_column(CASES, number_cells(counts[rows, places].astype(np.float64)))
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
    return rows, {name: text for name, text in columns.items() if not _is_unnamed(name, text, table)}


def _bare(text: str) -> str:
    return _ROLE.sub("", key := category_key(text)) or key


def _is_unnamed(name: str, text: str, table: Table) -> bool:
    return name == text and bool(re.fullmatch(r"\([A-Z]+\)", name)) and table.source.header_row != 0


def _count(table: Table, column: str, row: int) -> int:
    key = category_key(text := table.columns[column][row])
    if is_missing_number(key):
        return 0
    if not _COUNT.fullmatch(key):
        raise Problem("count_not_whole", column=column, text=text, row=table.row_name(row))
    return int(key.replace(",", ""))
