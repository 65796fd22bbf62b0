"""A few hundred cells of each column, from which its role is guessed."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from medeval_gui.problems import Progress
from medeval_gui.stats.ranking import Floats
from medeval_gui.tables.cells.keys import by_value, category_key
from medeval_gui.tables.cells.numbers import readings
from medeval_gui.tables.cells.spelling import is_missing, is_missing_number
from medeval_gui.tables.roles.column_names import name_words
from medeval_gui.tables.roles.truth import known_class, well_known_pair
from medeval_gui.tables.table import Table

FIRST_ROWS = 20
"""A sample begins with so many rows in a run."""
_SAMPLE = 300
_FEW_GRADES = 10
PLAIN_DECIMAL = re.compile(r"-?[0-9]{1,15}\.[0-9]*[1-9]")
"""One that is its own key and needs no parser, as nearly all are in a table of a thousand image features."""
_LONGEST = 400
"""The start of a report is enough to tell that it is one."""


@dataclass(frozen=True, eq=False, repr=False)
class Sample:
    column: str
    texts: list[str]
    labelled: list[str]
    """With SPSS's words in place of its codes."""

    @cached_property
    def name(self) -> str:
        return name_words(self.column)

    @cached_property
    def row_keys(self) -> list[str]:
        """Each row's value, empty where it is missing."""
        return keys_of([text[:_LONGEST] for text in self.labelled])

    @cached_property
    def keys(self) -> set[str]:
        return set(self.row_keys) - {""}

    @cached_property
    def row_numbers(self) -> Floats:
        """Each row's number, or NaN."""
        found = {text: number_in(text[:_LONGEST]) for text in set(self.texts)}
        return np.array([found[text] for text in self.texts])

    @cached_property
    def numbers(self) -> Floats:
        """The distinct numbers from the lowest, or none where most values are words."""
        unread = {
            text for text, number in zip(self.texts, self.row_numbers.tolist(), strict=True) if math.isnan(number)
        }
        words = [text for text in unread if not is_missing_number(category_key(text[:_LONGEST]))]
        numbers = np.unique(self.row_numbers[~np.isnan(self.row_numbers)])
        return numbers if len(numbers) > len(words) else numbers[:0]

    @cached_property
    def is_fractional(self) -> bool:
        return bool((self.numbers % 1).any())

    @property
    def is_graded(self) -> bool:
        """Whether it holds numbers that are more than a yes or no."""
        return self.is_fractional or len(self.numbers) > 2 or bool((self.numbers > 2).any())

    @property
    def is_fine(self) -> bool:
        """Whether its numbers are finer than a reader's grades."""
        return self.is_fractional or len(self.numbers) > _FEW_GRADES

    @property
    def is_probability(self) -> bool:
        return self.is_fractional and bool(self.numbers[0] >= 0 and self.numbers[-1] <= 1)

    @cached_property
    def is_pair(self) -> bool:
        """Whether it holds nothing but a well-known pair, such as 1 and 0."""
        return well_known_pair(self.keys) is not None

    @property
    def has_class_word(self) -> bool:
        """Whether some value is a word for diseased or healthy."""
        return any(known_class(key) is not None for key in self.keys)


def sampled(table: Table) -> dict[str, list[str]]:
    """Return, by column, the cells of the first rows and of rows at even steps."""
    return {sample.column: sample.texts for sample in samples_of(table)}


def samples_of(table: Table) -> list[Sample]:
    """Return one for each column, in their order."""
    return list(table.cache.get(_samples, table))


def _samples(table: Table, _progress: Progress) -> list[Sample]:
    step = max(len(table) // _SAMPLE, 1)
    rows = sorted({*range(min(len(table), FIRST_ROWS)), *range(0, len(table), step)} - set(table.not_cases))
    cells = {name: column[rows].tolist() for name, column in table.columns.items()}
    return [
        Sample(name, texts, [table.label(name, text) for text in texts] if name in table.value_labels else texts)
        for name, texts in cells.items()
    ]


def keys_of(texts: Sequence[str]) -> list[str]:
    """Return the key of each text, and an empty one where it is missing."""
    keys = {text: text if PLAIN_DECIMAL.fullmatch(text) else category_key(text) for text in set(texts)}
    return ["" if is_missing(keys[text]) else keys[text] for text in texts]


def number_in(text: str) -> float:
    """Return its first reading as a number, or NaN."""
    return float(text) if PLAIN_DECIMAL.fullmatch(text) else next(iter(readings(text).values()), math.nan)


def is_recoding(table: Table, copy: Sample, original: Sample) -> bool:
    """Return whether one column only spells the values of the other in another way, in every row."""
    both = [pair for pair in zip(original.row_keys, copy.row_keys, strict=True) if all(pair)]
    if len(set(both)) > len(dict(both)) or len(both) < 2 * len(set(both)) or copy.is_fractional:
        return False
    first, second = (by_value(table.columns[each.column]).codes_of_filled() for each in (original, copy))
    filled = (first >= 0) & (second >= 0)
    filled[list(table.not_cases)] = False
    first, second = first[filled], second[filled]
    if not len(first) or (second == second[0]).all():
        return False
    spelling = np.zeros(first.max() + 1, np.int64)
    spelling[first] = second
    return bool((spelling[first] == second).all())
