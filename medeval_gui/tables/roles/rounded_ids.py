"""Ids that Excel has rounded, so that different patients or examinations look the same."""

from collections.abc import Sequence

import numpy as np

from medeval_gui.problems import Problem
from medeval_gui.stats.ranking import Integers
from medeval_gui.tables.cells.keys import Keyed, by_id
from medeval_gui.tables.table import Table

_WITH_EXPONENT = r"^[1-9](?:[.,][0-9]+)?e\+[12][0-9]$"
_AS_SHOWN = len("2.02403e+14")
_KEPT_DIGITS = 15
_LONG, _ENDS_IN_ZEROS = r"^[1-9][0-9]{15,}$", r"^[1-9][0-9]{14}0+$"
_LONG_WITH_EXPONENT = r"^[1-9]\.?[0-9]{0,14}e\+(?:1[5-9]|2[0-9])$"
_BEYOND_CHANCE = 3
"""So many long ids that end in a zero, and two more for each that does not. Whole ones do so once in a thousand."""


def refuse_rounded_ids(table: Table, columns: Sequence[str]) -> None:
    """Raise where rows cannot be matched by these columns."""
    for name in columns:
        keyed = by_id(table.columns[name])
        refuse_rounded_id(table, name, _first_row(keyed, _as_shown(keyed), _if_repeated(keyed, _cut_short(keyed))))


def merged_row(keyed: Keyed) -> int | None:
    """Return a row that shares a rounded id with others, which may be of other patients."""
    return _first_row(keyed, *(_if_repeated(keyed, rounded(keyed)) for rounded in (_as_shown, _cut_short)))


def refuse_rounded_id(table: Table, column: str, row: int | None) -> None:
    if row is not None:
        raise Problem("ids_rounded", column=column, text=table.columns[column][row], **table.place_of(row))


def _as_shown(keyed: Keyed) -> Integers:
    """Return the keys that were saved as a cell shows a long number, with six digits and an exponent."""
    places = np.flatnonzero(~keyed.keys.are_alphanumeric())
    places = places[keyed.keys[places].matching(_WITH_EXPONENT)]
    rounded: Integers = places[keyed.keys[places].lengths() <= _AS_SHOWN]
    return rounded if 2 * len(rounded) > len(places) else rounded[:0]


def _cut_short(keyed: Keyed) -> Integers:
    """Return the keys of more than 15 digits that have an exponent or, if most do, only zeros from there on."""
    places: Integers = np.flatnonzero((keyed.keys.lengths() > _KEPT_DIGITS) | ~keyed.keys.are_alphanumeric())
    ungrouped = keyed.keys[places].changed("replace_substring", pattern=",", replacement="")
    cut = ungrouped.matching(_ENDS_IN_ZEROS)
    whole = ungrouped.matching(_LONG) & ~cut
    cut &= np.count_nonzero(cut) >= _BEYOND_CHANCE + 2 * np.count_nonzero(whole)
    return places[cut | ungrouped.matching(_LONG_WITH_EXPONENT)]


def _if_repeated(keyed: Keyed, places: Integers) -> Integers:
    return places[np.bincount(keyed.codes)[places] > 1] if len(places) else places


def _first_row(keyed: Keyed, *rounded: Integers) -> int | None:
    return next((int(np.argmax(keyed.codes == places[0])) for places in rounded if len(places)), None)
