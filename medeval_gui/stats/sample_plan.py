"""How many cases to review in each stratum, and how wide the intervals will then be.

The diseased are spread over the scores as two normal curves would spread them. Only the scores' order is used, so a
place among them is a share: 0 at the least suspicious, and 1 at the most.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from medeval_gui.stats.proportion import ProportionMethod, expected_limits
from medeval_gui.stats.ranking import Floats, Integers
from medeval_gui.stats.weighted_counts import Share, stratified_counts

SHARES: dict[str, Share] = {
    "sensitivity": (("tp",), ("tp", "fn")),
    "specificity": (("tn",), ("fp", "tn")),
    "ppv": (("tp",), ("tp", "fp")),
    "npv": (("tn",), ("fn", "tn")),
    "prevalence": (("tp", "fn"), ("tp", "fn", "fp", "tn")),
}
_CELLS = ("tp", "fn", "fp", "tn")
_MASKS = {key: np.array([[cell in cells for cell in _CELLS] for cells in share]) for key, share in SHARES.items()}
_HIGHEST_PPV, _LEAST_SEPARATION = 0.98, 0.3
_FLOOR, _LEAST_RATE, _OTHERS_WEIGHT = 10, 0.4, 0.25
_SAMPLES = 200
_PATIENT_CORRELATION = 0.5


@dataclass(frozen=True, eq=False)
class Population:
    """What the guesses make of the cases that have a score. Each array has an entry for each stratum."""

    sizes: Integers
    risks: Floats
    """The share that is diseased."""
    positive: NDArray[np.bool]
    """Whether its cases are called positive."""
    rows_per_patient: float = 1.0
    """Of the patient of an average row."""

    def cells(self, cases: NDArray[np.number], diseased: NDArray[np.number]) -> Floats:
        """Return each stratum's row of tp, fn, fp and tn."""
        calls = np.column_stack([self.positive, ~self.positive])
        return np.hstack([calls * diseased[:, None], calls * (cases - diseased)[:, None]]).astype(np.float64)

    @property
    def shares(self) -> Floats:
        """Of tp, fn, fp and tn among all."""
        shares: Floats = self.cells(self.sizes, self.sizes * self.risks).sum(axis=0) / self.sizes.sum()
        return shares

    def value(self, measure: str) -> float:
        part, whole = _MASKS[measure] @ self.shares
        return float(part / whole)


def diseased_below(prevalence: float, sensitivity: float, called_positive: float) -> tuple[Floats, Floats]:
    """Return rising places, and the share of all cases that is diseased and lies below each.

    Where the three cannot all hold, the sensitivity gives way.
    """
    from scipy.special import ndtr, ndtri

    found = min(prevalence * sensitivity, _HIGHEST_PPV * called_positive)
    alarms = min((called_positive - found) / (1 - prevalence), 1 - 1e-9)
    separation = max(float(ndtri(found / prevalence) - ndtri(alarms)), _LEAST_SEPARATION)
    latent = np.linspace(-6, 6 + separation, 2_000)
    diseased = prevalence * ndtr(latent - separation)
    return diseased + (1 - prevalence) * ndtr(latent), diseased


def merits(population: Population) -> Floats:
    """Return Neyman's share of each stratum: for sensitivity, and a little for specificity and PPV.

    Each risk is taken halfway to that of all with its call, since the guesses may be wrong.
    """
    sizes, positive, shares = population.sizes, population.positive, population.shares
    of_call = np.where(positive, population.value("ppv"), 1 - population.value("npv"))
    risks, squares = (population.risks + of_call) / 2, np.zeros(len(sizes))
    for measure, weight in (("sensitivity", 1.0), ("specificity", _OTHERS_WEIGHT), ("ppv", _OTHERS_WEIGHT)):
        part, whole = _MASKS[measure]
        pulls = (part - whole * population.value(measure)) / (whole @ shares)
        squares += weight * np.where(positive, pulls[0] - pulls[2], pulls[1] - pulls[3]) ** 2
    unscaled = np.sqrt(squares * risks * (1 - risks)) * sizes
    return np.asarray(unscaled / unscaled.sum(), np.float64)


def allocation(sizes: Integers, merit: Floats, total: int, drawn: Integers) -> Integers:
    """Return so many cases in all, shared by merit, with at least those that are already drawn in each stratum.

    Each stratum gets a floor, and no less than two fifths of what a simple random sample would give it.
    """
    floor = np.maximum(min(_FLOOR, total // (2 * len(sizes))), np.ceil(_LEAST_RATE * total * sizes / sizes.sum()))
    least = np.clip(floor, drawn, sizes)
    least = least if least.sum() <= total else np.clip(1, drawn, sizes)
    merit, low, high = merit.clip(1e-9), 0.0, 1e10 * sizes.sum()
    for _ in range(100):
        middle = (low + high) / 2
        low, high = (middle, high) if np.clip(middle * merit, least, sizes).sum() < total else (low, middle)
    exact = np.clip(high * merit, least, sizes)
    whole: Integers = np.floor(exact).astype(np.int64)
    whole[np.argsort(np.round(whole - exact, 9), kind="stable")[: max(total - whole.sum(), 0)]] += 1
    return whole


def stratified_widths(population: Population, reviewed: Integers, level: float) -> dict[str, float]:
    """Return each measure's mean width of interval, over simulated samples with so many cases of each stratum."""
    sizes, shares = population.sizes.astype(np.float64), population.shares
    unreviewed = population.cells(sizes - reviewed, sizes - reviewed)[:, :2]
    of_cohort = sizes.sum() * (np.diag(shares) - np.outer(shares, shares))
    extra = (population.rows_per_patient - 1) * _PATIENT_CORRELATION * of_cohort

    def widths(diseased: Integers, defined: list[str]) -> list[float]:
        counts = stratified_counts(population.cells(reviewed, diseased), sizes, unreviewed)
        if population.rows_per_patient > 1:
            patients = max(int(diseased.sum()), 2), max(int((reviewed - diseased).sum()), 2)
            counts = replace(counts, by_patient=counts.covariance + extra, patients=patients)
        return [high - low for _, low, high in counts.limits([SHARES[key] for key in defined], (1 - level) / 2)]

    samples = np.random.default_rng(1).binomial(reviewed, population.risks, (_SAMPLES, len(sizes)))
    return _mean_widths(samples, lambda diseased: population.cells(reviewed, diseased).sum(axis=0), widths)


def simple_widths(population: Population, total: int, level: float) -> dict[str, float]:
    """Return the same for a simple random sample of that size, with Wilson's intervals."""
    effect = 1 + (population.rows_per_patient - 1) * _PATIENT_CORRELATION * total / population.sizes.sum()

    def widths(cells: Integers, defined: list[str]) -> list[float]:
        fractions = (_MASKS[key] @ cells for key in defined)
        limits = (expected_limits(k / n, n / effect, ProportionMethod.WILSON, level) for k, n in fractions)
        return [high - low for low, high in limits]

    samples = np.random.default_rng(1).multinomial(total, population.shares, _SAMPLES)
    return _mean_widths(samples, lambda cells: cells.astype(np.float64), widths)


def _mean_widths(
    samples: Integers, cells_of: Callable[[Integers], Floats], widths: Callable[[Integers, list[str]], list[float]]
) -> dict[str, float]:
    """Return them over these samples. A measure without a case in its denominator could be anything: its width is 1."""
    sums = dict.fromkeys(SHARES, 0.0)
    for sample, times in zip(*np.unique(samples, axis=0, return_counts=True), strict=True):
        cells = cells_of(sample)
        defined = [key for key in SHARES if _MASKS[key][1] @ cells]
        found = dict(zip(defined, widths(sample, defined), strict=True))
        for key in SHARES:
            sums[key] += times * found.get(key, 1.0)
    return {key: float(total / len(samples)) for key, total in sums.items()}
