"""What a reader needs to repeat an evaluation: the file, the choices, the rows left out."""

from medeval_gui.present.blocks import Fact
from medeval_gui.present.words.measures import METHOD_NAMES, measure_name, method_name
from medeval_gui.present.words.numbers import exact_text, level_text
from medeval_gui.present.words.sentences import (
    HIDDEN_ROWS_NAMES,
    ONE_ROW_NAMES,
    ORDER_NAMES,
    PERIOD_NAMES,
    REASONS,
    class_texts,
    exclusion_size,
    filter_text,
    join_text,
    origin_text,
    rule_text,
    values_text,
)
from medeval_gui.present.words.wording import Wording, shorten
from medeval_gui.results.context import Context
from medeval_gui.results.result import Result
from medeval_gui.study.choices import Section
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.study.further import groups
from medeval_gui.study.overview import Overview, Subject
from medeval_gui.tables.cells.numbers import DecimalMark
from medeval_gui.tables.cohort import Cohort
from medeval_gui.tables.roles.filters import Filter
from medeval_gui.tables.roles.patients import holds_ids
from medeval_gui.tables.table import Source

_ENCODING_NAMES = {"cp950": "Big5", "cp1252": "Windows-1252"}


def encoding_name(encoding: str) -> str:
    return _ENCODING_NAMES.get(encoding, encoding.upper())


def reading_facts(source: Source, say: Wording) -> list[tuple[str, str]]:
    facts = [(say("Sheet"), source.sheet)] if source.sheet else []
    if source.encoding:
        facts.append((say("Text encoding"), encoding_name(source.encoding)))
    if source.header_row is not None:
        facts.append(
            (say("Header"), say("Row {row}", row=str(source.header_row)) if source.header_row else say("(none)"))
        )
    if source.hidden_rows:
        facts.append((say("Hidden rows"), f"{source.hidden_rows:,}"))
    return facts


def reading_line(source: Source, say: Wording) -> str:
    return " · ".join(say("{name}: {value}", name=name, value=value) for name, value in reading_facts(source, say))


def public_filters(evaluation: Evaluation, say: Wording) -> list[Filter]:
    """A filter that picks patients by their ids gives only their number."""
    table, patients = evaluation.table, evaluation.choices.patients
    ids = {joined.join.column for joined in table.joins} | {patients and table.find(patients.column)}

    def public(kept: Filter) -> Filter:
        if kept.column in ids or holds_ids(table, table.find(kept.column)):
            chosen = say("(chosen ids: {count})", count=len(kept.values)) if kept.values else say("(a range of ids)")
            return Filter(kept.column, (chosen,))
        return kept

    return list(map(public, evaluation.choices.filters))


def study_facts(overview: Overview, say: Wording) -> list[Fact]:
    """With several findings, each has one entry of several lines."""
    evaluation = overview.findings[0]
    table, choices = evaluation.table, evaluation.choices
    facts: list[Fact] = [(say("File"), table.source.name), ("SHA-256", table.source.sha256)]
    facts += reading_facts(table.source, say)
    for joined in table.joins:
        facts += [(say("Added file"), joined.source.name), ("SHA-256", joined.source.sha256)]
        facts += [*reading_facts(joined.source, say), (say("Joined"), join_text(joined, say))]
    for earlier in evaluation.study.earlier:
        facts.append(
            (say("Earlier study"), [earlier.name, *(f"{each.name} · {each.sha256}" for each in earlier.table.sources)])
        )
    if table.hidden is not None and choices.hidden_rows:
        facts.append((say("Use of hidden rows"), say(HIDDEN_ROWS_NAMES[choices.hidden_rows])))
    if choices.new_patients_only:
        facts.append((say("Returning patients"), say("Left out")))
    facts += [(say("Filter"), filter_text(kept, say, 200)) for kept in public_filters(evaluation, say)]
    if choices.count:
        facts.append((say("Cases in each row"), choices.count.column))
    if patients := choices.patients:
        facts += [
            (say("Patient's id"), patients.column),
            (say("Rows of a patient"), say(ONE_ROW_NAMES[patients.one_row])),
        ]
    for each in overview.findings:
        own = _finding_facts(each, say)
        lines = [" · ".join(say("{name}: {value}", name=name, value=value) for name, value in own)]
        facts += [(shorten(each.name, 40), lines)] if choices.has_several else own
    if dates := choices.dates:
        order = f" ({say(ORDER_NAMES[dates.order])})" if dates.order else ""
        facts.append((say("Dates"), f"{dates.column}{order}, {say(PERIOD_NAMES[dates.period])}"))
    for found in (groups(evaluation, grouping) for grouping in choices.groups):
        bands = f" ({say.join(map(exact_text, found.edges))})" if found.edges else ""
        facts.append((say("Subgroups"), found.column + bands))
    if choices.margin and any(len(each.models) > 1 for each in choices.findings):
        facts.append((say("Non-inferiority margin"), exact_text(choices.margin)))
    if (part := choices.part) and choices.wants(Section.PRECISION_RECALL):
        facts.append(
            (say("Partial AUC"), f"{measure_name(part.focus, say)} {exact_text(part.low)} – {exact_text(part.high)}")
        )
    return facts


def _finding_facts(evaluation: Evaluation, say: Wording) -> list[tuple[str, str]]:
    classes, choices, facts = evaluation.cohort.classes, evaluation.choices, list[tuple[str, str]]()
    facts.append((say("Reference standard"), classes.column))
    facts += zip((say("Diseased"), say("Healthy")), class_texts(classes, say, 200), strict=True)
    if classes.separator is not None:
        facts.append((say("Separator of findings"), classes.separator))
    elif classes.other:
        facts.append((say("Left out"), values_text(classes, classes.other, say, 50)))
    for model, choice, score in zip(evaluation.models, choices.models, evaluation.cohort.scores, strict=True):
        facts.append((say("Called positive"), f"{score.column} {rule_text(model)}"))
        if score.levels:
            facts.append((say("Order of the values"), " < ".join(score.levels)))
        if choice.name:
            facts.append((say("Name"), choice.name))
        if choice.score.text_is_missing or choice.score.no_result:
            facts.append((say("Other text among the scores"), say("No result")))
        facts.append((say("Threshold"), origin_text(model, say)))
        if mark := choice.score.decimal_mark:
            facts.append((say("Decimal mark"), say("Point") if mark is DecimalMark.POINT else say("Comma")))
    return facts + _targets(choices.context, say)


def _targets(context: Context, say: Wording) -> list[tuple[str, str]]:
    """Return the stated prevalence and the goals."""
    facts = [(say("Prevalence among your own patients"), level_text(context.prevalence))] if context.prevalence else []
    goals = say.join(f"{measure_name(goal.measure, say)} ≥ {exact_text(goal.minimum)}" for goal in context.goals)
    return [*facts, (say("Goals"), goals)] if goals else facts


def interval_facts(subject: Subject, say: Wording) -> list[tuple[str, str]]:
    models = [subject] if isinstance(subject, Result) else [model for each in subject.findings for model in each.models]
    result = min(models, key=lambda each: each.is_call)
    intervals = result.intervals
    facts = [
        (say("Confidence level"), level_text(intervals.level)),
        (say("Intervals of proportions"), say(METHOD_NAMES[intervals.proportions])),
    ]
    if result.shows("auc"):
        by_patient = "_clustered" if result.measures["auc"].method.endswith("_clustered") else ""
        facts.append((say("Interval of the AUC"), method_name(intervals.auc + by_patient, say)))
    if "auc" in result.measures:
        if intervals.band:
            facts.append((say("ROC curve"), say("With a pointwise band")))
        facts.append((say("Seed of all resampling"), str(intervals.seed)))
    else:
        facts += _targets(result.context, say)
    if result.context.case_control:
        facts.append((say("Study design"), say("Case-control")))
    if result.context.agreement:
        facts.append((say("Study design"), say("Agreement with a comparator")))
    return facts


def exclusion_rows(cohort: Cohort, say: Wording) -> list[tuple[str, str, str]]:
    """Reason, count, and the first row numbers."""
    return [
        (
            say(REASONS[exclusion.reason]),
            exclusion_size(exclusion, cohort, say),
            say.join([*map(str, exclusion.first_rows), *["…"] * (exclusion.count > len(exclusion.first_rows))]),
        )
        for exclusion in cohort.exclusions
    ]
