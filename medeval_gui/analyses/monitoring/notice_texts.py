"""The notices of monitoring, with their words."""

from collections.abc import Mapping
from typing import Any

from medeval_gui.analyses.monitoring.words import chart_name, percent, value_name
from medeval_gui.present.words.notices import NoticeKind
from medeval_gui.present.words.topics import Topic
from medeval_gui.present.words.wording import Wording, shorten
from medeval_gui.problems import Severity


def _listed(details: Mapping[str, Any], say: Wording) -> Mapping[str, Any]:
    lists = {key: details[key] for key in ("periods", "models", "columns") if key in details}
    if "values" in details:
        return {
            **details,
            "values": say.join((value_name(column, value, say) for column, value in details["values"]), 4),
        }
    if "charts" in details:
        details = {**details, "charts": say.join(chart_name(each, say) for each in details["charts"])}
    if "measure" in details:
        text = say.style.proportion if details["measure"].needs_truth else percent
        shares = {key: text(details[key]) for key in ("before", "now")}
        details = {**details, **shares, "measure": chart_name(details["measure"], say)}
    return {**details, **{key: say.join((shorten(each, 30) for each in own), 4) for key, own in lists.items()}}


MONTHS_TOO_FEW = NoticeKind(
    "baseline_too_short",
    Severity.SERIOUS,
    "The baseline is too short for limits: it has cases in {count} of the {needed} months that are needed. Add files, "
    "or extend it.",
    "Limits come from how much the baseline's periods differ from one another, which a few cannot show.",
    Topic.INTERVALS,
)
WEEKS_TOO_FEW = NoticeKind(
    "baseline_too_short",
    Severity.SERIOUS,
    "The baseline is too short for limits: it has cases in {count} of the {needed} weeks that are needed. Add files, "
    "or extend it.",
    MONTHS_TOO_FEW.reason,
    Topic.INTERVALS,
)
UNDER_A_YEAR = NoticeKind(
    "baseline_under_a_year",
    Severity.NOTE,
    "The baseline is under a year, so its limits are wide, and a season that it lacks may raise a signal.",
    "Twelve months hold each season once, and tell better how much is ordinary.",
    Topic.INTERVALS,
)
UNSTEADY = NoticeKind(
    "baseline_unsteady",
    Severity.SERIOUS,
    "The baseline of {models} is itself unsteady, so these limits are wide and may hide a change: {charts}.",
    "A change within the baseline is taken for ordinary variation. Choose dates in which all ran as it should.",
    Topic.INTERVALS,
    _listed,
)
BLUNT = NoticeKind(
    "limits_wide",
    Severity.CAUTION,
    "The limits of {models} are so wide that even twice the odds of a positive call would probably raise no signal.",
    "There are too few cases, or too few periods in the baseline. A longer baseline, or longer periods, narrow them.",
    Topic.INTERVALS,
    _listed,
)
ONE_CALL = NoticeKind(
    "threshold_outside_scores",
    Severity.SERIOUS,
    "At its threshold, {models} gives every case of the baseline the same call. Check the threshold.",
    "It may be on another scale than the scores, such as 50 for 0.5.",
    Topic.THRESHOLD,
    _listed,
)
LIKE_CHANCE = NoticeKind(
    "baseline_like_chance",
    Severity.SERIOUS,
    "In the baseline, the calls of {models} were not shown to be better than chance. Check the truth column and the "
    "rule.",
    "Sensitivity and specificity may add up to no more than 1. Signals only tell of a change, so a model that never "
    "worked raises none.",
    Topic.THRESHOLD,
    _listed,
)
SHORT_PERIODS = NoticeKind(
    "periods_short",
    Severity.SERIOUS,
    "No cases, or far fewer than usual, in {periods}. Is a file missing, or was the model out of use?",
    "Such a period raises no signal for its size, and little else can be seen in it.",
    Topic.INTERVALS,
    _listed,
)
LITTLE_TRUTH = NoticeKind(
    "baseline_lacks_truth",
    Severity.CAUTION,
    "The baseline has too little truth to show a fall in the sensitivity of {models}: {needed} diseased are needed.",
    "Review a sample of the baseline's cases, or set a goal to judge it by.",
    Topic.SENSITIVITY,
    _listed,
)
NOT_SAMPLED = NoticeKind(
    "truth_not_sampled",
    Severity.CAUTION,
    "In {periods} only some cases have a truth, and no sampling is stated. They are weighted as if chosen at random "
    "among the positive calls and among the negative ones.",
    "Cases that get a truth in daily care are seldom like the rest. No goal counts as met on them. Draw a sample.",
    Topic.SENSITIVITY,
    _listed,
)
ONE_CALL_REVIEWED = NoticeKind(
    "stratum_unreviewed",
    Severity.CAUTION,
    "In {periods} a whole kind of case, such as the negative calls, has no truth. Sensitivity and specificity leave "
    "those periods out.",
    "Misses can only be found among negative calls. Draw a sample that has some of each kind.",
    Topic.SENSITIVITY,
    _listed,
)
DISEASED_FIRST = NoticeKind(
    "truth_for_the_diseased",
    Severity.SERIOUS,
    "In {periods} the cases with a truth are so often diseased that it may have come for the ill first. "
    "Sensitivity and specificity "
    "leave those periods out. Misses among them: {count}. Draw a sample.",
    "Truth often comes first, or only, for those who are ill. The misses that it shows still deserve a look.",
    Topic.SENSITIVITY,
    _listed,
)
UNDECIDED = NoticeKind(
    "undecided_cases",
    Severity.CAUTION,
    "Cases that were read without a verdict, and are left out of the measures with truth: {count} of {cases}.",
    "They are often the hard ones, so the model may look better than it is.",
    Topic.SENSITIVITY,
)
OPTIMISTIC = NoticeKind(
    "baseline_optimistic",
    Severity.CAUTION,
    "The threshold of {models} was chosen on the validated cases, so a small fall from them is to be expected.",
    "A threshold fits the cases that it was chosen on better than any others.",
    Topic.THRESHOLD,
    _listed,
)
STRAYS = NoticeKind(
    "baseline_periods_set_aside",
    Severity.CAUTION,
    "Left out of the baseline's value and limits for {charts}, as lying far from its other periods: {periods}. Look at "
    "those charts.",
    "An outage or a change would else pass for ordinary variation, and hide the next one. Find out what happened then.",
    Topic.INTERVALS,
    _listed,
)
WORSE_STRAYS = NoticeKind(
    "baseline_periods_set_aside",
    Severity.CAUTION,
    "{measure} of {models} was only {now} in {periods}. The baseline's {before} leaves that out, and the limits "
    "raise no signal within the baseline. Find out what happened, or end the baseline before it.",
    STRAYS.reason,
    Topic.INTERVALS,
    _listed,
)
FELL_IN_BASELINE = NoticeKind(
    "fell_in_baseline",
    Severity.SERIOUS,
    "{measure} of {models} fell within the baseline: it was {now} in {periods}, and {before} earlier. The baseline's "
    "value blends the two, so its limits raise no signal. Find out what happened, or end the baseline before it.",
    UNSTEADY.reason,
    Topic.INTERVALS,
    _listed,
)
ANOTHER_LEVEL = NoticeKind(
    "baseline_differs",
    Severity.CAUTION,
    "{measure} of {models} is {now} in this baseline, and was {before} before it. That change raises no signal now.",
    "Limits come from the latest baseline, so whatever it holds counts as ordinary. A goal still applies.",
    Topic.INTERVALS,
    _listed,
)
TRUTH_LACKING = NoticeKind(
    "truth_lacking",
    Severity.CAUTION,
    "{measure} of {models} is {before} in {periods}, but would be {now} if the {count} negative calls without a truth "
    "were misses.",
    "The truth of a missed case is often the last to come, or the hardest to tell.",
    Topic.SENSITIVITY,
    _listed,
)
UNCHECKED = NoticeKind(
    "values_without_truth",
    Severity.SERIOUS,
    "Since the baseline, hardly any case of {values} has a truth. The measures with truth say nothing of those cases.",
    "A model often fails on one scanner or ward alone. Draw a sample of all cases.",
    Topic.SENSITIVITY,
    _listed,
)
ECHOES = NoticeKind(
    "mix_follows_call",
    Severity.NOTE,
    "The values of {columns} all but settle the model's result, so they are not taken to explain a change.",
    "A column that is made from the score, such as a risk class or a status, would explain every change away.",
    Topic.THRESHOLD,
    _listed,
)
ONLY_MONTHS = NoticeKind(
    "dates_without_days",
    Severity.CAUTION,
    "The dates name only months, so the periods are months and not weeks.",
    "Every case is dated the first of its month.",
    Topic.INTERVALS,
)
UNANSWERED = NoticeKind(
    "review_unfinished",
    Severity.CAUTION,
    "Drawn cases of {periods} without an answer yet: {count}. A period's other truths are used while they are more.",
    "The cases that are answered first may be the easy ones. Finish the review, and add it again.",
    Topic.SENSITIVITY,
    _listed,
)
PASSED_OVER = NoticeKind(
    "truths_passed_over",
    Severity.CAUTION,
    "In {periods} the measures rest on the drawn sample, in place of {count} other truths. Where those are more, "
    "they still raise signals.",
    "Only a drawn sample is known to stand for all cases. Enlarge it if its intervals are too wide.",
    Topic.SENSITIVITY,
    _listed,
)
SOME_DAYS = NoticeKind(
    "sample_of_some_days",
    Severity.CAUTION,
    "The sample was drawn from only a part of {periods}, and the measures with truth are of that part alone.",
    "A sample stands for the dates that it was drawn from.",
    Topic.SENSITIVITY,
    _listed,
)
OTHER_SCALE = NoticeKind(
    "scale_changed",
    Severity.SERIOUS,
    "In {periods} most scores of {models} lie outside all of the baseline's. Are they on another scale, such as 0–100?",
    "The threshold then means something else. Correct the file and add it again, or start a baseline with another one.",
    Topic.THRESHOLD,
    _listed,
)
AUC_GOAL = NoticeKind(
    "goal_not_followed",
    Severity.NOTE,
    "The goal for the AUC is not followed here.",
    "Monitoring follows the calls at the threshold in use. Evaluate a reviewed sample for the AUC.",
    Topic.THRESHOLD,
)
