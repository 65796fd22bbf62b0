"""What an older study took without a question, and this version would read otherwise, ask about or refuse."""

from dataclasses import replace
from functools import partial

from medeval_gui.study.study import Study
from medeval_gui.tables.cells.categories import categories, category_key
from medeval_gui.tables.cells.grades import MAY_BE_LOWEST
from medeval_gui.tables.cells.numbers import are_all_bare
from medeval_gui.tables.roles.patients import are_patients_merged
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.table import Table


def with_old_answers(study: Study) -> Study:
    """Return the study with those answers written down, so that it gives what it gave, and notices say why."""
    table, patients = study.table, study.recipe.patients
    filters = tuple(
        replace(each, bare_numbers_only=bool(each.bounds) and not are_all_bare(table.measured(table.find(each.column))))
        for each in study.recipe.filters
    )
    patients = patients and replace(patients, may_be_rounded=are_patients_merged(table, patients.column))
    answered = replace(study, recipe=replace(study.recipe, filters=filters, patients=patients))
    return answered.asking(study.question.with_scores(partial(_answered, table)))


def _answered(table: Table, score: Score) -> Score:
    """Return it without the numbers that it could not read, or the dashes that its order of grades left out."""
    column = table.find(score.column)
    if score.text_is_missing:
        return replace(score, bare_numbers_only=not (score.levels or are_all_bare(table.columns[column])))
    if not score.levels:
        return score
    placed = {category_key(text) for texts in (*score.levels, score.no_result) for text in texts}
    dashes = (each.label for each in categories(table.labelled(column)).values if each.key in MAY_BE_LOWEST - placed)
    return replace(score, no_result=(*score.no_result, *dashes))
