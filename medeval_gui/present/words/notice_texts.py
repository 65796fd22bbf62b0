"""The words of each notice, by its code: its line, and the answer to its "why?"."""

from medeval_gui.present.words.file_notice_texts import FILE_TEXTS
from medeval_gui.present.words.monitoring_problems import MONITORING_TEXTS
from medeval_gui.present.words.new_data_notice_texts import NEW_DATA_TEXTS
from medeval_gui.present.words.review_problems import REVIEW_TEXTS
from medeval_gui.present.words.sampling_notice_texts import SAMPLING_TEXTS
from medeval_gui.present.words.step_notice_texts import STEP_TEXTS
from medeval_gui.present.words.wording import Later, later

_ONE_CLASS = later(
    "Specificity needs healthy cases and sensitivity needs diseased ones. The AUC, predictive values and likelihood "
    "ratios need both. Check the truth column, and which of its values means diseased."
)
CHOSEN_THRESHOLD = later(
    "A threshold picked to suit one sample also fits that sample's chance features, and the intervals do not "
    "allow for this. Expect somewhat worse results in new patients. For a fair test, fix the threshold "
    "beforehand, from the manufacturer or an earlier study."
)

TEXTS: Later[dict[str, tuple[str, str]]] = {
    **STEP_TEXTS,
    **FILE_TEXTS,
    **NEW_DATA_TEXTS,
    **SAMPLING_TEXTS,
    **REVIEW_TEXTS,
    **MONITORING_TEXTS,
    "no_diseased": (
        "There are no diseased cases, so sensitivity, the AUC and the predictive values cannot be estimated.",
        _ONE_CLASS,
    ),
    "no_healthy": (
        "There are no healthy cases, so specificity, the AUC and the predictive values cannot be estimated.",
        _ONE_CLASS,
    ),
    "no_threshold": (
        "No threshold of {column} can be found from one class, so the counts at its middle score judge nothing.",
        "The middle score calls about half of the cases positive, however good the model is. Give the threshold that "
        "is used in practice to learn how this class fares.",
    ),
    "constant_score": (
        "Every case has the same score, so no threshold can tell them apart.",
        "This is most often the wrong column, or an export in which the scores were rounded away.",
    ),
    "like_chance": (
        "These results were not shown to be better than chance at telling the diseased from the healthy.",
        "The interval of the AUC includes 0.5 or, for a yes-or-no result, sensitivity and specificity may add up to "
        "only 1. Even guessing reaches any sensitivity, by calling enough cases positive. Check the columns; with few "
        "cases, collect more.",
    ),
    "threshold_like_chance": (
        "At this threshold the calls were not shown to be better than chance, though they meet a goal.",
        "Sensitivity and specificity may add up to only 1, as they do for guessing. Set a goal for both, or choose "
        "another threshold.",
    ),
    "auc_below_half": (
        "The AUC is below 0.5: the rule may point the wrong way, or diseased and healthy may be swapped.",
        "Under this rule the healthy look more suspicious than the diseased. If the score runs the other way, reverse "
        "the rule. MedEval never does so by itself, because taking the direction from the data makes a useless score "
        "look better than chance.",
    ),
    "perfect_separation": (
        "The score separates the two classes perfectly. Check that it was not made from the truth.",
        "Real tests are rarely perfect. The cases may be few or unusually easy, or the model may have been trained on "
        "them. The usual interval of the AUC would have no width here, so a score interval is shown.",
    ),
    "suspicious_score": (
        'The score {value} stands apart from the rest and may be a code for "no result".',
        "Some systems write -1 or 999 where there is no result. It is counted here as a real score. If it is such a "
        "code, empty those cells and open the file again.",
    ),
    "wald_unreliable": (
        "Wald's intervals are too narrow with counts this small. Use Wilson's or the exact method.",
        "Wald's interval rests on an approximation that fails where a cell of the matrix holds fewer than about 10 "
        "cases. At 0 it has no width at all, as if there were no uncertainty.",
    ),
    "threshold_inside_limit": (
        "The threshold lies within the range of the scores given as {limit}, so their side is assumed.",
        "Such a score says only that the value is beyond a limit. MedEval ranks it just past that limit, but the true "
        "value could be on either side of this threshold.",
    ),
    "threshold_from_data": (
        "The threshold was chosen on these data, so sensitivity and specificity may look better than they are.",
        CHOSEN_THRESHOLD,
    ),
    "threshold_undeclared": (
        "If this threshold was picked after seeing these data, the results may look better than they are.",
        CHOSEN_THRESHOLD,
    ),
    "threshold_outside_scores": (
        "The threshold lies outside the scores, which run from {low} to {high}. Check that it is on their scale.",
        "Every case gets the same call. Note that 50% means 0.5, not 50.",
    ),
    "goal_not_met": (
        "Goal not met: {measures}.",
        "A goal is met only where the lower limit of the interval reaches it. A value above the goal with a lower "
        "limit below it means that these data are too few to show it. Where a rule found the threshold for a required "
        "sensitivity or specificity, the other is judged on a wider interval that allows for that. Where no verdict "
        "can be trusted, the goal's own line says why, and what it would take.",
    ),
    "target_beyond_sample": (
        "The sample is too small for the required {measure}.",
        "The threshold rests on the few most difficult cases, and a sample this small may well lack them. It can fall "
        "short in new patients, so no goal for the other measure is met there. Require less, or add cases.",
    ),
    "verified_on_suspicion": (
        "The truth was sought mainly where disease was suspected, so misses may have gone unseen.",
        "Sensitivity then looks too high and specificity too low. Weights correct this only where cases were chosen at "
        "random, and the data cannot show by how much it matters.",
    ),
    "only_disagreements_reread": (
        "Only cases on which the model disagreed with the first reading were read again, which flatters the model.",
        "A second look can then only move the truth towards the model, and errors that both made stay. Sensitivity and "
        "specificity both look too high, and nothing corrects it. Read a random sample of the agreements too.",
    ),
    "reviewers_saw_ai": (
        "Those who decided the truth saw the model's result, which flatters the model.",
        "In doubt, people follow a result that they have seen, so the truth agrees with the model more than it should. "
        "Have the cases reviewed blind.",
    ),
    "trained_on_these": (
        "The model was trained or tuned on some of these patients, so it will probably do worse on new ones.",
        "A model remembers the cases that it has learnt from, and no interval allows for that. Evaluate it on other "
        "patients.",
    ),
    "filter_on_score": (
        "The rows are filtered by the score {column}, so these results do not hold for all patients.",
        "Leaving out low scores hides misses, and leaving out high ones hides false alarms. Remove that filter, and "
        "use the threshold instead.",
    ),
    "case_control": (
        "In a case-control study, the sample's PPV, NPV and accuracy do not transfer to any clinic.",
        "They follow from how many of each class were recruited. State your own prevalence to convert them.",
    ),
    "agreement_only": (
        "The comparator is not a reference standard, so these results show agreement, not accuracy.",
        "Where the two differ, either may be right; where they agree, both may be wrong.",
    ),
    "repeated_ids": (
        "Ids repeat in the column {column}. If they are patients or cases, the intervals are too narrow.",
        "Several rows of one patient or examination tell less than as many different patients. Name that column as "
        "the patient's id, and every interval allows for it.",
    ),
    "patients_merged": (
        "Excel seems to have rounded the ids of {column}, so different patients may count as one.",
        "Excel keeps 15 digits of a number at most. Export the file again, and do not save it from Excel.",
    ),
    "reader_study": (
        "Several readers ({column}) read the same cases. Taken as one table, the intervals and p-values are wrong.",
        "Each case counts many times, and nothing allows for how readers differ, even with a patient's id. Analyse it "
        "as a reader study, in the window or with medeval readers.",
    ),
    "few_patients": (
        "Few patients ({diseased} with a diseased row, {healthy} with a healthy one): intervals are approximate.",
        "How alike a patient's rows are is estimated from the patients, and fewer than 30 show that poorly.",
    ),
    "rows_differ_by_class": (
        "Diseased patients have {diseased} rows on average and healthy ones {healthy}, which biases a pooled score.",
        "A patient with more rows has more chances of a high score and of a diseased row, so the number of rows alone "
        "can pass for a good model. The first row of each patient has no such bias.",
    ),
    "auc_few_overlaps": (
        "The two classes overlap in very few cases, so the AUC's interval may be too narrow.",
        "Its width is estimated from the cases that are ranked wrongly, and there are hardly any to go by.",
    ),
    "unscored_cases": (
        "Counting the cases without a score ({count}), {first} lies between {worst_sensitivity} and "
        "{best_sensitivity}, and {second} between {worst_specificity} and {best_specificity}.",
        "These are the worst case, in which all of them are called wrongly, and the best, in which none is.",
    ),
    "join_disagrees": (
        "The column {column} differs between the paired rows of {file}, so the wrong cases may be paired.",
        "Both files have this column, and its values stand on other rows. Join the files by it instead.",
    ),
    "score_for_other_finding": (
        "The score {column} seems to be for {finding}, which is not the finding under evaluation.",
        "A model's score for one finding says little about another. Check the score column.",
    ),
    "call_has_no_threshold": (
        "This score is a positive or negative call, so no threshold was searched for.",
        "A rule can choose only among scores with more than two values. The calls were taken as they were made.",
    ),
    "no_result": (
        "Rows in use that have no score from this model: {count}.",
        "Each model is evaluated on the rows where it has a score, so the models were not given the same cases.",
    ),
    "few_cases": (
        "Few cases ({diseased} diseased, {healthy} healthy): rely on the intervals, not on the single values.",
        "With fewer than 30 cases in a class, one case more or less moves its measure visibly, and the intervals "
        "themselves are only approximate.",
    ),
    "few_errors": (
        "{measure} rests on very few errors ({count}), so its interval may be too narrow.",
        "How sure a high sensitivity or specificity is depends on the number of errors, not only on the number of "
        "cases. With fewer than three, the exact method is the safer choice.",
    ),
    "accuracy_misleading": (
        "Accuracy misleads here: calling everyone {answer} would reach {baseline}, which is at least as high.",
        "Accuracy is ruled by the larger class. Where disease is rare, a model that never finds it is still right "
        "most of the time. Judge the model by its sensitivity and specificity.",
    ),
    "rows_left_out": (
        "Rows left out: {count} of {read}. The results describe only the rest.",
        "Rows without a usable truth or score cannot be evaluated. If they are the difficult cases, the model looks "
        "better here than it is in practice.",
    ),
}


UNSCORED_IN_A_SAMPLE = later("Allowing for chance as well, the lower limit of {first} is {lowest} in the worst case.")
RESHAPED_ROWS_NOT_JOINED = later(
    "Of the rows that the steps made of {file}, those that match no row of the first file are not evaluated: {count}."
)
COUNTED_ROWS_LEFT_OUT = later(
    "Rows left out: {count} of {read}, with {cases} of {all_cases} cases. The results describe only the rest."
)
UNREVIEWED_GROUP = later(
    "The sample was drawn without regard to these groups, and missed some. Nothing is known of the model there."
)
POOLED_ROWS = later(
    "A patient's rows were pooled into one case, which cannot lie in two subgroups or periods. To compare what differs "
    "between a patient's rows, such as the side or the visit, use all rows, with intervals by patient."
)
