"""The report as a list of blocks, which `resources/report.typ` sets. A block's `kind` names its layout."""

from collections.abc import Sequence
from datetime import datetime

from medeval_gui import __version__
from medeval_gui.analysis.measures import PROPORTIONS
from medeval_gui.analysis.result import ModelResult, Result
from medeval_gui.present import colours
from medeval_gui.present.distribution import Distribution, View, first_view
from medeval_gui.present.measures import CELL_NAMES, PLAYED_DOWN, accuracy_formula, all_lines, interval_meaning, line
from medeval_gui.present.methods import methods
from medeval_gui.present.notices import notice_reason, notice_text
from medeval_gui.present.numbers import level_text
from medeval_gui.present.prevalence import prevalence_sentences
from medeval_gui.present.record import data_facts, exclusion_rows, interval_facts
from medeval_gui.present.report_sections import (
    Block,
    figure_column,
    heading,
    prevalence_section,
    threshold_section,
    unscored_section,
)
from medeval_gui.present.roc_figure import roc_figure
from medeval_gui.present.sentences import (
    cases_sentence,
    filter_sentence,
    finding_sentences,
    patient_sentence,
    rule_text,
    threshold_sentences,
    truth_sentence,
)
from medeval_gui.present.threshold_account import goal_sentences, search_sentences
from medeval_gui.present.wording import Wording, shorten
from medeval_gui.problems import Notice, Severity
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.study.examples import is_invented


def report(subject: Evaluation | Result, say: Wording, made: datetime, view: View | None = None) -> Block:
    """`view` is how the window shows the first model's scores."""
    say = say.about(subject.context if isinstance(subject, Result) else subject.choices.context)
    program = f"MedEval {__version__}"
    stamp = f"{made:%Y-%m-%d} · {program}"
    blocks: list[Block] = []
    results: Sequence[Result]
    if isinstance(subject, Result):
        title, results, notices = say("Diagnostic performance from a 2 × 2 table"), [subject], list(subject.notices)
        page = [{"kind": "title", "text": title, "under": stamp}, *_findings(subject, "", say)]
        blocks.append({"kind": "page", "blocks": [*page, *_tables(subject, say), *_notices(notices, say)]})
        blocks += prevalence_section(subject, say)
        facts = [(say(name), f"{getattr(subject.counts, cell):,}") for cell, name in CELL_NAMES.items()]
    else:
        title = say(
            "Diagnostic performance of {score}", score=shorten(say.join(m.scored.name for m in subject.models), 70)
        )
        title = subject.choices.details.title or title
        results, facts = subject.models, data_facts(subject, say)
        notices = [notice for model in subject.models for notice in subject.notices_for(model)]
        for model in subject.models:
            shown = view if view and model is subject.models[0] else first_view(model.scored)
            blocks.append(_model_page(subject, model, stamp, say, shown))
            about = say("The threshold of {score}", score=shorten(model.scored.name, 70))
            blocks += [
                *threshold_section(model, shown.scale, about, say),
                *prevalence_section(model, say),
                *unscored_section(model, say),
            ]
        blocks += _rows(subject, say)
    paragraph, sources = methods(results, say)
    facts += [
        *interval_facts(results[0], say),
        (say("Program"), program),
        (say("Date"), made.isoformat(" ", "minutes")),
    ]
    blocks += [
        *_reasons(notices, say),
        heading(say("Methods")),
        {"kind": "paragraph", "text": paragraph},
        {"kind": "sources", "items": sources},
        heading(say("To repeat this evaluation")),
        {"kind": "facts", "rows": facts},
    ]
    return document(title, stamp, blocks, say)


def document(title: str, footer: str, blocks: list[Block], say: Wording) -> Block:
    language, _, region = say.language.partition("-")
    return {"title": title, "language": language, "region": region or "GB", "footer": footer, "blocks": blocks}


def _model_page(evaluation: Evaluation, model: ModelResult, stamp: str, say: Wording, view: View) -> Block:
    source = evaluation.table.source
    name = say("Invented example data, not real patients") if is_invented(source) else shorten(source.name, 70)
    choices = evaluation.choices
    kept, truth = filter_sentence(choices.filters, say), truth_sentence(evaluation.cohort, say)
    setting = say.sentences(patient_sentence(evaluation, model, say), kept, truth, threshold_sentences(model, say))
    title = say("Diagnostic performance of {score}", score=shorten(model.scored.name, 70))
    under = (choices.details.author, choices.details.institution, name, stamp)
    blocks = [
        {"kind": "title", "text": choices.details.title or title, "under": " · ".join(filter(None, under))},
        *_findings(model, setting, say),
        *_tables(model, say),
        _figures(model, say, view),
        *_notices(evaluation.notices_for(model), say),
    ]
    return {"kind": "page", "blocks": blocks}


def _findings(result: Result, setting: str, say: Wording) -> list[Block]:
    sentences = [*finding_sentences(result, say), *prevalence_sentences(result, say)]
    sentences += search_sentences(result, say)[1:] if isinstance(result, ModelResult) else []
    sentences += (say("{name}: {value}", name=say("Goal"), value=text) for text in goal_sentences(result, say))
    return [
        heading(say("Result")),
        {"kind": "paragraph", "text": say.sentences(cases_sentence(result, say), setting)},
        {"kind": "list", "items": sentences},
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
        "columns": [say("Model: positive"), say("Model: negative")],
        "rows": [say("Diseased"), say("Healthy")],
        "margins": {key: [shown.name, shown.value, shown.fraction] for key, shown in margins.items()},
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
                "muted": shown.key in PLAYED_DOWN,
            }
            for shown in all_lines(result, say)
        ],
    }
    return [
        {
            "kind": "columns",
            "widths": [66, 108],
            "columns": [
                [heading(say("Confusion matrix")), matrix],
                [heading(say("Estimates and intervals")), intervals],
            ],
        },
        {"kind": "note", "text": interval_meaning(result.intervals.level, say)},
        {"kind": "note", "text": accuracy_formula(result, say)},
    ]


def _figures(model: ModelResult, say: Wording, view: View) -> Block:
    scores = say("The line is the threshold ({rule}); the shaded side is called positive.", rule=rule_text(model))
    if view.zoom:
        scores = say.sentences(scores, say("Only part of the range is shown."))
    roc = say("The point is the threshold, with its {level} intervals.", level=level_text(model.intervals.level))
    distribution = Distribution(model.scored, view, say).figure(model)
    if model.band:
        roc = say.sentences(roc, say("The band is pointwise."))
    if model.meeting_goals:
        scores = say.sentences(scores, say("Thresholds in the green area meet all goals."))
    columns = [
        figure_column(say("Score distribution"), distribution, (110, 60), scores),
        figure_column(say("ROC curve"), roc_figure(model, say), (64, 60), roc),
    ]
    return {"kind": "columns", "widths": [110, 64], "columns": columns}


def _notices(notices: Sequence[Notice], say: Wording) -> list[Block]:
    items = [{"text": notice_text(notice, say), "serious": notice.severity is Severity.SERIOUS} for notice in notices]
    return [heading(say("Notices")), {"kind": "notices", "items": items}] if items else []


def _reasons(notices: Sequence[Notice], say: Wording) -> list[Block]:
    reasons = {notice_text(notice, say): notice_reason(notice, say) for notice in notices}
    return [heading(say("Why the notices matter")), {"kind": "terms", "rows": list(reasons.items())}] if reasons else []


def _rows(evaluation: Evaluation, say: Wording) -> list[Block]:
    cohort = evaluation.cohort
    text = say(
        "Rows read: {read}. Used: {used}. Left out: {left_out}.",
        read=cohort.read,
        used=cohort.used,
        left_out=cohort.left_out,
    )
    blocks = [heading(say("Rows left out")), {"kind": "paragraph", "text": text, "leads": True}]
    if cohort.exclusions:
        head = [say("Reason"), say("Rows"), say("Row numbers in the file")]
        blocks.append({"kind": "table", "head": head, "rows": exclusion_rows(cohort, say), "align": "lrl"})
    return blocks
