"""A cohort's confusion matrix as a weighted sample estimates it, and the intervals of its shares.

The estimates are those of Begg CB, Greenes RA (1983), Biometrics 39:207-215. Their variance counts both the draw of the
sample and that of the cohort. It knows only of the errors that turned up, and often no miss does. So each limit is that
of a ratio of two gamma variables, as Fay MP, Feuer EJ (1997), Stat Med 16:791-801, have for one weighted total: the
sample first gains part of the one unseen case that would do most harm on that side. With equal weights this is close to
the mid-p interval.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

import numpy as np

from medeval_gui.stats.clusters import CELL_ORDER, t_over_z_squared
from medeval_gui.stats.counts import UNKNOWN, Counts
from medeval_gui.stats.estimate import Bounded, Estimate
from medeval_gui.stats.ranking import Floats

WEIGHTED = "weighted"
Cells = tuple[str, ...]
Share = tuple[Cells, Cells]
"""The cells of its numerator and of its denominator."""
UNSEEN = 2 / 3
"""Of a case. The exact limits add a whole one, and Jeffreys' a half."""
_NOTHING = 1e-100
_DECIMALS = 9
"""Of a limit. With a shape far below 1 it would else be printed as dozens of zeros."""


@dataclass(frozen=True, eq=False)
class WeightedCounts:
    """Arrays have the cells in the order `tp`, `fn`, `fp`, `tn`."""

    counts: Counts
    """NaN in the cells that would hold cases of a stratum in which none was reviewed."""
    covariance: Floats
    """Of those totals, if cases are independent."""
    unseen: Floats
    """A row for each kind of case that the sample may lack: what finding one would add to the totals."""
    by_patient: Floats | None = None
    """The covariance where patients have several rows."""
    patients: tuple[int, int] = (0, 0)
    """Then those with a reviewed row that is diseased, and those with a healthy one."""
    _limits: dict[tuple[Share, float, float, float], Bounded] = field(default_factory=dict, init=False)

    @property
    def method(self) -> str:
        return WEIGHTED if self.by_patient is None else f"{WEIGHTED}_clustered"

    @cached_property
    def unknown(self) -> Cells:
        return tuple(cell for cell in CELL_ORDER if math.isnan(getattr(self.counts, cell)))

    @cached_property
    def totals(self) -> Floats:
        """With 0 in the unknown cells."""
        return np.array([0.0 if cell in self.unknown else getattr(self.counts, cell) for cell in CELL_ORDER])

    def share(self, numerator: Cells, denominator: Cells, level: float) -> Estimate:
        """Return that share of a denominator which holds a reviewed case."""
        return self.shares([(numerator, denominator)], level)[0]

    def shares(self, wanted: Sequence[Share], level: float) -> list[Estimate]:
        """Return several at little more than the cost of one."""
        known = [each for each in wanted if set(each[1]).isdisjoint(self.unknown)]
        found = dict(zip(known, self.limits(known, (1 - level) / 2), strict=True))
        return [
            Estimate(*found[each], self.method) if each in found else Estimate.undefined(self.method, UNKNOWN)
            for each in wanted
        ]

    def limits(self, wanted: Sequence[Share], tail: float, added: float = UNSEEN, growth: float = 1.0) -> list[Bounded]:
        """Return each share with its limits, in a study that is `growth` times as large.

        `added` is how much of an unseen case each limit allows for.
        """
        if lacking := [each for each in wanted if (each, tail, added, growth) not in self._limits]:
            parts = np.array([_mask(numerator) for numerator, _ in lacking])
            rests = np.array([_mask(denominator) for _, denominator in lacking]) - parts
            both = np.vstack([parts, rests]), np.vstack([rests, parts])
            widening = np.tile([self._widening(denominator, tail) for _, denominator in lacking], 2)
            least = self._lower_limits(*both, widening / growth, tail, added).reshape(2, -1)
            values = parts @ self.totals / ((parts + rests) @ self.totals)
            for each, value, low, low_of_rest in zip(lacking, values.tolist(), *least.tolist(), strict=True):
                self._limits[each, tail, added, growth] = value, min(low, value), max(1 - low_of_rest, value)
        return [self._limits[each, tail, added, growth] for each in wanted]

    def pulls(self, numerator: Cells, denominator: Cells) -> Floats:
        """Return how far one case of the cohort in each cell pulls that share."""
        part, whole = _mask(numerator), _mask(denominator)
        total = float(whole @ self.totals)
        pulls: Floats = (part - whole * (part @ self.totals) / total) / total
        return pulls

    def correlation(self, first: Share, second: Share) -> float:
        """Return that of two shares' estimates, and 0 where either does not vary."""
        pulls = np.array([self.pulls(*first), self.pulls(*second)])
        (one, both), (_, other) = pulls @ (self.covariance if self.by_patient is None else self.by_patient) @ pulls.T
        return float(both / math.sqrt(one * other)) if min(one, other) > 1e-24 else 0.0

    def _widening(self, denominator: Cells, tail: float) -> float:
        """Return the factor for a variance that few patients estimate."""
        if self.by_patient is None:
            return 1.0
        ill, well = self.patients
        units: dict[Cells, int] = {("tp", "fn"): ill, ("fp", "tn"): well}
        return t_over_z_squared(units.get(denominator, max(ill, well)), 1 - 2 * tail)

    def _lower_limits(self, parts: Floats, rests: Floats, scale: Floats, tail: float, added: float) -> Floats:
        """Return that of each part as a share of itself and its rest. `scale` multiplies each variance."""
        sides = np.stack([parts, rests], axis=1)
        totals, moves = sides @ self.totals, sides @ self.unseen.T * scale[:, None, None]
        after = (totals[:, :, None] + added * moves).clip(_NOTHING)
        worst = (after[:, 0] / after[:, 1]).argmin(axis=1)
        rows = np.arange(len(sides))
        move, moved = moves[rows, :, worst], after[rows, :, worst]
        unseen = added * move[:, :, None] * move[:, None, :]
        known = [self.covariance] if self.by_patient is None else [self.covariance, self.by_patient]
        covariances = sides @ np.array(known)[:, None] @ sides.transpose(0, 2, 1) * scale[:, None, None] + unseen
        relative = covariances / moved[:, :, None] / moved[:, None, :]
        of_ratio = (relative[..., 0, 0] + relative[..., 1, 1] - 2 * relative[..., 0, 1]).max(axis=0)
        own = relative[0].diagonal(axis1=1, axis2=2).clip(_NOTHING)
        with np.errstate(over="ignore"):  # `least_share` caps a shape, infinite or not
            shapes = own.sum(axis=1, keepdims=True) / own / of_ratio.clip(_NOTHING)[:, None]
        return np.where(totals[:, 0] > 0, least_share(moved, shapes, tail, 1 - added), 0.0)


def least_share(totals: Floats, shapes: Floats, tail: float, spared: float) -> Floats:
    """Return the lower limit of a part's share, where it and the rest are gamma variables with these means and shapes.

    Both have a column for the part and one for the rest. The part's shape gains `spared`.
    """
    from scipy.special import betaincinv

    shapes = shapes.clip(1e-3, 1e12)
    quantile = betaincinv(shapes[:, 0] + spared, shapes[:, 1], tail)
    part, rest = quantile * totals[:, 0] / shapes[:, 0], (1 - quantile) * totals[:, 1] / shapes[:, 1]
    limits: Floats = (part / (part + rest)).round(_DECIMALS)
    return limits


def stratified_counts(reviewed: Floats, sizes: Floats, unreviewed: Floats) -> WeightedCounts:
    """Return the estimate for independent cases. Counts may be fractional, as expected ones are.

    Each stratum has a row: its reviewed cases in the four cells, at least one in all; its size; and its unreviewed
    cases that are called positive, and negative.
    """
    drawn = reviewed.sum(axis=1)
    weights, means = sizes / drawn, reviewed / drawn[:, None]
    covariance = stratified_covariance(weights**2 @ reviewed, weights, sizes, means)
    unseen = unseen_cases(weights, means, unreviewed, reviewed[:, :2] + reviewed[:, 2:])
    return WeightedCounts(Counts(*(weights @ reviewed).tolist()), covariance, unseen)


def stratified_covariance(squares: Floats, weights: Floats, sizes: Floats, means: Floats) -> Floats:
    """Return that of the cells' totals, from the sum of the squared weights in each.

    `means` holds each stratum's shares of the cells. That its size is known takes away from the variance.
    """
    covariance: Floats = np.diag(squares) - (means.T * ((weights - 1) * sizes)) @ means
    return covariance


def unseen_cases(
    weights: Floats, means: Floats, unreviewed: Floats, reviewed: Floats, copies: Floats | float = 1.0
) -> Floats:
    """Return what one more case would add to the totals, for each stratum and each cell in which it could lie.

    It stands for others of its stratum, but for no more than have its call. `unreviewed` and `reviewed` count each
    stratum's cases that are called positive, and negative. It comes with the `copies` that its patient's other rows
    may be. Any cell can gain a case that stands only for itself.
    """
    others = np.tile(np.minimum(weights[:, None] - 1, unreviewed), 2)[:, :, None]
    moves = (np.eye(4) * (1 + others) - others * means[:, None, :]) * np.reshape(copies, (-1, 1, 1))
    return np.vstack([np.eye(4), moves[np.tile(unreviewed + reviewed, 2) > 0]])


@cache
def _mask(cells: Cells) -> Floats:
    return np.array([cell in cells for cell in CELL_ORDER], np.float64)
