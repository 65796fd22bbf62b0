"""From the bytes of a text file, or of a field in another file, to text."""

import codecs
import itertools
from collections.abc import Callable, Iterable

from medeval_gui.problems import Problem
from medeval_gui.tables.table import Source

# More candidates, such as GB18030, make the detector misread Big5 in silence; other encodings are the user's choice.
_DETECTED = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp950"]
_OUR_NAMES = {"utf-8-sig": "utf-8", "big5hkscs": "cp950"}
_SAMPLE, _SAMPLED_FIELDS = 200_000, 5_000
_PRIVATE_USE = {range(0xFA, 0xFF): 0xE000, range(0x8E, 0xA1): 0xE311, range(0x81, 0x8E): 0xEEB8}
_PRIVATE_USE[range(0xC6, 0xC9)] = 0xF6B1 - 63
"""The first bytes of the characters that a hospital defines in Big5 (造字), and where Windows puts each range."""


def as_utf_8(data: bytes, source: Source) -> tuple[bytes, str]:
    """Return the text without any byte order mark, and the encoding that it had. UTF-8 is checked as it is parsed."""
    encoding = _named(source.encoding) if source.encoding else _detected(data, _DETECTED)
    if encoding in ("utf-8", "utf-8-sig"):
        return data.removeprefix(codecs.BOM_UTF8), encoding
    errors = "strict" if encoding != "cp950" else "medeval-named-big5" if source.encoding else "medeval-big5"
    try:
        return data.decode(encoding, errors).removeprefix("\ufeff").encode(), encoding
    except UnicodeError:
        if source.encoding:
            raise Problem("encoding_wrong", file=source.name, encoding=encoding) from None
        as_workbook = source.name.lower().endswith((".xlsx", ".xlsm", ".ods"))
        raise Problem("workbook_damaged" if as_workbook else "encoding_unknown", file=source.name) from None


def field_encoding(declared: str | None, fields: Iterable[bytes]) -> str:
    """Return a statistics file's declared encoding, or else what its fields show. Any Big5 is taken for Windows'."""
    if declared:
        return "cp950" if declared.lower() in ("big-5", "big5") else _named(declared)
    sample = b"\n".join(itertools.islice((field for field in fields if not field.isascii()), _SAMPLED_FIELDS))
    return _detected(sample + b"\n", ["utf-8", "cp950"]) if sample else "utf-8"


def field_decoder(encoding: str, *, is_guess: bool) -> Callable[[bytes], str]:
    """Return what decodes one field. Half a character at its end, as a fixed width leaves it, is dropped."""
    errors = "strict" if encoding != "cp950" else "medeval-big5" if is_guess else "medeval-named-big5"
    decoder = codecs.getincrementaldecoder(encoding)

    def decode(field: bytes) -> str:
        try:  # after plain letters, a lone last byte is more likely the é of another encoding
            return decoder(errors).decode(field, final=is_guess and field[:-1].isascii())
        except UnicodeError:
            raise Problem("encoding_unknown" if is_guess else "encoding_wrong", encoding=encoding) from None

    return decode


def _named(encoding: str) -> str:
    try:
        "".encode(encoding)  # also refuses codecs that are not for text
    except (LookupError, ValueError):
        raise Problem("encoding_name_unknown", encoding=encoding) from None
    return codecs.lookup(encoding).name


def _detected(data: bytes, candidates: list[str]) -> str:
    """Return the encoding of the first stretch that is not plain ASCII, which may lie far into the file."""
    start = next((at for at in range(0, len(data), _SAMPLE) if not data[at : at + _SAMPLE].isascii()), 0)
    sample = data[start : start + 2 * _SAMPLE].partition(b"\0" * 4)[0]  # zero bytes are refused by their own name
    if _is_utf_8(sample):
        return "utf-8"
    import chardet

    found = chardet.detect(
        sample, max_bytes=2 * _SAMPLE, include_encodings=candidates, no_match_encoding="cp950", compat_names=False
    )
    name = codecs.lookup(found["encoding"] or "utf-8").name
    return _OUR_NAMES.get(name, name)


def _is_utf_8(sample: bytes) -> bool:
    """Return whether it plainly is. The detector would agree, after a tenth of a second spent on its language."""
    try:
        codecs.utf_8_decode(sample, "strict", len(sample) < 2 * _SAMPLE)  # a whole sample may end within a letter
    except UnicodeError:
        return False
    return b"\0" not in sample


def _own_character(error: UnicodeError) -> tuple[str, int]:
    """Return the one letter that Windows reads for two bytes, so that the second is never taken for a separator."""
    assert isinstance(error, UnicodeDecodeError)
    lead, trail = error.object[error.start : error.start + 2].ljust(2, b"\0")
    for leads, start in _PRIVATE_USE.items():
        if lead in leads and (0x40 <= trail <= 0x7E or 0xA1 <= trail <= 0xFE):
            return chr(start + 157 * (lead - leads[0]) + trail - (0x40 if trail < 0x80 else 0x62)), error.start + 2
    raise error


def _any_character(error: UnicodeError) -> tuple[str | bytes, int]:
    """Return a letter also for half a character, as a field of fixed width leaves it, where Big5 is certain."""
    try:
        return _own_character(error)
    except UnicodeDecodeError:
        return codecs.replace_errors(error)


codecs.register_error("medeval-big5", _own_character)
codecs.register_error("medeval-named-big5", _any_character)
