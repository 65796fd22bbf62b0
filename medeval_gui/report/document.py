"""The report as a list of blocks: which sections it has, and in what order."""

from collections.abc import Sequence
from datetime import datetime

from medeval_gui import __version__
from medeval_gui.analyses.catalogue import analyses_of
from medeval_gui.analyses.change.section import falls_box
from medeval_gui.analyses.comparison.analysis import ComparisonAnalysis
from medeval_gui.analyses.prevalence.section import prevalence_section
from medeval_gui.analyses.unscored.analysis import unscored_sentences
from medeval_gui.present.blocks import (
    Block,
    Document,
    Fact,
    Facts,
    Heading,
    Masthead,
    OnePage,
    Paragraph,
    References,
    Terms,
    notice_box,
    with_pictures_of,
)
from medeval_gui.present.figures.distribution import Views, first_view
from medeval_gui.present.words.cohort import cases_sentence, filter_sentence
from medeval_gui.present.words.measures import CELL_NAMES
from medeval_gui.present.words.notices import notice_reason, notice_text
from medeval_gui.present.words.wording import Wording, shorten
from medeval_gui.problems import Notice
from medeval_gui.report.cohort import cohort_table, describe
from medeval_gui.report.details import details_section, signatures_section
from medeval_gui.report.findings import left_out_section, overview_section
from medeval_gui.report.first_page import counts_page, masthead, model_page
from medeval_gui.report.flow import flow_diagram
from medeval_gui.report.methods import methods
from medeval_gui.report.notices import all_notices, notices_for
from medeval_gui.report.preparation import preparation_diagrams, selecting_sentences
from medeval_gui.report.record import (
    exclusion_rows,
    exclusion_table,
    interval_facts,
    public_filters,
    selection_sentences,
    study_facts,
)
from medeval_gui.report.sections import section_of
from medeval_gui.report.stard import stard_section
from medeval_gui.results.result import Result
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.study.overview import Overview, Subject
from medeval_gui.tables.steps.join import is_prepared

_OF_ANY_MODEL = (
    "verification_depends_on_call",
    "filter_on_score",
    "truth_uses_score",
    "unscored_left_out",
    "errors_left_out",
    "calls_from_cut",
    "scale_differs_by_file",
    "auc_below_half",
    "threshold_from_data",
)


def report(subject: Subject, say: Wording, made: datetime, views: Views | None = None) -> Document:
    say = say.about(subject.context)
    program = f"MedEval {__version__}"
    stamp, ending = f"{made:%Y-%m-%d} · {program}", list[Block]()
    if isinstance(subject, Result):
        title, notices = say("Diagnostic performance from a 2 × 2 table"), [(each, "") for each in subject.notices]
        blocks = [counts_page(subject, Masthead(title, stamp), say), *prevalence_section(subject, say)]
        facts: list[Fact] = [(say(name), f"{getattr(subject.counts, cell):,}") for cell, name in CELL_NAMES.items()]
        facts += interval_facts(subject, say)
    else:
        several, settings, first = subject.question.has_several, subject.study.report, subject.findings[0]
        names = say.join(shorten(model.scored.name, max(70 // len(first.models), 20)) for model in first.models)
        names = say("{count} findings", count=len(subject.findings)) if several else names
        title = settings.details.title or say("Diagnostic performance of {score}", score=names)
        blocks = (_findings if several else _one_finding)(subject, title, stamp, say, views or {})
        notices = [(notice, each.name if several else "") for each in subject.findings for notice in _explained(each)]
        facts = [*study_facts(subject, say), *interval_facts(subject, say)]
        ending += stard_section(subject.study, say) if settings.prints("stard") else []
        ending += signatures_section(say) if settings.prints("signatures") else []
    texts, sources = methods(subject, say)
    facts += [(say("Program"), program), (say("Date"), made.isoformat(" ", "minutes"))]
    blocks += [
        *_reasons(notices, say),
        Heading(say("Methods")),
        *map(Paragraph, texts),
        References(sources),
        Heading(say("To repeat this evaluation")),
        Facts(facts),
        *ending,
    ]
    return Document(title, stamp, say.language, blocks)


def _findings(overview: Overview, title: str, stamp: str, say: Wording, views: Views) -> list[Block]:
    first = overview.findings[0]
    kept = say.sentences(*selecting_sentences(first.table, None, say), filter_sentence(public_filters(first, say), say))
    opening: list[Block] = [masthead(first, title, stamp, say), *([Paragraph(kept)] if kept else [])]
    blocks: list[Block] = [OnePage([*opening, *overview_section(overview, say)])]
    for each in overview.findings:
        name = shorten(each.name, 60)
        titles = [say.named(name, shorten(model.scored.name, 50)) for model in each.models]
        own = _results(each, [name, *titles], _cases(each, say, left_out=False), stamp, say, views)
        blocks += with_pictures_of(shorten(each.name, 30), own)
    blocks += [*details_section(first.study.report.details, say), *_preparation(first, say)]
    blocks += left_out_section(overview, say)
    unscored = [
        (f"{shorten(each.name, 30)} · {shorten(model.scored.name, 30)}", sentences)
        for each in overview.findings
        for model in each.models
        if (sentences := unscored_sentences(model, say))
    ]
    return blocks + ([Heading(say("Cases without a score")), Facts(unscored)] if unscored else [])


def _one_finding(overview: Overview, title: str, stamp: str, say: Wording, views: Views) -> list[Block]:
    (evaluation,), details = overview.findings, overview.study.report.details
    names = (shorten(model.scored.name, 70) for model in evaluation.models)
    titles = [say("Diagnostic performance of {score}", score=name) for name in names]
    if details.title and not (len(titles) > 1 and overview.study.report.prints(ComparisonAnalysis.NAME)):
        titles[0] = details.title
    cases = [*details_section(details, say), *_preparation(evaluation, say), *_cases(evaluation, say, left_out=True)]
    return _results(evaluation, [title, *titles], cases, stamp, say, views)


def _results(
    evaluation: Evaluation, titles: Sequence[str], cases: list[Block], stamp: str, say: Wording, views: Views
) -> list[Block]:
    """Return a finding's pages. `titles` are those of the comparison, which opens them if any, and of each model."""
    settings, several = evaluation.study.report, len(evaluation.models) > 1
    blocks: list[Block] = []
    if several and settings.prints(ComparisonAnalysis.NAME):
        blocks.append(_comparison_page(evaluation, masthead(evaluation, titles[0], stamp, say), say))
    for index, model in enumerate(evaluation.models):
        page_title = masthead(evaluation, titles[index + 1], stamp, say)
        if blocks:
            blocks, cases = blocks + cases, []
        view = views.get(model.scored) or first_view(model.scored)
        # Where no comparison opens the report, the other models' falls stand here.
        opening = [page_title, *([] if blocks else falls_box([evaluation], say, besides=model))]
        own: list[Block] = [model_page(evaluation, model, opening, say, view)]
        for analysis in analyses_of(evaluation, index, views):
            own += section_of(analysis, say) if settings.prints(analysis.NAME) else []
        if several:
            own = with_pictures_of(shorten(model.scored.name, 40), own)
        blocks, cases = [*blocks, own[0], *cases, *own[1:]], []
    return blocks


def _comparison_page(evaluation: Evaluation, title: Block, say: Wording) -> Block:
    _, diseased, healthy = describe(evaluation, say).cases
    cases = cases_sentence(diseased, healthy, say)
    section = ComparisonAnalysis(evaluation).section(say)
    opening = [
        title,
        *falls_box([evaluation], say),
        Paragraph(say.sentences(cases, selection_sentences(evaluation, say))),
    ]
    return OnePage([*opening, *section, *notice_box(_for_all(evaluation), say)])


def _for_all(evaluation: Evaluation) -> list[Notice]:
    """Return those about the data, and those of any model that bear on the comparison."""
    own = {notice.code: notice for model in evaluation.models for notice in model.notices}
    return [*evaluation.notices, *(own[code] for code in _OF_ANY_MODEL if code in own)]


def _explained(evaluation: Evaluation) -> list[Notice]:
    """Return the finding's notices, those of its models' own pages first."""
    own = [notice for model in evaluation.models for notice in notices_for(evaluation, model)]
    return [*own, *(notice for notice, _ in all_notices(evaluation))]


def _reasons(notices: Sequence[tuple[Notice, str]], say: Wording) -> list[Block]:
    """Return the reason for each kind of notice under one example of it, with the name of its finding if it has one."""
    reasons: dict[str, tuple[str, str]] = {}
    for notice, name in notices:
        text = notice_text(notice, say)
        example = say.named(shorten(name, 40), text) if name else text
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
        blocks += [Heading(say("Rows left out")), Paragraph(text, leads=True)]
        blocks += exclusion_table(exclusion_rows(evaluation, say), say)
    if settings.prints("cohort"):
        blocks += [Heading(say("The cohort")), *cohort_table(describe(evaluation, say), say)]
    return blocks
