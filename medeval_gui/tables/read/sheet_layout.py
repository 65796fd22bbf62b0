"""What a workbook says about its rows and formulas, which the reader of its cells does not tell."""

import contextlib
import html
import io
import posixpath
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator

import numpy as np

from medeval_gui.problems import Problem, Progress
from medeval_gui.stats.ranking import Integers
from medeval_gui.tables.read.compound_file import workbook_stream

Span = tuple[int, int]
"""The first and the last of some rows, numbered from 1."""
Merge = tuple[tuple[int, int], tuple[int, int]]
"""The row and column of its first cell and of its last, numbered from 0."""

_DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, LookupError, ValueError, RuntimeError)
_ATTRIBUTE = re.compile(rb"""([\w.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_ODS_CONTENT, _XLSX_BOOK = "content.xml", "xl/workbook.xml"
_FORMULA = re.compile(
    rb"<(?:\w+:)?c\s([^>]*)>\s*<(?:\w+:)?f\b(?:[^>]*/>|[^>]*>[^<]*</[^>]*>)\s*(<(?:\w+:)?(?:v|is)\b[^>]*>([^<]*))?"
)
"""A cell's attributes, its result's tag, and that result."""
_ADDRESS = re.compile(rb"""\br=["']([A-Z]{1,3})(\d{1,7})["']""")
_IS_TEXT = re.compile(rb"""\bt=["'](?:str|inlineStr)["']""")
_STEP = 1 << 20
_BOF, _EOF, _BOUNDSHEET, _ROW = 0x0809, 0x000A, 0x0085, 0x0208
"""Kinds of record in an xls file."""


def hidden_spans(data: bytes, place: int, file: str, progress: Progress) -> list[Span]:
    """Return the rows that a filter or a hand has hidden in the sheet at that place among all sheets."""
    with _as_damage(file):
        if not data.startswith(b"PK"):
            return list(_hidden_in_xls(workbook_stream(data), place))
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if _ODS_CONTENT in archive.namelist():
                return list(_hidden_in_ods(archive, place, progress))
            return list(_hidden_in_xlsx(archive, place, progress))


def uncalculated_cells(data: bytes, place: int, file: str, progress: Progress) -> dict[int, Integers]:
    """Return, by their column, the rows of an xlsx sheet's formulas that have no result. Both count from 0.

    Some programs store 0 for every result, and ask Excel to calculate the workbook when it opens.
    """
    if not data.startswith(b"PK"):
        return {}
    with _as_damage(file), zipfile.ZipFile(io.BytesIO(data)) as archive:
        entry = _xlsx_sheet(archive, place, progress)
        if entry is None:
            return {}
        settings = _tags(archive, _entries(archive)[_XLSX_BOOK], "calcPr", progress)
        only_zeros = any(attributes.get("fullCalcOnLoad") in ("1", "true") for _, attributes in settings)
        empty, zeros = [], []
        for piece in _pieces(archive, entry, progress, cut_at=b"row>"):
            for attributes, tag, result in _FORMULA.findall(piece) if re.search(rb"f[ >](?<=[<:]f.)", piece) else ():
                if not tag or not (result.strip() or _IS_TEXT.search(attributes)):
                    empty.append(attributes)
                elif only_zeros := only_zeros and result == b"0":
                    zeros.append(attributes)
    rows: dict[bytes, list[int]] = {}
    for letters, number in _ADDRESS.findall(b" ".join(empty + zeros if only_zeros else empty)):
        rows.setdefault(letters, []).append(max(int(number) - 1, 0))
    return {_column_place(letters): np.unique(numbers) for letters, numbers in rows.items()}


def _column_place(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters))) - 1


def ods_merges(data: bytes, file: str, progress: Progress) -> dict[int, list[Merge]]:
    """Return the cells merged downwards in an ods file, by the place of their sheet. Other files give none."""
    merges: dict[int, list[Merge]] = {}
    if not data.startswith(b"PK"):
        return merges
    with _as_damage(file), zipfile.ZipFile(io.BytesIO(data)) as archive:
        if _ODS_CONTENT not in archive.namelist():
            return merges
        if not _mentions(archive, _ODS_CONTENT, (b"number-rows-spanned",), progress):
            return merges
        sheet, row, next_row, column = -1, 0, 0, 0
        for name, attributes in _tags(archive, _ODS_CONTENT, "table|table-row|(?:covered-)?table-cell", progress):
            if name == "table":
                sheet, next_row = sheet + 1, 0
            elif name == "table-row":
                row, next_row, column = next_row, next_row + int(attributes.get("number-rows-repeated", 1)), 0
            else:
                if (height := int(attributes.get("number-rows-spanned", 1))) > 1:
                    merges.setdefault(sheet, []).append(((row, column), (row + height - 1, column)))
                column += int(attributes.get("number-columns-repeated", 1))
    return merges


@contextlib.contextmanager
def _as_damage(file: str) -> Iterator[None]:
    """Refuse a layout that cannot be read, which must not pass for one that hides nothing."""
    try:
        yield
    except _DAMAGE:
        raise Problem("workbook_damaged", file=file) from None


def _entries(archive: zipfile.ZipFile) -> dict[str, str]:
    return {name.lower().replace("\\", "/"): name for name in archive.namelist()}


def _xlsx_sheet(archive: zipfile.ZipFile, place: int, progress: Progress) -> str | None:
    """Return the entry of that sheet; `None` in a binary workbook or an ods file."""
    entries = _entries(archive)
    if _XLSX_BOOK not in entries:
        return None
    sheets = [attributes["id"] for _, attributes in _tags(archive, entries[_XLSX_BOOK], "sheet", progress)]
    links = _tags(archive, entries["xl/_rels/workbook.xml.rels"], "Relationship", progress)
    target = {attributes["Id"]: attributes["Target"] for _, attributes in links}[sheets[place]].lower()
    return entries.get(posixpath.normpath(posixpath.join("/xl", target))[1:]) or entries[target]


def _hidden_in_xlsx(archive: zipfile.ZipFile, place: int, progress: Progress) -> Iterator[Span]:
    entry = _xlsx_sheet(archive, place, progress)
    if entry and _mentions(archive, entry, (b'hidden="1', b'hidden="t', b"hidden='", b' ht="0'), progress):
        number = 0
        for _, attributes in _tags(archive, entry, "row", progress):
            number = int(attributes.get("r", number + 1))
            if attributes.get("hidden") in ("1", "true") or float(attributes.get("ht") or 1) == 0:
                yield number, number


def _hidden_in_ods(archive: zipfile.ZipFile, place: int, progress: Progress) -> Iterator[Span]:
    if _mentions(archive, _ODS_CONTENT, (b":visibility",), progress):
        sheet, last = -1, 0
        for name, attributes in _tags(archive, _ODS_CONTENT, "table|table-row", progress):
            if name == "table":
                sheet += 1
            elif sheet == place:
                first, last = last + 1, last + int(attributes.get("number-rows-repeated", 1))
                if attributes.get("visibility") in ("collapse", "filter"):
                    yield first, last


def _hidden_in_xls(stream: bytes, place: int) -> Iterator[Span]:
    starts = [struct.unpack_from("<I", stream, at)[0] for kind, at in _records(stream, 0) if kind == _BOUNDSHEET]
    for kind, at in _records(stream, starts[place]):
        if kind == _ROW:
            index, flags = struct.unpack_from("<H10xH", stream, at)
            if flags & 0x20:  # fDyZero
                yield index + 1, index + 1


def _records(stream: bytes, at: int) -> Iterator[tuple[int, int]]:
    """Yield the kind of each record of the part that begins there, and where its content begins."""
    depth = 0
    while at + 4 <= len(stream):
        kind, length = struct.unpack_from("<HH", stream, at)
        depth += (kind == _BOF) - (kind == _EOF)  # a chart is a part within its sheet
        if not depth:
            return
        yield kind, at + 4
        at += 4 + length


def _mentions(archive: zipfile.ZipFile, entry: str, words: tuple[bytes, ...], progress: Progress) -> bool:
    """Return whether any of the words occurs, which spares most sheets the slow walk through their tags."""
    return any(word in piece for piece in _pieces(archive, entry, progress) for word in words)


def _tags(archive: zipfile.ZipFile, entry: str, names: str, progress: Progress) -> Iterator[tuple[str, dict[str, str]]]:
    """Yield the name and attributes of each such opening tag, without their namespaces.

    An XML parser would refuse the control characters that some exports hold, and the reader of cells accepts.
    """
    tag = re.compile(rf"""<(?:[\w.-]+:)?({names})(?=[\s/>])((?:[^>"']|"[^"]*"|'[^']*')*+)>""".encode())
    for piece in _pieces(archive, entry, progress):
        for name, inside in tag.findall(piece):
            pairs = ((key, (double or single).decode()) for key, double, single in _ATTRIBUTE.findall(inside))
            yield name.decode(), {key.decode(): html.unescape(value) for key, value in pairs}


def _pieces(archive: zipfile.ZipFile, entry: str, progress: Progress, cut_at: bytes = b"<") -> Iterator[bytes]:
    """Yield the entry in pieces that are cut only before these bytes: by default, within no tag."""
    with archive.open(entry) as file:
        rest = b""
        while block := file.read(_STEP):
            progress(0.0)
            piece, bracket, after = (rest + block).rpartition(cut_at)
            rest = bracket + after if bracket else b""
            yield piece
        yield rest
