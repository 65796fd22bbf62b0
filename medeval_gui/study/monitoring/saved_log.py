"""The log within a saved study: each array as one entry of the zip, compressed by LZ4 for its speed."""

import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from medeval_gui.problems import Problem, Progress
from medeval_gui.study.monitoring.counted import NOT_GIVEN
from medeval_gui.study.monitoring.log import NO, Kind, Log
from medeval_gui.tables import limits
from medeval_gui.tables.cells.column import Cells
from medeval_gui.tables.cells.dates import NO_DAY

_Size = Annotated[int, Meta(ge=0)]
_DAYS = -10_000, 2_900_000
"""From before 1950 to the year 9909."""


@dataclass(frozen=True)
class StoredLog:
    """The names of its entries, which are numbered in this order."""

    rows: _Size
    arrays: tuple[tuple[Kind, str], ...]
    texts: tuple[str, ...]
    lookups: tuple[tuple[int, str], ...]
    sizes: tuple[_Size, ...]
    """Each entry's bytes before compression."""


def write_log(archive: zipfile.ZipFile, log: Log, progress: Progress) -> StoredLog:
    """Write the log's entries, and return the rest of it."""
    import pyarrow as pa

    lookups = tuple((at, name) for at, columns in log.lookups.items() for name in columns)
    entries: list[Any] = [log.days.astype("<i4", copy=False)]
    for key, array in log.arrays.items():
        entries += [array.astype(key[0].type, copy=False), *(_parted(log.values[key]) if key[0].has_values else ())]
    for cells in (*log.texts.values(), *(log.lookups[at][name] for at, name in lookups)):
        entries += _parted(cells)
    sizes = tuple(int(each.nbytes) for each in entries)
    _check_size(sizes)  # never write what could not be opened again
    for number, entry in enumerate(entries):
        progress(number / len(entries))
        packed = pa.compress(np.ascontiguousarray(entry).view(np.uint8), "lz4")
        archive.writestr(f"log/{number}.lz4", memoryview(packed), zipfile.ZIP_STORED)
    return StoredLog(len(log), tuple(log.arrays), tuple(log.texts), lookups, sizes)


def stored_log(archive: zipfile.ZipFile, described: StoredLog, progress: Progress) -> Log:
    """Return the log. Whatever does not fit together raises a `ValueError`."""
    rows, entries = described.rows, _entries(archive, described, progress)
    limits.check_shape(rows, 1)
    days, arrays, values = next(entries).view("<i4").reshape(rows), {}, {}
    dated = days[days.searchsorted(np.int32(NO_DAY), "right") :]
    if (days[1:] < days[:-1]).any() or (len(dated) and not _DAYS[0] <= dated[0] <= dated[-1] <= _DAYS[1]):
        raise ValueError
    for key in described.arrays:
        kind = key[0]
        arrays[key], most = next(entries).view(kind.type).reshape(rows), NO + (kind in (Kind.TRUTH, Kind.ANSWER))
        if kind.has_values:
            values[key] = _joined(entries)
            most = len(values[key]) - 1
            if most < 0 or values[key][0]:
                raise ValueError
        _check_range(arrays[key], kind, most)
    texts, lookups = {name: _joined(entries) for name in described.texts}, dict[int, dict[str, Cells]]()
    for at, name in described.lookups:
        lookups.setdefault(at, {})[name] = _joined(entries)
    lengths = [{rows, *map(len, texts.values())}, *(set(map(len, each.values())) for each in lookups.values())]
    if any(len(each) > 1 for each in lengths):
        raise ValueError
    return Log(days, arrays, values, texts, lookups)


def _entries(archive: zipfile.ZipFile, described: StoredLog, progress: Progress) -> Iterator[NDArray[np.uint8]]:
    import pyarrow as pa

    _check_size(described.sizes)
    for number, size in enumerate(described.sizes):
        progress(number / len(described.sizes))
        unpacked = pa.CompressedInputStream(pa.BufferReader(archive.read(f"log/{number}.lz4")), "lz4").read_buffer(
            size + 1
        )
        yield np.frombuffer(unpacked, np.uint8).reshape(size)
    raise ValueError


def _check_range(array: NDArray[Any], kind: Kind, most: int) -> None:
    if kind in (Kind.SCORE, Kind.WEIGHT, Kind.DRAWN):
        is_wrong = np.isinf(array).any() or (kind is not Kind.SCORE and (array <= 0).any())
    else:
        is_wrong = array.min(initial=0) < NOT_GIVEN or array.max(initial=0) > most
    if is_wrong:
        raise ValueError


def _parted(cells: Cells) -> tuple[NDArray[Any], NDArray[np.uint8]]:
    """Return each text's length, and their bytes."""
    array = cells.array
    if not len(array):
        return np.zeros(0, "<i4"), np.zeros(0, np.uint8)
    _, offsets, data = array.buffers()
    ends = np.frombuffer(offsets, np.int64, len(array) + 1, 8 * array.offset)
    return np.diff(ends).astype("<i4"), np.frombuffer(data or b"", np.uint8)[ends[0] : ends[-1]]


def _joined(entries: Iterator[NDArray[np.uint8]]) -> Cells:
    import pyarrow as pa

    lengths, data = next(entries).view("<i4"), next(entries)
    ends = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=ends[1:])
    if lengths.min(initial=0) < 0 or ends[-1] != len(data):
        raise ValueError
    array = pa.Array.from_buffers(pa.large_string(), len(lengths), [None, pa.py_buffer(ends), pa.py_buffer(data)])
    if data.max(initial=0) > 0x7F:
        array.validate(full=True)
    return Cells(array)


def _check_size(sizes: tuple[int, ...]) -> None:
    if sum(sizes) > limits.UNPACKED_BYTES:
        raise Problem("study_too_large", limit=limits.UNPACKED_BYTES // 1024**3)
