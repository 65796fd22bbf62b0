"""A model's scores taken as probabilities of disease."""

import itertools
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from medeval_gui.present.words.notices import NoticeKind
from medeval_gui.present.words.numbers import level_text
from medeval_gui.present.words.problems import WordedProblem
from medeval_gui.present.words.topics import Topic
from medeval_gui.present.words.wording import Later
from medeval_gui.problems import Notice, Problem, Progress, Severity
from medeval_gui.results.context import Context
from medeval_gui.results.measures import Intervals
from medeval_gui.results.result import ModelResult
from medeval_gui.results.rows import Rows
from medeval_gui.results.scored import Scored
from medeval_gui.results.verdict import Verdict, decide
from medeval_gui.stats import calibration as method
from medeval_gui.stats.calibration import SmoothCurve
from medeval_gui.stats.counts import UNKNOWN
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.net_benefit import decision_curve, net_benefit
from medeval_gui.stats.predictive_values import disease_after
from medeval_gui.stats.ranking import Floats, Rule
from medeval_gui.stats.reweighted_calibration import log_odds_shift, reweighted_measures
from medeval_gui.stats.weighted_calibration import WeightedRisks, weighted_net_benefit

_ENOUGH = 100
_MOST_GROUPS, _PER_GROUP = 10, 20
_OBSTACLES: Later[dict[str, str]] = {
    "calibration_needs_truth": "Calibration needs a reference standard, and the truth here is only another test.",
    "calls_are_no_probabilities": "{column} holds calls or grades, not probabilities, so it has no calibration.",
    "not_probabilities": "The scores of {column} run from {low} to {high}, so they are not probabilities and have no "
    "calibration. Probabilities lie between 0 and 1, or carry a percent sign.",
    "probability_points_down": "Low scores of {column} are called positive, so they are not probabilities of disease "
    "and have no calibration.",
    "calibration_needs_review": "The calibration of {column} needs reviewed cases in every stratum.",
    "calibration_sampled_twice": "Calibration is not given for a weighted sample of a case-control study, whose "
    "weights lead back only to the cases that were recruited.",
    "calibration_needs_both": "The calibration of {column} needs at least two diseased and two healthy patients.",
}


CALIBRATION_CASE_CONTROL = NoticeKind(
    "calibration_case_control",
    Severity.SERIOUS,
    "In a case-control study, only the calibration slope is given until you state your own prevalence.",
    "The other measures, the curves and the net benefit follow from how many of each class were recruited.",
    Topic.PREDICTIVE,
)
CALIBRATION_REWEIGHTED = NoticeKind(
    "calibration_reweighted",
    Severity.NOTE,
    "Calibration and net benefit are weighted to the stated prevalence of {prevalence}.",
    "In a case-control study the sample's own prevalence follows from the recruitment, and means nothing.",
    Topic.PREDICTIVE,
)
CERTAIN_PROBABILITIES = NoticeKind(
    "certain_probabilities",
    Severity.NOTE,
    "Scores of exactly 0 or 1 ({count}) count as {low} and {high} for the intercept, slope and curve.",
    "Those are fitted on the logit scale, where 0 and 1 are infinite. Leaving them out would hide bad errors.",
    Topic.THRESHOLD,
)
FEW_FOR_CALIBRATION = NoticeKind(
    "few_for_calibration",
    Severity.CAUTION,
    "With fewer than 100 diseased or healthy patients, calibration can be judged only roughly.",
    "The intervals are wide, and the smooth curve can bend by chance.",
    Topic.INTERVALS,
)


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
        if weighted := model.sample.weighted:
            benefit = weighted_net_benefit(weighted, model.printed_threshold, level)
        else:
            benefit = net_benefit(model.counts, model.printed_threshold, spread, level, self.prevalence)
        if model.context.lacks_prevalence:
            benefit = Estimate.undefined(benefit.method, "needs_prevalence")
        return {**self.measures, "net_benefit": _by_patient(benefit) if model.scored.clusters else benefit}

    def decision_curve(self, model: ModelResult, risks: Floats) -> tuple[Floats, Floats]:
        """Return the net benefit of following the model, and of treating everyone, at each risk."""
        return decision_curve(model.scored.totals, model.scored.rule, risks, self.prevalence)

    def verdict(self, measure: str) -> Verdict:
        """Return on which side of 1, which is right, observed / expected or the slope was shown to lie."""
        return decide(self.measures[measure], 1.0, None)


def obstacle(model: ModelResult) -> Problem | None:
    """Return why these scores cannot be calibrated, if they cannot."""
    scored, values = model.scored, model.scored.ranking.values
    applies = {
        "calibration_needs_truth": model.context.agreement,
        "calls_are_no_probabilities": scored.levels or set(values[:3].tolist()) <= {0, 1},
        "not_probabilities": values[0] < 0 or values[-1] > 1,
        "probability_points_down": not scored.rule.high_is_positive,
        "calibration_needs_review": scored.obstacle == UNKNOWN,
        "calibration_sampled_twice": scored.weighted and model.context.case_control,
        "calibration_needs_both": min(scored.class_sizes) < 2,
    }
    details = {"column": scored.name, "low": float(values[0]), "high": float(values[-1])}
    return next((WordedProblem(code, _OBSTACLES[code], **details) for code in applies if applies[code]), None)


def calibrate(scored: Scored, rows: Rows, intervals: Intervals, context: Context, progress: Progress) -> Calibration:
    """Return the calibration of a model without an obstacle.

    A case-control sample is weighted to the stated prevalence. Without one, only its slope means anything.
    """
    rows, level = rows.only(rows.present), intervals.level
    if rows.design:
        return _weighted(scored, rows, intervals, context)
    risk, outcome, patient = rows.scores, rows.diseased.astype(np.float64), rows.clustered()
    logit, stated = method.logits(risk), context.prevalence if context.case_control else None
    intercept, slope = method.intercept_and_slope(logit, outcome, patient, level)
    progress(0.3)
    estimates = {
        "observed_expected": method.observed_expected(risk, outcome, patient, level),
        "intercept": intercept,
        "slope": slope,
        "brier": method.brier(risk, outcome, patient, level),
    }
    estimates |= reweighted_measures(risk, logit, outcome, patient, stated, level) if stated else {}
    estimates, notices = _as_printed(estimates, scored), tuple(_notices(scored, rows, context))
    if context.lacks_prevalence:
        withheld = {name: Estimate.undefined(each.method, "needs_prevalence") for name, each in estimates.items()}
        return Calibration(withheld | {"slope": estimates["slope"]}, (), None, notices)
    shift = log_odds_shift(outcome, stated) if stated else 0.0
    curve = method.smooth_curve(logit, outcome, patient, level, shift)
    progress(0.7)
    return Calibration(estimates, tuple(_points(rows, intervals, shift)), curve, notices, stated)


def _weighted(scored: Scored, rows: Rows, intervals: Intervals, context: Context) -> Calibration:
    reviewed = rows.reviewed
    assert reviewed.design and reviewed.case is not None
    risk, outcome = reviewed.scores, reviewed.diseased.astype(np.float64)
    risks = WeightedRisks(reviewed.design, reviewed.case, risk, method.logits(risk), outcome, intervals.level)
    points, notices = tuple(_points(rows, intervals, 0.0)), tuple(_notices(scored, reviewed, context))
    return Calibration(_as_printed(risks.measures(), scored), points, risks.smooth_curve(), notices)


def _as_printed(estimates: Mapping[str, Estimate], scored: Scored) -> dict[str, Estimate]:
    found = {name: _by_patient(each) if scored.clusters else each for name, each in estimates.items()}
    return found | {name: replace(found[name], judged_against=(1.0,)) for name in ("observed_expected", "slope")}


def _by_patient(estimate: Estimate) -> Estimate:
    return replace(estimate, method=estimate.method + "_clustered")


def _points(rows: Rows, intervals: Intervals, shift: float) -> Iterator[tuple[float, Estimate]]:
    """Yield each group's mean score and share diseased, with `shift` added to the log odds. Ties stay together.

    The groups hold about as many reviewed cases each.
    """
    reviewed = rows.reviewed.scores
    count, odds = min(max(len(reviewed) // _PER_GROUP, 3), _MOST_GROUPS), math.exp(shift)
    edges = np.quantile(reviewed, np.linspace(0, 1, count + 1)[1:], method="inverted_cdf")
    for low, high in itertools.pairwise([-1, *np.unique(edges)]):
        group = rows.only((rows.scores > low) & (rows.scores <= high))
        scored = replace(group, scores=np.zeros(len(group.scores))).scored("", Rule.GE)
        if (
            share := scored.sample_at(0, intervals.level).measures(intervals, ["prevalence"])["prevalence"]
        ).value is None:
            continue
        if shift:
            value, lower, upper = (disease_after(odds, each) for each in share.bounded())
            share = Estimate(value, lower, upper, share.method)
        yield float(np.average(group.scores, weights=group.weight * np.where(group.diseased, odds, 1.0))), share


def _notices(scored: Scored, rows: Rows, context: Context) -> Iterator[Notice]:
    if context.case_control:
        stated = context.prevalence
        yield CALIBRATION_REWEIGHTED(prevalence=level_text(stated)) if stated else CALIBRATION_CASE_CONTROL()
    if certain := int(np.count_nonzero((rows.scores == 0) | (rows.scores == 1))):
        low, high = method.stand_ins(rows.scores)
        yield CERTAIN_PROBABILITIES(count=certain, low=f"{low:.3g}", high=f"1 − {1 - high:.3g}")
    if min(scored.class_sizes) < _ENOUGH:
        yield FEW_FOR_CALIBRATION()
