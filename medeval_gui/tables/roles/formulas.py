"""A column of formulas that were never calculated can have no role: its empty cells are not missing values."""

from collections.abc import Iterable

from medeval_gui.problems import Problem
from medeval_gui.tables.table import Table


def refuse_uncalculated(table: Table, columns: Iterable[str]) -> None:
    """Refuse the first of these columns that has such formulas."""
    files = {name: source.name for source in table.sources for name in source.uncalculated}
    for column in map(table.find, columns) if files else ():
        name = column if column in files else column.rpartition(" (")[0]  # a join may have added its file's name
        blank = table.columns[column].are_blank() & (table.gaps(column) == 0)
        blank[list(table.not_cases)] = False
        if name in files and blank.any():
            raise Problem(
                "column_uncalculated", column=column, file=files[name], row=table.row_name(int(blank.argmax()))
            )
