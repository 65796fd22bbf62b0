"""The notices of a study of several classes, with their words."""

from collections.abc import Mapping
from typing import Any

from medeval_gui.present.words.notices import NoticeKind
from medeval_gui.present.words.numbers import share_text
from medeval_gui.present.words.topics import Topic
from medeval_gui.present.words.verdicts import qualification_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Severity


def _worded(details: Mapping[str, Any], say: Wording) -> Mapping[str, Any]:
    """Return them with the classes and the model in quotation marks, and with shares as percentages."""
    worded = {key: share_text(value) if isinstance(value, float) else value for key, value in details.items()}
    if "classes" in details:
        names = (say.labels.value(details["truth"], name) for name in details["classes"])
        worded["names"] = say.join((say.quote(name, 40) for name in names), 8)
    if "model" in details:
        worded["model"] = say.quote(details["model"], 40) if details["model"] else say("the model")
    if "provisos" in details:
        worded["qualification"] = qualification_text(details["provisos"], say)
    return worded


SMALL_CLASS = NoticeKind(
    "class_too_small",
    Severity.CAUTION,
    "Too few cases or patients to trust: {names}. A mean over the classes counts each as much as the largest class, "
    "and its interval is approximate.",
    "With fewer than 30 cases, or fewer than 10 patients, one case more or less changes a class's measures a great "
    "deal, and with them every mean. Collect more of them, or put similar classes together.",
    Topic.INTERVALS,
    _worded,
)
FEW_PATIENTS = NoticeKind(
    "classes_few_patients",
    Severity.CAUTION,
    "The cases come from only {count} patients, so the intervals are approximate. They are wide enough to allow for "
    "a kind of patient that so few may lack.",
    "A patient's cases are alike, and how alike they are is judged from the patients. Fewer than 30 show that poorly.",
    Topic.INTERVALS,
)
UNEVEN_PATIENTS = NoticeKind(
    "classes_uneven_patients",
    Severity.CAUTION,
    "A few of the {count} patients have many of the cases, so the results rest mostly on them, and the intervals are "
    "approximate.",
    "Each case counts alike, so a patient with many cases counts many times.",
    Topic.INTERVALS,
)
ONLY_IN_TRUTH = NoticeKind(
    "class_only_in_truth",
    Severity.SERIOUS,
    "The truth has {names}, which {model} never chooses, so every such case counts as an error: {count}.",
    "The model may not know that class, or may spell it otherwise, or its column may not be paired. If the value is "
    "no class, leave it out; if it is another name for one, say so.",
    Topic.MATRIX,
    _worded,
)
ONLY_IN_MODEL = NoticeKind(
    "class_only_in_model",
    Severity.CAUTION,
    "No case truly is {names}, though {model} has that class. Calls of it, all errors: {count}. The means are over "
    "the other classes.",
    "Nothing shows how well the model finds a class that the truth lacks. If the value is another name for a class, "
    "or means that the model gave no result, say so.",
    Topic.MATRIX,
    _worded,
)
UNUSED_GRADE = NoticeKind(
    "grade_unused",
    Severity.CAUTION,
    "Neither the truth nor a model has {names}, which counts as a step between the other grades.",
    "Weighted kappa counts an error by the grades between, whether or not any case has them.",
    Topic.MATRIX,
    _worded,
)
LIKE_A_CODE = NoticeKind(
    "grade_like_a_code",
    Severity.SERIOUS,
    "{names} counts as a grade, but may mark an ungradable case. If so, leave it out.",
    "Taken for a grade, such a mark makes errors of many grades, which can change weighted kappa and any comparison.",
    Topic.MATRIX,
    _worded,
)
ORDER_ASSUMED = NoticeKind(
    "order_assumed",
    Severity.NOTE,
    "The classes are numbers, and were taken for grades in that order.",
    "If the numbers only stand for names, weighted kappa and grading too high or too low mean nothing. Use "
    "--unordered.",
    Topic.MATRIX,
)
ORDER_UNUSUAL = NoticeKind(
    "order_unusual",
    Severity.SERIOUS,
    "The grades were not put in their usual order, from the lowest: {names}.",
    'Weighted kappa, grading too high or too low, and "or worse" all depend on the order.',
    Topic.MATRIX,
    _worded,
)
MISMATCHED = NoticeKind(
    "classes_mismatched",
    Severity.SERIOUS,
    "The classes of {model} may be mixed up: paired otherwise with the true ones, {best} of a class would be found "
    "on average, and not {seen}. Check how they are paired.",
    "Programs number classes from 0 or from 1, and often in the order of the alphabet. MedEval never pairs them by "
    "how well they agree, which would flatter the model.",
    Topic.MATRIX,
    _worded,
)
NOT_ADDING_UP = NoticeKind(
    "probabilities_do_not_add_up",
    Severity.CAUTION,
    "The probabilities of {model} do not add up to 1 in {count} of {cases} cases, where their sum runs from {low} to "
    "{high}. They are used as they are.",
    'A class\'s column may be missing or belong to another model. Outputs that each say "this grade or worse", or '
    "that are for findings which can occur together, are not those of a choice among classes.",
    Topic.MATRIX,
    _worded,
)
LOGITS_ASSUMED = NoticeKind(
    "logits_assumed",
    Severity.NOTE,
    "The outputs of {model} were taken for logits, and turned into probabilities by a softmax.",
    "Many of them are negative, so they are no probabilities. The calls do not depend on this, but the AUCs do.",
    Topic.THRESHOLD,
    _worded,
)
TIES = NoticeKind(
    "calls_tied",
    Severity.NOTE,
    "Cases in which {model} gives several classes its highest probability, and the first of them was taken: {count}.",
    "Rounding makes such ties. Use more digits, or the model's own calls.",
    Topic.MATRIX,
    _worded,
)
CHOICES_MISSING = NoticeKind(
    "choices_missing",
    Severity.NOTE,
    "Cases for which {model} chose no class: {count} of {cases}. Counted as errors, they would leave a macro "
    "sensitivity of {mean}, and a sensitivity of {worst} for {names}, which lost the largest share.",
    "The results describe only the other cases. If these are the difficult ones, the model looks better than it is.",
    Topic.SENSITIVITY,
    _worded,
)
TRUTH_BY_CALL = NoticeKind(
    "truth_depends_on_call",
    Severity.SERIOUS,
    "How often the truth is missing depends on the call of {model}, so the results do not hold for all patients.",
    "Where mostly the alarming calls are verified, the misses stay unseen, and the model seems to find more of the "
    "serious classes than it does. Verify every case, or a random sample of all.",
    Topic.SENSITIVITY,
    _worded,
)
FLAWLESS = NoticeKind(
    "calls_equal_truth",
    Severity.SERIOUS,
    "Every call of {model} is right. Check that its column is not a copy of the truth.",
    "A real model hardly ever makes no error in so many cases.",
    Topic.MATRIX,
    _worded,
)
NO_BETTER = NoticeKind(
    "no_better_than_largest_class",
    Severity.NOTE,
    "Calling every case {names} would be right at least as often as {model} is.",
    "Accuracy mostly tells how common the largest class is. Read each class's sensitivity.",
    Topic.ACCURACY,
    _worded,
)
LIKE_PERCENTAGES = NoticeKind(
    "counts_like_percentages",
    Severity.SERIOUS,
    "The counts of every class add up to about 100. If they are percentages, all intervals and most measures are "
    "wrong.",
    "A matrix is often printed as the share of each row or column. Use the numbers of cases.",
    Topic.MATRIX,
)
SAME_DATA = NoticeKind(
    "same_data",
    Severity.SERIOUS,
    "These are the same data as in the earlier study {study}, so this is not a new test of the model.",
    "The two are not compared.",
    Topic.INTERVALS,
)
SHARED_PATIENTS = NoticeKind(
    "earlier_shares_patients",
    Severity.CAUTION,
    "Patients who were also in the earlier study {study}, by {column}: {count} ({share} of the cases).",
    "The intervals of the differences take the two studies for independent, which usually makes them too wide.",
    Topic.INTERVALS,
    _worded,
)
EARLIER_QUALIFIED = NoticeKind(
    "earlier_was_qualified",
    Severity.CAUTION,
    "The results of the earlier study {study} were found {qualification}, so a change may not be real.",
    "What flatters or distorts the earlier results moves every difference from them. Mend that study first.",
    Topic.SENSITIVITY,
    _worded,
)
OVERLAP_UNCHECKED = NoticeKind(
    "overlap_unchecked",
    Severity.NOTE,
    "No id column is in both studies, so check yourself that no patient was also in {study}.",
    "Name the patient's id in both studies, and MedEval compares them.",
    Topic.INTERVALS,
)
