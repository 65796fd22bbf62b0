"""Columns that had one name in two joined files, such as `AF` and `AF (reader1)`: a truth and the calls on it."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from medeval_gui.tables.roles.column_names import (
    SCORE_WORDS,
    Claim,
    any_of,
    claim_of,
    is_clerical,
    is_reader,
    is_setting,
    name_words,
)
from medeval_gui.tables.roles.samples import Sample

_PREDICTED = any_of("preds?", "predict [預预][測测]")
_ANSWER_KEY = any_of("answers?", "答案")
_PART = any_of("left right l r before after pre post", "^[左右][側侧]?$")
_CODES = {"-1", "0", "1", "2"}


def holds_truths(sample: Sample) -> bool:
    """Return whether its values could, also with a few doubtful ones, which are asked about later."""
    keys = sample.keys
    return bool(keys) and (sample.is_pair or keys <= _CODES or (len(keys) <= 4 and sample.has_class_word))


def namesakes(samples: Sequence[Sample], first_file: str) -> dict[str, tuple[str, ...]]:
    """Return each truth with the columns of its name from the other files.

    The truth is in the file whose name says so, or else in the first.
    """
    by_column = {sample.column: sample for sample in samples}
    files_of: dict[str, dict[str, str]] = {}
    for column in by_column:
        for bracket in re.finditer(r" \(", column if column.endswith(")") else ""):
            bare, stem = column[: bracket.start()], column[bracket.end() : -1]
            if bare in by_column and not _PART.fullmatch(name_words(stem)):
                files_of.setdefault(bare, {bare: PurePath(first_file).stem})[column] = stem
                break
    found = {}
    for bare, files in files_of.items():
        name = name_words(bare)
        if is_clerical(name) or is_setting(name) or is_reader(name) or SCORE_WORDS.search(name):
            continue
        trust = {column: _trust(stem) for column, stem in files.items() if holds_truths(by_column[column])}
        if trust:
            truth = max(trust, key=trust.__getitem__)
            others = (column for column in files if column in trust or by_column[column].is_graded)
            if calls := tuple(column for column in others if column != truth):
                found[truth] = calls
    return found


def _trust(stem: str) -> int:
    """Return how plainly a file's name says that it holds the truths. `predicted_labels` says that it does not."""
    name = name_words(stem)
    claim = Claim.LABEL if _ANSWER_KEY.search(name) else claim_of(name)
    if claim is Claim.REFERENCE:
        return claim
    if _PREDICTED.search(name):
        return -1
    return 0 if claim is Claim.STATUS or is_reader(name) or SCORE_WORDS.search(name) else claim
