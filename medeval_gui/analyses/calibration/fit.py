"""A model's scores taken as probabilities of disease."""

import itertools
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from medeval_gui.analyses.subgroups.groups import class_sizes
from medeval_gui.problems import Notice, Problem, Progress, Severity
from medeval_gui.results.measures import Intervals, measures
from medeval_gui.results.result import ModelResult
from medeval_gui.results.rows import Rows
from medeval_gui.results.verdict import Verdict, decide
from medeval_gui.stats import calibration as method
from medeval_gui.stats.calibration import SmoothCurve
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.net_benefit import decision_curve, net_benefit
from medeval_gui.stats.predictive_values import disease_after
from medeval_gui.stats.ranking import Floats, Rule
from medeval_gui.stats.reweighted_calibration import log_odds_shift, reweighted_measures

FEW_FOR_CALIBRATION = 100
_MOST_GROUPS, _PER_GROUP = 10, 20


@dataclass(frozen=True, eq=False)
class Calibration:
    """All that does not depend on the threshold."""

    measures: Mapping[str, Estimate]
    points: tuple[tuple[float, Estimate], ...]
    """For groups of about equal size: the mean score, and the share that is diseased."""
    curve: SmoothCurve | None
    notices: tuple[Notice, ...]
    prevalence: float | None = None
    """That to which a case-control sample was weighted."""

    def measures_at(self, model: ModelResult) -> dict[str, Estimate]:
        """Return the measures with the net benefit, whose risk is the threshold as it is printed."""
        spread, level = model.sample.spread, model.intervals.level
        benefit = net_benefit(model.counts, model.printed_threshold, spread, level, self.prevalence)
        if model.context.lacks_prevalence:
            benefit = Estimate.undefined(benefit.method, "needs_prevalence")
        return {**self.measures, "net_benefit": _by_patient(benefit) if spread else benefit}

    def decision_curve(self, model: ModelResult, risks: Floats) -> tuple[Floats, Floats]:
        """Return the net benefit of following the model, and of treating everyone, at each risk."""
        return decision_curve(model.scored.ranking, model.scored.rule, risks, self.prevalence)

    def verdict(self, measure: str) -> Verdict:
        """Return on which side of 1, which is right, observed / expected or the slope was shown to lie."""
        return decide(self.measures[measure], 1.0, None)


def obstacle(model: ModelResult) -> Problem | None:
    """Why these scores cannot be calibrated."""
    scored, values = model.scored, model.scored.ranking.values
    if model.context.agreement:
        return Problem("calibration_needs_truth")
    if scored.levels or set(values[:3].tolist()) <= {0, 1}:
        return Problem("calls_are_no_probabilities", column=scored.name)
    if values[0] < 0 or values[-1] > 1:
        return Problem("not_probabilities", column=scored.name, low=float(values[0]), high=float(values[-1]))
    if not scored.rule.high_is_positive:
        return Problem("probability_points_down", column=scored.name)
    if min(class_sizes(scored)) < 2:
        return Problem("calibration_needs_both", column=scored.name)
    return None


def calibrate(model: ModelResult, rows: Rows, progress: Progress) -> Calibration:
    """Return the calibration of a model without an obstacle.

    A case-control sample is weighted to the stated prevalence. Without one, only its slope means anything.
    """
    rows, level, context = rows.only(rows.present), model.intervals.level, model.context
    risk, outcome, patient = rows.scores, rows.diseased.astype(np.float64), rows.clustered()
    logit, stated = method.logits(risk), context.prevalence if context.case_control else None
    intercept, slope = method.intercept_and_slope(logit, outcome, patient, level)
    progress(0.3)
    found = {
        "observed_expected": method.observed_expected(risk, outcome, patient, level),
        "intercept": intercept,
        "slope": slope,
        "brier": method.brier(risk, outcome, patient, level),
    }
    found |= reweighted_measures(risk, logit, outcome, patient, stated, level) if stated else {}
    found = found if patient is None else {name: _by_patient(each) for name, each in found.items()}
    for name, right in (("observed_expected", 1.0), ("slope", 1.0)):
        found[name] = replace(found[name], judged_against=(right,))
    notices = tuple(_notices(model, rows))
    if context.lacks_prevalence:
        withheld = {name: Estimate.undefined(each.method, "needs_prevalence") for name, each in found.items()}
        return Calibration(withheld | {"slope": found["slope"]}, (), None, notices)
    shift = log_odds_shift(outcome, stated) if stated else 0.0
    curve = method.smooth_curve(logit, outcome, patient, level, shift)
    progress(0.7)
    return Calibration(found, tuple(_points(rows, model.intervals, shift)), curve, notices, stated)


def _by_patient(estimate: Estimate) -> Estimate:
    return replace(estimate, method=estimate.method + "_clustered")


def _points(rows: Rows, intervals: Intervals, shift: float) -> Iterator[tuple[float, Estimate]]:
    """Yield each group's mean score and share diseased, with `shift` added to the log odds. Ties stay together."""
    count, odds = min(max(len(rows.scores) // _PER_GROUP, 3), _MOST_GROUPS), math.exp(shift)
    edges = np.quantile(rows.scores, np.linspace(0, 1, count + 1)[1:], method="inverted_cdf")
    for low, high in itertools.pairwise([-1, *np.unique(edges)]):
        group = rows.only((rows.scores > low) & (rows.scores <= high))
        scored = replace(group, scores=np.zeros(len(group.scores))).scored("", Rule.GE)
        share = measures(scored.ranking.counts_at(0, Rule.GE), intervals, scored.spread(0))["prevalence"]
        if shift:
            value, lower, upper = (disease_after(odds, each) for each in share.bounded())
            share = Estimate(value, lower, upper, share.method)
        yield float(np.average(group.scores, weights=np.where(group.diseased, odds, 1.0))), share


def _notices(model: ModelResult, rows: Rows) -> Iterator[Notice]:
    if model.context.lacks_prevalence:
        yield Notice("calibration_case_control", Severity.SERIOUS)
    elif model.context.case_control:
        yield Notice("calibration_reweighted", Severity.NOTE, {"prevalence": model.context.prevalence})
    if certain := int(np.count_nonzero((rows.scores == 0) | (rows.scores == 1))):
        low, high = method.stand_ins(rows.scores)
        details = {"count": certain, "low": f"{low:.3g}", "high": f"1 − {1 - high:.3g}"}
        yield Notice("certain_probabilities", Severity.NOTE, details)
    if min(class_sizes(model.scored)) < FEW_FOR_CALIBRATION:
        yield Notice("few_for_calibration", Severity.CAUTION)
