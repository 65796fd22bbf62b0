"""The report as a list of blocks: which sections it has, and in what order."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from medeval_gui import __version__
from medeval_gui.analyses.catalogue import analyses_of
from medeval_gui.analyses.comparison.analysis import ComparisonAnalysis
from medeval_gui.analyses.comparison.section import curves_column
from medeval_gui.analyses.prevalence.section import prevalence_section
from medeval_gui.analyses.unscored.analysis import unscored_sentences
from medeval_gui.present.blocks import (
    Block,
    Document,
    Fact,
    Facts,
    Heading,
    Masthead,
    NoticeBox,
    OnePage,
    Paragraph,
    References,
    Terms,
    with_pictures_of,
)
from medeval_gui.present.figures.distribution import Views, first_view
from medeval_gui.present.words.cohort import filter_sentence, finding_name, unreviewed_in_use
from medeval_gui.present.words.measures import CELL_NAMES
from medeval_gui.present.words.models import model_name
from medeval_gui.present.words.notices import notice_reason, notice_text
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.problems import Notice
from medeval_gui.report.answer import answer, further_notices, grounds_of
from medeval_gui.report.cohort import cohort_table, describe
from medeval_gui.report.details import conclusion_section, details_section, signatures_section
from medeval_gui.report.findings import left_out_section, overview_section
from medeval_gui.report.first_page import counts_page, masthead, matrix_and_figures, model_page
from medeval_gui.report.flow import flow_diagram
from medeval_gui.report.labelled import wording_for
from medeval_gui.report.methods import methods
from medeval_gui.report.notices import all_notices, notices_for
from medeval_gui.report.preparation import preparation_diagrams, selecting_sentences
from medeval_gui.report.raters import rater_report
from medeval_gui.report.record import (
    exclusion_rows,
    exclusion_table,
    interval_facts,
    public_filters,
    study_facts,
)
from medeval_gui.report.results import results_section
from medeval_gui.report.sections import analysis_sections, without_notices
from medeval_gui.report.stard import stard_section
from medeval_gui.results.result import Result
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.study.overview import Overview
from medeval_gui.study.raters import RaterStudy, Reportable
from medeval_gui.study.report_settings import FigureStyle
from medeval_gui.tables.steps.join import is_prepared

_READABLE = 0.88
"""The least scale of the first page."""


def report(subject: Reportable, say: Wording, made: datetime, views: Views | None = None) -> Document:
    if isinstance(subject, RaterStudy):
        return rater_report(subject, say, made)
    say = wording_for(subject, say)
    program = f"MedEval {__version__}"
    stamp, ending = f"{made:%Y-%m-%d} · {program}", list[Block]()
    if isinstance(subject, Result):
        title, notices = say("Diagnostic performance from a 2 × 2 table"), [(each, "") for each in subject.notices]
        blocks = [counts_page(subject, Masthead(title, stamp), say), *prevalence_section(subject, say)]
        facts: list[Fact] = [(say(name), f"{getattr(subject.counts, cell):,}") for cell, name in CELL_NAMES.items()]
        facts += interval_facts(subject, say)
    else:
        several, settings, first = subject.question.has_several, subject.study.report, subject.findings[0]
        names = say.join(model_name(model, say, max(70 // len(first.models), 20)) for model in first.models)
        names = say("{count} findings", count=len(subject.findings)) if several else names
        title = settings.details.title or say("Diagnostic performance of {score}", score=names)
        blocks = (_findings if several else _one_finding)(subject, title, stamp, say, views or {})
        explained = subject.findings if settings.prints("reasons") else ()
        notices = [
            (notice, finding_name(each, say) if several else "") for each in explained for notice in _explained(each)
        ]
        facts = [*study_facts(subject, say, in_brief=True), *interval_facts(subject, say)]
        ending += stard_section(subject.study, say) if settings.prints("stard") else []
        ending += signatures_section(say) if settings.prints("signatures") else []
    texts, sources = methods(subject, say)
    facts += [(say("Program"), program), (say("Date"), made.isoformat(" ", "minutes"))]
    closing = [
        *_reasons(notices, say),
        Heading(say("Methods")),
        *map(Paragraph, texts),
        References(sources),
        Heading(say("To repeat this evaluation")),
        Facts(facts),
        *ending,
    ]
    figures = FigureStyle() if isinstance(subject, Result) else subject.study.report.figures
    return Document(title, stamp, say.language, blocks + _of_the_whole(closing), figures)


def _findings(overview: Overview, title: str, stamp: str, say: Wording, views: Views) -> list[Block]:
    first, details = overview.findings[0], overview.study.report.details
    kept = say.sentences(*selecting_sentences(first.table, None, say), filter_sentence(public_filters(first, say), say))
    opening: list[Block] = [masthead(first, title, stamp, say), *([Paragraph(kept)] if kept else [])]
    blocks: list[Block] = [OnePage([*opening, *overview_section(overview, say), *conclusion_section(details, say)])]
    for each in overview.findings:
        heading = masthead(each, finding_name(each, say, 60), stamp, say)
        own = _results(each, heading, [], _cases(each, say, left_out=False), say, views)
        blocks += with_pictures_of(finding_name(each, say, 30), own + _model_pages(each, stamp, say, views))
    shared = [*details_section(details, say), *_preparation(first, say), *left_out_section(overview, say)]
    unscored = [
        (f"{finding_name(each, say, 30)} · {model_name(model, say, 30)}", sentences)
        for each in overview.findings
        for model in each.models
        if (sentences := unscored_sentences(model, say))
    ]
    return blocks + _of_the_whole(
        shared + ([Heading(say("Cases without a score")), Facts(unscored)] if unscored else [])
    )


def _of_the_whole(blocks: Sequence[Block]) -> list[Block]:
    return [replace(block, is_of_the_whole=True) if isinstance(block, Heading) else block for block in blocks]


def _one_finding(overview: Overview, title: str, stamp: str, say: Wording, views: Views) -> list[Block]:
    (evaluation,), details = overview.findings, overview.study.report.details
    cases = [*details_section(details, say), *_preparation(evaluation, say), *_cases(evaluation, say, left_out=True)]
    heading, conclusion = masthead(evaluation, title, stamp, say), conclusion_section(details, say)
    return _results(evaluation, heading, conclusion, cases, say, views) + _model_pages(evaluation, stamp, say, views)


def _results(
    evaluation: Evaluation, title: Block, conclusion: list[Block], cases: list[Block], say: Wording, views: Views
) -> list[Block]:
    """Return a finding's answer on one page, with the matrix and curves of a single model, and then its sections."""
    found, (model, *others) = answer(evaluation, grounds_of(evaluation), say), evaluation.models
    page, results = [title, *found.blocks, *conclusion], results_section(evaluation, say)
    sections = without_notices(found.said, analysis_sections(evaluation, say, views))
    printed = {text for block in sections if isinstance(block, NoticeBox) for text, _ in block.items}
    further = further_notices([each for each in found.further if each.text not in printed], say)
    if others:
        results += (
            [] if evaluation.study.report.prints(ComparisonAnalysis.NAME) else curves_column(evaluation.models, say)
        )
    else:
        page += matrix_and_figures(model, say, views.get(model.scored) or first_view(model.scored))
        if evaluation.question.has_several:  # each finding keeps to one page
            return [OnePage([*page, *results, *further]), *cases, *sections]
    return [OnePage(page, _READABLE), *cases, *results, *sections, *further]


def _model_pages(evaluation: Evaluation, stamp: str, say: Wording, views: Views) -> list[Block]:
    """Return each of several models on a page that stands alone, with the figures that are its own."""
    settings, blocks = evaluation.study.report, list[Block]()
    for index, model in enumerate(
        evaluation.models if len(evaluation.models) > 1 and settings.prints("models") else ()
    ):
        title = say("Diagnostic performance of {score}", score=model_name(model, say, 70))
        if evaluation.question.has_several:
            title = say.named(finding_name(evaluation, say, 60), model_name(model, say, 50))
        view = views.get(model.scored) or first_view(model.scored)
        own: list[Block] = [model_page(evaluation, model, masthead(evaluation, title, stamp, say), say, view)]
        for analysis in analyses_of(evaluation, index, views):
            own += analysis.own_pages(say) if settings.prints(analysis.NAME) else []
        blocks += with_pictures_of(model_name(model, say), own)
    return blocks


def _explained(evaluation: Evaluation) -> list[Notice]:
    """Return the finding's notices, those of its models' own pages first."""
    own = [notice for model in evaluation.models for notice in notices_for(evaluation, model)]
    return [*own, *(notice for notice, _ in all_notices(evaluation))]


def _reasons(notices: Sequence[tuple[Notice, str]], say: Wording) -> list[Block]:
    """Return the reason for each kind of notice under one example of it, with the name of its finding if it has one."""
    reasons: dict[str, tuple[str, str]] = {}
    for notice, name in notices:
        text = notice_text(notice, say)
        example = say.named(name, text) if name else text
        reasons.setdefault(notice.code, (example, notice_reason(notice, say)))
    return [Heading(say("Why the notices matter")), Terms(list(reasons.values()))] if reasons else []


def _preparation(evaluation: Evaluation, say: Wording) -> list[Block]:
    """Return the diagram of the steps. It goes with that of the cases, which several findings leave out at first."""
    is_printed = evaluation.question.has_several or evaluation.study.report.prints("flow")
    diagrams = preparation_diagrams(evaluation.table, say) if is_printed else []
    return [Heading(say("Preparation of the table")), *diagrams] if diagrams else []


def _cases(evaluation: Evaluation, say: Wording, *, left_out: bool) -> list[Block]:
    cohort, settings = evaluation.cohort, evaluation.study.report
    blocks = [Heading(say("Flow of cases")), flow_diagram(evaluation, say)] if settings.prints("flow") else []
    if left_out:
        tally = {"read": cohort.read, "used": cohort.used, "left_out": cohort.left_out}
        text = say("Rows read: {read}. Used: {used}. Left out: {left_out}.", **tally)
        if is_prepared(evaluation.table):
            text = say("Rows after the steps: {read}. Used: {used}. Left out: {left_out}.", **tally)
        if unreviewed := unreviewed_in_use(cohort):
            kept = later("Of those, {count} lack only a truth, and still count towards the weights.")
            text = say.sentences(text, say(kept, count=unreviewed))
        blocks += [Heading(say("Rows left out")), Paragraph(text, leads=True)]
        blocks += exclusion_table(exclusion_rows(evaluation, say), say)
    if settings.prints("cohort"):
        blocks += [Heading(say("The cohort")), *cohort_table(describe(evaluation, say), say)]
    return blocks
