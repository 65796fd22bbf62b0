"""Putting the rows of several files or sheets under one another, by the names of their columns."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from medeval_gui.problems import Problem
from medeval_gui.tables.cells.column import Cells, as_cells, end_to_end
from medeval_gui.tables.cells.spelling import fold
from medeval_gui.tables.ledger import FileRead
from medeval_gui.tables.limits import check_shape
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.table import FILE, OF_THE_STACK, SHEET, Table

_SHARE = r"^\s*(0?[.,][0-9]*[1-9][0-9]*|[0-9](\.[0-9]+)?[eE]-[0-9]+)\s*$"
_ABOVE_ONE = r"^\s*(([2-9]|[1-9][0-9]+)([.,][0-9]*)?|1[.,][0-9]*[1-9][0-9]*)\s*$"
_SCALE_ROWS, _ENOUGH = 300, 5


@dataclass(frozen=True)
class Stacking:
    """The answers to what a stack leaves open."""

    same_columns: Mapping[str, str] = field(default_factory=dict)
    """From a name that some files have for a column, to the name that the others have."""
    may_lack: frozenset[str] = frozenset()
    """The columns that stay empty for a file without them."""
    any_may_lack: bool = False


def stacking_of(files: Sequence[FileRead]) -> Stacking:
    """Return the answers by which these files were stacked."""
    renamed = {own: name for file in files for own, name in file.renamed}
    return Stacking(renamed, frozenset(name for file in files for name in file.lacks))


def folded_columns(table: Table) -> frozenset[str]:
    """Return the names of its columns as files are compared by them, without those that a stack added."""
    return frozenset(fold(name) for name in table.columns if name not in OF_THE_STACK)


def are_alike(table: Table, other: Table) -> bool:
    """Return whether the two are files of one kind, which may still differ in a few columns."""
    ours, theirs = folded_columns(table), folded_columns(other)
    return 3 * len(ours & theirs) >= 2 * max(len(ours), len(theirs)) and (len(ours & theirs) > 2 or ours == theirs)


def kinds_of(tables: Sequence[Table]) -> list[list[Table]]:
    """Return the tables in groups of those that are alike."""
    kinds: list[list[Table]] = []
    for table in tables:
        if kind := next((kind for kind in kinds if are_alike(kind[0], table)), None):
            kind.append(table)
        else:
            kinds.append([table])
    return kinds


def series_of(tables: Sequence[Table]) -> list[list[Table]]:
    """Return the tables in groups whose files' names differ only in numbers, as one system's monthly exports do."""
    series: dict[str, list[Table]] = {}
    for table in tables:
        series.setdefault(re.sub(r"\d+", "#", fold(table.source.name)), []).append(table)
    return list(series.values())


def stacked(tables: Sequence[Table], answers: Stacking | None = None) -> Table:
    """Return one table of all their rows, with each file's total at the end. One table is returned as it is."""
    if len(tables) == 1:
        return tables[0]
    answers = answers or Stacking()
    _refuse_copies(tables)
    owns = _columns_by_name(tables, answers)
    names = list(dict.fromkeys(name for own in owns for name in own))
    _refuse_lacking(tables, owns, names, answers)
    sizes = list(map(len, tables))
    check_shape(sum(sizes), len(names) + len(OF_THE_STACK))
    files = tuple(_file(table, own, names) for table, own in zip(tables, owns, strict=True))
    files = tuple(replace(file, above_one=own) for file, own in zip(files, _above_one(tables, owns), strict=True))
    file_of_row = np.repeat(np.arange(len(tables)), sizes)
    hidden = np.concatenate([np.zeros(len(each), bool) if each.hidden is None else each.hidden for each in tables])
    whole = Table(tables[0].source, {}, np.concatenate([each.row_numbers for each in tables]))
    for name in names:
        having = [(table, own[name]) for table, own in zip(tables, owns, strict=True) if name in own]
        labels = [table.value_labels.get(own) for table, own in having]
        same_labels = labels.count(labels[0]) == len(labels)  # otherwise one code may mean different things
        parts = [_cells(table, own.get(name), coded=same_labels) for table, own in zip(tables, owns, strict=True)]
        gaps = np.repeat([0 if name in own else Reason.COLUMN_ABSENT for own in owns], sizes).astype(np.int8)
        whole = whole.with_column(name, end_to_end(parts), gaps, labels[0] if same_labels else None)
    counted = next(filter(None, (each.count_column for each in tables)), None)
    whole = replace(whole, hidden=hidden if hidden.any() else None, count_column=counted if counted in names else None)
    whole = with_file_columns(replace(whole, stacked=files, file_of_row=file_of_row, parts=tuple(tables)))
    is_total = np.concatenate([np.arange(len(each)) >= each.case_rows for each in tables])
    if not is_total.any():
        return whole
    totals = tuple(range(len(whole) - int(is_total.sum()), len(whole)))
    return replace(whole.taking(is_total.argsort(kind="stable")), not_cases=totals)


def with_file_columns(table: Table) -> Table:
    """Return a stacked table with each row's file and, where any has one, its sheet."""
    if (file_of_row := table.file_of_row) is None:
        return table
    sources = [file.source for file in table.stacked]
    table = table.with_column(FILE, as_cells([source.name for source in sources])[file_of_row])
    sheets = [source.sheet or "" for source in sources]
    return table.with_column(SHEET, as_cells(sheets)[file_of_row]) if any(sheets) else table


def _cells(table: Table, column: str | None, *, coded: bool) -> Cells:
    if column is None:
        return as_cells([""] * len(table))
    return table.columns[column] if coded else table.labelled(column)


def _file(table: Table, own: Mapping[str, str], names: Sequence[str]) -> FileRead:
    renamed = tuple((column, name) for name, column in own.items() if fold(column) != fold(name))
    return FileRead(table.source, len(table), tuple(name for name in names if name not in own), renamed)


def _above_one(tables: Sequence[Table], owns: Sequence[Mapping[str, str]]) -> list[tuple[str, ...]]:
    """Return, for each table, the columns in which its first numbers mostly exceed 1 while another's are all shares."""

    def counted(table: Table, column: str | None) -> tuple[int, int]:
        top = table.columns[column][:_SCALE_ROWS] if column else as_cells([""])
        return int(top.matching(_SHARE).sum()), int(top.matching(_ABOVE_ONE).sum())

    found: list[tuple[str, ...]] = [() for _ in tables]
    for name in dict.fromkeys(name for own in owns for name in own):
        if any(counted(tables[at], owns[at].get(name))[0] for at in {0, len(tables) // 2, -1}):
            counts = [counted(table, own.get(name)) for table, own in zip(tables, owns, strict=True)]
            if any(shares >= _ENOUGH and not above for shares, above in counts):
                found = [
                    (*own, name) if above > max(shares, _ENOUGH) else own
                    for own, (shares, above) in zip(found, counts, strict=True)
                ]
    return found


def _columns_by_name(tables: Sequence[Table], answers: Stacking) -> list[dict[str, str]]:
    """Return, for each table, its own name for each column of the stack. Letter case and spaces may differ."""
    spelling: dict[str, str] = {}
    same = {fold(own): name for own, name in answers.same_columns.items()}
    owns = []
    for table in tables:
        own, keys = dict[str, str](), Counter(map(fold, table.columns))
        for column in (column for column in table.columns if column not in OF_THE_STACK):
            name = same.get(fold(column), column)
            is_taken = fold(name) in keys or spelling.get(fold(name)) in own
            name = column if name != column and is_taken else name
            own[spelling.setdefault(fold(name), name) if keys[fold(column)] == 1 else column] = column
        owns.append(own)
    return owns


def _refuse_lacking(
    tables: Sequence[Table], owns: Sequence[Mapping[str, str]], names: Sequence[str], answers: Stacking
) -> None:
    uses = Counter(name for own in owns for name in own)
    for table, own in zip(tables, owns, strict=True):
        if not own.keys() & owns[0].keys() or not (
            answers.any_may_lack or 2 * len(own.keys() & owns[0].keys()) >= min(len(own), len(owns[0]))
        ):
            raise Problem("files_differ", earlier=file_name(tables[0], tables), file=file_name(table, tables))
    open_names = [name for name in names if uses[name] < len(tables) and name not in answers.may_lack]
    if open_names and not answers.any_may_lack:
        name = max(open_names, key=uses.__getitem__)
        lacking = [(table, own) for table, own in zip(tables, owns, strict=True) if name not in own]
        beside = {other for own in owns if name in own for other in own}
        instead = [other for other in lacking[0][1] if other not in beside and other not in answers.may_lack]
        files = [file_name(table, tables) for table, _ in lacking]
        raise Problem("column_not_in_every_file", column=name, files=files, instead=instead)


def _refuse_copies(tables: Sequence[Table]) -> None:
    """Refuse a file that has the very cells of another, as a copy does even after it was saved again."""
    seen: dict[object, list[Table]] = {}
    for table in tables:
        alike = seen.setdefault((len(table), *(_as_saved_again(each[0]) for each in table.columns.values())), [])
        for other in alike:
            if all(map(_are_the_same, table.columns.values(), other.columns.values())):
                first, copy = sorted((other, table), key=lambda each: len(each.source.name))  # as `March (1)` is
                raise Problem("file_twice", earlier=file_name(first, tables), file=file_name(copy, tables), copy=copy)
        alike.append(table)


def _are_the_same(ours: Cells, theirs: Cells) -> bool:
    rows = np.flatnonzero(~ours.same_as(theirs))
    return all(_as_saved_again(ours[row]) == _as_saved_again(theirs[row]) for row in rows)


def _as_saved_again(text: str) -> str:
    """Return one form for what a spreadsheet makes of a cell: 0.50 is 0.5, 007 is 7, and 2025/1/5 is 2025-01-05."""
    if re.fullmatch(r"-?[0-9]*\.[0-9]+([eE][-+]?[0-9]+)?|-?[0-9]{1,15}", text):
        return f"{float(text):.15g}"
    if re.match(r"[0-9]{4}[-/][0-9]", text):
        return re.sub(r"( 0)+$", "", re.sub(r"[-/ T:]0?(?=[0-9])", " ", text))
    return fold(text)


def file_name(table: Table, among: Sequence[Table]) -> str:
    """Return that of its file, with its sheet where another of these is a sheet of the same file."""
    source = table.source
    several = any(each.source.name == source.name and each.source.sheet != source.sheet for each in among)
    return f"{source.name} [{source.sheet}]" if several else source.name
