"""Refusing a returned workbook in which one column was sorted without the others."""

import itertools
import math
from collections.abc import Mapping, Sequence

from medeval_gui.present.words.problems import WordedProblem
from medeval_gui.stats.runs import has_too_few_runs
from medeval_gui.study.review.review import Answer, Review
from medeval_gui.tables.cells.spelling import fold
from medeval_gui.tables.read.places import natural_order

_BEYOND_CHANCE = 10_000
"""The orders of the answers for each one that is sorted."""
_FEW_RETYPED = 2
"""So many ids may have been typed into copies of other rows."""


def refuse_displaced_ids(file: str, review: Review, coded: Sequence[tuple[str, int]]) -> None:
    """Refuse a file whose ids have left their rows. `coded` has each row's folded code, and the case of its id."""
    displaced = sum(mark != fold(review.mark_of(case)) for mark, case in coded)
    if displaced > min(_FEW_RETYPED, len(coded) / 2):
        raise WordedProblem(
            "answers_ids_displaced",
            "In {file}, {count} ids are no longer in their own rows, as when only some columns are sorted. No answer "
            "was taken. Ask for the file as it was before. If you are sure that each answer belongs to the id beside "
            'it, delete the column "Sample code" and import it again.',
            file=file,
            count=displaced,
        )


def _seem_sorted_alone(review: Review, who: int, given: Mapping[int, Sequence[Answer | None]]) -> bool:
    """Return whether the answers stand together by kind, while the cases stand as they went out or by their ids.

    Ids may follow the truth, so beside those only a perfect order counts.
    """
    cases, answers = list(given), [own[0] for own in given.values() if own[0] not in (None, Answer.NONE)]
    runs = [len(list(run)) for _, run in itertools.groupby(answers)]
    are_sorted = len(runs) == len(set(answers)) and (
        math.factorial(len(answers)) // math.prod(map(math.factorial, (*runs, len(runs)))) > _BEYOND_CHANCE
    )
    if cases == [case for case in review.cases_of(who) if case in given]:
        return are_sorted or has_too_few_runs(
            [each is Answer.POSITIVE for each in answers if each is not Answer.CANNOT_TELL]
        )
    by_id = sorted(cases, key=lambda case: natural_order(review.cases[case]))
    return are_sorted and cases in (by_id, by_id[::-1])


def refuse_sorted_answers(file: str, review: Review, who: int, given: Mapping[int, Sequence[Answer | None]]) -> None:
    """Refuse a file whose answers, given by case in the order of its rows, have left their rows."""
    if _seem_sorted_alone(review, who, given):
        raise WordedProblem(
            "answers_sorted_alone",
            "In {file}, the answers are sorted and the cases are not, so the answers seem to have left their rows. No "
            'answer was taken. Ask for the file as it was before. If it is right as it is, delete the column "Sample '
            'code" and import it again.',
            file=file,
        )
