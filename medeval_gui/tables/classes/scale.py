"""The classes of a study, from the values that its truth and its models use."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from medeval_gui.problems import Problem
from medeval_gui.tables.cells.categories import Category, category_key
from medeval_gui.tables.cells.numbers import is_bare_number
from medeval_gui.tables.cells.spelling import is_missing
from medeval_gui.tables.roles.classes import MOST_CLASSES, ClassModel, ClassRoles
from medeval_gui.tables.roles.groups import natural_key, stand_ins
from medeval_gui.tables.roles.ratings import own_order
from medeval_gui.tables.table import Table

EMPTY, SET_ASIDE = -1, -2
"""In place of a class: a cell without a value, and one whose value is no class."""


class Meanings:
    """What each value stands for, before the classes are known."""

    def __init__(self, table: Table, roles: ClassRoles) -> None:
        self._table, self._truth = table, table.find(str(roles.truth))
        self._same = {self.key(value): self.label(own) for value, own in roles.same}
        self._aside = set(map(self.key, roles.left_out))
        self.order = {self.key(text): self.label(text) for text in roles.order}

    def label(self, text: str) -> str:
        """Return a value that the user named, for which SPSS's code will do."""
        return self._table.typed_label(self._truth, text)

    def key(self, text: str) -> str:
        return category_key(self.label(text))

    def of(self, value: Category, model: ClassModel | None = None) -> Category | int:
        """Return the class of a value of the truth or of that model; or else `EMPTY` or `SET_ASIDE`."""
        own = {category_key(call): meant for call, meant in model.meanings} if model else {}
        label = self.label(own.get(value.key, value.label))
        label = self._same.get(category_key(label), label)
        key = category_key(label)
        if key in self._aside:
            return SET_ASIDE
        return EMPTY if is_missing(key) and key not in self.order else Category(key, label, value.count)


@dataclass(frozen=True)
class ClassScale:
    classes: tuple[Category, ...]
    """Each with its number of rows in the truth."""
    names: tuple[str, ...]
    """What a report calls them. A value that may be a note about a patient has a stand-in."""
    is_ordered: bool
    has_an_order_to_offer: bool
    """The listing is that of numbers, of a common scale or of the user, and not only the alphabet's."""

    def place(self, meant: Category | int) -> int:
        return meant if isinstance(meant, int) else [each.key for each in self.classes].index(meant.key)

    def places(self, values: Iterable[str]) -> list[int]:
        """Return those of the classes that the user names, from the lowest."""
        known = {category_key(text): at for at, each in enumerate(self.classes) for text in (self.names[at], each.key)}
        if unknown := [text for text in values if category_key(text) not in known]:
            raise Problem("class_unknown", text=unknown[0], choices=list(self.names))
        return sorted({known[category_key(text)] for text in values})


def scale_of(
    roles: ClassRoles, order: Mapping[str, str], true: Sequence[Category], called: Sequence[Category]
) -> ClassScale:
    """Return the classes that the order names, the truth has, or a model uses."""
    found: dict[str, Category] = {}
    for value in sorted(true, key=lambda each: -each.count):
        earlier = found.get(value.key)
        found[value.key] = replace(earlier, count=earlier.count + value.count) if earlier else value
    found |= {value.key: replace(value, count=0) for value in called if value.key not in found}
    if len(found.keys() | order.keys()) > MOST_CLASSES:
        raise Problem("too_many_classes", count=len(found.keys() | order.keys()), limit=MOST_CLASSES)
    own = own_order(list(found))
    is_ordered = roles.is_ordered
    if is_ordered is None:
        is_ordered = len(own) > 2 and all(map(is_bare_number, found))
    listing = dict(order) or {key: key for key in own if is_ordered or key in found}
    unplaced = sorted((each for each in found.values() if each.key not in listing), key=lambda each: _rank(each.key))
    if is_ordered and unplaced:
        raise Problem("class_not_in_order", values=unplaced)
    classes = [*(found.get(key, Category(key, text, 0)) for key, text in listing.items()), *unplaced]
    if len(classes) < 2:
        raise Problem("one_class_only", column=roles.truth)
    uses = {each.key: each.count for each in classes}
    for value in called:  # what a model uses too, or the user has named, is no slip of the hand
        uses[value.key] += value.count
    doubtful = [replace(each, count=uses[each.key]) for each in unplaced]
    unquoted = stand_ins(doubtful, sum(each.count for each in classes))
    names = tuple(unquoted.get(each.key, each.label) for each in classes)
    return ClassScale(tuple(classes), names, is_ordered, not unplaced)


def _rank(key: str) -> tuple[object, str]:
    return natural_key(key), key
