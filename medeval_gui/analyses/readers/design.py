"""Who read what: the sets of cases that were read together, and the reads that are missing from them."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from medeval_gui.stats.ranking import Integers

_MOSTLY, _WITH_GAPS, _OF_ONE_READER = 0.8, 0.55, 0.3


@dataclass(frozen=True, eq=False, repr=False)
class Design:
    is_read: NDArray[np.bool]
    """Arms by readers by cases."""
    block: Integers
    """Arms by readers: the set of cases that was read, counted from 0, or -1 where the reader has no read."""
    is_missing: NDArray[np.bool]
    """As `is_read`: the cases of that set which were not read."""

    @property
    def reads(self) -> int:
        return int(np.count_nonzero(self.is_read))

    @cached_property
    def missing(self) -> int:
        return int(np.count_nonzero(self.is_missing))

    @property
    def blocks(self) -> int:
        return int(self.block.max()) + 1

    @property
    def is_split_plot(self) -> bool:
        """Whether readers have different cases, and each reader the same in all arms."""
        return self.blocks > 1 and bool(((self.block == self.block.max(axis=0)) | (self.block < 0)).all())

    @property
    def sets_overlap(self) -> bool:
        sets = [self.is_read[self.block == each].any(axis=0) for each in range(self.blocks)]
        return bool(np.sum(sets, axis=0).max() > 1)


def design_of(is_read: NDArray[np.bool]) -> Design:
    """Return it. A reader's cases in an arm belong to the largest set that holds most of them.

    Cases that were read together twice were meant to be. Any others may be what many gaps have left of a set.
    """
    sessions, readers = is_read.reshape(-1, is_read.shape[2]), is_read.shape[1]
    sizes, times_read = sessions.sum(axis=1), Counter(each.tobytes() for each in sessions)
    block, sets = np.full(len(sessions), -1), list[NDArray[np.bool]]()

    def belongs(session: int, place: int) -> bool:
        share = _MOSTLY if times_read[sessions[session].tobytes()] > 1 else _WITH_GAPS
        if place in block[session % readers :: readers]:
            share = _OF_ONE_READER
        return bool(np.count_nonzero(sessions[session] & sets[place]) >= share * sizes[session])

    largest = np.tile(sizes.reshape(-1, readers).max(axis=0), len(is_read))
    for session in np.lexsort((-sizes, np.arange(len(sizes)) % readers, -largest)):  # a reader's arms in a row
        if sizes[session]:
            place = block[session] = next((at for at in range(len(sets)) if belongs(session, at)), len(sets))
            sets[place : place + 1] = [sessions[session] | sets[place] if place < len(sets) else sessions[session]]
    is_missing = np.array([*sets, np.zeros_like(sets[0])])[block] & ~sessions
    return Design(is_read, block.reshape(is_read.shape[:2]), is_missing.reshape(is_read.shape))
