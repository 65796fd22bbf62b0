"""The child process of `workbook`. It imports nothing of the package, so that it starts at once.

In: one line of JSON, then the file. Out: lines of JSON, either one `problem`, or the sheet's
name and place, batches of `rows`, and a last line whose `share` is null.
"""

import datetime
import io
import itertools
import json
import struct
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

ARGUMENT = "--workbook-reader"
SPSS = (b"$FL2", b"$FL3")
_CELLS_PER_BATCH = 20_000


def main() -> int:
    with open(0, "rb") as incoming, open(1, "wb") as outgoing:
        request = json.loads(incoming.readline())
        _cap_memory(request["memory"])
        data = incoming.read()
        spss = data.startswith(SPSS)
        for message in (
            _read_spss(data, request["encoding"]) if spss else _read(data, request["sheet"], request["merges"])
        ):
            outgoing.write(json.dumps(message).encode() + b"\n")
    return 0


def _read(data: bytes, wanted: str | None, merges: dict[str, list[Any]]) -> Iterator[dict[str, Any]]:
    """Yield the messages of one sheet. `merges` are those that calamine does not tell, by their sheet's place."""
    import python_calamine as calamine

    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]
        names = [sheet.name for sheet in sheets]
        if wanted is not None and wanted not in names:
            yield {"problem": "sheet_not_found", "sheet": wanted, "sheets": names}
            return
        visible = [sheet.name for sheet in sheets if sheet.visible == calamine.SheetVisibleEnum.Visible]
        sheet = _first_with_table(book, visible or names) if wanted is None else book.get_sheet_by_name(wanted)
        place = book.sheet_names.index(sheet.name)
        yield {"sheet": sheet.name, "sheets": names, "place": place, "cases": sheet.height, "labels": {}}
        rows, done = _rows(sheet, merges.get(str(place))), 0
        while batch := list(itertools.islice(rows, max(_CELLS_PER_BATCH // (sheet.total_width + 1), 1))):
            done += len(batch)
            yield {"rows": batch, "share": min(done / (sheet.total_height + 1), 1)}
        yield {"share": None}
    except (calamine.CalamineError, ValueError, OverflowError) as error:
        locked = isinstance(error, calamine.PasswordError) or "EncryptedPackage".encode("utf-16-le") in data
        large = "limit exceeded" in str(error)
        yield {"problem": "workbook_password" if locked else "workbook_too_large" if large else "workbook_damaged"}


def _read_spss(data: bytes, encoding: str | None) -> Iterator[dict[str, Any]]:
    """Yield the messages of the file. Values that it declares missing come as empty cells."""
    import pyreadstat

    try:
        columns, about = pyreadstat.read_sav(io.BytesIO(data), encoding=encoding, output_format="dict")
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, ValueError):
        columns = None
    if columns is None or None in columns:  # only damage leaves a variable without a name
        yield {"problem": "spss_unreadable"}
        return
    labels = {
        name: {_text(code): _text(label) for code, label in of.items()}
        for name, of in about.variable_value_labels.items()
    }
    numeric = [name for name in columns if about.readstat_variable_types[name] != "string"]
    weight = dict(enumerate(numeric)).get(_weight_place(data))
    cases = len(next(iter(columns.values()), ()))
    yield {"sheet": None, "sheets": [], "place": None, "cases": cases, "labels": labels, "weight": weight}
    yield {"rows": [list(columns)], "share": 0}
    rows, done = zip(*columns.values(), strict=True), 0
    while batch := [list(map(_text, row)) for row in itertools.islice(rows, _CELLS_PER_BATCH // len(columns) + 1)]:
        done += len(batch)
        yield {"rows": batch, "share": done / cases}
    yield {"share": None}


def _weight_place(data: bytes) -> int:
    """Return the place of an SPSS file's weight among its numeric variables, or -1. pyreadstat does not tell it.

    The header gives the number of its record, and a text variable takes one record for each 8 bytes.
    """
    order = "<" if struct.unpack_from("<i", data, 64)[0] in (2, 3) else ">"
    at, place, width = 176, -1, None
    for _ in range(struct.unpack_from(f"{order}i", data, 76)[0]):
        kind, width, has_label, missing = struct.unpack_from(f"{order}4i", data, at)
        if kind != 2:
            return -1
        at, place = at + 32, place + (width == 0)
        if has_label:
            at += 4 + (struct.unpack_from(f"{order}i", data, at)[0] + 3) // 4 * 4
        at += 8 * abs(missing)
    return place if width == 0 else -1


def _first_with_table(book: "CalamineWorkbook", names: list[str]) -> "CalamineSheet":
    """Return the first sheet with two rows of two cells, or else the longest."""
    sheets = []
    for name in names:
        sheets.append(book.get_sheet_by_name(name))
        top = itertools.islice(_rows(sheets[-1]), 1_000)
        if sum(len(row) - row.count("") > 1 for row in top) > 1:
            return sheets[-1]
    return max(sheets, key=lambda sheet: sheet.height)


def _rows(sheet: "CalamineSheet", merged: list[Any] | None = None) -> Iterator[list[str]]:
    """Yield them from cell A1 on. A cell merged downwards stands in each of its rows, as it does to the eye."""
    if sheet.start is None:
        return
    merges: dict[int, list[tuple[int, int]]] = {}
    for (top, left), (bottom, _) in merged or sheet.merged_cell_ranges or []:
        if bottom > top:
            merges.setdefault(top, []).append((left, bottom))
    carried: dict[int, tuple[int, str]] = {}
    margin = [""] * sheet.start[1]
    for index, cells in enumerate(sheet.iter_rows()):
        row = margin + [cell if isinstance(cell, str) else _text(cell) for cell in cells]
        carried = {left: merge for left, merge in carried.items() if merge[0] >= index}
        for left, (_, text) in carried.items() if any(row) else ():  # merged in every column, it is one case
            row[left] = text
        carried.update({left: (bottom, row[left]) for left, bottom in merges.get(index, ()) if left < len(row)})
        yield row


def _text(cell: object) -> str:
    if cell is None or cell != cell:
        return ""
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"  # as Excel shows and compares it: =0.7+0.1 is 0.8
    if isinstance(cell, datetime.datetime):
        return cell.isoformat(" ")
    return str(cell)


def _cap_memory(limit: int) -> None:
    if sys.platform == "win32":
        import ctypes

        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION is 18 words on 64-bit Windows.
        words = (ctypes.c_uint64 * 18)()
        words[2], words[14] = 0x100, limit  # LimitFlags = PROCESS_MEMORY; ProcessMemoryLimit
        kernel = ctypes.WinDLL("kernel32")
        kernel.SetErrorMode(0x0002)  # no crash dialog
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        kernel.SetInformationJobObject(job, 9, words, ctypes.sizeof(words))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(-1))  # -1 is this process
    elif sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would hold patient data
        hard = resource.getrlimit(resource.RLIMIT_AS)[1]
        resource.setrlimit(resource.RLIMIT_AS, (limit if hard < 0 else min(limit, hard), hard))


if __name__ == "__main__":
    sys.exit(main())
