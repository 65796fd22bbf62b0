"""The container of an xls workbook: Microsoft's Compound File Binary format."""

import struct

_LAST_SECTOR = 0xFFFFFFFA
"""Higher numbers end a chain or mark a free sector."""
_HEADER_LIST, _ENTRY, _SMALL_SECTOR, _SMALL_STREAM = 76, 128, 64, 4096


def workbook_stream(data: bytes) -> bytes:
    """Return the stream that holds the sheets. Damage raises `LookupError`, `ValueError` or `struct.error`."""
    size = 1 << min(struct.unpack_from("<H", data, 30)[0], 12)
    directory_start, small_table_start, list_sector, list_length = struct.unpack_from("<I8xI4xII", data, 48)
    sectors = memoryview(data)[size:]

    def sector(number: int) -> bytes:
        return bytes(sectors[number * size : (number + 1) * size])

    table_sectors = _numbers(data[_HEADER_LIST:512])
    for _ in range(min(list_length, len(data) // size)):
        *more, list_sector = _numbers(sector(list_sector))
        table_sectors += more
    table = _numbers(b"".join(sector(number) for number in table_sectors[: len(data) // size] if number < _LAST_SECTOR))
    directory = _chain(sectors, size, table, directory_start)
    entries = {
        name.decode("utf-16-le", "replace").partition("\0")[0].lower(): (start, length)
        for name, start, length in struct.iter_unpack("<64s52xII4x", directory[: len(directory) // _ENTRY * _ENTRY])
    }
    start, length = entries.get("workbook") or entries["book"]
    if length >= _SMALL_STREAM:
        return _chain(sectors, size, table, start)[:length]
    small_sectors = _chain(sectors, size, table, struct.unpack_from("<I", directory, 116)[0])  # the root's stream
    small_table = _numbers(_chain(sectors, size, table, small_table_start))
    return _chain(memoryview(small_sectors), _SMALL_SECTOR, small_table, start)[:length]


def _numbers(data: bytes) -> list[int]:
    return list(struct.unpack_from(f"<{len(data) // 4}I", data))


def _chain(sectors: memoryview, size: int, table: list[int], number: int) -> bytes:
    """Return the sectors from that one on, where `table` gives the next of each."""
    parts = []
    while number < _LAST_SECTOR:
        parts.append(sectors[number * size : (number + 1) * size])
        number = table[number]
        if len(parts) * size > len(sectors) + size:
            raise ValueError  # it runs in a circle
    return b"".join(parts)
