"""What a reader must know where a study no longer fits the sample that was drawn for it."""

from collections.abc import Iterator

import numpy as np

from medeval_gui.problems import Notice, Severity
from medeval_gui.study.review.frame import rows_kept
from medeval_gui.study.study import Basis


def review_notices(basis: Basis) -> Iterator[Notice]:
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
