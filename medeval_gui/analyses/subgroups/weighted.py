"""Whether a measure differs between subgroups, where only a weighted sample has a truth."""

from collections.abc import Sequence

import numpy as np

from medeval_gui.results.result import ModelResult
from medeval_gui.results.split import Split
from medeval_gui.results.weighted_pulls import errors_and_correlations, weighted_pulls
from medeval_gui.stats import homogeneity
from medeval_gui.stats.estimate import normal_quantile
from medeval_gui.stats.homogeneity import GroupTest


def weighted_test(groups: Split, results: Sequence[ModelResult], overall: ModelResult, measure: str) -> GroupTest:
    """Return the test. Groups share the reviewed cases of each stratum, so their estimates correlate.

    Even a group of a few cases is tested, since its limits allow for that.
    """
    side = {"sensitivity": 0, "specificity": 1}.get(measure)
    sizes = [min(each.class_sizes) if side is None else each.class_sizes[side] for each in groups.scored]
    estimates = [each.measures[measure] for each in results]
    tested = [place for place, size in enumerate(sizes) if size and estimates[place].lower is not None]
    left_out = tuple(place for place, size in enumerate(sizes) if size and place not in tested)
    if len(tested) < 2:
        return GroupTest(None, "too_few_groups", left_out)
    reviewed, group = groups.rows.reviewed, groups.group[groups.rows.weight > 0]
    pulls = np.zeros((len(group), len(tested)))
    for column, place in enumerate(tested):
        pulls[group == place, column] = weighted_pulls(results[place], measure, reviewed.only(group == place))
    limits = np.array([estimates[place].bounded() for place in tested])
    p = homogeneity.from_limits(
        limits, errors_and_correlations(reviewed, pulls)[1], normal_quantile(overall.intervals.level)
    )
    return GroupTest(p, "weighted_wald" + "_clustered" * bool(overall.scored.clusters), left_out)
