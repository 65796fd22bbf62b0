"""The pages that need no data, and which lesson explains a measure or a notice."""

from enum import Enum

from medeval_gui.present.words.wording import later


class Topic(Enum):
    ACCURACY = later("Why not accuracy?")
    SENSITIVITY = later("Sensitivity and specificity")
    PREDICTIVE = later("PPV and NPV")
    MATRIX = later("The confusion matrix")
    THRESHOLD = later("Threshold and ROC")
    INTERVALS = later("What 95% means")
    READERS = later("Readers are a sample too")
    PLAN = later("Plan a study")
    CALCULATOR = later("2 × 2 calculator")


LESSONS = tuple(Topic)[:7]
_EXPLAINED = {
    Topic.ACCURACY: "accuracy prevalence accuracy_misleading",
    Topic.SENSITIVITY: """sensitivity specificity no_diseased no_healthy rows_left_out rows_not_joined no_result
        unscored_cases filter_changed filter_value_changed
        verification_depends_on_call filter_on_score hidden_rows hidden_rows_left_out
        truth_unresolved truth_uses_score rows_chosen_by_truth adjudicator_differs step_value_absent steps_changed
        unscored_left_out errors_left_out calls_from_cut scale_differs_by_file suspicious_measurement
        step_scale_changed undated_partners sample_not_random stratum_unreviewed weights_differ_from_rows
        nothing_to_weight weights_like_chances not_all_verified
        review_unfinished weight_without_truth undecided_cases one_class_reviewed verified_on_suspicion
        only_disagreements_reread reviewers_saw_ai trained_on_these added_after_draw other_strata_than_drawn
        score_guessable reviewers_shown_score beyond_the_weights reviewed_left_out unscored_unreviewed
        weights_rescaled review_unadjudicated""",
    Topic.PREDICTIVE: "ppv npv lr_positive lr_negative diagnostic_odds_ratio case_control",
    Topic.MATRIX: """agreement_only short_rows joined_by_order join_disagrees score_for_other_finding new_findings
        count_column formulas_uncalculated row_names sheets_not_read subfolders_not_read
        cases_undated dates_stray exams_unlisted rows_waiting steps_skipped ids_given_up dates_not_selected
        results_not_selected all_rows_watched agreement_not_watched exams_sent_again one_row_each_time
        latest_files_left_out""",
    Topic.THRESHOLD: """auc constant_score auc_below_half perfect_separation suspicious_score threshold_inside_limit
        threshold_from_data threshold_undeclared threshold_outside_scores call_has_no_threshold
        scale_changed target_beyond_sample rows_differ_by_class no_threshold second_of_two unit_changed
        no_threshold_unreviewed like_chance threshold_like_chance""",
    Topic.INTERVALS: """wald_unreliable goal_not_met repeated_ids few_patients auc_few_overlaps few_cases
        patients_merged few_errors same_data shared_patients shared_rows overlap_unchecked ids_not_saved
        rows_in_two_files rows_without_key key_stands_out partner_shared confidence_of_several_calls
        few_in_stratum no_miss_reviewed few_reviewed weighted_intervals""",
    Topic.READERS: "reader_study",
}
LESSON_OF = {code: topic for topic, codes in _EXPLAINED.items() for code in codes.split()}
"""By a measure's key or a notice's code."""
