"""A reader study's ratings by arm, reader and case."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from medeval_gui.stats.codes import without_gaps
from medeval_gui.stats.ranking import Floats, Integers
from medeval_gui.tables.roles.scores import ScoreColumn
from medeval_gui.tables.roles.truth import Classes

MOST_PLACES = 20_000_000
"""Arms times readers times cases, read or not."""
_BY_CASE = ("ratings", "diseased", "patient", "rows", "times", "model", "model_by_case")


@dataclass(frozen=True, eq=False, repr=False)
class Reads:
    arms: tuple[str, ...]
    """In the order of their first rows. A study without arms has one, whose name is empty."""
    readers: tuple[str, ...]
    ratings: Floats
    """Arms by readers by cases, with NaN where there is no read. Every arm, reader and case has some."""
    diseased: NDArray[np.bool]
    patient: Integers | None
    """Counted from 0, unless each has only one case."""
    rows: Integers
    """Each case's first row in the table."""
    scale: ScoreColumn
    """What the ratings' numbers stand for."""
    classes: Classes
    groups: tuple[str, ...] = ()
    """Each reader's, which is empty for one without."""
    times: Floats | None = None
    """As the ratings."""
    model: Floats | None = None
    """As the ratings: the model's result for that read."""
    model_by_case: Floats | None = None
    """The same, where it does not depend on who read."""
    model_scale: ScoreColumn | None = None
    conflicts: int = 0
    """The reads that were left out for having two ratings."""

    def with_cases(self, cases: Integers) -> "Reads":
        """Return it with the cases at these places, which may repeat."""
        parts: dict[str, Any] = {name: getattr(self, name) for name in _BY_CASE}
        taken = replace(self, **{name: own[..., cases] for name, own in parts.items() if own is not None})
        if taken.patient is None:
            return taken
        _, patient = without_gaps(taken.patient)
        return replace(taken, patient=patient if patient.max() + 1 < len(patient) else None)
