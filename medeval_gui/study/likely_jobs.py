"""What the shape of a table says that it could also be used for."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from medeval_gui.problems import Progress
from medeval_gui.study.question import MOST_MODELS, Finding, Model
from medeval_gui.study.step_notices import all_steps
from medeval_gui.study.study import Study
from medeval_gui.tables.roles.pairs import Pairs, propose_pairs
from medeval_gui.tables.roles.patients import holds_ids
from medeval_gui.tables.roles.proposal import Merit, as_score_or_call, likely_columns
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.table import Table

_CLEARLY = 4
"""The merit of a column whose name and values both say that it is a score or a call."""


class Shape(NamedTuple):
    pairs: Pairs
    """The findings that have a score by name, at a quick look."""
    scores: list[str]
    """The columns that are clearly scores or a reader's calls of one finding."""


def shape_of(study: Study) -> Shape:
    """Return that of its table, without the columns of a review."""
    table = study.tables[0]
    return table.cache.get(_shape, table)


def _shape(table: Table, _progress: Progress) -> Shape:
    """A column that a step made something of is no score, nor is one of a spread, which is mostly another finding's."""
    used = {column for step in table.steps if step.names_made() for column in step.columns()}
    spread = (outcome.made for step, outcome in all_steps(table.steps, table.outcomes) if step.kind == "spread")
    others = used.union(*spread)
    scores = [name for name in likely_columns(table, as_score_or_call, _CLEARLY) if name not in others]
    return Shape(propose_pairs(table, None, quick=True).pairs, scores)


def unused_scores(study: Study) -> list[str]:
    """Return the columns that are clearly scores, and have no role yet."""
    taken = set(study.columns())
    return [name for name in shape_of(study).scores if name not in taken]


def offered_columns(table: Table, merit: Merit, taken: Container[str]) -> list[str]:
    """Return those to offer for a role: they have its merit, and are neither taken nor ids."""
    return [name for name in likely_columns(table, merit) if name not in taken and not holds_ids(table, name)]


def with_rivals(finding: Finding, columns: Iterable[str]) -> tuple[Model, ...]:
    """Return its models and, as far as there is room, one for each of these columns."""
    return (*finding.models, *(Model(Score(name)) for name in columns))[:MOST_MODELS]
