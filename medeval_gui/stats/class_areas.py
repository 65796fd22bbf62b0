"""The AUCs of a model with a probability for each class, with ties counted as half.

A class's AUC holds it against all other cases. Hand DJ, Till RJ (2001), Mach Learn 45:171-186, average over all pairs
of classes instead, which is the mean of AUCs in which every other class weighs the same. One sort of a class's
probabilities gives both, and each case's placement, from which the variances follow as DeLong's does.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from medeval_gui.stats.mean_share import Share, by_patient
from medeval_gui.stats.ranking import Floats, Integers


@dataclass(frozen=True, eq=False)
class ClassArea:
    against_rest: Share
    against_each: Share


class _Sorted:
    """The cases from the lowest score, with their ties."""

    def __init__(self, scores: Floats) -> None:
        self.order = scores.argsort()
        rising = scores[self.order]
        is_new = np.append(True, rising[1:] != rising[:-1])
        self._starts = np.flatnonzero(is_new)
        self._tie = None if len(self._starts) == len(scores) else np.cumsum(is_new) - 1

    def below(self, weights: Floats) -> Floats:
        """Return, for each case in this order, the weight of the cases with a lower score and half that of its ties."""
        if self._tie is None:
            return np.asarray(np.cumsum(weights) - weights / 2)
        tied = np.add.reduceat(weights, self._starts)
        return np.asarray((np.cumsum(tied) - tied / 2)[self._tie])

    def as_given(self, values: Floats) -> Floats:
        """Return these values of the sorted cases in the order in which the cases were given."""
        unsorted = np.empty_like(values)
        unsorted[self.order] = values
        return unsorted


def class_area(scores: Floats, truth: NDArray[np.int8], own: int, patient: Integers | None) -> ClassArea:
    """Return the AUCs of the class `own`, which has some but not all of the cases."""
    cases = _Sorted(scores)
    classes, sizes = truth[cases.order], np.bincount(truth)
    is_own, others = classes == own, (sizes > 0) & (np.arange(len(sizes)) != own)
    own_rows, rest = np.flatnonzero(is_own), int(sizes[others].sum())
    outranked = 1 - cases.below(is_own.astype(np.float64)) / sizes[own]
    by_class = np.bincount(classes, outranked) / np.maximum(sizes, 1)

    def share(weights: Floats, centres: Floats) -> Share:
        """Return the AUC where a case of each other class has that weight."""
        value, weight = round(float((weights * sizes) @ by_class), 14), weights[classes]  # so that 1 is 1
        pull = (outranked - centres[classes]) * weight
        pull[own_rows] = (cases.below(weight)[own_rows] - value) / sizes[own]
        parts = np.maximum(own_part, by_patient(weights[truth], patient))
        return Share.of_area(value, by_patient(cases.as_given(pull), patient), parts)

    own_part, pooled = by_patient((truth == own) / sizes[own], patient), others / rest
    against_rest = share(pooled, np.full(len(sizes), (pooled * sizes) @ by_class))
    against_each = share(others / (others.sum() * np.maximum(sizes, 1)), by_class)
    return ClassArea(against_rest, against_each)
