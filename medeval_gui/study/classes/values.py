"""The values among which the user orders, joins and sets aside classes."""

from medeval_gui.problems import Problem
from medeval_gui.study.classes.study import ClassStudy
from medeval_gui.tables.cells.categories import Category, categories, category_key
from medeval_gui.tables.cells.spelling import is_missing
from medeval_gui.tables.roles.classes import MOST_CLASSES
from medeval_gui.tables.roles.ratings import own_order
from medeval_gui.tables.roles.value_order import in_listing_order
from medeval_gui.tables.table import Table


def column_values(table: Table, column: str) -> list[Category]:
    """Return those of a column of classes, grades from the lowest and others the commonest first."""
    cells = table.labelled(table.find(column))[: table.case_rows]
    if (count := len(cells.distinct[1])) > 4 * MOST_CLASSES:
        raise Problem("column_many_classes", column=column, count=count, limit=MOST_CLASSES)
    return in_listing_order([each for each in categories(cells).values if not is_missing(each.key)])


def class_values(study: ClassStudy) -> list[Category]:
    """Return all that the order names, the truth has or a model means, each with its rows in the truth."""
    roles = study.question.roles
    found = {each.key: each for each in column_values(study.table, str(roles.truth))}
    others = [*roles.order]
    for model in roles.models:
        meanings = {category_key(value): meant for value, meant in model.meanings}
        calls = column_values(study.table, model.call) if model.call else ()
        others += (*(meanings.get(each.key, each.label) for each in calls), *(own for own, _ in model.outputs if own))
    found |= {key: Category(key, text, 0) for text in others if (key := category_key(text)) not in found}
    order = list(map(category_key, roles.order)) or [key for key in own_order(list(found)) if key in found]
    return [
        *(found[key] for key in order),
        *(each for each in in_listing_order([*found.values()]) if each.key not in order),
    ]
