"""Putting new files under a study of several classes: its steps, classes and meanings stay."""

from dataclasses import replace
from pathlib import Path

from medeval_gui.problems import Problem, Progress, no_progress
from medeval_gui.study.classes.study import ClassStudy, EarlierClasses
from medeval_gui.study.new_data import fitted_filter
from medeval_gui.study.new_table import Answers, new_table
from medeval_gui.tables.classes.cases import ClassCases
from medeval_gui.tables.ledger import common_end, common_start
from medeval_gui.tables.roles.classes import ClassRoles
from medeval_gui.tables.table import Table


def carried_classes(
    study: ClassStudy,
    name: str,
    path: Path | None,
    tables: list[Table],
    answers: Answers,
    progress: Progress = no_progress,
) -> ClassStudy:
    """Return the study on these tables, with itself as the earlier one. `path` is its saved file."""
    cases = study.cases()
    kept_table = replace(study.table, before=None, partners=(), parts=(), repeated_id=study.repeated_id(cases))
    then = _pinned(study, cases).with_table(kept_table, study.table.find)
    answers = replace(answers, columns={**_renamed_alike(then.question.roles, answers, tables), **answers.columns})
    table, names = new_table(then.table, then.columns(), tables, answers, progress)
    roles, titles = then.question.roles, then.question.roles.titles
    kept = [at for at, model in enumerate(roles.models) if model.with_columns(names.__getitem__)]
    if not (names[str(roles.truth)] and kept):
        raise Problem("nothing_to_carry")
    # The two studies have the same models, place by place, and those keep their names.
    then = then.with_roles(models=tuple(replace(roles.models[at], name=titles[at]) for at in kept))
    now = then.with_table(table, names.__getitem__)
    paths = (*([path.absolute()] if path else []), *(study.earlier.paths if study.earlier else ()))
    return replace(
        now,
        recipe=replace(now.recipe, filters=tuple(fitted_filter(each, table) for each in now.recipe.filters)),
        report=replace(now.report, details=replace(now.report.details, sites="", conclusion="")),
        earlier=EarlierClasses(name, replace(then, earlier=None).asking(groups=(), decision=()), paths),
    )


def _renamed_alike(roles: ClassRoles, answers: Answers, tables: list[Table]) -> dict[str, str]:
    """Return the new names of a model's other outputs, where one was renamed and they all follow its pattern."""
    there, found = {name for table in tables for name in table.columns}, dict[str, str]()
    for columns in (each.columns() for each in roles.models if each.outputs):
        start = common_start(columns)
        end = common_end([name[len(start) :] for name in columns])
        own = {name: name[len(start) :].removesuffix(end) for name in columns}
        for old, new in answers.columns.items():
            if new and own.get(old) and new.count(own[old]) == 1:
                names = {name: new.replace(own[old], part) for name, part in own.items()}
                found |= names if there >= set(names.values()) and there.isdisjoint(columns) else {}
    return found


def _pinned(study: ClassStudy, cases: ClassCases) -> ClassStudy:
    """Return it with what its values left to a default spelt out, so that new data are read alike."""
    roles = study.question.roles
    scale, pairs = cases.scale, zip(roles.models, cases.models, strict=True)
    models = tuple(replace(model, are_logits=own.outputs.are_logits if own.outputs else None) for model, own in pairs)
    order = tuple(each.label for each, name in zip(scale.classes, scale.names, strict=True) if each.label == name)
    return study.with_roles(models=models, is_ordered=scale.is_ordered, order=order)
