"""From the options of the command line and the Python API to a result. Both come through here."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

from medeval_gui.analysis.calibration import obstacle
from medeval_gui.analysis.context import Context, Goal
from medeval_gui.analysis.measures import Intervals
from medeval_gui.analysis.result import Result, evaluate_counts
from medeval_gui.analysis.threshold import Origin, Threshold
from medeval_gui.problems import Problem
from medeval_gui.stats.auc import AucMethod
from medeval_gui.stats.counts import Counts
from medeval_gui.stats.partial_auc import Part
from medeval_gui.stats.proportion import ProportionMethod
from medeval_gui.stats.ranking import Rule
from medeval_gui.stats.threshold_search import Aim, Search
from medeval_gui.study.choices import DETAILS, Choices, Details, Model, Section
from medeval_gui.study.evaluation import Evaluation, evaluate, prepare, typed_threshold
from medeval_gui.study.further import finished, with_bands_kept
from medeval_gui.study.saved import is_study, read_study
from medeval_gui.tables.categories import categories, category_key
from medeval_gui.tables.filters import parse_filters
from medeval_gui.tables.groups import parse_grouping
from medeval_gui.tables.join import join_tables
from medeval_gui.tables.numbers import DecimalMark, readings, typed_number
from medeval_gui.tables.patients import Patients, PerPatient
from medeval_gui.tables.reading import read_stream, read_table, table_from_bytes
from medeval_gui.tables.scores import Score
from medeval_gui.tables.table import Join, Source, Table
from medeval_gui.tables.truth import Truth

Choice = TypeVar("Choice", bound=StrEnum)

_WORDS = {
    "others": ["negative"],
    "leading_zeros": ["ignore", "keep"],
    "duplicates": ["leave-out"],
}
_NEEDS = (
    ("table", "truth"),
    ("table", "score"),
    ("others", "positive"),
    ("prespecified", "threshold"),
    ("per_patient", "patient"),
    ("score_positive", "score_negative"),
    ("score_negative", "score_positive"),
    ("leading_zeros", "join"),
    ("duplicates", "join"),
)
_CONFLICTS = (("choose", "prespecified"), ("choose", "threshold"), ("score_order", "score_positive"))


@dataclass(frozen=True)
class JoinOptions:
    table: Path
    on: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    header_row: int | None = None


@dataclass(frozen=True)
class Options:
    """As typed. The fields have the names of the command line's options."""

    table: Path
    truth: str | None = None
    score: Sequence[str] = ()
    positive: Sequence[str] = ()
    negative: Sequence[str] = ()
    others: str | None = None
    label_separator: str | None = None
    score_order: Sequence[str] = ()
    score_positive: Sequence[str] = ()
    score_negative: Sequence[str] = ()
    name: Sequence[str] = ()
    unit: Sequence[str] = ()
    threshold: Sequence[str] = ()
    choose: str | None = None
    rule: Sequence[str] = ()
    ci: str | None = None
    auc_ci: str | None = None
    level: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    header_row: int | None = None
    decimal: str | None = None
    text_is_missing: bool = False
    where: Sequence[str] = ()
    join: Sequence[JoinOptions] = ()
    leading_zeros: str | None = None
    duplicates: str | None = None
    prespecified: str | None = None
    patient: str | None = None
    per_patient: str | None = None
    prevalence: str | None = None
    goal: Sequence[str] = ()
    case_control: bool = False
    agreement: bool = False
    roc_band: bool = False
    seed: int | None = None
    title: str | None = None
    author: str | None = None
    institution: str | None = None
    model: str | None = None
    intended_use: str | None = None
    design: str | None = None
    sites: str | None = None
    reference_standard: str | None = None
    limitations: str | None = None
    omit: Sequence[str] = ()
    group: Sequence[str] = ()
    non_inferiority: str | None = None
    calibration: bool = False
    precision_recall: bool = False
    partial_auc: str | None = None

    @property
    def inputs(self) -> list[Path]:
        return [self.table, *(join.table for join in self.join)]


def run_table(options: Options) -> Evaluation:
    if is_study(options.table):
        for field in fields(options)[1:]:
            if getattr(options, field.name):
                raise Problem("study_with_options", option="--" + field.name.replace("_", "-"))
        study = read_study(options.table)
        return finished(evaluate(prepare(study.table, study.choices), study.choices))
    choices = _choices(options)
    thresholds = _for_each_score(options.threshold, len(options.score), "--threshold")
    table, mark = _joined_table(options), choices.models[0].score.decimal_mark
    groups = [parse_grouping(text, table, mark) for text in options.group]
    choices = replace(
        choices,
        models=_with_levels(choices.models, table, options),
        filters=parse_filters(options.where, table, mark),
        groups=tuple({each.column: each for each in groups}.values()),
    )
    prepared = prepare(table, choices)
    models = []
    for model, scored, text in zip(choices.models, prepared.scored, thresholds, strict=True):
        if text is not None:
            threshold = typed_threshold(text, scored, model.score.decimal_mark)
            if options.prespecified:
                threshold = Threshold(threshold.value, Origin.DECLARED, options.prespecified)
            model = replace(model, threshold=threshold)
        models.append(model)
    evaluation = evaluate(prepared, replace(choices, models=tuple(models)))
    obstacles = [problem for model in evaluation.models if (problem := obstacle(model))]
    if options.calibration and len(obstacles) == len(models):
        raise obstacles[0]
    return finished(with_bands_kept(evaluation))


def run_counts(counts: Counts, ci: str | None, level: str | None, context: Context | None = None) -> Result:
    return evaluate_counts(counts, _intervals(level, ci, None), context or Context())


def typed_context(prevalence: str | None, goals: Sequence[str], case_control: bool, agreement: bool) -> Context:
    pairs = (goal.partition("=") for goal in goals)
    wanted = tuple(Goal(measure.strip().lower(), typed_number(minimum or measure)) for measure, _, minimum in pairs)
    return Context(None if prevalence is None else typed_number(prevalence), case_control, agreement, wanted)


def _aim(text: str) -> Aim:
    name, _, value = text.partition("=")
    search = _member(Search, name.strip(), "--choose")
    aim = Aim(search, typed_number(value) if value else 0.0)
    if not aim.is_possible or (value and search in (Search.YOUDEN, Search.CLOSEST)):
        raise Problem("aim_impossible")
    return aim


def _part(text: str) -> Part:
    focus, _, limits = text.partition("=")
    if limits.count(":") != 1:
        raise Problem("part_impossible")
    return Part(focus.strip().lower(), *map(typed_number, limits.split(":")))


def one_of(choices: Sequence[str], text: str, option: str) -> str:
    if text not in choices:
        raise Problem("unknown_choice", text=text, option=option, choices=list(choices))
    return text


def _intervals(level: str | None, ci: str | None, auc_ci: str | None) -> Intervals:
    usual = Intervals()
    return Intervals(
        usual.level if level is None else typed_number(level),
        usual.proportions if ci is None else _member(ProportionMethod, ci, "--ci"),
        usual.auc if auc_ci is None else _member(AucMethod, auc_ci, "--auc-ci"),
    )


def _check(options: Options) -> None:
    def flag(name: str) -> str:
        return "--" + name.replace("_", "-")

    for name, words in _WORDS.items():
        if getattr(options, name) is not None:
            one_of(words, getattr(options, name), flag(name))
    for first, second in _CONFLICTS:
        if getattr(options, first) and getattr(options, second):
            raise Problem("options_conflict", first=flag(first), second=flag(second))
    for first, second in _NEEDS:
        if getattr(options, first) and not getattr(options, second):
            raise Problem("option_needed", first="TABLE" if first == "table" else flag(first), second=flag(second))
    if options.non_inferiority is not None and len(options.score) < 2:
        raise Problem("margin_needs_two")
    if options.prespecified is not None and not options.prespecified.strip():
        raise Problem("source_needed")


def _choices(options: Options) -> Choices:
    """Those that do not depend on the table, so that a slip is reported before a long read."""
    _check(options)
    mark = None if options.decimal is None else _member(DecimalMark, options.decimal, "--decimal")
    each = (
        _for_each_score(getattr(options, name), len(options.score), f"--{name}") for name in ("rule", "name", "unit")
    )
    models = tuple(
        Model(
            Score(column, mark, options.text_is_missing),
            _member(Rule, rule or "ge", "--rule"),
            None if options.choose is None else _aim(options.choose),
            name or "",
            unit or "",
        )
        for column, rule, name, unit in zip(options.score, *each, strict=True)
    )
    intervals = _intervals(options.level, options.ci, options.auc_ci)
    one_row = None if options.per_patient is None else _member(PerPatient, options.per_patient, "--per-patient")
    values = tuple(options.positive), tuple(options.negative)
    on_request = {
        Section.CALIBRATION: options.calibration,
        Section.PRECISION_RECALL: options.precision_recall or options.partial_auc,
    }
    return Choices(
        Truth(options.truth or "", *values, options.others is not None, options.label_separator or None),
        models,
        replace(intervals, band=options.roc_band, seed=intervals.seed if options.seed is None else options.seed),
        patients=None if options.patient is None else Patients(options.patient, one_row),
        context=typed_context(options.prevalence, options.goal, options.case_control, options.agreement),
        details=Details(*(getattr(options, name) or "" for name in DETAILS)),
        margin=None if options.non_inferiority is None else typed_number(options.non_inferiority),
        part=None if options.partial_auc is None else _part(options.partial_auc),
        omitted=frozenset(
            {_member(Section, name, "--omit") for name in options.omit}
            | {section for section, asked in on_request.items() if not asked}
        ),
    )


def _joined_table(options: Options) -> Table:
    if options.table == Path("-"):
        source = Source("-", "", options.encoding, options.sheet, header_row=options.header_row)
        table = table_from_bytes(read_stream(sys.stdin.buffer, "-"), source)
    else:
        table = read_table(options.table, options.sheet, options.encoding, options.header_row)
    ignore_zeros = None if options.leading_zeros is None else options.leading_zeros == "ignore"
    for each in options.join:
        other = read_table(each.table, each.sheet, each.encoding, each.header_row)
        column = other_column = each.on
        if each.on and "=" in each.on and each.on not in table.columns:
            column, other_column = each.on.split("=", 1)
        table = join_tables(table, other, Join(column, other_column, ignore_zeros, options.duplicates is not None))
    return table


def _with_levels(models: tuple[Model, ...], table: Table, options: Options) -> tuple[Model, ...]:
    """Among several scores, the levels are for those that hold one of their words."""
    calls = bool(options.score_positive)
    levels = (
        (tuple(options.score_negative), tuple(options.score_positive)) if calls else tuple(zip(options.score_order))
    )
    words = {category_key(text) for level in levels for text in level if not readings(text)}

    def ranked(model: Model) -> Model:
        cells = table.labelled(table.find(model.score.column))
        if len(models) > 1 and words.isdisjoint(value.key for value in categories(cells).values):
            return model
        return replace(
            model, score=replace(model.score, levels=levels, text_is_missing=options.text_is_missing or calls)
        )

    return tuple(map(ranked, models)) if levels else models


def _member(kind: type[Choice], text: str, option: str) -> Choice:
    return kind(one_of([member.value for member in kind], text, option))


def _for_each_score(given: Sequence[str], scores: int, option: str) -> Sequence[str | None]:
    if len(given) <= 1:
        return [given[0] if given else None] * scores
    if len(given) != scores:
        raise Problem("option_count", option=option, given=len(given), scores=scores)
    return given
