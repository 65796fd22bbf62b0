"""The table in a JSON file: records, columns, or any of the layouts that pandas writes."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from medeval_gui.problems import Problem, Progress
from medeval_gui.tables import limits
from medeval_gui.tables.cells.column import as_cells
from medeval_gui.tables.cells.wrappers import NUMBER
from medeval_gui.tables.read.assemble import Rows, assemble, assemble_named
from medeval_gui.tables.read.json_text import json_values
from medeval_gui.tables.table import Source, Table

Columns = list[tuple[str, Sequence[Any]]]
_NUMBER = re.compile(rf"{NUMBER}|-?inf|")


def read_json(text: bytes, source: Source, progress: Progress) -> Table:
    """Return the table in this UTF-8. Rows are numbered by their line in JSON lines, and otherwise from 1."""
    if len(text) > limits.JSON_BYTES:
        raise Problem("json_too_large", file=source.name, limit=limits.JSON_BYTES // 1024**2)
    try:
        values, lines = json_values(text.decode(), source.name, progress)
        if len(values) > 1 and all(isinstance(value, list) and _holds(value, dict) for value in values):
            values = [list(itertools.chain.from_iterable(values))]  # batches, one written after the other
        found = values if len(values) > 1 else _table_in(values[0], source.name)
        numbers = lines if len(values) > 1 and len(set(lines)) == len(lines) else None
        if isinstance(found, list) and _holds(found, list):
            return assemble(_bare_rows(found, source.name), source)
        names, cells = list[str](), []
        for name, column in _flattened(_columns(found, numbers, source.name)):
            progress(0.5)
            limits.check_shape(len(column), len(names) + 1)
            names.append(name.encode(errors="replace").decode())
            cells.append(as_cells([value if type(value) is str else _text(value) for value in column]))
    except RecursionError:
        raise Problem("json_not_a_table", file=source.name) from None
    if not names:
        raise Problem("no_rows", file=source.name)
    table = assemble_named(iter([names, tuple(cells)]), source)
    return replace(table, row_numbers=np.array(numbers)[table.row_numbers - 1]) if numbers else table


def _table_in(value: Any, file: str) -> Any:
    """Return the one table nearest to the top, or else the value itself."""
    level = {"": value}
    while level := {name: each for name, each in level.items() if isinstance(each, dict | list)}:
        tables = {name: each for name, each in level.items() if _is_table(each)}
        if len(tables) > 1:
            raise Problem("json_several_tables", file=file, names=list(tables))
        if tables:
            return next(iter(tables.values()))
        objects = ((name, each) for name, each in level.items() if isinstance(each, dict))
        level = {_dotted(name, key): part for name, each in objects for key, part in each.items()}
    return value


def _is_table(value: dict[str, Any] | list[Any]) -> bool:
    if isinstance(value, list):
        return _holds(value, dict) or _holds(value, list)
    if _is_split(value) or _is_grid(value):
        return True
    lists = [each for each in value.values() if isinstance(each, list)]
    if any(_holds(each, dict) for each in lists):  # records, unless they are one column among others
        return len(set(map(len, lists))) == 1 and not all(_holds(each, dict) for each in lists)
    return len(lists) > 1


def _holds(values: list[Any], kind: type) -> bool:
    """Return whether the first of them that is not null is of this kind."""
    return isinstance(next((value for value in values if value is not None), None), kind)


def _is_split(value: dict[str, Any]) -> bool:
    return (
        isinstance(value.get("columns"), list) and isinstance(value.get("data"), list) and _holds(value["data"], list)
    )


def _is_grid(value: dict[str, Any]) -> bool:
    """Return whether it is objects that share names: a record for each id, or for each column its values by id."""
    parts = list(value.values())
    if len(parts) < 2 or not all(isinstance(part, dict) for part in parts):
        return False
    long_lists = sum(isinstance(each, list) and len(each) > len(parts) for each in parts[0].values())
    return long_lists < 2 and bool(parts[0].keys() & parts[1].keys())  # with them, each part is a table of its own


def _columns(table: Any, numbers: list[int] | None, file: str) -> Columns:
    """Return the columns by name. The ids of the rows, where there are any, come first and without a name."""
    if isinstance(table, list):
        if table and not _holds(table, dict):
            raise Problem("json_not_a_table", file=file)
        _refuse_others(table, dict, numbers, file)
        return _of_records(table)
    if _is_split(table):
        rows, names = table["data"], list(map(_text, table["columns"]))
        _refuse_others(rows, list, None, file)
        for number, row in enumerate(rows, 1):
            if len(row or ()) != len(names):
                raise Problem("json_not_a_record", file=file, row=str(number))
        index: Columns = [("", table["index"])] if isinstance(table.get("index"), list) else []
        return _equally_long([*index, *zip(names, zip(*rows, strict=True), strict=True)], file)
    if _is_grid(table):
        return _of_grid(table)
    lists: Columns = [(name, each) for name, each in table.items() if isinstance(each, list)]
    longest = max((len(each) for _, each in lists), default=1)
    if len(table) > longest and all(re.search(r"\d", name) for name in table):  # one value or list for each id
        return [("", list(table)), ("", list(table.values()))]
    return _equally_long(lists, file) if lists else _of_records([table])


def _of_records(records: Sequence[Any]) -> Columns:
    """Return their columns. Anything but an object counts as an empty one."""
    records = [record if isinstance(record, dict) else {} for record in records]
    names = dict.fromkeys(itertools.chain.from_iterable(records))
    limits.check_shape(len(records), len(names))
    return [(name, [record.get(name) for record in records]) for name in names]


def _of_grid(grid: dict[str, dict[str, Any]]) -> Columns:
    """Return its columns. The rows are the names that are all numbers, or else those of which there are more."""
    inner = list(dict.fromkeys(itertools.chain.from_iterable(grid.values())))
    outer_numbered, inner_numbered = (all(map(str.isdigit, names)) for names in (grid, inner))
    if (outer_numbered, len(grid)) >= (inner_numbered, len(inner)):
        return [("", list(grid)), *_of_records(list(grid.values()))]
    limits.check_shape(len(inner), len(grid))
    return [("", inner), *((name, list(map(column.get, inner))) for name, column in grid.items())]


def _equally_long(columns: Columns, file: str) -> Columns:
    first, length = columns[0][0], len(columns[0][1])
    for name, values in columns:
        if len(values) != length:
            raise Problem(
                "json_lengths", file=file, column=first or "index", count=length, text=name, other=len(values)
            )
    return columns


def _refuse_others(rows: list[Any], kind: type, numbers: list[int] | None, file: str) -> None:
    for at, row in enumerate(rows):
        if row is not None and not isinstance(row, kind):
            raise Problem("json_not_a_record", file=file, row=str(numbers[at] if numbers else at + 1))


def _bare_rows(rows: list[Any], file: str) -> Iterator[Rows]:
    _refuse_others(rows, list, None, file)
    return (list(map(_text, row or ())) for row in rows)


def _flattened(columns: Columns) -> Iterator[tuple[str, Sequence[Any]]]:
    """Yield the columns, with `a.b` for each name `b` within the objects of a column `a`."""
    for name, values in columns:
        kinds = set(map(type, values))
        if dict not in kinds:
            yield name, values
            continue
        if kinds - {dict, type(None)}:
            yield name, [None if isinstance(value, dict) else value for value in values]
        yield from _flattened([(_dotted(name, key), inner) for key, inner in _of_records(values)])


def _dotted(outer: str, inner: str) -> str:
    return f"{outer}.{inner}" if outer else inner


def _text(value: Any) -> str:
    """Return a value as one cell. A list of words, such as findings, becomes `a|b`."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name}: {_text(part)}" for name, part in value.items()) + "}"
    if not isinstance(value, list):
        return str(value)
    if all(isinstance(part, str) for part in value) and not all(map(_NUMBER.fullmatch, value)):
        return "|".join(value)
    return "[" + ", ".join(_text(part) or "nan" for part in value) + "]"
