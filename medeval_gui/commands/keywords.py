"""The Python API's keywords, as the options that the command line would have given. What is not plain is refused."""

import contextlib
import io
import operator
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from numbers import Number
from pathlib import Path
from typing import Any

import numpy as np

from medeval_gui.commands.table_options import JoinOptions
from medeval_gui.options import Option, options_of, read_options
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.problems import Problem

_ANSWERS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False, "": False}
_PAIRS = (
    "goal",
    "finding",
    "rename",
    "where",
    "label",
    "event",
    "respond",
    "read_by",
    "reader_group",
    "probability",
    "same_class",
    "call_means",
)
"""Options that are written NAME=VALUE, and so may be a mapping."""
_ONE_FOR_EACH_SCORE = ("name", "unit", "rule")
"""In these lists `None` leaves a score its default. In others it is the word, which a cell may hold."""
_WRITABLE = (str, Number, np.number, np.bool, date, os.PathLike)


class Keywords:
    def __init__(self, say: Wording) -> None:
        self._say = say

    def given(
        self, options: Iterable[Option], keywords: Mapping[str, object], caller: str = "evaluate"
    ) -> dict[str, Any]:
        """Return the keywords as the command line would give these options."""
        known, given = {option.name: option for option in options}, dict[str, Any]()
        readers = {bool: self.flag, int: self.whole_number, Path: self.path}
        for keyword, value in ((keyword, value) for keyword, value in keywords.items() if value is not None):
            if keyword not in known:
                raise TypeError(f"{caller}() got an unexpected keyword argument {keyword!r}")
            if (kind := known[keyword].kind) is JoinOptions:
                given[keyword] = self._joins(value)
            elif known[keyword].repeats:
                texts = self.texts(keyword, value)
                given[keyword] = [self.path(keyword, text) for text in texts] if kind is Path else texts
            else:
                given[keyword] = readers.get(kind, self.text)(keyword, value)
        return given

    def flag(self, keyword: str, value: object) -> bool:
        if isinstance(value, str):
            value = _ANSWERS.get(value.strip().lower(), value)
        if value is None or (isinstance(value, Number | np.bool) and value in (0, 1)):
            return bool(value)
        raise self._unclear(keyword, later("True or False"))

    def whole_number(self, keyword: str, value: Any) -> int:
        with contextlib.suppress(TypeError, ValueError, ArithmeticError):
            if isinstance(value, str):
                return int(value)
            if isinstance(value, float | np.floating | Decimal) and value == int(value):
                return int(value)
            return int(operator.index(value))
        raise self._unclear(keyword, later("a whole number"))

    def text(self, keyword: str, value: object) -> str | None:
        """Return the text, or `None` for an option that is not given."""
        value = _unwrapped(value)
        if value is None or value is False:
            return None
        if value is True or not isinstance(value, _WRITABLE):
            raise self._unclear(keyword, later("one text or number"))
        return self._written(keyword, value)

    def texts(self, keyword: str, given: object) -> list[str]:
        """Return the values of an option that can be repeated."""
        given = _unwrapped(given)
        if given is None:
            return []
        if isinstance(given, Mapping) and keyword in _PAIRS:
            return [f"{name}={text}" for name, values in given.items() for text in self.texts(keyword, values)]
        values = given if isinstance(given, Iterable) and not isinstance(given, str | bytes) else [given]
        none = "" if keyword in _ONE_FOR_EACH_SCORE else "None"
        return [none if value is None else self._written(keyword, _unwrapped(value)) for value in values]

    def path(self, keyword: str, value: object) -> Path:
        with contextlib.suppress(UnicodeError):
            if isinstance(value, str | bytes | os.PathLike) and b"\0" not in os.fsencode(value):
                return Path(os.fsdecode(value))
        raise self._unclear(keyword, later("the path of a file"))

    def paths(self, keyword: str, value: object) -> list[Path]:
        """Return one path or, of a list, tuple or `Path.glob`, several."""
        given = (
            list(value)
            if isinstance(value, Sequence | Iterator) and not isinstance(value, str | bytes | io.IOBase)
            else []
        )
        return [self.path(keyword, each) for each in given or [value]]

    def output(self, keyword: str, value: object) -> Path | None:
        unwanted = value is None or (isinstance(value, str | int) and not value)
        return None if unwanted else self.path(keyword, value)

    def _joins(self, given: Any) -> list[JoinOptions]:
        parts, joins, given = options_of(JoinOptions), [], _unwrapped(given)
        for join in given if isinstance(given, Iterable) and not isinstance(given, Mapping | str) else [given]:
            keys = {key for key, value in join.items() if value is not None} if isinstance(join, Mapping) else set()
            if "table" not in keys or set(join) - {each.name for each in parts}:
                kind = later("mappings of table, and optionally on, sheet, encoding and header_row")
                raise self._unclear("join", kind)
            joins.append(read_options(JoinOptions, self.given(parts, join)))
        return joins

    def _written(self, keyword: str, value: object) -> str:
        if not isinstance(value, _WRITABLE):
            raise self._unclear(keyword, later("a text or number, or a list of them"))
        return os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)

    def _unclear(self, keyword: str, kind: str) -> Problem:
        return Problem("keyword_unclear", keyword=keyword, kind=self._say(kind))


def _unwrapped(value: object) -> object:
    """Return the one number of an array without dimensions, and anything else as it is."""
    return value[()] if isinstance(value, np.ndarray) and not value.ndim else value
