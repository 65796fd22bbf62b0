"""The child process of `workbook`. For a workbook it imports little of the package, so that it starts at once.

In: one line of JSON, then the file. Out: lines of JSON: the place of each sheet that it is `opening`, what it found,
batches of `columns`, and a last line whose `share` is null. A `problem` may take the place of any.
"""

import datetime
import io
import itertools
import json
import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from medeval_gui.problems import Problem
from medeval_gui.tables.read.signatures import package_of

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

ARGUMENT = "--workbook-reader"
CELLS_PER_BATCH = 50_000


def main() -> int:
    with open(0, "rb") as incoming, open(1, "wb") as outgoing:
        request = json.loads(incoming.readline())
        _cap_memory(request["memory"])
        for message in _messages(incoming.read(), request):
            outgoing.write(json.dumps(message, separators=(",", ":")).encode() + b"\n")
            outgoing.flush()
    return 0


def _messages(data: bytes, request: dict[str, Any]) -> Iterator[dict[str, Any]]:
    try:
        if package := package_of(data):
            from medeval_gui.tables.read.statistics_reader import statistics_messages

            yield from statistics_messages(data, package, request["encoding"])
        else:
            yield from _sheet_messages(data, request["sheet"], request["merges"])
    except Problem as problem:
        yield {"problem": problem.code, **problem.details}


def _sheet_messages(data: bytes, wanted: str | None, merges: dict[str, list[Any]]) -> Iterator[dict[str, Any]]:
    """Yield those of the wanted sheet, or the first visible one with a table, or else the longest.

    `merges` are those that calamine does not tell, by their sheet's place.
    """
    import python_calamine as calamine

    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]
        names = [sheet.name for sheet in sheets]
        if wanted is not None and wanted not in names:
            raise Problem("sheet_not_found", sheet=wanted, sheets=names)
        hidden = [sheet.name for sheet in sheets if sheet.visible != calamine.SheetVisibleEnum.Visible]
        visible, opened = [name for name in names if name not in hidden], []
        for name in (visible or names) if wanted is None else [wanted]:
            yield {"opening": book.sheet_names.index(name)}
            opened.append(sheet := book.get_sheet_by_name(name))
            if _has_table(sheet):
                break
        else:
            sheet = max(opened, key=lambda sheet: sheet.height)
        place = book.sheet_names.index(sheet.name)
        yield {"sheet": sheet.name, "sheets": names, "hidden": hidden, "place": place, "cases": sheet.height}
        rows, done = _rows(sheet, merges.get(str(place))), 0
        while batch := list(itertools.islice(rows, max(CELLS_PER_BATCH // (sheet.total_width + 1), 1))):
            done += len(batch)
            margin = [[""] * len(batch)] * (sheet.start or (0, 0))[1]
            columns = [*margin, *map(column_texts, zip(*batch, strict=True))]
            yield {"columns": columns, "share": min(done / (sheet.total_height + 1), 1)}
        yield {"share": None}
    except (calamine.CalamineError, ValueError, OverflowError) as error:
        locked = isinstance(error, calamine.PasswordError) or "EncryptedPackage".encode("utf-16-le") in data
        large = "limit exceeded" in str(error)
        yield {"problem": "workbook_password" if locked else "workbook_too_large" if large else "workbook_damaged"}


def _has_table(sheet: "CalamineSheet") -> bool:
    """Return whether it has two rows of two cells."""
    top = itertools.islice(_rows(sheet), 1_000)
    return sum(len(row) - row.count("") > 1 for row in top) > 1


def _rows(sheet: "CalamineSheet", merged: list[Any] | None = None) -> Iterator[list[Any]]:
    """Yield them from row 1 on. A cell merged downwards stands in each of its rows, as it does to the eye."""
    if sheet.start is None:
        return
    merges: dict[int, list[tuple[int, int]]] = {}
    for (top, left), (bottom, _) in merged or sheet.merged_cell_ranges or []:
        if bottom > top and left >= sheet.start[1]:
            merges.setdefault(top, []).append((left - sheet.start[1], bottom))
    if not merges:
        yield from sheet.iter_rows()
        return
    carried: dict[int, tuple[int, Any]] = {}
    for index, row in enumerate(sheet.iter_rows()):
        carried = {left: merge for left, merge in carried.items() if merge[0] >= index}
        if row.count("") < len(row):  # merged in every column, it is one case
            for left, (_, cell) in carried.items():
                row[left] = cell
        carried.update({left: (bottom, row[left]) for left, bottom in merges.get(index, ()) if left < len(row)})
        yield row


def column_texts(cells: Sequence[Any]) -> Sequence[str]:
    """Return the `cell_text` of each, and quickly where all are text or all are numbers."""
    kinds = set(map(type, cells))
    if kinds == {str}:
        return cells
    if kinds == {float} and "e+15" not in (joined := ("%.15g," * len(cells)) % tuple(cells)):
        return joined.replace("nan", "").split(",")[:-1]
    return [cell if type(cell) is str else cell_text(cell) for cell in cells]


def cell_text(cell: object) -> str:
    if cell is None or cell != cell:
        return ""
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float) and 1e15 <= cell <= 2**53 and cell.is_integer():
        return f"{cell:.0f}"  # an id of 16 digits, which 15 would no longer tell from the next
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
