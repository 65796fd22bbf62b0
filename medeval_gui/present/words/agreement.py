"""What is said instead, where the truth column is another test and not a reference standard."""

from medeval_gui.present.words.marking import later

IN_TERMS_OF_AGREEMENT = {
    "Sensitivity": later("Positive % agreement"),
    "Specificity": later("Negative % agreement"),
    "Accuracy": later("Overall agreement"),
    "1 − specificity": later("1 − negative agreement"),
    "Diseased": later("Comparator +"),
    "Healthy": later("Comparator −"),
    "Diseased ({count})": later("Comparator + ({count})"),
    "Healthy ({count})": later("Comparator − ({count})"),
    "Diseased = {values}": later("Positive = {values}"),
    "Healthy = {values}": later("Negative = {values}"),
    "True positive": later("Both positive"),
    "False negative": later("Comparator only"),
    "False positive": later("Model only"),
    "True negative": later("Both negative"),
    "Reference standard": later("Comparator"),
    "Reference standard (the truth)": later("Comparator"),
    "Diagnostic performance of {score}": later("Agreement of {score} with a comparator"),
    "Diagnostic performance from a 2 × 2 table": later("Agreement from a 2 × 2 table"),
    "Of the diseased, the share that the model calls positive.": later(
        "Of the comparator's positives, the share that the model calls positive."
    ),
    "Of the healthy, the share that the model calls negative.": later(
        "Of the comparator's negatives, the share that the model calls negative."
    ),
    "{count} case was evaluated: {diseased} diseased and {healthy} healthy.": later(
        "Cases evaluated: {count}, of which the comparator calls {diseased} positive and {healthy} negative."
    ),
    "The reference standard is the column {column}, where diseased is {positive} and healthy is {negative}.": later(
        "The comparator is the column {column}, where positive is {positive} and negative is {negative}."
    ),
    "The reference standard is the column {column}: a case is diseased if it lists {positive}.": later(
        "The comparator is the column {column}: a case is positive if it lists {positive}."
    ),
    "The model found {k} of the {n} diseased: sensitivity {reading}.": later(
        "The model agreed on {k} of the comparator's {n} positives: positive percent agreement {reading}."
    ),
    "It called {k} of the {n} healthy negative: specificity {reading}.": later(
        "It agreed on {k} of its {n} negatives: negative percent agreement {reading}."
    ),
    "{name} called {k} of the {n} diseased positive: sensitivity {reading}.": later(
        "{name} agreed on {k} of the comparator's {n} positives: positive percent agreement {reading}."
    ),
    "{name} called {k} of the {n} healthy negative: specificity {reading}.": later(
        "{name} agreed on {k} of its {n} negatives: negative percent agreement {reading}."
    ),
    "Finding the threshold for a sensitivity of {required} takes about {needed} diseased cases.": later(
        "Finding the threshold for a positive agreement of {required} takes about {needed} comparator positives."
    ),
    "Finding the threshold for a specificity of {required} takes about {needed} healthy cases.": later(
        "Finding the threshold for a negative agreement of {required} takes about {needed} comparator negatives."
    ),
    "Predictive values and accuracy hold only at the prevalence of this sample.": later(
        "Positive and negative percent agreement are computed as sensitivity and specificity are."
    ),
    "Sensitivity at least": later("Positive % agreement at least"),
    "Specificity at least": later("Negative % agreement at least"),
    "Accuracy misleads here: calling everyone {answer} would reach {baseline}, which is at least as high.": later(
        "Overall agreement misleads here: calling everyone {answer} would reach {baseline}, which is at least as high."
    ),
    (
        "Accuracy is ruled by the larger class. Where disease is rare, a model that never finds it is still "
        "right most of the time. Judge the model by its sensitivity and specificity."
    ): later("Overall agreement is ruled by the larger class. Judge by the positive and negative percent agreement."),
    "Few cases ({diseased} diseased, {healthy} healthy): rely on the intervals, not on the single values.": later(
        "Few cases (the comparator calls {diseased} positive, {healthy} negative): rely on the intervals."
    ),
    "Cases without a usable score: {diseased} diseased and {healthy} healthy.": later(
        "Cases without a usable score: the comparator calls {diseased} positive and {healthy} negative."
    ),
    "The threshold was chosen on these data, so sensitivity and specificity may look better than they are.": later(
        "The threshold was chosen on these data, so the agreement may look better than it is."
    ),
}
