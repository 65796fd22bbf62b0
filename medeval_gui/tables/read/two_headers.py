"""A header of two rows, in which a name such as a model's stands over several columns."""

from collections.abc import Sequence

from medeval_gui.tables.cells.numbers import is_bare_number, readings
from medeval_gui.tables.cells.spelling import fold, is_missing_number, tidy


def whole_header(top: Sequence[list[str]], at: int) -> tuple[list[str], int]:
    """Return the names of the header that has that row, and the place of its last row.

    A row that names every column distinctly stays as it is, whatever titles or units stand around it.
    """
    for upper in (at, at - 1):
        if 0 <= upper < len(top) - 2:
            width = max(len(top[upper]), len(top[upper + 1]))
            first, second = ([tidy(cell) for cell in row] + [""] * (width - len(row)) for row in top[upper : upper + 2])
            over = _spread(first, second)
            names = [
                name if name == part else f"{name} {part}".strip() for name, part in zip(over, second, strict=True)
            ]
            filled = list(filter(None, names))
            if len(set(filled)) < len(filled) or not _are_names(second, top[upper + 2 :]):
                continue
            if _has_parts_below(first, second, over, top[upper + 2 :]) if upper == at else _needs_names(second, over):
                return names, upper + 1
    return top[at], at


def _spread(first: list[str], second: list[str]) -> list[str]:
    """Return the upper names, each also over the columns to its right that have only a lower one.

    A name ends once it has the same lower names as the one before it, so that a truth after the models is not theirs.
    """
    over, before, parts = list(first), list[str](), list[str]()
    for at, part in enumerate(second):
        if first[at]:
            before, parts = parts, [part]
        elif parts and parts != before and part and second[at - 1] not in ("", over[at - 1]):
            over[at] = over[at - 1]
            parts.append(part)
    return over


def _are_names(row: list[str], below: Sequence[list[str]]) -> bool:
    """Return whether it is no case: it has no number, and nothing that recurs down its column."""
    for at, cell in enumerate(row):
        if cell and (is_bare_number(cell) or is_missing_number(fold(cell))):
            return False
        if cell and any(other[at : at + 1] == [cell] for other in below):
            return False
    return True


def _has_parts_below(first: list[str], second: list[str], over: list[str], below: Sequence[list[str]]) -> bool:
    """Return whether a name of the first row spans columns of numbers that the second tells apart, not by units."""
    spanned = [at for at, name in enumerate(over) if name and second[at] and over.count(name) > 1]
    are_units = all(readings(f"1 {second[at].strip('()[]')}") for at in spanned)
    numbers = any(readings(row[at]) for row in below for at in spanned if at < len(row))
    return numbers and not are_units and not _is_whole(second, first)


def _needs_names(second: list[str], over: list[str]) -> bool:
    """Return whether the lower row repeats or lacks names that the upper one, which is no title, supplies."""
    repeated = [at for at, name in enumerate(second) if name and second.count(name) > 1]
    if repeated:
        return not any(map(is_bare_number, over)) and len({over[at] for at in repeated} - {""}) > 1
    spans = any(name and over.count(name) > 1 for name in over)
    return spans and any(name and not part for name, part in zip(over[1:], second[1:], strict=True))


def _is_whole(row: list[str], other: list[str]) -> bool:
    """Return whether it has a name of its own for every column that either row names."""
    names = [name for name, rival in zip(row, other, strict=True) if name or rival]
    return all(names) and len(set(names)) == len(names)
