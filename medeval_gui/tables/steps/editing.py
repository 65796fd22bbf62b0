"""Changing a table's steps: what follows the change is done again, from the tables that its history keeps."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from msgspec import structs

from medeval_gui.problems import Progress, no_progress, within
from medeval_gui.tables.ledger import Step
from medeval_gui.tables.steps.join import Join
from medeval_gui.tables.steps.merge_rows import MergeRows
from medeval_gui.tables.steps.running import applied, at_step
from medeval_gui.tables.table import Table

Place = tuple[int, ...]
"""Of a step: its number from 0, after those of the joins within which it stands. A joined table has its join's."""


class Move(NamedTuple):
    step: Step
    other: Table | None = None
    """For a join: its table, after its own steps."""


@dataclass(frozen=True)
class StepReplies:
    """The answers to what steps asked when they were done again, by each step's place and the key that answers."""

    given: Mapping[tuple[Place, str], object] = field(default_factory=dict)
    conflicts_left_out: bool = False
    """Cells in which merged rows disagree stay empty. That is asked only by whatever later needs them."""

    def put_into(self, step: Step, place: Place) -> Step:
        if self.conflicts_left_out and isinstance(step, MergeRows):
            step = step.answered("conflicts", "leave-out")
        for (own, key), answer in self.given.items():
            if own == place and key in step.__struct_fields__:
                step = step.answered(key, answer)
        return step

    def put_into_all(self, steps: Sequence[Step], start: int = 0) -> list[Step]:
        """Return the steps, the first of which has that number, with the answers to them and to those within them."""
        answered = []
        for number, step in enumerate(steps, start):
            if isinstance(step, Join):
                step = structs.replace(step, steps=tuple(self.inside(number).put_into_all(step.steps)))
            answered.append(self.put_into(step, (number,)))
        return answered

    def inside(self, number: int) -> "StepReplies":
        """Return those for the steps within the join of that number."""
        own = {(place[1:], key): each for (place, key), each in self.given.items() if place[:1] == (number,)}
        return replace(self, given=own)


def first_open_step(table: Table) -> int:
    """Return the number of the first step that can be changed. A study without its files has only their result."""
    return len(table.stages[0].steps)


def stage_at(table: Table, number: int) -> Table:
    """Return the table as it was after so many steps."""
    return table.stages[number - first_open_step(table)]


def moves_of(table: Table, start: int = 0) -> list[Move]:
    """Return its steps that can be done again, from the one of that number."""
    stages = (each for each in table.stages[1:] if len(each.steps) > start)
    return [Move(each.steps[-1], each.partners[-1][0] if isinstance(each.steps[-1], Join) else None) for each in stages]


def table_at(table: Table, place: Place) -> Table:
    """Return the table itself, or the one that was joined at that place."""
    for number in place:
        table = stage_at(table, number + 1).partners[-1][0]
    return table


def replayed(table: Table, moves: Sequence[Move], replies: StepReplies, progress: Progress = no_progress) -> Table:
    for done, (step, other) in enumerate(moves):
        with at_step(number := len(table.steps)):
            table = applied(table, replies.put_into(step, (number,)), other, within(progress, done, len(moves)))
    return table


Edit = Callable[[Table, StepReplies, Progress], Table]


def edited(table: Table, place: Place, edit: Edit, replies: StepReplies, progress: Progress = no_progress) -> Table:
    """Return the table after this edit of itself, or of the one that was joined at that place."""
    if not place:
        return edit(table, replies, progress)
    number, moves = place[0], moves_of(table, place[0])
    with at_step(number):
        other = edited(table_at(table, place[:1]), place[1:], edit, replies.inside(number), within(progress, 0, 2))
    later = [Move(moves[0].step, other), *moves[1:]]
    return replayed(stage_at(table, number), later, replies, within(progress, 1, 2))


def splicing(start: int, stop: int, *moves: Move, renamed: Mapping[str, str] | None = None) -> Edit:
    """Return the edit that puts these in place of the steps from `start` up to `stop`.

    `renamed` has the new names of columns that those made, and the later steps follow them.
    """
    names = renamed or {}

    def edit(table: Table, replies: StepReplies, progress: Progress) -> Table:
        later = (
            Move(step.with_columns(lambda name: names.get(name, name)), other) for step, other in moves_of(table, stop)
        )
        return replayed(stage_at(table, start), [*moves, *later], replies, progress)

    return edit


def starting_from(first: Table) -> Edit:
    """Return the edit that does the same steps to other rows."""
    return lambda table, replies, progress: replayed(first, moves_of(table), replies, progress)


def with_conflicts_left_out(table: Table, progress: Progress = no_progress) -> Table:
    """Return the table in which every merge of rows leaves the cells that disagree empty, without asking."""
    moves = [
        Move(
            step.answered("conflicts", "leave-out") if isinstance(step, MergeRows) else step,
            None if other is None else with_conflicts_left_out(other, progress),
        )
        for step, other in moves_of(table)
    ]
    return replayed(table.stages[0], moves, StepReplies(), progress)
