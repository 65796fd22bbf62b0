"""The largest input that is read. Anything larger is refused by name before memory runs out."""

from medeval_gui.problems import Problem

ROWS = 20_000_000
COLUMNS = 5_000
CELLS = 200_000_000
FILE_BYTES = 2 * 1024**3
JSON_BYTES = 300 * 1024**2
"""Parsed, it takes ten times as much memory."""
UNPACKED_BYTES = 1024**3
READER_MEMORY = 3 * 1024**3


def check_shape(rows: int, columns: int) -> None:
    if rows > ROWS:
        raise Problem("too_many_rows", limit=ROWS)
    if columns > COLUMNS:
        raise Problem("too_many_columns", limit=COLUMNS)
    if rows * columns > CELLS:
        raise Problem("too_many_cells", limit=CELLS)
