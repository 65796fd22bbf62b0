"""Columns that had one name in two joined files, such as `AF` and `AF (reader1)`: a truth and the calls on it."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from medeval_gui.tables.roles.column_names import (
    PRODUCT_WORDS,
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

_ANSWER_KEY = any_of("answers?", "答案")
_PART = any_of("left right l r before after pre post", "^[左右][側侧]?$")
_CODES = {"-1", "0", "1", "2"}
_MODEL, _READER = -2, -1
"""The trust in their files, which is below that in any other."""


def holds_truths(sample: Sample) -> bool:
    """Return whether its values could, also with a few doubtful ones, which are asked about later."""
    keys = sample.keys
    return bool(keys) and (sample.is_pair or keys <= _CODES or (len(keys) <= 4 and sample.has_class_word))


@dataclass(frozen=True)
class Namesakes:
    calls_on: Mapping[str, tuple[str, ...]]
    """Each truth with the columns of its name from the other files."""
    unsettled: frozenset[str]
    """Those of which the files' names do not tell which is the truth."""
    readers: tuple[tuple[str, ...], ...]
    """Of these, the columns of one name that each came from a reader's file."""

    def without_calls(self, samples: Sequence[Sample]) -> list[Sample]:
        """Return the columns that are not, and may not be, calls on a namesake."""
        calls = self.unsettled.union(*self.calls_on.values())
        return [sample for sample in samples if sample.column not in calls]


def namesakes(samples: Sequence[Sample], first_file: str) -> Namesakes:
    """Return them sorted into truths and calls."""
    by_column = {sample.column: sample for sample in samples}
    calls_on: dict[str, tuple[str, ...]] = {}
    unsettled: set[str] = set()
    readers = []
    for bare, files in _files_by_name(by_column, first_file).items():
        trust = {column: _trust(stem) for column, stem in files.items() if holds_truths(by_column[column])}
        if truth := _truth_among(trust, bare):
            others = (column for column in files if column in trust or by_column[column].is_graded)
            if calls := tuple(column for column in others if column != truth):
                calls_on[truth] = calls
        elif len(trust) > 1:
            unsettled.update(trust)
            readers.append(tuple(column for column in trust if trust[column] == _READER))
    return Namesakes(calls_on, frozenset(unsettled), tuple(columns for columns in readers if len(columns) > 1))


def _files_by_name(columns: Collection[str], first_file: str) -> dict[str, dict[str, str]]:
    """Return, for each finding's name that several files had, its columns with the stems of their files."""
    found: dict[str, dict[str, str]] = {}
    for column in columns:
        for bracket in re.finditer(r" \(", column if column.endswith(")") else ""):
            bare, stem = column[: bracket.start()], column[bracket.end() : -1]
            if bare in columns and _could_be_a_finding(name_words(bare)) and not _PART.fullmatch(name_words(stem)):
                found.setdefault(bare, {bare: PurePath(first_file).stem})[column] = stem
                break
    return {column: found[column] for column in columns if column in found}


def _could_be_a_finding(name: str) -> bool:
    return not (is_clerical(name) or is_setting(name) or is_reader(name) or SCORE_WORDS.search(name))


def _truth_among(trust: Mapping[str, int], first: str) -> str | None:
    """Return the column from the file whose name says that it holds the truths, or else from a plain first file."""
    best = max(trust, key=trust.__getitem__, default=None)
    if best is None or trust[best] == _MODEL:
        return None
    is_plain_first = best == first and trust[best] == Claim.NONE
    return best if trust[best] > Claim.NONE or is_plain_first or len(trust) == 1 else None


def _trust(stem: str) -> int:
    """Return how plainly a file's name says that it holds the truths. `predicted_labels` says that it does not."""
    name = name_words(stem)
    claim = Claim.LABEL if _ANSWER_KEY.search(name) else claim_of(name)
    if claim is Claim.REFERENCE:
        return claim
    if SCORE_WORDS.search(name) or PRODUCT_WORDS.search(name):
        return _MODEL
    if is_reader(name):
        return _READER
    return Claim.NONE if claim is Claim.STATUS else claim
