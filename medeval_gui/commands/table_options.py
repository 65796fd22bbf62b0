"""The options of every command that reads a table, and the study's recipe that they make."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from medeval_gui.options import option
from medeval_gui.study.recipe import Recipe, Step
from medeval_gui.study.study import Study
from medeval_gui.tables.cells.numbers import DecimalMark
from medeval_gui.tables.read.files import read_source, read_stream, source_at, table_from_bytes
from medeval_gui.tables.roles.counts import Count
from medeval_gui.tables.roles.filters import parse_filters
from medeval_gui.tables.roles.patients import Patients, PerPatient
from medeval_gui.tables.steps.join import JoinFile
from medeval_gui.tables.table import HiddenRows, Join, Source, Table


@dataclass(frozen=True)
class JoinOptions:
    """One `--join`, with the options that follow it."""

    table: Path = option("TABLE", "add this table's columns, by row order unless --on follows; repeatable")
    on: str | None = option("COLUMN[=OTHER]", "the id column of the last --join")
    sheet: str | None = option("NAME", "as --sheet, for the last --join")
    encoding: str | None = option("NAME", "as --encoding, for the last --join")
    header_row: int | None = option("N", "as --header-row, for the last --join")


@dataclass(frozen=True)
class TableOptions:
    table: Path
    sheet: str | None = option("NAME", "default: the first sheet with a table", with_data=True)
    encoding: str | None = option("NAME", "default: UTF-8, UTF-16 or Big5, as found", with_data=True)
    header_row: int | None = option("N", "the row of column names, or 0 for none (default: as found)", with_data=True)
    hidden_rows: HiddenRows | None = option("", "rows that a workbook hides (default: include)", with_data=True)
    decimal: DecimalMark | None = option("", "the decimal mark, where 1,234 could be read either way", with_data=True)
    where: Sequence[str] = option(
        "COLUMN=V", "keep only these rows; also COLUMN>=N, with >=, >, <= or <", with_data=True
    )
    join: Sequence[JoinOptions] = option("", "")
    leading_zeros: Literal["ignore", "keep"] | None = option(
        "", "whether the ids 007 and 7 are the same", needs="join", with_data=True
    )
    duplicates: Literal["leave-out"] | None = option(
        "", "leave out ids that have conflicting rows in a joined table", needs="join", with_data=True
    )
    patient: str | None = option("COLUMN", "rows of one patient are not independent")
    per_patient: PerPatient | None = option("", "use one row for each patient instead", needs="patient")
    count: str | None = option(
        "COLUMN", "each row stands for that many cases", excludes=["per_patient"], with_data=True
    )

    @property
    def ignore_zeros(self) -> bool | None:
        return None if self.leading_zeros is None else self.leading_zeros == "ignore"

    def read(self) -> Table:
        """Return the table with all that is joined to it."""
        joins = ((each, Join(each.on, each.on, self.ignore_zeros, self.duplicates is not None)) for each in self.join)
        steps = tuple(JoinFile(source_of(each.table, each), join) for each, join in joins)
        recipe = Recipe(source_of(self.table, self), steps)

        def read(source: Source) -> Table:
            if source is recipe.source and self.table == Path("-"):
                return table_from_bytes(read_stream(sys.stdin.buffer, "-"), replace(source, path=None))
            return read_source(source)

        return recipe.apply(read, fit=_with_two_ids)

    def choosing_rows(self, study: Study) -> Study:
        """Return the study with these filters, patients and counts in place of its own.

        Hidden rows are included unless something else is said, where the window would ask about them.
        """
        recipe, table = study.recipe, study.table
        filters = {each.column: each for each in (*recipe.filters, *parse_filters(self.where, table, self.decimal))}
        patients = recipe.patients if self.patient is None else Patients(self.patient, self.per_patient)
        count = recipe.count if self.count is None else Count(table.find(self.count))
        hidden = self.hidden_rows or recipe.hidden_rows or (None if table.hidden is None else HiddenRows.INCLUDE)
        recipe = replace(recipe, filters=tuple(filters.values()), patients=patients, count=count, hidden_rows=hidden)
        return replace(study, recipe=recipe)


def source_of(path: Path, how: TableOptions | JoinOptions) -> Source:
    return replace(source_at(path), sheet=how.sheet, encoding=how.encoding, header_row=how.header_row)


def _with_two_ids(step: Step, table: Table) -> Step:
    """Return the join with `COLUMN=OTHER` split, unless the table has a column of that very name."""
    on = step.join.column
    if not on or "=" not in on or on in table.columns:
        return step
    column, other_column = on.split("=", 1)
    return JoinFile(step.source, replace(step.join, column=column, other_column=other_column))
