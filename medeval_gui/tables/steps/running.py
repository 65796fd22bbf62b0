"""Doing steps to a table, one after another. Each result keeps its history, so that a step can be changed later."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from msgspec import structs

from medeval_gui.problems import Problem, Progress, no_progress, within
from medeval_gui.tables.ledger import Step
from medeval_gui.tables.roles.formulas import refuse_uncalculated
from medeval_gui.tables.steps.change import Change
from medeval_gui.tables.steps.join import AnyStep, Join, join_tables
from medeval_gui.tables.steps.merge_rows import unsettled_problem
from medeval_gui.tables.table import Table

Read = Callable[[Join, Progress], Table]
"""Returns the table of a join's files, before its own steps."""


def run(table: Table, steps: Sequence[Step], read: Read, progress: Progress = no_progress) -> Table:
    """Return the table after these steps. A problem says which of them it concerns."""
    for place, step in enumerate(steps):
        own = within(progress, place, len(steps))
        with at_step(len(table.steps)):
            other = None
            if isinstance(step, Join):
                other = run(read(step, within(own, 0, 3)), step.steps, read, within(own, 1, 3))
            table = applied(table, step, other, within(own, 2, 3) if other else own)
    return table


def applied(table: Table, step: Step, other: Table | None = None, progress: Progress = no_progress) -> Table:
    """Return the table after one step. For a join, `other` is its table after its own steps."""
    progress(0.0)
    if isinstance(step, Join):
        assert other is not None
        step = fitted_join(table, other, step)
        changed, outcome = join_tables(table, other, step, progress)
    else:
        step = step.with_columns(table.find)
        assert isinstance(step, Change)
        _check_columns(table, step.columns(), allow_none=False)
        changed, outcome = step.apply(table.without_totals(), progress)
        if table.not_cases:
            outcome = replace(outcome, tally=outcome.tally | {"totals": len(table.not_cases)})
    outcome = replace(outcome, rows_in=len(table), rows_out=len(changed))
    return replace(changed, steps=(*table.steps, step), outcomes=(*table.outcomes, outcome), before=table)


def fitted_join(table: Table, other: Table, join: Join) -> Join:
    """Return the join with the columns as these tables spell them, and with the other's steps."""
    join = structs.replace(join.with_columns(table.find).with_their_columns(other.find), steps=steps_of(other))
    _check_columns(table, join.columns(), allow_none=True)
    _check_columns(other, join.their_columns(), allow_none=True)
    return join


def steps_of(table: Table) -> tuple[AnyStep, ...]:
    return tuple(step for step in table.steps if isinstance(step, AnyStep))


@contextlib.contextmanager
def at_step(place: int) -> Iterator[None]:
    """Have a problem within it name that step, counted from 0."""
    try:
        yield
    except Problem as problem:
        problem.step = (place, *problem.step)
        raise


def _check_columns(table: Table, columns: Sequence[str], *, allow_none: bool) -> None:
    if not (columns or allow_none):
        raise Problem("step_needs_columns")
    if twice := next((name for name in columns if columns.count(name) > 1), None):
        raise Problem("step_column_twice", column=twice)
    refuse_uncalculated(table, columns)
    if column := table.unsettled(columns):
        raise unsettled_problem(table, column)
