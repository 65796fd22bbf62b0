"""Noticing that a table holds several readers' verdicts in place of a truth."""

import itertools
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from medeval_gui.tables.roles.column_names import (
    ADJUDICATOR_WORDS,
    CONSENSUS_WORDS,
    DISEASE_WORDS,
    READER_WORDS,
    Claim,
    Words,
    any_of,
    claim_of,
    is_clerical,
    is_reader,
)
from medeval_gui.tables.roles.namesakes import namesakes
from medeval_gui.tables.roles.samples import Sample, keys_of, samples_of
from medeval_gui.tables.roles.truth_guess import is_plain_truth
from medeval_gui.tables.table import OF_THE_STACK, Table

_MOST_VERDICTS = 12
_ROWS = 5_000
"""Enough to hold some disagreements where they are rare."""
_NUMBERED = Words(
    rf"(?:{READER_WORDS.pattern})[ .#-]?(?:\d+|[a-z](?![a-z])|[甲乙丙丁一二三四五])"
    rf"|(?:first|second|third|1st|2nd|3rd|第[一二三四五\d]位?|[甲乙丙丁]|(?<![a-z])[a-z]) ?(?:{READER_WORDS.pattern})"
)
_BY_SURNAME = re.compile(r"(?<![a-z])(?:dr|doctor|rad|reader)[ .]+[a-z]+")
_IN_CHARGE = any_of("attending referring ordering requesting", "[開开][單单] 申[請请] [轉转]介")


@dataclass(frozen=True)
class Panel:
    readers: tuple[str, ...]
    adjudicator: str | None


def likely_panel(table: Table) -> Panel | None:
    """Return the readers who gave verdicts on the same thing, unless the table has a truth besides."""
    samples = samples_of(table)
    joined = namesakes(samples, table.source.name)
    samples = joined.without_calls(samples)
    panels = reading_panels(table, samples) + [Panel(readers, None) for readers in joined.readers]
    if not panels or any(map(is_plain_truth, outside(panels, samples))):
        return None
    return max(panels, key=lambda panel: len(panel.readers))


def reading_panels(table: Table, samples: Sequence[Sample]) -> list[Panel]:
    """Return a panel for each thing on which several readers gave verdicts, whether or not there is a truth."""
    by_subject: dict[str, list[Sample]] = {}
    for sample in filter(_is_a_reading, samples):
        by_subject.setdefault(_subject(sample.name), []).append(sample)
    groups = (_sharing_values(readers) for readers in by_subject.values())
    return [_with_adjudicator(table, readers, samples) for readers in groups if len(readers) > 1]


def outside(panels: Sequence[Panel], samples: Sequence[Sample]) -> list[Sample]:
    """Return the columns that belong to none of the panels."""
    members = {column for panel in panels for column in (*panel.readers, panel.adjudicator)}
    return [sample for sample in samples if sample.column not in members]


def _is_a_reading(sample: Sample) -> bool:
    name = sample.name
    if not is_reader(name) or is_clerical(name) or _IN_CHARGE.search(name) or ADJUDICATOR_WORDS.search(name):
        return False
    is_truth = CONSENSUS_WORDS.search(name) or (claim_of(name) is Claim.REFERENCE and not _NUMBERED.search(name))
    return not is_truth and 0 < len(sample.keys) <= _MOST_VERDICTS and not sample.is_fractional


def _subject(name: str) -> str:
    """Return what was read: `nodule` of `reader2 nodule`, and nothing of `王醫師`."""
    diseases = "".join(disease[0] for disease in DISEASE_WORDS.finditer(name))
    if who := _NUMBERED.search(name) or (None if diseases else _BY_SURNAME.search(name)):
        rest = name[: who.start()] + name[who.end() :]
    else:
        rest = diseases or name[list(READER_WORDS.finditer(name))[-1].end() :]
    return re.sub(r"\W", "", READER_WORDS.sub("", rest))


def _sharing_values(readers: Sequence[Sample]) -> list[Sample]:
    """Return those whose values are mostly also another's. Columns of doctors' names share values, but do not agree."""
    uses = Counter(key for reader in readers for key in reader.keys)

    def shares(reader: Sample) -> bool:
        given = [key for key in reader.row_keys if key]
        return 2 * sum(uses[key] > 1 for key in given) > len(given)

    sharing = list(filter(shares, readers))
    if all(reader.has_class_word or len(reader.numbers) for reader in sharing):
        return sharing
    return sharing if any(itertools.starmap(_mostly_agree, itertools.pairwise(sharing))) else []


def _mostly_agree(first: Sample, second: Sample) -> bool:
    both = [pair for pair in zip(first.row_keys, second.row_keys, strict=True) if all(pair)]
    return 2 * sum(one == other for one, other in both) > len(both)


def _with_adjudicator(table: Table, readers: Sequence[Sample], samples: Sequence[Sample]) -> Panel:
    """Return the panel. Its adjudicator has that name, or is filled mainly where the others disagree."""
    columns = [reader.column for reader in readers]
    verdicts = set().union(*(reader.keys for reader in readers))
    alike = [
        sample
        for sample in samples
        if 2 * len(sample.keys & verdicts) >= len(sample.keys) and sample.column not in OF_THE_STACK
    ]
    named = [sample for sample in alike if ADJUDICATOR_WORDS.search(sample.name) and not is_clerical(sample.name)]
    subject = _subject(readers[0].name)
    if len(named) > 1:
        named = [sample for sample in named if subject in re.sub(r"\W", "", sample.name)]
    if named:
        return Panel(tuple(columns), named[0].column)
    sparse = [sample.column for sample in alike if "" in sample.row_keys and not is_clerical(sample.name)]
    rows = np.linspace(0, len(table) - 1, min(len(table), _ROWS)).round().astype(np.int64)
    read = {column: _verdicts(table, column, rows) for column in columns} if sparse else {}
    for column in sparse:
        others = [each for each in columns if each != column]
        disputed = np.array([len(set(row) - {""}) > 1 for row in zip(*(read[each] for each in others), strict=True)])
        filled = np.array([key in verdicts for key in _verdicts(table, column, rows)])
        settled = int((filled & disputed).sum())
        if 2 * settled > max(filled.sum(), disputed.sum()) and 2 * (filled & ~disputed).sum() < (~disputed).sum():
            return Panel(tuple(others), column)
    return Panel(tuple(columns), None)


def _verdicts(table: Table, column: str, rows: np.typing.NDArray[np.int64]) -> list[str]:
    codes, texts = table.columns[column][rows].distinct
    keys = keys_of([table.label(column, text) for text in texts])
    return [keys[code] for code in codes.tolist()]
