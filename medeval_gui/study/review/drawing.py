"""Drawing a planned sample into a study, and enlarging it."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from medeval_gui.problems import Problem
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.study.evaluation import evaluate, prepare
from medeval_gui.study.question import Accuracy, Finding, Model
from medeval_gui.study.review.blinding import checked_columns, showable
from medeval_gui.study.review.columns import check_ids, drawn_rows, free_name, id_cells, scores_digest
from medeval_gui.study.review.frame import Frame, frame_of
from medeval_gui.study.review.plan import Layout, SamplePlan, layout_of, plan_with
from medeval_gui.study.review.review import Guesses, Review, Reviewer, SampleDesign, Stratum
from medeval_gui.study.study import Study
from medeval_gui.tables.cells.spelling import tidy
from medeval_gui.tables.offers.ids import named_ids
from medeval_gui.tables.roles.truth import Truth
from medeval_gui.tables.table import Table

_OWN_STREAM = 0x4D656445
"""Without it, seed 1 would give the very numbers with which someone may have split or simulated the table."""


@dataclass(frozen=True)
class Briefing:
    """Who reviews, what they look for, and what they are shown."""

    reviewers: tuple[str, ...]
    id_column: str | None = None
    shown: tuple[str, ...] = ()
    finding: str = ""


def sampled_model(study: Study, shown: int = 0) -> Model:
    """Return the model by whose score the cases are to be sampled."""
    if study.question.has_several:
        raise Problem("review_needs_one_finding")
    if not (models := study.question.findings[0].models):
        raise Problem("score_not_chosen")
    return models[shown]


def design_of(study: Study, model: Model, guesses: Guesses, seed: int = 1) -> SampleDesign:
    """Return the design for the study's present rows, without strata."""
    threshold, recipe = model.threshold, study.recipe
    value = threshold.value if isinstance(threshold, Threshold) and threshold.origin is not Origin.MIDDLE else None
    score = replace(model.score, column=study.table.find(model.score.column))
    return SampleDesign(score, guesses, model.rule, value, None, seed, recipe.filters, recipe.hidden_rows)


def likely_id(table: Table, scores: Sequence[str]) -> str | None:
    """Return a column that is named as an id and tells all rows apart."""
    allowed = showable(table, scores)
    for name in (name for name in named_ids(table) if name in allowed):
        with contextlib.suppress(Problem):
            check_ids(table, name, np.arange(table.case_rows))
            return name
    return None


def scores_of(study: Study) -> list[str]:
    """Return the columns that no reviewer may see."""
    columns = [model.score.column for finding in study.question.findings for model in finding.models]
    review = study.recipe.review
    return [name for name in columns if name in study.tables[0].columns] + (
        [review.design.score.column] if review else []
    )


def with_sample(study: Study, plan: SamplePlan, briefing: Briefing, truth_name: str) -> Study:
    """Return the study with the drawn cases, whose review is now its truth. Any truth column that it had stays."""
    layout, table = plan.layout, study.tables[0]
    hidden = [*scores_of(study), layout.design.score.column]
    id_column = briefing.id_column and checked_columns(table, hidden, [briefing.id_column])[0]
    finding, reviewers = tidy(briefing.finding), tuple(Reviewer(tidy(name)) for name in briefing.reviewers)
    review = Review(layout.design, free_name(table, finding or truth_name), id_column, (), reviewers, finding)
    review = review.showing(checked_columns(table, hidden, briefing.shown))
    return judged_by_review(study.with_review(_with_round(review, layout, plan.numbers)))


def judged_by_review(study: Study) -> Study:
    """Return the study with its review as the first finding's truth, weighted by the strata that it was drawn from."""
    review = study.recipe.review
    assert review
    question = study.question.with_finding(0, replace(study.question.findings[0], truth=Truth(review.column)))
    return replace(study, question=question, recipe=replace(study.recipe, sampling=review.design.sampling))


def larger_plan(study: Study, more: int) -> SamplePlan:
    """Return the plan of the study's sample with so many more cases. It counts those that are already drawn."""
    review = study.recipe.review
    assert review
    layout = layout_of(drawn_from(study), review.design)
    if not 0 < more <= (left := layout.most - len(review.cases)):
        raise Problem("sample_cannot_grow", count=left)
    numbers = layout.allocated(len(review.cases) + more, _already_drawn(review, layout))
    return plan_with(_as_found(study, layout), numbers, study.question.intervals.level)


def _as_found(study: Study, layout: Layout) -> Layout:
    """Return the layout with the prevalence and sensitivity of the answers so far, where those can be planned with.

    Only widths may rest on it: an allocation that followed the answers would bias the estimates.
    """
    review, design = study.recipe.review, replace(layout.design, threshold=layout.threshold)
    assert review
    model = Model(design.score, rule=design.rule, threshold=Threshold(layout.threshold, Origin.GIVEN))
    recipe = replace(study.recipe, filters=design.filters, sampling=design.sampling, new_patients_only=False)
    plain = replace(study, recipe=recipe, question=Accuracy((Finding(Truth(review.column), (model,)),)), earlier=())
    with contextlib.suppress(Problem):
        totals = evaluate(prepare(plain.basis(0)), plain).models[0].totals
        if totals.tp > 0:
            diseased = totals.tp + totals.fn
            found = Guesses(diseased / (diseased + totals.fp + totals.tn), totals.tp / diseased)
            population = layout_of(layout.frame, replace(design, guesses=found)).population
            return replace(layout, population=population, found=found)
    return layout


def without_reviewer(study: Study, name: str) -> Study:
    """Return the study without that reviewer, their answers, and any choice that rests on their column."""
    assert study.recipe.review
    fewer = study.with_review(study.recipe.review.without_reviewer(name))
    gone = study.table.columns.keys() - fewer.table.columns.keys()
    return fewer.with_table(fewer.tables[0], lambda column: None if column in gone else column)


def enlarged(study: Study, plan: SamplePlan) -> Study:
    """Return the study with the further cases of its `larger_plan`. All answers stay."""
    review = study.recipe.review
    assert review
    more = [total - drawn for total, drawn in zip(plan.numbers, _already_drawn(review, plan.layout), strict=True)]
    return study.with_review(_with_round(review, plan.layout, more))


def drawn_from(study: Study) -> Frame:
    """Return the rows that the filters of the time of the draw keep."""
    review, patients = study.recipe.review, study.recipe.patients
    assert review
    rows = {"filters": review.design.filters, "hidden_rows": review.design.hidden_rows or study.recipe.hidden_rows}
    recipe = replace(study.recipe, count=None, patients=patients and replace(patients, one_row=None), **rows)  # type: ignore[arg-type]
    return frame_of(study.tables[0], recipe, review.design.score)


def _already_drawn(review: Review, layout: Layout) -> list[int]:
    is_drawn = np.isin(layout.frame.rows, drawn_rows(layout.frame.table, review))
    return list(np.bincount(layout.codes[is_drawn], minlength=len(layout.labels)).tolist())


def _with_round(review: Review, layout: Layout, numbers: Sequence[int]) -> Review:
    """Return the review with so many more cases of each stratum.

    Each row gets two lots, to be drawn and to be shuffled by. PCG64's raw numbers are the same in every version of
    numpy, which its distributions are not.
    """
    table, rows = layout.frame.table, layout.frame.rows
    check_ids(table, review.id_column, rows)
    lots, shuffle = np.random.PCG64([_OWN_STREAM, review.design.seed, len(review.rounds)]).random_raw((2, len(rows)))
    free = np.flatnonzero(~np.isin(rows, drawn_rows(table, review)))
    free = free[lots[free].argsort(kind="stable")]
    chosen = np.concatenate([free[layout.codes[free] == code][:number] for code, number in enumerate(numbers)])
    ids = id_cells(table, review.id_column)[rows[chosen[shuffle[chosen].argsort(kind="stable")]]]
    review = review.enlarged(tuple(map(Stratum, layout.labels, layout.sizes.tolist(), numbers)), tuple(map(tidy, ids)))
    return replace(review, scores_digest=scores_digest(table, review, drawn_rows(table, review)))
