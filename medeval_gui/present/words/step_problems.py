"""Why files cannot be stacked or a step cannot be done, and the answers to what they ask."""

import json

from medeval_gui.present.words.wording import Later, Wording
from medeval_gui.problems import Answers
from medeval_gui.tables.cells.date_forms import Order

STEP_CAUSES: Later[dict[str, str]] = {
    "no_tables_found": "No table was found in {file}. Check the name, and that it holds CSV files or workbooks.",
    "too_many_files": "There are more than {limit} files. Choose a smaller folder.",
    "zip_damaged": "{file} is damaged, or is packed in a way that cannot be read. Unpack it, and open the folder.",
    "zip_password": "{file} is protected by a password. Unpack it, and open the folder.",
    "study_among_tables": "{file} is a saved study, which cannot be stacked with tables. Give it by itself.",
    "files_differ": "{file} has other columns than {earlier}, so the two cannot be stacked.",
    "files_alike": "Nothing tells which of the study's files {earlier} and {file} each stand for. Give the new files "
    "one by one, in this order: {files}.",
    "file_twice": "{file} has the very same rows as {earlier}, so its cases would count twice.",
    "column_not_in_every_file": "The column {column} is in some files, but not in {files}.",
    "file_fits_nothing": "{file} has none of the columns that the study needs.",
    "steps_read_elsewhere": "These steps join {file} in the folder {text}, and no open table fits in its place. To use "
    "other files, add them first.",
    "column_dropped": "The column {column} was left out by a step, because it differs among the rows that became one.",
    "steps_unreadable": "{file} is not a list of steps: {cause}",
    "steps_need_files": "The steps can be changed only with the original files. Put them beside the study, and open it "
    "again.",
    "step_incomplete": "Fill in the form, and the result is shown here.",
    "step_needs_columns": "Choose the columns for this step.",
    "step_column_twice": "The column {column} is named twice. Choose another for one.",
    "step_column_empty": "The column {column} is empty. Choose another.",
    "step_name_empty": "Give the new column a name.",
    "step_name_taken": "There is already a column {column}. Give the new one another name.",
    "step_selects_nothing": "Say which values are meant.",
    "step_leaves_nothing": "This step would leave no rows.",
    "step_needs_numbers": "The column {column} holds no numbers. Choose another.",
    "neither_numbers_nor_dates": "The column {column} holds neither numbers nor dates. Choose another.",
    "not_a_date": "{text} is not a date that can be read in only one way. Type it as 2025-03-05 or 114/03/05.",
    "range_reversed": "A range cannot run from {low} down to {high}. Swap the two.",
    "rows_tied": "Ids with rows that differ, while {column} is the same or missing, so that it cannot tell which to "
    "keep: {count}. One is in row {row} of {file}.",
    "key_leading_zeros": "Ids in {column} that differ from another only by leading zeros: {count}.",
    "repeats_hidden": "Hidden rows that have the id of a visible one: {count}. The first is row {row} of {file}. May a "
    "hidden row be the one that is kept?",
    "spread_conflict": "Rows that give an id a second, different value for the same {column}: {count}. The first is "
    "row {row} of {file}. If exams were sent twice, keep one row for each before this step.",
    "cells_disagree": "Records whose rows disagree in the column {column}: {count}. The first begins in row {row} of "
    "{file}.",
    "consensus_needs_two": "A consensus needs at least two readers.",
    "ages_impossible": "From {born} to {on}, most ages would be impossible. Check which is the birth date, and the "
    "calendar.",
    "cut_has_text": "The column {column} holds text among its numbers, first in row {row} of {file}: {values}. What "
    "does it mean?",
    "limit_beyond_shares": "The numbers in this column are as small as a spreadsheet's percentages, where 0.5 stands "
    "for 50%. Is {text} a percentage of that kind?",
    "replaced_twice": "A value of the column {column} was given two replacements. Name each value once.",
    "confidence_out_of_range": "In row {row} of {file}, the column {column} holds {text}, which is no confidence. "
    "One lies from 0 to 1, or throughout from 0 to 100.",
    "confidence_is_a_score": "For most negative calls {column} is below one half, so it is already the probability of "
    "disease. Use it as the score.",
    "confidence_other_calls": "Besides the positive call and {text}, the column {column} holds {values}. What do such "
    "calls mean?",
    "ids_rounded": "In {file}, Excel has rounded the ids of {column} to numbers such as {text}, so different ids look "
    "the same. Export the file again, and do not save it from Excel. If these ids are whole, put a letter before each.",
    "ids_hidden": "In {file}, the column {column} has {text} in place of ids, as Excel shows a column that is too "
    "narrow. Widen that column in Excel, and copy or save the table again.",
    "date_order_contradicted": "The step has an answer on the order of the dates in {column}, but {text} and others "
    "cannot be read in that order. Which order do these files have?",
    "readers_differ_in_codes": "The readers in {names} have no value in common, so they could never agree. "
    "Give them the same values first, with the step that replaces values.",
    "gather_again": "An earlier step put as many columns under one another. Do they belong together like this: "
    "{names}? If they pair otherwise, choose these columns in that order.",
    "step_still_needed": "It needs the column {column}, so the step that gives it was not removed. Change or remove "
    "this one first.",
    "gather_unpaired": "To pair these columns, an earlier step must have put just as many under one another, and "
    "their names must be unchanged.",
    "window_needs_id": "The nearest date is sought among the rows of one patient. Choose the id columns too.",
    "join_tied": "For these ids, two rows of {file} are equally near in time and differ: {ids}.",
    "join_no_date_near": "No row has one in {file} within that range of days. Check the dates, or widen the range.",
}
STEP_HINTS: Later[dict[str, str]] = {
    "files_differ": "Name the files of one kind with a pattern such as RIS_*.xlsx.",
    "files_alike": "Repeat --data for each.",
    "file_fits_nothing": "Name the files of one kind with a pattern such as RIS_*.xlsx.",
    "file_twice": "Give it only once.",
    "column_not_in_every_file": "If it has another name there, use --same-column OTHER=NAME. To leave it empty there, "
    'use --missing-columns empty. In a join step these are "same_columns" and "missing_columns".',
}
ORDER_NAMES: Later[dict[Order, str]] = {
    Order.DMY: "Day, month, year",
    Order.MDY: "Month, day, year",
    Order.YMD: "Year, month, day",
    Order.ROC: "Minguo year, month, day",
    Order.YM: "Year and month",
}
_ANSWERS: Later[dict[tuple[str, object], str]] = {
    ("ties", "file-order"): "Go by their order in the file",
    ("ties", "earlier"): "Take the earlier",
    ("ties", "later"): "Take the later",
    ("ties", "leave-out"): "Take neither",
    ("conflicts", "leave-out"): "Leave those cells empty",
    ("duplicates", "leave-out"): "Leave out the ids whose rows conflict",
    ("leading_zeros", "ignore"): "Ignore leading zeros (007 is 7)",
    ("leading_zeros", "keep"): "They are different ids",
    ("hidden_rows", "leave-out"): "No, keep a visible one",
    ("hidden_rows", "include"): "Yes, treat them alike",
    ("percent", True): "Yes, 0.5 in a cell is 50%",
    ("percent", False): "No, compare the numbers as they stand",
    ("other_calls", "negative"): "They are other classes, and count as negative",
    ("other_calls", "leave-out"): "They mean no result",
    ("paired", True): "Yes, each row takes its own",
    ("paired", False): "No, give every combination a row",
    ("logits", True): "They are logits",
    ("logits", False): "They are percentages",
    ("words", 0): "It means 0 (negative)",
    ("words", 1): "It means 1 (positive)",
    ("words", "leave-out"): "It means no result",
    ("decimal", "point"): "A point, as in 1,234.5",
    ("decimal", "comma"): "A comma, as in 1.234,5",
}


def answer_text(key: str, answer: object, say: Wording) -> str:
    """Return the words for this answer to a step's question."""
    return say(ORDER_NAMES[Order(str(answer))] if key.endswith("_order") else _ANSWERS[key, answer])


def answer_hint(answers: Answers, say: Wording) -> str:
    """Return how a file of steps gives the answer."""
    choices = (f'"{answers.key}": {json.dumps(value)}' for value in answers.values)
    return say("To answer, add one of these to the step: {choices}.", choices=say.clauses(choices))
