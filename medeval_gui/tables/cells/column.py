"""A column of text cells, held by Arrow.

pyarrow loads late, so that the window appears at once. Arrays cross between it and numpy as buffers, because its own
conversions load pandas, which takes as long as reading a million rows.
"""

import itertools
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from medeval_gui.cache import Cache
from medeval_gui.stats.ranking import Floats, Integers

Arrow = Any
"""An array of pyarrow."""
Mask = NDArray[np.bool]
_MANY_CHUNKS, _FEW_ROWS = 16, 1_000


class Cells:
    """Frozen, and without nulls: a missing value is an empty text."""

    def __init__(self, *chunks: Arrow) -> None:
        self.chunks = chunks
        """Of `large_string`. They are put together only where that is needed, since it copies them."""
        self._ends = list(itertools.accumulate(map(len, chunks)))
        self._distinct: tuple[NDArray[np.int32], Cells] | None = None
        self.cache = Cache()

    @property
    def array(self) -> Arrow:
        if len(chunks := self.chunks) > 1:
            import pyarrow as pa

            self.chunks = chunks = (pa.concat_arrays(chunks),)
        return chunks[0]

    @property
    def _as_held(self) -> Arrow:
        """The column in its chunks, for the functions that take those."""
        import pyarrow as pa

        chunks = self.chunks
        return pa.chunked_array(chunks) if len(chunks) > 1 and len(self) else chunks[0]

    def __len__(self) -> int:
        return self._ends[-1] if self._ends else 0

    def __iter__(self) -> Iterator[str]:
        return iter(self.tolist())

    @overload
    def __getitem__(self, rows: int | np.integer[Any]) -> str: ...
    @overload
    def __getitem__(self, rows: slice | NDArray[Any] | list[int]) -> "Cells": ...
    def __getitem__(self, rows: Any) -> "str | Cells":
        """Return one text, or the cells of a slice, a mask or some positions."""
        first = self.chunks[0]
        if isinstance(rows, int | np.integer):
            return str((first if 0 <= rows < len(first) else self._as_held)[int(rows)].as_py())
        if isinstance(rows, slice):
            start, stop, step = rows.indices(len(self))
            if step == 1:
                return Cells(*_chunks_of((first if stop <= max(len(first), start) else self._as_held)[start:stop]))
            rows = np.arange(start, stop, step)
        rows = np.asarray(rows)
        return self.picked(np.flatnonzero(rows) if rows.dtype == bool else rows)

    def tolist(self) -> list[str]:
        return [text for chunk in self.chunks for text in chunk.to_pylist()]

    def picked(self, rows: NDArray[Any]) -> "Cells":
        """Return the cells at these positions, and an empty one for each that is negative."""
        chunks = self.chunks  # another thread may put them together meanwhile
        if not len(self):
            return as_cells([""] * len(rows))
        if not (present := rows >= 0).all():
            return _among_empty(self.picked(rows[present]), present)
        if len(chunks) > 1 and len(rows) <= _FEW_ROWS:
            ends = self._ends
            places = ((row, bisect_right(ends, row)) for row in rows.tolist())
            return as_cells([chunks[at][row - ends[at]].as_py() for row, at in places])
        if len(chunks) > 1 and len(rows) < len(self) // 4:  # a sample is no reason to put them together
            order = rows.argsort(kind="stable")
            parts = np.split(rows[order], rows[order].searchsorted(self._ends[:-1]))
            own = zip(chunks, parts, [0, *self._ends], strict=False)
            taken = Cells(*(chunk.take(to_arrow(part.astype(np.int64) - start)) for chunk, part, start in own))
            return Cells(taken.array).picked(order.argsort(kind="stable"))
        return Cells(self.array.take(to_arrow(rows.astype(np.int64, copy=False))))

    def only_where(self, kept: Mask) -> "Cells":
        """Return the cells with all others emptied."""
        return Cells(compute("if_else", to_arrow(kept), self.array, _scalar("")))

    def replaced(self, rows: Mask, new: "Cells") -> "Cells":
        """Return the cells with the new ones, in their order, in these rows."""
        return Cells(compute("replace_with_mask", self.array, to_arrow(rows), new.array))

    def changed(self, function: str, **options: Any) -> "Cells":
        """Return what this text function of Arrow makes of each cell."""
        return Cells(*_chunks_of(compute(function, self._as_held, **options)))

    def that_are(self, texts: Sequence[str]) -> Mask:
        return to_numpy(compute("is_in", self._as_held, value_set=as_cells(texts).array))

    def matching(self, pattern: str) -> Mask:
        """Return which cells hold a match of this pattern, in RE2's syntax."""
        return to_numpy(compute("match_substring_regex", self._as_held, pattern=pattern))

    def containing(self, text: str) -> Mask:
        return to_numpy(compute("match_substring", self._as_held, pattern=text))

    def parts(self, pattern: str) -> tuple[Mask, dict[str, "Cells"]]:
        """Return which cells match, and of those the text of each named group."""
        found = compute("extract_regex", self.array, pattern=pattern)
        fitting = compute("is_valid", found)
        found = found.filter(fitting)
        return to_numpy(fitting), {field.name: Cells(found.field(field.name)) for field in found.type}

    def same_as(self, other: "Cells") -> Mask:
        """Return, row by row, whether the two have the very same text."""
        return to_numpy(compute("equal", self.array, other.array))

    def equals(self, other: "Cells") -> bool:
        return len(self) == len(other) and bool(self.array.equals(other.array))

    def lengths(self) -> Integers:
        """Return each cell's number of bytes."""
        return to_numpy(compute("binary_length", self._as_held))

    def are_blank(self) -> Mask:
        blank: Mask = (self.lengths() == 0) | to_numpy(compute("utf8_is_space", self._as_held))
        return blank

    def are_alphanumeric(self) -> Mask:
        """Return which cells are filled with nothing but ASCII's letters and digits."""
        return to_numpy(compute("ascii_is_alnum", self._as_held))

    def ranks(self) -> Integers:
        """Return each cell's place among the distinct texts, in their order."""
        return to_numpy(compute("rank", self.array, tiebreaker="dense")).astype(np.int64)

    def floats(self) -> Floats:
        """Return the cells as numbers. One that is no plain number raises `ValueError`."""
        chunks = self.chunks
        if len(chunks) < _MANY_CHUNKS:
            return np.array(to_numpy(self._as_held.cast("float64")))
        with ThreadPoolExecutor(2) as pool:
            return np.concatenate(list(pool.map(lambda chunk: to_numpy(chunk.cast("float64")), chunks)))

    @property
    def distinct(self) -> tuple[NDArray[np.int32], "Cells"]:
        """Each cell's place among the distinct texts, and those in the order of their first use.

        As a `cached_property` it would have one lock for all columns, for which the window would wait on any job.
        """
        if self._distinct is None:
            encoded = _chunks_of(self._as_held.dictionary_encode())
            codes = np.concatenate([to_numpy(chunk.indices) for chunk in encoded])
            self._distinct = codes, Cells(encoded[-1].dictionary)
        return self._distinct


def as_cells(texts: Sequence[str]) -> Cells:
    import pyarrow as pa

    data = "".join(texts).encode(errors="replace")
    sized = texts if data.isascii() else [text.encode(errors="replace") for text in texts]
    ends = np.zeros(len(texts) + 1, np.int64)
    np.cumsum(np.fromiter(map(len, sized), np.int64, len(texts)), out=ends[1:])
    return Cells(pa.Array.from_buffers(pa.large_string(), len(texts), [None, pa.py_buffer(ends), pa.py_buffer(data)]))


def _among_empty(filled: Cells, present: Mask) -> Cells:
    """Return a column with these cells, which were just picked, in those rows. It shares their text."""
    import pyarrow as pa

    ends = np.zeros(len(present) + 1, np.int64)
    ends[1:][present] = filled.lengths()
    buffers = [None, pa.py_buffer(ends.cumsum(out=ends)), filled.array.buffers()[2]]
    return Cells(pa.Array.from_buffers(pa.large_string(), len(present), buffers))


def number_cells(numbers: NDArray[Any]) -> Cells:
    """Return each number as the shortest text that gives it back, and NaN as an empty cell."""
    return Cells(to_arrow(numbers).cast("large_string")).only_where(~np.isnan(numbers))


def end_to_end(columns: Sequence[Cells]) -> Cells:
    return Cells(*(chunk for cells in columns for chunk in cells.chunks))


def compute(function: str, *arrays: Arrow, **options: Any) -> Arrow:
    import pyarrow.compute as pc

    return getattr(pc, function)(*arrays, **options)


def release_memory() -> None:
    """Give back what Arrow keeps of arrays that are gone. numpy cannot use that, and would take more."""
    import pyarrow as pa

    pa.default_memory_pool().release_unused()


def to_arrow(values: NDArray[Any]) -> Arrow:
    import pyarrow as pa

    data = np.packbits(values, bitorder="little") if values.dtype == bool else np.ascontiguousarray(values)
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, pa.py_buffer(data)])


def to_numpy(values: Arrow) -> NDArray[Any]:
    """Return an array without nulls as numpy's, which may be read-only."""
    if hasattr(values, "chunks"):
        values = values.combine_chunks()
    if str(values.type) == "bool":
        return np.array(to_numpy(values.cast("uint8")), bool)
    return np.from_dlpack(values)


def _chunks_of(values: Arrow) -> list[Arrow]:
    return list(getattr(values, "chunks", [values]))


def _scalar(text: str) -> Arrow:
    return as_cells([text]).array[0]
