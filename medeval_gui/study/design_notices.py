"""What a reader must know where only a sample of the cohort has a truth, whatever the model."""

from collections.abc import Iterator

import numpy as np

from medeval_gui.problems import Notice, Severity
from medeval_gui.study.data_notices import severity_by_share
from medeval_gui.tables.cohort import Cohort
from medeval_gui.tables.reasons import Reason

FEW_IN_A_STRATUM = 10


def design_notices(cohort: Cohort) -> Iterator[Notice]:
    if (design := cohort.design) is None:
        return
    reviewed = int(design.reviewed.sum())
    if strata := cohort.strata:
        sparse = (design.reviewed > 0) & (design.reviewed < np.minimum(design.sizes / 2, FEW_IN_A_STRATUM))
        empty = (design.reviewed == 0) & (np.bincount(design.stratum, cohort.in_use) > 0)
        for code, severity, which in (
            ("stratum_unreviewed", Severity.SERIOUS, empty),
            ("few_in_stratum", Severity.CAUTION, sparse),
        ):
            if which.any():
                labels = [strata.labels[place] for place in np.flatnonzero(which)]
                yield Notice(code, severity, {"strata": (strata.columns, labels), "count": int(design.sizes @ which)})
    elif (cohort.reasons == Reason.NOT_SAMPLED).any() and not design.has_all_cases:
        sizes = {"total": round(float(design.drawn_weight.sum())), "count": len(design.weight)}
        yield Notice("weights_differ_from_rows", Severity.CAUTION, sizes)
    if unanswered := cohort.cases_in(cohort.reasons == Reason.UNANSWERED):
        severity = min(severity_by_share(unanswered, reviewed), Severity.CAUTION)
        code = "review_unfinished" if design.is_stratified else "weight_without_truth"
        yield Notice(code, severity, {"count": unanswered})
