"""How little two models can differ, where their scores are much alike among the unreviewed too.

Unseen errors can favour one only on cases where the two part. In a stratum, the sample may lack as many cases of a
class as a Poisson count of 0 allows. They are taken to be those of its unreviewed that would tell most for one side.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from medeval_gui.results.result import ModelResult
from medeval_gui.results.rows import Rows
from medeval_gui.stats.clustered_auc import area_influence
from medeval_gui.stats.clusters import t_over_z_squared
from medeval_gui.stats.estimate import Bounded, normal_quantile
from medeval_gui.stats.ranking import Floats

_CLASSES = {"sensitivity": (True,), "specificity": (False,), "auc": (True, False)}
"""Whether the cases that each measure averages over are diseased."""


@dataclass(frozen=True, eq=False)
class _Unseen:
    """The unreviewed of one stratum, if they were of one class."""

    leads: Floats
    """How much better the first model would do on each, in rising order."""
    weight: float
    total: float
    """Of that class in the cohort."""

    def reach(self, difference: float, sign: int, unseen: float) -> float:
        """Return how far so many unseen reviewed cases could move the difference down (-1) or up (1)."""
        count = unseen * self.weight
        moves = (sign * (self.leads[::-sign][: math.ceil(count)] - difference)).clip(0)
        taken = (count - np.arange(len(moves))).clip(max=1) * (moves > 0)
        return float(moves @ taken / (self.total + taken.sum()))


@dataclass(frozen=True, eq=False)
class Likeness:
    difference: float
    error: float
    patients: int | None
    strata: Sequence[_Unseen]

    def limits(self, tail: float, growth: float = 1.0) -> Bounded:
        """Return the difference with its limits. Beside the spread of those seen, half as many may be unseen."""
        scale = (t_over_z_squared(self.patients, 1 - 2 * tail) if self.patients else 1.0) / growth
        seen = normal_quantile(1 - 2 * tail) * self.error * math.sqrt(scale)

        def reach(sign: int, share: float) -> float:
            return max(each.reach(self.difference, sign, -math.log(tail) * scale * share) for each in self.strata)

        down, up = (max(reach(sign, 1.0), seen + reach(sign, 0.5)) for sign in (-1, 1))
        return self.difference, self.difference - down, self.difference + up


def likeness(measure: str, pair: Sequence[ModelResult], rows: Sequence[Rows], pulls: Floats) -> Likeness | None:
    """Return it for two results on these rows, unless they lack the unreviewed, or it is of another measure.

    `pulls` are those of the difference, for each reviewed row.
    """
    weighted, reviewed = pair[0].scored.weighted, rows[0].reviewed
    assert weighted and reviewed.case is not None
    if measure not in _CLASSES or weighted.lacks_unreviewed.any():
        return None
    design, totals, strata = weighted.design, pair[0].totals, []
    unreviewed = [each.only(each.weight == 0) for each in rows]
    stratum, weights = design.stratum[unreviewed[0].case], design.heaviest * design.copies
    if not design.is_stratified:
        stratum, weights = np.zeros_like(stratum), weights.max(keepdims=True)
    for is_diseased in _CLASSES[measure]:
        first, second = (_merit(measure, *each, is_diseased) for each in zip(pair, unreviewed, strict=True))
        total, leads = totals.diseased if is_diseased else totals.healthy, first - second
        strata += [_Unseen(np.sort(leads[stratum == each]), weights[each], total) for each in np.unique(stratum)]
        # Another cohort could hold cases on which they part wholly.
        strata.append(_Unseen(np.repeat([-1.0, 1.0], len(pulls)), float(design.copies.max()), total))
    variance = float(design.covariances(reviewed.case, pulls[:, None]).max())
    values, sizes = [each.measures[measure].bounded()[0] for each in pair], pair[0].scored.class_sizes
    patients = min(sizes[not each] for each in _CLASSES[measure]) if pair[0].scored.clusters else None
    return Likeness(values[0] - values[1], math.sqrt(max(variance, 0.0)), patients, strata)


def _merit(measure: str, model: ModelResult, rows: Rows, is_diseased: bool) -> Floats:
    """Return what each row would add to the mean that the measure is, if it were of that class."""
    scored = model.scored
    place = scored.ranking.values.searchsorted(rows.scores)
    if measure != "auc":
        return np.asarray(((place >= model.cut) == scored.rule.high_is_positive) == is_diseased, np.float64)
    total = scored.totals.diseased if is_diseased else scored.totals.healthy
    pulls = area_influence(scored.totals, scored.rule, place, np.full(len(place), is_diseased))
    merits: Floats = model.measures[measure].bounded()[0] + total * pulls
    return merits
