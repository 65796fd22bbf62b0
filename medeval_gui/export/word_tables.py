"""A `Grid` as a real table in Word, with the widths of its columns and the rows that stay together."""

import re
from collections.abc import Sequence

from docx.document import Document as WordFile
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml.ns import qn
from docx.shared import Mm, Pt
from docx.table import _Cell, _Row

from medeval_gui.export.fonts import printed_width
from medeval_gui.export.word_grids import Cell, Grid, Row
from medeval_gui.export.word_styles import CELL_PADDING, LINED, SMALL_SIZE, TABLE_SIZE, TEXT_WIDTH
from medeval_gui.export.word_text import element, rule, shading, write
from medeval_gui.present.figures import colours

_SIDES = {"r": WD_ALIGN_PARAGRAPH.RIGHT, "c": WD_ALIGN_PARAGRAPH.CENTER}
_MOST_UNBROKEN_ROWS = 14
_MOST_UNBROKEN_LINES = 40  # Word would cut off a row that is higher than a page, and may not be split
_LONGEST_WORD = 110.0  # in points; a longer one breaks
_WORD = re.compile(r"[^\s\u2e80-\uffef]+|\S")
"""A line can break after any Chinese character."""


def add_table(file: WordFile, grid: Grid) -> None:
    head = [Row([Cell(text, strong=True) for text in grid.head], leads=True)] if grid.head else []
    widths = _column_widths(grid, head)
    table = file.add_table(0, len(widths), grid.style)
    table.autofit = False
    (whole,) = table._tbl.tblPr.xpath("w:tblW")
    whole.attrib.update({qn("w:type"): "dxa", qn("w:w"): str(Mm(TEXT_WIDTH).twips)})
    for column, width in zip(table.columns, widths, strict=True):
        column.width = Pt(width)
    rows, is_short = [*head, *grid.rows], len(grid.rows) <= _MOST_UNBROKEN_ROWS and grid.style != LINED
    for at, row in enumerate(rows):
        # Neither the first row nor the last stands alone on a page.
        leads = at < len(rows) - 1 and (row.leads or is_short or at in (len(head), len(rows) - 2))
        _fill_row(table.add_row(), row, grid.align, widths, is_head=at < len(head), leads=leads)


def _fill_row(line: _Row, row: Row, align: str, widths: Sequence[float], *, is_head: bool, leads: bool) -> None:
    cells, last = line.cells, len(row.cells) - 1
    properties, rooms = line._tr.get_or_add_trPr(), [*widths[:last], sum(widths[last:])]
    if max(map(_lines_of, row.cells, rooms)) <= _MOST_UNBROKEN_LINES:
        properties.append(element("cantSplit"))
    if is_head:
        properties.append(element("tblHeader"))
    if spanned := cells[last + 1 :]:
        cells[last]._tc.grid_span, cells[last].width = len(spanned) + 1, Pt(rooms[last])
        for place in spanned:
            line._tr.remove(place._tc)
    for at, (place, cell) in enumerate(zip(cells, row.cells, strict=False)):
        _fill_cell(place, cell, "l" if spanned and at == last else align[at].lower(), leads=leads)
        if is_head:
            place.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.BOTTOM
        if row.room_to_sign:
            (label,) = place.paragraphs
            label._p.get_or_add_pPr().append(element("pBdr", rule("top", 0.5, colours.INK, space=3)))
            label.paragraph_format.space_before = Mm(13)


def _fill_cell(place: _Cell, cell: Cell, side: str, *, leads: bool) -> None:
    if cell.fill:
        place._tc.get_or_add_tcPr().append(shading(cell.fill))
    lines = [(place.paragraphs[0], "TableText", cell.text, cell.strong)]
    if cell.under:
        lines.append((place.add_paragraph(), "TableSmall", cell.under, False))
    for paragraph, style_id, text, strong in lines:
        paragraph._p.style = style_id  # by its name, each cell would search all styles
        paragraph.alignment = _SIDES.get(side)
        paragraph.paragraph_format.keep_with_next = leads or None
        write(paragraph, text, strong=strong)


def _column_widths(grid: Grid, head: Sequence[Row]) -> list[float]:
    """Return them in points. Where there is too little room, headings wrap first, then prose, and numbers last."""
    count, room = len(grid.align), Mm(TEXT_WIDTH).pt
    wraps = [side.isupper() for side in grid.align]

    def needs(rows: Sequence[Row], at: int) -> tuple[float, float]:
        cells = [row.cells[at] for row in rows if at < len(row.cells) - (len(row.cells) < count)]
        words, lines = zip(*map(_needs, cells or [Cell()]), strict=True)
        return max(words), max(lines)

    least, unbroken, ample = list[float](), list[float](), list[float]()
    for at in range(count):
        (head_word, head_line), (word, line) = needs(head, at), needs(grid.rows, at)
        least.append(max(head_word, word))
        unbroken.append(max(least[at], min(line, room / (5 if wraps[at] else 3))))
        ample.append(max(least[at], head_line, min(line, room / 4) if all(wraps) else line))
    narrower = [0.0] * count
    for wider in (least, unbroken, ample):
        if sum(wider) > room:
            share = (room - sum(narrower)) / (sum(wider) - sum(narrower))
            return [low + share * (high - low) for low, high in zip(narrower, wider, strict=True)]
        narrower = wider
    spare = (room - sum(ample)) / (count + sum(wraps))
    return [width + spare * (1 + is_prose) for width, is_prose in zip(ample, wraps, strict=True)]


def _needs(cell: Cell) -> tuple[float, float]:
    """Return the widths, with padding, that its longest word and its longest line take."""
    texts = (cell.text, TABLE_SIZE * (1.06 if cell.strong else 1)), (cell.under, SMALL_SIZE)
    word = max((printed_width(each) * size for text, size in texts for each in _WORD.findall(text)), default=0)
    # The spaces of Word's font are wider than those of the one that measures.
    line = max((printed_width(each) + each.count(" ") / 12) * size for text, size in texts for each in text.split("\n"))
    return min(word, _LONGEST_WORD) + 2 * CELL_PADDING + 2, line + 2 * CELL_PADDING + 2


def _lines_of(cell: Cell, width: float) -> float:
    """Return about how many lines it takes."""
    return cell.text.count("\n") + printed_width(cell.text) * TABLE_SIZE / width
