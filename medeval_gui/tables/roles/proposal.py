"""A first guess at the truth and score columns, from their names and the kind of their values.

How well a score predicts the truth is never looked at: that would pick the most flattering one.
"""

import math
from collections.abc import Callable, Sequence

from medeval_gui.problems import Progress
from medeval_gui.tables.cells.categories import category_key
from medeval_gui.tables.cells.numbers import readings
from medeval_gui.tables.cells.spelling import fold, is_missing_number
from medeval_gui.tables.roles.class_scores import LogitPair, logit_pair
from medeval_gui.tables.roles.column_names import CONSENSUS_WORDS, SCORE_WORDS, TRUTH_WORDS, is_clerical, is_reader
from medeval_gui.tables.roles.column_names import is_named_for as is_named_for
from medeval_gui.tables.roles.column_names import name_words as name_words
from medeval_gui.tables.roles.confidence import CallWithConfidence, call_with_confidence
from medeval_gui.tables.roles.namesakes import namesakes
from medeval_gui.tables.roles.readers import outside, reading_panels
from medeval_gui.tables.roles.samples import PLAIN_DECIMAL, Sample, is_recoding, keys_of, number_in, samples_of
from medeval_gui.tables.roles.score_guess import plain_score, ranked_scores, usable_scores
from medeval_gui.tables.roles.truth import Truth, well_known_pair
from medeval_gui.tables.roles.truth_guess import is_plain_truth, likely_truth, truths_to_offer
from medeval_gui.tables.table import Table


def propose(table: Table, truth: str | None = None) -> tuple[str | None, str | None]:
    """Return a truth column and a score column, each `None` unless it is plain. A truth that is chosen stays."""
    samples = samples_of(table)
    chosen = _named(samples, truth) if truth else _truth(table, samples)
    own = _namesakes_of(table, samples, chosen)
    score = plain_score(_usable(table, samples, chosen), samples, chosen) or (own[0] if len(own) == 1 else None)
    return chosen.column if chosen else truth, score.column if score else None


def likely_scores(table: Table, truth: str | None) -> list[str]:
    """Return the columns to offer as the score for this truth column, the likeliest first."""
    samples = samples_of(table)
    chosen = _named(samples, truth)
    usable = _usable(table, samples, chosen)
    plain = plain_score(usable, samples, chosen)
    ranked = (plain, *_namesakes_of(table, samples, chosen), *ranked_scores(usable, samples, chosen))
    return list(dict.fromkeys(sample.column for sample in ranked if sample))


def possible_truths(table: Table) -> list[str]:
    """Return the columns to offer as the truth, the likeliest first. One of a panel of readers is none."""
    samples = samples_of(table)
    return truths_to_offer(outside(reading_panels(table, samples), samples))


def likely_logits(table: Table, truth: str | None) -> LogitPair | None:
    """Return a model's two raw outputs, whose difference is its score."""
    samples = samples_of(table)
    chosen = _named(samples, truth)
    return logit_pair([each for each in usable_scores(table, samples, chosen) if each.is_graded], chosen)


def likely_confidence(table: Table, truth: str | None) -> CallWithConfidence | None:
    """Return a model's call of two classes and its confidence in that call, which together give its score."""
    samples = samples_of(table)
    return call_with_confidence(samples, _named(samples, truth))


def _named(samples: Sequence[Sample], column: str | None) -> Sample | None:
    return next((sample for sample in samples if sample.column == column), None)


def _namesakes_of(table: Table, samples: Sequence[Sample], truth: Sample | None) -> list[Sample]:
    """Return the columns that had the truth's name in other files, but for its copies."""
    if truth is None:
        return []
    columns = namesakes(samples, table.source.name).calls_on.get(truth.column, ())
    return [sample for sample in samples if sample.column in columns and not is_recoding(table, sample, truth)]


def _usable(table: Table, samples: Sequence[Sample], truth: Sample | None) -> list[Sample]:
    """Return the columns that could be its score. The readers of a consensus, who made it, cannot."""
    if truth is None or CONSENSUS_WORDS.search(truth.name):
        samples = outside(reading_panels(table, samples), samples)
    return usable_scores(table, samples, truth)


def _truth(table: Table, samples: Sequence[Sample]) -> Sample | None:
    """Return the likely truth. One of several readers is none, and beside them a column needs a truth's name."""
    joined = namesakes(samples, table.source.name)
    samples = joined.without_calls(samples)
    panels = reading_panels(table, samples)
    found = likely_truth(table, outside(panels, samples))
    return None if found and (panels or joined.unsettled) and not is_plain_truth(found) else found


def score_named_for(table: Table, truth: Truth | None) -> str | None:
    """Return the one column that is named for the one finding under evaluation."""
    if truth is None or truth.separator is None or len(truth.positive) != 1:
        return None
    fitting = [name for name in table.columns if name != truth.column and is_named_for(name, truth.positive[0])]
    return fitting[0] if len(fitting) == 1 else None


def as_score(name: str, sample: list[str]) -> int:
    """Return a column's merit as a score, for a list from which the user chooses."""
    if is_clerical(name):
        return 0
    texts = [text for text in set(sample) if PLAIN_DECIMAL.fullmatch(text) or not is_missing_number(fold(text))]
    values = [value for value in map(number_in, texts) if not math.isnan(value)]
    if 2 * len(values) <= len(texts):  # text serves only as a model's positive or negative call
        return bool(SCORE_WORDS.search(name) and well_known_pair(set(map(category_key, texts))))
    fractional = not all(value.is_integer() for value in values)
    probability = fractional and min(values) >= 0 and max(values) <= 1
    return 1 + 4 * bool(SCORE_WORDS.search(name)) + fractional + 2 * probability


Merit = Callable[[str, list[str]], int]
"""How well a column fits a role, by its name and a sample of its cells: 0 if it does not."""


def likely_columns(table: Table, merit: Merit, least: int = 1) -> list[str]:
    """Return the columns whose words and sampled cells have at least so much of this merit, the likeliest first."""
    merits = table.cache.get(_merits, table, merit)
    return sorted((name for name in merits if merits[name] >= least), key=lambda name: -merits[name])


def _merits(table: Table, merit: Merit, _progress: Progress) -> dict[str, int]:
    return {sample.column: merit(sample.name, sample.labelled) for sample in samples_of(table)}


def as_score_or_call(name: str, sample: list[str]) -> int:
    """Return a column's merit as a second opinion: a score, or a reader's calls, but no other finding's truth."""
    if is_clerical(name):
        return 0
    keys = set(keys_of(sample)) - {""}
    if is_reader(name) and (len(keys) == 2 or well_known_pair(keys)):
        return 4 if well_known_pair(keys) else 3
    if TRUTH_WORDS.search(name) and not SCORE_WORDS.search(name):
        return 0
    return max(as_score(name, sample), bool(well_known_pair(keys)))


def as_graded_score(name: str, sample: list[str]) -> int:
    """Return a column's merit as a score, unless it is a yes-or-no call."""
    return as_score(name, sample) if len(set(sample) - {""}) > 2 else 0


def as_probabilities(name: str, sample: list[str]) -> int:
    """Return a column's merit as a score, if its numbers could be probabilities."""
    values = {number for text in set(sample) for number in readings(text).values()}
    return as_score(name, sample) if len(values) > 2 and min(values) >= 0 and max(values) <= 1 else 0
