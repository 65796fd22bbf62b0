"""The kinds of file of a monitoring study: the first table and each join, and the columns that each has to bring."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from medeval_gui.study.monitoring.log import Key, Kind
from medeval_gui.study.monitoring.study import MonitoringStudy
from medeval_gui.tables.cells.spelling import fold
from medeval_gui.tables.ledger import Ledger, Outcome, Step
from medeval_gui.tables.roles.filters import Filter
from medeval_gui.tables.steps.editing import Place
from medeval_gui.tables.steps.gather import Gather
from medeval_gui.tables.steps.join import Join
from medeval_gui.tables.steps.keep import Selection
from medeval_gui.tables.steps.merge_rows import MergeRows
from medeval_gui.tables.steps.one_row import OneRow
from medeval_gui.tables.steps.spread import Spread
from medeval_gui.tables.table import OF_THE_STACK, Table

Reshaping = OneRow | Spread | Gather | MergeRows
Structural = Reshaping | Selection | Join
"""The steps that decide which rows there are."""


@dataclass(frozen=True)
class Part:
    place: Place
    """That of its join; empty for the first table."""
    steps: tuple[Step, ...]
    ledger: Ledger
    used: frozenset[str]
    """Every column that leads to one with a role, before or after any of its steps."""
    vital: frozenset[str]
    """Those of them that do not only serve a truth."""
    read: frozenset[str]
    """Those of them that its files have."""
    scores: frozenset[str]
    truths: frozenset[str]
    """The columns of its files that scores and truths come from."""


def score_columns(study: MonitoringStudy) -> list[str]:
    return list(dict.fromkeys(model.score.column for _, model in study.question.models))


def truth_columns(study: MonitoringStudy) -> list[str]:
    """Return those that may come late: the truths, and their weights."""
    sampling = study.recipe.sampling
    truths = [each.truth.column for each in study.question.findings if each.truth]
    return list(dict.fromkeys((*truths, *([sampling.weight] if sampling and sampling.weight else ()))))


def vital_columns(study: MonitoringStudy) -> list[str]:
    """Return the other columns with a role."""
    question, late = study.question, truth_columns(study)
    named = (question.date_column, *question.id_columns, *(each.column for each in question.groups))
    roles = dict.fromkeys((*score_columns(study), *named, *study.recipe.columns()))
    return [name for name in roles if name not in late]


def parts_of(study: MonitoringStudy) -> list[Part]:
    """Return the first table, and then the joins in the order in which they are read."""
    vital, truths = set(vital_columns(study)), set(truth_columns(study))
    return list(
        _parts((), study.recipe.steps, study.layout.ledger, vital | truths, vital, set(score_columns(study)), truths)
    )


def _parts(place: Place, steps: Sequence[Step], ledger: Ledger, *wanted: set[str]) -> Iterator[Part]:
    used, vital, scores, truths = traces = [
        _Trace(steps, ledger.outcomes, names, with_structure=at < 2) for at, names in enumerate(wanted)
    ]
    yield Part(place, tuple(steps), ledger, used.seen, vital.seen, used.read, scores.read, truths.read)
    for at, (step, outcome) in enumerate(zip(steps, ledger.outcomes, strict=True)):
        if isinstance(step, Join) and outcome.added:
            yield from _parts((*place, at), step.steps, outcome.added, *(each.theirs[at] for each in traces))


class _Trace:
    """Some columns, followed back through the steps."""

    def __init__(
        self, steps: Sequence[Step], outcomes: Sequence[Outcome], wanted: set[str], *, with_structure: bool
    ) -> None:
        seen, self.theirs = set(wanted), dict[int, set[str]]()
        for at, (step, outcome) in reversed(list(enumerate(zip(steps, outcomes, strict=True)))):
            made = set() if isinstance(step, MergeRows) else wanted & outcome.made.keys()
            sources = {source for name in made for source in outcome.made[name]}
            if isinstance(step, Join):
                self.theirs[at], sources = sources | set(step.their_columns() if with_structure else ()), set()
            if with_structure and (made or isinstance(step, Structural)):
                sources |= set(step.columns())
            seen |= (wanted := (wanted - made) | sources)
        self.seen, self.read = frozenset(seen), frozenset(wanted.difference(OF_THE_STACK))


def joins_in(study: MonitoringStudy) -> dict[int, Join]:
    return {at: step for at, step in enumerate(study.recipe.steps) if isinstance(step, Join)}


def is_by_exam(join: Join, study: MonitoringStudy) -> bool:
    """Return whether each of its rows belongs to one case, by the study's own id."""
    return bool(join.on) and not join.within and set(join.on) == set(study.question.id_columns)


def lookups_in(study: MonitoringStudy) -> dict[int, Join]:
    """Return the joins by other ids, such as the patient's."""
    return {at: join for at, join in joins_in(study).items() if join.on and not is_by_exam(join, study)}


def ignores_zeros(study: MonitoringStudy) -> bool:
    return not any(join.leading_zeros == "keep" and is_by_exam(join, study) for join in joins_in(study).values())


def origins(study: MonitoringStudy, column: str, before: int | None = None) -> set[int | None]:
    """Return the places of the joins that a column is made from, with `None` for the first table."""
    outcomes = study.layout.ledger.outcomes[:before]
    for at, outcome in reversed(list(enumerate(outcomes))):
        if column in outcome.made:
            if outcome.added:
                return {at}
            return set[int | None]().union(*(origins(study, each, at) for each in outcome.made[column])) or {None}
    return {None}


def gates_of(study: MonitoringStudy) -> dict[Key, Filter | Selection]:
    """Return the filters, and the selecting steps that may concern cases of an earlier file."""
    steps = study.recipe.steps
    first = min(joins_in(study), default=len(steps))
    last = max((at for at, step in enumerate(steps) if isinstance(step, Reshaping)), default=-1)
    late = {at: step for at, step in enumerate(steps) if isinstance(step, Selection) and at > max(first, last)}
    filters = {(Kind.GATE, f"filter {at}"): each for at, each in enumerate(study.recipe.filters)}
    return {**{step_gate(at): step for at, step in late.items()}, **filters}


def step_gate(place: int) -> Key:
    return Kind.GATE, f"step {place}"


def column_for(table: Table, name: str, study: MonitoringStudy) -> str | None:
    """Return the table's own name for one of the study's columns."""
    for wanted in (name, *(new for old, new in reversed(study.layout.aliases) if old == name)):
        if wanted in table.columns:
            return wanted
        if len(alike := [column for column in table.columns if fold(column) == fold(wanted)]) == 1:
            return alike[0]
    return None


def respelled(table: Table, names: Iterable[str], study: MonitoringStudy) -> Table:
    """Return the table with each of these columns that it has, under the study's name."""
    for name in sorted(names):
        if (own := column_for(table, name, study)) and own != name:
            table = with_copy(table, own, name)
            table = table.without([own]) if fold(own) == fold(name) else table
    return table


def with_copy(table: Table, own: str, name: str) -> Table:
    return table.with_column(name, table.columns[own], table.column_gaps.get(own), table.value_labels.get(own))
