"""The report of a reader study: the answer on one page, then the readers, the methods and the record."""

from datetime import datetime

from medeval_gui import __version__
from medeval_gui.analyses.readers.figures import design_picture, roc_figure, roc_name
from medeval_gui.analyses.readers.further_sections import group_blocks, influence_blocks, plan_blocks, time_blocks
from medeval_gui.analyses.readers.notices import reader_notices
from medeval_gui.analyses.readers.plan import plan_or_obstacle
from medeval_gui.analyses.readers.result import ReaderResult
from medeval_gui.analyses.readers.section import (
    answer_blocks,
    differences_table,
    forest_blocks,
    lesser_notices,
    means_table,
    readers_table,
    roc_caption,
)
from medeval_gui.analyses.readers.sentences import (
    design_sentences,
    threshold_sentences,
)
from medeval_gui.present.blocks import (
    Block,
    Document,
    Heading,
    Note,
    OnePage,
    Paragraph,
    Picture,
    SideBySide,
)
from medeval_gui.present.words.cohort import filter_sentence
from medeval_gui.present.words.wording import Wording
from medeval_gui.report.closing import reasons_section
from medeval_gui.report.details import conclusion_section, details_section, signatures_section
from medeval_gui.report.first_page import study_masthead
from medeval_gui.report.preparation import selecting_sentences
from medeval_gui.report.readers_record import methods_section, record_section
from medeval_gui.report.record import study_filters
from medeval_gui.report.summary import as_lines
from medeval_gui.study.report_settings import ReportKind

_PAIRS_ON_PAGE_ONE = 3


def readers_report(result: ReaderResult, say: Wording, made: datetime) -> Document:
    settings, notices = result.study.report, reader_notices(result)
    say, details, stamp = say.labelling(settings), settings.details, f"{made:%Y-%m-%d} · MedEval {__version__}"
    title, is_full = details.title or say("Reader study"), settings.kind is ReportKind.FULL
    differences, are_few = differences_table(result, say), len(result.comparisons) <= _PAIRS_ON_PAGE_ONE
    roc: list[Block] = [
        Heading(roc_name(result, say)),
        Picture(roc_name(result, say), roc_figure(result, say), (78, 72)),
        Note(roc_caption(result, say)),
    ]
    first = [
        study_masthead(result.study.plain, title, stamp, say),
        Heading(say("The answer")),
        *answer_blocks(result, say),
        means_table(result, say),
        *(differences if are_few else ()),
        SideBySide([78, 97], [roc, [*_cases_and_calls(result, say), *lesser_notices(result, say)]]),
        *conclusion_section(details, say),
    ]
    blocks = [
        OnePage(first),
        *([] if are_few or not differences else [Heading(say("Differences between the arms")), *differences]),
        Heading(say("Who read what")),
        design_picture(result, say),
        *forest_blocks(result, say),
        readers_table(result, say),
        *_further(result, say, by_reader=is_full),
        *details_section(details, say),
    ]
    blocks += reasons_section(notices, say) if is_full else []
    blocks += [*methods_section(result, say), *record_section(result, say, made), *signatures_section(say)]
    return Document(title, stamp, say.language, blocks, settings.figures)


def readers_summary(result: ReaderResult, say: Wording) -> str:
    """Return what the command line prints."""
    say = say.labelling(result.study.report)
    blocks = [
        *answer_blocks(result, say),
        means_table(result, say),
        *differences_table(result, say),
        *_cases_and_calls(result, say),
        *lesser_notices(result, say),
        Heading(say("Each reader")),
        readers_table(result, say),
        *_further(result, say, by_reader=False),
    ]
    return "\n".join(as_lines(blocks)) + "\n"


def _cases_and_calls(result: ReaderResult, say: Wording) -> list[Block]:
    study = result.study.plain
    steps = selecting_sentences(study.table, result.ranked.reads.classes.column, say)
    design = say.sentences(design_sentences(result, say), *steps, filter_sentence(study_filters(study, say), say))
    return [Heading(say("The study")), Paragraph(design), Paragraph(threshold_sentences(result, say))]


def _further(result: ReaderResult, say: Wording, *, by_reader: bool) -> list[Block]:
    blocks = [
        *influence_blocks(result, say, by_reader=by_reader),
        *group_blocks(result, say),
        *time_blocks(result, say),
    ]
    plan = result.question.plan
    return [*blocks, *plan_blocks(result, plan_or_obstacle(result, plan), say)] if plan else blocks
