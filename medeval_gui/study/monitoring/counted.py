"""The cases that count in a monitoring study, as its charts take them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from medeval_gui.problems import Notice
from medeval_gui.stats.ranking import Floats, Integers
from medeval_gui.tables.cells.column import Mask

NOT_GIVEN = -1
"""The code of a case for which no file has had that column yet."""


@dataclass(frozen=True, eq=False, repr=False)
class Mix:
    """One column of the case mix."""

    column: str
    labels: tuple[str, ...]
    """Fit to be printed, and in the order for that. An empty one stands for an empty cell."""
    codes: NDArray[np.int16]
    """Each case's place among the labels, or `NOT_GIVEN`."""


@dataclass(frozen=True, eq=False, repr=False)
class CountedCases:
    """Every array has an entry for each case, and the cases stand in the order of their days."""

    days: NDArray[np.int32]
    scores: Mapping[str, Floats]
    """By the `score.column` of each model. NaN is no result."""
    truths: tuple[NDArray[np.int8] | None, ...]
    """For each finding: DISEASED, HEALTHY, MISSING or, where it was sought in vain, OTHER."""
    mixes: tuple[Mix, ...] = ()
    awaited: Mapping[str, Mask] = field(default_factory=dict)
    """By a score's column, where there are any: the cases for which its file has not come yet."""
    provisional: Mask | None = None
    """Cases whose date, or whether they belong at all, rests on a file that has not come yet."""
    patient: Integers | None = None
    """A code from 0 where there is a patient column, and -1 for a missing id."""
    strata: Integers | None = None
    """Where the user has said within which strata the truth was sampled: a code from 0."""
    weights: Mapping[int, Floats] = field(default_factory=dict)
    """By a finding's place: the weight of each case that was drawn into a sample, and NaN for the others."""
    left_out: Mapping[str, int] = field(default_factory=dict)
    """The study's other rows, by the code of their reason."""
    notices: tuple[Notice, ...] = ()
    """About the files and those rows."""
