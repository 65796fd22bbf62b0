"""A sample before it is drawn: its strata, the number of each, and the precision to expect."""

import bisect
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from medeval_gui.problems import Problem, Progress, no_progress
from medeval_gui.stats import sample_plan
from medeval_gui.stats.ranking import Floats, Integers, Rule
from medeval_gui.stats.sample_plan import Population
from medeval_gui.study.review.frame import Frame
from medeval_gui.study.review.review import MOST_CASES, Guesses, SampleDesign, Stratum
from medeval_gui.tables.strata import strata_of

_FEW_VALUES, _LEAST_PART, _FEWEST_CASES = 6, 40, 20
_MISSES_NEAR = 2 / 3
"""The share of the expected misses that the stratum next to the threshold holds."""


@dataclass(frozen=True, eq=False, repr=False)
class Layout:
    """The frame in strata, from the lowest score. Those without a score come last."""

    frame: Frame
    design: SampleDesign
    labels: tuple[str, ...]
    codes: Integers
    """For each row of the frame."""
    population: Population
    """Of the strata that have a score."""
    threshold: float
    """The design's or, without one, where the guesses would put it."""
    found: Guesses | None = None
    """What the answers so far give, where the population rests on that and not on the design's guesses."""

    @cached_property
    def sizes(self) -> Integers:
        return np.bincount(self.codes)

    @property
    def fewest(self) -> int:
        return min(max(_FEWEST_CASES, 2 * len(self.labels)), self.most)

    @property
    def most(self) -> int:
        return min(len(self.codes), MOST_CASES)

    def allocated(self, total: int, drawn: Sequence[int] = ()) -> tuple[int, ...]:
        """Return each stratum's number in a sample of that size, which includes those already drawn."""
        if not self.fewest <= total <= self.most:
            raise Problem("sample_size_impossible", least=self.fewest, most=self.most)
        sizes, merit = self.sizes, self.sizes / self.sizes.sum()
        scored = slice(len(self.population.sizes))
        merit[scored] = merit[scored].sum() * sample_plan.merits(self.population)
        before = np.array(drawn or [0] * len(sizes), np.int64)
        return tuple(sample_plan.allocation(sizes, merit, total, before).tolist())

    def widths(self, numbers: Sequence[int], level: float) -> dict[str, float]:
        return sample_plan.stratified_widths(self.population, np.array(numbers[: len(self.population.sizes)]), level)


@dataclass(frozen=True, eq=False, repr=False)
class SamplePlan:
    layout: Layout
    numbers: tuple[int, ...]
    """To review, of each stratum."""
    level: float
    widths: dict[str, float]
    simple_widths: dict[str, float]
    """Those of a simple random sample of the same size."""

    @property
    def total(self) -> int:
        return sum(self.numbers)

    @property
    def strata(self) -> tuple[Stratum, ...]:
        return tuple(map(Stratum, self.layout.labels, self.layout.sizes.tolist(), self.numbers))


def plan_with(layout: Layout, numbers: Sequence[int], level: float) -> SamplePlan:
    """Return the plan with these numbers, each of which is between one and its stratum's size."""
    fits = len(numbers) == len(layout.sizes) and all(
        0 < n <= most for n, most in zip(numbers, layout.sizes, strict=True)
    )
    if not fits or sum(numbers) > MOST_CASES:
        raise Problem("allocation_impossible", sizes=layout.sizes.tolist(), limit=MOST_CASES)
    scored = round(sum(numbers) * layout.population.sizes.sum() / layout.sizes.sum())
    simple = sample_plan.simple_widths(layout.population, scored, level)
    return SamplePlan(layout, tuple(numbers), level, layout.widths(numbers, level), simple)


def size_for(layout: Layout, margin: float, level: float, progress: Progress = no_progress) -> int:
    """Return the fewest cases with which the interval of sensitivity is expected to be twice this margin wide."""
    if not 0 < margin < 0.5:
        raise Problem("sample_margin_impossible")

    def reach(total: int) -> float:
        progress(0.5)
        return layout.widths(layout.allocated(total), level)["sensitivity"] / 2

    if (best := reach(layout.most)) > margin:
        raise Problem("sample_margin_unreachable", most=layout.most, margin=float(np.ceil(1000 * best) / 1000))
    totals = [*range(layout.fewest, layout.most, 10), layout.most]
    return totals[bisect.bisect_left(totals, True, key=lambda total: reach(total) <= margin)]


def layout_of(frame: Frame, design: SampleDesign) -> Layout:
    """Return the frame in the design's strata, which are proposed if it has none yet."""
    ranking, rule, guesses = frame.scored.ranking, design.rule, design.guesses
    below = ranking.healthy_below / ranking.healthy
    places = below if rule.high_is_positive else 1 - below  # of each cut, from the least suspicious end
    cut = _threshold_cut(frame, design, places)
    along, diseased = sample_plan.diseased_below(guesses.prevalence, guesses.sensitivity, 1 - places[cut])
    diseased_at = np.interp(places, along, diseased)
    if design.edges is None:
        design = replace(design, edges=_proposed_edges(frame, design, cut, diseased_at))
    strata = strata_of(frame.table, design.sampling, frame.rows, [frame.score])
    scores = frame.score.values[frame.rows]
    present = ~np.isnan(scores)
    codes, at = strata.codes[present], ranking.values.searchsorted(scores[present])
    risks = np.abs(np.diff(diseased_at) / np.diff(places)).clip(1e-9, 1 - 1e-9)
    counts = np.bincount(codes, minlength=len(strata.labels))
    mean_at, mean_risk = (np.bincount(codes, each, len(counts)) / counts.clip(1) for each in (at, risks[at]))
    order = np.argsort(np.where(counts, mean_at, np.inf), kind="stable")
    scored = order[: np.count_nonzero(counts)]
    positive = (mean_at[scored] > cut - 0.5) == rule.high_is_positive
    population = Population(np.bincount(strata.codes)[scored], mean_risk[scored], positive, frame.rows_per_patient)
    labels = tuple(strata.labels[each][0] for each in order.tolist())
    threshold = (
        float(ranking.values[cut - (not rule.equal_goes_high)]) if design.threshold is None else design.threshold
    )
    return Layout(frame, design, labels, np.argsort(order)[strata.codes], population, threshold)


def _threshold_cut(frame: Frame, design: SampleDesign, places: Floats) -> int:
    """Return the threshold's cut or, without one, the cut at which specificity would equal the guessed sensitivity."""
    ranking, guesses = frame.scored.ranking, design.guesses
    if len(ranking.values) < 2:
        raise Problem("sample_score_constant", column=frame.score.column)
    if design.threshold is None:
        negative = guesses.prevalence * (1 - guesses.sensitivity) + (1 - guesses.prevalence) * guesses.sensitivity
        return 1 + int(np.abs(places[1:-1] - negative).argmin())
    if not 0 < (cut := ranking.cut(design.threshold, design.rule)) < len(ranking.values):
        raise Problem("sample_threshold_outside", low=float(ranking.values[0]), high=float(ranking.values[-1]))
    return cut


def _proposed_edges(frame: Frame, design: SampleDesign, cut: int, diseased_at: Floats) -> tuple[float, ...]:
    """Return the threshold, an edge that halves the positives, and one that parts off the likelier misses."""
    ranking = frame.scored.ranking
    values, below = ranking.values, ranking.healthy_below
    if frame.score.levels or (len(values) <= _FEW_VALUES and ranking.healthy > 2 * _FEW_VALUES):
        return ()
    negative_end, positive_end = (0, ranking.healthy) if design.rule.high_is_positive else (ranking.healthy, 0)
    near = int(np.abs(diseased_at - (1 - _MISSES_NEAR) * diseased_at[cut]).argmin())
    half = int(np.abs(below - (below[cut] + positive_end) / 2).argmin())
    is_edge = design.threshold is not None and design.rule.equal_goes_high
    edges = [design.threshold if is_edge and design.threshold is not None else _round_edge(frame, cut, 0)]
    for own, end in ((near, negative_end), (half, positive_end)):
        least = min(abs(below[own] - below[cut]), abs(below[own] - end))
        if least >= _LEAST_PART:
            edges.append(_round_edge(frame, own, least // 5))
    return tuple(sorted(edges))


def _round_edge(frame: Frame, cut: int, slack: int) -> float:
    """Return the number with the fewest digits that moves no more than so many cases across that cut."""
    ranking = frame.scored.ranking
    exact, below = float(ranking.values[cut]), ranking.healthy_below
    rounded = (float(f"{exact:.{digits}g}") for digits in range(1, 16))
    return next((each for each in rounded if abs(below[ranking.cut(each, Rule.GE)] - below[cut]) <= slack), exact)
