"""The problems and notices of starting a monitoring study and of adding files to it."""

from medeval_gui.present.words.wording import Later

MONITORING_CAUSES: Later[dict[str, str]] = {
    "study_is_monitoring": "{file} is a monitoring study, which cannot be used here.",
    "monitoring_needs_date": "Choose the column that holds the date of each case.",
    "monitoring_needs_threshold": "Give the threshold at which {column} is used in practice.",
    "monitoring_needs_rows": "Monitoring counts every examination, so a patient's rows cannot be made one. Use all "
    "rows.",
    "mix_is_truth": "{column} is the truth, which comes late, so it cannot describe the case mix.",
    "count_with_ids": "Each row stands for as many cases as {column} says, so no id can tell the examinations apart.",
    "ids_not_of_exams": "{names} does not tell one examination from another: {count} rows repeat an id with another "
    "score or date. It may number the rows of each file, or be a patient's id.",
    "truths_need_id": "{file} seems to list truths, but this study has no id by which to find their cases. Add the "
    "whole log again with the truth filled in.",
    "truth_not_named": "{file} has no scores. If it lists truths, name the study's truth column first.",
    "date_order_changed": "In the column {column}, {text} and others cannot be read in the order of the earlier files. "
    "Which order do these files have?",
    "dates_scattered": "In the order of the earlier files, the dates of {file}, such as {text}, lie months apart. With "
    "day and month exchanged they lie within twelve days. Which order does this file have?",
    "dates_of_one_file_scattered": "The dates of {file} may have day and month the other way round. Add that file by "
    "itself, to say which is meant.",
    "file_kind_unclear": "Nothing tells which of the study's files {file} follows: {files}. Name it like one of them.",
    "file_needs_partner": "{file} can only be added together with the file like {earlier} that it is joined to.",
    "score_became_words": "The column {column} held numbers, and now holds only words: {values}.",
    "period_unclear": "{text} is no date or period. Type it as 2024-01, 2024Q1, 2024-W05, 2024, 2024-01-31 or 113/01, "
    "and a range as 2024-01:2024-12.",
    "baseline_too_early": "A new baseline must begin after the one before it, which begins on {text}.",
    "note_empty": "Write what happened, or what was done.",
    "signal_unknown": "There is no signal {text}. The study has {count}.",
    "no_cases_between": "The study has no case to review from {low} to {high}.",
    "review_needs_exam_ids": "This study has no id of the examinations, so reviewers could not find them. Start it "
    "again with such a column.",
    "study_without_review": "{file} has no reviewed sample, so it has nothing to add. Add its tables instead.",
    "workbook_of_reviewer": "{file} is a reviewer's workbook. Take its answers into the sample's own study, and add "
    "that study here.",
    "review_by_row_numbers": "The sample in {file} names its cases by their rows, so they cannot be found here. Draw "
    "it "
    "with the id of the examinations.",
    "review_of_other_score": "The sample in {file} was drawn by {column}, which is not the score of one watched "
    "finding.",
    "review_of_other_cases": "The sample in {file} was drawn from {rows} cases, of which this study lacks {count}. Add "
    "their files first.",
    "review_older": "{file} has answers for {count} cases, but this study already has {rows} from the same sample. It "
    "seems to be an older copy, so add the latest one.",
    "review_of_some_cases": "The sample in {file} was drawn from only {count} of the {rows} cases from {low} to "
    "{high}, "
    "so its weights do not stand for them all.",
    "monitoring_would_replace": "{file} exists and is not this monitoring study. Choose another name.",
    "option_only_at_start": "{option} is fixed when a monitoring study begins.",
    "truth_already_read": "This study has read its truths from {column}, and would take {text} only from new files. To "
    "correct the column, start a new study from the files.",
    "step_answer_unclear": "{text} answers no question of a step. Write it as in 1a:ties=file-order.",
    "option_needs_monitoring": "{option} needs a saved monitoring study.",
}

MONITORING_HINTS: Later[dict[str, str]] = {
    "study_is_monitoring": "Use medeval monitor.",
    "monitoring_needs_date": "Name it with --date.",
    "truth_not_named": "Name it with --truth.",
    "date_order_changed": "Say which with --date-order dmy or mdy.",
    "dates_scattered": "Say which with --date-order dmy or mdy.",
    "monitoring_needs_threshold": "Give one with --threshold.",
    "monitoring_needs_rows": "Leave out --per-patient.",
    "ids_not_of_exams": 'Start the study with another --id, or with --id "" for none.',
    "score_became_words": "If they mean no result, add --text-is-missing.",
}

MONITORING_TEXTS: Later[dict[str, tuple[str, str]]] = {
    "cases_undated": (
        "Rows without a date that can be read are left out: {count}.",
        "A case needs a date to belong to a period. Correct the dates and add the file again.",
    ),
    "dates_stray": (
        "Rows whose date lies far from all others, or in the future, are left out: {count}.",
        "A mistyped year would add years of empty periods. Correct the dates and add the file again.",
    ),
    "exams_unlisted": (
        "Examinations that only a joined file has are left out: {count}.",
        "The first table says which examinations belong to the study, and it covers their dates. If they are many, "
        "check that both files write the ids alike.",
    ),
    "rows_waiting": (
        "Rows not counted yet, because their examination has not been added with its date: {count}.",
        "They are counted once a file with the same ids is added. If it has been, check that both write the ids alike.",
    ),
    "latest_files_left_out": (
        "The filters and steps left out every row of the latest files.",
        "A value that they keep may have got another name. These results then say nothing of those files.",
    ),
    "exams_sent_again": (
        "Rows that repeat an examination within one file, with another score: {count}. The last row counts.",
        "An examination counts once. If these rows are its images or lesions, start the study without that id.",
    ),
    "one_row_each_time": (
        "A step makes one row for each {names}, but only among the files that are added together.",
        "A patient who returns in a later file is counted again.",
    ),
    "steps_skipped": (
        "For some cases {names} could not be made, because the files that it needs did not come together.",
        "A step that uses columns of several files needs them in one addition. Add those files again, together.",
    ),
    "ids_given_up": (
        "{names} does not tell one examination from another, so repeats are told by their dates and scores.",
        "Many rows repeated an id with another score, as row numbers do. A truth can then only be attached by adding "
        "the whole file again.",
    ),
    "dates_not_selected": (
        "The rows were chosen by {names}, but added files are not cut off at that date.",
        "A range of dates that ends would leave out every later month. Add the first files again for their later rows.",
    ),
    "results_not_selected": (
        "The validated study chose its rows by {names}. Monitoring does not.",
        "Choosing cases by their truth or score would hide the changes that are watched for. The measures may "
        "therefore differ from the validated ones.",
    ),
    "all_rows_watched": (
        "The validated study used one row for each {names}. Monitoring counts every row.",
        "A patient's later rows are not known when a month is added. The measures may therefore differ from the "
        "validated ones.",
    ),
    "agreement_not_watched": (
        "{names} is another test and no reference standard, so the model is watched without it.",
        "Agreement with another test can change because that test did. Name a truth column, or review a sample.",
    ),
}
