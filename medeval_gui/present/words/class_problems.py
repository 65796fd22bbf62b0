"""The problems of reading a table as a study of several classes."""

from medeval_gui.present.words.wording import Later

CLASS_CAUSES: Later[dict[str, str]] = {
    "study_is_classes": "{file} is a study of several classes, which cannot be used here.",
    "study_not_of_classes": "{file} is not a study of several classes.",
    "true_class_not_chosen": "Which column holds each case's true class?",
    "class_model_not_chosen": "Which column holds the class that the model chose? Or has it a probability for each "
    "class?",
    "classes_unconfirmed": "The classes are {values}. Are they grades, which have an order?",
    "too_many_class_models": "At most {limit} models can be compared on their classes at once. Leave some out.",
    "too_many_classes": "There are {count} classes, and at most {limit} can be evaluated. Put some together, or "
    "filter the rows.",
    "column_many_classes": "The column {column} has {count} different values, and at most {limit} classes can be "
    "evaluated. Choose another column, or put its values together into classes.",
    "one_class_only": "The truth in {column} and the model have only one class between them, so there is nothing to "
    "confuse.",
    "no_true_class": "No row in use has a true class in the column {column}.",
    "no_calls": "In {column}, the model chose no class for any case that has a true one.",
    "class_not_in_order": "The order of the grades lacks {values}. Give each a place, or say that it is no class.",
    "class_unknown": "There is no class {text}. The classes are {choices}.",
    "calls_unmatched": "The column {column} holds {values}, none of which is a class of the truth: {choices}. Which "
    "class does each stand for?",
    "outputs_unmatched": "The outputs {column} are for {values}, none of which is a class of the truth: {choices}. "
    "Which class is each for?",
    "outputs_unpaired": "Which class is each of the model's outputs for? The names {columns} do not tell that for "
    "certain, or are fewer than two.",
    "outputs_without_numbers": "The column {column} holds no probabilities or logits in the rows in use.",
    "outputs_unclear": "The numbers in {columns} are not probabilities, and do not add up to 100. Are they logits or "
    "percentages?",
    "output_unusable": "In row {row}, the column {column} holds {text}, which cannot be the model's output for a "
    "class.",
    "classes_cannot_be_pooled": "Classes have no highest or mean score. Use all rows of a patient, or the first or "
    "the last.",
    "classes_with_weights": "A study of several classes cannot use sampling weights, and without them its results "
    "would be wrong.",
    "decision_needs_both": "Some classes must count as diseased, and some as healthy.",
    "decision_without_outputs": "{column} has no output for one side of this decision, so it gives no score.",
    "not_a_cross_table": "This is no matrix of counts with up to {limit} classes down and across.",
}

CLASS_HINTS: Later[dict[str, str]] = {
    "study_is_classes": "Use medeval classes.",
    "true_class_not_chosen": "Name it with --truth.",
    "class_model_not_chosen": "Name it with --call, or each column with --probability CLASS=COLUMN.",
    "class_not_in_order": "Name it with --order, --same-class or --left-out.",
    "calls_unmatched": "Say so with --call-means VALUE=CLASS.",
    "outputs_unclear": "Say which with --outputs logits or --outputs probabilities.",
    "output_unusable": "Leave such rows out with --text-is-missing.",
}
