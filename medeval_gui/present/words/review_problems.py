"""The problems and notices of drawing a sample and reviewing it."""

from medeval_gui.present.words.wording import Later

REVIEW_CAUSES: Later[dict[str, str]] = {
    "guessed_sensitivity_out_of_range": "The guessed sensitivity must be at least 0.5 and below 1, as in 0.85 or 85%.",
    "sample_size_impossible": "The number of cases to review must be a whole number from {least} to {most}.",
    "sample_margin_impossible": "The margin must be above 0 and below 0.5, as in 0.1 or 10%.",
    "sample_margin_unreachable": "That precision cannot be reached. Even with {most} cases reviewed, the interval of "
    "sensitivity would reach about {margin} to either side.",
    "sample_score_constant": "All cases have the same score in {column}, so there is nothing to sample by.",
    "sample_threshold_outside": "At this threshold all cases get the same call. The scores run from {low} to {high}.",
    "sample_seed_impossible": "The seed must be a whole number from 0 to {limit}.",
    "sample_cannot_grow": "The number of further cases must be a whole number above 0, and only {count} are left "
    "to draw.",
    "allocation_impossible": "Each stratum needs at least one case and no more than it has ({sizes}), and a sample has "
    "at most {limit}.",
    "reviewers_unclear": "Name from 1 to {limit} reviewers, each with a different name of at most {longest} "
    "characters.",
    "reviewer_unknown": "There is no reviewer {text}. The reviewers are {values}.",
    "review_needs_rows": "To draw a sample, each row must be one case. Use all rows of a patient, and no column of "
    "counts.",
    "review_needs_one_finding": "A sample is drawn for one finding. Remove the other findings first.",
    "review_id_missing": "{column} is empty in {count} of the rows ({rows}), so it cannot tell the cases apart. Choose "
    "another id, or row numbers.",
    "review_id_repeats": "{count} rows share their id in {column} ({values}), so it cannot tell the cases apart. "
    "Choose another id, or row numbers.",
    "review_rows_repeat": "A step gave several cases the same row number. Choose a column that tells them apart.",
    "review_shows_score": "{column} is a model's score, or is tied to one by a step, so reviewers must not see it.",
    "review_needs_column": "Nothing was changed, because the sample under review needs the column {column}.",
    "review_cases_lost": "Nothing was changed, because {count} of the cases that were drawn for review would be lost: "
    "{values}.",
    "review_cases_doubled": "Nothing was changed, because cases that were drawn for review would be there twice.",
    "review_scores_changed": "Nothing was changed, because the cases that were drawn for review would have other "
    "scores in {column}.",
    "review_column_taken": "Nothing was changed, because the review already uses the column name {column}.",
    "review_unanswered": "There is no result yet: {count} cases were drawn for review, and none is settled as positive "
    "or negative.",
    "review_would_replace": "The file {file} is already there, and may hold answers. Choose another name or folder.",
    "sample_of_study": "A sample is drawn from a table. To enlarge that of a saved study, use medeval review "
    "with --add.",
    "answers_would_change": "No answer was taken, because {file} would replace earlier answers ({count}): {values}.",
    "review_not_carried": "The study's truth, {column}, came from a review of its own cases, so the new data lack it.",
    "review_absent": "This study has no sample to review.",
}
REVIEW_HINTS: Later[dict[str, str]] = {
    "review_unanswered": "Take the answers in with medeval review STUDY --answers FILE --save STUDY.",
    "answers_would_change": "Check the file, then add --changed-answers keep or --changed-answers replace.",
    "review_not_carried": "Draw a sample of them with medeval sample, or in the window with Apply to new data, which "
    "keeps the comparison with this study. If they have a truth of their own, name it with --rename OLD=NEW.",
    "review_absent": "Draw one with medeval sample.",
}
REVIEW_TEXTS: Later[dict[str, tuple[str, str]]] = {
    "added_after_draw": (
        "Cases joined the cohort after the sample was drawn, and had no chance of being in it: {count}.",
        "The estimates take the reviewed cases as standing for them too, which holds only if they are like the others "
        "with such a score. Go back to the files and filters of the draw, or draw a new sample.",
    ),
    "reviewers_shown_score": (
        "The review was not blind: the reviewers were shown {names}, which gives away the result of {column}.",
        "Someone who knows the model's result tends to agree with it, which makes the model look better than it is. No "
        "weighting corrects that, and hiding the column now does not undo it. Draw a new sample for other reviewers.",
    ),
    "score_guessable": (
        "The reviewers were shown {names}, which closely follows {column}, so they may not have been blind to it.",
        "Someone who knows the model's result tends to agree with it, which makes the model look better than it is. No "
        "weighting corrects that. It is harmless only if the column is evidence that the reviewers had to see anyway.",
    ),
    "other_strata_than_drawn": (
        "The reviewed cases are not weighted by the strata that they were drawn from.",
        "Some strata were sampled more heavily than others, so any other weights give wrong estimates. The page for "
        "sampling and review, under Data, puts the right ones back.",
    ),
}
