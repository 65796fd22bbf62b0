"""Whole columns as comparable keys, so that the spellings of one value or id get one number."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from medeval_gui.stats.ranking import Integers
from medeval_gui.tables.cells.column import Cells, Mask, as_cells
from medeval_gui.tables.cells.spelling import MISSING, NO_VALUE, fold

_WHOLE = re.compile(r"(-?)0*(\d+?)(?:[.,]0{1,2}|\.0+)?")
_AS_NUMBER = re.compile(r"(\d+)\.0")
_GROUPED = re.compile(r"([1-9]\d{0,2}(?:(?:,\d{3})+|(?: \d{3})+|(?:['’]\d{3})+|(?:\.\d{3}){2,}))(?:[.,]00?)?")
"""With thousands separators. One dot alone may as well part a site's number from its patient's."""
_PLAIN = r"^(?:[0-9A-Za-z]|[0-9A-Za-z](?:[-0-9A-Za-z_./:]| [0-9A-Za-z])*[0-9A-Za-z])$"
"""Texts that differ from their keys by letter case and zeros at most."""
_UNKNOWN = frozenset({"unknown", "unk", "anonymous", "不詳", "不明", "未知"})
_MOST_KINDS = 20


@dataclass(frozen=True, eq=False, repr=False)
class Keyed:
    codes: Integers
    """For each row, its place in `keys`."""
    keys: Cells
    """In the order of their first use."""

    def missing(self) -> Mask:
        """Return, for each row, whether its cell is empty or a mark for missing."""
        return self._missing_keys[self.codes]

    def codes_of_ids(self) -> Integers:
        """Return the codes, with -1 also for marks such as `-`, which may be a value but are no one's id."""
        marks = NO_VALUE | _UNKNOWN if self.are_many else NO_VALUE
        return np.where(self.keys.that_are(sorted(marks))[self.codes], -1, self.codes)

    @property
    def are_many(self) -> bool:
        """Whether they are ids rather than a few kinds, of which "unknown" may be one."""
        return len(self.keys) > _MOST_KINDS

    def codes_of_filled(self) -> Integers:
        """Return the codes, with -1 where the value is missing."""
        return np.where(self.missing(), -1, self.codes)

    @cached_property
    def _missing_keys(self) -> Mask:
        return self.keys.that_are(sorted(MISSING))


_BY_ID = WeakKeyDictionary[Cells, Keyed]()
"""An offer, its preview and the step itself all ask for the same column."""


def category_key(text: str) -> str:
    """Return the same key for `1`, `1.0` and `１`, and for `Yes` and ` yes`."""
    folded = fold(text)
    whole = _WHOLE.fullmatch(folded)
    return whole[1] + whole[2] if whole else folded


def id_key(text: str) -> str:
    """Return an id with its leading zeros. A workbook or a script may have written 1221 as 1221.0 or 1,221."""
    folded = fold(text)
    if grouped := _GROUPED.fullmatch(folded):
        return re.sub(r"\D", "", grouped[1])
    return folded[:-2] if _AS_NUMBER.fullmatch(folded) else folded


def bare_id_key(text: str) -> str:
    """Return its `id_key`, without the leading zeros of a number."""
    return category_key(id_key(text))


def by_value(cells: Cells) -> Keyed:
    """Return the column by its `category_key`."""
    return _without_padding(cells, category_key)


def by_bare_id(cells: Cells) -> Keyed:
    """Return the column by its `bare_id_key`."""
    return _without_padding(cells, bare_id_key)


def _without_padding(cells: Cells, key: Callable[[str], str]) -> Keyed:
    codes, spellings = cells.distinct
    keys = _keys(spellings, key)
    if (padded := keys.matching(r"^0[0-9]+$")).any():
        keys = keys.replaced(padded, without_zeros(keys[padded]))
    return _keyed(codes, spellings, keys)


def by_id(cells: Cells) -> Keyed:
    """Return the column by its `id_key`."""
    if (keyed := _BY_ID.get(cells)) is None:
        codes, spellings = cells.distinct
        keyed = _BY_ID[cells] = _keyed(codes, spellings, _keys(spellings, id_key))
    return keyed


def without_zeros(keys: Cells) -> Cells:
    """Return the keys without their leading zeros. One of zeros alone keeps one."""
    bare = keys.changed("ascii_ltrim", characters="0")
    zero = (bare.lengths() == 0) & (keys.lengths() > 0)
    return bare.replaced(zero, as_cells(["0"] * int(zero.sum())))


def _keys(spellings: Cells, key: Callable[[str], str]) -> Cells:
    odd = ~spellings.are_alphanumeric()  # which spares most ids the patterns
    doubtful = spellings[odd]
    odd[odd] = ~doubtful.matching(_PLAIN) | doubtful.matching(r"\.0+$|^[0-9]{1,3}(?:[ .][0-9]{3})+$")
    lower = spellings.changed("ascii_lower")
    return lower.replaced(odd, as_cells(list(map(key, spellings[odd])))) if odd.any() else lower


def _keyed(codes: np.typing.NDArray[np.int32], spellings: Cells, keys: Cells) -> Keyed:
    if keys.equals(spellings) or keys.changed("ascii_upper").equals(spellings):  # then no two share a key
        return Keyed(codes.astype(np.int64), keys)
    merged, distinct = keys.distinct
    return Keyed(merged.astype(np.int64)[codes], distinct)
