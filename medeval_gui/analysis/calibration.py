"""A model's scores taken as probabilities of disease."""

import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from medeval_gui.analysis.measures import Intervals, measures
from medeval_gui.analysis.result import ModelResult
from medeval_gui.analysis.rows import Rows
from medeval_gui.analysis.subgroups import class_sizes
from medeval_gui.problems import Notice, Problem, Progress, Severity
from medeval_gui.stats import calibration as method
from medeval_gui.stats.calibration import SmoothCurve
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.net_benefit import net_benefit
from medeval_gui.stats.ranking import Rule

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

    def measures_at(self, model: ModelResult) -> dict[str, Estimate]:
        scored, threshold = model.scored, model.threshold.value
        spread = scored.spread(scored.ranking.cut(threshold, scored.rule))
        benefit = net_benefit(model.counts, threshold, spread, model.intervals.level)
        return {**self.measures, "net_benefit": _by_patient(benefit) if spread else benefit}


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
    """For a model without an obstacle."""
    rows, level = rows.only(rows.present), model.intervals.level
    risk, outcome, patient = rows.scores, rows.diseased.astype(np.float64), rows.clustered()
    logit = method.logits(risk)
    intercept, slope = method.intercept_and_slope(logit, outcome, patient, level)
    progress(0.3)
    found = {
        "observed_expected": method.observed_expected(risk, outcome, patient, level),
        "intercept": intercept,
        "slope": slope,
        "brier": method.brier(risk, outcome, patient, level),
    }
    curve = method.smooth_curve(logit, outcome, patient, level)
    progress(0.7)
    found = found if patient is None else {name: _by_patient(each) for name, each in found.items()}
    return Calibration(found, tuple(_points(rows, model.intervals)), curve, tuple(_notices(model, rows)))


def _by_patient(estimate: Estimate) -> Estimate:
    return replace(estimate, method=estimate.method + "_clustered")


def _points(rows: Rows, intervals: Intervals) -> Iterator[tuple[float, Estimate]]:
    """Equal scores stay together."""
    count = min(max(len(rows.scores) // _PER_GROUP, 3), _MOST_GROUPS)
    edges = np.quantile(rows.scores, np.linspace(0, 1, count + 1)[1:], method="inverted_cdf")
    for low, high in itertools.pairwise([-1, *np.unique(edges)]):
        group = rows.only((rows.scores > low) & (rows.scores <= high))
        scored = replace(group, scores=np.zeros(len(group.scores))).scored("", Rule.GE)
        share = measures(scored.ranking.counts_at(0, Rule.GE), intervals, scored.spread(0))["prevalence"]
        yield float(group.scores.mean()), share


def _notices(model: ModelResult, rows: Rows) -> Iterator[Notice]:
    if model.context.case_control:
        yield Notice("calibration_case_control", Severity.SERIOUS)
    if certain := int(np.count_nonzero((rows.scores == 0) | (rows.scores == 1))):
        low, high = method.stand_ins(rows.scores)
        details = {"count": certain, "low": f"{low:.3g}", "high": f"1 − {1 - high:.3g}"}
        yield Notice("certain_probabilities", Severity.NOTE, details)
    if min(class_sizes(model.scored)) < FEW_FOR_CALIBRATION:
        yield Notice("few_for_calibration", Severity.CAUTION)
