"""All rows that a monitoring study has taken in, as typed arrays in the order of their days."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from medeval_gui.stats.ranking import Integers
from medeval_gui.study.monitoring.counted import NOT_GIVEN
from medeval_gui.tables.cells.column import Cells, Mask, as_cells, compute, to_numpy
from medeval_gui.tables.cells.keys import by_id, without_zeros
from medeval_gui.tables.roles.truth import DISEASED, HEALTHY, MISSING, OTHER

EMPTY, YES, NO = 0, 1, 2
"""In an array of codes. An empty cell never takes the place of a filled one, and `NOT_GIVEN` of neither."""
CLASSES = np.array([MISSING, DISEASED, HEALTHY, OTHER, MISSING], np.int8)
"""By a truth's code, with the last for `NOT_GIVEN`."""
CLASS_CODES = np.argsort(CLASSES[:4]).astype(np.int8)
"""The other way round."""
ID_JOINT = " / "


class Kind(StrEnum):
    """What an array of the log holds. Its name is a column's, or a finding's place."""

    SCORE = "score"
    SCORED = "scored"
    """`YES` where a file had a cell for that score, even an empty one."""
    TRUTH = "truth"
    WEIGHT = "weight"
    ANSWER = "answer"
    """Of a review. It stands in place of the truth."""
    DRAWN = "drawn"
    """The weight of a case in a review."""
    GROUP = "group"
    STRATUM = "stratum"
    PATIENT = "patient"
    GATE = "gate"
    """Whether the row meets one condition for being counted."""

    @property
    def type(self) -> np.dtype[Any]:
        wide = {Kind.GROUP: "<i2", Kind.STRATUM: "<i2", Kind.PATIENT: "<i4"}
        return np.dtype("<f8" if self in (Kind.SCORE, Kind.WEIGHT, Kind.DRAWN) else wide.get(self, "i1"))

    @property
    def has_values(self) -> bool:
        return self in (Kind.GROUP, Kind.STRATUM, Kind.PATIENT)

    def unknown(self, rows: int) -> NDArray[Any]:
        return np.full(rows, np.nan if self.type.kind == "f" else NOT_GIVEN, self.type)


Key = tuple[Kind, str]
LISTED, DATED = (Kind.GATE, "listed"), (Kind.GATE, "dated")
"""The first table had the row, though with `NO` its steps left it out; its day comes from the study's date column."""
PATIENT = Kind.PATIENT, ""


@dataclass(frozen=True, eq=False, repr=False)
class Log:
    days: NDArray[np.int32] = field(default_factory=lambda: np.zeros(0, np.int32))
    """`NO_DAY` where there is none."""
    arrays: Mapping[Key, NDArray[Any]] = field(default_factory=dict)
    values: Mapping[Key, Cells] = field(default_factory=dict)
    """What an array's codes stand for. The first is empty."""
    texts: Mapping[str, Cells] = field(default_factory=dict)
    """By column: the ids, and what later files are joined by."""
    lookups: Mapping[int, Mapping[str, Cells]] = field(default_factory=dict)
    """By a join's place, where it is not by the exam's id: the rows of its files so far."""

    def __len__(self) -> int:
        return len(self.days)

    def array(self, key: Key) -> NDArray[Any]:
        return self.arrays[key] if key in self.arrays else key[0].unknown(len(self))

    def text(self, column: str) -> Cells:
        return self.texts[column] if column in self.texts else blank_cells(len(self))

    def taking(self, rows: Integers | slice) -> "Log":
        arrays = {key: array[rows] for key, array in self.arrays.items()}
        texts = {name: cells[rows] for name, cells in self.texts.items()}
        return replace(self, days=self.days[rows], arrays=arrays, texts=texts)

    def with_arrays(self, arrays: Mapping[Key, NDArray[Any]]) -> "Log":
        return replace(self, arrays={**self.arrays, **arrays})

    def without(self, *keys: Key) -> "Log":
        return replace(self, arrays={key: array for key, array in self.arrays.items() if key not in keys})

    def ids(self, columns: Sequence[str], *, bare: bool = False) -> Cells:
        """Return each row's id as one text, which is empty where a part is. If `bare`, without leading zeros."""
        parts = [self.text(name) for name in columns] or [blank_cells(len(self))]
        parts = list(map(without_zeros, parts)) if bare else parts
        if len(parts) == 1:
            return parts[0]
        whole = compute("binary_join_element_wise", *(each.array for each in parts), as_cells([ID_JOINT]).array[0])
        return Cells(whole).only_where(np.all([each.lengths() > 0 for each in parts], axis=0))


def blank_cells(rows: int) -> Cells:
    import pyarrow as pa

    return Cells(pa.repeat(as_cells([""]).array[0], rows))


def id_texts(cells: Cells) -> Cells:
    """Return the ids as the log keeps them: one spelling of each, and nothing for a mark such as `-`."""
    keyed = by_id(cells)
    return keyed.keys.changed("ascii_upper").picked(keyed.codes_of_ids())


def places_in(known: Cells, wanted: Cells) -> Integers:
    """Return the place of each wanted text among the known ones, or -1. The wanted all differ, and are the fewer."""
    places = np.full(len(wanted), -1)
    if len(known) and len(wanted):
        found = compute("index_in", known.array, value_set=wanted.array)
        hits: Mask = to_numpy(compute("is_valid", found))
        if hits.any():
            places[to_numpy(found.drop_null())] = np.flatnonzero(hits)
    return places
