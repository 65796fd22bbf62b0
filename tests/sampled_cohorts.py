"""Invented cohorts whose true values are known, and stratified samples of them."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from medeval_gui.results.rows import Rows
from medeval_gui.stats.sampling_design import stratified_design, weighted_design

NORMAL = NormalDist()


@dataclass(frozen=True)
class Population:
    """Scores are normal with a variance of 1 in each class. A patient's rows correlate in score and in truth."""

    prevalence: float
    sensitivity: float
    specificity: float = 0.9
    rows_per_patient: int = 1
    size: int = 20_000
    undetectable: bool = False
    """The misses are cases that look healthy, and not the tail of the others."""

    @property
    def threshold(self):
        return NORMAL.inv_cdf(self.specificity)

    @property
    def hidden(self):
        return 0.9 * (1 - self.sensitivity) / self.specificity * self.undetectable

    @property
    def shift(self):
        found = (self.sensitivity - self.hidden * (1 - self.specificity)) / (1 - self.hidden)
        return self.threshold + NORMAL.inv_cdf(found)

    @property
    def true(self):
        ill, found, cleared = self.prevalence, self.sensitivity, self.specificity
        tp, fn, fp, tn = ill * found, ill * (1 - found), (1 - ill) * (1 - cleared), (1 - ill) * cleared
        auc = (1 - self.hidden) * NORMAL.cdf(self.shift / 2**0.5) + self.hidden / 2
        shares = {"sensitivity": found, "specificity": cleared, "ppv": tp / (tp + fp), "npv": tn / (tn + fn)}
        ratios = {"lr_positive": found / (1 - cleared), "lr_negative": (1 - found) / cleared}
        return shares | {"prevalence": ill, "auc": auc} | ratios

    def draw(self, random, models=1, likeness=0.6):
        """Return each row's truth and patient, and the scores of so many equally good models."""
        patient = random.integers(self.size // self.rows_per_patient, size=self.size)
        shared = 0.6 if self.rows_per_patient > 1 else 0.0

        def noise():
            return shared**0.5 * random.normal(size=self.size)[patient] + (1 - shared) ** 0.5 * random.normal(
                size=self.size
            )

        diseased = noise() < NORMAL.inv_cdf(self.prevalence)
        shown = diseased & (noise() > NORMAL.inv_cdf(self.hidden)) if self.hidden else diseased
        if models == 1:
            return diseased, patient if shared else None, [noise() + self.shift * shown]
        common = likeness**0.5 * noise()
        scores = [common + (1 - likeness) ** 0.5 * noise() + self.shift * shown for _ in range(models)]
        return diseased, patient if shared else None, scores

    def risk(self, scores):
        """Return the true probabilities of disease, where no case is undetectable."""
        odds = self.prevalence / (1 - self.prevalence) * np.exp(self.shift * scores - self.shift**2 / 2)
        return odds / (1 + odds)

    def strata(self, scores, negatives, bands):
        """Return each row's stratum and the number to review in each: two by the call, or four by the score."""
        if not bands:
            return (scores >= self.threshold).astype(np.int64), [negatives, 250]
        edges = [self.threshold - 1.0, self.threshold, self.threshold + 0.8]
        return np.searchsorted(edges, scores, "right"), [negatives // 2, negatives - negatives // 2, 125, 125]


def sampled_rows(random, diseased, patient, scores, stratum, wanted, *, weights_only=False):
    """Return each model's rows after a draw of so many from each stratum, and the order that they are in.

    With weights only, each row is drawn by itself, with the chance that gives so many on average.
    """
    chosen, weight = np.zeros(len(stratum), bool), np.ones(len(stratum))
    for place, count in enumerate(wanted):
        members = np.flatnonzero(stratum == place)
        count = min(count, len(members))
        weight[members] = len(members) / max(count, 1)
        count = random.binomial(len(members), count / max(len(members), 1)) if weights_only else count
        chosen[random.choice(members, count, replace=False)] = True
    order = np.concatenate([np.flatnonzero(each) for each in (chosen & diseased, chosen & ~diseased, ~chosen)])
    reviewed, undecided = int(chosen.sum()), np.zeros(len(order), bool)
    patient = None if patient is None else patient[order]
    design = stratified_design(np.unique(stratum[order], return_inverse=True)[1], reviewed, undecided, patient)
    if weights_only:
        design = weighted_design(weight[order], reviewed, undecided, patient)
    ill, case = (diseased & chosen)[order], np.arange(len(order))
    return [Rows(each[order], ill, patient, design, case) for each in scores], order
