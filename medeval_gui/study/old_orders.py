"""An older study's order of grades could leave out a dash unasked, which then was no result."""

from dataclasses import replace

from medeval_gui.study.study import Study
from medeval_gui.tables.cells.categories import categories, category_key
from medeval_gui.tables.cells.grades import MAY_BE_LOWEST
from medeval_gui.tables.roles.scores import Score


def with_unranked_set_aside(study: Study) -> Study:
    """Return the study with such values named as no result, so that it gives what it gave and says why."""

    def settled(score: Score) -> Score:
        if not score.levels or score.text_is_missing:
            return score
        placed = {category_key(text) for texts in (*score.levels, score.no_result) for text in texts}
        values = categories(study.table.labelled(study.table.find(score.column))).values
        return replace(
            score, no_result=(*score.no_result, *(each.label for each in values if each.key in MAY_BE_LOWEST - placed))
        )

    return study.asking(study.question.with_scores(settled))
