"""What help did to the readers, their groups, their reading times and a plan, as blocks. Each may be empty."""

import numpy as np

from medeval_gui.analyses.readers.figures import plan_picture
from medeval_gui.analyses.readers.groups import reader_groups
from medeval_gui.analyses.readers.influence import Influence, influences
from medeval_gui.analyses.readers.notices import time_notices
from medeval_gui.analyses.readers.plan import Planned
from medeval_gui.analyses.readers.result import ReaderResult
from medeval_gui.analyses.readers.sentences import group_sentences, influence_sentences, time_sentence
from medeval_gui.analyses.readers.timing import timing
from medeval_gui.analyses.readers.words import (
    arm_name,
    brief,
    brief_difference,
    group_name,
    pair_name,
    reader_names,
    sides_in_sentence,
)
from medeval_gui.present.blocks import Block, Heading, Note, Paragraph, SideBySide, TextTable, notice_box
from medeval_gui.present.words.measures import estimate_line, measure_name, name_in_sentence, number_text
from medeval_gui.present.words.numbers import exact_text, level_text, three_digits
from medeval_gui.present.words.problems import problem_text
from medeval_gui.present.words.wording import Later, Wording, fitted
from medeval_gui.problems import Problem

PART_NAMES: Later[dict[str, str]] = {
    "all": "All reads",
    "model_right": "The model was right",
    "model_wrong": "The model was wrong",
}


def influence_blocks(result: ReaderResult, say: Wording, *, by_reader: bool) -> list[Block]:
    found, blocks = influences(result), list[Block]()
    for each in found:
        blocks += [Paragraph(influence_sentences(result, each, say), leads=True), _changes_table(result, each, say)]
        blocks += [_changes_by_reader(result, each, say)] if by_reader else []
    if not found:
        return []
    title = say("What the AI did to the readers") if result.question.was_shown else say("Reads that changed")
    note = say(
        "Only cases that a reader read in both arms count. Some reads change on any second reading, so look at the "
        "balance of better and worse. Accuracy here is the share of right reads, at the threshold in use."
    )
    return [Heading(title), *blocks, Note(note)]


def group_blocks(result: ReaderResult, say: Wording) -> list[Block]:
    if (found := reader_groups(result)) is None:
        return []
    keys, rows = [key for key in result.measures if key != "auc" or not result.at.is_call], list[list[str]]()
    for group in found.groups:
        size = say.plural("{count} reader", "{count} readers", int(group.readers.sum()))
        rows.append([say.bracketed(group_name(result, group.name, say), size)])
        for arm in result.ranked.arms:
            if means := result.means(arm, group.readers):
                rows.append(
                    [fitted(arm_name(result, arm, say), 40), *(brief(key, means.get(key), result, say) for key in keys)]
                )
        if found.comparison and group.gains:
            gains = (brief_difference(key, group.gains.get(key), result, say) for key in keys)
            rows.append([pair_name(result, found.comparison, say), *gains])
    head = [
        say("Mean ({level} CI)", level=level_text(result.question.level)),
        *(measure_name(key, say) for key in keys),
    ]
    alone = any(group.readers.sum() == 1 for group in found.groups)
    note = say.sentences(
        say("Intervals of groups are not adjusted for being several, and are rough with fewer than five readers."),
        say("That of a group with one reader is about that reader only.") if alone else "",
    )
    summary = Paragraph(group_sentences(result, found, say), leads=True)
    return [Heading(say("Groups of readers")), summary, TextTable(head, rows, "L" + "r" * len(keys)), Note(note)]


def time_blocks(result: ReaderResult, say: Wording) -> list[Block]:
    if (found := timing(result)) is None or not found.arms:
        return []
    level = result.question.level

    def number(_key: str, value: float, _say: Wording) -> str:
        return three_digits(value)

    rows = [
        [
            fitted(arm_name(result, each.arm, say), 40),
            f"{each.reads:,}",
            three_digits(each.median),
            estimate_line("slope", each.typical, level, say, number).brief,
        ]
        for each in found.arms
    ]
    head = [say("Arm"), say("Timed reads"), say("Median"), say("Geometric mean ({level} CI)", level=level_text(level))]
    sentences = say.sentences(*(time_sentence(result, each, say) for each in found.ratios))
    note = say(
        "Times are in the file's own unit, and in seconds where they are written as 1:05. If one arm was always read "
        "second, knowing the cases may explain a gain in speed."
    )
    return [
        Heading(say("Reading time")),
        *([Paragraph(sentences, leads=True)] if sentences else []),
        TextTable(head, rows, "Lrrr"),
        *notice_box(time_notices(result), say),
        Note(note),
    ]


def plan_blocks(result: ReaderResult, found: Planned | Problem, say: Wording) -> list[Block]:
    heading = Heading(say("Planning the next study"))
    if isinstance(found, Problem):
        return [heading, Paragraph(problem_text(found, say))]
    (first, second), plan, pilot = sides_in_sentence(result, found.comparison, say), found.plan, found.pilot
    aim = say(
        "To show a true difference of {difference} in {measure} between {first} and {second} with a power of {power}, "
        "at a two-sided level of {level}, any one row that has a number of cases is enough. Every reader reads "
        "every case.",
        difference=exact_text(plan.difference),
        measure=name_in_sentence(found.measure, say),
        first=first,
        second=second,
        power=level_text(plan.power),
        level=level_text(round(1 - result.question.level, 9)),
    )
    rows = [
        [f"{size.readers}", f"{size.cases:,}", f"{size.diseased:,}", f"{size.cases - size.diseased:,}"]
        if size.cases and size.diseased is not None
        else [f"{size.readers}", say("too few readers"), "—", "—"]
        for size in found.sizes
    ]
    table = TextTable([say("Readers"), say("Cases"), say("Diseased"), say("Healthy")], rows, "rrrr")
    picture, is_fixed = plan_picture(found, say), result.question.fixed_readers
    cautions = say.sentences(
        say("The plan is for a conclusion about the study's own readers only.") if is_fixed else "",
        say(
            "This pilot's {count} readers tell only roughly how readers differ, so plan for more than the least.",
            count=found.pilot_readers,
        ),
        say("They differ no more than chance explains, so the plan takes all to gain alike, which may be too hopeful.")
        if not (pilot.of_readers or is_fixed)
        else "",
        say("It assumes as many cases for each patient as here.") if result.ranked.reads.patient is not None else "",
        say("To show that equal arms are non-inferior, take the margin as the difference."),
    )
    before = found.comparison.differences[found.measure].gap.sides[1]
    no_room = say(
        "The {measure} of {second} is already {value}, so it cannot rise by {difference}. This plan can only serve to "
        "show a fall, or non-inferiority.",
        measure=name_in_sentence(found.measure, say),
        second=second,
        value=number_text(found.measure, before, say),
        difference=exact_text(plan.difference),
    )
    return [
        heading,
        Paragraph(say.sentences(aim, no_room if before + plan.difference > 1 else ""), leads=True),
        SideBySide([80, 95], [[table], [picture]]) if picture else table,
        Note(cautions),
    ]


def _changes_table(result: ReaderResult, influence: Influence, say: Wording) -> TextTable:
    arms = (fitted(arm_name(result, arm, say), 22) for arm in (influence.unaided, influence.aided))
    head = [
        "",
        say("Reads"),
        say("Better"),
        say("Worse"),
        *(say.named(say("Accuracy"), arm) for arm in arms),
        say("Difference"),
    ]
    rows = [
        [
            say(PART_NAMES[name]),
            *(f"{count:,}" for count in (own.reads, int(own.better.sum()), int(own.worse.sum()))),
            *(brief("accuracy", each, result, say) for each in (own.unaided, own.aided)),
            brief_difference("accuracy", own.difference.estimate, result, say),
        ]
        for name, own in influence.parts.items()
    ]
    return TextTable(head, rows, "Lrrrrrr")


def _changes_by_reader(result: ReaderResult, influence: Influence, say: Wording) -> TextTable:
    whole, wrong = influence.of_all, influence.model_wrong
    counts = [whole.better, whole.worse, *([wrong.worse] if wrong else [])]
    is_paired = np.count_nonzero(influence.aided.is_read & influence.unaided.is_read, axis=1)
    rows = [
        [fitted(name, 40), *(f"{own[at]:,}" for own in counts)]
        for at, name in enumerate(reader_names(result, say))
        if is_paired[at]
    ]
    head = [say("Reader"), say("Better"), say("Worse"), *([say("Worse where the model was wrong")] if wrong else [])]
    return TextTable(head, rows, "L" + "r" * len(counts))
