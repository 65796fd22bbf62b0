"""The dialogs of a reader study's roles: the truth's values, the columns of ratings and times, and the names."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from medeval_gui.present.words.wording import fitted
from medeval_gui.problems import Progress
from medeval_gui.tables.cells.categories import Category, category_key
from medeval_gui.tables.cells.spelling import is_missing, tidy
from medeval_gui.tables.roles.ratings import values_given
from medeval_gui.tables.roles.reader_guess import sources_of_readers
from medeval_gui.tables.roles.reads import Naming
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.roles.truth import MOST_VALUES, Truth, known_class
from medeval_gui.tables.roles.value_order import in_listing_order
from medeval_gui.ui.dialogs.frames import open_form
from medeval_gui.ui.dialogs.score import rank_values
from medeval_gui.ui.dialogs.value_lists import ValueSorter, with_values
from medeval_gui.ui.readers.work import ReaderWork
from medeval_gui.ui.widgets.controls import Choice, field, hint, label
from medeval_gui.ui.widgets.layout import scrolling, stack
from medeval_gui.ui.widgets.tick_list import TickList


def assign_truth(parent: QWidget, work: ReaderWork) -> None:
    say, truth = work.say, work.question.roles.truth

    def ask(truth: Truth, values: Sequence[Category]) -> None:
        sides = [list(map(category_key, side)) for side in (truth.positive, truth.negative)]
        if work.analysis:
            classes = work.analysis.ranked.reads.classes
            sides = [[each.key for each in side] for side in (classes.positive, classes.negative, classes.other)]
        now = {key: place for place, keys in enumerate(sides) for key in keys}
        shown = in_listing_order([each for each in values if not is_missing(each.key)][:MOST_VALUES])
        names = [say("Diseased"), say("Healthy"), say("Left out")]
        sorter = ValueSorter({each: now.get(each.key, known_class(each.key)) for each in shown}, names, say)
        intro = label(
            say("What does each value of {column} mean?", column=say.quote(truth.column)), bold=True, wrap=True
        )
        sorter.ask(
            parent,
            say("Reference standard"),
            stack(intro, sorter, hint(say("Assign every value to go on."))),
            lambda: work.change_roles(truth=Truth(truth.column, sorter.labels_in(0), sorter.labels_in(1))),
            lambda: not sorter.labels_in(-1) and bool(sorter.labels_in(0) or sorter.labels_in(1)),
        )

    if truth:
        with_values(parent, work, truth.column, partial(ask, truth))


def rank_ratings(parent: QWidget, work: ReaderWork, *, as_calls: bool) -> None:
    """Ask what the words in all columns of ratings mean."""
    table, roles = work.table, work.question.roles

    def take(scale: Score) -> None:
        work.change_roles(scale=replace(scale, column=""))

    if table and roles.ratings:

        def values(_progress: Progress) -> Sequence[Category]:
            return values_given(table, roles.ratings, np.arange(table.case_rows))[0]

        scale = replace(roles.scale, column=work.say.join(roles.ratings, 2))
        work.compute(
            parent,
            "values",
            values,
            partial(rank_values, parent, work, scale, take, as_calls=as_calls, title=work.say("Ratings")),
        )


def choose_ratings(parent: QWidget, work: ReaderWork) -> None:
    say, roles = work.say, work.question.roles
    question = say("Tick the column of each arm.") if roles.reader else say("Tick the column of each reader.")
    listed = TickList(question)
    listed.list_lines((name, name, name in roles.ratings) for name in work.columns)
    content = stack(label(question, bold=True, wrap=True), listed)
    _, ok = open_form(parent, say("Ratings"), content, (460, 520), lambda: work.change_roles(ratings=listed.ticked()))
    listed.itemChanged.connect(lambda: ok.setEnabled(bool(listed.ticked())))
    ok.setEnabled(bool(listed.ticked()))


def choose_times(parent: QWidget, work: ReaderWork) -> None:
    say, roles, grid, choices = work.say, work.question.roles, QGridLayout(), list[Choice]()

    def check(_column: object = None) -> None:
        chosen = [each.value() for each in choices]
        ok.setEnabled(all(chosen) and len(set(chosen)) == len(chosen))

    for place, name in enumerate(roles.ratings):
        choices.append(Choice(check, name, say("Choose a column"), narrow=True))
        free = (each for each in work.columns if each not in roles.columns() or each in roles.times)
        choices[-1].offer_names(free, roles.times[place] if place < len(roles.times) else None)
        grid.addWidget(label(fitted(name, 36)), place, 0)
        grid.addWidget(choices[-1], place, 1)
    grid.setColumnStretch(1, 1)
    question = label(say("Which column holds the reading time for each column of ratings?"), bold=True, wrap=True)
    content = stack(question, scrolling(stack(grid, None)))
    _, ok = open_form(
        parent,
        say("Reading time"),
        content,
        (520, 380),
        lambda: work.change_roles(times=tuple(each.value() for each in choices)),
    )
    check()


def name_readers(parent: QWidget, work: ReaderWork) -> None:
    """Ask who is behind each column, file or name, in which arm where no column tells, and in which group."""
    if work.table is None:
        return
    say, roles, grid = work.say, work.question.roles, QGridLayout()
    named, groups = {each.source: each for each in roles.names}, dict(roles.groups)
    has_arms = not roles.arm and not (roles.reader and len(roles.ratings) > 1)
    heads = {"reader": say("Reader")} | ({"arm": say("Arm")} if has_arms else {})
    heads |= {} if roles.group else {"group": say("Group")}
    edits: dict[str, dict[str, QLineEdit]] = {}
    for across, head in enumerate((say("In the file"), *heads.values())):
        grid.addWidget(label(head, bold=True), 0, across)
    for down, source in enumerate(sources_of_readers(work.table, roles), start=1):
        now = named.get(source, Naming(source))
        texts = {"reader": now.reader or source, "arm": now.arm, "group": groups.get(now.reader or source, "")}
        edits[source] = {name: field(say.named(source, head), texts[name]) for name, head in heads.items()}
        for across, widget in enumerate((label(fitted(source, 36)), *edits[source].values())):
            grid.addWidget(widget, down, across)

    def take() -> None:
        typed = {source: {name: tidy(edit.text()) for name, edit in own.items()} for source, own in edits.items()}
        names = [Naming(source, own["reader"] or source, own.get("arm", "")) for source, own in typed.items()]
        assigned = {each.reader: group for each in names if (group := typed[each.source].get("group"))}
        work.change_roles(
            names=tuple(each for each in names if each != Naming(each.source, each.source)),
            groups=tuple(assigned.items()),
        )

    purpose = say.sentences(
        say("Lines with the same reader are one person, so you can also give readers other names for the report."),
        say("Leave the arms empty if there is only one.") if has_arms else "",
        "" if roles.group else say("Groups, such as resident and attending, are optional."),
    )
    open_form(
        parent, say("Readers, arms and groups"), stack(hint(purpose), scrolling(stack(grid, None))), (700, 500), take
    )
