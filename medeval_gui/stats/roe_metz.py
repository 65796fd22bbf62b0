"""Invented reader studies of two arms: Roe CA, Metz CE (1997), Acad Radiol 4:298-303."""

from dataclasses import dataclass

import numpy as np

from medeval_gui.stats.ranking import Floats


@dataclass(frozen=True)
class RoeMetz:
    """A rating is its class's mean plus normal effects with these variances. Those of the cases add up to 1."""

    separation: float
    """Between the classes' means, in both arms."""
    reader: float
    reader_in_arm: float
    case: float
    case_in_arm: float
    case_for_reader: float

    def ratings(self, readers: int, cases: int, random: np.random.Generator, gain: float = 0.0) -> Floats:
        """Return arms by readers by cases: so many diseased, then as many healthy. The first arm has the gain."""

        def effect(variance: float, *shape: int) -> Floats:
            return random.normal(0, variance**0.5, shape)

        rest = 1 - self.case - self.case_in_arm - self.case_for_reader
        drawn = effect(self.reader, readers, 2, 1) + effect(self.reader_in_arm, 2, readers, 2, 1)
        drawn = drawn + effect(self.case, 2, cases) + effect(self.case_in_arm, 2, 1, 2, cases)
        drawn += effect(self.case_for_reader, readers, 2, cases) + effect(rest, 2, readers, 2, cases)
        drawn[:, :, 0] += self.separation
        drawn[0, :, 0] += gain
        return drawn.reshape(2, readers, 2 * cases)
