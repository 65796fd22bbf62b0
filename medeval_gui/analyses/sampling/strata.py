"""What was reviewed in each stratum."""

from dataclasses import dataclass

import numpy as np

from medeval_gui.tables.cohort import Cohort
from medeval_gui.tables.roles.truth import DISEASED


@dataclass(frozen=True)
class StratumTally:
    labels: tuple[str, ...]
    cases: int
    diseased: int
    healthy: int
    undecided: int

    @property
    def reviewed(self) -> int:
        """Those with a verdict."""
        return self.diseased + self.healthy

    @property
    def weight(self) -> float | None:
        return self.cases / self.reviewed if self.reviewed else None


def stratum_tallies(cohort: Cohort) -> list[StratumTally]:
    """Return each stratum's, and none where the cohort has only weights."""
    if not (cohort.design and cohort.strata):
        return []
    design, ill = cohort.design, cohort.classes.of_row[cohort.cases] == DISEASED
    kinds = ill, ~ill & (design.weight > 0), design.undecided
    counts = (np.bincount(design.stratum[each], minlength=len(design.sizes)).tolist() for each in kinds)
    return list(map(StratumTally, cohort.strata.labels, design.sizes.tolist(), *counts))
