"""Stratified resamples of the AUC alone, for independent rows.

Neighbours of one class with no case of the other between them are interchangeable, so a resample only needs how many
of its draws fall into each such run.
"""

import os
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from medeval_gui.problems import Cancelled, Progress
from medeval_gui.stats.ranking import Floats, Integers, Ranking, Rule

_DRAWS_AT_ONCE = 250_000
_STREAMS = 4
"""Fixed, so that a seed gives the same resamples on any computer."""
_CODES = 2**16


def resampled_aucs(ranking: Ranking, rule: Rule, count: int, seed: int, progress: Progress) -> Floats:
    ill, well = _runs(ranking)
    m, n = ranking.diseased, ranking.healthy
    at_once = max(_DRAWS_AT_ONCE // (m + n), 1)
    # Twice the healthy below a diseased run, with ties counting half, stands at its place in `below`.
    places, runs = (np.cumsum(each > 0) - 1 for each in (ill, well))
    diseased = _Drawer(np.repeat(places, ill))
    healthy = _Drawer(np.repeat(runs + 1, well))
    upto, before = (runs + 1)[ill > 0], (runs + 1 - (well > 0))[ill > 0]
    width, tied, done = int(runs[-1]) + 2, bool((upto != before).any()), [0] * _STREAMS
    stopped = threading.Event()

    def stream(index: int) -> Integers:
        random, share = np.random.Generator(np.random.SFC64([seed, index])), len(range(index, count, _STREAMS))
        wins = np.empty(share, np.int64)
        for start in range(0, share, at_once):
            if stopped.is_set():
                raise Cancelled
            done[index] = start
            progress(sum(done) / count)
            rows = min(at_once, share - start)
            below = healthy.counts(random, rows, width).cumsum(axis=1)
            beaten = below.take(upto, axis=1) + below.take(before, axis=1) if tied else below.take(upto, axis=1)
            wins[start : start + rows] = np.einsum("ij,ij->i", diseased.counts(random, rows, len(upto)), beaten)
        return wins if tied else 2 * wins

    with ThreadPoolExecutor(min(_STREAMS, os.cpu_count() or 1)) as pool:
        try:
            wins = np.concatenate(list(pool.map(stream, range(_STREAMS))))
        finally:  # after Ctrl-C, the pool would wait for every resample
            stopped.set()
    areas: Floats = (wins if rule.high_is_positive else 2 * m * n - wins) / (2 * m * n)
    return areas


def _runs(ranking: Ranking) -> tuple[Integers, Integers]:
    """Return the diseased and the healthy in each run. A score that both classes have is a run of its own."""
    kind = 2 * (np.diff(ranking.diseased_below) > 0) + (np.diff(ranking.healthy_below) > 0)
    cuts = np.flatnonzero(np.concatenate([[True], (kind[1:] != kind[:-1]) | (kind[1:] == 3), [True]]))
    return np.diff(ranking.diseased_below[cuts]), np.diff(ranking.healthy_below[cuts])


class _Drawer:
    """Draws as many cases of one class as it has. Where they are few, 16 random bits look a case's run up."""

    def __init__(self, run_of_case: Integers) -> None:
        self._runs, self._size = run_of_case, len(run_of_case)
        self._usable = _CODES // self._size * self._size if self._size <= _CODES // 4 else 0
        self._table = np.resize(run_of_case, self._usable).astype(np.uint16)

    def counts(self, random: "np.random.Generator", rows: int, width: int) -> Integers:
        draws = rows * self._size
        if self._usable:
            codes = random.bit_generator.random_raw(draws // 4 + 1).view(np.uint16)[:draws]
            spare = np.flatnonzero(codes >= self._usable)  # they would favour the first cases, and are drawn again
            codes[spare] = random.integers(self._size, size=len(spare))
            runs: NDArray[np.integer] = self._table.take(codes, mode="wrap")
        else:
            runs = self._runs.take(random.integers(self._size, size=draws))
        cells = runs.reshape(rows, -1) + np.arange(0, rows * width, width)[:, None]
        return np.bincount(cells.ravel(), minlength=rows * width).reshape(rows, width)
