"""What a reader must know where only a sample of the cohort has a truth, whatever the model."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from medeval_gui.problems import Notice, Severity
from medeval_gui.results.conduct import Conduct, Verified
from medeval_gui.study.data_notices import severity_by_share
from medeval_gui.study.study import Basis
from medeval_gui.tables.cohort import Cohort
from medeval_gui.tables.reasons import Reason

FEW_IN_A_STRATUM = 10
_FEW_UNSOUGHT = 0.05
"""Of the cases with a truth. So few without one are gaps, and not the rest of a cohort."""


def weighting_doubts(basis: Basis, cohort: Cohort) -> Iterator[Notice]:
    """Yield the signs that the weights do not lead to the cohort. Every verdict rests on them."""
    sampling, design, verified = basis.recipe.sampling, cohort.design, basis.conduct.verified
    if design and design.seems_of_chances:
        yield Notice("weights_like_chances", Severity.SERIOUS)
    if design and (unanswered := cohort.cases_in(cohort.reasons == Reason.UNANSWERED)):
        severity = min(severity_by_share(unanswered, int(design.reviewed.sum())), Severity.CAUTION)
        yield Notice(
            "review_unfinished" if design.is_stratified else "weight_without_truth", severity, {"count": unanswered}
        )
    if sampling is None or sampling.weight or basis.review:
        return
    unsought = np.count_nonzero(cohort.in_use & (design.drawn_weight == 0)) if design else 0
    if unsought < _FEW_UNSOUGHT * cohort.cases_used and verified is not Verified.ALL:
        yield Notice("nothing_to_weight", Severity.SERIOUS)


def conduct_notices(conduct: Conduct, cohort: Cohort) -> Iterator[Notice]:
    """Yield one where the table contradicts an answer."""
    if conduct.verified is not Verified.ALL:
        return
    count = cohort.cases_in(cohort.reasons == Reason.NOT_SAMPLED)
    if count >= _FEW_UNSOUGHT * cohort.cases_used:
        yield Notice("not_all_verified", Severity.CAUTION, {"count": count})


def are_few(reviewed: ArrayLike, sizes: ArrayLike) -> NDArray[np.bool]:
    """Return, for each stratum, whether it has reviewed cases, but too few for more than a rough interval."""
    return np.greater(reviewed, 0) & np.less(reviewed, np.minimum(np.divide(sizes, 2), FEW_IN_A_STRATUM))


def design_notices(cohort: Cohort) -> Iterator[Notice]:
    if (design := cohort.design) is None:
        return
    if strata := cohort.strata:
        sparse = are_few(design.reviewed, design.sizes)
        empty = (design.reviewed == 0) & (np.bincount(design.stratum, cohort.in_use) > 0)
        for code, severity, which in (
            ("stratum_unreviewed", Severity.SERIOUS, empty),
            ("few_in_stratum", Severity.CAUTION, sparse),
        ):
            if which.any():
                labels = [strata.labels[place] for place in np.flatnonzero(which)]
                yield Notice(code, severity, {"strata": (strata.columns, labels), "count": int(design.sizes @ which)})
    elif design.unreached is not None:
        yield Notice("beyond_the_weights", Severity.SERIOUS, {"count": int(design.sizes[design.unreached])})
    elif (cohort.reasons == Reason.NOT_SAMPLED).any() and not design.has_all_cases:
        sizes = {"total": round(float(design.drawn_weight.sum())), "count": len(design.weight)}
        yield Notice("weights_differ_from_rows", Severity.CAUTION, sizes)
    elif design.scaled_by > 1 and not design.seems_of_chances:
        yield Notice("weights_rescaled", Severity.NOTE)
