"""What is said instead, where the truth column is another test and not a reference standard."""

IN_TERMS_OF_AGREEMENT = {
    "Sensitivity": "Positive % agreement",
    "Specificity": "Negative % agreement",
    "Accuracy": "Overall agreement",
    "1 − specificity": "1 − negative agreement",
    "Diseased": "Comparator +",
    "Healthy": "Comparator −",
    "Diseased ({count})": "Comparator + ({count})",
    "Healthy ({count})": "Comparator − ({count})",
    "Diseased = {values}": "Positive = {values}",
    "Healthy = {values}": "Negative = {values}",
    "True positive": "Both positive",
    "False negative": "Comparator only",
    "False positive": "Model only",
    "True negative": "Both negative",
    "Reference standard": "Comparator",
    "Reference standard (the truth)": "Comparator",
    "Diagnostic performance of {score}": "Agreement of {score} with a comparator",
    "Diagnostic performance from a 2 × 2 table": "Agreement from a 2 × 2 table",
    "Of the diseased, the share that the model calls positive.": (
        "Of the comparator's positives, the share that the model calls positive."
    ),
    "Of the healthy, the share that the model calls negative.": (
        "Of the comparator's negatives, the share that the model calls negative."
    ),
    "{count} case was evaluated: {diseased} diseased and {healthy} healthy.": (
        "Cases evaluated: {count}, of which the comparator calls {diseased} positive and {healthy} negative."
    ),
    "The reference standard is {column}, where diseased is {positive} and healthy is {negative}.": (
        "The comparator is {column}, where positive is {positive} and negative is {negative}."
    ),
    "The reference standard is {column}: a case is diseased if it lists {positive}.": (
        "The comparator is {column}: a case is positive if it lists {positive}."
    ),
    "The model found {k} of the {n} diseased: sensitivity {reading}.": (
        "The model agreed on {k} of the comparator's {n} positives: positive percent agreement {reading}."
    ),
    "It called {k} of the {n} healthy negative: specificity {reading}.": (
        "It agreed on {k} of its {n} negatives: negative percent agreement {reading}."
    ),
    "{name} called {k} of the {n} diseased positive: sensitivity {reading}.": (
        "{name} agreed on {k} of the comparator's {n} positives: positive percent agreement {reading}."
    ),
    "{name} called {k} of the {n} healthy negative: specificity {reading}.": (
        "{name} agreed on {k} of its {n} negatives: negative percent agreement {reading}."
    ),
    "Of an estimated {n} diseased, about {k} were called positive: sensitivity {reading}.": (
        "Of the comparator's estimated {n} positives, about {k} were called so: positive percent agreement {reading}."
    ),
    "Of an estimated {n} healthy, about {k} were called negative: specificity {reading}.": (
        "Of the comparator's estimated {n} negatives, about {k} were called so: negative percent agreement {reading}."
    ),
    "Of {among} cases, {count} were reviewed to a verdict: {diseased} diseased and {healthy} healthy.": (
        "Of {among} cases, {count} have the comparator's result: {diseased} positive and {healthy} negative."
    ),
    "Few reviewed cases ({diseased} diseased, {healthy} healthy): rely on the intervals, not on the single values.": (
        "Few cases (the comparator calls {diseased} positive, {healthy} negative): rely on the intervals."
    ),
    "Finding the threshold for a sensitivity of {required} takes about {needed} diseased cases.": (
        "Finding the threshold for a positive agreement of {required} takes about {needed} comparator positives."
    ),
    "Finding the threshold for a specificity of {required} takes about {needed} healthy cases.": (
        "Finding the threshold for a negative agreement of {required} takes about {needed} comparator negatives."
    ),
    "Predictive values and accuracy hold only at the prevalence of this sample.": (
        "Positive and negative percent agreement are computed as sensitivity and specificity are."
    ),
    "only {count} diseased": "only {count} comparator positives",
    "only {count} healthy": "only {count} comparator negatives",
    "compared with {model}": "and how it differs from that of {model}",
    "This report evaluates the accuracy of {models}": (
        "This report evaluates the agreement of {models} with another test"
    ),
    "The cases for which {models} gave no result count neither as misses nor as false alarms.": (
        "The cases for which {models} gave no result count neither as agreements nor as disagreements."
    ),
    "Diseased that it finds and {comparator} misses": "Comparator +, where it agrees and {comparator} does not",
    "Diseased that it misses and {comparator} finds": "Comparator +, where {comparator} agrees and it does not",
    "False alarms that it raises and {comparator} does not": "Comparator −, where {comparator} agrees and it does not",
    "False alarms of {comparator} that it avoids": "Comparator −, where it agrees and {comparator} does not",
    "Found, where the comparator misses": "Both positive, where the other score is negative",
    "Missed, where the comparator finds": "Comparator only, where the other score is positive",
    "False alarm, where the comparator clears": "Model only, where the other score is negative",
    "Cleared, where the comparator raises a false alarm": "Both negative, where the other score is positive",
    "Sensitivity at least": "Positive % agreement at least",
    "Specificity at least": "Negative % agreement at least",
    "Accuracy misleads here: calling everyone {answer} would reach {baseline}, which is at least as high.": (
        "Overall agreement misleads here: calling everyone {answer} would reach {baseline}, which is at least as high."
    ),
    (
        "Accuracy is ruled by the larger class. Where disease is rare, a model that never finds it is still "
        "right most of the time. Judge the model by its sensitivity and specificity."
    ): "Overall agreement is ruled by the larger class. Judge by the positive and negative percent agreement.",
    "Few cases ({diseased} diseased, {healthy} healthy): rely on the intervals, not on the single values.": (
        "Few cases (the comparator calls {diseased} positive, {healthy} negative): rely on the intervals."
    ),
    "Cases without a usable score: {diseased} diseased and {healthy} healthy.": (
        "Cases without a usable score: the comparator calls {diseased} positive and {healthy} negative."
    ),
    "The threshold was chosen on these data, so sensitivity and specificity may look better than they are.": (
        "The threshold was chosen on these data, so the agreement may look better than it is."
    ),
}
