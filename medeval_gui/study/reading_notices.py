"""What a reader must know about how a file and its scores were read."""

from collections.abc import Iterator

from medeval_gui.problems import Notice, Severity
from medeval_gui.study.study import Basis
from medeval_gui.tables.cells.units import unit_key
from medeval_gui.tables.cohort import Cohort
from medeval_gui.tables.roles.scores import ScoreColumn


def reading_notices(basis: Basis, cohort: Cohort) -> Iterator[Notice]:
    for score in cohort.scores:
        if score.second_of_two:
            yield Notice("second_of_two", Severity.CAUTION, {"column": score.column})
    chosen = (basis.recipe.patients, basis.recipe.count, *basis.recipe.filters)
    deciding = {cohort.classes.column, *(basis.table.find(each.column) for each in chosen if each)}
    for source in basis.table.sources:
        if source.uncalculated:
            severity = Severity.CAUTION if deciding.isdisjoint(source.uncalculated) else Severity.SERIOUS
            yield Notice("formulas_uncalculated", severity, {"file": source.name, "names": list(source.uncalculated)})
        if source.row_names:
            yield Notice("row_names", Severity.NOTE, {"file": source.name})


def unit_notices(now: ScoreColumn, then: ScoreColumn) -> Iterator[Notice]:
    """Yield one where the cells of an earlier study named another unit."""
    if now.unit and then.unit and unit_key(now.unit) != unit_key(then.unit):
        yield Notice("unit_changed", Severity.SERIOUS, {"column": now.column, "now": now.unit, "then": then.unit})
