"""Who read each cell of ratings, and in which arm."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from medeval_gui.problems import Problem
from medeval_gui.stats.ranking import Integers
from medeval_gui.tables.cells.categories import categories, category_key
from medeval_gui.tables.roles.reader_names import without_suffix
from medeval_gui.tables.roles.reads import Naming, ReadRoles
from medeval_gui.tables.table import FILE, Table


@dataclass(frozen=True, eq=False, repr=False)
class Placed:
    names: tuple[str, ...]
    codes: Integers
    """Columns of ratings by rows: a place among the names, or -1 for an empty cell."""


def readers_and_arms(table: Table, roles: ReadRoles) -> tuple[Placed, Placed]:
    """Return both. Only an empty cell is missing: an arm may be called `none`, and a doctor's initials `NA`."""
    namings = {category_key(each.source): each for each in roles.names}
    shape = len(roles.ratings), len(table)

    def named(source: str) -> Naming:
        return namings.get(category_key(source), Naming(source))

    def of_columns(name: Callable[[str], str]) -> Placed:
        return _placed(list(map(name, roles.ratings)), np.arange(shape[0])[:, None], shape)

    def of_rows(column: str, name: Callable[[str], str]) -> Placed:
        found = categories(table.labelled(table.find(column)))
        return _placed([name(each.label) if each.key else None for each in found.values], found.codes, shape)

    def plain(column: str, label: str) -> str:
        return without_suffix(label) if column == FILE else label

    reader, arm, has_columns = roles.reader, roles.arm, len(roles.ratings) > 1
    if reader and arm and has_columns:
        raise Problem("arms_twice", column=arm)
    if reader:
        readers = of_rows(reader, lambda label: named(label).reader or plain(reader, label))
    else:
        readers = of_columns(lambda column: named(column).reader or column)
    if arm:
        return readers, of_rows(arm, lambda label: plain(arm, label))
    if reader and not has_columns:
        return readers, of_rows(reader, lambda label: named(label).arm)
    return readers, of_columns(lambda column: named(column).arm or (column if reader else ""))


def _placed(names: Sequence[str | None], codes: Integers, shape: tuple[int, int]) -> Placed:
    """Return the names without repeats, each as it was first spelt."""
    first: dict[str, str] = {}
    for name in (name for name in names if name is not None):
        first.setdefault(category_key(name), name)
    places = {key: place for place, key in enumerate(first)}
    merged = np.array([-1 if name is None else places[category_key(name)] for name in names])
    return Placed(tuple(first.values()), np.broadcast_to(merged[codes], shape))
