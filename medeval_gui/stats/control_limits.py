"""How far the share in some periods lies from a baseline's, which itself varies from period to period.

Besides chance, each period moves the log odds by an amount with the standard deviation τ. Laney DB (2002), Qual Eng
14:531-537, widens a p chart's limits for that with one estimate. A few periods estimate τ badly, so here the tail of a
likelihood-ratio test is averaged over τ's posterior, which gives tails like Student's. docs/methods.md has the details.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from medeval_gui.stats.ranking import Floats, Integers

_SPREADS = np.geomspace(1, 70, 30)
"""The values of τ, in units of the least."""
LEAST_SPREAD = 0.03
"""However steady and large a baseline is, a change of a few in a hundred is not worth a review."""
_USUAL_SPREAD = 0.2
"""The mean of τ's exponential prior."""
_STRAY_Z, _STRAY_SPREAD, _MOST_STRAYS = 4.0, 0.15, 1 / 3
_AS_KNOWN, _TINY = 100, 1e-12


@dataclass(frozen=True, eq=False)
class Tally:
    """The cases that count towards a share, and the others. The last axis is the period, and any before it a series.

    A variance is the total itself for independent cases without weights.
    """

    hits: Floats
    others: Floats
    hit_variance: Floats
    other_variance: Floats

    @classmethod
    def of_counts(cls, hits: Floats | Integers, others: Floats | Integers) -> "Tally":
        own, rest = np.broadcast_arrays(np.asarray(hits, np.float64), np.asarray(others, np.float64))
        return cls(own, rest, own, rest)

    def __getitem__(self, index: Any) -> "Tally":
        return Tally(*(each[index] for each in self.parts))

    @property
    def parts(self) -> tuple[Floats, Floats, Floats, Floats]:
        return self.hits, self.others, self.hit_variance, self.other_variance

    @property
    def size(self) -> Floats:
        return self.hits + self.others

    @property
    def share(self) -> Floats:
        """NaN where there is no case."""
        return self.hits / np.where(self.size > 0, self.size, np.nan)

    def pooled(self, starts: Integers, stops: Integers, run: float = 1) -> "Pool":
        """Return the sum of the periods in each of these ranges. So many periods in a `run` may move together."""

        def sums(values: Floats) -> Floats:
            running = np.concatenate([np.zeros((*values.shape[:-1], 1)), values.cumsum(axis=-1)], axis=-1)
            return np.asarray(running[..., stops] - running[..., starts]).clip(0)

        together = sums(self.size**2) / (sums(self.size) ** 2).clip(_TINY)
        return Pool(Tally(*map(sums, self.parts)), (run * together).clip(0, 1))

    def without(self, periods: NDArray[np.bool]) -> "Tally":
        """Return it with no case in these."""
        return Tally(*(each * ~periods for each in self.parts))

    def whole(self, run: float = 1) -> "Pool":
        return self.pooled(np.array([0]), np.array([self.hits.shape[-1]]), run)

    @cached_property
    def as_cases(self) -> tuple[Floats, Floats, Floats]:
        """The independent hits and others that would tell as much, and the factor from their odds to the true ones."""
        hit, other = (
            np.where(total > 0, variance / total.clip(_TINY), 1).clip(_TINY)
            for total, variance in ((self.hits, self.hit_variance), (self.others, self.other_variance))
        )
        return self.hits / hit, self.others / other, hit / other


@dataclass(frozen=True, eq=False)
class Pool:
    tally: Tally
    concentration: Floats
    """The share of τ² that is left in the pool: 1 for one period, and 1 / k for k equal ones."""


@dataclass(frozen=True, eq=False)
class Reference:
    """A baseline, with one entry on its last axis."""

    pool: Pool
    spreads: Floats
    belief: Floats
    """The posterior of each of those values of τ, which are on a first axis."""

    @property
    def share(self) -> Floats:
        return self.pool.tally.share[..., 0]

    @property
    def spread(self) -> Floats:
        """The posterior mean of τ."""
        return np.asarray((self.belief * self.spreads).sum(axis=0)[..., 0])

    def chance(self, pool: Pool, direction: int) -> Floats:
        """Return that of a share so far above the baseline's or, for a `direction` of -1, below it."""
        return self._chance(*pool.tally.as_cases, pool.concentration, direction)

    def distance(self, pool: Pool) -> Floats:
        """Return how many standard errors of chance alone it lies above the baseline's share, taken as known.

        Among pools, the furthest is the likeliest stretch of a change. Their `chance` would favour the longest.
        """
        hits, others, lean = self.pool.tally.as_cases
        return _signed_root(pool.tally.as_cases, (_AS_KNOWN * (hits + 0.5), _AS_KNOWN * (others + 0.5), lean))

    def limit(self, pool: Pool, chance: float | Floats, direction: int) -> Floats:
        """Return the share beyond which pools of these sizes are less likely than that; NaN where none could be."""
        hits, others, lean = pool.tally.as_cases
        size = hits + others

        def is_beyond(log_odds: Floats) -> Any:
            own, rest = size / (1 + np.exp(-log_odds)), size / (1 + np.exp(log_odds))
            return self._chance(own, rest, lean, pool.concentration, direction) < chance

        inside, outside = np.full(size.shape, -30.0 * direction), np.full(size.shape, 30.0 * direction)
        can_be = is_beyond(outside)
        for _ in range(24):
            middle = (inside + outside) / 2
            beyond = is_beyond(middle)
            inside, outside = np.where(beyond, inside, middle), np.where(beyond, middle, outside)
        return np.where(can_be, 1 / (1 + np.exp(-outside) / lean), np.nan)

    def _chance(self, hits: Floats, others: Floats, lean: Floats, concentration: Floats, direction: int) -> Floats:
        from scipy.special import ndtr

        base_hits, base_others, base_lean = self.pool.tally.as_cases
        odds, size = _smoothed_odds(self.pool.tally), hits + others
        # Two thirds of the way to the present odds, the deviance of many cases is that of a normal shift in log odds.
        between = np.cbrt(odds / lean * ((hits + 0.5) / (others + 0.5)) ** 2)
        now = _design_effect(size, between, concentration, self.spreads)
        then = _design_effect(base_hits + base_others, odds / base_lean, self.pool.concentration, self.spreads)
        corrected = (hits - direction / 2).clip(0, size)  # for continuity, so that one rare case is no signal
        z = _signed_root(
            (corrected / now, (size - corrected) / now, lean), (base_hits / then, base_others / then, base_lean)
        )
        return np.asarray((self.belief * ndtr(-direction * z)).sum(axis=0))


def reference(periods: Tally, run: float = 1, least_spread: float = LEAST_SPREAD, alike: float = 1) -> Reference:
    """Return the baseline that these periods make. With one period, τ is known only from its prior.

    `run` is as for a pool. So many `alike` periods tell only as much of τ as one does.
    """
    pool = periods.whole(run)
    spreads = (least_spread * _SPREADS).reshape(-1, *[1] * periods.hits.ndim)
    hits, others, lean = periods.as_cases
    size, odds = hits + others, _smoothed_odds(pool.tally) / lean
    information = size * odds / (1 + odds) ** 2
    effect = 1 + spreads**2 * information
    score = (hits - others * odds) / (1 + odds)

    def total(values: Floats) -> Floats:
        return np.asarray(values.sum(axis=-1, keepdims=True))

    # The restricted likelihood of Pearson's residuals, from which the baseline's own mean is taken out.
    precision = total(information / effect).clip(_TINY)
    misfit = total(score**2 / (information * effect).clip(_TINY)) - total(score / effect) ** 2 / precision
    evidence = -(total(np.log(effect)) + np.log(precision) + misfit) / 2
    logs = evidence / alike + np.log(spreads) - spreads / _USUAL_SPREAD
    belief = np.exp(logs - logs.max(axis=0))
    return Reference(pool, spreads, belief / belief.sum(axis=0))


def strays(periods: Tally) -> NDArray[np.bool]:
    """Return which lie far from their series' median, as the month of an outage does, unless over a third do.

    One such period would pass for ordinary variation, and widen the limits until nothing could leave them.
    """
    odds, variance = log_odds(periods)
    present = periods.size > 0
    if not present.shape[-1]:
        return present
    count = present.sum(axis=-1, keepdims=True)

    def median(values: Floats) -> Floats:
        rising = np.sort(np.where(present, values, np.inf), axis=-1)
        return np.where(count > 0, np.take_along_axis(rising, (count - 1).clip(0) // 2, axis=-1), 0)

    usual = median(odds)
    spread = np.maximum(np.square(1.48 * median(np.abs(odds - usual))) - median(variance), _STRAY_SPREAD**2)
    # A small period's smoothed odds may lie on the far side of the usual ones, though its own share does not.
    is_real = (odds - usual) * (periods.hits - periods.others * np.exp(usual)) > 0
    found = present & is_real & (np.abs(odds - usual) > _STRAY_Z * np.sqrt(variance + spread + median(variance) / 4))
    return np.asarray(found & (found.sum(axis=-1, keepdims=True) <= _MOST_STRAYS * count))


def log_odds(tally: Tally) -> tuple[Floats, Floats]:
    """Return them with their variance, after half a case is added to each side."""
    hits, others, _ = tally.as_cases
    return np.log(_smoothed_odds(tally)), 1 / (hits + 0.5) + 1 / (others + 0.5)


def _smoothed_odds(tally: Tally) -> Floats:
    hits, others, lean = tally.as_cases
    return (hits + 0.5) / (others + 0.5) * lean


def _design_effect(size: Floats, odds: Floats, concentration: Floats, spreads: Floats) -> Floats:
    return np.asarray(1 + spreads**2 * concentration * size * odds / (1 + odds) ** 2)


def _signed_root(now: tuple[Floats, Floats, Floats], then: tuple[Floats, Floats, Floats]) -> Floats:
    """Return that of the deviance between two odds, each given as its hits, others and factor."""
    from scipy.special import xlogy

    (a, b, k), (c, d, m) = now, then
    # The common odds θ solve a + c = (a + b) θ / (θ + k) + (c + d) θ / (θ + m).
    square, linear, constant = b + d, (b - c) * m + (d - a) * k, (a + c) * k * m
    root = np.sqrt(linear**2 + 4 * square * constant)
    common = np.where(
        linear > 0, 2 * constant / (root + linear).clip(_TINY), (root - linear) / (2 * square).clip(_TINY)
    )
    common = common.clip(_TINY, 1 / _TINY)
    deviance = sum(
        xlogy(hits, hits * (common + lean) / (common * (hits + others).clip(_TINY)))
        + xlogy(others, others * (common + lean) / (lean * (hits + others).clip(_TINY)))
        for hits, others, lean in (now, then)
    )
    return np.asarray(np.sign(a * k * d - c * m * b) * np.sqrt(2 * np.maximum(deviance, 0)))
