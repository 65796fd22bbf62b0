"""The page that states one result and stands alone."""

from collections.abc import Sequence

from medeval_gui.analyses.prevalence.section import prevalence_sentences
from medeval_gui.analyses.threshold.sentences import expectation_sentences
from medeval_gui.present.blocks import Block, bullets, columns, figure_column, heading, note, notice_box, paragraph
from medeval_gui.present.figures import colours
from medeval_gui.present.figures.distribution import Distribution, View
from medeval_gui.present.figures.roc import roc_figure, roc_title
from medeval_gui.present.words.goals import goal_sentences
from medeval_gui.present.words.measures import (
    CELL_NAMES,
    accuracy_formula,
    all_lines,
    interval_meaning,
    line,
    margin_name,
)
from medeval_gui.present.words.numbers import level_text
from medeval_gui.present.words.sentences import (
    cases_sentence,
    filter_sentence,
    finding_sentences,
    patient_sentence,
    returning_sentence,
    rule_text,
    threshold_sentences,
    truth_sentence,
)
from medeval_gui.present.words.wording import Wording, shorten
from medeval_gui.problems import Notice
from medeval_gui.report.record import public_filters
from medeval_gui.results.measures import PROPORTIONS
from medeval_gui.results.result import ModelResult, Result
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.study.examples import is_invented


def counts_page(result: Result, title: str, stamp: str, say: Wording) -> Block:
    blocks = [{"kind": "title", "text": title, "under": stamp}, *_findings(result, "", say), *_tables(result, say)]
    return {"kind": "page", "blocks": [*blocks, *_notices(result.notices, say)]}


def title_block(evaluation: Evaluation, title: str, stamp: str, say: Wording) -> Block:
    source, details = evaluation.table.source, evaluation.choices.details
    name = say("Invented example data, not real patients") if is_invented(source) else shorten(source.name, 70)
    under = " · ".join(filter(None, (details.author, details.institution, name, stamp)))
    return {"kind": "title", "text": title, "under": under}


def model_page(evaluation: Evaluation, model: ModelResult, title: Block, say: Wording, view: View) -> Block:
    kept, truth = filter_sentence(public_filters(evaluation, say), say), truth_sentence(evaluation.cohort, say)
    setting = say.sentences(
        patient_sentence(evaluation, model, say),
        returning_sentence(evaluation.cohort, say),
        kept,
        truth,
        threshold_sentences(model, say),
    )
    fall = evaluation.fall(model)
    blocks = [
        title,
        *notice_box(fall, say),
        *_findings(model, setting, say),
        *_tables(model, say),
        _figures(model, say, view),
        *_notices(evaluation.notices_for(model)[len(fall) :], say),
    ]
    return {"kind": "page", "blocks": blocks}


def _findings(result: Result, setting: str, say: Wording) -> list[Block]:
    sentences = [*finding_sentences(result, say), *prevalence_sentences(result, say)]
    sentences += expectation_sentences(result, say) if isinstance(result, ModelResult) else []
    sentences += (say("{name}: {value}", name=say("Goal"), value=text) for text in goal_sentences(result, say))
    return [
        heading(say("Result")),
        paragraph(say.sentences(cases_sentence(result.counts.diseased, result.counts.healthy, say), setting)),
        bullets(sentences),
    ]


def _tables(result: Result, say: Wording) -> list[Block]:
    cells = {
        cell: {
            "count": f"{getattr(result.counts, cell):,}",
            "name": say(name),
            "fill": colours.CELL_FILL[cell],
            "ink": colours.CELL_INK[cell],
        }
        for cell, name in CELL_NAMES.items()
    }
    margins = {key: line(key, result, say) for key in PROPORTIONS[:4] if key in result.measures}
    matrix = {
        "kind": "matrix",
        "cells": cells,
        "columns": [say("Called positive"), say("Called negative")],
        "rows": [say("Diseased"), say("Healthy")],
        "margins": {
            key: [margin_name(key, result, say), shown.value, shown.fraction] for key, shown in margins.items()
        },
    }
    intervals = {
        "kind": "intervals",
        "head": [say("Measure"), say("Estimate and interval"), say("Cases")],
        "rows": [
            {
                "name": shown.name,
                "value": shown.value,
                "interval": shown.interval,
                "fraction": shown.fraction,
                "bar": shown.estimate.bounded() if shown.estimate.fraction else None,
                "muted": shown.played_down,
            }
            for shown in all_lines(result, say)
        ],
    }
    return [
        columns(
            [66, 108], [heading(say("Confusion matrix")), matrix], [heading(say("Estimates and intervals")), intervals]
        ),
        note(interval_meaning(result.intervals.level, say)),
        note(accuracy_formula(result, say)),
    ]


def _figures(model: ModelResult, say: Wording, view: View) -> Block:
    scores = say("The line is the threshold ({rule}); the shaded side is called positive.", rule=rule_text(model))
    if view.zoom:
        scores = say.sentences(scores, say("Only part of the range is shown."))
    roc = say("The point is the threshold, with its {level} intervals.", level=level_text(model.intervals.level))
    if model.is_call:
        roc = say("A yes-or-no call is one point, with its {level} intervals.", level=level_text(model.intervals.level))
    distribution = Distribution(model.scored, view, say).figure(model)
    if model.band:
        roc = say.sentences(roc, say("The band is pointwise."))
    if model.meeting_goals and not model.is_call:
        scores = say.sentences(scores, say("Thresholds in the green area meet all goals."))
    figures = [
        figure_column(say("Score distribution"), distribution, (110, 60), scores),
        figure_column(roc_title(model, say), roc_figure(model, say), (64, 60), roc),
    ]
    return columns([110, 64], *figures)


def _notices(notices: Sequence[Notice], say: Wording) -> list[Block]:
    return [heading(say("Notices")), *notice_box(notices, say)] if notices else []
