"""The readable summary that the command line prints."""

import unicodedata
from collections.abc import Sequence

from medeval_gui.analysis.result import ModelResult, Result
from medeval_gui.present.measures import CELL_NAMES, all_lines, interval_meaning
from medeval_gui.present.notices import notice_text
from medeval_gui.present.prevalence import prevalence_sentences
from medeval_gui.present.sentences import (
    REASONS,
    filter_sentence,
    join_text,
    patient_sentence,
    rows_text,
    threshold_sentences,
    truth_sentence,
)
from medeval_gui.present.threshold_account import goal_sentences, search_sentences, unscored_sentences
from medeval_gui.present.wording import Wording
from medeval_gui.problems import Notice
from medeval_gui.study.evaluation import Evaluation


def summary(subject: Evaluation | Result, say: Wording) -> str:
    say = say.about(subject.context if isinstance(subject, Result) else subject.choices.context)
    if isinstance(subject, Result):
        return "\n".join(_result_lines(subject, subject.notices, say)) + "\n"
    cohort = subject.cohort
    lines = [f"{subject.table.source.name}: {rows_text(cohort, say)}"]
    lines += [f"  {say(REASONS[exclusion.reason])}: {exclusion.count:,}" for exclusion in cohort.exclusions]
    lines += [f"+ {joined.source.name}: {join_text(joined, say)}" for joined in subject.table.joins]
    lines.append(say.sentences(filter_sentence(subject.choices.filters, say), truth_sentence(cohort, say)))
    for model in subject.models:
        lines += ["", say.sentences(patient_sentence(subject, model, say), threshold_sentences(model, say)), ""]
        lines += _result_lines(model, subject.notices_for(model), say)
    return "\n".join(lines) + "\n"


def _result_lines(result: Result, notices: Sequence[Notice], say: Wording) -> list[str]:
    cells = [f"{say(name)} {getattr(result.counts, cell):,}" for cell, name in CELL_NAMES.items()]
    further = [*prevalence_sentences(result, say), *goal_sentences(result, say)]
    if isinstance(result, ModelResult):
        further += [*search_sentences(result, say), *unscored_sentences(result, say)]
    return [
        *_aligned([(say("Diseased"), *cells[:2]), (say("Healthy"), *cells[2:])]),
        "",
        *_aligned([(line.name, line.reading, line.fraction) for line in all_lines(result, say)]),
        "",
        *further,
        interval_meaning(result.intervals.level, say),
        *(f"! {notice_text(notice, say)}" for notice in notices),
    ]


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return [
        "".join(cell + " " * (width + 3 - _width(cell)) for cell, width in zip(row, widths, strict=True)).rstrip()
        for row in rows
    ]


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)
