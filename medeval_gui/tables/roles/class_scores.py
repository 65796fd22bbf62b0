"""A model's outputs for each class, such as `prob_0` and `prob_1`, of which only the diseased class's is a score."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from medeval_gui.tables.roles.column_names import SCORE_WORDS, any_of, is_named_for, means_diseased, name_parts
from medeval_gui.tables.roles.samples import Sample
from medeval_gui.tables.roles.truth import well_known_pair

_CLASS_ZERO = re.compile(r"(?:(?<![a-z])p|prob[a-z]*|logits?|class|softmax|[機机概]率|[類类][別别]?)\W*0(?![\d.])")
_LOGIT = any_of("logits?", "[對对][數数][機机几]率")
_ONE_IS_DISEASED = {"1", "yes", "y", "true", "t", "positive", "pos"}
"""Also where a program numbered the classes alphabetically, which gives `abnormal` a 0."""
_MOST_COMPARED = 50


@dataclass(frozen=True)
class LogitPair:
    """The columns of a model's two raw outputs. Its score is the first less the second."""

    diseased: str
    healthy: str


def logit_pair(graded: Sequence[Sample], truth: Sample | None) -> LogitPair | None:
    """Return the first two outputs of one model that are no probabilities, if their names tell the diseased class."""
    graded = graded[:_MOST_COMPARED]
    for score in graded:
        is_raw = _LOGIT.search(score.name) or (SCORE_WORDS.search(score.name) and score.numbers[0] < 0)
        outputs = _outputs(score, graded, truth) if is_raw else []
        if len(outputs) == 2 and not _add_up(outputs) and of_the_diseased(score, graded, truth) is score:
            return LogitPair(score.column, outputs[1].column)
    return None


def is_for_the_healthy(score: Sample) -> bool:
    """Return whether its name says so, as `prob_benign` and `prob_0` do."""
    return means_diseased(score.name) is False or bool(_CLASS_ZERO.search(score.name))


def of_the_diseased(score: Sample, graded: Sequence[Sample], truth: Sample | None) -> Sample | None:
    """Return the score itself or, where it is one of a model's outputs, that of the diseased class if it is known."""
    outputs = _outputs(score, graded[:_MOST_COMPARED], truth)
    if len(outputs) == 1:
        return None if is_for_the_healthy(score) else score
    if len(outputs) > 2:
        return None
    first, second = outputs
    lead = _leaning(first, second, truth) - _leaning(second, first, truth)
    return None if lead == 0 else first if lead > 0 else second


def _outputs(score: Sample, graded: Sequence[Sample], truth: Sample | None) -> list[Sample]:
    """Return the outputs to which the score belongs: they add up to a whole, or are named for the classes."""
    others = [each for each in graded if each is not score]
    words = name_parts(score.name)
    alike = [each for each in others if _shares_an_end(words, name_parts(each.name))]
    for group in (*([each] for each in others), alike, [each for each in others if each.is_probability]):
        if group and _add_up([score, *group]):
            return [score, *group]
    stem = _without_last_number(score.name)
    numbered = [each for each in others if _without_last_number(each.name) == stem]
    if "0" in map(_last_number, (score, *numbered)):
        return [score, *numbered]
    classes = [key for key in truth.keys if not (key.isdigit() and truth.is_pair)] if truth else []

    def is_for_a_class(each: Sample) -> bool:
        return means_diseased(each.name) is not None or any(is_named_for(each.name, key) for key in classes)

    if not is_for_a_class(score):
        return [score]
    rivals = [each for each in alike if is_for_a_class(each) and _differ_by_class(score, each, classes)]
    return [score, *rivals]


def _differ_by_class(first: Sample, second: Sample, classes: Sequence[str]) -> bool:
    """Return whether their names do, and in nothing else, as those of two models' outputs would."""
    own, other = _own_words(first, second), _own_words(second, first)
    if all(any(words == key or words == "".join(name_parts(key)) for key in classes) for words in (own, other)):
        return True
    sides = {means_diseased(first.name), means_diseased(second.name)}
    return len(sides) == 2 and False in sides and not SCORE_WORDS.search(own + " " + other)


def _leaning(output: Sample, other: Sample, truth: Sample | None) -> int:
    """Return 1 where the output is named for the diseased class, -1 for the healthy, and otherwise 0."""
    diseased = means_diseased(output.name)
    if diseased is not None:
        return 1 if diseased else -1
    pair = well_known_pair(truth.keys) if truth else None
    numbers = _last_number(output), _last_number(other)
    return int(bool(pair and pair[0] in _ONE_IS_DISEASED and numbers == ("1", "0")))


def _own_words(sample: Sample, other: Sample) -> str:
    shared = set(name_parts(other.name))
    return "".join(word for word in name_parts(sample.name) if word not in shared)


def _shares_an_end(first: Sequence[str], second: Sequence[str]) -> bool:
    return first[:1] == second[:1] or first[-1:] == second[-1:]


def _add_up(outputs: Sequence[Sample]) -> bool:
    """Return whether every row adds up to 1 or to 100, but for rounding. Two or three rows may do so by chance."""
    totals = np.sum([each.row_numbers for each in outputs], axis=0)
    totals = totals[~np.isnan(totals)]
    return len(totals) > 3 and any(bool((np.abs(totals / whole - 1) < 0.021).all()) for whole in (1, 100))


def _last_number(sample: Sample) -> str | None:
    numbers = re.findall(r"\d+", sample.name)
    return numbers[-1] if numbers else None


def _without_last_number(name: str) -> str:
    return re.sub(r"\d+(?=\D*$)", "#", name)
