"""R's row names: a first column of ids over which the header has no name, nor even a gap."""

import re
from collections.abc import Sequence

from medeval_gui.tables.read.header import find_header
from medeval_gui.tables.roles.patients import is_named_like_an_id

_FRACTION = re.compile(r"-?\d*[.,]\d+")
_NAMES_ROWS = re.compile(r"(?i)name|no\.?|number|index|姓名|序號")


def has_row_names(top: Sequence[list[str]], lines: Sequence[str], separator: str) -> bool:
    """Return whether the first rows, which these lines gave, have one name too few for that reason.

    A decimal comma, or a last column without a name, also leaves the header short, and must still be refused.
    """
    if len(top) < 3:
        return False
    header, rows = top[0], [row for row in top[1:] if row]
    if len(rows) < 2 or not header or not all(header) or any(len(row) != len(header) + 1 for row in rows):
        return False
    if len({row[0] for row in rows}) < len(rows) or not any(row[-1].strip() for row in rows):
        return False
    names_the_ids = is_named_like_an_id(header[0]) or bool(_NAMES_ROWS.fullmatch(header[0]))
    ids_are_named = names_the_ids and 2 * len({row[1] for row in rows}) <= len(rows) + 2  # and none follow the first
    is_quoted = lines[0].startswith('"') and lines[1].startswith('"')  # as R writes by default
    are_counted = all(row[0] == str(number) for number, row in enumerate(rows, 1))
    if separator == "," and all(row[-1].rstrip("%").isdigit() and row[-2].isdigit() for row in rows):
        return is_quoted and are_counted and not ids_are_named  # the last two cells may be one number, as 0,95
    if is_quoted and are_counted:
        return True
    if find_header(rows) == 0 or find_header([["row", *header], *rows]) != 0:  # the short row is a title
        return False
    return not ids_are_named and all(row[-1].strip() and not _FRACTION.fullmatch(row[0]) for row in rows)
