"""Which column is plainly the score. How well one predicts the truth is never looked at."""

import re
from collections.abc import Sequence

import numpy as np

from medeval_gui.tables.roles.class_scores import is_confidence_in_a_call, is_for_the_healthy, of_the_diseased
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
    claim_of,
    is_clerical,
    is_named_for,
    is_reader,
    is_setting,
)
from medeval_gui.tables.roles.samples import FIRST_ROWS, Sample, is_recoding
from medeval_gui.tables.roles.truth_guess import lists_findings
from medeval_gui.tables.table import Table

_FEW_MARKERS = 3
"""More measurements than these are a patient's data, among which any may be the one under test."""
_FEW_GRADES = 10
_ID_OR_DATE = re.compile(r"0\d{2,}|\d{7,}|(19|20)\d\d(0[1-9]|1[0-2])")


def likely_score(table: Table, samples: Sequence[Sample], truth: Sample | None) -> Sample | None:
    """Return the first of the columns that fit best. Without a truth, only a name can tell."""
    usable = [each for each in samples if each is not truth and _could_be_score(each)]
    usable = [each for each in usable if not (truth and _is_copy(table, each, truth))]
    graded = [each for each in usable if each.is_graded]
    best = _named_scores(graded, truth) or (_unnamed_scores(graded, usable) if truth else [])
    if not best:
        return _likely_call(usable, truth)
    if truth and lists_findings(truth):  # choosing a finding chooses its score
        return best[0]
    if _are_for_other_findings(best, samples, truth) or is_confidence_in_a_call(best[0], samples):
        return None
    first = next((each for each in best if not is_for_the_healthy(each)), best[0])
    return of_the_diseased(first, graded, truth)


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
    is_a_models = SCORE_WORDS.search(sample.name) and not TRUTH_WORDS.search(sample.name)
    return not is_a_models and is_recoding(table, sample, truth)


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

    def merit(sample: Sample) -> tuple[bool, ...]:
        name = sample.name
        is_for_the_truth = truth is not None and not truth_is_bare and is_named_for(sample.column, truth.column)
        is_about_something_else = bool(is_setting(name) or BODY_WORDS.search(name) or is_reader(name))
        is_a_models = bool(re.search(r"(?<![a-z])ai(?![a-z])|model|pred|prob|模型|[預预][測测]|[機机概]率", name))
        is_fine = sample.is_fractional or len(sample.numbers) > _FEW_GRADES
        return not is_about_something_else, is_for_the_truth, is_fine, is_a_models or sample.is_probability

    truth_is_bare = truth is not None and bool(TRUTH_WORDS.fullmatch(truth.name))
    highest = max(map(merit, named), default=())
    best = [each for each in named if merit(each) == highest]
    # Beside `pain_score` or a reader's rating, probabilities under a product's own name may as well be meant.
    if best and not highest[-1] and any(each.is_probability and each not in named for each in graded):
        return best if all(SCORE_WORDS.fullmatch(each.name) for each in best) else []
    return best


def _unnamed_scores(graded: Sequence[Sample], usable: Sequence[Sample]) -> list[Sample]:
    """Return probabilities, or else the few markers or grades that a table has."""
    fine = [each for each in graded if each.is_fractional or len(each.numbers) > _FEW_GRADES]
    probabilities = [each for each in fine if each.is_probability]
    if probabilities and (len(fine) <= _FEW_MARKERS or 2 * len(probabilities) > len(fine)):
        return [] if len(probabilities) > 4 * _FEW_MARKERS else probabilities
    if any(SCORE_WORDS.search(each.name) for each in usable):  # a model's calls beside a measurement
        return []
    markers = [each for each in fine if not is_reader(each.name)] or fine
    if len(markers) > _FEW_MARKERS:
        return markers if all(map(_is_out_of_100, markers)) else []
    return markers or (list(graded) if len(graded) == 1 or all(is_reader(each.name) for each in graded) else [])


def _is_out_of_100(sample: Sample) -> bool:
    return bool(0 <= sample.numbers[0] < 25 and 75 < sample.numbers[-1] <= 100)


def _likely_call(usable: Sequence[Sample], truth: Sample | None) -> Sample | None:
    """Return a column of positive and negative calls, where the table has no graded score that could be meant."""
    if any(each.is_graded for each in usable):
        return None
    calls = [each for each in usable if not is_for_the_healthy(each)]
    fitting = [each for each in calls if SCORE_WORDS.search(each.name) and not is_reader(each.name)]
    if truth and not fitting:
        fitting = [each for each in calls if CALL_WORDS.search(each.name) and not is_reader(each.name)]
    if truth and not fitting and not CONSENSUS_WORDS.search(truth.name):  # a consensus is made of the readers' calls
        fitting = [each for each in calls if is_reader(each.name)]
    if fitting:
        return None if _are_for_other_findings(fitting, usable, truth) else fitting[0]
    if truth and claim_of(truth.name) >= Claim.DIAGNOSIS and len(calls) == 1 and len(calls[0].numbers) == 2:
        name = calls[0].name
        return None if TRUTH_WORDS.search(name) or DISEASE_WORDS.search(name) or is_reader(name) else calls[0]
    return None


def _are_for_other_findings(scores: Sequence[Sample], samples: Sequence[Sample], truth: Sample | None) -> bool:
    """Return whether they are for several findings, or the first is for one that has another column."""
    first = scores[0]
    if truth and is_named_for(first.column, truth.column):
        return False
    diseases = [{found[0] for found in DISEASE_WORDS.finditer(each.name)} for each in scores]
    if diseases[0] and any(each and not each & diseases[0] for each in diseases):
        return not (truth and any(word in truth.name for word in diseases[0]))
    findings = (each for each in samples if each.is_pair and each is not first and not SCORE_WORDS.search(each.name))
    return any(len(each.name) > 1 and is_named_for(first.column, each.column) for each in findings)
