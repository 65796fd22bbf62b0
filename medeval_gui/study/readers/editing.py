"""Changing a reader study's roles or its table, and letting go of the choices that rested on the old ones."""

from dataclasses import replace
from typing import Any

from medeval_gui.problems import Problem, Progress
from medeval_gui.study.readers.proposal import as_reader_study, with_model_roles
from medeval_gui.study.readers.study import ReaderStudy
from medeval_gui.study.study import Study
from medeval_gui.tables.roles.reader_guess import with_names
from medeval_gui.tables.roles.reads import ReadRoles
from medeval_gui.tables.roles.scores import Score

_OF_ONE_COLUMN = ("reader", "case", "arm", "model", "group")


def with_other_roles(study: ReaderStudy, **changes: Any) -> ReaderStudy:
    """Return the study with these roles. A column that is given one loses any other that it had."""
    old = study.question.roles
    roles = replace(_without(old, set(ReadRoles(**changes).columns())), **changes)

    def changed(*names: str) -> bool:
        return any(getattr(roles, name) != getattr(old, name) for name in names)

    if changed("reader"):
        roles = replace(roles, model_reader=None, group=None)
    if changed("ratings"):
        is_same_scale = set(roles.ratings) & set(old.ratings)
        roles = replace(
            roles,
            scale=roles.scale if is_same_scale else Score(""),
            times=old.times if len(roles.ratings) == len(old.ratings) == 1 else (),
        )
        study = study if is_same_scale else study.asking(threshold=None)
    if changed("ratings", "reader", "arm", "model_reader"):
        renamed = with_names(study.table, roles)
        roles = renamed if changed("reader") or not roles.reader else replace(renamed, groups=roles.groups)
    if changed("scale"):
        study = study.asking(threshold=None) if roles.scale.levels != old.scale.levels else study
    if changed("arm", "names", "reader") or (changed("ratings") and roles.reader and len(old.ratings) > 1):
        study = study.asking(comparator=None, unaided=None)
    study = study.asking(roles=roles)
    return with_model_roles(study.asking(model_threshold=None)) if changed("model", "model_reader") else study


def on_prepared_table(study: ReaderStudy, prepared: Study, progress: Progress) -> ReaderStudy:
    """Return the study on what steps have made of its table. Roles that it lacks, or that fit no more, are proposed."""
    roles, kept = study.question.roles, study.on(prepared)
    still_fits = bool(roles.ratings) and set(study.columns()) <= set(prepared.table.columns)
    if not prepared.waiting and (prepared.table is study.table or (still_fits and roles.truth)):
        return kept
    anew = as_reader_study(prepared, progress)
    if unused := [each.name for each in prepared.waiting if not set(each.sources) <= set(anew.table.sources)]:
        raise Problem("file_not_used", file=unused[0])
    if still_fits and set(study.columns()) <= set(anew.table.columns):
        return replace(kept, recipe=kept.recipe.giving(anew.table), table=anew.table).with_roles(
            truth=roles.truth or anew.question.roles.truth
        )
    return replace(anew, report=study.report)


def _without(roles: ReadRoles, columns: set[str]) -> ReadRoles:
    emptied: dict[str, Any] = {name: None for name in _OF_ONE_COLUMN if getattr(roles, name) in columns}
    truth = None if roles.truth and roles.truth.column in columns else roles.truth
    ratings = tuple(name for name in roles.ratings if name not in columns)
    return replace(
        roles, **emptied, truth=truth, ratings=ratings, times=() if columns & set(roles.times) else roles.times
    )
