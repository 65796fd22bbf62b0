"""The report's sections after a model's first page. Each appears only where it has something to say."""

from typing import Any

from medeval_gui.analysis.result import ModelResult, Result
from medeval_gui.present.figure import Figure
from medeval_gui.present.numbers import level_text
from medeval_gui.present.prevalence import prevalence_figure, prevalence_sentences, thousand_figure
from medeval_gui.present.score_axis import Scale
from medeval_gui.present.threshold_account import meeting_sentence, search_sentences, unscored_sentences
from medeval_gui.present.threshold_table import headings, row_texts, spread_cuts, threshold_figure
from medeval_gui.present.wording import Wording

Block = dict[str, Any]
_TABLE_ROWS = 11


def heading(text: str) -> Block:
    return {"kind": "heading", "text": text}


def figure_column(title: str, figure: Figure, size: tuple[int, int], caption: str) -> list[Block]:
    return [heading(title), {"kind": "figure", "figure": figure, "size": size}, {"kind": "note", "text": caption}]


def threshold_section(model: ModelResult, scale: Scale, title: str, say: Wording) -> list[Block]:
    if len(model.scored.ranking.values) < 3 or model.scored.discrimination is None:
        return []
    now = model.scored.ranking.cut(model.threshold.value, model.scored.rule)
    cuts, head = spread_cuts(model, _TABLE_ROWS), headings(model, say)
    rows = [[*row_texts(model, cut, say), "◀" * (cut == now)] for cut in cuts]
    sentences = [*search_sentences(model, say), meeting_sentence(model, say)]
    return [
        heading(title),
        {"kind": "paragraph", "text": say.sentences(*sentences)},
        {"kind": "figure", "figure": threshold_figure(model, scale, say), "size": (180, 52)},
        {"kind": "table", "head": [*head, ""], "rows": rows, "align": "l" + "r" * (len(head) - 1) + "l"},
        {"kind": "note", "text": say("The marked row has the counts of the threshold in use.")},
    ]


def unscored_section(model: ModelResult, say: Wording) -> list[Block]:
    sentences = unscored_sentences(model, say)
    return [heading(say("Cases without a score")), {"kind": "list", "items": sentences}] if sentences else []


def prevalence_section(result: Result, say: Wording) -> list[Block]:
    prevalence = result.context.prevalence
    if prevalence is None or result.counts.missing_class:
        return []
    bands = say("The bands are {level} intervals.", level=level_text(result.intervals.level))
    people = say(
        "Expected at a prevalence of {prevalence}, rounded to whole people.", prevalence=level_text(prevalence)
    )
    columns = [
        figure_column(say("Predictive values at each prevalence"), prevalence_figure(result, say), (84, 52), bands),
        figure_column(say("Of 1,000 patients"), thousand_figure(result, say), (90, 52), people),
    ]
    note = say("This assumes that sensitivity and specificity are the same in those patients as in these.")
    return [
        {"kind": "columns", "widths": [84, 90], "columns": columns},
        {"kind": "paragraph", "text": say.sentences(*prevalence_sentences(result, say), note)},
    ]
