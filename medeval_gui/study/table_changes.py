"""Changing the tables that are open. Each change can ask, and is then made again with the replies."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from medeval_gui.problems import Problem, Progress
from medeval_gui.study.inputs import naming_its_files
from medeval_gui.study.open_partners import OpenPartners
from medeval_gui.study.replies import Replies
from medeval_gui.tables.ledger import Step
from medeval_gui.tables.offers.offer import Offer, StackOffer, Tables, Target
from medeval_gui.tables.read.many import in_sheet_order
from medeval_gui.tables.read.places import natural_order
from medeval_gui.tables.read.stack import stacking_of
from medeval_gui.tables.steps import editing
from medeval_gui.tables.steps.editing import Edit, Move, Place, moves_of, table_at
from medeval_gui.tables.steps.join import Join
from medeval_gui.tables.steps.running import run
from medeval_gui.tables.table import Table


class Spot(NamedTuple):
    """Where a step is put."""

    target: Target
    number: int
    in_place_of: Step | None = None

    @property
    def place(self) -> Place:
        return *self.target.place, self.number


@dataclass(frozen=True)
class TableChange:
    make: Callable[[Tables, Replies, Progress], Tables]
    added: Step | None = None
    """A step that is new to the evaluated table, whose column may become the truth or the score."""
    renamed: Mapping[str, str] = field(default_factory=dict)
    """The new names of that table's columns."""

    def giving(self, tables: Tables) -> "TableChange":
        """Return the same change, where these are already known to be its result."""
        return replace(self, make=lambda _tables, _replies, _progress: tables)


def accepting(offer: Offer, tables: Tables) -> TableChange:
    if isinstance(offer, StackOffer):
        return restacking(offer.target, lambda parts, _: [*parts, *offer.added], offer.added)
    other = None if offer.other is None else tables[offer.other]
    return putting(at_the_end(tables, Target(offer.table)), offer.step, other)


def at_the_end(tables: Tables, target: Target) -> Spot:
    return Spot(target, len(table_of(tables, target).steps))


def putting(spot: Spot, step: Step, other: Table | None = None) -> TableChange:
    """Return the change that puts this step there. The table that it joins stops waiting."""
    target, number, in_place_of = spot
    if isinstance(step, Join) and other:
        step = naming_its_files(step, other.ledger)
    renamed = dict(zip(in_place_of.names_made(), step.names_made(), strict=True)) if in_place_of else {}
    edit = editing.splicing(number, number + bool(in_place_of), Move(step, other), renamed=renamed)

    def make(tables: Tables, replies: Replies, progress: Progress) -> Tables:
        return _without(_edited(tables, target, edit, replies, progress), [other] if other else [])

    is_evaluated = target == Target()
    return TableChange(make, step if is_evaluated and not in_place_of else None, renamed if is_evaluated else {})


def removing(target: Target, number: int, *, keep_joined: bool = True) -> TableChange:
    """Return the change that takes that step away. A table that it joined waits again, with its own steps."""

    def make(tables: Tables, replies: Replies, progress: Progress) -> Tables:
        other = moves_of(table_of(tables, target), number)[0].other
        try:
            changed = _edited(tables, target, editing.splicing(number, number + 1), replies, progress)
        except Problem as problem:
            raise problem if problem.answers else _numbered_as_shown(problem, target.place) from None
        return (*changed, other) if other and keep_joined else changed

    return TableChange(make)


def _numbered_as_shown(problem: Problem, within: Place) -> Problem:
    """Return the problem of a step that follows a removed one, with the number that it still has on the page."""
    place, depth = problem.step, len(within)
    if problem.code in ("column_not_found", "column_misspelt", "column_not_on_sheet"):
        problem = Problem("step_still_needed", column=problem.details["column"])
    has_moved = place[:depth] == within and len(place) > depth
    problem.step = (*within, place[depth] + 1, *place[depth + 1 :]) if has_moved else place
    return problem


def restacking(
    target: Target,
    choose: Callable[[Sequence[Table], Progress], Sequence[Table]],
    taken: Sequence[Table] = (),
    *,
    ask_again: bool = False,
) -> TableChange:
    """Return the change that does the table's steps to other files, which `choose` makes of its present ones."""

    def make(tables: Tables, replies: Replies, progress: Progress) -> Tables:
        first = table_of(tables, target).stages[0]
        parts = [part for each in choose(parts_of(first), progress) for part in parts_of(each)]
        if len({(each.source.name, each.source.sha256) for each in parts}) == 1:
            parts = in_sheet_order(parts)
        parts.sort(key=lambda each: natural_order(each.source.name))  # as the command line reads a folder
        stack = replies.stack(parts, None if ask_again else stacking_of(first.ledger.files))
        return _without(_edited(tables, target, editing.starting_from(stack), replies, progress), taken)

    return TableChange(make)


def doing(steps: Sequence[Step]) -> TableChange:
    """Return the change that does these steps after the table's own. Their joins take the files that are open."""

    def make(tables: Tables, replies: Replies, progress: Progress) -> Tables:
        table = _with_conflicts_left_out(tables[0], progress) if replies.steps.conflicts_left_out else tables[0]
        partners = OpenPartners(tables, steps, replies)
        if len(partners.own_series) > 1:
            table = replies.stack(sorted(partners.own_series, key=lambda each: natural_order(each.source.name)))
        table = run(table, replies.steps.put_into_all(steps, len(tables[0].steps)), partners.read, progress)
        used = {(source.sha256, source.sheet) for source in (*table.sources, *(each.source for each in replies.copies))}
        return table, *(each for each in tables[1:] if any((own.sha256, own.sheet) not in used for own in each.sources))

    return TableChange(make)


def reading_again(read: Callable[[Progress], Table]) -> TableChange:
    """Return the change that puts another reading of its file in place of the evaluated table."""
    return TableChange(lambda tables, _replies, progress: (read(progress), *tables[1:]))


def opening_too(files: Sequence[Table]) -> TableChange:
    return TableChange(lambda tables, _replies, _progress: (*tables, *files))


def closing(files: Sequence[Table]) -> TableChange:
    return TableChange(lambda tables, _replies, _progress: _without(tables, files))


def evaluating(table: Table) -> TableChange:
    """Return the change that puts this waiting table in front."""
    return TableChange(lambda tables, _replies, _progress: (table, *(each for each in tables if each is not table)))


def leaving_conflicts_out() -> TableChange:
    return TableChange(lambda tables, _replies, progress: (_with_conflicts_left_out(tables[0], progress), *tables[1:]))


def table_of(tables: Tables, target: Target) -> Table:
    return table_at(tables[target.table], target.place)


def parts_of(table: Table) -> Sequence[Table]:
    """Return the files or sheets of a table without steps."""
    return table.parts or (table,)


def _edited(tables: Tables, target: Target, edit: Edit, replies: Replies, progress: Progress) -> Tables:
    table = tables[target.table]
    if replies.steps.conflicts_left_out:
        table = _with_conflicts_left_out(table, progress)
    changed = editing.edited(table, target.place, edit, replies.steps, progress)
    return *tables[: target.table], changed, *tables[target.table + 1 :]


def _without(tables: Tables, gone: Sequence[Table]) -> Tables:
    return tables[0], *(each for each in tables[1:] if each not in gone)


def _with_conflicts_left_out(table: Table, progress: Progress) -> Table:
    if table.partial:
        raise Problem("steps_need_files")
    return editing.with_conflicts_left_out(table, progress)
