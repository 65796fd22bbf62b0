"""All tables of a result with their numbers unrounded, for a workbook."""

from medeval_gui.analyses.accuracy.analysis import result_rows
from medeval_gui.analyses.agreement.section import panel_rows
from medeval_gui.analyses.catalogue import analyses_of
from medeval_gui.present.blocks import Fact
from medeval_gui.present.json_values import finite
from medeval_gui.present.sheet_rows import Cell, Row, SheetRows, estimate_cells
from medeval_gui.present.words.cohort import REASONS
from medeval_gui.present.words.notices import notice_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.report.cohort import describe
from medeval_gui.report.notices import notice_lines
from medeval_gui.report.raters import rater_facts, rater_study_notices
from medeval_gui.report.record import interval_facts, study_facts
from medeval_gui.results.result import Result
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.study.mean_auc import mean_aucs
from medeval_gui.study.overview import Overview
from medeval_gui.study.raters import RaterStudy, Reportable


def sheets(subject: Reportable, say: Wording) -> dict[str, list[list[Cell]]]:
    """Return the sheets by name, each with its headings as the first row."""
    return as_sheets(_rows(subject, say))


def as_sheets(named_rows: SheetRows) -> dict[str, list[list[Cell]]]:
    """Return the rows by their sheets, each under all the headings that any of its rows has."""
    found: dict[str, list[Row]] = {}
    for name, row in named_rows:
        found.setdefault(name, []).append(row)
    tables: dict[str, list[list[Cell]]] = {}
    for name, rows in found.items():
        head = list(dict.fromkeys(key for row in rows for key in row))
        tables[name] = [list(head), *([row.get(key) for key in head] for row in rows)]
    return tables


def _rows(subject: Reportable, say: Wording) -> SheetRows:
    if isinstance(subject, RaterStudy):
        return _raters(subject, say)
    say = say.about(subject.context)
    return _four_counts(subject, say) if isinstance(subject, Result) else _findings(subject, say)


def _raters(rated: RaterStudy, say: Wording) -> SheetRows:
    yield from panel_rows(rated.compared, say)
    for part in rated.compared.cases.exclusions:
        yield say("Rows left out"), {say("Reason"): say(REASONS[part.reason]), say("Rows"): part.count}
    for notice in rater_study_notices(rated):
        yield say("Notices"), {say("Notices"): notice_text(notice, say)}
    yield from choice_rows(rater_facts(rated, say), say)


def _findings(overview: Overview, say: Wording) -> SheetRows:
    for evaluation in overview.findings:
        whose: Row = {say("Finding"): evaluation.name} if overview.question.has_several else {}
        yield from ((name, whose | row) for name, row in _evaluation(evaluation, say))
    for mean in mean_aucs(overview):
        cells = estimate_cells(say("Mean AUC"), mean.estimate, overview.intervals.level, say)
        yield say("Mean AUC"), {say("Model"): mean.model, say("Findings"): len(mean.findings), **cells}
    yield from choice_rows([*study_facts(overview, say), *interval_facts(overview, say)], say)


def choice_rows(facts: list[Fact], say: Wording) -> SheetRows:
    for name, value in facts:
        text = value if isinstance(value, str) else "; ".join(value)
        yield say("Choices"), {say("Subject"): name, say("Value"): text}


def _four_counts(result: Result, say: Wording) -> SheetRows:
    yield from result_rows(result, say)
    for _, text, _ in notice_lines(result, say):
        yield say("Notices"), {say("Notices"): text}


def _evaluation(evaluation: Evaluation, say: Wording) -> SheetRows:
    for index in (*range(len(evaluation.models)), None):
        whose: Row = {} if index is None else {say("Model"): evaluation.models[index].scored.name}
        for analysis in analyses_of(evaluation, index):
            yield from ((sheet, whose | row) for sheet, row in analysis.sheet_rows(say))
    yield from _cohort(evaluation, say)
    for part in evaluation.cohort.exclusions:
        cases: Row = {say("Cases"): part.cases} if evaluation.study.recipe.count else {}
        yield say("Rows left out"), {say("Reason"): say(REASONS[part.reason]), say("Rows"): part.count, **cases}
    for _, text, model in notice_lines(evaluation, say):
        yield say("Notices"), {say("Model"): model, say("Notices"): text}


def _cohort(evaluation: Evaluation, say: Wording) -> SheetRows:
    described, quartiles = describe(evaluation, say), (say("Lower quartile"), say("Median"), say("Upper quartile"))
    lines: list[list[Cell]] = [[say("Cases"), None, *map(finite, described.cases)]]
    lines += [[say("Patients"), None, *described.patients]] if described.patients else []
    for each in described.characteristics:
        for at, name in enumerate(quartiles if each.quartiles else ()):
            values = (each.names.get(found[at], found[at]) if found else None for found in each.quartiles or ())
            lines.append([each.name, name, *values])
        lines += ([each.name, label or say("(missing)"), *map(finite, counts)] for label, counts in each.counts.items())
    head = (say("Subject"), say("Value"), say("All cases"), say("Diseased"), say("Healthy"))
    yield from ((say("The cohort"), dict(zip(head, cells, strict=True))) for cells in lines)
