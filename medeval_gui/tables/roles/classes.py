"""Which columns hold the true class and each model's choice, and what their values mean."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from medeval_gui.problems import Problem
from medeval_gui.tables.cells.categories import category_key
from medeval_gui.tables.cells.numbers import DecimalMark
from medeval_gui.tables.ledger import common_end, common_start

MOST_CLASSES, MOST_CLASS_MODELS = 50, 4
Pairs = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class ClassModel:
    """A column of calls, or else a column of outputs for each class, of which the highest is the call."""

    call: str | None = None
    meanings: Pairs = ()
    """Each of its calls that the truth writes otherwise, with that class."""
    outputs: Pairs = ()
    """Each class with its column. The class is empty until it is known."""
    are_logits: bool | None = None
    """`None` leaves that to the numbers."""
    name: str = ""

    def columns(self) -> list[str]:
        return [self.call] if self.call else [column for _, column in self.outputs]

    @property
    def title(self) -> str:
        """Its name, its column, or a pattern such as `prob_*` for its columns."""
        if self.name or self.call:
            return self.name or str(self.call)
        start = common_start(columns := self.columns())
        return f"{start}*{common_end([name[len(start) :] for name in columns])}"

    def with_columns(self, name_of: Callable[[str], str | None]) -> "ClassModel | None":
        """Return it renamed, or `None` where any of its columns is gone."""
        if not all(map(name_of, self.columns())):
            return None
        outputs = tuple((own, str(name_of(column))) for own, column in self.outputs)
        return replace(self, call=self.call and name_of(self.call), outputs=outputs)


@dataclass(frozen=True)
class ClassRoles:
    truth: str | None = None
    models: tuple[ClassModel, ...] = ()
    is_ordered: bool | None = None
    """Whether the classes are grades. With `None`, numbers are and words are not."""
    order: tuple[str, ...] = ()
    """The grades from the lowest or, where they have no order, how the classes are listed."""
    same: Pairs = ()
    """Each value that is only another name for a class, with that class."""
    left_out: tuple[str, ...] = ()
    """Values that are no class, such as "ungradable"."""
    text_is_missing: bool = False
    """A row in which an output is text, or an impossible number, has no result."""
    decimal_mark: DecimalMark | None = None

    def __post_init__(self) -> None:
        if len(self.models) > MOST_CLASS_MODELS:
            raise Problem("too_many_class_models", limit=MOST_CLASS_MODELS)
        named = [*self.order, *self.left_out, *(value for value, _ in self.same)]
        if len(set(map(category_key, named))) < len(named):
            raise Problem("grade_twice", values=named)

    def columns(self) -> list[str]:
        return [*([self.truth] if self.truth else []), *(name for each in self.models for name in each.columns())]

    def output_columns(self) -> set[str]:
        return {column for each in self.models for _, column in each.outputs}

    @property
    def titles(self) -> list[str]:
        """Each model's, numbered where two have the same."""
        titles = [each.title for each in self.models]
        return [f"{title} ({at + 1})" if titles.count(title) > 1 else title for at, title in enumerate(titles)]

    def with_columns(self, name_of: Callable[[str], str | None]) -> "ClassRoles":
        """Return them renamed, and without what rests on a column that is gone."""
        models = tuple(filter(None, (each.with_columns(name_of) for each in self.models)))
        return replace(self, truth=self.truth and name_of(self.truth), models=models)
