"""What a model called the cases that have no truth."""

import numpy as np

from medeval_gui.stats.ranking import Integers
from medeval_gui.study.classes.study import ClassStudy
from medeval_gui.tables.cells.categories import categories, category_key
from medeval_gui.tables.classes.cases import ClassCases
from medeval_gui.tables.classes.scale import EMPTY
from medeval_gui.tables.reasons import UNVERIFIED
from medeval_gui.tables.roles.class_outputs import read_outputs


def calls_without_truth(study: ClassStudy, cases: ClassCases, model: int) -> Integers:
    """Return, for each class, the rows that the model put in it and for which no truth was sought."""
    table, roles, own = study.table, study.question.roles, cases.models[model]
    rows, count = np.flatnonzero(np.isin(cases.reasons, UNVERIFIED)), len(cases.scale.classes)
    if not len(rows) or study.recipe.count:
        return np.zeros(count, np.int64)
    columns = list(map(table.find, roles.models[model].columns()))
    if own.outputs is None:
        found, known = categories(table.labelled(columns[0])[rows]), {category_key(text): at for text, at in own.values}
        calls = np.array([known.get(value.key, EMPTY) for value in found.values])[found.codes]
    else:
        outputs = read_outputs(table, columns, rows, own.outputs.are_logits, roles.decimal_mark, text_is_missing=True)
        probabilities = outputs.probabilities[:, ~np.isnan(outputs.totals)]
        calls = np.array([place for _, place in own.values])[probabilities.argmax(axis=0)]
    return np.bincount(calls[calls >= 0], minlength=count)
