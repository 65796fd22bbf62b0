"""A first guess at the truth and score columns, from their names and the kind of their values.

How well a score predicts the truth is never looked at: that would pick the most flattering one.
"""

from collections.abc import Callable, Sequence

from medeval_gui.problems import Progress, no_progress
from medeval_gui.tables.cells.categories import category_key
from medeval_gui.tables.cells.numbers import readings
from medeval_gui.tables.cells.spelling import fold, is_missing, is_missing_number
from medeval_gui.tables.roles.column_names import SCORE_WORDS as SCORE_WORDS
from medeval_gui.tables.roles.column_names import TRUTH_WORDS as TRUTH_WORDS
from medeval_gui.tables.roles.column_names import is_clerical, is_reader
from medeval_gui.tables.roles.column_names import is_named_for as is_named_for
from medeval_gui.tables.roles.column_names import name_words as name_words
from medeval_gui.tables.roles.namesakes import namesakes
from medeval_gui.tables.roles.readers import outside, reading_panels
from medeval_gui.tables.roles.samples import Sample, is_recoding, samples_of
from medeval_gui.tables.roles.samples import sampled as sampled
from medeval_gui.tables.roles.score_guess import likely_score
from medeval_gui.tables.roles.truth import Truth
from medeval_gui.tables.roles.truth import well_known_pair as well_known_pair
from medeval_gui.tables.roles.truth_guess import is_plain_truth, likely_truth
from medeval_gui.tables.table import Table


def propose(table: Table, truth: str | None = None) -> tuple[str | None, str | None]:
    """Return a truth column and a score column, each `None` unless it is plain. A truth that is chosen stays."""
    samples = {sample.column: sample for sample in samples_of(table)}
    every = list(samples.values())
    calls_on = namesakes(every, table.source.name)
    calls = {column for columns in calls_on.values() for column in columns}
    chosen = samples.get(truth) if truth else _truth(table, [each for each in every if each.column not in calls])
    if chosen is None:
        score = likely_score(table, every, None)
        return truth, score.column if score else None
    score = likely_score(table, every, chosen)
    if score is None:
        own = (samples[column] for column in calls_on.get(chosen.column, ()))
        score = next((each for each in own if not is_recoding(table, each, chosen)), None)
    return chosen.column, score.column if score else None


def _truth(table: Table, samples: Sequence[Sample]) -> Sample | None:
    """Return the likely truth. One of several readers is none, and beside them a column needs a truth's name."""
    panels = reading_panels(table, samples)
    found = likely_truth(table, outside(panels, samples))
    return None if found and panels and not is_plain_truth(found) else found


def score_named_for(table: Table, truth: Truth | None) -> str | None:
    """Return the one column that is named for the one finding under evaluation."""
    if truth is None or truth.separator is None or len(truth.positive) != 1:
        return None
    fitting = [name for name in table.columns if name != truth.column and is_named_for(name, truth.positive[0])]
    return fitting[0] if len(fitting) == 1 else None


def as_score(name: str, sample: list[str]) -> int:
    """Return a column's merit as a score, for a list from which the user chooses."""
    texts = [text for text in set(sample) if not is_missing_number(fold(text))]
    values = [next(iter(found.values())) for found in map(readings, texts) if found]
    if is_clerical(name):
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
    if is_reader(name) and not is_clerical(name) and (len(keys) == 2 or well_known_pair(keys)):
        return 4 if well_known_pair(keys) else 3
    if TRUTH_WORDS.search(name) and not SCORE_WORDS.search(name):
        return 0
    return max(as_score(name, sample), bool(well_known_pair(keys)) and not is_clerical(name))


def as_graded_score(name: str, sample: list[str]) -> int:
    """Return a column's merit as a score, unless it is a yes-or-no call."""
    return as_score(name, sample) if len(set(sample) - {""}) > 2 else 0


def as_probabilities(name: str, sample: list[str]) -> int:
    """Return a column's merit as a score, if its numbers could be probabilities."""
    values = {number for text in set(sample) for number in readings(text).values()}
    return as_score(name, sample) if len(values) > 2 and min(values) >= 0 and max(values) <= 1 else 0
