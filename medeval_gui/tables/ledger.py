"""Where a table's rows came from, and what each step did with them. It is plain data, which a saved study keeps."""

import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Self

import msgspec
from msgspec import Struct, structs

from medeval_gui.tables.source import Source

_ANSWER = re.compile(
    r"\w+_order|decimal|ties|conflicts|words|duplicates|leading_zeros|hidden_rows|percent|other_calls|paired"
    r"|logits"
)
_MONTHS, _ROWS_OF_A_CASE = 12, 15


class Step(Struct, frozen=True, tag_field="step", omit_defaults=True, forbid_unknown_fields=True):
    """What is done to a table. Its fields are the keys of its JSON; one that answers a question is `None` at first."""

    COLUMNS: ClassVar[tuple[str, ...]] = ()
    """The fields that name one or several of the table's columns."""
    MAKES: ClassVar[tuple[str, ...]] = ()
    """The fields that name a column which it makes."""

    def __hash__(self) -> int:
        return hash(self.kind)  # some hold mappings

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    def columns(self) -> list[str]:
        """Return those that it needs."""
        named = (getattr(self, name) for name in self.COLUMNS)
        return [name for each in named if each is not None for name in ([each] if isinstance(each, str) else each)]

    def names_made(self) -> list[str]:
        return [getattr(self, key).strip() for key in self.MAKES]

    def with_columns(self, name_of: Callable[[str], str]) -> Self:
        named = {name: each for name in self.COLUMNS if (each := getattr(self, name)) is not None}
        new = {
            key: name_of(each) if isinstance(each, str) else tuple(map(name_of, each)) for key, each in named.items()
        }
        return structs.replace(self, **new)

    def without_answers(self) -> Self:
        """Return the step without what was said about the files' own doubts, such as the order of their dates."""
        return structs.replace(self, **{key: None for key in self.__struct_fields__ if _ANSWER.fullmatch(key)})

    def answered(self, key: str, answer: object) -> Self:
        """Return the step with this answer, which is given as JSON would have it."""
        return msgspec.convert(msgspec.to_builtins(self) | {key: answer}, type(self))


@dataclass(frozen=True)
class FileRead:
    source: Source
    rows: int
    lacks: tuple[str, ...] = ()
    """Columns that only others of its stack have."""
    renamed: tuple[tuple[str, str], ...] = ()
    """Its own name for a column, with the stack's."""
    above_one: tuple[str, ...] = ()
    """Columns in which its numbers mostly exceed 1, while those of another file are all shares."""


@dataclass(frozen=True)
class Scale:
    """Of the numbers that a step held against a typed one."""

    unit: str
    within_one: bool


@dataclass(frozen=True)
class Outcome:
    """How one step came out."""

    tally: dict[str, int] = field(default_factory=dict)
    """Its rows or cells of each kind, by the codes that the JSON has."""
    made: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Each column that it added or changed, with those that it was made from."""
    dropped: tuple[str, ...] = ()
    """Columns that it could not keep."""
    unquoted: tuple[str, ...] = ()
    """Values of the step, and columns that it named after values, which a report must not quote."""
    added: "Ledger | None" = None
    """Of the table that it joined."""
    disagreeing: str | None = None
    """Another id that both joined tables have, and that differs on most paired rows."""
    rows_in: int = 0
    rows_out: int = 0
    scale: Scale | None = None
    pairs: tuple[tuple[str, str], ...] = ()
    """Each column of an earlier step, with the one of this step that was taken to belong to it."""


@dataclass(frozen=True)
class Ledger:
    files: tuple[FileRead, ...]
    outcomes: tuple[Outcome, ...] = ()

    @property
    def name(self) -> str:
        """That of its file, or a pattern such as `RIS_*.xlsx` for those of several."""
        names = list(dict.fromkeys(file.source.name for file in self.files))
        if len(names) == 1:
            return names[0]
        start = re.sub(r"\d+$", "", common_start(names))
        end = common_end([name[len(start) :] for name in names])
        return f"{start}*{re.sub(r'^[^._ -]+', '', end)}"

    @property
    def rows_read(self) -> int:
        return sum(file.rows for file in self.files)

    @property
    def has_a_file_for_each_case(self) -> bool:
        """Whether its files are many and tiny, and so may be named after patients."""
        return len(self.files) > _MONTHS and self.rows_read <= _ROWS_OF_A_CASE * len(self.files)

    def walk(self) -> Iterator["Ledger"]:
        """Yield itself and that of every joined table, in the order in which they are read."""
        yield self
        for outcome in self.outcomes:
            yield from outcome.added.walk() if outcome.added else ()


def common_start(texts: Sequence[str]) -> str:
    same = itertools.takewhile(lambda letters: len(set(letters)) == 1, zip(*texts, strict=False))
    return "".join(letters[0] for letters in same)


def common_end(texts: Sequence[str]) -> str:
    return common_start([text[::-1] for text in texts])[::-1]
