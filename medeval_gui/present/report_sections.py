"""The report's sections after a model's first page. Each appears only where it has something to say."""

from medeval_gui.analyses.areas.section import areas_section
from medeval_gui.analyses.calibration.section import calibration_section
from medeval_gui.analyses.change.section import change_section
from medeval_gui.analyses.prevalence.section import prevalence_figure, prevalence_sentences, thousand_figure
from medeval_gui.analyses.subgroups.section import subgroup_section
from medeval_gui.analyses.threshold.section import headings, row_texts, sample_note, spread_cuts, threshold_figure
from medeval_gui.analyses.threshold.sentences import search_sentences, unscored_sentences
from medeval_gui.analyses.time.section import time_section
from medeval_gui.present.blocks import (
    Block,
    Bullets,
    Heading,
    Note,
    Paragraph,
    Picture,
    SideBySide,
    TextTable,
    figure_column,
)
from medeval_gui.present.figures.score_axis import Scale
from medeval_gui.present.words.goals import meeting_sentence
from medeval_gui.present.words.numbers import level_text
from medeval_gui.present.words.problems import problem_text
from medeval_gui.present.words.wording import Wording, shorten
from medeval_gui.problems import Problem
from medeval_gui.results.result import ModelResult, Result
from medeval_gui.study import further
from medeval_gui.study.choices import Section
from medeval_gui.study.evaluation import Evaluation

_TABLE_ROWS = 11


def threshold_section(model: ModelResult, scale: Scale, title: str, say: Wording) -> list[Block]:
    if len(model.scored.ranking.values) < 3 or model.scored.discrimination is None:
        return []
    now = model.scored.ranking.cut(model.threshold.value, model.scored.rule)
    cuts, head = spread_cuts(model, _TABLE_ROWS), headings(model, say)
    rows = [[*row_texts(model, cut, say), "◀" * (cut == now)] for cut in cuts]
    sentences = [*search_sentences(model, say), meeting_sentence(model, say)]
    return [
        Heading(title),
        Paragraph(say.sentences(*sentences)),
        Picture(say("The measures at every threshold"), threshold_figure(model, scale, say), (180, 52)),
        TextTable([*head, ""], rows, "l" + "R" * (len(head) - 1) + "l"),
        Note(say.sentences(say("The marked row has the counts of the threshold in use."), sample_note(model, say))),
    ]


def unscored_section(model: ModelResult, say: Wording) -> list[Block]:
    sentences = unscored_sentences(model, say)
    return [Heading(say("Cases without a score")), Bullets(sentences)] if sentences else []


def prevalence_section(result: Result, say: Wording) -> list[Block]:
    prevalence = result.context.prevalence
    if prevalence is None or result.counts.missing_class:
        return []
    bands = say("The bands are {level} intervals.", level=level_text(result.intervals.level))
    people = say(
        "Expected at a prevalence of {prevalence}, rounded to whole people.", prevalence=level_text(prevalence)
    )
    figures = [
        figure_column(say("Predictive values at each prevalence"), prevalence_figure(result, say), (84, 52), bands),
        figure_column(say("Of 1,000 patients"), thousand_figure(result, say), (90, 52), people),
    ]
    assumption = say("This assumes that sensitivity and specificity are the same in those patients as in these.")
    return [
        SideBySide([84, 90], figures),
        Paragraph(say.sentences(*prevalence_sentences(result, say), assumption)),
    ]


def further_sections(evaluation: Evaluation, index: int, say: Wording) -> list[Block]:
    """One model's change, course over time, subgroups, calibration and curves."""
    choices, model = evaluation.choices, evaluation.models[index]
    name, blocks = shorten(model.scored.name, 70), list[Block]()
    if choices.wants(Section.CHANGE) and (changed := evaluation.changes[index]):
        blocks += change_section(evaluation, changed, say)
    if choices.dates and choices.wants(Section.TIME):
        blocks += time_section(model, further.timeline(evaluation, index, choices.dates), say)
    if choices.groups and choices.wants(Section.SUBGROUPS):
        splits = [further.subgroups(evaluation, index, grouping) for grouping in choices.groups]
        tests = [further.subgroup_tests(evaluation, index, grouping) for grouping in choices.groups]
        blocks += [Heading(say("{score} in subgroups", score=name)), *subgroup_section(model, splits, tests, say)]
    if choices.wants(Section.CALIBRATION):
        found = further.calibration(evaluation, index)
        if isinstance(found, Problem):
            blocks += [Heading(say("Calibration")), Note(problem_text(found, say))]
        else:
            blocks += calibration_section(model, found, say)
    if choices.wants(Section.PRECISION_RECALL):
        blocks += areas_section(model, choices.part, further.areas(evaluation, index), say)
    return [_headed_by(name, block, say) for block in blocks] if len(evaluation.models) > 1 else blocks


def _headed_by(name: str, block: Block, say: Wording) -> Block:
    """Return figures that stand side by side with the model's name in each heading, and any other block as it is."""

    def named(part: Block) -> Block:
        return Heading(say("{name}: {value}", name=name, value=part.text)) if isinstance(part, Heading) else part

    if isinstance(block, SideBySide):
        return SideBySide(block.widths, [list(map(named, column)) for column in block.columns])
    return block
