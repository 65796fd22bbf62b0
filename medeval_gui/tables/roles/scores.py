"""A score column as numbers, whether it holds numbers, ordered grades or a reader's calls."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from medeval_gui.problems import Problem
from medeval_gui.stats.ranking import Floats, Integers
from medeval_gui.tables.cells.categories import Categories, Category, categories, category_key
from medeval_gui.tables.cells.column import Cells
from medeval_gui.tables.cells.grades import MAY_BE_LOWEST
from medeval_gui.tables.cells.numbers import DecimalMark, Numbers, read_numbers, readings
from medeval_gui.tables.cells.rare_values import may_be_quoted
from medeval_gui.tables.cells.spelling import fold, is_missing, is_missing_number
from medeval_gui.tables.cells.titres import TitreNames
from medeval_gui.tables.cells.wrappers import wrapped_numbers
from medeval_gui.tables.roles.truth import well_known_pair
from medeval_gui.tables.table import Table

MOST_LEVELS = 100
_SAMPLE = 200
_DASH = r"^[\s　]*[-－−–—][\s　]*$"


@dataclass(frozen=True)
class Score:
    """A column, and the answers to what was unclear about it."""

    column: str
    decimal_mark: DecimalMark | None = None
    text_is_missing: bool = False
    """Text that is no number, or is in none of the levels, means no result."""
    levels: tuple[tuple[str, ...], ...] = ()
    """For text: the values of each rank, from the lowest. Calls are two levels, negative and positive."""
    no_result: tuple[str, ...] = ()
    """Values that are in no level on purpose."""
    bare_numbers_only: bool = False
    """As in an older study, which could not read such as `3 mg` or `[0.9]`."""


@dataclass(frozen=True, eq=False, repr=False)
class ScoreColumn:
    column: str
    values: Floats
    """For every row of the table; NaN where there is none or the row is left out. Levels count from 1."""
    text_rows: Integers
    limits: Mapping[float, str]
    levels: tuple[str, ...]
    unit: str = ""
    """The one that its cells name."""
    second_of_two: bool = False
    """Its cells hold the probabilities of two classes."""


def read_score(table: Table, score: Score, rows: Integers) -> ScoreColumn:
    column = table.find(score.column)

    def chosen(cells: Cells) -> Cells:
        return cells if len(rows) == len(table) else cells[rows]

    def of_all_rows(own: Floats) -> Floats:
        if len(rows) == len(table):
            return own
        values = np.full(len(table), np.nan)
        values[rows] = own
        return values

    levels = score.levels
    if not levels:
        cells = chosen(table.columns[column])
        sample = slice(None, None, len(cells) // _SAMPLE + 1)
        if _are_mostly_lists(cells[sample]):  # told at once, where reading them all would take long
            _refuse_lists(table, column, rows[sample])
        numbers = read_numbers(cells, column, score.decimal_mark, bare_only=score.bare_numbers_only)
        if numbers.second_of_two or np.isnan(numbers.values).all():
            _refuse_lists(table, column, rows[numbers.text_rows])
        if not np.isnan(numbers.values).all():
            dashes = _dashes_among_grades(cells, numbers)
            texts = np.union1d(numbers.text_rows, dashes) if len(dashes) else numbers.text_rows
            if len(texts) and not score.text_is_missing:
                words, row = categories(cells[texts]).values, table.row_name(rows[texts[0]])
                raise Problem("score_has_text", column=column, values=words, row=row)
            values = of_all_rows(numbers.values)
            return ScoreColumn(column, values, rows[texts], numbers.limits, (), numbers.unit, numbers.second_of_two)
    found = categories(chosen(table.labelled(column)))
    levels = levels or _well_known_calls(column, found)
    ranks = {
        category_key(table.typed_label(column, text)): rank for rank, level in enumerate(levels, 1) for text in level
    }
    if len(ranks) < sum(map(len, levels)):
        raise Problem("score_value_twice", column=column)
    unranked = [value.key not in ranks and not is_missing_number(value.key) for value in found.values]
    set_aside = set(map(category_key, score.no_result))
    unplaced = [value for value in itertools.compress(found.values, unranked) if value.key not in set_aside]
    doubtful = [value for value in found.values if value.key in MAY_BE_LOWEST - set_aside - set(ranks)]
    if (unplaced or doubtful) and not score.text_is_missing:
        raise Problem("score_value_unplaced", column=column, values=doubtful + unplaced)
    # A level may be absent, but not while a value that might be it, misspelt, goes without a rank.
    in_whole_column = found if len(rows) == len(table) or not unplaced else categories(table.labelled(column))
    keys = {value.key for value in in_whole_column.values}
    absent = [text for level in levels for text in level if category_key(table.typed_label(column, text)) not in keys]
    if absent and unplaced:
        raise Problem("value_not_found", column=column, value=absent[0], values=found.values)
    if not any(value.key in ranks for value in found.values):
        raise Problem("score_without_numbers", column=column)
    values = of_all_rows(np.array([ranks.get(value.key, np.nan) for value in found.values], np.float64)[found.codes])
    names = _level_names([[table.typed_label(column, text) for text in level] for level in levels], found)
    return ScoreColumn(column, values, rows[np.array(unranked)[found.codes]], {}, names)


def _are_mostly_lists(cells: Cells) -> bool:
    return 2 * sum(len(wrapped_numbers(fold(text))) > 1 for text in cells) > len(cells)


def _refuse_lists(table: Table, column: str, rows: Integers) -> None:
    """Refuse the first list of numbers that is not the probabilities of two classes."""
    cells = table.columns[column][rows]
    for at in np.flatnonzero(cells.containing("[")):
        numbers = wrapped_numbers(fold(cells[at]))
        if len(numbers) > 1 and np.isfinite(numbers).any() and not readings(cells[at]):
            code = "score_pair_unclear" if len(numbers) == 2 else "score_is_list"
            raise Problem(code, column=column, text=cells[at].strip(), count=len(numbers), row=table.row_name(rows[at]))


def _dashes_among_grades(cells: Cells, numbers: Numbers) -> Integers:
    """Return the rows of dashes beside titres or grades such as `+2`, where they may mean negative, not absent."""
    empty = np.flatnonzero(np.isnan(numbers.values))
    dashes = empty[cells[empty].matching(_DASH)]
    if len(dashes) and (isinstance(numbers.limits, TitreNames) or cells.matching(r"^\s*\+[1-4]\s*$").any()):
        return dashes
    return dashes[:0]


def _level_names(levels: list[list[str]], found: Categories) -> tuple[str, ...]:
    """Return each level's values as one name, without any note that was ranked among them."""
    counts, names = {value.key: value.count for value in found.values}, []
    for rank, level in enumerate(levels, 1):
        values = [Category(key := category_key(text), text, counts.get(key, 0)) for text in level]
        quoted = [value.label for value in values if may_be_quoted(value, expected=True)]
        if len(quoted) < len(values):
            quoted.append("…" if quoted else f"#{rank}")
        names.append(" / ".join(quoted))
    return tuple(names)


def _well_known_calls(column: str, found: Categories) -> tuple[tuple[str, ...], ...]:
    labels = {value.key: value.label for value in found.values if not is_missing(value.key)}
    if pair := well_known_pair(set(labels)):
        return tuple((labels.get(key, key),) for key in reversed(pair))
    if 1 < len(labels) <= MOST_LEVELS:
        raise Problem("score_is_text", column=column, values=[value for value in found.values if value.key in labels])
    raise Problem("score_without_numbers", column=column)
