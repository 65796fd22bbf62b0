"""What a study's steps, filters and results become in a monitoring study."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from msgspec import structs

from medeval_gui.results.result import ModelResult
from medeval_gui.study.monitoring.question import Validation
from medeval_gui.study.monitoring.study import Remark
from medeval_gui.study.recipe import Recipe
from medeval_gui.study.study import Study
from medeval_gui.tables.ledger import Ledger, Outcome
from medeval_gui.tables.offers.ids import names_an_exam
from medeval_gui.tables.roles.column_names import name_words
from medeval_gui.tables.roles.dates import BIRTH_WORDS
from medeval_gui.tables.roles.filters import Filter
from medeval_gui.tables.steps.join import AnyStep, Join
from medeval_gui.tables.steps.keep import Keep, Selection
from medeval_gui.tables.steps.lineage import lineage_of
from medeval_gui.tables.steps.merge_rows import MergeRows
from medeval_gui.tables.steps.one_row import OneRow

_OF_TIME = re.compile(r"(.* )?(year|month|quarter|date)|.{0,2}(年|年度|年份|月份|年月|季|日期)")
_Unwanted = Callable[[Selection, Outcome], bool]


def lasting_recipe(study: Study, date_column: str, *, is_validated: bool) -> tuple[Recipe, Ledger, list[Remark]]:
    """Return the recipe without what would shut out later months and, of a validated study, cases by their results."""
    recipe, dropped, by_result = study.recipe, list[str](), list[str]()
    is_result = _results_of(study) if is_validated else lambda _: False

    def is_unwanted(column: str, *, of_dates: bool) -> bool:
        (dropped if of_dates else by_result).extend([column] if of_dates or is_result(column) else ())
        return of_dates or is_result(column)

    def is_unwanted_step(step: Selection, outcome: Outcome) -> bool:
        return is_unwanted(step.column, of_dates=_ends_in_time(step, outcome, date_column))

    steps, ledger = _without(recipe.steps, study.table.ledger, is_unwanted_step)
    filters = [
        each
        for each in recipe.filters
        if not is_unwanted(each.column, of_dates=_ends(each) and is_of_time(each, date_column))
    ]
    remarks = [Remark("dates_not_selected", tuple(dropped)), Remark("results_not_selected", tuple(by_result))]
    if recipe.patients and recipe.patients.one_row:
        remarks.append(Remark("all_rows_watched", (recipe.patients.column,)))
    keys = (name for step in steps if isinstance(step, OneRow | MergeRows) for name in step.key)
    remarks.append(Remark("one_row_each_time", tuple(name for name in keys if not names_an_exam(name))))
    patients, sampling = recipe.patients and replace(recipe.patients, one_row=None), recipe.sampling
    lasting = Recipe(recipe.source, steps, tuple(filters), patients, recipe.count, recipe.hidden_rows)
    lasting = lasting if recipe.review or not sampling else replace(lasting, sampling=sampling)
    return lasting, ledger, [each for each in remarks if each.names]


def is_of_time(kept: Filter | Selection, date_column: str) -> bool:
    words = name_words(kept.column)
    return kept.column == date_column or bool(_OF_TIME.fullmatch(words) and not BIRTH_WORDS.search(words))


def _ends(kept: Filter) -> bool:
    return bool(kept.values) or not all(rule.high_is_positive for rule, _ in kept.bounds)


def why_not_first_cases(study: Study) -> str | None:
    """Return the code of the reason that its cases are unlike those of daily use, if there is one."""
    is_result, found = _results_of(study), list[Selection]()

    def note(step: Selection, outcome: Outcome) -> bool:
        found.extend([step] if is_result(step.column) and outcome.rows_out < outcome.rows_in else ())
        return False

    _without(study.recipe.steps, study.table.ledger, note)
    return "case_control" if study.question.case_control else "chosen_by_result" if found else None


def validation_of(result: ModelResult) -> Validation | None:
    """Return the model's matrix, unless a part of it is unknown."""
    sample, totals = result.sample, result.totals
    cells = variances = np.array([totals.tp, totals.fn, totals.fp, totals.tn], np.float64)
    if weighted := sample.weighted:
        variances = np.diag(weighted.covariance if weighted.by_patient is None else weighted.by_patient)
    elif sample.spread:
        variances = np.diag(sample.spread.products).astype(np.float64)
    if not np.isfinite([cells, variances]).all():
        return None
    return Validation(tuple(cells.tolist()), tuple(variances.clip(0).tolist()), result.context.case_control)


def _results_of(study: Study) -> Callable[[str], bool]:
    """Return what tells whether a column is a truth or a score, or is made from or into one."""
    table, columns = study.table, study.question.truths_and_scores()
    lineage = lineage_of(table.steps, table.outcomes)
    roots = {root[-1] for name in columns for root in lineage.roots(name)}
    return lambda column: column in roots or any(lineage.are_related(column, name) for name in columns)


def _ends_in_time(step: Selection, outcome: Outcome, date_column: str) -> bool:
    """Return whether it would leave out every case after some date."""
    is_range = bool(step.bounds) and outcome.scale is None and not BIRTH_WORDS.search(name_words(step.column))
    if not (is_range or is_of_time(step, date_column)):
        return False
    if isinstance(step, Keep):
        return step.end is not None or bool(step.values or step.contains)
    return step.start is not None and step.end is None


def _without(steps: Sequence[AnyStep], ledger: Ledger, is_unwanted: _Unwanted) -> tuple[tuple[AnyStep, ...], Ledger]:
    kept: list[tuple[AnyStep, Outcome]] = []
    for step, outcome in zip(steps, ledger.outcomes, strict=True):
        if isinstance(step, Join) and outcome.added:
            theirs, added = _without(step.steps, outcome.added, is_unwanted)
            kept.append((structs.replace(step, steps=theirs), replace(outcome, added=added)))
        elif not (isinstance(step, Selection) and is_unwanted(step, outcome)):
            kept.append((step, outcome))
        elif isinstance(step, Keep) and step.start is not None and outcome.scale is None and not step.values:
            kept.append((structs.replace(step, end=None), outcome))  # a range of dates keeps its beginning
    return tuple(step for step, _ in kept), replace(ledger, outcomes=tuple(outcome for _, outcome in kept))
