"""Which columns could be the score, and which of them plainly is.

How well one predicts the truth is never looked at.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from medeval_gui.tables.roles.class_scores import is_for_the_healthy, logit_pair, of_the_diseased
from medeval_gui.tables.roles.column_names import (
    ADJUDICATOR_WORDS,
    BODY_WORDS,
    CALL_WORDS,
    CONSENSUS_WORDS,
    DISEASE_WORDS,
    PRODUCT_WORDS,
    SCORE_WORDS,
    TRUTH_WORDS,
    Claim,
    are_rival_models,
    claim_of,
    is_a_models,
    is_clerical,
    is_named_for,
    is_reader,
    is_setting,
)
from medeval_gui.tables.roles.confidence import call_of, calls_among
from medeval_gui.tables.roles.samples import FIRST_ROWS, Sample, is_recoding
from medeval_gui.tables.roles.truth_guess import listed_findings
from medeval_gui.tables.table import Table

_FEW_MARKERS = 3
"""More measurements than these are a patient's data, among which any may be the one under test."""
_MOST_RIVALS = 50
_ID_OR_DATE = re.compile(r"0\d{2,}|\d{7,}|(19|20)\d\d(0[1-9]|1[0-2])")


class _Merit(NamedTuple):
    """What speaks for a score, the weightiest first."""

    is_under_test: bool
    is_for_the_truth: bool
    is_fine: bool
    is_a_models: bool


def usable_scores(table: Table, samples: Sequence[Sample], truth: Sample | None) -> list[Sample]:
    """Return the columns of numbers or calls, but for the truth, its copies and what only describes the case."""
    fitting = [each for each in samples if each is not truth and _could_be_score(each)]
    return [each for each in fitting if not (truth and _is_copy(table, each, truth))]


def plain_score(usable: Sequence[Sample], samples: Sequence[Sample], truth: Sample | None) -> Sample | None:
    """Return the one column that fits best, and none where several fit equally. Without a truth, only a name tells."""
    graded = [each for each in usable if each.is_graded]
    halves = _halves_of_scores(graded, samples, truth)
    best = _named_scores([each for each in graded if each.column not in halves], truth)
    if not best and truth and not halves and not _has_unread_score(samples):
        best = _unnamed_scores(graded, usable, truth)
    if not best:
        return None if graded else _plain_call(usable, truth)
    findings = listed_findings(truth) if truth else []
    for_findings = [each for each in best if any(is_named_for(each.column, finding) for finding in findings)]
    if for_findings:  # the finding is asked for first, and brings its own score
        return for_findings[0]
    score = _only_score([of_the_diseased(each, graded, truth) for each in best[:_MOST_RIVALS]])
    return None if score is None or _is_for_another_finding(score, samples, truth) else score


def ranked_scores(usable: Sequence[Sample], samples: Sequence[Sample], truth: Sample | None) -> list[Sample]:
    """Return those worth offering, the likeliest first and otherwise in the table's order."""
    calls = calls_among(samples, truth)

    def is_offered(sample: Sample) -> bool:
        if not sample.is_graded:
            return _is_named_as_call(sample, truth)
        return not is_for_the_healthy(sample) and call_of(sample, calls) is None

    def merit(sample: Sample) -> tuple[bool, ...]:
        is_named = bool(SCORE_WORDS.search(sample.name) or PRODUCT_WORDS.search(sample.name))
        is_a_score = sample.is_graded and (is_named or sample.is_probability)
        return is_a_score, *_merit(sample, truth), is_named, sample.is_graded

    return sorted(filter(is_offered, usable), key=merit, reverse=True)


def _halves_of_scores(graded: Sequence[Sample], samples: Sequence[Sample], truth: Sample | None) -> set[str]:
    """Return the columns that give a score only with another: two logits, or the confidence in a call."""
    calls, logits = calls_among(samples, truth), logit_pair(graded, truth)
    confidences = {each.column for each in graded if calls and call_of(each, calls)}
    return confidences | ({logits.diseased, logits.healthy} if logits else set())


def _only_score(rivals: Sequence[Sample | None]) -> Sample | None:
    """Return the one score that they all are, as a logit and its probability are, or the first of rival models."""
    known = [each for each in rivals if each is not None]
    if len(known) < len(rivals):
        return None
    if are_rival_models([each.name for each in known]):
        return known[0]
    first = max(known, key=lambda each: each.is_probability)
    return first if all(each is first or _rank_alike(first, each) for each in known) else None


def _rank_alike(first: Sample, second: Sample) -> bool:
    """Return whether they put the cases in one order. A few cases may be so by chance."""
    both = ~np.isnan(first.row_numbers + second.row_numbers)
    own, other = first.row_numbers[both], second.row_numbers[both]
    in_order = other[np.lexsort((other, own))]
    return min(len(set(own)), len(set(other))) > FIRST_ROWS and bool((np.diff(in_order) >= 0).all())


def _could_be_score(sample: Sample) -> bool:
    name = sample.name
    if is_clerical(name) or ADJUDICATOR_WORDS.search(name) or not (len(sample.numbers) or sample.is_pair):
        return False
    if claim_of(name) is Claim.REFERENCE and not re.search(r"pred|prob|[預预][測测]|[機机概]率", name):
        return False
    if SCORE_WORDS.search(name):
        return True
    if is_setting(name) or BODY_WORDS.search(name) or claim_of(name) is Claim.LABEL:
        return False
    is_list_of_readers = is_reader(name) and re.fullmatch(r"[^\d\s]+", name) and not sample.is_pair and _counts(sample)
    return not (is_list_of_readers or _numbers_the_cases(sample))


def _is_copy(table: Table, sample: Sample, truth: Sample) -> bool:
    """Return whether it is the truth again. A column that is named as a model's may simply be right in every row."""
    is_named_as_score = SCORE_WORDS.search(sample.name) and not TRUTH_WORDS.search(sample.name)
    return not is_named_as_score and is_recoding(table, sample, truth)


def _has_unread_score(samples: Sequence[Sample]) -> bool:
    """Return whether a column is named as the score but is empty or holds words, so that no other may stand in."""
    named = (each for each in samples if SCORE_WORDS.search(each.name) and not is_clerical(each.name))
    return any(not len(each.numbers) and len(each.keys) != 1 for each in named)


def _counts(sample: Sample) -> bool:
    """Return whether its numbers are 1, 2, 3 and so on, in runs or in turn, as readers are numbered."""
    steps = np.diff(sample.row_numbers[:FIRST_ROWS])
    return not sample.is_fractional and bool(np.mean((steps == 0) | (steps == 1)) > 0.7) if len(steps) else False


def _numbers_the_cases(sample: Sample) -> bool:
    """Return whether its cells look like ids or dates, or count the rows."""
    if sample.is_fractional or not sample.is_graded:
        return False
    filled = [text.strip() for text in sample.texts if text.strip()]
    if 2 * sum(bool(_ID_OR_DATE.fullmatch(text)) for text in filled) > len(filled):
        return True
    numbers = sample.row_numbers[~np.isnan(sample.row_numbers)]
    steps = np.diff(numbers[:FIRST_ROWS])
    in_order = bool((np.diff(numbers) >= 0).all())
    return len(steps) > 3 and bool((steps == 1).all() or (in_order and steps.max() <= 1 and len(sample.numbers) > 10))


def _named_scores(graded: Sequence[Sample], truth: Sample | None) -> list[Sample]:
    """Return the best of those that are named as scores: a model's before a reader's, and fine before coarse."""
    named = [each for each in graded if SCORE_WORDS.search(each.name) or PRODUCT_WORDS.search(each.name)]
    merits = {each: _merit(each, truth) for each in named}
    highest = max(merits.values(), default=None)
    best = [each for each in named if merits[each] == highest]
    # Beside `pain_score` or a reader's rating, probabilities under a product's own name may as well be meant.
    if highest and not highest.is_a_models and any(each.is_probability and each not in merits for each in graded):
        return best if all(SCORE_WORDS.fullmatch(each.name) for each in best) else []
    return best


def _merit(sample: Sample, truth: Sample | None) -> _Merit:
    name = sample.name
    return _Merit(
        is_under_test=not (is_setting(name) or BODY_WORDS.search(name) or is_reader(name)),
        is_for_the_truth=truth is not None and _is_for(sample, truth),
        is_fine=sample.is_fine,
        is_a_models=is_a_models(name) or sample.is_probability,
    )


def _is_for(score: Sample, truth: Sample) -> bool:
    """Return whether it is named for the truth's finding, as `Nodule` is for `Nodule consensus`."""
    finding = TRUTH_WORDS.sub(" ", truth.name).strip()
    return len(finding) > 1 and is_named_for(score.column, finding)


def _unnamed_scores(graded: Sequence[Sample], usable: Sequence[Sample], truth: Sample) -> list[Sample]:
    """Return those named for the finding, or else probabilities, or else the markers or grades that a table has."""
    fine = [each for each in graded if each.is_fine]
    probabilities = [each for each in fine if each.is_probability]
    if own := [each for each in probabilities if _is_for(each, truth)]:
        return own
    if probabilities and len(fine) <= _FEW_MARKERS:
        return probabilities
    if any(SCORE_WORDS.search(each.name) for each in usable):  # a model's calls beside a measurement
        return []
    return [each for each in fine if not is_reader(each.name)] or fine or list(graded)


def _is_named_as_call(sample: Sample, truth: Sample | None) -> bool:
    if is_for_the_healthy(sample):
        return False
    if is_reader(sample.name):  # a consensus is made of the readers' calls
        return truth is not None and not CONSENSUS_WORDS.search(truth.name)
    return any(words.search(sample.name) for words in (SCORE_WORDS, CALL_WORDS, PRODUCT_WORDS))


def _plain_call(usable: Sequence[Sample], truth: Sample | None) -> Sample | None:
    """Return the one column of positive and negative calls: a model's, or else a test's, or else a reader's."""
    calls = [each for each in usable if _is_named_as_call(each, truth)]
    by_machine = [each for each in calls if not is_reader(each.name)]
    fitting = [each for each in by_machine if SCORE_WORDS.search(each.name)]
    if truth and not fitting:
        fitting = by_machine or calls or _lone_digits(usable, truth)
    if are_rival_models([each.name for each in fitting]):
        fitting = fitting[:1]
    if truth and len(fitting) > 1:
        fitting = [each for each in fitting if _is_for(each, truth)]
    return fitting[0] if len(fitting) == 1 and not _is_for_another_finding(fitting[0], usable, truth) else None


def _lone_digits(usable: Sequence[Sample], truth: Sample) -> list[Sample]:
    """Return the only other column of 1 and 0 beside a plain truth, unless its name makes it something else."""
    if claim_of(truth.name) < Claim.DIAGNOSIS or len(usable) != 1 or len(usable[0].numbers) != 2:
        return []
    name = usable[0].name
    is_another_thing = TRUTH_WORDS.search(name) or DISEASE_WORDS.search(name) or is_reader(name)
    return [] if is_another_thing or is_for_the_healthy(usable[0]) else list(usable)


def _is_for_another_finding(score: Sample, samples: Sequence[Sample], truth: Sample | None) -> bool:
    """Return whether it is named for one that has a column of its own, which is not the truth."""
    if truth and _is_for(score, truth):
        return False
    others = (each for each in samples if each is not score and each is not truth and each.is_pair)
    findings = (each for each in others if not (SCORE_WORDS.search(each.name) or PRODUCT_WORDS.search(each.name)))
    return any(len(each.name) > 1 and is_named_for(score.column, each.column) for each in findings)
