"""SPSS, Stata and SAS files, as the child process of `workbook` reads them.

ReadStat is told that all text is Latin-1, which hands its bytes over unchanged. Its own converter refuses a whole file
for one character that it lacks, and lacks other ones on Windows than elsewhere.
"""

import io
import re
import struct
from collections.abc import Callable, Iterator
from typing import Any

import pyreadstat

from medeval_gui.problems import Problem
from medeval_gui.tables import limits
from medeval_gui.tables.read.encoding import field_decoder, field_encoding
from medeval_gui.tables.read.signatures import Package
from medeval_gui.tables.read.stored_numbers import as_typed
from medeval_gui.tables.read.workbook_reader import CELLS_PER_BATCH, cell_text, column_texts

_BYTES = "ISO-8859-1"
_DAMAGE = (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, ValueError, OverflowError)
_READERS: dict[Package, Callable[..., Any]] = {
    Package.SPSS: pyreadstat.read_sav,
    Package.STATA: pyreadstat.read_dta,
    Package.SAS: pyreadstat.read_sas7bdat,
    Package.SAS_TRANSPORT: pyreadstat.read_xport,
}
_SAS_DAYS = "DATE|(YYMMDD|DDMMYY|MMDDYY|YYMM|MMYY)[BCDNPS]?|MINGUO|NENGO|NLDATE|W(ORD|EEK)DAT[EX]|MONYY|YYMON|JULIAN"
_DAYS = re.compile(rf"%-?t?d.*|({_SAS_DAYS}|(E|B|IS)8601DA)[\d.]*")
_MOMENTS = re.compile(r"%-?t[cC](?![Hh]).*|(DATETIME|DATEAMPM|NLDATM|(E|B|IS)8601D[NTXZ])[\d.]*")
_MONTHS = re.compile(r"%-?tm.*")
"""Formats of dates. pyreadstat knows only the commonest by itself."""
_TRANSPORT_RECORD = 80


def statistics_messages(data: bytes, package: Package, named_encoding: str | None) -> Iterator[dict[str, Any]]:
    """Yield the messages of the file. Values that it declares missing come as empty cells."""
    columns, about = _read(data, package)
    kinds, value_labels = about.readstat_variable_types, about.variable_value_labels
    worded = [name for name in columns if kinds[name] == "string"]
    texts = [*columns, *(label for labels in value_labels.values() for label in labels.values())]
    texts += (text for name in worded for text in columns[name] if text and not text.isascii())
    declared = named_encoding or _declared_encoding(data, package)
    encoding = field_encoding(declared, (text.encode("latin-1") for text in texts))
    decode = field_decoder(encoding, is_guess=not declared)

    def decoded(value: object) -> str:
        text = cell_text(value)
        return text if text.isascii() else decode(text.encode("latin-1"))

    for name, values in columns.items():
        columns[name] = list(map(decoded, values)) if name in worded else _numbers(values, name, about, package)
    labels = {
        decoded(name): {decoded(code): decoded(label) for code, label in of.items()}
        for name, of in value_labels.items()
    }
    numeric = [name for name in columns if name not in worded]
    weight = dict(enumerate(numeric)).get(_weight_place(data)) if package is Package.SPSS else None
    shown = named_encoding or (None if declared or encoding == "utf-8" else encoding)
    yield {"labels": labels, "weight": decoded(weight), "encoding": shown}
    yield {"columns": [[decoded(name)] for name in columns], "share": 0}
    cases, step = len(next(iter(columns.values()))), CELLS_PER_BATCH // len(columns) + 1
    for start in range(0, cases, step):
        batch = [column_texts(values[start : start + step]) for values in columns.values()]
        yield {"columns": batch, "share": start / cases}
    yield {"share": None}


def _read(data: bytes, package: Package) -> tuple[dict[str, list[Any]], Any]:
    """Return the columns and what the file says about them."""
    unreadable, read = Problem(package.problem), _READERS[package]
    if not _is_one_whole_table(data, package):
        raise unreadable
    try:
        _, about = read(io.BytesIO(data), encoding=_BYTES, output_format="dict", metadataonly=True)
        limits.check_shape(about.number_rows or 0, about.number_columns or 0)
        formats = [each for each in about.original_variable_types.values() if each]
        columns, about = read(
            io.BytesIO(data),
            encoding=_BYTES,
            output_format="dict",
            extra_date_formats=list(filter(_DAYS.fullmatch, formats)),
            extra_datetime_formats=list(filter(_MOMENTS.fullmatch, formats)),
        )
    except _DAMAGE:
        raise unreadable from None
    if not columns or None in columns:  # only damage leaves a variable without a name
        raise unreadable
    for name, width in about.variable_storage_width.items():
        if package is Package.STATA and not width:  # a long text (strL) comes as UTF-8 whatever ReadStat is told
            columns[name] = [text.encode().decode("latin-1") for text in columns[name]]
    return columns, about


def _is_one_whole_table(data: bytes, package: Package) -> bool:
    """Return whether it is, where ReadStat would read on: without the last rows or labels, or into a second table."""
    if package is Package.SAS_TRANSPORT:
        return not len(data) % _TRANSPORT_RECORD and data.count(b"HEADER RECORD*******MEMB") == 1
    return not data.startswith(b"<stata_dta>") or b"</stata_dta>" in data


def _declared_encoding(data: bytes, package: Package) -> str | None:
    """Return the encoding that the file names, unless its own labels are not in it. Stata's files name none."""
    try:
        _, about = _READERS[package](io.BytesIO(data), output_format="dict", metadataonly=True)
    except _DAMAGE:
        return None
    return about.file_encoding or None


def _numbers(values: list[Any], name: str, about: Any, package: Package) -> list[Any]:
    """Return a numeric variable's values as they were entered."""
    if _MONTHS.fullmatch(about.original_variable_types[name] or ""):  # counted from January 1960
        months = (divmod(int(value), 12) if cell_text(value) else None for value in values)
        return [f"{1960 + month[0]}-{month[1] + 1:02}" if month else None for month in months]
    is_sas = package in (Package.SAS, Package.SAS_TRANSPORT)
    width = about.variable_storage_width[name] if is_sas else 8
    return as_typed(values, single=about.readstat_variable_types[name] == "float", width=width)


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
