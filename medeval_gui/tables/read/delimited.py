"""CSV and other text with one row a line."""

import codecs
import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from medeval_gui.problems import Problem, Progress
from medeval_gui.tables.limits import check_shape
from medeval_gui.tables.read.assemble import Rows, assemble
from medeval_gui.tables.read.header import SEARCHED_ROWS
from medeval_gui.tables.read.plain_lines import plain_columns
from medeval_gui.tables.read.stray_quotes import swallows_rows
from medeval_gui.tables.table import Source, Table

# More candidates make the detector misread Big5 in silence; other encodings are the user's choice.
_DETECTED = ["utf_8", "utf_16", "cp950"]
_SEPARATORS = "\t;,|"
_MARKUP = re.compile(r"\s*(<(!doctype|html|\?xml|table|meta|head|style|body|div)\b|mime-version:)", re.IGNORECASE)
_STEP = 2_000
_PLAIN_STEP = 400_000


def read_delimited(data: bytes, source: Source, progress: Progress) -> Table:
    check_shape(data.count(b"\n") - SEARCHED_ROWS, 1)  # at once, and not after reading that many
    encoding = _encoding(data, source)
    try:
        top = list(itertools.islice(_lines(io.BytesIO(data), encoding), SEARCHED_ROWS))
        if _MARKUP.match("".join(top[:20])):
            raise Problem("web_page", file=source.name)
        _refuse_zero_bytes(data, encoding, source)
        rows = itertools.chain.from_iterable(_batches(data, encoding, source.separator or _separator(top), progress))
        return assemble(rows, replace(source, encoding=encoding))
    except UnicodeError:
        raise Problem("encoding_wrong", file=source.name, encoding=encoding) from None


def _refuse_zero_bytes(data: bytes, encoding: str, source: Source) -> None:
    """Refuse the block of them that a crash or broken copy leaves where rows were, though the rest may fit."""
    if b"\0" in data:  # as it is in any UTF-16
        before, zero, _ = data.decode(encoding, "replace").partition("\0")
        line = max(before.count("\n"), before.count("\r")) + 1
        if zero and line == 1:
            raise Problem("not_a_table", file=source.name)
        if zero:
            raise Problem("zero_bytes", file=source.name, line=str(line))


def _encoding(data: bytes, source: Source) -> str:
    if source.encoding:
        try:
            "".encode(source.encoding)  # also refuses codecs that are not for text
        except (LookupError, ValueError):
            raise Problem("encoding_name_unknown", encoding=source.encoding) from None
        return codecs.lookup(source.encoding).name
    import charset_normalizer

    # At its usual threshold it takes masked names (王○明) and full-width signs for noise, and refuses the file.
    best = charset_normalizer.from_bytes(data, cp_isolation=_DETECTED, threshold=100).best()
    if best is None:
        as_workbook = source.name.lower().endswith((".xlsx", ".xlsm", ".ods"))
        raise Problem("workbook_damaged" if as_workbook else "encoding_unknown", file=source.name)
    return codecs.lookup(best.encoding).name


def _lines(stream: io.BytesIO, encoding: str) -> io.TextIOWrapper:
    errors = "backslashreplace" if encoding == "cp950" else "strict"  # hospitals define characters of their own in Big5
    return io.TextIOWrapper(stream, "utf-8-sig" if encoding == "utf-8" else encoding, errors, newline="")


def _separator(lines: list[str]) -> str:
    """Return the one that splits the most lines into the same number of cells."""

    def agreement(separator: str) -> int:
        widths = Counter(len(row) for row in csv.reader(lines, delimiter=separator, skipinitialspace=True) if row)
        split = sum(count for width, count in widths.items() if width > 1)
        if 2 * split < widths.total() or not split:
            return 0
        return split + max(count for width, count in widths.items() if width > 1)

    if (
        len(lines) > 1
        and "," not in lines[0]
        and all(re.fullmatch(r"-?\d+,\d+%?|", line.strip()) for line in lines[1:])
    ):
        return "\t"  # one named column of decimal commas
    try:
        best = max(_SEPARATORS, key=agreement)
        return best if agreement(best) or not agreement(" ") else " "
    except csv.Error:
        return ","  # the reader meets the same fault and names its row


def _batches(data: bytes, encoding: str, separator: str, progress: Progress) -> Iterator[Sequence[Rows]]:
    """Yield the rows. From the header until a quotation mark comes, plain lines are split many at a time."""
    stream = io.BytesIO(data)
    lines, done, filled = _lines(stream, encoding), 0, 0
    for batch in _parsed(lines, separator, done):
        done, filled = done + len(batch), filled + sum(any(map(str.strip, row)) for row in batch)
        progress(stream.tell() / len(data))
        yield batch
        if filled > SEARCHED_ROWS:
            break
    while text := lines.read(_PLAIN_STEP) + lines.readline():
        progress(stream.tell() / len(data))
        quoted = '"' in text  # a cell may then run on over the end of this text
        if not quoted and (columns := plain_columns(text, separator)):
            done += len(columns[0])
            yield [columns]
            continue
        for batch in _parsed(itertools.chain(io.StringIO(text, newline=""), lines if quoted else ()), separator, done):
            done += len(batch)
            progress(stream.tell() / len(data))
            yield batch


def _parsed(lines: Iterable[str], separator: str, done: int) -> Iterator[list[list[str]]]:
    """Yield the rows in batches. `done` rows came before these."""
    # Strict, because a quotation mark that is never closed would swallow the rows after it.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        batch: list[list[str]] = []
        lines_before = reader.line_num
        try:
            batch.extend(itertools.islice(reader, _STEP))
        except csv.Error:
            raise Problem("quote_unbalanced", row=str(done + len(batch) + 1)) from None
        if not batch:
            return
        if reader.line_num - lines_before > len(batch):
            for offset, row in enumerate(batch):
                if swallows_rows(row, separator):
                    raise Problem("quote_unbalanced", row=str(done + offset + 1))
        done += len(batch)
        yield batch
