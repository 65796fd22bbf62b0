"""What a reader needs to repeat an evaluation: the file, the choices, the rows left out."""

import hashlib
import itertools
from collections.abc import Sequence

from medeval_gui.analyses.catalogue import ANALYSES
from medeval_gui.analyses.zones.sentences import BOUND_NAMES, zone_rule
from medeval_gui.present.blocks import Block, Fact, TextTable
from medeval_gui.present.words.cohort import (
    HIDDEN_ROWS_NAMES,
    ONE_ROW_NAMES,
    REASONS,
    class_texts,
    exclusion_size,
    filter_sentence,
    filter_text,
    finding_name,
    join_text,
    truth_sentence,
    values_text,
)
from medeval_gui.present.words.conduct import QUESTIONS, answers_to
from medeval_gui.present.words.measures import METHOD_NAMES, measure_name, method_name
from medeval_gui.present.words.models import model_name
from medeval_gui.present.words.numbers import exact_text, level_text
from medeval_gui.present.words.reading import reading_facts, reading_line
from medeval_gui.present.words.threshold import origin_text, rule_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.report.preparation import selecting_sentences, step_facts
from medeval_gui.results.context import Context
from medeval_gui.results.result import Result
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.study.overview import Overview, Subject
from medeval_gui.study.study import Study
from medeval_gui.tables.cells.numbers import DecimalMark
from medeval_gui.tables.cohort import Exclusion
from medeval_gui.tables.ledger import FileRead
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.roles.filters import Filter
from medeval_gui.tables.roles.patients import identifies_people
from medeval_gui.tables.steps.join import id_columns_of, is_prepared, joins_of
from medeval_gui.tables.table import Table


def public_filters(evaluation: Evaluation, say: Wording) -> list[Filter]:
    return study_filters(evaluation.study, say)


def study_filters(study: Study, say: Wording) -> list[Filter]:
    """Return the filters as a report may state them: one that picks patients by their ids gives only their number."""
    table, patients = study.table, study.recipe.patients
    ids = id_columns_of(table) | {patients and table.find(patients.column)}

    def public(kept: Filter) -> Filter:
        if kept.column in ids or identifies_people(table, table.find(kept.column)):
            chosen = say("(chosen ids: {count})", count=len(kept.values)) if kept.values else say("(a range of ids)")
            return Filter(kept.column, (chosen,))
        return kept

    return list(map(public, study.recipe.filters))


def selection_sentences(evaluation: Evaluation, say: Wording) -> str:
    """Return which rows were kept, and what their truth is."""
    steps = selecting_sentences(evaluation.table, evaluation.cohort.classes.column, say)
    kept = filter_sentence(public_filters(evaluation, say), say)
    return say.sentences(*steps, kept, truth_sentence(evaluation, say))


def study_facts(overview: Overview, say: Wording, *, in_brief: bool = False) -> list[Fact]:
    """Return the files and every choice. Each of several findings has one entry, and in brief so has each model."""
    evaluation = overview.findings[0]
    facts = recipe_facts(evaluation.study, say)
    answers = ((name, answer) for name, answer in vars(overview.question.conduct).items() if answer is not None)
    facts += ((say(QUESTIONS[name]), say(answers_to(name)[answer])) for name, answer in answers)
    for each in overview.findings:
        several = overview.question.has_several
        own = _finding_facts(each, say, by_model=in_brief and len(each.models) > 1 and not several)
        facts += [(finding_name(each, say), [_in_one_line(own, say)])] if several else own
    for kind in (kind for kind in ANALYSES if kind.applies(evaluation.study)):
        facts += kind(evaluation).facts(say)
    return facts


def recipe_facts(study: Study, say: Wording) -> list[Fact]:
    """Return the files, the steps, and which rows count as what."""
    table, recipe = study.table, study.recipe
    facts = [*_file_facts(table, say), *step_facts(table, say)]
    for earlier in study.earlier:
        files = (f"{source.name} · {source.sha256}" for source in earlier.study.table.sources)
        facts.append((say("Earlier study"), [earlier.name, *files]))
    if table.hidden is not None and recipe.hidden_rows:
        facts.append((say("Use of hidden rows"), say(HIDDEN_ROWS_NAMES[recipe.hidden_rows])))
    if recipe.new_patients_only:
        facts.append((say("Returning patients"), say("Left out")))
    facts += [(say("Filter"), filter_text(kept, say, 200)) for kept in study_filters(study, say)]
    if recipe.count:
        facts.append((say("Cases in each row"), recipe.count.column))
    if patients := recipe.patients:
        facts.append((say("Patient's id"), patients.column))
        facts.append((say("Rows of a patient"), say(ONE_ROW_NAMES[patients.one_row])))
    return facts


def _file_facts(table: Table, say: Wording) -> list[Fact]:
    """Return every file with its SHA-256 and how it was read. A plain join's follow its file; steps state their own."""
    joins, facts = [] if is_prepared(table) else joins_of(table), list[Fact]()
    for place, ledger in enumerate(table.ledger.walk()):
        if len(ledger.files) == 1:
            source = ledger.files[0].source
            facts += [(say("Added file") if place else say("File"), source.name), ("SHA-256", source.sha256)]
            facts += reading_facts(source, say)
        else:
            lines = [line for file in ledger.files for line in _file_lines(file, say)]
            if ledger.has_a_file_for_each_case:
                digests = "".join(sorted(file.source.sha256 for file in ledger.files))
                unnamed = say("{count} small files, whose names may be those of patients", count=len(ledger.files))
                lines = [unnamed, f"SHA-256 {hashlib.sha256(digests.encode()).hexdigest()}"]
            facts.append((say("Added files") if place else say("Files"), lines))
        if place and joins:
            facts.append((say("Joined"), join_text(joins[place - 1], say)))
    return facts


def _file_lines(file: FileRead, say: Wording) -> tuple[str, str]:
    parts = file.source.name, say.plural("{count} row", "{count} rows", file.rows), reading_line(file.source, say)
    return " · ".join(filter(None, parts)), f"SHA-256 {file.source.sha256}"


def _finding_facts(evaluation: Evaluation, say: Wording, *, by_model: bool) -> list[tuple[str, str]]:
    classes, finding, facts = evaluation.cohort.classes, evaluation.finding, list[tuple[str, str]]()
    facts.append((say("Reference standard"), say.labels.beside(classes.column)))
    facts += zip((say("Diseased"), say("Healthy")), class_texts(classes, say, 200), strict=True)
    if classes.separator is not None:
        facts.append((say("Separator of findings"), classes.separator))
    elif classes.other:
        facts.append((say("Left out"), values_text(classes, classes.other, say, 50)))
    for index, model in enumerate(evaluation.models):
        own = _model_facts(evaluation, index, say)
        facts += [(model_name(model, say, 30), _in_one_line(own, say))] if by_model else own
    if finding.comparator is not None:
        facts.append((say("The others are compared with"), model_name(evaluation.models[finding.comparator], say, 80)))
    return facts + _targets(evaluation.models[0].context, say)


def _model_facts(evaluation: Evaluation, index: int, say: Wording) -> list[tuple[str, str]]:
    model, choice, score = evaluation.models[index], evaluation.finding.models[index], evaluation.cohort.scores[index]
    facts = [(say("Called positive"), f"{say.labels.beside(score.column)} {rule_text(model, say)}")]
    if score.levels:
        facts.append(
            (say("Order of the values"), " < ".join(say.labels.beside(score.column, each) for each in score.levels))
        )
    if choice.name:
        facts.append((say("Name"), choice.name))
    if choice.score.text_is_missing or choice.score.no_result:
        facts.append((say("Other text among the scores"), say("No result")))
    facts.append((say("Threshold"), origin_text(model, say)))
    if found := evaluation.zones(index):
        for name, bound in found.bounds.items():
            facts.append((say(BOUND_NAMES[name]), say.bracketed(zone_rule(name, found, say), origin_text(bound, say))))
    if mark := choice.score.decimal_mark:
        facts.append((say("Decimal mark"), say("Point") if mark is DecimalMark.POINT else say("Comma")))
    return facts


def _in_one_line(facts: Sequence[tuple[str, str]], say: Wording) -> str:
    return " · ".join(say.named(name, value) for name, value in facts)


def _targets(context: Context, say: Wording) -> list[tuple[str, str]]:
    """Return the stated prevalence and the goals."""
    facts = [(say("Prevalence among your own patients"), level_text(context.prevalence))] if context.prevalence else []
    goals = say.join(f"{measure_name(goal.measure, say)} ≥ {exact_text(goal.minimum)}" for goal in context.goals)
    return [*facts, (say("Goals"), goals)] if goals else facts


def interval_facts(subject: Subject, say: Wording) -> list[tuple[str, str]]:
    models = [subject] if isinstance(subject, Result) else subject.models
    result = min(models, key=lambda each: each.is_call)
    intervals = result.intervals
    facts = [(say("Confidence level"), level_text(intervals.level))]
    are_weighted = all(each.is_weighted for each in models)
    facts.append(
        (say("Intervals of proportions"), say(METHOD_NAMES["weighted" if are_weighted else intervals.proportions]))
    )
    if result.shows("auc") and not are_weighted:
        by_patient = "_clustered" if result.measures["auc"].method.endswith("_clustered") else ""
        facts.append((say("Interval of the AUC"), method_name(intervals.auc + by_patient, say)))
    if "auc" in result.measures:
        if intervals.band and not are_weighted:
            facts.append((say("ROC curve"), say("With a pointwise band")))
        facts.append((say("Seed of all resampling"), str(intervals.seed)))
    else:
        facts += _targets(result.context, say)
    if result.context.case_control:
        facts.append((say("Study design"), say("Case-control")))
    if result.context.agreement:
        facts.append((say("Study design"), say("Agreement with a comparator")))
    return facts


def exclusion_table(rows: Sequence[Sequence[str]], say: Wording) -> list[Block]:
    return [TextTable([say("Reason"), say("Rows"), say("Row numbers in the file")], rows, "lrL")] if rows else []


def exclusion_rows(evaluation: Evaluation, say: Wording) -> list[tuple[str, str, str]]:
    """Return each reason with its count and the first row numbers."""
    cohort, table = evaluation.cohort, evaluation.table
    return [
        (say(REASONS[part.reason]), exclusion_size(part, cohort, say), rows_named(part, table, say))
        for part in cohort.exclusions
    ]


def rows_named(part: Exclusion, table: Table, say: Wording) -> str:
    """Return the numbers of the first rows that were left out for a reason, by their files."""
    if part.reason is Reason.NOT_SAMPLED:
        return "—"
    if table.ledger.has_a_file_for_each_case:
        return say("(not quoted)")
    by_file: dict[str, list[str]] = {}
    for number, file in itertools.zip_longest(part.first_rows, part.first_files, fillvalue=""):
        (numbers := by_file.setdefault(str(file), [])).append(str(number))
    numbers += ["…"] if part.count > len(part.first_rows) else []
    return say.clauses(say.named(file, say.join(own)) if file else say.join(own) for file, own in by_file.items())
