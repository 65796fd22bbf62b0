"""From the options of the command line and the Python API to a result. Both come through here."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

from medeval_gui.analysis.measures import Intervals
from medeval_gui.analysis.result import Result, evaluate_counts
from medeval_gui.analysis.threshold import Origin, Threshold
from medeval_gui.problems import Problem
from medeval_gui.stats.auc import AucMethod
from medeval_gui.stats.counts import Counts
from medeval_gui.stats.proportion import ProportionMethod
from medeval_gui.stats.ranking import Rule
from medeval_gui.study.choices import Choices, Model
from medeval_gui.study.evaluation import Evaluation, evaluate, prepare
from medeval_gui.tables.cohort import Score
from medeval_gui.tables.numbers import DecimalMark, typed_number
from medeval_gui.tables.reading import read_table
from medeval_gui.tables.truth import Truth

Choice = TypeVar("Choice", bound=StrEnum)


@dataclass(frozen=True)
class Options:
    """As typed. The fields have the names of the command line's options."""

    table: Path
    truth: str
    score: Sequence[str]
    positive: Sequence[str] = ()
    negative: Sequence[str] = ()
    others: str | None = None
    threshold: Sequence[str] = ()
    choose: str | None = None
    rule: Sequence[str] = ()
    ci: str = "wilson"
    auc_ci: str = "logit"
    level: str = "0.95"
    sheet: str | None = None
    encoding: str | None = None
    header_row: int | None = None
    decimal: str | None = None
    text_is_missing: bool = False


def run_table(options: Options) -> Evaluation:
    choices = _choices(options)
    table = read_table(options.table, options.sheet, options.encoding, options.header_row)
    return evaluate(prepare(table, choices), choices)


def run_counts(counts: Counts, ci: str, level: str) -> Result:
    return evaluate_counts(counts, Intervals(typed_number(level), _member(ProportionMethod, ci, "--ci")))


def one_of(choices: Sequence[str], text: str, option: str) -> str:
    if text not in choices:
        raise Problem("unknown_choice", text=text, option=option, choices=list(choices))
    return text


def _choices(options: Options) -> Choices:
    if options.choose is not None:
        one_of(["youden"], options.choose, "--choose")
        if options.threshold:
            raise Problem("options_conflict", first="--choose", second="--threshold")
    if options.others is not None:
        one_of(["negative"], options.others, "--others")
        if not options.positive:
            raise Problem("option_needed", first="--others", second="--positive")
    mark = None if options.decimal is None else _member(DecimalMark, options.decimal, "--decimal")
    count = len(options.score)
    models = tuple(
        Model(
            Score(column, mark, options.text_is_missing),
            Rule.GE if rule is None else _member(Rule, rule, "--rule"),
            None if threshold is None else Threshold(typed_number(threshold, mark), Origin.GIVEN),
        )
        for column, rule, threshold in zip(
            options.score,
            _for_each_score(options.rule, count, "--rule"),
            _for_each_score(options.threshold, count, "--threshold"),
            strict=True,
        )
    )
    return Choices(
        Truth(options.truth, tuple(options.positive), tuple(options.negative), options.others is not None),
        models,
        Intervals(
            typed_number(options.level),
            _member(ProportionMethod, options.ci, "--ci"),
            _member(AucMethod, options.auc_ci, "--auc-ci"),
        ),
    )


def _member(kind: type[Choice], text: str, option: str) -> Choice:
    return kind(one_of([member.value for member in kind], text, option))


def _for_each_score(given: Sequence[str], scores: int, option: str) -> Sequence[str | None]:
    if len(given) <= 1:
        return [given[0] if given else None] * scores
    if len(given) != scores:
        raise Problem("option_count", option=option, given=len(given), scores=scores)
    return given
