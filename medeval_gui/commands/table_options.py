"""The options of every command that reads a table, and the study's recipe that they make."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from medeval_gui.options import option
from medeval_gui.problems import Problem
from medeval_gui.study.inputs import read_joined, sources_of
from medeval_gui.study.saved import is_study
from medeval_gui.study.steps_file import read_steps
from medeval_gui.study.study import Study
from medeval_gui.tables.cells.numbers import DecimalMark
from medeval_gui.tables.read.files import read_stream, table_from_bytes
from medeval_gui.tables.read.many import read_all
from medeval_gui.tables.read.places import shown_name
from medeval_gui.tables.read.stack import Stacking, stacked
from medeval_gui.tables.roles.counts import Count
from medeval_gui.tables.roles.filters import parse_filters
from medeval_gui.tables.roles.patients import Patients, PerPatient
from medeval_gui.tables.steps.join import Join
from medeval_gui.tables.steps.running import applied, run
from medeval_gui.tables.table import HiddenRows, Source, Table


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
    table: Sequence[Path]
    sheet: str | None = option("NAME", "default: the first sheet with a table; * stacks them all", with_data=True)
    encoding: str | None = option("NAME", "default: UTF-8, UTF-16 or Big5, as found", with_data=True)
    header_row: int | None = option("N", "the row of column names, or 0 for none (default: as found)", with_data=True)
    same_column: Sequence[str] = option(
        "OTHER=NAME", "among stacked files: another name that some have for a column", with_data=True
    )
    missing_columns: Literal["empty"] | None = option(
        "", "among stacked files: leave a column empty for those without it", with_data=True
    )
    steps: Path | None = option("FILE", "a JSON list of steps, done before --join and --where", with_data=True)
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

    @property
    def study_file(self) -> Path | None:
        """The saved study, where one is given in place of tables."""
        study = next(filter(is_study, self.table), None)
        if study and len(self.table) > 1:
            raise Problem("study_among_tables", file=shown_name(study))
        return study

    @property
    def stacking(self) -> Stacking:
        if unclear := [text for text in self.same_column if not all(text.partition("="))]:
            raise Problem("pair_unclear", text=unclear[0], option="--same-column")
        same = dict(text.split("=", 1) for text in self.same_column)
        return Stacking(same, any_may_lack=self.missing_columns is not None)

    def read(self) -> Table:
        """Return the files as one table, after its steps and with all that is joined to it."""
        steps = read_steps(self.steps) if self.steps else ()
        if self.table == (Path("-"),):
            how = Source("-", "", self.encoding, self.sheet, header_row=self.header_row)
            tables = [table_from_bytes(read_stream(sys.stdin.buffer, "-"), how)]
        else:
            tables = read_all(sources_of(self.table, self))
        table = run(stacked(tables, self.stacking), steps, read_joined)
        for each in self.join:
            join = self._join(each, table)
            table = applied(table, join, read_joined(join))
        return table

    def _join(self, given: JoinOptions, table: Table) -> Join:
        """Return its step. `COLUMN=OTHER` is split, unless the table has a column of that very name."""
        on = {} if given.on is None else {given.on: given.on}
        if given.on and "=" in given.on and given.on not in table.columns:
            on = dict([given.on.split("=", 1)])
        return Join(
            str(given.table.absolute()),
            on,
            sheet=given.sheet,
            encoding=given.encoding,
            header_row=given.header_row,
            same_columns=dict(self.stacking.same_columns),
            missing_columns=self.missing_columns,
            leading_zeros=self.leading_zeros,
            duplicates=self.duplicates,
        )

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
