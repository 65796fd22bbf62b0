"""The rows behind a part of the matrix, the worst errors first."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from medeval_gui.analyses.classes.result import ClassResult
from medeval_gui.present.words.cohort import REASONS
from medeval_gui.present.words.wording import Later, Wording
from medeval_gui.stats.ranking import Floats, Integers
from medeval_gui.study.cases import Cases
from medeval_gui.study.origins import with_origins
from medeval_gui.tables.cells.column import Cells, as_cells
from medeval_gui.tables.reasons import Reason


class Which(StrEnum):
    ERRORS = "errors"
    TOO_HIGH = "too-high"
    TOO_LOW = "too-low"
    RIGHT = "right"
    LEFT_OUT = "left-out"
    ALL = "all"


WHICH_NAMES: Later[dict[Which, str]] = {
    Which.ERRORS: "All errors",
    Which.TOO_HIGH: "Graded too high",
    Which.TOO_LOW: "Graded too low",
    Which.RIGHT: "In the right class",
    Which.LEFT_OUT: "Rows left out",
    Which.ALL: "All rows",
}


@dataclass(frozen=True)
class Part:
    """Some rows, which may be only those of one true class or of one call."""

    which: Which = Which.ERRORS
    truth: int | None = None
    call: int | None = None


def listed_cases(result: ClassResult, model: int, part: Part, say: Wording) -> Cases:
    """Return them by how many grades the call is off, too low before too high, and then by how sure the model was."""
    cases, own, (table, origins) = result.cases, result.cases.models[model], with_origins(result.study.table)
    truth, call = np.full((2, len(table)), -1)
    truth[cases.rows], call[cases.rows] = cases.truth, own.call
    is_used, gap = call >= 0, call - truth
    wanted = {
        Which.ERRORS: is_used & (gap != 0),
        Which.TOO_HIGH: is_used & (gap > 0),
        Which.TOO_LOW: is_used & (gap < 0),
        Which.RIGHT: is_used & (gap == 0),
        Which.LEFT_OUT: ~is_used,
        Which.ALL: np.ones(len(table), bool),
    }[part.which]
    for place, classes in ((part.truth, truth), (part.call, call)):
        wanted = wanted if place is None else wanted & is_used & (classes == place)
    rows = np.flatnonzero(wanted)
    harm = np.where(is_used, 2 * np.abs(gap) + (gap < 0) if result.scale.is_ordered else gap != 0, -1)
    rows = rows[np.lexsort((-_lead(result, model)[rows], -harm[rows]))]
    roles = map(table.find, (str(result.question.roles.truth), *result.question.roles.models[model].columns()))
    columns = tuple(dict.fromkeys((next(iter(table.columns)), *roles, *origins, *table.columns)))
    return Cases(table, columns, rows, None, None, _outcomes(result, truth, call, say))


def _lead(result: ClassResult, model: int) -> Floats:
    """Return, for each row, how far the most probable wrong class is ahead of the true one; 0 without probabilities."""
    cases, own, lead = result.cases, result.cases.models[model], np.zeros(len(result.study.table))
    if own.outputs:
        right, wrong = np.zeros((2, len(cases.rows)))
        for place in range(len(result.scale.classes)):
            if (probability := own.probability([place])) is not None:
                right = np.where(cases.truth == place, probability, right)
                wrong = np.where(cases.truth == place, wrong, np.fmax(wrong, probability))
        lead[cases.rows] = np.nan_to_num(wrong - right)
    return lead


def _outcomes(result: ClassResult, truth: Integers, call: Integers, say: Wording) -> Cells:
    """Return, for each row, its true class and the call, or why it is left out."""
    names = [each.label for each in result.scale.classes]  # as the file has them, like the rest of the list
    texts = [say.named(say("Right"), one) if one is other else f"{one} → {other}" for one in names for other in names]
    texts += (say.named(say("Left out"), say(REASONS[reason])) if reason in REASONS else "" for reason in Reason)
    reasons = np.where(result.cases.reasons, result.cases.reasons, Reason.CALL_MISSING)
    return as_cells(texts)[
        np.where(call >= 0, truth * len(names) + call, len(names) ** 2 + reasons.astype(np.int64) - 1)
    ]
