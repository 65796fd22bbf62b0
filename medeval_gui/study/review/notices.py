"""What a reader must know where a study no longer fits its sample, or its reviewers were not blind."""

from collections.abc import Iterator

import numpy as np

from medeval_gui.problems import Notice, Severity
from medeval_gui.study.review.blinding import Leak, leaks
from medeval_gui.study.review.columns import made_columns
from medeval_gui.study.review.review import Review
from medeval_gui.study.study import Basis
from medeval_gui.tables.cohort import Cohort
from medeval_gui.tables.roles.scores import ScoreColumn
from medeval_gui.tables.scope import rows_in_scope
from medeval_gui.tables.table import ROW, HiddenRows

ABOUT_BLINDING = ("reviewers_shown_score", "score_guessable")


def review_biases(basis: Basis, score: ScoreColumn) -> Iterator[Notice]:
    """Yield those that every verdict on this score rests on."""
    table, recipe = basis.table, basis.recipe
    if (review := _behind_the_truth(basis)) is None:
        return
    then = rows_in_scope(table, review.design.filters, review.design.hidden_rows or HiddenRows.INCLUDE)
    widened = len(np.setdiff1d(rows_in_scope(table, recipe.filters, recipe.hidden_rows), then, assume_unique=True))
    grown = max(len(then) - sum(stratum.size for stratum in review.rounds[0]), 0)
    if widened + grown:
        yield Notice("added_after_draw", Severity.SERIOUS, {"count": widened + grown})
    if recipe.sampling != review.design.sampling:
        yield Notice("other_strata_than_drawn", Severity.SERIOUS)
    if basis.truth and score.column in made_columns(review) and review.column in (basis.truth.column, score.column):
        yield Notice("truth_uses_score", Severity.SERIOUS, {"column": score.column})
    if names := _shown_with(Leak.HOLDS, basis, review, score):
        yield Notice("reviewers_shown_score", Severity.SERIOUS, {"column": score.column, "names": names})


def review_notices(basis: Basis, cohort: Cohort) -> Iterator[Notice]:
    """Yield the suspicions, which qualify no verdict."""
    if review := _behind_the_truth(basis):
        for score in cohort.scores:
            if names := _shown_with(Leak.FOLLOWS, basis, review, score):
                yield Notice("score_guessable", Severity.CAUTION, {"column": score.column, "names": names})


def _behind_the_truth(basis: Basis) -> Review | None:
    """Return the review whose settled answers, or one of whose reviewers' answers, are the truth."""
    review = basis.recipe.review
    return review if review and basis.truth and basis.truth.column in made_columns(review) else None


def _shown_with(leak: Leak, basis: Basis, review: Review, score: ScoreColumn) -> list[str]:
    found = leaks(basis.table, score.column, score.values, (review.id_column, *review.seen))
    return [name or ROW for name, own in found.items() if own is leak]
