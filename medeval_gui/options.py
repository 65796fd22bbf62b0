"""Declaring an option once, as a field of a dataclass, for the command line and the Python API alike.

The field's name is the keyword, and with dashes the flag. Its type says how the text is read: `bool` is a flag, a
`Sequence` can be repeated, and a `StrEnum` or `Literal` is one of its words. A field that is not declared with
`option` receives the value of another class's option of that name.
"""

from collections.abc import Mapping, Sequence
from dataclasses import Field, dataclass, field, fields, replace
from enum import StrEnum
from typing import Any, TypeVar, cast, get_args, get_origin

from medeval_gui.problems import Problem
from medeval_gui.tables.cells.numbers import typed_number

Given = Mapping[str, Any]
"""By name, each as the command line gives it: a text or a list of them, a flag, a whole number or a path."""
Declared = TypeVar("Declared")


@dataclass(frozen=True)
class Option:
    purpose: str
    metavar: str = ""
    needs: str = ""
    excludes: tuple[str, ...] = ()
    with_data: bool = False
    """It may be given where a saved study is applied to new data."""
    with_study: bool = False
    """It may be given with any saved study, because it changes no number."""
    name: str = ""
    kind: Any = str
    """The type of one value."""
    repeats: bool = False

    @property
    def words(self) -> list[str]:
        """All that it can be, where those are few."""
        is_enum = isinstance(self.kind, type) and issubclass(self.kind, StrEnum)
        return list(map(str, self.kind if is_enum else get_args(self.kind)))

    def read(self, given: Given) -> Any:
        """Return its value as its type. One that is not given is `None`, `False` or empty."""

        def typed(text: Any) -> Any:
            if self.words:
                word = one_of(self.words, text, flag(self.name)) if text else None
                return word if word is None or get_args(self.kind) else self.kind(word)
            return None if text is None else typed_number(text) if self.kind is float else text

        value = given.get(self.name)
        return tuple(map(typed, value or ())) if self.repeats else bool(value) if self.kind is bool else typed(value)


def option(
    metavar: str,
    purpose: str,
    *,
    needs: str = "",
    excludes: Sequence[str] = (),
    with_data: bool = False,
    with_study: bool = False,
) -> Any:
    """Return the field for an option. `needs` and `excludes` name others."""
    return field(metadata={"option": Option(purpose, metavar, needs, tuple(excludes), with_data, with_study)})


def options_of(*classes: type) -> list[Option]:
    """Return the options that these dataclasses declare."""
    return [_option(each) for declared in classes for each in fields(declared) if each.metadata]


def read_options(declared: type[Declared], given: Given) -> Declared:
    return declared(**{each.name: _option(each).read(given) for each in fields(cast(Any, declared))})


def options_given(options: Sequence[Option], given: Given) -> list[Option]:
    """Return those that are given. A seed or header row of 0 is, though it equals `False`."""
    return [each for each in options if (value := given.get(each.name)) not in (None, []) and value is not False]


def check_together(options: Sequence[Option], given: Given) -> None:
    """Refuse an option that is given with one that it excludes, or without one that it needs."""
    for each in (each for each in options if given.get(each.name)):
        if other := next(filter(given.get, each.excludes), None):
            raise Problem("options_conflict", first=flag(each.name), second=flag(other))
        if each.needs and not given.get(each.needs):
            raise Problem("option_needed", first=flag(each.name), second=flag(each.needs))


def for_each_score(given: Sequence[str], scores: int, option: str) -> Sequence[str | None]:
    """Return the values of an option that is given once for all scores, or once for each."""
    if len(given) <= 1:
        return [given[0] if given else None] * scores
    if len(given) != scores:
        raise Problem("option_count", option=option, given=len(given), scores=scores)
    return given


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def one_of(words: Sequence[str], text: str, option: str) -> str:
    if text not in words:
        raise Problem("unknown_choice", text=text, option=option, choices=list(words))
    return text


def _option(declared: "Field[Any]") -> Option:
    kind = declared.type
    repeats = get_origin(kind) is Sequence
    one = get_args(kind)[0] if repeats or type(None) in get_args(kind) else kind
    words: Option = declared.metadata.get("option", Option(""))
    return replace(words, name=declared.name, kind=one, repeats=repeats)
