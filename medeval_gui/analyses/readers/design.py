"""Who read what: the sets of cases that were read together, and the reads that are missing from them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from medeval_gui.stats.ranking import Integers

_MOSTLY = 0.8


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


def design_of(is_read: NDArray[np.bool]) -> Design:
    """Return it. A reader's cases in an arm belong to the largest set that holds most of them."""
    sessions = is_read.reshape(-1, is_read.shape[2])
    sizes = sessions.sum(axis=1)
    block, sets = np.full(len(sessions), -1), list[NDArray[np.bool]]()
    for session in np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]:
        own = sessions[session]
        holding = (at for at, cases in enumerate(sets) if np.count_nonzero(own & cases) >= _MOSTLY * sizes[session])
        block[session] = next(holding, len(sets))
        sets[block[session] : block[session] + 1] = [own | sets[block[session]] if block[session] < len(sets) else own]
    is_missing = np.array([*sets, np.zeros_like(sets[0])])[block] & ~sessions
    return Design(is_read, block.reshape(is_read.shape[:2]), is_missing.reshape(is_read.shape))
