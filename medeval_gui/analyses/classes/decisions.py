"""What a model does at a yes-or-no decision, such as "moderate or worse"."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from medeval_gui.results.classes import OF_A_CLASS
from medeval_gui.results.measures import Intervals, measures
from medeval_gui.stats.auc import AucMethod, area, auc_interval
from medeval_gui.stats.clustered_auc import clustered_area
from medeval_gui.stats.clusters import cluster, spread_of_calls
from medeval_gui.stats.counts import Counts
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.ranking import Rule, rank_rows
from medeval_gui.study.classes.decision import decision_places
from medeval_gui.tables.classes.cases import ClassCases
from medeval_gui.tables.classes.scale import ClassScale

_MOST_CUTS = 9


@dataclass(frozen=True)
class Decision:
    places: tuple[int, ...]
    """Of the classes that count as diseased."""
    counts: Counts
    """Of the model's own calls."""
    measures: Mapping[str, Estimate]
    """Those of the calls and, with probabilities, the `auc` of their sum, as the Evaluate page gives them."""


def offered_decisions(scale: ClassScale, chosen: Sequence[str]) -> list[tuple[int, ...]]:
    """Return the one that was chosen and, of a few grades, each that has cases with all above it."""
    count, found = len(scale.classes), [tuple(decision_places(scale, chosen))] if chosen else []
    present = [place for place, each in enumerate(scale.classes) if each.count]
    if scale.is_ordered and len(present) <= _MOST_CUTS + 1:
        found += (tuple(range(start, count)) for start in present[1:])
    return list(dict.fromkeys(found))


def decision_at(cases: ClassCases, model: int, places: tuple[int, ...], level: float) -> Decision:
    calls, own = cases.calls(model), cases.models[model]
    assert calls
    is_diseased = np.isin(np.arange(calls.classes), places)
    diseased, positive, patient = is_diseased[calls.truth], is_diseased[calls.call], calls.ratings.patient
    counts = Counts(*np.bincount(2 * ~diseased + ~positive, minlength=4).tolist())
    spread = None if patient is None else spread_of_calls(positive, diseased, patient)
    found = measures(counts, Intervals(level), spread, OF_A_CLASS)
    added = own.outputs_for(places)
    if own.outputs and 0 < len(added) < len(own.values) and not counts.missing_class:
        scores = own.outputs.summed(added)[own.call >= 0]
        ranking = rank_rows(scores, diseased)
        if patient is None:
            found["auc"] = auc_interval(area(ranking, Rule.GE), AucMethod.LOGIT, level)
        else:
            clusters = cluster(ranking, scores, diseased, patient)
            auc = auc_interval(clustered_area(ranking, Rule.GE, clusters), AucMethod.LOGIT, level)
            found["auc"] = replace(auc, method=auc.method + "_clustered")
    return Decision(places, counts, found)
