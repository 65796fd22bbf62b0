"""Who is in the cohort, and its table by true class. Every triple is for all cases, the diseased and the healthy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from numpy.typing import NDArray

from medeval_gui.analyses.subgroups.analysis import SubgroupAnalysis
from medeval_gui.names import named
from medeval_gui.present.blocks import Block, Note, TextTable
from medeval_gui.present.words.models import score_name, threshold_names
from medeval_gui.present.words.numbers import three_digits
from medeval_gui.present.words.wording import Wording, shorten
from medeval_gui.stats.ranking import Floats
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.tables.roles.truth import DISEASED

Quartiles = tuple[float, ...] | None


@dataclass(frozen=True)
class Characteristic:
    name: str
    counts: Mapping[str, list[int]]
    """For each value; the empty one is missing."""
    quartiles: list[Quartiles] | None
    names: Mapping[float, str] = field(default_factory=dict)
    """The words for quartiles that are grades or limits."""


@dataclass(frozen=True)
class Description:
    cases: list[int]
    patients: list[int] | None
    """Where any has several rows."""
    characteristics: list[Characteristic]


def describe(evaluation: Evaluation, say: Wording) -> Description:
    """Return it with the labels of the wording."""
    cohort = evaluation.cohort
    used, ill = cohort.reasons[cohort.cases] == 0, cohort.classes.of_row[cohort.cases] == DISEASED
    classes = (used, used & ill, used & ~ill)

    def counts(rows: NDArray[np.bool]) -> list[int]:
        return [int(np.count_nonzero(rows & each)) for each in classes]

    def quartiles(numbers: Floats, *, observed: bool = False) -> list[Quartiles]:
        known = (numbers[each & ~np.isnan(numbers)] for each in classes)
        quartiles_of = partial(np.quantile, q=(0.25, 0.5, 0.75), method="inverted_cdf" if observed else "linear")
        return [tuple(quartiles_of(each).tolist()) if len(each) else None for each in known]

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
    patients = None if patient is None else [int(np.count_nonzero(np.bincount(patient[each]))) for each in classes]
    return Description(counts(used), patients if patients != counts(used) else None, characteristics)


def cohort_table(described: Description, say: Wording) -> list[Block]:
    rows = [[say("Cases"), *(f"{count:,}" for count in described.cases)]]
    notes = []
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
            headed.append([name, *(f"{k:,} ({k / n:.1%})" if n else "—" for k, n in pairs)])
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
