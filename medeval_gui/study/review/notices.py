"""What a reader must know where a study no longer fits its sample, or its reviewers were not blind."""

from collections.abc import Iterator

import numpy as np

from medeval_gui.problems import Notice, Severity
from medeval_gui.study.review.blinding import telling_columns
from medeval_gui.study.review.frame import rows_kept
from medeval_gui.study.study import Basis
from medeval_gui.tables.cohort import Cohort
from medeval_gui.tables.table import ROW


def review_notices(basis: Basis, cohort: Cohort) -> Iterator[Notice]:
    table, recipe, review = basis.table, basis.recipe, basis.review
    if review is None:
        return
    then = rows_kept(table, review.design.filters, review.design.hidden_rows)
    widened = len(np.setdiff1d(rows_kept(table, recipe.filters, recipe.hidden_rows), then, assume_unique=True))
    grown = max(len(then) - sum(stratum.size for stratum in review.rounds[0]), 0)
    if widened + grown:
        yield Notice("added_after_draw", Severity.SERIOUS, {"count": widened + grown})
    if recipe.sampling != review.design.sampling:
        yield Notice("other_strata_than_drawn", Severity.SERIOUS)
    for score in cohort.scores:
        if telling := telling_columns(
            table, score.column, score.values, (review.id_column, *review.seen), by_name=False
        ):
            details = {"column": score.column, "names": [name or ROW for name in telling]}
            yield Notice("score_guessable", Severity.CAUTION, details)
