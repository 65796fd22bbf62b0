"""Which values of the truth column mean diseased, and which healthy."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from medeval_gui.problems import Problem
from medeval_gui.tables.cells.categories import Category, categories, category_key
from medeval_gui.tables.cells.rare_values import may_be_quoted
from medeval_gui.tables.cells.spelling import is_missing
from medeval_gui.tables.roles.findings import (
    all_findings,
    are_measurements,
    hiding_separator,
    likely_separator,
    listed,
)
from medeval_gui.tables.roles.value_order import in_listing_order
from medeval_gui.tables.table import Table

DISEASED, HEALTHY, MISSING, OTHER = range(4)
MOST_VALUES = 1_000

_PAIRS = (
    ("1", "0"), ("yes", "no"), ("y", "n"), ("true", "false"), ("t", "f"), ("positive", "negative"),
    ("pos", "neg"), ("+", "-"), ("(+)", "(-)"), ("present", "absent"), ("abnormal", "normal"),
    ("malignant", "benign"), ("diseased", "healthy"), ("case", "control"), ("detected", "not detected"),
    ("陽性", "陰性"), ("陽", "陰"), ("阳性", "阴性"), ("有", "無"), ("有", "无"), ("是", "否"),
    ("異常", "正常"), ("惡性", "良性"), ("有病", "沒病"), ("有病", "無病"),
    ("阳", "阴"), ("异常", "正常"), ("恶性", "良性"), ("有病", "没病"), ("有病", "无病"),
)  # fmt: skip


@dataclass(frozen=True)
class Truth:
    """With both classes named, further values are left out. With neither, a well-known pair is used."""

    column: str
    positive: tuple[str, ...] = ()
    negative: tuple[str, ...] = ()
    others_negative: bool = False
    separator: str | None = None
    """Each cell lists findings, and is diseased if it lists a positive one."""
    known: tuple[str, ...] | None = None
    """On new data: the values, or findings, that have been given a meaning. Any other is asked about."""
    others_positive: bool = False
    """Every value that is not named as negative is diseased."""

    def extends(self, earlier: "Truth") -> bool:
        """Return whether it is the same, but for the meaning of values that the other did not know."""
        if earlier.known is None or self.known is None:
            return self == earlier
        known = _keys(earlier.known)
        sides = ((self.positive, earlier.positive), (self.negative, earlier.negative))
        same = all(_keys(now) & known == _keys(then) & known for now, then in sides)
        return same and (self.column, self.separator) == (earlier.column, earlier.separator)

    def placing(self, positive: Sequence[str], negative: Sequence[str], left_out: Sequence[str]) -> "Truth":
        """Return it with a meaning for new values. Those that have one keep it."""
        known = _keys(self.known or ())
        ill, well, rest = (
            [text for text in side if category_key(text) not in known] for side in (positive, negative, left_out)
        )
        healthy = (*self.negative, *well) if self.separator is None else self.negative
        return replace(
            self, positive=(*self.positive, *ill), negative=healthy, known=(*(self.known or ()), *ill, *well, *rest)
        )


@dataclass(frozen=True, eq=False, repr=False)
class Classes:
    column: str
    of_row: NDArray[np.int8]
    """DISEASED, HEALTHY, MISSING or OTHER for each row."""
    positive: tuple[Category, ...]
    negative: tuple[Category, ...]
    other: tuple[Category, ...]
    separator: str | None = None
    """With one, `positive` and `other` hold findings, and `negative` the cells without a positive one."""
    unquoted: frozenset[str] = frozenset()
    """The keys of rare values, which a report only counts."""

    def quotable(self, values: Sequence[Category]) -> list[Category]:
        """Return those of the values that a report may quote."""
        return [value for value in values if value.key not in self.unquoted]


def well_known_pair(keys: set[str]) -> tuple[str, str] | None:
    """Return the pair that holds all these values. 1 and 2 are never one: either may mean diseased."""
    return next((pair for pair in _PAIRS if keys and keys <= set(pair)), None)


def known_class(key: str) -> int | None:
    """Return DISEASED or HEALTHY, as a suggestion, for a word that cannot mean the other. Digits are only codes."""
    return next((pair.index(key) for pair in _PAIRS if key in pair and len(key.encode()) > 1), None)


def classify(table: Table, truth: Truth, considered: NDArray[np.bool]) -> Classes:
    """Return each row's class. Only the rows that are considered are looked at; the others count as missing."""
    column = table.find(truth.column)
    cells = table.labelled(column)
    found = categories(cells if considered.all() else cells[considered])
    ill, well = (tuple(table.typed_label(column, text) for text in side) for side in (truth.positive, truth.negative))
    truth = replace(truth, column=column, positive=ill, negative=well)
    everywhere = found.values if considered.all() else categories(cells).values  # a filter may hide a named value
    positive, negative = (_sort_values if truth.separator is None else _sort_lists)(found.values, everywhere, truth)
    classes = [
        DISEASED if value.key in positive else HEALTHY if value.key in negative else
        MISSING if is_missing(value.key) else OTHER
        for value in found.values
    ]  # fmt: skip

    def values_in(wanted: int) -> tuple[Category, ...]:
        return tuple(value for value, given in zip(found.values, classes, strict=True) if given == wanted)

    of_row = np.full(len(table), MISSING, np.int8)
    of_row[considered] = np.array(classes, np.int8)[found.codes]
    if truth.separator is None:
        sides = values_in(DISEASED), values_in(HEALTHY)
        commonest = {min(side, key=lambda value: (-value.count, value.key)).key for side in sides if side}
        # On new data every value of the earlier study has been named, though not by the user.
        named = _keys((*truth.positive, *truth.negative)) if truth.known is None else set()
        return Classes(column, of_row, *sides, values_in(OTHER), None, _unquoted(found.values, commonest | named))
    findings, wanted = all_findings(everywhere, truth.separator), set(map(category_key, truth.positive))
    chosen, rest = (tuple(each for each in findings if (each.key in wanted) == side) for side in (True, False))
    chosen = chosen or tuple(Category(category_key(text), text, 0) for text in truth.positive)
    return Classes(column, of_row, chosen, values_in(HEALTHY), rest, truth.separator, _unquoted(rest, set()))


def _unquoted(values: Sequence[Category], expected: set[str]) -> frozenset[str]:
    return frozenset(value.key for value in values if not may_be_quoted(value, expected=value.key in expected))


def pinned(truth: Truth, classes: Classes) -> Truth:
    """Return it with every value named, so that new data are read by what these meant and nothing is guessed."""

    def named(texts: Sequence[str], values: Sequence[Category]) -> tuple[str, ...]:
        return tuple({category_key(text): text for text in (*texts, *(value.label for value in values))}.values())

    positive = named(truth.positive, classes.positive)
    negative = named(truth.negative, classes.negative if truth.separator is None else ())
    known = named((*(truth.known or ()), *positive, *negative), classes.other)
    return Truth(classes.column, positive, negative, False, truth.separator, known)


def unknown_values(values: Sequence[Category], truth: Truth) -> list[Category]:
    known = _keys((*(truth.known or ()), *truth.positive, *truth.negative))
    return [value for value in values if truth.known is not None and value.key not in known]


def _keys(texts: Sequence[str]) -> set[str]:
    return set(map(category_key, texts))


def _sort_lists(values: Sequence[Category], everywhere: Sequence[Category], truth: Truth) -> tuple[set[str], set[str]]:
    separator = truth.separator or ""
    findings, wanted = all_findings(everywhere, separator), {category_key(name): name for name in truth.positive}
    if not wanted:
        raise Problem("truth_lists_findings", column=truth.column, separator=separator, values=findings)
    absent = wanted.keys() - {finding.key for finding in findings}
    if truth.known is not None:  # a rare finding may be absent, but not while a new name might be it
        if len(absent) == len(wanted) and (new := unknown_values(findings, truth)):
            raise Problem("finding_absent", column=truth.column, value=truth.positive[0], values=new)
    elif absent:
        details = {"column": truth.column, "value": wanted[min(absent)], "values": findings, "separator": separator}
        raise Problem("value_not_found", **details)
    positive = {value.key for value in values if wanted.keys() & listed(value, separator).keys()}
    # An empty cell may mean no finding or no reading. It is healthy only where it is named so.
    known = {value.key for value in values if not is_missing(value.key)} | set(map(category_key, truth.negative))
    return positive, known - positive


def _sort_values(values: Sequence[Category], everywhere: Sequence[Category], truth: Truth) -> tuple[set[str], set[str]]:
    column = truth.column
    positive, negative = (set(map(category_key, named)) for named in (truth.positive, truth.negative))
    present = [value for value in values if not is_missing(value.key) or value.key in positive | negative]
    present.sort(key=lambda value: -value.count)
    keys = {value.key for value in present}
    if not keys:
        raise Problem("truth_empty", column=column)
    if truth.known is not None:
        if new := unknown_values(present, truth):
            raise Problem("truth_new_value", column=column, values=new)
        return positive, negative
    others_negative, others_positive = (
        bool(positive) and truth.others_negative,
        bool(negative) and truth.others_positive,
    )
    if others_positive:
        _refuse_partly_healthy(column, present, positive, negative)
    elif others_negative or not (positive and negative):
        if not others_negative and are_measurements(present):
            raise Problem("truth_is_measured", column=column, count=len(keys))
        _refuse_lists(column, present, positive, negative)
    if len(keys) > MOST_VALUES:
        raise Problem("truth_many_values", column=column, count=len(keys))
    present = in_listing_order(present)
    if positive & negative:
        raise Problem("truth_value_twice", values=sorted(positive & negative))
    rest, known = keys - positive - negative, {value.key for value in everywhere}
    for name in (*truth.positive, *truth.negative):
        # A class may be absent from a file, but not while a value that might be it goes unnamed.
        if category_key(name) not in known and rest and not well_known_pair(keys | positive | negative):
            raise Problem("value_not_found", column=column, value=name, values=present)
    if not positive and not negative:
        pair = well_known_pair(keys)
        if pair is None:
            code = "truth_unknown_pair" if len(keys) <= 2 else "truth_third_value"
            raise Problem(code, column=column, values=present)
        return {pair[0]}, {pair[1]}
    if others_negative:
        return positive, negative | rest
    if others_positive:
        return positive | rest, negative
    if positive and negative:
        return positive, negative
    if len(rest) > 1:
        raise Problem("truth_third_value", column=column, values=present)
    return positive or rest, negative or rest


def _refuse_partly_healthy(column: str, present: Sequence[Category], positive: set[str], negative: set[str]) -> None:
    """Refuse cells such as `negative, repeated`, which must not pass for diseased unless they are named so."""
    unnamed = [value for value in present[:MOST_VALUES] if value.key not in positive and value.key not in negative]
    if separator := hiding_separator(unnamed, negative):
        doubtful = [value for value in unnamed if negative & listed(value, separator).keys()]
        raise Problem("truth_partly_healthy", column=column, values=doubtful)


def _refuse_lists(column: str, present: Sequence[Category], positive: set[str], negative: set[str]) -> None:
    """Refuse cells that list findings: `Effusion|Mass` must not pass for healthy where the finding is Effusion."""
    named = positive | negative
    unnamed = [value for value in present if value.key not in named]
    separator = hiding_separator(unnamed[:MOST_VALUES], positive) if positive else likely_separator(unnamed)
    if separator:
        findings = all_findings(present, separator)
        raise Problem("truth_lists_findings", column=column, separator=separator, values=findings, cells=present)
