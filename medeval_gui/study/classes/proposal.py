"""The study of several classes that a table seems to be, and what a change of its roles or its table leaves of it."""

from dataclasses import replace

import numpy as np

from medeval_gui.problems import Problem, Progress, no_progress
from medeval_gui.study.classes.study import Classes, ClassStudy
from medeval_gui.study.report_settings import ReportSettings
from medeval_gui.study.study import Study
from medeval_gui.tables.cells.categories import category_key
from medeval_gui.tables.classes.guess import likely_patient, looks_like_classes, proposed_roles, true_classes
from medeval_gui.tables.roles.classes import ClassModel, ClassRoles
from medeval_gui.tables.roles.counts import Count, likely_count_column
from medeval_gui.tables.roles.patients import Patients
from medeval_gui.tables.steps.running import applied
from medeval_gui.tables.steps.unfold import ACROSS, CASES, DOWN, MOST_LINES, Unfold, class_lines
from medeval_gui.tables.table import Table


def as_class_study(study: Study, progress: Progress = no_progress) -> ClassStudy:
    """Return the study's table with the likeliest roles, whatever it looks like. Its rows stay as they are chosen."""
    if study.waiting:
        raise Problem("file_not_used", file=study.waiting[0].name)
    if study.recipe.sampling:
        raise Problem("classes_with_weights")
    table = study.table
    if column := cross_table_column(table):
        table = applied(table, Unfold(column), progress=progress)
    recipe = study.recipe.giving(table).with_columns(lambda name: name if name in table.columns else None)
    if is_unfolded(table):
        roles, recipe = ClassRoles(order=listing_of(table)), replace(recipe, count=Count(CASES))
    else:
        roles = proposed_roles(table, _chosen_truth(study))
    used = [*roles.columns(), *recipe.columns()]
    if recipe.count is None and (column := likely_count_column(table, roles.columns())):
        recipe = replace(recipe, count=Count(column))
    elif recipe.patients is None and (column := likely_patient(table, used, np.arange(table.case_rows))):
        recipe = replace(recipe, patients=Patients(column))
    question = Classes(roles, is_confirmed=False, level=study.question.intervals.level)
    return ClassStudy(replace(recipe, review=None), question, ReportSettings(study.report.details), table)


def is_suggested(study: Study) -> bool:
    """Return whether the study's table has the shape of one, and nothing has been made of it that says otherwise."""
    table = study.table
    if study.waiting or study.earlier or study.recipe.review or study.recipe.sampling:
        return False
    if any(step.kind == "add_up" for step in table.steps):
        return False
    return bool(cross_table_column(table)) or looks_like_classes(table, proposed_roles(table))


def cross_table_column(table: Table) -> str | None:
    """Return the column that names the rows, where the table is a matrix with three or more classes down and across."""
    if max(len(table), len(table.columns)) > MOST_LINES:
        return None
    for column in (*list(table.columns)[:2], *list(table.columns)[-1:]):
        down, across = (set(map(category_key, side.values())) for side in class_lines(table, column))
        if (
            len(shared := down & across) > 2
            and 2 * len(shared) > len(down | across)
            and len(down) + 4 > table.case_rows
        ):
            return column
    return None


def is_unfolded(table: Table) -> bool:
    return all(name in table.columns for name in (DOWN, ACROSS, CASES))


def with_truth(study: ClassStudy, column: str) -> ClassStudy:
    """Return the study with that truth. Its models stay if they can; what was said of other classes does not."""
    old, table = study.question.roles, study.table
    if is_unfolded(table) and column in (DOWN, ACROSS):
        return study.with_roles(truth=column, models=(ClassModel(ACROSS if column == DOWN else DOWN),))
    models = tuple(each for each in old.models if column not in each.columns()) or proposed_roles(table, column).models
    if old.truth and _values(table, old.truth) == _values(table, column):
        return study.with_roles(truth=column, models=models)
    roles = ClassRoles(column, models, text_is_missing=old.text_is_missing, decimal_mark=old.decimal_mark)
    return study.asking(roles=roles, is_confirmed=False, decision=())


def on_prepared_table(study: ClassStudy, prepared: Study, progress: Progress) -> ClassStudy:
    """Return the study on what steps have made of its table. Roles that it lacks, or that fit no more, are proposed."""
    if prepared.waiting:
        raise Problem("file_not_used", file=prepared.waiting[0].name)
    table, roles = prepared.table, study.question.roles
    kept = study.on(prepared).with_table(table, lambda name: name if name in table.columns else None)
    if table is study.table or (kept.question.roles == roles and roles.truth and roles.models):
        return kept
    return replace(as_class_study(prepared, progress), report=study.report)


def listing_of(table: Table) -> tuple[str, ...]:
    """Return the classes in the order of the matrix that was unfolded."""
    texts = (text for column in (DOWN, ACROSS) for text in table.columns[column].tolist())
    return tuple({category_key(text): text for text in texts}.values())


def _chosen_truth(study: Study) -> str | None:
    """Return the truth that the study has already, if it holds more than two classes."""
    truth = study.question.findings[0].truth
    has_one = truth and truth.column in study.table.columns and not truth.separator
    return truth.column if truth and has_one and len(true_classes(study.table, truth.column)) > 2 else None


def _values(table: Table, column: str) -> set[str]:
    spellings = table.labelled(column).distinct[1]
    return set(map(category_key, spellings[:500].tolist())) - {""}
