"""The problems of sorting a table into a reader study."""

from medeval_gui.present.words.wording import Later

READER_CAUSES: Later[dict[str, str]] = {
    "study_is_readers": "{file} is a reader study, which cannot be used here.",
    "study_not_of_readers": "{file} is not a reader study.",
    "ratings_not_chosen": "Which columns hold the readers' ratings or calls?",
    "case_not_chosen": "Which column tells the cases apart? Without it, the reads of one case cannot be matched.",
    "column_two_roles": "The column {column} has two roles. Choose another column for one of them.",
    "case_two_truths": "The case {text} has two truths in {column}: {values}, in rows {rows}. Cases like it: {count}. "
    "Correct the file, or check that one id always means one case.",
    "case_two_patients": "The case {text} belongs to two patients in {column}: {values}, in rows {rows}. Correct the "
    "file.",
    "read_twice": "{value} read the case {text} twice in one arm, with different ratings: {values}, in rows {rows}. "
    "Reads like it: {count}.",
    "reads_not_told_apart": "Most cases were read more than once by the same reader, as {text} by {value} in rows "
    "{rows}. Which column tells those reads apart: the arm, or a finer id of the case?",
    "reader_two_groups": "{value} is in two groups in {column}: {values}, in rows {rows}. A group describes a reader, "
    "not a case.",
    "group_needs_readers": "With a column for each reader, {column} cannot give their groups. Assign each reader to "
    "one.",
    "reader_unknown": "There is no reader or column of ratings {text}. There are {choices}.",
    "arm_unknown": "There is no arm {text}. The arms are {choices}.",
    "count_needs_cases": "{column} can count cases only where each row is a whole case, with a column for each reader "
    "and no id.",
    "arms_twice": "Several columns of ratings beside a column of readers are the arms, so {column} cannot name them "
    "too. Choose one column of ratings, or no column of arms.",
    "file_not_used": "{file} is not part of the table yet. Stack it, join it or close it on the Data page.",
    "arm_unnamed": "Some of the readers' columns or files have an arm and others have none. Name an arm for each, or "
    "for none.",
    "ratings_mixed": "The columns {column} and {text} hold different kinds of ratings. All readers need the same "
    "scale.",
    "one_for_all_readers": "All readers share one {option}. The model has an option of its own.",
    "no_reads": "No row has a truth and a reader's rating.",
    "too_many_readers": "There are {count} readers, and at most {limit} are possible. Check the column of readers.",
    "too_many_arms": "There are {count} arms, and at most {limit} are possible. Check the column of arms.",
    "too_many_reads": "Arms times readers times cases come to more than {limit}. Use fewer readers or cases.",
    "times_count": "There are {count} columns of reading times for {scores} of ratings. Give one for each.",
    "times_without_numbers": "The column {column} holds no reading times, such as 45 or 1:05.",
    "model_varies": "The model has two results for the case {text}: {values}, in rows {rows}. Compared alone, it needs "
    "one for each case.",
    "model_not_alone": "The column {column} differs between the reads of one case, so it cannot be compared alone with "
    "the readers.",
    "models_differ": "The model that stands alone and the one that the readers saw must be the same column.",
    "plan_needs_pairs": "A plan needs a pilot in which at least two readers read the same cases in two arms, or "
    "against a model, and did not all give the same results in both.",
    "plan_difference_out_of_range": "The difference to detect is above 0 and at most 0.5, such as 0.05.",
    "plan_readers_out_of_range": "A plan is for 2 to {limit} readers.",
}

READER_HINTS: Later[dict[str, str]] = {
    "study_is_readers": "Use medeval readers.",
    "ratings_not_chosen": "Name each with --score.",
    "case_not_chosen": "Name it with --case.",
    "case_two_truths": "Or leave such cases out with --conflicts leave-out.",
    "read_twice": "Correct the file, or leave such reads out with --conflicts leave-out.",
    "reads_not_told_apart": "Name it with --arm or --case.",
    "group_needs_readers": "Write it as --reader-group READER=GROUP.",
    "model_not_alone": "Name it with --aid instead.",
}
