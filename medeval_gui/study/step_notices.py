"""What a reader must know about the steps that made a table."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from medeval_gui.problems import Notice, Severity
from medeval_gui.tables.cells.spelling import fold
from medeval_gui.tables.cells.units import unit_key
from medeval_gui.tables.cohort import Cohort
from medeval_gui.tables.ledger import Outcome, Scale, Step
from medeval_gui.tables.steps.confidence import Confidence
from medeval_gui.tables.steps.consensus import Consensus
from medeval_gui.tables.steps.cut import Cut
from medeval_gui.tables.steps.join import Join
from medeval_gui.tables.steps.keep import Selection
from medeval_gui.tables.steps.lineage import columns_read, lineage_of
from medeval_gui.tables.steps.merge_rows import MergeRows
from medeval_gui.tables.steps.one_row import OneRow
from medeval_gui.tables.steps.replace import Replace
from medeval_gui.tables.steps.spread import Spread
from medeval_gui.tables.table import OF_THE_STACK, Table

_Grouping = OneRow | Spread | MergeRows


def step_notices(table: Table, truth: str, *, has_patients: bool) -> Iterator[Notice]:
    if lineage_of(table.steps, table.outcomes).chose_rows(truth):
        yield Notice("rows_chosen_by_truth", Severity.CAUTION, {"column": truth})
    for step, outcome in all_steps(table.steps, table.outcomes):
        tally = outcome.tally
        if isinstance(step, Consensus) and (count := tally.get("adjudicator_differs")):
            yield Notice("adjudicator_differs", Severity.CAUTION, {"column": step.adjudicator, "count": count})
        if isinstance(step, Selection | Replace) and (count := tally.get("absent_values")):
            yield Notice("step_value_absent", Severity.CAUTION, {"column": step.column, "count": count})
        if isinstance(step, Confidence) and ("unsure" in tally or _has_several_classes(step, outcome)):
            yield Notice("confidence_of_several_calls", Severity.CAUTION, {"column": step.name})
        if isinstance(step, Join) and outcome.added:
            file = outcome.added.name
            if (count := tally.get("shared")) and step.within and not has_patients:
                yield Notice("partner_shared", Severity.CAUTION, {"file": file, "count": count})
            if count := tally.get("undated"):
                yield Notice("undated_partners", Severity.CAUTION, {"file": file, "count": count})
        if isinstance(step, _Grouping) and (count := tally.get("crowded")):
            yield Notice("key_stands_out", Severity.CAUTION, {"column": step.key[0], "count": count})
        if isinstance(step, Cut) and (count := tally.get("codes")):
            yield Notice("suspicious_measurement", Severity.SERIOUS, {"column": step.column, "count": count})
    yield from _keyless_notices(table.steps, table.outcomes)


def _has_several_classes(step: Confidence, outcome: Outcome) -> bool:
    return step.other_calls == "negative" and "other_calls" in outcome.tally


def shared_partner_notices(table: Table, cohort: Cohort) -> Iterator[Notice]:
    """Yield one where a join by ids gave several rows one truth or score, whatever the ids are called."""
    lineage = lineage_of(table.steps, table.outcomes)
    evaluated = cohort.classes.column, *(each.column for each in cohort.scores)
    came_through = {place for column in evaluated for root in lineage.roots(column) for place in root}
    for place, (step, outcome) in enumerate(zip(table.steps, table.outcomes, strict=True)):
        is_by_ids = isinstance(step, Join) and not step.within and place in came_through
        if is_by_ids and outcome.added and (count := outcome.tally.get("shared")):
            yield Notice("partner_shared", Severity.CAUTION, {"file": outcome.added.name, "count": count})


def _keyless_notices(steps: Sequence[Step], outcomes: Sequence[Outcome]) -> Iterator[Notice]:
    """Yield one for rows that could not be grouped, unless a later step grouped them, as a spread does failed runs."""
    grouping = [(step, outcome) for step, outcome in zip(steps, outcomes, strict=True) if isinstance(step, _Grouping)]
    for at, (step, outcome) in enumerate(grouping):
        is_settled = any(set(later.key) <= set(step.key) for later, _ in grouping[at + 1 :])
        if (count := outcome.tally.get("keyless")) and not is_settled:
            yield Notice("rows_without_key", Severity.CAUTION, {"names": list(step.key), "count": count})
    for own, outcome in zip(steps, outcomes, strict=True):
        if isinstance(own, Join) and outcome.added:
            yield from _keyless_notices(own.steps, outcome.added.outcomes)


def score_notices(table: Table, truth: str, score: str) -> Iterator[Notice]:
    """Yield what steps and stacks did to this score or its truth, on which every claim about it then rests."""
    lineage = lineage_of(table.steps, table.outcomes)
    if lineage.are_related(truth, score):
        yield Notice("truth_uses_score", Severity.SERIOUS, {"column": score})
    if cut := next((step for step in lineage.meaning(score) if isinstance(step, Cut)), None):
        yield Notice("calls_from_cut", Severity.CAUTION, {"column": score, "source": cut.column})
    wanted = columns_read(table.steps, table.outcomes, {truth, score}) if truth not in OF_THE_STACK else []
    for ledger, names in zip(table.ledger.walk(), wanted, strict=False):
        odd = ((file.source.name, name) for file in ledger.files for name in file.above_one if name in names)
        if first := next(odd, None):
            yield Notice("scale_differs_by_file", Severity.SERIOUS, {"file": first[0], "column": first[1]})
            return


def all_steps(steps: Sequence[Step], outcomes: Sequence[Outcome]) -> Iterator[tuple[Step, Outcome]]:
    """Yield each step with its outcome, those of a joined table before its join."""
    for step, outcome in zip(steps, outcomes, strict=True):
        if isinstance(step, Join) and outcome.added:
            yield from all_steps(step.steps, outcome.added.outcomes)
        yield step, outcome


def rescaled_columns(now: Table, then: Table) -> list[str]:
    """Return the columns that a step holds against a number, and that have another unit or scale than they had."""

    def scales(table: Table) -> dict[str, Scale]:
        done = all_steps(table.steps, table.outcomes)
        return {step.columns()[0]: outcome.scale for step, outcome in done if outcome.scale}

    def differ(own: Scale, old: Scale) -> bool:
        return own.within_one != old.within_one or bool(
            own.unit and old.unit and unit_key(own.unit) != unit_key(old.unit)
        )

    earlier = scales(then)
    return [name for name, scale in scales(now).items() if name in earlier and differ(scale, earlier[name])]


def steps_differ(now: Table, then: Table) -> bool:
    """Return whether the two were made by other steps. The earlier one has the later names of columns.

    Of a join only its range of days counts, since new data may come with its columns in place.
    """

    def meaning(table: Table) -> list[object]:
        steps = [step for step, _ in all_steps(table.steps, table.outcomes)]
        own = (_without_key(step).with_columns(fold).without_answers() for step in steps if not isinstance(step, Join))
        return [*own, *(step.within.days for step in steps if isinstance(step, Join) and step.within)]

    return meaning(now) != meaning(then)


def _without_key(step: Step) -> Step:
    """Return the step without the names of its ids, which may have been renamed in only one of the files."""
    return structs.replace(step, key=("",) * len(step.key)) if isinstance(step, _Grouping) else step
