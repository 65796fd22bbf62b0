"""A model's call with how sure it is of that call. Such a confidence is high for the healthy too, and is no score."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from medeval_gui.tables.roles.column_names import Claim, any_of, claim_of, is_clerical, means_diseased
from medeval_gui.tables.roles.samples import Sample
from medeval_gui.tables.roles.truth import DISEASED, known_class, well_known_pair

_CONFIDENCE = any_of("conf max top", "confidence certainty 信心 置信")
_CALL = any_of("ai model calls? class label results? output", "pred [預预][測测] 判定 模型 [類类][別别] [結结]果")
_PREDICTED = any_of("ai model calls?", "pred [預预][測测] 判定 模型")
_MOST_CLASSES = 20
_MANY_NUMBERS = 10


@dataclass(frozen=True)
class CallWithConfidence:
    call: str
    confidence: str
    positive: str | None
    """The call that means diseased, where its words say so."""


def call_with_confidence(samples: Sequence[Sample], truth: Sample | None) -> CallWithConfidence | None:
    """Return the first such pair of columns. With more than two classes, no score can be made of one."""
    calls = calls_among(samples, truth)
    for confidence in samples if calls else ():
        call = call_of(confidence, calls)
        if call and len(call.keys) == 2:
            return CallWithConfidence(call.column, confidence.column, _positive(call))
    return None


def calls_among(samples: Sequence[Sample], truth: Sample | None) -> list[Sample]:
    """Return the columns that could hold the class which a model predicts, those that say so first."""
    calls = [
        each
        for each in samples
        if each is not truth and _CALL.search(each.name) and not is_clerical(each.name)
        if claim_of(each.name) is not Claim.REFERENCE and 1 < len(each.keys) <= _MOST_CLASSES and not each.is_fractional
    ]
    predicted = [each for each in calls if _PREDICTED.search(each.name)]
    return predicted or (calls if truth else [])  # `label` or `result` is a call only beside the truth


def call_of(score: Sample, calls: Sequence[Sample]) -> Sample | None:
    """Return the call in which the column is a confidence, or `None` where it is a score like any other."""
    if not score.is_graded or is_clerical(score.name) or score.numbers[0] < 0 or score.numbers[-1] > 100:
        return None
    calls = [each for each in calls if each is not score]
    is_never_low = score.numbers[0] >= 0.5 and score.is_probability and len(score.numbers) > _MANY_NUMBERS
    if not (_CONFIDENCE.search(score.name) or is_never_low) or any(_is_cut_from(each, score) for each in calls):
        return None
    return next(iter(calls), None)


def _is_cut_from(call: Sample, score: Sample) -> bool:
    """Return whether a threshold on the score gives the call. Where it is never below a half, that may be chance."""
    keys, has_number = np.array(call.row_keys), ~np.isnan(score.row_numbers)
    sides = [score.row_numbers[(keys == key) & has_number] for key in call.keys]
    if len(sides) != 2 or not all(map(len, sides)):
        return False
    lower, higher = sorted(sides, key=np.mean)
    half = 0.5 if score.numbers[-1] <= 1 else 50
    return bool(lower.max() <= higher.min() and lower.min() < half)


def _positive(call: Sample) -> str | None:
    """Return the value, as it is spelt, that means diseased: the one that says so, or is not the healthy one."""
    spelling = {key: text for key, text in zip(call.row_keys, call.texts, strict=True) if key}
    if pair := well_known_pair(call.keys):
        return spelling[pair[0]]
    diseased = [key for key in call.keys if known_class(key) == DISEASED or means_diseased(key)]
    not_healthy = [key for key in call.keys if means_diseased(key) is not False]
    fitting = diseased or not_healthy
    return spelling[fitting[0]] if len(fitting) == 1 else None
