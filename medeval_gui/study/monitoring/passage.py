"""Taking some of a study's kinds of file through those of its steps that they allow."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

import numpy as np
from msgspec import structs

from medeval_gui.problems import Problem
from medeval_gui.study.monitoring.log import blank_cells
from medeval_gui.study.monitoring.parts import (
    Part,
    Structural,
    gates_of,
    origins,
    parts_of,
    respelled,
    step_gate,
    truth_columns,
)
from medeval_gui.study.monitoring.study import MonitoringStudy
from medeval_gui.tables.ledger import Outcome, Step
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.steps.consensus import Consensus
from medeval_gui.tables.steps.editing import Place
from medeval_gui.tables.steps.join import Join
from medeval_gui.tables.steps.running import applied
from medeval_gui.tables.table import Table

_NO_PARTNER = ("join_no_match", "join_no_date_near")


@dataclass
class Passage:
    study: MonitoringStudy
    may_lack: Collection[str] = ()
    came: Collection[int | None] = ()
    """The joins whose files are at hand, with `None` for the first table."""
    skipped: set[str] = field(default_factory=set)
    """What a step could not make, because it needs files that did not come together."""

    def __post_init__(self) -> None:
        self.parts = {part.place: part for part in parts_of(self.study)}

    def of_join(self, place: Place, tables: Mapping[Place, Table]) -> Table | None:
        """Return a join's files after its own steps; `None` where there are none, or no row is left."""
        steps = enumerate(self.parts[place].steps)
        inner = {at: self.of_join((*place, at), tables) for at, step in steps if isinstance(step, Join)}
        others = {at: table for at, table in inner.items() if table is not None}
        if place in tables:
            return self.through(tables[place], others, place)
        if others:
            raise Problem("file_needs_partner", file=next(iter(others.values())).name, earlier=self.name_of(place))
        return None

    def name_of(self, place: Place) -> str:
        return self.parts[place].ledger.name

    def through(self, table: Table, others: Mapping[int, Table], place: Place = (), start: int = 0) -> Table | None:
        """Return the table after that part's steps, or `None` where they leave no row. `others` are the joins'."""
        part, gates = self.parts[place], {} if place else gates_of(self.study)
        for at, (step, outcome) in list(enumerate(zip(part.steps, part.ledger.outcomes, strict=True)))[start:]:
            try:
                if isinstance(step, Join):
                    table = self._joined(table, step, outcome, others.get(at), part)
                elif step_gate(at) not in gates:
                    table = self._changed(table, step, outcome, part, at)
            except Problem as problem:
                if problem.code == "step_leaves_nothing":
                    return None
                problem.step = () if problem.code == "column_missing" else (*place, at)
                raise
        return table

    def _changed(self, table: Table, step: Step, outcome: Outcome, part: Part, at: int) -> Table:
        columns, made = step.columns(), [name for name in outcome.made if name in part.used]
        absent = [name for name in columns if name not in table.columns]
        if not isinstance(step, Structural) and (not made or {*made} <= table.columns.keys() - {*columns}):
            return table
        if absent and len(absent) < len(columns) and not part.place:
            elsewhere = set[int | None]().union(*(origins(self.study, name, at) for name in absent))
            if not elsewhere <= {*self.came}:
                is_begun = {*columns} - {*absent, *self.study.question.id_columns}
                self.skipped.update((made or absent) if is_begun else ())
                return table
        if isinstance(step, Consensus) and not table.columns.keys().isdisjoint(step.readers):
            for name in absent:
                gaps = np.full(len(table), Reason.COLUMN_ABSENT, np.int8)
                table = table.with_column(name, blank_cells(len(table)), gaps)
        elif absent:
            return table
        try:
            table = respelled(applied(table, step), made, self.study)
        except Problem:
            if isinstance(step, Structural) or not any(table.columns[name].are_blank().all() for name in columns):
                raise
            for name in made:
                table = table.with_column(name, blank_cells(len(table)), table.gaps(*columns))
        for name in made:  # as where a finding of a long table has got another name
            if name in part.vital and name not in table.columns and name not in self.may_lack:
                raise Problem("column_missing", column=name, columns=list(table.columns), file=table.name)
        return table

    def _joined(self, table: Table, join: Join, outcome: Outcome, other: Table | None, part: Part) -> Table:
        """Return the table with those of the other's columns that are used, named as when the study began."""
        if other is None and (part.place or (None in self.came and not join.on)):  # no later file can find its rows
            self.skipped.update(part.used.intersection(outcome.made).difference(table.columns))
        if other is None or not {*join.columns()} <= table.columns.keys():
            return table
        if lacking := [name for name in join.their_columns() if name not in other.columns]:
            raise Problem("join_needs_id", column=lacking[0])
        late = [name for name in truth_columns(self.study) if name not in outcome.made and name not in table.columns]
        names = {name: own for name, (own,) in outcome.made.items() if name in part.used} | dict(
            zip(late, late, strict=True)
        )
        other = respelled(other, late, self.study)
        other = other.without(other.columns.keys() - {*names.values(), *join.their_columns()})
        join = structs.replace(join, leading_zeros=join.leading_zeros or "ignore")
        try:
            wide = applied(table.without(table.columns.keys() - {*join.columns()}), join, replace(other, before=None))
        except Problem as problem:
            if problem.code in _NO_PARTNER:
                return table
            raise
        now = {own: name for name, (own,) in wide.outcomes[-1].made.items()}
        for name, own in names.items():
            if new := now.get(own):
                table = table.with_column(name, wide.columns[new], wide.gaps(new), wide.value_labels.get(new))
        return replace(table, hidden=wide.hidden)
