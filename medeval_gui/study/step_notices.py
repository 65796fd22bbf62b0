"""What a reader must know about the steps that made a table."""

from collections.abc import Iterator, Sequence

from medeval_gui.problems import Notice, Severity
from medeval_gui.tables.cohort import Cohort
from medeval_gui.tables.ledger import Outcome, Step
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.steps.confidence import Confidence
from medeval_gui.tables.steps.consensus import Consensus
from medeval_gui.tables.steps.join import Join
from medeval_gui.tables.steps.keep import Selection
from medeval_gui.tables.steps.lineage import lineage_of
from medeval_gui.tables.steps.replace import Replace
from medeval_gui.tables.table import Table


def step_notices(table: Table, cohort: Cohort) -> Iterator[Notice]:
    if unresolved := sum(part.cases for part in cohort.exclusions if part.reason is Reason.UNRESOLVED):
        severity = Severity.SERIOUS if unresolved > 0.05 * cohort.cases_used else Severity.CAUTION
        yield Notice("truth_unresolved", severity, {"count": unresolved})
    truth = cohort.classes.column
    if lineage_of(table.steps, table.outcomes).chose_rows(truth):
        yield Notice("rows_chosen_by_truth", Severity.CAUTION, {"column": truth})
    for step, outcome in all_steps(table.steps, table.outcomes):
        tally = outcome.tally
        if isinstance(step, Consensus) and (count := tally.get("adjudicator_differs")):
            yield Notice("adjudicator_differs", Severity.CAUTION, {"column": step.adjudicator, "count": count})
        if isinstance(step, Selection | Replace) and (count := tally.get("absent_values")):
            yield Notice("step_value_absent", Severity.CAUTION, {"column": step.column, "count": count})
        if isinstance(step, Confidence) and (tally.get("other_calls") or tally.get("unsure")):
            yield Notice("confidence_of_several_calls", Severity.CAUTION, {"column": step.name})
        if (count := tally.get("shared")) and cohort.patient is None:
            file = outcome.added.name if outcome.added else ""
            yield Notice("partner_shared", Severity.CAUTION, {"file": file, "count": count})
        if count := tally.get("keyless"):
            yield Notice("rows_without_key", Severity.CAUTION, {"column": step.columns()[0], "count": count})


def all_steps(steps: Sequence[Step], outcomes: Sequence[Outcome]) -> Iterator[tuple[Step, Outcome]]:
    """Yield each step with its outcome, those of a joined table before its join."""
    for step, outcome in zip(steps, outcomes, strict=True):
        if isinstance(step, Join) and outcome.added:
            yield from all_steps(step.steps, outcome.added.outcomes)
        yield step, outcome


def steps_differ(now: Table, then: Table) -> bool:
    """Return whether the two were made by other steps, apart from the names of columns.

    Of a join only its range of days counts, since new data may come with its columns in place.
    """

    def meaning(table: Table) -> list[object]:
        steps = [step for step, _ in all_steps(table.steps, table.outcomes)]
        own = (step.with_columns(lambda _: "").without_answers() for step in steps if not isinstance(step, Join))
        return [*own, *(step.within.days for step in steps if isinstance(step, Join) and step.within)]

    return meaning(now) != meaning(then)
