"""Whether two models stand at the same sensitivity or specificity, and how they came to."""

import itertools
import math
from dataclasses import dataclass, replace

import numpy as np

from medeval_gui.results.evaluating import evaluate_model
from medeval_gui.results.result import ModelResult
from medeval_gui.results.rows import Rows
from medeval_gui.results.target import OTHER_MEASURE, at_target, cases_needed, right_calls
from medeval_gui.results.threshold import Origin
from medeval_gui.stats.cautious import cautious_tail
from medeval_gui.stats.counts import UNKNOWN
from medeval_gui.stats.estimate import Bounded
from medeval_gui.stats.threshold_search import Aim, Search

Pair = tuple[ModelResult, ModelResult]
Aims = tuple[Aim | None, Aim | None]
TOLERANCE = 0.02
"""How far apart two values may be and still count as matched. The interval allows for what that gap is worth."""
_FEW_GRADES = 20
_MANY_SCORES = 30


@dataclass(frozen=True)
class Match:
    held: str
    """The measure on which the two were to be matched."""
    required: float
    reached: tuple[float, float]
    succeeded: bool
    anchor: int | None
    """Which of the two, if any, has few thresholds or a fixed one, so that the other is matched to its own point."""
    advantages: tuple[float, float]
    """What each would lose in the other measure if it had to reach as much as its partner."""
    own_limits: tuple[Bounded, Bounded] | None
    """Where it succeeded: the other measure of each at the required value, with its cautious limits."""
    own_point: tuple[int, float] | None
    """Where the match failed: which of the two the other could be matched to, and the value to require for that."""
    needed: float | None
    """Where the sample is too small to reach the required value: the cases of that class that it would take."""
    on_shared_cases: bool = False


def match(pair: Pair, aims: Aims) -> Match | None:
    """Return how the match came out, or `None` where the two were not meant to be matched."""
    aim = next((each for each in aims if each and each.search.value in OTHER_MEASURE), None)
    if aim is None or any(each not in (aim, None) for each in aims):
        return None
    held = aim.search.value
    reached = [model.measures[held].value for model in pair]
    if reached[0] is None or reached[1] is None or any(model.scored.obstacle == UNKNOWN for model in pair):
        return None
    # A found threshold takes whatever more comes free, so it stands for any value from the least at that cost.
    least = [_least_alike(model, held) if own else value for model, own, value in zip(pair, aims, reached, strict=True)]
    level = max(min(aim.value, max(reached[0], reached[1])), *(value for value in least if value is not None))
    calls_all_alike = any(not model.measures[OTHER_MEASURE[held]].value for model in pair)
    succeeded = level - min(reached[0], reached[1]) <= TOLERANCE + 1e-12 and not calls_all_alike
    if not (succeeded or all(own or model.is_call for model, own in zip(pair, aims, strict=True))):
        return None  # a threshold that was set apart is compared where it stands
    first, second = (_cost_of_reaching(model, held, level) if succeeded else 0.0 for model in pair)
    lacking = [rows for model in pair if (rows := cases_needed(held, aim.value, model.sample))]
    anchor, values = _anchor(pair, aims), (reached[0], reached[1])
    coarser = int(values[1] > values[0]) if anchor is None else anchor
    own_point = None if succeeded else _own_point(pair, held, aim.value, coarser)
    limits = None
    if succeeded:
        limits = _own_limits(pair[0], aim, stays=anchor == 0), _own_limits(pair[1], aim, stays=anchor == 1)
    needed = max(lacking, default=None)
    return Match(held, aim.value, values, succeeded, anchor, (first, second), limits, own_point, needed)


def match_on_shared_cases(pair: Pair, aims: Aims, rows: tuple[Rows, Rows]) -> Match | None:
    """Return the match among the cases that both have scored, on which they are compared.

    Each threshold was found on its model's own cases, and one that fails on the difficult ones has an easier task.
    """
    found, shared = match(pair, aims), rows[0].present & rows[1].present
    if found is None or not found.succeeded or (rows[0].present == rows[1].present).all():
        return found
    if len(np.unique(rows[0].only(shared).reviewed.diseased)) < 2:
        return replace(found, succeeded=False, own_limits=None)
    plain = pair[0].intervals.without_resampling()
    first, second = (
        evaluate_model(own.only(shared).scored("", model.scored.rule), model.threshold, plain)
        for model, own in zip(pair, rows, strict=True)
    )
    again = match((first, second), aims)
    return again and replace(again, own_point=None, on_shared_cases=True)


def apparent_aims(pair: Pair) -> Aims | None:
    """Return the rule that seems to be behind thresholds that were typed or moved, if one does.

    Two different numbers that each give just the table of one rule were most likely read off an earlier result. Among
    few scores, or with the one usual number for both, that can be chance.
    """
    by_hand = [model for model in pair if not model.takes_calls_as_made]
    is_one_number = abs(pair[0].threshold.value) == abs(pair[1].threshold.value)  # either score may be turned round
    usual = is_one_number or {model.threshold.value for model in by_hand} <= {0.5}
    is_by_hand = all(model.threshold.origin in (Origin.GIVEN, Origin.MOVED) for model in by_hand)
    has_few_scores = any(len(model.scored.ranking.values) < _MANY_SCORES for model in by_hand)
    if usual or not is_by_hand or has_few_scores or any(model.totals.missing_class for model in pair):
        return None
    lowest = {held: min(model.measures[held].bounded()[0] for model in pair) for held in OTHER_MEASURE}
    rules = [Aim(Search(held), reachable(value)) for held, value in lowest.items() if reachable(value)]
    for aim in (Aim(Search.YOUDEN), *rules, Aim(Search.CLOSEST)):
        first, second = (aim if model in by_hand else None for model in pair)
        if all(_finds_its_cut(model, aim) for model in by_hand):
            found = match(pair, (first, second))
            if found is None or found.succeeded:
                return first, second
    return _one_set_to_the_other(pair) if len(by_hand) == 2 else None


def _one_set_to_the_other(pair: Pair) -> Aims | None:
    """Return the rule of a model that stands just where it first reaches the other's sensitivity or specificity."""
    for held, tuned in itertools.product(OTHER_MEASURE, (0, 1)):
        required = reachable(pair[1 - tuned].measures[held].bounded()[0])
        if required and _first_reaches(pair[tuned], aim := Aim(Search(held), required)):
            aims: Aims = (None, aim) if tuned else (aim, None)
            if (found := match(pair, aims)) and found.succeeded:
                return aims
    return None


def reachable(value: float) -> float:
    """Return a model's sensitivity or specificity as a value to require: rounded down, so that it reaches it."""
    return math.floor(value * 10_000 + 1e-9) / 10_000


def _finds_its_cut(model: ModelResult, aim: Aim) -> bool:
    scored = model.scored
    return scored.ranking.cut(scored.best_threshold(aim, None), scored.rule) == model.cut


def _first_reaches(model: ModelResult, aim: Aim) -> bool:
    """Return whether it stands at the rule's cut, or on the one case that reaches the aim.

    The rule goes on while further cases come free. Among tied scores, a fixed threshold stands there too easily.
    """
    if _finds_its_cut(model, aim):
        return True
    own, other = right_calls(model.scored, aim.search.value)
    first, totals = int(own.searchsorted(aim.value * own[-1] - 1e-9)), model.totals
    there = (totals.tp, totals.tn) if aim.search is Search.SENSITIVITY else (totals.tn, totals.tp)
    is_untied = other[first] == other[first - 1] and own[first] - own[first - 1] <= 1
    return bool(is_untied and np.allclose((own[first], other[first]), there, rtol=1e-12))


def _anchor(pair: Pair, aims: Aims) -> int | None:
    if None in aims:
        return aims.index(None)
    grades = [(len(model.scored.ranking.values), model.counts.tp, model.counts.tn) for model in pair]
    return grades.index(min(grades)) if min(grades)[0] <= _FEW_GRADES else None


def _own_limits(model: ModelResult, aim: Aim, *, stays: bool) -> Bounded:
    """Return the other measure with cautious limits: at its own threshold if that stays, or at the required value."""
    sample, tail = model.sample, cautious_tail(model.intervals.level)
    if stays:
        return sample.evidence(OTHER_MEASURE[aim.search.value]).limits(tail)
    return at_target(model.scored, aim, model.measures, replace(sample, level=1 - 2 * tail)).estimate.bounded()


def _own_point(pair: Pair, held: str, required: float, place: int) -> tuple[int, float] | None:
    """Return the step of the coarser model that is nearest to the required value, if the other can follow it.

    A step that the sample is too small to show comes last.
    """
    own, _ = right_calls(pair[place].scored, held)
    after = int(own.searchsorted(required * own[-1]))
    nearest = own[max(after - 1, 0) : after + 1]
    steps = [reachable(float(count / own[-1])) for count in nearest if 0 < count < own[-1]]
    if not steps or len(pair[1 - place].scored.ranking.values) <= _FEW_GRADES:
        return None
    sample = pair[place].sample
    return place, min(steps, key=lambda step: (cases_needed(held, step, sample) is not None, abs(step - required)))


def _least_alike(model: ModelResult, held: str) -> float:
    """Return the least value of the measure that takes a cut as costly as the one in use: that of its tied scores."""
    own, other = right_calls(model.scored, held)
    kept = model.totals.tn if held == "sensitivity" else model.totals.tp
    return float(own[np.argmax(other <= kept)] / own[-1])


def _cost_of_reaching(model: ModelResult, held: str, level: float) -> float:
    """Return what the other measure loses on the way to that value along the ROC curve; nothing if it is reached."""
    own, other = right_calls(model.scored, held)
    after = min(int(own.searchsorted(level * own[-1] - 1e-9)), len(own) - 1)
    if after == 0 or model.measures[held].bounded()[0] >= level - 1e-12:
        return 0.0
    there = np.interp(level * own[-1], own[after - 1 : after + 1], other[after - 1 : after + 1]) / other[0]
    return max(model.measures[OTHER_MEASURE[held]].bounded()[0] - float(there), 0.0)
