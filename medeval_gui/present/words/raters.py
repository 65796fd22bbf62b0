"""The words for agreement between raters: its measures, cases, notices and methods.

No kappa is given a grade in words, since the same kappa means different things at different prevalences.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from medeval_gui.present.words.measures import telling_texts
from medeval_gui.present.words.method_texts import SOURCES, Method
from medeval_gui.present.words.notices import NoticeKind
from medeval_gui.present.words.numbers import NumberStyle
from medeval_gui.present.words.topics import Topic
from medeval_gui.present.words.wording import Later, Wording, later
from medeval_gui.problems import Notice, Severity
from medeval_gui.results.agreement import RaterAgreement
from medeval_gui.stats.estimate import Estimate

FEW_CHOSEN = 10
FEW_PATIENTS = 30
_RARE_SHARE = 0.1
_NAMES: Later[dict[str, str]] = {
    "agreement": "Percent agreement",
    "positive_agreement": "Agreement on positives",
    "negative_agreement": "Agreement on negatives",
    "cohen": "Cohen's kappa",
    "fleiss": "Fleiss's kappa",
    "linear_kappa": "Weighted kappa, linear",
    "quadratic_kappa": "Weighted kappa, quadratic",
    "ac1": "Gwet's AC1",
}
_MEANINGS: Later[dict[str, str]] = {
    "agreement": "How often two raters give a case the same rating.",
    "category": "Where one rater says {category}, how often another does too.",
    "kappa": "Agreement beyond chance: 0 is chance and 1 is perfect.",
    "linear_kappa": "Kappa in which a disagreement counts by the number of grades between the ratings.",
    "quadratic_kappa": "Kappa in which it counts by the square of that number.",
    "ac1": "Agreement beyond another model of chance, which stays high where a category is rare.",
}
_INCOMPLETE = later("Of all {cases} cases, those that not every rater rated: {count}.")
_WHY_NOT: Later[dict[str | None, str]] = {
    "one_category": "all ratings are the same",
    "category_unused": "no rater chose it",
    "no_shared_cases": "no case has two ratings",
    "ties_were_broken": "only disputed cases got a further rating",
}

FEW_IN_CATEGORY = NoticeKind(
    "raters_few_in_category",
    Severity.CAUTION,
    "Few cases were rated {names} by anyone, so kappa and the agreement on that are uncertain, and their intervals "
    "may be too narrow.",
    "Kappa and the agreement on a category rest on the patients for whom some rater chose it. With fewer than 10, one "
    "more disagreement changes them a great deal.",
    Topic.INTERVALS,
    lambda details, say: {"names": say.join((say.quote(name, 40) for name in details["categories"]), 6)},
)
FEW_RATED_PATIENTS = NoticeKind(
    "raters_few_patients",
    Severity.CAUTION,
    "The rated cases come from only {count} patients, so the intervals of agreement may be too narrow.",
    "A patient's cases are alike, and how alike they are is judged from the patients. Fewer than 30 show that poorly.",
    Topic.INTERVALS,
)
UNEVEN_PATIENTS = NoticeKind(
    "raters_uneven_patients",
    Severity.CAUTION,
    "A few of the {patients} patients have many of the rated cases, so agreement rests mostly on them, and its "
    "intervals are approximate.",
    "Each case counts alike, so a patient with many cases counts many times. Use one row of each patient to see the "
    "agreement among patients.",
    Topic.INTERVALS,
)
TIE_BREAKER = NoticeKind(
    "raters_tie_breaker",
    Severity.NOTE,
    "Agreement is that of the first readers. Whoever rated mostly where they differ is left out, since such ratings "
    "would make it look better than it is.",
    "Someone who reads the disputed cases sides with one of the readers, and is not tested on the other cases.",
    Topic.ACCURACY,
)
TIES_WERE_BROKEN = NoticeKind(
    "raters_ties_were_broken",
    Severity.CAUTION,
    "Agreement is not measured: cases got a further rating where the raters differed, which would make it look better "
    "than it is. Put the first and the second reading in a column each, and compare those two.",
    "The same raters read first in some cases and settled others, so the table does not show which ratings came first.",
    Topic.ACCURACY,
)
RARE_CATEGORY = NoticeKind(
    "raters_rare_category",
    Severity.NOTE,
    "Nearly all ratings are {common}, which by itself makes percent agreement and AC1 high. Read the agreement on "
    "each category beside them.",
    "Raters who never agree on a rare finding still agree on most cases, since most cases do not have it.",
    Topic.ACCURACY,
    lambda details, say: {"common": say.quote(details["category"], 40)},
)

_GWET = (
    "Gwet KL. Computing inter-rater reliability and its variance in the presence of high agreement. "
    "Br J Math Stat Psychol 2008;61:29–48."
)
RATER_METHODS = {
    "percent_agreement": Method(
        "Agreement between raters was measured on the cases with at least two ratings. Percent agreement is the share "
        "of a case's pairs of raters who agree, averaged over the cases."
    ),
    "rater_tie_breakers": Method("Raters who rated mostly where the others differed were left out of it."),
    "specific_agreement": Method(
        "Agreement on a category is the proportion of specific agreement {source}.",
        "Cicchetti DV, Feinstein AR. High agreement but low kappa: II. Resolving the paradoxes. "
        "J Clin Epidemiol 1990;43:551–558.",
    ),
    "cohen_kappa": Method(
        "Kappa is Cohen's {source}.",
        "Cohen J. A coefficient of agreement for nominal scales. Educ Psychol Meas 1960;20:37–46.",
    ),
    "fleiss_kappa": Method(
        "Kappa is Fleiss's {source}.",
        "Fleiss JL. Measuring nominal scale agreement among many raters. Psychol Bull 1971;76:378–382.",
    ),
    "weighted_kappa": Method(
        "Weighted kappa counts a disagreement by the number of steps between the grades, or by its square {source}.",
        "Cohen J. Weighted kappa: nominal scale agreement with provision for scaled disagreement or partial credit. "
        "Psychol Bull 1968;70:213–220.",
    ),
    "gwet_ac1": Method("AC1 is Gwet's, over the categories that were used {source}.", _GWET),
    "rater_intervals": Method(
        "Measures of agreement have linearised standard errors, and score intervals in the manner of Wilson {source}, "
        "which judge each limit by the variance that the measure would have there.",
        SOURCES["wilson"],
    ),
    "rater_patients": Method(
        "For agreement, variances were taken over patients, and the cases were divided by the design effect {source}, "
        "which was raised where it rests on few patients.",
        SOURCES["korn"],
    ),
}
"""In the order in which a report states them."""


@dataclass(frozen=True)
class RaterLine:
    """One measure of agreement, ready to print."""

    name: str
    reading: str
    """The value with its limits in brackets, or the reason why it has none."""
    meaning: str
    estimate: Estimate


def rater_lines(found: RaterAgreement, category_names: Sequence[str], say: Wording) -> list[RaterLine]:
    """Return percent agreement, the agreement on each category, the kappas and AC1."""
    has_sides, on_categories = "positive_agreement" in found.measures, []
    for place in sorted(range(len(category_names)), key=lambda place: has_sides and place != found.positive):
        estimate, category = found.by_category[place], say.quote(category_names[place], 30)
        if found.chosen_for[place] or place == found.positive:
            name = say("Agreement on {category}", category=category)
            if has_sides:
                name = say(_NAMES["positive_agreement" if place == found.positive else "negative_agreement"])
            meaning = say(_MEANINGS["category"], category=category)
            on_categories.append(RaterLine(name, _reading("agreement", estimate, say), meaning, estimate))
    first, *corrected = (rater_line(found, key, say) for key in found.measures if key in _MEANINGS)
    return [first, *on_categories, *corrected]


def rater_line(found: RaterAgreement, key: str, say: Wording) -> RaterLine:
    """Return `agreement`, `kappa`, `ac1` or a weighted kappa."""
    name = _NAMES[key if key != "kappa" else "cohen" if found.raters == 2 else "fleiss"]
    return RaterLine(say(name), _reading(key, found.measures[key], say), say(_MEANINGS[key]), found.measures[key])


def _reading(key: str, estimate: Estimate, say: Wording) -> str:
    if estimate.value is None:
        return "— " + say("(not estimable: {why})", why=say(_WHY_NOT[estimate.note]))
    if estimate.lower is None:
        return f"{_number(key, estimate.value, say)} {say('(too few patients for an interval)')}"
    return "{} ({}, {})".format(*telling_texts(key, estimate, say, _number))


def _number(key: str, value: float, say: Wording) -> str:
    """Return a share in the user's style, and a coefficient as a decimal. Only 1 is printed as 1."""
    if key == "agreement":
        return say.style.proportion(value)
    return NumberStyle(digits=say.style.digits).proportion(round(value, 12) + 0.0).replace("-", "−")


def cases_sentences(found: RaterAgreement, say: Wording) -> str:
    """Return on how many cases the raters were compared and disagreed, and which were left out."""
    if not found.cases:
        return say("No case has been rated by two raters, so there is no agreement to measure.")
    counts = {"differing": len(found.disagreeing), "cases": found.cases}
    return say.sentences(
        say("The raters disagree on {differing} of the {cases} cases that at least two of them rated.", **counts),
        say(_INCOMPLETE, count=found.incomplete, cases=found.cases) if found.incomplete else "",
        say("Left out with only one rating: {count}.", count=found.rated_once) if found.rated_once else "",
        say("Left out with no rating: {count}.", count=found.unrated) if found.unrated else "",
        say("Patients: {count}. The intervals allow for them.", count=found.patients)
        if found.patients
        else say("The intervals take each case to be of a different patient."),
    )


def rater_notices(found: RaterAgreement, category_names: Sequence[str]) -> list[Notice]:
    if found.is_withheld:
        return [TIES_WERE_BROKEN()]
    notices = [TIE_BREAKER()] if found.tie_breakers else []
    totals = np.sum(found.compared(found.uses.tolist()), axis=0)
    if found.patients and found.patients < FEW_PATIENTS:
        notices.append(FEW_RATED_PATIENTS(count=found.patients))
    elif found.patients and found.even_patients < min(FEW_PATIENTS, found.patients / 2):
        notices.append(UNEVEN_PATIENTS(patients=found.patients))
    if few := [name for name, count in zip(category_names, found.chosen_for, strict=True) if 0 < count < FEW_CHOSEN]:
        notices.append(FEW_IN_CATEGORY(categories=few))
    if found.cases and totals.max() > (1 - _RARE_SHARE) * totals.sum():
        notices.append(RARE_CATEGORY(category=category_names[int(totals.argmax())]))
    return notices


def rater_methods(found: RaterAgreement) -> Iterator[str]:
    """Yield the keys of `RATER_METHODS` behind what `rater_lines` prints."""
    estimates = [each for each in (*found.measures.values(), *found.by_category) if each.value is not None]
    yield from (each.method.removesuffix("_clustered") for each in estimates)
    if found.tie_breakers:
        yield "rater_tie_breakers"
    if any(each.lower is not None for each in estimates):
        yield "rater_intervals"
        if found.patients:
            yield "rater_patients"
