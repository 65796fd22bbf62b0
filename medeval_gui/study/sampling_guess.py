"""What the data suggest of how the cases with a truth were chosen. Only the user can confirm it."""

import re
from collections.abc import Sequence

from medeval_gui.study.evaluation import Evaluation
from medeval_gui.tables.roles.groups import Grouping

_WEIGHT_NAME = re.compile(r"(sampl\w*|design|ip|survey)?[ _.-]?(weights?|wt)|ipw|(抽樣)?權(重|數)", re.IGNORECASE)


def likely_strata(evaluation: Evaluation, index: int) -> tuple[Grouping, ...]:
    """Return that model's score: by its calls or grades, or in two bands where the share with a truth changes most."""
    scored = evaluation.models[index].scored
    if scored.levels or scored.is_call:
        return (Grouping(scored.column, ()),)
    edges = (notice.details["edge"] for notice in scored.selection if notice.code == "verification_depends_on_call")
    return (Grouping(scored.column, (next(edges, evaluation.models[index].printed_threshold),)),)


def likely_weight(columns: Sequence[str]) -> str | None:
    return next(filter(_WEIGHT_NAME.fullmatch, columns), None)
