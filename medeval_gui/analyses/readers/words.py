"""What arms, readers and groups are called, with the user's labels, and their estimates as text."""

from collections.abc import Sequence
from functools import lru_cache

from medeval_gui.analyses.readers.ranked import Arm
from medeval_gui.analyses.readers.result import Comparison, ReaderResult
from medeval_gui.names import each_named, named
from medeval_gui.present.words.measures import difference_text, estimate_line
from medeval_gui.present.words.models import score_name
from medeval_gui.present.words.numbers import p_text
from medeval_gui.present.words.wording import Wording, shorten
from medeval_gui.stats.estimate import Estimate
from medeval_gui.tables.cells.categories import category_key
from medeval_gui.tables.cells.numbers import is_bare_number
from medeval_gui.tables.roles.truth import well_known_pair
from medeval_gui.tables.table import OF_THE_STACK

_OF_NO_COLUMN = {"arm": "(arm)", "reader": "(reader)", "group": "(group)"}
"""What a label names in place of a column, where the names come from those of columns."""


def labelled_column(result: ReaderResult, role: str) -> str:
    """Return the column whose values are the arms, the readers or the groups."""
    column: str | None = getattr(result.question.roles, role)
    return result.study.table.find(column) if column else _OF_NO_COLUMN[role]


def named_in_reader_report(result: ReaderResult) -> dict[str, list[str]]:
    """Return each column with those of its values that can have a label."""
    reads, model = result.ranked.reads, result.ranked.model
    names = {"arm": reads.arms, "reader": reads.readers, "group": reads.groups}
    found = {labelled_column(result, role): list(filter(None, dict.fromkeys(own))) for role, own in names.items()}
    found = {column: values for column, values in found.items() if values}
    classes = reads.classes
    found[classes.column] = [each.label for each in classes.quotable((*classes.positive, *classes.negative))]
    found |= {reads.scale.column: list(reads.scale.levels)} if reads.scale.levels else {}
    return found | ({model.column: list(model.levels)} if model else {})


def arm_name(result: ReaderResult, arm: Arm, say: Wording) -> str:
    if arm.place is None:
        assert result.ranked.model
        return score_name(result.ranked.model, say)
    names = _names(result, "arm", result.ranked.reads.arms, say)
    return named(names[arm.place], names) if arm.name else say("Readers")


def reader_names(result: ReaderResult, say: Wording) -> Sequence[str]:
    return each_named(_names(result, "reader", result.ranked.reads.readers, say))


def group_name(result: ReaderResult, group: str, say: Wording) -> str:
    return _names(result, "group", [group], say)[0]


def sides_in_sentence(result: ReaderResult, comparison: Comparison, say: Wording) -> tuple[str, str]:
    first, second = (say.quote(arm_name(result, arm, say), 40) for arm in (comparison.first, comparison.second))
    if comparison.first.is_model:
        return first, say("the readers in {arm}", arm=second) if len(result.ranked.arms) > 1 else say("the readers")
    return first, second


def pair_name(result: ReaderResult, comparison: Comparison, say: Wording) -> str:
    """Return the name of its differences."""
    return " − ".join(shorten(arm_name(result, arm, say), 36) for arm in (comparison.first, comparison.second))


def brief(key: str, estimate: Estimate | None, result: ReaderResult, say: Wording) -> str:
    return estimate_line(key, estimate, result.question.level, say).brief if estimate else "—"


def brief_difference(key: str, estimate: Estimate | None, result: ReaderResult, say: Wording) -> str:
    return estimate_line(key, estimate, result.question.level, say, difference_text).brief if estimate else "—"


def p_statement(p: float | None, level: float) -> str:
    text = p_text(p, level)
    return "" if p is None else f"p < {text[1:]}" if text.startswith("<") else f"p = {text}"


def _names(result: ReaderResult, role: str, values: Sequence[str], say: Wording) -> list[str]:
    """Return their labels. A bare code, such as 1 or yes, stands after its column's name."""
    column = labelled_column(result, role)

    def name(value: str) -> str:
        label = say.labels.value(column, value)
        needs_column = label == value and _is_a_code(value) and column not in (*_OF_NO_COLUMN.values(), *OF_THE_STACK)
        return f"{say.labels.column(column)} {value}" if needs_column else label

    return list(map(name, values))


@lru_cache(maxsize=64)
def _is_a_code(value: str) -> bool:
    return bool(is_bare_number(value) or well_known_pair({category_key(value)}))
