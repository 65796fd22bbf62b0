"""The short report of a study of raters alone."""

from datetime import datetime

from medeval_gui import __version__
from medeval_gui.analyses.agreement.section import panel_blocks, panel_facts, panel_name, panel_notices
from medeval_gui.present.blocks import (
    Block,
    Document,
    Fact,
    Facts,
    Heading,
    Paragraph,
    References,
    TextTable,
    notice_box,
)
from medeval_gui.present.words.cohort import REASONS, filter_sentence
from medeval_gui.present.words.numbers import level_text
from medeval_gui.present.words.raters import RATER_METHODS, rater_methods
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Notice
from medeval_gui.report.details import conclusion_section, details_section
from medeval_gui.report.first_page import study_masthead
from medeval_gui.report.preparation import preparation_paragraph, selecting_sentences
from medeval_gui.report.record import recipe_facts, study_filters
from medeval_gui.study.raters import RaterStudy

_ROWS_NAMED = 40


def rater_report(rated: RaterStudy, say: Wording, made: datetime) -> Document:
    study, program = rated.study, f"MedEval {__version__}"
    say, details = say.labelling(study.report), study.report.details
    title, stamp = details.title or panel_name(rated.compared.panel, say), f"{made:%Y-%m-%d} · {program}"
    texts, sources = _methods(rated, say)
    facts = [*rater_facts(rated, say), (say("Program"), program), (say("Date"), made.isoformat(" ", "minutes"))]
    blocks = [
        study_masthead(study, title, stamp, say),
        *rater_results(rated, say),
        *details_section(details, say),
        Heading(say("Methods")),
        *map(Paragraph, texts),
        References(sources),
        Heading(say("To repeat this evaluation")),
        Facts(facts),
    ]
    return Document(title, stamp, say.language, blocks, study.report.figures)


def rater_results(rated: RaterStudy, say: Wording) -> list[Block]:
    """Return what the report and the summary share: the measures, the disagreements and the rows left out."""
    study, compared = rated.study, rated.compared
    steps = selecting_sentences(study.table, None, say)
    kept = say.sentences(*steps, filter_sentence(study_filters(study, say), say))
    left_out = [[say(REASONS[part.reason]), f"{part.count:,}"] for part in compared.cases.exclusions]
    tally: list[Block] = [Heading(say("Rows left out")), TextTable([say("Reason"), say("Rows")], left_out, "Lr")]
    return [
        *notice_box(compared.table_notices, say),
        *([Paragraph(kept)] if kept else []),
        *panel_blocks(rated, say),
        *conclusion_section(study.report.details, say),
        *_disagreements(rated, say),
        *(tally if left_out else []),
    ]


def _disagreements(rated: RaterStudy, say: Wording) -> list[Block]:
    """Return the first rows on which the raters disagree, by their numbers, since ids stay out of a report."""
    table, rows = rated.study.table, rated.disagreements().rows
    if not len(rows) or table.ledger.has_a_file_for_each_case:
        return []
    numbers = say.join(map(table.row_name, rows[: _ROWS_NAMED + 1].tolist()), _ROWS_NAMED)
    return [Heading(say("Disagreements")), Paragraph(say.named(say("Row numbers in the file"), numbers))]


def rater_study_notices(rated: RaterStudy) -> list[Notice]:
    """Return them all, the most serious first."""
    return sorted((*rated.compared.table_notices, *panel_notices(rated.compared)), key=lambda notice: notice.severity)


def rater_facts(rated: RaterStudy, say: Wording) -> list[Fact]:
    level = say("Confidence level"), level_text(rated.compared.agreement.level)
    return [*recipe_facts(rated.study, say), *panel_facts(rated.compared, say), level]


def _methods(rated: RaterStudy, say: Wording) -> tuple[list[str], list[str]]:
    """Return the paragraphs, and the sources that they cite by number."""
    agreement = rated.compared.agreement
    used = set(rater_methods(agreement))
    stated = [method for key, method in RATER_METHODS.items() if key in used]
    cited = [method.source for method in stated if method.source]
    sentences = [
        *(say(each.sentence, source=f"[{cited.index(each.source) + 1}]" if each.source else "") for each in stated),
        say("All intervals are two-sided {level} confidence intervals.", level=level_text(agreement.level)),
        say("They assume that patients are independent.")
        if agreement.patients
        else say("They assume that the cases are independent."),
        say("The analysis was made with MedEval {version}.", version=__version__),
    ]
    return list(filter(None, (preparation_paragraph(rated.study.table, say), say.sentences(*sentences)))), cited
