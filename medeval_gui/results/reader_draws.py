"""Invented reader studies in which the model helps some readers, harms others, and on average does nothing."""

from dataclasses import dataclass

import numpy as np

from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.obuchowski_rockette import reader_mean
from medeval_gui.stats.reader_jackknife import reader_areas
from medeval_gui.stats.roe_metz import RoeMetz

_POPULATION = RoeMetz(1.5, 0.03, 0.05, 0.4, 0.05, 0.2)


@dataclass(frozen=True)
class DrawnStudy:
    """Each is about the gain in AUC."""

    gains: tuple[float, ...]
    of_these_readers: Estimate
    of_all_readers: Estimate


def drawn_study(readers: int, cases: int, random: np.random.Generator) -> DrawnStudy:
    """Return one with new readers and so many new cases, half of them diseased."""
    aided, unaided = _POPULATION.ratings(readers, cases // 2, random)
    diseased = np.arange(aided.shape[1]) < cases // 2
    gains = reader_areas(aided, diseased, None) - reader_areas(unaided, diseased, None)
    these, everyone = (reader_mean(gains, fixed=fixed).estimate(0.95) for fixed in (True, False))
    return DrawnStudy(tuple(gains.values.tolist()), these, everyone)


def claims_a_difference(estimate: Estimate) -> bool:
    _, lower, upper = estimate.bounded()
    return not lower <= 0 <= upper
