"""How the table was made from its files: as a diagram, for the methods, and for the record."""

from collections.abc import Iterator, Sequence

from medeval_gui.present.blocks import Block, Fact
from medeval_gui.present.words.steps import (
    STEP_NAMES,
    StepLine,
    condition_text,
    full_sentences,
    line_rows,
    line_tally,
    step_lines,
    step_number,
    step_sentence,
)
from medeval_gui.present.words.wording import Wording, fitted
from medeval_gui.report.diagram import WIDTH, Diagram, box_height
from medeval_gui.tables.ledger import Step
from medeval_gui.tables.steps.join import Join, is_prepared
from medeval_gui.tables.steps.keep import Selection
from medeval_gui.tables.steps.lineage import lineage_of
from medeval_gui.tables.steps.one_row import OneRow
from medeval_gui.tables.table import Table

_TALLEST, _GAP, _INDENT, _TRUNK, _BOX_END, _TALLY_START = 200, 3.5, 14, 6, 92, 96


def lines_of(table: Table) -> list[StepLine]:
    """Return those of its files and steps, or none where a file was only read and others added as they are."""
    return list(step_lines(table.steps, table.ledger)) if is_prepared(table) else []


def preparation_paragraph(table: Table, say: Wording) -> str:
    return say.sentences(*(full_sentences(line, say) for line in lines_of(table)))


def numbered_lines(table: Table, say: Wording) -> list[str]:
    """Return a line of text for each reading of files and each step, indented within a join."""
    return [
        "  " * line.depth + (f"{step_number(line.place)}. " if line.step else "") + full_sentences(line, say)
        for line in lines_of(table)
    ]


def selecting_sentences(table: Table, truth: str | None, say: Wording) -> list[str]:
    """Return the steps that a first page must state: those that chose its rows or dates, or made its truth."""
    shaping = lineage_of(table.steps, table.outcomes).shaping.get(truth or "", ())
    return [
        step_sentence(line.step, line.outcome, say)
        for line in lines_of(table)
        if line.step and (_chooses(line.step) or (line.step in shaping and line.step.kind != "gather"))
    ]


def _chooses(step: Step) -> bool:
    return isinstance(step, Selection) or (isinstance(step, Join) and step.within is not None)


def step_facts(table: Table, say: Wording) -> Iterator[Fact]:
    for line in lines_of(table):
        if line.step:
            yield say("Step {number}", number=step_number(line.place)), full_sentences(line, say)


def preparation_diagrams(table: Table, say: Wording) -> list[Block]:
    """Return a box for each reading of files and each step, in as many pictures as need a page each."""
    name, pictures = say("Preparation of the table"), list[Block]()
    diagram, y, open_trunks = Diagram(), -0.5, dict[int, float]()
    for line in lines_of(table):
        texts, tally = _box_texts(line, say), [fitted(text, 54) for text in line_tally(line, say)]
        height = max(box_height(texts), box_height(tally) if tally else 0)
        if height - y > _TALLEST:
            pictures.append(diagram.picture(name, y))
            diagram, y, open_trunks = Diagram(), -0.5 - _GAP, dict.fromkeys(open_trunks, 0.0)
        left = 0.5 + _INDENT * min(line.depth, 2)
        for depth in sorted(each for each in open_trunks if each >= line.depth):
            x = 0.5 + _INDENT * min(depth, 2) + _TRUNK
            diagram.arrow((x, open_trunks.pop(depth)), (x, y))
        open_trunks[line.depth] = diagram.box(left, _BOX_END, y, texts)
        diagram.remarks(_TALLY_START - 2.5, y, tally)
        y -= height + _GAP
    return [*pictures, diagram.picture(name, y + _GAP)] if open_trunks else []


def _box_texts(line: StepLine, say: Wording) -> Sequence[str]:
    room = round((_BOX_END - _INDENT * min(line.depth, 2)) * 110 / WIDTH)
    if line.step:
        title = f"{step_number(line.place)}. {say(STEP_NAMES[line.step.kind])}"
        by = [condition_text(line.step, line.outcome, say)] if isinstance(line.step, Selection) else []
        by += [" × ".join(map(say.quote, line.step.key))] if isinstance(line.step, OneRow) else []
        return [*(fitted(text, room) for text in (title, *by)), line_rows(line, say)]
    files = len(line.ledger.files)
    stacked = [say("{count} stacked", count=files)] if files > 1 else []
    return [fitted(line.ledger.name, room), say.join([*stacked, line_rows(line, say)])]
