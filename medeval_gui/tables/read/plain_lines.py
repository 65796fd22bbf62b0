"""Many lines of a text table at once, where none needs the care of the `csv` module."""

import numpy as np

from medeval_gui.tables.table import Cells

_LONGEST_CELL = 200


def plain_columns(text: str, separator: str) -> tuple[Cells, ...] | None:
    """Return those of whole lines without quotes; `None` unless all have equally many cells, none long or indented.

    The cells are still bytes of UTF-8, which become text as they are copied into their table.
    """
    data = (text.replace("\r\n", "\n") if "\r" in text else text).encode()
    data += b"" if data.endswith(b"\n") else b"\n"
    if separator == " " or b"\r" in data or b"\0" in data:
        return None
    letters = np.frombuffer(data + bytes(_LONGEST_CELL), np.uint8)
    is_end = letters == ord("\n")
    ends = np.flatnonzero(is_end | (letters == ord(separator)))
    width = data.count(separator.encode(), 0, data.index(b"\n")) + 1
    if width < 2 or len(ends) != width * np.count_nonzero(is_end) or not is_end[ends[width - 1 :: width]].all():
        return None
    starts = np.append(0, ends[:-1] + 1)
    lengths = ends - starts
    if lengths.max() > _LONGEST_CELL or (b" " in data and (letters[starts] == ord(" ")).any()):
        return None
    columns = []
    for index in range(width):
        own = lengths[index::width]
        longest = max(int(own.max()), 1)
        windows = np.ndarray(len(data), f"S{longest}", letters, strides=(1,))  # one that begins at each byte
        cells = windows[starts[index::width]]
        columns.append(cells if own.min() == longest else np.strings.slice(cells, own))
    return tuple(columns)
