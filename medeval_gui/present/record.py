"""What a reader needs to repeat an evaluation: the file, the choices, the rows left out."""

from medeval_gui.analysis.result import Result
from medeval_gui.present.measures import METHOD_NAMES
from medeval_gui.present.numbers import level_text
from medeval_gui.present.sentences import ORIGINS, REASONS, rule_text, values_text
from medeval_gui.present.wording import Wording
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.tables.cohort import Cohort
from medeval_gui.tables.numbers import DecimalMark
from medeval_gui.tables.table import Source

_ENCODING_NAMES = {"cp950": "Big5", "cp1252": "Windows-1252"}


def encoding_name(encoding: str) -> str:
    return _ENCODING_NAMES.get(encoding, encoding.upper())


def reading_facts(source: Source, say: Wording) -> list[tuple[str, str]]:
    facts = [(say("Sheet"), source.sheet)] if source.sheet else []
    if source.encoding:
        facts.append((say("Text encoding"), encoding_name(source.encoding)))
    header = say("Row {row}", row=str(source.header_row)) if source.header_row else say("(none)")
    return [*facts, (say("Header"), header)]


def data_facts(evaluation: Evaluation, say: Wording) -> list[tuple[str, str]]:
    source, classes = evaluation.table.source, evaluation.cohort.classes
    facts = [
        (say("File"), source.name),
        ("SHA-256", source.sha256),
        *reading_facts(source, say),
        (say("Reference standard"), classes.column),
        (say("Diseased"), values_text(classes.positive, say, 50)),
        (say("Healthy"), values_text(classes.negative, say, 50)),
    ]
    if classes.other:
        facts.append((say("Left out"), values_text(classes.other, say, 50)))
    for model, choice in zip(evaluation.models, evaluation.choices.models, strict=True):
        facts.append((say("Called positive"), f"{model.scored.name} {rule_text(model)}"))
        facts.append((say("Threshold"), say(ORIGINS[model.threshold.origin])))
        if mark := choice.score.decimal_mark:
            facts.append((say("Decimal mark"), say("Point") if mark is DecimalMark.POINT else say("Comma")))
    return facts


def interval_facts(result: Result, say: Wording) -> list[tuple[str, str]]:
    intervals = result.intervals
    facts = [
        (say("Confidence level"), level_text(intervals.level)),
        (say("Intervals of proportions"), say(METHOD_NAMES[intervals.proportions])),
    ]
    if "auc" in result.measures:
        facts.append((say("Interval of the AUC"), say(METHOD_NAMES[intervals.auc])))
    return facts


def exclusion_rows(cohort: Cohort, say: Wording) -> list[tuple[str, str, str]]:
    """Reason, count, and the first row numbers."""
    return [
        (
            say(REASONS[exclusion.reason]),
            f"{exclusion.count:,}",
            say.join([*map(str, exclusion.first_rows), *["…"] * (exclusion.count > len(exclusion.first_rows))]),
        )
        for exclusion in cohort.exclusions
    ]
