"""From JSON or JSON lines to values, with every number kept as its text."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from medeval_gui.problems import Problem, Progress

_SPACE = re.compile(r"\s*")
_RECORDS = rb"""(?:\[\s*)*\{\s*["'}]"""
_ROWS = rb"\[\s*\[[^\]]*\]\s*,\s*\["
_ONE_LIST = rb"\[(?:\s*|[^\[\],]*,[^\[\]]*)\]\s*(?:\[|\Z)"
_REMARKS = rb"(?:(?://|#|```)[^\n]*\n\s*)*+"
"""JSON allows none, but they must be refused as its fault, not as that of a CSV file."""
_OPENING = re.compile(rb"\s*" + _REMARKS + rb"(?:" + b"|".join((_RECORDS, _ROWS, _ONE_LIST)) + rb")")
_PYTHON = re.compile(r"'|None\b|True\b|False\b|nan\b")
_UNFINISHED = re.compile(r"[\w.+-]*\s*")
_CONSTANTS = {"NaN": "", "Infinity": "inf", "-Infinity": "-inf"}
_VALUES_PER_STEP = 20_000


def is_json(text: bytes) -> bool:
    """Return whether it begins as JSON does. A title in brackets, or a first cell such as `[0.95]`, does not."""
    return bool(_OPENING.match(text))


def json_values(text: str, file: str, progress: Progress) -> tuple[list[Any], list[int]]:
    """Return the one value of a JSON file or the many of JSON lines, and the line in which each begins."""

    def as_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found = dict(pairs)
        if len(found) < len(pairs):
            raise Problem("json_name_twice", file=file, text=Counter(name for name, _ in pairs).most_common(1)[0][0])
        return found

    decoder = json.JSONDecoder(
        object_pairs_hook=as_object, parse_float=str, parse_int=str, parse_constant=_CONSTANTS.get, strict=False
    )
    values, lines = list[Any](), []
    try:
        for value, line in _decoded(decoder, text):
            if not len(values) % _VALUES_PER_STEP:
                progress(0.0)
            values.append(value)
            lines.append(line)
    except json.JSONDecodeError as error:
        raise _refusal(error, file) from None
    return values, lines


def _decoded(decoder: json.JSONDecoder, text: str) -> Iterator[tuple[Any, int]]:
    start, end, line = 0, 0, 1
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        line += text.count("\n", start, space.end())
        start = space.end()
        value, end = decoder.raw_decode(text, start)
        yield value, line


def _refusal(error: json.JSONDecodeError, file: str) -> Problem:
    text, at = error.doc, error.pos
    if error.msg.startswith("Unterminated string") or _UNFINISHED.fullmatch(text, at):
        return Problem("json_cut_short", file=file, line=str(text.rstrip().count("\n") + 1))
    if _PYTHON.match(text, at):
        return Problem("json_from_python", file=file, line=str(error.lineno))
    found = text[at : at + 20].partition("\n")[0].strip()
    return Problem("json_invalid", file=file, line=str(error.lineno), place=str(error.colno), text=found)
