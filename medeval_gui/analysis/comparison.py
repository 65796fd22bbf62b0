"""Models against each other, each pair on the cases that both have scored."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from medeval_gui.analysis.result import ModelResult
from medeval_gui.analysis.rows import Rows
from medeval_gui.analysis.threshold import Origin
from medeval_gui.problems import Notice, Progress, Severity
from medeval_gui.stats.auc import area_value
from medeval_gui.stats.bootstrap import search_resamples
from medeval_gui.stats.clustered_auc import area_influence, area_variance
from medeval_gui.stats.estimate import Estimate, normal_p, normal_quantile, t_p, t_quantile
from medeval_gui.stats.holm import holm
from medeval_gui.stats.paired_bootstrap import Contender, difference_spread
from medeval_gui.stats.paired_proportions import mcnemar, tango
from medeval_gui.stats.ranking import Floats, rank_rows

MOST_MODELS = 8
COMPARED = ("auc", "sensitivity", "specificity")


@dataclass(frozen=True)
class Difference:
    """The first model's value less the second's."""

    estimate: Estimate
    p: float | None = None
    p_adjusted: float | None = None
    caveat: str | None = None
    """Why it supports no conclusion: `matched` by design, or the AUC of a yes-or-no `call`."""

    def non_inferior(self, margin: float) -> bool | None:
        return None if self.caveat else self.estimate.lower is not None and self.estimate.lower > -margin


@dataclass(frozen=True)
class Comparison:
    first: int
    second: int
    shared: int
    differences: Mapping[str, Difference]


def compare(
    models: Sequence[ModelResult], rows: Sequence[Rows], progress: Progress, resamples: int | None = None
) -> tuple[Comparison, ...]:
    """`rows` are the same cases for each model."""
    level, pairs = models[0].intervals.level, list(itertools.combinations(range(len(models)), 2))
    contenders = [_contender(model, each) for model, each in zip(models, rows, strict=True)]
    diseased, patient, spread = rows[0].diseased, rows[0].clustered(), None
    if patient is not None or any(model.aim for model in models):
        count, seed = resamples or search_resamples(len(diseased)), models[0].intervals.seed
        spread = difference_spread(contenders, diseased, patient, seed, count, lambda share: progress(0.9 * share))
    found: list[dict[str, Difference]] = []
    for first, second in pairs:
        progress(0.9 + 0.1 * len(found) / len(pairs))
        one, other, shared = models[first], models[second], rows[first].present & rows[second].present
        auc = _auc_difference((one, other), (rows[first].only(shared), rows[second].only(shared)), level)
        found.append({"auc": replace(auc, caveat="call" if one.scored.is_call or other.scored.is_call else None)})
        for side, name in enumerate(COMPARED[1:]):
            kept = shared & (diseased == (side == 0))
            gains = (_positive(contenders[first]) - _positive(contenders[second]))[kept] * (-1 if side else 1)
            resampled = spread is not None and bool(patient is not None or one.aim or other.aim)
            deviation = float(spread[side, first, second]) if spread is not None and resampled else None
            difference = _share_difference(gains, rows[first].only(kept), deviation, level, side)
            matched = one.aim is not None and one.aim == other.aim and one.aim.search.value == name
            found[-1][name] = replace(difference, caveat="matched" if matched else None)
    for name in COMPARED:
        for each, adjusted in zip(found, holm([each[name].p for each in found]), strict=True):
            each[name] = replace(each[name], p_adjusted=adjusted)
    return tuple(
        Comparison(first, second, int(np.count_nonzero(rows[first].present & rows[second].present)), differences)
        for (first, second), differences in zip(pairs, found, strict=True)
    )


def comparison_notices(models: Sequence[ModelResult]) -> Iterator[Notice]:
    if len(models) < 2:
        return
    if any(model.threshold.origin is Origin.MOVED for model in models):
        yield Notice("compared_at_moved_threshold", Severity.CAUTION)
    if any(model.scored.no_result for model in models):
        yield Notice("compared_on_shared_cases", Severity.NOTE)
    if any(model.scored.is_call for model in models):
        yield Notice("auc_of_call", Severity.NOTE)


def _contender(model: ModelResult, rows: Rows) -> Contender:
    ranking, rule = model.scored.ranking, model.scored.rule
    value = np.where(rows.present, ranking.values.searchsorted(rows.scores), -1)
    cut = ranking.cut(model.threshold.value, rule)
    return Contender(ranking, rule, value, cut, model.aim, model.context.prevalence)


def _positive(contender: Contender) -> NDArray[np.int8]:
    calls: NDArray[np.bool] = (contender.value >= contender.cut) == contender.rule.high_is_positive
    return calls.astype(np.int8)


def _auc_difference(models: Sequence[ModelResult], shared: Sequence[Rows], level: float) -> Difference:
    diseased = shared[0].diseased
    method = "delong" if shared[0].clustered() is None else "delong_clustered"
    if not diseased.any() or diseased.all():
        return Difference(Estimate.undefined(method, "no_healthy" if diseased.any() else "no_diseased"))
    areas: list[float] = []
    influences: list[Floats] = []
    for model, rows in zip(models, shared, strict=True):
        ranking, rule = rank_rows(rows.scores, diseased), model.scored.rule
        areas.append(area_value(ranking, rule))
        influences.append(area_influence(ranking, rule, ranking.values.searchsorted(rows.scores), diseased))
    value, variance = areas[0] - areas[1], area_variance(influences[0] - influences[1], diseased, shared[0].units())
    if variance is None:
        return Difference(Estimate(value, None, None, method, "no_variance"))
    se = math.sqrt(variance)
    half = normal_quantile(level) * se
    return Difference(Estimate(value, max(value - half, -1.0), min(value + half, 1.0), method), normal_p(value / se))


def _share_difference(
    gains: NDArray[np.int8], rows: Rows, deviation: float | None, level: float, side: int
) -> Difference:
    """`gains` is 1 where only the first model is right, and -1 where only the second is."""
    method = "tango" if deviation is None else "bootstrap" if rows.clustered() is None else "bootstrap_clustered"
    if not len(gains):
        return Difference(Estimate.undefined(method, "no_healthy" if side else "no_diseased"))
    ahead, behind = int(np.count_nonzero(gains > 0)), int(np.count_nonzero(gains < 0))
    if deviation is None:
        return Difference(tango(ahead, behind, len(gains), level), mcnemar(ahead, behind))
    sizes = np.bincount(rows.units())
    # Resamples cannot show disagreements that the sample lacks, so Tango's interval is the least width.
    # Where the models never disagree, or do so alike in every resample, a patient's rows count as copies.
    copies = 1.0 if deviation > 1e-12 else float(sizes @ sizes) / len(gains)
    value, lower, upper = tango(ahead / copies, behind / copies, len(gains) / copies, level).bounded()
    if len(sizes) < 2 or math.isnan(deviation):
        return Difference(Estimate(value, None, None, method, "too_few_cases"))
    se = deviation * math.sqrt(len(sizes) / (len(sizes) - 1))
    half = t_quantile(level, len(sizes)) * se
    p = max(mcnemar(round(ahead / copies), round(behind / copies)), t_p(value / se, len(sizes)) if se > 1e-12 else 0)
    return Difference(
        Estimate(value, max(min(lower, value - half), -1.0), min(max(upper, value + half), 1.0), method), p
    )
