"""The options of the command line and the Python API as typed, and the choices that they stand for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

from medeval_gui.analyses.planning.size import PLANNED, USUAL_CORRELATION, Plan, design_effect
from medeval_gui.problems import Problem
from medeval_gui.results.context import Context, Goal
from medeval_gui.results.measures import Intervals
from medeval_gui.stats.auc import AucMethod
from medeval_gui.stats.partial_auc import PartialAucRange
from medeval_gui.stats.proportion import ProportionMethod
from medeval_gui.stats.ranking import Rule
from medeval_gui.stats.threshold_search import Aim, Search
from medeval_gui.study.choices import DETAILS, Choices, Details, Model, Section
from medeval_gui.tables.cells.categories import category_key
from medeval_gui.tables.cells.numbers import DecimalMark, typed_number
from medeval_gui.tables.roles.counts import Count
from medeval_gui.tables.roles.dates import Dates, Order, Period
from medeval_gui.tables.roles.patients import Patients, PerPatient
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.table import HiddenRows

Choice = TypeVar("Choice", bound=StrEnum)

_WORDS = {
    "others": ["negative"],
    "leading_zeros": ["ignore", "keep"],
    "duplicates": ["leave-out"],
    "returning": ["include", "leave-out"],
}
_NEEDS = (
    ("score", "truth"),
    ("label_separator", "truth"),
    ("period", "date"),
    ("date_order", "date"),
    ("others", "positive"),
    ("prespecified", "threshold"),
    ("per_patient", "patient"),
    ("score_positive", "score_negative"),
    ("score_negative", "score_positive"),
    ("leading_zeros", "join"),
    ("duplicates", "join"),
)
_CONFLICTS = (
    ("choose", "prespecified"),
    ("choose", "threshold"),
    ("count", "per_patient"),
    ("score_order", "score_positive"),
    ("score", "finding"),
    ("score", "all_findings"),
    ("finding", "all_findings"),
)
_ONLY_WITH_DATA = ("rename", "left_out", "returning")
_WITH_DATA = (
    *("data", *_ONLY_WITH_DATA, "positive", "negative", "where", "sheet", "encoding", "header_row", "leading_zeros"),
    *("duplicates", "decimal", "text_is_missing", "score_order", "score_positive", "score_negative", "date_order"),
    *("hidden_rows", "count", *DETAILS),
)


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
    prevalence: Sequence[str] = ()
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
    include: Sequence[str] = ()
    finding: Sequence[str] = ()
    all_findings: bool = False
    date: str | None = None
    period: str | None = None
    date_order: str | None = None
    data: Sequence[str | Path] = ()
    rename: Sequence[str] = ()
    left_out: Sequence[str] = ()
    hidden_rows: str | None = None
    count: str | None = None
    returning: str | None = None

    @property
    def inputs(self) -> list[Path]:
        return [self.table, *(join.table for join in self.join), *map(Path, self.data)]

    @property
    def mark(self) -> DecimalMark | None:
        return None if self.decimal is None else member(DecimalMark, self.decimal, "--decimal")

    @property
    def order(self) -> Order | None:
        return None if self.date_order is None else member(Order, self.date_order, "--date-order")

    @property
    def hidden(self) -> HiddenRows | None:
        return None if self.hidden_rows is None else member(HiddenRows, self.hidden_rows, "--hidden-rows")

    @property
    def ignore_zeros(self) -> bool | None:
        return None if self.leading_zeros is None else self.leading_zeros == "ignore"


def typed_context(prevalence: str | None, goals: Sequence[str], case_control: bool, agreement: bool) -> Context:
    pairs = (goal.partition("=") for goal in goals)
    wanted = tuple(Goal(measure.strip().lower(), typed_number(minimum or measure)) for measure, _, minimum in pairs)
    return Context(None if prevalence is None else typed_number(prevalence), case_control, agreement, wanted)


def typed_plan(texts: Mapping[str, str | None]) -> Plan:
    """By the names of the options of `plan`."""
    for first, second in (("power", "goal"), ("correlation", "rows_per_patient")):
        if texts[first] is not None and texts[second] is None:
            raise Problem("option_needed", first=f"--{first}", second=f"--{second.replace('_', '-')}")
    names = (*PLANNED, "prevalence", "margin", "goal", "power", "rows_per_patient", "correlation")
    given = {name: typed_number(text) for name in names if (text := texts[name]) is not None}
    measure, rows = next(name for name in PLANNED if name in given), given.get("rows_per_patient", 1.0)
    return Plan(
        measure,
        given[measure],
        given["prevalence"],
        given.get("margin"),
        given.get("goal"),
        given.get("power", Plan.power),
        typed_intervals(texts["level"], texts["ci"], None),
        rows,
        design_effect(rows, given.get("correlation", USUAL_CORRELATION)),
    )


def _aim(text: str) -> Aim:
    name, _, value = text.partition("=")
    search = member(Search, name.strip(), "--choose")
    aim = Aim(search, typed_number(value) if value else 0.0)
    if not aim.is_possible or (value and search in (Search.YOUDEN, Search.CLOSEST)):
        raise Problem("aim_impossible")
    return aim


def _part(text: str) -> PartialAucRange:
    focus, _, limits = text.partition("=")
    if limits.count(":") != 1:
        raise Problem("part_impossible")
    return PartialAucRange(focus.strip().lower(), *map(typed_number, limits.split(":")))


def one_of(choices: Sequence[str], text: str, option: str) -> str:
    if text not in choices:
        raise Problem("unknown_choice", text=text, option=option, choices=list(choices))
    return text


def typed_intervals(level: str | None, ci: str | None, auc_ci: str | None) -> Intervals:
    usual = Intervals()
    return Intervals(
        usual.level if level is None else typed_number(level),
        usual.proportions if ci is None else member(ProportionMethod, ci, "--ci"),
        usual.auc if auc_ci is None else member(AucMethod, auc_ci, "--auc-ci"),
    )


def check(options: Options, *, of_study: bool) -> None:
    def flag(name: str) -> str:
        return "--" + name.replace("_", "-")

    for name, words in _WORDS.items():
        if getattr(options, name) is not None:
            one_of(words, getattr(options, name), flag(name))
    given = [each.name for each in fields(options)[1:] if _is_given(getattr(options, each.name))]
    if of_study:
        if unfit := [name for name in given if not (options.data and name in _WITH_DATA)]:
            raise Problem("study_with_options", option=flag(unfit[0]))
        return
    if unfit := [name for name in given if name in ("data", *_ONLY_WITH_DATA)]:
        raise Problem("option_needs_study", option=flag(unfit[0]))
    if not (options.score or options.finding or options.all_findings):
        raise Problem("option_needed", first="TABLE", second="--score" if options.truth else "--truth")
    if options.finding and options.truth and not options.label_separator:
        raise Problem("finding_needs_separator")
    if options.positive and options.label_separator and not options.score:
        raise Problem("options_conflict", first="--positive", second="--finding")
    for first, second in _CONFLICTS:
        if getattr(options, first) and getattr(options, second):
            raise Problem("options_conflict", first=flag(first), second=flag(second))
    for first, second in _NEEDS:
        if getattr(options, first) and not getattr(options, second):
            raise Problem("option_needed", first=flag(first), second=flag(second))
    if options.prespecified is not None and not options.prespecified.strip():
        raise Problem("source_needed")


def _is_given(value: object) -> bool:
    """Return whether an option was given. A seed or header row of 0 was, though it equals `False`."""
    return value is not None and value is not False and value not in ([], ())


def typed_models(options: Options, columns: Sequence[str]) -> list[Model]:
    each = (for_each_score(getattr(options, name), len(columns), f"--{name}") for name in ("rule", "name", "unit"))
    return [
        Model(
            Score(column, options.mark, options.text_is_missing),
            member(Rule, rule or "ge", "--rule"),
            None if options.choose is None else _aim(options.choose),
            name or "",
            unit or "",
        )
        for column, rule, name, unit in zip(columns, *each, strict=True)
    ]


def with_targets(choices: Choices, options: Options) -> Choices:
    """Goals and prevalences. One that begins with `FINDING:` is for that finding, in place of the general one."""
    names = [category_key(name) for name in choices.names]

    def meant_for(place: int, texts: Sequence[str], option: str) -> list[str]:
        parts = [text.rpartition(":") for text in texts]
        if unknown := [name for name, _, _ in parts if name and category_key(name) not in names]:
            raise Problem("unknown_choice", text=unknown[0], option=option, choices=choices.names)
        return [
            text
            for name, _, text in sorted(parts, key=lambda part: bool(part[0]))
            if category_key(name) in ("", names[place])
        ]

    findings = []
    for place, finding in enumerate(choices.findings):
        stated, goals = meant_for(place, options.prevalence, "--prevalence"), meant_for(place, options.goal, "--goal")
        context = typed_context(stated[-1] if stated else None, goals, options.case_control, options.agreement)
        latest = tuple({goal.measure: goal for goal in context.goals}.values())
        findings.append(replace(finding, prevalence=context.prevalence, goals=latest))
    return choices.with_findings(findings)


def typed_choices(options: Options) -> Choices:
    """Those that do not depend on the table, so that a slip is reported before a long read."""
    intervals = typed_intervals(options.level, options.ci, options.auc_ci)
    one_row = None if options.per_patient is None else member(PerPatient, options.per_patient, "--per-patient")
    period = member(Period, options.period or "quarter", "--period")
    on_request = {
        Section.CALIBRATION: options.calibration,
        Section.PRECISION_RECALL: options.precision_recall or options.partial_auc,
    }
    return Choices(
        intervals=replace(
            intervals, band=options.roc_band, seed=intervals.seed if options.seed is None else options.seed
        ),
        patients=None if options.patient is None else Patients(options.patient, one_row),
        count=None if options.count is None else Count(options.count),
        hidden_rows=options.hidden,
        context=Context(None, options.case_control, options.agreement),
        dates=None if options.date is None else Dates(options.date, period, options.order),
        by_finding=not options.score,
        details=Details(*(getattr(options, name) or "" for name in DETAILS)),
        margin=None if options.non_inferiority is None else typed_number(options.non_inferiority),
        part=None if options.partial_auc is None else _part(options.partial_auc),
        omitted=frozenset(
            {member(Section, name, "--omit") for name in options.omit}
            | {section for section, asked in on_request.items() if not asked}
        ),
    )


def member(kind: type[Choice], text: str, option: str) -> Choice:
    return kind(one_of([member.value for member in kind], text, option))


def for_each_score(given: Sequence[str], scores: int, option: str) -> Sequence[str | None]:
    if len(given) <= 1:
        return [given[0] if given else None] * scores
    if len(given) != scores:
        raise Problem("option_count", option=option, given=len(given), scores=scores)
    return given
