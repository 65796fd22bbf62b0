"""What a model does at a yes-or-no decision, such as "moderate or worse"."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from medeval_gui.results.classes import OF_A_CLASS, Calls, against_rest, is_too_small
from medeval_gui.stats.codes import patients_among
from medeval_gui.stats.counts import Counts
from medeval_gui.stats.estimate import Estimate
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
    """Those of the calls and, with probabilities, the `auc` of their sum."""
    is_small: bool
    """One side has too few cases or patients to be trusted."""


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
    side, added = np.isin(np.arange(calls.classes), places).astype(np.int8), own.outputs_for(places)
    scores = own.outputs.summed(added)[own.call >= 0] if own.outputs and 0 < len(added) < len(own.values) else None
    two = Calls(side[calls.truth], side[calls.call], 2, calls.patient, [None, scores])
    found, patient = against_rest(two, 1, level), two.ratings.patient
    keys = (*OF_A_CLASS, *(() if scores is None or found.counts.missing_class else ("auc",)))
    sizes = (found.counts.diseased, found.patients), (found.counts.healthy, patients_among(two.truth == 0, patient))
    is_small = any(is_too_small(*each, two.ratings.patients) for each in sizes)
    return Decision(places, found.counts, {key: found.measures[key] for key in keys}, is_small)
