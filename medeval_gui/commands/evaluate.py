"""From options to an evaluated study. The command line and the Python API both come through here."""

import sys
from dataclasses import replace
from pathlib import Path

from medeval_gui.analyses.calibration.fit import obstacle
from medeval_gui.options import (
    Options,
    check,
    for_each_score,
    member,
    typed_choices,
    typed_intervals,
    typed_models,
    with_targets,
)
from medeval_gui.problems import Problem, no_progress
from medeval_gui.results.context import Context
from medeval_gui.results.result import Result, evaluate_counts
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.stats.counts import Counts
from medeval_gui.study.choices import DETAILS, LONG_FOR_EACH_FINDING, Choices, Finding, Model, Section
from medeval_gui.study.evaluation import typed_threshold
from medeval_gui.study.further import bands_kept, finished
from medeval_gui.study.new_data import Answers, carried, read_like, with_values_placed
from medeval_gui.study.overview import Overview, Preparations, naming
from medeval_gui.study.prespecification import with_score, without_stale_claims
from medeval_gui.study.restoring import with_other_columns
from medeval_gui.study.saved import is_study, read_study
from medeval_gui.study.study import Study
from medeval_gui.tables.cells.categories import categories, category_key
from medeval_gui.tables.cells.numbers import readings
from medeval_gui.tables.read.files import read_stream, read_table, shown_name, source_at, table_from_bytes
from medeval_gui.tables.roles.counts import Count
from medeval_gui.tables.roles.filters import parse_filters
from medeval_gui.tables.roles.groups import parse_grouping
from medeval_gui.tables.roles.pairs import propose_pairs
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.roles.truth import Truth
from medeval_gui.tables.steps.join import join_tables
from medeval_gui.tables.table import HiddenRows, Join, Source, Table


def run_counts(counts: Counts, ci: str | None, level: str | None, context: Context | None = None) -> Result:
    return evaluate_counts(counts, typed_intervals(level, ci, None), context or Context())


def run_table(options: Options) -> Overview:
    check(options, of_study=is_study(options.table))
    if is_study(options.table):
        study = _unasked(read_study(options.table))
        return _evaluated(Preparations(), _on_new_data(study, options) if options.data else study).changed(finished)
    choices, table = typed_choices(options), _joined_table(options)
    count = choices.count and Count(table.find(choices.count.column))
    choices = _unasked(Study(table, replace(choices, count=count))).choices
    pairs = _pairs(options, table)
    models = typed_models(options, [column for _, column in pairs])
    if options.score_order or options.score_positive:
        models = [replace(each, score=_ranked(each.score, table, options, len(models))) for each in models]
    places: dict[Truth, list[int]] = {}
    for place, (truth, _) in enumerate(pairs):
        places.setdefault(truth, []).append(place)
    if options.non_inferiority is not None and max(map(len, places.values())) < 2:
        raise Problem("margin_needs_two")

    def with_these(models: list[Model]) -> Choices:
        findings = [Finding(truth, tuple(models[place] for place in own)) for truth, own in places.items()]
        return with_targets(choices.with_findings(findings), options)

    groups = [parse_grouping(text, table, options.mark) for text in options.group]
    omitted = choices.omitted | (LONG_FOR_EACH_FINDING if len(places) > 1 else frozenset())
    choices = replace(
        choices,
        filters=parse_filters(options.where, table, options.mark),
        groups=tuple({each.column: each for each in groups}.values()),
        omitted=omitted - {member(Section, name, "--include") for name in options.include},
    )
    texts, preparations = for_each_score(options.threshold, len(models), "--threshold"), Preparations()
    for study, own in zip(Study(table, with_these(models)).each_finding(), places.values(), strict=True):
        with naming(study.choices):
            for place, scored in zip(own, preparations.of(study).scored, strict=True):
                if (text := texts[place]) is not None:
                    threshold = typed_threshold(text, scored, options.mark)
                    if options.prespecified:
                        threshold = Threshold(threshold.value, Origin.DECLARED, options.prespecified)
                    models[place] = replace(models[place], threshold=threshold)
    overview = _evaluated(preparations, Study(table, with_these(models)))
    obstacles = [problem for each in overview.findings for model in each.models if (problem := obstacle(model))]
    if options.calibration and len(obstacles) == len(models):
        raise obstacles[0]
    banded = replace(overview.study, choices=replace(overview.study.choices, groups=bands_kept(overview.findings[0])))
    return preparations.overview(banded).changed(finished)


def _evaluated(preparations: Preparations, study: Study) -> Overview:
    """Return all findings. One that lacks a class is reported as such, and does not hold back the others."""
    return preparations.overview(study, lenient=study.choices.by_finding or study.choices.has_several)


def _unasked(study: Study) -> Study:
    """Return the study with hidden rows included, where the window would ask about them."""
    if study.table.hidden is None or study.choices.hidden_rows:
        return study
    return replace(study, choices=replace(study.choices, hidden_rows=HiddenRows.INCLUDE))


def _pairs(options: Options, table: Table) -> list[tuple[Truth, str]]:
    """Each score with its truth."""
    separator = options.label_separator or None
    truth = Truth(
        options.truth or "", tuple(options.positive), tuple(options.negative), options.others is not None, separator
    )
    if options.all_findings:
        found = propose_pairs(table, replace(truth, column=table.find(truth.column)) if truth.column else None).pairs
        if not found:
            raise Problem("no_pairs")
        return [
            (each if each.separator else replace(truth, column=each.column, separator=None), column)
            for each, columns in found.items()
            for column in columns
        ]
    pairs = [(truth, column) for column in options.score]
    for text in options.finding:
        name, column = _sides(text, table, "--finding")
        pairs.append(
            (replace(truth, positive=(name,)) if separator else replace(truth, column=table.find(name)), column)
        )
    return pairs


def _sides(text: str, table: Table, option: str) -> tuple[str, str]:
    """Of `NAME=COLUMN`, where either may itself hold that sign."""
    splits = [(text[:at].strip(), text[at + 1 :].strip()) for at, sign in enumerate(text) if sign == "=" and at]
    if not splits:
        raise Problem("pair_unclear", text=text, option=option)
    return next((each for each in splits if each[1] in table.columns), splits[-1])


def _joined_table(options: Options) -> Table:
    if options.table == Path("-"):
        source = Source("-", "", options.encoding, options.sheet, header_row=options.header_row)
        table = table_from_bytes(read_stream(sys.stdin.buffer, "-"), source)
    else:
        table = read_table(options.table, options.sheet, options.encoding, options.header_row)
    for each in options.join:
        other = read_table(each.table, each.sheet, each.encoding, each.header_row)
        column = other_column = each.on
        if each.on and "=" in each.on and each.on not in table.columns:
            column, other_column = each.on.split("=", 1)
        table = join_tables(
            table, other, Join(column, other_column, options.ignore_zeros, options.duplicates is not None)
        )
    return table


def _ranked(score: Score, table: Table, options: Options, scores: int) -> Score:
    """Among several scores, the levels are for those that hold one of their words."""
    calls = bool(options.score_positive)
    levels = (
        (tuple(options.score_negative), tuple(options.score_positive)) if calls else tuple(zip(options.score_order))
    )
    words = {category_key(text) for level in levels for text in level if not readings(text)}
    if scores > 1 and words.isdisjoint(
        value.key for value in categories(table.labelled(table.find(score.column))).values
    ):
        return score
    return replace(score, levels=levels, text_is_missing=options.text_is_missing or calls)


def _on_new_data(study: Study, options: Options) -> Study:
    study = with_other_columns(study, options.table.parent, no_progress)  # its ids show whether patients are shared
    first, *others = (source_at(Path(each)) for each in options.data)
    first = replace(first, sheet=options.sheet, encoding=options.encoding, header_row=options.header_row)
    tables = [read_like(source, study.table) for source in (first, *others)]
    labels = [
        text for each in study.choices.findings if each.truth and each.truth.separator for text in each.truth.positive
    ]
    ids = [name for each in study.table.joins for name in (each.join.column, each.join.other_column) if name]
    known = {category_key(name): name for name in (*labels, *ids, *map(study.table.find, study.choices.columns()))}
    renamed = {}
    for old, new in (_sides(text, tables[0], "--rename") for text in options.rename):
        if category_key(old) not in known:
            raise Problem("unknown_choice", text=old, option="--rename", choices=list(known.values()))
        renamed[known[category_key(old)]] = new or None
    answers = Answers(renamed, options.ignore_zeros, options.duplicates is not None)
    study = carried(
        Preparations().overview(study, lenient=True), shown_name(options.table), options.table, tables, answers
    )
    table, scores = study.table, sum(len(each.models) for each in study.choices.findings)

    def relabelled(finding: Finding) -> Finding:
        truth = finding.truth
        names = [new for old, new in renamed.items() if new and truth and truth.separator and old in truth.positive]
        return replace(finding, truth=truth.placing(names, (), ())) if truth and names else finding

    def answered(model: Model) -> Model:
        score = model.score
        score = _ranked(score, table, options, scores) if options.score_order or options.score_positive else score
        missing = score.text_is_missing or options.text_is_missing
        return with_score(
            model, replace(score, decimal_mark=options.mark or score.decimal_mark, text_is_missing=missing)
        )

    choices = study.choices.with_each(relabelled).with_models(answered)
    if options.positive and sum(bool(each.truth and each.truth.separator) for each in choices.findings) > 1:
        raise Problem("positive_for_which")
    choices = with_values_placed(choices, None, options.positive, options.negative, options.left_out)
    filters = {each.column: each for each in (*choices.filters, *parse_filters(options.where, table, options.mark))}
    choices = replace(
        choices,
        filters=tuple(filters.values()),
        count=choices.count if options.count is None else Count(table.find(options.count)),
        hidden_rows=options.hidden or choices.hidden_rows,
        new_patients_only=options.returning == "leave-out" if options.returning else choices.new_patients_only,
        dates=choices.dates and replace(choices.dates, order=options.order or choices.dates.order),
        details=replace(choices.details, **{name: text for name in DETAILS if (text := getattr(options, name))}),
    )
    return _unasked(replace(study, choices=without_stale_claims(study.choices, choices)))
