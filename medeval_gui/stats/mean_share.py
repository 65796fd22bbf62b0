"""The mean of several shares, such as the classes' sensitivities or AUCs, with a score interval.

Each share counts as so many independent trials, and a limit is judged by the variance that the shares would have at
it: Martín Andrés A, Álvarez Hernández M, Herranz Tejedor I (2011), Stat Methods Med Res 20:369-387. For one share that
is Wilson's interval, so a small class without an error still widens it. Shares that move together, through their
patients or their errors, widen it by the ratio of the mean's variance to that of independent shares.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from medeval_gui.stats.estimate import Estimate, normal_quantile, score_bound, t_quantile
from medeval_gui.stats.ranking import Floats, Integers
from medeval_gui.stats.ratings import NO_VARIANCE

Tallies = NDArray[Any]
"""Whole numbers or halves, or else whether each case counts."""
_UNSEEN = 0.2
"""How much of a patient, for whom the model goes wholly wrong, a class is taken to lack. Chosen by simulation."""
_TRIALS_OF_A_RANK = 4
"""A patient who is ranked wrongly is seldom so against all others. Near an AUC of 1, Newcombe's variance makes each
patient of a small class worth this many trials."""


@dataclass(frozen=True, eq=False)
class Share:
    value: float
    pull: Floats
    """How far each patient, or else each case, pulls it from its true value."""
    worth: float
    """The number of trials that it is worth if each patient is wholly right or wholly wrong."""
    trials_each: float = 1.0
    """How many times that it is taken to be worth, where no errors show more."""

    @classmethod
    def of_area(cls, value: float, pull: Floats, weight: Floats) -> "Share":
        """Return an AUC. A patient's `weight` is their part in the diseased or in the healthy, whichever is larger."""
        return replace(cls.of_patients(value, pull, weight), trials_each=_TRIALS_OF_A_RANK)

    @classmethod
    def of_patients(cls, value: float, pull: Floats, weight: Floats) -> "Share":
        """Return it from each patient's pull and part in it. A large patient draws the estimate near, which hides
        their own pull; that is undone as by Bell RM, McCaffrey DF (2002), Survey Methodology 28:169-181."""
        hidden = 1 - weight
        np.sqrt(np.maximum(hidden, 1e-9, out=hidden), out=hidden)
        return cls(value, np.divide(pull, hidden, out=hidden), 1 / float(weight @ weight))

    @classmethod
    def of_ratio(cls, right: Tallies, among: Tallies, *, of_patients: bool) -> "Share":
        """Return the sum of each case's, or patient's, `right` over that of their `among`, which is not 0."""
        total = float(among.sum())
        value, weight = float(right.sum()) / total, among / total
        pull = among * -value
        pull += right
        pull /= total
        return cls.of_patients(value, pull, weight) if of_patients else cls(value, pull, 1 / float(weight @ weight))


@dataclass(frozen=True, eq=False)
class Pulled:
    """An estimate, with what its difference from another on the same cases needs."""

    estimate: Estimate
    pull: Floats | None = None
    one_trial: float = 0.0
    """How far one independent trial can move it."""


def by_patient(of_cases: Floats, patient: Integers | None) -> Floats:
    """Return each patient's sum. Patients count from 0 without gaps; without them, each case is one."""
    return of_cases if patient is None else np.asarray(np.bincount(patient, of_cases), np.float64)


class Shares:
    """Shares to take the mean of. Only the sum of their pulls is kept, since each is as long as the table."""

    def __init__(self) -> None:
        self.pull: Floats | None = None
        self.parts: list[tuple[float, float, float, float]] = []

    def add(self, share: Share) -> None:
        self.pull = share.pull if self.pull is None else self.pull + share.pull
        self.parts.append((share.value, float(share.pull @ share.pull), share.worth, share.trials_each))


def mean_share(shares: Iterable[Share], level: float, method: str, patients: int | None) -> Pulled:
    """Return the mean of at least one share. `patients` is their number, where some have several cases."""
    gathered = Shares()
    for share in shares:
        gathered.add(share)
    return mean_of(gathered, level, method, patients)


def mean_of(shares: Shares, level: float, method: str, patients: int | None) -> Pulled:
    """Return the same, of shares that were gathered one by one."""
    pull, found = shares.pull, shares.parts
    assert pull is not None
    (values, variances, worth, each), together = np.array(found).T, float(pull @ pull)
    unseen = _UNSEEN * np.maximum(values, 1 - values) ** 2 / worth
    trials = (values * (1 - values) + unseen) / (variances + unseen / (each * worth))
    quantile = normal_quantile(level) if patients is None else t_quantile(level, patients)
    inflation = max(together / variances.sum(), 1.0) if variances.sum() > NO_VARIANCE else 1.0
    reach, count = quantile**2 * inflation, len(values)
    lower, upper = _lower_limit(values, trials, reach), 1 - _lower_limit(1 - values, trials, reach)
    value, se = float(values.mean()), math.sqrt(together) / count if together > NO_VARIANCE else None
    estimate = Estimate(value, min(lower, value), max(upper, value), method, se=se)
    return Pulled(estimate, pull / count if count > 1 else pull, 1 / (float(trials.min()) * count))


def _lower_limit(values: Floats, trials: Floats, reach: float) -> float:
    """Return the lowest mean that the score test accepts, where `reach` is the square of its quantile."""

    def likeliest(push: float) -> Floats:
        """Return the shares that are likeliest among all with their mean. `push` is the Lagrange multiplier."""
        slope = push / trials
        return np.asarray(2 * values / (1 + slope + np.sqrt(np.maximum((1 + slope) ** 2 - 4 * slope * values, 0))))

    def push_at(part: float) -> float:
        return math.sqrt(trials.min()) * part / (1 - part)

    def rejects(part: float) -> bool:
        return bool(push_at(part) * (values - likeliest(push_at(part))).sum() > reach)

    return float(likeliest(push_at(score_bound(rejects, 0.0, 1 - 1e-12))).mean())
