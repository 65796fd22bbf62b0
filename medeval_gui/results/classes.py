"""What a model's calls among several classes tell: its matrix, each class against the rest, and the means."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from medeval_gui.problems import Progress, no_progress
from medeval_gui.results.measures import Intervals, measures
from medeval_gui.results.notices import FEW_CASES
from medeval_gui.stats.class_areas import class_area
from medeval_gui.stats.codes import without_gaps
from medeval_gui.stats.counts import Counts
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.kappa import pulled_kappa
from medeval_gui.stats.mean_share import Pulled, Share, mean_share
from medeval_gui.stats.ranking import Floats, Integers
from medeval_gui.stats.ratings import FEWEST_PATIENTS, Ratings

Codes = NDArray[np.int8]
"""Each case's place among the classes."""
OF_A_CLASS = ("sensitivity", "specificity", "ppv", "npv")
OF_AREAS = ("macro_auc", "hand_till_auc")
MEANS = ("macro_sensitivity", "macro_f1", *OF_AREAS)
"""The measures in which every class counts alike, however small."""
OF_GRADES = ("within_one", "over_grading", "under_grading")
FEW_PATIENTS_IN_A_CLASS = 10
_UNSEEN_PATIENTS = 0.5
"""A model errs on most patients now and then, so its errors show better than raters' how alike a patient's are."""
WEIGHTED = {"linear_kappa": 1, "quadratic_kappa": 2}


@dataclass(frozen=True, eq=False, repr=False)
class Calls:
    """At least one case, each with its true class and the model's."""

    truth: Codes
    call: Codes
    classes: int
    patient: Integers | None = None
    probabilities: Sequence[Floats | None] | None = None
    """For each class, or `None` for one that the model has none for."""

    def only(self, kept: NDArray[np.bool]) -> "Calls":
        if kept.all():
            return self
        rows, given = np.flatnonzero(kept), self.probabilities
        probabilities = given and [None if each is None else each[rows] for each in given]
        patient = None if self.patient is None else self.patient[rows]
        return Calls(self.truth[rows], self.call[rows], self.classes, patient, probabilities)

    @cached_property
    def ratings(self) -> Ratings:
        """The truth and the model as two raters."""
        patient = self.patient
        if patient is not None:
            distinct, patient = without_gaps(patient)
            patient = patient if len(distinct) < len(patient) else None
        return Ratings(np.array([self.truth, self.call], np.int64), self.classes, patient, _UNSEEN_PATIENTS)


@dataclass(frozen=True)
class AgainstRest:
    counts: Counts
    measures: Mapping[str, Estimate]
    """Those `OF_A_CLASS`, `f1` and, with probabilities, `auc`."""
    patients: int
    """Those with a case of this class."""


@dataclass(frozen=True, eq=False, repr=False)
class ClassMeasures:
    matrix: Integers
    """True classes down, calls across."""
    per_class: tuple[AgainstRest, ...]
    pulled: Mapping[str, Pulled]
    patients: int | None
    """Where some patient has several cases."""
    even_patients: float
    """How many patients with equal numbers of cases they are worth."""

    @cached_property
    def measures(self) -> dict[str, Estimate]:
        return {key: each.estimate for key, each in self.pulled.items()}

    @property
    def sizes(self) -> Integers:
        """Each class's true cases."""
        return np.asarray(self.matrix.sum(axis=1))

    @property
    def cases(self) -> int:
        return int(self.matrix.sum())

    @property
    def largest_share(self) -> float:
        """The accuracy of calling every case the largest class."""
        return int(self.sizes.max()) / self.cases


def class_measures(calls: Calls, level: float, *, ordered: bool, progress: Progress = no_progress) -> ClassMeasures:
    """Return every measure with its interval. A mean is over the classes that the truth has."""
    ratings, count = calls.ratings, calls.classes
    matrix = np.bincount(ratings.given[0] * count + ratings.given[1], minlength=count**2).reshape(count, count)
    present = np.flatnonzero(matrix.any(axis=1)).tolist()
    per_class = [_against_rest(calls, own, level) for own in range(count)]
    progress(0.15)
    gap = calls.call - calls.truth
    pulled = {"accuracy": _share_of_cases(gap == 0, ratings, level)}
    if ordered:
        kinds = np.abs(gap) <= 1, gap > 0, gap < 0
        pulled |= {key: _share_of_cases(cases, ratings, level) for key, cases in zip(OF_GRADES, kinds, strict=True)}

    def f1_scores() -> Iterator[Share]:
        for own in present:
            is_own, is_called = calls.truth == own, calls.call == own
            share = Share.of_ratio((is_own & is_called) * 1.0, 0.5 * is_own + 0.5 * is_called, ratings.patient)
            per_class[own] = _with(per_class[own], "f1", _alone(share, ratings, level))
            yield share

    pulled["macro_sensitivity"] = _mean((_sensitivity(calls, own) for own in present), ratings, level)
    pulled["macro_f1"] = _mean(f1_scores(), ratings, level)
    for key, power in {"kappa": None, **(WEIGHTED if ordered else {})}.items():
        pulled[key] = pulled_kappa(ratings, level, power)
    progress(0.4)
    if calls.probabilities is not None:
        pulled |= _areas(calls, present, per_class, level, progress)
    if len(present) < 2:  # a mean over one class is no such thing, and kappa is then 0 whatever the model does
        lacking = Pulled(Estimate.undefined("none", "one_class"))
        pulled |= {key: lacking for key in pulled if key not in ("accuracy", *OF_GRADES)}
    finished = {key: _finished(each, ratings) for key, each in pulled.items()}
    return ClassMeasures(matrix, tuple(per_class), finished, ratings.clusters, ratings.even_patients)


def is_too_small(cases: int, patients: int, all_patients: int) -> bool:
    """Return whether a class has cases, but too few of them or of patients to be trusted."""
    return cases > 0 and (cases < FEW_CASES or patients < min(FEW_PATIENTS_IN_A_CLASS, all_patients / 2))


def class_sensitivity(calls: Calls, own: int, level: float) -> Pulled:
    """Return that of a class which has cases, for its difference from another model's."""
    return _finished(_mean([_sensitivity(calls, own)], calls.ratings, level), calls.ratings)


def _sensitivity(calls: Calls, own: int) -> Share:
    is_own = calls.truth == own
    return Share.of_ratio((is_own & (calls.call == own)) * 1.0, is_own * 1.0, calls.ratings.patient)


def against_rest(calls: Calls, own: int, level: float) -> AgainstRest:
    """Return the measures of that class alone, but for its F1 score."""
    found, scores = _against_rest(calls, own, level), calls.probabilities and calls.probabilities[own]
    if not isinstance(scores, np.ndarray) or found.counts.missing_class:
        return found
    area = class_area(scores, calls.truth, own, calls.ratings.patient).against_rest
    return _with(found, "auc", _alone(area, calls.ratings, level))


def _against_rest(calls: Calls, own: int, level: float) -> AgainstRest:
    """Return its counts, with Wilson's intervals. With patients, those allow for one on whom the model fails wholly."""
    ratings, cell = calls.ratings, 2 * (calls.truth != own).view(np.int8) + (calls.call != own)
    counts = Counts(*(int(np.count_nonzero(cell == each)) for each in range(4)))
    found = measures(counts, Intervals(level), None, OF_A_CLASS) | {"f1": Estimate.undefined("none", "no_diseased")}
    if ratings.patient is None:
        return AgainstRest(counts, found, counts.diseased)
    sums = np.bincount(cell * np.int64(ratings.patients) + ratings.patient, minlength=4 * ratings.patients)
    tp, fn, fp, tn = sums.reshape(4, -1).astype(np.float64)
    for key, (right, wrong) in zip(OF_A_CLASS, ((tp, fn), (tn, fp), (tp, fp), (tn, fn)), strict=True):
        if found[key].value is not None:
            share = mean_share([Share.of_sums(right, right + wrong)], level, "wilson", ratings.clusters)
            found[key] = replace(_finished(share, ratings).estimate, fraction=found[key].fraction)
    return AgainstRest(counts, found, int(np.count_nonzero(tp + fn)))


def _with(own: AgainstRest, key: str, estimate: Estimate) -> AgainstRest:
    return replace(own, measures={**own.measures, key: estimate})


def _areas(
    calls: Calls, present: Sequence[int], per_class: list[AgainstRest], level: float, progress: Progress
) -> dict[str, Pulled]:
    """Return the two means, and give each class its AUC in place. Without a class's probability there is no mean."""
    ratings, shares = calls.ratings, list[tuple[Share, Share]]()
    for own, scores in enumerate(calls.probabilities or ()):
        progress(0.4 + 0.6 * own / calls.classes)
        if (obstacle := per_class[own].counts.missing_class) or scores is None:
            per_class[own] = _with(per_class[own], "auc", Estimate.undefined("none", obstacle or "no_probability"))
            continue
        found = class_area(scores, calls.truth, own, ratings.patient)
        per_class[own] = _with(per_class[own], "auc", _alone(found.against_rest, ratings, level))
        shares.append((found.against_rest, found.against_each))
    if len(shares) < len(present):
        return dict.fromkeys(OF_AREAS, Pulled(Estimate.undefined("none", "no_probability")))
    return {key: _mean(own, ratings, level) for key, own in zip(OF_AREAS, zip(*shares, strict=True), strict=True)}


def _alone(share: Share, ratings: Ratings, level: float) -> Estimate:
    return _finished(_mean([share], ratings, level), ratings).estimate


def _mean(shares: Iterable[Share], ratings: Ratings, level: float) -> Pulled:
    return mean_share(shares, level, "mean_score", ratings.clusters)


def _share_of_cases(cases: NDArray[np.bool], ratings: Ratings, level: float) -> Pulled:
    found = mean_share(
        [Share.of_ratio(cases.astype(np.float64), np.ones(len(cases)), ratings.patient)],
        level,
        "wilson",
        ratings.clusters,
    )
    return replace(found, estimate=replace(found.estimate, fraction=(int(np.count_nonzero(cases)), len(cases))))


def _finished(found: Pulled, ratings: Ratings) -> Pulled:
    """Return it without an interval where the patients are too few, and with its method's name for patients."""
    estimate = found.estimate
    if estimate.value is None:
        return found
    if ratings.patient is not None:
        estimate = replace(estimate, method=f"{estimate.method}_clustered")
    if ratings.patients < FEWEST_PATIENTS:
        return Pulled(replace(estimate, lower=None, upper=None, se=None, note="too_few_cases"))
    return replace(found, estimate=estimate)
