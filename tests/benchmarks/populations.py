"""Invented populations whose true measures are known, and samples of them.

A score is normal in each class. It is used as it is, cut into five ratings, or cut into a call of 0 or 1. Patients
have one row, or from 1 to 20 (4 on average) of both classes, whose scores correlate by 0.6. Two models' scores
correlate by 0.5, unless the design says otherwise.
"""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from medeval_gui.results.rows import Rows

PHI, QUANTILE = NormalDist().cdf, NormalDist().inv_cdf
RATINGS, CALL = (-0.5, 0.3, 1.0, 1.8), (1.0,)
EDGES = {"continuous": (), "ratings": RATINGS, "call": CALL}


@dataclass(frozen=True)
class Model:
    """Scores are N(0, 1) in the healthy and N(shift, spread²) in the diseased; with edges, 0, 1, 2 … between them."""

    shift: float
    spread: float = 1.0
    edges: tuple = ()
    blind: float = 0.0
    """The share of the diseased that a continuous score ranks below everyone."""
    healthy_shift: float = 0.0
    """Of the healthy's scores. The true measures below do not allow for it."""

    def sensitivity(self, cut):
        return (1 - self.blind) * PHI((self.shift - cut) / self.spread)

    def cut_for(self, sensitivity):
        return self.shift - self.spread * QUANTILE(sensitivity / (1 - self.blind))

    def cut(self, threshold):
        return (
            (-np.inf, *self.edges, np.inf)[int(np.clip(np.ceil(threshold), 0, len(self.edges) + 1))]
            if self.edges
            else threshold
        )

    def specificity_at(self, sensitivity):
        """That of the best threshold which truly has this sensitivity."""
        cut = self.cut_for(sensitivity)
        return max((PHI(edge) for edge in self.edges if edge <= cut), default=0.0) if self.edges else PHI(cut)

    @property
    def auc(self):
        if not self.edges:
            return (1 - self.blind) * PHI(self.shift / np.hypot(1, self.spread))
        found, alarms = ([1, *map(share, self.edges), 0] for share in (self.sensitivity, lambda edge: PHI(-edge)))
        return float(-np.trapezoid(found, alarms))

    def scores(self, noise, diseased, chance):
        latent = np.where(diseased, self.shift + self.spread * noise, self.healthy_shift + noise)
        latent[diseased & (chance < self.blind)] -= 20
        return np.searchsorted(self.edges, latent, "right").astype(float) if self.edges else latent


def with_auc(auc, spread=1.0, edges=()):
    low, high = 0.0, 30.0
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if Model(middle, spread, edges).auc < auc else (low, middle)
    return Model(low, spread, edges)


def with_sensitivity(sensitivity, edges=(), cut=1.0):
    return Model(cut + QUANTILE(sensitivity), 1.0, edges)


@dataclass(frozen=True)
class Design:
    """So many patients with a diseased row, and so many without."""

    diseased: int
    healthy: int
    several: bool = False
    correlation: float = 0.5

    def draw(self, random, models, traits=None):
        """The rows of each model. `traits` are the patients' own parts of the noise, for patients who return."""
        count = self.diseased + self.healthy
        sizes = random.geometric(0.25, count).clip(1, 20) if self.several else np.ones(count, int)
        patient = np.repeat(np.arange(count), sizes)
        is_first = np.diff(patient, prepend=-1) > 0
        diseased = (patient < self.diseased) & (is_first | (random.random(len(patient)) < 0.7))
        order = np.argsort(~diseased, kind="stable")
        patient, diseased = patient[order], diseased[order]
        traits = random.normal(size=(len(models) + 1, count)) if traits is None else traits
        noise = np.sqrt(0.3) * traits[:, patient] + np.sqrt(0.2) * random.normal(size=(len(models) + 1, len(patient)))
        chance = random.random(count)[patient] if any(model.blind for model in models) else 1.0
        noise = np.sqrt(2 * self.correlation) * noise[0] + np.sqrt(2 - 2 * self.correlation) * noise[1:]
        return [
            Rows(model.scores(own, diseased, chance), diseased, patient)
            for model, own in zip(models, noise, strict=True)
        ]
