"""Reads whose cases are not simply the table's: a row that counts several, or one case for each patient."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from medeval_gui.problems import Problem
from medeval_gui.stats.ranking import Floats, Integers, Rule
from medeval_gui.tables.reads.reads import MOST_PLACES, Reads
from medeval_gui.tables.roles.patients import PerPatient, any_row, pooled


def counted(reads: Reads, counts: Integers) -> Reads:
    """Return the reads with each case as often as its row counts it."""
    repeats = counts[reads.rows]
    if reads.ratings[..., 0].size * int(repeats.sum()) > MOST_PLACES:
        raise Problem("too_many_reads", limit=MOST_PLACES)
    return reads.with_cases(np.repeat(np.arange(len(repeats)), repeats))


def one_case_each(reads: Reads, how: PerPatient, rule: Rule, model_rule: Rule) -> Reads:
    """Return each patient's first or last case, or one that pools them and is diseased if any is."""
    if (patient := reads.patient) is None:
        return reads
    if how is PerPatient.MEAN and (reads.scale.levels or reads.scale.limits):
        raise Problem("mean_of_words", column=reads.scale.column)
    order = np.arange(len(patient))[:: 1 if how is PerPatient.LAST else -1]
    kept = np.zeros(patient.max() + 1, np.int64)
    kept[patient[order]] = order
    chosen = reads.with_cases(kept)
    if not how.pools_rows:
        return _without_the_idle(chosen)

    def of_patients(values: Floats | None, rule: Rule) -> Floats | None:
        if values is None:
            return None
        return np.apply_along_axis(
            lambda own: pooled(patient, own, how, high_is_positive=rule.high_is_positive), -1, values
        )

    ratings = of_patients(reads.ratings, rule)
    assert ratings is not None
    model, by_case = (of_patients(each, model_rule) for each in (reads.model, reads.model_by_case))
    diseased = any_row(patient, reads.diseased)
    return replace(chosen, ratings=ratings, diseased=diseased, times=None, model=model, model_by_case=by_case)


def _without_the_idle(reads: Reads) -> Reads:
    """Return it without the arms and readers that have no read left."""
    is_read = ~np.isnan(reads.ratings)
    arms, readers = (np.asarray(is_read.any(axis=others)) for others in ((1, 2), (0, 2)))

    def of(names: tuple[str, ...], kept: NDArray[np.bool]) -> tuple[str, ...]:
        return tuple(name for name, is_kept in zip(names, kept, strict=False) if is_kept)

    times, model = (None if each is None else each[arms][:, readers] for each in (reads.times, reads.model))
    kept = replace(reads, ratings=reads.ratings[arms][:, readers], times=times, model=model)
    return replace(
        kept, arms=of(reads.arms, arms), readers=of(reads.readers, readers), groups=of(reads.groups, readers)
    )
