"""The words of each notice, by its code: its line, and the answer to its "why?"."""

from medeval_gui.present.words.monitoring_problems import MONITORING_TEXTS
from medeval_gui.present.words.review_problems import REVIEW_TEXTS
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
_OTHER_ROWS = later("The two studies describe different kinds of rows, which can itself make their results differ.")
_NOT_NEW = later(
    "Patients often return, and the intervals of the differences allow for that. But a threshold from that study was "
    "not fixed before they were seen, so it counts as exploratory where they are more than a fifth of the cases."
)

TEXTS: Later[dict[str, tuple[str, str]]] = {
    **STEP_TEXTS,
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
    "short_rows": (
        "In {file}, some rows have fewer cells than the rest, so values may be in the wrong columns: {rows}.",
        "The missing cells were taken to be the last ones. If a separator is missing earlier, correct the file.",
    ),
    "second_of_two": (
        "Each cell of {column} holds two probabilities. The second was taken as that of disease.",
        "The two add up to 1, so they are those of two classes, and programs usually list the healthy class first. If "
        "this model lists the diseased first, reverse the rule.",
    ),
    "formulas_uncalculated": (
        "In {file}, formulas that were never calculated count as empty cells, in {names}.",
        "The program that wrote the workbook stored these formulas without their results. Open it in Excel, press F9 "
        "to recalculate, and save it.",
    ),
    "sheets_not_read": (
        "Of each workbook one sheet was read. {file} also has {names}.",
        "If cases stand there too, they are missing from every result. The Data page can stack further sheets.",
    ),
    "subfolders_not_read": (
        "Tables in subfolders that were not read: {count}.",
        "A folder gives only its own files. If those others belong to the study, add their folders too.",
    ),
    "row_names": (
        "{file} has one column name too few, so its first column was taken for the names of the rows.",
        "R writes tables in this way. If it is another column that lacks its name, the names stand over the wrong "
        "columns: add the missing one.",
    ),
    "unit_changed": (
        "The scores of {column} are in {now}, but were in {then} before, so the old threshold may not apply.",
        "MedEval converts no units. Give both studies their scores in the same one.",
    ),
    "count_column": (
        "The column {column} seems to count cases, but each row is evaluated as one case.",
        "In a table of counts, or an SPSS file with weighted cases, one row stands for many cases, and every result "
        "is wrong unless they are counted. If this is such a table, name that column as the number of cases in each "
        "row.",
    ),
    "hidden_rows": (
        "Rows that are hidden in {names} are included: {count}.",
        "Excel does not show these rows, because of a filter or because they were hidden by hand, so the results "
        "describe more than you see there. If they do not belong, leave the hidden rows out.",
    ),
    "hidden_rows_left_out": (
        "Rows that are hidden in {names} are left out: {count}.",
        "The file does not say why they were hidden, so state that in the report. If they were hidden for their "
        "results, the model looks better here than it is.",
    ),
    "rows_not_joined": (
        "Rows of {file} that match no row of the first file, and are not evaluated: {count}.",
        "Only the rows of the first file are evaluated. If these are cases for which the model gave no result, it "
        "looks better here than it is in practice. If they are cases without a truth, the results may not hold for "
        "them.",
    ),
    "joined_by_order": (
        "{file} was joined by row order, which is right only if both files list the cases alike.",
        "Nothing in the files can confirm this. If either was ever sorted, truths and scores are mismatched.",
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
    "verification_depends_on_call": (
        "The truth is known for {suspicious} of the cases with more suspicious scores and {others} of the rest, so "
        "these results are biased.",
        "Where mostly positive calls are checked, misses stay unseen: sensitivity looks too high and specificity too "
        "low, and no interval shows it. If the checked cases were chosen at random within bands of the score, say so "
        "under Design or with --sampled-by, and the results are corrected. Otherwise draw such a sample.",
    ),
    "sample_not_random": (
        "The reviewed cases have other scores than those that they stand for, so the weights do not remove the bias.",
        "The weights assume that cases were chosen at random within each stratum. Name the strata by which they were "
        "really chosen, with the same edges, or check the column of weights.",
    ),
    "nothing_to_weight": (
        "Strata are named, but hardly any scored case lacks a truth, so nothing is corrected. If the table holds only "
        "the sample, these results are biased.",
        "The weights come from the number of all cases in each stratum. Use the table of the whole cohort, with every "
        "score and an empty truth for the unreviewed, or a column of weights. If every case was checked, say so under "
        "Design.",
    ),
    "weights_like_chances": (
        "No weight is above 1, as if the column held the chances of being drawn. If so, these results are wrong.",
        "A weight is 1 divided by that chance: the number of cases that a reviewed one stands for. Put those numbers "
        "in the column.",
    ),
    "not_all_verified": (
        "The design says that every case was checked, but {count} have no truth and are estimated from a sample.",
        "Change that answer under Design, since the report states it.",
    ),
    "stratum_unreviewed": (
        "No case was reviewed among the {count} in {strata}, so all that depends on them is unknown.",
        "Any number of them could be diseased, and no other stratum can stand for them. Review a sample of them.",
    ),
    "beyond_the_weights": (
        "No case was reviewed among the {count} with the lowest or highest scores, so all that depends on them is "
        "unknown.",
        "With these weights, some of them would have been drawn if they had had a chance. Any number of them could be "
        "diseased, and no other case can stand for them. Review a sample of them.",
    ),
    "reviewed_left_out": (
        "The cases that were left out are reviewed ones more often than chance explains. If the review decided that, "
        "these results are biased.",
        "What only a review can tell, such as an image's quality, removes reviewed cases but none of the unreviewed "
        "like them, and the rest then stand for too many. Keep all cases, and choose that column for subgroups. If "
        "a site or period was simply sampled more densely, name its column among the strata.",
    ),
    "unscored_unreviewed": (
        "No reviewed case tells how many of the cases without a score ({count}) are diseased.",
        "A model may fail more often on the diseased, and each such case is a miss that no result here includes. "
        "Review a sample of them.",
    ),
    "weights_rescaled": (
        "Some weights are below 1, so the estimated numbers of cases are right only in proportion to each other.",
        "All weights were multiplied until the least was 1. The measures and their intervals depend only on the "
        "weights' ratios.",
    ),
    "few_in_stratum": (
        "Fewer than 10 cases were reviewed in {strata}, so each counts for much, and the intervals are only rough.",
        "One reviewed case stands for all the unreviewed of its stratum, divided among so few. Review more of them.",
    ),
    "weights_differ_from_rows": (
        "The weights add up to {total} cases, but the table has {count}.",
        "A sampling weight is the number of cases that a reviewed one stands for, and not its chance of being drawn. "
        "Weights that are all too large or too small by one factor change only the estimated numbers of cases.",
    ),
    "review_unfinished": (
        "Cases drawn for review that have no answer yet: {count}. The results hold only if those were not passed over "
        "for being difficult.",
        "The answered cases of each stratum stand for all of it. That is right while cases are reviewed in their "
        "shuffled order.",
    ),
    "review_unadjudicated": (
        "These results are provisional: disagreements between the reviewers still await the adjudicator ({count}).",
        "Until they are settled, those cases count as reviewed to no verdict. They are often the difficult ones, so "
        "the model may look better than it is.",
    ),
    "weight_without_truth": (
        "Cases that have a weight but no truth: {count}. No other case stands for them.",
        "Their share of the cohort is missing from the estimates. Naming the strata in place of the weights would make "
        "up for them.",
    ),
    "undecided_cases": (
        "Counting the reviewed cases without a verdict ({count}), {first} lies between {worst_sensitivity} and "
        "{best_sensitivity}, and {second} between {worst_specificity} and {best_specificity}.",
        "The estimates and their intervals leave these cases out. These are the worst case, in which the model called "
        "all of them wrongly, and the best, in which it called all rightly.",
    ),
    "no_miss_reviewed": (
        "No miss turned up in the review, but {first} could still be as low as {lower}.",
        "Each reviewed negative call stands for many, so misses can hide among the others. Review more negative calls "
        "to narrow the interval.",
    ),
    "few_reviewed": (
        "Few reviewed cases ({diseased} diseased, {healthy} healthy): rely on the intervals, not on the single values.",
        "A weight makes a case stand for others, but does not make the sample larger.",
    ),
    "one_class_reviewed": (
        "The reviewed cases are all of one class, so the AUC and the measures of the other class cannot be estimated.",
        "Review more cases, above all where the other class is likeliest.",
    ),
    "no_threshold_unreviewed": (
        "No threshold of {column} can be found while a stratum is unreviewed, so its middle score stands in.",
        "Give the threshold that is used in practice.",
    ),
    "weighted_intervals": (
        "With sampling weights, all intervals have one method, and the ROC curve has no band.",
        "The other methods, and resampling, know only of the errors that turned up. In a sample with few or no misses "
        "they are far too narrow.",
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
    "same_data": (
        "These are the same data as in the earlier study {study}, so this is not a new test of the model.",
        "Its threshold was not fixed before these cases were seen, and the differences get no intervals.",
    ),
    "shared_patients": (
        "Patients who were also in the earlier study {study}, by {column}: {count} ({share} of the cases).",
        _NOT_NEW,
    ),
    "shared_rows": (
        "Rows that seem to be cases of the earlier study {study} again, by their file or their scores: {count}, which "
        "is {share} of these.",
        "Without ids they cannot be paired, so the intervals of the differences are somewhat too wide. A threshold "
        "from that study counts as exploratory where they are more than a fifth of the cases.",
    ),
    "overlap_unchecked": (
        "No id column is in both studies, so check yourself that no patient was also in {study}.",
        "No repeated rows were found, but a patient who returned has new scores. Name the patient's id in both "
        "studies, and MedEval compares them.",
    ),
    "ids_not_saved": (
        "{study} was saved without the ids in {column}, so patients who are in both studies go unnoticed.",
        "A study keeps only the columns in use, and its original file is gone or has changed. Put that file beside it "
        "and apply it again, or name the patient's id before you save a study.",
    ),
    "filter_value_changed": (
        "The earlier study kept the rows where {column} is {then}; here it is {now}. Check that this is meant.",
        _OTHER_ROWS,
    ),
    "new_findings": (
        "The truth lists findings that the earlier study did not have: {names}.",
        "They count as other findings. If one is another name for this finding, tick it under Assign values.",
    ),
    "filter_changed": (
        "The filter on {names} is not that of the earlier study.",
        _OTHER_ROWS,
    ),
    "scale_changed": (
        "The scores of {column} seem to be on another scale than before, so the old threshold may not apply.",
        "One study has scores between 0 and 1, and the other mostly larger ones. Note that 50% means 0.5.",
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
