"""Who is in the cohort, and its table by true class. Every triple is for all cases, the diseased and the healthy."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from medeval_gui.analyses.subgroups.analysis import SubgroupAnalysis
from medeval_gui.names import named
from medeval_gui.present.blocks import Block, Note, TextTable
from medeval_gui.present.words.models import score_name, threshold_names
from medeval_gui.present.words.numbers import cases_text, three_digits
from medeval_gui.present.words.wording import Wording, shorten
from medeval_gui.stats.codes import patients_among
from medeval_gui.stats.counts import UNKNOWN, Cases
from medeval_gui.stats.ranking import Floats
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.tables.roles.truth import DISEASED

Quartiles = tuple[float, ...] | None


@dataclass(frozen=True)
class Characteristic:
    name: str
    counts: Mapping[str, list[Cases]]
    """For each value; the empty one is missing."""
    quartiles: list[Quartiles] | None
    names: Mapping[float, str] = field(default_factory=dict)
    """The words for quartiles that are grades or limits."""


@dataclass(frozen=True)
class Description:
    cases: list[Cases]
    patients: list[int] | None
    """Where any has several rows."""
    characteristics: list[Characteristic]
    is_weighted: bool = False


def describe(evaluation: Evaluation, say: Wording) -> Description:
    """Return it with the labels of the wording."""
    cohort = evaluation.cohort
    used, ill = cohort.reasons[cohort.cases] == 0, cohort.classes.of_row[cohort.cases] == DISEASED
    classes, design = (cohort.in_use, used & ill, used & ~ill), cohort.design
    # Strata describe all cases as they are, and each class by its weights. Weights alone must describe all three.
    weights = (
        [None, None, None]
        if design is None
        else [None if cohort.strata else design.weight, design.weight, design.weight]
    )
    is_known = not any(model.scored.obstacle == UNKNOWN for model in evaluation.models)

    def counts(rows: NDArray[np.bool]) -> list[Cases]:
        return [
            int(np.count_nonzero(rows & each))
            if weight is None
            else float(weight @ (rows & each))
            if is_known
            else math.nan
            for each, weight in zip(classes, weights, strict=True)
        ]

    def quartiles(numbers: Floats, *, observed: bool = False) -> list[Quartiles]:
        found: list[Quartiles] = []
        for rows, weight in zip((each & ~np.isnan(numbers) for each in classes), weights, strict=True):
            own = None if weight is None else weight[rows]
            method: Any = "inverted_cdf" if observed or weight is not None else "linear"
            has_any = rows.any() if own is None else is_known and own.any()
            found.append(
                tuple(np.quantile(numbers[rows], (0.25, 0.5, 0.75), method=method, weights=own).tolist())
                if has_any
                else None
            )
        return found

    characteristics = []
    for groups in SubgroupAnalysis(evaluation).groups():
        labels = _distinct_labels(groups.column, groups.labels, say)
        by_label = {label: counts(groups.codes == index) for index, label in enumerate(labels)}
        middle = None if groups.numbers is None else quartiles(groups.numbers)
        present = {label: found for label, found in by_label.items() if found[0]}
        characteristics.append(Characteristic(say.labels.column(groups.column), present, middle))
    for model, score in zip(evaluation.models, cohort.scores, strict=True):
        scored, values = model.scored, score.values[cohort.cases]
        calls = scored.ranking.values.tolist() if scored.is_call else []
        labels = _distinct_labels(scored.column, [scored.names.get(value, f"{value:.15g}") for value in calls], say)
        by_label = {label: counts(values == value) for label, value in zip(labels, calls, strict=True)}
        by_label |= {"": counts(np.isnan(values))} if scored.no_result else {}
        middle = None if calls else quartiles(values, observed=bool(scored.names))
        name = f"{score_name(scored, say)} ({scored.unit})" if scored.unit else score_name(scored, say)
        characteristics.append(Characteristic(name, by_label, middle, threshold_names(scored, say)))
    patient = None if cohort.patient is None else cohort.patient[cohort.cases]
    patients = None if patient is None else [patients_among(each, patient) for each in classes]
    cases = counts(cohort.in_use)
    return Description(cases, patients if patients != cases and not design else None, characteristics, bool(design))


def cohort_table(described: Description, say: Wording) -> list[Block]:
    rows = [[say("Cases"), *map(cases_text, described.cases)]]
    estimated = say("The diseased and the healthy are estimated from the sample, so they need not add up to all cases.")
    notes = [Note(estimated)] if described.is_weighted else []
    if described.patients:
        rows.append([say("Patients"), *(f"{count:,}" for count in described.patients)])
        notes.append(Note(say("All else counts rows. A patient with rows of both classes is counted in both.")))
    columns, headed = [each.name for each in described.characteristics], list[list[str]]()
    for each in described.characteristics:
        title = shorten(named(each.name, columns), 80)
        middles = [_quartile_text(found, each) for found in each.quartiles or ()]
        if middles and not each.counts:
            rows.append([say("{name}, median (quartiles)", name=title), *middles])
            continue
        headed += [[title], [say("Median (quartiles)"), *middles]] if middles else [[title]]
        for label, counts in each.counts.items():
            pairs = zip(counts, described.cases, strict=True)
            name = shorten(named(label, each.counts), 60) or say("(missing)")
            headed.append([name, *(f"{cases_text(k)} ({k / n:.1%})" if n > 0 else "—" for k, n in pairs)])
    return [TextTable(["", say("All cases"), say("Diseased"), say("Healthy")], rows + headed, "Lrrr"), *notes]


def _distinct_labels(column: str, values: Sequence[str], say: Wording) -> list[str]:
    """Return the label of each value, or of each level of several. Two that have the same one keep their values too."""
    labels = [say.labels.level(column, value) for value in values]
    return [
        f"{label} ({value})" if labels.count(label) > 1 else label for label, value in zip(labels, values, strict=True)
    ]


def _quartile_text(quartiles: Quartiles, characteristic: Characteristic) -> str:
    def text(value: float) -> str:
        return shorten(characteristic.names.get(value, ""), 20) or three_digits(value)

    return "—" if quartiles is None else "{1} ({0}, {2})".format(*map(text, quartiles))
