"""The words of each notice about the steps that made a table: its line, and the answer to its "why?"."""

from medeval_gui.present.words.wording import Later

STEP_TEXTS: Later[dict[str, tuple[str, str]]] = {
    "truth_unresolved": (
        "Cases on which the readers reached no consensus are left out: {count}.",
        "These are mostly the difficult cases, so the model looks better here than it is in practice. Have them "
        "adjudicated.",
    ),
    "truth_uses_score": (
        "The truth was made from {column}, wholly or in part, so that column looks better than it is.",
        "A reader who is part of the consensus, or a number from which the truth was cut, is judged against itself. "
        "Make the truth without it.",
    ),
    "rows_chosen_by_truth": (
        "A step chose the rows by the truth {column}, or by a column that it was made from.",
        "If uncertain or mild cases were left out, the model looks better here than it is, and the share of diseased "
        "cases is no longer that of the clinic.",
    ),
    "adjudicator_differs": (
        "Cases where the readers agree but {column} says otherwise: {count}. The readers' value was taken.",
        "The adjudicator decides only where the readers differ. If that column holds the final word on every case, "
        "check these cases, or use it as the truth.",
    ),
    "step_value_absent": (
        "Values that a step names, but no row of {column} has: {count}.",
        "If they are spelt differently in these files, the step has missed their rows. Check it on the Data page.",
    ),
    "confidence_of_several_calls": (
        "The model seems to choose among more than two classes, so {column} is only roughly its probability.",
        "One less the confidence in another class is then the probability of all the rest together. If the model "
        "reports a probability for the disease itself, use that.",
    ),
    "rows_without_key": (
        "Rows that a step could not group by {names}, because a cell is empty: {count}.",
        "Without an id, nothing shows which rows belong together, so one exam may count several times.",
    ),
    "partner_shared": (
        "Rows that take the same row of {file} as another: {count}. They are not independent.",
        "Several exams of one patient are judged against one result. Name the patient's id, and every interval "
        "allows for it.",
    ),
    "unscored_left_out": (
        "Rows with a truth but no score in {column} were left out by a filter or a step: {count}.",
        "If the model failed on them, it looks better here than it is in practice. Keep those rows: they are then "
        "counted, and the report gives the worst and the best case.",
    ),
    "errors_left_out": (
        "On the rows that a filter or a step left out, {column} does much worse than on these.",
        "These results hold only for patients like those that were kept. If the rows were chosen after the model's "
        "answers were seen, they hold for no one. Evaluate all rows too, and report both.",
    ),
    "undated_partners": (
        "Rows that a join could not place in time, because a date is empty or cannot be read: {count}.",
        "Their id stands in both tables, so a case may have gone without its result, or taken a more distant one. "
        "Check the dates, there and in {file}.",
    ),
    "key_stands_out": (
        "One id in {column} has {count} rows, far more than any other, and a step took them for one record.",
        "Some systems write 0 or 999999 where the id is unknown. If so, empty those cells first, with the step that "
        "replaces values.",
    ),
    "calls_from_cut": (
        "The calls in {column} were cut from {source} by a step, so their threshold counts as exploratory.",
        "Nothing shows that the step's number was fixed before these data were seen. Evaluate the measurement itself "
        "as the score, and type its threshold.",
    ),
    "scale_differs_by_file": (
        "In {file} the numbers of {column} mostly exceed 1, while in another file none does. Check their scale.",
        "If one export has percentages and another has probabilities, every result is wrong. Bring the files to one "
        "scale, or evaluate them apart.",
    ),
    "suspicious_measurement": (
        "Numbers of {column} that stand apart, as -1 or 999 do, and were cut like the rest: {count}.",
        "Some systems write such a code where nothing was measured. If so, empty those cells before the cut, with the "
        "step that replaces values.",
    ),
    "rows_in_two_files": (
        "Cases that seem to stand in two of the stacked files, and so count twice: {count}. The first is in {file}.",
        "Exports often overlap, and a workbook may have a sheet that repeats the others. Remove that file or sheet on "
        "the Data page, or keep one row for each exam.",
    ),
    "step_scale_changed": (
        "The column {column} has another unit or scale than before, so the number in its step may not apply.",
        "Nothing is converted. Until the step has the right number for these files, neither the results nor their "
        "differences from the earlier study can be trusted.",
    ),
    "steps_changed": (
        "The table was prepared by other steps than in the earlier study {study}.",
        "Other rows, or a truth or score that is made in another way, can themselves make the results differ. Both "
        "reports list their steps.",
    ),
}
