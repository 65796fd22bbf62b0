"""Where a score stands on a linear, logarithmic or logit axis, and which score a position means."""

import math
from collections.abc import Mapping
from enum import StrEnum

import numpy as np

from medeval_gui.present.figures.figure import multiples, round_step
from medeval_gui.present.words.numbers import exact_text
from medeval_gui.present.words.wording import shorten
from medeval_gui.results.scored import Scored
from medeval_gui.stats.ranking import Floats, Rule

_FEW_VALUES = 12
_MOST_TICKS = 8


class Scale(StrEnum):
    LINEAR = "linear"
    LOG = "log"
    LOGIT = "logit"


def possible_scales(scored: Scored) -> list[Scale]:
    values = scored.ranking.values
    if scored.levels or values[0] < 0 or len(values) < 4:
        return [Scale.LINEAR]
    return list(Scale) if values[-1] <= 100 else [Scale.LINEAR, Scale.LOG]


class ScoreAxis:
    """A log or logit axis has no place for 0, or for the logit's top, so each gets one just past the other scores."""

    def __init__(self, scored: Scored, scale: Scale) -> None:
        ranking, values = scored.ranking, scored.ranking.values
        self._has_levels = bool(scored.levels)
        self.ranking, self.scale = ranking, scale
        ratings = len(values) <= _FEW_VALUES and (values == values.round()).all()
        self.discrete = bool(ratings or len(values) == 1 or scored.levels)
        self.top = math.inf if scale is not Scale.LOGIT else 1.0 if values[-1] <= 1 else 100.0
        if scale is Scale.LINEAR:
            self.positions = values
            low, high = float(values[0]), float(values[-1])
            if low >= 0 and high <= 1:
                low, high = 0.0, 1.0
            size = max(abs(low), abs(high))
            margin = 0.04 * (high - low if high - low > max(size * 1e-9, 1e-200) else max(size, 1))
            self.low = min(low - margin, ranking.past_end(upward=False) - margin / 2)
            self.high = max(high + margin, ranking.past_end(upward=True) + margin / 2)
            return
        inner = self._stretch(values[(values > 0) & (values < self.top)])
        self._gap = max(float(inner[-1] - inner[0]) / 16, 1e-9)
        self._zero_at, self._top_at = float(inner[0]) - self._gap, float(inner[-1]) + self._gap
        self.positions = self._place(values)
        self.low, self.high = float(self.positions[0]) - self._gap, float(self.positions[-1]) + self._gap

    def position(self, score: float) -> float:
        return score if self.scale is Scale.LINEAR else float(self._place(np.array([score]))[0])

    def line_position(self, threshold: float, rule: Rule) -> float:
        """Return where a threshold is drawn. Between ratings it is in the gap, so that no bar is on both sides."""
        if not self.discrete:
            return self.position(threshold)
        cut = self.ranking.cut(threshold, rule)
        return sum(self.span_of_cuts(cut, cut)) / 2

    def span_of_cuts(self, first: int, last: int) -> tuple[float, float]:
        """Return the positions between which a threshold makes one of these cuts."""
        left = float(self.positions[first - 1]) if first else self.low
        return left, float(self.positions[last]) if last < len(self.positions) else self.high

    def threshold_at(self, position: float, pixel: float, rule: Rule) -> float:
        """Return the roundest threshold within half a pixel; for ratings, the one that cuts there."""
        ranking = self.ranking
        if self.discrete:
            stops = [ranking.threshold(cut, rule) for cut in range(len(ranking.values) + 1)]
            return min(stops, key=lambda stop: abs(self.line_position(stop, rule) - position))
        if self.scale is not Scale.LINEAR and not self.positions[0] - pixel <= position <= self.positions[-1] + pixel:
            return ranking.past_end(upward=bool(position > self.positions[-1]))
        low, score, high = (self._score(position + offset * pixel / 2) for offset in (-1, 0, 1))
        start = -math.floor(math.log10(max(abs(low), abs(high), 1e-300))) - 1
        rounded = (round(score, decimals) + 0.0 for decimals in range(start, start + 18))
        return next((value for value in rounded if low <= value <= high), score)

    def ticks(self, low: float, high: float, names: Mapping[float, str]) -> list[tuple[float, str]]:
        """Return those between two positions. `names` are the words for a score of grades."""
        first, last = self._score(low), self._score(high)
        wanted = multiples(round_step(last - first, _MOST_TICKS - 1), first, last) if last > first else [first]
        if self.discrete:
            wanted = self.ranking.values.tolist()
        elif self.scale is not Scale.LINEAR:
            wanted = [*self._round_scores(), *wanted]
            ends = (self.ranking.values[0], self.ranking.values[-1])
            wanted = [score for score in wanted if score in ends or self._has_own_place(score)]
        ticks: list[tuple[float, str]] = []
        for score in wanted:
            at, text = self.position(score), shorten(exact_text(score, names if self._has_levels else None), 22)
            # Labels need about a fiftieth of the axis for each character.
            clear = all(abs(at - x) >= (high - low) * (len(text) + len(other) + 4) / 110 for x, other in ticks)
            if low <= at <= high and (clear or len(self.positions) == 2):
                ticks.append((at, text))
        return sorted(ticks)

    def _has_own_place(self, score: float) -> bool:
        return 0 < score < self.top and self._zero_at < self.position(score) < self._top_at

    def _round_scores(self) -> list[float]:
        """Return the candidates for ticks, the most wanted first."""
        scores = [0.0] if self.scale is Scale.LOG else [0.0, self.top, self.top / 2]
        for digit in (1, 5, 2):
            for exponent in sorted(range(-40, 20), key=abs):
                score = float(f"{digit}e{exponent}")
                if score < self.top / 2:
                    scores += [score] if self.scale is Scale.LOG else [score, round(self.top - score, -exponent)]
        return scores

    def _stretch(self, scores: Floats) -> Floats:
        return np.log10(scores if self.scale is Scale.LOG else scores / (self.top - scores))

    def _place(self, scores: Floats) -> Floats:
        with np.errstate(divide="ignore"):
            places = self._stretch(scores.clip(0, self.top)).clip(self._zero_at, self._top_at)
        places[scores < 0] -= self._gap
        places[scores > self.top] += self._gap
        return places

    def _score(self, position: float) -> float:
        if self.scale is Scale.LINEAR:
            return position
        if position < self._zero_at + self._gap / 2:
            return 0.0
        if self.scale is Scale.LOG:
            return float(10**position)
        return self.top if position > self._top_at - self._gap / 2 else float(self.top / (1 + 10**-position))
