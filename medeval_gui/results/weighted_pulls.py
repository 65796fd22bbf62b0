"""How far each reviewed case pulls a weighted measure, from which follows how two estimates go together."""

import numpy as np

from medeval_gui.results.measures import CELLS
from medeval_gui.results.result import ModelResult
from medeval_gui.results.rows import Rows
from medeval_gui.stats.clustered_auc import area_influence
from medeval_gui.stats.ranking import Floats


def weighted_pulls(model: ModelResult, measure: str, reviewed: Rows) -> Floats:
    """Return that of each of the model's own reviewed rows, for a measure that has a value.

    A predictive value is the one at the stated prevalence, if there is one.
    """
    scored, weighted = model.scored, model.sample.weighted
    assert weighted
    place = scored.ranking.values.searchsorted(reviewed.scores)
    if measure == "auc":
        return area_influence(scored.totals, scored.rule, place, reviewed.diseased)
    by_cell = weighted.pulls(*CELLS[measure])
    if converted := model.at_prevalence.get(measure):
        own, other = ("sensitivity", "specificity") if measure == "ppv" else ("specificity", "sensitivity")
        value, right, wrong = converted.value or 0.0, model.measures[own].value, 1 - model.measures[other].bounded()[0]
        by_cell = np.zeros(4)
        if right and wrong:
            by_cell = (
                value * (1 - value) * (weighted.pulls(*CELLS[own]) / right + weighted.pulls(*CELLS[other]) / wrong)
            )
    negative = (place >= model.cut) != scored.rule.high_is_positive
    pulls: Floats = by_cell[2 * ~reviewed.diseased + negative]
    return pulls


def errors_and_correlations(reviewed: Rows, pulls: Floats) -> tuple[Floats, Floats]:
    """Return the standard error of the estimate that each column of `pulls` belongs to, and their correlations.

    One that does not vary goes with no other.
    """
    assert reviewed.design and reviewed.case is not None
    covariance = reviewed.design.covariances(reviewed.case, pulls)[-1]
    errors = np.sqrt(covariance.diagonal().clip(0))
    scale = np.where(errors > 1e-10, errors, np.inf)
    correlations = (covariance / np.outer(scale, scale)).clip(-1, 1)
    np.fill_diagonal(correlations, 1.0)
    return errors, correlations
