"""A first guess at the truth and score columns, from their names and the kind of their values.

How well a score predicts the truth is never looked at: that would pick the most flattering one.
"""

import re
from collections.abc import Callable

from medeval_gui.problems import Progress, no_progress
from medeval_gui.tables.cells.categories import category_key
from medeval_gui.tables.cells.numbers import readings
from medeval_gui.tables.cells.spelling import fold, is_missing, is_missing_number
from medeval_gui.tables.roles.truth import Truth, well_known_pair
from medeval_gui.tables.table import Table

_SAMPLE = 300
TRUTH_WORDS = re.compile(
    r"truth|true|label|outcome|diagnos|status|reference|gold|disease|actual|target|pathol|finding|\b(gt|y|dx|class)\b"
    r"|診斷|真實|實際|參考標準|金標準|病理|結果|確診|標籤"
)
SCORE_WORDS = re.compile(
    r"score|prob|pred|risk|rating|model|output|confidence|\b(ai|p)\b|分數|機率|預測|風險|模型|評分"
)
_READER_WORDS = re.compile(r"reader|radiologist|pathologist|doctor|physician|resident|醫師|判讀")
_NEITHER = re.compile(r"\b(id|no|age|sex|gender|year|date|index)\b|編號|病歷|序號|年齡|性別|日期")


def propose(table: Table, truth: str | None = None) -> tuple[str | None, str | None]:
    """Return a truth column and a score column, where any looks like one. A truth that is already chosen stays."""
    samples = sampled(table)
    labelled = {name: [table.label(name, text) for text in sample] for name, sample in samples.items()}
    truth = truth or _best({name: _as_truth(name_words(name), sample) for name, sample in labelled.items()})
    score = _best({name: as_score(name_words(name), sample) for name, sample in samples.items() if name != truth})
    return truth, score


def sampled(table: Table) -> dict[str, list[str]]:
    step = max(len(table) // _SAMPLE, 1)
    rows = sorted({*range(min(len(table), 20)), *range(0, len(table), step)} - set(table.not_cases))
    return {name: cells[rows].tolist() for name, cells in table.columns.items()}


def is_named_for(column: str, finding: str) -> bool:
    """Return whether it is, as prob_Effusion is for Effusion."""
    return bool(re.search(rf"(?<![a-z]){re.escape(name_words(finding))}(?![a-z])", name_words(column)))


def score_named_for(table: Table, truth: Truth | None) -> str | None:
    """Return the one column that is named for the one finding under evaluation."""
    if truth is None or truth.separator is None or len(truth.positive) != 1:
        return None
    fitting = [name for name in table.columns if name != truth.column and is_named_for(name, truth.positive[0])]
    return fitting[0] if len(fitting) == 1 else None


def name_words(name: str) -> str:
    return re.sub(r"_|(?<=[a-z])(?=[^\x00-\x7f])", " ", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)))


def _best(merits: dict[str, int]) -> str | None:
    best = max(merits, key=merits.__getitem__, default=None)
    return best if best is not None and merits[best] > 0 else None


def _as_truth(name: str, sample: list[str]) -> int:
    keys = {key for key in map(category_key, set(sample)) if not is_missing(key)}
    if not keys or _NEITHER.search(name) or any(re.fullmatch(r"-?\d*\.\d+", key) for key in keys):
        return 0
    by_values = 3 * bool(well_known_pair(keys)) + (len(keys) == 2) - 3 * (len(keys) > 10)
    return by_values + 5 * bool(TRUTH_WORDS.search(name)) - 3 * bool(SCORE_WORDS.search(name))


def as_score(name: str, sample: list[str]) -> int:
    texts = [text for text in set(sample) if not is_missing_number(fold(text))]
    values = [next(iter(found.values())) for found in map(readings, texts) if found]
    if _NEITHER.search(name):
        return 0
    if 2 * len(values) <= len(texts):  # text serves only as a model's positive or negative call
        return bool(SCORE_WORDS.search(name) and well_known_pair(set(map(category_key, texts))))
    fractional = not all(value.is_integer() for value in values)
    probability = fractional and min(values) >= 0 and max(values) <= 1
    return 1 + 4 * bool(SCORE_WORDS.search(name)) + fractional + 2 * probability


Merit = Callable[[str, list[str]], int]
"""How well a column fits a role, by its name and a sample of its cells: 0 if it does not."""


def likely_columns(table: Table, merit: Merit, _progress: Progress = no_progress) -> list[str]:
    """Return the columns whose words and sampled cells have this merit, the likeliest first."""
    samples = {name: [table.label(name, text) for text in sample] for name, sample in sampled(table).items()}
    merits = {name: merit(name_words(name), sample) for name, sample in samples.items()}
    return sorted((name for name in merits if merits[name] > 0), key=lambda name: -merits[name])


def as_score_or_call(name: str, sample: list[str]) -> int:
    """Return a column's merit as a second opinion: a score, or a reader's calls, but no other finding's truth."""
    keys = {key for key in map(category_key, set(sample)) if not is_missing(key)}
    if _READER_WORDS.search(name) and not _NEITHER.search(name) and (len(keys) == 2 or well_known_pair(keys)):
        return 4 if well_known_pair(keys) else 3
    if TRUTH_WORDS.search(name) and not SCORE_WORDS.search(name):
        return 0
    return max(as_score(name, sample), bool(well_known_pair(keys)) and not _NEITHER.search(name))


def as_graded_score(name: str, sample: list[str]) -> int:
    """Return a column's merit as a score, unless it is a yes-or-no call."""
    return as_score(name, sample) if len(set(sample) - {""}) > 2 else 0


def as_probabilities(name: str, sample: list[str]) -> int:
    """Return a column's merit as a score, if its numbers could be probabilities."""
    values = {number for text in set(sample) for number in readings(text).values()}
    return as_score(name, sample) if len(values) > 2 and min(values) >= 0 and max(values) <= 1 else 0
