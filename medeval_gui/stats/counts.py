"""The confusion matrix."""

import math
from dataclasses import dataclass
from typing import Any

UNKNOWN = "stratum_unreviewed"
Cases = Any
"""A number of cases: an `int` where they were counted, and a `float` where sampling weights estimate it."""


@dataclass(frozen=True, slots=True)
class Counts:
    tp: Cases
    fn: Cases
    fp: Cases
    tn: Cases

    @property
    def diseased(self) -> Cases:
        return self.tp + self.fn

    @property
    def healthy(self) -> Cases:
        return self.fp + self.tn

    @property
    def total(self) -> Cases:
        return self.diseased + self.healthy

    @property
    def missing_class(self) -> str | None:
        """The note for what needs all of both classes, where one of them is empty or a part is not known."""
        if math.isnan(self.total):
            return UNKNOWN
        return "no_diseased" if not self.diseased else "no_healthy" if not self.healthy else None
