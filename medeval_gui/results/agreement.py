"""How far raters agree with one another. (`Context.agreement` is another matter: a truth that is only a test.)"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.gwet_ac1 import gwet_ac1
from medeval_gui.stats.kappa import kappa
from medeval_gui.stats.percent_agreement import percent_agreement
from medeval_gui.stats.ranking import Integers
from medeval_gui.stats.ratings import FEWEST_PATIENTS, Ratings
from medeval_gui.stats.specific_agreement import specific_agreement
from medeval_gui.stats.tie_breakers import are_disputed, tie_breakers

_WEIGHTED = {"linear_kappa": 1, "quadratic_kappa": 2}
Each = TypeVar("Each")


@dataclass(frozen=True, eq=False)
class RaterAgreement:
    raters: int
    """Those who are compared, and so without the tie-breakers."""
    tie_breakers: tuple[int, ...]
    """The places of those who rated mostly where the others differ. Only `uses` has their ratings."""
    is_withheld: bool
    """Whether there are no measures, because raters who also read first broke ties."""
    level: float
    cases: int
    """With two ratings or more. All measures are of these."""
    patients: int | None
    """Of those cases, where some patient has several."""
    even_patients: float
    """How many patients with equal numbers of cases they are worth."""
    incomplete: int
    """Of those cases, how many some rater did not rate."""
    rated_once: int
    unrated: int
    disagreeing: Integers
    """The places, among all cases given, of those whose ratings are not all the same."""
    measures: Mapping[str, Estimate]
    """`agreement`, `kappa` and `ac1`; with a positive one of two categories, `positive_agreement` and
    `negative_agreement`; with an order, `linear_kappa` and `quadratic_kappa`."""
    by_category: tuple[Estimate, ...]
    """The specific agreement on each."""
    chosen_for: tuple[int, ...]
    """For each category, the patients, or else cases, for whom some rater chose it."""
    uses: Integers
    """Raters × categories: how often each rater chose each."""
    cross_table: Integers | None
    """Of two raters: the first one's categories down, the second one's across."""
    positive: int | None

    def compared(self, of_raters: Sequence[Each]) -> list[Each]:
        """Return these, one for each rater given, without those of the tie-breakers."""
        return [each for place, each in enumerate(of_raters) if place not in self.tie_breakers]


def rater_agreement(
    ratings: Integers,
    categories: int,
    level: float,
    *,
    ordered: bool = False,
    patient: Integers | None = None,
    positive: int | None = None,
) -> RaterAgreement:
    """Return the agreement of `ratings`, which are raters × cases, each below `categories`, or -1 for not rated.

    `patient` has a code from 0 for each case. `positive` is the positive category, where that is known.
    """
    called_in = tie_breakers(ratings)
    first = np.delete(ratings, called_in or (), axis=0)
    shared = Ratings.of_shared_cases(first, categories, patient)
    read_by = np.count_nonzero(first >= 0, axis=0)
    why_not = "ties_were_broken" if called_in is None else None if shared.cases else "no_shared_cases"
    measures, by_category = _estimates(shared, level, ordered, why_not)
    used = np.flatnonzero(shared.votes.any(axis=1)).tolist() if shared.cases else []
    if positive is not None and len(others := [each for each in used if each != positive]) == 1:
        specific = {"positive_agreement": by_category[positive], "negative_agreement": by_category[others[0]]}
        measures = {"agreement": measures["agreement"]} | specific | measures
    cross_table = None
    if shared.raters == 2:
        cells = shared.given[0].astype(np.int64) * categories + shared.given[1]
        cross_table = np.bincount(cells, minlength=categories**2).reshape(categories, categories)
    return RaterAgreement(
        raters=shared.raters,
        tie_breakers=called_in or (),
        is_withheld=called_in is None,
        level=level,
        cases=shared.cases,
        patients=None if shared.patient is None else shared.patients,
        even_patients=shared.even_patients,
        incomplete=int(np.count_nonzero((read_by > 1) & (read_by < shared.raters))),
        rated_once=int(np.count_nonzero(read_by == 1)),
        unrated=int(np.count_nonzero(read_by == 0)),
        disagreeing=np.flatnonzero(are_disputed(first)),
        measures=measures,
        by_category=by_category,
        chosen_for=tuple(_patients_among(shared, votes > 0) for votes in shared.votes),
        uses=np.array([np.bincount(own[own >= 0], minlength=categories) for own in ratings[:, read_by > 1]]),
        cross_table=cross_table,
        positive=positive,
    )


def _estimates(
    shared: Ratings, level: float, ordered: bool, why_not: str | None
) -> tuple[dict[str, Estimate], tuple[Estimate, ...]]:
    """Return the measures over all categories, and the specific agreement on each."""
    weighted = _WEIGHTED if ordered else {}
    if why_not:
        undefined = Estimate.undefined("none", why_not)
        return dict.fromkeys(("agreement", "kappa", *weighted, "ac1"), undefined), (undefined,) * shared.categories

    def finished(estimate: Estimate) -> Estimate:
        if estimate.value is not None and shared.patients < FEWEST_PATIENTS:
            estimate = replace(estimate, lower=None, upper=None, se=None, note="too_few_cases")
        return estimate if shared.patient is None else replace(estimate, method=f"{estimate.method}_clustered")

    measures = {"agreement": percent_agreement(shared, level), "kappa": kappa(shared, level)}
    measures |= {key: kappa(shared, level, power) for key, power in weighted.items()}
    measures["ac1"] = gwet_ac1(shared, level)
    by_category = (specific_agreement(shared, category, level) for category in range(shared.categories))
    return {key: finished(estimate) for key, estimate in measures.items()}, tuple(map(finished, by_category))


def _patients_among(shared: Ratings, cases: NDArray[np.bool]) -> int:
    return int(np.count_nonzero(cases if shared.patient is None else np.bincount(shared.patient[cases])))
