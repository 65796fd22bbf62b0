"""The report of a study of several classes: the answer on one page, then each class, the methods and the record."""

from datetime import datetime

from medeval_gui import __version__
from medeval_gui.analyses.classes.matrix import matrix_caption, matrix_pictures
from medeval_gui.analyses.classes.notices import class_notices
from medeval_gui.analyses.classes.result import ClassResult
from medeval_gui.analyses.classes.section import (
    MOST_COLUMNS,
    answer_blocks,
    change_blocks,
    class_blocks,
    comparison_blocks,
    decision_blocks,
    lesser_notices,
    measure_blocks,
    shares_table,
    subgroup_blocks,
)
from medeval_gui.analyses.classes.sentences import cases_sentences, model_paragraphs
from medeval_gui.analyses.classes.words import MEANINGS, OVER_ALL, key_name, model_name
from medeval_gui.present.blocks import Block, Document, Heading, Note, OnePage, Paragraph, Terms
from medeval_gui.present.words.cohort import filter_sentence
from medeval_gui.present.words.wording import Wording
from medeval_gui.report.classes_record import methods_section, record_section
from medeval_gui.report.closing import reasons_section
from medeval_gui.report.details import conclusion_section, details_section, signatures_section
from medeval_gui.report.first_page import study_masthead
from medeval_gui.report.preparation import selecting_sentences
from medeval_gui.report.record import study_filters
from medeval_gui.report.summary import as_lines
from medeval_gui.study.report_settings import ReportKind

_CLASSES_ON_PAGE_ONE = 10


def classes_report(result: ClassResult, say: Wording, made: datetime) -> Document:
    settings, models = result.study.report, range(len(result.models))
    say, details, stamp = say.labelling(settings), settings.details, f"{made:%Y-%m-%d} · MedEval {__version__}"
    title = details.title or (say("Evaluation of grading") if result.scale.is_ordered else say("Evaluation of classes"))
    is_small = len(models) == 1 and len(result.scale.classes) <= _CLASSES_ON_PAGE_ONE
    first = [
        study_masthead(result.study.plain, title, stamp, say),
        Heading(say("The answer")),
        *answer_blocks(result, say),
        _the_study(result, say),
        *(_matrix(result, 0, say) if is_small else ()),
        *measure_blocks(result, say),
        *lesser_notices(result, say),
        *conclusion_section(details, say),
    ]
    blocks: list[Block] = [OnePage(first), *_differences(result, say)]
    for model in models:
        blocks += () if is_small else _matrix(result, model, say)
        if len(result.scale.classes) <= MOST_COLUMNS:
            blocks += [Heading(say("Cases, and shares of each row")), shares_table(result, model, say)]
        blocks += class_blocks(result, model, say)
    blocks += [*decision_blocks(result, say), *subgroup_blocks(result, say), *details_section(details, say)]
    if settings.kind is ReportKind.FULL:
        keys = (key for key in OVER_ALL if any(key in own.measures for own in result.models))
        blocks += [
            Heading(say("What the measures mean")),
            Terms([(key_name(result, key, say), say(MEANINGS[key])) for key in keys]),
        ]
        blocks += reasons_section(class_notices(result), say)
    blocks += [*methods_section(result, say), *record_section(result, say, made), *signatures_section(say)]
    return Document(title, stamp, say.language, blocks, settings.figures)


def classes_summary(result: ClassResult, say: Wording) -> str:
    """Return what the command line prints."""
    say = say.labelling(result.study.report)
    blocks = [*answer_blocks(result, say), _the_study(result, say), *measure_blocks(result, say)]
    blocks += [*lesser_notices(result, say), *_differences(result, say)]
    for model in range(len(result.models)):
        blocks += [*_heading(result, model, say), shares_table(result, model, say, with_shares=False)]
        blocks += class_blocks(result, model, say)
    return "\n".join(as_lines([*blocks, *decision_blocks(result, say), *subgroup_blocks(result, say)])) + "\n"


def _the_study(result: ClassResult, say: Wording) -> Block:
    study = result.study.plain
    steps = selecting_sentences(study.table, study.table.find(str(result.question.roles.truth)), say)
    return Paragraph(
        say.sentences(cases_sentences(result, say), *steps, filter_sentence(study_filters(study, say), say))
    )


def _differences(result: ClassResult, say: Wording) -> list[Block]:
    return [*change_blocks(result, say, with_verdict=False), *comparison_blocks(result, say, with_verdict=False)]


def _heading(result: ClassResult, model: int, say: Wording) -> list[Block]:
    """Return that of a model's matrix and, where page one had no room for it, what the model does."""
    if len(result.models) == 1:
        return [Heading(say("Confusion matrix"))]
    title = say.bracketed(say("Confusion matrix"), model_name(result, model, say))
    return [Heading(title), *map(Paragraph, model_paragraphs(result, model, say))]


def _matrix(result: ClassResult, model: int, say: Wording) -> list[Block]:
    return [*_heading(result, model, say), *matrix_pictures(result, model, say), Note(matrix_caption(result, say))]
