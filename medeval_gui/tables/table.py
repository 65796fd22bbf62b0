"""A table as it was typed: every cell is text until a column is given a role."""

import difflib
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from medeval_gui.problems import Problem
from medeval_gui.stats.ranking import Integers
from medeval_gui.tables.cells.column import Cells, as_cells
from medeval_gui.tables.cells.spelling import fold

BLOCK = 20_000
"""Cells per step of a long loop, so that the window's thread is never kept waiting."""


class HiddenRows(StrEnum):
    """What becomes of the rows that a workbook hides."""

    INCLUDE = "include"
    LEAVE_OUT = "leave-out"


@dataclass(frozen=True)
class Source:
    """What identifies a file and how it was read. Its folder is never reported."""

    name: str
    sha256: str
    encoding: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    header_row: int | None = None
    """0 where the table has none."""
    short_rows: tuple[int, ...] = ()
    """The first few that have fewer cells than their neighbours."""
    path: Path | None = field(default=None, repr=False)
    """`None` for pasted cells."""
    separator: str | None = None
    """Where it is known beforehand."""
    hidden_rows: int = 0
    """How many of its filled rows the workbook hides."""
    hidden_sheets: tuple[str, ...] = ()
    """Those of `sheets` that the workbook hides."""
    uncalculated: tuple[str, ...] = ()
    """The columns with formulas that were never calculated, whose cells are empty."""
    row_names: bool = False
    """The header was one name short, and the first column was taken for the names of the rows."""


@dataclass(frozen=True)
class Join:
    """By these two id columns, or without them by row order."""

    column: str | None = None
    other_column: str | None = None
    ignore_zeros: bool | None = None
    """`None` until the user has been asked."""
    drop_conflicts: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class Joined:
    source: Source
    join: Join
    columns: tuple[str, ...]
    gaps: NDArray[np.int8]
    """For each row, 0 or the reason that these columns are empty."""
    matched: int
    unused: int
    """Rows of the added file that belong to no row here."""
    disagreeing: str | None

    @property
    def unmatched(self) -> int:
        return int(np.count_nonzero(self.gaps))


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    source: Source
    columns: Mapping[str, Cells]
    row_numbers: Integers
    """Each row's number as a spreadsheet shows it."""
    not_cases: tuple[int, ...] = ()
    """The positions of rows such as a total at the foot."""
    value_labels: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """SPSS's words for the codes in a column."""
    joins: tuple[Joined, ...] = ()
    before_join: "Table | None" = None
    partial: bool = False
    """Only the columns that a saved study holds."""
    repeated_id: str | None = None
    """A column of repeating ids that the saved study went without."""
    hidden: NDArray[np.bool] | None = None
    """For each row, whether a workbook hides it or the row that was joined to it. `None` where none is hidden."""
    count_column: str | None = None
    """One that seems to count cases by more than its cells show: an SPSS file's weight, or a saved study's warning."""

    def __len__(self) -> int:
        return len(self.row_numbers)

    @property
    def sources(self) -> list[Source]:
        return [self.source, *(joined.source for joined in self.joins)]

    @property
    def hiding_files(self) -> list[str]:
        """Return the names of its files that have hidden rows."""
        return list(dict.fromkeys(source.name for source in self.sources if source.hidden_rows))

    @property
    def can_be_read_again(self) -> bool:
        return self.source.path is not None and not self.joins and not self.partial

    def label(self, column: str, text: str) -> str:
        return self.value_labels.get(column, {}).get(text, text)

    def labelled(self, column: str) -> Cells:
        cells = self.columns[column]
        if column not in self.value_labels:
            return cells
        codes, texts = cells.distinct
        return as_cells([self.label(column, text) for text in texts])[codes]

    def gaps(self, column: str) -> NDArray[np.int8]:
        """Return, for each row, 0 or the reason that a join left this column empty."""
        found = (joined.gaps for joined in self.joins if column in joined.columns)
        return next(found, np.zeros(len(self), np.int8))

    def find(self, name: str) -> str:
        """Return the column of that name, forgiving letter case and spaces where only one fits."""
        if name in self.columns:
            return name
        alike = [column for column in self.columns if fold(column) == fold(name)]
        if len(alike) == 1:
            return alike[0]
        by_key = {fold(column): column for column in self.columns}
        close = alike or [by_key[key] for key in difflib.get_close_matches(fold(name), by_key)]
        if close:
            raise Problem("column_misspelt", column=name, close=close)
        if len(self.source.sheets) > 1:
            sheets = {"sheet": self.source.sheet, "sheets": self.source.sheets}
            raise Problem("column_not_on_sheet", column=name, columns=list(self.columns), **sheets)
        raise Problem("column_not_found", column=name, columns=list(self.columns))
