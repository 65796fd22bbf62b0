"""The mean AUC over a study's findings, whose interval allows for their being found in the same patients."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from medeval_gui.problems import Progress
from medeval_gui.results.notices import FEW_CASES
from medeval_gui.stats.clustered_auc import area_influence
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.mean_share import Share, mean_share
from medeval_gui.stats.ranking import Integers
from medeval_gui.study.evaluation import Evaluation, Prepared
from medeval_gui.study.overview import Overview
from medeval_gui.tables.roles.column_names import name_parts, name_words


@dataclass(frozen=True)
class MeanAuc:
    model: str
    """Empty where each finding has only one."""
    estimate: Estimate
    findings: tuple[int, ...]
    """The places of those that it is the mean of."""
    small: tuple[int, ...]
    """Those of them with too few diseased or healthy patients to be trusted."""


def mean_aucs(overview: Overview) -> list[MeanAuc]:
    """Return that of each model which every finding has. A finding in which any of them has no AUC is left out."""
    original = overview.original or overview
    return original.cache.get(_mean_aucs, original)


def lacks_names(overview: Overview) -> bool:
    """Return whether each finding has several models, and nothing tells which of them are the same."""
    findings = overview.findings
    return len(findings) > 1 and all(len(each.models) > 1 for each in findings) and not _models(findings)


def _mean_aucs(overview: Overview, _progress: Progress) -> list[MeanAuc]:
    models = _models(overview.findings)
    having = tuple(
        place
        for place, each in enumerate(overview.findings)
        if all((own := each.models[at[place]].scored).discrimination and not own.is_call for at in models.values())
    )
    found = []
    for name, at in models.items() if len(having) > 1 else ():
        evaluated = [(overview.findings[place], at[place]) for place in having]
        if any(each.cohort.design for each, _ in evaluated):
            estimate = _of_limits([each.models[index].measures["auc"] for each, index in evaluated])
        else:
            estimate = _mean([(each.prepared, index) for each, index in evaluated], overview.intervals.level)
        sizes = (min(each.models[index].scored.class_sizes) for each, index in evaluated)
        found.append(MeanAuc(name, estimate, having, tuple(np.array(having)[np.array([*sizes]) < FEW_CASES].tolist())))
    return found


def _models(findings: Sequence[Evaluation]) -> dict[str, list[int]]:
    """Return each model's place in every finding. It is known by its name, or by its column's less the finding's."""
    if all(len(each.models) == 1 for each in findings):
        return {"": [0] * len(findings)}

    def keys(evaluation: Evaluation) -> list[str]:
        own = set(name_parts(name_words(evaluation.name)))
        rests = (
            [part for part in name_parts(name_words(each.score.column)) if part not in own]
            for each in evaluation.finding.models
        )
        return [model.name or " ".join(rest) for model, rest in zip(evaluation.finding.models, rests, strict=True)]

    named = list(map(keys, findings))
    return {
        key: [own.index(key) for own in named] for key in named[0] if key and all(own.count(key) == 1 for own in named)
    }


def _mean(evaluated: Sequence[tuple[Prepared, int]], level: float) -> Estimate:
    """Return that of these findings, each with the place of its model."""
    units = [_units(prepared)[prepared.rows(index).present] for prepared, index in evaluated]
    is_used = np.zeros(max(int(each.max()) for each in units) + 1, bool)
    for each in units:
        is_used[each] = True

    def shares() -> Iterator[Share]:
        for (prepared, index), unit in zip(evaluated, units, strict=True):
            rows, scored = prepared.rows(index), prepared.scored[index]
            assert scored.discrimination
            rows, size = rows.only(rows.present), len(is_used)
            pull = area_influence(scored.ranking, scored.rule, scored.placed(rows.scores)[1], rows.diseased)
            parts = (np.bincount(unit[side], minlength=size) / side.sum() for side in (rows.diseased, ~rows.diseased))
            yield Share.of_area(
                scored.discrimination.area.value, np.bincount(unit, pull, size).astype(np.float64), np.maximum(*parts)
            )

    has_patients = any(prepared.scored[index].clusters for prepared, index in evaluated)
    method = "mean_score_clustered" if has_patients else "mean_score"
    return mean_share(shares(), level, method, int(is_used.sum()) if has_patients else None).estimate


def _units(prepared: Prepared) -> Integers:
    """Return, for each case, a number that it has in every finding: its patient's, or else its own."""
    cohort, rows = prepared.cohort, prepared.cohort.cases
    if cohort.patient is not None:
        return cohort.patient[rows]
    if cohort.counts is None:
        return rows
    starts = np.flatnonzero(np.diff(rows, prepend=-1))
    within_its_row = np.arange(len(rows)) - np.repeat(starts, cohort.counts[rows[starts]])
    return np.asarray((np.cumsum(cohort.counts) - cohort.counts)[rows] + within_its_row)


def _of_limits(aucs: Sequence[Estimate]) -> Estimate:
    """Return the means of the values and of the limits, which are wide enough however the findings go together."""
    if any(each.lower is None for each in aucs):
        return Estimate(float(np.mean([each.value or 0.0 for each in aucs])), None, None, "mean_of_limits", "weighted")
    value, lower, upper = np.mean([each.bounded() for each in aucs], axis=0).tolist()
    return Estimate(value, lower, upper, "mean_of_limits")
