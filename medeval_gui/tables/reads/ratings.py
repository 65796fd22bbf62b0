"""Several readers' columns as numbers on one scale, and the model's own."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from medeval_gui.problems import Problem
from medeval_gui.stats.ranking import Integers
from medeval_gui.tables.cells.keys import category_key
from medeval_gui.tables.cells.spelling import is_missing
from medeval_gui.tables.roles.scores import Score, ScoreColumn, read_score
from medeval_gui.tables.table import Table


def read_ratings(table: Table, columns: Sequence[str], scale: Score, rows: Integers) -> list[ScoreColumn]:
    """Return each column. Calls that some wrote as 0 and 1 count with those that others wrote as words."""

    def is_filled(name: str) -> bool:
        return not all(is_missing(category_key(text)) for text in table.columns[name][rows].distinct[1])

    filled = list(filter(is_filled, columns)) if len(columns) > 1 else ()
    read = {name: read_score(table, replace(scale, column=name), rows) for name in filled or columns}
    worded = next((each for each in read.values() if each.levels), None)
    for name, own in read.items():
        if worded and not own.levels:
            if not np.isin(own.values[~np.isnan(own.values)], (0, 1)).all():
                raise Problem("ratings_mixed", column=name, text=worded.column)
            read[name] = replace(own, values=own.values + 1, levels=worded.levels)
    units = {each.unit: each.column for each in read.values() if each.unit}
    if len(units) > 1:
        raise Problem("ratings_mixed", **dict(zip(("column", "text"), units.values(), strict=False)))
    empty = replace(next(iter(read.values())), values=np.full(len(table), np.nan), text_rows=rows[:0])
    return [read.get(name) or replace(empty, column=name) for name in columns]


def shared_scale(columns: Sequence[ScoreColumn]) -> ScoreColumn:
    """Return the first column, with the limits such as `<1` that any of them has."""
    return replace(columns[0], limits={value: text for each in columns for value, text in each.limits.items()})


def read_model(table: Table, column: str, scale: Score, rows: Integers) -> ScoreColumn:
    """Return the model's numbers or calls. Other words are on the readers' scale, if that is ranked."""
    try:
        return read_score(table, Score(column, scale.decimal_mark, scale.text_is_missing), rows)
    except Problem as problem:
        if not (scale.levels and problem.code in ("score_is_text", "score_has_text")):
            raise
    return read_score(table, replace(scale, column=column), rows)
