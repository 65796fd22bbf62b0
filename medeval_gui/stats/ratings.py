"""The cases that at least two raters rated, and how much their patients let them tell.

Every measure of agreement is linearised: each case has a pull on the estimate, and the variance is that of the pulls,
summed within patients. The cases then count as fewer by the design effect, as in `clusters.py`.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from medeval_gui.stats.clusters import t_over_z_squared
from medeval_gui.stats.codes import without_gaps
from medeval_gui.stats.ranking import Floats, Integers

FEWEST_PATIENTS = 5
"""Fewer patients, or cases where each is a patient, give no interval."""
NO_VARIANCE = 1e-24
"""A variance below this is rounding."""
_UNSEEN_PATIENTS = 2
"""The variance rests on the patients with the most cases, and is far too small if those few happened to agree. So this
many of the patients that it rests on are taken to have cases that are copies."""


@dataclass(frozen=True, eq=False)
class Ratings:
    given: Integers
    """Raters × cases: the category, or -1 where that rater gave none."""
    categories: int
    patient: Integers | None
    """Counting from 0 without gaps; `None` where no patient has several cases."""
    unseen_patients: float = _UNSEEN_PATIENTS

    @classmethod
    def of_shared_cases(cls, given: Integers, categories: int, patient: Integers | None = None) -> "Ratings":
        """Return those of the cases with two ratings or more."""
        shared = np.count_nonzero(given >= 0, axis=0) > 1
        if patient is not None:
            distinct, patient = without_gaps(patient[shared])
            patient = patient if len(distinct) < len(patient) else None
        return cls(given[:, shared], categories, patient)

    @property
    def raters(self) -> int:
        return int(self.given.shape[0])

    @property
    def cases(self) -> int:
        return int(self.given.shape[1])

    @cached_property
    def patients(self) -> int:
        return self.cases if self.patient is None else int(self.patient.max()) + 1

    @property
    def clusters(self) -> int | None:
        """The patients, where some have several cases."""
        return None if self.patient is None else self.patients

    @cached_property
    def even_patients(self) -> float:
        """How many patients with equal numbers of cases these are worth."""
        return self.cases if self.patient is None else _worth(np.bincount(self.patient).astype(np.float64))

    @cached_property
    def votes(self) -> Floats:
        """Categories × cases: how many raters chose it."""
        return np.array([np.count_nonzero(self.given == each, axis=0) for each in range(self.categories)], np.float64)

    @cached_property
    def read_by(self) -> Floats:
        """How many raters rated each case."""
        return np.asarray(np.count_nonzero(self.given >= 0, axis=0), np.float64)

    @cached_property
    def shares(self) -> Floats:
        """Each category's share of a case's ratings, averaged over the cases."""
        if self.raters == 2:  # both rated every case, and a million cases need no table of votes
            return np.bincount(self.given.ravel(), minlength=self.categories) / self.given.size
        return np.asarray(self.votes @ (1 / self.read_by) / self.cases)

    def agreeing(self, credit: Floats | None = None) -> Floats:
        """Return each case's share of pairs of raters who agree. `credit` is how far each two categories agree."""
        if self.raters == 2:
            first, second = self.given
            return np.asarray(first == second if credit is None else credit[first, second], np.float64)
        credited = self.votes if credit is None else credit @ self.votes
        return np.asarray(((credited * self.votes).sum(axis=0) - self.read_by) / (self.read_by * (self.read_by - 1)))

    def variance(self, pull: Floats) -> float:
        """Return that of an estimate whose error is the sum of these pulls, one a case.

        For two raters' independent cases it is the large-sample variance, as it is published. Otherwise it has the
        factor n / (n - 1), of the cases as in Gwet's, or of the patients.
        """
        if self.patient is None and self.raters == 2:
            return float(pull @ pull)
        summed = pull if self.patient is None else np.bincount(self.patient, pull)
        return float(summed @ summed) * self.patients / max(self.patients - 1, 1)

    def standard_error(self, pull: Floats) -> float | None:
        """Return it, or `None` where the cases show no variation, as when all agree."""
        variance = self.variance(pull)
        return math.sqrt(variance) if variance > NO_VARIANCE and self.patients > 1 else None

    def design_effect(self, pull: Floats, level: float, among: NDArray[np.bool] | None = None) -> float:
        """Return by how much to divide the number of cases, or of those `among` them that the estimate rests on."""
        if self.patient is None:
            return 1.0
        sizes = np.bincount(self.patient if among is None else self.patient[among]).astype(np.float64)
        effect = as_copies = float(sizes @ sizes / sizes.sum())  # where nothing shows how alike a patient's cases are
        if (by_cases := float(pull @ pull)) > NO_VARIANCE:
            seen = max(self.variance(pull) / by_cases, 1.0)
            effect = seen + min(self.unseen_patients / _worth(sizes**2), 1.0) * max(as_copies - seen, 0.0)
        return effect * t_over_z_squared(int(np.count_nonzero(sizes)), level)


def _worth(weights: Floats) -> float:
    """Return how many equal weights these are worth, after Kish."""
    return float(weights.sum() ** 2 / (weights @ weights))
