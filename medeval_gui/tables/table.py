"""A table as it was typed: every cell is text until a column is given a role."""

import difflib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from medeval_gui.cache import Cache
from medeval_gui.problems import Problem
from medeval_gui.stats.ranking import Integers
from medeval_gui.tables.cells.column import Cells, as_cells
from medeval_gui.tables.cells.spelling import fold
from medeval_gui.tables.cells.value_labels import belie_their_codes
from medeval_gui.tables.ledger import FileRead, Ledger, Outcome, Step
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.source import Source as Source

BLOCK = 20_000
"""Cells per step of a long loop, so that the window's thread is never kept waiting."""
FILE, SHEET = OF_THE_STACK = "(file)", "(sheet)"
"""The columns that stacked tables gain."""
ROW = "(row)"
"""The column that tells which rows were one, before a step put its cells under one another."""
Gaps = NDArray[np.int8]
"""For each row, 0 or the `Reason` that a step left its cell empty."""


class HiddenRows(StrEnum):
    """What becomes of the rows that a workbook hides."""

    INCLUDE = "include"
    LEAVE_OUT = "leave-out"


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    source: Source
    """Its file, or the first of them."""
    columns: Mapping[str, Cells]
    row_numbers: Integers
    """Each row's number as a spreadsheet shows it. A row that was made of several has that of the first."""
    not_cases: tuple[int, ...] = ()
    """The positions of rows such as a total at the foot. They come last."""
    value_labels: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """SPSS's words for the codes in a column."""
    partial: bool = False
    """Only the columns that a saved study holds."""
    repeated_id: str | None = None
    """A column of repeating ids that the saved study went without."""
    hidden: NDArray[np.bool] | None = None
    """For each row, whether a workbook hides it or the row that was joined to it. `None` where none is hidden."""
    count_column: str | None = None
    """One that seems to count cases by more than its cells show: an SPSS file's weight, or a saved study's warning."""
    column_gaps: Mapping[str, Gaps] = field(default_factory=dict)
    stacked: tuple[FileRead, ...] = ()
    """Its files and sheets, if there are several."""
    file_of_row: Integers | None = None
    """Each row's place among those."""
    steps: tuple[Step, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    before: "Table | None" = None
    """What the last step began with. This and the next two are not saved."""
    partners: tuple[tuple["Table", Integers], ...] = ()
    """For each join: the added table, and each row's place in it, which is negative where it has none."""
    parts: tuple["Table", ...] = ()
    """The tables that were stacked."""
    aside: "Table | None" = None
    """In a saved study: the truths and scores of the rows that steps left out, which `before` would otherwise give."""
    cache: Cache = field(default_factory=Cache, init=False)
    """What is guessed from its columns."""

    def __len__(self) -> int:
        return len(self.row_numbers)

    @property
    def case_rows(self) -> int:
        """The number of its rows that are no totals."""
        return len(self) - len(self.not_cases)

    def without_totals(self) -> "Table":
        return self.taking(np.arange(self.case_rows)) if self.not_cases else self

    @property
    def ledger(self) -> Ledger:
        rows = self.outcomes[0].rows_in if self.outcomes else len(self)
        return Ledger(self.stacked or (FileRead(self.source, rows),), self.outcomes)

    @property
    def name(self) -> str:
        return self.ledger.name

    @property
    def sources(self) -> list[Source]:
        """All its files, with those that were joined."""
        return [file.source for ledger in self.ledger.walk() for file in ledger.files]

    @property
    def stages(self) -> list["Table"]:
        """The table as it was read, and after each step. A saved study has only the last."""
        return [*(self.before.stages if self.before else ()), self]

    @property
    def hiding_files(self) -> list[str]:
        """Return the names of its files that have hidden rows."""
        return list(dict.fromkeys(source.name for source in self.sources if source.hidden_rows))

    @property
    def can_be_read_again(self) -> bool:
        return self.source.path is not None and not (self.steps or self.stacked or self.partial)

    def label(self, column: str, text: str) -> str:
        return self.value_labels.get(column, {}).get(text, text)

    def typed_label(self, column: str, text: str) -> str:
        """Return the label that a user means, who may have typed it or its code."""
        return text if text in self.value_labels.get(column, {}).values() else self.label(column, text)

    def labelled(self, column: str) -> Cells:
        cells = self.columns[column]
        if column not in self.value_labels:
            return cells
        codes, texts = cells.distinct
        return as_cells([self.label(column, text) for text in texts])[codes]

    def measured(self, column: str) -> Cells:
        """Return the cells that a typed number is held against: the codes, unless the labels are other numbers."""
        return self.labelled(column) if belie_their_codes(self.value_labels.get(column, {})) else self.columns[column]

    def gaps(self, *columns: str) -> Gaps:
        """Return, for each row, 0 or the reason that a step left one of these columns empty."""
        gaps = np.zeros(len(self), np.int8)
        for column in (column for column in columns if column in self.column_gaps):
            gaps = np.where(gaps, gaps, self.column_gaps[column])
        return gaps

    @property
    def file_names(self) -> list[str]:
        """Those of its stack, each with its sheet where a file gave several."""
        sources = [file.source for file in self.ledger.files]
        uses = Counter(source.name for source in sources)
        return [f"{each.name} [{each.sheet}]" if uses[each.name] > 1 else each.name for each in sources]

    def place_of(self, row: int) -> dict[str, str]:
        """Return the file of the row at this position, and its number there."""
        file = self.file_names[0 if self.file_of_row is None else self.file_of_row[row]]
        return {"file": file, "row": str(self.row_numbers[row])}

    def row_name(self, row: int) -> str:
        """Return the number of the row at this position, with its file where there are several."""
        place = self.place_of(row)
        return f"{place['row']} ({place['file']})" if self.stacked else place["row"]

    def taking(self, rows: Integers) -> "Table":
        """Return the table with the rows at these positions, none of them a total."""
        hidden = None if self.hidden is None else self.hidden[rows]
        return replace(
            self,
            columns={name: cells[rows] for name, cells in self.columns.items()},
            row_numbers=self.row_numbers[rows],
            not_cases=(),
            hidden=hidden if hidden is not None and hidden.any() else None,
            column_gaps={name: gaps[rows] for name, gaps in self.column_gaps.items()},
            file_of_row=None if self.file_of_row is None else self.file_of_row[rows],
            partners=tuple((other, partner[rows]) for other, partner in self.partners),
        )

    def without(self, columns: Iterable[str]) -> "Table":
        gone = set(columns)
        return replace(
            self,
            columns={name: cells for name, cells in self.columns.items() if name not in gone},
            value_labels={name: labels for name, labels in self.value_labels.items() if name not in gone},
            column_gaps={name: gaps for name, gaps in self.column_gaps.items() if name not in gone},
            count_column=None if self.count_column in gone else self.count_column,
        )

    def with_column(
        self, name: str, cells: Cells, gaps: Gaps | None = None, labels: Mapping[str, str] | None = None
    ) -> "Table":
        """Return the table with this column at its end, or in place of the one of that name."""
        rest = self.without([name])
        own_gaps = {name: gaps} if gaps is not None and gaps.any() else {}
        return replace(
            self,
            columns={**self.columns, name: cells},
            value_labels={**rest.value_labels, **({name: labels} if labels else {})},
            column_gaps={**rest.column_gaps, **own_gaps},
        )

    def unsettled(self, columns: Iterable[str]) -> str | None:
        """Return one of these columns in which merged rows disagree, while no one has said what becomes of that."""
        wanted = set(map(fold, columns)) if self.column_gaps else set()
        gaps = ((name, own) for name, own in self.column_gaps.items() if fold(name) in wanted)
        return next((name for name, own in gaps if (own == Reason.UNSETTLED).any()), None)

    def find(self, name: str) -> str:
        """Return the column of that name, forgiving letter case and spaces where only one fits."""
        if name in self.columns:
            return name
        alike = [column for column in self.columns if fold(column) == fold(name)]
        if len(alike) == 1:
            return alike[0]
        if any(name in outcome.dropped for outcome in self.outcomes):
            raise Problem("column_dropped", column=name)
        by_key = {fold(column): column for column in self.columns}
        close = alike or [by_key[key] for key in difflib.get_close_matches(fold(name), by_key)]
        if close:
            raise Problem("column_misspelt", column=name, close=close)
        if len(self.source.sheets) > 1 and not self.stacked:
            sheets = {"sheet": self.source.sheet, "sheets": self.source.sheets}
            raise Problem("column_not_on_sheet", column=name, columns=list(self.columns), **sheets)
        raise Problem("column_not_found", column=name, columns=list(self.columns))
