"""Why a verdict is withheld and what it would take, and what a claim rests on. Shared by every kind of claim."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal

from medeval_gui.present.words.measures import name_in_sentence
from medeval_gui.present.words.numbers import exact_text, level_text
from medeval_gui.present.words.wording import Later, Wording, later
from medeval_gui.results.verdict import Doubt, Outcome, Verdict

_DOUBTS: Later[dict[Doubt, str]] = {
    Doubt.NO_INTERVAL: "These data give no interval; that takes more cases of each class, and some errors.",
    Doubt.UNREVIEWED: "It depends on a stratum in which no case was reviewed.",
    Doubt.TOO_FEW_CASES: "With so few cases or errors, an interval that clears it so narrowly is not reliable.",
    Doubt.EXACT_TEST: "The exact test does not confirm the interval; that takes more cases on which they disagree.",
    Doubt.CALL: "A yes-or-no call has no AUC. Set goals for its sensitivity and specificity.",
    Doubt.MISSING_READS: "It could be due to which reads or results are missing.",
    Doubt.REVERSED: "The results are worse than guessing, so the scale probably runs the other way.",
    Doubt.OTHER_SCALE: "The ratings are not all on one scale.",
    Doubt.MULTIPLICITY: "It could be chance, given how many pairs are compared.",
    Doubt.NO_THRESHOLD: "No threshold has been chosen. Give one.",
    Doubt.NEEDS_PREVALENCE: "In a case-control study it follows from the recruitment. State your own prevalence.",
}
_TOLD_OF_A_MARGIN = (Doubt.TOO_FEW_CASES, Doubt.MISSING_READS, Doubt.OTHER_SCALE, Doubt.MULTIPLICITY, Doubt.REVERSED)
_QUALIFICATIONS = {
    "exploratory_threshold": later("at an exploratory threshold"),
    "unscored_cases": later("among the cases that have a score"),
    "filter_on_score": later("among cases that were filtered by score"),
    "errors_left_out": later("without the cases on which it does much worse"),
    "unscored_left_out": later("among the cases that have a score"),
    "calls_from_cut": later("at an exploratory threshold"),
    "scale_differs_by_file": later("with files whose numbers seem to be on different scales"),
    "truth_uses_score": later("against a truth that was made from the score"),
    "verification_depends_on_call": later("among cases whose truth was sought according to the score"),
    "sample_not_random": later("among cases whose truth was sought according to the score"),
    "nothing_to_weight": later("on the assumption that the table holds the whole cohort"),
    "weights_like_chances": later("with weights that look like chances of being drawn"),
    "reviewed_left_out": later("with reviewed cases left out and the unreviewed like them kept"),
    "review_unfinished": later("without the drawn cases that have no answer"),
    "weight_without_truth": later("without the drawn cases that have no answer"),
    "earlier_was_sampled": later("on the assumption that the table holds the whole cohort"),
    "undecided_cases": later("without the cases that were reviewed to no verdict"),
    "verified_on_suspicion": later("among cases whose truth was sought on suspicion"),
    "only_disagreements_reread": later("against a truth that was checked only where the model disagreed"),
    "reviewers_saw_ai": later("against a truth from reviewers who saw the model's result"),
    "reviewers_shown_score": later("against a truth from reviewers who saw the model's result"),
    "added_after_draw": later("with cases that had no chance of being drawn"),
    "other_strata_than_drawn": later("with other weights than those of the draw"),
    "reader_study": later("with all readers' reads taken as one table"),
    "suspicious_score": later("with a value that may be a code taken for a rating"),
    "scales_differ": later("with ratings that seem to be on different scales"),
    "grades_left_out": later("without the reads of some grades"),
    "category_zero": later("with category 0 taken for the lowest rating"),
    "reader_below_half": later("with a reader or model who did worse than guessing"),
    "readers_identical": later("with readers whose reads are identical"),
    "few_readers": later("with few readers"),
    "reads_missing": later("without the missing reads"),
    "arms_differ_in_cases": later("on other cases in each arm"),
    "arms_differ_in_readers": later("with other readers in each arm"),
    "repeated_ids": later("with a patient's cases taken as independent"),
    "patients_merged": later("with different patients perhaps counted as one"),
    "model_among_readers": later("with a model counted among the readers"),
    "choices_missing": later("among the cases for which every model chose a class"),
    "classes_mismatched": later("with a model whose classes seem to be mixed up"),
    "count_column": later("with each row of counts taken as one case"),
    "probabilities_do_not_add_up": later("with probabilities that do not add up"),
    "truth_depends_on_call": later("among cases whose truth was sought according to the model's call"),
    "grade_like_a_code": later("with a grade that may mean ungradable"),
    "rows_left_out": later("without the rows that were left out"),
    "order_unusual": later("with the grades in an unusual order"),
    "trained_on_these": later("with patients on whom the model was trained or tuned"),
}
NOT_EQUAL = later("That no difference was shown does not mean that there is none.")
"""The footnote of a section whose sentences say so."""


def doubt_text(verdict: Verdict, say: Wording) -> str:
    """Return why this verdict is withheld, and what would be needed. For a doubt that any kind of claim can meet."""
    assert verdict.doubt
    if verdict.doubt is not Doubt.TOO_FEW_CASES:
        return say(_DOUBTS[verdict.doubt])
    needed = say("It would take far more cases.")
    if verdict.growth:
        needed = say("It would take about {factor} times as many cases.", factor=exact_text(verdict.growth))
    return say.sentences(say(_DOUBTS[verdict.doubt]), needed)


def withheld_gap_text(key: str, verdict: Verdict, say: Wording) -> str:
    """Return that a difference's interval leaves out 0, and why there is no verdict all the same."""
    name = name_in_sentence(key, say)
    opening = say("The interval of the gap in {measure} lies on one side of 0, but no verdict is given.", measure=name)
    return say.sentences(opening, doubt_text(verdict, say))


def beyond_sample_text(held: str, required: float, needed: float, say: Wording) -> str:
    """Return why a required sensitivity or specificity cannot be shown. `needed` counts the cases of its class."""
    if math.isinf(needed):
        return say("No sample can show a required value of 1. Require a lower one.")
    values = {"required": exact_text(required), "needed": math.ceil(needed - 1e-9)}
    if held == "sensitivity":
        return say(
            "Finding the threshold for a sensitivity of {required} takes about {needed} diseased cases.", **values
        )
    return say("Finding the threshold for a specificity of {required} takes about {needed} healthy cases.", **values)


def qualification_text(codes: Iterable[str], say: Wording) -> str:
    """Return a phrase such as "at an exploratory threshold", or nothing."""
    return say.all_of(dict.fromkeys(say(_QUALIFICATIONS[code]) for code in codes))


def one_sided_level(level: float) -> str:
    """Return the level of a claim from one limit of the interval: 2.5% for 95%."""
    return level_text(float((1 - Decimal(repr(level))) / 2))


def measures_that(verdicts: Mapping[str, Verdict], wanted: Callable[[Verdict], bool], say: Wording) -> str:
    """Return the names of the measures whose verdicts are wanted, or nothing."""
    return say.all_of(name_in_sentence(key, say) for key, verdict in verdicts.items() if wanted(verdict))


def margin_sentences(
    verdicts: Mapping[str, Verdict], margin: float, first: str, second: str, level: float, say: Wording
) -> Iterator[str]:
    """Yield in which measures the first was shown to be non-inferior, and in which not."""
    values = {"first": first, "second": second, "margin": exact_text(margin)}
    if within := measures_that(verdicts, lambda each: each.outcome is Outcome.ABOVE, say):
        yield say(
            "{first} was shown to be at most {margin} worse in {measures}: non-inferior to {second} (one-sided "
            "{level}).",
            **values | {"measures": within, "level": one_sided_level(level)},
        )
    if unshown := measures_that(verdicts, lambda each: each.outcome is Outcome.OPEN, say):
        yield say("{first} could be more than {margin} worse in {measures}.", measures=unshown, **values)
    if beyond := measures_that(verdicts, lambda each: each.outcome is Outcome.BELOW, say):
        yield say("{first} is more than {margin} worse in {measures}.", measures=beyond, **values)
    withheld: dict[object, list[str]] = {}
    for key, verdict in verdicts.items():
        if verdict.doubt in _TOLD_OF_A_MARGIN:  # each measure needs its own number of further cases
            withheld.setdefault(key if verdict.doubt is Doubt.TOO_FEW_CASES else verdict.doubt, []).append(key)
    for keys in withheld.values():
        names = say.all_of(name_in_sentence(key, say) for key in keys)
        yield say("No verdict is given on the margin of {margin} in {measure}.", measure=names, **values)
        yield doubt_text(verdicts[keys[0]], say)
