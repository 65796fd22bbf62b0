"""Ids that Excel has rounded or hidden, so that different patients or examinations look the same."""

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
_LONG_WITH_EXPONENT = r"^[1-9][.,]?[0-9]{0,14}e\+(?:1[5-9]|2[0-9])$"
_BEYOND_CHANCE = 3
"""So many long ids that end in a zero, and two more for each that does not. Whole ones do so once in a thousand."""
_LEAST_WITH_EXPONENT = 12
_WRITTEN_OUT = r"^[1-9][0-9]{5}0{6,}$"
_LEAST_WRITTEN_OUT, _SHARE_WRITTEN_OUT = 10, 0.1
"""In rows, and of the rows with long ids. A numbering may start at such an id, which is then one patient's."""
_TOO_NARROW = r"^#{3,}$"


def refuse_rounded_ids(table: Table, columns: Sequence[str]) -> None:
    """Raise where rows cannot be matched by these columns."""
    for name in columns:
        keyed = by_id(table.columns[name])
        refuse_rounded_id(table, name, _first_row(keyed, _as_shown(keyed), *_merged(keyed)))


def misleading_row(keyed: Keyed) -> int | None:
    """Return a row whose rounded id may merge it with other patients or, where ids repeat, part it from its own."""
    shown = _as_shown(keyed)
    if len(shown) and np.bincount(keyed.codes_of_filled() + 1)[1:].max() > 1:
        return _first_row(keyed, _if_repeated(keyed, shown), shown)
    return _first_row(keyed, *_merged(keyed))


def refuse_rounded_id(table: Table, column: str, row: int | None) -> None:
    if row is not None:
        text = table.columns[column][row]
        raise Problem("ids_hidden" if "#" in text else "ids_rounded", column=column, text=text, **table.place_of(row))


def _merged(keyed: Keyed) -> list[Integers]:
    return [_if_repeated(keyed, damaged(keyed)) for damaged in (_cut_short, _written_out, _hidden)]


def _as_shown(keyed: Keyed) -> Integers:
    """Return the keys that were saved as a cell shows a long number, with six digits and an exponent."""
    places = np.flatnonzero(~keyed.keys.are_alphanumeric())
    places = places[keyed.keys[places].matching(_WITH_EXPONENT)]
    rounded: Integers = places[keyed.keys[places].lengths() <= _AS_SHOWN]
    return rounded if 2 * len(rounded) > len(places) else rounded[:0]


def _cut_short(keyed: Keyed) -> Integers:
    """Return the keys of more than 15 digits that have an exponent or, if most do, only zeros from there on."""
    places: Integers = np.flatnonzero((keyed.keys.lengths() > _KEPT_DIGITS) | ~keyed.keys.are_alphanumeric())
    keys = keyed.keys[places]
    cut = keys.matching(_ENDS_IN_ZEROS)
    whole = keys.matching(_LONG) & ~cut
    cut &= np.count_nonzero(cut) >= _BEYOND_CHANCE + 2 * np.count_nonzero(whole)
    return places[cut | keys.matching(_LONG_WITH_EXPONENT)]


def _written_out(keyed: Keyed) -> Integers:
    """Return the keys that were saved with an exponent and then formatted as numbers, with zeros after six digits."""
    are_long = keyed.keys.lengths() >= _LEAST_WITH_EXPONENT
    places: Integers = np.flatnonzero(keyed.keys.matching(_WRITTEN_OUT) if are_long.any() else are_long)
    if not len(places):
        return places
    uses = np.bincount(keyed.codes)
    are_many = uses[places].sum() >= max(_LEAST_WRITTEN_OUT, _SHARE_WRITTEN_OUT * uses[are_long].sum())
    return places if are_many else places[:0]


def _hidden(keyed: Keyed) -> Integers:
    """Return the keys that were copied from a column too narrow to show them."""
    places: Integers = np.flatnonzero(~keyed.keys.are_alphanumeric())
    return places[keyed.keys[places].matching(_TOO_NARROW)]


def _if_repeated(keyed: Keyed, places: Integers) -> Integers:
    return places[np.bincount(keyed.codes)[places] > 1] if len(places) else places


def _first_row(keyed: Keyed, *rounded: Integers) -> int | None:
    return next((int(np.argmax(keyed.codes == places[0])) for places in rounded if len(places)), None)
