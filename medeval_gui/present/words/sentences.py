"""A result and its choices in plain sentences."""

from collections.abc import Mapping, Sequence

from medeval_gui.names import each_named
from medeval_gui.present.words.marking import later
from medeval_gui.present.words.measures import line
from medeval_gui.present.words.numbers import exact_text, level_text, share_text
from medeval_gui.present.words.wording import Wording, shorten
from medeval_gui.results.result import ModelResult, Result
from medeval_gui.results.threshold import Origin
from medeval_gui.stats.ranking import Rule
from medeval_gui.stats.threshold_search import Search
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.tables.cells.categories import Category
from medeval_gui.tables.cohort import Cohort, Exclusion
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.roles.filters import Filter
from medeval_gui.tables.roles.patients import PerPatient
from medeval_gui.tables.roles.truth import Classes
from medeval_gui.tables.table import HiddenRows, Joined

RULE_SIGNS = {Rule.GE: "≥", Rule.GT: ">", Rule.LE: "≤", Rule.LT: "<"}
REASONS = {
    Reason.TRUTH_MISSING: later("The truth is missing"),
    Reason.TRUTH_OTHER: later("The truth is neither diseased nor healthy"),
    Reason.SCORE_MISSING: later("The score is missing"),
    Reason.SUMMARY_ROW: later("A total or average, not a case"),
    Reason.SCORE_TEXT: later("The score is text that means no result"),
    Reason.UNMATCHED: later("The id is not in the added file"),
    Reason.DUPLICATE_ID: later("The id has conflicting rows in the added file"),
    Reason.PATIENT_MISSING: later("The patient's id is missing"),
    Reason.SAME_PATIENT: later("Another row stands for the patient"),
    Reason.RETURNING: later("The patient was in the earlier study"),
    Reason.FILTERED: later("Outside the filter"),
    Reason.FILTER_UNKNOWN: later("The filter's column has no usable value"),
    Reason.HIDDEN: later("Hidden in the workbook"),
    Reason.COUNT_MISSING: later("The number of cases is missing"),
    Reason.COUNT_ZERO: later("The number of cases is 0"),
}
HIDDEN_ROWS_NAMES = {HiddenRows.INCLUDE: later("Included"), HiddenRows.LEAVE_OUT: later("Left out")}
SEARCH_NAMES = {
    Search.YOUDEN: later("Youden's best"),
    Search.CLOSEST: later("Closest to the corner"),
    Search.SENSITIVITY: later("Sensitivity at least"),
    Search.SPECIFICITY: later("Specificity at least"),
    Search.COST: later("False alarms that one miss is worth"),
}
ONE_ROW_NAMES = {
    None: later("All rows, with intervals by patient"),
    PerPatient.FIRST: later("The first row, with its own truth"),
    PerPatient.LAST: later("The last row, with its own truth"),
    PerPatient.HIGHEST: later("The most suspicious score; diseased if any row is"),
    PerPatient.MEAN: later("The mean score; diseased if any row is"),
}
_ORIGINS = {
    Origin.FOUND: later("{search}, chosen on these data"),
    Origin.MOVED: later("Chosen by hand on these data"),
    Origin.GIVEN: later("Entered by the user"),
    Origin.DECLARED: later("Fixed beforehand: {source}"),
    Origin.CARRIED: later("Carried over from {source}"),
    Origin.REUSED: later("From {source}, which shares patients"),
    Origin.CALL: later("The calls as they were made"),
    Origin.MIDDLE: later("The middle score, as a starting point"),
}
_ORIGIN_SENTENCES = {
    Origin.FOUND: later("The threshold is exploratory: it was found in these same data ({search})."),
    Origin.MOVED: later("The threshold is exploratory: it was chosen by hand while looking at these same data."),
    Origin.GIVEN: later(
        "The threshold is exploratory: it was entered by the user, and not declared as fixed beforehand."
    ),
    Origin.DECLARED: later("The threshold was fixed beforehand, as declared by the author (source: {source})."),
    Origin.CARRIED: later("The threshold was fixed beforehand: it was carried over from the earlier study {source}."),
    Origin.REUSED: later(
        "The threshold is exploratory: it comes from the earlier study {source}, which shares many patients."
    ),
    Origin.CALL: later("The calls were taken as they were made."),
    Origin.MIDDLE: later("The threshold is only a starting point: the middle score."),
}


def origin_text(model: ModelResult, say: Wording, templates: Mapping[Origin, str] = _ORIGINS) -> str:
    aim, search = model.aim, ""
    if aim:
        search = f"{say(SEARCH_NAMES[aim.search])} {exact_text(aim.value) if aim.value else ''}".strip()
        if aim.search is Search.COST:
            stated = model.context.prevalence
            weighed = say("at a prevalence of {prevalence}", prevalence=level_text(stated)) if stated else None
            search = say.join([search, weighed or say("at this sample's prevalence")])
    origin = (
        Origin.CALL
        if model.takes_calls_as_made and not model.threshold.origin.is_prespecified
        else model.threshold.origin
    )
    return say(templates[origin], search=search, source=shorten(model.threshold.source, 300))


def patient_sentence(evaluation: Evaluation, model: ModelResult, say: Wording) -> str:
    """Return what a case is, where it is not simply a row."""
    patients, clusters = evaluation.study.recipe.patients, model.scored.clusters
    if count := evaluation.study.recipe.count:
        counted = say(
            "Each row stands for the number of cases in the column {column}.", column=say.quote(count.column, 60)
        )
        if clusters is None:
            return counted
        shared = say(
            "They come from {patients} patients, and the intervals allow for that.", patients=clusters.patients
        )
        return say.sentences(counted, shared)
    if patients is None:
        return ""
    if patients.one_row:
        return say("Each case is one patient: {how}.", how=say(ONE_ROW_NAMES[patients.one_row]).lower())
    if clusters is None:
        return say("Each patient has one row with a score.")
    return say(
        "These are {rows} rows of {patients} patients, and the intervals allow for that.",
        rows=model.counts.total,
        patients=clusters.patients,
    )


def returning_sentence(cohort: Cohort, say: Wording) -> str:
    rows = sum(part.count for part in cohort.exclusions if part.reason is Reason.RETURNING)
    return say("Rows of patients who were in an earlier study were left out: {count}.", count=rows) if rows else ""


def no_result_text(model: ModelResult) -> str:
    """Return the number of cases without a score, and their share."""
    lacking = sum(model.scored.unscored)
    return f"{lacking:,} ({lacking / (lacking + model.counts.total):.1%})" if lacking else "0"


def threshold_text(model: ModelResult) -> str:
    return exact_text(model.printed_threshold, model.scored.names)


def rule_text(model: ModelResult) -> str:
    """Such as `≥ 0.5`. A threshold that is itself a limit is bracketed: `≥ (<0.01)`."""
    threshold, scored = threshold_text(model), model.scored
    if len(scored.levels) == 2 and scored.ranking.cut(model.threshold.value, scored.rule) == 1:
        return f"= {shorten(scored.levels[scored.rule.high_is_positive], 60)}"
    shown = shorten(threshold, 60)
    return (
        f"{RULE_SIGNS[scored.rule]} {f'({shown})' if shown[:1] in '<>' else shown} {shorten(scored.unit, 20)}".strip()
    )


def decision_text(model: ModelResult, say: Wording) -> str:
    return say(
        "A case is called positive where {score} {rule}.", score=shorten(model.scored.name, 80), rule=rule_text(model)
    )


def threshold_sentences(model: ModelResult, say: Wording) -> str:
    share = model.threshold.returning
    returning = (
        say("Of these cases, {share} are of patients who were also in that study.", share=share_text(share))
        if share and not model.is_call
        else ""
    )
    return say.sentences(decision_text(model, say), origin_text(model, say, _ORIGIN_SENTENCES), returning)


def values_text(classes: Classes, values: Sequence[Category], say: Wording, most: int) -> str:
    """Return these values of the truth in quotation marks, and the number of those that are too rare to quote."""
    quoted = [say.quote(label, 40) for label in each_named(value.label for value in classes.quotable(values))]
    return list_with_rare(quoted, len(values) - len(quoted), say, most)


def list_with_rare(texts: list[str], rare: int, say: Wording, most: int) -> str:
    """Return the texts as a list, which ends with the number of values that are too rare to quote."""
    counted = say.plural("{count} rare value (not quoted)", "{count} rare values (not quoted)", rare) if rare else ""
    return say.join(filter(None, (say.join(texts, most), counted))) or say("(none)")


def exclusion_size(exclusion: Exclusion, cohort: Cohort, say: Wording) -> str:
    """Return its number of rows, with that of their cases where a column counts them."""
    if cohort.counts is None or not exclusion.cases:
        return f"{exclusion.count:,}"
    return say.plural("{rows} ({count} case)", "{rows} ({count} cases)", exclusion.cases, rows=exclusion.count)


def rows_text(cohort: Cohort, say: Wording) -> str:
    if cohort.counts is not None:
        cases = say.plural("{count} case", "{count} cases", cohort.cases_used)
        return say.plural(
            "{count} row used ({cases}), {left_out} left out", "{count} rows used ({cases}), {left_out} left out",
            cohort.used, cases=cases, left_out=cohort.left_out,
        )  # fmt: skip
    return say.plural(
        "{count} row used, {left_out} left out", "{count} rows used, {left_out} left out", cohort.used,
        left_out=cohort.left_out,
    )  # fmt: skip


def cases_sentence(diseased: int, healthy: int, say: Wording) -> str:
    return say.plural(
        "{count} case was evaluated: {diseased} diseased and {healthy} healthy.",
        "{count} cases were evaluated: {diseased} diseased and {healthy} healthy.",
        diseased + healthy,
        diseased=diseased,
        healthy=healthy,
    )


def truth_sentence(cohort: Cohort, say: Wording) -> str:
    classes = cohort.classes
    if classes.separator is not None:
        return say(
            "The reference standard is the column {column}: a case is diseased if it lists {positive}.",
            column=say.quote(classes.column, 60),
            positive=values_text(classes, classes.positive, say, 3),
        )
    return say(
        "The reference standard is the column {column}, where diseased is {positive} and healthy is {negative}.",
        column=say.quote(classes.column, 60),
        positive=values_text(classes, classes.positive, say, 3),
        negative=values_text(classes, classes.negative, say, 3),
    )


def class_texts(classes: Classes, say: Wording, most: int) -> tuple[str, str]:
    """The values that mean diseased, and those that mean healthy."""

    def text(values: Sequence[Category]) -> str:
        labels = [value.label or say("(empty)") for value in classes.quotable(values)]
        return list_with_rare(labels, len(values) - len(labels), say, most)

    return text(classes.positive), text(classes.negative) if classes.separator is None else say("anything else")


def filter_text(kept: Filter, say: Wording, most: int) -> str:
    values = [f"= {say.join((value or say('(empty)') for value in kept.values), most)}"] if kept.values else []
    bounds = [f"{RULE_SIGNS[rule]} {exact_text(bound)}" for rule, bound in kept.bounds]
    return f"{kept.column} {say.join(values + bounds)}"


def filter_sentence(filters: Sequence[Filter], say: Wording) -> str:
    kept = say.clauses(shorten(filter_text(each, say, 4), 100) for each in filters)
    return say("Only rows with {filters} were kept.", filters=kept) if filters else ""


def hidden_rows_sentence(evaluation: Evaluation, say: Wording) -> str:
    """Return what became of the rows that a workbook hides, or nothing if there are none."""
    if evaluation.table.hidden is None:
        return ""
    if evaluation.study.recipe.hidden_rows is HiddenRows.LEAVE_OUT:
        return say("Rows hidden in the workbook were left out.")
    return say("Rows hidden in the workbook were included.")


def join_text(joined: Joined, say: Wording) -> str:
    join = joined.join
    if join.column is None:
        return say("By row order: {matched} rows.", matched=joined.matched)
    return say.sentences(
        say(
            "By {column} = {other}: {matched} rows matched, {unmatched} without a match, {unused} only in that file.",
            column=join.column,
            other=join.other_column,
            matched=joined.matched,
            unmatched=joined.unmatched,
            unused=joined.unused,
        ),
        say("Leading zeros were ignored.") if join.ignore_zeros else "",
    )


def finding_sentences(result: Result, say: Wording) -> list[str]:
    """One for each main measure that can be estimated."""
    sentences, name = [], shorten(result.scored.name, 60) if isinstance(result, ModelResult) else ""
    for key, template in (_FINDINGS | (_FINDINGS_OF_A_CALL if result.is_call else {})).items():
        if result.shows(key) and result.measures[key].value is not None and not result.is_of_the_design(key):
            shown = line(key, result, say)
            k, n = shown.estimate.fraction or (0, 0)
            sentences.append(say(template, k=k, n=n, reading=shown.reading, name=name))
    return sentences


_FINDINGS = {
    "sensitivity": later("The model found {k} of the {n} diseased: sensitivity {reading}."),
    "specificity": later("It called {k} of the {n} healthy negative: specificity {reading}."),
    "ppv": later("Disease was present in {k} of the {n} called positive: PPV {reading}."),
    "npv": later("Disease was absent in {k} of the {n} called negative: NPV {reading}."),
    "auc": later("Over all thresholds, the area under the ROC curve (AUC) is {reading}."),
}
_FINDINGS_OF_A_CALL = {
    "sensitivity": later("{name} called {k} of the {n} diseased positive: sensitivity {reading}."),
    "specificity": later("{name} called {k} of the {n} healthy negative: specificity {reading}."),
}
"""It may be a reader's, so it is not called a model."""
