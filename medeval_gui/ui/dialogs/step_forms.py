"""What each step's form asks, in the user's words. A join has a dialog of its own."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from medeval_gui.present.words.threshold import RULE_SIGNS
from medeval_gui.present.words.wording import later
from medeval_gui.ui.dialogs.step_fields import (
    Column,
    Columns,
    ColumnsInOrder,
    Field,
    Number,
    OneOf,
    OneValue,
    Options,
    Replacements,
    Setting,
    Text,
    Values,
)


class Entry(NamedTuple):
    key: str
    caption: str
    make: Callable[[Setting], Field]


class Form(NamedTuple):
    purpose: str
    entries: tuple[Entry, ...]
    values_of: str = ""
    """The key of the column whose values it lists."""


_NAME = Entry("name", later("Name of the new column"), Text)
_KEY = Entry("key", later("The id: rows that are the same in these columns belong together"), Columns)
_KEPT = {"last": later("The last"), "first": later("The first")}
_EMPTY = {
    None: later("Not known: the row is left out"),
    0: later("It means 0 (negative)"),
    1: later("It means 1 (positive)"),
}
_BOUND = partial(Text, hint=later("a number, or a date such as 2025-03-05"))
_CONDITION = (
    Entry("column", later("Column"), Column),
    Entry("values", later("With one of these values"), Values),
    Entry("contains", later("Containing this text"), Text),
    Entry("from", later("From (included)"), _BOUND),
    Entry("to", later("Up to (included)"), _BOUND),
)
_RULES = [(sign, str(rule)) for rule, sign in RULE_SIGNS.items()]

FORMS = {
    "one_row": Form(
        later("For exams that were sent twice, or to take each patient's first exam."),
        (
            _KEY,
            Entry("keep", later("Which row to keep"), partial(Options, words=_KEPT)),
            Entry("by", later("By this time or number"), partial(Column, none=later("(the order in the file)"))),
        ),
    ),
    "spread": Form(
        later("For a log with a row for each finding or model: an exam's rows become one."),
        (
            _KEY,
            Entry("names", later("The column that names the finding"), Column),
            Entry("values", later("The columns with its score or value"), Columns),
        ),
    ),
    "gather": Form(
        later("For scores that stand side by side, such as a column of patients and one of controls."),
        (
            Entry("columns", later("The columns to put under one another"), ColumnsInOrder),
            Entry("names", later("Name of the new column that says which it was"), Text),
            Entry("values", later("Name of the new column of values"), Text),
        ),
    ),
    "merge_rows": Form(later("For a record whose score is on one row and whose truth is on another."), (_KEY,)),
    "keep": Form(later("A row is kept if it meets all that you fill in."), _CONDITION, "column"),
    "drop": Form(later("A row is left out if it meets all that you fill in."), _CONDITION, "column"),
    "consensus": Form(
        later("One truth from several readers. A case that stays unresolved is counted, and left out."),
        (
            Entry("readers", later("The readers"), Columns),
            Entry("adjudicator", later("Where they differ"), partial(Column, none=later("(their majority)"))),
            _NAME,
        ),
    ),
    "age": Form(
        later("Completed years. A saved study then needs no birth date."),
        (Entry("born", later("Birth date"), Column), Entry("on", later("Date of the exam"), Column), _NAME),
    ),
    "cut": Form(
        later("For a truth that is measured, such as an ejection fraction of at most 40."),
        (
            Entry("column", later("The measurement"), Column),
            Entry("rule", later("Diseased (1) where it is"), partial(OneOf, options=_RULES)),
            Entry("value", later("This number"), Number),
            Entry("empty", later("An empty cell"), partial(Options, words=_EMPTY)),
            _NAME,
        ),
    ),
    "replace": Form(
        later("For several spellings of one value, or a word among numbers."),
        (Entry("column", later("Column"), Column), Entry("values", later("New values"), Replacements)),
        "column",
    ),
    "difference": Form(
        later("For a network that gives one output for each class."),
        (
            Entry("first", later("The output for diseased"), Column),
            Entry("second", later("Minus the output for healthy"), Column),
            _NAME,
        ),
    ),
    "confidence": Form(
        later("For a model that gives its call, and how sure it is of that call."),
        (
            Entry("call", later("The model's call"), Column),
            Entry("positive", later("The call that means diseased"), OneValue),
            Entry("confidence", later("Its confidence in the call"), Column),
            _NAME,
        ),
        "call",
    ),
    "add_up": Form(
        later("For a model with a probability or a logit for each of several classes."),
        (
            Entry("columns", later("The outputs for the classes that count as diseased"), Columns),
            Entry("others", later("The outputs for the other classes"), Columns),
            _NAME,
        ),
    ),
    "unfold": Form(
        later("For a confusion matrix as it is printed, with classes down and across."),
        (Entry("column", later("The column that names each row's class"), Column),),
    ),
}
